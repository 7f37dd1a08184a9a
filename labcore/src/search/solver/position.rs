//! The board as the solver sees it. Every set of holes or of moves is one number, with a bit for
//! each hole, numbered as in [`ConnectFour`].

use crate::game::Game;
use crate::games::ConnectFour;

const MOST_COLUMNS: usize = 10;

#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// The stones of the side to move.
    mine: u64,
    /// The stones of both sides.
    pub(super) taken: u64,
    /// The empty holes that would give the other side four in a line, within reach yet or not.
    danger: u64,
    /// How many holes are empty.
    pub(super) empty: i32,
}

impl Position {
    /// A number that no other position has. In a column of n stones, `taken` is 2ⁿ − 1 and `mine`
    /// is from 0 to that, so the sums for different heights never overlap.
    pub(super) fn key(self) -> u64 {
        self.taken + self.mine
    }
}

/// What is the same for every position on a board of one size.
pub(super) struct Frame {
    height: usize,
    bottom_row: u64,
    holes: u64,
    /// Rows 0, 2, 4 and so on.
    even_rows: u64,
    /// The holes of each column, from the middle outwards.
    columns: Vec<u64>,
}

impl Frame {
    pub(super) fn of(board: &ConnectFour) -> Frame {
        let (width, height, bottom_row) = (board.width(), board.height(), board.bottom_row());
        let mut order: Vec<usize> = (0..width).collect();
        order.sort_by_key(|column| (2 * column).abs_diff(width - 1));
        let column = |column: usize| ((1 << height) - 1) << (column * (height + 1));
        Frame {
            height,
            bottom_row,
            holes: board.holes(),
            even_rows: (0..height).step_by(2).map(|row| bottom_row << row).sum(),
            columns: order.into_iter().map(column).collect(),
        }
    }

    pub(super) fn position(&self, board: &ConnectFour) -> Position {
        let (mine, theirs) = (board.bits(board.to_move()), board.bits(board.to_move().other()));
        let taken = mine | theirs;
        let empty = (self.holes & !taken).count_ones() as i32;
        Position { mine, taken, danger: self.fourth_holes(theirs) & !taken, empty }
    }

    /// The position after one move. The sides change places.
    pub(super) fn after(&self, here: Position, hole: u64) -> Position {
        let taken = here.taken | hole;
        let danger = self.fourth_holes(here.mine | hole) & !taken;
        Position { mine: here.taken ^ here.mine, taken, danger, empty: here.empty - 1 }
    }

    /// The column of the leftmost of these moves.
    pub(super) fn column_of(&self, moves: u64) -> usize {
        moves.trailing_zeros() as usize / (self.height + 1)
    }

    pub(super) fn winning_moves(&self, here: Position) -> u64 {
        self.moves(here) & self.fourth_holes(here.mine)
    }

    /// The moves that block a threat, or all the moves if there is none to block.
    pub(super) fn last_stand(&self, here: Position) -> u64 {
        let blocks = self.moves(here) & here.danger;
        if blocks == 0 { self.moves(here) } else { blocks }
    }

    /// The moves after which the other side cannot win at once.
    pub(super) fn safe_moves(&self, here: Position) -> u64 {
        let blocks = self.moves(here) & here.danger;
        if blocks != 0 && !blocks.is_power_of_two() {
            return 0;
        }
        // A stone just under a dangerous hole brings that hole within reach.
        self.last_stand(here) & !(here.danger >> 1)
    }

    /// The positions that these moves lead to, the most promising first, and how many there are.
    /// Making a `Vec` would take longer than all the rest.
    #[inline(always)]
    pub(super) fn choices(&self, here: Position, moves: u64) -> ([Position; MOST_COLUMNS], usize) {
        let mut choices = [Position::default(); MOST_COLUMNS];
        let (mut promises, mut count) = ([0; MOST_COLUMNS], 0);
        for hole in self.columns.iter().map(|column| moves & column).filter(|hole| *hole != 0) {
            let next = self.after(here, hole);
            let promise = self.promise(here, next);
            let mut place = count;
            while place > 0 && promises[place - 1] < promise {
                (choices[place], promises[place]) = (choices[place - 1], promises[place - 1]);
                place -= 1;
            }
            (choices[place], promises[place]) = (next, promise);
            count += 1;
        }
        (choices, count)
    }

    /// A guess at how good a move is, from the threats that the mover then has. A bad guess costs
    /// time, and never changes a score.
    fn promise(&self, here: Position, next: Position) -> u32 {
        // A threat just above one of the other side's comes too late.
        let threats = next.danger & !(here.danger << 1);
        // As the board fills up, each side tends to get every other row.
        let my_rows = if here.empty % 2 == 0 { self.even_rows } else { !self.even_rows };
        2 * threats.count_ones() + (threats & my_rows).count_ones()
    }

    /// The lowest empty hole of each column. Adding 1 at the bottom carries all the way up to it.
    fn moves(&self, here: Position) -> u64 {
        (here.taken + self.bottom_row) & self.holes
    }

    /// The holes that make a line of four with three of these stones.
    fn fourth_holes(&self, stones: u64) -> u64 {
        let mut holes = (stones << 1) & (stones << 2) & (stones << 3);
        for step in [self.height, self.height + 1, self.height + 2] {
            // The holes with one stone to their left, or to their right, and then those with two.
            let (left, right) = (stones << step, stones >> step);
            let (two_left, two_right) = (left & (left << step), right & (right >> step));
            holes |= two_left & (right | (two_left << step));
            holes |= two_right & (left | (two_right >> step));
        }
        holes & self.holes
    }
}
