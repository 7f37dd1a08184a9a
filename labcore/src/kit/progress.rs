//! What a student has clicked in a room: answers, and games played.
//!
//! These come after a cell's output has gone to the notebook, so they are kept in a file beside
//! it, which also outlasts a restart.

use super::{Answer, Given, QuestionWording, SavedProgress};
use crate::display::{Panel, Tone, as_typed};
use crate::{lock, relay, storage};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const FORMAT: storage::Format = storage::Format {
    name: SavedProgress::FORMAT,
    version: SavedProgress::VERSION,
    most_megabytes: 1,
};

/// What one click does to a room's progress.
type Change = Box<dyn Fn(&mut SavedProgress) + Send>;

#[derive(Default)]
struct Memory {
    /// What the file held when it could last be read.
    saved: Option<SavedProgress>,
    /// Clicks that are not in the file yet. The next click tries to save them again.
    unsaved: Vec<Change>,
    cannot_read: Option<String>,
    cannot_write: Option<String>,
}

/// A handle on one room's progress. Every handle on the same room sees the same.
///
/// ```
/// let progress = labcore::rooms::room06::ROOM.progress();
/// progress.add("games");
/// assert_eq!((progress.count("games"), progress.answer("bet")), (1, None));
/// ```
#[derive(Clone)]
pub struct Progress {
    room: u8,
    file: Option<PathBuf>,
    memory: Arc<Mutex<Memory>>,
}

thread_local! {
    /// An ordinary program leaves no files behind: there, progress is only remembered.
    static REMEMBERED: RefCell<HashMap<u8, Progress>> = RefCell::default();
}

impl Progress {
    pub(super) fn of(room: u8) -> Progress {
        if crate::in_notebook() {
            return Progress::in_file(room, format!("room-{room:02}.progress.json").into());
        }
        let new = || Progress { room, file: None, memory: Arc::default() };
        REMEMBERED.with_borrow_mut(|rooms| rooms.entry(room).or_insert_with(new).clone())
    }

    fn in_file(room: u8, file: PathBuf) -> Progress {
        Progress { room, file: Some(file), memory: Arc::default() }
    }

    /// How often something has happened, such as "games".
    pub fn count(&self, what: &str) -> u32 {
        self.read().counts.get(what).copied().unwrap_or(0)
    }

    /// Notes that it has happened once more.
    pub fn add(&self, what: &str) {
        let what = what.to_string();
        self.change(move |kept| {
            let count = kept.counts.entry(what.clone()).or_default();
            *count = count.saturating_add(1);
        });
    }

    /// The answer to the question with this id, if one has been given.
    pub fn answer(&self, question: &str) -> Option<Answer> {
        self.read().answers.remove(question)
    }

    /// Whether the latest answer to the question with this id is right.
    pub fn is_right(&self, question: &str) -> bool {
        self.answer(question).is_some_and(|answer| answer.latest.right == Some(true))
    }

    /// Notes an answer that is not one of a list of choices, such as a number on a slider.
    pub(crate) fn give_value(&self, question: &QuestionWording, value: &str, right: bool) {
        self.give(question, Given { id: value.into(), text: value.into(), right: Some(right) });
    }

    pub(super) fn give(&self, question: &QuestionWording, given: Given) {
        let (id, question) = (question.id.clone(), question.prompt.clone());
        let untried = Answer { question, first: given.clone(), latest: given, tries: 0 };
        self.change(move |saved| {
            let answer = saved.answers.entry(id.clone()).or_insert_with(|| untried.clone());
            answer.latest = untried.latest.clone();
            answer.tries = answer.tries.saturating_add(1);
        });
    }

    /// Why progress is not being saved, if it is not.
    pub(crate) fn problem(&self) -> Option<String> {
        self.read();
        let folder = self.file.as_ref().map(|file| file.with_file_name("."));
        let read_only = folder.and_then(|folder| folder.metadata().ok());
        let read_only = read_only.filter(|folder| cfg!(unix) && folder.permissions().readonly());
        let memory = lock(&self.memory);
        let problem = memory.cannot_read.clone().or(memory.cannot_write.clone());
        problem.or(read_only.map(|_| "This folder is read-only. Work in a copy of it.".to_string()))
    }

    /// A note about [`Progress::problem`], or nothing.
    pub(crate) fn warning(&self) -> Panel {
        self.problem().map_or(Panel::new(), |problem| {
            let problem = as_typed(problem);
            Panel::new().note(Tone::Bad, &format!("Your clicks are not being saved. {problem}"))
        })
    }

    fn read(&self) -> SavedProgress {
        let mut memory = lock(&self.memory);
        if let Some(file) = &self.file {
            memory.cannot_read = self.load(file).map(|saved| memory.saved = Some(saved)).err();
        }
        let mut now = memory.saved.clone().unwrap_or_else(|| self.blank());
        memory.unsaved.iter().for_each(|change| change(&mut now));
        now
    }

    fn blank(&self) -> SavedProgress {
        SavedProgress { room: self.room, answers: Default::default(), counts: Default::default() }
    }

    fn load(&self, file: &Path) -> Result<SavedProgress, String> {
        if storage::is_vacant(file) {
            return Ok(self.blank());
        }
        let document = FORMAT.read(file)?;
        match SavedProgress::from_json(&document.parse()?).map_err(|why| document.damaged(why))? {
            kept if kept.room == self.room => Ok(kept),
            SavedProgress { room, .. } => Err(format!(
                "{} belongs to room {room:02}. Give it its own name back, or move it away.",
                file.display()
            )),
        }
    }

