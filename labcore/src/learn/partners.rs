//! Two machines, a box each, that learn a payoff table by playing it together.

mod diagnosis;

pub use diagnosis::Diagnosis;

use super::Weight;
use crate::checkpoint::{self, Key};
use crate::game::{Dice, Side};
use crate::games::PayoffTable;
use crate::guard;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};

/// A team remembers this many rounds, and is judged on them.
pub(crate) const ROUNDS_JUDGED: u32 = 500;
const MOST_ROUNDS: u32 = 2_000_000;
/// Fewer rounds than this are quicker to play than to load.
const MIN_CHECKPOINT_ROUNDS: u32 = 5_000;
/// A machine has settled on a drawer that has at least this chance.
const SETTLED: f64 = 0.9;

type OwnRule = Arc<dyn Fn(f64, f64) -> f64 + Send + Sync>;

/// Two machines that play a [`PayoffTable`] again and again. Each has one box, with a drawer for
/// each choice, and sees nothing but its own payoff.
///
/// After a round, the drawer that each played is multiplied by `1 + 0.1 × (payoff + 1)`, or by
/// 0.1 if that would be less. Shown in a notebook, they draw their boxes and strip charts.
///
/// Like [`Matchboxes`](super::Matchboxes) this is a handle: a clone or a live view works on the
/// *same* two boxes.
///
/// ```
/// # use labcore::prelude::*;
/// let mut team = Partners::new(&PayoffTable::teamwork(4)).seed(1);
/// team.play(500);
/// assert_eq!(team.diagnosis(), Diagnosis::Collapse);
/// assert_eq!(team.settled_on(), Some((0, 0)));
/// ```
#[derive(Clone)]
pub struct Partners {
    team: Arc<Mutex<Team>>,
}

/// What lies behind the handle.
#[derive(Clone)]
pub(crate) struct Team {
    pub(crate) table: PayoffTable,
    own_rule: Option<OwnRule>,
    pub(crate) seed: u64,
    dice: Dice,
    pub(crate) boxes: [Vec<Weight>; 2],
    pub(crate) rounds: u64,
    /// The latest rounds, the oldest first.
    pub(crate) recent: VecDeque<Round>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Round {
    /// The chances with which each machine drew.
    pub(crate) chances: [Vec<f64>; 2],
    pub(crate) chosen: (usize, usize),
}

impl Partners {
    /// Two machines that know nothing yet. Their seed is 0.
    pub fn new(table: &PayoffTable) -> Partners {
        Partners { team: Arc::new(Mutex::new(Team::new(table.clone(), None, 0))) }
    }

    pub(crate) fn team(&self) -> MutexGuard<'_, Team> {
        crate::lock(&self.team)
    }

    /// Sets the seed of their dice.
    pub fn seed(self, seed: u64) -> Partners {
        let mut team = self.team();
        (team.seed, team.dice) = (seed, Dice::new(seed));
        drop(team);
        self
    }

    /// Uses your own rule: a function from the played drawer's weight, and the payoff that it
    /// earned, to its new weight. Weights start at 1 and a result below 0 counts as 0. A box that
    /// runs wholly empty is filled again as new.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// fn never_learn(weight: f64, _payoff: f64) -> f64 { weight }
    /// let mut team = Partners::new(&PayoffTable::theatre_or_football()).rule(never_learn);
    /// team.play(100);
    /// assert_eq!(team.chances(Side::First), [0.5, 0.5]);
    /// ```
    pub fn rule(self, rule: impl Fn(f64, f64) -> f64 + Send + Sync + 'static) -> Partners {
        self.team().own_rule = Some(Arc::new(rule));
        self
    }

    /// Plays some rounds, learning after each. Panics if asked for more than two million, or if
    /// your rule fails; then nothing is learnt.
    pub fn play(&mut self, rounds: u32) {
        if let Err(problem) = self.try_play(rounds) {
            panic!("{problem}");
        }
    }

