//! Where the course is, and where the tests keep their builds.

use anyhow::{Context, Result};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The top of the checkout.
pub fn root() -> PathBuf {
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let top = Path::new(&package).ancestors().find(|folder| folder.join("book.toml").exists());
    top.expect("the tests run in a checkout").into()
}

/// A path as messages show it: from the top of the checkout, with forward slashes.
pub fn shown(path: &Path) -> String {
    let short = path.strip_prefix(root()).unwrap_or(path);
    short.to_string_lossy().replace('\\', "/")
}

/// Reads a text file, and names it if that fails.
pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", shown(path)))
}

/// Every file below `folder` in order of name, but for hidden ones and what Cargo builds.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    walkdir::WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') && name != "target" && name != "Cargo.lock"
        })
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
        .collect()
}

/// A file's name without its folder.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Writes a file unless it already holds `contents`, since a newer date makes Cargo build again.
pub fn write_if_changed(path: &Path, contents: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, contents).with_context(|| format!("cannot write {}", shown(path)))
}

/// Holds a committed file to what it is made from, or mends it if `MATCHBOX_LAB_UPDATE` is 1.
/// With no `contents`, it should not be there at all.
pub fn keep_current(path: &Path, contents: Option<&str>) -> Result<Option<String>> {
    if fs::read_to_string(path).ok().as_deref() == contents {
        return Ok(None);
    } else if !env::var("MATCHBOX_LAB_UPDATE").is_ok_and(|value| value == "1") {
        let cure = "run this test again with MATCHBOX_LAB_UPDATE=1";
        return Ok(Some(format!("{} is out of date: {cure}", shown(path))));
    }
    match contents {
        Some(contents) => write_if_changed(path, contents.as_bytes())?,
        None => fs::remove_file(path)?,
    }
    println!("  brought {} up to date", shown(path));
    Ok(None)
}

/// Like [`keep_current`] for each of the files that are `made`, which should be all that are `found`.
pub fn keep_all_current(made: &[(PathBuf, String)], found: &[PathBuf]) -> Result<Vec<String>> {
    let left_over = found.iter().filter(|path| made.iter().all(|(made, _)| made != *path));
    let made = made.iter().map(|(path, contents)| keep_current(path, Some(contents)));
    made.chain(left_over.map(|path| keep_current(path, None)))
        .filter_map(Result::transpose)
        .collect()
}

/// This checkout's own folder for builds that stay warm from one run to the next.
/// `MATCHBOX_LAB_TEST_CACHE` chooses it.
pub fn cache() -> Result<PathBuf> {
    let candidates: Vec<PathBuf> = match env::var_os("MATCHBOX_LAB_TEST_CACHE") {
        Some(chosen) => vec![std::path::absolute(chosen)?],
        None => {
            let mut hasher = DefaultHasher::new();
            root().hash(&mut hasher);
            let own = format!("matchbox-lab-tests-{:016x}", hasher.finish());
            let bases = dirs::cache_dir().into_iter().chain([env::temp_dir()]);
            bases.map(|base| base.join(&own)).collect()
        }
    };
    let usable = candidates
        .into_iter()
        .find(|folder| is_outside_cargo_projects(folder) && fs::create_dir_all(folder).is_ok());
    usable.context(
        "found no folder to build in: set MATCHBOX_LAB_TEST_CACHE to one that can be written \
         and lies outside any Cargo project",
    )
}

/// Cargo refuses to build a package that lies inside a workspace of which it is no member.
fn is_outside_cargo_projects(directory: &Path) -> bool {
    !directory.ancestors().any(|ancestor| ancestor.join("Cargo.toml").exists())
}
