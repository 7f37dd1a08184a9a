//! A board to play on, by clicking or from code.

use super::{Duel, Live};
use crate::display::drawing::Drawing;
use crate::display::{Panel, Show};
use crate::game::{Dice, Game, IntoPlayer, Match, Side};
use crate::{Error, lock};
use std::fmt;
use std::sync::{Arc, Mutex};

/// Sets up a board where you play against `opponent`. Leave it last in a cell, and click.
///
/// The opponent is `Chance`, `Perfect`, `&machine` or a function of your own. You move first.
///
/// ```
/// # use labcore::prelude::*;
/// fn leave_fours(game: &Stones) -> u32 { (game.left() % 4).max(1) }
/// let board = play(&Stones::new(10), leave_fours);
/// board.click("Take 1")?;
/// assert_eq!(board.position().left(), 8);
/// # Ok::<(), labcore::Error>(())
/// ```
pub fn play<G: Game, Shape>(start: &G, opponent: impl IntoPlayer<G, Shape>) -> Board<G> {
    let duel = Arc::new(Mutex::new(Duel::new(start, opponent.into_player().or_stand_in(start))));
    Board { live: Live::sharing(duel.clone()), duel }
}

/// The board that [`play`] sets up. Later cells see whatever has been clicked on it.
///
/// ```
/// # use labcore::prelude::*;
/// let board = play(&Stones::new(5), Perfect).opponent_starts();
/// board.play(3)?;
/// assert_eq!(board.games()[0].moves(), [1, 3, 1]);
/// assert_eq!(board.wins(), 0);
/// # Ok::<(), labcore::Error>(())
/// ```
#[derive(Clone)]
pub struct Board<G: Game> {
    duel: Arc<Mutex<Duel<G>>>,
    live: Live,
}

impl<G: Game> Board<G> {
    fn changed(self, change: impl FnOnce(&mut Duel<G>)) -> Board<G> {
        change(&mut lock(&self.duel));
        self
    }

    /// Lets the opponent make the first move.
    pub fn opponent_starts(self) -> Board<G> {
        self.changed(|duel| duel.you = duel.start.to_move().other())
    }

    /// Swaps sides after each finished game.
    pub fn take_turns(self) -> Board<G> {
        self.changed(|duel| duel.swap_sides = true)
    }

    /// Sets the seed of the opponent's dice, which is otherwise 0.
    pub fn seed(self, seed: u64) -> Board<G> {
        self.changed(|duel| duel.dice = Dice::new(seed))
    }

    /// Makes your move, and lets the opponent answer.
    pub fn play(&self, chosen: G::Move) -> Result<(), Error> {
        self.live.skip();
        let mut duel = lock(&self.duel);
        if !duel.is_your_turn() {
            return Err(Error::refusal("This game has ended. Call `new_game()` for another."));
        }
        duel.played.position().play(chosen)?;
        duel.advance(Ok(chosen));
        drop(duel);
        self.live.touch();
        self.live.skip();
        Ok(())
    }

    /// Clicks the button or square with this label, and lets the opponent answer.
    pub fn click(&self, label: &str) -> Result<(), Error> {
        self.live.click(label)
    }

    /// The labels of all that can be clicked, once the opponent has answered.
    pub fn buttons(&self) -> Vec<String> {
        self.live.buttons()
    }

    /// Begins again. A game that was not finished does not count.
    pub fn new_game(&self) {
        lock(&self.duel).new_game();
        self.live.touch();
    }

    /// The position on the board, once the opponent has answered.
    pub fn position(&self) -> G {
        self.live.skip();
        lock(&self.duel).played.position()
    }

    /// The side that you have in the game on the board.
    pub fn your_side(&self) -> Side {
        lock(&self.duel).you
    }

    /// The games finished on this board, oldest first.
    pub fn games(&self) -> Vec<Match<G>> {
        lock(&self.duel).finished.iter().map(|(played, _)| played.clone()).collect()
    }

    /// How many of them you won.
    pub fn wins(&self) -> u32 {
        lock(&self.duel).score()[0]
    }

    /// Draws the game in a room's own way. Moves are then made with buttons.
    pub(crate) fn drawn_by(self, picture: fn(&Match<G>) -> Drawing) -> Board<G> {
        self.changed(|duel| duel.picture = Some(picture))
    }

    /// Shows something more under the board.
    pub(crate) fn below(self, below: impl Fn(&Duel<G>) -> Panel + Send + 'static) -> Board<G> {
        self.changed(|duel| duel.below = Some(Box::new(below)))
    }

    /// Does something each time a game ends, after the opponent has learnt from it.
    pub(crate) fn after_game(self, action: impl Fn(&Duel<G>) + Send + 'static) -> Board<G> {
        self.changed(|duel| duel.after_game = Some(Box::new(action)))
    }

    pub(crate) fn live(&self) -> Live {
        self.live.clone()
    }
}

impl<G: Game> Show for Board<G> {
    fn panel(&self) -> Panel {
        self.live().panel()
    }
}

impl<G: Game> fmt::Display for Board<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.live, f)
    }
}

impl<G: Game> fmt::Debug for Board<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
