//! What each platform's download looks like, and whose work each file is.

use crate::hand_in::{HandIn, progress, write, zipped};
use crate::teacher::{Desk, Marks, has, said};
use std::process::Command;

const ANSWER: &str = "01 written five_wins";

pub fn saying(words: &str) -> Vec<u8> {
    HandIn::blank(1).answer(words).text().into()
}

pub fn packed(words: &str) -> Vec<u8> {
    zipped(&[("notebooks/01-ten-stones.ipynb", saying(words)), ("__MACOSX/._notebooks", vec![0])])
}

/// Marks a download, and requires the same of it once it has been unpacked.
fn marked(files: &[(&str, Vec<u8>)]) -> Marks {
    let desk = Desk::new();
    write(&desk.at("download.zip"), zipped(files));
    files.iter().for_each(|(name, contents)| write(&desk.class().join(name), contents));
    let marks = desk.check_at(&desk.at("download.zip"), &[]);
    assert_eq!(marks.rows, desk.check(&[]).rows);
    marks
}

#[track_caller]
fn expect(marks: &Marks, answers: &[(&str, &str)]) {
    let found: Vec<_> = marks.column("student").into_iter().zip(marks.column(ANSWER)).collect();
    assert_eq!(found, answers, "{}", marks.said);
}

#[test]
fn moodle_with_folders_or_without() {
    let marks = marked(&[
        ("Ann Lee_4711_assignsubmission_file/01-ten-stones.ipynb", saying("a")),
        ("Ann Lee_4711_assignsubmission_onlinetext/onlinetext.html", "<p>Hello</p>".into()),
        ("Bo Öst_4712_assignsubmission_file_/notebooks.zip", packed("b")),
        ("Cy Roe_4713_assignsubmission_file_01-ten-stones.ipynb", saying("c")),
        (
            "Cy Roe_4713_assignsubmission_file_room-01.progress.json",
            progress(1, "Yes", true).into(),
        ),
        ("Cy Roe_4714_assignsubmission_file_work.zip", packed("d")),
    ]);
    expect(
        &marks,
        &[("Ann Lee", "a"), ("Bo Öst", "b"), ("Cy Roe (4713)", "c"), ("Cy Roe (4714)", "d")],
    );
    assert_eq!(marks.column("01 clicked bet"), ["", "", "Yes", ""]);
}

#[test]
fn canvas_with_late_marks_and_with_no_names() {
    let marks = marked(&[
        ("leeann_4711_90210_01-ten-stones-2.ipynb", saying("a")),
        ("ostbo_LATE_4712_90211_hand-in-1.zip", packed("b")),
        ("LATE_4713_90212_my_2027_01_work.ipynb", saying("c")),
    ]);
    expect(&marks, &[("leeann", "a"), ("ostbo", "b"), ("Student 4713", "c")]);
    assert_eq!(
        marks.column("files").iter().map(|it| it.contains("late")).collect::<Vec<_>>(),
        [false, true, true]
    );
}

#[test]
fn canvas_with_digits_in_names_groups_and_anonymous_grading() {
    let marks = marked(&[
        ("team1_4711_90210_01.ipynb", saying("a")),
        ("team_2_4712_90211_01_ten_stones.ipynb", saying("b")),
        ("20270042_LATE_4713_90212_2027_1_work.ipynb", saying("c")),
        ("anon_aB3x9_90213_a.ipynb", saying("d")),
        ("LATE_anon_12345_90214_a.zip", packed("e")),
        ("östbo_4714_90215_1_2_notebook", saying("f")),
        ("roecy_4715_link.html", "<a href=x>".into()),
    ]);
    let expected = [
        ("20270042", "c"),
        ("östbo", "f"),
        ("roecy", ""),
        ("Student anon_12345", "e"),
        ("Student anon_aB3x9", "d"),
        ("team1", "a"),
        ("team_2", "b"),
    ];
    expect(&marks, &expected);
    for (student, id) in [("20270042", 4713), ("östbo", 4714), ("team1", 4711), ("team_2", 4712)] {
        assert_eq!(marks.of(student)["student id"], format!("canvas:{id}"));
    }
}

#[test]
fn brightspace_with_directories_or_without_and_several_attempts() {
    let marks = marked(&[
        ("11-902 - Ann-Marie Lee - Jan 9, 2027 1215 AM/z.ipynb", saying("first")),
        ("11-902 - Ann-Marie Lee - Jan 9, 2027 105 PM/a.ipynb", saying("last")),
        ("11-902 - Ann-Marie Lee - Jan 9, 2027 1130 AM/y.ipynb", saying("second")),
        ("12-902 - Bo Ost- 2 February 2027 0930 - my work - 2027.zip", packed("b")),
        ("12-902 - Bo Ost- 28 January 2027 2130 - z.ipynb", saying("early")),
        ("index.html", "<html>".into()),
    ]);
    expect(&marks, &[("Ann-Marie Lee", "last"), ("Bo Ost", "b")]);
    assert!(!marks.said.contains("index.html"));
}

