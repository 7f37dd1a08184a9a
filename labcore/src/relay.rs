//! What labcore and the course's kernel tell each other.
//!
//! After a Stop, a crash or a night's sleep, that kernel brings a notebook back by *replaying* its
//! cells and clicks. For that it must hear of every click, and of whatever a cell learnt from the
//! world outside. The two talk through files in a folder. On any other kernel there is no such
//! folder, and nothing here has any effect.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::cell::Cell;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

fn file(name: &str) -> Option<PathBuf> {
    Some(Path::new(&std::env::var_os("MATCHBOX_LAB_RELAY")?).join(name))
}

/// Whether the course's kernel is running this code.
pub(crate) fn is_listening() -> bool {
    file("notes").is_some()
}

/// Whether this code has run before, and so must leave the student's files alone.
pub(crate) fn is_replaying() -> bool {
    file("replay").is_some_and(|file| file.exists())
}

/// What the kernel says of the cell run in progress: its id, and its checkpoint directory.
pub(crate) fn read_current_run<T: DeserializeOwned>() -> Option<T> {
    serde_json::from_slice(&fs::read(file("current-run")?).ok()?).ok()
}

/// Counts from 0 in each cell, so that a replay gives a piece of work the number that it had at first.
pub(crate) fn next_number() -> u64 {
    thread_local! {
        static LATEST: Cell<(Option<Value>, u64)> = Cell::default();
    }
    let run = read_current_run();
    let (last_run, next) = LATEST.take();
    let number = if run == last_run { next } else { 0 };
    LATEST.set((run, number + 1));
    number
}

/// Tells the kernel of something. If that fails, the cell or the click should still go on.
pub(crate) fn tell(note: Value) {
    let notes = file("notes").and_then(|file| File::options().append(true).open(file).ok());
    if let Some(mut notes) = notes {
        let _ = notes.write_all(format!("{note}\n").as_bytes());
    }
}

/// Has the kernel keep a value, for [`recall`] to find when this cell is replayed.
pub(crate) fn keep(name: &str, value: &impl Serialize) {
    tell(json!({ "keep": [name, value] }));
}

/// In a replay, the next value that this cell kept under this name.
pub(crate) fn recall<T: DeserializeOwned>(name: &str) -> Option<T> {
    let file = file("replay")?;
    let mut kept: Vec<(String, Value)> = serde_json::from_slice(&fs::read(&file).ok()?).ok()?;
    let (_, value) = kept.remove(kept.iter().position(|(each, _)| each == name)?);
    fs::write(file, json!(kept).to_string()).ok()?;
    serde_json::from_value(value).ok()
}

/// What `look` finds now or, in a replay, what it found the first time.
pub(crate) fn as_at_first<T: Serialize + DeserializeOwned>(
    name: &str,
    look: impl FnOnce() -> T,
) -> T {
    recall(name).unwrap_or_else(|| {
        let found = look();
        keep(name, &found);
        found
    })
}
