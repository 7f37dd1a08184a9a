//! A tournament's ranking and cross-table, in one picture.

use super::drawing::{Drawing, Point, fill, font, stroke};
use super::palette::{FAINT_INK, INK, PALE_GREEN, PALE_RED, PENCIL, WHITE};
use super::{Panel, Show, Tone, as_typed};
use crate::game::{Game, Placing, Standings, Tournament};
use crate::words::{self, shortened};

const LEFT: f64 = 190.0;
const TOP: f64 = 62.0;
/// With more players than this, the squares are too small for anything but their numbers.
const MOST_ROOMY: usize = 12;

/// 3.5 becomes "3½".
pub(crate) fn halves(points: f64) -> String {
    match (points.trunc() as u32, points.fract() > 0.0) {
        (0, true) => "½".to_string(),
        (whole, true) => format!("{whole}½"),
        (whole, false) => whole.to_string(),
    }
}

/// The rows and columns are both in the order of the ranking.
pub(crate) struct CrossTable<'a> {
    ranking: &'a [Placing],
    table: &'a [Vec<f64>],
}

impl CrossTable<'_> {
    pub(crate) fn of<G: Game>(standings: &Standings<G>) -> CrossTable<'_> {
        CrossTable { ranking: &standings.ranking, table: &standings.table }
    }

    pub(crate) fn is_roomy(&self) -> bool {
        self.ranking.len() <= MOST_ROOMY
    }

    /// The corner and size of a square.
    pub(crate) fn square(&self, row: usize, column: usize) -> (Point, Point) {
        let width = (500.0 / self.ranking.len() as f64).min(70.0);
        let height = if self.is_roomy() { 36.0 } else { 22.0 };
        ((LEFT + width * column as f64, TOP + height * row as f64), (width, height))
    }

    /// The corner and size of a player's name.
    pub(crate) fn name(&self, row: usize) -> (Point, Point) {
        let (corner, size) = self.square(row, 0);
        ((8.0, corner.1), (LEFT - 8.0, size.1))
    }

    pub(crate) fn draw(&self, chosen: Option<(usize, usize)>) -> Drawing {
        let players = self.ranking.len();
        let ((right, bottom), (width, height)) = self.square(players, players);
        let games = self.table.iter().flatten().sum::<f64>() as u64;
        let title = format!("{players} players, {}", words::count(games, "game"));
        let mut drawing = Drawing::new(right + 204.0, bottom + 12.0, format!("{title}."));
        drawing.text((14.0, 20.0), &title, font(16.0).bold().left());
        let (size, heading) = ((0.6 * width).min(16.0), font(13.0).colour(FAINT_INK));
        drawing.text((LEFT - 6.0, TOP - 14.0), "points against", heading.right());
        let totals = [(26.0, "won"), (72.0, "drawn"), (116.0, "lost"), (168.0, "points")];
        for (x, name) in totals {
            drawing.text((right + x, TOP - 14.0), name, heading);
        }
        for (row, line) in self.ranking.iter().enumerate() {
            let top = self.square(row, 0).0.1;
            let y = top + height / 2.0;
            drawing.line(&[(10.0, top), (right + 194.0, top)], stroke(PENCIL, 1.0));
            let name = format!("{}. {}", line.rank, shortened(&line.name, 16));
            drawing.text((14.0, y), &name, font(15.0).bold().left());
            let above = (self.square(0, row).0.0 + width / 2.0, TOP - 14.0);
            drawing.text(above, &shortened(&line.name, (width / 7.5) as usize), font(12.0));
            for column in 0..players {
                let ((x, _), _) = self.square(row, column);
                let (taken, given) = (self.table[row][column], self.table[column][row]);
                let colour = match taken - given {
                    _ if row == column => PENCIL,
                    lead if lead > 0.0 => PALE_GREEN,
                    lead if lead < 0.0 => PALE_RED,
                    _ => WHITE,
                };
                if self.is_roomy() || row == column {
                    let inside = (width - 4.0, height - 4.0);
                    drawing.rect((x + 2.0, top + 2.0), inside, 4.0, fill(colour));
                }
                if row != column {
                    drawing.text((x + width / 2.0, y), &halves(taken), font(size));
                }
            }
            for ((x, _), count) in totals.iter().zip([line.wins, line.draws, line.losses]) {
                drawing.text((right + x, y), &count.to_string(), font(15.0));
            }
            drawing.text((right + 168.0, y), &halves(line.points()), font(17.0).bold());
            drawing.description += &format!(
                " {}. {}: {} points (won {}, drawn {}, lost {}).",
                line.rank,
                line.name,
                halves(line.points()),
                line.wins,
                line.draws,
                line.losses
            );
        }
        if let Some((row, column)) = chosen {
            let (corner, size) = self.square(row, column);
            drawing.rect(corner, size, 5.0, stroke(INK, 3.0));
        }
        drawing
    }
}

/// A note for each player who forfeited, with the reason.
pub(crate) fn forfeits(ranking: &[Placing]) -> Panel {
    ranking.iter().fold(Panel::new(), |panel, line| {
        let Some(why) = &line.first_forfeit else { return panel };
        let games = words::count(line.forfeits, "game");
        let told = format!("{} forfeited {games}. The first time, it {why}", line.name);
        panel.note(Tone::Bad, &as_typed(told))
    })
}

impl<G: Game> Show for Standings<G> {
    fn panel(&self) -> Panel {
        Panel::new().picture(&CrossTable::of(self).draw(None)).then(forfeits(&self.ranking))
    }
}

impl<G: Game> Show for Tournament<G> {
    fn panel(&self) -> Panel {
        Panel::new().text("This tournament has not been played yet. Add `.play()` to it.")
    }
}
