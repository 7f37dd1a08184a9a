//! Connect Four: drop stones into columns, and be the first to have four in a line.

mod lines;
mod text;

use crate::game::{Game, O, Outcome, Side, X, why_illegal};
use serde::{Deserialize, Serialize};

/// A Connect Four board. A move is a column, counted from 0 on the left. `X` starts.
///
/// ```
/// # use labcore::prelude::*;
/// let four = ConnectFour::from_moves("334050505")?;
/// assert_eq!(four.cols_to_win(X), [2, 5, 6]);
/// assert_eq!(four.ai_move(O), Some(0));
/// assert_eq!(four.after(0).outcome(), Some(Outcome::Win(O)));
/// # Ok::<(), labcore::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "text::Saved", try_from = "text::Saved")]
pub struct ConnectFour {
    /// Each side's stones, as one bit for each hole. On the usual board the bits are numbered
    ///
    /// ```text
    /// 6 13 20 27 34 41 48   <- never used
    /// 5 12 19 26 33 40 47
    /// .  .  .  .  .  .  .
    /// 1  8 15 22 29 36 43
    /// 0  7 14 21 28 35 42
    /// ```
    ///
    /// The spare bit on each column keeps a line from running off the top and into the next.
    stones: [u64; 2],
    width: u8,
    height: u8,
}

impl ConnectFour {
    /// An empty board. The usual one is `ConnectFour::new(7, 6)`.
    ///
    /// Panics unless both numbers are from 4 to 10, and `width × (height + 1)` is at most 64.
    pub fn new(width: usize, height: usize) -> ConnectFour {
        ConnectFour::empty(width, height).unwrap_or_else(|why| panic!("{why}"))
    }

    fn empty(width: usize, height: usize) -> Result<ConnectFour, String> {
        if (4..=10).contains(&width) && (4..=10).contains(&height) && width * (height + 1) <= 64 {
            return Ok(ConnectFour { stones: [0, 0], width: width as u8, height: height as u8 });
        }
        Err(format!(
            "There is no {width}×{height} board. Choose 4 to 10 columns and rows, with columns × \
             (rows + 1) at most 64, such as 7×6, 8×7 or 10×5."
        ))
    }

    /// A board of this one's size with each side's `stones`, as `bits` gives them.
    pub(crate) fn with_bits(self, stones: [u64; 2]) -> ConnectFour {
        ConnectFour { stones, ..self }
    }

    /// How many columns there are.
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// How many rows there are.
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// Whose stone is in a hole. Row 0 is at the bottom. Off the board there is none.
    pub fn stone(&self, column: usize, row: usize) -> Option<Side> {
        if column >= self.width() || row >= self.height() {
            return None;
        }
        [X, O].into_iter().find(|side| self.stones[side.index()] & self.bit(column, row) != 0)
    }

    /// Whether a stone may go into `column`: it is on the board, it has room, and nobody has won.
    pub fn allows_move(&self, column: usize) -> bool {
        self.has_room(column) && !self.is_won()
    }

    /// Drops a stone for `side`, whoever's turn it is. Panics unless the column allows a move.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// let mut board = ConnectFour::from_moves("010101")?;
    /// board.add_move(1, O);
    /// assert!(board.wins_for(O));
    /// board.del_move(1);
    /// assert_eq!(board, ConnectFour::from_moves("010101")?);
    /// # Ok::<(), labcore::Error>(())
    /// ```
    #[inline]
    pub fn add_move(&mut self, column: usize, side: Side) {
        if !self.has_room(column) || self.is_won() {
            self.refuse(column);
        }
        self.stones[side.index()] |= self.landing(column);
    }

    #[cold]
    fn refuse(&self, column: usize) -> ! {
        if self.outcome().is_none() && column < self.width() {
            panic!("Column {column} is full. Ask `allows_move` before adding a stone.");
        }
        if self.is_won() {
            panic!(
                "This game has been won, so no stone can go into column {column}. Take the \
                 winning stone back with `del_move`, or start a new game."
            );
        }
        panic!("{}", why_illegal(self, column));
    }

    /// Takes the top stone out of `column`, even a winning one. Panics if there is none.
    pub fn del_move(&mut self, column: usize) {
        assert!(
            self.stone(column, 0).is_some(),
            "Column {column} has no stone to take back. Call `del_move` only after `add_move`."
        );
        let top = self.landing(column) >> 1;
        self.stones = self.stones.map(|stones| stones & !top);
    }

    /// The columns where `side` would win with one stone, from left to right. It need not be
    /// that side's turn. There are none once the game is over.
    pub fn cols_to_win(&self, side: Side) -> Vec<usize> {
        let mut columns = self.moves();
        columns.retain(|column| self.has_four(self.stones[side.index()] | self.landing(*column)));
        columns
    }

