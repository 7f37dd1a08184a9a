//! Writes the workbook. Its formulas repeat `score.rs`, so that totals follow the teacher's typing.

use super::*;
use crate::files::fingerprint;
use crate::marking::score::{UnmatchedEntry, round_points};
use crate::marking::sheet::Sheet;
use crate::marking::status::Status;
use crate::marking::table;
use crate::marking::task::Task;
use crate::report::width_of;
use anyhow::Result;
use rust_xlsxwriter::{
    DataValidation, DataValidationErrorStyle, DataValidationRule, Format, FormatAlign,
    FormatBorder, Formula, ProtectionOptions, Workbook, Worksheet, utility::column_number_to_name,
};
use serde_json::Value;

/// The background of the cells that are read back.
const INPUT_COLOR: &str = "#FDF0C2";
const LINE_HEIGHT: f64 = 15.0;
/// Excel's limit, in points.
const MAX_ROW_HEIGHT: f64 = 409.0;
const INSTRUCTIONS: [&str; 6] = [
    "Type in the yellow cells, and save. Marking again, into this same file, keeps what you typed.",
    "Written: give points and comments. Exercises and Clicked: your points replace the automatic ones.",
    "To accept a held answer, give it points on the sheet Exercises.",
    "Tasks: set each maximum and weight. A total is the sum of points × weight. Weight 0 does not count.",
    "A written question whose weight is “auto” counts, with weight 1, once you give it any points.",
    "Points above the maximum are queried, unless the comment has the word “bonus”.",
];

/// A cell's contents.
enum Cell {
    Empty,
    /// Written as a string, so a student's text is never a formula.
    Text(String),
    Number(f64),
    /// With its result, for programs that do not recalculate.
    Formula(String, f64),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Cell {
        if text.is_empty() { Cell::Empty } else { Cell::Text(shortened(text, LONGEST_CELL)) }
    }
}

impl From<Option<f64>> for Cell {
    fn from(number: Option<f64>) -> Cell {
        number.map_or(Cell::Empty, Cell::Number)
    }
}

/// Returns the workbook as the bytes of an `.xlsx` file.
pub fn create_workbook(sheet: &Sheet) -> Result<Vec<u8>> {
    let mut workbook = Workbook::new();
    workbook.push_worksheet(create_marks_sheet(sheet)?);
    for kind in TaskKind::ALL {
        workbook.push_worksheet(create_entry_sheet(sheet, kind)?);
    }
    workbook.push_worksheet(create_tasks_sheet(sheet)?);
    workbook.push_worksheet(create_about_sheet(sheet)?);
    Ok(workbook.save_to_buffer()?)
}

fn create_format() -> Format {
    Format::new().set_align(FormatAlign::Top).set_align(FormatAlign::Left)
}

/// Estimates the height in points that shows all of a row's wrapped text. LibreOffice does not
/// always fit the rows of a file that it did not write.
fn estimate_row_height(cells: &[Cell], widths: &[u8]) -> f64 {
    let count_lines = |(cell, width): (&Cell, &u8)| match cell {
        Cell::Text(text) => {
            let count_wrapped = |line: &str| width_of(line).div_ceil(usize::from(*width) - 3);
            text.lines().map(|line| count_wrapped(line).max(1)).sum()
        }
        _ => 1,
    };
    let line_count = cells.iter().zip(widths).map(count_lines).max().unwrap_or(1);
    (line_count as f64 * LINE_HEIGHT + 3.0).min(MAX_ROW_HEIGHT)
}

fn write_cell(
    worksheet: &mut Worksheet,
    row: u32,
    column: u16,
    cell: &Cell,
    format: &Format,
) -> Result<()> {
    match cell {
        Cell::Empty => worksheet.write_blank(row, column, format)?,
        Cell::Text(text) => worksheet.write_string_with_format(row, column, text, format)?,
        Cell::Number(number) => worksheet.write_number_with_format(row, column, *number, format)?,
        Cell::Formula(formula, result) => {
            let formula = Formula::new(formula).set_result(result.to_string());
            worksheet.write_formula_with_format(row, column, formula, format)?
        }
    };
    Ok(())
}

