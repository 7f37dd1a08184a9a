//! A school's computer, for real: a technician installs from the packages and sets up once, and a
//! student who has no privileges and no network uses that.
//!
//! A set-up takes minutes, so this one meets every mishap that needs a real one.

use crate::lab::{Lab, descendants, leave_the_network, succeeds};
use crate::release::{Release, builds_the_book};
use crate::stage::{is_running, said, signal, wait_until, with_umask};
use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;
use std::{env, thread};
use walkdir::WalkDir;

/// An account that needs no entry in the system's list of users.
const STUDENT: u32 = 61_234;

#[test]
#[ignore = "needs root, git, rust-src, the network, and a Python that every account can run"]
fn one_installation_serves_a_student_who_is_offline_and_may_not_change_it() {
    // SAFETY: geteuid takes nothing and cannot fail.
    assert_eq!(unsafe { libc::geteuid() }, 0, "only root can play two accounts");
    let computer = Computer::new();
    let program = Release::new().install_from_packages(&computer.at("technician"));
    set_up_with_interruptions(&computer, &program);
    builds_the_book(computer.as_technician(&program), &computer.at("technician/book"));
    fs::remove_dir_all(computer.at("technician")).unwrap();

    let before = dated_files(&computer.tools(), "");
    thread::scope(|scope| {
        scope.spawn(|| {
            leave_the_network();
            computer.wipe_profile();
            a_read_only_folder_is_refused(&computer);
            a_killed_kernel_leaves_its_folder_to_the_next(&computer);
            two_courses_start_at_once_beside_a_busy_port(&computer);
            computer.wipe_profile();
            a_cell_runs_and_nothing_is_built_again(&computer);
            builds_the_book(computer.matchbox_lab(), &computer.profile().join("le livre"));
        });
    });
    assert!(dated_files(&computer.tools(), "") == before, "the student changed the installation");
}

fn set_up_with_interruptions(computer: &Computer, program: &Path) {
    let set_up = || {
        let mut command = computer.as_technician(program);
        command.args(["setup", "--shared"]).arg(computer.tools());
        command
    };
    for busy_with in ["pip install", "--crate-name serde_json"] {
        let mut setup = set_up().process_group(0).spawn().unwrap();
        let mut started = Vec::new();
        wait_until(busy_with, || {
            assert!(setup.try_wait().unwrap().is_none(), "set-up ended before {busy_with}");
            thread::sleep(std::time::Duration::from_millis(200));
            started = descendants(setup.id());
            let is_at = |words| started.iter().any(|(_, line)| line.contains(words));
            assert!(!is_at("install evcxr_jupyter"), "the kernel on the PATH was not recognised");
            is_at(busy_with)
        });
        // SAFETY: killpg takes no pointers.
        assert_eq!(unsafe { libc::killpg(setup.id() as i32, libc::SIGKILL) }, 0);
        setup.wait().unwrap();
        for (process, line) in started {
            wait_until(&format!("the end of {line}"), || !is_running(process));
        }
    }
    let both = [(); 2].map(|()| set_up().stderr(Stdio::piped()).spawn().unwrap());
    let both = both.map(|setup| setup.wait_with_output().unwrap());
    let words = both.iter().map(said).collect::<String>();
    assert!(both.iter().all(|setup| setup.status.success()), "{words}");
    assert_eq!(words.matches("Building labcore").count(), 1, "{words}");
    assert!(!words.contains("Installing JupyterLab"), "{words}");
}

fn a_read_only_folder_is_refused(computer: &Computer) {
    let handouts = computer.profile().join("handouts");
    fs::create_dir_all(handouts.join("notebooks")).unwrap();
    for owner in [0, STUDENT] {
        chown(&handouts, Some(owner), None).unwrap();
        let words = said(&computer.matchbox_lab().arg("--dir").arg(&handouts).output().unwrap());
        assert!(words.contains("handouts") && words.contains("Cure: Choose a folder"), "{words}");
    }
}

