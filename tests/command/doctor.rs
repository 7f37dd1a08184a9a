use crate::stage::Stage;
use serde_json::Value;
use std::path::Path;

fn report(stage: &Stage) -> Value {
    let output = stage.run(&["doctor", "--json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["ok"], output.status.success());
    report
}

fn assert_cure(stage: &Stage, name: &str, cure: &str) {
    let report = report(stage);
    let check = report["checks"].as_array().unwrap().iter().find(|check| check["name"] == name);
    let found = check.and_then(|check| check["cure"].as_str());
    assert!(
        found.is_some_and(|found| found.contains(cure)),
        "no {cure:?} for {name} in {report:#}"
    );
    assert_eq!(report["ok"], false);
}

#[test]
fn a_finished_set_up_is_reported_with_its_paths_and_needs_no_network() {
    let stage = Stage::ready();
    let report = report(&stage);
    assert_eq!(report["ok"], true);
    assert_eq!(report["kernel_name"], "rust");
    for key in ["python", "kernel"] {
        let path = Path::new(report[key].as_str().unwrap());
        assert!(path.is_file() && path.starts_with(&stage.home), "{key}");
    }
    assert_eq!(stage.calls(), ["link", "cell"]);
}

#[test]
fn before_set_up_it_says_so_and_installs_nothing() {
    let stage = Stage::new();
    assert_cure(&stage, "kernel", "matchbox-lab setup");
    assert_eq!(stage.calls(), ["link", "ensurepip", "network"]);
    assert!(report(&stage)["kernel"].is_null());
}

#[test]
fn each_fault_gets_its_own_cure() {
    for (file, text, check, cure) in [
        ("rust-version", "rustc 1.99.1 (abc)", "rust", "rustup update"),
        ("rust-version", "rustc 1.9.0 (abc)", "rust", "rustup update"),
        ("fail-link", "error: linker `cc` not found", "linker", "needs a linker"),
        ("fail-link", "No space left on device", "linker", "disk is full"),
        ("blocked", "", "linker", "blocks newly built programs"),
        ("python-minor", "10", "python", "Python 3.11 or later"),
        ("fail-ensurepip", "", "python", "python3-venv"),
        ("fail-network", "error: no answer", "network", "needs the internet"),
    ] {
        let stage = Stage::new();
        stage.put(file, text);
        assert_cure(&stage, check, cure);
    }
    for (program, check, cure) in
        [("bin/python3", "python", "python.org"), ("bin/cargo", "rust", "rustup.rs")]
    {
        let stage = Stage::new();
        stage.remove(program);
        assert_cure(&stage, check, cure);
    }
}

#[test]
fn a_cell_that_does_not_run_fails_the_whole_report() {
    let stage = Stage::ready();
    stage.put("fail-cell", "The kernel died.");
    stage.fails(&["doctor"], &["PROBLEM cell", "The kernel died."]);
}
