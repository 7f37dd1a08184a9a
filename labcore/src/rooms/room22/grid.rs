//! Some rows of the sheet, drawn as a spreadsheet shows them.

use super::address::{Address, Line, WIN_RATE, letter};
use super::formula::{self, Range};
use super::run::Run;
use crate::rooms::prelude::*;
use std::ops::RangeInclusive;

const WIDTH: f64 = 840.0;
/// Where the columns A to K begin, and where K ends.
const EDGES: [f64; 12] =
    [54.0, 142.0, 208.0, 274.0, 340.0, 406.0, 472.0, 538.0, 604.0, 670.0, 742.0, 828.0];
/// The same for the columns A to D of `Params`.
const PARAMS_EDGES: [f64; 5] = [142.0, 340.0, 406.0, 538.0, 604.0];
const ROW_HEIGHT: f64 = 28.0;
const LETTERS_TOP: f64 = 116.0;
const CHARACTERS_PER_LINE: usize = 76;

pub(super) struct Grid<'a> {
    pub(super) sheet: &'a Run,
    /// The rows to show under row 1, which always stays in view.
    pub(super) rows: RangeInclusive<usize>,
    pub(super) selected: Option<Address>,
    /// The selected cell's formula. The cells that it reads are lit.
    pub(super) formula: Option<String>,
}

