//! Ten times the games should take about ten times as long, and no more room on the page.
//!
//! A new tic-tac-toe machine plays itself a million times. Beside it, ten new machines play 100,000
//! games each, and their mean is taken: both timings then last equally long, and are equally open
//! to disturbance. The size is that of all that a cell showing the record would send to Jupyter.

use crate::timing::{seconds, side_by_side, totals, verdict};
use anyhow::{Result, ensure};
use labcore::prelude::{Matchboxes, Record, Show, TicTacToe};
use std::process::Command;

/// The word with which this program starts itself again, to read what a cell would print.
pub const AS_A_CELL: &str = "as-a-cell";
const ROUNDS: usize = 3;
const MOST_TIMES: f64 = 11.0;
const MOST_BYTES: usize = 300_000;

fn train(games: u32) -> Record {
    Matchboxes::new(TicTacToe::new()).seed(1).self_play(games)
}

pub fn show_a_million_games() {
    train(1_000_000).evcxr_display();
}

pub fn run() -> Result<()> {
    let [million, tenth] = totals(&side_by_side(
        &[()],
        ROUNDS,
        |()| seconds(|| train(1_000_000)),
        |()| (0..10).map(|_| seconds(|| train(100_000))).sum::<f64>() / 10.0,
    ));
    let times = million / tenth;
    println!(
        "\nSelf-play at tic-tac-toe: 100,000 games in {tenth:.3} s, 1,000,000 in {million:.3} s"
    );
    println!("{times:.2}× as long; target at most {MOST_TIMES}×: {}", verdict(times <= MOST_TIMES));

    let cell = Command::new(std::env::current_exe()?).arg(AS_A_CELL).output()?;
    let shown = String::from_utf8(cell.stdout)?;
    ensure!(cell.status.success() && shown.contains("<img"), "the record showed no chart: {shown}");
    println!(
        "The output of a million games is {:.1} kB; target under {} kB: {}",
        shown.len() as f64 / 1e3,
        MOST_BYTES / 1000,
        verdict(shown.len() < MOST_BYTES)
    );
    Ok(())
}
