//! Exercises: a function to write, its hints, and what stands in until it passes its check.

use super::{Check, Mismatch, Room, Trial, check};
use crate::display::{Panel, Tone};
use crate::game::{Player, Side};
use crate::games::{ConnectFour, Stones};
use std::fmt;

/// A function for the student to write. `F` is its signature.
///
/// ```
/// use labcore::rooms::room02 as room;
/// fn is_losing(pile: u32) -> bool { pile == 4 }
/// assert!(!room::IS_LOSING.check(is_losing).passed());
/// assert!(room::IS_LOSING.or_built_in(is_losing)(8));
/// ```
// Make each one a `static`. A `const` would be compiled again, trial and all, by each cell that
// names it.
pub struct Exercise<F> {
    /// The room that has its hints, and under whose number it is marked.
    pub room: &'static Room,
    /// The function's name.
    pub name: &'static str,
    /// What an experiment uses until the student's function passes.
    pub built_in: F,
    /// Tries an answer on one input after another, the simplest first.
    pub trial: fn(F, &Trial) -> Result<(), Mismatch>,
}

impl<F: Copy + Send + 'static> Exercise<F> {
    /// Tries your function on many inputs, and shows the first that it gets wrong.
    ///
    /// ```
    /// let check = labcore::rooms::room02::IS_LOSING.check(|pile| pile == 4);
    /// assert!(check.to_string().contains("is_losing(8)"));
    /// ```
    pub fn check(&self, answer: F) -> Check {
        let trial = self.trial;
        self.check_with(move |cases| trial(answer, cases))
    }

    /// Runs another trial than its own, for an answer that is not one plain function.
    pub(crate) fn check_with(
        &self,
        trial: impl FnOnce(&Trial) -> Result<(), Mismatch> + Send + 'static,
    ) -> Check {
        check::run(self.room.wording(), self.name, Box::new(trial))
    }

    /// Your function if it passes its check. If not, a built-in one, and a line that says so.
    ///
    /// ```
    /// let stones_left = labcore::rooms::room00::STONES_LEFT.or_built_in(|_, _, _| todo!());
    /// assert_eq!(stones_left(10, 3, 2), 5);
    /// ```
    pub fn or_built_in(&self, answer: F) -> F {
        self.named(self.name, answer).1
    }

    /// Like [`Exercise::or_built_in`], with a name for a player: `yours`, or "The stand-in".
    pub(crate) fn named(&self, yours: &'static str, answer: F) -> (&'static str, F) {
        match self.check(answer).passes_or_says(self.name) {
            true => (yours, answer),
            false => ("The stand-in", self.built_in),
        }
    }

    /// What the course's kernel shows in place of a check whose function is missing, does not
    /// compile, or crashes. It never passes, and it has the hints.
    ///
    /// ```
    /// let check = labcore::rooms::room02::IS_LOSING.not_run("It does not compile.", true);
    /// assert!(!check.passed() && check.to_string().contains("does not compile"));
    /// ```
    pub fn not_run(&self, why: &str, was_tried: bool) -> Check {
        Check::not_run(self, why, was_tried)
    }

    /// One hint, counted from 1.
    ///
    /// ```
    /// assert!(labcore::rooms::room02::IS_LOSING.hint(2).to_string().contains("groups of four"));
    /// ```
    pub fn hint(&self, number: usize) -> Panel {
        let hints = self.room.hints(self.name);
        match hints.get(number.wrapping_sub(1)) {
            Some(hint) => Panel::new().note(Tone::Plain, hint),
            None => Panel::new().text(&format!("Ask for a hint from 1 to {}.", hints.len())),
        }
    }
}

// `player` is written out for each kind of strategy, so that no cell has to compile it.
impl Exercise<fn(&Stones) -> u32> {
    /// Like [`Exercise::or_built_in`], as a player who carries the exercise's name.
    ///
    /// ```
    /// let player = labcore::rooms::room02::PERFECT_MOVE.player(|_| todo!());
    /// assert_eq!(player.name(), "The stand-in");
    /// ```
    pub fn player(&self, answer: fn(&Stones) -> u32) -> Player<Stones> {
        let (name, strategy) = self.named(self.name, answer);
        Player::new(name, strategy)
    }
}

impl Exercise<fn(&ConnectFour, Side) -> usize> {
    /// Like [`Exercise::or_built_in`], as a player who carries the exercise's name.
    ///
    /// ```
    /// let player = labcore::rooms::room27::AI_MOVE.player(|board, side| board.ai_move(side).unwrap());
    /// assert_eq!(player.name(), "ai_move");
    /// ```
    pub fn player(&self, answer: fn(&ConnectFour, Side) -> usize) -> Player<ConnectFour> {
        let (name, strategy) = self.named(self.name, answer);
        Player::new(name, strategy)
    }
}

impl<F> fmt::Debug for Exercise<F> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Exercise({:?})", self.name)
    }
}
