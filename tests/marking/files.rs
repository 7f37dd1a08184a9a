//! Messy hand-ins: each file is read correctly, or reported by name.

use crate::class::class_of_30;
use crate::hand_in::{HandIn, progress, write};
use crate::teacher::{Desk, has};
use std::fs::File;
use std::time::SystemTime;

#[test]
#[ignore = "needs the real installation"]
fn a_messy_class_is_marked_and_left_as_it_was() {
    let desk = class_of_30();
    let before = desk.snapshot();
    let marks = desk.check(&[]);
    assert!(desk.snapshot() == before);
    assert_eq!(marks.rows.len(), 30);

    for number in 2..=30 {
        let row = marks.of(&format!(" {number:02}"));
        let expected = match number {
            10 | 15 => ["no notebook"; 2],
            13 => ["held", "failed"],
            14 => ["passed", "failed"],
            _ => ["passed", ["passed", "failed", "not tried"][number % 3]],
        };
        assert_eq!([&row["02 perfect_move"], &row["02 losing_from_below"]], expected, "{number}");
        assert_eq!(row["01 my_strategy"] == "passed", number != 15, "{number}");
        assert_eq!(row["files"].is_empty(), ![3, 10, 15, 16].contains(&number), "{row:?}");
        assert_eq!(row["flags"].contains("02 "), [13, 14, 26].contains(&number), "{row:?}");
    }
    has(&marks.said, "Student 03: 02-winning-strategy-Copy1.ipynb is another notebook for room 02");
    has(&marks.said, "Student 10: 02-winning-strategy.ipynb is cut short");
    has(&marks.said, "Student 15: my work.zip cannot be opened as a ZIP");
    has(&marks.said, "02-winning-strategy-checkpoint.ipynb was used");
    has(&marks.said, "whose is this.ipynb does not say whose it is");
    has(
        &marks.said,
        "02 losing_from_below: missed by 20 of 30 (9 failed, 9 not tried, 2 no notebook)",
    );
    has(&marks.of("Student 13")["flags"], "calls labcore's own `winning_moves`");
    has(&marks.of("Student 14")["flags"], "is saved as passed, but does not pass");
    assert_eq!(["06", "26"].map(|it| &marks.of(it)["02 is_losing"]), ["passed", "not tried"]);
    for reason in
        ["mismatched types", "has no partner", "gave no answer in", "overflowed its stack"]
    {
        has(&marks.html, reason);
    }
    has(&marks.html, "<b>Student 23</b><pre>fn ai_move(board: &amp;ConnectFour");
    assert!(!marks.said.contains("02 is_losing: missed"), "most passed it");
    assert!(!marks.said.contains("03 roll: missed"), "only one student has reached it");
}

#[test]
#[ignore = "needs the real installation"]
fn a_notebook_is_read_whatever_it_is_called_and_however_it_was_saved() {
    let text = HandIn::solved(1).answer("Déjà vu").text();
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let copies: [(&str, Vec<u8>); 5] = [
        ("02-winning-strategy.IPYNB", text.clone().into()),
        ("deep/in a/folder/work", text.clone().into()),
        ("work.json", utf_16),
        ("a.ipynb", text.replace("\\n", "\\r\\n").into()),
        ("b.ipynb", text.replace("\"tags\"", "\"lost\"").into()),
    ];
    let desk = Desk::real();
    for (number, (name, bytes)) in copies.iter().enumerate() {
        write(&desk.student(&format!("Student {number}")).join(name), bytes);
    }
    let marks = desk.check(&[]);
    assert_eq!(marks.rows.len(), copies.len());
    for row in &marks.rows {
        let read =
            ["01 my_strategy", "01 written five_wins", "flags", "files"].map(|key| &row[key]);
        assert_eq!(read, ["passed", "Déjà vu", "", ""], "{row:?}");
    }
}

