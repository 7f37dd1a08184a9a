//! Does the solver's usual budget cover 14 stones? There are too many positions to try them all,
//! so this hunts for the worst: first among random ones, and then by changing the hardest found so
//! far a move at a time. Positions are counted and not timed, so every computer prints the same.

use crate::positions::{board_after, careful_game, written};
use anyhow::{Context, Result};
use labcore::prelude::*;
use std::collections::HashSet;

const STONES: usize = 14;
const RANDOM: usize = 1000;
/// Separate hunts, since each tends to get stuck among positions of one kind.
const HUNTS: usize = 4;
const CHANGES: usize = 150;

/// The positions that solving took, and the moves.
type Tried = (u64, Vec<usize>);

fn tried(moves: Vec<usize>) -> Result<Tried> {
    let solved = board_after(&moves)?.solve().with_context(|| written(&moves))?;
    Ok((solved.nodes, moves))
}

/// Stones near the edges make few threats, and leave the most to play for.
fn quiet_game(dice: &mut Dice) -> Vec<usize> {
    loop {
        let moves: Vec<usize> =
            (0..STONES).map(|_| dice.pick(&[0, 0, 0, 1, 1, 2, 3, 4, 5, 5, 6, 6, 6])).collect();
        let no_threes = |board: ConnectFour| board.open_lines(X, 3) + board.open_lines(O, 3) == 0;
        if board_after(&moves).is_ok_and(no_threes) {
            return moves;
        }
    }
}

/// Solves many positions, reports on them, and gives them back with the hardest first.
fn survey(kind: &str, mut game: impl FnMut() -> Vec<usize>) -> Result<Vec<Tried>> {
    let mut all = (0..RANDOM).map(|_| tried(game())).collect::<Result<Vec<_>>>()?;
    all.sort_by(|a, b| b.cmp(a));
    let (median, (most, moves)) = (all[RANDOM / 2].0, &all[0]);
    println!("{RANDOM} {kind} positions: median {median}, most {most}, after {}", written(moves));
    Ok(all)
}

pub fn run() -> Result<()> {
    println!("\nPositions visited to solve a board with {STONES} stones");
    let (mut dice, mut seen) = (Dice::new(3), HashSet::new());
    let mut starts = survey("random", || careful_game(STONES, &mut dice))?;
    starts.extend(survey("quiet", || quiet_game(&mut dice))?);
    starts.sort_by(|a, b| b.cmp(a));
    for start in starts.into_iter().take(HUNTS) {
        let mut hardest = vec![start];
        while hardest.len() <= CHANGES {
            let mut moves = dice.pick(&hardest[..hardest.len().min(3)]).1;
            let (one, other) = (dice.random_range(0..STONES), dice.random_range(0..STONES));
            match dice.random_bool(0.5) {
                true => moves.swap(one, other),
                false => moves[one] = dice.random_range(0..7),
            }
            if board_after(&moves).is_ok_and(|board| seen.insert(board)) {
                hardest.push(tried(moves)?);
                hardest.sort_by(|a, b| b.cmp(a));
            }
        }
        println!("{CHANGES} changes: most {}, after {}", hardest[0].0, written(&hardest[0].1));
    }
    println!("All were solved within the usual budget.");
    Ok(())
}
