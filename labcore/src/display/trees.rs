//! Game trees: an unfolded tree, its size, and one branch with minimax's verdicts.

mod branches;

pub(crate) use branches::{NodePicture, TreeLayout};

use super::drawing::{Drawing, fill, font};
use super::palette::{FAINT_INK, GREEN, HIGHLIGHT, INK, PAPER, PURPLE, WHITE};
use super::{Chart, Panel, Show, as_typed, look_of, place_of, verdict};
use crate::game::{Game, Side};
use crate::search::{JudgedLine, TreeCount};
use crate::words;

/// A longer line is shown by its first moves.
const MOST_CARDS: usize = 48;
const CARD: (f64, f64) = (164.0, 214.0);
const CARDS_IN_A_ROW: usize = 5;

impl Show for TreeCount {
    fn panel(&self) -> Panel {
        let name = |side: Side| as_typed(&self.sides[side.index()]);
        let won = |side: Side| (format!("{} wins", name(side)), self.wins(side));
        let mut figures = vec![
            ("Nodes".to_string(), self.nodes),
            ("Different positions".to_string(), self.positions),
            ("Games".to_string(), self.games),
            won(Side::First),
            won(Side::Second),
        ];
        figures.extend((self.draws > 0).then(|| ("Draws".to_string(), self.draws)));
        let headings: Vec<&str> = figures.iter().map(|(name, _)| name.as_str()).collect();
        let row = figures.iter().map(|(_, figure)| words::number(*figure)).collect();
        let (lengths, games): (Vec<u32>, Vec<f64>) =
            self.lengths.iter().map(|(length, games)| (*length, *games as f64)).unzip();
        let chart = Chart::new("How long the games are", "moves in the game", "games")
            .categories(&lengths)
            .bars("games of this length", &games);
        Panel::new().table(&headings, &[row]).then(chart.panel())
    }
}

/// One position of a judged line.
struct Card {
    picture: Drawing,
    mover: String,
    /// What perfect play brings the mover: +1, 0 or −1.
    score: i32,
    /// The move made here, and a remark on it.
    chosen: String,
    remark: &'static str,
    starred: bool,
}

impl Card {
    fn draw(&self) -> Drawing {
        let (colour, fate) = match self.score {
            1 => (GREEN, "the mover wins"),
            0 => (FAINT_INK, "a draw"),
            _ => (PURPLE, "the mover loses"),
        };
        let star = if self.starred { "★ " } else { "" };
        let chosen = format!("{star}{}", words::shortened(&self.chosen, 16));
        let told = format!("{} to move, {fate}: {chosen} {}", self.mover, self.remark);
        let mut drawing = Drawing::new(CARD.0, CARD.1, told.trim_end());
        let middle = CARD.0 / 2.0;
        drawing.rect((4.0, 4.0), (CARD.0 - 8.0, 164.0), 8.0, fill(colour));
        drawing.rect((8.0, 8.0), (CARD.0 - 16.0, 134.0), 5.0, fill(PAPER));
        drawing.text((middle, 20.0), &format!("{} to move", self.mover), font(14.0));
        drawing.fit(&self.picture, (14.0, 31.0), (CARD.0 - 28.0, 108.0));
        drawing.text((middle, 155.0), fate, font(15.0).bold().colour(WHITE));
        if self.starred {
            drawing.rect((18.0, 172.0), (CARD.0 - 36.0, 24.0), 12.0, fill(HIGHLIGHT));
        }
        drawing.text((middle, 184.0), &chosen, font(16.0).bold());
        drawing.text((middle, 204.0), self.remark, font(13.0).colour(INK));
        drawing
    }
}

fn row_of(cards: &[Card]) -> Drawing {
    let cards: Vec<Drawing> = cards.iter().map(Card::draw).collect();
    Drawing::grid_of(&cards, CARDS_IN_A_ROW)
}

impl Drawing {
    /// Pictures of one size, so many to a row, as a single picture.
    pub(crate) fn grid_of(cards: &[Drawing], in_a_row: usize) -> Drawing {
        let (width, height) =
            cards.first().map_or((0.0, 0.0), |card| (card.width + 6.0, card.height + 6.0));
        let told: Vec<&str> = cards.iter().map(|card| card.description.as_str()).collect();
        let mut drawing = Drawing::new(
            10.0 + width * cards.len().min(in_a_row) as f64,
            10.0 + height * cards.len().div_ceil(in_a_row) as f64,
            told.join(". "),
        );
        for (place, card) in cards.iter().enumerate() {
            let (column, row) = ((place % in_a_row) as f64, (place / in_a_row) as f64);
            drawing.place(card, (8.0 + width * column, 8.0 + height * row), 1.0);
        }
        drawing
    }
}

impl<G: Game> Show for JudgedLine<G> {
    fn panel(&self) -> Panel {
        let (turns, end, mistakes) =
            (self.played.history(), self.played.position(), self.mistakes());
        let card = |place: usize| {
            let turn = turns.get(place);
            let game = turn.map_or(&end, |turn| &turn.position);
            let look = look_of(game);
            let marked = turn.and_then(|turn| look.draw_small_move(place_of(game, turn.chosen)));
            let score = self.outcomes[place].score(game.to_move());
            let starred = self.key_move() == Some(place);
            let last_word = if self.played.is_over() { "game over" } else { "…" };
            Card {
                picture: marked.unwrap_or_else(|| look.draw_small()),
                mover: game.side_name(game.to_move()),
                score,
                chosen: turn.map_or(last_word.to_string(), |turn| game.move_name(turn.chosen)),
                remark: match (mistakes.contains(&place), score) {
                    (true, 1) => "✗ throws the win away",
                    (true, _) => "✗ throws the draw away",
                    _ if starred => "the key move",
                    _ => "",
                },
                starred,
            }
        };
        let cards: Vec<Card> = (0..=turns.len()).take(MOST_CARDS).map(card).collect();
        let mut panel = Panel::new().picture(&row_of(&cards));
        if turns.len() >= MOST_CARDS {
            let all = words::count(turns.len() as u64, "move");
            panel = panel.caption(&format!("The first {MOST_CARDS} of {all}."));
        }
        match verdict(&self.played) {
            Some(verdict) => panel.text(&verdict),
            None => panel,
        }
    }
}
