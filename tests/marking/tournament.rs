//! The class tournament.

use crate::class::{SCRIPT, class_of_30};
use crate::hand_in::{HandIn, solution, write};
use crate::teacher::{Desk, has};
use crate::workbook::set_points;
use serde_json::Value;
use std::fs;

#[test]
#[ignore = "needs the real installation"]
fn a_player_that_works_is_entered_whatever_else_is_broken() {
    let desk = Desk::real();
    let returns = "fn ai_move(board: &ConnectFour, side: Side) -> usize {\n return board.moves()[0];\n todo!() }";
    let mut in_the_cup = HandIn::blank(28);
    let cup =
        in_the_cup.cells().iter_mut().find(|cell| cell.to_string().contains("let cup")).unwrap();
    cup["source"].as_array_mut().unwrap().push("(".into());
    let in_room_28 = [
        ("Cup", in_the_cup),
        (
            "Bracket",
            HandIn::blank(28).refused("ai_move", "fn ai_move(board: &ConnectFour {", "unclosed"),
        ),
        ("Evaluate", HandIn::blank(28).put("exercise", "ai_move", &solution(28, "ai_move"))),
        ("Return", HandIn::blank(28).put("exercise", "ai_move", returns).add("let cup = (;")),
        (
            "Spare",
            HandIn::blank(28)
                .after_runs(42)
                .add(&returns.replace("0]", "9]"))
                .after_runs(3)
                .put("exercise", "ai_move", returns),
        ),
    ];
    for (student, copy) in in_room_28 {
        copy.save_in(&desk.student(student));
        HandIn::solved(27).save_in(&desk.student(student));
    }
    write(&desk.at("tournament.html"), "my notes");
    let said = desk.succeeds("tournament", &["--openings", "1"]);
    for row in [
        "Bracket     27",
        "Cup         27",
        "Evaluate    27",
        "Return      28",
        "Spare       28",
        "room 27 plays",
    ] {
        has(&said, row);
    }
    assert_eq!(said.matches("room 27 plays").count(), 1, "only Bracket has written a player there");
    assert!(!said.contains("trouble") && !said.contains("No entry"), "{said}");
    assert_eq!(fs::read_to_string(desk.at("tournament.mine-1.html")).unwrap(), "my notes");

    let first = fs::read(desk.at("tournament.html")).unwrap();
    desk.succeeds("tournament", &["--openings", "1"]);
    assert!(fs::read(desk.at("tournament.html")).unwrap() == first);
}

#[test]
#[ignore = "needs the real installation, and Chromium"]
fn in_the_tournament_each_broken_entry_loses_alone_with_its_reason() {
    let desk = class_of_30();
    let before = desk.snapshot();
    let said = desk.succeeds("tournament", &["--openings", "1", "--time-limit", "2"]);
    assert!(desk.snapshot() == before);
    let html = fs::read_to_string(desk.at("tournament.html")).unwrap();

    let reasons = [
        (17, "does not compile: mismatched types"),
        (18, "ran out of time"),
        (19, "overflowed its stack"),
        (20, "ended its own program"),
        (22, "games. The first time, it stopped with this message"),
        (23, "broke the rules"),
        (28, "used too much memory"),
        (29, "does not compile: a bracket"),
    ];
    let troubles: Vec<&str> = said.lines().filter(|line| line.contains(": It ")).collect();
    assert_eq!(troubles.len(), reasons.len(), "{said}");
    for (number, reason) in reasons {
        let theirs = troubles.iter().find(|line| line.contains(&format!("Student {number}:")));
        has(theirs.unwrap(), reason);
    }
    has(&said, "in room 27\n  Student 10\n  Student 15\n");
    has(&said, "Student 13: ai_move in room 28 calls labcore's own");
    for number in [24, 25] {
        let row =
            said.lines().find(|line| line.contains(&format!("  Student {number}  "))).unwrap();
        has(row, "  27  ");
    }
    for (_, reason) in reasons {
        assert!(!html.contains(reason), "the projected page has an error: {reason}");
    }
    for number in [10, 13, 15, 17, 18, 19, 28, 29] {
        assert!(!html.contains(&format!("Student {number}")), "unranked student {number} is named");
    }
    assert_eq!([html.matches("<script").count(), html.matches("</script").count()], [2, 2]);

    let results = parse_results(&html);
    let (players, games) =
        (results["players"].as_array().unwrap(), results["games"].as_array().unwrap());
    assert_eq!((players.len(), games.len()), (22, 22 * 21));
    assert_eq!(players[0]["name"], "Student 01", "the book's search beats the rules of thumb");
    games.iter().for_each(replays_to_its_result);
    replay_in_browser(&desk);

    // All of these have a `quiet_move`. Only those whose versions play alike play the same games.
    let id = |name: &str| &players.iter().find(|player| player["name"] == name).unwrap()["id"];
    let against_the_best = |name: &str| {
        let game =
            games.iter().find(|game| game["x"] == *id(name) && game["o"] == players[0]["id"]);
        &game.unwrap()["moves"]
    };
    assert_eq!(against_the_best("Student 03"), against_the_best(SCRIPT));
    assert_eq!(
        against_the_best("Student 02"),
        against_the_best("Student 21"),
        "printing is harmless"
    );
    assert_ne!(against_the_best("Student 02"), against_the_best("Student 04"));
}

