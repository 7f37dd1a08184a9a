//! What a student's feedback page says about an answer that does not pass.

use crate::course::folders::read;
use crate::hand_in::{HandIn, solution};
use crate::teacher::{Desk, has};
use serde::Deserialize;

/// The feedback page for each of `copies`, with the tags of its code spans as backticks.
fn render_pages(copies: impl IntoIterator<Item = HandIn>) -> Vec<String> {
    let (desk, mut student_count) = (Desk::real(), 0);
    for copy in copies {
        copy.save_in(&desk.student(&format!("Student {student_count:03}")));
        student_count += 1;
    }
    desk.check(&["--feedback", "back", "--time-limit", "2"]);
    let read_page = |index| {
        let page = read(&desk.at(&format!("back/Student {index:03} feedback.html"))).unwrap();
        assert!(!page.contains("<script"), "{page}");
        let entities =
            [("&quot;", "\""), ("&#x27;", "'"), ("&#x2f;", "/"), ("&lt;", "<"), ("&gt;", ">")];
        let replacements = [("<code>", "`"), ("</code>", "`")].into_iter().chain(entities);
        replacements.fold(page, |page, (from, to)| page.replace(from, to)).replace("&amp;", "&")
    };
    (0..student_count).map(read_page).collect()
}

fn answer_is_losing(source: &str) -> HandIn {
    HandIn::blank(2).put("exercise", "is_losing", source)
}

#[test]
#[ignore = "needs the real installation"]
fn each_rules_examples_get_its_advice_and_its_near_misses_do_not() {
    #[derive(Deserialize)]
    struct RuleFile {
        rule: Vec<Rule>,
    }
    #[derive(Deserialize)]
    struct Rule {
        advice: String,
        examples: Vec<String>,
        #[serde(default)]
        near_misses: Vec<String>,
    }
    let file: RuleFile = toml::from_str(include_str!("../../src/relay/advice.toml")).unwrap();
    let mut cases = Vec::new();
    for rule in &file.rule {
        cases.extend(rule.examples.iter().map(|cell| (rule, cell, true)));
        cases.extend(rule.near_misses.iter().take(1).map(|cell| (rule, cell, false)));
    }
    let copies = cases.iter().map(|(_, cell, _)| {
        let source = format!("fn roll(_: Dice, _: u32) -> u32 {{ let _ = {{\n{cell}\n}}; 1 }}");
        HandIn::blank(3).put("exercise", "roll", &source)
    });
    let placeholder = regex_lite::Regex::new(r"\$\{\w+\}").unwrap();
    let pages = render_pages(copies).into_iter().zip(cases);
    let errors = pages.filter_map(|(page, (rule, cell, is_example))| {
        let parts: Vec<String> = placeholder.split(&rule.advice).map(regex_lite::escape).collect();
        let has_advice = regex_lite::Regex::new(&parts.join(".*")).unwrap().is_match(&page);
        (has_advice != is_example).then(|| format!("{is_example}: {cell}\n    {}", rule.advice))
    });
    crate::course::expect_none(errors.collect()).unwrap();
}

#[test]
#[ignore = "needs the real installation"]
fn a_page_has_the_error_the_drawn_case_and_the_code_of_a_misspelt_function() {
    let answer_move = |body: &str| {
        let source = format!("fn perfect_move(game: &Stones) -> u32 {{ {body} }}");
        HandIn::blank(2).put("exercise", "perfect_move", &source)
    };
    let misspelt = "fn is_loosing(pile: u32) -> bool { pile % 4 == 0 }";
    let named = "It is called `is_loosing`, and the check looks for `is_losing`";
    let cases: [(HandIn, &[&str]); 9] = [
        (
            answer_is_losing("fn is_losing(pile: u32) -> bool {\n    pile % 4 == 0;\n}"),
            &["mismatched types", "A `;` throws the answer away"],
        ),
        (
            answer_is_losing("def is_losing(pile):\n    return pile % 4 == 0"),
            &["return pile % 4 == 0", "Rust writes a function as"],
        ),
        (answer_move("1"), &["<img ", "<th>Expected</th><th>Yours gave</th>"]),
        (answer_move("game.left() - 2"), &["<img ", "a subtraction went below zero"]),
        (answer_move("loop {}"), &["<img ", "ran out of time"]),
        (answer_move("panic!(\"<script>\")"), &["stopped with this message"]),
        (answer_is_losing(misspelt), &[misspelt, named, "works!"]),
        (HandIn::blank(2).add(misspelt), &[misspelt, named]),
        (
            answer_is_losing("fn lost(pile: u32) -> bool { pile == 4 }"),
            &["called `lost`", "is_losing(8)"],
        ),
    ];
    let pages = render_pages(cases.iter().map(|(copy, _)| copy.clone()));
    for (page, (_, expected_parts)) in pages.iter().zip(cases) {
        expected_parts.iter().for_each(|part| has(page, part));
        has(page, "You passed 0 of 3");
    }
}

#[test]
#[ignore = "needs the real installation"]
fn the_hint_is_the_one_for_the_gap_that_is_wrong() {
    // The room, the exercise, edits to its solution, and the start of the expected hint.
    type Edits = &'static [(&'static str, &'static str)];
    let cases: [(u8, &str, Edits, &str); 6] = [
        (3, "pick_drawer", &[("passed + count", "count")], "The gaps are `passed + count`"),
        (
            8,
            "share_converged",
            &[("as f64 / machines as f64", "as f64 / 2.0")],
            "Whole numbers divide",
        ),
        (8, "share_converged", &[("self_play(200)", "self_play(2)")], "It trains with"),
        (25, "minimax_value", &[("best.min(value)", "best.max(value)")], "Step 3:"),
        // Two gaps differ from the solution, and one of them is right.
        (
            25,
            "minimax_value",
            &[("return game.utility()", "return 0"), ("best.min(value)", "value.min(best)")],
            "Step 1:",
        ),
        (27, "cols_to_win", &[("trial.del_move(column);", "")], "Drop the stone with"),
    ];
    let copies = cases.map(|(room, name, edits, _)| {
        let source = edits.iter().fold(solution(room, name), |source, (from, to)| {
            assert!(source.contains(from), "{from}");
            source.replace(from, to)
        });
        HandIn::blank(room).put("exercise", name, &source)
    });
    for (page, (_, _, edits, hint)) in render_pages(copies).iter().zip(cases) {
        has(page, &format!("A hint: {hint}"));
        match edits[0].1.trim_start_matches("return ") {
            "" => has(page, "One part is missing."),
            mistake => has(
                page.split("has to change").nth(1).unwrap().split("</pre>").next().unwrap(),
                mistake,
            ),
        }
    }
}
