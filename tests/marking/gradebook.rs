//! The teacher's points, maxima, weights and rooms, through every kind of marking again.

use crate::downloads::saying;
use crate::hand_in::{HandIn, cell, solution, write, zipped};
use crate::teacher::{Desk, Marks, has};
use crate::workbook::{edit_sheet, read_sheet, set_cells, set_points};
use serde_json::{Value, json};
use std::fs;

const PROMPT: &str = "*Double-click here, and write your answer.*";
const FIVE_WINS: &str = "01 five_wins";
const FIRST: &str = "Why does a pile of four lose?";
const SECOND: &str = "How many games prove a strategy?";
const INSERTED: &str = "Who should start?";

fn mark(desk: &Desk, arguments: &[&str]) -> Marks {
    desk.check(&[&["--xlsx", "marks.xlsx"], arguments].concat())
}

fn list_totals(marks: &Marks) -> Vec<String> {
    let format_row = |row: &crate::teacher::Row| {
        format!("{}: {}/{}", row["student"], row["total"], row["out of"])
    };
    marks.rows.iter().map(format_row).collect()
}

fn submit(desk: &Desk, directory: &str, answer: &str) {
    write(&desk.student(directory).join("a.ipynb"), saying(answer));
}

fn rename(desk: &Desk, from: &str, to: &str) {
    fs::rename(desk.student(from), desk.student(to)).unwrap();
}

fn get_moodle_name(name: &str, id: u32) -> String {
    format!("{name}_{id}_assignsubmission_file")
}

