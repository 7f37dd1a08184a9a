//! Many games, counted.

use super::{Dice, Game, IntoPlayer, Match, Outcome, Player, Side, play_out};
use crate::checkpoint::{self, Key};
use crate::guard::repeat;
use serde::{Deserialize, Serialize};

/// Who won how often. Shown in a notebook, it is a bar for each player.
///
/// ```
/// # use labcore::prelude::*;
/// let tally = play_many(&Stones::new(10), Perfect, Chance, 50, 1);
/// assert_eq!((tally.games(), tally.wins(Side::First), tally.draws()), (50, 50, 0));
/// assert_eq!(tally.win_rate(Side::Second), 0.0);
/// ```
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Tally {
    pub(crate) names: [String; 2],
    wins: [u32; 2],
    draws: u32,
    forfeits: u32,
    pub(crate) first_forfeit: Option<String>,
}

impl Tally {
    pub(crate) fn new(names: [&str; 2]) -> Tally {
        let names = names.map(String::from);
        Tally { names, wins: [0, 0], draws: 0, forfeits: 0, first_forfeit: None }
    }

    pub(crate) fn add(&mut self, played: &Match<impl Game>) {
        match played.outcome() {
            Some(Outcome::Win(side)) => self.wins[side.index()] += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
        if let Some(fault) = &played.fault {
            let loser = &self.names[played.position().to_move().index()];
            self.forfeits += 1;
            self.first_forfeit.get_or_insert_with(|| format!("{loser} {fault}"));
        }
    }

    /// How many games were played.
    pub fn games(&self) -> u32 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// How many games `side` won.
    pub fn wins(&self, side: Side) -> u32 {
        self.wins[side.index()]
    }

    /// How many games nobody won.
    pub fn draws(&self) -> u32 {
        self.draws
    }

    /// How many games were lost by resigning, moving illegally or panicking.
    pub fn forfeits(&self) -> u32 {
        self.forfeits
    }

    /// The share of the games that `side` won, from 0 to 1. It is 0 before any game.
    pub fn win_rate(&self, side: Side) -> f64 {
        f64::from(self.wins(side)) / f64::from(self.games().max(1))
    }
}

/// Plays `games` games with `first` as `Side::First`, rolling dice that follow from `seed`.
///
/// A machine learns from these games; hand over `machine.frozen()` to only measure it.
///
/// ```
/// # use labcore::prelude::*;
/// let tally = play_many(&Stones::new(10), Chance, Chance, 1000, 1);
/// assert!((450..560).contains(&tally.wins(Side::First)));
/// ```
pub fn play_many<G: Game, A, B>(
    start: &G,
    first: impl IntoPlayer<G, A>,
    second: impl IntoPlayer<G, B>,
    games: u32,
    seed: u64,
) -> Tally {
    let players = [first.into_player(), second.into_player()].map(|each| each.or_stand_in(start));
    let start = start.clone();
    let guarded = players.iter().any(|player| player.home_made);
    let tally = Tally::new([players[0].name(), players[1].name()]);
    let mut dice = Dice::new(seed);
    let key = match players.iter().any(|player| player.learner.is_some()) {
        true => None,
        false => Key::allocate(format_args!("{} {players:?} {games} {seed}", G::name())),
    };
    checkpoint::memoize(key, || {
        repeat(games, guarded, tally, move |tally| {
            tally.add(&play_out(&start, &players, &mut dice, Player::ask));
        })
    })
}
