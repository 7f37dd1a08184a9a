//! Saved machines of every game: old files, damaged files, and saves that go wrong.

#[path = "../child/mod.rs"]
mod child;
mod loading;
mod saving;
