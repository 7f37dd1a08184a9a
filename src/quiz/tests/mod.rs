//! Checks every question type over many seeds.

mod solver;

use super::list_question_types;
use super::question::{Question, QuestionType};
use crate::cell::Cell;
use crate::embedded;
use labcore::kit::Wording;
use regex_lite::Regex;
use std::collections::{BTreeSet, HashSet};
use std::process::Command;
use std::sync::LazyLock;

const SEED_COUNT: u64 = 50;
const VERSION_COUNT: usize = 4;

/// Each type, with `VERSION_COUNT` consecutive questions per seed.
static SAMPLES: LazyLock<Vec<(QuestionType, Vec<Question>)>> = LazyLock::new(|| {
    let sample = |question_type: QuestionType| {
        let versions =
            (0..SEED_COUNT).flat_map(|seed| question_type.generate_versions(seed, VERSION_COUNT));
        (question_type, versions.collect())
    };
    list_question_types(true).into_iter().map(sample).collect()
});

#[test]
fn key_has_the_solution_in_the_format_that_the_question_asks_for() {
    for (question_type, questions) in SAMPLES.iter() {
        for question in questions {
            let Some(solution) = solver::solve(question_type.title, question) else { continue };
            let expected = match &question.text {
                text if text.contains("nearest whole number") => format!("{:.0}%", solution.value),
                text if text.contains("two decimal places") => format!("{:.2}", solution.value),
                _ => solution.value.to_string(),
            };
            assert_eq!(
                format!("{}{}", question.answer, question.unit),
                expected,
                "{}",
                question.text
            );
            let error = (question.answer.parse::<f64>().unwrap() - solution.value).abs();
            assert!(error <= question.tolerance && question.tolerance <= 0.5, "{}", question.text);
        }
    }
}

#[test]
fn versions_need_equally_many_steps() {
    for (question_type, questions) in SAMPLES.iter() {
        let solutions =
            questions.iter().filter_map(|question| solver::solve(question_type.title, question));
        let step_counts: BTreeSet<usize> = solutions.map(|solution| solution.step_count).collect();
        // Too few Hexapawn positions have trees of exactly one size.
        let max_spread = if [11, 12].contains(&question_type.room) { 2 } else { 0 };
        let spread = step_counts.last().zip(step_counts.first()).map_or(0, |(max, min)| max - min);
        assert!(spread <= max_spread, "{}: {step_counts:?}", question_type.title);
        let operand_counts: HashSet<usize> =
            questions.iter().map(|question| solver::parse_numbers(&question.text).len()).collect();
        assert_eq!(operand_counts.len(), 1, "{}", question_type.title);
    }
}

#[test]
fn adjacent_versions_differ_and_earlier_versions_are_stable() {
    for (question_type, questions) in SAMPLES.iter() {
        for versions in questions.chunks(VERSION_COUNT) {
            assert!(versions.array_windows().all(|[a, b]| a.answer != b.answer), "{versions:?}");
        }
        let all_versions = question_type.generate_versions(0, 26);
        assert_eq!(all_versions[..VERSION_COUNT], questions[..VERSION_COUNT]);
        assert!(all_versions.array_windows().all(|[a, b]| a.answer != b.answer));
    }
}

#[test]
fn figure_shows_the_counters_in_the_text() {
    let samples = SAMPLES.iter().flat_map(|(_, questions)| questions);
    let box_questions: Vec<_> =
        samples.filter(|question| question.text.contains("drawers hold")).collect();
    assert!(!box_questions.is_empty());
    for question in box_questions {
        for (take, count) in (1..=3).zip(solver::parse_numbers(&question.text)) {
            let alt = &question.figure.as_ref().unwrap().alt;
            assert!(alt.contains(&format!("Take {take}: {count} ")), "{alt}: {}", question.text);
        }
    }
}

