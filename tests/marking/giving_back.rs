//! What goes back to the students, and to each platform.

use crate::downloads::{packed, saying};
use crate::hand_in::{HandIn, write, zipped};
use crate::teacher::{Desk, has};
use crate::workbook::{edit_sheet, read_sheet};
use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};

const GERMAN_HEADINGS: &str = "ID,Vollständiger Name,Matrikelnummer,Status,Bewertung,Bestwertung,\
    Bewertung kann geändert werden,Zuletzt geändert (Bewertung),Feedback als Kommentar";

/// Marks a download in which the first student gets 3 points out of 5, and gives feedback.
fn give_back(files: &[(&str, Vec<u8>)], worksheet: Option<&str>) -> (Desk, String) {
    let desk = Desk::new();
    write(&desk.at("in.zip"), zipped(files));
    desk.check_at(&desk.at("in.zip"), &["--xlsx", "m.xlsx"]);
    edit_sheet(&desk.at("m.xlsx"), "Written", |rows| {
        rows[1].splice(4..6, ["3", "Well put."].map(String::from));
        rows[2].splice(4..6, ["0", "For Bo alone."].map(String::from));
    });
    let mut arguments = vec!["--xlsx", "m.xlsx", "--feedback", "back"];
    if let Some(worksheet) = worksheet {
        write(&desk.at("worksheet.csv"), format!("\u{feff}{worksheet}"));
        arguments.extend(["--worksheet", "worksheet.csv"]);
    }
    let output = desk.check_at(&desk.at("in.zip"), &arguments).said;
    assert_eq!(read_sheet(&desk.at("m.xlsx"), "Marks")[1][6..8], ["3", "5"]);
    (desk, output)
}

pub fn unzip(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let read_entry = |index| {
        let (mut entry, mut contents) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut contents).unwrap();
        (entry.name().unwrap().to_string(), contents)
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(read_entry).collect()
}

fn read_grades(desk: &Desk) -> Vec<String> {
    let text = fs::read_to_string(desk.at("back/grades.csv")).unwrap();
    text.trim_start_matches('\u{feff}').lines().map(|line| line.replace('"', "")).collect()
}

#[test]
fn each_platform_gets_its_own_names_and_its_grading_sheet() {
    let plain = "student,total,out of\nAnn Lee,3,5";
    let platforms = [
        (
            ["Ann Lee_11_assignsubmission_file/a.zip", "Bo Ost_12_assignsubmission_file/a.zip"],
            "Ann Lee_11_assignsubmission_file_feedback.html",
            Some("Ann Lee_11_assignsubmission_file_feedback.html"),
            plain,
        ),
        (
            ["leeann_LATE_11_901_a.zip", "ostbo_12_902_a.zip"],
            "leeann_LATE_11_901_feedback.html",
            Some("leeann_LATE_11_901_feedback.zip"),
            "Student,ID,Section,Matchbox Lab\nPoints Possible,,,5\nleeann,11,,3",
        ),
        (
            [
                "U_alee_attempt_2027-01-15-09-30-00_a.zip",
                "U_bost_attempt_2027-01-15-09-30-00_a.zip",
            ],
            "alee feedback.html",
            None,
            "Username,Last Name,Matchbox Lab\nalee,alee,3",
        ),
        (
            [
                "11-90 - Ann Lee - Jan 15, 2027 930 AM/a.zip",
                "12-90 - Bo - Jan 15, 2027 931 AM/a.zip",
            ],
            "Ann Lee feedback.html",
            Some("11-90 - Ann Lee - Jan 15, 2027 930 AM/feedback.html"),
            plain,
        ),
        (["Ann <Lee>/a.zip", "Bo/a.zip"], "Ann _Lee_ feedback.html", None, "Ann <Lee>,3,5"),
    ];
    for ([ann, bo], page_name, upload_name, expected_grades) in platforms {
        let (desk, _) =
            give_back(&[(ann, packed("<b>Ann's words")), (bo, packed("Bo's words"))], None);
        has(&read_grades(&desk).join("\n"), expected_grades);
        let page = fs::read_to_string(desk.at("back").join(page_name)).unwrap();
        for part in
            ["&lt;b&gt;Ann", "Your total is 3 out of 5.", "Points: 3 out of 4.", "Well put."]
        {
            has(&page, part);
        }
        assert!(!page.contains("Bo"));
        let uploads = fs::read(desk.at("back/feedback.zip")).ok().map(|bytes| unzip(&bytes));
        assert_eq!(
            uploads.map(|uploads| uploads.into_keys().next().unwrap()).as_deref(),
            upload_name
        );
    }
}

#[test]
fn canvas_gets_each_page_in_the_type_of_the_file_that_it_will_be_named_after() {
    let files = [
        ("ann_11_901_a.pdf", "%PDF".into()),
        ("ann_11_902_a.ipynb", saying("a")),
        ("bo_12_903_a.zip", packed("b")),
        ("cy_13_text.html", "<p>c</p>".into()),
        ("Di/a.ipynb", saying("d")),
    ];
    let (desk, output) = give_back(&files, None);
    let uploads = unzip(&fs::read(desk.at("back/feedback.zip")).unwrap());
    assert_eq!(
        Vec::from_iter(uploads.keys()),
        ["ann_11_902_feedback.ipynb", "bo_12_903_feedback.zip"]
    );
    let notebook: serde_json::Value =
        serde_json::from_slice(&uploads["ann_11_902_feedback.ipynb"]).unwrap();
    has(notebook["cells"][0]["outputs"][0]["data"]["text/html"].as_str().unwrap(), "Well put.");
    has(
        str::from_utf8(&unzip(&uploads["bo_12_903_feedback.zip"])["feedback.html"]).unwrap(),
        "For Bo alone.",
    );
    has(&output, "Not in grades.csv: enter these by hand\n  Di: 0 out of 5\n");
    has(&output, "Not in feedback.zip: attach these by hand\n  cy: cy feedback.html\n  Di: ");
}

