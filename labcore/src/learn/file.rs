//! Saving a machine as JSON, and loading it again.

use super::{Learner, Machine, Matchbox, Matchboxes, Rule};
use crate::game::{Dice, Game};
use crate::storage::{self, Document, Format};
use crate::{Error, guard, words};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::path::Path;

const FORMAT: Format = Format { name: "matchbox-lab machine", version: 1, most_megabytes: 64 };
/// Counting on from a larger number than this could overflow.
const MOST_COUNTED: u64 = u64::MAX / 2;

#[derive(Serialize, Deserialize)]
struct Saved<G, Move> {
    game: String,
    start: G,
    rule: Rule,
    merge_symmetric: bool,
    learns_from_both: bool,
    dice: Dice,
    games: u64,
    boxes: Vec<Matchbox<G, Move>>,
}

impl<G: PartialEq, Move> Saved<G, Move> {
    /// Whether training `old` some more could have given this machine. Training only appends boxes,
    /// and changes a box's weights only together with its visits.
    fn is_continuation_of(&self, old: &Self) -> bool {
        let box_continues = |(new, old): (&Matchbox<G, Move>, &Matchbox<G, Move>)| {
            new.label == old.label
                && (new.visits > old.visits
                    || (new.visits, &new.weights) == (old.visits, &old.weights))
        };
        self.games >= old.games
            && self.boxes.len() >= old.boxes.len()
            && self.boxes.iter().zip(&old.boxes).all(box_continues)
    }
}

#[derive(Deserialize)]
struct Heading {
    game: String,
}

impl<G: Game + Serialize + DeserializeOwned> Matchboxes<G>
where
    G::Move: Serialize + DeserializeOwned,
{
    /// Writes the machine to a file. It replaces an earlier machine for the same game, but no
    /// other file, and a save that is interrupted leaves the old file whole. A damaged `.json`
    /// file that is in the way is kept under another name. So is a trained machine, as
    /// `NAME.earlier-1.json`, unless this one is the same machine with more training.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("machine.json");
    /// let mut machine = Matchboxes::new(Stones::new(6));
    /// machine.self_play(50);
    /// machine.save(&path)?;
    /// let again: Matchboxes<Stones> = Matchboxes::load(&path)?;
    /// assert_eq!(again.chances(&Stones::new(6)), machine.chances(&Stones::new(6)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        storage::run_save(|| self.write_file(path.as_ref()))
    }

    /// Returns a sentence that says what was saved.
    fn write_file(&self, path: &Path) -> Result<String, String> {
        let (file, old_file) = (path.display(), FORMAT.read(path).ok());
        if let Some(game) = old_file.as_ref().and_then(other_game::<G>) {
            return Err(format!(
                "{file} holds a machine for {game}, so it was left alone. Choose another name."
            ));
        }
        let Machine { learner, start, learns_from_both, dice, games } = self.inside().clone();
        let Learner { rule, merge_symmetric, boxes, .. } = learner;
        let game = G::name().to_string();
        let saved =
            Saved { game, start, rule, merge_symmetric, learns_from_both, dice, games, boxes };
        let summary = format!(
            "Saved a machine that has learnt from {} to {file}.",
            words::count(games, "game")
        );
        FORMAT.set_aside_if_damaged(path);
        match old_file.and_then(|old_file| old_file.parse::<Saved<G, G::Move>>().ok()) {
            Some(old) if !saved.is_continuation_of(&old) => Ok(format!(
                "{summary} That file held another machine, with {}. It is kept as {}.",
                words::count(old.games, "game"),
                FORMAT.write_with_backup(path, &saved)?.display()
            )),
            _ => FORMAT.write(path, &saved).map(|()| summary),
        }
    }

    /// Reads a machine that [`Matchboxes::save`] wrote. It goes on exactly as the saved one would
    /// have, except that a rule of your own must be given again with [`Matchboxes::rule`].
    pub fn load(path: impl AsRef<Path>) -> Result<Matchboxes<G>, Error> {
        read(path.as_ref()).map(Matchboxes::around).map_err(Error::new)
    }
}

/// The game that a file's machine plays, unless that is `G`.
fn other_game<G: Game>(file: &Document) -> Option<String> {
    let Heading { game } = file.parse().ok()?;
    (game != G::name()).then(|| words::shortened(&game, 60))
}

fn read<G: Game + DeserializeOwned>(path: &Path) -> Result<Machine<G>, String>
where
    G::Move: DeserializeOwned,
{
    let file = FORMAT.read_as_at_first(path)?;
    if let Some(game) = other_game::<G>(&file) {
        return Err(format!(
            "{} holds a machine for {game}, not {}. Load it as `Matchboxes<{game}>`.",
            path.display(),
            G::name()
        ));
    }
    let saved: Saved<G, G::Move> = file.parse()?;
    if let Some(problem) = saved.rule.problem() {
        return Err(file.damaged(problem));
    } else if !saved.dice.can_roll() {
        return Err(file.damaged("its dice are all zeros"));
    } else if saved.games > MOST_COUNTED {
        return Err(file.damaged("no machine has played so many games"));
    }
    let Saved { start, rule, merge_symmetric, learns_from_both, dice, games, boxes, .. } = saved;
    let mut learner = Learner::new(rule, merge_symmetric);
    for (number, matchbox) in (1..).zip(boxes) {
        if !belongs(&matchbox, &learner) {
            return Err(file.damaged(format!("box {number} does not fit the game's rules")));
        }
        learner.shelve(matchbox);
    }
    Ok(Machine { learner, start, learns_from_both, dice, games })
}

/// Whether the machine could have made this box as its next one.
fn belongs<G: Game>(matchbox: &Matchbox<G, G::Move>, learner: &Learner<G>) -> bool {
    let Matchbox { label, drawers, weights, visits } = matchbox;
    // A student's own game may panic at a position that it did not make.
    let fits_the_rules = guard::catch(|| {
        label.matchbox(learner.merge_symmetric).0 == *label
            && learner.new_box(label.clone()).drawers == *drawers
    });
    fits_the_rules == Ok(true)
        && !learner.places.contains_key(label)
        && weights.len() == drawers.len()
        && weights.iter().all(|weight| weight.is_sound())
        && *visits <= MOST_COUNTED
}
