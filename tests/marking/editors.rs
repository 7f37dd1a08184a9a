//! The same work, as other editors and earlier releases save it, gets the same marks.

use crate::course::notebook;
use crate::hand_in::{HandIn, write};
use crate::teacher::{Desk, Row};
use serde_json::{Value, json};
use std::path::Path;

type Change = fn(&mut Value);

fn each_cell(notebook: &mut Value, change: impl Fn(&mut Value)) {
    notebook["cells"].as_array_mut().unwrap().iter_mut().for_each(change);
}

fn source(cell: &Value) -> String {
    match &cell["source"] {
        Value::Array(lines) => lines.iter().map(|line| line.as_str().unwrap()).collect(),
        whole => whole.as_str().unwrap().to_string(),
    }
}

fn as_one_string(notebook: &mut Value) {
    each_cell(notebook, |cell| cell["source"] = source(cell).into());
}

fn as_vs_code(notebook: &mut Value) {
    notebook["metadata"]["language_info"] = json!({ "name": "rust" });
    each_cell(notebook, |cell| {
        cell["metadata"]["vscode"] = json!({ "languageId": "rust" });
        cell["source"] = source(cell).replace('\n', "\r\n").split_inclusive('\n').collect();
    });
}

fn as_colab(notebook: &mut Value) {
    notebook["metadata"] = json!({ "colab": { "provenance": [] } });
    notebook["nbformat_minor"] = 0.into();
    each_cell(notebook, |cell| {
        let id = cell.as_object_mut().unwrap().remove("id");
        cell["metadata"] = json!({ "id": id, "outputId": "0" });
    });
}

fn with_decimal_points(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(with_decimal_points),
        Value::Object(fields) => fields.values_mut().for_each(with_decimal_points),
        Value::Number(number) => *json = number.as_f64().into(),
        _ => {}
    }
}

/// No tags, no ids and no metadata at all, and a line ending added to each cell.
fn stripped(notebook: &mut Value) {
    notebook["metadata"] = json!({});
    each_cell(notebook, |cell| {
        cell.as_object_mut().unwrap().remove("id");
        cell["metadata"] = json!({});
        cell["source"] = format!("{}\n", source(cell)).into();
    });
}

#[test]
#[ignore = "needs the real installation"]
fn every_room_gets_the_same_marks_however_it_was_saved() {
    let editors: [(&str, Change); 6] = [
        ("JupyterLab", |_| {}),
        ("One string", as_one_string),
        ("VS Code", as_vs_code),
        ("Colab", as_colab),
        ("Decimal points", with_decimal_points),
        ("Stripped", stripped),
    ];
    let desk = Desk::real();
    for (number, copy) in HandIn::whole_course().into_iter().enumerate() {
        let copy = copy.solve_all().answer("Déjà vu");
        for (editor, change) in editors {
            let mut saved = copy.clone();
            change(&mut saved.json);
            saved.save_in(&desk.student(editor));
        }
        let windows = format!("\u{feff}{}", copy.text().replace('\n', "\r\n"));
        let utf_16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
        for (editor, bytes) in [
            ("Notepad", windows.clone().into_bytes()),
            ("PowerShell", utf_16(u16::to_le_bytes)),
            ("Big end first", utf_16(u16::to_be_bytes)),
        ] {
            write(&desk.student(editor).join(format!("{number}.ipynb")), bytes);
        }
    }
    let marks = desk.check(&[]);
    let usual = marks.of("JupyterLab");
    assert_eq!(["failed", "not tried", "no notebook"].map(|mark| &usual[mark]), ["0"; 3]);
    assert_eq!(marks.rows.len(), 9);
    for row in &marks.rows {
        let differs = |(heading, value): &(&String, &String)| usual[*heading] != **value;
        let mut differences: Row =
            row.iter().filter(differs).map(|(key, value)| (key.clone(), value.clone())).collect();
        differences.remove("student");
        differences.remove("student id");
        assert_eq!(differences, Row::new(), "{}", row["student"]);
    }
}

#[test]
#[ignore = "needs the real installation"]
fn work_saved_in_format_1_is_still_marked() {
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1/notebooks");
    let desk = Desk::real();
    for name in ["01-ten-stones.ipynb", "room-01.progress.json"] {
        write(&desk.student("Student 01").join(name), std::fs::read(saved.join(name)).unwrap());
    }
    let marks = desk.check(&[]);
    let headings = ["01 my_strategy", "01 clicked bet", "01 written five_wins", "files"];
    let read = headings.map(|heading| &marks.rows[0][heading]);
    assert_eq!(read, ["passed", "About 80", "Five wins can be luck.", ""]);
}

#[test]
#[ignore = "needs the real installation"]
fn the_first_releases_solved_notebooks_pass_each_exercise_that_they_have() {
    let desk = Desk::real();
    let released = notebook::paths_in(notebook::RELEASED);
    for path in &released {
        write(
            &desk.student("Student 01").join(path.file_name().unwrap()),
            std::fs::read(path).unwrap(),
        );
    }
    let marks = desk.check(&[]);
    let notebooks = released.iter().map(|path| notebook::Notebook::load(path).unwrap());
    let exercises: usize = notebooks.map(|it| it.tagged("exercise").count()).sum();
    let read = ["passed", "failed", "flags", "files"].map(|heading| &marks.rows[0][heading]);
    assert_eq!(read, [&exercises.to_string(), "0", "", ""]);
}
