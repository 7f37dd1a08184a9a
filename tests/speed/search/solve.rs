//! `ConnectFour::solve` against `connect-four-ai` with no opening book, on one thread.
//!
//! Each position is solved from an empty table, and every doubt goes the peer's way:
//!
//! - labcore's time includes making, growing and freeing its table, and finding a best column.
//! - The peer finds only the score. Its 64 MB table is made once, and is in memory before anything
//!   is timed, because the scores are compared first. Its `reset` between positions is not timed.

use crate::positions::{board_after, careful_game, written};
use crate::timing::{seconds, side_by_side, totals, verdict};
use anyhow::{Result, ensure};
use connect_four_ai::{Position, Solver};
use labcore::prelude::{ConnectFour, Dice, Game, Solved};

/// For each number of stones.
const POSITIONS: usize = 60;
const BANDS: [(usize, usize); 5] = [(14, 16), (17, 19), (20, 22), (23, 25), (26, 28)];
const ROUNDS: usize = 3;
const TARGET: f64 = 1.25;

struct Case {
    stones: usize,
    board: ConnectFour,
    position: Position,
    /// How many positions labcore visits, and how many the peer does.
    nodes: [u64; 2],
}

/// A result on the peer's scale: 1 for a win with the winner's last stone, 2 for the one before.
fn peer_score(board: &ConnectFour, stones: usize, solved: &Solved) -> i32 {
    let stones_at_the_end = stones as i32 + solved.moves_left as i32;
    solved.outcome.score(board.to_move()) * ((44 - stones_at_the_end) / 2)
}

/// Solves a position both ways. The peer must agree on its score, and on that of labcore's column.
fn checked(moves: &[usize], peer: &mut Solver) -> Result<Case> {
    let (board, mut position) = (board_after(moves)?, Position::new());
    moves.iter().for_each(|column| position.play(*column));
    let solved = board.solve()?;
    peer.reset();
    let (ours, theirs) =
        (peer_score(&board, moves.len(), &solved), i32::from(peer.solve(&position)));
    ensure!(
        ours == theirs,
        "after {}, labcore scores {ours} and the peer {theirs}",
        written(moves)
    );
    let nodes = [solved.nodes, peer.explored_positions as u64];

    let mut next = position;
    solved.best.into_iter().for_each(|column| next.play(column));
    let kept = -i32::from(peer.solve(&next));
    ensure!(kept == ours, "after {}, {:?} scores {kept}, not {ours}", written(moves), solved.best);
    Ok(Case { stones: moves.len(), board, position, nodes })
}

pub fn run() -> Result<()> {
    let (mut dice, mut peer, mut cases) = (Dice::new(2), Solver::empty(), Vec::new());
    for stones in 14..=28 {
        for _ in 0..POSITIONS {
            cases.push(checked(&careful_game(stones, &mut dice), &mut peer)?);
        }
    }
    let times = side_by_side(
        &cases,
        ROUNDS,
        |case| seconds(|| case.board.solve()),
        |case| {
            peer.reset();
            seconds(|| peer.solve(&case.position))
        },
    );

    println!("\nsolve against connect-four-ai: {POSITIONS} positions for each number of stones");
    println!("stones  labcore ms  peer ms  labcore nodes  peer nodes  times as fast");
    let row = |(from, to): (usize, usize)| {
        let first = cases.partition_point(|case| case.stones < from);
        let band = first..cases.partition_point(|case| case.stones <= to);
        let [ours, theirs] = totals(&times[band.clone()]);
        let nodes =
            |rival: usize| cases[band.clone()].iter().map(|case| case.nodes[rival]).sum::<u64>();
        println!(
            " {from}–{to}  {:10.1}  {:7.1}  {:13}  {:10}  {:13.2}",
            1e3 * ours,
            1e3 * theirs,
            nodes(0),
            nodes(1),
            theirs / ours
        );
        theirs / ours
    };
    let least = BANDS.map(row).into_iter().fold(f64::INFINITY, f64::min);
    let all = row((14, 28));
    println!(
        "Same scores. {all:.2}× as fast in all, and {least:.2}× in the worst band; target at least \
         {TARGET}×: {}",
        verdict(least >= TARGET)
    );
    Ok(())
}
