//! The lab in the book: each room as a page that plays in a browser, with nothing installed.
//!
//! A room's cells become one program, and all programs are compiled to WebAssembly together
//! with labcore. A room's page is made from the same notebook.

mod chunks;
mod knobs;
mod linked;
mod listing;
mod modules;
mod page;
pub mod pieces;
mod program;
mod prose;
pub mod saved;

use crate::cell::Cell;
use crate::class::Syllabus;
use crate::embedded::{self, Files};
use crate::files;
use crate::home::Home;
use anyhow::{Context, Result};
use program::Program;
use serde_json::json;

/// What a newcomer plays against on the front page.
const WELCOME: &str = "use labcore::prelude::*;
let machine = Matchboxes::new(Stones::new(8)).multiply(2.0, 0.3).learn_from_both();
play(&Stones::new(8), &machine)";

/// The parts of `lab.js`. The last one starts the page.
const SCRIPTS: [&str; 13] = [
    include_str!("dom.js"),
    include_str!("storage.js"),
    include_str!("checkpoints.js"),
    include_str!("log.js"),
    include_str!("migration.js"),
    include_str!("saved.js"),
    include_str!("worker.js"),
    include_str!("runner.js"),
    include_str!("engine.js"),
    include_str!("figures.js"),
    include_str!("cell.js"),
    include_str!("scroll.js"),
    include_str!("room.js"),
];

/// Adds the lab to a built book. Its exercises have pieces to choose among, if `has_choices`.
pub fn add_to(book: &mut Files, home: &Home, has_choices: bool) -> Result<()> {
    let syllabus = Syllabus::with(&[])?;
    let stems = embedded::notebooks().into_iter().map(|(name, _)| name.trim_suffix(".ipynb"));
    let rooms: Vec<_> = stems.zip(syllabus.lessons()).collect();
    let (mut programs, mut cells_by_room) = (Vec::new(), Vec::new());
    for (stem, lesson) in &rooms {
        let context = || format!("{stem} cannot be made into a page");
        let cells = lesson
            .cells
            .iter()
            .map(prose::adapt_cell)
            .collect::<Result<Vec<_>>>()
            .with_context(context)?;
        programs.push(Program::of(&cells, lesson.room.number, has_choices).with_context(context)?);
        cells_by_room.push(cells);
    }
    let welcome = Cell::all_in(&json!({ "cells": [{ "cell_type": "code", "source": WELCOME }] }));
    programs.push(Program::of(&welcome.unwrap_or_default(), 0, false)?);
    let (modules, chunk_scripts) = modules::build_modules(home, &programs)?;

    let mut add = |name: String, bytes: Vec<u8>| book.push((format!("lab/{name}"), bytes));
    for (index, (program, module)) in programs.iter().zip(&modules).enumerate() {
        let (stem, page) = match rooms.get(index) {
            Some((stem, lesson)) => {
                (*stem, page::of_room(stem, lesson, &cells_by_room[index], program, module)?)
            }
            None => ("index", page::front(&rooms, has_choices, module)?),
        };
        add(format!("{stem}.html"), page.into());
    }
    for (path, script) in chunk_scripts {
        add(path, script);
    }
    let labcores =
        |path: &str| labcore::source::SRC.get_file(path).and_then(|it| it.contents_utf8());
    add("lab.js".into(), (SCRIPTS.concat() + labcores("live/live.js").unwrap_or_default()).into());
    add("storage.html".into(), include_str!("storage.html").into());
    add("icon.svg".into(), include_str!("icon.svg").into());
    add(
        "lab.css".into(),
        [labcores("display/style.css").unwrap_or_default(), include_str!("lab.css")]
            .concat()
            .into(),
    );

    link_from_sidebar(book)?;

    // This lies at the top, so that the whole book is there offline. No page links to print.html.
    let names: Vec<&String> = book
        .iter()
        .map(|(name, _)| name)
        .filter(|name| !name.starts_with('.') && *name != "print.html")
        .collect();
    let version = files::fingerprint(
        book.iter().map(|(_, bytes)| files::fingerprint(bytes)).collect::<String>(),
    );
    let offline = format!(
        "self.BOOK = {};\n{}",
        json!({ "version": version, "files": names }),
        include_str!("offline.js")
    );
    book.push(("offline.js".into(), offline.into()));
    Ok(())
}

/// Adds the lab as the second entry of the book's sidebar. `SUMMARY.md` can list only Markdown pages.
fn link_from_sidebar(book: &mut Files) -> Result<()> {
    const ENTRY: &str = r#"<li class="chapter-item"><span class="chapter-link-wrapper"><a href="lab/index.html" target="_parent">Play in the lab</a></span></li>"#;
    // mdBook writes the sidebar twice: as a script, and as a frame for browsers that run none.
    for (name, bytes) in
        book.iter_mut().filter(|(name, _)| name == "toc.html" || name.starts_with("toc-"))
    {
        let text = str::from_utf8(bytes)?;
        let (first_entry, rest) =
            text.split_once("</li>").with_context(|| format!("{name} has no entry"))?;
        *bytes = format!("{first_entry}</li>{ENTRY}{rest}").into();
    }
    Ok(())
}
