//! One round of self-play and study, and all the state that the next round depends on.

use super::SelfPlay;
use crate::rooms::prelude::*;

/// It plays so many games, on all cores, and then stops to study.
pub(super) const BATCH: u32 = 50;
const STEPS_FOR_EACH_LESSON: usize = 4;
/// It forgets lessons beyond the latest so many. They come from when it played worse.
const MEMORY: usize = 200_000;

pub(super) struct Learner {
    self_play: SelfPlay,
    pub(super) brain: Brain,
    pub(super) lessons: Vec<Lesson>,
    /// How many lessons each batch so far has added.
    pub(super) batch_sizes: Vec<usize>,
    pub(super) dice: Dice,
    pub(super) games: u32,
}

impl Learner {
    pub(super) fn new(self_play: SelfPlay, seed: u64) -> Learner {
        let (brain, dice) = (Brain::new(seed), Dice::new(seed));
        Learner { self_play, brain, lessons: Vec::new(), batch_sizes: Vec::new(), dice, games: 0 }
    }

    /// Changes nothing if `self_play` panics, so the state depends only on the number of games.
    pub(super) fn play_and_study(&mut self) {
        let (self_play, brain, mut dice) = (self.self_play, self.brain.clone(), self.dice.clone());
        // Each game has dice of its own, so the number of cores makes no difference to the result.
        let first = dice.random::<u64>();
        let play = move |game: u64| self_play(&brain, &mut Dice::new(first ^ game));
        let fresh = for_each_seed(BATCH, play).concat();

        self.lessons.extend(&fresh);
        self.lessons.drain(..self.lessons.len().saturating_sub(MEMORY));
        self.brain.study(&self.lessons, STEPS_FOR_EACH_LESSON * fresh.len(), &mut dice);
        self.batch_sizes.push(fresh.len());
        (self.dice, self.games) = (dice, self.games + BATCH);
    }
}
