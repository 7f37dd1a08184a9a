//! A review to click through: a chart of who was winning, and the board at any move.

use super::verdicts::{Mistake, Verdicts};
use crate::display::looks::connect_four::with_advice;
use crate::rooms::prelude::*;

/// The chart's edges, without its labels.
const LEFT: f64 = 118.0;
const RIGHT: f64 = 716.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 124.0;
const LANES: [(Outcome, &str); 3] =
    [(Outcome::Win(X), "X can win"), (Outcome::Draw, "a draw"), (Outcome::Win(O), "O can win")];

pub(super) struct Review {
    played: Match<ConnectFour>,
    verdicts: Verdicts,
    /// A line to go under the headline, such as who played which side.
    note: Option<String>,
    /// How many moves have been made on the board that is on show.
    shown: usize,
}

impl Review {
    pub(super) fn new(played: &Match<ConnectFour>) -> Review {
        let verdicts = Verdicts::on(played);
        let shown =
            verdicts.turning_point().map_or(played.history().len(), |mistake| mistake.number);
        Review { played: played.clone(), verdicts, note: None, shown }
    }

    pub(super) fn noting(self, note: String) -> Review {
        Review { note: Some(note), ..self }
    }

    fn length(&self) -> usize {
        self.played.history().len()
    }

    fn name(&self, side: Side) -> String {
        self.played.position().side_name(side)
    }

    fn mover(&self, number: usize) -> String {
        self.name(self.played.history()[number - 1].side)
    }

    fn mistake_on_show(&self) -> Option<Mistake> {
        self.verdicts.mistakes.iter().find(|mistake| mistake.number == self.shown).copied()
    }

    fn headline(&self) -> String {
        let early = self.verdicts.too_early();
        match self.verdicts.turning_point() {
            Some(Mistake { number, had_a_win, .. }) => format!(
                "{} threw away the {} on move {number} of {}.",
                self.mover(number),
                if had_a_win { "win" } else { "draw" },
                self.length()
            ),
            None if self.length() == 0 => "No moves have been made yet.".to_string(),
            None if early == self.length() => {
                "It is too early to judge any of these moves.".to_string()
            }
            None if early == 0 => "Neither side made a mistake.".to_string(),
            None => format!(
                "Nothing was thrown away after move {early}. Before that, it is too early to tell."
            ),
        }
    }

    fn status(&self) -> String {
        let prospects = match self.verdicts.outcomes[self.shown] {
            None => "It is too early to tell who is winning.".to_string(),
            Some(outcome)
                if self.shown == self.length() && self.played.position().outcome().is_some() =>
            {
                match outcome {
                    Outcome::Win(side) => format!("{} has won.", self.name(side)),
                    Outcome::Draw => "The game is drawn.".to_string(),
                }
            }
            Some(Outcome::Win(side)) => format!("{} can force a win.", self.name(side)),
            Some(Outcome::Draw) => "Perfect play would draw.".to_string(),
        };
        let Some(turn) = self.played.history()[..self.shown].last() else {
            return format!("The start. {prospects}");
        };
        let made =
            format!("Move {}. {}: column {}.", self.shown, self.mover(self.shown), turn.chosen);
        match self.mistake_on_show() {
            Some(Mistake { had_a_win, better, .. }) => {
                let kept = if had_a_win { "win" } else { "draw" };
                format!(
                    "{made} {prospects} **That was a mistake:** column {better} would have kept the {kept}."
                )
            }
            None => format!("{made} {prospects}"),
        }
    }

    fn board(&self) -> Drawing {
        let turns = self.played.history();
        let Some(turn) = turns[..self.shown].last() else {
            return turns.first().map_or(self.played.position(), |turn| turn.position).draw();
        };
        let drawing = turn.position.draw_result(place_of(&turn.position, turn.chosen));
        match self.mistake_on_show() {
            Some(mistake) => with_advice(drawing, &turn.position, mistake.better),
            None => drawing,
        }
    }

    /// The strip of the chart that belongs to the position after so many moves.
    fn spot(&self, number: usize) -> Spot {
        let width = (RIGHT - LEFT) / (self.length() + 1) as f64;
        let label = if number == 0 { "The start".to_string() } else { format!("Move {number}") };
        let corner = (LEFT + width * number as f64, TOP);
        Spot { id: format!("move-{number}"), label, corner, size: (width, BOTTOM - TOP) }
    }

    fn across(&self, number: usize) -> f64 {
        let Spot { corner, size, .. } = self.spot(number);
        corner.0 + size.0 / 2.0
    }

