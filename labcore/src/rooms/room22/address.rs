//! Where things are on the sheet.

use std::fmt;

/// Columns are counted from 0 for A. B to I are the glasses 8 to 1.
pub(super) const FIRST_GLASS: usize = 1;
pub(super) const LAST_GLASS: usize = 8;
pub(super) const RESULT: usize = 9;
pub(super) const WIN_RATE: usize = 10;

/// The five rows of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Line {
    Blue,
    Red,
    Draw,
    Player,
    Move,
}

/// A cell, such as `C4` or `Params!B1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Address {
    pub(super) on_params: bool,
    pub(super) column: usize,
    pub(super) row: usize,
}

/// The row of one line of a game. Games are counted from 0, and row 1 holds the headings.
pub(super) fn row_of(game: usize, line: Line) -> usize {
    2 + 5 * game + line as usize
}

pub(super) fn letter(column: usize) -> char {
    char::from(b'A' + column as u8)
}

impl Address {
    pub(super) fn new(column: usize, row: usize) -> Address {
        Address { on_params: false, column, row }
    }

    /// Reads an address, with or without its dollar signs.
    pub(super) fn parse(text: &str) -> Option<Address> {
        fn after_dollar(text: &str) -> &str {
            text.trim_prefix('$')
        }
        let text = text.trim().to_ascii_uppercase();
        let cell = text.strip_prefix("PARAMS!");
        let (column, row) = after_dollar(cell.unwrap_or(&text)).split_at_checked(1)?;
        let column = (0..26).find(|each| column.starts_with(letter(*each)))?;
        // `parse` would let a plus sign through, and "C+4" is a sum.
        let digits = Some(after_dollar(row)).filter(|digits| !digits.starts_with('+'))?;
        let row = digits.parse::<u32>().ok().filter(|row| *row > 0)?;
        Some(Address { on_params: cell.is_some(), column, row: row as usize })
    }

    /// The game that this cell belongs to, and its line there.
    pub(super) fn place(self) -> Option<(usize, Line)> {
        let below = self.row.checked_sub(2).filter(|_| !self.on_params)?;
        Some((below / 5, [Line::Blue, Line::Red, Line::Draw, Line::Player, Line::Move][below % 5]))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sheet = if self.on_params { "Params!" } else { "" };
        write!(f, "{sheet}{}{}", letter(self.column), self.row)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use quickcheck::{Arbitrary, Gen};

    /// Any cell of the first `columns` columns, and one of the four ways to write it.
    pub(in crate::rooms::room22) fn any_cell(
        luck: &mut Gen,
        columns: usize,
    ) -> (Address, [&'static str; 2]) {
        let (column, row) = (usize::arbitrary(luck) % columns, usize::from(u16::arbitrary(luck)));
        let cell = Address { on_params: bool::arbitrary(luck), column, row: row + 1 };
        (cell, [(); 2].map(|()| if bool::arbitrary(luck) { "$" } else { "" }))
    }

    pub(in crate::rooms::room22) fn written(cell: Address, [across, down]: [&str; 2]) -> String {
        let sheet = if cell.on_params { "Params!" } else { "" };
        format!("{sheet}{across}{}{down}{}", letter(cell.column), cell.row)
    }

    #[test]
    fn an_address_is_read_back_however_it_is_written() {
        let mut luck = Gen::from_size_and_seed(20, 22);
        for _ in 0..2000 {
            let (cell, dollars) = any_cell(&mut luck, 26);
            let text = written(cell, dollars);
            for text in [cell.to_string(), format!(" {text} "), text.to_lowercase(), text] {
                assert_eq!(Address::parse(&text), Some(cell), "{text}");
            }
        }
    }

    #[test]
    fn nothing_else_is_taken_for_an_address() {
        let mut luck = Gen::from_size_and_seed(20, 22);
        let parts = ["C", "z", "4", "19", "$", "+", "-", "!", "Params!", "é", "<", "99999999999"];
        let mut accepted = 0;
        for length in (0..5).cycle().take(20_000) {
            let text: String = (0..length).map(|_| *luck.choose(&parts).unwrap()).collect();
            let Some(cell) = Address::parse(&text) else { continue };
            let ways = [["", ""], ["$", ""], ["", "$"], ["$", "$"]].map(|way| written(cell, way));
            assert!(ways.iter().any(|way| way.eq_ignore_ascii_case(&text)), "{text}");
            accepted += 1;
        }
        assert!(accepted > 100, "{accepted}");
    }
}
