//! The rules of tic-tac-toe and of the two example games.

use crate::{laws, refusal};
use labcore::prelude::*;
use std::collections::HashSet;

#[test]
fn the_games_obey_the_laws() {
    laws::hold_for(&TicTacToe::new());
    laws::hold_for(&NumberGame::new(5));
    laws::hold_for(&NumberGame::new(40));
    laws::hold_for(&NumberTree::random(3, 4, 1));
    laws::hold_for(&NumberTree::from_text("(4 (7 (1 -6)) 0)").unwrap());
}

#[test]
fn exactly_the_reachable_indices_are_boards() {
    let positions = TicTacToe::positions();
    let boards = (0..3usize.pow(9) + 5).filter_map(|index| {
        TicTacToe::from_index(index).ok().inspect(|game| assert_eq!(game.index(), index))
    });
    assert_eq!(boards.collect::<HashSet<_>>(), positions.iter().copied().collect());
    assert_eq!(positions.len(), 5_478);
    assert_eq!(positions.iter().filter(|game| game.outcome().is_none()).count(), 4_520);
    assert_eq!(TicTacToe::new().after(0).index(), 6_561);
}

#[test]
fn no_line_wraps_round_an_edge_or_is_missed() {
    // Three cells are a line exactly when their numbers in a magic square add up to 15.
    const MAGIC: [u32; 9] = [2, 7, 6, 9, 5, 1, 4, 3, 8];
    for game in TicTacToe::positions() {
        for side in [X, O] {
            let held =
                || (0..9).filter(|cell| game.cell(*cell) == Some(side)).map(|cell| MAGIC[cell]);
            let line =
                held().any(|a| held().any(|b| held().any(|c| a < b && b < c && a + b + c == 15)));
            assert_eq!(game.outcome() == Some(Outcome::Win(side)), line, "{game}");
        }
    }
}

#[test]
fn a_taken_or_missing_cell_or_a_move_after_the_end_changes_nothing() {
    for game in TicTacToe::positions() {
        for cell in (0..10).chain([usize::MAX]) {
            let mut tried = game;
            let legal = game.outcome().is_none() && cell < 9 && game.cell(cell).is_none();
            assert_eq!(tried.play(cell).is_ok(), legal);
            assert_eq!((tried == game, tried.to_move() == game.to_move()), (!legal, !legal));
        }
    }
}

#[test]
fn symmetry_leaves_765_positions_and_304_boxes() {
    let labels: HashSet<_> = TicTacToe::positions().iter().map(TicTacToe::canonical).collect();
    assert_eq!(labels.len(), 765);
    let by_turn = |side| -> Vec<usize> {
        let boxes = menace_boxes(side);
        boxes.chunk_by(|a, b| a.moves().len() == b.moves().len()).map(<[_]>::len).collect()
    };
    assert_eq!(by_turn(X), [1, 12, 108, 183]);
    assert_eq!(by_turn(O), [3, 38, 153, 95]);
    let game = TicTacToe::from_moves("01").unwrap();
    assert_eq!(game.rotated(), TicTacToe::from_moves("25").unwrap());
    assert_eq!(game.mirrored(), TicTacToe::from_moves("21").unwrap());
    assert_eq!(HashSet::from(game.symmetries()).len(), 8);
}

#[test]
fn a_board_is_never_mirrored_without_its_move() {
    for game in TicTacToe::positions() {
        let (label, pairs) = game.matchbox(true);
        assert_eq!(label, game.canonical());
        for (cell, drawer) in pairs {
            assert_eq!(game.after(cell).canonical(), label.after(drawer).canonical(), "{game}");
        }
    }
}

#[test]
fn bad_boards_and_trees_are_explained() {
    let errors = [
        (TicTacToe::from_moves("44").unwrap_err(), "Move 2"),
        (TicTacToe::from_moves("4x").unwrap_err(), "not a cell"),
        (TicTacToe::from_moves("031425").unwrap_err(), "game is over"),
        (TicTacToe::from_digits([3; 9]).unwrap_err(), "base 3"),
        (TicTacToe::from_index(2).unwrap_err(), "X has 0 and O has 1"),
        (NumberTree::from_text("").unwrap_err(), "empty"),
        (NumberTree::from_text("(1 ())").unwrap_err(), "nothing in it"),
        (NumberTree::from_text("((1 2)").unwrap_err(), "never closed"),
        (NumberTree::from_text("(1 2))").unwrap_err(), "no ( before"),
        (NumberTree::from_text("(1) (2)").unwrap_err(), "round the whole"),
        (NumberTree::from_text("(1 2.5)").unwrap_err(), "whole number"),
        (NumberTree::from_text(&"(".repeat(100_000)).unwrap_err(), "20 deep"),
    ];
    for (error, words) in errors {
        assert!(error.to_string().contains(words), "{error}");
    }
    assert!(refusal(|| NumberTree::random(10, 20, 1)).contains("100,000 leaves"));
    let tree = NumberTree::random(3, 3, 1);
    assert_eq!(NumberTree::from_text(&tree.to_string()).unwrap(), tree);
}
