//! Parses a workbook of version 1 or 2.

use super::*;
use crate::files;
use crate::problem::problem;
use crate::rooms::Choice;
use anyhow::Result;
use calamine::{Data, DataType, Range, Reader, Xlsx};
use std::io::Cursor;
use std::path::Path;

/// The signatures of a ZIP, and of the container that Excel uses for `.xls` and for passwords.
const SPREADSHEET_SIGNATURES: [&[u8]; 2] = [b"PK", b"\xd0\xcf\x11\xe0"];
const RESTORE_FIX: &str = "Undo that change, or go back to a copy such as marks.mine-1.xlsx.";

/// A sheet whose columns are found by their headings, so that the teacher may add or move some.
struct Table<'a> {
    path: &'a Path,
    name: &'static str,
    cells: Range<Data>,
}

impl Table<'_> {
    fn find_column(&self, heading: &str) -> Option<usize> {
        self.cells.rows().next()?.iter().position(|cell| cell == heading)
    }

    /// Fails if any of `headings` is missing.
    fn require_columns(&self, headings: &[&str]) -> Result<()> {
        let Some(heading) = headings.iter().find(|h| self.find_column(h).is_none()) else {
            return Ok(());
        };
        let (path, name) = (self.path.display(), self.name);
        let cause = format!("{path} has lost its sheet {name}, or the heading `{heading}` there.");
        Err(problem(cause, RESTORE_FIX))
    }

    fn get_cell(&self, row_index: usize, heading: &str) -> &Data {
        let cell = self.find_column(heading).and_then(|column| self.cells.get((row_index, column)));
        cell.unwrap_or(&Data::Empty)
    }

    fn get_text(&self, row_index: usize, heading: &str) -> String {
        self.get_cell(row_index, heading).to_string()
    }

    /// `complaint` is the rest of a sentence that begins with the workbook's path.
    fn create_error(&self, row_index: usize, complaint: &str, fix: &str) -> anyhow::Error {
        let row_number = self.cells.start().unwrap_or_default().0 as usize + row_index + 1;
        let (path, name) = (self.path.display(), self.name);
        problem(format!("{path} {complaint} (sheet {name}, row {row_number})."), fix)
    }
}

/// Returns `Ok(None)` for an empty cell. A decimal comma is accepted. A date is not, because that
/// is what a spreadsheet makes of `1/2`.
fn parse_number(cell: &Data) -> Result<Option<f64>, ()> {
    let text = cell.to_string().trim().replace(',', ".");
    let number = text.parse().ok().filter(|n: &f64| n.is_finite() && !cell.is_datetime());
    if number.is_some() || text.is_empty() { Ok(number) } else { Err(()) }
}

