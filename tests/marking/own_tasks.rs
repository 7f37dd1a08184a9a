//! A teacher's own exercise and questions, made as the book says.

use crate::course::folders::{read, root};
use crate::hand_in::{HandIn, cell, write};
use crate::teacher::{Desk, has};
use serde_json::{Value, json};

const PROMPT: &str = "*Double-click here, and write your answer.*";
const TASK: &str = "Why must a pile of four always lose?";

/// The cells on the book's page, with a student's code and words in them.
fn tasks(code: &str, words: &str) -> Vec<Value> {
    let page = read(&root().join("book/own-tasks.md")).unwrap();
    let page = page.split_once("## Questions to click").unwrap().1;
    let listings = page.split("```rust").skip(1).map(|it| it.split_once('\n').unwrap().1);
    let listings = listings.map(|it| it.split("```").next().unwrap().replace("todo!()", code));
    let cells =
        [cell("markdown", "## Homework")].into_iter().chain(listings.map(|it| cell("code", &it)));
    cells.chain([cell("markdown", TASK), cell("markdown", words)]).collect()
}

/// In room 01, straight after its own written question.
fn in_room_01(code: &str, words: &str) -> HandIn {
    let mut copy = HandIn::blank(1).answer("Luck.");
    let after = copy.place("answer", "five_wins") + 1;
    copy.cells().splice(after..after, tasks(code, words));
    copy
}

fn on_its_own(code: &str, words: &str) -> String {
    let opening =
        cell("code", ":dep labcore = { path = \"../labcore\" }\nuse labcore::prelude::*;");
    json!({ "cells": ([vec![opening], tasks(code, words)].concat()) }).to_string()
}

fn clicked(choice: &str) -> String {
    let given = json!({ "id": choice, "text": "?", "right": true });
    let answers =
        json!({ "thirteen": { "question": "?", "first": given, "latest": given, "tries": 1 } });
    json!({ "format": "matchbox-lab progress", "version": 2, "room": 90, "answers": answers, "counts": {} }).to_string()
}

#[test]
#[ignore = "needs the real installation"]
fn they_are_marked_by_the_teachers_copy_in_a_room_or_in_a_notebook_of_their_own() {
    for room in ["01", "90"] {
        let make = |code, words| {
            if room == "01" { in_room_01(code, words).text() } else { on_its_own(code, words) }
        };
        let desk = Desk::real();
        write(&desk.at("mine/homework.ipynb"), make("todo!()", PROMPT).replace("Luck.", ""));
        write(&desk.student("Ann").join("a.ipynb"), make("pile.div_ceil(3)", "They mirror me."));
        write(&desk.student("Ann").join("a.json"), clicked("one"));
        // Bo has also made the check agree with him.
        write(
            &desk.student("Bo").join("b.ipynb"),
            make("pile / 3", PROMPT).replace("(pile + 2) / 3", "pile / 3"),
        );
        write(&desk.student("Bo").join("b.json"), clicked("three"));
        write(&desk.student("Cy").join("c.ipynb"), make("todo!()", PROMPT));

        let marks = desk.check(&["--master", "mine", "--feedback", "back"]);
        assert_eq!(
            marks.column(&format!("{room} fewest_turns")),
            ["passed", "failed", "not tried"]
        );
        assert_eq!(marks.column("90 clicked thirteen"), ["Take 1 (right)", "Take 3 (wrong)", ""]);
        let question = if room == "01" { "01 written question_2" } else { "90 written question_1" };
        assert_eq!(marks.column(question), ["They mirror me.", "", ""]);
        assert_eq!(marks.column("files"), [""; 3]);
        has(&marks.html, TASK);
        has(&read(&desk.at("back/Bo feedback.html")).unwrap(), "A hint: ");
    }
}

#[test]
fn with_no_master_they_are_noticed_and_are_nobodys_answer() {
    let desk = Desk::new();
    in_room_01("1", "They mirror me.").save_in(&desk.student("Ann"));
    write(&desk.student("Bo").join("b.ipynb"), on_its_own("1", PROMPT));
    let marks = desk.check(&[]);
    assert_eq!(marks.column("01 written five_wins"), ["Luck.", ""]);
    has(&marks.of("Ann")["files"], "has a task `fewest_turns` that is not the course's");
    has(&marks.of("Bo")["files"], "name your own copy with `--master`");

    for student in ["Ann", "Bo", "Cy"] {
        let mut copy = HandIn::blank(1).answer("Luck.");
        let after = copy.place("answer", "five_wins") + 1;
        copy.cells().splice(after..after, [cell("markdown", TASK), cell("markdown", student)]);
        copy.save_in(&desk.student(student));
    }
    let marks = desk.check(&[]);
    assert_eq!(marks.column("01 written five_wins"), ["Luck."; 3]);
    has(&marks.said, "so that is taken to be yours");
}