/// Compiles every code question, with a counter in each block to measure its execution path.
#[test]
fn code_questions_match_rustc_and_take_one_path() {
    let samples = SAMPLES.iter().filter(|(_, questions)| !questions[0].code.is_empty());
    let samples: Vec<_> =
        samples.map(|(question_type, questions)| (question_type.title, &questions[..40])).collect();
    let statements = samples.iter().flat_map(|(_, questions)| *questions).map(|question| {
        let instrumented = question.code.replace('{', "{ BLOCK_COUNT.fetch_add(1, Relaxed);");
        format!("println!(\"{{}} {{}}\", {{ {instrumented} }}, BLOCK_COUNT.swap(0, Relaxed));\n")
    });
    let source = format!(
        "use std::sync::atomic::{{AtomicU32, Ordering::Relaxed}};
         static BLOCK_COUNT: AtomicU32 = AtomicU32::new(0);
         fn main() {{ {} }}",
        statements.collect::<String>()
    );
    let directory = tempfile::tempdir().unwrap();
    let [source_path, program] = ["cells.rs", "cells.exe"].map(|name| directory.path().join(name));
    std::fs::write(&source_path, source).unwrap();
    let mut rustc = Command::new("rustc");
    assert!(
        rustc
            .arg(source_path)
            .arg("--edition=2024")
            .arg("-o")
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let stdout = String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap();
    let mut results = stdout.lines().map(|line| line.split_once(' ').unwrap());
    assert_eq!(samples.len(), super::code::TYPES.len());
    for (title, questions) in samples {
        let mut block_counts = HashSet::new();
        for question in questions {
            let (value, block_count) = results.next().unwrap();
            assert_eq!(question.answer, value, "{}", question.code);
            block_counts.insert(block_count);
        }
        assert_eq!(block_counts.len(), 1, "{title}");
    }
}

/// The text of `room` and its prerequisites, without challenges. Side paths are optional.
fn read_taught_text(room: u8, includes_side_path: bool) -> String {
    let notebook = serde_json::from_slice(embedded::notebooks()[usize::from(room)].1).unwrap();
    let sources = Cell::all_in(&notebook).unwrap().into_iter().map(|cell| cell.source);
    let sources =
        sources.take_while(|source| includes_side_path || !source.starts_with("## A side path"));
    let wording = Wording::from_toml(embedded::wording(room.into()).unwrap()).unwrap();
    let prerequisites =
        wording.after.iter().map(|prerequisite| read_taught_text(*prerequisite, false));
    // Room 00's map names every later topic.
    let sources = sources.filter(|source| !source.contains("## The map"));
    let sources = sources.map(|source| source.split("**Challenge.**").next().unwrap().to_string());
    sources.chain(prerequisites).collect()
}

#[test]
fn questions_use_only_terms_and_syntax_that_their_room_has_taught() {
    let terms = Regex::new(
        r"drawer|counter|weigh|losing pile|strategy|reward factor|MAX|branch|tree|leaves|Hexapawn|payoff|best reply|base 3|mirror|playout|neuron|nudge|training set|context",
    );
    let syntax = Regex::new(
        r"\b(fn|let|mut|if|else|for|while|as|u32|f64|match|return)\b|vec!|\.\.=?|[-+*<>=!]=|[%<>]",
    );
    let (terms, syntax) = (terms.unwrap(), syntax.unwrap());
    for (question_type, questions) in SAMPLES.iter() {
        let taught = read_taught_text(question_type.room, question_type.is_side_path);
        for question in questions.iter().take(VERSION_COUNT) {
            for term in terms.find_iter(&question.text).chain(syntax.find_iter(&question.code)) {
                assert!(
                    taught.contains(term.as_str()),
                    "{}: {}",
                    question_type.title,
                    term.as_str()
                );
            }
        }
        // Until room 21, only a challenge changes how many stones may be taken.
        let rules =
            questions.iter().filter(|question| question.text.contains("take turns to take"));
        assert!(
            question_type.room >= 21
                || rules.into_iter().all(|question| question.text.contains("1, 2 or 3"))
        );
    }
}
