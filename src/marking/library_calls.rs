//! Detects an answer that delegates its work to labcore's own version.
//!
//! It goes by names, so such an answer is held for the teacher, and not failed.

use crate::class::Answer;
use std::collections::HashSet;

/// Any exercise's built-in version can be had through these methods.
const BUILT_IN_ACCESSORS: [&str; 2] = [".or_built_in", ".player"];

/// Calls that only pass a move on, and add no decision to it.
const FORWARDING_CALLS: &[&str] = &[
    "Some",
    "choose",
    "clone",
    "expect",
    "last",
    "len",
    "moves",
    "new",
    "pop",
    "to_move",
    "unwrap",
    "unwrap_or",
    "unwrap_or_default",
    "unwrap_or_else",
];

/// The name of the labcore item that does the work of `answer`, or of another of the student's
/// exercises that it runs, if there is one.
pub fn find_library_call(answer: &Answer) -> Option<String> {
    answer.get_running_answers().iter().find_map(find_direct_call)
}

fn find_direct_call(answer: &Answer) -> Option<String> {
    let definitions = answer.definitions();
    let tokens = definitions.iter().flat_map(|definition| definition.tokens.iter());
    let tokens: Vec<&str> = tokens.map(String::as_str).collect();
    let (names, members) = answer.get_external_references();
    let defined: HashSet<&str> = tokens
        .array_windows()
        .filter(|[keyword, _]| *keyword == "fn")
        .map(|[_, name]| *name)
        .collect();
    // A free function never provides a method, and its name is also a definition's.
    let is_own_member = |name: &str| defined.contains(name) && answer.code.get(name).is_none();

    let wording = answer.lesson.room.exercise(&answer.exercise.name);
    let shortcuts = wording.into_iter().flat_map(|wording| &wording.shortcuts).map(String::as_str);
    let shortcuts: Vec<&str> = shortcuts.chain(BUILT_IN_ACCESSORS).collect();
    let mut calls = shortcuts.iter().copied().filter_map(|shortcut| {
        let name = shortcut.trim_start_matches('.');
        let is_used = (members.contains(name) && !is_own_member(name))
            || (name == shortcut && names.contains(name));
        is_used.then_some(name)
    });
    // This one is a field, and so can be read by a pattern too.
    let reads_field = tokens.contains(&"built_in") && !defined.contains("built_in");
    let call = calls.next().or(reads_field.then_some("built_in"))?;

    let is_own_decision = |[name, next]: &[&str; 2]| {
        *next == "("
            && name.starts_with(char::is_alphabetic)
            && !defined.contains(name)
            && !FORWARDING_CALLS.contains(name)
            && shortcuts.iter().all(|shortcut| shortcut.trim_start_matches('.') != *name)
    };
    let adds_logic =
        tokens.array_windows().any(is_own_decision) || !answer.get_called_exercises().is_empty();
    let is_open_ended = wording.is_some_and(|wording| wording.open_ended);
    (!(is_open_ended && adds_logic)).then(|| call.to_string())
}