    fn point(&self, number: usize) -> Option<Point> {
        Some((self.across(number), lane(self.verdicts.outcomes[number]?)))
    }

    fn chart(&self) -> Drawing {
        let mistakes = self.verdicts.mistakes.iter().map(|each| format!("move {}", each.number));
        let description = format!(
            "Who can force a win, move by move. Mistakes: {}.",
            words::list(mistakes, "and")
        );
        let mut drawing = Drawing::new(RIGHT + 14.0, BOTTOM + 30.0, description);
        for (outcome, name) in LANES {
            drawing.text((LEFT - 12.0, lane(outcome)), name, font(16.0).bold().right());
            drawing.line(&[(LEFT, lane(outcome)), (RIGHT, lane(outcome))], stroke(PENCIL, 1.5));
        }
        let unknown = self.verdicts.outcomes.iter().filter(|outcome| outcome.is_none()).count();
        let fog = self.spot(unknown).corner.0 - LEFT;
        drawing.rect((LEFT, TOP), (fog, BOTTOM - TOP), 6.0, fill(PENCIL));
        let Spot { corner, size, .. } = self.spot(self.shown);
        drawing.rect(corner, size, 4.0, fill(HIGHLIGHT).stroke(INK, 1.0).opacity(0.8));
        let label: &[&str] = match fog {
            40.0.. => &["too", "early", "to tell"],
            1.0.. => &["", "?"],
            _ => &[],
        };
        for (line, word) in label.iter().enumerate() {
            drawing.text((LEFT + fog / 2.0, 50.0 + 18.0 * line as f64), word, font(14.0));
        }
        let points: Vec<Point> =
            (0..=self.length()).filter_map(|number| self.point(number)).collect();
        if points.len() > 1 {
            drawing.line(&points, stroke(BLUE, 3.0));
        }
        points.into_iter().for_each(|point| drawing.circle(point, 3.5, fill(BLUE)));
        for (x, y) in self.verdicts.mistakes.iter().filter_map(|each| self.point(each.number)) {
            drawing.circle((x, y), 9.0, fill(RED));
            drawing.text((x, y), "!", font(14.0).bold().colour(WHITE));
        }
        let small = font(14.0).colour(FAINT_INK);
        drawing.text((LEFT - 12.0, BOTTOM + 14.0), "after move", small.right());
        for number in (0..=self.length()).step_by(5) {
            drawing.text((self.across(number), BOTTOM + 14.0), &number.to_string(), small);
        }
        drawing
    }

    /// Each button's id and label, with the move that it leads to if there is one.
    fn jumps(&self) -> [(&'static str, &'static str, Option<usize>); 4] {
        let mistakes = || self.verdicts.mistakes.iter().map(|mistake| mistake.number);
        [
            ("back", "Back", self.shown.checked_sub(1)),
            ("next", "Next", Some(self.shown + 1).filter(|next| *next <= self.length())),
            ("earlier", "Earlier mistake", mistakes().rfind(|number| *number < self.shown)),
            ("later", "Later mistake", mistakes().find(|number| *number > self.shown)),
        ]
    }
}

/// How far down the chart an outcome lies.
fn lane(outcome: Outcome) -> f64 {
    (TOP + BOTTOM) / 2.0 - 38.0 * f64::from(outcome.score(X))
}

impl View for Review {
    fn view(&self) -> Panel {
        let spots: Vec<Spot> = (0..=self.length()).map(|number| self.spot(number)).collect();
        let mut notes = vec!["Click the chart to see any move. Each ! is a mistake.".to_string()];
        if let early @ 1.. = self.verdicts.too_early() {
            notes.push(format!(
                "Up to move {early} it is too early to tell, so there may be others."
            ));
        }
        let forfeit = self
            .played
            .forfeit()
            .map(|why| Panel::new().note(Tone::Plain, &format!("The game ended early: {why}")));
        Panel::new()
            .title(&self.headline())
            .then(self.note.as_ref().map_or_default(|note| Panel::new().text(note)))
            .clickable(&self.chart(), &spots)
            .caption(&notes.join(" "))
            .then(forfeit.unwrap_or_default())
            .buttons(self.jumps().map(|(id, label, to)| button(id, label).enabled(to.is_some())))
            .status(&self.status())
            .picture(&self.board())
    }

    fn act(&mut self, id: &str) {
        let jump = self.jumps().into_iter().find(|jump| jump.0 == id).and_then(|(.., to)| to);
        self.shown = jump.or(number_in(id, "move")).unwrap_or(self.shown);
    }
}
