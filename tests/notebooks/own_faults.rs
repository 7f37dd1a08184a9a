//! Proof that these tests can fail: notebooks with faults put in on purpose.

use crate::claim::Claim;
use crate::course::cell::CHECK_TYPE;
use crate::course::notebook::Notebook;
use crate::worker::Worker;
use crate::{lint, picture, run};
use anyhow::{Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

fn notebook(cells: &[Value]) -> Notebook {
    Notebook::new("99-faults".to_owned(), json!({ "cells": cells }))
}

fn prose(source: &str) -> Value {
    json!({ "cell_type": "markdown", "source": source })
}

fn code(source: &str) -> Value {
    json!({ "cell_type": "code", "source": source, "outputs": [] })
}

fn tagged(tag: &str, source: &str) -> Value {
    let mut cell = code(source);
    cell["metadata"] = json!({ "tags": [tag], "matchbox_lab": { "name": "double" } });
    cell
}

fn holds(text: &str, parts: &[&str]) -> Result<()> {
    for part in parts {
        ensure!(text.contains(part), "expected {part:?} in:\n{text}");
    }
    Ok(())
}

fn fails_with(result: Result<()>, parts: &[&str]) -> Result<()> {
    match result {
        Ok(()) => bail!("a fault went unnoticed: {parts:?}"),
        Err(error) => holds(&format!("{error:#}"), parts),
    }
}

pub fn in_form() -> Result<()> {
    let mut saved = code("1 + 1");
    saved["execution_count"] = json!(1);
    let faulty = notebook(&[
        saved,
        tagged("exercise", "fn double() {}"),
        prose("[On](98-gone.ipynb), [up](../Cargo.toml), and book/gone.md."),
    ]);
    let form = [
        "/metadata/matchbox_lab/room must be 99",
        "lacks `room::open()`",
        "saved with its output",
        "an id of its own",
        "needs a `todo!()`",
        "needs its task",
        "must be its check",
        "book/solutions/99/double.rs is missing",
        "no wrong answer for double",
    ];
    fails_with(lint::form(&faulty), &form)?;
    let links = ["98-gone.ipynb leads", "../Cargo.toml", "no book/gone.md"];
    fails_with(lint::links(&faulty), &links)
}

pub fn in_pictures() -> Result<()> {
    let svg = BASE64_STANDARD.encode(r#"<svg viewBox="0 0 300 100"><g/></svg>"#);
    let image =
        format!(r#"<img class="mbl-picture" alt="A box" src="data:image/svg+xml;base64,{svg}">"#);
    holds(&picture::from_html(&image)?, &["<title>A box</title>\n<g/>"])?;
    let two_rows = [r#"viewBox="0 0 612 212""#, r#"x="0" y="112""#];
    holds(&picture::from_html(&image.repeat(3))?, &two_rows)?;
    ensure!(!picture::lacks_alt_text(&image));
    ensure!(picture::lacks_alt_text(&image.replace("A box", "")));
    fails_with(picture::from_html("<p>Text</p>").map(drop), &["no picture"])
}

pub fn in_cells(worker: &mut Worker) -> Result<()> {
    let verdict = json!({
        "version": 1, "room": 99, "exercise": "double",
        "result": "passed", "message": "Well done",
    });
    let bundle = format!("EVCXR_BEGIN_CONTENT {CHECK_TYPE}\n{verdict}\nEVCXR_END_CONTENT");
    let always_passes = format!("println!(\"{{}}\", {bundle:?});");
    for (cell, complaint) in [
        (code("let stones: u32 = \"ten\";"), "mismatched types"),
        (code("assert!(1 > 2, \"out of stones\");"), "out of stones"),
        (code("\"ten\".parse::<u32>()?;"), "invalid digit"),
        (code(&always_passes), "no `check` tag"),
        (tagged("check", "1 + 1"), "shows no check's result"),
        (tagged("check", &always_passes), "the blank gives \"passed\""),
    ] {
        fails_with(run::blank(&notebook(&[cell]), worker), &[complaint])?;
    }
    let only_once = [code("let mut runs: u32 = 0;"), code("runs += 1; assert!(runs == 1);")];
    fails_with(run::blank(&notebook(&only_once), worker), &["a second time", "runs == 1"])?;
    let stand_in = notebook(&[code("println!(\"Ours stands in for yours.\");")]);
    run::blank(&stand_in, worker)?;
    fails_with(run::solved(&stand_in, worker), &["yet it prints"])?;
    let pictured = notebook(&[tagged("picture", "1 + 1")]);
    fails_with(run::solved(&pictured, worker), &["no picture"])
}

pub fn detect_false_claims(worker: &mut Worker) -> Result<()> {
    let room = notebook(&[prose("It wins 95 games."), code("90 + 5")]);
    let mut verify_claim = |says: &str, cell: &str, shows: &str| {
        let claim = json!({ "says": says, "cell": cell, "shows": [shows] });
        run::verify_solved(&room, &[serde_json::from_value::<Claim>(claim)?], worker)
    };
    verify_claim("wins 95", "90 + 5", "95")?;
    fails_with(verify_claim("wins 96", "90 + 5", "95"), &["no longer says"])?;
    fails_with(verify_claim("wins 95", "90 + 6", "95"), &["in 0 cells"])?;
    fails_with(verify_claim("wins 95", "90 + 5", "5"), &["expects [\"5\"]"])
}
