//! Students' words stay text: on the terminal, in the page and in a spreadsheet.

use crate::class::{ACCENTS, FORMULA, SCRIPT};
use crate::hand_in::{HandIn, progress, write};
use crate::teacher::{Desk, has};
use crate::workbook::convert_with_libreoffice;

fn awkward_class() -> Desk {
    let desk = Desk::new();
    let answers = [
        (ACCENTS, "Très bien; \"ça\" va,\n好"),
        (FORMULA, "=6*7"),
        (SCRIPT, "<img src=x onerror=\"alert(1)\">"),
        ("-Student 13", "@SUM(1,2) \u{1b}[2J"),
        ("Zed's team", "+6*7 is fine;=1+1;ok\n=2+2;\"=3+3"),
    ];
    for (student, words) in answers {
        HandIn::blank(1).answer(words).save_in(&desk.student(student));
    }
    write(&desk.student(SCRIPT).join("room-01.progress.json"), progress(1, "<img src=y>", true));
    desk
}

#[test]
fn the_terminal_gets_no_control_characters() {
    let said = awkward_class().succeeds("check", &[]);
    assert!(said.contains("@SUM") && !said.contains('\u{1b}'));
}

#[test]
fn the_page_holds_no_markup_of_a_students() {
    let html = awkward_class().check(&[]).html;
    assert!(!html.contains("<script") && !html.contains("<img"));
    has(&html, "&lt;img src=x onerror=&quot;alert(1)&quot;&gt;");
    has(&html, "&lt;img src=y&gt;");
    has(&html, ACCENTS);
}

#[test]
fn the_csv_is_marked_as_utf_8_and_holds_no_formula() {
    let marks = awkward_class().check(&[]);
    assert!(marks.csv.starts_with("\u{feff}\"student\",".as_bytes()));
    let names: Vec<&String> = marks.rows.iter().map(|row| &row["student"]).collect();
    assert_eq!(names, ["'-Student 13", "'=Student 11", ACCENTS, SCRIPT, "Zed's team"]);
    assert_eq!(marks.of(ACCENTS)["01 written five_wins"], "Très bien; \"ça\" va,\n好");
    let mut cells = marks.rows.iter().flat_map(|row| row.values());
    assert_eq!(cells.find(|cell| cell.starts_with(['=', '+', '-', '@'])), None);
}

#[test]
#[ignore = "needs LibreOffice"]
fn a_real_spreadsheet_shows_the_accents_and_runs_nothing() {
    let desk = awkward_class();
    desk.check(&["--xlsx", "marks.xlsx"]);
    let opened = |file, filter| convert_with_libreoffice(&desk, file, filter, "fods");
    // What its import dialogue asks for: the separator, quotation marks and UTF-8.
    assert!(!opened("marks.csv", Some("--infilter=CSV:59,34,76")).contains("table:formula"));
    for (file, filter) in [("marks.csv", Some("--infilter=CSV:44,34,76")), ("marks.xlsx", None)] {
        let sheet = opened(file, filter);
        // Each of the workbook's own formulas refers to a cell, and none of the students' does.
        for formula in sheet.split("table:formula=\"").skip(1) {
            let formula = formula.split('"').next().unwrap();
            assert!(filter.is_none() && formula.contains('['), "{formula}");
        }
        has(&sheet, "<text:p>student</text:p>");
        has(&sheet, &format!("<text:p>{ACCENTS}</text:p>"));
        has(&sheet, "=Student 11</text:p>");
        has(&sheet, "office:value-type=\"float\" office:value=\"1\"");
    }
}