#[test]
#[ignore = "needs the real installation"]
fn each_bad_file_is_named_with_its_cause_and_stops_nothing() {
    let changed = |change: fn(&mut HandIn)| {
        let mut copy = HandIn::solved(2);
        change(&mut copy);
        copy.text()
    };
    let later = "comes from another release";
    let bad = [
        ("a.ipynb", String::new(), "is empty"),
        ("b.ipynb", "<html>Sign in</html>".into(), "is damaged"),
        ("c.ipynb", "[1, 2]".into(), "is not a notebook"),
        ("d.ipynb", "[".repeat(100_000), "is damaged"),
        (
            "e.ipynb",
            changed(|copy| {
                copy.json["metadata"] = 3.into();
                copy.cells().retain(|cell| !cell["source"].to_string().contains(":dep"));
            }),
            "names no room",
        ),
        (
            "two rooms.ipynb",
            changed(|copy| {
                copy.json["metadata"] = 3.into();
                copy.cells().append(HandIn::solved(3).cells());
            }),
            "names no room",
        ),
        (
            "f.ipynb",
            changed(|copy| copy.json["metadata"]["matchbox_lab"]["room"] = 258.into()),
            "is for room 258",
        ),
        (
            "g.ipynb",
            changed(|copy| copy.json["metadata"]["matchbox_lab"]["version"] = 2.into()),
            later,
        ),
        ("room-04.progress.json", progress(4, "Yes", true).replace("lab", "lob"), "is damaged"),
        ("room 2.pdf", "%PDF-1.7".into(), "is not a notebook"),
        ("room-02.progress.json", progress(2, "Yes", true)[..40].into(), "is cut short"),
        (
            "room-03.progress.json",
            progress(3, "Yes", true).replace("\"version\":1", "\"version\":3"),
            later,
        ),
    ];
    let desk = Desk::real();
    let folder = desk.student("Student 01");
    bad.iter().for_each(|(name, contents, _)| write(&folder.join(name), contents));
    HandIn::solved(1).save_in(&folder);
    #[cfg(unix)]
    std::os::unix::fs::symlink(&folder, folder.join("again")).unwrap();

    let marks = desk.check(&[]);
    assert_eq!([&marks.rows[0]["passed"], &marks.rows[0]["01 my_strategy"]], ["1", "passed"]);
    for (name, _, cause) in bad {
        has(&marks.said, &format!("Student 01: {name} {cause}"));
        has(&marks.html, &format!("Student 01: {name} {cause}"));
    }
}

#[test]
#[ignore = "needs the real installation"]
fn of_two_copies_the_further_counts_and_then_the_newer() {
    let desk = Desk::real();
    let half = HandIn::blank(2).solve("is_losing");
    let pairs = [
        ("Further", HandIn::solved(2), half),
        ("Newer", HandIn::solved(1).answer("old"), HandIn::solved(1).answer("new")),
    ];
    for (student, old, new) in pairs {
        let folder = desk.student(student);
        write(&folder.join("new.ipynb"), new.text());
        write(&folder.join("old.ipynb"), old.text());
        let file = File::options().write(true).open(folder.join("old.ipynb")).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    let marks = desk.check(&[]);
    assert_eq!(marks.of("Further")["passed"], "3");
    has(
        &marks.of("Further")["files"],
        "new.ipynb is another notebook for room 02, and was left aside for old.ipynb",
    );
    assert_eq!(marks.of("Newer")["01 written five_wins"], "new");
}

#[test]
#[ignore = "needs the real installation"]
fn a_whole_course_folder_shows_only_the_rooms_that_were_started() {
    let desk = Desk::real();
    let course = desk.student("Student 01").join("matchbox-lab-course");
    HandIn::whole_course().iter().for_each(|copy| copy.save_in(&course.join("notebooks")));
    HandIn::solved(1).save_in(&course.join("notebooks"));
    write(&course.join("labcore/Cargo.toml"), "[package]");
    write(&course.join(".matchbox-lab.json"), "{}");
    write(&course.join("notebooks/machine.json"), r#"{"format": "matchbox-lab machine"}"#);
    let marks = desk.check(&[]);
    assert_eq!(["passed", "not tried", "files"].map(|key| &marks.rows[0][key]), ["1", "0", ""]);
    has(&desk.fails("check", &course, &[]), "is one course folder, not a class");
}

#[test]
#[ignore = "needs the real installation"]
fn a_wrong_folder_or_destination_is_refused_with_its_cure() {
    let desk = Desk::real();
    for command in ["check", "tournament"] {
        has(
            &desk.fails(command, &desk.at("nowhere"), &[]),
            "one subfolder or ZIP for each student",
        );
        has(&desk.fails(command, &desk.class(), &[]), "has no students' folders");
    }
    HandIn::solved(27).save_in(&desk.student("Student 01"));
    HandIn::blank(28).save_in(&desk.student("Student 02"));
    let before = desk.snapshot();
    has(&desk.fails("tournament", &desk.class(), &[]), "has 1 player");
    has(&desk.fails("check", &desk.class(), &["--csv", "."]), "it is a folder");
    let one_file = ["--csv", "Marks.html", "--html", "./marks.html"];
    has(&desk.fails("check", &desk.class(), &one_file), "another output has that name");
    has(
        &desk.fails("check", &desk.class(), &["--feedback", "Première B/back"]),
        "among the hand-ins",
    );
    let theirs = desk.student("Student 02").join("28-tournament.ipynb");
    has(
        &desk.fails("check", &desk.class(), &["--html", theirs.to_str().unwrap()]),
        "a student's work",
    );
    assert!(desk.snapshot() == before);
}
