//! `grades.csv`: the totals in the form that the class's platform imports.

use super::sheet::{Row, Sheet};
use super::table::{self, Table};
use super::worksheet::MoodleWorksheet;
use crate::class::Account;
use anyhow::Result;
use serde_json::{Value, json};

const CANVAS_HEADINGS: [&str; 4] = ["Student", "ID", "Section", "Matchbox Lab"];
const BLACKBOARD_HEADINGS: [&str; 3] = ["Username", "Last Name", "Matchbox Lab"];
const PLAIN_HEADINGS: [&str; 3] = ["student", "total", "out of"];

/// Returns the file's bytes, and a line for each student whom the platform's format cannot hold.
pub fn create_grades(
    sheet: &Sheet,
    worksheet: Option<&MoodleWorksheet>,
) -> Result<(Vec<u8>, Vec<String>)> {
    let (bytes, listed_rows) = match worksheet {
        Some(worksheet) => worksheet.fill(sheet)?,
        None => create_import_file(sheet)?,
    };
    let omitted = sheet.rows.iter().enumerate().filter(|(index, _)| !listed_rows.contains(index));
    let omitted = omitted.map(|(_, row)| {
        format!(
            "{}: {} out of {}",
            row.student.name,
            sheet.get_total(row),
            sheet.get_maximum_total()
        )
    });
    Ok((bytes, omitted.collect()))
}

/// Returns a student's record in their platform's import format, with its headings.
///
/// Moodle has none, since only its worksheet tells a group's id from a participant's. Brightspace
/// and an anonymous Canvas download do not contain the ids that their imports need.
fn create_platform_record(
    sheet: &Sheet,
    row: &Row,
) -> Option<(&'static [&'static str], Vec<Value>)> {
    let (name, total) = (json!(row.student.name), json!(sheet.get_total(row)));
    match &row.student.account {
        Account::Canvas { user } if !user.starts_with("anon_") => {
            Some((&CANVAS_HEADINGS, vec![name, json!(user), json!(""), total]))
        }
        Account::Blackboard { username, .. } => {
            Some((&BLACKBOARD_HEADINGS, vec![json!(username), name, total]))
        }
        _ => None,
    }
}

/// Returns the file, and the indices of the rows that are in it. A platform refuses a whole import
/// for one student whom it does not know, so only those with its accounts are listed.
fn create_import_file(sheet: &Sheet) -> Result<(Vec<u8>, Vec<usize>)> {
    let maximum_total = json!(sheet.get_maximum_total());
    let platform_records: Vec<_> =
        sheet.rows.iter().map(|row| create_platform_record(sheet, row)).collect();
    let platform_headings = platform_records.iter().flatten().map(|(headings, _)| *headings).next();
    let (mut records, mut listed_rows) = (Vec::new(), Vec::new());
    if platform_headings == Some(&CANVAS_HEADINGS) {
        records.push(vec![json!("Points Possible"), json!(""), json!(""), maximum_total.clone()]);
    }
    for (index, (row, platform_record)) in sheet.rows.iter().zip(platform_records).enumerate() {
        records.push(match platform_record {
            Some((headings, record)) if Some(headings) == platform_headings => record,
            _ if platform_headings.is_some() => continue,
            _ => vec![json!(row.student.name), json!(sheet.get_total(row)), maximum_total.clone()],
        });
        listed_rows.push(index);
    }
    let headings = platform_headings.unwrap_or(&PLAIN_HEADINGS).iter().enumerate();
    let columns = headings.map(|(column, heading)| {
        (heading.to_string(), records.iter().map(|record| record[column].clone()).collect())
    });
    Ok((table::as_csv(&columns.collect::<Table>())?, listed_rows))
}
