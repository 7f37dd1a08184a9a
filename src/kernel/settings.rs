//! The settings that one kernel runs with. They live in its build folder, so the user's own evcxr
//! settings are neither read nor changed.

use super::pool::cell_crate;
use super::{direct, linker, seed};
use crate::files;
use crate::home::Home;
use crate::install::rust::{self, Rust};
use anyhow::Result;
use std::env;
use std::path::Path;
use std::process::Command;

/// Runs while the student reads the top of the notebook. A kernel's first `let` sets off seconds of
/// type analysis, and its first `?` has the cell compiled twice and its picture shown as text.
pub const PRELOAD: &str = r#":dep labcore = { path = "../labcore" }
use labcore::prelude::*;
let preloaded: Vec<_> = Stones::new(10).moves().into_iter().map(|take| take + 1).collect();
Stones::new(10).play(1)?;
drop(preloaded);
"#;

/// evcxr would use any `lld` on the PATH, and a student who had one could not use the warm build.
const LINKER: &str = ":linker system\n";

/// The relay's own cargo may use the network, to fetch a crate. A cell's never does.
const OFFLINE: &str = ":build_env CARGO_NET_OFFLINE=true\n";

/// Level 1 compiles a cell almost as quickly as 0, and runs generic code almost as quickly as 3.
const EVCXR: &str = r#"[evcxr]
opt_level = "1"
offline_mode = true
"#;

const PROFILE: &str = r#"
[profile.dev]
debug-assertions = false
# In small pieces, more of one cell's build serves the next.
codegen-units = 256

[profile.dev.package]
"*" = { opt-level = 3, incremental = false, codegen-units = 16 }
# These only run inside the compiler, so optimising them would just lengthen set-up.
proc-macro2.opt-level = 0
quote.opt-level = 0
serde_derive.opt-level = 0
syn.opt-level = 0
"#;

/// Variables with which a user's shell could make the warm build useless.
const UNWANTED: [&str; 8] = [
    "CARGO_BUILD_BUILD_DIR",
    "CARGO_BUILD_RUSTC_WRAPPER",
    "CARGO_BUILD_TARGET",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_INCREMENTAL",
    "CARGO_PROFILE_",
    "CARGO_TERM_",
    "RUSTC_WRAPPER",
];

/// Writes the settings into `folder`, and points the kernel's `command` at them. `labcore` is the
/// fingerprint of the notebook's.
///
/// Cargo builds a library afresh for each path that it is found at. So when the notebook's labcore
/// is identical to a pristine one, cargo is sent there instead, and one build serves every course
/// folder and every student.
pub fn apply(
    command: &mut Command,
    home: &Home,
    folder: &Path,
    rust: &Rust,
    labcore: &str,
) -> Result<()> {
    let pristine = Some(home.labcore(labcore)).filter(|path| path.join("Cargo.toml").exists());
    let built = seed::of(home, rust, labcore);
    let paths = serde_json::to_string(pristine.as_slice())?;
    let cargo = format!(
        "paths = {paths}\n{}{PROFILE}",
        cargo_settings(home, &home.program("matchbox-lab"))?
    );
    files::write(&folder.join(".cargo/config.toml"), cargo)?;
    files::write(&folder.join("evcxr.toml"), EVCXR)?;
    // A changed labcore is not preloaded: an error in it would kill the kernel unseen.
    files::write(
        &folder.join("init.evcxr"),
        [LINKER, OFFLINE, if built.is_some() { PRELOAD } else { "" }].concat(),
    )?;
    // The last kernel here may have been killed while writing this, or have seen other versions.
    files::remove(&cell_crate(folder).join("Cargo.lock"))?;

    remove_build_settings(command);
    let library = rust::choose_for_kernel(command);
    let linking = linker::arguments(home, folder, library.as_deref())?;
    direct::prepare(folder, linking, built.as_deref())?;
    let nearest = seed::nearest(home, rust, labcore);
    super::cargo::put_in_place(command, &home.program("matchbox-lab"), folder, &nearest)?;
    command
        .env("RUST_BACKTRACE", "0")
        // The kernel's allocator would otherwise hold on to a seventh more memory than it needs.
        .envs([("MIMALLOC_PURGE_DELAY", "0"), ("MIMALLOC_ALLOW_THP", "0")])
        .env("RUST_SRC_PATH", home.library())
        .env("EVCXR_TMPDIR", cell_crate(folder))
        .env("EVCXR_CONFIG_DIR", folder)
        // evcxr_jupyter "updates" any kernelspec called `rust` that it finds; here it finds none.
        .env("JUPYTER_PATH", folder);
    Ok(())
}

/// Has cargo take its crates from the installation, call rustc through `wrapper`, and keep every
/// artifact in the package's `target` directory, whatever the user's own `build.build-dir` is.
pub fn cargo_settings(home: &Home, wrapper: &Path) -> Result<String> {
    // JSON's strings and arrays are also TOML's.
    let (crates, wrapper) =
        (serde_json::to_string(&home.crates())?, serde_json::to_string(wrapper)?);
    Ok(format!(
        "build.rustc-wrapper = {wrapper}\n\
         build.build-dir = \"{{workspace-root}}/target\"\n\n\
         [source]\n\
         crates-io.replace-with = \"matchbox-lab\"\n\
         matchbox-lab.directory = {crates}\n"
    ))
}

pub fn remove_build_settings(command: &mut Command) {
    for (name, _) in env::vars_os() {
        if UNWANTED.iter().any(|start| name.to_string_lossy().starts_with(start)) {
            command.env_remove(name);
        }
    }
}
