//! The lab in the book, in Chromium and Firefox. The scripts are in `in-the-book/`.

use crate::course::process::capture_stdout;
use crate::{ONE_AT_A_TIME, home, scripts_folder};
use anyhow::{Result, ensure};
use labcore::prelude::*;
use serde_json::json;
use std::fs;
use std::process::Command;

/// Several games against the front page's machine, with each click's picture.
fn played_natively() -> Result<serde_json::Value> {
    let machine = Matchboxes::new(Stones::new(8)).multiply(2.0, 0.3).learn_from_both();
    let board = play(&Stones::new(8), &machine);
    let mut clicks = Vec::new();
    for count in 0..16 {
        let buttons = board.buttons();
        let takes: Vec<&String> = buttons.iter().filter(|it| it.starts_with("Take")).collect();
        let label = takes.get(count % takes.len().max(1)).copied().unwrap_or(&buttons[0]);
        board.click(label)?;
        clicks.push(json!({ "label": label, "html": board.panel().html() }));
    }
    ensure!(machine.games() > 3, "the machine has hardly learnt");
    Ok(clicks.into())
}

#[test]
#[ignore = "needs Chromium, Firefox and Node.js, and the network the first time"]
fn every_room_plays_and_a_students_download_is_marked() -> Result<()> {
    let _turn = ONE_AT_A_TIME.lock();
    let (desk, scripts, home) = (tempfile::tempdir()?, scripts_folder()?, home()?);
    let at = |name: &str| desk.path().join(name);
    let command = |words: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_matchbox-lab"));
        capture_stdout(command.args(words).env("MATCHBOX_LAB_HOME", &home).current_dir(&desk))
    };
    let script = |name: &str, argument: &std::ffi::OsStr| {
        let mut node = Command::new("node");
        node.arg(format!("in-the-book/{name}")).arg(at("book")).arg(argument);
        node.current_dir(&scripts).spawn()
    };
    command(&["book", "--out", "book"])?;
    fs::create_dir(at("class"))?;
    fs::write(at("native.json"), played_natively()?.to_string())?;
    let mut failed_scripts = Vec::new();
    for name in ["rooms.mjs", "restoring.mjs", "pages.mjs"] {
        let running = [script(name, "chromium".as_ref())?, script(name, "firefox".as_ref())?];
        let successes = running.map(|mut node| node.wait().is_ok_and(|status| status.success()));
        failed_scripts.extend(successes.contains(&false).then_some(name));
    }
    for name in ["student.mjs", "log.test.mjs"] {
        let status = script(name, desk.path().as_os_str())?.wait()?;
        failed_scripts.extend((!status.success()).then_some(name));
    }
    ensure!(failed_scripts.is_empty(), "{failed_scripts:?} failed: see above");

    command(&["check", "class", "--csv", "marks.csv"])?;
    let mut sheet = csv::Reader::from_path(at("marks.csv"))?;
    let row: std::collections::HashMap<String, String> =
        sheet.deserialize().next().expect("a row")?;
    let read =
        ["student", "passed", "chosen right", "01 written five_wins", "files"].map(|it| &row[it]);
    assert_eq!(read, ["Student 01", "0", "1", "It may be <b>luck</b>.", ""]);
    let chosen = &row["01 chosen my_strategy"];
    assert!(chosen.contains("(wrong); then") && !row["01 clicked bet"].is_empty(), "{row:?}");
    Ok(())
}
