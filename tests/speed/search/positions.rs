//! Positions on the usual board, from a seed.

use labcore::prelude::*;

/// The moves of a random game, stopped after `stones` of them.
///
/// Neither side ever lets the other win at once, and the side to move can still avoid that. So no
/// position is settled by looking two moves ahead, as most purely random ones are.
pub fn careful_game(stones: usize, dice: &mut Dice) -> Vec<usize> {
    loop {
        let (mut board, mut moves) = (ConnectFour::new(7, 6), Vec::new());
        loop {
            let mut safe = board.moves();
            safe.retain(|column| {
                board.after(*column).cols_to_win(board.to_move().other()).is_empty()
            });
            if safe.is_empty() {
                break;
            }
            if moves.len() == stones {
                return moves;
            }
            let column = dice.pick(&safe);
            board = board.after(column);
            moves.push(column);
        }
    }
}

/// The board after these moves, if they are all legal.
pub fn board_after(moves: &[usize]) -> Result<ConnectFour, labcore::Error> {
    ConnectFour::from_moves(&written(moves))
}

pub fn written(moves: &[usize]) -> String {
    moves.iter().map(usize::to_string).collect()
}
