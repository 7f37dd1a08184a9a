//! One game from its first position to its last.

use super::{Dice, Game, IntoPlayer, Outcome, Player, Side};
use crate::guard::{self, Trouble};
use crate::{Error, words};
use serde::{Deserialize, Serialize};
use std::fmt;

/// No game is played on past this many moves: it may be going round in circles.
pub(crate) const LONGEST_GAME: usize = 10_000;

/// Why a player lost without the rules saying so.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) enum Fault {
    Resigned,
    Illegal(String),
    Trouble(Trouble),
}

/// Reads as the rest of a sentence that begins with the player's name.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Resigned => write!(f, "gave no move, and so resigns."),
            Fault::Illegal(why) => write!(f, "broke the rules: {why}"),
            Fault::Trouble(trouble) => trouble.fmt(f),
        }
    }
}

/// One move of a match, with the position that it was made in.
///
/// ```
/// # use labcore::prelude::*;
/// let played = play_match(&Stones::new(1), Chance, Chance, &mut Dice::new(1));
/// let turn = &played.turns()[0];
/// assert_eq!((turn.position.left(), turn.side, turn.chosen), (1, Side::First, 1));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn<G: Game> {
    /// The position before the move.
    pub position: G,
    /// Who moved.
    pub side: Side,
    /// The move.
    pub chosen: G::Move,
}

/// A game that remembers its moves. Shown in a notebook, it is a row of its positions.
///
/// ```
/// # use labcore::prelude::*;
/// let mut played = Match::new(&Stones::new(5));
/// played.play(2)?;
/// played.play(3)?;
/// assert_eq!(played.moves(), [2, 3]);
/// assert_eq!(played.outcome(), Some(Outcome::Win(Side::Second)));
/// # Ok::<(), labcore::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Match<G: Game> {
    turns: Vec<Turn<G>>,
    position: G,
    /// Set if the side to move lost in some other way than by the rules.
    pub(crate) fault: Option<Fault>,
}

impl<G: Game> Match<G> {
    /// A match in which nobody has moved yet.
    pub fn new(start: &G) -> Match<G> {
        Match { turns: Vec::new(), position: start.clone(), fault: None }
    }

    /// Makes a move. An illegal move is an error, and changes nothing.
    pub fn play(&mut self, chosen: G::Move) -> Result<(), Error> {
        if self.fault.is_some() {
            return Err(Error::refusal("This match was given up, so it has no more moves."));
        }
        self.position.clone().play(chosen)?;
        self.advance(Ok(chosen));
        Ok(())
    }

    /// Like [`Match::play`], for a move that is known to be legal. If not, it panics with one line.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// let mut machine = Matchboxes::new(Stones::new(6));
    /// let mut played = Match::new(&Stones::new(6));
    /// played.make_move(machine.choose(&played.position()));
    /// assert_eq!(played.moves().len(), 1);
    /// ```
    pub fn make_move(&mut self, chosen: G::Move) {
        self.play(chosen).unwrap_or_else(|error| panic!("{error}"));
    }

    /// The position now.
    pub fn position(&self) -> G {
        self.position.clone()
    }

    /// Every move so far, each with its position and its side.
    pub fn turns(&self) -> Vec<Turn<G>> {
        self.turns.clone()
    }

    /// Every move so far.
    pub fn moves(&self) -> Vec<G::Move> {
        self.turns.iter().map(|turn| turn.chosen).collect()
    }

    /// How the match ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.fault {
            Some(_) => Some(Outcome::Win(self.position.to_move().other())),
            None => self.position.outcome(),
        }
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// If the loser resigned, moved illegally or panicked: a sentence that says so.
    pub fn forfeit(&self) -> Option<String> {
        let loser = self.position.side_name(self.position.to_move());
        self.fault.as_ref().map(|fault| format!("{loser} {fault}"))
    }

    /// The turns without a copy. The public methods copy, as a notebook cannot keep a borrow.
    pub(crate) fn history(&self) -> &[Turn<G>] {
        &self.turns
    }

    /// Takes in a player's answer: a move known to be legal, or a fault.
    pub(crate) fn advance(&mut self, answer: Result<G::Move, Fault>) {
        assert!(
            self.turns.len() < LONGEST_GAME,
            "This game is still not over after {} moves. Start from a smaller position, or check \
             that the rules cannot go round in circles.",
            words::number(LONGEST_GAME as u64)
        );
        match answer {
            Ok(chosen) => {
                let next = self.position.after(chosen);
                let position = std::mem::replace(&mut self.position, next);
                self.turns.push(Turn { side: position.to_move(), position, chosen });
            }
            Err(fault) => {
                // In a student's own game, it may be the rules that are at fault and not the player.
                guard::moves_of(&self.position);
                self.fault = Some(fault);
            }
        }
    }
}

/// A match of any game in serializable form: each move's index in `moves()`, and the fault.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct EncodedMatch(Vec<usize>, Option<Fault>);

impl<G: Game> Match<G> {
    pub(crate) fn encode(&self) -> EncodedMatch {
        let find_index = |turn: &Turn<G>| {
            turn.position.moves().iter().take_while(|legal| **legal != turn.chosen).count()
        };
        EncodedMatch(self.turns.iter().map(find_index).collect(), self.fault.clone())
    }

    /// `None` if an index is out of range in the game that begins at `start`.
    pub(crate) fn decode(start: &G, EncodedMatch(indexes, fault): &EncodedMatch) -> Option<Self> {
        let mut played = Match::new(start);
        for index in indexes {
            played.advance(Ok(*played.position.moves().get(*index)?));
        }
        played.fault = fault.clone();
        Some(played)
    }
}

/// Plays one game, with `first` as `Side::First`. A machine learns from it.
///
/// A player who moves illegally, panics or never answers loses, and [`Match::forfeit`] says why.
///
/// ```
/// # use labcore::prelude::*;
/// let played = play_match(&Stones::new(10), Perfect, Chance, &mut Dice::new(1));
/// assert_eq!(played.outcome(), Some(Outcome::Win(Side::First)));
/// ```
pub fn play_match<G: Game, A, B>(
    start: &G,
    first: impl IntoPlayer<G, A>,
    second: impl IntoPlayer<G, B>,
    dice: &mut Dice,
) -> Match<G> {
    let players = [first.into_player(), second.into_player()].map(|each| each.or_stand_in(start));
    play_out(start, &players, dice, |player, game, dice| match player.home_made {
        true => player.ask_in_time(game, dice),
        false => player.ask(game, dice),
    })
}

/// One of the ways to get a move out of a player.
type Ask<G> = fn(&Player<G>, &G, &mut Dice) -> Result<<G as Game>::Move, Fault>;

/// The game loop.
pub(crate) fn play_out<G: Game>(
    start: &G,
    players: &[Player<G>; 2],
    dice: &mut Dice,
    ask: Ask<G>,
) -> Match<G> {
    let mut played = Match::new(start);
    while !played.is_over() {
        guard::alive();
        let player = &players[played.position.to_move().index()];
        let answer = ask(player, &played.position, dice);
        if let (Err(Fault::Trouble(Trouble::Panicked(why))), false) = (&answer, player.home_made) {
            // A built-in player only panics to refuse a hopeless task. That is no lost game.
            panic!("{why}.");
        }
        played.advance(answer);
    }
    players[0].game_over(&played, Side::First);
    players[1].game_over(&played, Side::Second);
    played
}
