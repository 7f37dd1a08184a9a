//! Separates a class list's students from its titles and footers.

use super::columns::{Layout, count_filled_cells, ends_with_count, get_cell};
use super::table::Row;
use super::{ClassList, MAX_NAME_LENGTH};
use crate::hub::prompt::{Prompt, ask_yes_or_no};
use crate::problem::problem;
use crate::report::shortened;
use anyhow::{Result, ensure};
use regex_lite::Regex;
use std::sync::LazyLock;

enum RowKind {
    Student,
    /// A title, a footer, or a row without a name.
    Other,
    Ambiguous,
}

pub fn extract_names(rows: &[Row], layout: &Layout, prompt: &mut Prompt) -> Result<ClassList> {
    let header = layout.header_index.map(|index| &rows[index]);
    let (title, body) = rows.split_at(layout.header_index.unwrap_or(0));
    let body: Vec<&Row> = body.iter().filter(|row| Some(*row) != header).collect();
    let get_name =
        |row: &&Row| join_cells(layout.columns.iter().map(|column| get_cell(row, *column)), " ");
    let names: Vec<String> = body.iter().map(get_name).collect();
    let is_table = 2 * body.iter().filter(|row| count_filled_cells(row) > 1).count() >= body.len();

    let mut list =
        ClassList { names: Vec::new(), skipped_rows: title.iter().map(format_row).collect() };
    for (row, name) in body.iter().zip(&names) {
        let cause =
            format!("The name {:?} has a line break in it.", shortened(name, MAX_NAME_LENGTH));
        let fix = "Remove the line break, or close the quotation mark before the name.";
        ensure!(!name.contains('\n'), problem(cause, fix));
        let is_student = match classify_row(row, name, &names, is_table) {
            RowKind::Student => true,
            RowKind::Other => false,
            RowKind::Ambiguous => confirm_student(prompt, row)?,
        };
        if is_student {
            list.names.push(name.clone());
        } else {
            list.skipped_rows.push(format_row(row));
        }
    }
    Ok(list)
}

/// `is_table` says that most rows have several cells.
fn classify_row(row: &Row, name: &str, all_names: &[String], is_table: bool) -> RowKind {
    let is_table_row = is_table && count_filled_cells(row) > 1;
    if !name.contains(char::is_alphabetic) {
        RowKind::Other
    } else if !is_annotation(name) || is_numbered_namesake(name, all_names) {
        if is_table && !is_table_row { RowKind::Ambiguous } else { RowKind::Student }
    } else if is_table_row && !name.contains(':') && !ends_with_count(row) {
        // A typing error, or a surname such as Register.
        RowKind::Ambiguous
    } else {
        RowKind::Other
    }
}

/// Whether `name` reads like a title or a footer: "Class 11B", "Total", "Teacher: …".
fn is_annotation(name: &str) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        let keywords = "class|classe|klasse|total|students|pupils|eleves|effectif|printed|exported|\
                        generated|report|register|roster|confidential";
        Regex::new(&format!(r"(?i)[0-9:#]|```|\b({keywords})\b")).expect("valid regex")
    });
    PATTERN.is_match(&deunicode::deunicode(name))
}

/// "Sam Lee 2" is a student if the list also has "Sam Lee" or "Sam Lee 1".
fn is_numbered_namesake(name: &str, all_names: &[String]) -> bool {
    fn strip_number(name: &str) -> &str {
        name.trim_end_matches(|letter: char| !letter.is_alphabetic())
    }
    let stem = strip_number(name);
    !is_annotation(stem)
        && !stem.eq_ignore_ascii_case("page")
        && all_names.iter().filter(|other| strip_number(other) == stem).count() > 1
}

fn confirm_student(prompt: &mut Prompt, row: &Row) -> Result<bool> {
    let cause = format!("The row {:?} is unlike the others.", format_row(row));
    let fix = "Run the command in a terminal to be asked about it, or correct or delete that row.";
    ask_yes_or_no(prompt, &format!("{cause} Is it a student?"))?.ok_or_else(|| problem(cause, fix))
}

fn join_cells<'a>(cells: impl Iterator<Item = &'a str>, separator: &str) -> String {
    cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(separator)
}

fn format_row(row: &Row) -> String {
    shortened(&join_cells(row.iter().map(String::as_str), " | "), 100)
}
