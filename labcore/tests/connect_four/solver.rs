//! The solver, against the textbook searches and against published results.

use crate::{board, positions};
use labcore::prelude::*;

/// Every size that `ConnectFour::new` allows.
fn sizes() -> impl Iterator<Item = (usize, usize)> {
    let all = (4..=10).flat_map(|width| (4..=10).map(move |height| (width, height)));
    all.filter(|(width, height)| width * (height + 1) <= 64)
}

/// An unfinished position with so many empty holes. Random players seldom last that long on a
/// large board, so these never take a win.
fn ending(start: &ConnectFour, empty: usize, dice: &mut Dice) -> ConnectFour {
    let harmless_move = |board: ConnectFour, dice: &mut Dice| {
        let (mut columns, wins) = (board.moves(), board.cols_to_win(board.to_move()));
        let threats = board.cols_to_win(board.to_move().other());
        columns.retain(|column| !wins.contains(column));
        let block = columns.iter().copied().find(|column| threats.contains(column));
        (!columns.is_empty()).then(|| board.after(block.unwrap_or_else(|| dice.pick(&columns))))
    };
    loop {
        let mut stones = empty..start.width() * start.height();
        if let Some(board) = stones.try_fold(*start, |board, _| harmless_move(board, dice)) {
            return board;
        }
    }
}

/// The outcome and the moves left, from the textbook search looking all the way to the end.
fn by_the_book(board: &ConnectFour, empty: u32) -> (Outcome, u32) {
    if let Some(outcome) = board.outcome() {
        return (outcome, 0);
    }
    let estimate = look_ahead(board, empty, |_, _| unreachable!("the board fills up first"));
    match (estimate.wins_in(), estimate.loses_in()) {
        (Some(moves), _) => (Outcome::Win(board.to_move()), moves),
        (_, Some(moves)) => (Outcome::Win(board.to_move().other()), moves),
        _ => (Outcome::Draw, empty),
    }
}

#[test]
fn it_agrees_with_the_textbook_search_on_every_size_of_board() {
    let mut dice = Dice::new(1);
    let (mut draws, mut long_wins, mut long_losses) = (0, 0, 0);
    for (width, height) in sizes() {
        for empty in (1..=12).cycle().take(60) {
            let game = ending(&ConnectFour::new(width, height), empty as usize, &mut dice);
            let Solved { outcome, moves_left, best, .. } = game.solve().unwrap();
            assert_eq!((outcome, moves_left), by_the_book(&game, empty), "{game:?}");
            // With more holes than this, a busy computer could meet its time limit.
            if empty <= 9 {
                assert_eq!(outcome, alpha_beta(&game).outcome, "{game:?}");
            }
            let next = game.after(best.unwrap());
            assert_eq!(by_the_book(&next, empty - 1), (outcome, moves_left - 1), "{game:?}");
            match outcome.score(game.to_move()) {
                0 => draws += 1,
                1 => long_wins += u32::from(moves_left > 4),
                _ => long_losses += u32::from(moves_left > 4),
            }
        }
    }
    assert!(draws.min(long_wins).min(long_losses) > 30, "{draws} {long_wins} {long_losses}");
}

#[test]
fn small_boards_have_their_published_values() {
    let (draw, second) = (Outcome::Draw, Outcome::Win(O));
    for (width, height, outcome) in [(4, 4, draw), (5, 4, draw), (5, 5, draw), (6, 4, second)] {
        let solved = ConnectFour::new(width, height).solve().unwrap();
        assert_eq!(solved.outcome, outcome, "{width}×{height}");
    }
}

#[test]
fn following_its_columns_ends_the_game_just_as_it_said() {
    let late = positions(&board(""), 12).into_iter().filter(|game| game.open_lines(X, 0) < 12);
    for mut game in late.chain(["3332245566001144", "44143233333141"].map(board)) {
        let first = game.solve().unwrap();
        for moves_left in (1..=first.moves_left).rev() {
            let solved = game.solve().unwrap();
            assert_eq!((solved.outcome, solved.moves_left), (first.outcome, moves_left));
            game = game.after(solved.best.unwrap());
        }
        assert_eq!(game.outcome(), Some(first.outcome), "{game:?}");
    }
}

#[test]
fn a_finished_game_has_no_moves_left_and_no_column() {
    let full = "010101101010232323323232454545545454666666";
    let finished =
        [("0101010", Outcome::Win(X)), ("60101010", Outcome::Win(O)), (full, Outcome::Draw)];
    for (moves, outcome) in finished {
        let solved = board(moves).solve_within(1).unwrap();
        assert_eq!((solved.outcome, solved.moves_left, solved.best), (outcome, 0, None));
        assert!(solved.panel().to_string().contains("The game is over"));
    }
}

#[test]
fn a_side_that_is_lost_still_blocks() {
    let solved = board("22334").solve().unwrap();
    assert_eq!((solved.outcome, solved.moves_left, solved.best), (Outcome::Win(X), 2, Some(1)));
    let shown = solved.panel().to_string();
    assert!(shown.contains("**X wins**, in 2 moves") && shown.contains("A tick marks column 1"));
}

#[test]
fn stones_added_out_of_turn_are_solved_as_they_stand() {
    let mut game = ConnectFour::new(4, 4);
    [0, 1, 1, 3].into_iter().for_each(|column| game.add_move(column, O));
    let solved = game.solve().unwrap();
    assert_eq!((solved.outcome, solved.moves_left), by_the_book(&game, 12));
}

#[test]
fn the_budget_is_kept_to_the_last_position() {
    let game = board("44143233333141");
    let solved = game.solve().unwrap();
    assert_eq!(game.solve_within(solved.nodes).unwrap(), solved);
    let message = game.solve_within(solved.nodes - 1).unwrap_err().to_string();
    assert!(message.contains("too early to tell"), "{message}");
    for budget in [0, 1_000_000_001, u64::MAX] {
        assert!(
            game.solve_within(budget).unwrap_err().to_string().contains("from 1 to 1,000,000,000")
        );
    }
}

#[test]
fn the_usual_budget_covers_hard_positions_with_14_stones_and_not_the_empty_board() {
    // The hardest that `cargo bench -p speed --bench search -- hardest` finds, as in the book.
    for (moves, nodes) in [("56565521341664", 2_268_782), ("41166114445200", 6_348_637)] {
        assert_eq!(board(moves).solve().unwrap().nodes, nodes, "{moves}");
    }
    assert!(board("").solve().unwrap_err().to_string().contains("too early to tell"));
}

#[test]
fn a_player_who_asks_it_wins_every_game_as_o_on_six_by_four() {
    fn flawless(board: &ConnectFour) -> Option<usize> {
        board.solve().unwrap().best
    }
    let blocker = &connect_four_ladder()[2];
    assert_eq!(play_many(&ConnectFour::new(6, 4), blocker, flawless, 8, 1).wins(O), 8);
}
