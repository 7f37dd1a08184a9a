//! Games, matchbox learners and search, drawn and played in evcxr notebooks.
//!
//! ```
//! use labcore::prelude::*;
//!
//! let mut machine = Matchboxes::new(Stones::new(10));
//! machine.self_play(500);
//! assert_eq!(machine.favourite(&Stones::new(10)), minimax(&Stones::new(10)).best);
//! ```
//!
//! To read the source, go in this order. The first three are the core, which builds alone with
//! `default-features = false`. The rest is the feature `notebook`.
//!
//! 1. [`game`]: what a game is, players, and playing a match.
//! 2. [`games`]: the rules of each game.
//! 3. [`search`] and [`learn`]: two ways to find good moves. Begin with `search/minimax.rs` and
//!    `learn/learner.rs`.
//! 4. [`display`]: how things look.
//! 5. [`live`]: things to click.
//! 6. [`kit`]: exercises, questions and progress.
//! 7. [`rooms`]: what is particular to each room.

#![warn(missing_docs)]
#![forbid(unsafe_code)]
// Some of the core is there for the later layers, and some of those for the listener.
#![cfg_attr(
    any(not(feature = "notebook"), target_family = "wasm"),
    allow(dead_code, unused_imports)
)]

pub mod game;
pub mod games;
pub mod learn;
pub mod search;

#[cfg_attr(not(feature = "notebook"), path = "checkpoint/disabled.rs")]
mod checkpoint;
mod error;
mod guard;
mod words;

#[cfg(feature = "notebook")]
pub mod display;
#[cfg(feature = "notebook")]
pub mod kit;
#[cfg(feature = "notebook")]
pub mod live;
#[cfg(feature = "notebook")]
mod relay;
#[cfg(feature = "notebook")]
pub mod rooms;
#[cfg(feature = "source")]
pub mod source;
#[cfg(feature = "notebook")]
mod storage;

pub use error::Error;
/// The charting library, in the version that labcore uses, for charts that a
/// [`Chart`](display::Chart) cannot draw.
#[cfg(feature = "notebook")]
pub use plotters;
/// The library whose traits work on [`Dice`](game::Dice), in the version that labcore uses.
pub use rand;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Everything that a notebook needs: `use labcore::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "notebook")]
    pub use crate::{display::*, live::*};
    pub use crate::{game::*, games::*, learn::*, search::*};
    pub use rand::RngExt;
}

/// Whether this code is running in a cell, of evcxr or of the lab in the book, and not in an ordinary program.
fn in_notebook() -> bool {
    std::env::var_os("EVCXR_IS_RUNTIME").is_some()
}

/// Locks even after a panic: one mistake in a cell should not cost the student their machine.
fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