fn create_worksheet<'a>(
    name: &str,
    headings: impl IntoIterator<Item = &'a str>,
) -> Result<Worksheet> {
    let mut worksheet = Worksheet::new();
    let bold = create_format().set_bold().set_text_wrap();
    worksheet
        .set_name(name)?
        .set_freeze_panes(1, 1)?
        .write_row_with_format(0, 0, headings, &bold)?;
    Ok(worksheet)
}

/// Creates a filterable sheet in which the teacher fills in the two `input_columns`.
fn create_input_sheet<const N: usize>(
    name: &str,
    headings: [&str; N],
    widths: [u8; N],
    input_columns: [u16; 2],
    rows: &[[Cell; N]],
) -> Result<Worksheet> {
    let mut worksheet = create_worksheet(name, headings)?;
    for (column, (heading, width)) in (0..).zip(headings.into_iter().zip(widths)) {
        worksheet.set_column_width(column, width)?;
        let format = match heading {
            _ if input_columns.contains(&column) => {
                create_format().set_text_wrap().set_background_color(INPUT_COLOR)
            }
            "student id" | "task id" => create_format().set_font_color("#767676"),
            _ => create_format().set_text_wrap(),
        };
        let format = format.set_border(FormatBorder::Thin).set_border_color("#D8D3C7");
        for (row, cells) in (1..).zip(rows) {
            write_cell(&mut worksheet, row, column, &cells[usize::from(column)], &format)?;
        }
    }
    for (row, cells) in (1..).zip(rows) {
        worksheet.set_row_height(row, estimate_row_height(cells, &widths))?;
    }
    worksheet.autofilter(0, 0, rows.len() as u32, N as u16 - 1)?;
    Ok(worksheet)
}

fn create_marks_sheet(sheet: &Sheet) -> Result<Worksheet> {
    let table = table::of(sheet);
    let mut worksheet =
        create_worksheet("Marks", table.iter().map(|(heading, _)| heading.as_str()))?;
    let id_column = column_number_to_name(table.len() as u16 - 1);
    for (column, (heading, values)) in (0..).zip(&table) {
        let texts = values.iter().filter_map(Value::as_str).chain(heading.split(' '));
        let width = texts.map(|text| text.chars().count()).max().unwrap_or(0);
        worksheet.set_column_width(column, width.clamp(6, 40) as f64 + 2.0)?;
        let task = sheet.tasks.iter().find(|task| table::get_score_heading(task) == *heading);
        for (row, value) in (1..).zip(values) {
            let number = value.as_f64().unwrap_or_default();
            let formula = create_marks_formula(heading, task, &format!("{id_column}{}", row + 1));
            let cell = match (formula, value.as_str()) {
                (Some(formula), _) => Cell::Formula(formula, number),
                (None, Some(text)) => text.into(),
                (None, None) => Cell::Number(number),
            };
            let status = Status::list_all().find(|status| value == status.word());
            let format = match status.map(Status::tint) {
                Some("good") => create_format().set_background_color("#D3EFD9"),
                Some("bad") => create_format().set_background_color("#FAD7D3"),
                Some("held") => create_format().set_background_color("#D6E4F7"),
                _ => create_format(),
            };
            write_cell(&mut worksheet, row, column, &cell, &format)?;
        }
    }
    // Nothing is read back from this sheet, so points typed here would be lost. There is no password.
    worksheet.protect_with_options(&ProtectionOptions {
        format_cells: true,
        format_columns: true,
        format_rows: true,
        ..ProtectionOptions::default()
    });
    Ok(worksheet)
}

