//! Checkpoints of what one training call changed in a machine.
//!
//! A student's game need not be serializable. So a checkpoint holds no positions, only the moves of
//! the games in which a box was first used, as indexes into `moves()`.

use super::{Machine, Matchboxes, Record, Weight};
use crate::checkpoint::{self, Key};
use crate::game::{Dice, EncodedMatch, Game, Match, Side};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};

/// A call that plays fewer games or moves than this is not worth looking up.
const MIN_CALL_SIZE: u32 = 10;

/// The games in which boxes were added, each with the `start_at` argument for its first position.
type Discoveries = Vec<(u32, EncodedMatch)>;

/// Collects the results of one training call.
pub(super) struct TrainingLog {
    record: Record,
    discoveries: Discoveries,
    /// The machine's number of boxes after the latest game. `None` if there is no checkpoint to fill.
    box_count: Option<usize>,
}

impl TrainingLog {
    /// Adds a game that `machine` has just learnt from, which began at `start_at(start_index)`.
    pub(super) fn add<G: Game>(
        &mut self,
        machine: &Matchboxes<G>,
        start_index: u32,
        played: &Match<G>,
    ) {
        self.record.add(played);
        if let Some(box_count) = &mut self.box_count {
            let new_count = machine.inside().learner.boxes.len();
            if std::mem::replace(box_count, new_count) < new_count {
                self.discoveries.push((start_index, played.encode()));
            }
        }
    }
}

#[derive(Deserialize, Serialize)]
struct TrainingCheckpoint {
    record: Record,
    discoveries: Discoveries,
    /// A hash of the labels of `changed_boxes`.
    label_hash: u64,
    changed_boxes: Vec<ChangedBox>,
    dice: Dice,
    games: u64,
}

/// A box's index, visits and weights.
#[derive(Deserialize, Serialize)]
struct ChangedBox(usize, u64, Vec<(f64, i64)>);

/// The arguments of one training call.
pub(super) struct TrainingCall<'a, G> {
    /// Distinguishes it from other calls on an equal machine. `None` if it has other side effects.
    pub(super) name: Option<&'a str>,
    /// Its number of games or moves.
    pub(super) size: u32,
    /// The only side whose moves are learnt from.
    pub(super) only_side: Option<Side>,
    pub(super) start_at: &'a dyn Fn(u32) -> G,
}

impl<G: Game> Matchboxes<G> {
    /// Runs `train`, or in a replay applies the changes that it made the first time.
    pub(super) fn train_with_checkpoint(
        &self,
        call: &TrainingCall<G>,
        record: Record,
        train: impl FnOnce(TrainingLog) -> TrainingLog,
    ) -> Record {
        let key = self.allocate_key(call);
        let boxes = key.as_ref().map(|_| self.get_visits_by_box());
        let log = TrainingLog {
            record,
            discoveries: Vec::new(),
            box_count: boxes.as_ref().map(Vec::len),
        };
        let decode = |stored: TrainingCheckpoint| {
            // `start_at` may use the machine, so it must not be called under the lock.
            let games = stored.discoveries.iter().map(|(start_index, encoded)| {
                Match::decode(&(call.start_at)(*start_index), encoded)
            });
            let games: Vec<Match<G>> = games.collect::<Option<_>>()?;
            stored.apply(&mut self.inside(), &games, call.only_side)?;
            Some(TrainingLog { record: stored.record, discoveries: Vec::new(), box_count: None })
        };
        let encode = |log: &_| Some(TrainingCheckpoint::new(&self.inside(), &boxes?, log));
        checkpoint::load_or_compute(key, decode, || train(log), encode).record
    }

    fn allocate_key(&self, call: &TrainingCall<G>) -> Option<Key> {
        let name = call.name.filter(|_| call.size >= MIN_CALL_SIZE)?;
        let Machine { learner, dice, games, .. } = &*self.inside();
        let arguments = (G::name(), name, call.size, call.only_side);
        Key::allocate(format_args!("{arguments:?} {dice:?} {games} {}", learner.drawers))
    }

    fn get_visits_by_box(&self) -> Vec<u64> {
        self.inside().learner.boxes.iter().map(|matchbox| matchbox.visits).collect()
    }
}

fn hash_labels<'a, G: Game>(labels: impl Iterator<Item = &'a G>) -> u64 {
    let mut hasher = DefaultHasher::new();
    labels.for_each(|label| label.hash(&mut hasher));
    hasher.finish()
}

impl TrainingCheckpoint {
    fn new<G: Game>(machine: &Machine<G>, old_visits: &[u64], log: &TrainingLog) -> Self {
        let boxes = machine.learner.boxes.iter().enumerate();
        let changed_boxes = boxes
            .filter(|(index, matchbox)| old_visits.get(*index) != Some(&matchbox.visits))
            .map(|(index, matchbox)| {
                let weights = matchbox.weights.iter().map(|weight| weight.to_parts());
                ChangedBox(index, matchbox.visits, weights.collect())
            });
        let changed_boxes: Vec<ChangedBox> = changed_boxes.collect();
        TrainingCheckpoint {
            record: log.record.clone(),
            discoveries: log.discoveries.clone(),
            label_hash: hash_labels(
                changed_boxes.iter().map(|it| &machine.learner.boxes[it.0].label),
            ),
            changed_boxes,
            dice: machine.dice.clone(),
            games: machine.games,
        }
    }

    /// Returns `None`, and changes nothing, if the checkpoint does not fit `machine`.
    fn apply<G: Game>(
        &self,
        machine: &mut Machine<G>,
        discoveries: &[Match<G>],
        only_side: Option<Side>,
    ) -> Option<()> {
        let learner = &mut machine.learner;
        let (mut new_boxes, mut new_labels) = (Vec::new(), HashSet::new());
        for played in discoveries {
            for turn in played.history() {
                let label = turn.position.matchbox(learner.merge_symmetric).0;
                if only_side != Some(turn.side.other())
                    && !learner.places.contains_key(&label)
                    && new_labels.insert(label.clone())
                {
                    new_boxes.push(learner.new_box(label));
                }
            }
        }
        let boxes: Vec<_> = learner.boxes.iter().chain(&new_boxes).collect();
        let fits = |ChangedBox(index, _, weights): &ChangedBox| {
            boxes.get(*index).is_some_and(|matchbox| matchbox.weights.len() == weights.len())
        };
        let labels = self.changed_boxes.iter().map(|changed| &boxes[changed.0].label);
        if !self.changed_boxes.iter().all(fits) || hash_labels(labels) != self.label_hash {
            return None;
        }
        for matchbox in new_boxes {
            learner.shelve(matchbox);
        }
        for ChangedBox(index, visits, weights) in &self.changed_boxes {
            learner.boxes[*index].visits = *visits;
            learner.boxes[*index].weights = weights.iter().map(Weight::from_parts).collect();
        }
        (machine.dice, machine.games) = (self.dice.clone(), self.games);
        Some(())
    }
}
