//! What every turn-taking game has in common: rules, two sides, players, and a match.

mod dice;
mod matches;
mod player;
mod side;
mod tally;
mod tournament;

pub use dice::Dice;
pub use matches::{Match, Turn, play_match};
pub use player::{Chance, IntoPlayer, Player};
pub use side::{O, Outcome, Side, X};
pub use tally::{Tally, play_many};
pub use tournament::{Fixture, Placing, Standings, Tournament};

pub(crate) use matches::{EncodedMatch, Fault, LONGEST_GAME, play_out};
pub(crate) use player::Learns;

use crate::{Error, words};
use std::fmt::{Debug, Display};
use std::hash::Hash;

/// The rules of a game for two players who take turns, with nothing hidden and no luck.
///
/// A value of the type is one *position*. Write the four required methods and a text picture
/// (`Display`), and the boards, searches and learners all work on your game.
///
/// ```
/// # use labcore::prelude::*;
/// /// Add 1 or 2; whoever reaches 5 wins.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Race { total: u32, turn: Side }
///
/// impl Game for Race {
///     type Move = u32;
///     fn moves(&self) -> Vec<u32> { (1..=2).filter(|add| self.total + add <= 5).collect() }
///     fn after(&self, add: u32) -> Race { Race { total: self.total + add, turn: self.turn.other() } }
///     fn to_move(&self) -> Side { self.turn }
///     fn outcome(&self) -> Option<Outcome> {
///         if self.total == 5 { Some(Outcome::Win(self.turn.other())) } else { None }
///     }
/// }
///
/// impl std::fmt::Display for Race {
///     fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "{}", self.total) }
/// }
///
/// let start = Race { total: 0, turn: Side::First };
/// assert_eq!(minimax(&start).outcome, Outcome::Win(Side::First));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a game",
    label = "a position of a game is needed here, such as `&Stones::new(10)`",
    note = "a type of your own becomes a game with `impl Game for {Self}`"
)]
pub trait Game: Clone + Eq + Hash + Display + Send + Sync + 'static {
    /// What a player chooses on their turn.
    type Move: Copy + PartialEq + Debug + Send + Sync + 'static;

    /// The legal moves, always in the same order. There are none once the game is over.
    fn moves(&self) -> Vec<Self::Move>;

    /// The position that a legal move leads to. The built-in games panic on an illegal one.
    fn after(&self, chosen: Self::Move) -> Self;

    /// Whose turn it is.
    fn to_move(&self) -> Side;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Makes a move. An illegal move is an error, and changes nothing.
    fn play(&mut self, chosen: Self::Move) -> Result<(), Error> {
        if !self.moves().contains(&chosen) {
            return Err(Error::refusal(why_illegal(self, chosen)));
        }
        *self = self.after(chosen);
        Ok(())
    }

    /// What a finished game is worth to `Side::First`, who wants it high: +1 for a win, 0 for a
    /// draw, −1 for a loss. A game that is played for points may give those instead, as long as
    /// their sign agrees with `outcome`.
    fn utility(&self) -> i32 {
        self.outcome().map_or(0, |outcome| outcome.score(Side::First))
    }

    /// The position on the label of this position's matchbox, and for each legal move the
    /// drawer that stands for it, as `(move, drawer)`.
    ///
    /// Positions that give the same label share a box, and so share what is learnt. A board game
    /// gives its mirror images one label if `merge_symmetric` is true. Unless a game says
    /// otherwise, each position has a box to itself.
    #[expect(clippy::type_complexity, reason = "a plain tuple is the easiest thing to return")]
    fn matchbox(&self, merge_symmetric: bool) -> (Self, Vec<(Self::Move, Self::Move)>) {
        let _ = merge_symmetric;
        (self.clone(), self.moves().into_iter().map(|each| (each, each)).collect())
    }

    /// A move as a player would say it, for buttons and labels.
    fn move_name(&self, chosen: Self::Move) -> String {
        format!("{chosen:?}")
    }

    /// What this game calls a side, such as "White".
    fn side_name(&self, side: Side) -> String {
        side.to_string()
    }

    /// Why a finished game is over, such as "the last stone was taken".
    fn ending(&self) -> Option<String> {
        None
    }

    /// The game's name. A saved machine carries it, and loads for that game only.
    fn name() -> &'static str {
        words::name_of::<Self>()
    }
}

/// One clear line for a move that the rules do not allow.
pub(crate) fn why_illegal<G: Game>(game: &G, chosen: G::Move) -> String {
    let moves = game.moves();
    if moves.is_empty() {
        return format!("The game is over, so {chosen:?} cannot be played. Start a new game.");
    }
    format!("{chosen:?} is not a legal move here. Choose {}.", words::choices(&moves, "moves()"))
}
