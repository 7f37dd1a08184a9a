//! The per-user folder that holds the tools, and where each thing in it lives.

use crate::embedded;
use crate::files::{self, At, Lock};
use crate::problem::problem;
use anyhow::Result;
use std::env;
use std::fs;
use std::path::{Path, PathBuf};

/// The name of this folder's layout. A release that changes the layout changes the number.
pub const MARKER: &str = "matchbox-lab-home-1";

/// Only a pack has this folder.
pub const PACKED_RUST: &str = "rust";

/// An installation, and this user's place to write beside it.
pub struct Home {
    /// The tools. In a computer room this is shared, and read-only to students.
    pub root: PathBuf,
    /// Logs, settings and builds: `root` itself, unless that is read-only.
    pub own: PathBuf,
}

impl Home {
    /// MATCHBOX_LAB_HOME; or else the installation that this program is part of; or else the
    /// system's usual place for one user's data.
    pub fn find() -> Result<Home> {
        match chosen_root() {
            Some(root) => Home::at(&root),
            None => Home::at(&usual_place()?),
        }
    }

    pub fn at(root: &Path) -> Result<Home> {
        let marker = root.join(MARKER);
        let is_usual = usual_place().is_ok_and(|usual| usual == root);
        if is_usual || !is_someone_elses(&marker) {
            match files::writable_folder(root) {
                Ok(root) => {
                    if !is_usual {
                        refuse_other_files(&root)?;
                    }
                    files::write(&root.join(MARKER), "")?;
                    return Ok(Home { own: root.clone(), root });
                }
                Err(error) if !marker.exists() => return Err(error),
                Err(_read_only) => {}
            }
        }
        let root = files::full_path(root)?;
        let name = format!("shared-{}", &files::fingerprint_path(&root)[..8]);
        Ok(Home { own: files::writable_folder(&usual_place()?.join(name))?, root })
    }

    /// Whether someone else installed the tools, and we may only use them.
    pub fn is_shared(&self) -> bool {
        self.root != self.own
    }

    /// Whether this came out of `matchbox-lab pack`, and so has a Rust and a Python of its own.
    pub fn is_a_pack(&self) -> bool {
        self.root.join(PACKED_RUST).is_dir()
    }

    /// Fails, naming what is missing, if we may not install it.
    pub fn may_install(&self, what: &str) -> Result<()> {
        if !self.is_shared() {
            return Ok(());
        }
        Err(problem(
            format!(
                "The shared installation {} lacks {what}, or this account cannot use it.",
                self.root.display()
            ),
            format!(
                "Ask whoever looks after it to run `matchbox-lab {}` from their own account.",
                match what {
                    "mdbook" => "book".to_string(),
                    _ => format!("setup --shared \"{}\"", self.root.display()),
                }
            ),
        ))
    }

    /// Keeps two set-ups from working at once.
    pub fn lock(&self) -> Result<Lock> {
        let waiting = "Waiting for another matchbox-lab to finish setting up...";
        Lock::take(&self.own.join("locks/setup"), waiting)
    }

    /// An installed program.
    pub fn program(&self, name: &str) -> PathBuf {
        self.root.join("tools").join("bin").join(format!("{name}{}", env::consts::EXE_SUFFIX))
    }

    /// The virtual environment with JupyterLab in it.
    pub fn environment(&self) -> PathBuf {
        self.root.join("python")
    }

    /// The virtual environment's interpreter.
    pub fn python(&self) -> PathBuf {
        let windows = if self.is_a_pack() { "python.exe" } else { r"Scripts\python.exe" };
        self.environment().join(if cfg!(windows) { windows } else { "bin/python" })
    }

    /// The relay's Python modules.
    pub fn relay(&self) -> PathBuf {
        self.root.join("relay")
    }

    /// The source of every crate that labcore uses.
    pub fn crates(&self) -> PathBuf {
        self.root.join("crates")
    }

    /// The source of Rust's standard library.
    pub fn library(&self) -> PathBuf {
        self.root.join("library").join("source")
    }

    /// The pristine copy of the labcore that has this fingerprint.
    pub fn labcore(&self, fingerprint: &str) -> PathBuf {
        self.root.join("labcore").join(fingerprint)
    }

    pub fn log(&self, name: &str) -> Result<PathBuf> {
        let folder = self.own.join("logs");
        fs::create_dir_all(&folder).at(&folder)?;
        Ok(folder.join(format!("{name}.log")))
    }

    /// Whether this version of `part` was installed to the end.
    pub fn has(&self, part: &str, version: &str) -> bool {
        files::holds(&self.root.join("installed").join(part), version)
    }

    /// Runs `install`, and records the version once it has succeeded. It must leave the part
    /// as it is until its replacement is whole.
    pub fn install(
        &self,
        part: &str,
        version: &str,
        install: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        self.may_install(part)?;
        install()?;
        files::write(&self.root.join("installed").join(part), version)
    }

