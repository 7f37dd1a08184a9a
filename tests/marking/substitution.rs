//! One mistake costs one mark.

use crate::course::notebook::Notebook;
use crate::hand_in::HandIn;
use crate::teacher::{has, mark};

#[test]
#[ignore = "needs the real installation"]
fn an_answer_is_judged_with_a_right_version_of_the_exercises_that_it_calls() {
    let solved = || HandIn::blank(2).solve("perfect_move");
    let helper = |source: &str| solved().put("exercise", "is_losing", source);
    let cases = [
        (solved(), ["not tried", "passed"]),
        (solved().get_wrong("is_losing"), ["failed", "passed"]),
        (solved().delete("exercise", "is_losing"), ["not tried", "passed"]),
        (helper("fn is_losing(pile: u32) -> bool { pile % 4 == 0; }"), ["failed", "passed"]),
        (helper("fn is_losing(pile: u32 -> bool {"), ["failed", "passed"]),
        (helper("fn is_losing(_: u32) -> bool { loop {} }"), ["failed", "passed"]),
        (
            HandIn::blank(2).put(
                "exercise",
                "perfect_move",
                "fn perfect_move(game: &Stones) -> u32 { if is_losing(game.left()) { 1 } else { 2 } }",
            ),
            ["not tried", "failed"],
        ),
        // The course's `perfect_move` calls `is_losing`, and so cannot help to pass it.
        (
            HandIn::blank(2).put(
                "exercise",
                "is_losing",
                "fn is_losing(pile: u32) -> bool { perfect_move(&Stones::new(pile)) != pile % 4 }",
            ),
            ["not tried", "not tried"],
        ),
    ];
    let marks = mark(cases.iter().map(|(copy, _)| copy), &["--time-limit", "1"]);
    for (row, (_, expected)) in marks.rows.iter().zip(cases) {
        assert_eq!([&row["02 is_losing"], &row["02 perfect_move"]], expected, "{row:?}");
    }
    has(&marks.html, "It was tested with the course&#x27;s `is_losing`");
}

#[test]
#[ignore = "needs the real installation"]
fn every_solution_passes_alone_in_an_otherwise_blank_notebook() {
    let mut cases = Vec::new();
    for (room, notebook) in (0..).zip(Notebook::all().unwrap()) {
        let names = HandIn::blank(room).names("exercise");
        for name in &names {
            let solution = std::fs::read_to_string(notebook.solution(name)).unwrap();
            if names.iter().any(|other| other != name && solution.contains(other)) {
                cases.push((format!("{room:02} {name}"), HandIn::blank(room).solve(name)));
            }
        }
    }
    assert!(cases.len() >= 10, "{}", cases.len());
    let marks = mark(cases.iter().map(|(_, copy)| copy), &[]);
    for (row, (column, _)) in marks.rows.iter().zip(&cases) {
        assert_eq!([&row[column], &row["passed"]], ["passed", "1"], "{column}");
    }
}

#[test]
#[ignore = "needs the real installation"]
fn two_answers_that_only_call_each_other_do_not_both_pass() {
    let define = |name: &str, other: &str| {
        format!(
            "fn {name}(d: [usize; 9]) -> [usize; 9] {{
                {other}([d[0], d[3], d[6], d[1], d[4], d[7], d[2], d[5], d[8]])
            }}"
        )
    };
    let rotate = HandIn::blank(24).put("exercise", "rotate", &define("rotate", "mirror"));
    let both = rotate.clone().put("exercise", "mirror", &define("mirror", "rotate"));
    let marks = mark([&rotate, &both], &["--time-limit", "1"]);
    assert_eq!(marks.column("24 rotate"), ["passed", "failed"]);
    assert_eq!(marks.column("24 mirror"), ["not tried", "passed"]);
}

#[test]
#[ignore = "needs the real installation"]
fn a_library_call_cannot_be_hidden_in_another_exercise() {
    let hidden = "fn is_losing(game: &Stones) -> u32 { winning_moves(game).pop().unwrap_or(1) }";
    let copy = HandIn::blank(2).put("exercise", "is_losing", hidden).put(
        "exercise",
        "perfect_move",
        "fn perfect_move(game: &Stones) -> u32 { is_losing(game) }",
    );
    assert_eq!(mark([&copy], &[]).column("02 perfect_move"), ["held"]);
}
