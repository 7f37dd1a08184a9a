//! A pretend computer, whose folders have spaces and accents in their names.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_matchbox-lab");
pub const STAND_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/command/stand-in.sh");

pub const KERNEL_VERSION: &str = include_str!("../../src/install/kernel-version.txt").trim_ascii();

pub struct Stage {
    _folder: tempfile::TempDir,
    root: PathBuf,
    pub home: PathBuf,
    pub course: PathBuf,
}

impl Stage {
    /// A computer with only Rust and Python.
    pub fn new() -> Stage {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let (home, course) = (root.join("Zoé's tools"), root.join("Zoé M/matchbox-lab-course"));
        let stage = Stage { _folder: folder, root, home, course };
        fs::create_dir(stage.at("bin")).unwrap();
        for name in ["rustc", "cargo", "rustup", "python3"] {
            std::os::unix::fs::symlink(STAND_IN, stage.at("bin").join(name)).unwrap();
        }
        stage.put("rust-version", "rustc 1.100.0 (abc 2026-11-12)");
        stage.put("python-minor", "11");
        stage
    }

    /// A computer on which set-up has finished.
    pub fn ready() -> Stage {
        let stage = Stage::new();
        stage.succeeds(&["setup"]);
        stage.calls();
        stage
    }

    pub fn at(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn put(&self, name: &str, text: &str) {
        fs::create_dir_all(self.at(name).parent().unwrap()).unwrap();
        fs::write(self.at(name), text).unwrap();
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.at(name)).unwrap();
    }

    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .env_clear()
            .env("STAGE", &self.root)
            .env("PATH", self.at("bin"))
            .env("HOME", self.at("Zoé M"))
            .env("MATCHBOX_LAB_HOME", &self.home)
            .env("MATCHBOX_LAB_BUILDS", self.at("builds"))
            .current_dir(&self.root);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.program(PROGRAM).args(arguments).output().unwrap()
    }

    pub fn spawn(&self, arguments: &[&str]) -> Child {
        self.program(PROGRAM)
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    }

    /// Runs the command, which must succeed, and gives all that it said.
    pub fn succeeds(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", said(&output));
        said(&output)
    }

    /// Runs the command, which must fail with a message that has each of these words in it.
    pub fn fails(&self, arguments: &[&str], words: &[&str]) {
        let output = self.run(arguments);
        let said = said(&output);
        assert_eq!(output.status.code(), Some(1), "{said}");
        for word in words {
            assert!(said.contains(word), "no {word:?} in:\n{said}");
        }
    }

    /// What the stand-ins were asked to do since this was last called.
    pub fn calls(&self) -> Vec<String> {
        let calls = fs::read_to_string(self.at("calls")).unwrap_or_default();
        self.put("calls", "");
        calls.lines().map(String::from).collect()
    }

    pub fn wait_for_call(&self, action: &str) {
        wait_until(action, || {
            fs::read_to_string(self.at("calls")).is_ok_and(|calls| calls.contains(action))
        });
    }
}

pub fn with_umask(command: &mut Command, umask: u32) -> &mut Command {
    // SAFETY: umask takes no pointers, and may be called between fork and exec.
    unsafe {
        command.pre_exec(move || {
            libc::umask(umask as libc::mode_t);
            Ok(())
        })
    }
}

pub fn said(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr[..]].concat()).into_owned()
}

/// The deadline is only there so that a broken test ends.
pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(900);
    while !done() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn signal(process: u32, signal: i32) {
    // SAFETY: kill takes no pointers.
    assert_eq!(unsafe { libc::kill(process as i32, signal) }, 0);
}

/// Whether the process exists and is not merely waiting to be reaped.
pub fn is_running(process: u32) -> bool {
    let state =
        Command::new("ps").args(["-o", "stat=", "-p", &process.to_string()]).output().unwrap();
    String::from_utf8_lossy(&state.stdout).trim().chars().next().is_some_and(|state| state != 'Z')
}
