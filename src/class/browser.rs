//! Turns a download from the lab in the book into the files that a course folder would have.

use super::contents::Contents;
use super::owners::Attempt;
use super::walk::Entry;
use super::{Lesson, Notebook, Syllabus};
use crate::lab::saved::Room;
use labcore::kit::SavedProgress;

/// Also gives the answers that were chosen from pieces, the latest download's last.
pub fn unpack(
    entries: Vec<(Attempt, Entry)>,
    syllabus: &Syllabus,
) -> (Vec<(Attempt, Entry)>, Vec<SavedProgress>) {
    let (mut unpacked, mut chosen) = (Vec::new(), Vec::new());
    for (attempt, entry) in entries {
        let Contents::Browser(download) = &entry.contents else {
            unpacked.push((attempt, entry));
            continue;
        };
        let attempt = (attempt.0, Some(download.cover.number));
        for (&number, room) in &download.rooms {
            let progress =
                room.progress_file(number).map(|text| Contents::of(".progress", text.as_bytes()));
            let progress =
                progress.map(|read| read.unwrap_or_else(|why| Contents::Useless(why.to_string())));
            let written =
                syllabus.lesson(number.into()).and_then(|lesson| as_notebook(room, lesson));
            for contents in progress.into_iter().chain(written) {
                unpacked.push((
                    attempt,
                    Entry { path: entry.path.clone(), modified: entry.modified, contents },
                ));
            }
            chosen.extend(room.chosen(number).map(|answers| (attempt, answers)));
        }
    }
    chosen.sort_by_key(|(attempt, _)| *attempt);
    (unpacked, chosen.into_iter().map(|(_, answers)| answers).collect())
}

/// The room's own notebook, with nothing in it but the written answers.
fn as_notebook(room: &Room, lesson: &Lesson) -> Option<Contents> {
    room.written.values().find(|text| !text.trim().is_empty())?;
    let mut cells = lesson.cells.clone();
    for question in &lesson.questions {
        cells[question.place].source =
            room.written.get(&question.name).cloned().unwrap_or_default();
    }
    Some(Contents::Notebook(Notebook { room: lesson.room.number.into(), cells }, Vec::new()))
}
