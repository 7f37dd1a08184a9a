//! Limits on time, depth and mistakes, which wrap the games, searches and learners from outside.
//!
//! A student's function might panic, loop or recurse for ever. It runs on a thread of its own, and
//! we stop waiting for it after a while. The student then gets a sentence, and need not press Stop.

mod budget;
mod long_run;
mod stopwatch;
#[cfg(all(feature = "notebook", not(target_family = "wasm")))]
mod thread;
#[cfg(feature = "notebook")]
mod watched_moves;

/// With no notebook to protect, or no threads to do it with, work runs where it is called.
#[cfg(not(all(feature = "notebook", not(target_family = "wasm"))))]
mod thread {
    pub(super) fn supervise(_: u32, work: super::Work) -> Result<super::Anything, super::Trouble> {
        super::catch(work)
    }
    pub(crate) fn alive() {}
    pub(crate) fn watch() {}
}

pub(crate) use budget::{Budget, MOST_MOVES_AHEAD, moves_of, refuse_a_circle, within_budget};
pub(crate) use long_run::{LongRun, repeat};
pub(crate) use stopwatch::Stopwatch;
pub(crate) use thread::{alive, watch};

use crate::checkpoint;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;

/// How long guarded work may go without a sign of life.
const PATIENCE_SECONDS: u32 = 6;
/// Panics on a thread of this name are caught and explained, so they need not be printed.
pub(crate) const THREAD_NAME: &str = "labcore";

/// Why a function gave no answer.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) enum Trouble {
    Unfinished,
    Panicked(String),
    TooSlow,
    TooDeep,
}

impl Trouble {
    pub(crate) fn from_panic(message: &str) -> Trouble {
        // This is how the message of `todo!()` begins.
        if message.starts_with("not yet implemented") {
            Trouble::Unfinished
        } else {
            Trouble::Panicked(message.trim_end_matches('.').to_string())
        }
    }
}

/// Reads as the rest of a sentence that begins with the function's name.
impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Trouble::Unfinished => write!(f, "is not finished yet: it still has a `todo!()`."),
            Trouble::Panicked(message) if message.contains("subtract with overflow") => write!(
                f,
                "stopped, because a subtraction went below zero and this kind of number cannot."
            ),
            Trouble::Panicked(message) if message.contains("add with overflow") => write!(
                f,
                "stopped, because a number grew too large for its type. If that number counts \
                 the turns of a loop, the loop never ends: does anything in it change its condition?"
            ),
            Trouble::Panicked(message) => write!(f, "stopped with this message: {message}."),
            Trouble::TooSlow => write!(
                f,
                "gave no answer in {PATIENCE_SECONDS} seconds. Look for a loop that never ends, \
                 or a function that calls itself on the very same problem."
            ),
            Trouble::TooDeep => write!(
                f,
                "keeps calling itself without end. Each call must be about a smaller problem."
            ),
        }
    }
}

/// Runs `work` here, and turns a panic into a `Trouble`.
pub(crate) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Trouble> {
    let Some(attempt) = cfg!(target_family = "wasm").then(|| ATTEMPT.get()).flatten() else {
        return panic::catch_unwind(AssertUnwindSafe(work)).map_err(explain);
    };
    let (mut work, mut answer) = (Some(work), None);
    match attempt(&mut || answer = work.take().map(|work| work())) {
        None => Ok(answer.expect("the work was done")),
        Some(message) if message.is_empty() => Err(Trouble::TooDeep),
        Some(message) => Err(Trouble::from_panic(&message)),
    }
}

/// See `kit::sandbox::catch_with`.
pub(crate) static ATTEMPT: OnceLock<Attempt> = OnceLock::new();
type Attempt = fn(&mut dyn FnMut()) -> Option<String>;

fn explain(cause: Anything) -> Trouble {
    if let Some(trouble) = cause.downcast_ref::<Trouble>() {
        return trouble.clone();
    }
    let literal = cause.downcast_ref::<&str>().copied();
    let formatted = cause.downcast_ref::<String>().map(String::as_str);
    Trouble::from_panic(literal.or(formatted).unwrap_or("(no message)"))
}

/// Runs `work` on its own thread, and gives up if it goes too long without calling [`alive`].
pub(crate) fn run<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Trouble> {
    run_within(u32::MAX, work)
}

/// Like [`run`], but also gives up after `seconds` in all. An endless loop round a training call
/// never stops showing signs of life.
pub(crate) fn run_within<T: Send + 'static>(
    seconds: u32,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Trouble> {
    // Guarded work may run on several threads, in an order that a replay would not repeat.
    let _scope = checkpoint::enter_scope(None);
    let answer = thread::supervise(seconds, Box::new(move || Box::new(work())))?;
    Ok(*answer.downcast().expect("the answer is the one that `work` gave"))
}

/// Like [`run`], for work that the cell cannot do without: trouble stops the cell, with one line.
pub(crate) fn run_or_stop<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    run(work).unwrap_or_else(|trouble| match trouble {
        Trouble::Panicked(message) => panic!("{message}."),
        other => panic!("Your function {other}"),
    })
}

/// A value of any type. Threads and channels are slow to compile, and with this they are compiled
/// once, not again in every cell for each type of answer.
type Anything = Box<dyn Any + Send>;
type Work = Box<dyn FnOnce() -> Anything + Send>;
