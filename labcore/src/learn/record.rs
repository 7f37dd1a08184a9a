//! How a stretch of training went.

use crate::game::{Game, Match, Side, Tally};
use serde::{Deserialize, Serialize};

/// A record keeps no more stretches than this, so a million games take no more room than a hundred.
const MOST_STRETCHES: usize = 200;

/// The results of some training games, in order. Shown in a notebook, it is a chart.
///
/// It follows one side: the machine's, or in self-play the side that starts.
///
/// ```
/// # use labcore::prelude::*;
/// let record = Matchboxes::new(Stones::new(6)).self_play(300);
/// assert_eq!(record.tally().games(), 300);
/// let rates = record.win_rates();
/// assert!(rates[0].1 < record.recent_win_rate());
/// ```
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Record {
    tally: Tally,
    pub(crate) side: Side,
    pub(crate) self_play: bool,
    /// Games, wins and draws in each stretch. Only the last may be shorter than `stretch_length`.
    stretches: Vec<[u32; 3]>,
    stretch_length: u32,
}

impl Record {
    pub(crate) fn new(names: [&str; 2], side: Side) -> Record {
        let tally = Tally::new(names);
        Record { tally, side, self_play: false, stretches: Vec::new(), stretch_length: 1 }
    }

    pub(crate) fn of_self_play(start: &impl Game) -> Record {
        let names = [Side::First, Side::Second].map(|side| start.side_name(side));
        Record { self_play: true, ..Record::new([&names[0], &names[1]], start.to_move()) }
    }

    pub(crate) fn add(&mut self, played: &Match<impl Game>) {
        let Some(outcome) = played.outcome() else { return };
        self.tally.add(played);
        let score = outcome.score(self.side);
        let game = [1, u32::from(score == 1), u32::from(score == 0)];
        match self.stretches.last_mut() {
            Some(last) if last[0] < self.stretch_length => *last = sum(&[*last, game]),
            _ => self.stretches.push(game),
        }
        if self.stretches.len() > MOST_STRETCHES {
            self.stretches = self.stretches.chunks(2).map(sum).collect();
            self.stretch_length *= 2;
        }
    }

    /// The totals over all the games.
    pub fn tally(&self) -> Tally {
        self.tally.clone()
    }

    /// The learning curve: a number of games, and the share won of those just before it (about a
    /// tenth of the whole record).
    pub fn win_rates(&self) -> Vec<(u32, f64)> {
        self.rates(1)
    }

    /// The same curve for the share of games drawn.
    pub fn draw_rates(&self) -> Vec<(u32, f64)> {
        self.rates(2)
    }

    /// The share won of the last tenth or so of the games. It is 0 before any game.
    pub fn recent_win_rate(&self) -> f64 {
        self.win_rates().last().map_or(0.0, |(_, rate)| *rate)
    }

    /// How many stretches each point of a curve looks back over.
    fn window(&self) -> usize {
        (self.stretches.len() / 10).max(5).min(self.stretches.len()).max(1)
    }

    /// How many games each point of a curve looks back over.
    pub(crate) fn window_games(&self) -> u32 {
        self.window() as u32 * self.stretch_length
    }

    fn rates(&self, column: usize) -> Vec<(u32, f64)> {
        let window = self.window();
        let point = |end: usize| {
            let recent = sum(&self.stretches[end - window..end]);
            (sum(&self.stretches[..end])[0], f64::from(recent[column]) / f64::from(recent[0]))
        };
        (window..=self.stretches.len()).map(point).collect()
    }
}

fn sum(stretches: &[[u32; 3]]) -> [u32; 3] {
    [0, 1, 2].map(|column| stretches.iter().map(|stretch| stretch[column]).sum())
}