impl Gradebook {
    /// Reads the workbook at `path`. A missing file, or one that `check` did not make, is empty.
    pub fn read(path: &Path) -> Result<Gradebook> {
        let Some(bytes) = files::read(path)? else { return Ok(Gradebook::default()) };
        let create_damage_error = |error: calamine::XlsxError| {
            let cause = format!("{} cannot be read as a workbook: {error}.", path.display());
            problem(cause, "Save it as .xlsx with no password, or go back to a copy of it.")
        };
        let mut workbook = match Xlsx::new(Cursor::new(&bytes)) {
            Ok(workbook) => workbook,
            Err(error) if SPREADSHEET_SIGNATURES.iter().any(|start| bytes.starts_with(start)) => {
                return Err(create_damage_error(error));
            }
            Err(_) => return Ok(Gradebook::default()),
        };
        let mut read_table = |name: &'static str| {
            let exists = workbook.sheet_names().iter().any(|sheet_name| sheet_name == name);
            let cells = if exists { workbook.worksheet_range(name) } else { Ok(Range::empty()) };
            cells.map(|cells| Table { path, name, cells }).map_err(create_damage_error)
        };
        let about = read_table(ABOUT_SHEET)?;
        let version = about.cells.get_value((0, 1)).and_then(Data::as_f64).unwrap_or(0.0);
        if version > VERSION {
            let cause = format!("{} was made by a later release.", path.display());
            return Err(problem(cause, "Update matchbox-lab."));
        }
        let mut gradebook = Gradebook::default();
        for kind in TaskKind::ALL {
            let table = read_table(get_sheet_name(kind))?;
            let [student, task, _, answer, points, comment, ..] = get_entry_headings(kind);
            let is_required = version >= if kind == TaskKind::Written { 1.0 } else { 2.0 };
            match table.require_columns(&[student, task, answer, points, comment]) {
                Ok(()) => gradebook.entries.extend(read_entries(&table, kind)?),
                Err(error) if is_required => return Err(error),
                Err(_) => {}
            }
        }
        let tasks = read_table(TASKS_SHEET)?;
        match tasks.require_columns(&TASK_HEADINGS[..5]) {
            Ok(()) => gradebook.task_settings = read_task_settings(&tasks)?,
            Err(error) if version >= 2.0 => return Err(error),
            Err(_) => {}
        }
        if version >= 2.0 {
            gradebook.read_settings(&about)?;
        }
        Ok(gradebook)
    }

    fn read_settings(&mut self, about: &Table) -> Result<()> {
        let get_cell = |row: u32| about.cells.get_value((row, 1)).unwrap_or(&Data::Empty);
        let rooms = get_cell(ROOMS_ROW).to_string();
        if !rooms.trim().is_empty() {
            let choice = Choice::parse(rooms.trim(), u8::MAX).map_err(|_| {
                let fix = "Give room numbers, as in 0-7,12, or leave the cell empty.";
                about.create_error(ROOMS_ROW as usize, &format!("counts the rooms “{rooms}”"), fix)
            })?;
            self.rooms = choice.rooms;
        }
        let percent = get_cell(CHOSEN_ROW);
        let is_valid = |percent: &Option<f64>| percent.is_none_or(|p| (0.0..=100.0).contains(&p));
        self.chosen_percent = parse_number(percent).ok().filter(is_valid).ok_or_else(|| {
            let complaint = format!("gives “{percent}” per cent for chosen pieces");
            about.create_error(CHOSEN_ROW as usize, &complaint, "Give a number from 0 to 100.")
        })?;
        Ok(())
    }
}

fn read_entries(table: &Table, kind: TaskKind) -> Result<Vec<Entry>> {
    let read_entry = |row_index: usize| {
        let get_text = |heading: &str| table.get_text(row_index, heading);
        let (student_name, title) = (get_text("student"), get_text(get_entry_headings(kind)[1]));
        let points = parse_number(table.get_cell(row_index, "points")).map_err(|()| {
            let complaint =
                format!("gives {student_name} “{}” points for {title}", get_text("points"));
            let fix = "Put a number there, such as 0.5, or nothing. Words go under `comment`.";
            table.create_error(row_index, &complaint, fix)
        })?;
        Ok(Entry {
            task: TaskKey { kind, id: get_text("task id"), title, text: get_text("asked") },
            student_id: get_text("student id"),
            student_name,
            answer: get_text("answer"),
            points,
            comment: get_text("comment"),
            is_changed: get_text("note").contains(CHANGED_NOTE),
        })
    };
    (1..table.cells.height()).map(read_entry).collect()
}

fn read_task_settings(table: &Table) -> Result<Vec<TaskSettings>> {
    let mut task_settings = Vec::new();
    for row_index in 1..table.cells.height() {
        let get_text = |heading: &str| table.get_text(row_index, heading);
        let Some(kind) = TaskKind::ALL.into_iter().find(|kind| kind.as_str() == get_text("kind"))
        else {
            continue;
        };
        let get_number = |heading: &str| {
            if get_text(heading).trim().eq_ignore_ascii_case(AUTOMATIC_WEIGHT) {
                return Ok(None);
            }
            let number = parse_number(table.get_cell(row_index, heading)).ok();
            number.filter(|number| number.is_none_or(|number| number >= 0.0)).ok_or_else(|| {
                let (task, value) = (get_text("task"), get_text(heading));
                let fix = "Give a number of 0 or more. A task of weight 0 does not count.";
                table.create_error(row_index, &format!("gives {task} the {heading} “{value}”"), fix)
            })
        };
        let [id, title, text] = ["task id", "task", "asked"].map(get_text);
        task_settings.push(TaskSettings {
            task: TaskKey { kind, id, title, text },
            maximum: get_number("maximum")?,
            weight: get_number("weight")?,
        });
    }
    Ok(task_settings)
}
