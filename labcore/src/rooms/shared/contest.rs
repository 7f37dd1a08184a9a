//! Measuring one Connect Four player against another.

use crate::checkpoint::{self, Key};
use crate::game::play_out;
use crate::rooms::prelude::*;

/// The share of games that `player` wins. Each opening is two random moves, and is played twice, so
/// that both have both sides.
pub(crate) fn share_won(
    player: &Player<ConnectFour>,
    opponent: &Player<ConnectFour>,
    games: u32,
) -> f64 {
    let players = [player.clone(), opponent.clone()];
    let key = Key::allocate(format_args!("share_won {players:?} {games}"));
    let play_game = move |seed: u64| {
        let mut dice = Dice::new(seed / 2);
        let mut one_move = |board: ConnectFour, _| board.after(dice.pick(&board.moves()));
        let start = (0..2).fold(ConnectFour::new(7, 6), &mut one_move);
        let (mut seats, side) = (players.clone(), [X, O][seed as usize % 2]);
        seats.rotate_left(side.index());
        let played = play_out(&start, &seats, &mut dice, Player::ask_in_training);
        f64::from(played.outcome() == Some(Outcome::Win(side)))
    };
    checkpoint::memoize(key, || average(&for_each_seed(games, play_game)))
}
