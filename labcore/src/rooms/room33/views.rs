//! Watching a pupil improve, and meeting each of its generations.

use super::pupil::{FIRST_GENERATION, Generation};
use super::{Pupil, ROOM};
use crate::learn::self_taught::ROUNDS;
use crate::lock;
use crate::rooms::prelude::*;
use crate::rooms::shared::{climb::climb, contest::share_won};

/// Training pauses by itself after so many games, and ends at the last.
const PAUSES: [u32; 3] = [4_000, 8_000, 16_000];
const EXAM_GAMES: u32 = 100;
/// The rounds of the two searches that each generation is measured against.
const RIVALS: [u32; 2] = [ROUNDS, 10 * ROUNDS];

impl Pupil {
    /// A button that sets it training, and a chart of how each generation does against playouts.
    ///
    /// ```
    /// let watch = labcore::rooms::room33::Pupil::new(|_, _| todo!(), 1).watch();
    /// assert_eq!(watch.buttons(), ["Train to 4,000 games"]);
    /// ```
    pub fn watch(&self) -> Live {
        Live::new(Watching { pupil: self.clone(), until: 0, won: Vec::new() })
    }

    /// A board on which you play against any of its generations.
    pub fn challenge(&self) -> Live {
        self.meeting(|player| play(&ConnectFour::new(7, 6), player).take_turns().live())
    }

    /// Sends any of its generations up the ladder of [`connect_four_ladder`].
    pub fn ladder(&self) -> Live {
        self.meeting(climb::<()>)
    }

    fn meeting(&self, begin: fn(Player<ConnectFour>) -> Live) -> Live {
        Live::new(Meeting { pupil: self.clone(), begin, chosen: None })
    }

    fn generations(&self) -> Vec<Generation> {
        lock(&self.0).generations.clone()
    }
}

struct Watching {
    pupil: Pupil,
    /// It trains while it has played fewer games than this.
    until: u32,
    /// For each generation that has been measured, the share that it won against each rival.
    won: Vec<[f64; 2]>,
}

impl Watching {
    fn next_pause(&self) -> Option<u32> {
        PAUSES.into_iter().find(|pause| *pause > self.pupil.games())
    }

    fn is_training(&self) -> bool {
        self.pupil.games() < self.until
    }

    fn conclusion(&self, generations: &[Generation]) -> Panel {
        let games = generations.iter().map(|generation| generation.games);
        let results: Vec<_> = games.zip(self.won.iter().map(|[_, won]| *won)).collect();
        let Some((games, won)) = settle_bet(&results) else { return Panel::new() };
        let verdict = match won >= 0.5 {
            true => "This is the first generation to win at least half.",
            false => {
                "So this pupil needs more games than that to win half. Most need a few thousand."
            }
        };
        let (bet, games, won) =
            (ROOM.recall_bet(), words::count(games, "game"), words::percent(won));
        let news = format!("{bet}After **{games}** it won {won} against the stronger search.");
        Panel::new().note(Tone::Plain, &format!("{news} {verdict}"))
    }
}

/// Given each generation's games and share won: the first to win half or, once training has reached
/// its first pause without one, the latest.
fn settle_bet(results: &[(u32, f64)]) -> Option<(u32, f64)> {
    let latest = results.last().filter(|(games, _)| *games >= PAUSES[0]);
    results.iter().find(|(_, won)| *won >= 0.5).or(latest).copied()
}

impl View for Watching {
    fn view(&self) -> Panel {
        let generations = self.pupil.generations();
        let places = generations.len().max(6);
        let games = |place: usize| words::number(u64::from(FIRST_GENERATION) * ((1 << place) / 2));
        let mut chart = Chart::new("Against search by playouts", "games of self-play", "games won")
            .categories(&(0..places).map(games).collect::<Vec<_>>())
            .across_to(places as f64 - 1.0)
            .guide("", 0.5)
            .percent();
        for (rival, rounds) in RIVALS.into_iter().enumerate() {
            let won: Vec<f64> = self.won.iter().map(|won| won[rival]).collect();
            chart = chart.line_of(&format!("against {rounds} rounds"), &won);
        }
        let label = match self.next_pause() {
            _ if self.is_training() => "Pause".to_string(),
            Some(games) => format!("Train to {}", words::count(games, "game")),
            None => "Trained".to_string(),
        };
        let played = words::count(self.pupil.games(), "game");
        Panel::new()
            .status(&format!("It has played **{played}** against itself."))
            .buttons([button("run", label).enabled(self.next_pause().is_some())])
            .then(chart.panel())
            .caption(&format!(
                "The network's own search has {ROUNDS} rounds. Each point is only {EXAM_GAMES} \
                 games, so luck can move it by a tenth. It learns nothing from those."
            ))
            .then(self.conclusion(&generations))
    }

    fn act(&mut self, _id: &str) {
        self.until = self.next_pause().filter(|_| !self.is_training()).unwrap_or(0);
    }

    fn motion(&self) -> Motion {
        match self.is_training() {
            true => Motion::Run(20),
            false if self.won.len() < self.pupil.generations().len() => Motion::Pause(20),
            false => Motion::Still,
        }
    }

    fn step(&mut self) {
        match self.pupil.generations().get(self.won.len()) {
            Some(Generation { brain, .. }) => self.won.push(RIVALS.map(|rounds| {
                share_won(&brain.player(), &Playouts::new(rounds).into_player(), EXAM_GAMES)
            })),
            None => self.pupil.train(FIRST_GENERATION),
        }
    }
}

/// A button for each generation, and below them some other view of the one that was chosen.
struct Meeting {
    pupil: Pupil,
    begin: fn(Player<ConnectFour>) -> Live,
    chosen: Option<(usize, Live)>,
}

impl View for Meeting {
    fn view(&self) -> Panel {
        let chosen = self.chosen.as_ref();
        let offer = |(place, Generation { games, .. })| {
            button(format!("generation-{place}"), words::count(games, "game"))
                .chosen(chosen.is_some_and(|(chosen, _)| *chosen == place))
        };
        Panel::new()
            .text("Choose a generation, by how many games it has played:")
            .buttons(self.pupil.generations().into_iter().enumerate().map(offer))
            .then(chosen.map_or_default(|(_, view)| view.now()))
    }

    fn act(&mut self, id: &str) {
        if let Some(place) = number_in::<usize>(id, "generation") {
            let player = self.pupil.generations()[place].brain.player();
            self.chosen = Some((place, (self.begin)(player)));
        } else if let Some((_, view)) = &self.chosen {
            view.press(id);
        }
    }

    fn motion(&self) -> Motion {
        self.chosen.as_ref().map_or(Motion::Still, |(_, view)| view.motion())
    }

    fn step(&mut self) {
        if let Some((_, view)) = &self.chosen {
            view.step();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::settle_bet;

    #[test]
    fn the_bet_is_settled_by_the_first_pause_whatever_the_results() {
        let results = [(2_000, 0.4), (4_000, 0.45), (8_000, 0.5), (16_000, 0.7)];
        let settled = [0, 1, 2, 3, 4].map(|count| settle_bet(&results[..count]));
        assert_eq!(settled, [None, None, Some(results[1]), Some(results[2]), Some(results[2])]);
    }
}
