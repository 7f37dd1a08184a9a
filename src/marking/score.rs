//! Points: what each answer earns automatically, what the teacher gave instead, and the totals.

use super::gradebook::matching::{self, find_entry_task, find_task};
use super::gradebook::{Entry, TaskSettings, normalize_text};
use super::sheet::{Row, Sheet};
use super::status::Status;
use super::task::{Task, TaskKind};
use super::verdict::Mark;
use crate::class::judged;
use crate::lab::saved::CHOSEN;
use std::collections::BTreeSet;

/// One student's points for one task.
#[derive(Default)]
pub struct Score {
    pub answer: String,
    /// An exercise's status, and what its check said.
    pub result: String,
    /// The fraction of the maximum that is earned automatically. `None` if only the teacher can say.
    pub share: Option<f64>,
    /// Whether `share` is the setting for right pieces in the lab.
    pub is_chosen: bool,
    /// The teacher's points, which replace the automatic ones.
    pub teacher_points: Option<f64>,
    pub comment: String,
    /// Whether the answer has changed since the teacher gave points or a comment.
    pub is_changed: bool,
}

/// A row of the workbook whose points count for nobody. It is written back unchanged.
pub struct UnmatchedEntry {
    pub entry: Entry,
    pub cause: &'static str,
}

/// The cause of an [`UnmatchedEntry`] that the teacher has asked for.
pub const ROOM_NOT_CHOSEN: &str = "its room is not among those that you chose";

