//! The library files of a labcore build, as listed in Cargo's JSON messages.
//!
//! The layout of Cargo's build directory changes between releases, so nothing searches it for libraries.

use crate::files::{self, At};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The file in a build's directory that lists its libraries.
const INDEX_FILE: &str = "libraries.json";

/// One `compiler-artifact` message. Other messages lack these fields.
#[derive(Deserialize)]
struct ArtifactMessage {
    target: Target,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

/// The files that rustc needs to link a crate to labcore, relative to the build's directory.
#[derive(Default, Serialize, Deserialize)]
pub struct Libraries {
    /// labcore's own files. From Cargo 1.102 its `.rlib` is unusable without its `.rmeta`.
    pub labcore: Vec<PathBuf>,
    /// The files of the libraries and procedural macros that labcore depends on.
    pub dependencies: Vec<PathBuf>,
}

impl Libraries {
    /// Parses the stdout of `cargo build --message-format=json`, whose build directory is `directory`.
    pub fn from_messages(messages: &str, directory: &Path) -> Result<Libraries> {
        let (mut libraries, directory) = (Libraries::default(), files::full_path(directory)?);
        for message in messages.lines().flat_map(serde_json::from_str::<ArtifactMessage>) {
            let Target { name, kind } = message.target;
            if !kind.iter().any(|kind| ["lib", "rlib", "proc-macro"].contains(&kind.as_str())) {
                continue;
            }
            let paths = match name.as_str() {
                "labcore" => &mut libraries.labcore,
                _ => &mut libraries.dependencies,
            };
            for file in message.filenames {
                let file = files::full_path(&file)?;
                let relative = file.strip_prefix(&directory).with_context(|| {
                    format!("Cargo built {} outside {}", file.display(), directory.display())
                })?;
                paths.push(relative.into());
            }
        }
        ensure!(!libraries.labcore.is_empty(), "Cargo reported no artifact for labcore");
        Ok(libraries)
    }

    /// Writes the list into `directory`, which holds the files at the listed paths.
    pub fn save(&self, directory: &Path) -> Result<()> {
        files::write(&directory.join(INDEX_FILE), serde_json::to_string(self)?)
    }

    /// Reads the list that [`Libraries::save`] wrote into `directory`.
    pub fn load(directory: &Path) -> Result<Libraries> {
        let path = directory.join(INDEX_FILE);
        Ok(serde_json::from_slice(&fs::read(&path).at(&path)?)?)
    }

    /// The rustc arguments that link to the files in `directory`. labcore's `--extern`s come first.
    pub fn format_rustc_arguments(&self, directory: &Path) -> Vec<String> {
        let externs = self.labcore.iter().map(|file| directory.join(file));
        let files = self.labcore.iter().chain(&self.dependencies);
        let search_paths: BTreeSet<PathBuf> =
            files.filter_map(|file| Some(directory.join(file.parent()?))).collect();
        externs
            .map(|file| format!("--extern=labcore={}", file.display()))
            .chain(search_paths.iter().map(|path| format!("-Ldependency={}", path.display())))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn only_reported_libraries_are_used_wherever_cargo_put_them() -> Result<()> {
        let directory = tempfile::tempdir()?;
        let report = |name: &str, kind: &str, names: &[&str]| -> Result<String> {
            let paths = Vec::from_iter(names.iter().map(|name| directory.path().join(name)));
            paths.iter().try_for_each(|path| files::write(path, ""))?;
            let target = json!({ "name": name, "kind": [kind] });
            Ok(format!("{}\n", json!({ "target": target, "filenames": paths })))
        };
        report("labcore", "lib", &["stale/liblabcore-0.rlib"])?;
        let others = [
            report("build-script-build", "custom-build", &["script/build"])?,
            report("serde_derive", "proc-macro", &["b/libserde_derive-2.so"])?,
            report("ctx", "cdylib", &["cell/libctx.so"])?,
            "{\"reason\":\"build-finished\",\"success\":true}\n".to_string(),
        ]
        .concat();
        let labcore = report("labcore", "lib", &["a/liblabcore-1.rlib", "a/liblabcore-1.rmeta"])?;

        Libraries::from_messages(&(labcore + &others), directory.path())?.save(directory.path())?;
        let arguments = Libraries::load(directory.path())?.format_rustc_arguments("moved".as_ref());
        assert_eq!(
            arguments.join(" ").replace('\\', "/"),
            "--extern=labcore=moved/a/liblabcore-1.rlib --extern=labcore=moved/a/liblabcore-1.rmeta \
             -Ldependency=moved/a -Ldependency=moved/b"
        );
        assert!(Libraries::from_messages(&others, directory.path()).is_err());
        Ok(())
    }
}
