//! A machine beside minimax: a card for each box in which the choice matters.

use super::drawing::{Drawing, fill, font};
use super::palette::{FAINT_INK, GREEN, PALE_GREEN, PALE_RED, RED, WHITE};
use super::{Panel, Show, look_of, place_of};
use crate::game::Game;
use crate::learn::{Agreement, ComparedBox, Comparison};
use crate::words;

/// Each of the two groups of boxes is drawn up to this many, the worst first.
const MOST_CARDS: usize = 24;
const CARDS_IN_A_ROW: usize = 6;

/// One compared box, in words and a picture.
struct Card {
    picture: Drawing,
    agreement: Agreement,
    heaviest: Vec<String>,
    best: Vec<String>,
    visits: u64,
}

impl Card {
    fn of<G: Game>(compared: &ComparedBox<G>) -> Card {
        let (game, look) = (&compared.position, look_of(&compared.position));
        let names = |moves: &[G::Move]| moves.iter().map(|each| game.move_name(*each)).collect();
        let marked = match compared.heaviest[..] {
            [only] => look.draw_small_move(place_of(game, only)),
            _ => None,
        };
        // Where the box has found one of several best moves, that is the one to name.
        let mut best = compared.best.clone();
        best.sort_by_key(|each| !compared.heaviest.contains(each));
        Card {
            picture: marked.unwrap_or_else(|| look.draw_small()),
            agreement: compared.agreement,
            heaviest: names(&compared.heaviest),
            best: names(&best),
            visits: compared.visits,
        }
    }

    fn draw(&self) -> Drawing {
        let (inside, edge, heading) = match self.agreement {
            Agreement::Agrees => (PALE_GREEN, GREEN, "✓ agrees"),
            Agreement::Differs => (PALE_RED, RED, "✗ differs"),
            _ => (WHITE, FAINT_INK, "? undecided"),
        };
        let short = |name: &String| words::shortened(name, 8);
        let heaviest = match &self.heaviest[..] {
            [] => "box: empty".to_string(),
            [only] => format!("box: {}", short(only)),
            _ => "box: a tie".to_string(),
        };
        let best = self.best.first().map_or_default(short);
        let best = format!("minimax: {best}{}", if self.best.len() > 1 { "…" } else { "" });
        let visits = words::count(self.visits, "visit");
        let told = format!("{}: {heading}, {heaviest}, {best}, {visits}", self.picture.description);
        let mut drawing = Drawing::new(138.0, 176.0, told);
        drawing.rect((1.0, 1.0), (136.0, 174.0), 8.0, fill(inside).stroke(edge, 2.0));
        drawing.text((69.0, 16.0), heading, font(15.0).bold().colour(edge));
        drawing.fit(&self.picture, (10.0, 29.0), (118.0, 86.0));
        drawing.text((69.0, 127.0), &heaviest, font(13.5));
        drawing.text((69.0, 144.0), &best, font(13.5));
        drawing.text((69.0, 162.0), &visits, font(13.0).colour(FAINT_INK));
        drawing
    }
}

impl<G: Game> Show for Comparison<G> {
    fn panel(&self) -> Panel {
        let mut panel = Panel::new();
        for (on_own_path, title) in [(true, "On its own path"), (false, "Off its own path")] {
            let mut group: Vec<&ComparedBox<G>> = self.boxes.iter().collect();
            group.retain(|each| {
                each.on_own_path == on_own_path && each.agreement != Agreement::NoChoice
            });
            if group.is_empty() {
                continue;
            }
            group.sort_by_key(|each| {
                (each.agreement == Agreement::Agrees, each.agreement == Agreement::Undecided)
            });
            let agreeing = group.iter().filter(|each| each.agreement == Agreement::Agrees).count();
            let all = words::count(group.len() as u64, "box");
            let cards: Vec<Drawing> =
                group.iter().take(MOST_CARDS).map(|each| Card::of(each).draw()).collect();
            panel = panel
                .title(&format!("{title}: agrees with minimax in {agreeing} of {all}"))
                .picture(&Drawing::grid_of(&cards, CARDS_IN_A_ROW));
            if group.len() > MOST_CARDS {
                panel = panel.caption(&format!("{MOST_CARDS} are drawn, the worst first."));
            }
        }
        panel.caption(&format!(
            "A box is on the machine's own path if an opponent can lead it there while it keeps to \
             its heaviest drawers. Not drawn: {} in which every move has the same result.",
            words::count(self.count(Agreement::NoChoice), "box")
        ))
    }
}
