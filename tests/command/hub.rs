//! A class's server, for real: JupyterHub, the system's accounts, and students in Chromium.

use crate::course::folders::root;
use crate::lab::{descendants, succeeds};
use crate::stage::{PROGRAM, is_running, said, signal, wait_until};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{fs, io, thread};

const EARLIER: &str = "Old title";

#[test]
#[ignore = "needs root, bubblewrap, Chromium, the network, and the real JupyterLab and kernel"]
fn a_class_works_apart_is_watched_and_marked_and_comes_back() {
    let folder = tempfile::tempdir().unwrap();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let [class, restored] = ["La Classe", "restored"].map(|name| folder.path().join(name));
    on_a_new_machine(|| {
        first_day(&class, port);
        let as_in_the_book = r#"umount -q "$0"/disks/*/; cp -a --sparse=always "$0" "$1""#;
        succeeds(Command::new("sh").args(["-ec", as_in_the_book]).arg(&class).arg(&restored));
    });
    fs::remove_dir_all(class).unwrap();
    on_a_new_machine(|| {
        // So that every account gets another number.
        succeeds(Command::new("useradd").args(["--no-create-home", "technician"]));
        next_day(&restored, port);
    });
}

#[test]
fn dry_run_previews_a_class_list_and_writes_nothing() {
    let directory = tempfile::tempdir().unwrap();
    let [names, class] = ["names.csv", "class"].map(|name| directory.path().join(name));
    fs::write(&names, "Class 11B\n7,5;Müller;Zoé\n8;Lee;Sam\n").unwrap();
    let mut command = hub(Path::new(PROGRAM), &names, &class, 1);
    let ambiguous = command.arg("--dry-run").output().unwrap();
    assert!(!ambiguous.status.success() && said(&ambiguous).contains("--name-columns"));
    let preview = said(&command.args(["--name-columns", "3,2"]).output().unwrap());
    let expected =
        "not students\n  Class 11B\n\nTo add\n  Zoé Müller (zoe-muller)\n  Sam Lee (sam-lee)\n";
    assert!(preview.contains(expected) && !class.exists(), "{preview}");
}

