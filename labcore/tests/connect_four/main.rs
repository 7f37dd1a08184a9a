//! Connect Four, tournaments, and a game of the student's own: rooms 27 to 29.

#[path = "../laws/mod.rs"]
mod laws;

mod own_game;
mod parsers;
mod players;
mod reviews;
mod rules;
mod solver;
mod tournaments;

use labcore::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

fn board(moves: &str) -> ConnectFour {
    ConnectFour::from_moves(moves).unwrap()
}

/// The message with which `work` panics.
fn refusal<T>(work: impl FnOnce() -> T) -> String {
    let cause = catch_unwind(AssertUnwindSafe(work)).err().expect("this should be refused");
    *cause.downcast::<String>().unwrap()
}

/// Every unfinished position of some random games.
fn positions(start: &ConnectFour, games: u32) -> Vec<ConnectFour> {
    let mut dice = Dice::new(5);
    let turns = (0..games).flat_map(|_| play_match(start, Chance, Chance, &mut dice).turns());
    turns.map(|turn| turn.position).collect()
}
