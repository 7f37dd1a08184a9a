//! What the rooms do with odd values: each gets its obvious meaning, or a refusal with a cure.

mod built_ins;
mod experiments;
mod truth;

const BILLION: u32 = 1_000_000_000;

/// Asserts that `work` panics with a message that has these words.
#[track_caller]
fn refused<T>(words: &str, work: impl FnOnce() -> T) {
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    let cause = result.err().expect("it should have been refused");
    let literal = cause.downcast_ref::<&str>().copied();
    let message = literal.or(cause.downcast_ref::<String>().map(String::as_str)).unwrap();
    assert!(message.contains(words) && message.len() < 300, "{message}");
}
