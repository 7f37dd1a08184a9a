//! Runs clippy on the Rust that ships as text, which `cargo clippy` cannot reach: the sources that
//! the command embeds, and every notebook with its solutions.

#[path = "../course/mod.rs"]
mod course;

use anyhow::{Context, Result, ensure};
use course::folders::{cache, files_below, read, root, shown, write_if_changed};
use course::notebook::{self, Notebook};
use course::process::capture_stdout;
use serde_json::json;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use syn::parse::Parser;
use syn::spanned::Spanned;

/// Each embedded source, and a stand-in for the code that is appended to it at run time.
const EMBEDDED_SOURCES: [(&str, &str); 4] = [
    ("src/lab/host.rs", include_str!("lab_room.txt")),
    ("src/relay/printing.rs", "pub fn run_cell() { print!(\"text\"); }"),
    ("src/relay/replay.rs", "pub use matchbox_lab_replay::*;"),
    ("src/sandbox/host.rs", "static JOBS: [&dyn Job; 0] = [];"),
];

/// The lints that a lesson may break.
const LESSON_ATTRIBUTES: &str = "
// A cell's variables and functions are there for the student's own cells.
#![allow(unused)]
// `convert_notebook` puts parentheses round a value that may be a tuple.
#![allow(clippy::double_parens)]
// These would replace the few constructs that the course has taught with ones that it has not.
#![allow(clippy::assign_op_pattern, clippy::clone_on_copy, clippy::manual_is_multiple_of)]
#![allow(clippy::needless_range_loop, clippy::single_match, clippy::useless_vec)]
#![allow(clippy::write_with_newline)]
";

/// The `.rs` files below `src/` that no `mod` declaration names.
fn find_embedded_sources() -> Result<Vec<PathBuf>> {
    let mut paths = files_below(&root().join("src"));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let all_source = paths.iter().map(|path| read(path)).collect::<Result<String>>()?;
    paths.retain(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        !["build", "lib", "main", "mod"].contains(&&*stem)
            && !all_source.contains(&format!("mod {stem};"))
    });
    Ok(paths)
}

/// A crate whose one function is the notebook's cells in order, with each exercise solved.
fn convert_notebook(notebook: &Notebook) -> Result<String> {
    let mut body = String::new();
    for cell in notebook.code_cells() {
        let source = match cell.name_as("exercise") {
            Some(name) => read(&notebook.solution(name))?,
            None => cell.source.clone(),
        };
        let lines = source.split_inclusive('\n').filter(|line| !line.starts_with(':'));
        let mut source: String = lines.collect();
        let statements = syn::Block::parse_within.parse_str(&source).context(cell.label())?;
        // The kernel displays a cell's last value.
        if let Some(syn::Stmt::Expr(value, None)) = statements.last() {
            let range = value.span().byte_range();
            source.replace_range(range.clone(), &format!("display(&({}));", &source[range]));
        }
        body += &format!("{source}\n");
    }
    Ok(format!(
        "{LESSON_ATTRIBUTES}fn display<T>(_: &T) {{}}\n\
         pub fn run() -> std::result::Result<(), Box<dyn std::error::Error>> {{\n{body}Ok(())\n}}\n"
    ))
}

#[test]
fn every_embedded_source_is_listed() -> Result<()> {
    let found = Vec::from_iter(find_embedded_sources()?.iter().map(|path| shown(path)));
    assert_eq!(found, EMBEDDED_SOURCES.map(|(path, _)| path));
    Ok(())
}

#[test]
#[ignore = "needs clippy, rustfmt and the wasm32-wasip1 target"]
fn embedded_sources_and_solved_notebooks_pass_clippy() -> Result<()> {
    let mut crates = Vec::new();
    for (path, appended) in EMBEDDED_SOURCES {
        capture_stdout(
            Command::new("rustfmt").args(["--check", "--edition=2024"]).arg(root().join(path)),
        )?;
        // The relay substitutes its port and token for this placeholder.
        let source = read(&root().join(path))?.replace("= ADDRESS;", "= (0, \"\");");
        crates.push((path.replace(['/', '.'], "_"), source + appended));
    }
    for path in notebook::all_paths() {
        let notebook = Notebook::load(&path)?;
        crates.push((format!("room_{}", notebook.room()), convert_notebook(&notebook)?));
    }

    let package = cache()?.join("lint");
    let mut manifest = format!(
        "package = {{ name = 'lint', edition = '2024' }}\ndependencies.labcore.path = {}\n",
        json!(root().join("labcore"))
    );
    for (name, source) in crates {
        manifest +=
            &format!("[[example]]\nname = '{name}'\npath = '{name}.rs'\ncrate-type = ['lib']\n");
        write_if_changed(&package.join(format!("{name}.rs")), source.as_bytes())?;
    }
    write_if_changed(&package.join("Cargo.toml"), manifest.as_bytes())?;
    fs::copy(root().join("Cargo.lock"), package.join("Cargo.lock"))?;
    let output = Command::new(env!("CARGO"))
        .args(["clippy", "--quiet", "--offline", "--examples", "--keep-going"])
        .args(["--target=wasm32-wasip1", "--target-dir=target", "--", "-Dwarnings"])
        .current_dir(&package)
        .output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}