fn replays_to_its_result(game: &Value) {
    use labcore::prelude::{ConnectFour, Game, Outcome, X};
    let board = ConnectFour::from_moves(game["moves"].as_str().unwrap()).unwrap();
    let player = |side| &game[if side == X { "x" } else { "o" }];
    let winner = match board.outcome() {
        Some(Outcome::Win(side)) => player(side),
        Some(Outcome::Draw) => &Value::Null,
        None => player(board.to_move().other()),
    };
    assert_eq!(
        (&game["winner"], game["isForfeit"] == true),
        (winner, board.outcome().is_none()),
        "{game}"
    );
}

fn replay_in_browser(desk: &Desk) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/tournament-page.mjs");
    let status =
        std::process::Command::new("node").arg(script).arg(desk.at("tournament.html")).status();
    assert!(status.unwrap().success());
}

fn parse_results(html: &str) -> Value {
    let (_, data) = html.split_once("id=\"results\">").unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

/// Each row of the printed ranking, as "rank name room points".
fn parse_ranking(output: &str) -> Vec<String> {
    let rows = output.lines().skip_while(|line| !line.starts_with("rank")).skip(1);
    let rows = rows.take_while(|line| !line.is_empty());
    rows.map(|row| row.split_whitespace().take(4).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
#[ignore = "needs the real installation, and Chromium"]
fn stones_tournament_rewards_a_general_strategy_and_holds_a_library_call() {
    let desk = Desk::real();
    for (student, room, exercise, body) in [
        ("General", 2, "perfect_move", "(game.left() % (game.limit() + 1)).max(1)"),
        ("Fours", 2, "perfect_move", "(game.left() % 4).max(1)"),
        ("Zero", 2, "perfect_move", "game.left() * 0"),
        ("Library", 2, "perfect_move", "winning_moves(game).pop().unwrap_or(1)"),
        ("Ones", 1, "my_strategy", "if game.left() <= 3 { game.left() } else { 1 }"),
    ] {
        let source = format!("fn {exercise}(game: &Stones) -> u32 {{ {body} }}");
        HandIn::blank(room).put("exercise", exercise, &source).save_in(&desk.student(student));
    }
    HandIn::blank(2).save_in(&desk.student("Ones"));
    has(&desk.fails("tournament", &desk.class(), &[]), "add `--game stones`");
    has(&desk.fails("tournament", &desk.class(), &["--accept", "Nobody"]), "no student called");

    let output = desk.succeeds("tournament", &["--game", "stones"]);
    let ranking = parse_ranking(&output);
    assert!(
        ranking[0].starts_with("1 Fours 02") && ranking[1].starts_with("1 General 02"),
        "{output}"
    );
    assert!(ranking[2].starts_with("3 Ones 01") && ranking[3..] == ["4 Zero 02 0.0"], "{output}");
    has(&output, "Library: perfect_move in room 02 calls labcore's own `winning_moves`");
    has(&output, "broke the rules: it took 0 from ");
    let html = fs::read_to_string(desk.at("tournament.html")).unwrap();
    assert!(!html.contains("Library") && !html.contains("broke the rules"));

    let with_workbook = ["--game", "stones", "--openings", "1", "--xlsx", "marks.xlsx"];
    has(&desk.fails("tournament", &desk.class(), &with_workbook), "no workbook marks.xlsx");
    desk.check(&["--xlsx", "marks.xlsx"]);
    set_points(&desk.at("marks.xlsx"), "Exercises", ["Library", "02 perfect_move", "1", ""]);
    let output = desk.succeeds("tournament", &with_workbook);
    assert!(parse_ranking(&output).len() == 5 && !output.contains("Held back"), "{output}");

    let arguments = ["--game", "stones", "--max-take", "3,4,5", "--accept", "library"];
    let ranking = parse_ranking(&desk.succeeds("tournament", &arguments));
    for (row, expected) in
        ranking.iter().zip(["1 General", "1 Library", "3 Fours", "4 Ones", "5 Zero"])
    {
        assert!(row.starts_with(expected), "{ranking:?}");
    }
    let results = parse_results(&fs::read_to_string(desk.at("tournament.html")).unwrap());
    let games = results["games"].as_array().unwrap();
    assert_eq!(games.len(), 5 * 4 * 15);
    replay_in_browser(&desk);
    for game in games {
        let takes = game["moves"].as_str().unwrap().bytes().map(|digit| u64::from(digit - b'0'));
        let takes: Vec<u64> = takes.collect();
        assert!(
            takes
                .iter()
                .all(|take| (1..=game["stones"]["maxTake"].as_u64().unwrap()).contains(take))
        );
        assert_eq!(game["stones"]["pile"] != takes.iter().sum::<u64>(), game["isForfeit"] == true);
        // The last player to make a legal move wins, by the last stone or by forfeit.
        assert_eq!(game["winner"], game[if takes.len() % 2 == 1 { "x" } else { "o" }], "{game}");
    }
}
