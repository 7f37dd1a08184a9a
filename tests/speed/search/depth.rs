//! `look_ahead` against the `minimax` crate's `Negamax`: the same positions, depth and evaluation.
//!
//! Both play on labcore's bitboards, and both have the evaluation compiled in. The peer's adapter
//! allocates nothing, keeps the columns' heights so that listing moves is cheap, and lists them
//! from left to right, as labcore does. One `Negamax` serves all the positions, so its pool of move
//! lists stays warm. It shuffles its first moves with dice that cannot be seeded, and keeping its
//! best round gives it the luckiest of those orders.
//!
//! `look_ahead` tries first the move that was last best at the same depth, and `Negamax` does not.
//! The counts of evaluations show how much of the difference that makes. A nearly free evaluation
//! is timed as well as Master's, which would otherwise hide the cost of the search itself.

use crate::positions::{board_after, careful_game};
use crate::timing::{seconds, side_by_side, totals, verdict};
use anyhow::{Result, ensure};
use labcore::prelude::{ConnectFour, Dice, Game, Outcome, Side, look_ahead};
use minimax::{BEST_EVAL, Evaluation, Negamax, Strategy, WORST_EVAL, Winner};
use std::cell::Cell;

const POSITIONS: usize = 60;
const ROUNDS: usize = 5;
const TARGET: f64 = 1.0;

#[derive(Clone, Copy)]
struct State {
    board: ConnectFour,
    heights: [u8; 7],
}

struct Rules;

impl minimax::Game for Rules {
    type S = State;
    type M = u8;

    fn generate_moves(state: &State, moves: &mut Vec<u8>) -> Option<Winner> {
        let winner = Rules::get_winner(state);
        if winner.is_none() {
            moves.extend((0..7).filter(|column| state.heights[usize::from(*column)] < 6));
        }
        winner
    }

    fn apply(state: &mut State, column: u8) -> Option<State> {
        let mut heights = state.heights;
        heights[usize::from(column)] += 1;
        Some(State { board: state.board.after(column.into()), heights })
    }

    fn get_winner(state: &State) -> Option<Winner> {
        state.board.outcome().map(|outcome| match outcome {
            Outcome::Win(_) => Winner::PlayerJustMoved,
            Outcome::Draw => Winner::Draw,
        })
    }
}

struct Judge<Evaluate>(Evaluate);

impl<Evaluate: Fn(&ConnectFour, Side) -> i32> minimax::Evaluator for Judge<Evaluate> {
    type G = Rules;

    fn evaluate(&self, state: &State) -> Evaluation {
        self.0(&state.board, state.board.to_move()) as Evaluation
    }
}

/// The evaluation of the ladder's Master.
fn open_lines(board: &ConnectFour, side: Side) -> i32 {
    let lead = |stones| board.open_lines(side, stones) - board.open_lines(side.other(), stones);
    lead(1) + 4 * lead(2) + 16 * lead(3)
}

/// The lead in stones in the middle column.
fn centre(board: &ConnectFour, side: Side) -> i32 {
    let stones = (0..6).filter_map(|row| board.stone(3, row));
    stones.map(|owner| if owner == side { 1 } else { -1 }).sum()
}

pub fn run() -> Result<()> {
    let mut dice = Dice::new(1);
    let mut states = Vec::new();
    for place in 0..POSITIONS {
        let moves = careful_game(2 + place % 20, &mut dice);
        let height = |column| moves.iter().filter(|each| **each == column).count() as u8;
        states.push(State { board: board_after(&moves)?, heights: std::array::from_fn(height) });
    }
    println!("\nlook_ahead against minimax's Negamax: {POSITIONS} positions of 2 to 21 stones");
    println!("evaluation  depth  labcore ms  peer ms  labcore leaves  peer leaves  times as fast");
    let mut least = f64::INFINITY;
    for depth in [4, 6, 8] {
        least = least.min(compare(&states, "open lines", open_lines, depth)?);
        least = least.min(compare(&states, "centre", centre, depth)?);
    }
    let verdict = verdict(least >= TARGET);
    println!("Same values. At worst {least:.2}× as fast; target at least {TARGET}×: {verdict}");
    Ok(())
}

/// Checks the values, prints a row, and gives how many times as fast labcore is.
fn compare(
    states: &[State],
    name: &str,
    evaluate: impl Fn(&ConnectFour, Side) -> i32 + Copy,
    depth: u8,
) -> Result<f64> {
    let leaves = [Cell::new(0u64), Cell::new(0)];
    let counted = |rival: usize| {
        let leaves = &leaves[rival];
        move |board: &ConnectFour, side| {
            leaves.set(leaves.get() + 1);
            evaluate(board, side)
        }
    };
    let mut peer = Negamax::new(Judge(counted(1)), depth);
    for state in states {
        let estimate = look_ahead(&state.board, depth.into(), counted(0));
        // The peer says that a game is won or lost, but not how soon.
        let ours = match (estimate.wins_in(), estimate.loses_in()) {
            (Some(_), _) => BEST_EVAL.into(),
            (_, Some(_)) => WORST_EVAL.into(),
            _ => estimate.score,
        };
        peer.choose_move(state);
        let (theirs, board) = (i32::from(peer.root_value()), state.board);
        ensure!(
            ours == theirs,
            "at depth {depth}, labcore says {ours} and the peer {theirs}:{board:?}"
        );
    }

    let mut peer = Negamax::new(Judge(evaluate), depth);
    let [ours, theirs] = totals(&side_by_side(
        states,
        ROUNDS,
        |state| seconds(|| look_ahead(&state.board, depth.into(), evaluate)),
        |state| seconds(|| peer.choose_move(state)),
    ));
    let [our_leaves, their_leaves] = leaves.map(Cell::into_inner);
    println!(
        "{name:10}  {depth:5}  {:10.1}  {:7.1}  {our_leaves:14}  {their_leaves:11}  {:13.2}",
        1e3 * ours,
        1e3 * theirs,
        theirs / ours
    );
    Ok(theirs / ours)
}
