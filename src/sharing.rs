//! One installation for every account on a computer.
//!
//! What set-up makes takes its permissions from the technician's umask, and from whatever packed
//! each library. So once a folder is shared, every set-up ends by putting them right.

use crate::files::{self, At};
use crate::home::Home;
use crate::install::python;
use crate::process::answer;
use anyhow::Result;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What the technician's own use leaves in the tools' folder. Nobody else needs it.
const PERSONAL: [&str; 10] = [
    "book",
    "builds",
    "jupyter",
    "locks",
    "logs",
    "marking",
    "records",
    "sessions",
    "teachers-book",
    "unfinished",
];

/// Remembers that this installation is for everyone.
pub fn begin(home: &Home) -> Result<()> {
    home.install("shared", "", || Ok(()))
}

/// Whether we look after an installation that other accounts use.
pub fn is_offered(home: &Home) -> bool {
    !home.is_shared() && home.has("shared", "")
}

/// Lets every account read and run a shared installation, and only its owner change it.
pub fn open_up(home: &Home) -> Result<()> {
    if !is_offered(home) {
        return Ok(());
    }
    for part in std::fs::read_dir(&home.root).at(&home.root)? {
        let part = part?;
        let name = part.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !PERSONAL.contains(&name.as_str()) {
            let_all_read_below(&part.path())?;
        }
    }
    let_all_read(&home.root).at(&home.root)
}

pub fn let_all_read_below(folder: &Path) -> Result<()> {
    for entry in WalkDir::new(folder).follow_root_links(false) {
        let entry = entry?;
        // A link leads out of the installation, to a Python that is not ours to change.
        if !entry.path_is_symlink() {
            let_all_read(entry.path()).at(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn let_all_read(path: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = path.metadata()?.permissions().mode() & 0o777;
    let wanted = if mode & 0o100 == 0 { 0o644 } else { 0o755 };
    if mode == wanted {
        return Ok(());
    }
    std::fs::set_permissions(path, std::fs::Permissions::from_mode(wanted))
}

/// On Windows a file has the permissions of the folder that it was made in.
#[cfg(not(unix))]
fn let_all_read(_: &Path) -> std::io::Result<()> {
    Ok(())
}

/// What would keep other accounts out, and is not ours to change. These are only warnings, since
/// a group or an access list may let the students in.
pub fn obstacles(home: &Home) -> Vec<String> {
    let rust =
        answer(crate::install::rust::tool("rustc").args(["--print", "sysroot"])).map(PathBuf::from);
    let needs = [
        (
            "this installation",
            Some(home.root.clone()),
            "Let them in, or choose another folder.".to_string(),
        ),
        (
            "the Python that JupyterLab runs on",
            python::origin(&home.python()),
            format!(
                "Install Python for all users, delete {}, and run this command again.",
                home.environment().display()
            ),
        ),
        (
            "your Rust",
            rust,
            "Each of them needs the same version of Rust on their PATH.".to_string(),
        ),
    ];
    let describe = |(what, path, cure): (&str, Option<PathBuf>, String)| {
        let closed = closed_folder(&path?)?;
        Some(format!(
            "Other accounts cannot enter {}, which holds {what}. {cure}",
            closed.display()
        ))
    };
    needs.into_iter().filter_map(describe).collect()
}

/// The outermost folder on the way to `path` that is closed to other accounts.
pub fn closed_folder(path: &Path) -> Option<PathBuf> {
    let path = files::full_path(path).ok()?;
    path.ancestors().filter(|folder| is_closed(folder)).last().map(Path::to_path_buf)
}

#[cfg(unix)]
fn is_closed(folder: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    folder.metadata().is_ok_and(|found| found.is_dir() && found.permissions().mode() & 0o001 == 0)
}

/// Windows keeps each account out of the others' home folders.
#[cfg(not(unix))]
fn is_closed(folder: &Path) -> bool {
    dirs::home_dir().is_some_and(|home| home == folder)
}
