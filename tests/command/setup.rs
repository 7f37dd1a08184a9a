use crate::course::folders::{files_below, root};
use crate::lab::succeeds;
use crate::stage::{KERNEL_VERSION, PROGRAM, STAND_IN, Stage, said, signal};
use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

const EVERY_STEP: [&str; 9] = [
    "link",
    "ensurepip",
    "venv",
    "pip",
    "rust-src",
    "vendor",
    "download",
    "build-evcxr_jupyter",
    "warm",
];

#[test]
fn the_first_set_up_does_every_step_and_the_second_does_none() {
    let stage = Stage::new();
    assert!(stage.succeeds(&["setup"]).contains("6 to 12 minutes"));
    assert_eq!(stage.calls(), EVERY_STEP);
    assert!(stage.course.join("labcore/src/lib.rs").is_file());
    assert!(!stage.home.join("unfinished/evcxr_jupyter").exists());

    stage.succeeds(&["setup"]);
    assert_eq!(stage.calls(), [""; 0]);
}

#[test]
fn vs_code_is_offered_the_kernel_only_on_request_and_beside_a_stock_one() {
    let stage = Stage::ready();
    let own = if cfg!(target_os = "macos") { "Library/Jupyter" } else { ".local/share/jupyter" };
    let own = stage.at("Zoé M").join(own);
    assert!(!own.exists());

    stage.succeeds(&["setup", "--vs-code"]);
    let entry = own.join("kernels/matchbox-lab/kernel.json");
    let ours = stage.home.join("python/share/jupyter/kernels/rust/kernel.json");
    let renamed = fs::read_to_string(ours).unwrap().replace(r#""Rust""#, r#""Matchbox Lab""#);
    assert_eq!(fs::read_to_string(&entry).unwrap(), renamed);
    assert_eq!(files_below(&own), [entry]);
}

#[test]
fn a_students_change_is_kept_and_an_untouched_file_keeps_its_date() {
    let stage = Stage::ready();
    let (changed, untouched) =
        (stage.course.join("labcore/src/lib.rs"), stage.course.join("labcore/Cargo.toml"));
    let date = || untouched.metadata().unwrap().modified().unwrap();
    let before = date();
    fs::write(&changed, "// mine").unwrap();
    stage.succeeds(&["setup"]);
    assert_eq!(fs::read_to_string(&changed).unwrap(), "// mine");
    assert_eq!(date(), before);
}

#[test]
fn a_course_folder_of_format_1_is_brought_up_to_date_and_its_work_is_kept() {
    let (stage, saved) = (Stage::new(), root().join("tests/format-1"));
    succeeds(Command::new("cp").arg("-R").arg(&saved).arg(stage.at("old")));
    let said = stage.succeeds(&["setup", "--dir", "old"]);
    let is_as_in = |folder: &Path, name: &str| {
        fs::read(stage.at("old").join(name)).unwrap() == fs::read(folder.join(name)).unwrap()
    };
    for untouched in ["labcore/src/lib.rs", "notebooks/00-start.ipynb"] {
        assert!(is_as_in(&root(), untouched), "{untouched}");
    }
    for work in ["notebooks/01-ten-stones.ipynb", "notebooks/room-01.progress.json"] {
        assert!(is_as_in(&saved, work), "{work}");
    }
    assert_eq!(said.matches("Kept your").count(), 1, "{said}");
}

#[test]
fn the_first_releases_worked_folder_keeps_all_its_work_and_gets_a_whole_labcore() {
    let (stage, saved) = (Stage::new(), root().join("tests/released"));
    succeeds(Command::new("cp").arg("-R").arg(&saved).arg(stage.at("old")));
    stage.succeeds(&["setup", "--dir", "old"]);
    let is_copied = |from: &Path, to: &str| {
        files_below(from).iter().all(|file| {
            let copy = stage.at("old").join(to).join(file.strip_prefix(from).unwrap());
            fs::read(copy).unwrap() == fs::read(file).unwrap()
        })
    };
    // Room 20 has nothing to solve, so its notebook is untouched, and is brought up to date.
    let untouched = Path::new("notebooks/20-adjusting-weights.ipynb");
    assert!(
        fs::read(stage.at("old").join(untouched)).unwrap()
            == fs::read(root().join(untouched)).unwrap()
    );
    fs::copy(saved.join(untouched), stage.at("old").join(untouched)).unwrap();
    assert!(is_copied(&saved.join("notebooks"), "notebooks"));
    assert!(is_copied(&saved.join("labcore"), "labcore.mine-1"));
    assert!(is_copied(&root().join("labcore/src"), "labcore/src"));
}

#[test]
fn a_notebook_that_cannot_be_saved_is_named() {
    let stage = Stage::ready();
    assert!(!stage.succeeds(&["setup"]).contains("read-only"));
    let notebook = stage.course.join("notebooks/00-start.ipynb");
    fs::set_permissions(notebook, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(stage.succeeds(&["setup"]).contains("00-start.ipynb is read-only"));
}

#[test]
fn the_tools_never_go_in_a_folder_that_holds_other_things() {
    let stage = Stage::new();
    stage.put("Zoé's tools/python/homework.py", "mine");
    stage.fails(&["setup"], &["has other things in it, such as python", "an empty one"]);
    assert!(stage.home.join("python/homework.py").exists());

    fs::rename(stage.home.join("python"), stage.home.join(".hidden")).unwrap();
    stage.succeeds(&["setup"]);
}

#[test]
fn a_python_that_puts_its_environment_elsewhere_is_named() {
    let stage = Stage::new();
    stage.put("redirected", "");
    stage.fails(&["setup"], &["python3 did not put", "Microsoft Store"]);
}

#[test]
fn a_course_from_a_later_release_is_refused() {
    let stage = Stage::ready();
    fs::write(stage.course.join(".matchbox-lab.json"), r#"{"version": 2, "files": []}"#).unwrap();
    stage.fails(&["setup"], &["later release"]);
}

#[test]
fn a_killed_set_up_carries_on_from_the_step_that_it_was_in() {
    for (action, rest) in [
        ("pip", &EVERY_STEP[1..]),
        ("build-evcxr_jupyter", &EVERY_STEP[6..]),
        ("warm", &EVERY_STEP[8..]),
    ] {
        let stage = Stage::new();
        stage.put(&format!("hold-{action}"), "");
        let mut command = stage.program(PROGRAM);
        let mut setup =
            command.arg("setup").process_group(0).stderr(Stdio::null()).spawn().unwrap();
        stage.wait_for_call(&format!("\n{action}"));
        // SAFETY: killpg takes no pointers.
        assert_eq!(unsafe { libc::killpg(setup.id() as i32, libc::SIGKILL) }, 0);
        setup.wait().unwrap();
        stage.remove(&format!("hold-{action}"));
        stage.calls();

        let said = stage.succeeds(&["setup"]);
        assert_eq!(stage.calls()[1..], *rest);
        assert_eq!(said.contains("carrying on"), action.starts_with("build"));
    }
}

#[test]
fn ctrl_c_ends_the_step_and_frees_the_lock() {
    let stage = Stage::new();
    stage.put("hold-vendor", "");
    let mut setup = stage.spawn(&["setup"]);
    stage.wait_for_call("vendor");
    signal(setup.id(), libc::SIGINT);
    assert_eq!(setup.wait().unwrap().code(), Some(130));
    // The step would hold the lock for as long as `hold-vendor` is there.
    stage.succeeds(&["book", "--without=lab", "--out", "book"]);
}

#[test]
fn two_set_ups_at_once_install_once() {
    let stage = Stage::new();
    let both = [stage.spawn(&["setup"]), stage.spawn(&["setup"])];
    for mut setup in both {
        assert!(setup.wait().unwrap().success());
    }
    assert_eq!(stage.calls(), EVERY_STEP);
}

#[test]
fn a_rust_update_only_warms_again() {
    let stage = Stage::ready();
    stage.put("rust-version", "rustc 1.101.0 (def 2026-12-24)");
    stage.succeeds(&["setup"]);
    assert_eq!(stage.calls(), ["link", "warm"]);
}

#[test]
fn with_the_courses_own_toolchain_a_rust_update_changes_nothing() {
    let stage = Stage::new();
    stage.put("has-toolchains", "");
    stage.put("rust-version", "rustc 1.80.0 (old)");
    stage.succeeds(&["setup"]);
    assert_eq!(stage.calls()[0], "toolchain");
    stage.put("rust-version", "rustc 1.101.0 (def 2026-12-24)");
    stage.succeeds(&["setup"]);
    assert_eq!(stage.calls(), [""; 0]);
    assert!(stage.succeeds(&["doctor"]).contains("rustc 1.100.0 (own)"));
}

#[test]
fn an_installed_toolchain_of_the_series_is_used_and_no_other_is_downloaded() {
    let old = ("1.95.0", "rustc 1.95.0 (old)");
    let nightly = ("nightly", "rustc 1.100.0-nightly (unreleased)");
    let stable = ("stable", "rustc 1.100.1 (stable)");
    let numbered = ("1.100.0", "rustc 1.100.0 (numbered)");
    for (installed, expected) in [
        (vec![old, nightly, stable], "(stable)"),
        (vec![("custom", "rustc 1.100.1 (custom)"), numbered, stable], "(numbered)"),
        (vec![old, nightly, ("stable", "rustc 1.101.0 (later)")], "(own)"),
    ] {
        let stage = Stage::new();
        stage.put("has-toolchains", "");
        for (name, version) in installed {
            stage.put(&format!("version-of-{name}"), version);
        }
        stage.succeeds(&["setup"]);
        assert_eq!(stage.calls().contains(&"toolchain".to_string()), expected == "(own)");
        assert!(stage.succeeds(&["doctor"]).contains(expected), "{expected}");
    }
}

#[test]
fn an_installation_that_used_rust_1_95_moves_to_the_series_and_keeps_its_kernel() {
    let stage = Stage::ready();
    stage.put("Zoé's tools/installed/library", "2 1.95.0");
    stage.put("version-of-1.95.0", "rustc 1.95.0 (old)");
    stage.put("version-of-stable", "rustc 1.100.1 (stable)");
    stage.put("has-toolchains", "");
    stage.succeeds(&["setup"]);
    assert_eq!(stage.calls(), ["link", "warm"]);
    assert_eq!(fs::read_to_string(stage.home.join("installed/library")).unwrap(), "3 1.100");
    assert!(stage.succeeds(&["doctor"]).contains("rustc 1.100.1 (stable)"));
}

#[test]
fn a_part_that_works_stays_until_its_replacement_is_whole() {
    for (cause, action, part) in [
        ("probe-killed", "pip", "python/bin/python"),
        ("Zoé's tools/installed/library", "rust-src", "library/source/Cargo.toml"),
        ("Zoé's tools/installed/crates", "vendor", "crates"),
    ] {
        let stage = Stage::ready();
        stage.put(cause, "an earlier version");
        fs::remove_dir_all(stage.at("sysroot")).unwrap();
        stage.put(&format!("hold-{action}"), "");
        let mut setup = stage.spawn(&["setup"]);
        stage.wait_for_call(action);
        signal(setup.id(), libc::SIGINT);
        assert_eq!(setup.wait().unwrap().code(), Some(130));
        stage.remove(&format!("hold-{action}"));
        assert!(stage.home.join(part).exists(), "{part}");
        if cause == "probe-killed" {
            stage.remove(cause);
            stage.succeeds(&["doctor"]);
        }
    }
}

#[test]
fn an_environment_whose_python_has_gone_is_made_again() {
    let stage = Stage::ready();
    fs::remove_file(stage.home.join("python/bin/python")).unwrap();
    stage.succeeds(&["setup"]);
    assert_eq!(stage.calls(), ["ensurepip", "venv", "pip"]);
    stage.succeeds(&["doctor"]);
}

#[test]
fn a_kernel_on_the_path_is_used_only_if_it_is_the_pinned_version() {
    for (version, built) in
        [(KERNEL_VERSION, false), ("0.21.1", true), (&format!("{KERNEL_VERSION}1"), true)]
    {
        let stage = Stage::new();
        std::os::unix::fs::symlink(STAND_IN, stage.at("bin/evcxr_jupyter")).unwrap();
        stage.put("kernel-version", &format!("evcxr_jupyter v{version}\n"));
        stage.succeeds(&["setup"]);
        assert_eq!(stage.calls().contains(&"build-evcxr_jupyter".to_string()), built, "{version}");
        assert!(stage.home.join("tools/bin/evcxr_jupyter").is_file());
    }
}

#[test]
fn a_failed_step_gives_its_own_words_and_the_cure() {
    for (action, failure, cure) in [
        (
            "pip",
            "Failed to establish a new connection: Temporary failure in name resolution",
            "HTTPS_PROXY",
        ),
        ("vendor", "[6] Couldn't resolve host name", "needs the internet"),
        ("vendor", "[60] SSL peer certificate was not OK", "CARGO_HTTP_CAINFO"),
        ("build-evcxr_jupyter", "No space left on device (os error 28)", "disk is full"),
        ("build-evcxr_jupyter", "rustc (signal: 9, SIGKILL: kill)", "out of memory"),
        ("warm", "libcode_1.so: failed to map segment from shared object", "blocks newly built"),
        ("pip", "HINT: this system does not have Windows Long Path support", "a short one"),
        ("vendor", "No locks available (os error 37)", "own disk"),
        ("warm", "something new", "matchbox-lab doctor"),
    ] {
        let stage = Stage::new();
        stage.put(&format!("fail-{action}"), failure);
        stage.fails(&["setup"], &[failure, cure, ".log"]);
    }
}

#[test]
fn a_wrong_folder_or_a_busy_port_is_refused_before_anything_is_installed() {
    let stage = Stage::new();
    stage.put("essay.txt", "mine");
    stage.fails(&["--dir", "essay.txt"], &["essay.txt is a file"]);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    stage.fails(&["start", "--port", &port], &[&format!("Port {port}"), "--port"]);
    assert_eq!(stage.calls(), [""; 0]);
}

#[test]
fn too_few_notebooks_awake_is_refused_with_the_range() {
    let stage = Stage::new();
    for number in ["0", "1", "1001", "two"] {
        let output = stage.run(&["--awake", number]);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("from 2 to 1000"));
    }
    assert_eq!(stage.calls(), [""; 0]);
}

#[test]
fn builds_avoid_spaces_and_cargo_projects() {
    for home in ["a b", "project/tools"] {
        let stage = Stage::new();
        stage.put("project/Cargo.toml", "[workspace]");
        let mut doctor = stage.program(PROGRAM);
        doctor
            .env("MATCHBOX_LAB_HOME", home)
            .env("HOME", stage.at("zoe"))
            .env_remove("MATCHBOX_LAB_BUILDS");
        let said = said(&doctor.arg("doctor").output().unwrap());
        let line = said.lines().find(|line| line.starts_with("ok      builds")).expect(&said);
        assert!(line.contains(stage.at("zoe").to_str().unwrap()), "{line}");
    }
}

#[test]
fn the_installed_copy_finds_its_own_home() {
    let stage = Stage::ready();
    let mut installed = stage.program(stage.home.join("tools/bin/matchbox-lab"));
    let output = installed.env_remove("MATCHBOX_LAB_HOME").arg("doctor").output().unwrap();
    assert!(output.status.success(), "{}", said(&output));
    assert_eq!(stage.calls(), ["link", "cell"]);
}

#[test]
fn a_school_can_have_it_built_without_asking_for_a_download() {
    let stage = Stage::new();
    succeeds(stage.program(PROGRAM).arg("setup").env("MATCHBOX_LAB_RELEASES", "none"));
    let calls = stage.calls().join(" ");
    assert!(calls.contains("vendor build-evcxr_jupyter"), "{calls}");
}
