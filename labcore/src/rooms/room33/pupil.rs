//! The loop of self-play and study, and the generations that come of it.

mod checkpoints;
mod learner;

use super::{SELF_PLAY, SelfPlay};
use crate::lock;
use crate::rooms::prelude::*;
use checkpoints::Checkpoints;
use learner::{BATCH, Learner};
use std::sync::{Arc, Mutex};

/// Each generation after this one has played twice as many games as the one before.
pub(super) const FIRST_GENERATION: u32 = 250;

/// A [`Brain`] in training. Its copies are the same pupil, so every view of it keeps up.
///
/// ```
/// let pupil = labcore::rooms::room33::Pupil::new(|_, _| todo!(), 1);
/// let newborn = pupil.brain();
/// pupil.train(50);
/// assert!(pupil.games() == 50 && pupil.brain() != newborn);
/// ```
#[derive(Clone)]
pub struct Pupil(pub(super) Arc<Mutex<Training>>);

pub(super) struct Training {
    /// In a replay it lags behind `games`, until something needs its state.
    learner: Learner,
    checkpoints: Option<Checkpoints>,
    pub(super) games: u32,
    pub(super) generations: Vec<Generation>,
}

/// The brain as it was after so many games.
#[derive(Clone)]
pub(super) struct Generation {
    pub(super) games: u32,
    pub(super) brain: Brain,
}

impl Pupil {
    /// One that knows nothing yet, and will practise with your `self_play`.
    pub fn new(self_play: SelfPlay, seed: u64) -> Pupil {
        let learner = Learner::new(SELF_PLAY.or_built_in(self_play), seed);
        let generations = vec![Generation { games: 0, brain: learner.brain.clone() }];
        let checkpoints = Checkpoints::open(seed);
        Pupil(Arc::new(Mutex::new(Training { learner, checkpoints, games: 0, generations })))
    }

    /// Has it play so many more games, in whole batches of 50. Panics at more than 100,000.
    pub fn train(&self, games: u32) {
        at_most(100_000, games.into(), "game");
        let mut long_run = guard::LongRun::new(games, "game");
        for done in (0..games).step_by(BATCH as usize) {
            long_run.report_or_stop(done.into());
            lock(&self.0).train_batch();
        }
        let Training { learner, checkpoints, .. } = &mut *lock(&self.0);
        if let Some(checkpoints) = checkpoints {
            checkpoints.store_learner(learner);
        }
    }

    /// How many games it has played against itself.
    pub fn games(&self) -> u32 {
        lock(&self.0).games
    }

    /// Its brain as it is now. This copy learns no more.
    pub fn brain(&self) -> Brain {
        lock(&self.0).get_brain()
    }
}

impl Training {
    /// Skips a batch that the checkpoints cover, and otherwise plays it.
    fn train_batch(&mut self) {
        let games = self.games + BATCH;
        if self.checkpoints.as_ref().is_none_or(|checkpoints| !checkpoints.covers(games)) {
            self.advance_learner(games);
        }
        self.games = games;
        if games.is_multiple_of(FIRST_GENERATION) && (games / FIRST_GENERATION).is_power_of_two() {
            let brain = self.load_or_compute_brain(true);
            self.generations.push(Generation { games, brain });
        }
    }

    fn get_brain(&mut self) -> Brain {
        match self.generations.last() {
            Some(generation) if generation.games == self.games => generation.brain.clone(),
            _ => self.load_or_compute_brain(false),
        }
    }

    /// Stores the brain too, as a replay will ask for it at the same point.
    fn load_or_compute_brain(&mut self, is_generation: bool) -> Brain {
        let checkpoints = self.checkpoints.as_ref();
        let key =
            checkpoints.map(|checkpoints| checkpoints.get_brain_key(self.games, is_generation));
        if self.learner.games < self.games
            && let Some(network) = key.as_ref().and_then(|key| key.load::<Network>())
        {
            return Brain { network: network.into() };
        }
        self.advance_learner(self.games);
        if let Some(key) = key.filter(|key| !key.exists()) {
            key.store(&*self.learner.brain.network);
        }
        self.learner.brain.clone()
    }

    /// Brings the learner to `games`, starting from the latest checkpoint on the way.
    fn advance_learner(&mut self, games: u32) {
        if let Some(checkpoints) = &self.checkpoints {
            checkpoints.load_learner(&mut self.learner, games);
        }
        while self.learner.games < games {
            self.learner.play_and_study();
        }
    }
}

impl Show for Pupil {
    fn panel(&self) -> Panel {
        let games = words::count(self.games(), "game");
        self.brain().panel().text(&format!("It has played {games} against itself."))
    }
}
