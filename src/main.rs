//! The `matchbox-lab` command: sets the course up, opens it, says what is wrong when it won't, and
//! marks a class.

mod book;
mod cell;
mod class;
mod course;
mod doctor;
mod embedded;
mod files;
mod hand_in;
mod handout;
mod home;
#[cfg(target_os = "linux")]
mod hub;
mod install;
mod jupyter;
mod kernel;
mod lab;
mod marking;
#[cfg(test)]
mod noise;
mod pack;
mod problem;
mod process;
mod progress;
mod quiz;
mod report;
mod reset;
mod rooms;
mod sandbox;
mod setup;
mod sharing;
mod start;
mod tournament;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// A course on how a machine learns to play, in Rust notebooks.
///
/// With no command, it does what `start` does.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    start: start::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Install whatever is missing, then open the course in JupyterLab
    Start(start::Options),
    /// Do everything that `start` does, except open JupyterLab
    Setup(setup::Options),
    /// Put the finished installation, with Rust and Python, in one archive for other computers
    Pack(pack::Options),
    /// Make this machine a server for a whole class, who then need only a browser
    #[cfg(target_os = "linux")]
    Hub(hub::Options),
    /// Check each part, run a real cell, and name the cure for whatever is wrong
    Doctor(doctor::Options),
    /// Build the student's edition of the book, or the teacher's, and open it
    Book(book::Options),
    /// Restore a room's notebook, and keep your copy beside it
    Reset(reset::Options),
    /// Put all your work in one file, to give to your teacher
    HandIn(hand_in::Options),
    /// Mark the notebooks that a class has handed in
    Check(marking::Options),
    /// Make a short test in several versions, to print and for Moodle
    Quiz(quiz::Options),
    /// Play every student's Connect Four or stones player against every other, and write a page to project
    Tournament(tournament::Options),
    /// Run the Rust kernel in a warm build folder; Jupyter calls this
    #[command(hide = true)]
    Kernel(kernel::Options),
}

fn main() -> ExitCode {
    if let Some(ended) = kernel::cargo::run_in_its_place() {
        let went_well = ended.inspect_err(|why| eprintln!("{why:#}")).unwrap_or(false);
        return if went_well { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    if let Some(ended) = kernel::compiler::run_for_cargo() {
        return ended;
    }
    let cli = Cli::parse();
    process::catch_interruptions();
    let result = match cli.command.unwrap_or(Command::Start(cli.start)) {
        Command::Start(options) => start::run(&options),
        Command::Setup(options) => setup::run(&options),
        Command::Pack(options) => pack::run(&options),
        #[cfg(target_os = "linux")]
        Command::Hub(options) => hub::run(&options),
        Command::Doctor(options) => doctor::run(&options),
        Command::Book(options) => book::run(&options),
        Command::Reset(options) => reset::run(&options),
        Command::HandIn(options) => hand_in::run(&options),
        Command::Check(options) => marking::run(&options),
        Command::Quiz(options) => quiz::run(&options),
        Command::Tournament(options) => tournament::run(&options),
        Command::Kernel(options) => kernel::run(&options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) if process::interrupted() => {
            eprintln!("\nStopped. Run the same command again to carry on from here.");
            ExitCode::from(130)
        }
        Err(error) => {
            eprintln!("\n{}", problem::Problem::from(error));
            ExitCode::FAILURE
        }
    }
}
