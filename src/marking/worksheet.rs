//! Fills in the grading worksheet that a teacher downloads from Moodle.
//!
//! Its headings are in the teacher's language, so columns are found by position and contents:
//! identifier, name and identity fields, status, group, grade, maximum grade, dates, comments.

use super::feedback::{SUMMARY_START, summary};
use super::sheet::{Row, Sheet};
use crate::class::Account;
use crate::files::At;
use crate::problem::problem;
use anyhow::Result;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

const DOWNLOAD_FIX: &str = "In the assignment's submissions, choose Download grading worksheet, and \
    give --worksheet that file unchanged.";
const MAX_WORKSHEET_BYTES: u64 = 100 << 20;

pub struct MoodleWorksheet {
    headings: Vec<String>,
    records: Vec<Vec<String>>,
    /// The maximum grade is in the next column.
    grade_column: usize,
    maximum: f64,
}

fn parse_decimal(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Returns the number that ends an identifier such as `Participant 4711` or `Teilnehmer/in4711`.
fn parse_participant_id(identifier: &str) -> Option<&str> {
    let prefix = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&identifier[prefix.len()..]).filter(|id| !id.is_empty())
}

/// Keeps only what survives in a file's name: Moodle removes punctuation there.
fn normalize_name(name: &str) -> String {
    name.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl MoodleWorksheet {
    pub fn read(path: &Path) -> Result<MoodleWorksheet> {
        let create_error =
            |cause: &str| problem(format!("{} {cause}.", path.display()), DOWNLOAD_FIX);
        if path.metadata().at(path)?.len() > MAX_WORKSHEET_BYTES {
            return Err(create_error(&format!("is over {} MB", MAX_WORKSHEET_BYTES >> 20)));
        }
        let bytes = std::fs::read(path).at(path)?;
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
        if has_errors {
            return Err(create_error("is not a CSV file in UTF-8"));
        }
        // A spreadsheet may have saved it again with its own separator.
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        let separators = (*b"\t;,").into_iter();
        let separator = separators.max_by_key(|byte| first_line.matches(char::from(*byte)).count());
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator.unwrap_or(b','))
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut records = reader.deserialize().collect::<Result<Vec<Vec<String>>, _>>()?;
        records.retain(|record| record.iter().any(|field| !field.trim().is_empty()));
        if records.len() < 2 || records[0].len() < 5 {
            return Err(create_error("does not begin with a row of headings and a participant"));
        }
        let headings = records.remove(0);
        let is_participant = |record: &&Vec<String>| {
            record.len() == headings.len() && parse_participant_id(record[0].trim()).is_some()
        };
        if let Some(record) = records.iter().find(|record| !is_participant(record)) {
            return Err(create_error(&format!(
                "has a row that is no participant's: “{}”",
                record[0]
            )));
        }
        // An identity field can hold one number for everyone too, but those come earlier.
        let columns = (2..headings.len() - 1).rev().find_map(|column| {
            let maximum =
                parse_decimal(&records[0][column + 1]).filter(|maximum| *maximum > 0.0)?;
            let is_grade_pair = |record: &Vec<String>| {
                parse_decimal(&record[column + 1]) == Some(maximum)
                    && (record[column].trim().is_empty()
                        || parse_decimal(&record[column]).is_some())
            };
            records.iter().all(is_grade_pair).then_some((column, maximum))
        });
        let (grade_column, maximum) = columns.ok_or_else(|| {
            let cause = format!("{} has no columns for a grade and its maximum.", path.display());
            problem(
                cause,
                format!("Set the assignment's grade type to Point, not Scale. {DOWNLOAD_FIX}"),
            )
        })?;
        Ok(MoodleWorksheet { headings, records, grade_column, maximum })
    }

    /// Returns, for each record, the index of the row whose work it gets the grade for.
    ///
    /// In a group assignment the download has groups' ids, which can equal an unrelated
    /// participant's. So groups are matched by name, and participants by both id and name.
    fn match_records(&self, rows: &[Row]) -> Vec<Option<usize>> {
        let submissions = rows.iter().enumerate().filter_map(|(index, row)| {
            let Account::Moodle { id } = &row.student.account else { return None };
            Some((index, id.as_str(), normalize_name(&row.student.plain_name)))
        });
        let submissions: Vec<_> = submissions.collect();
        let match_by = |predicate: &dyn Fn(&[String], &str, &str) -> bool| -> Vec<Option<usize>> {
            let find_row = |record: &Vec<String>| {
                let mut matching =
                    submissions.iter().filter(|(_, id, name)| predicate(record, id, name));
                Some(matching.next().filter(|_| matching.next().is_none())?.0)
            };
            self.records.iter().map(find_row).collect()
        };
        let count_matches = |matches: &Vec<Option<usize>>| matches.iter().flatten().count();
        let has_id =
            |record: &[String], id: &str| parse_participant_id(record[0].trim()) == Some(id);
        // Under blind marking, a submission is named as its identifier is: `Participant`.
        let by_participant = match_by(&|record, id, name| {
            has_id(record, id)
                && (normalize_name(&record[0]).starts_with(name)
                    || normalize_name(&record[1]) == name)
        });
        let by_group = (2..self.grade_column).map(|column| {
            match_by(&|record, _, name| !name.is_empty() && normalize_name(&record[column]) == name)
        });
        let by_group = by_group.max_by_key(count_matches).unwrap_or_default();
        match (count_matches(&by_participant), count_matches(&by_group)) {
            // The ids are participants', so one whose name has changed is matched too.
            (1.., 0) => match_by(&|record, id, _| has_id(record, id)),
            (participant_count, group_count) if group_count > participant_count => by_group,
            _ => by_participant,
        }
    }

    /// Returns the worksheet with its grades filled in, and the indices of the rows that are in it.
    ///
    /// Totals are scaled to Moodle's maximum, because Moodle silently skips a grade above it.
    pub fn fill(&self, sheet: &Sheet) -> Result<(Vec<u8>, Vec<usize>)> {
        let (matches, maximum_total) = (self.match_records(&sheet.rows), sheet.get_maximum_total());
        if matches.iter().all(Option::is_none) {
            let cause = "No participant or group in the worksheet is in this download.";
            return Err(problem(cause, "Download both from the same Moodle assignment."));
        } else if maximum_total == 0.0 {
            let cause = "No task counts yet, so there are no grades for the worksheet.";
            return Err(problem(
                cause,
                "Give points on the sheet Written, or a weight on the sheet Tasks.",
            ));
        }
        let mut writer = csv::Writer::from_writer(Vec::from(super::table::BYTE_ORDER_MARK));
        writer.write_record(&self.headings)?;
        for (record, row_index) in self.records.iter().zip(&matches) {
            let mut record = record.clone();
            if let Some(row) = row_index.map(|index| &sheet.rows[index]) {
                let share = (sheet.get_total(row) / maximum_total).clamp(0.0, 1.0);
                // With decimals, because Moodle may take a bare 0 for no grade.
                let grade = format!("{:.2}", share * self.maximum);
                let has_decimal_comma = record[self.grade_column + 1].contains(',');
                record[self.grade_column] =
                    if has_decimal_comma { grade.replace('.', ",") } else { grade };
                // Without feedback comments the last column is a date or `-`, and is never empty.
                if let Some(comment) = record[self.grade_column + 2..].last_mut()
                    && (comment.is_empty() || comment.starts_with(SUMMARY_START))
                {
                    *comment = summary(sheet, row);
                }
            }
            writer.write_record(&record)?;
        }
        eprintln!(
            "Totals out of {maximum_total} are scaled to Moodle's maximum grade, {}.",
            self.maximum
        );
        let unmatched_count = matches.iter().filter(|row_index| row_index.is_none()).count();
        if unmatched_count > 0 {
            let participants = crate::report::count(unmatched_count, "participant");
            eprintln!(
                "The worksheet is unchanged for {participants} with no work in this download."
            );
        }
        Ok((writer.into_inner()?, matches.into_iter().flatten().collect()))
    }
}
