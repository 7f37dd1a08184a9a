//! Choosing rooms, `reset` and `book`.

use crate::stage::{Stage, said};
use std::fs;

#[test]
fn reset_restores_a_room_and_keeps_every_earlier_copy() {
    let stage = Stage::ready();
    let at = |name: &str| stage.course.join("notebooks").join(name);
    let fresh = fs::read(at("00-start.ipynb")).unwrap();
    assert!(stage.succeeds(&["reset", "0"]).contains("nothing to reset"));

    for (number, room) in [(1, "00"), (2, "00-start.ipynb")] {
        fs::write(at("00-start.ipynb"), format!("work {number}")).unwrap();
        fs::write(at("room-00.progress.json"), format!("clicks {number}")).unwrap();
        stage.succeeds(&["reset", room]);
        assert_eq!(fs::read(at("00-start.ipynb")).unwrap(), fresh);
        assert!(!at("room-00.progress.json").exists());
    }
    for number in [1, 2] {
        let read = |name: String| fs::read_to_string(at(&name)).unwrap();
        assert_eq!(read(format!("00-start.mine-{number}.ipynb")), format!("work {number}"));
        assert_eq!(
            read(format!("room-00.progress.mine-{number}.json")),
            format!("clicks {number}")
        );
    }
}

#[test]
fn reset_refuses_an_unknown_room_or_a_folder_without_a_course() {
    let stage = Stage::new();
    stage.fails(&["reset", "99"], &["no room \"99\"", "00"]);
    stage.fails(&["reset", "0", "--dir", "elsewhere"], &["no course in elsewhere"]);
    assert!(!stage.at("elsewhere").exists());
}

#[test]
fn the_book_needs_only_mdbook_and_leaves_other_files_alone() {
    let stage = Stage::new();
    stage.put("my site/notes.txt", "mine");
    stage.succeeds(&["book", "--without=lab", "--out", "my site"]);
    stage.succeeds(&["book", "--without=lab", "--out", "my site"]);
    assert_eq!(stage.calls(), ["build-mdbook", "book", "book"]);
    assert!(stage.at("my site/index.html").is_file());
    assert!(stage.at("my site/notes.txt").is_file());

    stage.put("other site/index.html", "mine");
    stage.fails(&["book", "--without=lab", "--out", "other site"], &["index.html", "empty folder"]);
    assert_eq!(fs::read_to_string(stage.at("other site/index.html")).unwrap(), "mine");
}

fn rooms_in(stage: &Stage) -> String {
    let names = fs::read_dir(stage.course.join("notebooks")).unwrap();
    let mut rooms: Vec<_> =
        names.map(|it| it.unwrap().file_name().to_string_lossy()[..2].to_string()).collect();
    rooms.sort();
    rooms.join(" ")
}

#[test]
fn the_chosen_rooms_are_remembered_and_a_deleted_one_stays_deleted() {
    let stage = Stage::ready();
    let at = |name: &str| stage.course.join("notebooks").join(name);
    let after = |arguments: &[&str]| (stage.succeeds(arguments), rooms_in(&stage)).1;
    fs::write(at("10-hexapawn.ipynb"), "work").unwrap();
    assert_eq!(after(&["setup", "--rooms", "0-2,07"]), "00 01 02 07 10");
    fs::remove_file(at("01-ten-stones.ipynb")).unwrap();
    assert_eq!(after(&["setup"]), "00 02 07 10");
    assert_eq!(after(&["setup", "--rooms", "+3,10"]), "00 02 03 07 10");
    assert_eq!(after(&["setup", "--rooms", "+1"]), "00 01 02 03 07 10");
    assert_eq!(after(&["setup", "--rooms", "all"]).split(' ').count(), 35);
    assert_eq!(fs::read_to_string(at("10-hexapawn.ipynb")).unwrap(), "work");
    for wrong in ["7-3", "0-99", "1,,2", "seven"] {
        assert!(said(&stage.run(&["setup", "--rooms", wrong])).contains("from 0 to 34"), "{wrong}");
    }
}

#[test]
fn a_shared_installations_rooms_are_every_students() {
    let stage = Stage::new();
    for (chosen, rooms) in [("0-1", "00 01"), ("+4", "00 01 04")] {
        stage.succeeds(&["setup", "--shared", stage.home.to_str().unwrap(), "--rooms", chosen]);
        stage.succeeds(&["setup"]);
        assert_eq!(rooms_in(&stage), rooms);
    }
}
