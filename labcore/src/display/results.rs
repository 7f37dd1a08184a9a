//! Pictures of games that have been played: a match, a tally, a training record.

use super::drawing::{Drawing, fill, font};
use super::looks::{look_of, place_of};
use super::palette::{self, FAINT_INK, PENCIL};
use super::{Chart, Panel, Show, Tone, as_typed};
use crate::game::{Game, Match, Outcome, Side, Tally};
use crate::learn::Record;
use crate::words;

/// A longer match is shown by its last moves.
const MOST_TURNS: usize = 60;

/// "White wins: a pawn reached the far row.", or `None` while the game goes on.
pub(crate) fn verdict<G: Game>(played: &Match<G>) -> Option<String> {
    let end = played.position();
    let result = match played.outcome()? {
        Outcome::Win(side) => format!("{} wins", end.side_name(side)),
        Outcome::Draw => "A draw".to_string(),
    };
    Some(as_typed(match (played.forfeit(), end.ending()) {
        (Some(forfeit), _) => format!("{result}. {forfeit}"),
        (None, Some(ending)) => format!("{result}: {ending}."),
        (None, None) => format!("{result}."),
    }))
}

/// The large picture of where a match stands, with its last move marked.
pub(crate) fn draw_match<G: Game>(played: &Match<G>) -> Drawing {
    match played.history().last() {
        Some(last) => look_of(&last.position).draw_result(place_of(&last.position, last.chosen)),
        None => look_of(&played.position()).draw(),
    }
}

impl<G: Game> Show for Match<G> {
    fn panel(&self) -> Panel {
        let skipped = self.history().len().saturating_sub(MOST_TURNS);
        let steps = self.history()[skipped..].iter().map(|turn| {
            let (game, look) = (&turn.position, look_of(&turn.position));
            let marked = look.draw_small_move(place_of(game, turn.chosen));
            let picture = marked.unwrap_or_else(|| look.draw_small()).scaled(1.2);
            let said = format!("{}: {}", game.side_name(turn.side), game.move_name(turn.chosen));
            Panel::new().picture(&picture).caption(&as_typed(said))
        });
        let end = Panel::new().picture(&look_of(&self.position()).draw_small().scaled(1.2));
        let mut panel = Panel::new();
        if skipped > 0 {
            panel = panel.caption(&format!("After {}:", words::count(skipped as u64, "move")));
        }
        let verdict = verdict(self).unwrap_or_else(|| "The game is not over.".to_string());
        panel.row(steps.chain([end])).text(&verdict)
    }
}

impl Show for Tally {
    fn panel(&self) -> Panel {
        let seat = |side: Side, seat: &str| match &self.names[side.index()] {
            name if *name == side.to_string() => name.clone(),
            name => format!("{} ({seat})", words::shortened(name, 22)),
        };
        let mut rows = vec![
            (seat(Side::First, "first"), self.wins(Side::First), palette::BLUE),
            (seat(Side::Second, "second"), self.wins(Side::Second), palette::ORANGE),
        ];
        if self.draws() > 0 {
            rows.push(("Draws".to_string(), self.draws(), FAINT_INK));
        }
        let title = format!("Wins in {}", words::count(self.games(), "game"));
        let mut drawing = Drawing::new(640.0, 50.0 + 36.0 * rows.len() as f64, format!("{title}."));
        drawing.text((14.0, 20.0), &title, font(16.0).bold().left());
        for (row, (name, count, colour)) in rows.into_iter().enumerate() {
            let share = f64::from(count) / f64::from(self.games().max(1));
            let figure = format!("{} ({})", words::number(count), words::percent(share));
            let y = 56.0 + 36.0 * row as f64;
            drawing.text((226.0, y), &name, font(15.0).right());
            drawing.rect((236.0, y - 12.0), (260.0, 24.0), 4.0, fill(PENCIL).opacity(0.5));
            drawing.rect((236.0, y - 12.0), (260.0 * share, 24.0), 4.0, fill(colour));
            drawing.text((504.0, y), &figure, font(15.0).bold().left());
            drawing.description += &format!(" {name}: {figure}.");
        }
        let panel = Panel::new().picture(&drawing);
        let Some(first) = &self.first_forfeit else { return panel };
        let games = words::count(self.forfeits(), "game");
        let first = as_typed(words::mid_sentence(first));
        panel.note(Tone::Bad, &format!("{games} ended early. The first time, {first}"))
    }
}

impl Record {
    /// The learning curve as a chart, to which more lines can be added.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// let chart = Matchboxes::new(Stones::new(6)).self_play(200).chart().guide("even", 0.5);
    /// assert!(chart.panel().to_string().contains("200 games"));
    /// ```
    pub fn chart(&self) -> Chart {
        let tally = self.tally();
        let games = words::count(tally.games(), "game");
        let (title, who) = if self.self_play {
            (format!("The machine against itself, {games}"), "the starter".to_string())
        } else {
            let [learner, other] =
                [self.side, self.side.other()].map(|side| &tally.names[side.index()]);
            let opponent = match learner.strip_prefix("The ") {
                Some(kind) if learner == other => format!("another {kind}"),
                _ => words::shortened(&words::mid_sentence(other), 32),
            };
            (format!("{learner} against {opponent}, {games}"), words::mid_sentence(learner))
        };
        let points = |rates: Vec<(u32, f64)>| -> Vec<(f64, f64)> {
            rates.into_iter().map(|(games, rate)| (games.into(), rate)).collect()
        };
        let up = format!("share of the last {}", words::count(self.window_games(), "game"));
        let chart = Chart::new(&title, "games played", &up)
            .percent()
            .across_to(tally.games().into())
            .line(&format!("won by {who}"), &points(self.win_rates()));
        if tally.draws() > 0 { chart.line("drawn", &points(self.draw_rates())) } else { chart }
    }
}

impl Show for Record {
    fn panel(&self) -> Panel {
        self.chart().panel()
    }
}
