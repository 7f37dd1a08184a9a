//! The solver's two uses in the course: room 26's race of ideas, and room 28's review of a game.

use crate::board;
use labcore::prelude::*;
use labcore::rooms::{room26, room28};

fn unsolved(_: i32, _: i32, _: i32) -> (i32, i32) {
    todo!()
}

fn played(start: ConnectFour, moves: &str) -> Match<ConnectFour> {
    let mut played = Match::new(&start);
    moves.bytes().for_each(|digit| played.play(usize::from(digit - b'0')).unwrap());
    played
}

#[test]
fn the_ideas_visit_as_many_nodes_as_the_book_says() {
    let late = board("13122544112221244546655500");
    let shown = room26::compare_ideas(&late, unsolved).unwrap().to_string();
    let nodes: Vec<&str> = shown.lines().filter_map(|row| row.split(" | ").nth(1)).collect();
    assert_eq!(nodes, ["nodes", "1,859,383", "14,663", "3,556", "1,025", "1,025", "226"]);
    assert!(shown.contains("**X wins**"), "{shown}");
}

#[test]
fn the_race_refuses_another_size_and_a_finished_game() {
    for (game, cause) in [(ConnectFour::new(5, 4), "7×6"), (board("0101010"), "is over")] {
        assert!(room26::compare_ideas(&game, unsolved).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn the_lost_game_was_thrown_away_long_before_its_end() {
    assert_eq!(room28::lost_game().outcome(), Some(Outcome::Win(O)));
    let review = room28::review_lost_game(|_, _| false);
    for words in [
        "X threw away the win on move 21 of 38.",
        "`threw_it_away` points to move 21.",
        "column 4 would have kept the win",
        "A tick marks column 4",
    ] {
        assert!(review.to_string().contains(words), "{review}");
    }
    for (label, words) in [
        ("Back", "Move 20. O: column 0. X can force a win."),
        ("Move 38", "O has won."),
        ("The start", "The start. It is too early to tell"),
        ("Later mistake", "Move 21. X: column 6. O can force a win."),
    ] {
        review.click(label).unwrap();
        assert!(review.to_string().contains(words), "{review}");
    }
}

#[test]
fn a_review_names_the_win_that_never_came_back_or_says_that_there_is_none() {
    let small = ConnectFour::new(4, 4);
    for (moves, headline) in [
        ("", "No moves have been made yet."),
        ("01", "Neither side made a mistake."),
        // O does not block.
        ("0101030", "O threw away the draw on move 6 of 7."),
        // O does not block, X does not win, and then O does block.
        ("01010320", "X threw away the win on move 7 of 8."),
    ] {
        let shown = room28::review(&played(small, moves)).to_string();
        assert!(shown.starts_with(headline), "{moves}: {shown}");
    }
}

#[test]
fn a_game_is_fetched_from_a_board_or_a_tournament_if_it_was_played() {
    let small = ConnectFour::new(4, 4);
    let duel = play(&small, Chance);
    assert!(room28::review_last_game(&duel).to_string().contains("Finish a game"));
    while duel.games().is_empty() {
        duel.play(duel.position().moves()[0]).unwrap();
    }
    let last = room28::review(&duel.games()[0]).to_string();
    assert_eq!(room28::review_last_game(&duel).to_string(), last);

    let results = Tournament::new(&small).enter("A", Chance).enter("B", Chance).play().unwrap();
    let review = |opponent, number| room28::review_fixture(&results, "A", opponent, number);
    let seats = |number| review("B", number).unwrap().to_string().contains("A is X and B is O.");
    assert_ne!(seats(1), seats(2));
    let refused = [
        ("C", 1, "never played"),
        ("A", 1, "never played"),
        ("B", 0, "from 1 to 10"),
        ("B", 11, "from 1 to 10"),
    ];
    for (opponent, number, cause) in refused {
        assert!(review(opponent, number).unwrap_err().to_string().contains(cause));
    }
}
