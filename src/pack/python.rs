//! JupyterLab's environment, laid over a copy of the Python that it was made from.
//!
//! A virtual environment names its Python by a whole path. A Python finds its own parts from wherever
//! its program is.

use super::archive::{Contents, Source};
use crate::files::At;
use crate::home::Home;
use crate::install::python;
use crate::problem::problem;
use crate::process::answer;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::fs;
use std::path::{Path, PathBuf};

/// What `parts.py` prints.
#[derive(Deserialize)]
struct Parts {
    base: PathBuf,
    program: PathBuf,
    /// The standard library.
    modules: PathBuf,
    /// Its shared libraries.
    libraries: Vec<PathBuf>,
    /// The environment's packages, as seen from the environment.
    packages: PathBuf,
    is_framework: bool,
}

/// Of a Python itself. Its own packages are not the course's.
const UNUSED: [&str; 9] = [
    "Doc",
    "EXTERNALLY-MANAGED",
    "Scripts",
    "__pycache__",
    "idlelib",
    "include",
    "site-packages",
    "tcl",
    "test",
];

/// Of the environment: compiled modules, which would be out of date, and thousands of files for writing
/// Python, testing JupyterLab and serving a class, which would only lengthen the unpacking.
const UNWANTED: [&str; 5] = ["__pycache__", "debugpy", "galata", "jedi", "jupyterhub"];

const ANOTHER: &str = "Use one that can: run `uv python install`, put that Python first on the \
    PATH, delete the `python` folder among the tools, and pack again.";

pub fn add(contents: &mut Contents, home: &Home) -> Result<()> {
    let said = answer(python::command(&home.python()).args(["-c", include_str!("parts.py")]));
    let parts: Parts = serde_json::from_str(&said.context("Python does not say where it is")?)?;
    let cause = format!("The Python in {} cannot be moved.", parts.base.display());
    let stuck = || problem(&cause, ANOTHER);
    ensure!(!parts.is_framework, stuck());

    let (ours, modules) = (Path::new("python"), parts.modules.strip_prefix(&parts.base)?);
    let is_used = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !UNUSED.contains(&&*name) && !name.starts_with("config-")
    };
    if cfg!(windows) {
        contents.add(&parts.base, ours, is_used)?;
    } else {
        contents.add(&parts.modules, &ours.join(modules), is_used)?;
        for library in &parts.libraries {
            let name = ours.join("lib").join(library.file_name().unwrap_or_default());
            contents.put(&name, Source::File(library.clone()));
        }
        let program = fs::read(&parts.program).at(&parts.program)?;
        let program = unpinned(program, &parts.base).ok_or_else(stuck)?;
        contents.put(&ours.join("bin/python"), Source::Program(program));
    }
    for part in [Path::new("etc"), Path::new("share"), &parts.packages] {
        let is_wanted = |path: &Path| !UNWANTED.iter().any(|name| path.ends_with(name));
        contents.add(&home.environment().join(part), &ours.join(part), is_wanted)?;
    }
    // Outside a virtual environment, Debian's Python would look for packages under another name.
    let packages = serde_json::to_string(&parts.packages)?;
    let line =
        format!("import os, site, sys\nsite.addsitedir(os.path.join(sys.prefix, {packages}))\n");
    contents.put(&ours.join(modules).join("sitecustomize.py"), Source::Text(line));
    Ok(())
}

/// On Linux a Python that was built in place, as pyenv's is, has the path of its `lib` folder in its
/// program. This has it look beside itself instead, unless that path leaves too little room to say so.
fn unpinned(mut program: Vec<u8>, base: &Path) -> Option<Vec<u8>> {
    let (pinned, beside) = (format!("\0{}/lib", base.display()), b"\0$ORIGIN/../lib\0");
    let is_pinned =
        |text: &[u8]| matches!(text.strip_prefix(pinned.as_bytes()), Some(b"\0" | b":"));
    let place = program.windows(pinned.len() + 1).position(is_pinned);
    if let Some(place) = place.filter(|_| cfg!(target_os = "linux") && base != Path::new("/usr")) {
        program[place..=place + pinned.len()].get_mut(..beside.len())?.copy_from_slice(beside);
    }
    Some(program)
}

#[cfg(all(test, target_os = "linux"))]
#[test]
fn only_the_path_of_its_own_libraries_is_changed() {
    let change = |program: &str, base: &str| unpinned(program.into(), Path::new(base));
    let before = "\0/opt/python3/library\0/opt/python3/lib\0rest";
    let after = "\0/opt/python3/library\0$ORIGIN/../lib\0b\0rest";
    assert_eq!(change(before, "/opt/python3"), Some(after.into()));
    assert_eq!(change(before, "/elsewhere"), Some(before.into()));
    assert_eq!(change("\0/py/lib\0the next words", "/py"), None);
}
