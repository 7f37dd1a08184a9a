//! Reads the students' names from a class list, as a teacher or a school's database saves it.

mod columns;
mod rows;
mod table;

use super::prompt::Prompt;
use crate::files::{self, At};
use crate::problem::{Problem, problem};
use crate::report;
use anyhow::{Result, ensure};
use columns::{Layout, get_cell};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use table::Row;

const MAX_STUDENTS: usize = 500;
const MAX_NAME_LENGTH: usize = 60;
const MAX_FILE_BYTES: u64 = 5 << 20;
const ONE_NAME_PER_ROW: &str = "Give one student's name on each row, and at most 500.";

/// A class list's file, not yet parsed.
pub struct ListFile {
    path: PathBuf,
    bytes: Vec<u8>,
    /// The value of `--name-columns`.
    selection: Option<String>,
}

#[derive(Debug, Default)]
pub struct ClassList {
    pub names: Vec<String>,
    /// Titles, footers and rows without a name, for the teacher to review.
    pub skipped_rows: Vec<String>,
}

impl ListFile {
    pub fn read(path: &Path, selection: Option<String>) -> Result<ListFile> {
        let is_small = path.metadata().at(path)?.len() <= MAX_FILE_BYTES;
        ensure!(is_small, problem(format!("{} is over 5 MB.", path.display()), ONE_NAME_PER_ROW));
        Ok(ListFile { path: path.into(), bytes: std::fs::read(path).at(path)?, selection })
    }

    /// Identifies the contents and the column selection.
    pub fn compute_fingerprint(&self) -> String {
        files::fingerprint(
            [self.selection.as_deref().unwrap_or_default().as_bytes(), &self.bytes].concat(),
        )
    }

    /// Uses `prompt` to resolve an ambiguous column or row, and fails if there is no reply.
    pub fn parse(&self, prompt: &mut Prompt) -> Result<ClassList> {
        let mut parse = || {
            let rows = table::parse_rows(&self.path, &self.bytes)?;
            let cause = format!("It has {} rows.", rows.len());
            ensure!(rows.len() <= 2 * MAX_STUDENTS, problem(cause, ONE_NAME_PER_ROW));
            let layout = self.choose_layout(&rows, prompt)?;
            let list = rows::extract_names(&rows, &layout, prompt)?;
            validate_names(&list.names)?;
            anyhow::Ok(list)
        };
        parse().map_err(|error| {
            let Problem { cause, cure } = error.into();
            problem(format!("{} cannot be used. {cause}", self.path.display()), cure)
        })
    }

    fn choose_layout(&self, rows: &[Row], prompt: &mut Prompt) -> Result<Layout> {
        let fix = "Give the name's headings or column numbers, with the given name first: \
                   `--name-columns \"Forename,Surname\"` or `--name-columns 3,2`.";
        let detected = match &self.selection {
            Some(selection) => {
                return columns::parse_selection(selection, rows)
                    .map_err(|cause| problem(cause, fix));
            }
            None => columns::detect_layout(rows),
        };
        let mut cause = match detected {
            Ok(layout) => return Ok(layout),
            Err(cause) => cause.to_string(),
        };
        let sample = format_columns(rows);
        let question = "Which columns hold the name? Type their headings, or their numbers if they \
                        have none. Put the given name first, and commas between them.";
        while let Some(reply) =
            prompt(&format!("{}: {cause}{sample}\n{question}", self.path.display()))?
        {
            match columns::parse_selection(&reply, rows) {
                Ok(layout) => return Ok(layout),
                Err(error) => cause = error,
            }
        }
        Err(problem(cause, fix))
    }
}

/// The first cells of each column, one column per line.
fn format_columns(rows: &[Row]) -> String {
    let rows = &rows[columns::find_header(rows).unwrap_or(0)..];
    let lines = (0..columns::count_columns(rows)).map(|column| {
        let cells = rows.iter().take(4).map(|row| report::shortened(get_cell(row, column), 24));
        format!("\n  {}: {}", column + 1, cells.collect::<Vec<_>>().join(" | "))
    });
    lines.collect()
}

fn validate_names(names: &[String]) -> Result<()> {
    let mut seen = HashSet::new();
    if let Some(name) = names.iter().find(|name| name.chars().count() > MAX_NAME_LENGTH) {
        return Err(problem(format!("A name is too long: {name:.60}…"), ONE_NAME_PER_ROW));
    }
    if let Some(name) = names.iter().find(|name| !seen.insert(name.to_lowercase())) {
        return Err(problem(
            format!("It has {name:?} twice."),
            "If they are two students, give each an initial.",
        ));
    }
    let cause = format!("It has {} names.", names.len());
    ensure!((1..=MAX_STUDENTS).contains(&names.len()), problem(cause, ONE_NAME_PER_ROW));
    Ok(())
}

#[cfg(test)]
mod tests;
