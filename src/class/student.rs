//! One student: of all that they handed in, the files that count.

use super::contents::Contents;
use super::limits::CodeBudget;
use super::owners::{Attempt, Bundle};
use super::text_answers::TextFile;
use super::walk::CHECKPOINTS;
use super::{Account, Syllabus, Work, browser, clicks};
use crate::process;
use anyhow::{Result, ensure};
use labcore::kit::SavedProgress;
use std::collections::BTreeMap;

pub struct Student<'a> {
    /// No two in a class are the same.
    pub name: String,
    /// The name without the suffix that tells namesakes apart.
    pub plain_name: String,
    /// The key of the student's points in a workbook. It is unique in a class.
    pub id: String,
    pub account: Account,
    /// The top-level names of what they handed in, as the platform gave them, the latest first.
    pub submission_names: Vec<String>,
    /// By room.
    pub work: BTreeMap<u8, Work<'a>>,
    /// By room.
    pub clicks: BTreeMap<u8, SavedProgress>,
    /// About their files: those that were passed over, and why.
    pub notes: Vec<String>,
    /// Whether they handed in a download from the lab, which has no notebooks.
    pub used_the_lab: bool,
    /// By room, the attempt that `work` comes from, if it has any answer.
    pub(super) attempts: BTreeMap<u8, Attempt>,
    /// `.rs` files and online text, until they have been merged into `work`.
    pub(super) text_files: Vec<TextFile>,
}

struct Found<T> {
    room: u8,
    name: String,
    /// Of two files for one room, the greater counts: one that is no backup, has work in it, is of
    /// a later attempt, has got further, and is newer.
    rank: (bool, bool, Attempt, [usize; 3], u64),
    contents: T,
}

impl<'a> Student<'a> {
    pub fn from(bundle: Bundle, syllabus: &'a Syllabus) -> Result<Student<'a>> {
        let Bundle { name, account, mut submission_names, entries, mut notes } = bundle;
        submission_names.sort_by_key(|(attempt, _)| std::cmp::Reverse(*attempt));
        let (mut notebooks, mut progress, mut text_files) = (Vec::new(), Vec::new(), Vec::new());
        let mut code_budget = CodeBudget::new();
        let used_the_lab =
            entries.iter().any(|(_, entry)| matches!(entry.contents, Contents::Browser(_)));
        let (entries, chosen) = browser::unpack(entries, syllabus);
        for (attempt, entry) in entries {
            ensure!(!process::interrupted(), "interrupted");
            let name = entry.path.join("/");
            let is_backup = name.contains(CHECKPOINTS) || name.ends_with("-checkpoint.ipynb");
            let rank = |how_far| (!is_backup, how_far != [0; 3], attempt, how_far, entry.modified);
            let lesson_for = |room: u64, notes: &mut Vec<String>| {
                let lesson = syllabus.lesson(room);
                let unknown =
                    format!("{name} is for room {room}, which this course does not have.");
                notes.extend(
                    (lesson.is_none() && !is_backup)
                        .then(|| format!("{unknown} {}", super::MASTER)),
                );
                lesson
            };
            match entry.contents {
                Contents::Notebook(notebook, warnings) => {
                    let Some(lesson) = lesson_for(notebook.room, &mut notes) else { continue };
                    let own_code = notebook.cells.iter().filter(|cell| {
                        cell.is_code && lesson.cells.iter().all(|given| given.source != cell.source)
                    });
                    if let Err(error) =
                        code_budget.spend(own_code.map(|cell| cell.source.len()).sum())
                    {
                        notes.push(format!("{name} {error}"));
                        continue;
                    }
                    notes.extend(warnings.iter().map(|warning| format!("{name} {warning}")));
                    let (room, contents) = (lesson.room.number, Work::new(lesson, notebook));
                    notebooks.push(Found { room, name, rank: rank(contents.progress()), contents });
                }
                Contents::Clicks(mut contents) => {
                    let Some(lesson) = lesson_for(contents.room.into(), &mut notes) else {
                        continue;
                    };
                    clicks::review(&mut contents, &lesson.room);
                    let rank = rank([contents.answers.len(), 0, 0]);
                    progress.push(Found { room: contents.room, name, rank, contents });
                }
                Contents::Text(answer) | Contents::Receipt(_, _, Some(answer)) => {
                    match code_budget.spend(answer.get_byte_count()) {
                        _ if is_backup => {}
                        Ok(()) => text_files.push(TextFile { name, attempt, answer }),
                        Err(error) => notes.push(format!("{name} {error}")),
                    }
                }
                Contents::Useless(why) => notes.push(format!("{name} {why}")),
                _ => {}
            }
        }
        let mut attempts = BTreeMap::new();
        for Found { room, rank: (_, _, attempt, ..), .. } in notebooks.iter().filter(|n| n.rank.1) {
            let latest = attempts.entry(*room).or_insert(*attempt);
            *latest = (*latest).max(*attempt);
        }
        let work = choose(notebooks, "notebook", &mut notes);
        let mut clicks = choose(progress, "progress file", &mut notes);
        for chosen in chosen {
            clicks
                .entry(chosen.room)
                .or_insert_with(|| chosen.clone())
                .answers
                .extend(chosen.answers);
        }
        if work.is_empty() && text_files.is_empty() && !used_the_lab {
            notes
                .push("no notebook of the course could be read in what was handed in.".to_string());
        }
        Ok(Student {
            id: account.create_student_id(&name),
            plain_name: name.clone(),
            submission_names: submission_names.into_iter().map(|(_, name)| name).collect(),
            name,
            account,
            work,
            clicks,
            notes,
            used_the_lab,
            attempts,
            text_files,
        })
    }

    /// Returns the name with the account's id, which tells namesakes apart.
    pub fn get_qualified_name(&self) -> String {
        let name = &self.plain_name;
        match &self.account {
            Account::None => name.clone(),
            Account::Moodle { id }
            | Account::Canvas { user: id }
            | Account::Brightspace { user: id }
            | Account::Blackboard { username: id, .. }
            | Account::Server { username: id } => format!("{name} ({id})"),
            Account::Course(course) => format!("{name} ({course:.6})"),
        }
    }

    pub fn has_started(&self, room: u8) -> bool {
        self.clicks.contains_key(&room) || self.work.get(&room).is_some_and(Work::is_started)
    }
}

/// Keeps one file a room. A checkpoint is Jupyter's own backup, so it counts only when there is
/// nothing else.
fn choose<T>(mut found: Vec<Found<T>>, kind: &str, notes: &mut Vec<String>) -> BTreeMap<u8, T> {
    found.sort_by_key(|file| file.rank);
    let mut chosen: BTreeMap<u8, Found<T>> = BTreeMap::new();
    for file in found.into_iter().rev() {
        let (room, name, (is_original, has_work, attempt, ..)) = (file.room, &file.name, file.rank);
        match chosen.get(&room) {
            Some(best) if !is_original || (!has_work && attempt != best.rank.2) => {}
            Some(best) => notes.push(format!(
                "{name} is {} for room {room:02}, and was left aside for {}.",
                if attempt < best.rank.2 {
                    "an earlier attempt".into()
                } else {
                    format!("another {kind}")
                },
                best.name
            )),
            None => {
                if !is_original {
                    notes.push(format!(
                        "room {room:02} has no other readable {kind}, so the backup {name} was \
                         used. It may be out of date."
                    ));
                }
                chosen.insert(room, file);
            }
        }
    }
    chosen.into_iter().map(|(room, file)| (room, file.contents)).collect()
}
