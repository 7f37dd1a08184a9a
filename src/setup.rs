//! `matchbox-lab setup`: every step from bare Rust and Python to a warm kernel.
//!
//! Each step first looks whether its work is done, so set-up resumes where it was stopped, and once
//! complete it is quick and needs no network.

use crate::home::Home;
use crate::install::rust::Rust;
use crate::install::tools::KERNEL;
use crate::install::{self, crates, library, python};
use crate::problem::problem;
use crate::rooms::{self, Choice};
use crate::{course, jupyter, kernel, sharing};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(id = "setup")]
pub struct Options {
    #[command(flatten)]
    course: course::Options,
    /// Install into this folder for every account on the computer, and make no course folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "dir")]
    shared: Option<PathBuf>,
    /// Hand out only these rooms, such as 0-7,12, from now on. +8-9 adds to them, and `all` is all
    #[arg(long, value_name = "ROOMS")]
    rooms: Option<Choice>,
    /// Also add the course's kernel to those that VS Code offers to this account
    #[arg(long, conflicts_with = "shared")]
    vs_code: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if let Some(folder) = &options.shared {
        return install_for_everyone(&Home::at(folder)?, options.rooms.as_ref());
    }
    let home = Home::find()?;
    prepare(&home, &options.course.folder()?, options.rooms.as_ref())?;
    println!("Matchbox Lab is ready. `matchbox-lab start` opens it, with no need for a network.");
    if options.vs_code {
        let entry = jupyter::offer_to_vs_code(&home)?;
        println!(
            "In VS Code, open your course folder and a room. Choose Select Kernel, Jupyter Kernel, \
             Matchbox Lab.\nTo take it off that list, delete {}",
            entry.display()
        );
    }
    Ok(())
}

fn install_for_everyone(home: &Home, chosen: Option<&Choice>) -> Result<()> {
    if home.is_shared() {
        return Err(problem(
            format!("This account may not change {}.", home.root.display()),
            "Run this command from the account that made that folder.",
        ));
    }
    sharing::begin(home)?;
    chosen.map(|chosen| chosen.remember(&[&home.root.join(rooms::IN_HOME)])).transpose()?;
    install(home)?;
    for obstacle in sharing::obstacles(home) {
        eprintln!("Warning: {obstacle}");
    }
    let program = home.program("matchbox-lab");
    println!("Matchbox Lab is ready. Give students a shortcut to {}", program.display());
    Ok(())
}

/// Installs what is missing and makes the course folder, whose full path it gives.
pub fn prepare(home: &Home, course: &Path, chosen: Option<&Choice>) -> Result<PathBuf> {
    // A wrong folder should be refused now, not after a quarter of an hour.
    let course = course::writable(course)?;
    install(home)?;
    let _lock = home.lock()?;
    course::prepare(home, &course, chosen)
}

/// Installs what is missing, so that a Jupyter client can start the course's kernel.
pub fn install(home: &Home) -> Result<()> {
    let lock = home.lock()?;
    // A working installation is not held up by a network that is down.
    if !Rust::find().is_ok_and(|rust| kernel::is_warm(home, &rust)) {
        install::toolchain::install(home, &lock)?;
    }
    let rust = Rust::find()?;
    let builds = home.builds()?;
    let has_jupyter = python::is_installed(home);
    if !home.is_shared() && (!has_jupyter || !KERNEL.is_installed(home)) {
        eprintln!("Setting up Matchbox Lab in {}", home.root.display());
        eprintln!("This happens once. You can stop with Ctrl-C and carry on later.\n");
    }
    if !kernel::is_warm(home, &rust) {
        install::check_space(home)?;
        rust.check_programs_run(&builds)?;
    }

    // Downloads come before the long build, so that a bad network shows itself early.
    if !has_jupyter {
        python::install(home, &lock)?;
    }
    library::install(home, &rust, &lock)?;
    crates::install(home, &lock)?;
    KERNEL.install(home, &lock)?;
    if !home.is_shared() {
        install::copy_program(&std::env::current_exe()?, &home.program("matchbox-lab"))?;
        jupyter::configure(home)?;
    }
    kernel::warm(home, &rust)?;
    sharing::open_up(home)
}
