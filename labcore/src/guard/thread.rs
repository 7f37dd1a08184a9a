//! The guarded thread, and the watch that is kept on it.

use super::{Anything, PATIENCE_SECONDS, THREAD_NAME, Trouble, Work, catch};
use crate::relay;
use std::cell::OnceCell;
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

const STACK_BYTES: usize = 32 << 20;

/// What a guarded thread and the thread that waits for it tell each other.
#[derive(Default)]
struct Signals {
    steps: AtomicU64,
    abandoned: AtomicBool,
}

thread_local! {
    /// Set on guarded threads only: their signals, and where their stack began.
    static GUARDED: OnceCell<(Arc<Signals>, usize)> = const { OnceCell::new() };
}

pub(super) fn supervise(seconds: u32, work: Work) -> Result<Anything, Trouble> {
    if GUARDED.with(|guarded| guarded.get().is_some()) {
        return catch(work);
    }
    // A replay must not run what hung the first time.
    let this_hung = format!("hung {}", relay::next_number());
    if relay::recall(&this_hung) == Some(true) {
        return Err(Trouble::TooSlow);
    }
    let signals = Arc::new(Signals::default());
    let theirs = signals.clone();
    let (sender, receiver) = mpsc::channel();
    let thread = std::thread::Builder::new().name(THREAD_NAME.into()).stack_size(STACK_BYTES);
    let started = thread.spawn(move || {
        GUARDED.with(|guarded| drop(guarded.set((theirs, stack_position()))));
        // Nobody is listening if we were given up on.
        let _ = sender.send(catch(work));
    });
    started.map_err(|error| Trouble::Panicked(format!("no thread could be started ({error})")))?;

    // Counting short waits, not reading the clock, forgives a laptop that was put to sleep.
    let (mut last_steps, mut silent_waits, mut waits) = (0, 0, 0);
    loop {
        match receiver.recv_timeout(Duration::from_millis(100)) {
            Ok(answer) => return answer,
            Err(RecvTimeoutError::Disconnected) => return Err(Trouble::TooSlow),
            Err(RecvTimeoutError::Timeout) => {}
        }
        let steps = signals.steps.load(Relaxed);
        silent_waits = if steps == last_steps { silent_waits + 1 } else { 0 };
        last_steps = steps;
        waits += 1;
        if silent_waits >= 10 * PATIENCE_SECONDS || waits / 10 >= seconds {
            signals.abandoned.store(true, Relaxed);
            relay::keep(&this_hung, &true);
            if receiver.recv_timeout(Duration::from_millis(300)).is_err() {
                // Only ending the whole process can stop this thread, and the kernel will do that.
                relay::tell(serde_json::json!({ "runaway": true }));
            }
            return Err(Trouble::TooSlow);
        }
    }
}

/// Says that long guarded work is still getting somewhere.
pub(crate) fn alive() {
    watch();
    GUARDED.with(|guarded| {
        if let Some((signals, _)) = guarded.get() {
            signals.steps.fetch_add(1, Relaxed);
        }
    });
}

/// Ends a guarded thread that has been given up on, or is about to run out of stack.
///
/// Nothing can stop a thread from outside. But a runaway search keeps asking for a game's
/// moves, so `watched_moves` calls this there.
#[inline]
pub(crate) fn watch() {
    GUARDED.with(|guarded| {
        if let Some((signals, stack_start)) = guarded.get() {
            if stack_start.abs_diff(stack_position()) > STACK_BYTES / 4 {
                panic::resume_unwind(Box::new(Trouble::TooDeep));
            }
            if signals.abandoned.load(Relaxed) {
                panic::resume_unwind(Box::new(Trouble::TooSlow));
            }
        }
    });
}

/// The address of a local variable tells how far the stack has grown.
#[inline]
fn stack_position() -> usize {
    let local = 0u8;
    std::hint::black_box(&raw const local).addr()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::guard::{run, run_within};

    #[test]
    fn an_answer_or_a_panic_comes_back() {
        assert_eq!(run(|| 6 * 7), Ok(42));
        assert_eq!(run(|| -> u32 { todo!("later") }), Err(Trouble::Unfinished));
        assert_eq!(run(|| -> u32 { panic!("no {}", 7) }), Err(Trouble::Panicked("no 7".into())));
    }

    #[test]
    fn runaway_recursion_is_stopped_before_the_stack_runs_out() {
        fn deeper(depth: u64) -> u64 {
            watch();
            if depth == u64::MAX { 0 } else { std::hint::black_box(deeper(depth + 1)) + 1 }
        }
        assert_eq!(run(|| deeper(0)), Err(Trouble::TooDeep));
    }

    #[test]
    fn signs_of_life_do_not_excuse_a_loop_for_ever() {
        let result = run_within(1, || {
            loop {
                alive();
                std::thread::sleep(Duration::from_millis(5));
            }
        });
        assert_eq!(result.err(), Some(Trouble::TooSlow));
    }

    #[test]
    fn an_endless_loop_is_given_up_on_and_then_ends() {
        let (running, ended) = mpsc::channel::<()>();
        let result = run(move || {
            let _held = running;
            loop {
                watch();
                std::thread::sleep(Duration::from_millis(5));
            }
        });
        assert_eq!(result.err(), Some(Trouble::TooSlow));
        assert!(ended.recv().is_err(), "the thread lets go of its sender when it ends");
    }
}