#[test]
fn moodles_worksheet_is_filled_in_whatever_its_language() {
    let files = [
        ("Ann O'Lee_11_assignsubmission_file/a.ipynb", saying("a")),
        ("Bo Öst_12_assignsubmission_file/a.ipynb", saying("b")),
        ("Cy_14_assignsubmission_file/a.ipynb", saying("c")),
    ];
    let worksheet = format!(
        "{GERMAN_HEADINGS}\n\
        Teilnehmer/in12,Bo Renamed,7,Abgegeben,\"9,00\",\"15,00\",Ja,\"Montag, 4. Januar 2027, 10:37\",- Gut\n\
        Teilnehmer/in13,Di Fox,7,Keine Abgabe,,\"15,00\",Ja,-,\n\
        Teilnehmer/in11,\"Ann O’Lee\",7,Abgegeben,,\"15,00\",Ja,-,\n"
    );
    let (desk, output) = give_back(&files, Some(&worksheet));
    let expected = [
        GERMAN_HEADINGS,
        "Teilnehmer/in12,Bo Renamed,7,Abgegeben,0,00,15,00,Ja,Montag, 4. Januar 2027, 10:37,- Gut",
        "Teilnehmer/in13,Di Fox,7,Keine Abgabe,,15,00,Ja,-,",
        "Teilnehmer/in11,Ann O’Lee,7,Abgegeben,9,00,15,00,Ja,-,Your total is 3 out of 5. You passed 0 of 1 exercise.",
    ];
    assert_eq!(read_grades(&desk), expected);
    has(&output, "Not in grades.csv: enter these by hand\n  Cy: 0 out of 5\n");

    let refuse = |worksheet: &str, arguments: &[&str]| {
        write(&desk.at("worksheet.csv"), worksheet);
        let options = ["--feedback", "back", "--worksheet", "worksheet.csv"];
        desk.fails("check", &desk.at("in.zip"), &[&options, arguments].concat())
    };
    has(&refuse(&worksheet.replace("15,00", "gut\nschlecht"), &[]), "grade type to Point");
    has(&refuse(&worksheet.replace("/in1", "/in9"), &[]), "No participant or group");
    has(&refuse(&format!("Marks\n{worksheet}"), &[]), "does not begin with a row of headings");
    let keen = ("Cy_14_assignsubmission_file/b.ipynb", HandIn::blank(2).add("1").text().into());
    write(&desk.at("in.zip"), zipped(&[&files[..], &[keen]].concat()));
    has(&refuse(&worksheet, &[]), "Room 02 counts for everyone, but only 1 of 3 started it.");
}

#[test]
fn a_moodle_groups_grade_goes_to_its_members_and_never_to_the_participant_with_its_id() {
    let files = [
        ("Team A_57_assignsubmission_file/a.ipynb", saying("a")),
        ("Team B_58_assignsubmission_file/a.ipynb", saying("b")),
    ];
    let worksheet = "Identifiant,Nom complet,Statut,Groupe,Note,Note maximale,Modifiable,Modifié\n\
        Participant 57,Bo Ost,Remis,Team_B,,100.00,Oui,-\n\
        Participant 58,Cy Roe,Non remis,Team C,,100.00,Oui,-\n\
        Participant 59,Ann Lee,Remis,Team A,,100.00,Oui,-\n\
        Participant 60,Di Fox,Remis,Team A,,100.00,Oui,-\n";
    let (desk, _) = give_back(&files, Some(worksheet));
    let grades = read_grades(&desk);
    let grades: Vec<_> =
        grades[1..].iter().map(|line| line.splitn(5, ',').last().unwrap()).collect();
    assert_eq!(grades, ["0.00", "", "60.00", "60.00"].map(|grade| format!("{grade},100.00,Oui,-")));

    let (desk, _) = give_back(&files, Some(&worksheet.replace(',', ";")));
    assert_eq!(read_grades(&desk)[3], "Participant 59,Ann Lee,Remis,Team A,60.00,100.00,Oui,-");

    let (desk, output) = give_back(&files, None);
    assert_eq!(read_grades(&desk), ["student,total,out of", "Team A,3,5", "Team B,0,5"]);
    has(&output, "--worksheet");
}

#[test]
#[ignore = "needs the real installation"]
fn a_students_page_has_their_code_and_what_its_check_said() {
    let desk = Desk::real();
    HandIn::solved(2).get_wrong("is_losing").save_in(&desk.student("Ann"));
    desk.check(&["--feedback", "back"]);
    let page = fs::read_to_string(desk.at("back/Ann feedback.html")).unwrap();
    ["of 3 exercises", "<pre>fn is_losing(", "Look at <code>is_losing(", "A hint: "]
        .iter()
        .for_each(|it| has(&page, it));
}
