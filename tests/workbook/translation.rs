//! Reading a workbook, and playing its games again with the book's solutions.

use crate::generate::{GAME_NUMBER, GAMES, ROWS, TO_TYPE};
use crate::{BLANK, FULL, download};
use calamine::{Data, Range, Reader, Xlsx};
use labcore::rooms::room22::{Formulas, Params, Sheet, Take, Who};
use rust_xlsxwriter::utility::row_col_to_cell;
use std::io::Cursor;

include!("../../book/solutions/22/c4_draw.rs");
include!("../../book/solutions/22/c5_player.rs");
include!("../../book/solutions/22/b6_move.rs");
include!("../../book/solutions/22/b7_blue.rs");
include!("../../book/solutions/22/b8_red.rs");
include!("../../book/solutions/22/j6_won.rs");

/// The very files that the book prints. Nothing of labcore's stands in for any of them.
pub const SOLUTIONS: Formulas = Formulas { c4_draw, c5_player, b6_move, b7_blue, b8_red, j6_won };

/// A workbook as it was saved. Rows and columns are counted from 0.
pub struct Saved {
    games: Range<Data>,
    params: Range<Data>,
    formulas: Range<String>,
}

impl Saved {
    pub fn read(bytes: &[u8]) -> Saved {
        let mut workbook = Xlsx::new(Cursor::new(bytes)).unwrap();
        Saved {
            games: workbook.worksheet_range("Games").unwrap(),
            params: workbook.worksheet_range("Params").unwrap(),
            formulas: workbook.worksheet_formula("Games").unwrap(),
        }
    }

    pub fn value(&self, row: u32, column: u16) -> String {
        self.games.get_value((row, column.into())).map_or_default(Data::to_string)
    }

    /// The formula at an address such as "C4", with its `=`.
    pub fn formula(&self, address: &str) -> Option<String> {
        let (row, column) = place(address);
        let text = self.formulas.get_value((row, column.into())).filter(|text| !text.is_empty());
        text.map(|text| format!("={text}"))
    }

    pub fn formula_count(&self) -> usize {
        self.formulas.used_cells().count()
    }

    pub fn params(&self) -> Params {
        let number = |column| self.params[(0, column)].to_string().parse().unwrap();
        Params { start: number(1), reward: number(3) }
    }

    pub fn errors(&self) -> Vec<&Data> {
        let cells = self.games.cells().chain(self.params.cells()).map(|(_, _, value)| value);
        cells.filter(|value| matches!(value, Data::Error(_))).collect()
    }

    /// A game's luck: the draws in columns B to I, and the human's moves as coins. Where the
    /// sheet rolled nothing the functions still get a number, which they must ignore.
    pub fn luck(&self, game: u32) -> ([i32; 8], [i32; 8]) {
        let cell = |line: u32, place: usize| self.value(5 * game + line, place as u16 + 1);
        let unused = 1 + game as i32 % 2;
        let roll = |place| cell(3, place).parse().unwrap_or(unused);
        let coin = |place| match (cell(4, place).as_str(), cell(5, place).as_str()) {
            ("A", "One") => 1,
            ("A", "Two") => 2,
            _ => unused,
        };
        (std::array::from_fn(roll), std::array::from_fn(coin))
    }

    /// Plays all the games with `formulas` and this workbook's luck, and compares every cell.
    pub fn agrees_with(&self, formulas: Formulas) -> Result<(), String> {
        let mut sheet = Sheet::new(formulas, self.params(), 0);
        for game in 0..GAMES {
            let (rolls, coins) = self.luck(game);
            sheet
                .fill_down_with(rolls, coins)
                .map_err(|why| format!("game {}: {why}", game + 1))?;
            assert_eq!(self.value(5 * game + 5, GAME_NUMBER), (game + 1).to_string());
        }
        for (row, column) in (0..ROWS).flat_map(|row| (0..GAME_NUMBER).map(move |at| (row, at))) {
            let address = row_col_to_cell(row, column);
            let (theirs, ours) = (self.value(row, column), sheet.value(&address).unwrap());
            // A spreadsheet saves a win rate to 15 digits.
            let same = match (theirs.parse::<f64>(), ours.parse::<f64>()) {
                (Ok(theirs), Ok(ours)) => (theirs - ours).abs() < 1e-12,
                _ => theirs == ours,
            };
            if !same {
                return Err(format!(
                    "{address} is {theirs:?} in the workbook and {ours:?} in Rust"
                ));
            }
        }
        Ok(())
    }
}

fn place(address: &str) -> (u32, u16) {
    (address[1..].parse::<u32>().unwrap() - 1, (address.as_bytes()[0] - b'A').into())
}

#[test]
fn the_values_saved_in_the_download_are_a_true_run() {
    let saved = Saved::read(&download(FULL));
    assert_eq!(saved.params(), Params { start: 2, reward: 1 });
    assert_eq!(saved.agrees_with(SOLUTIONS), Ok(()));
    // Five rows of eight, but for the typed "B", and then J, K and L.
    assert_eq!(saved.formula_count(), (5 * 8 - 1 + 3) * GAMES as usize);
}

#[test]
fn the_comparison_notices_a_slip_in_any_of_the_six_functions() {
    let saved = Saved::read(&download(FULL));
    let slips = [
        Formulas { c4_draw: |one, _, roll| c4_draw(one, None, roll), ..SOLUTIONS },
        Formulas { c5_player: |draw, one, two| c5_player(draw, one, swap(two)), ..SOLUTIONS },
        Formulas {
            b6_move: |draw, who, blue, coin| b6_move(draw, who, blue - 1, coin),
            ..SOLUTIONS
        },
        Formulas { b7_blue: b8_red, ..SOLUTIONS },
        Formulas { b8_red: |red, _, _, _, _| red, ..SOLUTIONS },
        Formulas { j6_won: |h5, h6, _, _| j6_won(h5, h6, None, None), ..SOLUTIONS },
    ];
    for (number, slip) in slips.into_iter().enumerate() {
        assert!(saved.agrees_with(slip).is_err(), "slip {number} went unnoticed");
    }
}

#[test]
fn the_blank_has_the_same_labels_and_settings_and_no_answers() {
    let [blank, full] = [BLANK, FULL].map(|name| Saved::read(&download(name)));
    assert_eq!((blank.params(), blank.formula_count()), (full.params(), 0));
    let labels = (0..=10).map(|row| (row, 0)).chain((0..=GAME_NUMBER).map(|column| (0, column)));
    for (row, column) in labels {
        assert_eq!(blank.value(row, column), full.value(row, column));
    }
    for address in TO_TYPE {
        let (row, column) = place(address);
        assert_eq!(blank.value(row, column), "");
        assert!(full.formula(address).is_some() || full.value(row, column) == "B", "{address}");
    }
}