    fn change(&self, change: impl Fn(&mut SavedProgress) + Send + 'static) {
        if relay::is_replaying() {
            // The file has this click already.
            return;
        }
        // Views from different cells may share no statics, but they do share the standard output.
        // Its lock keeps one view from writing between another's reading and writing.
        let _turn = std::io::stdout().lock();
        lock(&self.memory).unsaved.push(Box::new(change));
        let kept = self.read();
        let mut memory = lock(&self.memory);
        if memory.cannot_read.is_some() {
            return;
        }
        memory.cannot_write = self.file.as_ref().and_then(|file| FORMAT.write(file, &kept).err());
        if memory.cannot_write.is_none() {
            memory.saved = Some(kept);
            memory.unsaved.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_and_counts_outlast_the_handle_and_the_first_answer_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Progress::in_file(6, folder.path().join("progress.json"));
        let bet = crate::rooms::room06::ROOM.asks("bet");
        open().give_value(bet, "Take 1", false);
        open().add("games");
        open().give_value(bet, "Take 2", true);
        open().add("games");
        let answer = open().answer("bet").unwrap();
        assert_eq!(
            (answer.first.id, answer.latest.id, answer.tries),
            ("Take 1".into(), "Take 2".into(), 2)
        );
        assert_eq!((open().count("games"), open().problem()), (2, None));
    }

    /// As format 1 wrote it. Every later release must read it, so it is never made again.
    const FORMAT_1: &str = include_str!("../../tests/files/room-01.progress.json");

    fn room_01_with(contents: impl AsRef<[u8]>) -> (tempfile::TempDir, PathBuf, Progress) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("progress.json");
        std::fs::write(&file, contents).unwrap();
        (folder, file.clone(), Progress::in_file(1, file))
    }

    #[test]
    fn format_1_loads_as_windows_saves_it_and_can_be_added_to() {
        let windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for contents in [FORMAT_1.as_bytes(), windows.as_bytes(), &utf16] {
            let (_folder, file, progress) = room_01_with(contents);
            progress.add("games");
            let again = Progress::in_file(1, file);
            let (bet, factor) = (again.answer("bet").unwrap(), again.answer("factor").unwrap());
            assert_eq!((bet.latest.id.as_str(), bet.latest.right), ("about-60", None));
            assert_eq!((factor.first.text.as_str(), factor.first.right), ("× 0.75", Some(false)));
            assert_eq!((factor.tries, again.count("games"), again.problem()), (2, 8, None));
        }
    }

    #[test]
    fn a_file_that_cannot_be_read_is_reported_and_left_alone() {
        let changed = |from: &str, to: &str| FORMAT_1.replacen(from, to, 1);
        for (contents, cause) in [
            (changed("\"version\": 1", "\"version\": 3"), "later Matchbox Lab"),
            (changed("\"room\": 1", "\"room\": 6"), "belongs to room 06"),
            (changed("progress", "machine"), "not a matchbox-lab progress file"),
            (changed("\"games\": 7", "\"games\": -7"), "damaged"),
            (FORMAT_1[..100].to_string(), "cut short"),
            (FORMAT_1.to_string() + &" ".repeat(1 << 20), "too large"),
        ] {
            let (_folder, file, progress) = room_01_with(&contents);
            progress.add("games");
            assert_eq!(progress.count("games"), 1);
            let warning = progress.warning().to_string();
            assert!(warning.contains("progress.json") && warning.contains(cause), "{warning}");
            assert_eq!(std::fs::read_to_string(&file).unwrap(), contents);
        }
    }

    #[test]
    fn a_file_with_any_byte_changed_is_added_to_or_left_alone() {
        let (mut dice, mut refused) = (crate::game::Dice::new(1), 0);
        let places: Vec<usize> = (0..FORMAT_1.len()).collect();
        for _ in 0..200 {
            let mut bytes = FORMAT_1.as_bytes().to_vec();
            bytes[dice.pick(&places)] = dice.pick(b"019-e ,\"]}\xff");
            let (_folder, file, progress) = room_01_with(&bytes);
            progress.add("visits");
            let left_alone = std::fs::read(&file).unwrap() == bytes;
            assert_eq!((progress.problem().is_some(), progress.count("visits")), (left_alone, 1));
            refused += u32::from(left_alone);
        }
        assert!((1..200).contains(&refused));
    }

    #[test]
    fn clicks_that_could_not_be_saved_are_saved_once_the_trouble_has_passed() {
        let (_folder, file, progress) = room_01_with("{");
        progress.add("games");
        std::fs::write(&file, FORMAT_1).unwrap();
        progress.add("games");
        assert_eq!(
            (Progress::in_file(1, file.clone()).count("games"), progress.problem()),
            (9, None)
        );

        let away = file.with_file_name("not made yet");
        let progress = Progress::in_file(1, away.join("progress.json"));
        progress.add("games");
        assert!(progress.problem().unwrap().contains("was not saved"));
        std::fs::create_dir(&away).unwrap();
        progress.add("games");
        assert_eq!(Progress::in_file(1, away.join("progress.json")).count("games"), 2);
    }

    #[test]
    fn a_deleted_or_emptied_file_begins_the_room_afresh_even_while_it_is_open() {
        let (_folder, file, progress) = room_01_with(FORMAT_1);
        assert_eq!(progress.count("games"), 7);
        std::fs::remove_file(&file).unwrap();
        progress.add("games");
        assert_eq!((progress.count("games"), progress.answer("bet")), (1, None));
        std::fs::write(&file, "").unwrap();
        assert_eq!((progress.count("games"), progress.problem()), (0, None));
    }
}