/// Returns a teacher's own room 90, with each question followed by its answer cell.
fn create_homework(questions: &[(&str, &str)]) -> Value {
    let mut cells = vec![cell("code", r#"static HOMEWORK: Room = Room::new("number = 90");"#)];
    for (question, answer) in questions {
        cells.extend([cell("markdown", question), cell("markdown", answer)]);
    }
    json!({ "cells": cells })
}

fn write_master(desk: &Desk, questions: &[&str]) {
    let questions: Vec<_> = questions.iter().map(|question| (*question, PROMPT)).collect();
    write(&desk.at("master.ipynb"), create_homework(&questions).to_string());
}

fn submit_homework(desk: &Desk, directory: &str, [first, second]: [&str; 2]) {
    let notebook = create_homework(&[(FIRST, first), (SECOND, second)]);
    write(&desk.student(directory).join("homework.ipynb"), notebook.to_string());
}

#[test]
fn points_and_comments_outlast_marking_again_and_no_edit_is_lost() {
    let (desk, odd_answer) = (Desk::new(), "=1+1 \u{1b}[2J _x0041_\r\n ok");
    for (student, answer) in [("Ann", odd_answer), ("Bo", "Luck."), ("Cy", "No idea.")] {
        submit(&desk, student, answer);
    }
    let path = desk.at("marks.xlsx");
    mark(&desk, &[]);
    assert_eq!(list_totals(&mark(&desk, &[]))[0], "Ann: 0/1", "unmarked questions do not count");
    assert!(!desk.at("marks.mine-1.xlsx").exists(), "a file that nobody changed is replaced");
    set_points(&path, "Written", ["Ann", FIVE_WINS, "2,5", "Say why."]);
    set_points(&path, "Written", ["Bo", FIVE_WINS, "1", ""]);
    set_points(&path, "Written", ["Cy", FIVE_WINS, "", "Ask me."]);
    edit_sheet(&path, "Written", |rows| rows[1..].reverse());
    let edited = fs::read(&path).unwrap();
    write(&desk.at("marks.csv"), "my sums");
    submit(&desk, "Bo", "Luck, mostly.");
    fs::remove_dir_all(desk.student("Cy")).unwrap();

    let marks = mark(&desk, &[]);
    assert_eq!(list_totals(&marks), ["Ann: 2.5/5", "Bo: 1/5"]);
    assert_eq!(fs::read(desk.at("marks.mine-1.xlsx")).unwrap(), edited);
    assert_eq!(fs::read_to_string(desk.at("marks.mine-1.csv")).unwrap(), "my sums");
    for report in [&marks.said, &marks.html] {
        has(report, "Cy, 01 five_wins (a comment): no one student in this download matches");
    }
    let flags = ["", "01 five_wins has changed since you gave it points."];
    assert_eq!(mark(&desk, &[]).column("flags"), flags, "the flag stays until its note is deleted");
    assert_eq!(read_sheet(&path, "Marks")[1][5..8], ["2.5", "2.5", "5"]);
    set_cells(&path, "Written", &["Bo"], &[("note", "")]);
    submit(&desk, "Cy", "No idea.");
    assert_eq!(mark(&desk, &[]).column("flags"), [""; 3]);
    let inputs: Vec<_> =
        read_sheet(&path, "Written").iter().map(|row| row[4..6].join("|")).collect();
    assert_eq!(inputs[1..], ["2.5|Say why.", "1|", "|Ask me."]);
}

#[test]
fn an_account_keeps_its_points_through_a_rename_and_a_late_namesake() {
    let desk = Desk::new();
    submit(&desk, &get_moodle_name("Ann Lee", 11), "a");
    submit(&desk, &get_moodle_name("Cy Roe", 13), "c");
    mark(&desk, &[]);
    set_points(&desk.at("marks.xlsx"), "Written", ["Ann Lee", FIVE_WINS, "3", ""]);
    set_points(&desk.at("marks.xlsx"), "Written", ["Cy Roe", FIVE_WINS, "2", ""]);
    rename(&desk, &get_moodle_name("Ann Lee", 11), &get_moodle_name("Ann Poe", 11));
    submit(&desk, &get_moodle_name("Ann Poe", 11), "a, improved");
    submit(&desk, &get_moodle_name("Cy Roe", 12), "c");
    let expected = ["Ann Poe: 3/5", "Cy Roe (12): 0/5", "Cy Roe (13): 2/5"];
    assert_eq!(list_totals(&mark(&desk, &[])), expected);

    fs::remove_dir_all(desk.student(&get_moodle_name("Cy Roe", 13))).unwrap();
    submit(&desk, &get_moodle_name("Cy Roe", 14), "other");
    let marks = mark(&desk, &[]);
    assert_eq!(marks.column("total"), ["3", "0", "0"], "no namesake inherits points");
    has(&marks.said, "Cy Roe (13), 01 five_wins (points: 2)");
}

#[test]
fn a_directory_is_recognised_in_either_unicode_form_or_by_its_answers() {
    let (desk, download) = (Desk::new(), "download.zip");
    let mark_download = |students: &[(&str, &str)]| {
        let paths: Vec<_> = students.iter().map(|(name, _)| format!("{name}/a.ipynb")).collect();
        let files = paths.iter().zip(students).map(|(path, (_, answer))| (&**path, saying(answer)));
        write(&desk.at(download), zipped(&files.collect::<Vec<_>>()));
        desk.check_at(&desk.at(download), &["--xlsx", "marks.xlsx"])
    };
    mark_download(&[("Ann", "a"), ("Bo", "b"), ("Zoé", "z")]);
    for (student, points) in [("Ann", "1"), ("Bo", "2"), ("Zoé", "3")] {
        set_points(&desk.at("marks.xlsx"), "Written", [student, FIVE_WINS, points, ""]);
    }
    let marks = mark_download(&[("Ann Lee", "a"), ("Bob", "new"), ("Zoe\u{301}", "changed")]);
    assert_eq!(list_totals(&marks), ["Ann Lee: 1/5", "Bob: 0/5", "Zoé: 3/5"]);
    has(&marks.said, "Your points for Ann now count for Ann Lee");
    has(&marks.said, "Bo, 01 five_wins (points: 2)");
}

#[test]
fn points_and_weights_stay_with_a_question_that_is_moved_or_reworded() {
    let (desk, master) = (Desk::new(), ["--master", "master.ipynb"]);
    let path = desk.at("marks.xlsx");
    write_master(&desk, &[FIRST, SECOND]);
    submit_homework(&desk, "Ann", ["They mirror me.", "No number does."]);
    mark(&desk, &master);
    set_points(&path, "Written", ["Ann", "90 question_1", "3", ""]);
    set_points(&path, "Written", ["Ann", "90 question_2", "1", ""]);
    set_cells(&path, "Tasks", &["90 question_2"], &[("maximum", "2"), ("weight", "10")]);

    for questions in [[INSERTED, FIRST, SECOND], [SECOND, INSERTED, FIRST]] {
        write_master(&desk, &questions);
        let marks = mark(&desk, &master);
        assert_eq!(list_totals(&marks), ["Ann: 13/24"]);
        assert_eq!(marks.column("flags"), [""]);
        for row in &read_sheet(&path, "Written")[1..] {
            let expected = [(FIRST, "3"), (SECOND, "1"), (INSERTED, "")];
            assert!(expected.contains(&(&row[2], &row[4])), "{row:?}");
        }
    }
    submit(&desk, "Ann", "Luck.");
    has(&mark(&desk, &[]).said, "Ann, 90 question_1 (points: 1): that task is not in the rooms");
    assert_eq!(
        list_totals(&mark(&desk, &master)),
        ["Ann: 13/25"],
        "a forgotten master loses nothing"
    );

    // A notebook from JupyterLab has cell ids, so its questions can be reworded.
    let desk = Desk::new();
    let write_with_ids = |path: &str, question: &str, answer: &str| {
        let mut notebook = create_homework(&[(question, answer)]);
        notebook["cells"][2]["id"] = "5f1c".into();
        write(&desk.at(path), notebook.to_string());
    };
    write_with_ids("master.ipynb", FIRST, PROMPT);
    write_with_ids("Première B/Ann/a.ipynb", FIRST, "They mirror me.");
    mark(&desk, &master);
    set_points(&desk.at("marks.xlsx"), "Written", ["Ann", "90 question_1", "3", ""]);
    write_with_ids("master.ipynb", "Why is four a losing pile?", PROMPT);
    write_with_ids("Première B/Ann/a.ipynb", FIRST, "They answer each move.");
    assert_eq!(list_totals(&mark(&desk, &master)), ["Ann: 3/4"]);
}

#[test]
fn a_deleted_questions_points_do_not_move_to_another_with_the_same_answer() {
    let (desk, master) = (Desk::new(), ["--master", "master.ipynb"]);
    write_master(&desk, &[FIRST, SECOND]);
    submit_homework(&desk, "Ann", ["Four.", "Four."]);
    mark(&desk, &master);
    set_points(&desk.at("marks.xlsx"), "Written", ["Ann", "90 question_1", "3", ""]);
    write_master(&desk, &[SECOND]);
    let marks = mark(&desk, &master);
    assert_eq!(marks.column("total"), ["0"]);
    has(&marks.said, "Ann, 90 question_1 (points: 3)");
}

#[cfg(unix)]
#[test]
fn a_class_servers_account_keeps_its_points_through_a_rename() {
    let desk = Desk::new();
    write(&desk.at("disks/alee/course/notebooks/a.ipynb"), saying("Luck."));
    std::os::unix::fs::symlink("../disks/alee/course", desk.student("Ann Lee")).unwrap();
    mark(&desk, &[]);
    set_points(&desk.at("marks.xlsx"), "Written", ["Ann Lee", FIVE_WINS, "3", ""]);
    rename(&desk, "Ann Lee", "Ann Poe");
    write(&desk.at("disks/alee/course/notebooks/a.ipynb"), saying("Luck, mostly."));
    assert_eq!(list_totals(&mark(&desk, &[])), ["Ann Poe: 3/5"]);
}

/// The fixture was written by the release that had version 1, and filled in with LibreOffice.
#[test]
fn a_version_1_workbook_is_migrated_even_if_the_class_and_the_master_have_changed() {
    let desk = Desk::new();
    write(&desk.at("marks.xlsx"), include_bytes!("fixtures/marks-v1.xlsx"));
    write_master(&desk, &[INSERTED, FIRST, SECOND]);
    for (name, id, answers) in [
        ("Ann Poe", 11, ["They mirror me.", "No number does."]),
        ("Cy Roe", 10, ["I am the other Cy.", "Six."]),
        ("Cy Roe", 13, ["Four is unlucky.", "Five."]),
        ("Zoe\u{301} O\u{308}st", 12, ["Any move leaves a win.", "All of them, I think."]),
    ] {
        submit_homework(&desk, &get_moodle_name(name, id), answers);
    }
    let mark = || mark(&desk, &["--master", "master.ipynb"]);
    let expected = ["Ann Poe: 9/10", "Cy Roe (10): 0/10", "Cy Roe (13): 1/10", "Zoé Öst: 2.5/10"];
    let marks = mark();
    assert_eq!(list_totals(&marks), expected);
    has(&marks.said, "90 question_3 had no maximum, and is now out of 6.");
    has(&marks.said, "Di Fox, 90 question_1 (points: 2)");
    assert_eq!(list_totals(&mark()), expected);
    let rows = read_sheet(&desk.at("marks.xlsx"), "Written");
    let comments =
        rows[1..].iter().filter(|row| !row[5].is_empty()).map(|row| [&row[0], &row[2], &row[5]]);
    let expected_comments = [["Ann Poe", FIRST, "Well put."], ["Cy Roe (13)", SECOND, "Ask me."]];
    assert_eq!(comments.collect::<Vec<_>>(), expected_comments);

    submit_homework(&desk, &get_moodle_name("Di Fox", 14), ["It is even.", "Ten."]);
    assert_eq!(mark().of("Di Fox")["total"], "2");
}

#[test]
fn points_above_the_maximum_are_queried_and_hold_back_the_feedback() {
    let desk = Desk::new();
    submit(&desk, "Ann", "Luck.");
    mark(&desk, &[]);
    set_points(&desk.at("marks.xlsx"), "Written", ["Ann", FIVE_WINS, "25", ""]);
    let query = "Ann has 25 points for 01 five_wins, which is out of 4.";
    has(&mark(&desk, &[]).html, query);
    has(
        &desk.fails("check", &desk.class(), &["--xlsx", "marks.xlsx", "--feedback", "back"]),
        query,
    );
    assert!(!desk.at("back/grades.csv").exists());
    set_points(&desk.at("marks.xlsx"), "Written", ["Ann", FIVE_WINS, "5", "A bonus point!"]);
    assert_eq!(list_totals(&mark(&desk, &["--feedback", "back"])), ["Ann: 5/5"]);
}

#[test]
fn a_workbook_that_cannot_be_read_is_refused_with_its_cause_and_left_alone() {
    let desk = Desk::new();
    let path = desk.at("marks.xlsx");
    submit(&desk, "Ann", "Luck.");
    mark(&desk, &[]);
    let original = fs::read(&path).unwrap();
    let cases: [(&dyn Fn(), &str); 7] = [
        (
            &|| set_points(&path, "Written", ["Ann", FIVE_WINS, "good", ""]),
            "“good” points for 01 five_wins (sheet Written, row 2)",
        ),
        (&|| set_cells(&path, "Tasks", &[FIVE_WINS], &[("weight", "-1")]), "the weight “-1”"),
        (
            &|| set_cells(&path, "Exercises", &["student"], &[("points", "Punkte")]),
            "the heading `points`",
        ),
        (
            &|| edit_sheet(&path, "About", |rows| rows[2][1] = "some".into()),
            "counts the rooms “some”",
        ),
        (&|| edit_sheet(&path, "About", |rows| rows[3][1] = "200".into()), "“200” per cent"),
        (&|| edit_sheet(&path, "About", |rows| rows[0][1] = "3".into()), "a later release"),
        (&|| write(&path, &original[..900]), "cannot be read as a workbook"),
    ];
    for (damage, expected) in cases {
        write(&path, &original);
        damage();
        let damaged = fs::read(&path).unwrap();
        has(&desk.fails("check", &desk.class(), &["--xlsx", "marks.xlsx"]), expected);
        assert_eq!(fs::read(&path).unwrap(), damaged);
    }
}

#[test]
fn the_workbook_remembers_the_rooms_that_count() {
    let desk = Desk::new();
    submit(&desk, "Ann", "Luck.");
    assert_eq!(list_totals(&mark(&desk, &["--rooms", "1-2"])), ["Ann: 0/4"]);
    set_points(&desk.at("marks.xlsx"), "Written", ["Ann", FIVE_WINS, "3", ""]);
    set_cells(&desk.at("marks.xlsx"), "Tasks", &[FIVE_WINS], &[("weight", "2")]);
    assert_eq!(list_totals(&mark(&desk, &[])), ["Ann: 6/12"]);
    let marks = mark(&desk, &["--rooms", "2"]);
    assert_eq!(list_totals(&marks), ["Ann: 0/3"]);
    has(&marks.said, "1 row for rooms that you did not choose");
    assert_eq!(list_totals(&mark(&desk, &["--rooms", "+1"])), ["Ann: 6/12"]);
    has(&desk.fails("check", &desk.class(), &["--rooms", "1,90"]), "Room 90 is among the rooms");
}

#[test]
fn a_clicked_question_counts_by_its_first_answer_once_it_has_a_weight() {
    let desk = Desk::new();
    let wording = r##"Room::new(r#"number = 90
        [[questions]]
        id = "thirteen"
        prompt = "What do you take?"
        choices = [{ id = "one", text = "1", reply = "", right = true }, { id = "two", text = "2", reply = "" }]"#)"##;
    write(&desk.at("master.ipynb"), json!({ "cells": [cell("code", wording)] }).to_string());
    for (student, first) in [("Ann", "one"), ("Bo", "two"), ("Cy", "forged")] {
        let create_given = |id: &str| json!({ "id": id, "text": "?", "right": true });
        let answer = json!({ "question": "?", "first": create_given(first), "latest": create_given("one"), "tries": 2 });
        let progress = json!({
            "format": "matchbox-lab progress", "version": 2, "room": 90, "answers": { "thirteen": answer }, "counts": {},
        });
        write(&desk.student(student).join("room-90.progress.json"), progress.to_string());
    }
    assert_eq!(mark(&desk, &["--master", "master.ipynb"]).column("out of"), ["0"; 3]);
    set_cells(&desk.at("marks.xlsx"), "Tasks", &["90 thirteen"], &[("weight", "2")]);
    let marks = mark(&desk, &["--master", "master.ipynb"]);
    assert_eq!(list_totals(&marks), ["Ann: 2/2", "Bo: 0/2", "Cy: 0/2"]);
}

#[test]
#[ignore = "needs the real installation"]
fn any_exercise_can_be_overridden_weighted_or_left_out() {
    let desk = Desk::real();
    let path = desk.at("marks.xlsx");
    let library_call =
        "fn is_losing(pile: u32) -> bool { winning_moves(&Stones::new(pile)).is_empty() }";
    HandIn::solved(2).get_wrong("losing_from_below").save_in(&desk.student("Ann"));
    HandIn::blank(2).put("exercise", "is_losing", library_call).save_in(&desk.student("Bo"));
    let marks = mark(&desk, &[]);
    assert_eq!(list_totals(&marks), ["Ann: 2/3", "Bo: 0/3"]);
    has(&marks.said, "02 is_losing (sheet Exercises): held for Bo.");

    set_points(&path, "Exercises", ["Ann", "02 losing_from_below", "0.5", "Nearly <there>."]);
    set_points(&path, "Exercises", ["Bo", "02 is_losing", "4", ""]);
    set_cells(&path, "Tasks", &["02 is_losing"], &[("maximum", "5")]);
    set_cells(&path, "Tasks", &["02 perfect_move"], &[("weight", "0")]);
    set_cells(&path, "Tasks", &["02 losing_from_below"], &[("weight", "3")]);
    for _ in 0..2 {
        let marks = mark(&desk, &["--feedback", "back"]);
        assert_eq!(list_totals(&marks), ["Ann: 6.5/8", "Bo: 4/8"]);
        assert_eq!(marks.column("02 score losing_from_below"), ["1.5", "0"]);
        assert!(!marks.said.contains("held for Bo"));
    }
    let page = fs::read_to_string(desk.at("back/Ann feedback.html")).unwrap();
    for part in ["Your total is 6.5 out of 8.", "Points: 0.5 out of 1.", "Nearly &lt;there&gt;."] {
        has(&page, part);
    }
    let resubmission = HandIn::blank(2).put("exercise", "is_losing", &solution(2, "is_losing"));
    resubmission.save_in(&desk.student("Bo"));
    assert_eq!(
        mark(&desk, &[]).of("Bo")["flags"],
        "02 is_losing has changed since you gave it points."
    );
}

#[test]
#[ignore = "needs the real installation, and LibreOffice"]
fn a_real_spreadsheet_computes_the_same_totals_from_the_formulas() {
    let desk = Desk::real();
    let path = desk.at("marks.xlsx");
    for (student, answer) in [("Ann", "Luck."), ("ann*", "Chance."), ("Left", "Bye.")] {
        HandIn::solved(1).answer(answer).save_in(&desk.student(student));
    }
    HandIn::solved(2).get_wrong("losing_from_below").save_in(&desk.student("Ann"));
    crate::text_answers::write_lab_download(&desk, "Cy", crate::text_answers::RIGHT_PIECES);
    mark(&desk, &["--chosen", "50"]);
    set_points(&path, "Written", ["Ann", FIVE_WINS, "2.5", ""]);
    set_points(&path, "Written", ["Left", FIVE_WINS, "4", ""]);
    set_points(&path, "Exercises", ["Ann", "02 losing_from_below", "0.25", ""]);
    set_points(&path, "Exercises", ["ann*", "01 my_strategy", "0", ""]);
    set_cells(&path, "Tasks", &["02 is_losing"], &[("maximum", "3"), ("weight", "2")]);
    fs::remove_dir_all(desk.student("Left")).unwrap();
    let marks = mark(&desk, &[]);
    assert_eq!(list_totals(&marks), ["Ann: 10.75/13", "ann*: 0/13", "Cy: 3/13"]);

    // Without its stored results, the workbook has to be recalculated.
    let stored_result = regex_lite::Regex::new("</f><v>[^<]*</v>").unwrap();
    let parts = crate::giving_back::unzip(&fs::read(&path).unwrap());
    let parts = parts.iter().map(|(name, xml)| {
        (&**name, stored_result.replace_all(str::from_utf8(xml).unwrap(), "</f>").into_owned())
    });
    write(&desk.at("bare.xlsx"), zipped(&parts.collect::<Vec<_>>()));
    let recalculated = crate::workbook::convert_with_libreoffice(&desk, "bare.xlsx", None, "csv");
    let mut reader = csv::Reader::from_reader(recalculated.as_bytes());
    let rows: Vec<crate::teacher::Row> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows, marks.rows);
}
