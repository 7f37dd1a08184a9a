//! A tree of numbers is drawn whole, and the number game as a track to hop along.

use super::{Look, typewritten};
use crate::display::Spot;
use crate::display::drawing::{Drawing, fill, font, stroke};
use crate::display::palette::{BLUE, FAINT_INK, HIGHLIGHT, INK, PALE_GREEN, PENCIL, WHITE};
use crate::display::searches::SmallTree;
use crate::game::Game;
use crate::games::{NumberGame, NumberTree};
use crate::words::shortened;

/// A longer track is shown in part.
const MOST_SQUARES: u32 = 13;

impl Look for NumberTree {
    fn draw(&self) -> Drawing {
        match SmallTree::of(self) {
            Some(tree) => tree.draw(None, false, &format!("The tree {self}")),
            None => typewritten(
                &format!("A tree too big to draw:\n{}", shortened(&self.to_string(), 60)),
                16.0,
            ),
        }
    }

    fn draw_small(&self) -> Drawing {
        typewritten(&shortened(&self.to_string(), 10), 14.0)
    }

    fn draw_result(&self, place: usize) -> Drawing {
        self.after(place).draw()
    }

    fn clicks(&self, _place: usize) -> Vec<Spot> {
        Vec::new()
    }

    fn wants_buttons(&self) -> bool {
        true
    }
}

/// The track, with an arrow from the total `before` the last move.
fn track(game: &NumberGame, before: u32) -> Drawing {
    let last = game.target().min(game.total().saturating_add(4).max(MOST_SQUARES - 1));
    let first = last.saturating_sub(MOST_SQUARES - 1);
    let centre = |total: u32| 46.0 + 60.0 * f64::from(total.saturating_sub(first));
    let mut drawing = Drawing::new((centre(last) + 46.0).max(330.0), 138.0, game.to_string());
    let rules = format!("add 1 or 2 · whoever reaches {} wins", game.target());
    drawing.text((20.0, 20.0), &rules, font(15.0).colour(FAINT_INK).left());
    for total in first..=last {
        let paint = match total {
            _ if total == game.total() => fill(HIGHLIGHT).stroke(INK, 3.5),
            _ if total == game.target() => fill(PALE_GREEN).stroke(FAINT_INK, 1.5).dashed(),
            _ if total < game.total() => fill(PENCIL),
            _ => fill(WHITE).stroke(FAINT_INK, 1.0),
        };
        drawing.rect((centre(total) - 26.0, 70.0), (52.0, 52.0), 8.0, paint);
        let text = total.to_string();
        drawing.text(
            (centre(total), 96.0),
            &text,
            font((72.0 / text.len() as f64).min(24.0)).bold(),
        );
    }
    if before < game.total() {
        let (from, to) = (centre(before), centre(game.total()));
        drawing.line(&[(from, 68.0), (from, 44.0), (to, 44.0)], stroke(BLUE, 3.0));
        drawing.arrow((to, 44.0), (to, 67.0), BLUE, 3.0);
    }
    drawing
}

impl Look for NumberGame {
    fn draw(&self) -> Drawing {
        track(self, self.total())
    }

    fn draw_small(&self) -> Drawing {
        typewritten(&self.to_string(), 14.0)
    }

    fn draw_result(&self, place: usize) -> Drawing {
        track(&self.after(self.moves()[place]), self.total())
    }

    fn clicks(&self, _place: usize) -> Vec<Spot> {
        Vec::new()
    }

    fn wants_buttons(&self) -> bool {
        true
    }
}
