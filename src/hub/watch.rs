//! The teacher's live page, rendered from the students' notebooks as they were last saved.

use super::confine;
use super::progress::RoomProgress;
use super::roster::Roster;
use crate::cell::Cell;
use crate::class::{Lesson, Syllabus, open_at_once};
use crate::{embedded, files, report};
use anyhow::Result;
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const MAX_NOTEBOOK_BYTES: u64 = 50 << 20;
/// A room has a few kilobytes of source. This bounds the time to analyse one save.
const MAX_SOURCE_BYTES: usize = 1 << 20;
/// After this much time on one student's notebooks, the rest are read at the next poll.
const TIME_PER_STUDENT: Duration = Duration::from_secs(1);

pub struct Watch {
    page_path: PathBuf,
    address: String,
    syllabus: Syllabus,
    students: Vec<Student>,
}

#[derive(Default)]
struct Student {
    name: String,
    notebook_directory: PathBuf,
    /// The `cgroup.procs` of the student's server. It is empty unless they are signed in.
    process_list_path: PathBuf,
    sign_in_time: Option<SystemTime>,
    /// By room number.
    notebooks: BTreeMap<u8, WatchedNotebook>,
}

#[derive(Default)]
struct WatchedNotebook {
    save_time: Option<SystemTime>,
    progress: RoomProgress,
}

impl Watch {
    /// `accounts` is the result of [`confine::all`].
    pub fn new(
        directory: &Path,
        roster: &Roster,
        accounts: &Value,
        address: &str,
    ) -> Result<Watch> {
        let students = roster.students().map(|person| Student {
            name: person.name.clone(),
            notebook_directory: confine::course(directory, &person.account).join("notebooks"),
            process_list_path: accounts[&person.account]["groups"][0]
                .as_str()
                .unwrap_or_default()
                .into(),
            ..Student::default()
        });
        let (page_path, syllabus) = (directory.join("live.html"), Syllabus::with(&[])?);
        Ok(Watch { page_path, address: address.into(), syllabus, students: students.collect() })
    }

    pub fn write_page(&mut self) -> Result<()> {
        let now = SystemTime::now();
        let mut rows: Vec<Value> =
            self.students.iter_mut().map(|student| student.poll_row(&self.syllabus, now)).collect();
        rows.sort_by_key(|row| {
            Reverse((row["is_signed_in"] == true, row["stuck"]["minutes"].as_u64()))
        });
        let signed_in_count = rows.iter().filter(|row| row["is_signed_in"] == true).count();
        let context = json!({
            "title": "The class", "address": self.address, "rows": rows, "signed_in_count": signed_in_count,
        });
        files::write(&self.page_path, report::page(include_str!("live.html"), &context)?)
    }
}

fn get_modified_time(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

impl Student {
    /// Reads whatever has changed, and returns the student's row of `live.html`.
    fn poll_row(&mut self, syllabus: &Syllabus, now: SystemTime) -> Value {
        let is_signed_in =
            std::fs::read(&self.process_list_path).is_ok_and(|pids| !pids.is_empty());
        self.sign_in_time = is_signed_in.then(|| self.sign_in_time.unwrap_or(now));
        let mut row = json!({ "name": self.name, "is_signed_in": is_signed_in });
        let Some((last_activity, lesson)) = self.poll_current_room(syllabus) else { return row };

        let count_minutes = |since| now.duration_since(since).unwrap_or_default().as_secs() / 60;
        let progress = &self.notebooks[&lesson.room.number].progress;
        let checks = lesson.exercises.iter();
        let checks = checks.map(|exercise| json!({ "name": exercise.name, "status": progress.get_status(&exercise.name) }));
        let passed_counts =
            self.notebooks.values().map(|notebook| notebook.progress.count_passed());
        row["room"] = json!(lesson.heading());
        row["checks"] = checks.collect();
        row["idle_minutes"] = json!(count_minutes(last_activity));
        row["passed_count"] = json!(passed_counts.sum::<usize>());
        // The time between two lessons does not count.
        if let Some(((exercise, failure), sign_in_time)) =
            progress.find_oldest_failure().zip(self.sign_in_time)
        {
            let message =
                report::shortened(failure.message.lines().next().unwrap_or_default(), 160);
            let minutes = count_minutes(failure.since.max(sign_in_time));
            row["stuck"] = json!({ "exercise": exercise, "minutes": minutes, "message": message });
        }
        row
    }

    /// The room with the latest save or click, and the time of that.
    fn poll_current_room<'a>(
        &mut self,
        syllabus: &'a Syllabus,
    ) -> Option<(SystemTime, &'a Lesson)> {
        let start = Instant::now();
        let rooms = embedded::notebooks().into_iter().zip(syllabus.lessons());
        let activities = rooms.filter_map(|((file_name, _), lesson)| {
            let notebook = self.notebooks.entry(lesson.room.number).or_default();
            if start.elapsed() < TIME_PER_STUDENT {
                notebook.reload(&self.notebook_directory.join(file_name), lesson);
            }
            let progress_file = format!("room-{:02}.progress.json", lesson.room.number);
            let click_time = get_modified_time(&self.notebook_directory.join(progress_file));
            let save_time = notebook.save_time.filter(|_| notebook.progress.is_started);
            Some((save_time.max(click_time)?, lesson))
        });
        activities.max_by_key(|(time, _)| *time)
    }
}

impl WatchedNotebook {
    fn reload(&mut self, path: &Path, lesson: &Lesson) {
        let save_time = get_modified_time(path);
        if std::mem::replace(&mut self.save_time, save_time) == save_time {
            return;
        }
        // An unreadable notebook may be in the middle of a save, so it keeps its previous state.
        let cells = if save_time.is_some() { read_cells(path) } else { Some(Vec::new()) };
        if let Some(cells) = cells {
            let names = lesson.exercises.iter().map(|exercise| exercise.name.as_str());
            self.progress.update(&cells, names, save_time.unwrap_or(SystemTime::UNIX_EPOCH));
        }
    }
}

fn read_cells(path: &Path) -> Option<Vec<Cell>> {
    let mut bytes = Vec::new();
    open_at_once(path).ok()?.take(MAX_NOTEBOOK_BYTES).read_to_end(&mut bytes).ok()?;
    let cells = Cell::all_in(&serde_json::from_slice(&bytes).ok()?)?;
    (cells.iter().map(|cell| cell.source.len()).sum::<usize>() <= MAX_SOURCE_BYTES).then_some(cells)
}

#[cfg(test)]
mod tests;
