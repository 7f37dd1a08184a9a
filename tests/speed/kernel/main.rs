//! How long a student waits: `cargo bench -p speed --bench kernel`.
//!
//! Name parts after `--` to run only those: see `PARTS`. With `--each`,
//! every cell's time is printed. The book's page on speed gives the method.

mod bare;
mod browser;
#[path = "../../course/mod.rs"]
mod course;
mod marking;
mod memory;
mod restoring;

use anyhow::{Context, Result, bail, ensure};
use bare::Bare;
use course::installation::Installation;
use course::kernel::{Kernel, Output};
use course::notebook::{self, Cell, Notebook};
use labcore::prelude::*;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const PARTS: [&str; 7] = ["opening", "cells", "calls", "restoring", "five", "book", "marking"];

fn main() -> Result<()> {
    let (flags, named): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    ensure!(named.iter().all(|name| PARTS.contains(&name.as_str())), "the parts are {PARTS:?}");
    let wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);

    let create_command = || {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--"]).current_dir(course::folders::root());
        cargo
    };
    let installation = Installation::set_up(create_command)?;
    if wanted("opening") {
        opening(&installation)?;
    }
    if wanted("cells") {
        cells(&installation, flags.iter().any(|flag| flag == "--each"))?;
    }
    if wanted("calls") {
        calls(&installation)?;
    }
    if wanted("restoring") {
        restoring::measure_restores(&installation)?;
    }
    if wanted("five") {
        for (script, awake) in [("scenarios/five-notebooks.mjs", "5"), ("small-laptop.mjs", "2")] {
            match browser::most_memory(&installation, script, awake) {
                Ok(most) => println!("five notebooks, {awake} awake, with browser: {most:.0} MB"),
                Err(error) => println!("five notebooks need Node.js and Chromium: {error}"),
            }
        }
    }
    if wanted("book") {
        print!("{}", browser::lab_in_the_book(&installation)?);
    }
    if wanted("marking") {
        marking::measure_table_answers(create_command)?;
    }
    let (all, builds) =
        (measure_megabytes(&installation.home), measure_megabytes(&installation.builds));
    let tools =
        if installation.builds.starts_with(&installation.home) { all - builds } else { all };
    let (folder, course) = (
        measure_megabytes(&installation.builds.join("1")),
        measure_megabytes(installation.course.path()),
    );
    println!("disk: {tools:.0} MB installed, {folder:.0} MB a build folder, {course:.1} MB course");
    Ok(())
}

/// A room's code cells, with the book's solutions in place of its exercises.
fn load_solved_cells(room: usize) -> Result<Vec<String>> {
    let notebook = Notebook::load(&notebook::all_paths()[room])?;
    let get_source = |cell: &Cell| match cell.name_as("exercise") {
        Some(name) => course::folders::read(&notebook.solution(name)),
        None => Ok(cell.source.clone()),
    };
    notebook.code_cells().map(get_source).collect()
}

/// A cell that fails is an error, because it would be timed as a fast one.
fn run_cell(kernel: &mut Kernel, code: &str) -> Result<Output> {
    let output = kernel.run_cell(code)?;
    if let Some(error) = output.error.as_deref().or(output.stderr.lines().next()) {
        bail!("this cell failed with `{error}`:\n{code}");
    }
    Ok(output)
}

/// The seconds from sending `code` to its last output.
fn time_cell(kernel: &mut Kernel, code: &str) -> Result<f64> {
    let start = Instant::now();
    run_cell(kernel, code)?;
    Ok(start.elapsed().as_secs_f64())
}

/// The total size of the files below `directory`.
fn measure_megabytes(directory: &Path) -> f64 {
    let entries = walkdir::WalkDir::new(directory).into_iter().flatten();
    let bytes: u64 = entries.filter_map(|entry| Some(entry.metadata().ok()?.len())).sum();
    bytes as f64 / 1e6
}

