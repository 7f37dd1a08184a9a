//! What the result of running an answer means, in words for its author.

use super::advice::{PANIC_CODE, find_advice, suggest_room_import};
use super::execution::{CASE_TIMEOUT_SECONDS, Execution, parse_check};
use super::sandbox_limits::{find_compile_limit, find_runtime_limit};
use crate::class::{Answer, Defect, Definition, Origin, SourceMap};
use crate::report::shortened;
use crate::sandbox::{BuildError, Diagnostic, Ending, Reply};
use labcore::kit::sandbox::explain_panic;

/// How much source, before and after an error, the advice rules are matched against.
const ADVICE_CONTEXT_BYTES: usize = 2_000;

/// From the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Passed,
    /// It ran, and gave a wrong answer.
    Wrong,
    /// It panicked, or ran out of time or memory.
    Stopped,
    /// It needs something that a notebook has and the sandbox lacks.
    Unsupported,
    /// It does not compile.
    Refused,
    /// It reached a `todo!()`.
    Unfinished,
}

#[derive(Clone)]
pub struct Finding {
    pub outcome: Outcome,
    /// What the check or the compiler said. For [`Outcome::Unsupported`], the cause, as a clause.
    pub message: String,
    /// What the notebook would advise.
    pub advice: Vec<String>,
    /// For [`Outcome::Wrong`], the check's whole report. Otherwise, a picture of the last case.
    pub case_html: String,
    /// The student's definitions and imports that have compile errors.
    pub invalid_parts: Vec<Origin>,
    /// Whether the first compile error is about a name that is not defined.
    pub is_unresolved: bool,
    /// Whether it ran out of time, memory or stack.
    pub exceeds_limit: bool,
    /// Whether the check failed before its first case, and so before it called the answer.
    pub is_setup_failure: bool,
}

impl Finding {
    fn new(outcome: Outcome, message: impl Into<String>) -> Finding {
        Finding {
            outcome,
            message: message.into(),
            advice: Vec::new(),
            case_html: String::new(),
            invalid_parts: Vec::new(),
            is_unresolved: false,
            exceeds_limit: false,
            is_setup_failure: false,
        }
    }

    /// For an answer that needs `definition`, whose cell could not be parsed. `probe` is the
    /// definition's syntax probe and its result, if that was compiled.
    pub fn from_defect(
        definition: &Definition,
        probe: Option<(&SourceMap, &Execution)>,
    ) -> Finding {
        let cause = definition.describe_defect();
        let mut finding = match definition.defect {
            Some(Defect::TooLarge(_)) => Finding::new(Outcome::Unsupported, &cause),
            _ => Finding::new(Outcome::Refused, format!("It does not compile: {cause}.")),
        };
        if let Some((program, Err(BuildError::Invalid(diagnostics)))) = probe {
            // After a syntax error, the compiler is only guessing.
            let first = &diagnostics[0];
            finding.advice.extend(advise(first, program, None));
            if let Some(line) = quote_line(first, program).filter(|_| !cause.contains("partner")) {
                finding.message = format!("It does not compile: {}, in `{line}`.", first.summary);
            }
        }
        finding.invalid_parts.push(Origin::Definition(definition.name.clone()));
        finding
    }

    pub fn from_execution(
        answer: &Answer,
        program: &SourceMap,
        execution: &Execution,
        time_limit_seconds: u64,
    ) -> Finding {
        match execution {
            Err(BuildError::Unsupported(cause)) => Finding::new(Outcome::Unsupported, cause),
            Err(BuildError::Invalid(errors)) => Finding::from_diagnostics(answer, program, errors),
            Ok(reply) => {
                let finding = Finding::from_reply(reply, time_limit_seconds);
                let has_failed = matches!(finding.outcome, Outcome::Wrong | Outcome::Stopped);
                match has_failed.then(|| find_runtime_limit(answer, reply)).flatten() {
                    Some(cause) => Finding::new(Outcome::Unsupported, cause),
                    None => finding,
                }
            }
        }
    }

