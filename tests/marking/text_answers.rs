//! Answers that come as a `.rs` file, as a platform's online text, or as pieces from the lab.

use crate::hand_in::{HandIn, solution, write};
use crate::teacher::{Desk, has};
use serde_json::json;

pub const RIGHT_PIECES: &[&str] = &["pile % 4 == 0"];
const ONLINE_TEXT: &str = "<p>Here is mine &amp; it works:</p><p>fn is_losing(pile: u32) -&gt; bool {<br>\
    &nbsp;&nbsp;<span style=\"color: red\">pile</span> % 4 &lt; 1 // }</p><p>}</p><p>Thanks (really</p>";

fn create_canvas_page(body: &str) -> String {
    format!(
        "<html>\n<head><title>Rooms: Bo</title></head>\n<body>\n<h1>Rooms: Bo</h1>\n<div>{body}</div></body></html>"
    )
}

#[test]
#[ignore = "needs the real installation"]
fn code_is_marked_from_a_source_file_and_from_each_platforms_text_box() {
    let desk = Desk::real();
    let both = solution(2, "is_losing") + &solution(2, "perfect_move");
    let receipt =
        format!("Name: Di (di)\r\n\r\nSubmission Field:\r\n{ONLINE_TEXT}\r\n\r\nComments:\r\nNone");
    let files = [
        ("Ann_11_assignsubmission_onlinetext/onlinetext.html", ONLINE_TEXT.to_string()),
        ("bo_12_text.html", create_canvas_page(ONLINE_TEXT)),
        ("13-902 - Cy - Jan 15, 2027 930 AM/Text.html", ONLINE_TEXT.to_string()),
        ("Rooms_di_attempt_2027-01-15-09-30-00.txt", receipt),
        ("Ed/main.rs", format!("\u{feff}#![allow(unused)]\r\n{both}\r\nfn main() {{}}")),
        ("Flo/02.rs", "fn is_losing(pile: u32) -> bool { pile == 4 }".into()),
        (
            "Gus_17_assignsubmission_file/a.ipynb",
            HandIn::blank(2).solve("losing_from_below").text(),
        ),
        ("Gus_17_assignsubmission_file/rest.rs", both),
        ("Hal/hello.rs", "fn main() {}".into()),
    ];
    files.iter().for_each(|(name, contents)| write(&desk.class().join(name), contents));
    let marks = desk.check(&[]);
    assert_eq!(marks.column("passed"), ["1", "1", "1", "1", "2", "0", "3", "0"], "{}", marks.said);
    assert_eq!(marks.of("Flo")["02 is_losing"], "failed");
    assert_eq!(marks.column("out of"), ["3"; 8], "room 21 has an `is_losing` too");
    has(&marks.of("Ann")["files"], "Here is mine & it works:");
    has(&marks.of("Hal")["files"], "hello.rs defines no exercise's function");
    let marks = desk.check(&["--rooms", "21"]);
    has(&marks.of("Ed")["files"], "main.rs was read as code for room 21");
    has(&marks.of("Flo")["files"], "02.rs was read as code for room 02");
}

#[test]
fn online_text_answers_the_only_question_or_the_one_that_it_quotes() {
    let desk = Desk::new();
    let write_text = |student: &str, html: &str| {
        write(
            &desk.student(&format!("{student}_assignsubmission_onlinetext/onlinetext.html")),
            html,
        )
    };
    write_text("Ann_11", "<p>It may be <b>luck</b>.</p><p>Play 1000 &gt; 5.</p>");
    write(&desk.student("bo_12_text.html"), create_canvas_page("<p>Too few.</p>"));
    write_text("Cy_13", "<p>See my file.</p>");
    HandIn::blank(1)
        .answer("In the notebook.")
        .save_in(&desk.student("Cy_13_assignsubmission_file"));
    let marks = desk.check(&["--xlsx", "marks.xlsx"]);
    let expected = ["It may be luck.\nPlay 1000 > 5.", "Too few.", "In the notebook."];
    assert_eq!(marks.column("01 written five_wins"), expected);
    has(&marks.of("Cy")["files"], "has text under no question: “See my file.”");

    let question = &crate::workbook::read_sheet(&desk.at("marks.xlsx"), "Written")[1][2];
    write_text("Ann_11", &format!("<p>Hello</p><p>{question}</p><p>Quoted.</p>"));
    let marks = desk.check(&["--rooms", "0-12"]);
    assert_eq!(marks.column("01 written five_wins"), ["Quoted.", "", "In the notebook."]);
    has(&marks.of("bo")["files"], "has text under no question: “Too few.”");
}

pub fn write_lab_download(desk: &Desk, student: &str, pieces: &[&str]) {
    let chosen = json!({ "is_losing": { "first": pieces, "latest": pieces, "tries": 1 } });
    let download = json!({
        "format": "matchbox-lab browser", "version": 1, "name": student, "course": student, "number": 1,
        "rooms": { "2": { "files": {}, "chosen": chosen, "written": {} } },
    });
    write(&desk.class().join(format!("{student}.json")), download.to_string());
}

#[test]
fn pieces_from_the_lab_count_in_a_class_that_works_there() {
    let desk = Desk::new();
    write_lab_download(&desk, "Ann", RIGHT_PIECES);
    write_lab_download(&desk, "Bo", RIGHT_PIECES);
    write_lab_download(&desk, "Cy", &["true"]);
    let marks = desk.check(&["--feedback", "back"]);
    assert_eq!(marks.column("02 is_losing"), ["right pieces", "right pieces", "wrong pieces"]);
    assert_eq!([marks.column("total"), marks.column("no notebook")], [["1", "1", "0"], ["0"; 3]]);
    assert!(!marks.said.contains("02 is_losing: missed"), "{}", marks.said);
    let page = std::fs::read_to_string(desk.at("back/Ann feedback.html")).unwrap();
    has(
        &page,
        "Your total is 1 out of 3. In the lab, you chose the right pieces in 1 of 1 exercise.",
    );

    desk.check(&["--xlsx", "marks.xlsx", "--chosen", "50"]);
    assert_eq!(desk.check(&["--xlsx", "marks.xlsx"]).column("total"), ["0.5", "0.5", "0"]);
}

#[test]
#[ignore = "needs the real installation"]
fn pieces_earn_nothing_in_a_class_that_types_until_the_teacher_counts_them() {
    let desk = Desk::real();
    write_lab_download(&desk, "Ann", RIGHT_PIECES);
    HandIn::solved(2).save_in(&desk.student("Bo"));
    let marks = desk.check(&[]);
    assert_eq!(marks.column("total"), ["0", "3"]);
    has(&marks.said, "Right pieces in the lab earn 0%");
    assert_eq!(desk.check(&["--chosen", "100"]).column("total"), ["1", "3"]);
}
