//! Stands between a kernel's cargo and rustc, to add two flags.
//!
//! Most of labcore is generic over the game. Left alone, rustc compiles all of that again in each
//! cell that uses it, which takes seconds. With the first flag, a cell links to the copies that
//! labcore's own build has made for the built-in games, and those are fully optimised too.

use crate::process::answer;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, ExitCode};

/// rustc does this by itself at low optimisation levels. At level 3 it is an unstable flag, which
/// cargo has no stable way to give to one crate alone.
const SHARE_GENERICS: &str = "-Zshare-generics=y";

/// evcxr hides warnings until a cell has an error. Then it shows those of every cell, as errors.
pub const NO_WARNINGS: &str = "-Awarnings";

/// Runs rustc, if that is what this program was started for: cargo puts rustc's path first.
pub fn run_for_cargo() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    let rustc = arguments.next().filter(|first| is_rustc(first))?;
    let arguments: Vec<OsString> = arguments.collect();

    let is_labcore = arguments.windows(2).any(|pair| pair == ["--crate-name", "labcore"]);
    let sharing = || {
        let mut command = Command::new(&rustc);
        command.arg(SHARE_GENERICS).env("RUSTC_BOOTSTRAP", "1");
        command
    };
    // A later Rust may drop the flag. Cells are then slower, and still work.
    let share = is_labcore && answer(sharing().arg("--print=sysroot")).is_some();
    let mut command = if share { sharing() } else { Command::new(&rustc) };
    // Cargo learns what a target lacks from the warnings that its questions get.
    let is_question = arguments.iter().any(|argument| argument == "--print=file-names");
    Some(match command.args(arguments).args((!is_question).then_some(NO_WARNINGS)).status() {
        Ok(status) if status.success() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("{} would not start ({error}). Run `matchbox-lab doctor`.", rustc.display());
            ExitCode::FAILURE
        }
    })
}

fn is_rustc(program: &OsStr) -> bool {
    Path::new(program).file_stem().is_some_and(|name| name == "rustc")
}