/// Returns the formula of a computed column. `task` is given for a task's score column.
fn create_marks_formula(
    heading: &str,
    task: Option<&Task>,
    student_id_cell: &str,
) -> Option<String> {
    let sum_earned = |kind: TaskKind, criteria: &str| {
        let name = get_sheet_name(kind);
        format!("SUMIFS({name}!$I:$I,{name}!$K:$K,{student_id_cell}{criteria})")
    };
    let sum = match (heading, task) {
        ("your points", _) => sum_earned(TaskKind::Written, ""),
        ("total", _) => TaskKind::ALL.map(|kind| sum_earned(kind, "")).join("+"),
        ("out of", _) => format!("SUM({TASKS_SHEET}!$G:$G)"),
        (_, task) => {
            let TaskKey { kind, id, .. } = &task?.key;
            let (name, id) = (get_sheet_name(*kind), id.replace('"', "\"\""));
            sum_earned(*kind, &format!(",{name}!$L:$L,\"{id}\""))
        }
    };
    Some(format!("ROUND({sum},2)"))
}

/// One task's answers come together, to be judged alike.
fn create_entry_sheet(sheet: &Sheet, kind: TaskKind) -> Result<Worksheet> {
    let mut rows: Vec<[Cell; 12]> = Vec::new();
    for (index, task) in sheet.tasks.iter().enumerate().filter(|(_, task)| task.key.kind == kind) {
        for row in &sheet.rows {
            let (score, n) = (&row.scores[index], rows.len() + 2);
            let look_up = |column: char| {
                format!("SUMIF({TASKS_SHEET}!$H:$H,L{n},{TASKS_SHEET}!${column}:${column})")
            };
            let automatic = score.share.map_or(Cell::Empty, |share| {
                let chosen_share = format!("{ABOUT_SHEET}!$B${}/100", CHOSEN_ROW + 1);
                let factor = if score.is_chosen { chosen_share } else { share.to_string() };
                Cell::Formula(format!("G{n}*{factor}"), share * task.maximum)
            });
            let earned = format!("IF(ISNUMBER(E{n}),E{n},N(H{n}))*{}", look_up('F'));
            let notes = [
                score.is_queried(task).then_some("These points are above the maximum."),
                score.is_changed.then_some(CHANGED_NOTE),
                score.is_changed.then_some("Delete this note when you have read it."),
            ];
            let context = if kind == TaskKind::Exercise { &score.result } else { &task.key.text };
            rows.push([
                row.student.name.as_str().into(),
                task.key.title.as_str().into(),
                context.as_str().into(),
                score.answer.as_str().into(),
                score.teacher_points.into(),
                score.comment.as_str().into(),
                Cell::Formula(look_up('D'), task.maximum),
                automatic,
                Cell::Formula(earned, score.get_weighted_points(task)),
                notes.into_iter().flatten().collect::<Vec<_>>().join(" ").as_str().into(),
                row.student.id.as_str().into(),
                task.key.id.as_str().into(),
            ]);
        }
    }
    let matched_row_count = rows.len() as u32;
    let unmatched = sheet.unmatched.iter().filter(|unmatched| unmatched.entry.task.kind == kind);
    rows.extend(unmatched.map(create_unmatched_row));

    let widths = [20, 24, 34, 56, 9, 30, 9, 12, 10, 30, 42, 42];
    let (name, headings) = (get_sheet_name(kind), get_entry_headings(kind));
    let mut worksheet = create_input_sheet(name, headings, widths, [4, 5], &rows)?;
    if matched_row_count > 0 {
        let range = DataValidationRule::Between(Formula::new("=0"), Formula::new("=$G2"));
        let validation = DataValidation::new()
            .allow_decimal_number_formula(range)
            .set_error_style(DataValidationErrorStyle::Warning)
            .set_error_title("Check these points")?
            .set_error_message("Points are a number from 0 to the maximum under “out of”.")?;
        worksheet.add_data_validation(1, 4, matched_row_count, 4, &validation)?;
    }
    Ok(worksheet)
}

