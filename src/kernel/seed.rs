//! The seed: labcore and its libraries, built once. Every kernel links its cells to that one build.
//!
//! Each has a folder of its own, so an update never changes one under a running kernel.

use crate::files::{self, At};
use crate::home::Home;
use crate::install::artifacts::Libraries;
use crate::install::crates;
use crate::install::rust::{self, Rust};
use crate::progress::last_words;
use anyhow::Result;
use std::env::consts;
use std::fs::{self, FileTimes};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Raise this when `settings` changes how things are compiled.
const VERSION: u32 = 5;

/// The file of a crate that is all of labcore, and nothing else.
const LINKED: &str = "labcore_linked";

/// How the names of all seeds begin whose libraries are the same, whatever their labcore.
fn family(rust: &Rust) -> String {
    files::fingerprint(format!("{VERSION} {} {}", rust.version, crates::version()))[..8].to_string()
}

/// Where this user would keep the seed that this Rust built from the labcore with this fingerprint.
fn place(home: &Home, rust: &Rust, labcore: &str) -> PathBuf {
    home.own.join("seed").join(format!("{}-{labcore:.8}", family(rust)))
}

/// This user's seeds, then the installation's. They differ only in a shared installation.
fn all(home: &Home) -> impl Iterator<Item = PathBuf> {
    let folders = [&home.own, &home.root].map(|folder| fs::read_dir(folder.join("seed")));
    let entries = folders.into_iter().flatten().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|seed| seed.extension().is_none())
}

pub fn of(home: &Home, rust: &Rust, labcore: &str) -> Option<PathBuf> {
    all(home).find(|seed| seed.file_name() == place(home, rust, labcore).file_name())
}

/// The seed from which cargo would have the least to build. It may be one that is yet to be made.
pub fn nearest(home: &Home, rust: &Rust, labcore: &str) -> PathBuf {
    let is_related = |seed: &PathBuf| seed.file_name().is_some_and(|it| begins(it, &family(rust)));
    let found = of(home, rust, labcore).or_else(|| all(home).find(is_related));
    found.unwrap_or_else(|| place(home, rust, labcore))
}

pub fn begins(name: &std::ffi::OsStr, start: &str) -> bool {
    name.as_encoded_bytes().starts_with(start.as_bytes())
}

/// Makes a finished build this user's only seed.
pub fn keep(home: &Home, rust: &Rust, target: &Path, mut libraries: Libraries) -> Result<()> {
    let seed = place(home, rust, &crates::our_labcore());
    let draft = files::draft_of(&seed)?;
    copy_build(target, &draft)?;
    if cfg!(target_os = "linux") {
        link_once(&draft, &mut libraries)?;
    }
    libraries.save(&draft)?;
    files::swap_in(&draft, &seed)?;
    for other in fs::read_dir(home.own.join("seed"))?.flatten().filter(|it| it.path() != seed) {
        // On Windows a kernel may be using it. It goes next time.
        let _ = files::remove(&other.path());
    }
    Ok(())
}

/// Makes labcore a shared library, and lists that in `libraries`. Linking it afresh would be a quarter of a short cell's time.
fn link_once(seed: &Path, libraries: &mut Libraries) -> Result<()> {
    let source = seed.join(LINKED).with_extension("rs");
    files::write(&source, "pub use labcore::*;")?;
    let mut rustc = rust::tool("rustc");
    rustc.args(["--crate-type=dylib", "--edition=2024", "-Cprefer-dynamic", "-Cstrip=debuginfo"]);
    // A student's errors give this crate's name, so only its file has another.
    rustc.args(["--crate-name=labcore", "-Cmetadata=linked", "-Cextra-filename=_linked"]);
    let built = rustc
        .args(libraries.format_rustc_arguments(seed))
        .arg("--out-dir")
        .arg(seed)
        .arg(source)
        .output()?;
    if built.status.success() {
        libraries.dependencies.append(&mut libraries.labcore);
        libraries
            .labcore
            .push(format!("{}{LINKED}{}", consts::DLL_PREFIX, consts::DLL_SUFFIX).into());
    } else {
        let said = last_words(&String::from_utf8_lossy(&built.stderr));
        eprintln!("Cells will be a little slower, as labcore could not be linked ahead:\n{said}");
    }
    Ok(())
}

/// Copies a build with its dates, by which cargo judges what is fresh.
pub fn copy_build(from: &Path, to: &Path) -> Result<()> {
    files::remove(to)?;
    let entries = WalkDir::new(from).into_iter();
    // rustc's incremental state is about the last cell alone, and only its owner can read it.
    for entry in entries.filter_entry(|entry| entry.file_name() != "incremental") {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(&copy).at(&copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &copy).at(&copy)?;
            files::allow_owner_to_write(&copy)?;
            let times = FileTimes::new().set_modified(entry.metadata()?.modified()?);
            fs::set_times(&copy, times).at(&copy)?;
        }
    }
    Ok(())
}
