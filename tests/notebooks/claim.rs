//! The statements about a cell's output that `claims.json` lists. The solved pass checks them on
//! the kernel, and `tests/browser/in-the-book/claims.mjs` in the browser.

use crate::course::folders::{read, root};
use crate::course::kernel::Output;
use crate::course::notebook::{Cell, Notebook};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::HashMap;

/// One entry of `claims.json`, which lists them by room.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The statement, as it stands in the notebook's prose or in `room.toml`.
    says: String,
    /// Code that identifies the cell. It includes the seed, if the cell has one.
    cell: String,
    /// Inputs to the cell's view, applied in order. They must not depend on an earlier claim's
    /// actions: the browser keeps the view between claims, and the kernel creates a new one.
    #[serde(default)]
    actions: Vec<Action>,
    /// Excerpts of the output's text or alt text, which make the statement true.
    shows: Vec<String>,
}

/// An input to a view. Each variant holds the label of a button or a slider.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Click(String),
    Minimize(String),
    Maximize(String),
}

impl Claim {
    pub fn load_for_room(notebook: &Notebook) -> Result<Vec<Claim>> {
        let json = read(&root().join("tests/notebooks/claims.json"))?;
        let mut claims_by_room: HashMap<String, _> =
            serde_json::from_str(&json).context("claims.json")?;
        Ok(claims_by_room.remove(notebook.room()).unwrap_or_default())
    }

    /// Returns the only code cell that contains `self.cell`. Fails if there is not exactly one, or
    /// if neither the notebook's prose nor the room's `room.toml` contains `self.says`.
    pub fn find_cell<'a>(&self, notebook: &'a Notebook) -> Result<&'a Cell> {
        let Self { says, cell: code, .. } = self;
        let wording_path =
            root().join(format!("labcore/src/rooms/room{}/room.toml", notebook.room()));
        ensure!(
            notebook.cells.iter().any(|cell| !cell.is_code && cell.source.contains(says))
                || read(&wording_path).is_ok_and(|wording| wording.contains(says)),
            "claims.json quotes {says:?}, which the room no longer says"
        );
        let cells: Vec<_> =
            notebook.code_cells().filter(|cell| cell.source.contains(code)).collect();
        let [cell] = cells[..] else {
            bail!("claims.json names {code:?}, which is in {} cells, not in 1", cells.len());
        };
        Ok(cell)
    }

    /// Returns code that runs `cell` and applies `self.actions` to its view, or `None` if there are
    /// no actions.
    pub fn build_action_code(&self, cell: &Cell) -> Option<String> {
        let format_call = |action: &Action| match action {
            Action::Click(label) => format!("view.click({label:?})?;"),
            Action::Minimize(label) => format!("view.slide({label:?}, -1e9)?;"),
            Action::Maximize(label) => format!("view.slide({label:?}, 1e9)?;"),
        };
        let calls: String = self.actions.iter().map(format_call).collect();
        (!calls.is_empty())
            .then(|| format!("{{ let view = {{\n{}\n}}; {calls} view }}", cell.source))
    }

    /// Describes the excerpts of `self.shows` that `output` lacks, or returns `None` if it has all.
    pub fn find_mismatch(&self, output: &Output) -> Option<String> {
        let actual = normalize_text(&format!("{}{}", output.stdout, output.get_text("text/plain")));
        let is_missing = |excerpt: &&String| !actual.contains(&normalize_text(excerpt));
        let missing: Vec<_> = self.shows.iter().filter(is_missing).collect();
        (!missing.is_empty())
            .then(|| format!("the claim {:?} expects {missing:?} in:\n{actual}", self.says))
    }
}

/// Removes the markup that a browser renders, so that one excerpt matches on both hosts. The result
/// has a space at each end, so that an excerpt matches whole words only: "5%" is not in "95%".
fn normalize_text(text: &str) -> String {
    let text = text.replace(['*', '`'], "").replace('|', " ");
    let words = text.split_whitespace().map(|word| word.trim_end_matches(['.', ',', ':', ';']));
    format!(" {} ", words.collect::<Vec<_>>().join(" "))
}
