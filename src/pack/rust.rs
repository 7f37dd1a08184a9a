//! The parts of a Rust toolchain that cells and marking need.

use super::archive::Contents;
use crate::home::PACKED_RUST;
use crate::install::{rust, toolchain};
use crate::problem::problem;
use crate::process::answer;
use crate::sandbox;
use anyhow::{Context, Result, ensure};
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

/// By how their names begin: tools and sanitizers that nothing here calls.
const UNUSED: [&str; 7] =
    ["cargo-", "clippy", "librustc-", "rust-analyzer", "rustdoc", "rustfmt", "wasm-component-ld"];

pub fn add(contents: &mut Contents) -> Result<()> {
    let ask = |what| answer(rust::tool("rustc").args(["--print", what])).context("Rust has gone");
    let (sysroot, host) = (PathBuf::from(ask("sysroot")?), ask("host-tuple")?);
    let linker = sysroot.join("lib/rustlib").join(&host).join("bin/rust-lld");
    let stands_alone = linker.with_extension(EXE_EXTENSION).exists()
        && sysroot != Path::new("/usr")
        && !host.ends_with("msvc");
    let cause = format!("The Rust in {} needs other parts of this computer.", sysroot.display());
    let cure = format!(
        "Get rustup from https://rustup.rs, and run `rustup toolchain install {}`.",
        toolchain::get_download_name()
    );
    ensure!(stands_alone, problem(cause, cure));

    let targets = [&host, sandbox::TARGET].map(|target| format!("lib/rustlib/{target}"));
    let licences = ["share/doc/rust", "share/doc/cargo"];
    for part in ["bin", "lib"].into_iter().chain(licences).chain(targets.iter().map(|it| &**it)) {
        contents.add(&sysroot.join(part), &Path::new(PACKED_RUST).join(part), |path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name != "rustlib" && name != "html" && !UNUSED.iter().any(|it| name.starts_with(it))
        })?;
    }
    Ok(())
}
