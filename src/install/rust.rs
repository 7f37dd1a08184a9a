//! The course's Rust: new enough, able to link and run programs, and with its library's source.

use super::toolchain::{self, RUST_SERIES};
use crate::problem::{BLOCKED, FULL_DISK, NO_LINKER, cure_for, problem};
use crate::process::answer;
use crate::progress::last_words;
use crate::{files, home};
use anyhow::Result;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const NO_SOURCE: &str = "Run `rustup component add rust-src`. If Rust came from your system's \
    packages, install its `rust-src` package, or set RUST_SRC_PATH to the source's `library` folder.";

/// The `gnullvm` toolchain has this linker, but looks for a C compiler unless it is told to use it.
const OWN_LINKER: &str = "rust-lld";

/// A program that will use the course's Rust, whether it asks rustup or looks on the PATH.
pub fn tool(program: &str) -> Command {
    let mut command = Command::new(program);
    choose_for(&mut command, None);
    command
}

/// Its PATH also gets the folder `also`.
fn choose_for(command: &mut Command, also: Option<PathBuf>) {
    let bin_directory = home::packed_rust().or_else(|| {
        let Some(selected) = toolchain::select() else {
            return toolchain::find_bin_directory(None);
        };
        command.env("RUSTUP_TOOLCHAIN", &selected.name);
        Some(selected.bin_directory.clone())
    });
    let path = env::var_os("PATH").unwrap_or_default();
    let first = bin_directory.into_iter().chain(also);
    command.envs(env::join_paths(first.chain(env::split_paths(&path))).map(|path| ("PATH", path)));
    if cfg!(windows) {
        let target =
            format!("CARGO_TARGET_{}_PC_WINDOWS_GNULLVM", env::consts::ARCH).to_uppercase();
        command.env(format!("{target}_LINKER"), OWN_LINKER);
    }
}

/// Gives the kernel the course's Rust, shows it where that keeps its standard library, and gives that folder.
///
/// A cell that cargo has built finds Rust's standard library by a relative path, and evcxr then moves the cell
/// up one folder. That goes unnoticed in `/tmp`, where the path climbs all the way to the root, but
/// in the user's home no cell would load. On Windows evcxr looks in Rust's `bin` folder alone.
pub fn choose_for_kernel(command: &mut Command) -> Option<PathBuf> {
    let library = answer(tool("rustc").args(["--print", "target-libdir"])).map(PathBuf::from);
    choose_for(command, library.clone().filter(|_| cfg!(windows)));
    let variable = match env::consts::OS {
        "windows" => return library,
        "macos" => "DYLD_FALLBACK_LIBRARY_PATH",
        _ => "LD_LIBRARY_PATH",
    };
    let before = env::var_os(variable).unwrap_or_default();
    let others = env::split_paths(&before).filter(|path| !path.as_os_str().is_empty());
    command.envs(env::join_paths(library.iter().cloned().chain(others)).map(|it| (variable, it)));
    library
}

/// What rustc must be told when it is run without cargo, if it is the `gnullvm` one.
pub fn windows_linker() -> Option<String> {
    let host = cfg!(windows).then(|| answer(tool("rustc").args(["--print", "host-tuple"])))??;
    host.ends_with("gnullvm").then(|| format!("-Clinker={OWN_LINKER}"))
}

/// The PATH that this command will have.
pub fn path_of(command: &Command) -> OsString {
    let path = command.get_envs().find(|(name, _)| *name == "PATH").and_then(|(_, path)| path);
    path.unwrap_or_default().to_owned()
}

pub struct Rust {
    /// What `rustc --version` says. Anything built by another version must be built again.
    pub version: String,
}

impl Rust {
    pub fn find() -> Result<Rust> {
        let mut rustc = tool("rustc");
        let version = answer(rustc.arg("--version"));
        let cargo = which::which_in("cargo", Some(path_of(&rustc)), ".");
        let (Some(version), Ok(_)) = (version, cargo) else {
            return Err(problem(
                "Rust is not installed, or `rustc` and `cargo` are not on the PATH.",
                "Install it from https://rustup.rs, then open a new terminal.",
            ));
        };
        if numbers(version.trim_prefix("rustc ")) < numbers(RUST_SERIES) {
            let cause =
                format!("Rust is too old: this is {version}, and the course needs {RUST_SERIES}.");
            return Err(problem(cause, "Run `rustup update stable`."));
        }
        Ok(Rust { version })
    }

    /// Builds and runs an empty program in `folder`, as the kernel will do with every cell.
    pub fn check_programs_run(&self, folder: &Path) -> Result<()> {
        let trial = tempfile::tempdir_in(folder)?;
        let source = trial.path().join("trial.rs");
        let program = source.with_extension(env::consts::EXE_EXTENSION);
        files::write(&source, "fn main() {}")?;
        let built =
            tool("rustc").args(windows_linker()).arg(&source).arg("-o").arg(&program).output()?;
        if !built.status.success() {
            let said = last_words(&String::from_utf8_lossy(&built.stderr));
            let cure = if cure_for(&said) == FULL_DISK { FULL_DISK } else { NO_LINKER };
            return Err(problem(format!("Rust cannot build a program:\n{said}"), cure));
        }
        let failure = match Command::new(&program).status() {
            Ok(status) if status.success() => return Ok(()),
            Ok(status) => status.to_string(),
            Err(error) => error.to_string(),
        };
        let cause = format!("A program built in {} would not run: {failure}.", folder.display());
        Err(problem(cause, BLOCKED))
    }

    /// Where this Rust keeps its standard library's source.
    pub fn source(&self) -> Result<PathBuf> {
        let sysroot = answer(tool("rustc").args(["--print", "sysroot"]));
        let bundled = sysroot.map(|root| Path::new(&root).join("lib/rustlib/src/rust/library"));
        let places = [env::var_os("RUST_SRC_PATH").map(PathBuf::from), bundled];
        places
            .into_iter()
            .flatten()
            .find(|library| library.join("core").is_dir())
            .ok_or_else(|| problem("The source of Rust's standard library is missing.", NO_SOURCE))
    }
}

/// `1.100.0-beta (...)` gives `[1, 100]`.
fn numbers(version: &str) -> Vec<u32> {
    version.split('.').take(2).map_while(|number| number.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::numbers;

    #[test]
    fn versions_compare_as_numbers_whatever_follows_them() {
        for mut noise in crate::noise::cases(300) {
            let [one, other] = [(); 2].map(|()| (noise.below(3), noise.below(200)));
            let full = format!("{}.{}.0{}", one.0, one.1, noise.any::<String>());
            let short = format!("{}.{}", other.0, other.1);
            assert_eq!(numbers(&full).cmp(&numbers(&short)), one.cmp(&other), "{full}, {short}");
        }
    }
}
