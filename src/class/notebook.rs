//! The parts of a saved notebook that marking needs.

use super::tokens;
use crate::cell::Cell;
use anyhow::{Context, Result, ensure};
use labcore::kit::Wording;
use serde_json::Value;

pub const LATER_RELEASE: &str =
    "comes from another release of the course. Mark it with the release that made it.";

pub struct Notebook {
    pub room: u64,
    pub cells: Vec<Cell>,
}

impl Notebook {
    /// An error reads as the rest of a sentence that begins with the file's name.
    pub fn from_json(json: &Value) -> Result<Notebook> {
        Ok(Notebook::parse_with_warnings(json)?.0)
    }

    /// Like [`Notebook::from_json`], and also returns a warning for each truncated cell.
    pub(super) fn parse_with_warnings(json: &Value) -> Result<(Notebook, Vec<String>)> {
        let mut cells = Cell::all_in(json).context(super::contents::NO_NOTEBOOK)?;
        let warnings = super::limits::truncate_cells(&mut cells)?;
        let ours = &json["metadata"]["matchbox_lab"];
        ensure!(ours["room"].is_null() || ours["version"] == 1, LATER_RELEASE);
        let (named, loaded) = (ours["room"].as_u64(), room_loaded_by(&cells));
        let own = || Some(own_wordings(&cells).find_map(Result::ok)?.number.into());
        // A teacher's own lesson may have begun as a copy of one of ours.
        let room = if loaded.is_some() { named.or(loaded) } else { own().or(named) };
        let room = room.context(
            "names no room, and was not marked. If it is a room's work, have the student paste it \
             into that room's own notebook.",
        )?;
        Ok((Notebook { room, cells }, warnings))
    }

    pub fn was_run(&self) -> bool {
        self.cells.iter().any(|cell| cell.run.is_some())
    }

    /// Whether the result that is saved under an exercise's check says that it passed.
    pub fn claims_a_pass(&self, exercise: &str) -> bool {
        let mut saved = self.cells.iter().flat_map(|cell| &cell.checks);
        saved.any(|check| check["exercise"] == exercise && check["result"] == "passed")
    }
}

/// Some editors drop the metadata that they do not know. A room's first cell still says
/// `use labcore::rooms::room07 as room;`. Work pasted together from two rooms belongs to neither.
fn room_loaded_by(cells: &[Cell]) -> Option<u64> {
    let lines = cells.iter().filter(|cell| cell.is_code).flat_map(|cell| cell.source.lines());
    let mut rooms = lines.filter_map(|line| {
        let rest = line.trim().strip_prefix("use labcore::rooms::room")?;
        rest.split_once(" as room;")?.0.parse().ok()
    });
    let first = rooms.next()?;
    rooms.all(|room| room == first).then_some(first)
}

/// The words in each `Room::new("...")` that a teacher has written in a notebook, and then
/// those in each table.
pub fn own_wordings(cells: &[Cell]) -> impl Iterator<Item = Result<Wording, labcore::Error>> {
    let tables = cells.iter().flat_map(super::own_exercises::find_table_wordings);
    let cells = cells.iter().filter(|cell| cell.is_code && cell.source.contains("Room::new"));
    let rooms = cells.flat_map(|cell| {
        let tokens = tokens(&cell.source);
        let calls = tokens.windows(5).filter(|call| call[..4] == ["Room", "::", "new", "("]);
        // Only a literal is parsed, which cannot nest.
        let texts = calls.filter_map(|call| syn::parse_str::<syn::LitStr>(&call[4]).ok());
        texts.map(|text| Wording::from_toml(&text.value())).collect::<Vec<_>>()
    });
    rooms.chain(tables)
}
