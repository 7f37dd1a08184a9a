//! Stands between a kernel and cargo, which most cells do not need at all.

use super::{analysis, direct, pool};
use crate::files;
use crate::install::rust;
use anyhow::{Context, Result};
use std::env::{self, consts};
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const REAL: &str = "MATCHBOX_LAB_CARGO";
const REAL_HOME: &str = "MATCHBOX_LAB_CARGO_HOME";
const SEED: &str = "MATCHBOX_LAB_SEED";

/// Puts this program where the kernel looks for cargo. evcxr asks rustup and then the PATH, and its
/// analysis looks in cargo's home.
pub fn put_in_place(
    kernel: &mut Command,
    program: &Path,
    folder: &Path,
    seed: &Path,
) -> Result<()> {
    let bin = files::writable_folder(&folder.join("bin"))?;
    for name in ["cargo", "rustup"] {
        let stand_in = bin.join(name).with_extension(consts::EXE_EXTENSION);
        #[cfg(unix)]
        {
            files::remove(&stand_in)?;
            files::At::at(std::os::unix::fs::symlink(program, &stand_in), &stand_in)?;
        }
        // On Windows only an administrator may make links.
        #[cfg(not(unix))]
        crate::install::copy_program(program, &stand_in)?;
    }
    let path = rust::path_of(kernel);
    kernel.env(REAL, which::which_in("cargo", Some(&path), folder).context("cargo has gone")?);
    kernel.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?);
    kernel.env(REAL_HOME, env::var_os("CARGO_HOME").unwrap_or_default());
    kernel.env("CARGO_HOME", folder).env(SEED, seed);
    Ok(())
}

/// Does cargo's job, if this program was started under that name, and says whether it went well.
pub fn run_in_its_place() -> Option<Result<bool>> {
    let mut words = env::args_os();
    let name = PathBuf::from(words.next()?);
    let [real, real_home, seed, folder] = [REAL, REAL_HOME, SEED, "CARGO_HOME"].map(env::var_os);
    let mut cargo = Command::new(real?);
    cargo.env("CARGO_HOME", real_home?);
    match name.file_stem()?.to_str()? {
        "cargo" => Some(run(cargo, words.collect(), folder?.as_ref(), seed?.as_ref())),
        // With no answer, evcxr takes the first cargo and rustc on the PATH.
        "rustup" => Some(Ok(false)),
        _ => None,
    }
}

fn run(mut cargo: Command, mut words: Vec<OsString>, folder: &Path, seed: &Path) -> Result<bool> {
    if let Some(verb) = words.iter_mut().find(|word| *word == "build" || *word == "check") {
        if let Some(ended) = direct::compile(folder) {
            return ended;
        }
        // `check` finds the same errors, but would first go through every library again.
        *verb = "build".into();
        pool::grow(folder, seed)?;
        let output = cargo.args(words).stderr(Stdio::inherit()).output()?;
        files::write(&pool::get_messages_path(folder), &output.stdout)?;
        io::stdout().write_all(&output.stdout)?;
        return Ok(output.status.success());
    }
    let status = if words.iter().any(|word| word == "metadata") {
        let output = cargo.args(words).stderr(Stdio::inherit()).output()?;
        if let Ok(told) = serde_json::from_slice(&output.stdout) {
            println!("{}", analysis::without_hidden_libraries(told));
        }
        output.status
    } else {
        cargo.args(words).status()?
    };
    Ok(status.success())
}