    /// Looks one move ahead for `side`: wins if it can, or else blocks, or else takes the open
    /// column nearest the middle. `None` once the game is over.
    pub fn ai_move(&self, side: Side) -> Option<usize> {
        let from_middle = |column: &usize| (2 * column).abs_diff(self.width() - 1);
        self.sensible_moves(side).into_iter().min_by_key(from_middle)
    }

    /// The columns that win, or else those that block, or else all that are open.
    pub(crate) fn sensible_moves(&self, side: Side) -> Vec<usize> {
        let urgent = [side, side.other()].map(|side| self.cols_to_win(side));
        urgent.into_iter().find(|columns| !columns.is_empty()).unwrap_or_else(|| self.moves())
    }

    /// How many stones are in a column.
    pub(crate) fn filled(&self, column: usize) -> usize {
        (0..self.height()).take_while(|row| self.stone(column, *row).is_some()).count()
    }

    /// One side's stones, as bits.
    #[inline]
    pub(crate) fn bits(&self, side: Side) -> u64 {
        self.stones[side.index()]
    }

    /// The lowest bit of every column. It is found as 1001001 is, by 999999999 ÷ 999.
    #[inline]
    pub(crate) fn bottom_row(&self) -> u64 {
        let ones = |count: usize| u64::MAX >> (64 - count);
        ones(self.width() * (self.height() + 1)) / ones(self.height() + 1)
    }

    /// The bit of every hole, full or empty.
    #[inline]
    pub(crate) fn holes(&self) -> u64 {
        (self.bottom_row() << self.height()) - self.bottom_row()
    }

    #[inline]
    fn bit(&self, column: usize, row: usize) -> u64 {
        1 << (column * (self.height() + 1) + row)
    }

    #[inline]
    fn taken(&self) -> u64 {
        self.stones[0] | self.stones[1]
    }

    #[inline]
    fn has_room(&self, column: usize) -> bool {
        column < self.width() && self.taken() & self.bit(column, self.height() - 1) == 0
    }

    /// The bit just above a column's stones. Adding 1 at the bottom carries all the way up to it.
    #[inline]
    fn landing(&self, column: usize) -> u64 {
        (self.taken() + self.bit(column, 0)) & !self.taken()
    }

    #[inline]
    fn is_won(&self) -> bool {
        self.wins_for(X) || self.wins_for(O)
    }

    pub(crate) fn mirrored(&self) -> ConnectFour {
        let (step, last) = (self.height() + 1, self.width() - 1);
        let column = |stones: u64, column: usize| (stones >> (column * step)) & ((1 << step) - 1);
        let mirror = |stones| (0..=last).map(|c| column(stones, c) << ((last - c) * step)).sum();
        ConnectFour { stones: self.stones.map(mirror), ..*self }
    }
}

impl Game for ConnectFour {
    type Move = usize;

    fn moves(&self) -> Vec<usize> {
        let mut columns = Vec::with_capacity(self.width());
        if !self.is_won() {
            columns.extend((0..self.width()).filter(|column| self.has_room(*column)));
        }
        columns
    }

    #[inline]
    fn after(&self, column: usize) -> ConnectFour {
        let mut next = *self;
        next.add_move(column, self.to_move());
        next
    }

    // The turn is counted and not stored, so it cannot change unless a stone comes or goes.
    #[inline]
    fn to_move(&self) -> Side {
        if self.taken().count_ones().is_multiple_of(2) { X } else { O }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let full = self.taken().count_ones() as usize == self.width() * self.height();
        let winner = [X, O].into_iter().find(|side| self.wins_for(*side));
        winner.map(Outcome::Win).or(full.then_some(Outcome::Draw))
    }

    fn matchbox(&self, merge_symmetric: bool) -> (ConnectFour, Vec<(usize, usize)>) {
        let mirror = if merge_symmetric { self.mirrored() } else { *self };
        let label = if mirror.stones < self.stones { mirror } else { *self };
        // When the board is turned round, its columns must be turned round with it.
        let drawer = |column: usize| {
            let opposite = self.width() - 1 - column;
            if label != *self {
                opposite
            } else if merge_symmetric && mirror == *self {
                column.min(opposite)
            } else {
                column
            }
        };
        (label, self.moves().into_iter().map(|column| (column, drawer(column))).collect())
    }

    fn move_name(&self, column: usize) -> String {
        format!("Column {column}")
    }

    fn side_name(&self, side: Side) -> String {
        text::letter(Some(side)).to_string()
    }

    fn ending(&self) -> Option<String> {
        let why = if self.is_won() { "four in a line" } else { "the board is full" };
        self.outcome().map(|_| why.to_string())
    }
}
