//! The pinned programs: copied from the PATH, downloaded from their makers, or built by cargo.

use super::{copy_program, python};
use crate::files::{self, At, Lock};
use crate::home::Home;
use crate::process::{self, answer};
use crate::progress::Step;
use anyhow::Result;
use std::env::{self, consts};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The environment variable for the URL of a mirror of the kernel's releases, or `none`.
const RELEASES: &str = "MATCHBOX_LAB_RELEASES";

/// The system's name in the release archives' file names, and their extension.
const ARCHIVE_FORMAT: (&str, &str) = cfg_select! {
    windows => ("pc-windows-msvc", "zip"),
    target_os = "macos" => ("apple-darwin", "tar.gz"),
    _ => ("unknown-linux-gnu", "tar.gz"),
};

pub struct Tool {
    pub name: &'static str,
    pub version: &'static str,
    role: &'static str,
    features: &'static [&'static str],
    /// The URL below which its makers publish `vVERSION/ARCHIVE`, if it is slow to build. GitHub's
    /// API is not used, because it allows a whole school only 60 requests an hour.
    releases: Option<&'static str>,
    /// Cargo's settings for the build.
    profile: &'static str,
    estimate: &'static str,
    /// What makes a copy of the program print `NAME vVERSION`.
    ask_version: fn(&Home, &Path) -> Command,
}

pub const KERNEL: Tool = Tool {
    name: "evcxr_jupyter",
    version: include_str!("kernel-version.txt").trim_ascii(),
    role: "the Rust kernel",
    // Its own allocator is written in C, and on Windows we ask for no C compiler.
    features: if cfg!(windows) { &["--no-default-features"] } else { &[] },
    releases: Some("https://github.com/evcxr/evcxr/releases/download"),
    profile: include_str!("kernel.toml"),
    estimate: "6 to 12 minutes on two cores, less on more; the last parts are the slowest",
    ask_version: |home, program| {
        let mut python = python::command(&home.python());
        python.args(["-c", include_str!("kernel_version.py")]).arg(program);
        // It answers only once it has run a cell.
        super::rust::choose_for_kernel(&mut python);
        python
    },
};

pub const MDBOOK: Tool = Tool {
    name: "mdbook",
    version: "0.5.4",
    role: "the program that makes the book",
    features: &["--no-default-features", "--features", "search"],
    releases: None,
    profile: "profile.release.opt-level = 0",
    estimate: "a few minutes",
    ask_version: |_, program| {
        let mut mdbook = Command::new(program);
        mdbook.arg("--version");
        mdbook
    },
};

impl Tool {
    pub fn path(&self, home: &Home) -> PathBuf {
        home.program(self.name)
    }

    pub fn is_installed(&self, home: &Home) -> bool {
        home.has(self.name, self.version) && self.path(home).is_file()
    }

    pub fn install(&self, home: &Home, lock: &Lock) -> Result<()> {
        if self.is_installed(home) {
            return Ok(());
        }
        home.install(self.name, self.version, || {
            let mut on_path = which::which_all(self.name).into_iter().flatten();
            if let Some(found) = on_path.find(|program| self.is_this(home, program)) {
                eprintln!("Using {} {} from {}", self.name, self.version, found.display());
                return copy_program(&found, &self.path(home));
            }
            if self.download(home, lock)? { Ok(()) } else { self.build(home, lock) }
        })
    }

    /// Says whether that worked, and tells the user why if it did not.
    fn download(&self, home: &Home, lock: &Lock) -> Result<bool> {
        let releases = self.releases.map(|usual| env::var(RELEASES).unwrap_or(usual.into()));
        let Some(releases) = releases.filter(|it| it != "none") else { return Ok(false) };
        let title = format!("Downloading {}, {} {}", self.role, self.name, self.version);
        let step = Step::begin(home, "download", &title, "under a minute")?;
        let folder = tempfile::tempdir_in(&home.root).at(&home.root)?;
        let program = folder.path().join(self.name).with_extension(consts::EXE_EXTENSION);
        let mut python = python::command(&home.python());
        python.args(["-c", include_str!("download.py")]);
        let (system, extension) = ARCHIVE_FORMAT;
        let stem = format!("{}-v{}-{}-{system}", self.name, self.version, consts::ARCH);
        python.arg(format!("{releases}/v{}/{stem}.{extension}", self.version));
        python.arg(format!("{stem}/{}{}", self.name, consts::EXE_SUFFIX));
        let why = match step.run(python.arg(&program), lock) {
            Ok(()) if self.is_this(home, &program) => {
                copy_program(&program, &self.path(home))?;
                step.finish();
                return Ok(true);
            }
            Err(error) if process::interrupted() => return Err(error),
            // It may have been built on a newer Linux.
            Ok(()) => "Its makers' build does not run on this computer.".to_string(),
            Err(_) => step.last_line(),
        };
        eprintln!("  {why} It will be built here instead.");
        Ok(false)
    }

    fn build(&self, home: &Home, lock: &Lock) -> Result<()> {
        // Cargo would build in a temporary folder. Ours outlasts an interruption.
        let unfinished = home.root.join("unfinished").join(self.name);
        let title = format!("Building {}, {} {}", self.role, self.name, self.version);
        let resumed = "carrying on from where it stopped";
        let estimate = if unfinished.exists() { resumed } else { self.estimate };
        let step = Step::begin(home, self.name, &title, estimate)?;
        let profile = unfinished.join("profile.toml");
        files::write(&profile, self.profile)?;
        let mut cargo = super::rust::tool("cargo");
        cargo.args(["install", self.name, "--version", self.version, "--locked", "--force"]);
        cargo.args(self.features).arg("--root").arg(home.root.join("tools"));
        cargo.arg("--config").arg(&profile);
        step.run(cargo.arg("--target-dir").arg(&unfinished), lock)?;
        files::remove(&unfinished)?;
        step.finish();
        Ok(())
    }

    fn is_this(&self, home: &Home, program: &Path) -> bool {
        let said = answer(&mut (self.ask_version)(home, program));
        said == Some(format!("{} v{}", self.name, self.version))
    }
}
