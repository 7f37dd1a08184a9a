//! The lab's pages: one for each room, and the front page.

use super::modules::PageModule;
use super::program::{Program, Step, is_on_page};
use super::prose::render_html;
use super::{knobs, listing};
use crate::cell::Cell;
use crate::class::Lesson;
use crate::{embedded, report};
use anyhow::Result;
use serde_json::{Value, json};

/// The HTML of a room's page. `cells` are the lesson's, adapted to the page.
pub fn of_room(
    stem: &str,
    lesson: &Lesson,
    cells: &[Cell],
    program: &Program,
    module: &PageModule,
) -> Result<String> {
    let describe = |(place, cell): (usize, &Cell)| {
        if let Some(question) = lesson.questions.iter().find(|question| question.place == place) {
            let above = cell.source.rsplit_once("\n\n").unwrap_or_default().0;
            Some(
                json!({ "prose": render_html(above), "question": question.name, "asks": question.text }),
            )
        } else if cell.is_code {
            program.steps.get(&place).map(|step| code(place, cell, step))
        } else {
            is_on_page(cell).then(|| json!({ "prose": render_html(&cell.source) }))
        }
    };
    let facts = json!({
        "title": lesson.heading(), "stem": stem, "module": module, "room": lesson.room.number,
        "cells": cells.iter().enumerate().filter_map(describe).collect::<Value>(),
    });
    report::page(include_str!("room.html"), &facts)
}

fn code(place: usize, cell: &Cell, step: &Step) -> Value {
    let knob = |number: usize| {
        let written = &cell.source[step.knobs[number].clone()];
        let line =
            cell.source[..step.knobs[number].start].lines().last().unwrap_or_default().trim();
        let (is_number, text) = (written.starts_with(char::is_numeric), knobs::text_in(written));
        let label = format!("{} after “{}”", if is_number { "Number" } else { "Text" }, line);
        json!({ "knob": step.first_knob + number, "value": text.as_deref().unwrap_or(written), "is_text": text.is_some(), "is_number": is_number, "label": label })
    };
    let parts = match &step.pieces {
        Some(pieces) => {
            listing::of(pieces.solution, &pieces.blanks, |number| json!({ "blank": number + 1 }))
        }
        None => listing::of(&cell.source, &step.knobs, knob),
    };
    let blanks = step.pieces.iter().flat_map(|pieces| {
        pieces.blanks.iter().zip(&pieces.choices).map(|(blank, choices)| {
            // Out of its function, a piece's later lines need not be set in so far.
            let line = pieces.solution[..blank.start].rsplit('\n').next().unwrap_or_default();
            let indent = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
            choices
                .iter()
                .map(|it| json!({ "piece": it, "shown": it.replace(&indent, "\n").trim() }))
                .collect::<Value>()
        })
    });
    let role = ["exercise", "check"].into_iter().find(|tag| cell.has_tag(tag));
    json!({
        "id": cell.id, "reads": cell.metadata["matchbox_lab"]["reads"],
        "place": place, "needs": step.needs, "knob": step.first_knob, "name": cell.name,
        "role": if cell.source.starts_with(":dep") { Some("opening") } else { role },
        "parts": parts, "blanks": blanks.collect::<Value>(),
    })
}

/// The map has the parts of the book's own table of contents.
pub fn front(rooms: &[(&str, &Lesson)], has_choices: bool, module: &PageModule) -> Result<String> {
    let room = |(stem, lesson): &(&str, &Lesson)| {
        let opening = lesson.cells[0].source.lines().find(|line| line.starts_with("**"));
        let exercises = if has_choices { lesson.exercises.len() } else { 0 };
        json!({
            "stem": stem, "number": lesson.room.number, "title": lesson.room.title,
            "question": opening.map(|line| line.replace(['*', '`'], "")),
            "tasks": lesson.room.questions.len() + lesson.questions.len() + exercises,
        })
    };
    let parts = embedded::in_book("SUMMARY.md").unwrap_or_default().split("\n# ").map(|part| {
        let listed = rooms.iter().filter(|(stem, _)| part.contains(&format!("(rooms/{stem}.md)")));
        json!({ "heading": part.lines().next(), "rooms": listed.map(room).collect::<Value>() })
    });
    let facts = json!({ "title": "Play", "stem": "index", "module": module, "room": "front", "parts": parts.collect::<Value>() });
    report::page(include_str!("front.html"), &facts)
}
