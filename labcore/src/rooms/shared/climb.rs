//! One player against each rung of the ladder.

use crate::display::standings::{forfeits, halves};
use crate::live::arena::Series;
use crate::rooms::prelude::*;

const OPENINGS: u32 = 10;
const GAMES: f64 = 2.0 * OPENINGS as f64;
const RUNG_HEIGHT: f64 = 44.0;
const HABITS: [&str; 6] = [
    "plays anywhere",
    "takes a win",
    "takes a win, or blocks",
    "looks 2 moves ahead",
    "looks 4 moves ahead",
    "looks 6 moves ahead",
];

/// Plays 20 games against each opponent of the ladder. Click a rung to replay them.
pub fn climb<Shape>(player: impl IntoPlayer<ConnectFour, Shape>) -> Live {
    Live::new(Climb::new(player.into_player()))
}

struct Rung {
    opponent: String,
    points: f64,
    results: Standings<ConnectFour>,
}

struct Climb {
    name: String,
    /// From the bottom up.
    rungs: Vec<Rung>,
    /// The rung whose games are on show.
    chosen: Option<(usize, Series<ConnectFour>)>,
}

impl Climb {
    fn new(player: Player<ConnectFour>) -> Climb {
        let ladder = connect_four_ladder();
        let name = match player.name() {
            name if ladder.iter().any(|rung| rung.name() == name) => format!("Your {name}"),
            name => name.to_string(),
        };
        let mut rungs = Vec::new();
        for opponent in ladder {
            let results = Tournament::new(&ConnectFour::new(7, 6))
                .enter(&name, &player)
                .enter(opponent.name(), &opponent)
                .openings(OPENINGS)
                .play()
                .expect("two players make a tournament");
            let points = results.points(&name, opponent.name());
            // A player who cannot finish its games would only keep everyone waiting again.
            let broken = results.ranking.iter().any(|line| line.forfeits > OPENINGS);
            rungs.push(Rung { opponent: opponent.name().to_string(), points, results });
            if broken {
                break;
            }
        }
        Climb { name, rungs, chosen: None }
    }

    fn spot(&self, place: usize) -> Spot {
        let top = 40.0 + RUNG_HEIGHT * (self.rungs.len() - 1 - place) as f64;
        let label = format!("Against {}", self.rungs[place].opponent);
        Spot { id: format!("rung-{place}"), label, corner: (6.0, top), size: (728.0, RUNG_HEIGHT) }
    }

    fn draw(&self) -> Drawing {
        let bottom = 40.0 + RUNG_HEIGHT * self.rungs.len() as f64;
        let title = format!("{} on the ladder: points out of {GAMES}", self.name);
        let mut drawing = Drawing::new(740.0, bottom + 10.0, format!("{title}."));
        drawing.text((14.0, 20.0), &title, font(16.0).bold().left());
        for (place, rung) in self.rungs.iter().enumerate() {
            let Spot { corner, size, .. } = self.spot(place);
            let y = corner.1 + RUNG_HEIGHT / 2.0;
            if self.chosen.as_ref().is_some_and(|(chosen, _)| *chosen == place) {
                drawing.rect(corner, size, 8.0, fill(HIGHLIGHT).stroke(INK, 1.5));
            }
            drawing.rect((22.0, y - 4.0), (44.0, 8.0), 2.0, fill(WOOD).stroke(DARK_WOOD, 1.5));
            drawing.text((84.0, y), &rung.opponent, font(17.0).bold().left());
            drawing.text((170.0, y), HABITS[place], font(14.0).colour(FAINT_INK).left());
            let beaten = rung.points > GAMES / 2.0;
            drawing.rect((340.0, y - 12.0), (240.0, 24.0), 4.0, fill(PENCIL).opacity(0.5));
            let bar = (240.0 * rung.points / GAMES, 24.0);
            drawing.rect((340.0, y - 12.0), bar, 4.0, fill(if beaten { GREEN } else { BLUE }));
            drawing.line(&[(460.0, y - 16.0), (460.0, y + 16.0)], stroke(INK, 1.5));
            drawing.text((626.0, y), &halves(rung.points), font(17.0).bold().right());
            if beaten {
                drawing.text((640.0, y), "✓ beaten", font(15.0).bold().colour(GREEN).left());
            }
            drawing.description += &format!(" {}: {}.", rung.opponent, halves(rung.points));
        }
        for x in [18.0, 62.0] {
            drawing.rect((x, 40.0), (8.0, bottom - 40.0), 3.0, fill(WOOD).stroke(DARK_WOOD, 1.5));
        }
        drawing
    }
}

impl View for Climb {
    fn view(&self) -> Panel {
        let climbed = self.rungs.iter().take_while(|rung| rung.points > GAMES / 2.0).count();
        let status = match self.rungs.get(climbed) {
            None => "**The top of the ladder!**".to_string(),
            Some(rung) => {
                let rungs = words::count(climbed as u64, "rung");
                format!("**{rungs} climbed.** Next to beat: {}.", rung.opponent)
            }
        };
        let spots: Vec<Spot> = (0..self.rungs.len()).map(|place| self.spot(place)).collect();
        let rankings = self.rungs.iter().map(|rung| &rung.results.ranking);
        let faults = rankings.flatten().find(|line| line.forfeits > 0).cloned();
        let panel = Panel::new()
            .status(&status)
            .clickable(&self.draw(), &spots)
            .caption("More than half the points beats a rung. Click one to replay its games.")
            .then(forfeits(faults.as_slice()));
        panel.then(self.chosen.as_ref().map_or_default(|(_, series)| series.view()))
    }

    fn act(&mut self, id: &str) {
        if let Some(place) = number_in::<usize>(id, "rung") {
            let rung = &self.rungs[place];
            self.chosen = Some((place, Series::new(&rung.results, &self.name, &rung.opponent)));
        } else if let Some((_, series)) = &mut self.chosen {
            series.act(id);
        }
    }

    fn motion(&self) -> Motion {
        self.chosen.as_ref().map_or(Motion::Still, |(_, series)| series.motion())
    }

    fn step(&mut self) {
        if let Some((_, series)) = &mut self.chosen {
            series.step();
        }
    }
}
