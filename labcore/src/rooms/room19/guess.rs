//! Guessing the equilibrium, for points.

use super::{ROOM, expected_payoff, percentages};
use crate::rooms::prelude::*;

const NAME: &str = "equilibrium";
const FULL_MARKS: u32 = 15;

fn score(percent: u32) -> u32 {
    ROOM.asks(NAME).points_for(&percent.to_string()).unwrap_or(0)
}

pub(super) fn has_guessed(progress: &Progress) -> bool {
    progress.answer(NAME).is_some()
}

pub(super) struct Guess {
    progress: Progress,
    percent: u32,
}

/// A guess as it is kept in the room's progress, such as "60%".
fn read(answer: &str) -> Option<u32> {
    answer.trim_end_matches('%').parse().ok().filter(|percent| *percent <= 100)
}

impl Guess {
    pub(super) fn new(progress: Progress) -> Guess {
        let latest = progress.answer(NAME).and_then(|answer| read(&answer.latest.id));
        Guess { progress, percent: latest.unwrap_or(30) }
    }
}

fn reply(percent: u32) -> Panel {
    let p = f64::from(percent) / 100.0;
    let [insisting, giving_in] = [1.0, 0.0].map(|friend| expected_payoff(friend, p));
    let (tone, advice) = match score(percent) {
        FULL_MARKS => (Tone::Good, "At exactly 2/3 the two are equal. That is the equilibrium."),
        _ if insisting > giving_in => (Tone::Plain, "They would rather insist. Try again."),
        _ => (Tone::Plain, "They would rather give in. Try again."),
    };
    let text = format!(
        "**{} points** for {percent}%. Your friend then gets {insisting:.2} by insisting and \
         {giving_in:.2} by giving in. {advice}",
        score(percent)
    );
    Panel::new().note(tone, &text)
}

impl View for Guess {
    fn view(&self) -> Panel {
        let shown = format!("{}%", self.percent);
        let mut panel = Panel::new()
            .title(&ROOM.asks(NAME).prompt)
            .slider("guess", "Your guess", &percentages(), self.percent.into(), &shown)
            .buttons([button("send", "That is my guess")]);
        if let Some(answer) = self.progress.answer(NAME) {
            panel = panel.then(read(&answer.latest.id).map_or_default(reply));
            if let Some(first) = read(&answer.first.id).filter(|_| answer.tries > 1) {
                let points = score(first);
                panel = panel.caption(&format!("Your first guess, {first}%, scored {points}."));
            }
        }
        panel.then(self.progress.warning())
    }

    fn act(&mut self, _id: &str) {
        let right = score(self.percent) == FULL_MARKS;
        self.progress.give_value(ROOM.asks(NAME), &format!("{}%", self.percent), right);
    }

    fn slide(&mut self, _id: &str, value: f64) {
        self.percent = value as u32;
    }
}
