//! The least that a cell could cost: `cargo build` of a one-line cdylib whose line has changed.

use crate::course::process::capture_stdout;
use anyhow::Result;
use std::fs;
use std::process::Command;
use std::time::Instant;
use tempfile::TempDir;

const MANIFEST: &str = r#"
[package]
name = "bare"
edition = "2024"

[lib]
crate-type = ["cdylib"]
path = "lib.rs"

[workspace]
"#;

pub struct Bare {
    package: TempDir,
    builds: u32,
}

impl Bare {
    pub fn new() -> Result<Bare> {
        let mut bare = Bare { package: tempfile::tempdir()?, builds: 0 };
        fs::write(bare.package.path().join("Cargo.toml"), MANIFEST)?;
        bare.rebuild()?;
        Ok(bare)
    }

    /// Changes the line, and gives the seconds that building it took.
    pub fn rebuild(&mut self) -> Result<f64> {
        self.builds += 1;
        let line = format!("#[unsafe(no_mangle)] pub fn answer() -> u32 {{ {} }}", self.builds);
        fs::write(self.package.path().join("lib.rs"), line)?;
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--quiet", "--target-dir", "target"]).env_remove("CARGO_INCREMENTAL");
        let start = Instant::now();
        capture_stdout(cargo.current_dir(self.package.path()))?;
        Ok(start.elapsed().as_secs_f64())
    }
}
