//! Finds the present student and task for each row of a workbook.
//!
//! Ids decide. Where an id is missing or has changed, a match must be unique, or there is none.

use super::{Entry, normalize_text};
use crate::marking::sheet::Row;
use crate::marking::task::{Task, TaskKey, TaskKind, is_positional_name};
use std::collections::{BTreeMap, BTreeSet};

/// The sources of ids that stay the same when a student is renamed.
const ACCOUNT_SOURCES: [&str; 4] = ["moodle", "canvas", "brightspace", "server"];

fn find_unique<T>(candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let mut candidates = candidates.into_iter();
    candidates.next().filter(|_| candidates.next().is_none())
}

/// Returns the index of the task that `key` was written for.
///
/// A question's text outranks its id, because a cell that is copied in a master keeps its name.
pub fn find_task(key: &TaskKey, tasks: &[Task]) -> Option<usize> {
    let candidates = list_candidate_tasks(key, tasks);
    let find_where = |predicate: &dyn Fn(&TaskKey) -> bool| {
        find_unique(candidates.iter().copied().filter(|index| predicate(&tasks[*index].key)))
    };
    let text = normalize_text(&key.text);
    let has_text = |task: &TaskKey| !text.is_empty() && normalize_text(&task.text) == text;
    find_where(&has_text).or_else(|| find_where(&|task| task.id == key.id)).or_else(|| {
        let is_title_stable = key.id.is_empty() && !is_positional_name(&key.title);
        find_where(&|task| task.title == key.title && (is_title_stable || has_text(task)))
    })
}

/// Returns the index of the task of `entry`, whose student is in `row`. A question that has lost
/// both its id and its text is recognised by that student's answer, unless it is among
/// `stored_tasks`, the tasks that have rows of their own.
pub fn find_entry_task(
    entry: &Entry,
    row: &Row,
    tasks: &[Task],
    stored_tasks: &BTreeSet<usize>,
) -> Option<usize> {
    find_task(&entry.task, tasks).or_else(|| {
        let answer = normalize_text(&entry.answer);
        let has_answer = |index: &usize| {
            !stored_tasks.contains(index) && normalize_text(&row.scores[*index].answer) == answer
        };
        let candidates = list_candidate_tasks(&entry.task, tasks).into_iter().filter(has_answer);
        find_unique(candidates)
            .filter(|_| entry.task.kind == TaskKind::Written && !answer.is_empty())
    })
}

/// Returns the indices of the tasks that have the kind and the room of `key`.
fn list_candidate_tasks(key: &TaskKey, tasks: &[Task]) -> Vec<usize> {
    let room = parse_room(key);
    let is_candidate = |task: &Task| task.key.kind == key.kind && Some(task.room) == room;
    (0..tasks.len()).filter(|index| is_candidate(&tasks[*index])).collect()
}

/// Returns the room number with which the task's title begins.
pub fn parse_room(key: &TaskKey) -> Option<u8> {
    key.title.split_whitespace().next()?.parse().ok()
}

/// A student as the workbook has them.
#[derive(Default)]
struct StoredStudent<'a> {
    id: &'a str,
    name: &'a str,
    entry_indices: Vec<usize>,
    kinds: BTreeSet<TaskKind>,
    answers: BTreeSet<String>,
}

impl StoredStudent<'_> {
    fn has_name_of(&self, row: &Row) -> bool {
        let names = [row.student.plain_name.clone(), row.student.get_qualified_name()];
        let normalize_name = |name: &str| normalize_text(name).to_lowercase();
        names.iter().any(|name| normalize_name(name) == normalize_name(self.name))
    }

    fn has_answers_of(&self, row: &Row, tasks: &[Task]) -> bool {
        let scores = tasks.iter().zip(&row.scores);
        let scores = scores.filter(|(task, _)| self.kinds.contains(&task.key.kind));
        let answers = scores.map(|(_, score)| normalize_text(&score.answer));
        let answers: BTreeSet<String> = answers.filter(|answer| !answer.is_empty()).collect();
        !answers.is_empty() && answers == self.answers
    }

    /// Whether both ids come from one of `sources`. Being different, they are then two people's.
    fn conflicts_with(&self, row: &Row, sources: &[&str]) -> bool {
        let has_both =
            |source: &&str| self.id.starts_with(source) && row.student.id.starts_with(source);
        sources.iter().any(has_both)
    }
}

