//! Rust's WebAssembly target, and labcore built for it. Marking and the lab in the book use them.

use crate::files::{self, At, Lock};
use crate::home::Home;
use crate::install::artifacts::Libraries;
use crate::install::rust::{self, Rust};
use crate::install::{crates, toolchain};
use crate::kernel;
use crate::problem::problem;
use crate::process::answer;
use crate::progress::Step;
use anyhow::{Context, Result};
use std::env::consts::{DLL_EXTENSION, EXE_EXTENSION};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

/// On the target that has no system at all, plotters would look for a browser to measure its text.
pub const TARGET: &str = "wasm32-wasip1";

/// As the kernel builds labcore, so that an answer runs as it did in its notebook.
const PROFILE: &str = "[profile.release]\noverflow-checks = true\n";

/// Lets the optimiser use WebAssembly's vector instructions, which every current browser has.
const TARGET_FEATURES: &str = "-Ctarget-feature=+simd128";

pub struct Tools {
    /// Changes when Rust or labcore does.
    pub version: String,
    pub sysroot: PathBuf,
    /// The directory that contains labcore's build.
    pub libraries: PathBuf,
    /// The rustc arguments that link to that build.
    link_arguments: Vec<String>,
}

impl Tools {
    pub fn install(home: &Home) -> Result<Tools> {
        let lock = home.lock()?;
        if !home.has("crates", &crates::version()) {
            toolchain::install(home, &lock)?;
        }
        let rust = Rust::find()?;
        crates::install(home, &lock)?;
        let sysroot = answer(rust::tool("rustc").args(["--print", "sysroot"]));
        let sysroot = PathBuf::from(sysroot.context("rustc does not say where it is")?);
        if !sysroot.join("lib/rustlib").join(TARGET).is_dir() {
            add_target(home, &lock)?;
        }

        let inputs = [&rust.version, &crates::our_labcore(), PROFILE, TARGET_FEATURES];
        let build = files::fingerprint(inputs.concat());
        let [shared, own] = [&home.root, &home.own].map(|it| it.join("sandbox").join(&build));
        let libraries = if shared.is_dir() { shared } else { own };
        if !libraries.is_dir() {
            build_labcore(home, &lock, &libraries)?;
        }
        crate::sharing::open_up(home)?;
        let link_arguments = Libraries::load(&libraries)?.format_rustc_arguments(&libraries);
        Ok(Tools { version: build, sysroot, libraries, link_arguments })
    }

    /// A command line that compiles its standard input. It names the compiler itself, since
    /// rustup's stand-in for it would need the user's environment.
    pub fn rustc(&self, name: &str) -> Vec<String> {
        let mut command = vec![
            self.sysroot.join("bin/rustc").with_extension(EXE_EXTENSION).display().to_string(),
            format!("--crate-name={name}"),
            format!("--target={TARGET}"),
            TARGET_FEATURES.into(),
        ];
        command.extend(self.link_arguments.clone());
        command.extend(
            ["--edition=2024", "--error-format=short", "-Awarnings", "-"].map(String::from),
        );
        command
    }
}

fn add_target(home: &Home, lock: &Lock) -> Result<()> {
    if which::which("rustup").is_err() {
        return Err(problem(
            "Marking and the lab in the book use WebAssembly, and this Rust cannot build that.",
            format!(
                "Install your system's package for {TARGET}, or Rust from https://rustup.rs. `book --without lab` needs neither."
            ),
        ));
    }
    let step = Step::begin(home, "wasm", "Fetching Rust's WebAssembly target", "under a minute")?;
    step.run(rust::tool("rustup").args(["target", "add", TARGET]), lock)?;
    step.finish();
    Ok(())
}

fn build_labcore(home: &Home, lock: &Lock, libraries: &Path) -> Result<()> {
    let step =
        Step::begin(home, "sandbox", "Building labcore as WebAssembly", "1 to 3 minutes, once")?;
    let package = home.builds()?.join("sandbox");
    crates::write_user_of_labcore(&package)?;
    let settings = kernel::cargo_settings(home, &std::env::current_exe()?)?;
    files::write(&package.join(".cargo/config.toml"), settings + PROFILE)?;
    let mut cargo = rust::tool("cargo");
    cargo.args(["build", "--release", "--offline", "--target-dir=target", "--target", TARGET]);
    kernel::remove_build_settings(&mut cargo);
    step.run(cargo.env("RUSTFLAGS", TARGET_FEATURES).current_dir(&package), lock)?;
    // The step logs its output. This second run builds nothing, and reports the artifacts.
    let messages = cargo.arg("--message-format=json").stdout(Stdio::piped()).output()?.stdout;
    let target = package.join("target");
    let mut built = Libraries::from_messages(&String::from_utf8_lossy(&messages), &target)?;
    // Of the host's libraries, only the procedural macros are used again.
    built.dependencies.retain(|file| {
        file.starts_with(TARGET) || file.extension().is_some_and(|ending| ending == DLL_EXTENSION)
    });

    // Earlier releases' builds go too.
    files::remove(&home.own.join("sandbox"))?;
    let draft = files::draft_of(libraries)?;
    for file in built.labcore.iter().chain(&built.dependencies) {
        files::write(&draft.join(file), fs::read(target.join(file)).at(file)?)?;
    }
    built.save(&draft)?;
    files::swap_in(&draft, libraries)?;
    files::remove(&package)?;
    step.finish();
    Ok(())
}
