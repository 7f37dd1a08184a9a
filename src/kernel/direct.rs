//! Compiles a cell with one call of rustc, while it needs no library but an unchanged labcore.
//!
//! Cargo would read every library's manifest and dates first, and would want its own copy of the seed.
//! It would also build everything again once the installation has moved.

use super::{compiler, linker, pool};
use crate::files;
use crate::install::artifacts::Libraries;
use anyhow::Result;
use serde_json::json;
use std::env::{self, consts};
use std::fs;
use std::path::Path;
use std::process::Command;

/// Files of rustc's arguments, in the build folder: for any cell, and for one that uses labcore.
const FOR_ANY: &str = "cell.arguments";
const FOR_LABCORE: &str = "labcore.arguments";

/// What cargo makes of evcxr's manifest and our profile.
const AS_CARGO_WOULD: &str = "src/lib.rs --crate-name=ctx --crate-type=cdylib --edition=2024 \
    --error-format=json --out-dir=out -Cincremental=out/incremental -Ccodegen-units=256 \
    -Cdebug-assertions=off -Coverflow-checks=on -Cembed-bitcode=no -Cstrip=debuginfo -Crpath";

/// `seed` is the build of the notebook's labcore, if there is one.
pub fn prepare(folder: &Path, linking: Vec<String>, seed: Option<&Path>) -> Result<()> {
    let usual = AS_CARGO_WOULD.split(' ').chain([compiler::NO_WARNINGS]).map(String::from);
    let any: Vec<String> = usual.chain(linking).collect();
    files::write(&folder.join(FOR_ANY), any.join("\n"))?;

    match seed {
        Some(seed) => {
            let arguments = Libraries::load(seed)?.format_rustc_arguments(seed);
            files::write(&folder.join(FOR_LABCORE), arguments.join("\n"))
        }
        None => files::remove(&folder.join(FOR_LABCORE)),
    }
}

/// Whether the cell compiled. `None` if it takes cargo.
pub fn compile(folder: &Path) -> Option<Result<bool>> {
    let cell = pool::cell_crate(folder);
    let manifest: toml::Table = fs::read_to_string(cell.join("Cargo.toml")).ok()?.parse().ok()?;
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    rustc.arg(format!("@../{FOR_ANY}")).current_dir(&cell);
    for (name, how) in manifest.get("dependencies")?.as_table()? {
        let arguments = fs::read_to_string(folder.join(FOR_LABCORE)).ok()?;
        // An update removes the seeds of earlier releases.
        let (_, library) = arguments.lines().next()?.split_once("labcore=")?;
        let is_plain = name == "labcore" && how.as_table()?.keys().eq(["path"]);
        (is_plain && Path::new(library).exists()).then_some(())?;
        rustc.arg(format!("@../{FOR_LABCORE}"));
    }
    let level = manifest.get("profile")?.get("dev")?.get("opt-level")?.as_integer()?;
    rustc.arg(format!("-Copt-level={level}")).args(env::var("RUSTFLAGS").ok()?.split(' '));
    linker::point(&mut rustc, folder);

    // evcxr reads rustc's errors as well as cargo's, and needs only to be told where the result is.
    let built = cell.join("out").join(format!("{}ctx{}", consts::DLL_PREFIX, consts::DLL_SUFFIX));
    let told =
        json!({ "reason": "compiler-artifact", "target": { "name": "ctx" }, "filenames": [built] });
    println!("{told}");
    Some(rustc.status().map(|status| status.success()).map_err(Into::into))
}
