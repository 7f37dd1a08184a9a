//! The wrapper that Jupyter starts, and the warm build that it hands over. It starts the relay (see
//! `src/relay`), and that starts evcxr_jupyter.
//!
//! Left alone, each evcxr kernel builds labcore and its dependencies from nothing. So set-up builds
//! them once and keeps the result as a *seed*, which every cell is linked to.

mod analysis;
pub mod cargo;
pub mod compiler;
mod direct;
mod linker;
mod pool;
mod seed;
mod settings;

pub use settings::{cargo_settings, remove_build_settings};

use crate::files::{self, At};
use crate::home::{self, Home};
use crate::install::artifacts::Libraries;
use crate::install::rust::Rust;
use crate::install::tools::KERNEL;
use crate::install::{crates, python};
use crate::process::{self, Running};
use crate::progress::Step;
use crate::{embedded, jupyter};
use anyhow::Result;
use pool::Folder;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long)]
    home: PathBuf,
    /// A build folder that the caller has locked
    #[arg(long)]
    folder: Option<PathBuf>,
    connection_file: PathBuf,
}

/// Runs one kernel, until it ends or Jupyter does.
pub fn run(options: &Options) -> Result<()> {
    let jupyter = process::parent();
    process::lead_a_group();
    let home = Home::at(&options.home)?;
    let mut command = python::command(&home.python());
    command.arg(home.relay()).arg(&options.connection_file).stdin(Stdio::null());
    command.arg("--evcxr").arg(KERNEL.path(&home)).arg("--crates").arg(home.crates());
    command.arg("--records").arg(home::private_folder(&home.own.join("records"))?);
    // evcxr's only words there are about its settings file. What cells print travels another way.
    command.stdout(Stdio::null());

    // A student may change labcore. Theirs is then built as it stands.
    let labcore = crates::labcore_in(Path::new("../labcore")).unwrap_or_default();
    let rust = Rust::find()?;
    let (folder, _lock) = match &options.folder {
        Some(folder) => (folder.clone(), None),
        None => {
            let Folder { path, lock } =
                Folder::claim(&home, &seed::nearest(&home, &rust, &labcore))?;
            command.stdin(lock.share()?);
            (path, Some(lock))
        }
    };
    settings::apply(&mut command, &home, &folder, &rust, &labcore)?;

    let mut kernel = Running::start(&mut command)?;
    let mut ended = None;
    while ended.is_none() && process::parent() == jupyter && process::nap().is_ok() {
        ended = kernel.ended()?;
    }
    // A cell in an endless loop, or a compiler at work, would otherwise carry on alone.
    process::end_descendants();
    if ended.is_some_and(|status| !status.success()) {
        // The kernel has said why.
        std::process::exit(1);
    }
    Ok(())
}

/// Whether there is a seed for this Rust and this labcore.
pub fn is_warm(home: &Home, rust: &Rust) -> bool {
    our_seed(home, rust).is_some()
}

pub fn our_seed(home: &Home, rust: &Rust) -> Option<PathBuf> {
    seed::of(home, rust, &crates::our_labcore())
}

/// Builds the seed, if need be, by running a real kernel: only that uses exactly the kernel's flags.
pub fn warm(home: &Home, rust: &Rust) -> Result<()> {
    if is_warm(home, rust) {
        return Ok(());
    }
    let title = "Building labcore, so that notebooks start quickly";
    let step = Step::begin(home, "warm", title, "1 to 4 minutes")?;
    let nearest = seed::nearest(home, rust, &crates::our_labcore());
    let folder = Folder::claim(home, &nearest)?;
    pool::grow(&folder.path, &nearest)?;
    // Delete stale labcore artifacts copied from the previous seed.
    pool::remove_named(&folder.path, &["labcore", "liblabcore"])?;

    let course = trial_course(home)?;
    let mut probe = jupyter::probe(home, course.path());
    probe.arg("--folder").arg(&folder.path);
    step.run(probe.args(["--cell", settings::PRELOAD]), &folder.lock)?;
    let (target, messages_path) =
        (pool::target(&folder.path), pool::get_messages_path(&folder.path));
    let messages = fs::read_to_string(&messages_path).at(&messages_path)?;
    let libraries = Libraries::from_messages(&messages, &target)?;
    pool::remove_named(&folder.path, &["libcode_", "code_", "libctx", "ctx"])?;
    seed::keep(home, rust, &target, libraries)?;
    folder.empty()?;
    step.finish();
    Ok(())
}

/// A temporary course folder, with a pristine labcore and an empty `notebooks/`.
pub fn trial_course(home: &Home) -> Result<tempfile::TempDir> {
    let course = tempfile::tempdir_in(&home.own).at(&home.own)?;
    files::write_all(&course.path().join("labcore"), &embedded::labcore())?;
    files::writable_folder(&course.path().join("notebooks"))?;
    Ok(course)
}
