//! For a program that runs labcore as WebAssembly, as marking and the lab in the book do. There is
//! no disk there, and a panic cannot be caught from inside.

use crate::guard::Trouble;
use crate::{checkpoint, lock, storage};
use std::sync::OnceLock;

/// Once set, this is told of each case that a check is about to try, such as `is_losing(4)`.
///
/// ```
/// labcore::kit::sandbox::ON_EACH_CASE.get_or_init(|| |call| println!("Trying {call}"));
/// ```
pub static ON_EACH_CASE: OnceLock<fn(&str)> = OnceLock::new();

/// What a check would have said of a panic, after the name of the call. `None` for a `todo!()`.
///
/// ```
/// use labcore::kit::sandbox::explain_panic;
/// assert_eq!(explain_panic("oh no").unwrap(), "stopped with this message: oh no.");
/// assert_eq!(explain_panic("not yet implemented"), None);
/// ```
pub fn explain_panic(message: &str) -> Option<String> {
    let trouble = Trouble::from_panic(message);
    (trouble != Trouble::Unfinished).then(|| trouble.to_string())
}

/// Lends labcore a way to catch a panic from outside. `attempt` runs the work that it is given, and
/// gives the panic's message if there is one: an empty message if the stack overflowed.
///
/// ```
/// labcore::kit::sandbox::catch_with(|work| { work(); None });
/// ```
pub fn catch_with(attempt: fn(&mut dyn FnMut()) -> Option<String>) {
    crate::guard::ATTEMPT.get_or_init(|| attempt);
}

/// Passes a page's request, in JSON, to the view with this number. The reply has the view's new
/// picture if it `draws`.
///
/// ```
/// assert_eq!(labcore::kit::sandbox::ask_view(7, r#"{"kind": "look"}"#, true), None);
/// ```
pub fn ask_view(view: usize, request: &str, draws: bool) -> Option<String> {
    crate::live::page::answer(view, request, draws)
}

/// Turns checkpoints on for the cell that is run next. `run_id` must be unique to this run of the
/// cell, and the same in each replay of it. It is the prefix of the run's checkpoint keys.
///
/// ```
/// # use labcore::{kit::sandbox::*, prelude::*};
/// begin_run("run1");
/// Matchboxes::new(TicTacToe::new()).self_play(20_000);
/// assert!(take_checkpoint_changes().starts_with(r#"{"run1-"#));
/// ```
pub fn begin_run(run_id: &str) {
    checkpoint::begin_run(run_id);
}

/// Supplies a checkpoint that [`take_checkpoint_changes`] gave in an earlier session.
///
/// ```
/// labcore::kit::sandbox::put_checkpoint("run1-a", "0.5");
/// ```
pub fn put_checkpoint(key: &str, text: &str) {
    checkpoint::insert_in_memory(key, text.to_string());
}

/// The checkpoints changed since the last call, as a JSON object: each key's text, or `null` if it
/// was deleted.
///
/// ```
/// assert_eq!(labcore::kit::sandbox::take_checkpoint_changes(), "{}");
/// ```
pub fn take_checkpoint_changes() -> String {
    checkpoint::take_memory_changes()
}

/// Puts a file where `load`, and a room's progress, will find it.
///
/// ```
/// use labcore::kit::sandbox::{files, put_file};
/// put_file("notes", "Take 2.");
/// assert_eq!(files(), r#"{"notes":"Take 2."}"#);
/// ```
pub fn put_file(name: &str, text: &str) {
    lock(&storage::IN_MEMORY).insert(name.into(), text.into());
}

/// The text of each file that has been saved or [put](put_file), by name, as JSON.
pub fn files() -> String {
    let files = lock(&storage::IN_MEMORY);
    let texts =
        files.iter().map(|(name, bytes)| (name.to_string_lossy(), String::from_utf8_lossy(bytes)));
    texts.collect::<serde_json::Value>().to_string()
}
