//! `setup --shared`, with stand-ins. `computer_room` tries it for real.

use crate::stage::{PROGRAM, STAND_IN, Stage, said, with_umask};
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use walkdir::WalkDir;

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

fn run_with_umask(stage: &Stage, umask: u32, arguments: &[&str]) -> String {
    let output = with_umask(stage.program(PROGRAM).args(arguments), umask).output().unwrap();
    assert!(output.status.success(), "{}", said(&output));
    said(&output)
}

#[test]
fn whatever_the_umask_all_may_read_and_only_the_owner_may_write() {
    for umask in [0o077, 0o000] {
        let stage = Stage::new();
        run_with_umask(&stage, umask, &["setup", "--shared", stage.home.to_str().unwrap()]);
        assert!(!stage.course.exists());
        let records = stage.home.join("records");
        fs::create_dir(&records).unwrap();
        fs::set_permissions(&records, Permissions::from_mode(0o700)).unwrap();
        // The folder remembers that it is shared.
        stage.put("rust-version", "rustc 1.101.0 (def)");
        for (later, parts) in [
            (
                &["setup"][..],
                &["crates", "installed", "labcore", "library", "python", "relay", "seed"][..],
            ),
            (&["book", "--without=lab", "--out", "book"], &["installed", "tools"]),
        ] {
            run_with_umask(&stage, umask, later);
            for entry in parts.iter().flat_map(|part| WalkDir::new(stage.home.join(part))) {
                let path = entry.unwrap().into_path();
                let runs = path.is_dir() || path.parent().unwrap().ends_with("bin");
                assert_eq!(mode(&path), if runs { 0o755 } else { 0o644 }, "{}", path.display());
            }
        }
        assert_eq!((mode(&stage.home), mode(&records)), (0o755, 0o700));
        assert_eq!(mode(&stage.home.join("logs")), 0o777 & !umask);
    }
}

#[test]
fn an_installation_that_is_not_shared_keeps_its_owners_umask() {
    let stage = Stage::new();
    run_with_umask(&stage, 0o077, &["setup"]);
    assert_eq!([mode(&stage.home), mode(&stage.course)], [0o700; 2]);
}

#[test]
fn what_other_accounts_cannot_reach_is_avoided_or_reported() {
    let stage = Stage::new();
    stage.put("sysroot/rust", "");
    fs::set_permissions(stage.at(""), Permissions::from_mode(0o700)).unwrap();
    let said = stage.succeeds(&["setup", "--shared", "first"]);
    for what in ["this installation", "the Python that JupyterLab runs on", "your Rust"] {
        assert!(said.contains(&format!("which holds {what}.")), "{said}");
    }

    std::os::unix::fs::symlink(STAND_IN, stage.at("bin/python3.12")).unwrap();
    stage.put("prefix-of-python3.12", "/usr");
    stage.succeeds(&["setup", "--shared", "second"]);
    assert_eq!(fs::read_to_string(stage.at("second/python/made-by")).unwrap(), "python3.12\n");
}
