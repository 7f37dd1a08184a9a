//! Oversized files are refused before they are parsed, and stop nobody else's marks.

use crate::downloads::saying;
use crate::hand_in::{HandIn, cell, write};
use crate::teacher::{Desk, has};

#[test]
fn an_oversized_cell_or_file_is_named_and_the_rest_is_marked() {
    let desk = Desk::new();
    let add_cells = |source: &str, count: usize| {
        let mut copy = HandIn::blank(1).answer("Luck.");
        copy.cells().extend(vec![cell("code", source); count]);
        copy.json.to_string()
    };
    let cases = [
        ("a.ipynb", add_cells(&"1,".repeat(3 << 20), 1), "has over 1 MB in cell", "Luck."),
        ("b.ipynb", add_cells(&"x".repeat(900_000), 5), "has over 4 MB of code and text", ""),
        ("c.ipynb", add_cells("", 2_001), "has over 2000 cells", ""),
        ("d.ipynb", format!("[{}0]", "{\"a\":0},".repeat(200_000)), "has too many lines", ""),
        ("e.rs", "fn a() {}\n".repeat(200_000), "is over 1 MB of text", ""),
    ];
    for (name, contents, ..) in &cases {
        write(&desk.student(&name[..1]).join(name), contents);
    }
    write(&desk.student("z").join("z.ipynb"), saying("Fine."));
    let marks = desk.check(&[]);
    for (row, (name, _, cause, answer)) in marks.rows.iter().zip(cases) {
        has(&row["files"], &format!("{name} {cause}"));
        assert_eq!(row["01 written five_wins"], answer);
    }
    assert_eq!(marks.rows[5]["01 written five_wins"], "Fine.");
}

#[test]
fn many_files_that_are_each_within_the_limit_are_refused_together() {
    let desk = Desk::new();
    let comment = format!("// {}", "x".repeat(900_000));
    for name in ["a", "b", "c", "d", "e"] {
        let copy = HandIn::blank(1).answer("Luck.").add(&comment);
        write(&desk.student("Ann").join(name).with_extension("ipynb"), copy.text());
    }
    let marks = desk.check(&[]);
    has(&marks.rows[0]["files"], "e.ipynb was not marked: with it, this student has over 4 MB");
    assert_eq!(marks.rows[0]["01 written five_wins"], "Luck.");
}

#[test]
fn a_long_output_costs_no_marks() {
    let desk = Desk::new();
    let mut copy = HandIn::blank(1).answer("Luck.").add("loop { println!(\"{{a, b}}\"); }");
    let output = serde_json::json!({ "output_type": "stream", "text": vec!["{a, b}\n"; 500_000] });
    copy.cells().last_mut().unwrap()["outputs"] = vec![output].into();
    copy.save_in(&desk.student("Ann"));
    let marks = desk.check(&[]);
    assert_eq!([&marks.rows[0]["01 written five_wins"], &marks.rows[0]["files"]], ["Luck.", ""]);
}

/// The master is a pipe, so the signal arrives at a known point: before the class is read.
#[cfg(unix)]
#[test]
fn an_interrupt_stops_the_reading_and_nothing_is_written() {
    use std::io::Write;
    let desk = Desk::new();
    write(&desk.student("Ann").join("a.ipynb"), saying("Luck."));
    let pipe = desk.at("master.ipynb");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut command = desk.command("check", &desk.class());
    command.args(["--master", "master.ipynb", "--xlsx", "marks.xlsx"]);
    let child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let mut master = std::fs::File::options().write(true).open(&pipe).unwrap();
    let pid = rustix::process::Pid::from_child(&child);
    rustix::process::kill_process(pid, rustix::process::Signal::INT).unwrap();
    master.write_all(HandIn::blank(1).text().as_bytes()).unwrap();
    drop(master);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert!(!desk.at("marks.xlsx").exists());
}