impl Grid<'_> {
    pub(super) fn new(
        sheet: &Run,
        rows: RangeInclusive<usize>,
        selected: Option<Address>,
    ) -> Grid<'_> {
        Grid { sheet, rows, selected, formula: selected.and_then(|cell| sheet.formula_at(cell)) }
    }

    pub(super) fn reads(&self) -> Vec<Range> {
        self.formula.as_deref().map_or_default(formula::reads)
    }

    fn shown_rows(&self) -> impl Iterator<Item = (usize, f64)> {
        let rows = [1].into_iter().chain(self.rows.clone());
        rows.zip(1..).map(|(row, place)| (row, LETTERS_TOP + ROW_HEIGHT * f64::from(place)))
    }

    /// Every cell in view, with its corner and its size.
    fn cells(&self) -> Vec<(Address, Point, Point)> {
        let across = |edges: &[f64], on_params, row, top| -> Vec<_> {
            let cell = |(column, edge): (usize, &[f64])| {
                (
                    Address { on_params, column, row },
                    (edge[0], top),
                    (edge[1] - edge[0], ROW_HEIGHT),
                )
            };
            edges.windows(2).enumerate().map(cell).collect()
        };
        let games = self.shown_rows().flat_map(|(row, top)| across(&EDGES, false, row, top));
        across(&PARAMS_EDGES, true, 1, 12.0).into_iter().chain(games).collect()
    }

    pub(super) fn spots(&self) -> Vec<Spot> {
        let spot = |(cell, corner, size): (Address, _, _)| Spot {
            id: cell.to_string(),
            label: cell.to_string(),
            corner,
            size,
        };
        self.cells().into_iter().map(spot).collect()
    }

    fn shown(&self, cell: Address) -> String {
        let value = self.sheet.value_at(cell);
        match value.parse() {
            Ok(share) if cell.column == WIN_RATE => words::percent(share),
            _ => value,
        }
    }

    fn description(&self) -> String {
        let rows = self.shown_rows().map(|(row, _)| {
            let cells = (0..=WIN_RATE).map(|column| self.shown(Address::new(column, row)));
            format!("Row {row}: {}", cells.collect::<Vec<_>>().join(" | "))
        });
        let bar = self.selected.map(|cell| format!("{cell}: {}", self.in_the_bar(cell)));
        bar.into_iter().chain(rows).collect::<Vec<_>>().join("\n")
    }

    fn in_the_bar(&self, cell: Address) -> String {
        self.formula.clone().unwrap_or_else(|| self.shown(cell))
    }

    pub(super) fn draw(&self) -> Drawing {
        let bottom = self.shown_rows().last().map_or(0.0, |(_, top)| top + ROW_HEIGHT);
        let mut drawing = Drawing::new(WIDTH, bottom + 12.0, self.description());
        self.draw_bar(&mut drawing);
        self.draw_margins(&mut drawing, bottom);
        let (cells, reads) = (self.cells(), self.reads());
        let is_read = |cell: Address| reads.iter().any(|range| range.holds(cell));
        for (cell, corner, size) in cells.iter().copied() {
            let paper = if is_read(cell) { HIGHLIGHT } else { WHITE };
            drawing.rect(corner, size, 0.0, fill(paper).stroke(PENCIL, 1.0));
            let pen = match cell.place() {
                Some((_, Line::Blue)) => font(16.0).colour(BLUE),
                Some((_, Line::Red)) => font(16.0).colour(RED),
                _ => font(16.0),
            };
            let pen = if cell.column == 0 || cell.row == 1 { pen.bold() } else { pen };
            let middle = (corner.0 + size.0 / 2.0, corner.1 + size.1 / 2.0);
            match self.shown(cell).as_str() {
                "" => {}
                shown => drawing.text(middle, shown, pen),
            }
        }
        // A darker line comes before each game.
        for (_, top) in self.shown_rows().filter(|(row, _)| row % 5 == 2) {
            drawing.line(&[(12.0, top), (WIDTH - 12.0, top)], stroke(INK, 1.5));
        }
        for (_, corner, size) in cells.iter().filter(|(cell, ..)| is_read(*cell)) {
            drawing.rect(*corner, *size, 0.0, stroke(ORANGE, 2.5).dashed());
        }
        for (_, corner, size) in cells.iter().filter(|(cell, ..)| Some(*cell) == self.selected) {
            drawing.rect(*corner, *size, 0.0, stroke(GREEN, 4.0));
        }
        drawing
    }

    fn draw_margins(&self, drawing: &mut Drawing, bottom: f64) {
        let pen = font(14.0).colour(FAINT_INK).bold();
        drawing.text((14.0, 26.0), "Params, row 1", pen.left());
        let size = (WIDTH - 24.0, bottom - LETTERS_TOP);
        drawing.rect((12.0, LETTERS_TOP), size, 0.0, fill(PENCIL).opacity(0.55));
        for (column, edge) in EDGES.windows(2).enumerate() {
            let middle = ((edge[0] + edge[1]) / 2.0, LETTERS_TOP + ROW_HEIGHT / 2.0);
            drawing.text(middle, &letter(column).to_string(), pen);
        }
        for (row, top) in self.shown_rows() {
            drawing.text((33.0, top + ROW_HEIGHT / 2.0), &row.to_string(), pen);
        }
    }

    fn draw_bar(&self, drawing: &mut Drawing) {
        for (left, width) in [(12.0, 106.0), (124.0, WIDTH - 136.0)] {
            drawing.rect((left, 52.0), (width, 54.0), 4.0, fill(WHITE).stroke(FAINT_INK, 1.0));
        }
        let Some(cell) = self.selected else { return };
        drawing.text((65.0, 79.0), &cell.to_string(), font(17.0).bold().colour(GREEN));
        let lines = wrapped(&self.in_the_bar(cell));
        let first = 89.5 - 10.5 * lines.len() as f64;
        for (number, line) in lines.iter().enumerate() {
            let at = (132.0, first + 21.0 * number as f64);
            drawing.text(at, line, font(15.0).left().monospace());
        }
    }
}

/// Breaks a long formula in two, after a comma.
fn wrapped(formula: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for part in formula.split_inclusive(',') {
        match &mut lines[..] {
            [only] if only.len() + part.len() > CHARACTERS_PER_LINE => lines.push(part.to_string()),
            [.., last] => *last += part,
            [] => {}
        }
    }
    lines
}