    fn from_diagnostics(answer: &Answer, program: &SourceMap, errors: &[Diagnostic]) -> Finding {
        let find_origin =
            |error: &Diagnostic| Some(program.find_part(error.range.as_ref()?.start)?.1.clone());
        // An error in the student's code explains any that follows from it in the check.
        let first = errors.iter().find(|error| find_origin(error).is_some()).unwrap_or(&errors[0]);
        let is_in_check = first
            .range
            .as_ref()
            .is_some_and(|range| program.text[..range.start].contains("pub mod marker"));
        let cause = match (find_origin(first), quote_line(first, program)) {
            (None, _) if is_in_check => {
                format!("its name or its types are not those in the check ({})", first.summary)
            }
            (_, Some(line)) => format!("{}, in `{line}`", first.summary),
            (_, None) => first.summary.clone(),
        };
        let mut finding = Finding::new(Outcome::Refused, format!("It does not compile: {cause}."));
        finding.invalid_parts = errors.iter().filter_map(find_origin).collect();
        finding.is_unresolved = first.is_unresolved();
        if let Some(message) = find_compile_limit(answer, first) {
            return Finding { outcome: Outcome::Unsupported, message, ..finding };
        }
        for error in errors {
            let advice = advise(error, program, Some(answer.lesson.room.number))
                .filter(|advice| !finding.advice.contains(advice));
            finding.advice.extend(advice);
            if error.code.is_empty() {
                break;
            }
        }
        finding
    }

    fn from_reply(reply: &Reply, time_limit_seconds: u64) -> Finding {
        let check = parse_check(reply);
        let message = shortened(check["message"].as_str().unwrap_or_default(), 2000);
        let mut finding =
            match (describe_ending(reply, time_limit_seconds), check["result"].as_str()) {
                (Some(ending), _) if reply.case.is_empty() => {
                    Finding::new(Outcome::Stopped, format!("It {ending}"))
                }
                (Some(ending), _) => Finding::new(
                    Outcome::Stopped,
                    format!("`{}` {ending}", shortened(&reply.case, 2000)),
                ),
                (None, Some("passed")) => return Finding::new(Outcome::Passed, message),
                (None, Some("failed")) => Finding::new(Outcome::Wrong, message),
                (None, _) => return Finding::new(Outcome::Unfinished, ""),
            };
        if reply.ending == Ending::Panicked {
            finding.advice.extend(find_advice(PANIC_CODE, &reply.words, ""));
        }
        Finding {
            case_html: reply.html.clone(),
            exceeds_limit: !matches!(reply.ending, Ending::Gave | Ending::Panicked),
            is_setup_failure: reply.case.is_empty(),
            ..finding
        }
    }
}

/// The advice for `error`. `room_number` is that of the room which `program` imports as `room`.
fn advise(error: &Diagnostic, program: &SourceMap, room_number: Option<u8>) -> Option<String> {
    let (text, range) = (&program.text, error.range.clone()?);
    let marked_source = match program.find_part(range.start) {
        Some((part, _)) => {
            let start = part.start.max(range.start.saturating_sub(ADVICE_CONTEXT_BYTES));
            let end = part.end.min(range.start + ADVICE_CONTEXT_BYTES);
            let (start, end) = (text.ceil_char_boundary(start), text.floor_char_boundary(end));
            let error_end = range.end.min(end);
            let [before, inside, after] =
                [start..range.start, range.start..error_end, error_end..end].map(|at| text.get(at));
            format!("{}⟦{}⟧{}", before?, inside?, after?)
        }
        None => String::new(),
    };
    let is_qualified = text.get(..range.start)?.ends_with("::");
    let name = text.get(range).filter(|name| name.len() < 100 && !is_qualified);
    let suggestion = room_number.zip(name).and_then(|(room, name)| suggest_room_import(room, name));
    let message = format!("{}\n{}", error.details, suggestion.unwrap_or_default());
    find_advice(&error.code, message.trim_end(), &marked_source)
}

/// The line of `program` on which `error` begins.
fn quote_line(error: &Diagnostic, program: &SourceMap) -> Option<String> {
    let start = program.text.get(..error.range.as_ref()?.start)?.rfind('\n')? + 1;
    Some(shortened(program.text[start..].lines().next()?.trim(), 80))
}

/// What went wrong, as the rest of a sentence that begins with "it". `None` for a `todo!()`, and
/// for a program that finished.
pub fn describe_ending(reply: &Reply, time_limit_seconds: u64) -> Option<String> {
    Some(match reply.ending {
        Ending::Gave => return None,
        Ending::Panicked => explain_panic(&shortened(&reply.words, 300))?,
        Ending::Silent => format!(
            "gave no answer in {CASE_TIMEOUT_SECONDS} seconds. Look for a loop that never ends."
        ),
        Ending::Late => format!("ran out of time: it had {time_limit_seconds} s in all."),
        Ending::Deep => "overflowed its stack: a function calls itself without end.".into(),
        Ending::Greedy => "used too much memory.".into(),
    })
}