#[test]
fn blackboard_in_another_language() {
    let marks = marked(&[
        ("Les 1_alee_poging_2027-01-15-09-30-00.txt", "Naam: Ann Lee (alee)".into()),
        ("Les 1_alee_poging_2027-01-15-09-30-00_a.ipynb", saying("a")),
    ]);
    expect(&marks, &[("Ann Lee", "a")]);
}

#[test]
fn of_two_zip_entries_with_one_name_the_newer_counts_in_either_order() {
    let create_cover = |name: &str| {
        let cover = serde_json::json!({
            "format": "matchbox-lab hand-in", "version": 1, "name": name, "course": "c", "number": 1,
        });
        zipped(&[("hand-in.json", cover.to_string().into_bytes()), ("a.ipynb", saying(name))])
    };
    // The writer refuses duplicates, so each second entry is renamed afterwards.
    let entries = [
        ("Ann/a.ipynb", 2027, saying("newer")),
        ("Ann/#.ipynb", 2026, saying("older")),
        ("Bo/a.ipynb", 2026, saying("older")),
        ("Bo/#.ipynb", 2027, saying("newer")),
        ("hand-in-a.zip", 2027, create_cover("Cy")),
        ("hand-in-#.zip", 2027, create_cover("Di")),
    ];
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, year, contents) in &entries {
        let time = zip::DateTime::from_date_and_time(*year, 1, 1, 0, 0, 0).unwrap();
        zip.start_file(name, zip::write::SimpleFileOptions::default().last_modified_time(time))
            .unwrap();
        std::io::Write::write_all(&mut zip, contents).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    for index in 0..bytes.len() {
        if bytes[index..].starts_with(b"#.ipynb") || bytes[index..].starts_with(b"#.zip") {
            bytes[index] = b'a';
        }
    }
    let desk = Desk::new();
    write(&desk.at("download.zip"), bytes);
    let marks = desk.check_at(&desk.at("download.zip"), &[]);
    expect(&marks, &[("Ann", "newer"), ("Bo", "newer"), ("Cy", "Cy"), ("Di", "Di")]);
    has(&marks.of("Ann")["files"], "a [duplicate 2].ipynb is another notebook for room 01");
}

#[test]
fn blackboard_with_receipts_and_two_attempts() {
    let marks = marked(&[
        (
            "Unit_1_a_lee_attempt_2027-01-15-09-30-00.txt",
            "Name: Ann Lee (a_lee)\r\nAssignment: Unit_1".into(),
        ),
        ("Unit_1_a_lee_attempt_2027-01-15-09-30-00_z.ipynb", saying("first")),
        ("Unit_1_a_lee_attempt_2027-01-16-08-00-00_a.zip", packed("second")),
        ("Unit_1_b_lee_attempt_2027-01-15-10-00-00_work.ipynb", saying("b")),
    ]);
    expect(&marks, &[("Ann Lee", "second"), ("lee", "b")]);
    has(&marks.of("Ann")["files"], "is an earlier attempt");
}

#[test]
fn teams_with_versions_and_drafts() {
    let marks = marked(&[
        ("Student Work/Submitted files/Ann Lee/Rooms/Version 2/a.ipynb", saying("early")),
        ("Student Work/Submitted files/Ann Lee/Rooms/Version 10/a.ipynb", saying("a")),
        ("Student Work/Submitted files/Bo Ost/Rooms/Version 1/notebooks.zip", packed("b")),
        ("Student Work/Working files/Bo Ost/Rooms/a.ipynb", saying("draft")),
    ]);
    expect(&marks, &[("Ann Lee", "a"), ("Bo Ost", "b")]);
}

#[test]
fn google_classroom_where_some_files_say_whose_they_are() {
    let desk = Desk::new();
    let files = [
        ("Rooms/Ann Lee - 01-ten-stones.ipynb", saying("a")),
        ("Rooms/01-ten-stones - Bo Ost.ipynb", saying("b")),
        ("Rooms/01-ten-stones(1).ipynb", saying("c")),
        ("Rooms/Cy - Roe.ipynb", saying("d")),
        ("Rooms/notebooks.zip", packed("e")),
    ];
    write(&desk.at("drive.zip"), zipped(&files));
    let marks = desk.check_at(&desk.at("drive.zip"), &[]);
    expect(&marks, &[("Ann Lee", "a"), ("Bo Ost", "b")]);
    for file in ["01-ten-stones(1).ipynb", "Cy - Roe.ipynb", "notebooks.zip"] {
        has(&marks.said, &format!("{file} does not say whose it is"));
    }
}

