//! Answers that were sent as a `.rs` file or as online text, and not in a notebook.
//!
//! They are added to the student's notebook for the room, or to a blank copy of it. From there on
//! they are marked like any other answer.

use super::owners::Attempt;
use super::platform::compile_regex;
use super::{Lesson, Notebook, Student, Syllabus, Work};
use crate::cell::Cell;
use crate::report::shortened;
use regex_lite::Regex;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// The code and the prose of one file.
pub struct TextAnswer {
    code: String,
    prose: String,
}

/// A [`TextAnswer`] with the name and the attempt of its file.
pub struct TextFile {
    pub name: String,
    pub attempt: Attempt,
    pub answer: TextAnswer,
}

static DEFINITION: LazyLock<Regex> =
    LazyLock::new(|| compile_regex(r"\b(?:fn|struct|enum|const|static|type)\s+(\w+)"));
static ITEM_START: LazyLock<Regex> = LazyLock::new(|| {
    let keyword = r"use \w+::|(?:const|static) \w+ ?:|(?:struct|enum|trait|type|impl) [A-Z]|impl<";
    compile_regex(&format!(r"(?:pub )?\bfn \w+ ?[(<]|^\s*(?:#\[derive|(?:pub )?(?:{keyword}))"))
});
static HTML_METADATA: LazyLock<Regex> =
    LazyLock::new(|| compile_regex(r"(?is)<(?:head|style|script)\b.*?</(?:head|style|script)>"));
static HTML_LINE_BREAK: LazyLock<Regex> =
    LazyLock::new(|| compile_regex(r"(?i)<br\b[^>]*>\n?|</(?:p|div|pre|li|tr|h\d)>\n?"));
static HTML_TAG: LazyLock<Regex> = LazyLock::new(|| compile_regex(r"<[/!a-zA-Z][^<>]*>"));
/// The heading in which Canvas repeats the assignment's title and the student's name.
static CANVAS_HEADING: LazyLock<Regex> =
    LazyLock::new(|| compile_regex(r"(?s)</head>\s*<body>\s*<h1>.*?</h1>"));

/// Returns the text of an HTML fragment or page, with a line for each block.
pub fn convert_html_to_text(html: &str) -> String {
    let html = CANVAS_HEADING.replace(html, "</head>");
    let html = HTML_METADATA.replace_all(&html, "");
    let html = HTML_LINE_BREAK.replace_all(&html, "\n");
    let text = HTML_TAG.replace_all(&html, "");
    html_escape::decode_html_entities(&text).replace('\u{a0}', " ").trim().to_string()
}

impl TextAnswer {
    /// Reads a Rust source file. Its crate attributes are dropped, as a cell cannot have any.
    pub fn from_source(source: &str) -> TextAnswer {
        let lines = source.lines().filter(|line| !line.starts_with("#!["));
        TextAnswer { code: lines.collect::<Vec<_>>().join("\n"), prose: String::new() }
    }

    /// Separates Rust items from the sentences around them. An item ends where its braces balance.
    pub fn from_text(text: &str) -> TextAnswer {
        let (mut code, mut prose) = (String::new(), String::new());
        let mut open_brace_count = None;
        for mut line in text.lines() {
            if open_brace_count.is_none() {
                let start = ITEM_START.find(line).map(|found| found.start());
                let (before, item) = line.split_at(start.unwrap_or(line.len()));
                prose.extend([before, "\n"]);
                (line, open_brace_count) = (item, start.map(|_| 0));
            }
            let Some(count) = open_brace_count else { continue };
            code.extend([line, "\n"]);
            let line = line.split("//").next().unwrap_or_default();
            let count =
                (count + line.matches('{').count()).saturating_sub(line.matches('}').count());
            open_brace_count = (count > 0 || !line.contains(['}', ';'])).then_some(count);
        }
        TextAnswer { code, prose: prose.trim().to_string() }
    }

    pub fn get_byte_count(&self) -> usize {
        self.code.len() + self.prose.len()
    }

    /// Whether it defines any function or type.
    pub fn has_code(&self) -> bool {
        DEFINITION.is_match(&self.code)
    }
}

