//! The wrapper, started from the kernelspec as Jupyter starts it.

use crate::stage::{Stage, is_running, signal, wait_until};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::{Child, Command};

struct Kernel {
    wrapper: Child,
    process: u32,
    folder: PathBuf,
}

impl Kernel {
    fn start(stage: &Stage, name: &str) -> Kernel {
        let spec =
            fs::read(stage.home.join("python/share/jupyter/kernels/rust/kernel.json")).unwrap();
        let spec: serde_json::Value = serde_json::from_slice(&spec).unwrap();
        let connection = stage.at(name);
        let fill = |word: &serde_json::Value| {
            word.as_str().unwrap().replace("{connection_file}", connection.to_str().unwrap())
        };
        let argv: Vec<String> = spec["argv"].as_array().unwrap().iter().map(fill).collect();
        assert!(
            argv[0].starts_with(stage.home.to_str().unwrap()),
            "the wrapper must outlast target/"
        );

        stage.put("hold-kernel", "");
        let notebooks = stage.course.join("notebooks");
        fs::create_dir_all(&notebooks).unwrap();
        let mut command = stage.program(&argv[0]);
        command.args(&argv[1..]).env_remove("MATCHBOX_LAB_HOME").current_dir(notebooks);
        // In our own process group, as VS Code starts it.
        let wrapper = command.spawn().unwrap();
        wait_until("the kernel", || connection.exists());
        let answer = fs::read_to_string(connection).unwrap();
        let (process, folder) = answer.trim().split_once(' ').unwrap();
        Kernel { wrapper, process: process.parse().unwrap(), folder: folder.into() }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.join(name)).unwrap()
    }

    /// The library that its cells are linked to. The stand-in writes its Rust's version there.
    fn labcore(&self) -> PathBuf {
        let arguments = self.read("labcore.arguments");
        arguments.lines().find_map(|it| it.strip_prefix("--extern=labcore=")).unwrap().into()
    }
}

impl Drop for Kernel {
    fn drop(&mut self) {
        if let Ok(None) = self.wrapper.try_wait() {
            signal(self.wrapper.id(), libc::SIGTERM);
            self.wrapper.wait().unwrap();
        }
    }
}

#[test]
fn kernels_share_a_seed_but_no_folder_and_a_killed_ones_folder_is_used_again() {
    let stage = Stage::ready();
    let (mut first, second) = (Kernel::start(&stage, "first"), Kernel::start(&stage, "second"));
    assert_ne!(first.folder, second.folder);
    assert_eq!(first.labcore(), second.labcore());
    assert!(second.labcore().starts_with(stage.home.join("seed")));
    assert!(second.read("init.evcxr").contains(":dep labcore"));

    let leftover = first.folder.join("cell/target/libcode_7.so");
    fs::create_dir_all(leftover.parent().unwrap()).unwrap();
    fs::write(&leftover, "").unwrap();
    signal(first.process, libc::SIGKILL);
    assert!(!first.wrapper.wait().unwrap().success());
    wait_until("the lock", || {
        fs::File::open(first.folder.with_extension("lock")).unwrap().try_lock().is_ok()
    });
    assert_eq!(Kernel::start(&stage, "third").folder, first.folder);
    assert!(!leftover.exists());
}

#[test]
fn a_kernel_that_outlives_its_wrapper_keeps_its_folder() {
    let stage = Stage::ready();
    let mut first = Kernel::start(&stage, "first");
    first.wrapper.kill().unwrap();
    first.wrapper.wait().unwrap();
    assert_ne!(Kernel::start(&stage, "second").folder, first.folder);
    signal(first.process, libc::SIGKILL);
}

#[test]
fn stopping_the_wrapper_stops_the_kernel() {
    let stage = Stage::ready();
    let kernel = Kernel::start(&stage, "first");
    let process = kernel.process;
    assert!(is_running(process));
    // SAFETY: this only reads a number.
    assert_eq!(unsafe { libc::getpgid(process as i32) }, kernel.wrapper.id() as i32);
    drop(kernel);
    assert!(!is_running(process));
}

#[test]
fn only_an_unchanged_labcore_is_preloaded_and_shares_the_warm_build() {
    let stage = Stage::ready();
    let source = stage.course.join("labcore/src");
    for clutter in [".DS_Store", "desktop.ini", "lib.rs~"] {
        fs::write(source.join(clutter), "").unwrap();
    }
    let unchanged = Kernel::start(&stage, "first");
    assert!(unchanged.read(".cargo/config.toml").starts_with("paths = [\""));

    fs::write(source.join("lib.rs"), "fn half(").unwrap();
    let changed = Kernel::start(&stage, "second");
    assert!(changed.read(".cargo/config.toml").starts_with("paths = []"));
    assert!(!changed.read("init.evcxr").contains("labcore"));
    assert!(!changed.folder.join("labcore.arguments").exists(), "its cells must go to cargo");
}

#[test]
fn after_a_rust_update_every_folder_gets_the_new_build() {
    let stage = Stage::ready();
    drop([Kernel::start(&stage, "a"), Kernel::start(&stage, "b")]);
    stage.put("rust-version", "rustc 1.101.0 (def)");
    stage.succeeds(&["setup"]);
    for kernel in [Kernel::start(&stage, "c"), Kernel::start(&stage, "d")] {
        assert!(fs::read_to_string(kernel.labcore()).unwrap().contains("1.101"));
    }
}

#[test]
fn labcore_alone_shares_its_generics_and_only_if_rustc_knows_how() {
    let folder = tempfile::tempdir().unwrap();
    let rustc = folder.path().join("rustc");
    let compile = |name: &str, script: &str| {
        fs::write(folder.path().join("script"), script).unwrap();
        let mut wrapper = Command::new(env!("CARGO_BIN_EXE_matchbox-lab"));
        wrapper.arg(&rustc).args(["script", "--crate-name", name]).current_dir(folder.path());
        let output = wrapper.env_remove("RUSTC_BOOTSTRAP").output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    };

    symlink(which::which("echo").unwrap(), &rustc).unwrap();
    assert_eq!(
        compile("labcore", "").1,
        "-Zshare-generics=y script --crate-name labcore -Awarnings\n"
    );
    assert_eq!(compile("ctx", "").1, "script --crate-name ctx -Awarnings\n");

    // A shell has no such flag either.
    fs::remove_file(&rustc).unwrap();
    symlink("/bin/sh", &rustc).unwrap();
    assert_eq!(compile("labcore", "echo built$RUSTC_BOOTSTRAP"), (true, "built\n".into()));
    assert_eq!(compile("ctx", "exit 1"), (false, String::new()));
}
