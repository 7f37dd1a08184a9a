//! Each parser reads back whatever a game writes, and answers any other text with a short error.

use crate::refused;
use labcore::Error;
use labcore::prelude::*;
use quickcheck::{Arbitrary, Gen};

/// Seeded texts: some of any characters at all, and more of pieces that nearly make sense.
fn texts(pieces: &[&str]) -> Vec<String> {
    let mut random = Gen::from_size_and_seed(300, 1);
    let text = |case: usize| match case % 8 {
        0 => String::arbitrary(&mut random),
        count => (0..count).map(|_| *random.choose(pieces).unwrap()).collect(),
    };
    (0..4_000).map(text).collect()
}

fn reads_or_explains<T>(pieces: &[&str], read: fn(&str) -> Result<T, Error>, check: fn(&str, T)) {
    let mut accepted = 0;
    for text in texts(pieces) {
        match read(&text).map_err(|error| error.to_string()) {
            Ok(value) => {
                accepted += 1;
                check(&text, value);
            }
            Err(error) => assert!(error.len() < 600 && error.ends_with('.'), "{text:?}: {error}"),
        }
    }
    assert!((50..3_950).contains(&accepted), "{accepted}");
}

#[test]
fn any_text_is_a_position_or_a_short_error() {
    let cells = ["0", "4", "8", "9", " ", ",", "x", "-", "４"];
    reads_or_explains(&cells, TicTacToe::from_moves, |text, game| {
        let marks = game.digits().iter().filter(|digit| **digit > 0).count();
        assert_eq!(marks, text.chars().filter(|sign| sign.is_alphanumeric()).count(), "{text:?}");
    });
    let moves = ["a1-a2 ", "B3xA2,", "b3b2\n", "c1", "-", "é", " ", "a0-a1", "z9"];
    reads_or_explains(&moves, Hexapawn::from_moves, |text, game| {
        let made = text.chars().filter(char::is_ascii_digit).count() / 2;
        assert_eq!(game.to_move(), [X, O][made % 2], "{text:?}");
    });
    let parts = ["(", ")", "(1 2)", "7", "-3", "−999", "1000", " ", ",", "e", "."];
    reads_or_explains(&parts, NumberTree::from_text, |text, tree| {
        assert_eq!(tree.to_string().matches('(').count(), text.matches('(').count());
        assert_eq!(NumberTree::from_text(&tree.to_string()).unwrap(), tree);
    });
}

#[test]
fn a_game_is_read_back_however_its_moves_are_spaced() {
    fn holds_for<G: Game + std::fmt::Debug>(start: G, read: fn(&str) -> Result<G, Error>) {
        let mut dice = Dice::new(1);
        for _ in 0..300 {
            let played = play_match(&start, Chance, Chance, &mut dice);
            let mut text = dice.pick(&["", " ", "\n"]).to_string();
            for chosen in played.moves() {
                let name = format!("{chosen:?}");
                text += &dice.pick(&[name.to_uppercase(), name.replace(['-', 'x'], ""), name]);
                text += dice.pick(&[" ", ",", ", ", "\r\n", "\t", "\u{a0}"]);
            }
            assert_eq!(read(&text).unwrap(), played.position(), "{text:?}");
            let one_more = read(&format!("{text}{:?}", played.moves()[0])).unwrap_err().to_string();
            let number = format!("Move {}", played.moves().len() + 1);
            assert!(one_more.starts_with(&number) && one_more.contains("over"), "{one_more}");
        }
    }
    holds_for(TicTacToe::new(), TicTacToe::from_moves);
    holds_for(Hexapawn::new(), Hexapawn::from_moves);
}

#[test]
fn any_tree_and_any_square_is_read_back() {
    for seed in 0..200 {
        let tree = NumberTree::random(1 + seed % 4, seed % 5, seed.into());
        let typed = tree.to_string().replace(' ', ",\r\n ").replace('-', "−");
        assert_eq!(NumberTree::from_text(&typed).unwrap(), tree);
    }
    for square in (1..=26).flat_map(|column| (1..=9).map(move |row| Square { column, row })) {
        assert_eq!(Square::new(&format!(" {square} ").to_uppercase()), square);
    }
    for name in ["", "a", "1a", "a0", "a10", "é1", &"a1".repeat(1000)] {
        refused("not a square", || Square::new(name));
        refused("not a move", || PawnMove::new(name));
    }
}
