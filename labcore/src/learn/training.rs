//! The ways to arrange games for a machine to learn from.

use super::training_checkpoint::{TrainingCall, TrainingLog};
use super::{Learner, Machine, Matchboxes, Record, Rule};
use crate::game::{Fault, Game, IntoPlayer, Learns, Match, Player, Side, play_out};
use crate::guard::{self, LongRun, repeat};
use crate::words;
use std::sync::Arc;

const MOST_MOVES: u32 = 100_000_000;
/// A machine with this many drawers learns no more, or it would fill a laptop's memory.
const MOST_DRAWERS: usize = 2_000_000;

impl<G: Game> Matchboxes<G> {
    /// Rewards the winner's moves and punishes the loser's. Panics if the match is not over.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// let mut machine = Matchboxes::new(Stones::new(3)).counters(3);
    /// let mut played = Match::new(&Stones::new(3));
    /// played.play(1)?;
    /// played.play(2)?;
    /// machine.learn(&played);
    /// assert_eq!(machine.weights(&Stones::new(3)), [(1, 2.0), (2, 3.0), (3, 3.0)]);
    /// assert_eq!(machine.weights(&Stones::new(2)), [(1, 3.0), (2, 4.0)]);
    /// # Ok::<(), labcore::Error>(())
    /// ```
    pub fn learn(&mut self, played: &Match<G>) {
        self.reinforce(played, None);
    }

    /// Like [`Matchboxes::learn`], for the moves of one side only.
    pub fn learn_as(&mut self, played: &Match<G>, side: Side) {
        self.reinforce(played, Some(side));
    }

    fn has_own_rule(&self) -> bool {
        matches!(self.inside().learner.rule, Rule::Own { .. })
    }

    fn reinforce(&self, played: &Match<G>, only: Option<Side>) {
        let mut machine = self.inside();
        let learner = &mut machine.learner;
        assert!(
            learner.drawers < MOST_DRAWERS,
            "The machine is full, with {} in {} after {}. This game has too many positions for a \
             box each: train on a smaller board, or from a later position.",
            words::count(learner.drawers as u64, "drawer"),
            words::count(learner.boxes.len() as u64, "box"),
            words::count(machine.games, "game")
        );
        if let Rule::Own { .. } = learner.rule {
            // A student's rule may never return, and must not keep the machine locked for ever.
            let (mut copy, played) = (copy_for(learner, played), played.clone());
            drop(machine);
            let changed = guard::run_or_stop(move || {
                copy.learn(&played, only);
                copy.boxes
            });
            machine = self.inside();
            changed.into_iter().for_each(|matchbox| _ = machine.learner.shelve(matchbox));
        } else {
            learner.learn(played, only);
        }
        machine.games += 1;
    }

    /// One game against itself, which stops unfinished after `most_moves`.
    pub(crate) fn play_itself(&self, start: &G, most_moves: usize) -> Match<G> {
        guard::alive();
        let Machine { learner, dice, .. } = &mut *self.inside();
        let mut played = Match::new(start);
        while !played.is_over() && played.history().len() < most_moves {
            played.advance(learner.choose(&played.position(), dice).ok_or(Fault::Resigned));
        }
        played
    }

    /// Plays both sides of `games` games, and learns from both.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// let record = Matchboxes::new(Stones::new(6)).self_play(200);
    /// assert!(record.recent_win_rate() > 0.9);
    /// ```
    pub fn self_play(&mut self, games: u32) -> Record {
        let (machine, start) = (self.clone(), self.start());
        let start_at = &|_| self.start();
        let call = TrainingCall { name: Some("self_play"), size: games, only_side: None, start_at };
        self.train_with_checkpoint(&call, Record::of_self_play(&start), |log| {
            repeat(games, self.has_own_rule(), log, move |log| {
                let played = machine.play_itself(&start, usize::MAX);
                machine.reinforce(&played, None);
                log.add(&machine, 0, &played);
            })
        })
    }

