//! Squares and moves, and their names.

use crate::words::quoted;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A square of a Hexapawn board. Its numbers are signed, so a step off the edge is no error.
///
/// ```
/// # use labcore::prelude::*;
/// assert_eq!(Square::new("c2"), Square { column: 3, row: 2 });
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    /// Column a is 1, column b is 2, and so on.
    pub column: i32,
    /// White starts on row 1.
    pub row: i32,
}

impl Square {
    /// The square with a name such as "b2". Panics if that is no square's name.
    pub fn new(name: &str) -> Square {
        Square::read(name.trim().to_ascii_lowercase().as_bytes()).unwrap_or_else(|| {
            panic!("{} is not a square. Write a letter and a digit, such as \"b2\".", quoted(name))
        })
    }

    fn read(name: &[u8]) -> Option<Square> {
        let &[letter @ b'a'..=b'z', digit @ b'1'..=b'9'] = name else { return None };
        Some(Square { column: i32::from(letter - b'a') + 1, row: i32::from(digit - b'0') })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.column, self.row) {
            (column @ 1..=26, row @ 1..=9) => {
                write!(f, "{}{row}", char::from(b'a' + column as u8 - 1))
            }
            (column, row) => write!(f, "(column {column}, row {row})"),
        }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What the player to move sees on a square.
///
/// ```
/// # use labcore::prelude::*;
/// assert_eq!(Hexapawn::new().look_at(Square::new("b3")), Seen::Enemy);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seen {
    /// No pawn.
    Empty,
    /// One of their own pawns.
    Friend,
    /// One of the other side's pawns.
    Enemy,
    /// The board has no such square.
    OffBoard,
}

/// A move in Hexapawn. It is written `a1-a2` for a step, and `b3xa2` for a capture.
///
/// ```
/// # use labcore::prelude::*;
/// let capture = PawnMove::new("b3xa2");
/// assert_eq!((capture.from, capture.to), (Square::new("b3"), Square::new("a2")));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct PawnMove {
    /// Where the pawn stands.
    pub from: Square,
    /// Where it goes.
    pub to: Square,
}

impl PawnMove {
    /// The move with a name such as "a1-a2" or "b3xa2". Panics if that is no move's name.
    pub fn new(name: &str) -> PawnMove {
        PawnMove::read(name).unwrap_or_else(|why| panic!("{why}"))
    }

    pub(super) fn read(name: &str) -> Result<PawnMove, String> {
        let squares = match *name.trim().to_ascii_lowercase().as_bytes() {
            [a, b, b'-' | b'x', c, d] | [a, b, c, d] => {
                Square::read(&[a, b]).zip(Square::read(&[c, d]))
            }
            _ => None,
        };
        squares.map(|(from, to)| PawnMove { from, to }).ok_or_else(|| {
            let name = quoted(name);
            format!("{name} is not a move. Write two squares, such as \"a1-a2\" or \"b3xa2\".")
        })
    }
}

impl fmt::Display for PawnMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.from.column == self.to.column { '-' } else { 'x' };
        write!(f, "{}{sign}{}", self.from, self.to)
    }
}

impl fmt::Debug for PawnMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A move as it stands in a saved machine: its name.
#[derive(Serialize, Deserialize)]
struct Written(String);

impl From<PawnMove> for Written {
    fn from(chosen: PawnMove) -> Written {
        Written(chosen.to_string())
    }
}

impl TryFrom<Written> for PawnMove {
    type Error = String;

    fn try_from(Written(name): Written) -> Result<PawnMove, String> {
        PawnMove::read(&name)
    }
}
