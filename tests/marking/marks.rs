//! Which code is marked, and the flags beside it.

use crate::course::notebook::Notebook;
use crate::hand_in::{HandIn, solution};
use crate::teacher::{Desk, has, mark};

#[test]
#[ignore = "needs the real installation"]
fn the_books_solutions_all_pass_and_none_is_flagged() {
    let desk = Desk::real();
    let mut exercises = 0;
    for copy in HandIn::whole_course() {
        exercises += copy.names("exercise").len();
        copy.save_in(&desk.student("Blank"));
        copy.solve_all().save_in(&desk.student("Solved"));
    }
    let marks = desk.check(&["--run"]);
    assert_eq!(marks.of("Solved")["passed"], exercises.to_string());
    assert_eq!(marks.of("Blank")["not tried"], exercises.to_string());
    for row in &marks.rows {
        assert_eq!([&row["flags"], &row["files"]], ["", ""]);
    }
}

#[test]
#[ignore = "needs the real installation"]
fn calling_labcores_own_version_is_flagged_and_building_on_it_is_not() {
    let entry = |body: &str| format!("fn ai_move(b: &ConnectFour, s: Side) -> usize {{ {body} }}");
    let columns =
        |body: &str| format!("fn cols_to_win(b: &ConnectFour, s: Side) -> Vec<usize> {{ {body} }}");
    let losing = |body: &str| format!("fn is_losing(pile: u32) -> bool {{ {body} }}");
    let cases = [
        (27, "cols_to_win", columns("b.cols_to_win(s)"), "", Some("cols_to_win")),
        (27, "cols_to_win", columns("ConnectFour::cols_to_win(b, s)"), "", Some("cols_to_win")),
        (
            27,
            "cols_to_win",
            columns("mine(b, s)"),
            "fn mine(b: &ConnectFour, s: Side) -> Vec<usize> { b.cols_to_win(s) }",
            Some("cols_to_win"),
        ),
        (27, "ai_move", entry("b.ai_move(s).unwrap()"), "", Some("ai_move")),
        (
            28,
            "ai_move",
            entry("match b.ai_move(s) { Some(c) => c, None => 0 }"),
            "",
            Some("ai_move"),
        ),
        (
            2,
            "is_losing",
            losing("winning_moves(&Stones::new(pile)).is_empty()"),
            "",
            Some("winning_moves"),
        ),
        (
            2,
            "is_losing",
            losing("w(&Stones::new(pile)).is_empty()"),
            "use labcore::search::winning_moves as w;",
            Some("winning_moves"),
        ),
        (
            2,
            "is_losing",
            losing("room::IS_LOSING.or_built_in(|_| true)(pile)"),
            "",
            Some("or_built_in"),
        ),
        (
            2,
            "is_losing",
            losing("/* minimax(pile) */ let _ = \"minimax(\"; pile % 4 == 0"),
            "",
            None,
        ),
        (
            2,
            "is_losing",
            losing("minimax(pile)"),
            "fn minimax(pile: u32) -> bool { pile % 4 == 0 }",
            None,
        ),
        (
            2,
            "is_losing",
            losing("Pile(pile).player() == 0"),
            "struct Pile(u32); impl Pile { fn player(&self) -> u32 { self.0 % 4 } }",
            None,
        ),
        (2, "is_losing", losing("pile % 4 == 0"), "minimax(&Stones::new(4))", None),
        (28, "ai_move", entry("*b.cols_to_win(s).first().unwrap_or(&3)"), "", None),
        (
            28,
            "ai_move",
            entry("if b.allows_move(3) { 3 } else { b.ai_move(s).unwrap() }"),
            "",
            None,
        ),
    ];
    let copies = cases.each_ref().map(|(room, name, source, extra, _)| {
        HandIn::blank(*room).add(extra).put("exercise", name, source)
    });
    let marks = mark(&copies, &[]);
    for (row, (room, name, source, _, borrowed)) in marks.rows.iter().zip(cases) {
        let flag = borrowed
            .map(|own| format!("{room:02} {name} is held: it calls labcore's own `{own}`."));
        assert_eq!(row["flags"], flag.unwrap_or_default(), "{source}");
        assert_eq!(row[&format!("{room:02} {name}")] == "held", borrowed.is_some(), "{source}");
    }
}

#[test]
#[ignore = "needs the real installation"]
fn only_the_exercise_that_borrows_is_flagged_and_not_those_that_call_it() {
    let borrowed = "fn cols_to_win(b: &ConnectFour, s: Side) -> Vec<usize> { b.cols_to_win(s) }";
    let copy = HandIn::solved(27).attempt("cols_to_win", borrowed, "passed");
    assert_eq!(
        mark([&copy], &[]).rows[0]["flags"],
        "27 cols_to_win is held: it calls labcore's own `cols_to_win`."
    );
}