    /// Plays `games` games as `side` against an opponent, and learns from them.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// let mut machine = Matchboxes::new(Stones::new(8));
    /// let record = machine.train_against(Chance, Side::Second, 500);
    /// assert!(record.recent_win_rate() > 0.9);
    /// ```
    pub fn train_against<Shape>(
        &mut self,
        opponent: impl IntoPlayer<G, Shape>,
        side: Side,
        games: u32,
    ) -> Record {
        let (machine, start) = (self.clone(), self.start());
        let mut players = [(&machine).into_player(), opponent.into_player().or_stand_in(&start)];
        players.rotate_left(side.index());
        let record = Record::new([players[0].name(), players[1].name()], side);
        let guarded = players.iter().any(|player| player.home_made);
        let opponent = players[side.other().index()].clone();
        let call = TrainingCall {
            name: opponent.learner.is_none().then(|| opponent.name()),
            size: games,
            only_side: (!self.inside().learns_from_both).then_some(side),
            start_at: &|_| self.start(),
        };
        self.train_with_checkpoint(&call, record, |log| {
            repeat(games, guarded, log, move |log| {
                let mut dice = machine.inside().dice.clone();
                let played = play_out(&start, &players, &mut dice, Player::ask_in_training);
                machine.inside().dice = dice;
                log.add(&machine, 0, &played);
            })
        })
    }

    /// Plays itself until it has made `budget` moves. Each game begins at the position that
    /// `start_at` gives for the number of moves used so far. A game that the budget cuts off
    /// teaches nothing.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// let mut machine = Matchboxes::new(Stones::new(30));
    /// machine.curriculum(2000, |used| Stones::new(1 + 30 * used / 2000));
    /// assert_eq!(machine.favourite(&Stones::new(5)), Some(1));
    /// ```
    pub fn curriculum(&mut self, budget: u32, start_at: impl Fn(u32) -> G) -> Record {
        let most = words::number(MOST_MOVES);
        assert!(budget <= MOST_MOVES, "That would take too long. Allow at most {most} moves.");
        let start_at = &start_at;
        let call =
            TrainingCall { name: Some("curriculum"), size: budget, only_side: None, start_at };
        self.train_with_checkpoint(&call, Record::of_self_play(&self.start()), |log| {
            self.play_curriculum(budget, start_at, log)
        })
    }

    fn play_curriculum(
        &self,
        budget: u32,
        start_at: &dyn Fn(u32) -> G,
        mut log: TrainingLog,
    ) -> TrainingLog {
        let (mut used, mut long_run) = (0, LongRun::new(budget, "move"));
        while used < budget {
            long_run.report_or_stop(used.into());
            let start = start_at(used);
            assert!(
                start.outcome().is_none(),
                "After {}, the curriculum chose a game that is already over ({start}). Choose a \
                 position with a move to make.",
                words::count(used, "move")
            );
            let played = self.play_itself(&start, (budget - used) as usize);
            if played.is_over() {
                self.reinforce(&played, None);
                log.add(self, used, &played);
            }
            // Resigning at once costs a move too, or the budget would never run out.
            used += played.history().len().max(1) as u32;
        }
        log
    }
}

/// A learner with copies of just the boxes that a match could change.
fn copy_for<G: Game>(learner: &Learner<G>, played: &Match<G>) -> Learner<G> {
    let mut copy = Learner::new(learner.rule.clone(), learner.merge_symmetric);
    for turn in played.history() {
        if let Some(place) = learner.places.get(&turn.position.matchbox(learner.merge_symmetric).0)
        {
            copy.shelve(learner.boxes[*place].clone());
        }
    }
    copy
}

impl<G: Game> Learns<G> for Matchboxes<G> {
    fn game_over(&self, played: &Match<G>, side: Side) {
        let both = self.inside().learns_from_both;
        self.reinforce(played, if both { None } else { Some(side) });
    }
}

impl<G: Game> IntoPlayer<G, ()> for &Matchboxes<G> {
    fn into_player(self) -> Player<G> {
        let machine = self.clone();
        let mut player = Player::built_in("The machine", move |game, dice| {
            machine.inside().learner.choose(game, dice)
        });
        player.learner = Some(Arc::new(self.clone()));
        player.home_made = self.has_own_rule();
        player
    }
}
