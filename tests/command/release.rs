//! A copy of the checkout to install from, and then to delete.

use crate::course::folders::{cache, root};
use crate::lab::succeeds;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

/// Dropping it deletes every copy of the source, cargo's own included.
pub struct Release {
    folder: PathBuf,
    /// What cargo will call its clones.
    name: String,
    _turn: File,
}

impl Release {
    /// Its path is the same each time, so that cargo's builds replace the last ones.
    pub fn new() -> Release {
        let cache = cache().unwrap();
        let turn = File::create(cache.join("release.lock")).unwrap();
        turn.lock().unwrap();
        let mut hasher = DefaultHasher::new();
        cache.hash(&mut hasher);
        let name = format!("matchbox-lab-test-{:016x}", hasher.finish());
        let release = Release { folder: cache.join("release"), name, _turn: turn };
        release.delete();
        fs::create_dir_all(release.checkout()).unwrap();
        release.git(&["init", "--quiet"]);
        release.copy_the_course();
        release
    }

    pub fn checkout(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    pub fn url(&self) -> String {
        format!("file://{}", self.checkout().display())
    }

    /// Commits the project as it lies on disk, and nothing else.
    pub fn copy_the_course(&self) {
        self.git(&["rm", "--quiet", "-r", "--ignore-unmatch", "."]);
        let mut list = Command::new("git");
        list.args(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
        for name in succeeds(list.current_dir(root())).split('\0') {
            if root().join(name).is_file() {
                let copy = self.checkout().join(name);
                fs::create_dir_all(copy.parent().unwrap()).unwrap();
                fs::write(copy, fs::read(root().join(name)).unwrap()).unwrap();
            }
        }
        self.commit();
    }

    pub fn commit(&self) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--no-gpg-sign", "--message", "A release"]);
    }

    fn git(&self, arguments: &[&str]) {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.org"]);
        succeeds(git.args(arguments).current_dir(self.checkout()));
    }

    /// Cargo, with a build folder that stays warm from one run to the next.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.arg(subcommand).current_dir(&self.folder);
        cargo.env("CARGO_TARGET_DIR", self.target()).env("CARGO_INCREMENTAL", "0");
        cargo
    }

    fn target(&self) -> PathBuf {
        self.folder.with_file_name("release-target")
    }

    /// In a build folder that it has used before, cargo may take one release's build for another's.
    fn forget_earlier_releases(&self) {
        let ours = ["--package", "labcore", "--package", "matchbox-lab"];
        succeeds(self.cargo("clean").args(ours).current_dir(self.checkout()));
    }

    pub fn install_from_git(&self, into: &Path) -> PathBuf {
        self.forget_earlier_releases();
        install(self.cargo("install").args(["--git", &self.url(), "matchbox-lab"]), into)
    }

    pub fn install_from_packages(&self, into: &Path) -> PathBuf {
        self.forget_earlier_releases();
        // Installing them is what verifies them.
        let package = ["--workspace", "--locked", "--no-verify"];
        succeeds(self.cargo("package").args(package).current_dir(self.checkout()));
        fs::remove_dir_all(self.checkout()).unwrap();
        let version = env!("CARGO_PKG_VERSION");
        for name in ["labcore", "matchbox-lab"] {
            let package = self.target().join(format!("package/{name}-{version}.crate"));
            assert!(package.metadata().unwrap().len() < 10_000_000, "too large to publish");
            // A package's files all have one old date, which cargo would take for "unchanged".
            succeeds(Command::new("tar").arg("-xmzf").arg(package).current_dir(&self.folder));
        }
        let patch = format!("patch.crates-io.labcore.path='labcore-{version}'");
        let source = ["--path", &format!("matchbox-lab-{version}"), "--config", &patch];
        install(self.cargo("install").args(source), into)
    }

    fn delete(&self) {
        let usual = || dirs::home_dir().unwrap().join(".cargo");
        let git = env::var_os("CARGO_HOME").map_or_else(usual, PathBuf::from).join("git");
        let clones = ["db", "checkouts"].into_iter().flat_map(|kind| fs::read_dir(git.join(kind)));
        let clones = clones.flatten().flatten();
        let ours = clones.filter(|clone| clone.file_name().to_string_lossy().contains(&self.name));
        for folder in ours.map(|clone| clone.path()).chain([self.folder.clone()]) {
            if let Err(why) = fs::remove_dir_all(&folder) {
                assert_eq!(why.kind(), io::ErrorKind::NotFound, "{}", folder.display());
            }
        }
    }
}

impl Drop for Release {
    fn drop(&mut self) {
        self.delete();
    }
}

fn install(cargo: &mut Command, into: &Path) -> PathBuf {
    succeeds(cargo.args(["--locked", "--debug", "--root"]).arg(into));
    into.join("bin/matchbox-lab")
}

/// Has the program build its book in `folder`, and looks for the parts that come from elsewhere.
pub fn builds_the_book(mut program: Command, folder: &Path) {
    succeeds(program.args(["book", "--without=lab", "--teacher", "--out"]).arg(folder));
    let whole = fs::read_to_string(folder.join("print.html")).unwrap();
    assert!(whole.contains("MATCHBOX_LAB_HOME") && folder.join("pictures").is_dir());
    assert!(!whole.contains("href=\"lab/"), "it links to a lab that was left out");
    assert!(
        !whole.contains("{{#include ../"),
        "the book includes a file that the command does not carry"
    );
}
