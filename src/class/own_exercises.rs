//! Finds the exercises that a teacher has added to a notebook.

use super::Exercise;
use super::code::{Defect, MAX_SOURCE_BYTES, Version, find_defect};
use crate::cell::Cell;
use labcore::kit::Wording;
use regex_lite::Regex;
use std::sync::LazyLock;

/// No teacher writes more in one cell, and each costs a pass over the notebook's code.
const MAX_CHECKS_PER_CELL: usize = 20;

/// The exercises that `cell` checks. `code` is that of its notebook.
pub fn find_own_exercises(cell: &Cell, code: &Version) -> Vec<Exercise> {
    let tables = find_tables(cell).into_iter().map(|(name, table)| Exercise {
        check: format!("labcore::kit::check_table({name}, {table:?})"),
        asks_for: vec![name.clone()],
        name,
        given: Vec::new(),
        is_teachers: true,
    });
    tables.chain(find_checks(cell, code)).collect()
}

/// The room number and the hints of each table in `cell`.
pub fn find_table_wordings(cell: &Cell) -> Vec<Result<Wording, labcore::Error>> {
    let tables = find_tables(cell);
    if tables.is_empty() && cell.is_code && cell.source.contains("check_table(") {
        // The call is damaged. With a table's default room, the notebook is still read, and its
        // syntax error is reported.
        return vec![Wording::from_toml("number = 50")];
    }
    tables.iter().map(|(name, table)| Wording::from_table(name, table)).collect()
}

/// Why `cell` cannot be parsed, if it cannot and seems to define an exercise.
pub fn find_syntax_error(cell: &Cell) -> Option<String> {
    let markers = ["Exercise", "Room::new", "check_table", ".check("];
    let is_relevant = cell.is_code && markers.iter().any(|marker| cell.source.contains(marker));
    let (Defect::Syntax(cause) | Defect::TooLarge(cause)) =
        is_relevant.then(|| find_defect(&cell.source))??;
    Some(cause)
}

/// The matches of `pattern` in `cell`, if that is a code cell that contains `marker`.
fn find_captures<'a>(cell: &'a Cell, marker: &str, pattern: &Regex) -> Vec<[&'a str; 2]> {
    if !cell.is_code || cell.source.len() > MAX_SOURCE_BYTES || !cell.source.contains(marker) {
        return Vec::new();
    }
    let matches = pattern.captures_iter(&cell.source).take(MAX_CHECKS_PER_CELL);
    matches.map(|captures| captures.extract().1).collect()
}

/// The function's name and the table's text in each call of `check_table`. They are found by a
/// pattern, because the student's function is in the same cell and may not be valid Rust.
fn find_tables(cell: &Cell) -> Vec<(String, String)> {
    static CALL: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r##"(?m)^[^/\n]*\bcheck_table\s*\(\s*(\w+)\s*,\s*(r#"(?s:.*?)"#|r?"(?:[^"\\]|\\(?s:.))*")"##;
        Regex::new(pattern).expect("the pattern is valid")
    });
    let calls = find_captures(cell, "check_table", &CALL).into_iter();
    let tables = calls.filter_map(|[name, literal]| {
        Some((name.to_string(), syn::parse_str::<syn::LitStr>(literal).ok()?.value()))
    });
    tables.collect()
}

/// The exercise of each line such as `DOUBLE.check(double)`, where the notebook defines `DOUBLE`.
fn find_checks(cell: &Cell, code: &Version) -> Vec<Exercise> {
    static CALL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^[ \t]*(\w+)\s*\.check\(\s*([^/\n]*?),?\s*\);?[ \t]*(?://.*)?$")
            .expect("the pattern is valid")
    });
    let calls = find_captures(cell, ".check(", &CALL).into_iter();
    let exercises = calls.filter_map(|[receiver, argument]| {
        code.get(receiver).filter(|definition| definition.has_token("Exercise"))?;
        let mut asks_for = code.names_used_by(argument);
        // A name that nothing defines is an error in the master, which must not go unnoticed.
        if asks_for.is_empty() && argument.chars().all(|c| c.is_alphanumeric() || c == '_') {
            asks_for.push(argument.to_string());
        }
        let given = code.needed_for(&[receiver.to_string()], &asks_for);
        Some(Exercise {
            name: asks_for.first()?.clone(),
            check: format!("{receiver}.check({argument})"),
            given: given.iter().map(|definition| definition.name.clone()).collect(),
            asks_for,
            is_teachers: true,
        })
    });
    exercises.collect()
}
