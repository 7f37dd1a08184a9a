//! One student's feedback page.

use super::explanation::{describe_answer, get_case_style};
use super::feedback::summary;
use super::sheet::Sheet;
use super::table;
use super::task::TaskKind;
use crate::class::Lesson;
use crate::report;
use anyhow::Result;
use serde_json::{Value, json};

/// The page of the student in row `row_index`, as HTML.
pub fn render(sheet: &Sheet, row_index: usize) -> Result<String> {
    let row = &sheet.rows[row_index];
    let facts = json!({
        "title": format!("Your work: {}", row.student.name),
        "style": concat!(include_str!("page.css"), include_str!("feedback_page.css")),
        "case_style": get_case_style(),
        "summary": summary(sheet, row),
        "notes": row.student.notes,
        "rooms": sheet.lessons.iter().map(|lesson| describe_room(sheet, row_index, lesson)).collect::<Value>(),
    });
    report::page(include_str!("feedback.html"), &facts)
}

/// Flags stay with the teacher: some name other students, and none is a finding.
fn describe_room(sheet: &Sheet, row_index: usize, lesson: &Lesson) -> Value {
    let row = &sheet.rows[row_index];
    let describe_grade = |kind: TaskKind, name: &str| {
        let (task, score) = sheet.get_score(row, kind, lesson.room.number, name)?;
        Some(json!({ "points": score.describe(task), "comment": score.comment }))
    };
    let verdicts = sheet.columns.iter().zip(row.verdicts.iter().zip(&row.statuses));
    let exercises = verdicts.filter(|(column, _)| column.room() == lesson.room.number).map(
        |(column, (verdict, status))| {
            json!({
                "name": column.exercise.name, "tint": status.tint(), "sign": status.sign(),
                "word": status.word(), "code": verdict.code(),
                "explanation": describe_answer(verdict),
                "grade": describe_grade(TaskKind::Exercise, &column.exercise.name),
            })
        },
    );
    let clicked = sheet.clicked(lesson).into_iter().filter_map(|asked| {
        Some(json!({
            "text": asked.text, "answer": table::clicked(asked.answers[row_index]?),
            "grade": describe_grade(TaskKind::Clicked, &asked.name),
        }))
    });
    let written = sheet.written(lesson).into_iter().map(|asked| {
        json!({
            "text": asked.text, "answer": asked.answers[row_index],
            "grade": describe_grade(TaskKind::Written, &asked.name),
        })
    });
    json!({
        "heading": lesson.heading(),
        "exercises": exercises.collect::<Value>(),
        "questions": clicked.chain(written).collect::<Value>(),
    })
}
