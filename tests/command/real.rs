//! The real installation, in MATCHBOX_LAB_HOME or the usual place. The first run installs it.

use crate::course::folders::root;
use crate::lab::{Lab, descendants, succeeds};
use crate::stage::{PROGRAM, is_running, said, signal, wait_until};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;

pub fn new_course() -> tempfile::TempDir {
    let course = tempfile::Builder::new().prefix("cours d'été ").tempdir().unwrap();
    succeeds(Command::new(PROGRAM).args(["setup", "--dir"]).arg(course.path()));
    course
}

pub fn doctors_report() -> Value {
    serde_json::from_str(&succeeds(Command::new(PROGRAM).args(["doctor", "--json"]))).unwrap()
}

fn start(course: &Path) -> Lab {
    Lab::start(Command::new(PROGRAM).args(["--port", "0", "--dir"]).arg(course))
}

#[test]
#[ignore = "needs the real JupyterLab and kernel"]
fn a_client_finds_our_kernel_ahead_of_the_users_own() {
    let course = new_course();
    let report = doctors_report();
    assert_eq!(report["ok"], true);

    let data = course.path().join("the user's Jupyter");
    let theirs = data.join("kernels/rust/kernel.json");
    let spec = r#"{"argv": ["false"], "display_name": "Theirs", "language": "rust"}"#;
    fs::create_dir_all(theirs.parent().unwrap()).unwrap();
    fs::write(&theirs, spec).unwrap();
    let cell = ":dep labcore = { path = \"../labcore\" }\nstd::fs::write(\"beside\", \"\")?;";
    let mut client = Command::new(report["python"].as_str().unwrap());
    client.args(["-c", include_str!("../../src/jupyter/probe.py"), "rust", "--cell", cell]);
    let notebooks = course.path().join("notebooks");
    let output = client.env("JUPYTER_DATA_DIR", &data).current_dir(&notebooks).output().unwrap();

    assert!(output.status.success(), "{}", said(&output));
    assert!(!said(&output).contains("Compiling"), "a new course folder is warm: {}", said(&output));
    assert!(notebooks.join("beside").exists());
    assert_eq!(fs::read_to_string(theirs).unwrap(), spec);
}

#[test]
#[ignore = "needs the real JupyterLab and kernel, and the network"]
fn the_relay_puts_a_students_mishaps_right_in_any_front_end() {
    let course = new_course();
    let report = doctors_report();
    let python = Path::new(report["python"].as_str().unwrap());
    // The locked packages are all that they need of each other, and their programs have moved too.
    succeeds(Command::new(python.with_file_name("pip")).arg("check"));
    let mut tests = Command::new(python);
    tests.args(["-B", "-m", "unittest"]).current_dir(root().join("tests/relay"));
    tests.env("PYTHONPATH", root().join("src/relay")).env("MATCHBOX_LAB_COURSE", course.path());
    succeeds(&mut tests);
}

#[test]
#[ignore = "needs the real JupyterLab and kernel"]
fn nothing_is_left_running_however_start_ends() {
    let course = new_course();
    for ending in [libc::SIGINT, libc::SIGKILL] {
        let mut lab = start(course.path());
        assert!(lab.address.starts_with("http://127.0.0.1:"));
        assert!(lab.request("GET /api/contents", false, "").starts_with("HTTP/1.1 403"));
        assert!(lab.request("GET /api/contents/labcore", true, "").contains("Cargo.toml"));
        assert_eq!(start(course.path()).address, lab.address, "a second start joins the first");

        lab.open("a");
        lab.open("b");
        wait_until("two kernels and a spare", || lab.running("--control_file").len() >= 3);

        let launcher = lab.launcher.id();
        let started = descendants(launcher);
        signal(launcher, ending);
        assert_eq!(lab.launcher.wait().unwrap().success(), ending == libc::SIGINT);
        for (process, line) in started {
            wait_until(&format!("the end of {line}"), || !is_running(process));
        }
    }
}
