//! A pupil's checkpoints. Only its latest states are kept, so their size is bounded however long it trains.
//!
//! Lessons are stored once for each batch, and shared by the states that remember them.

use super::learner::Learner;
use crate::checkpoint::{self, Key};
use crate::learn::self_taught::EncodedLesson;
use crate::rooms::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) struct Checkpoints {
    key: Key,
    /// The stored states, in order of their games.
    index: Vec<IndexEntry>,
}

#[derive(Deserialize, Serialize)]
struct IndexEntry {
    games: u32,
    /// The earliest batch of which it remembers a lesson.
    first_batch: usize,
    /// The latest cell run at the time when it was stored.
    run_id: Option<String>,
}

#[derive(Deserialize, Serialize)]
struct StoredLearner {
    network: Network,
    dice: Dice,
    lesson_count: usize,
    batch_sizes: Vec<usize>,
}

impl Checkpoints {
    /// Empty in a cell's first run, and `None` without a host.
    pub(super) fn open(seed: u64) -> Option<Checkpoints> {
        let key = Key::allocate(format_args!("pupil {seed}"))?;
        Some(Checkpoints {
            index: key.derive_pinned_child("index").load().unwrap_or_default(),
            key,
        })
    }

    /// Whether the pupil has been trained this far before.
    pub(super) fn covers(&self, games: u32) -> bool {
        self.index.last().is_some_and(|entry| entry.games >= games)
    }

    pub(super) fn get_brain_key(&self, games: u32, is_generation: bool) -> Key {
        match is_generation {
            true => self.key.derive_pinned_child(format_args!("brain-{games}")),
            false => self.key.derive_child(format_args!("brain-{games}")),
        }
    }

    fn get_learner_key(&self, games: u32) -> Key {
        self.key.derive_pinned_child(format_args!("learner-{games}"))
    }

    fn get_lessons_key(&self, batch: usize) -> Key {
        self.key.derive_pinned_child(format_args!("lessons-{batch}"))
    }

    /// Moves `learner` forward to the latest loadable state with at most `max_games`, if there is one.
    pub(super) fn load_learner(&self, learner: &mut Learner, max_games: u32) {
        let range = learner.games + 1..=max_games;
        let mut entries = self.index.iter().rev().filter(|entry| range.contains(&entry.games));
        entries.find_map(|entry| {
            let stored: StoredLearner = self.get_learner_key(entry.games).load()?;
            let mut lessons = Vec::new();
            for batch in entry.first_batch..stored.batch_sizes.len() {
                let encoded: Vec<EncodedLesson> = self.get_lessons_key(batch).load()?;
                lessons.extend(encoded.into_iter().map(Lesson::decode));
            }
            learner.lessons = lessons.split_off(lessons.len().checked_sub(stored.lesson_count)?);
            learner.brain = Brain { network: stored.network.into() };
            (learner.batch_sizes, learner.dice) = (stored.batch_sizes, stored.dice);
            learner.games = entry.games;
            Some(())
        });
    }

    /// Stores `learner` unless it is covered already, and deletes what it supersedes.
    pub(super) fn store_learner(&mut self, learner: &Learner) {
        let Learner { brain, lessons, batch_sizes, dice, games, .. } = learner;
        if *games == 0 || self.covers(*games) {
            return;
        }
        let (mut first_batch, mut remaining) = (batch_sizes.len(), &lessons[..]);
        while !remaining.is_empty() {
            first_batch -= 1;
            let start = remaining.len().saturating_sub(batch_sizes[first_batch]);
            let key = self.get_lessons_key(first_batch);
            if !key.exists() {
                key.store(&remaining[start..].iter().map(Lesson::encode).collect::<Vec<_>>());
            }
            remaining = &remaining[..start];
        }
        self.get_learner_key(*games).store(&StoredLearner {
            network: Network::clone(&brain.network),
            dice: dice.clone(),
            lesson_count: lessons.len(),
            batch_sizes: batch_sizes.clone(),
        });
        self.index.push(IndexEntry {
            games: *games,
            first_batch,
            run_id: checkpoint::get_run_id(),
        });
        self.remove_superseded();
    }

    /// The host's log may end before the latest state: by one click if the process is killed, or by a
    /// whole cell if that is stopped. The states that it would then need are kept.
    fn remove_superseded(&mut self) {
        let latest = self.index.len() - 1;
        let run_id = &self.index[latest].run_id;
        let before_run = self.index.iter().rposition(|entry| entry.run_id != *run_id);
        let mut positions = 0..;
        let is_superseded = |_: &mut _| {
            positions.next().is_some_and(|index| index + 1 < latest && Some(index) != before_run)
        };
        let removed: Vec<IndexEntry> = self.index.extract_if(.., is_superseded).collect();
        self.key.derive_pinned_child("index").store(&self.index);
        for entry in removed {
            self.get_learner_key(entry.games).remove();
            let is_needed =
                |batch: &usize| self.index.iter().any(|kept| kept.get_batches().contains(batch));
            for batch in entry.get_batches().filter(|batch| !is_needed(batch)) {
                self.get_lessons_key(batch).remove();
            }
        }
    }
}

impl IndexEntry {
    fn get_batches(&self) -> std::ops::Range<usize> {
        self.first_batch..(self.games / super::BATCH) as usize
    }
}