fn two_courses_start_at_once_beside_a_busy_port(computer: &Computer) {
    let _usual_port = TcpListener::bind("127.0.0.1:8888").unwrap();
    let labs = thread::scope(|scope| {
        let start = |name| move || Lab::start(computer.matchbox_lab().args(["--dir", name]));
        let starting = ["cours d'été", "cours d'hiver"].map(|name| scope.spawn(start(name)));
        starting.map(|lab| lab.join().unwrap())
    });
    let hosts = BTreeSet::from([labs[0].host(), labs[1].host()]);
    assert_eq!(hosts, BTreeSet::from(["127.0.0.1:8889", "127.0.0.1:8890"]));
    for lab in labs {
        assert!(lab.request("GET /api/contents/notebooks", true, "").contains("00-start.ipynb"));
        lab.stop();
    }
}

fn a_killed_kernel_leaves_its_folder_to_the_next(computer: &Computer) {
    let lab = Lab::start(&mut computer.matchbox_lab());
    wait_until("the spare kernel", || !lab.running("--control_file").is_empty());
    let (kernel, folders) = (lab.running("--control_file")[0], computer.build_folders());
    assert_eq!(folders.len(), 1);
    signal(kernel, libc::SIGKILL);
    wait_until("Jupyter to start another", || {
        lab.running("--control_file").first().is_some_and(|new| *new != kernel)
    });
    assert_eq!(computer.build_folders(), folders);
    lab.stop();
    computer.run_a_cell();
    assert_eq!(computer.build_folders(), folders);
}

fn a_cell_runs_and_nothing_is_built_again(computer: &Computer) {
    let words = said(&computer.matchbox_lab().arg("setup").output().unwrap());
    assert!(words.contains("is ready") && !words.contains("Building"), "{words}");
    computer.run_a_cell();
    assert!(succeeds(computer.matchbox_lab().arg("doctor")).contains("(shared, read-only)"));

    let libraries = |folder: &Path| dated_files(folder, ".rlib");
    let handed_over = libraries(&computer.tools().join("seed"));
    assert!(handed_over.iter().any(|(name, _)| name.starts_with("liblabcore")));
    assert_eq!(libraries(&computer.builds()), BTreeSet::new());
}

struct Computer {
    folder: tempfile::TempDir,
}

impl Computer {
    fn new() -> Computer {
        let computer = Computer { folder: tempfile::tempdir().unwrap() };
        fs::set_permissions(computer.at(""), Permissions::from_mode(0o755)).unwrap();
        computer.give_everyone_rust();
        computer
    }

    /// The technician's Rust may be in a home folder, where no student can reach it.
    fn give_everyone_rust(&self) {
        let (sysroot, host) = (PathBuf::from(ask_rustc("sysroot")), ask_rustc("host-tuple"));
        for (part, depth) in [("bin", 1), ("lib", 1), (&format!("lib/rustlib/{host}"), usize::MAX)]
        {
            for entry in WalkDir::new(sysroot.join(part)).max_depth(depth).follow_links(true) {
                let original = entry.unwrap().into_path();
                let copy = self.at("rust").join(original.strip_prefix(&sysroot).unwrap());
                if original.is_dir() {
                    fs::create_dir_all(copy).unwrap();
                } else if fs::hard_link(original.canonicalize().unwrap(), &copy).is_err() {
                    fs::copy(original, copy).unwrap();
                }
            }
        }
        // Optimising is most of a set-up's time, and nothing here depends on it.
        let [rustc, itself, rustup] =
            ["rustc", "rustc-itself", "rustup"].map(|name| self.at("rust/bin").join(name));
        fs::rename(&rustc, &itself).unwrap();
        fs::write(&rustc, "#!/bin/sh\nexec \"$0-itself\" \"$@\" -Copt-level=0\n").unwrap();
        fs::set_permissions(&rustc, Permissions::from_mode(0o755)).unwrap();
        // The kernel asks rustup for a compiler first, and would get the technician's own.
        symlink("/bin/false", rustup).unwrap();
    }

