//! Whatever a student types gets its obvious meaning or a clear refusal, and stays small.

#[path = "../child/mod.rs"]
mod child;
mod names;
mod numbers;
mod parsers;
mod sizes;

use labcore::prelude::*;

/// Asserts that `work` panics with a short message that has these words.
#[track_caller]
fn refused<T>(words: &str, work: impl FnOnce() -> T) {
    let cause = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    let cause = cause.err().expect("it should have been refused");
    let literal = cause.downcast_ref::<&str>().map(|text| text.to_string());
    let message = literal.or(cause.downcast_ref::<String>().cloned()).unwrap();
    assert!(message.contains(words) && message.len() < 400, "{message}");
}

/// All that a notebook would be sent for each of the things. `test` is the name of the caller.
fn outputs(test: &str, things: impl FnOnce() -> Vec<Panel>) -> Vec<String> {
    let ran =
        child::doing(test, || things().iter().for_each(Show::evcxr_display)).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let printed = String::from_utf8(ran.stdout).unwrap();
    let outputs = printed.split("EVCXR_BEGIN_CONTENT text/plain").skip(1).map(String::from);
    let outputs: Vec<String> = outputs.collect();
    assert!(!outputs.is_empty(), "there is no test called {test}");
    outputs
}
