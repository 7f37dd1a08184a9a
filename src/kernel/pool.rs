//! The pool of build folders. Two kernels cannot share one, so each locks its own.

use super::seed;
use crate::files::{self, Lock};
use crate::home::Home;
use anyhow::Result;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Names the seed that the folder's `target` is a whole copy of.
const GROWN_FROM: &str = "grown-from";

/// The crate that evcxr writes each cell into.
pub fn cell_crate(folder: &Path) -> PathBuf {
    folder.join("cell")
}

/// Where cargo builds, if it is ever needed.
pub fn target(folder: &Path) -> PathBuf {
    cell_crate(folder).join("target")
}

/// The file that holds the JSON messages of Cargo's latest build in the build folder `folder`.
pub fn get_messages_path(folder: &Path) -> PathBuf {
    folder.join("cargo-messages.jsonl")
}

/// A build folder that is ours until this value is dropped.
pub struct Folder {
    pub path: PathBuf,
    pub lock: Lock,
}

impl Folder {
    /// Locks the first free folder, for a kernel that builds on this seed.
    pub fn claim(home: &Home, seed: &Path) -> Result<Folder> {
        let builds = home.builds()?;
        let mut number = 1;
        let folder = loop {
            if let Some(lock) = Lock::try_take(&builds.join(format!("{number}.lock")))? {
                break Folder { path: builds.join(number.to_string()), lock };
            }
            number += 1;
        };
        if !files::holds(&folder.path.join(GROWN_FROM), files::fingerprint_path(seed)) {
            folder.empty()?;
        }
        // Each cell that the last kernel ran left a library behind.
        remove_named(&folder.path, &["libcode_", "code_"])?;
        Ok(folder)
    }

    pub fn empty(&self) -> Result<()> {
        files::remove(&self.path.join(GROWN_FROM))?;
        files::remove(&target(&self.path))
    }
}

/// Gives cargo a copy of the seed to build on, if there is a seed and it has no copy yet.
pub fn grow(folder: &Path, seed: &Path) -> Result<()> {
    if !folder.join(GROWN_FROM).exists() && seed.exists() {
        seed::copy_build(seed, &target(folder))?;
    }
    files::write(&folder.join(GROWN_FROM), files::fingerprint_path(seed))
}

/// Removes whatever has been built under a name that begins in one of these ways.
pub fn remove_named(folder: &Path, starts: &[&str]) -> Result<()> {
    let entries = WalkDir::new(cell_crate(folder)).max_depth(5).contents_first(true);
    for entry in entries.into_iter().flatten() {
        if starts.iter().any(|start| seed::begins(entry.file_name(), start)) {
            files::remove(entry.path())?;
        }
    }
    Ok(())
}