fn create_unmatched_row(UnmatchedEntry { entry, cause }: &UnmatchedEntry) -> [Cell; 12] {
    let changed_note = if entry.is_changed { CHANGED_NOTE } else { "" };
    let note = format!(
        "Not counted: {cause}. To count it, copy it to the right row and delete this one. {changed_note}"
    );
    // With an id, the row cannot later be matched to a namesake who is already in the workbook.
    let student_id = match entry.student_id.as_str() {
        "" => format!("unknown:{}", fingerprint(&entry.student_name)),
        id => id.to_string(),
    };
    [
        entry.student_name.as_str().into(),
        entry.task.title.as_str().into(),
        entry.task.text.as_str().into(),
        entry.answer.as_str().into(),
        entry.points.into(),
        entry.comment.as_str().into(),
        Cell::Empty,
        Cell::Empty,
        Cell::Empty,
        note.trim_end().into(),
        student_id.as_str().into(),
        entry.task.id.as_str().into(),
    ]
}

fn create_tasks_sheet(sheet: &Sheet) -> Result<Worksheet> {
    let create_row = |key: &TaskKey, maximum: Option<f64>, weight: Option<f64>| -> [Cell; 9] {
        [
            key.title.as_str().into(),
            key.kind.as_str().into(),
            key.text.as_str().into(),
            maximum.into(),
            weight.map_or(AUTOMATIC_WEIGHT.into(), Cell::Number),
            Cell::Empty,
            Cell::Empty,
            key.id.as_str().into(),
            Cell::Empty,
        ]
    };
    let mut rows = Vec::new();
    for (n, task) in (2..).zip(&sheet.tasks) {
        let name = get_sheet_name(task.key.kind);
        let default_weight = task.key.kind.get_default_weight().map_or_else(
            || format!("MIN(1,COUNTIFS({name}!$L:$L,H{n},{name}!$E:$E,\">-1000000\",{name}!$G:$G,\">=0\"))"),
            |weight| weight.to_string(),
        );
        let mut row = create_row(&task.key, Some(task.maximum), task.configured_weight);
        row[5] = Cell::Formula(format!("IF(ISNUMBER(E{n}),E{n},{default_weight})"), task.weight);
        row[6] = Cell::Formula(format!("D{n}*F{n}"), round_points(task.maximum * task.weight));
        rows.push(row);
    }
    for settings in &sheet.unused_task_settings {
        let mut row = create_row(&settings.task, settings.maximum, settings.weight);
        row[8] = "Not in the rooms and masters that were marked.".into();
        rows.push(row);
    }
    create_input_sheet(
        TASKS_SHEET,
        TASK_HEADINGS,
        [26, 10, 60, 12, 10, 14, 9, 42, 30],
        [3, 4],
        &rows,
    )
}

fn create_about_sheet(sheet: &Sheet) -> Result<Worksheet> {
    let mut worksheet = Worksheet::new();
    worksheet.set_name(ABOUT_SHEET)?.set_column_width(0, 62)?.set_column_width(1, 24)?;
    worksheet.write(0, 0, "Matchbox Lab marks, format")?.write(0, 1, VERSION)?;
    let input = create_format().set_background_color(INPUT_COLOR);
    let rooms = sheet.rooms.iter().flatten().map(u8::to_string).collect::<Vec<_>>().join(", ");
    worksheet.write(
        ROOMS_ROW,
        0,
        "Rooms that count at the next marking (empty: all that were started)",
    )?;
    // As text, or a spreadsheet turns `1-3` into a date.
    write_cell(
        &mut worksheet,
        ROOMS_ROW,
        1,
        &rooms.as_str().into(),
        &input.clone().set_num_format("@"),
    )?;
    worksheet.write(CHOSEN_ROW, 0, "What right pieces in the lab earn, from 0 to 100 per cent")?;
    write_cell(&mut worksheet, CHOSEN_ROW, 1, &sheet.chosen_percent.into(), &input)?;
    worksheet.write_column(CHOSEN_ROW + 2, 0, INSTRUCTIONS)?;
    Ok(worksheet)
}
