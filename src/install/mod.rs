//! The parts of an installation: how each is found, checked and installed.

pub mod artifacts;
pub mod crates;
mod foreign;
pub mod library;
pub mod python;
pub mod rust;
pub mod toolchain;
pub mod tools;

use crate::files::{self, At};
use crate::home::Home;
use crate::problem::{FULL_DISK, problem};
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::process::Command;

const GB: f64 = 1e9;

/// Checks that there is room for what is still to be done, and describes it.
pub fn check_space(home: &Home) -> Result<String> {
    // A kernel on the PATH may yet turn out to be the wrong version, and have to be built.
    let needed = if tools::KERNEL.is_installed(home) { 0.8 } else { 2.0 };
    let free = fs4::available_space(&home.own).at(&home.own)? as f64 / GB;
    if free < needed {
        let folder = home.own.display();
        let cause = format!("{folder} has {free:.1} GB free, and {needed:.1} GB is needed.");
        return Err(problem(cause, FULL_DISK));
    }
    Ok(format!("{free:.1} GB free"))
}

/// Copies a program into the installation, so that it no longer matters if the original goes.
pub fn copy_program(from: &Path, to: &Path) -> Result<()> {
    if files::holds(to, fs::read(from).at(from)?) {
        return Ok(());
    }
    if cfg!(windows) {
        // A running program cannot be replaced there, but it can be moved aside.
        let _ = fs::rename(to, to.with_extension("old"));
    }
    files::replace(to, |draft| {
        std::io::copy(&mut fs::File::open(from)?, draft)?;
        draft.set_permissions(fs::metadata(from)?.permissions())
    })
}

/// Has cargo put the source of a package's dependencies in a folder, `vendor` by default.
fn vendor(package: &Path) -> Command {
    let mut cargo = rust::tool("cargo");
    // Without the last flag, cargo would ignore a school's mirror.
    cargo.args(["vendor", "--versioned-dirs", "--respect-source-config"]).current_dir(package);
    cargo
}
