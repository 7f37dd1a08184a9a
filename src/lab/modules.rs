//! Compiles all pages' programs into one module, and wraps its chunks as scripts: a page that is
//! opened from a disk may load nothing else.

use super::chunks::split_module;
use super::program::{self, Program};
use crate::embedded::Files;
use crate::files::{self, At};
use crate::home::Home;
use crate::install::crates;
use crate::problem::{cure_for, problem};
use crate::progress::last_words;
use crate::sandbox::Tools;
use crate::{process, sharing};
use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

/// Level `s` lets a room use the generic code that labcore has compiled already.
const FLAGS: [&str; 7] = [
    "--crate-type=cdylib",
    "-Copt-level=s",
    "-Coverflow-checks=on",
    "-Cstrip=debuginfo",
    "-Clink-arg=--emit-relocs",
    "-Clink-arg=--stack-first",
    "-Clink-arg=-zstack-size=8388608",
];

/// What one page loads.
#[derive(serde::Serialize)]
pub struct PageModule {
    /// The export that installs the page's cells.
    pub entry_point: String,
    /// The paths of its chunks' scripts, relative to the page. Its own chunk is first.
    pub scripts: Vec<String>,
}

/// Returns one `PageModule` for each of `programs`, and the scripts that those name.
pub fn build_modules(home: &Home, programs: &[Program]) -> Result<(Vec<PageModule>, Files)> {
    let entry_points: Vec<String> = (0..programs.len()).map(program::get_entry_point).collect();
    let linked = load_or_compile(home, &program::create_crate_source(programs))?;
    let chunks = split_module(&linked, &entry_points)?;

    let mut scripts: Files =
        chunks.shared.iter().map(|chunk| create_script(chunk)).collect::<Result<_>>()?;
    let mut modules = Vec::new();
    for (page, entry_point) in chunks.pages.iter().zip(entry_points) {
        let own_script = create_script(&page.own)?;
        let shared_scripts = page.shared_indices.iter().map(|index| &scripts[*index]);
        modules.push(PageModule {
            entry_point,
            scripts: [&own_script]
                .into_iter()
                .chain(shared_scripts)
                .map(|(path, _)| path.clone())
                .collect(),
        });
        scripts.push(own_script);
    }
    Ok((modules, scripts))
}

/// The linked module is cached, and a shared installation's cache serves every account.
fn load_or_compile(home: &Home, source: &str) -> Result<Vec<u8>> {
    let labcore_version = crates::our_labcore();
    let path = format!("lab/{labcore_version}/{}", files::fingerprint(FLAGS.concat() + source));
    if let Ok(cached) = fs::read(home.root.join(&path)).or_else(|_| fs::read(home.own.join(&path)))
    {
        return Ok(cached);
    }
    let tools = Tools::install(home)?;
    if !home.own.join("lab").join(&labcore_version).exists() {
        files::remove(&home.own.join("lab"))?;
    }
    eprintln!("Building the lab (about a minute, once)");
    let linked = compile_crate(home, &tools, source)?;
    files::write(&home.own.join(path), &linked)?;
    sharing::open_up(home)?;
    Ok(linked)
}

fn compile_crate(home: &Home, tools: &Tools, source: &str) -> Result<Vec<u8>> {
    let directory = tempfile::tempdir_in(&home.own).at(&home.own)?;
    let [source_path, module_path] = ["lab.rs", "lab.wasm"].map(|name| directory.path().join(name));
    files::write(&source_path, source)?;
    let command_line = tools.rustc("lab");
    let output = Command::new(&command_line[0])
        .args(&command_line[1..])
        .args(FLAGS)
        .stdin(File::open(&source_path)?)
        .current_dir(&directory)
        .output()?;
    ensure!(!process::interrupted(), "interrupted");
    if !output.status.success() {
        let stderr = last_words(&String::from_utf8_lossy(&output.stderr));
        return Err(problem(
            format!("A room of the lab does not compile:\n{stderr}"),
            cure_for(&stderr),
        ));
    }
    fs::read(&module_path).at(&module_path)
}

/// Returns a script's path and text. The path has the chunk's fingerprint, so that a browser's
/// cache cannot mix two builds. The chunk is gzipped, as not every host compresses what it sends.
fn create_script(chunk: &[u8]) -> Result<(String, Vec<u8>)> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(chunk)?;
    let path = format!("code/{}.js", files::fingerprint(chunk));
    let base64 = BASE64_STANDARD.encode(encoder.finish()?);
    let script = format!("(self.matchboxChunks ??= {{}})[\"{path}\"] = \"{base64}\";\n");
    Ok((path, script.into()))
}