#[test]
fn interrupt_ends_a_question_about_the_class_list() {
    let directory = tempfile::tempdir().unwrap();
    let names = directory.path().join("names.csv");
    fs::write(&names, "Müller;Zoé\n").unwrap();
    let mut command = hub(Path::new(PROGRAM), &names, directory.path(), 1);
    let mut child =
        command.arg("--dry-run").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _open_stdin = child.stdin.take();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    assert!(lines.any(|line| line.starts_with("Which columns")));
    signal(child.id(), libc::SIGINT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

fn first_day(class: &Path, port: u16) {
    let (names, program) = (class.with_file_name("names.csv"), class.with_file_name("earlier"));
    make_earlier_release(&program);
    fs::write(&names, "\u{feff}First name;Surname\r\nZoé;Müller\r\nSam;<b>Lee\r\n").unwrap();
    let hub = || hub(&program, &names, class, port);
    let unconfirmed = hub().output().unwrap();
    assert!(
        !unconfirmed.status.success() && said(&unconfirmed).contains("Zoé Müller (zoe-muller)")
    );
    assert!(!fs::read_to_string("/etc/passwd").unwrap().contains("zoe-muller"));
    let mut running = Hub::start(hub().arg("--yes"));
    assert!(said(&hub().output().unwrap()).contains("running already"));
    visit(class, "first");
    running.end_by(libc::SIGINT);

    let sam_renames = |from: &str| {
        let mut sam = Command::new("setpriv");
        sam.args(["--reuid=sam-b-lee", "--regid=sam-b-lee", "--clear-groups", "mv", from, "moved"]);
        sam.current_dir(class.join("disks/sam-b-lee/home")).output().unwrap().status.success()
    };
    assert!(!sam_renames("matchbox-lab-course") && sam_renames("labextensions"));

    // The list is unchanged, so this start needs no confirmation.
    // JupyterHub dies half-way through its start, when its proxy has the port.
    let mut failing = Hub(hub().stderr(Stdio::piped()).spawn().unwrap());
    wait_until("the proxy", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    let started = descendants(failing.0.id());
    signal(
        started.iter().find(|(_, line)| line.contains("-m jupyterhub")).unwrap().0,
        libc::SIGKILL,
    );
    let complaint = io::read_to_string(failing.0.stderr.take().unwrap()).unwrap();
    assert!(!failing.0.wait().unwrap().success() && complaint.contains("JupyterHub stopped"));
    wait_for_the_end_of(started);
}

fn next_day(class: &Path, port: u16) {
    // No disk is mounted yet, as after a restart. Sam has left traps on his.
    let run = |what: &str, source: &Path, option: &str| {
        let (mut command, report) = (Command::new(PROGRAM), class.with_file_name(what));
        let output = command.arg(what).arg(source).arg(option).arg(&report).output().unwrap();
        assert!(output.status.success(), "{}", said(&output));
        said(&output) + &fs::read_to_string(report).unwrap()
    };
    let marks = run("check", &class.join("class"), "--csv");
    for words in [
        "\"Zoé Müller\",1,0,",
        "02-winning-strategy.ipynb is a link",
        ".ipynb is not an ordinary file",
        ".ipynb is over 100 MB",
        "holds over 500 MB",
    ] {
        assert!(marks.contains(words), "{words} in {marks}");
    }

    let notebook = |name: &str| class.join("class/Zoé Müller/notebooks").join(name);
    let read = |name: &str| fs::read_to_string(notebook(name)).unwrap();
    let (worked, untouched) = ("02-winning-strategy.ipynb", "01-ten-stones.ipynb");
    let work = read(worked);
    assert!(work.contains(EARLIER) && read(untouched).contains(EARLIER));

    let player = "fn ai_move(board: &ConnectFour, _: Side) -> usize { board.moves()[0] }";
    let cells = json!([{ "cell_type": "code", "source": player }]);
    let entry =
        json!({ "metadata": { "matchbox_lab": { "room": 28, "version": 1 } }, "cells": cells });
    for account in ["zoe-muller", "sam-b-lee"] {
        let path = class.join("disks").join(account).join("course/notebooks/entry.ipynb");
        fs::write(path, entry.to_string()).unwrap();
    }
    let ranking = run("tournament", class, "--html");
    assert!(ranking.matches("  28     5.0  ").count() == 2, "{ranking}");

    // A server that obeyed its student's settings would not start.
    let settings = class.join("disks/zoe-muller/home/.jupyter");
    fs::create_dir_all(&settings).unwrap();
    fs::write(settings.join("jupyter_server_config.py"), "import os; os._exit(1)").unwrap();

    let names = class.with_file_name("names.csv");
    fs::write(&names, "Zoé Müller\n").unwrap();
    let reply = class.with_file_name("reply");
    fs::write(&reply, "y\n").unwrap();
    let mut command = hub(Path::new(PROGRAM), &names, class, port);
    command.args(["--idle", "1", "--subdomains"]).stdin(fs::File::open(reply).unwrap());
    let mut running = Hub::start(&mut command);
    visit(class, "next");
    running.end_by(libc::SIGTERM);
    assert_eq!(
        read(untouched),
        fs::read_to_string(root().join("notebooks").join(untouched)).unwrap()
    );
    let sources = |text: &str| {
        let notebook: Value = serde_json::from_str(text).unwrap();
        notebook["cells"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["source"].clone())
            .collect::<Value>()
    };
    assert_eq!(sources(&read(worked)), sources(&work));
    assert!(class.join("disks/sam-b-lee.img").exists());
}

fn hub(program: &Path, names: &Path, class: &Path, port: u16) -> Command {
    let mut command = Command::new(program);
    command.args(["hub", "--students"]).arg(names).arg("--dir").arg(class);
    command.args(["--port", &port.to_string(), "--host", "hub.localhost"]).stdin(Stdio::null());
    command
}

fn visit(class: &Path, day: &str) {
    let script = root().join("tests/browser/class-server.mjs");
    succeeds(Command::new("node").arg(script).arg(class).arg(day));
}

/// This program, with another title on rooms 01 and 02.
fn make_earlier_release(path: &Path) {
    let mut program = fs::read(PROGRAM).unwrap();
    for title in ["\"# 01 · ", "\"# 02 · "].map(str::as_bytes) {
        let start = program.windows(title.len()).position(|it| it == title).unwrap() + title.len();
        program[start..][..EARLIER.len()].copy_from_slice(EARLIER.as_bytes());
    }
    fs::write(path, program).unwrap();
    fs::set_permissions(path, fs::metadata(PROGRAM).unwrap().permissions()).unwrap();
}

/// The accounts and mounts that `work` makes are gone when it ends.
fn on_a_new_machine(work: impl FnOnce() + Send) {
    let folder = tempfile::tempdir().unwrap();
    let borrow_the_machine = || {
        // SAFETY: unshare takes no pointers.
        assert_eq!(
            unsafe { libc::unshare(libc::CLONE_NEWNS) },
            0,
            "{}",
            io::Error::last_os_error()
        );
        succeeds(Command::new("mount").args(["--make-rprivate", "/"]));
        succeeds(Command::new("cp").args(["-a", "/etc"]).arg(folder.path()));
        succeeds(Command::new("mount").arg("--bind").arg(folder.path().join("etc")).arg("/etc"));
        work();
    };
    thread::scope(|scope| drop(scope.spawn(borrow_the_machine)));
}

fn wait_for_the_end_of(processes: Vec<(u32, String)>) {
    for (process, line) in processes {
        wait_until(&format!("the end of {line}"), || !is_running(process));
    }
}

struct Hub(Child);

impl Hub {
    fn start(command: &mut Command) -> Hub {
        let mut hub = Hub(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut lines =
            BufReader::new(hub.0.stdout.as_mut().unwrap()).lines().map_while(Result::ok);
        assert!(lines.any(|line| line.starts_with("To mark the class")), "it did not open");
        hub
    }

    fn end_by(&mut self, ending: i32) {
        let started = descendants(self.0.id());
        signal(self.0.id(), ending);
        assert!(self.0.wait().unwrap().success());
        wait_for_the_end_of(started);
    }
}

impl Drop for Hub {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            signal(self.0.id(), libc::SIGINT);
            let _ = self.0.wait();
        }
    }
}
