//! A real pack, in the hands of a student who has no network, Rust, Python, linker or privileges.

use crate::course::folders::root;
use crate::lab::{Lab, leave_the_network, succeeds};
use crate::release::builds_the_book;
use crate::stage::{PROGRAM, Stage, said};
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::thread;

const STUDENT: u32 = 61_235;

#[test]
fn a_wrong_name_is_refused_before_anything_is_installed() {
    let stage = Stage::new();
    stage.fails(&["pack", "course.rar"], &["course.rar", ".zip"]);
    stage.put("course.zip", "mine");
    stage.fails(&["pack", "course.zip"], &["is there already"]);
    assert_eq!(fs::read_to_string(stage.at("course.zip")).unwrap(), "mine");
    assert_eq!(stage.calls(), [""; 0]);
}

#[test]
#[ignore = "needs root, the network, and the real JupyterLab, kernel and mdbook"]
fn a_pack_needs_nothing_else_wherever_it_is_put() {
    let computer = tempfile::tempdir().unwrap();
    let at = |name: &str| computer.path().join(name);
    fs::set_permissions(at(""), Permissions::from_mode(0o755)).unwrap();
    succeeds(Command::new(PROGRAM).arg("pack").arg(at("pack.tar.gz")));
    for folder in ["bin", "zoe", "zoe/Mes téléchargements"] {
        fs::create_dir(at(folder)).unwrap();
        chown(at(folder), Some(STUDENT), Some(STUDENT)).unwrap();
    }
    for program in ["dirname", "gzip", "tar"] {
        symlink(which::which(program).unwrap(), at("bin").join(program)).unwrap();
    }
    let as_student = |program: &Path| {
        let mut command = Command::new(program);
        command.env_clear().env("HOME", at("zoe")).env("PATH", at("bin"));
        command.uid(STUDENT).gid(STUDENT).current_dir(at("zoe"));
        command
    };
    let unpack = ["-xzf", "../pack.tar.gz", "-C", "Mes téléchargements"];
    succeeds(as_student(&at("bin/tar")).args(unpack));
    let (first, second) = (at("zoe/Mes téléchargements/matchbox-lab"), at("for everyone"));
    for personal in ["logs", "marking", "records", "sessions"] {
        assert!(!first.join(personal).exists(), "{personal}");
    }

    let offline = || {
        leave_the_network();
        let start = |pack: &Path| as_student(&pack.join("start"));
        let lab = Lab::start(&mut start(&first));
        assert!(lab.request("GET /api/contents/notebooks", true, "").contains("00-start.ipynb"));
        assert!(lab.request("GET /lab", true, "").contains("matchbox-lab"));
        lab.stop();
        succeeds(start(&first).arg("doctor"));

        // It has been used, and is now moved and made read-only.
        fs::rename(&first, &second).unwrap();
        succeeds(Command::new("chown").args(["-R", "0:0"]).arg(&second));
        assert!(succeeds(start(&second).arg("doctor")).contains("(shared, read-only)"));
        builds_the_book(start(&second), &at("zoe/book"));
        let solved = root().join("tests/released/notebooks/02-winning-strategy.ipynb");
        fs::create_dir_all(at("zoe/class/Sam")).unwrap();
        fs::copy(solved, at("zoe/class/Sam/02.ipynb")).unwrap();
        let marked =
            start(&second).args(["check", "class", "--csv", "marks.csv"]).output().unwrap();
        assert!(marked.status.success(), "{}", said(&marked));
        let marks = fs::read_to_string(at("zoe/marks.csv")).unwrap();
        assert!(marks.contains("\"Sam\",3,0,"), "{marks}");

        let mut client = as_student(&second.join("python/bin/python"));
        client.args(["-c", include_str!("../../src/jupyter/probe.py"), "rust", "--cell"]);
        client.arg(":dep mine = { path = \"../../mine\" }");
        succeeds(Command::new("cargo").args(["new", "--lib", "--vcs=none"]).arg(at("zoe/mine")));
        let refused = client.current_dir(at("zoe/matchbox-lab-course/notebooks")).output().unwrap();
        assert!(said(&refused).contains("needs a C compiler"), "{}", said(&refused));
    };
    thread::scope(|scope| drop(scope.spawn(offline)));
}