    /// The folder in which kernels build their cells: beside the tools if evcxr can work there,
    /// and otherwise in the first other place where it can.
    pub fn builds(&self) -> Result<PathBuf> {
        let name = format!("matchbox-lab-{}", &files::fingerprint_path(&self.own)[..8]);
        let places = match setting("MATCHBOX_LAB_BUILDS") {
            Some(chosen) => vec![std::path::absolute(&chosen).at(&chosen)?.join(&name)],
            None => {
                let lasting = cfg!(unix).then(|| "/var/tmp".into());
                let others = [dirs::cache_dir(), lasting, Some(env::temp_dir())];
                let others = others.into_iter().flatten().map(|place| place.join(&name));
                std::iter::once(self.own.join("builds")).chain(others).collect()
            }
        };
        let suitable = places.iter().filter(|place| cfg!(windows) || suits_evcxr(place));
        let usable = suitable
            .filter_map(|place| private_folder(place).ok())
            .map(without_spaces)
            .find(|place| suits_evcxr(place));
        usable.ok_or_else(|| {
            problem(
                format!("The kernel cannot build in {}.", places[0].display()),
                "Set MATCHBOX_LAB_BUILDS to a folder that you may write to, with no space in its \
                 path, and outside any Cargo project.",
            )
        })
    }
}

/// Set-up removes and replaces folders with names as plain as `python` and `library`.
fn refuse_other_files(root: &Path) -> Result<()> {
    let names = fs::read_dir(root).at(root)?.flatten().map(|entry| entry.file_name());
    let mut names = names.map(|name| format!("/{}", name.display()));
    let other = names.find(|name| !embedded::is_clutter(name) && name != "/lost+found");
    // The marker is looked for last, since a set-up that began with ours may just have written it.
    match other {
        Some(name) if !root.join(MARKER).exists() => Err(problem(
            format!("{} has other things in it, such as {}.", root.display(), &name[1..]),
            "The tools need a folder to themselves. Name a new or an empty one.",
        )),
        _ => Ok(()),
    }
}

/// A class must not work in one folder, even if its owner has left it open to all. Root may.
#[cfg(unix)]
fn is_someone_elses(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    account() != 0 && path.metadata().is_ok_and(|found| found.uid() != account())
}

#[cfg(not(unix))]
fn is_someone_elses(_: &Path) -> bool {
    false
}

#[cfg(unix)]
fn account() -> u32 {
    rustix::process::geteuid().as_raw()
}

fn setting(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn chosen_root() -> Option<PathBuf> {
    setting("MATCHBOX_LAB_HOME").or_else(around_this_program)
}

/// The programs of the Rust that came in a pack, if that is what is in use.
pub fn packed_rust() -> Option<PathBuf> {
    files::full_path(&chosen_root()?.join(PACKED_RUST).join("bin")).ok()
}

fn around_this_program() -> Option<PathBuf> {
    let program = files::full_path(&env::current_exe().ok()?).ok()?;
    let root = program.ancestors().nth(3)?;
    root.join(MARKER).exists().then(|| root.to_path_buf())
}

fn usual_place() -> Result<PathBuf> {
    let place = dirs::data_local_dir().map(|data| data.join("matchbox-lab"));
    place.ok_or_else(|| {
        problem(
            "This account has no home folder.",
            "Set MATCHBOX_LAB_HOME to a folder of your own.",
        )
    })
}

/// evcxr splits the path of each compiled cell at spaces, and cargo refuses to build a stray
/// package inside someone's workspace.
fn suits_evcxr(folder: &Path) -> bool {
    folder.to_str().is_some_and(|path| !path.contains(' '))
        && !folder.ancestors().any(|above| above.join("Cargo.toml").exists())
}

/// On Windows only the user's own profile is private, and its name often has a space. But a
/// folder there also has a short name, such as `C:\Users\ZOEM~1`.
fn without_spaces(folder: PathBuf) -> PathBuf {
    #[cfg(windows)]
    if !suits_evcxr(&folder) {
        use std::os::windows::ffi::{OsStrExt, OsStringExt};
        use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
        let long: Vec<u16> = folder.as_os_str().encode_wide().chain([0]).collect();
        let mut short = [0; 1024];
        // SAFETY: `long` ends in a zero, and `short` is as long as we say.
        let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), 1024) };
        if let Some(short) = short.get(..length as usize).filter(|short| !short.is_empty()) {
            return std::ffi::OsString::from_wide(short).into();
        }
    }
    folder
}

/// Makes a folder that only we can enter. What is in it gets run, so in a place as public as
/// `/var/tmp` a folder that someone else made first will not do.
pub fn private_folder(folder: &Path) -> Result<PathBuf> {
    fs::create_dir_all(folder).at(folder)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, PermissionsExt};
        let owner = fs::symlink_metadata(folder).at(folder)?.uid();
        anyhow::ensure!(owner == account(), "{} belongs to someone else", folder.display());
        fs::set_permissions(folder, fs::Permissions::from_mode(0o700)).at(folder)?;
    }
    files::writable_folder(folder)
}