    pub(crate) fn try_play(&self, rounds: u32) -> Result<(), String> {
        if rounds > MOST_ROUNDS {
            return Err("That is too many rounds. Ask for 2,000,000 or fewer at a time.".into());
        }
        let key = (rounds >= MIN_CHECKPOINT_ROUNDS)
            .then(|| Key::allocate(format_args!("partners {rounds} {:?}", self.team().dice)));
        let decode = |state| {
            let team = &mut *self.team();
            (team.dice, team.boxes, team.rounds, team.recent) = state;
            Some(Ok(()))
        };
        let encode = |result: &Result<(), String>| {
            let Team { dice, boxes, rounds, recent, .. } = self.team().clone();
            result.is_ok().then_some((dice, boxes, rounds, recent))
        };
        checkpoint::load_or_compute(key.flatten(), decode, || self.play_guarded(rounds), encode)
    }

    fn play_guarded(&self, rounds: u32) -> Result<(), String> {
        if self.team().own_rule.is_none() {
            self.team().play(rounds);
            return Ok(());
        }
        // A student's rule may never return, so it gets a copy and holds no lock.
        let mut copy = self.team().clone();
        let played = guard::run(move || {
            copy.play(rounds);
            copy
        });
        *self.team() = played.map_err(|trouble| format!("Your rule {trouble}"))?;
        Ok(())
    }

    /// Forgets everything, and takes the next seed.
    pub(crate) fn start_afresh(&self) {
        let mut team = self.team();
        *team = Team::new(team.table.clone(), team.own_rule.clone(), team.seed.wrapping_add(1));
    }

    /// How many rounds they have played.
    pub fn rounds(&self) -> u64 {
        self.team().rounds
    }

    /// One machine's chance of each choice.
    pub fn chances(&self, side: Side) -> Vec<f64> {
        Weight::shares(&self.team().boxes[side.index()])
    }

    /// The pair of choices that they have settled on, if each gives one drawer a chance of 90%
    /// or more.
    pub fn settled_on(&self) -> Option<(usize, usize)> {
        self.team().settled_on()
    }
}

impl Team {
    fn new(table: PayoffTable, own_rule: Option<OwnRule>, seed: u64) -> Team {
        let boxes = table.names.each_ref().map(|names| vec![Weight::new(1.0); names.len()]);
        let (dice, recent) = (Dice::new(seed), VecDeque::new());
        Team { table, own_rule, seed, dice, boxes, rounds: 0, recent }
    }

    fn play(&mut self, rounds: u32) {
        for _ in 0..rounds {
            guard::watch();
            let chances = self.boxes.each_ref().map(|weights| Weight::shares(weights));
            let [row, column] = chances
                .each_ref()
                .map(|chances| self.dice.roulette(chances).expect("a box is never left empty"));
            let payoffs = self.table.payoffs(row, column);
            self.reinforce(Side::First, row, payoffs.0);
            self.reinforce(Side::Second, column, payoffs.1);
            if self.recent.len() == ROUNDS_JUDGED as usize {
                self.recent.pop_front();
            }
            self.recent.push_back(Round { chances, chosen: (row, column) });
            self.rounds += 1;
        }
    }

    fn reinforce(&mut self, side: Side, drawer: usize, payoff: f64) {
        let weights = &mut self.boxes[side.index()];
        let old = weights[drawer].size();
        let new = self.own_rule.as_ref().map_or(by_payoff(old, payoff), |rule| rule(old, payoff));
        assert!(
            new.is_finite(),
            "it turned the weight {old:?} into {new}, for a payoff of {payoff:?}. Look for a \
             division by zero or a huge product"
        );
        weights[drawer] = weights[drawer].resized(new);
        if weights.iter().all(|weight| weight.size() == 0.0) {
            weights.fill(Weight::new(1.0));
        }
    }

    pub(crate) fn settled_on(&self) -> Option<(usize, usize)> {
        let [row, column] = self
            .boxes
            .each_ref()
            .map(|weights| Weight::shares(weights).iter().position(|chance| *chance >= SETTLED));
        row.zip(column)
    }

    /// The mean of something about a pair of choices, over the rounds that are remembered.
    pub(crate) fn mean(&self, measure: impl Fn((usize, usize)) -> f64) -> f64 {
        let total: f64 = self.recent.iter().map(|round| measure(round.chosen)).sum();
        total / self.recent.len().max(1) as f64
    }
}

/// The usual rule. The floor only matters in tables with payoffs below −10.
pub(crate) fn by_payoff(weight: f64, payoff: f64) -> f64 {
    weight * (1.0 + 0.1 * (payoff + 1.0)).max(0.1)
}

impl fmt::Debug for Partners {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Partners(after {} rounds)", self.rounds())
    }
}