/// A notebook whose code cells are the usual first one and `sources`.
fn create_notebook(sources: &[&str]) -> String {
    let opening = ":dep labcore = { path = \"../labcore\" }\nuse labcore::prelude::*;";
    let cells = [&opening].into_iter().chain(sources).map(|source| cell("code", source));
    json!({ "cells": cells.collect::<Value>() }).to_string()
}

/// The first listing on the book's page.
fn read_table_cell() -> String {
    let page = read(&root().join("book/own-tasks.md")).unwrap();
    page.split("```rust\n").nth(1).unwrap().split("```").next().unwrap().to_string()
}

#[test]
#[ignore = "needs the real installation"]
fn a_table_in_one_cell_is_marked_by_the_masters_rows() {
    let (desk, table) = (Desk::real(), read_table_cell());
    let answer = |code: &str| create_notebook(&[&table.replace("todo!()", code)]);
    write(
        &desk.at("master.ipynb"),
        create_notebook(&[&table.replace("hint:", "99 | 2 | 50\nhint:")]),
    );
    let listed = "[(1, 3, 1), (3, 3, 1), (4, 3, 2), (10, 3, 4), (10, 5, 2)].iter()\
                  .find(|row| (row.0, row.1) == (pile, limit)).map_or(0, |row| row.2)";
    let cases = [
        (answer("pile.div_ceil(limit)"), "passed"),
        (answer("pile / limit"), "failed"),
        (answer("todo!()"), "not tried"),
        (answer("(pile"), "failed"),
        // It knows only the rows that were handed out.
        (answer(listed), "failed"),
    ];
    for (index, (notebook, _)) in cases.iter().enumerate() {
        write(&desk.student(&format!("Student {index}")).join("homework.ipynb"), notebook);
    }
    let marks = desk.check(&["--master", "master.ipynb", "--feedback", "back"]);
    assert_eq!(marks.column("50 turns_needed"), cases.map(|(_, expected)| expected));
    assert_eq!(marks.column("files"), [""; 5]);
    has(&marks.html, "turns_needed(99, 2)");
    let page = read(&desk.at("back/Student 1 feedback.html")).unwrap();
    has(&page, "turns_needed(1, 3)");
    has(&page, "A hint: Divide, and round up.");
}

#[test]
#[ignore = "needs the real installation"]
fn a_master_that_cannot_work_is_an_error_that_names_the_cause() {
    let (table, long_form) = (read_table_cell(), on_its_own("todo!()", PROMPT));
    let break_table = |from: &str, to: &str| create_notebook(&[&table.replacen(from, to, 1)]);
    let cases = [
        (long_form.replace("|pile| (pile + 2) / 3", "|_, _| 0"), "takes 2 arguments"),
        (long_form.replace("1..=30 {", "1..=30"), "has no partner"),
        (long_form.replace("check(fewest_turns)", "check(fewest_turn)"), "`fewest_turn`"),
        (long_form.replace("pile: u32", "pile: i64"), "its types are not those in the check"),
        (break_table("limit: u32", "limit: int"), "cannot find type `int`"),
        (break_table("pile: u32", "pile: &u32"), "a table cannot test this function"),
        (break_table("| 4", "| four"), "“four” is not a value of the type u32"),
        (break_table("\"#)", ")"), "has no partner"),
    ];
    let desk = Desk::real();
    HandIn::solved(1).save_in(&desk.student("Ann"));
    for (master, cause) in cases {
        write(&desk.at("master.ipynb"), master);
        let arguments = ["--master", "master.ipynb", "--csv", "marks.csv"];
        let message = desk.fails("check", &desk.class(), &arguments);
        has(&message, "master.ipynb");
        has(&message, cause);
        assert!(!desk.at("marks.csv").exists());
    }
}

#[test]
fn two_masters_with_one_number_are_refused() {
    let (desk, table) = (Desk::new(), read_table_cell());
    write(&desk.at("mine/a.ipynb"), create_notebook(&[&table]));
    write(&desk.at("mine/b.ipynb"), create_notebook(&[&table.replace("turns_needed", "other")]));
    has(&desk.fails("check", &desk.class(), &["--master", "mine"]), "a number of its own");
}
