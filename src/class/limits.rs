//! Size limits, applied before a file is parsed and before anything parsed from it is retained.
//!
//! Each error reads as the rest of a sentence that begins with the file's name.

use crate::cell::Cell;
use anyhow::{Context, Result, ensure};

pub const MB: usize = 1 << 20;
/// A cell's source is truncated to this length, and a longer text answer is refused.
pub const MAX_CELL_BYTES: usize = MB;
const MAX_CELLS: usize = 2_000;
/// The limit on what is retained of one file. A notebook's outputs are not retained.
const MAX_RETAINED_BYTES: usize = 4 * MB;
/// About 100 MB once parsed.
const MAX_JSON_COST: usize = 2_000_000;
/// A parsed object takes about as much memory as this many scalars.
const OBJECT_COST: usize = 16;

/// What is left of the code that may be parsed for one student. Parsed code takes about 50 times
/// its size, and a small ZIP can hold a hundred notebooks that are each within the other limits.
pub struct CodeBudget(usize);

impl CodeBudget {
    pub fn new() -> CodeBudget {
        CodeBudget(MAX_RETAINED_BYTES)
    }

    /// Takes `byte_count` from the budget, or fails and takes nothing.
    pub fn spend(&mut self, byte_count: usize) -> Result<()> {
        self.0 = self.0.checked_sub(byte_count).with_context(|| {
            let limit = MAX_RETAINED_BYTES / MB;
            format!("was not marked: with it, this student has over {limit} MB of their own code.")
        })?;
        Ok(())
    }
}

/// Refuses JSON that would parse to many times its size, in one pass that allocates nothing.
pub fn check_json_size(json: &str) -> Result<()> {
    let (mut cost, mut in_string, mut is_escaped) = (0, false, false);
    for byte in json.bytes() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' if in_string => is_escaped = true,
            b'"' => in_string = !in_string,
            b',' | b':' if !in_string => cost += 1,
            b'[' if !in_string => cost += 4,
            b'{' if !in_string => cost += OBJECT_COST,
            _ => {}
        }
    }
    ensure!(
        cost <= MAX_JSON_COST,
        "has too many lines or outputs to be read. Have the student clear its longest output."
    );
    Ok(())
}

/// Refuses a file of which more than [`MAX_RETAINED_BYTES`] would stay in memory.
pub fn check_retained_size(byte_count: usize) -> Result<()> {
    ensure!(
        byte_count <= MAX_RETAINED_BYTES,
        "has over {} MB of code and text, and was not marked. Have the student delete what does \
         not belong in it.",
        MAX_RETAINED_BYTES / MB
    );
    Ok(())
}

/// Truncates oversized cells, so that one of them costs only the answers that are in it.
///
/// Returns a warning for each truncated cell.
pub fn truncate_cells(cells: &mut [Cell]) -> Result<Vec<String>> {
    ensure!(
        cells.len() <= MAX_CELLS,
        "has over {MAX_CELLS} cells, and was not marked. Have the student delete the spare ones."
    );
    let (mut warnings, mut retained_bytes) = (Vec::new(), 0);
    for (number, cell) in (1..).zip(cells) {
        if cell.source.len() > MAX_CELL_BYTES {
            cell.source = cell.source[..cell.source.floor_char_boundary(MAX_CELL_BYTES)].into();
            let limit = MAX_CELL_BYTES / MB;
            warnings.push(format!("has over {limit} MB in cell {number}. The rest was not read."));
        }
        let Cell { id, source, metadata, error, checks, .. } = cell;
        retained_bytes += source.len() + serde_json::to_vec(&(id, metadata, error, checks))?.len();
        check_retained_size(retained_bytes)?;
    }
    Ok(warnings)
}