#[test]
fn a_students_one_file_has_their_name_their_clicks_and_its_number() {
    let desk = Desk::new();
    let hand_in = |course: &str, words: &str, name: &[&str]| {
        write(&desk.at(course).join("notebooks/01-ten-stones.ipynb"), saying(words));
        write(&desk.at(course).join("notebooks/01-ten-stones.mine-1.ipynb"), saying("given up"));
        write(&desk.at(course).join("notebooks/room-01.progress.json"), progress(1, "Yes", true));
        let mut command = Command::new(env!("CARGO_BIN_EXE_matchbox-lab"));
        let said = said(
            &command.args(["hand-in", "--dir"]).arg(desk.at(course)).args(name).output().unwrap(),
        );
        let file = said.lines().next().unwrap().strip_prefix("Hand in this file: ").expect(&said);
        std::fs::copy(file, desk.class().join(format!("hand-in-9 {words}.zip"))).unwrap();
    };
    hand_in("one", "z", &["Ann", "Lee/../x"]);
    hand_in("one", "a", &["Ann Lee/../x"]);
    hand_in("two", "b", &["Bo"]);
    hand_in("three", "c", &[]);
    let marks = desk.check(&[]);
    expect(&marks, &[("Ann Lee/../x", "a"), ("Bo", "b")]);
    assert_eq!(marks.column("01 clicked bet"), ["Yes"; 2]);
    has(&marks.said, "hand-in-9 c.zip does not say whose it is");
    expect(&desk.check_at(&desk.at("two/Bo hand-in-1.zip"), &[]), &[("Bo", "b")]);

    hand_in("four", "d", &["Bo"]);
    assert_eq!(desk.check(&[]).rows.len(), 3, "two students of one name stay two");
}

#[test]
fn nobody_vanishes_or_borrows() {
    let desk = Desk::new();
    write(&desk.student(".Dot Student").join(".work/a.ipynb"), saying("dot"));
    write(&desk.student("Ann").join("a.ipynb"), saying("a"));
    write(
        &desk.student("Bo.zip"),
        zipped(&[("..\\Ann\\b.ipynb", saying("b")), ("/c/c.ipynb", saying("c"))]),
    );
    write(&desk.student(".git").join("HEAD"), "");
    std::fs::create_dir(desk.student("Cy")).unwrap();
    #[cfg(unix)]
    for (target, link) in [("..", "Cy/up"), ("../Ann/a.ipynb", "Cy/a.ipynb"), ("Ann", "Di")] {
        std::os::unix::fs::symlink(target, desk.student(link)).unwrap();
    }
    let marks = desk.check(&[]);
    expect(&marks, &[(".Dot Student", "dot"), ("Ann", "a"), ("Bo", "c"), ("Cy", "")]);
    has(&marks.of("Bo")["files"], "points out of its folder");
    assert_eq!(marks.said.matches("is a link").count(), if cfg!(unix) { 3 } else { 0 });

    has(&desk.fails("check", &desk.at("."), &[]), "Première B seems to hold a whole class");
}

#[test]
fn an_archive_that_is_too_deep_or_too_large_is_refused_unopened() {
    let wrapped = |times| (0..times).fold(packed("deep"), |inner, _| zipped(&[("in.zip", inner)]));
    // Only its directory says how large it is.
    let boasting = |megabytes: u32| {
        let mut zip = zipped(&[("a.ipynb", saying("large"))]);
        let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&(megabytes << 20).to_le_bytes());
        zip
    };
    let desk = Desk::new();
    let files = [
        ("A.zip", wrapped(1)),
        ("B.zip", wrapped(2)),
        ("C.zip", boasting(501)),
        ("D.zip", boasting(101)),
    ];
    write(&desk.at("all.zip"), zipped(&files));
    let marks = desk.check_at(&desk.at("all.zip"), &[]);
    expect(&marks, &[("A", "deep"), ("B", ""), ("C", ""), ("D", "")]);
    for (student, why) in [("B", "is inside 3 ZIPs"), ("C", "over 500 MB"), ("D", "over 100 MB")] {
        has(&marks.of(student)["files"], why);
    }
    write(&desk.at("all.zip"), boasting(2001));
    has(&desk.fails("check", &desk.at("all.zip"), &[]), "would unpack to over 2000 MB");
}
