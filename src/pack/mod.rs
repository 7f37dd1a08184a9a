//! `matchbox-lab pack`: a finished installation as one archive, for computers that have nothing.
//!
//! Nothing in a pack depends on its own path, so it is ready as soon as it has been unpacked.

mod archive;
mod python;
mod rust;

use crate::files::{self, At};
use crate::home::{self, Home};
use crate::install::crates;
use crate::install::rust::Rust;
use crate::install::tools::{KERNEL, MDBOOK};
use crate::problem::problem;
use crate::{jupyter, kernel, rooms, sandbox, setup};
use anyhow::{Context, Result, ensure};
use archive::{Contents, Kind, Source};
use std::env::consts;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// The archive to make; its name ends in .zip or .tar.gz
    file: PathBuf,
}

/// What a student opens, by its name and its text.
const STARTER: (&str, &str) = if cfg!(windows) {
    ("start.cmd", "@\"%~dp0tools\\bin\\matchbox-lab.exe\" %* || pause\r\n")
} else {
    (
        if cfg!(target_os = "macos") { "start.command" } else { "start" },
        "#!/bin/sh\nexec \"$(dirname \"$0\")/tools/bin/matchbox-lab\" \"$@\"\n",
    )
};

pub fn run(Options { file }: &Options) -> Result<()> {
    // A wrong name should be refused now, not after a quarter of an hour.
    let kind = Kind::of(file)?;
    let cause = format!("{} is there already.", file.display());
    ensure!(!file.exists(), problem(cause, "Choose another name, or delete that file."));
    let file = std::path::absolute(file).at(file)?;
    files::writable_folder(file.parent().context("a file needs a folder")?)?;

    let home = Home::find()?;
    setup::install(&home)?;
    let marking = sandbox::Tools::install(&home)?.libraries;
    let lock = home.lock()?;
    MDBOOK.install(&home, &lock)?;
    let mut contents = Contents::default();
    rust::add(&mut contents)?;
    python::add(&mut contents, &home)?;
    add_our_own(&mut contents, &home, &marking)?;
    contents.write(&file, kind)?;

    let (size, system) = (file.metadata().at(&file)?.len() / 1_000_000, consts::OS);
    println!("{} is ready: {size} MB, for {system} on {}.", file.display(), consts::ARCH);
    println!("Unpack it anywhere, and open `{}` in its folder.", STARTER.0);
    Ok(())
}

/// Only what is named here, since an installation also holds its owner's logs, records and marks.
fn add_our_own(contents: &mut Contents, home: &Home, marking: &Path) -> Result<()> {
    let labcore = home.labcore(&crates::our_labcore());
    let programs = ["matchbox-lab", KERNEL.name, MDBOOK.name].map(|name| home.program(name));
    let notes = ["crates", "jupyterlab", "library", KERNEL.name, MDBOOK.name];
    let notes = notes.map(|part| home.root.join("installed").join(part));
    let others = [home::MARKER, rooms::IN_HOME, "crates", "library", "relay"];
    let others = others.map(|part| home.root.join(part));
    for part in [labcore].iter().chain(&programs).chain(&notes).chain(&others) {
        contents.add(part, part.strip_prefix(&home.root)?, |_| true)?;
    }
    let seed = kernel::our_seed(home, &Rust::find()?).context("labcore has not been built")?;
    for (folder, build) in [("seed", &*seed), ("sandbox", marking)] {
        let name = Path::new(folder).join(build.file_name().unwrap_or_default());
        contents.add(build, &name, |_| true)?;
    }

    let (path, kernelspec) = jupyter::kernelspec(home, true);
    contents.put(path.strip_prefix(&home.root)?, Source::Text(format!("{kernelspec:#}\n")));
    contents.put(Path::new(STARTER.0), Source::Program(STARTER.1.into()));
    let about = include_str!("about.txt").replace("START", STARTER.0);
    contents.put(Path::new("README.txt"), Source::Text(about + include_str!("../../LICENSE-MIT")));
    Ok(())
}