/// Rounds to two decimal places, which is also what platforms keep.
pub fn round_points(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

impl Score {
    /// Returns the points before weighting, or `None` if they wait for the teacher.
    pub fn get_points(&self, task: &Task) -> Option<f64> {
        self.teacher_points.or(self.share.map(|share| share * task.maximum))
    }

    /// Returns what the task adds to the student's total.
    pub fn get_weighted_points(&self, task: &Task) -> f64 {
        self.get_points(task).unwrap_or(0.0) * task.weight
    }

    /// Whether the points exceed the maximum, and the comment does not call them a bonus.
    pub fn is_queried(&self, task: &Task) -> bool {
        self.teacher_points.is_some_and(|points| points > task.maximum)
            && !self.comment.to_lowercase().contains("bonus")
    }

    /// Returns the points in words for the student. Empty if there is nothing to say.
    pub fn describe(&self, task: &Task) -> String {
        let Some(points) = self.get_points(task) else {
            return if task.weight > 0.0 { "Not marked yet.".into() } else { String::new() };
        };
        let points = format!("Points: {} out of {}.", round_points(points), task.maximum);
        match task.weight {
            0.0 if self.teacher_points.is_none() && task.key.kind != TaskKind::Exercise => {
                String::new()
            }
            0.0 => format!("{points} They are not in your total."),
            1.0 => points,
            weight => format!("{points} In your total they are multiplied by {weight}."),
        }
    }
}

impl Sheet<'_> {
    /// Returns a student's points for the task with this kind, room and name.
    pub fn get_score<'b>(
        &'b self,
        row: &'b Row,
        kind: TaskKind,
        room: u8,
        name: &str,
    ) -> Option<(&'b Task, &'b Score)> {
        self.list_scores(row).find(|(t, _)| (t.key.kind, t.room, &*t.name) == (kind, room, name))
    }

    pub fn list_scores<'b>(&'b self, row: &'b Row) -> impl Iterator<Item = (&'b Task, &'b Score)> {
        self.tasks.iter().zip(&row.scores)
    }

    /// Returns the sum of a student's weighted points for tasks of these kinds.
    pub fn sum_points(&self, row: &Row, kinds: &[TaskKind]) -> f64 {
        let scores = self.list_scores(row).filter(|(task, _)| kinds.contains(&task.key.kind));
        round_points(scores.map(|(task, score)| score.get_weighted_points(task)).sum())
    }

    pub fn get_total(&self, row: &Row) -> f64 {
        self.sum_points(row, &TaskKind::ALL)
    }

    /// Returns what every total is out of.
    pub fn get_maximum_total(&self) -> f64 {
        round_points(self.tasks.iter().map(|task| task.maximum * task.weight).sum())
    }

    /// Returns a student's score for `task` before the teacher's input is applied.
    pub(super) fn compute_score(&self, row: &Row, task: &Task) -> Score {
        let lesson = self.class.syllabus.lesson(task.room.into()).expect("a task has a lesson");
        let get_click = |name: &str| row.student.clicks.get(&task.room)?.answers.get(name);
        match task.key.kind {
            TaskKind::Written => {
                let index = lesson.questions.iter().position(|question| question.name == task.name);
                let answer = index.and_then(|index| row.written.get(&task.room)?.get(index));
                let answer = answer.cloned().unwrap_or_default();
                Score { share: answer.is_empty().then_some(0.0), answer, ..Score::default() }
            }
            TaskKind::Clicked => {
                let first = get_click(&task.name).map(|click| &click.first);
                let choices = lesson.room.question(&task.name).into_iter().flat_map(|q| &q.choices);
                // Judged by the choice, never by what the student's file says of it.
                let is_right = choices.filter(|choice| choice.right).any(|choice| {
                    first.is_some_and(|given| given.id == choice.id || given.id == choice.text)
                });
                let answer = first.map_or_default(judged);
                Score { share: Some(is_right.into()), answer, ..Score::default() }
            }
            TaskKind::Exercise => {
                let index = self.columns.iter().position(|column| column.title() == task.key.title);
                let index = index.expect("an exercise has a column");
                let (status, verdict) = (row.statuses[index], &row.verdicts[index]);
                let (answer, detail) = match (status, get_click(&format!("{CHOSEN}{}", task.name)))
                {
                    (Status::Typed(Mark::Passed), _) => (verdict.code(), ""),
                    (Status::Chosen { .. }, Some(click)) => (click.latest.text.clone(), ""),
                    _ => (verdict.code(), verdict.detail.as_str()),
                };
                let is_chosen = status == Status::Chosen { is_right: true };
                let share = match status {
                    Status::Typed(Mark::Held) => None,
                    _ if is_chosen => Some(self.chosen_percent.unwrap_or(0.0) / 100.0),
                    _ => Some(status.is_right().into()),
                };
                let result = format!("{}\n{detail}", status.word()).trim_end().to_string();
                Score { answer, result, share, is_chosen, ..Score::default() }
            }
        }
    }

    /// Applies the teacher's points and comments. Those that cannot be applied go to `unmatched`.
    pub(super) fn apply_entries(&mut self, entries: Vec<Entry>) {
        let matches = matching::match_students(&entries, &self.rows, &self.tasks);
        self.notices.extend(matches.renames);
        let written = entries.iter().filter(|entry| entry.task.kind == TaskKind::Written);
        let stored_tasks =
            written.filter_map(|entry| find_task(&entry.task, &self.tasks)).collect();
        let mut entries: Vec<_> = entries.into_iter().zip(matches.row_indices).collect();
        entries.retain(|(entry, _)| entry.has_teacher_input());
        // Of two rows for one answer, the one with the student's present id counts.
        entries.sort_by_key(|(entry, index)| {
            index.is_none_or(|i| self.rows[i].student.id != entry.student_id)
        });
        for (entry, row_index) in entries {
            if let Err(cause) = self.apply_entry(&entry, row_index, &stored_tasks) {
                self.unmatched.push(UnmatchedEntry { entry, cause });
            }
        }
    }

    /// An error is the cause for an [`UnmatchedEntry`].
    fn apply_entry(
        &mut self,
        entry: &Entry,
        row_index: Option<usize>,
        stored_tasks: &BTreeSet<usize>,
    ) -> Result<(), &'static str> {
        let room = matching::parse_room(&entry.task);
        if self.rooms.as_ref().zip(room).is_some_and(|(rooms, room)| !rooms.contains(&room)) {
            return Err(ROOM_NOT_CHOSEN);
        }
        let row_index = row_index.ok_or("no one student in this download matches")?;
        let task_index = find_entry_task(entry, &self.rows[row_index], &self.tasks, stored_tasks)
            .ok_or("that task is not in the rooms and masters that were marked")?;
        let score = &mut self.rows[row_index].scores[task_index];
        if score.teacher_points.is_some() || !score.comment.is_empty() {
            return Err("another row is for the same answer");
        }
        (score.teacher_points, score.comment) = (entry.points, entry.comment.clone());
        score.is_changed =
            entry.is_changed || normalize_text(&entry.answer) != normalize_text(&score.answer);
        Ok(())
    }

    /// Sets each task's maximum and weight. Call it after [`Sheet::apply_entries`].
    pub(super) fn apply_task_settings(&mut self, task_settings: Vec<TaskSettings>) {
        // Version 1 had no maxima, so none of its points can be above one.
        let is_migrating = task_settings.is_empty();
        let mut is_configured = vec![false; self.tasks.len()];
        for settings in task_settings {
            let kind = settings.task.kind;
            let maximum = settings.maximum.unwrap_or(kind.get_default_maximum());
            let weight = settings.weight.or(kind.get_default_weight());
            match find_task(&settings.task, &self.tasks).filter(|index| !is_configured[*index]) {
                Some(index) => {
                    is_configured[index] = true;
                    (self.tasks[index].maximum, self.tasks[index].configured_weight) =
                        (maximum, weight);
                }
                None if (maximum, weight)
                    == (kind.get_default_maximum(), kind.get_default_weight()) => {}
                None => self.unused_task_settings.push(settings),
            }
        }
        for (index, task) in self.tasks.iter_mut().enumerate() {
            let points = self.rows.iter().filter_map(|row| row.scores[index].teacher_points);
            let highest = points.reduce(f64::max);
            task.weight = task.configured_weight.unwrap_or(highest.is_some().into());
            if let Some(highest) = highest.filter(|_| is_migrating) {
                task.maximum = task.maximum.max(highest.ceil());
                self.notices.push(format!(
                    "{} had no maximum, and is now out of {}. Check that on the sheet Tasks.",
                    task.key.title, task.maximum
                ));
            }
        }
    }
}
