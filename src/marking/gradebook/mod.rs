//! What the teacher has decided: points, comments, maxima, weights and the rooms that count.
//!
//! The workbook is the only store. `read` parses it, `matching` finds the present student and task
//! for each of its rows, and `write` saves it again.

pub(super) mod matching;
mod read;
pub(super) mod write;

use super::table::LONGEST_CELL;
use super::task::{TaskKey, TaskKind};
use crate::class::{Answer, Student};
use crate::report::shortened;
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;

/// The format's version, in cell B1 of [`ABOUT_SHEET`]. Version 1 had only the first six columns
/// of the sheet Written.
const VERSION: f64 = 2.0;
const ABOUT_SHEET: &str = "About";
/// The rows of [`ABOUT_SHEET`] whose column B holds a setting.
const ROOMS_ROW: u32 = 2;
const CHOSEN_ROW: u32 = 3;
const TASKS_SHEET: &str = "Tasks";
const TASK_HEADINGS: [&str; 9] =
    ["task", "kind", "asked", "maximum", "weight", "weight used", "worth", "task id", "note"];
/// The weight of a written question that counts once it has been given any points.
const AUTOMATIC_WEIGHT: &str = "auto";
/// Stays in a row's `note` until the teacher deletes it.
const CHANGED_NOTE: &str = "The answer has changed since you gave points.";

/// Returns the name of the sheet that has one row for each student and task of this kind.
pub fn get_sheet_name(kind: TaskKind) -> &'static str {
    ["Written", "Exercises", "Clicked"][kind as usize]
}

#[rustfmt::skip]
fn get_entry_headings(kind: TaskKind) -> [&'static str; 12] {
    let task = if kind == TaskKind::Exercise { "exercise" } else { "question" };
    let context = if kind == TaskKind::Exercise { "result" } else { "asked" };
    [
        "student", task, context, "answer", "points", "comment",
        "out of", "automatic", "earned", "note", "student id", "task id",
    ]
}

/// The contents of a workbook. The default is an empty one.
#[derive(Default)]
pub struct Gradebook {
    /// The rooms that count. `None` means every room that anyone has started.
    pub(super) rooms: Option<BTreeSet<u8>>,
    /// The percentage of an exercise's maximum that the right pieces in the lab earn.
    pub(super) chosen_percent: Option<f64>,
    pub(super) task_settings: Vec<TaskSettings>,
    /// Rows without points are included, as their answers identify a renamed student.
    pub(super) entries: Vec<Entry>,
}

/// A row of the sheet Tasks. `None` selects the default.
pub(super) struct TaskSettings {
    pub task: TaskKey,
    pub maximum: Option<f64>,
    pub weight: Option<f64>,
}

/// One student's row for one task.
pub(super) struct Entry {
    pub task: TaskKey,
    /// Empty in a version 1 workbook, and in a row that the teacher has added.
    pub student_id: String,
    pub student_name: String,
    /// The answer when the workbook was last written.
    pub answer: String,
    pub points: Option<f64>,
    pub comment: String,
    /// Whether the row still has [`CHANGED_NOTE`].
    pub is_changed: bool,
}

impl Entry {
    pub fn has_teacher_input(&self) -> bool {
        self.points.is_some() || !self.comment.is_empty()
    }
}

impl Gradebook {
    /// Whether the teacher gave `student` points above 0 for exactly this code.
    pub fn has_accepted(&self, student: &Student, answer: &Answer) -> bool {
        let title = format!("{:02} {}", answer.lesson.room.number, answer.exercise.name);
        self.entries.iter().any(|entry| {
            (entry.task.kind, &entry.task.title) == (TaskKind::Exercise, &title)
                && entry.student_id == student.id
                && entry.points.is_some_and(|points| points > 0.0)
                && !entry.is_changed
                && normalize_text(&entry.answer) == normalize_text(&answer.text())
        })
    }
}

/// Returns the form in which two texts are equal if one is the other after a trip through a cell.
pub(super) fn normalize_text(text: &str) -> String {
    let text: String = shortened(text, LONGEST_CELL).nfc().collect();
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