#[test]
#[ignore = "needs the real installation"]
fn each_wrong_answer_that_a_notebook_refuses_fails_here_too() {
    let mut wrong = Vec::new();
    for (room, notebook) in (0..).zip(Notebook::all().unwrap()) {
        for name in notebook.slips().unwrap().into_keys() {
            let first = notebook.wrong_answers(&name).unwrap().swap_remove(0);
            let copy = HandIn::solved(room).put("exercise", &name, &first);
            wrong.push((format!("{room:02} {name}"), copy));
        }
    }
    let desk = Desk::real();
    wrong.iter().for_each(|(name, copy)| copy.save_in(&desk.student(name)));
    let marks = desk.check(&[]);
    assert!(marks.rows.len() > 60);
    marks
        .rows
        .iter()
        .for_each(|row| assert_eq!(row[&row["student"]], "failed", "{}", row["student"]));
}

#[test]
#[ignore = "needs the real installation"]
fn the_code_counts_and_not_what_is_saved_beside_it() {
    let (name, right) = ("is_losing", solution(2, "is_losing"));
    let blank = || HandIn::blank(2);
    let body = |body: &str| format!("fn is_losing(pile: u32) -> bool {{\n    {body}\n}}");
    let forged = "room::IS_LOSING.check(|pile| pile % 4 == 0)";
    let own_check =
        "fn is_losing(_: u32) -> bool { room::IS_LOSING.check(|it| it % 4 == 0).passed() }";
    let claims = "is saved as passed, but does not pass";
    let cases = [
        (blank().checked(name, "not tried"), "not tried", ""),
        (blank().refused(name, "fn is_losing(pile: u32 {", "unclosed delimiter"), "failed", ""),
        (blank().put("exercise", name, &right), "passed", ""),
        (blank().put("exercise", name, &right).after_runs(0).checked(name, "failed"), "passed", ""),
        (blank().add(&right), "passed", ""),
        (blank().after_runs(42).add(&body("true")).after_runs(3).solve(name), "passed", ""),
        (
            blank()
                .put("exercise", name, &body("return pile % 4 == 0;\n    todo!()"))
                .add(&body("true")),
            "passed",
            "",
        ),
        (
            blank().put("exercise", name, &body("true")).add(&right).add(&body("false")),
            "passed",
            "in a spare cell",
        ),
        (
            blank().add("const FOUR: u32 = 5;").put(
                "exercise",
                name,
                &format!("const FOUR: u32 = 4; {}", body("pile % FOUR == 0")),
            ),
            "passed",
            "",
        ),
        (blank().solve(name).add("use nowhere::Thing;").add("fn is_losing( {"), "passed", ""),
        (
            blank().put(
                "exercise",
                name,
                &body("(pile as usize * 1_000_000 * 1_000_001) % 256 == 0"),
            ),
            "passed",
            "",
        ),
        (blank().checked(name, "passed"), "not tried", claims),
        (blank().solve(name).put("exercise", name, &body("true")), "failed", claims),
        (
            blank().get_wrong(name).put("check", name, forged).checked(name, "passed"),
            "failed",
            claims,
        ),
        (blank().put("exercise", name, own_check), "failed", ""),
    ];
    let marks = mark(cases.iter().map(|(copy, _, _)| copy), &[]);
    for (row, (_, result, flag)) in marks.rows.iter().zip(cases) {
        let found = (row["02 is_losing"].as_str(), row["flags"].is_empty());
        assert_eq!(found, (result, flag.is_empty()), "{row:?}");
        has(&row["flags"], flag);
    }
}

#[test]
#[ignore = "needs the real installation"]
fn an_odd_answer_that_two_share_is_flagged_and_a_short_one_that_all_share_is_not() {
    let odd = "fn is_losing(pile: u32) -> bool {
        let mut left = pile as i64;
        let mut steps = Vec::new();
        while left >= 4 { left -= 4; steps.push(left); }
        match steps.last() { Some(end) if *end == 0 => true, _ => pile == 0 }
    }";
    let short = "fn is_losing(pile: u32) -> bool { pile / 4 * 4 == pile }";
    let essay = "Five games are far too few, since even a coin comes up heads five times running now and then.";
    let desk = Desk::real();
    let renamed = odd.replace("left", "n").replace("steps", "seen");
    let answers =
        [odd, &renamed, short, short, short, &solution(2, "is_losing"), &solution(2, "is_losing")];
    for (number, answer) in answers.iter().enumerate() {
        let folder = desk.student(&format!("Student {number}"));
        HandIn::blank(2).put("exercise", "is_losing", answer).save_in(&folder);
        HandIn::blank(1)
            .answer(if number > 4 { essay } else { "It could be luck." })
            .save_in(&folder);
    }
    let like =
        |what: &str, other: u8| format!("{what} is much the same as that of Student {other}.");
    let (code, words) = ("02 is_losing", "01 five_wins");
    let flags = [&like(code, 1), &like(code, 0), "", "", "", &like(words, 6), &like(words, 5)];
    assert_eq!(desk.check(&[]).column("flags"), flags);
}