/// Adds each of the student's text files to the rooms that it answers, and notes what was done.
///
/// `assigned_rooms` decides between rooms that ask for a function of the same name.
pub fn merge_text_files<'a>(
    student: &mut Student<'a>,
    syllabus: &'a Syllabus,
    assigned_rooms: &BTreeSet<u8>,
) {
    let mut files = std::mem::take(&mut student.text_files);
    files.sort_by_key(|file| std::cmp::Reverse(file.attempt));
    let mut added_cells = BTreeMap::<u8, Vec<Cell>>::new();
    let mut written = BTreeMap::<u8, BTreeMap<usize, String>>::new();
    for file in &files {
        let TextFile { name, attempt, answer } = file;
        let lessons = find_lessons(file, syllabus, assigned_rooms);
        if lessons.is_empty() && !answer.code.is_empty() {
            student
                .notes
                .push(format!("{name} defines no exercise's function, and was not marked."));
        }
        for room in lessons {
            let latest_attempt = student.attempts.entry(room).or_insert(*attempt);
            student.notes.push(if attempt < latest_attempt {
                format!("{name} is an earlier attempt for room {room:02}, and was left aside.")
            } else {
                *latest_attempt = *attempt;
                added_cells.entry(room).or_default().push(create_cell("code", &answer.code));
                format!("{name} was read as code for room {room:02}.")
            });
        }
        let mut is_prose_used = false;
        for (lesson, index, text) in split_by_question(answer, syllabus, assigned_rooms) {
            let room = lesson.room.number;
            let is_answered =
                student.work.get(&room).is_some_and(|w| !w.written()[index].is_empty());
            if !is_answered && !written.get(&room).is_some_and(|texts| texts.contains_key(&index)) {
                written.entry(room).or_default().insert(index, text);
                let question = &lesson.questions[index].name;
                student
                    .notes
                    .push(format!("{name} was read as the answer to {room:02} {question}."));
                is_prose_used = true;
            }
        }
        if !is_prose_used && !answer.prose.is_empty() {
            let prose = shortened(&answer.prose, 2000);
            student.notes.push(format!("{name} has text under no question: “{prose}”"));
        }
    }
    for lesson in syllabus.lessons() {
        let room = lesson.room.number;
        let (code_cells, answers) = (added_cells.remove(&room), written.remove(&room));
        if code_cells.is_none() && answers.is_none() {
            continue;
        }
        let work = student.work.remove(&room);
        let mut cells = work.map_or_else(|| lesson.cells.clone(), |work| work.notebook.cells);
        // A locked cell ends the last written answer, so no comment is added to it.
        cells.push(Cell {
            metadata: json!({ "deletable": false }),
            ..create_cell("markdown", "---")
        });
        cells.extend(code_cells.into_iter().flatten());
        for (index, text) in answers.into_iter().flatten() {
            let mut cell = create_cell("markdown", &text);
            (cell.tags, cell.name) = (vec!["answer".into()], lesson.questions[index].name.clone());
            cells.push(cell);
        }
        student.work.insert(room, Work::new(lesson, Notebook { room: room.into(), cells }));
    }
}

fn create_cell(cell_type: &str, source: &str) -> Cell {
    let notebook = json!({ "cells": [{ "cell_type": cell_type, "source": source }] });
    Cell::all_in(&notebook).and_then(|mut cells| cells.pop()).expect("the notebook has one cell")
}

/// Returns the rooms whose exercises `file` defines. A name that several rooms ask for goes to the
/// room that the file names, or else to an assigned one, or else to the one with most matches.
fn find_lessons(
    file: &TextFile,
    syllabus: &Syllabus,
    assigned_rooms: &BTreeSet<u8>,
) -> BTreeSet<u8> {
    let definitions = DEFINITION.captures_iter(&file.answer.code);
    let names: BTreeSet<&str> =
        definitions.filter_map(|parts| Some(parts.get(1)?.as_str())).collect();
    let rank_lesson = |lesson: &&Lesson| {
        let number = format!("{:02}", lesson.room.number);
        let file_name = file.name.rsplit(['/', '_']).next().unwrap_or_default();
        let is_named = file_name.starts_with(&number)
            || [&file.name, &file.answer.code]
                .iter()
                .any(|text| text.contains(&format!("room{number}")));
        let match_count = lesson.exercises.iter().filter(|e| names.contains(&*e.name)).count();
        let room = lesson.room.number;
        (is_named, assigned_rooms.contains(&room), match_count, std::cmp::Reverse(room))
    };
    let find_room = |name: &&str| {
        let lessons = syllabus.lessons().filter(|lesson| lesson.exercise(name).is_some());
        Some(lessons.max_by_key(rank_lesson)?.room.number)
    };
    let rooms: BTreeSet<u8> = names.iter().filter_map(find_room).collect();
    // A helper may happen to have the name of an exercise in a room that was not set.
    let assigned = &rooms & assigned_rooms;
    if assigned.is_empty() { rooms } else { assigned }
}

/// Returns the written answers in `answer`, each with its lesson and its question's index.
///
/// An answer follows a copy of its question. Where only one question was set, and there is no
/// code, the whole text answers it.
fn split_by_question<'a>(
    answer: &TextAnswer,
    syllabus: &'a Syllabus,
    assigned_rooms: &BTreeSet<u8>,
) -> Vec<(&'a Lesson, usize, String)> {
    let prose = &answer.prose;
    let questions = syllabus
        .lessons()
        .flat_map(|lesson| (0..lesson.questions.len()).map(move |index| (lesson, index)));
    let questions: Vec<_> = questions.collect();
    let mut quoted: Vec<_> = questions
        .iter()
        .filter_map(|&(lesson, index)| {
            let text = lesson.questions[index].text.trim();
            let start = prose.find(text).filter(|_| !text.is_empty())?;
            Some((start..start + text.len(), lesson, index))
        })
        .collect();
    quoted.sort_by_key(|(range, ..)| range.start);
    let mut assigned = questions.iter().filter(|(l, _)| assigned_rooms.contains(&l.room.number));
    if quoted.is_empty()
        && answer.code.is_empty()
        && let (Some(&(lesson, index)), None) = (assigned.next(), assigned.next())
    {
        quoted.push((0..0, lesson, index));
    }
    let ends = quoted.iter().skip(1).map(|(range, ..)| range.start).chain([prose.len()]);
    let answers = quoted.iter().zip(ends).filter_map(|((range, lesson, index), end)| {
        let text = prose.get(range.end..end)?.trim();
        (!text.is_empty()).then(|| (*lesson, *index, text.to_string()))
    });
    answers.collect()
}