    fn at(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn tools(&self) -> PathBuf {
        self.at("Salle d'étude")
    }

    fn profile(&self) -> PathBuf {
        self.at("Zoé Müller")
    }

    fn as_technician(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.env("MATCHBOX_LAB_HOME", self.tools()).current_dir(self.at("technician"));
        command.env("MATCHBOX_LAB_BUILDS", self.at("technician"));
        command.env("MATCHBOX_LAB_RELEASES", "none");
        let path = env::var("PATH").unwrap();
        command.env("PATH", format!("{}:{path}", self.at("rust/bin").display()));
        command.env("RUST_SRC_PATH", ask_rustc("sysroot") + "/lib/rustlib/src/rust/library");
        with_umask(&mut command, 0o077);
        command
    }

    fn as_student(&self, program: &str) -> Command {
        let mut command = Command::new(self.tools().join(program));
        command.env_clear().env("HOME", self.profile()).env("USER", "zoe");
        command.env("PATH", format!("{}:/usr/bin:/bin", self.at("rust/bin").display()));
        command.uid(STUDENT).gid(STUDENT).current_dir(self.profile());
        command
    }

    fn matchbox_lab(&self) -> Command {
        self.as_student("tools/bin/matchbox-lab")
    }

    /// From the student's own course folder, as a notebook there would.
    fn run_a_cell(&self) {
        let cell = ":dep labcore = { path = \"../labcore\" }\nuse labcore::prelude::*;
            let takes = Stones::new(10).moves();";
        let mut client = self.as_student("python/bin/python");
        client.args(["-c", include_str!("../../src/jupyter/probe.py"), "rust", "--cell", cell]);
        client.args(["--cell", "format!(\"{takes:?}\")", "--expect", "1, 2, 3"]);
        succeeds(client.current_dir(self.profile().join("matchbox-lab-course/notebooks")));
    }

    /// The profile has a space in its path, so the student's builds go outside it.
    fn outside_the_profile(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir("/var/tmp").unwrap().flatten();
        let theirs = entries.filter(|entry| {
            entry.file_name().to_string_lossy().starts_with("matchbox-lab-")
                && entry.metadata().is_ok_and(|found| found.uid() == STUDENT)
        });
        theirs.map(|entry| entry.path()).collect()
    }

    fn builds(&self) -> PathBuf {
        let [builds] = self.outside_the_profile().try_into().unwrap();
        builds
    }

    fn build_folders(&self) -> BTreeSet<PathBuf> {
        let paths = fs::read_dir(self.builds()).unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.is_dir()).collect()
    }

    fn wipe_profile(&self) {
        for folder in self.outside_the_profile().into_iter().chain([self.profile()]) {
            assert!(fs::remove_dir_all(&folder).is_ok() || !folder.exists());
        }
        fs::create_dir(self.profile()).unwrap();
        chown(self.profile(), Some(STUDENT), Some(STUDENT)).unwrap();
    }
}

impl Drop for Computer {
    fn drop(&mut self) {
        self.outside_the_profile().iter().for_each(|folder| drop(fs::remove_dir_all(folder)));
    }
}

fn ask_rustc(what: &str) -> String {
    succeeds(Command::new("rustc").args(["--print", what])).trim().to_string()
}

/// The name and date of each file below `folder` that has this ending.
fn dated_files(folder: &Path, ending: &str) -> BTreeSet<(String, SystemTime)> {
    let entries = WalkDir::new(folder).into_iter().map(Result::unwrap);
    let dated = entries.map(|entry| {
        let date = entry.metadata().unwrap().modified().unwrap();
        (entry.file_name().to_string_lossy().into_owned(), date)
    });
    dated.filter(|(name, _)| name.ends_with(ending)).collect()
}
