//! Parses a class list's file into rows of normalised cells.

use crate::problem::problem;
use anyhow::{Result, ensure};
use calamine::Reader;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

pub type Row = Vec<String>;

/// Rows without a letter or a digit are dropped.
pub fn parse_rows(path: &Path, bytes: &[u8]) -> Result<Vec<Row>> {
    let extension = path.extension().unwrap_or_default();
    let is_workbook =
        ["xlsx", "xls", "ods"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    let rows = if is_workbook { parse_workbook(bytes)? } else { parse_text(bytes)? };
    let rows =
        rows.iter().filter(|row| row.iter().any(|cell| cell.contains(char::is_alphanumeric)));
    Ok(rows.map(|row| row.iter().map(|cell| normalize_cell(cell)).collect()).collect())
}

/// Composes accents, removes invisible characters and collapses spaces. Line breaks stay.
fn normalize_cell(cell: &str) -> String {
    let visible: String =
        cell.nfc().filter(|letter| !"\u{200b}\u{feff}\u{ad}".contains(*letter)).collect();
    let lines = visible.trim().split(['\r', '\n']);
    lines
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("\n")
}

fn parse_workbook(bytes: &[u8]) -> Result<Vec<Row>> {
    let workbook = calamine::open_workbook_auto_from_rs(std::io::Cursor::new(bytes));
    let sheet = workbook.ok().and_then(|mut workbook| workbook.worksheet_range_at(0)?.ok());
    let sheet = sheet
        .ok_or_else(|| problem("It cannot be read as a workbook.", "Save it again, or as CSV."))?;
    Ok(sheet.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect())
}

fn parse_text(bytes: &[u8]) -> Result<Vec<Row>> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    ensure!(
        !has_errors && !text.contains('\0'),
        problem(
            "It is not in UTF-8, so some names would be misspelt.",
            "Save it as “CSV UTF-8”, or give the workbook itself."
        )
    );
    // Excel's hint, such as `sep=;`, is not a row.
    let text = text.strip_prefix("sep=").and_then(|rest| rest.get(1..)).unwrap_or(&text);
    // A comma also occurs inside cells, as in `7,5` and `Surname, Given`, so it is tried last.
    for delimiter in *b"\t;|" {
        let rows = parse_csv(text, delimiter)?;
        if 2 * rows.iter().filter(|row| row.len() > 1).count() >= rows.len() {
            return Ok(rows);
        }
    }
    let rows = parse_csv(text, b',')?;
    // With semicolons as its delimiter, a spreadsheet saves a single column's commas unquoted.
    let is_single_column = rows.first().is_some_and(
        |header| matches!(&header[..], [cell] if super::columns::is_full_name_heading(cell)),
    ) && rows.iter().all(|row| match &row[..] {
        [_] => true,
        [_, given_name] => {
            given_name.starts_with(' ')
                && super::columns::is_name_like(given_name)
                && !super::columns::is_name_heading(given_name)
        }
        _ => false,
    });
    Ok(if is_single_column { rows.iter().map(|row| vec![row.join(",")]).collect() } else { rows })
}

fn parse_csv(text: &str, delimiter: u8) -> Result<Vec<Row>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().map(|record| Ok(record?.iter().map(String::from).collect())).collect()
}