/// Whether a stored student can be the one in a row. The flag says that the row is already matched.
type MatchRule<'a> = &'a dyn Fn(&StoredStudent, &Row, bool) -> bool;

/// The result of [`match_students`].
pub struct StudentMatches {
    /// For each entry, the index of its student's row.
    pub row_indices: Vec<Option<usize>>,
    /// A sentence for each student with points who was recognised by their answers alone.
    pub renames: Vec<String>,
}

/// Matches by id; then, among the students who are left, by name and answers, by name, and by
/// answers.
pub fn match_students(entries: &[Entry], rows: &[Row], tasks: &[Task]) -> StudentMatches {
    let mut stored_students = BTreeMap::<_, StoredStudent>::new();
    for (index, entry) in entries.iter().enumerate() {
        let (id, name) = (entry.student_id.as_str(), entry.student_name.as_str());
        let stored = stored_students.entry((id, id.is_empty().then_some(name))).or_default();
        (stored.id, stored.name) = (id, name);
        stored.entry_indices.push(index);
        stored.kinds.insert(entry.task.kind);
        stored.answers.extend(Some(normalize_text(&entry.answer)).filter(|text| !text.is_empty()));
    }
    let stored_students: Vec<_> = stored_students.into_values().collect();
    let find_by_id =
        |stored: &StoredStudent| rows.iter().position(|row| row.student.id == stored.id);
    let mut matches: Vec<Option<usize>> = stored_students.iter().map(find_by_id).collect();

    let rules: [MatchRule; 3] = [
        &|stored, row, is_taken| {
            !is_taken && stored.has_name_of(row) && stored.has_answers_of(row, tasks)
        },
        // A row that the teacher has added has no id, and belongs to a student who has other rows.
        &|stored, row, is_taken| {
            (!is_taken || stored.id.is_empty())
                && stored.has_name_of(row)
                && !stored.conflicts_with(row, &ACCOUNT_SOURCES)
                && !stored.conflicts_with(row, &["course"])
        },
        &|stored, row, is_taken| {
            !is_taken
                && !stored.conflicts_with(row, &ACCOUNT_SOURCES)
                && stored.has_answers_of(row, tasks)
        },
    ];
    for rule in rules {
        let taken: BTreeSet<usize> = matches.iter().flatten().copied().collect();
        let mut pairs = Vec::new();
        for (index, stored) in
            stored_students.iter().enumerate().filter(|(i, _)| matches[*i].is_none())
        {
            let satisfies_rule = |r: &usize| rule(stored, &rows[*r], taken.contains(r));
            pairs
                .extend((0..rows.len()).filter(satisfies_rule).map(|row_index| (index, row_index)));
        }
        for &(index, row_index) in &pairs {
            if find_unique(pairs.iter().filter(|pair| pair.0 == index || pair.1 == row_index))
                .is_some()
            {
                matches[index] = Some(row_index);
            }
        }
    }

    let mut result = StudentMatches { row_indices: vec![None; entries.len()], renames: Vec::new() };
    for (stored, row_index) in stored_students.iter().zip(matches) {
        stored.entry_indices.iter().for_each(|index| result.row_indices[*index] = row_index);
        if let Some(row) = row_index.map(|row_index| &rows[row_index])
            && row.student.id != stored.id
            && !stored.has_name_of(row)
            && stored.entry_indices.iter().any(|index| entries[*index].has_teacher_input())
        {
            result.renames.push(format!(
                "Your points for {} now count for {}, who has exactly the same answers.",
                stored.name, row.student.name
            ));
        }
    }
    result
}