fn report(what: &str, ours: f64, against: f64, most: f64) {
    let ratio = ours / against;
    let verdict = if ratio <= most { "holds" } else { "MISSED" };
    println!(
        "{what:48} {ours:8.3} s / {against:7.3} s = {ratio:6.3}x   at most {most}x: {verdict}"
    );
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Room 01 from its kernel's start, or from Run after a wait, to its first board.
fn opening(installation: &Installation) -> Result<()> {
    let cells = load_solved_cells(1)?;
    let board = cells.iter().position(|cell| cell.contains("play(")).context("no board")?;
    let time = |start: fn(&Installation) -> Result<Kernel>, reading: u64| {
        let mut kernel = start(installation)?;
        std::thread::sleep(Duration::from_secs(reading));
        cells[..=board].iter().map(|cell| time_cell(&mut kernel, cell)).sum::<Result<f64>>()
    };
    for (what, reading, most) in
        [("opening to the first board", 0, 0.25), ("Run to the first board, after 20 s", 20, 0.04)]
    {
        let ours = (0..3).map(|_| time(Kernel::start_shipped, reading)).collect::<Result<_>>()?;
        let stock = time(Kernel::start_stock, reading)?;
        report(what, median(ours), stock, most);
        if reading == 0 {
            match browser::openings(installation) {
                Ok(times) => report("the same in Chromium, on a spare", median(times), stock, 0.05),
                Err(error) => println!("opening on a spare needs Node.js and Chromium: {error}"),
            }
        }
    }
    Ok(())
}

/// Every room, solved, each on a new kernel. The bare builds are spread among the rooms, so that a
/// computer that warms up slows both alike.
fn cells(installation: &Installation, each: bool) -> Result<()> {
    let mut bare = Bare::new()?;
    let (mut bare_times, mut one_liners, mut memory) = (Vec::new(), Vec::new(), Vec::new());
    let mut times: Vec<(f64, String)> = Vec::new();
    for room in 0..notebook::all_paths().len() {
        let mut kernel = Kernel::start_shipped(installation)?;
        let cells = load_solved_cells(room)?;
        run_cell(&mut kernel, &cells[0])?;
        for number in 0..3 {
            bare_times.push(bare.rebuild()?);
            one_liners.push(time_cell(&mut kernel, &format!("{number} + 40"))?);
        }
        for cell in &cells[1..] {
            let seconds = time_cell(&mut kernel, cell)?;
            let last_line = cell.lines().rfind(|line| line.len() > 3).unwrap_or_default().trim();
            let name = format!("room {room:02}: {last_line}");
            if each {
                println!("{seconds:6.3} s  {name}");
            }
            times.push((seconds, name));
        }
        memory.extend(memory::below(kernel.get_process_id()));
    }

    let (bare, cell) = (median(bare_times), median(times.iter().map(|time| time.0).collect()));
    report("a one-line cell / a bare build", median(one_liners), bare, 1.5);
    report(&format!("the median of {} cells / a bare build", times.len()), cell, bare, 4.0);
    let (slowest, name) = times.iter().max_by(|a, b| a.0.total_cmp(&b.0)).context("no cells")?;
    report("the slowest cell / the median cell", *slowest, cell, 10.0);
    println!("    which is in {name}");
    match browser::clicks(installation) {
        Ok(clicks) => {
            let what = format!("the median of {} clicks / the median cell", clicks.len());
            report(&what, median(clicks), cell, 0.1);
        }
        Err(error) => println!("clicks were not timed; that needs Node.js and Chromium: {error}"),
    }
    if let Some(most) = memory.iter().copied().reduce(f64::max) {
        let usual = median(memory);
        println!("memory at a room's end: {usual:.0} MB in the median room, {most:.0} MB at most");
    }
    Ok(())
}

/// Times the same words here and in a cell, in turns.
macro_rules! side_by_side {
    ($kernel:expr, $what:literal, $call:expr) => {
        let cell = format!(
            "{{ let start = std::time::Instant::now(); black_box({}); start.elapsed().as_secs_f64() }}",
            stringify!($call)
        );
        let (mut there, mut here) = (Vec::new(), Vec::new());
        for _ in 0..9 {
            let shown = run_cell(&mut $kernel, &cell)?.data["text/plain"].take();
            there.push(shown.as_str().context("the cell showed nothing")?.parse()?);
            let start = Instant::now();
            black_box($call);
            here.push(start.elapsed().as_secs_f64());
        }
        report(concat!($what, ": cell / release"), median(there), median(here), 1.5);
    };
}

fn calls(installation: &Installation) -> Result<()> {
    let mut kernel = Kernel::start_shipped(installation)?;
    run_cell(&mut kernel, &load_solved_cells(1)?[0])?;
    run_cell(&mut kernel, "use std::hint::black_box;")?;
    side_by_side!(kernel, "100,000 games of stones", {
        Matchboxes::new(Stones::new(10)).self_play(100_000)
    });
    side_by_side!(kernel, "100,000 games of Hexapawn", {
        Matchboxes::new(Hexapawn::new()).train_against(Chance, Side::Second, 100_000)
    });
    side_by_side!(kernel, "minimax of tic-tac-toe", minimax(&TicTacToe::new()));
    Ok(())
}
