//! The mark sheet as a table with one row a student, and any such table as CSV.

use super::score::round_points;
use super::sheet::{Row, Sheet};
use super::task::{Task, TaskKind};
use super::verdict::{MARKS, Mark};
use crate::class::{afterwards, judged};
use crate::lab::saved::CHOSEN;
use crate::report::shortened;
use anyhow::Result;
use labcore::kit::Answer;
use serde_json::{Value, json};

/// Without this at the start, Excel garbles every accent.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Excel holds 32,767 UTF-16 units in a cell, and a character may take two.
pub const LONGEST_CELL: usize = 16_000;

/// Columns, each with its heading. A cell is a text or a number.
pub type Table = Vec<(String, Vec<Value>)>;

pub fn of(sheet: &Sheet) -> Table {
    let each = |cell: &dyn Fn(&Row) -> Value| sheet.rows.iter().map(cell).collect::<Vec<_>>();
    let mut columns = vec![("student".to_string(), each(&|row| json!(row.student.name)))];
    let count_column = |mark: Mark| (mark.word().into(), each(&|row| json!(row.count(mark))));
    columns.extend(MARKS.into_iter().filter(|mark| *mark != Mark::Held).map(count_column));
    let written_points = each(&|row| json!(sheet.sum_points(row, &[TaskKind::Written])));
    columns.push(("your points".into(), written_points));
    columns.push(("total".into(), each(&|row| json!(sheet.get_total(row)))));
    columns.push(("out of".into(), each(&|_| json!(sheet.get_maximum_total()))));
    columns.push(count_column(Mark::Held));
    for (index, column) in sheet.columns.iter().enumerate() {
        columns.push((column.title(), each(&|row| json!(row.statuses[index].word()))));
    }
    if sheet.rows.iter().any(|row| row.chosen().is_some()) {
        columns
            .push(("chosen right".into(), each(&|row| json!(row.chosen().unwrap_or_default().0))));
    }
    columns.push(("flags".into(), each(&|row| json!(sheet.flags_of(row).join("\n")))));
    columns.push(("files".into(), each(&|row| json!(row.student.notes.join("\n")))));
    for lesson in &sheet.lessons {
        let room = lesson.room.number;
        for asked in sheet.clicked(lesson) {
            let answers = asked.answers.iter().map(|click| json!(click.map_or_default(clicked)));
            let kind = if asked.name.starts_with(CHOSEN) { "" } else { "clicked " };
            columns.push((format!("{room:02} {kind}{}", asked.name), answers.collect()));
            if let Some(question) =
                lesson.room.question(&asked.name).filter(|it| !it.points.is_empty())
            {
                let points = asked
                    .answers
                    .iter()
                    .map(|click| click.and_then(|it| question.points_for(&it.first.id)));
                let points = points.map(|points| points.map_or(json!(""), Value::from));
                columns.push((format!("{room:02} points {}", asked.name), points.collect()));
            }
        }
        for asked in sheet.written(lesson) {
            let answers = asked.answers.into_iter().map(|answer| json!(answer.unwrap_or_default()));
            columns.push((format!("{room:02} written {}", asked.name), answers.collect()));
        }
    }
    for (index, task) in sheet.tasks.iter().enumerate().filter(|(_, task)| task.weight > 0.0) {
        let scores = each(&|row| json!(round_points(row.scores[index].get_weighted_points(task))));
        columns.push((get_score_heading(task), scores));
    }
    // The workbook's formulas expect this column to be the last.
    columns.push(("student id".into(), each(&|row| json!(row.student.id))));
    columns
}

/// Returns the heading of the column that has what `task` adds to each total.
pub fn get_score_heading(task: &Task) -> String {
    let kind = if task.key.kind == TaskKind::Exercise { "" } else { task.key.kind.as_str() };
    format!("{:02} {} {}", task.room, format!("score {kind}").trim_end(), task.name)
}

pub fn clicked(click: &Answer) -> String {
    let later = afterwards(click).map(|later| format!("; then {later}"));
    judged(&click.first) + &later.unwrap_or_default()
}

pub fn as_csv(table: &Table) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    writer.write_record(table.iter().map(|(heading, _)| as_text(heading)))?;
    for row in 0..table[0].1.len() {
        writer.write_record(table.iter().map(|(_, cells)| match &cells[row] {
            Value::String(text) => as_text(text),
            number => number.as_f64().unwrap_or_default().to_string(),
        }))?;
    }
    Ok(writer.into_inner()?)
}

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first. One that
/// expects semicolons ignores our quotation marks, and begins a cell after any `;` or line break.
fn as_text(cell: &str) -> String {
    let cell = shortened(cell, LONGEST_CELL);
    let pieces = cell.split_inclusive([';', '\t', '\n', '\r']).map(|piece| {
        let start = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        format!("{}{piece}", if start.starts_with(['=', '+', '-', '@']) { "'" } else { "" })
    });
    pieces.collect()
}
