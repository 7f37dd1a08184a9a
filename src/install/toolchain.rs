//! Selects the rustup toolchain that compiles cells, submissions and the lab, and installs one if needed.

use crate::files::Lock;
use crate::home::Home;
use crate::process::{self, answer};
use crate::progress::Step;
use anyhow::Result;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

/// The Rust release series that the course requires and is tested on, such as `1.100`.
pub const RUST_SERIES: &str = env!("CARGO_PKG_RUST_VERSION");

/// Names a rustup toolchain to use instead of the one that would be selected.
const OVERRIDE_VARIABLE: &str = "MATCHBOX_LAB_RUST";

/// A toolchain that rustup has installed.
pub struct Toolchain {
    /// The value for `RUSTUP_TOOLCHAIN`.
    pub name: String,
    /// The directory that contains its `rustc` and `cargo`.
    pub bin_directory: PathBuf,
}

/// The toolchain named by `MATCHBOX_LAB_RUST`, or else an installed release of [`RUST_SERIES`].
pub fn select() -> Option<&'static Toolchain> {
    // `None` is not cached, because `install` may add a toolchain later in this process.
    static SELECTED: OnceLock<Toolchain> = OnceLock::new();
    SELECTED.get().or_else(|| {
        let name = env::var(OVERRIDE_VARIABLE).ok().or_else(find_series_release)?;
        let bin_directory = find_bin_directory(Some(&name))?;
        Some(SELECTED.get_or_init(|| Toolchain { name, bin_directory }))
    })
}

/// The name of an installed toolchain whose compiler is a release of [`RUST_SERIES`].
fn find_series_release() -> Option<String> {
    let listing = answer(create_rustup_command().args(["toolchain", "list"]))?;
    let mut names: Vec<&str> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    // `gnullvm` links without Visual Studio. `rustup update` never moves a numbered toolchain to
    // another series, as it does `stable`.
    names.sort_by_key(|name| (!name.ends_with("gnullvm"), !name.starts_with(RUST_SERIES)));
    let has_series_compiler = |name: &&str| {
        answer(create_rustup_command().args(["run", name, "rustc", "--version"]))
            .is_some_and(|version| is_series_release(&version))
    };
    names.into_iter().find(has_series_compiler).map(String::from)
}

/// Whether `version`, the output of `rustc --version`, is a stable release of [`RUST_SERIES`].
pub fn is_series_release(version: &str) -> bool {
    let number = version.split(' ').nth(1).and_then(|number| number.rsplit_once('.'));
    number.is_some_and(|(series, patch)| series == RUST_SERIES && patch.parse::<u32>().is_ok())
}

/// The `bin` directory of the toolchain called `name`, or of rustup's default for `None`.
pub fn find_bin_directory(name: Option<&str>) -> Option<PathBuf> {
    let mut rustup = create_rustup_command();
    rustup.args(["which", "rustc"]).envs(name.map(|name| ("RUSTUP_TOOLCHAIN", name)));
    Path::new(&answer(&mut rustup)?).parent().map(Path::to_path_buf)
}

fn create_rustup_command() -> Command {
    let mut rustup = Command::new("rustup");
    rustup.env("RUSTUP_AUTO_INSTALL", "0");
    rustup
}

/// The toolchain to download when none can be selected. On Windows it is the `gnullvm` one, which
/// has its own linker: the default one needs Visual Studio, and so an administrator.
pub fn get_download_name() -> String {
    match cfg!(windows) {
        true => format!("{RUST_SERIES}-{}-pc-windows-gnullvm", env::consts::ARCH),
        false => RUST_SERIES.to_string(),
    }
}

/// Downloads a toolchain with rustup, unless one can be selected. The user's default is unchanged.
pub fn install(home: &Home, lock: &Lock) -> Result<()> {
    if home.is_a_pack() || which::which("rustup").is_err() || select().is_some() {
        return Ok(());
    }
    let name = env::var(OVERRIDE_VARIABLE).unwrap_or_else(|_| get_download_name());
    let step = Step::begin(home, "rust", &format!("Fetching Rust {name}"), "1 to 3 minutes")?;
    let mut rustup = create_rustup_command();
    rustup.args(["toolchain", "install", &name, "--profile=minimal", "--component=rust-src"]);
    match step.run(rustup.args(["--no-self-update", "--force-non-host"]), lock) {
        Ok(()) => step.finish(),
        Err(error) if process::interrupted() => return Err(error),
        Err(_) => eprintln!("rustup could not fetch Rust {name}, so your own Rust will be used."),
    }
    Ok(())
}

#[test]
fn only_a_stable_release_of_the_series_is_accepted() {
    let is_accepted = |number: &str| is_series_release(&format!("rustc {number} (abc 2026-11-25)"));
    for patch in ["0", "1", "12"] {
        assert!(is_accepted(&format!("{RUST_SERIES}.{patch}")), "{patch}");
    }
    for suffix in [".0-nightly", ".0-beta.3", "0.0", ""] {
        assert!(!is_accepted(&format!("{RUST_SERIES}{suffix}")), "{suffix}");
    }
    assert!(!is_accepted("1.10.0") && !is_accepted("1.95.0"));
}
