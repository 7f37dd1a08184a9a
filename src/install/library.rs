//! The standard library's source, which the kernel reads to learn the types of variables.
//!
//! The kernel holds all of that source in memory, so it gets a reduced copy. The copy is only
//! analysed, never compiled, so it stays valid after Rust is updated.

use super::rust::{self, Rust};
use super::toolchain::{RUST_SERIES, is_series_release};
use crate::files::{self, At, Lock};
use crate::home::Home;
use crate::progress::Step;
use anyhow::Result;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// The kernel holds every file under the source folder in memory, so the crates lie beside it.
const USE_VENDORED: &str = r#"[source]
crates-io.replace-with = "matchbox-lab"
matchbox-lab.directory = "../vendor"
"#;

/// Processor intrinsics: over half of the library, of no use to the course, and slow to analyse.
const LEFT_OUT: [&str; 2] = ["stdarch/", "portable-simd/"];

/// The crates that a student's types are made of. Of the others, cargo needs only the manifests.
const ANALYSED: [&str; 4] = ["core", "alloc", "std", "hashbrown"];

/// Raise this when the copy is made differently.
const VERSION: u32 = 3;

/// A copy from the course's Rust series is always valid. The kernel may fail to parse a later
/// series, so a copy from one is replaced as soon as `rust` is of the course's series.
pub fn is_installed(home: &Home, rust: &Rust) -> bool {
    let has_copy = |is_from_series| home.has("library", &format_version(is_from_series));
    let is_replaceable = !home.is_shared() && is_series_release(&rust.version);
    home.library().is_dir() && (has_copy(true) || has_copy(false) && !is_replaceable)
}

fn format_version(is_from_series: bool) -> String {
    format!("{VERSION} {}{RUST_SERIES}", if is_from_series { "" } else { "after " })
}

pub fn install(home: &Home, rust: &Rust, lock: &Lock) -> Result<()> {
    if is_installed(home, rust) {
        return Ok(());
    }
    home.install("library", &format_version(is_series_release(&rust.version)), || {
        let title = "Fetching the source of Rust's standard library";
        let step = Step::begin(home, "library", title, "under a minute")?;
        if rust.source().is_err() && which::which("rustup").is_ok() {
            step.run(rust::tool("rustup").args(["component", "add", "rust-src"]), lock)?;
        }
        let folder = home.root.join("library");
        let draft = files::draft_of(&folder)?;
        let copy = draft.join(home.library().strip_prefix(&folder)?);
        let mut source = files::read_all(&rust.source()?)?;
        source.retain(|(path, _)| !LEFT_OUT.iter().any(|folder| path.starts_with(folder)));
        let vendored: Vec<_> =
            source.extract_if(.., |(path, _)| path.starts_with("vendor/")).collect();
        files::write_all(&copy, &source)?;
        files::write_all(&draft, &vendored)?;
        files::write(&copy.join(".cargo/config.toml"), USE_VENDORED)?;
        thin_out(&copy)?;
        thin_out(&copy.with_file_name("vendor"))?;
        files::swap_in(&draft, &folder)?;
        step.finish();
        Ok(())
    })
}

/// Saves each open notebook a fifth of its memory, and the installation much disk.
fn thin_out(folder: &Path) -> Result<()> {
    for entry in WalkDir::new(folder).min_depth(2) {
        let entry = entry?;
        let path = entry.path();
        let within = path.strip_prefix(folder)?.to_string_lossy().into_owned();
        let steps: Vec<&str> = within.split(['/', '\\', '-']).collect();
        let is_a_test = steps.iter().any(|step| ["tests", "tests.rs", "benches"].contains(step));
        let is_cargos = [".toml", ".json"].iter().any(|ending| within.ends_with(ending));
        if entry.file_type().is_file() && !is_cargos {
            let is_analysed = ANALYSED.contains(&steps[0]) && !is_a_test && within.ends_with(".rs");
            let source = if is_analysed { fs::read_to_string(path).at(path)? } else { "".into() };
            fs::write(path, with_short_docs(&source)).at(path)?;
        }
    }
    Ok(())
}

/// Most of the library is its documentation. Shift-Tab still shows the first paragraph of each item's.
fn with_short_docs(source: &str) -> String {
    let mut is_past_the_first = false;
    let mut lines: Vec<&str> = source.lines().map(str::trim).collect();
    lines.retain(|line| {
        let is_doc = line.starts_with("///")
            || line.starts_with("//!")
            || line.starts_with("#[doc = ") && line.ends_with(']');
        is_past_the_first &= is_doc || line.starts_with("#[");
        is_past_the_first |= ["///", "//!"].contains(line);
        !(line.starts_with("// ") || is_doc && is_past_the_first)
    });
    lines.join("\n")
}

#[test]
fn each_item_keeps_its_first_paragraph_and_all_its_code() {
    let source = "/// One.\n///\n/// More.\n#[doc = concat!(\"x\")]\n#[inline]\n/// More.\nfn one() {\n    \
        // Why.\n    1\n}\n/// Two,\n/// still.\n///\n#[doc = concat!(\n\"y\")]\nfn two() {}";
    let short = "/// One.\n#[inline]\nfn one() {\n1\n}\n/// Two,\n/// still.\n#[doc = concat!(\n\"y\")]\nfn two() {}";
    assert_eq!(with_short_docs(source), short);
}
