//! The mark sheet as one page: the table first, then each room's failures and answers.

use super::review;
use super::sheet::{Asked, Row, Sheet};
use super::status::Status;
use super::task::TaskKind;
use super::verdict::{Mark, Verdict};
use crate::class::{Lesson, judged};
use crate::report::{self, count};
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeMap;

const MOST_COLUMNS: usize = 24;

pub fn of(sheet: &Sheet) -> Result<String> {
    let rooms: Vec<Value> = sheet.lessons.iter().map(|lesson| room(sheet, lesson)).collect();
    // The table comes in parts that fit across a screen or a sheet of paper. No room is split.
    let (mut tables, mut columns) = (vec![Vec::new()], 0);
    for (room, lesson) in rooms.iter().zip(&sheet.lessons).filter(|it| !it.1.exercises.is_empty()) {
        columns += lesson.exercises.len();
        if columns > MOST_COLUMNS {
            columns = lesson.exercises.len();
            tables.push(Vec::new());
        }
        tables.last_mut().expect("there is a table").push(room);
    }
    let students = sheet
        .rows
        .iter()
        .map(|row| json!({ "name": row.student.name, "passed": row.count(Mark::Passed), "total": sheet.get_total(row).to_string() }));
    let flags = sheet.rows.iter().flat_map(|row| {
        sheet.flagged(row).into_iter().map(|(flag, answer)| json!([row.student.name, flag, answer]))
    });
    let facts = json!({
        "title": format!("Marks: {}", sheet.class.name),
        "style": include_str!("page.css"),
        "basis": format!("{}. Each answer was run against its check.", count(sheet.rows.len(), "student")),
        "missed": sheet.most_missed(),
        "key": sheet.list_legend_statuses().into_iter().map(look_of).collect::<Value>(),
        "maximum_total": sheet.get_maximum_total().to_string(),
        "review": review::list_sections(sheet),
        "students": students.collect::<Value>(),
        "tables": tables,
        "flags": flags.collect::<Value>(),
        "notes": sheet.class.all_notes(),
        "rooms": rooms,
    });
    report::page(include_str!("page.html"), &facts)
}

fn look_of(mark: Status) -> Value {
    json!({ "tint": mark.tint(), "sign": mark.sign(), "word": mark.word() })
}

fn room(sheet: &Sheet, lesson: &Lesson) -> Value {
    let number = lesson.room.number;
    let columns = (0..sheet.columns.len()).filter(|place| sheet.columns[*place].room() == number);
    let clicked = sheet.clicked(lesson).into_iter().map(|asked| {
        let groups = sheet.by_first_answer(&asked).into_iter().map(|(click, names)| {
            let tint = click.first.right.map_or("", |right| if right { "good" } else { "bad" });
            let who = format!("{}: {}", count(names.len(), "student"), names.join(", "));
            json!([tint, judged(&click.first), who])
        });
        question(sheet, "Clicked", &asked, groups.collect())
    });
    let written = sheet.written(lesson).into_iter().map(|asked| {
        let given = sheet.given(&asked).into_iter().map(|(name, text)| json!(["name", name, text]));
        question(sheet, "Written", &asked, given.collect())
    });
    json!({
        "number": format!("{number:02}"),
        "heading": lesson.heading(),
        "exercises": columns.map(|place| exercise(sheet, place)).collect::<Value>(),
        "questions": clicked.chain(written).collect::<Value>(),
    })
}

fn exercise(sheet: &Sheet, place: usize) -> Value {
    // Students who made the same mistake are told the same, and can be helped together.
    let mut mistakes: BTreeMap<&str, BTreeMap<String, Vec<&str>>> = BTreeMap::new();
    for row in sheet.rows.iter().filter(|row| row.verdicts[place].mark == Mark::Failed) {
        let verdict = &row.verdicts[place];
        mistakes
            .entry(&verdict.detail)
            .or_default()
            .entry(verdict.code())
            .or_default()
            .push(&row.student.name);
    }
    json!({
        "name": sheet.columns[place].exercise.name,
        "passed": sheet.count_right(place),
        "counts": sheet.format_counts(place, |_| true),
        "squares": sheet.rows.iter().map(|row| describe_square(sheet, row, place)).collect::<Value>(),
        "mistakes": mistakes,
    })
}

/// Describes one cell of the table. Points that the teacher gave are shown beside the sign.
fn describe_square(sheet: &Sheet, row: &Row, column_index: usize) -> Value {
    let (column, status) = (&sheet.columns[column_index], row.statuses[column_index]);
    let Verdict { detail, flags, .. } = &row.verdicts[column_index];
    let score = sheet.get_score(row, TaskKind::Exercise, column.room(), &column.exercise.name);
    let teacher_points = score.and_then(|(_, score)| score.teacher_points);
    let comment = score.map_or("", |(_, score)| &score.comment);
    let lines =
        [status.word(), detail, comment].into_iter().chain(flags.iter().map(String::as_str));
    json!({
        "mark": look_of(status),
        "about": lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"),
        "flagged": !flags.is_empty(),
        "points": teacher_points.map(|points| points.to_string()),
    })
}

fn question<Answer>(sheet: &Sheet, kind: &str, asked: &Asked<Answer>, pairs: Value) -> Value {
    let silent = match sheet.silent(asked) {
        // Naming nearly the whole class would hide the few answers that there are.
        names if 2 * names.len() > sheet.rows.len() => count(names.len(), "student"),
        names => names.join(", "),
    };
    json!({ "kind": kind, "text": asked.text, "pairs": pairs, "silent": silent })
}
