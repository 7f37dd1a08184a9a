//! What holds for any hand-in, tried on the course's own notebooks after seeded changes.

use super::{Code, Lesson, Notebook, Syllabus, Work};
use crate::embedded;
use crate::noise::{Noise, cases};
use serde_json::{Value, json};

fn any_notebook<'a>(noise: &mut Noise, course: &'a Syllabus) -> (&'a Lesson, Value) {
    let room = noise.below(embedded::notebooks().len());
    let json = serde_json::from_slice(embedded::notebooks()[room].1).unwrap();
    (course.lesson(room as u64).unwrap(), json)
}

/// Any of the book's solutions: real Rust, of the kind that students write.
fn any_solution(noise: &mut Noise) -> String {
    let mut files = embedded::book();
    files.retain(|(path, _)| path.starts_with("book/solutions/") && path.ends_with(".rs"));
    String::from_utf8(noise.pick(&files).1.clone()).unwrap()
}

fn code_of(cells: &[&str]) -> Code {
    let cells = cells.iter().map(|source| json!({ "cell_type": "code", "source": source }));
    let metadata = json!({ "matchbox_lab": { "version": 1, "room": 2 } });
    let json = json!({ "cells": cells.collect::<Vec<_>>(), "metadata": metadata });
    Code::of(&Notebook::from_json(&json).unwrap().cells)
}

/// The source of `names` with all that they need, or why that cannot be parsed.
fn get_module(code: &super::code::Version, names: &[String]) -> Result<String, String> {
    let sources = code.get_sources(names, &[]).map_err(super::Definition::describe_defect)?;
    Ok(sources.into_iter().map(|(source, _)| source + "\n").collect())
}

#[test]
fn a_mistyped_cell_gives_rust_or_a_reason_and_spoils_no_other_cell() {
    let neighbour = "fn neighbour() -> char { 'é' }";
    let (mut whole, mut broken) = (0, 0);
    for mut noise in cases(400) {
        let solution = any_solution(&mut noise);
        let source = noise.mistype(&solution);
        let code = code_of(&[&source, neighbour]);
        let code = code.as_written();
        let module = |names: &[String]| get_module(&code, names);
        assert!(module(&["neighbour".into()]).unwrap().contains(neighbour), "{source}");
        match module(&code.names_used_by(&solution)) {
            Ok(module) => whole += syn::parse_file(&module).map(|_| 1).expect(&source),
            Err(why) => broken += usize::from(why.contains("in the cell with")),
        }
    }
    assert!(whole > 20 && broken > 20, "{whole} whole, {broken} broken");
}

#[test]
fn layout_and_comments_never_change_an_answer() {
    for mut noise in cases(200) {
        let solution = any_solution(&mut noise);
        let endings = ["\n", "\r\n", "\n\n\t", " // fn other() { “\n", "\n/* } */ "];
        let lines = solution.lines().filter(|line| !line.trim_start().starts_with("///"));
        let lines: Vec<&str> = lines.collect();
        let plain = lines.join("\n");
        let untidy: String = lines.iter().flat_map(|line| [line, *noise.pick(&endings)]).collect();
        let (one, other) = (code_of(&[&plain]), code_of(&[&untidy]));
        let (one, other) = (one.as_written(), other.as_written());
        let names = one.names_used_by(&plain);
        assert!(!names.is_empty(), "{plain}");
        assert!(one.needed_for(&names, &[]) == other.needed_for(&names, &[]), "{untidy}");
    }
}

#[test]
fn a_damaged_notebook_is_refused_in_a_sentence_or_earns_nothing() {
    let (course, mut read, mut refused) = (Syllabus::with(&[]).unwrap(), 0, 0);
    for mut noise in cases(300) {
        let (lesson, mut json) = any_notebook(&mut noise, &course);
        (0..3).for_each(|_| noise.damage(&mut json));
        match Notebook::from_json(&json) {
            Ok(notebook) => {
                let work = Work::new(lesson, notebook);
                // A skeleton that has lost its `todo!()` is run, like any other answer.
                let has_lost_a_line = work
                    .notebook
                    .cells
                    .iter()
                    .zip(&lesson.cells)
                    .any(|(one, other)| one.source != other.source);
                assert!(work.progress()[..2] == [0, 0] || has_lost_a_line, "{json}");
                read += 1;
            }
            Err(why) => refused += usize::from(why.to_string().ends_with('.')),
        }
    }
    assert!(read + refused == 300 && read > 20 && refused > 20, "{read} read, {refused} refused");
}

#[test]
fn a_written_answer_comes_back_as_it_was_typed_in_its_cell_or_below_it() {
    let (course, mut tried) = (Syllabus::with(&[]).unwrap(), 0);
    for mut noise in cases(200) {
        let (lesson, mut json) = any_notebook(&mut noise, &course);
        let mut expected = vec![String::new(); lesson.questions.len()];
        let Some(chosen) = expected.len().checked_sub(1).map(|last| noise.below(last + 1)) else {
            continue;
        };
        let typed = format!("I think {}.", noise.any::<String>()).replace('\r', "");
        let (cells, place) =
            (json["cells"].as_array_mut().unwrap(), lesson.questions[chosen].place);
        if noise.any() {
            cells[place]["source"].as_array_mut().unwrap().push(format!("\n{typed}").into());
        } else {
            cells.insert(place + 1, json!({ "cell_type": "markdown", "source": typed }));
        }
        expected[chosen] = typed;
        let notebook = Notebook::from_json(&json).unwrap();
        assert_eq!(Work::new(lesson, notebook).written(), expected);
        tried += 1;
    }
    assert!(tried > 50, "{tried}");
}

#[test]
fn a_key_held_down_cannot_overflow_the_stack() {
    let shapes = [("(", ")"), ("{", "}"), ("[", "]"), ("-", ""), ("|| ", ""), ("1 + ", "")];
    for (before, after) in shapes.into_iter().chain([("return ", ""), ("", ".a()"), ("(", "")]) {
        let refusal = |times: usize| {
            let source = format!("fn f() {{ {}1{} }}", before.repeat(times), after.repeat(times));
            get_module(&code_of(&[&source]).as_written(), &["f".into()]).err()
        };
        let is_sound = (before, after) != ("(", "");
        let why = if is_sound { "too much code" } else { "has no partner" };
        assert_eq!(refusal(400).is_none(), is_sound, "{before}");
        // The deepest that are still parsed, at two tokens a level and at one.
        for times in [990, 1_980] {
            assert!(refusal(times).is_none_or(|said| said.contains(why)), "{before}");
        }
        assert!(refusal(10_000).is_some_and(|said| said.contains(why)), "{before}");
        assert!(refusal(300_000).is_some_and(|said| said.contains("over 250 kB")), "{before}");
    }
}
