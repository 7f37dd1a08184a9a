//! Properties of the two ways to write a board down: a string of moves, and the saved form.

use labcore::prelude::*;
use quickcheck::{Arbitrary, Gen};
use serde_json::json;

const CASES: u64 = 2_000;

fn cases() -> impl Iterator<Item = Gen> {
    (0..CASES).map(|seed| Gen::from_size_and_seed(50, seed))
}

fn below(limit: usize, random: &mut Gen) -> usize {
    usize::from(u16::arbitrary(random)) % limit
}

fn any_size(random: &mut Gen) -> ConnectFour {
    let sizes = [(7, 6), (4, 4), (8, 7), (10, 5), (9, 6), (5, 10)];
    let (width, height) = *random.choose(&sizes).unwrap();
    ConnectFour::new(width, height)
}

/// Some legal moves, and where they lead.
fn any_game(start: ConnectFour, random: &mut Gen) -> (Vec<usize>, ConnectFour) {
    let (mut moves, mut board) = (Vec::new(), start);
    for _ in 0..below(60, random) {
        let Some(&column) = random.choose(&board.moves()) else { break };
        moves.push(column);
        board = board.after(column);
    }
    (moves, board)
}

#[test]
fn a_legal_game_reads_back_however_it_is_spaced() {
    for mut random in cases() {
        let start = any_size(&mut random);
        let (moves, board) = any_game(start, &mut random);
        let gaps = ["", "", " ", "\t", "\r\n", "\u{a0}"];
        let spaced =
            moves.iter().map(|column| format!("{}{column}", random.choose(&gaps).unwrap()));
        assert_eq!(start.with_moves(&spaced.collect::<String>()).unwrap(), board);
    }
}

#[test]
fn any_text_is_played_move_by_move_or_refused_at_its_first_bad_move() {
    let mut refused = 0;
    for mut random in cases() {
        let start = any_size(&mut random);
        let signs: Vec<char> = (0..below(30, &mut random))
            .map(|_| match below(25, &mut random) {
                0 => char::arbitrary(&mut random),
                1 => *random.choose(&['a', '-', ',', '9', '٣', '３', '\0']).unwrap(),
                _ => *random.choose(&['0', '0', '1', '2', '3', ' ']).unwrap(),
            })
            .collect();
        let mut board = start;
        let first_bad = signs.iter().filter(|sign| !sign.is_whitespace()).position(|sign| {
            "0123456789".find(*sign).is_none_or(|column| board.play(column).is_err())
        });
        match (start.with_moves(&String::from_iter(&signs)), first_bad) {
            (Ok(read), None) => assert_eq!(read, board),
            (Err(error), Some(place)) => {
                assert!(error.to_string().starts_with(&format!("Move {}, ", place + 1)), "{error}");
                refused += 1;
            }
            (read, _) => panic!("{signs:?} gave {read:?}"),
        }
    }
    assert!((CASES / 4..CASES * 3 / 4).contains(&refused), "{refused}");
}

#[test]
fn a_saved_board_loads_as_it_was() {
    for mut random in cases() {
        let (_, board) = any_game(any_size(&mut random), &mut random);
        let text = serde_json::to_string(&board).unwrap();
        assert_eq!(serde_json::from_str::<ConnectFour>(&text).unwrap(), board);
    }
}

#[test]
fn any_saved_form_is_refused_or_gives_a_board_that_works() {
    let mut loaded = 0;
    for mut random in cases() {
        let height = *random.choose(&[0, 3, 4, 5, 6, 7, 10, 11, 100, usize::MAX]).unwrap();
        let stone = |random: &mut Gen| match below(60, random) {
            0 => char::arbitrary(random),
            number => ['X', 'O'][number % 2],
        };
        let columns: Vec<String> = (0..below(12, &mut random))
            .map(|_| (0..below(6, &mut random)).map(|_| stone(&mut random)).collect())
            .collect();
        let fits = |stones: &String| {
            stones.len() <= height && stones.chars().all(|each| "XO".contains(each))
        };
        let sound = [columns.len(), height].iter().all(|size| (4..=10).contains(size))
            && columns.len() * (height + 1) <= 64
            && columns.iter().all(fits);
        let saved = json!({ "height": height, "columns": columns });
        let read = serde_json::from_value::<ConnectFour>(saved.clone());
        assert_eq!(read.is_ok(), sound, "{saved}");
        if let Ok(board) = read {
            assert_eq!(serde_json::to_value(board).unwrap(), saved);
            assert_eq!(board.moves().is_empty(), board.outcome().is_some());
            let best = board.solve_within(200).ok().and_then(|solved| solved.best);
            assert!(best.is_none_or(|column| board.allows_move(column)), "{saved}");
            loaded += 1;
        }
    }
    assert!(loaded > 100, "{loaded}");
}
