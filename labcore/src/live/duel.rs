//! The state behind a board: you against one opponent, game after game.

use super::{Motion, View};
use crate::display::drawing::{Drawing, fill, stroke};
use crate::display::palette::{BLUE, HIGHLIGHT};
use crate::display::{Panel, Spot, Tone, as_typed, button, draw_match, look_of};
use crate::game::{Dice, Fault, Game, Match, Outcome, Player, Side};
use crate::learn::Matchboxes;
use crate::{guard, words};
use std::any::Any;

pub(crate) type Addition<G> = Box<dyn Fn(&Duel<G>) -> Panel + Send>;
pub(crate) type Ending<G> = Box<dyn Fn(&Duel<G>) + Send>;

pub(crate) struct Duel<G: Game> {
    pub(super) start: G,
    pub(crate) opponent: Player<G>,
    pub(crate) you: Side,
    pub(crate) played: Match<G>,
    /// Each finished game, with the side that you had in it.
    pub(crate) finished: Vec<(Match<G>, Side)>,
    pub(super) dice: Dice,
    pub(super) swap_sides: bool,
    /// The clicks so far of a move that takes several, such as a pawn and then its square.
    pending: Vec<Spot>,
    /// Why the opponent could not go on, or learn.
    problem: Option<String>,
    /// A room's own picture of the game, in place of the usual one.
    pub(super) picture: Option<fn(&Match<G>) -> Drawing>,
    /// What a room shows under the board, in place of a machine's boxes.
    pub(super) below: Option<Addition<G>>,
    pub(super) after_game: Option<Ending<G>>,
}

impl<G: Game> Duel<G> {
    pub(super) fn new(start: &G, opponent: Player<G>) -> Duel<G> {
        Duel {
            start: start.clone(),
            opponent,
            you: start.to_move(),
            played: Match::new(start),
            finished: Vec::new(),
            dice: Dice::new(0),
            swap_sides: false,
            pending: Vec::new(),
            problem: None,
            picture: None,
            below: None,
            after_game: None,
        }
    }

    /// Your wins, draws and losses.
    pub(crate) fn score(&self) -> [u32; 3] {
        let yours =
            self.finished.iter().filter_map(|(game, you)| Some(game.outcome()?.score(*you)));
        [1, 0, -1].map(|score| yours.clone().filter(|each| *each == score).count() as u32)
    }

    fn goes_on(&self) -> bool {
        !self.played.is_over() && self.problem.is_none()
    }

    pub(super) fn is_your_turn(&self) -> bool {
        self.goes_on() && self.played.position().to_move() == self.you
    }

    pub(super) fn new_game(&mut self) {
        if self.swap_sides && self.played.is_over() {
            self.you = self.you.other();
        }
        self.played = Match::new(&self.start);
        self.pending.clear();
        self.problem = None;
    }

    pub(super) fn advance(&mut self, answer: Result<G::Move, Fault>) {
        self.pending.clear();
        self.played.advance(answer);
        if self.played.is_over() {
            self.finished.push((self.played.clone(), self.you));
            let learnt = guard::catch(|| self.opponent.game_over(&self.played, self.you.other()));
            self.problem = learnt.err().map(|trouble| format!("The learning {trouble}"));
            if let Some(after_game) = &self.after_game {
                after_game(self);
            }
        }
    }

    /// Each of your moves, with the clicks that make it.
    fn your_moves(&self) -> Vec<(G::Move, Vec<Spot>)> {
        let game = self.played.position();
        let look = look_of(&game);
        let moves = if self.is_your_turn() { game.moves() } else { Vec::new() };
        let clicks = |place| if self.picture.is_some() { Vec::new() } else { look.clicks(place) };
        moves.into_iter().enumerate().map(|(place, each)| (each, clicks(place))).collect()
    }

    fn board(&self) -> Panel {
        let picture = self.picture.unwrap_or(draw_match);
        let mut drawing = picture(&self.played);
        // The picture keeps its size as the game goes on, so that the buttons stay where they are.
        let first = picture(&Match::new(&self.start));
        drawing.width = drawing.width.max(first.width);
        drawing.height = drawing.height.max(first.height);
        let paths = self.your_moves().into_iter().map(|(_, clicks)| clicks).collect();
        offer_spots(drawing, paths, &self.pending)
    }

    fn status(&self) -> String {
        let (game, opponent) = (self.played.position(), as_typed(self.opponent.name()));
        let last = self.played.history().last().map_or_default(|turn| {
            let who = if turn.side == self.you { "You" } else { &opponent };
            format!("{who}: {}. ", as_typed(turn.position.move_name(turn.chosen)))
        });
        let why = match (&self.played.fault, game.ending()) {
            (Some(_), _) => {
                format!(" ({} resigns)", as_typed(words::mid_sentence(self.opponent.name())))
            }
            (None, Some(ending)) => format!(" ({})", as_typed(ending)),
            (None, None) => String::new(),
        };
        match self.played.outcome() {
            Some(Outcome::Win(side)) if side == self.you => format!("{last}**You win**{why}."),
            Some(Outcome::Win(_)) => format!("{last}**{opponent} wins**{why}."),
            Some(Outcome::Draw) => format!("{last}**A draw**{why}."),
            None if self.problem.is_some() => format!("{last}The game cannot go on."),
            None if self.is_your_turn() => format!("{last}**Your turn.**"),
            None => format!("{last}{opponent} is thinking…"),
        }
    }

    fn machine(&self) -> Option<&Matchboxes<G>> {
        (self.opponent.learner.as_deref()? as &dyn Any).downcast_ref()
    }
}

fn move_id(chosen: impl std::fmt::Debug) -> String {
    format!("move-{chosen:?}")
}

/// Makes clickable whatever begins a move, or continues the one that has been begun.
fn offer_spots(mut drawing: Drawing, paths: Vec<Vec<Spot>>, pending: &[Spot]) -> Panel {
    let mut spots: Vec<Spot> = Vec::new();
    let onward = paths.iter().filter(|path| !pending.is_empty() && path.starts_with(pending));
    for next in onward.filter_map(|path| path.get(pending.len())) {
        let centre = (next.corner.0 + next.size.0 / 2.0, next.corner.1 + next.size.1 / 2.0);
        let radius = 0.42 * next.size.0.min(next.size.1);
        drawing.circle(centre, radius, fill(HIGHLIGHT).opacity(0.35));
        drawing.circle(centre, radius, stroke(BLUE, 3.0).dashed());
        spots.push(next.clone());
    }
    for held in pending {
        drawing.rect(held.corner, held.size, 6.0, stroke(BLUE, 4.0));
    }
    for first in paths.iter().filter_map(|path| path.first()) {
        if !spots.contains(first) {
            spots.push(first.clone());
        }
    }
    Panel::new().clickable(&drawing, &spots)
}

impl<G: Game> View for Duel<G> {
    fn view(&self) -> Panel {
        let game = self.played.position();
        let mut buttons = Vec::new();
        if self.picture.is_some() || look_of(&game).wants_buttons() {
            // While the game is short of moves, the opening's buttons stay in place, greyed.
            let (legal, opening) = (game.moves(), self.start.moves());
            let keep_opening = legal.iter().all(|each| opening.contains(each));
            let (named_by, shown) =
                if keep_opening { (&self.start, opening) } else { (&game, legal.clone()) };
            buttons.extend(shown.into_iter().map(|each| {
                let is_legal = legal.contains(&each);
                let name = if is_legal { &game } else { named_by }.move_name(each);
                button(move_id(each), as_typed(name))
                    .for_a_move()
                    .enabled(is_legal && self.is_your_turn())
            }));
        }
        let begun = !self.played.history().is_empty() || !self.goes_on();
        buttons.push(button("new-game", "New game").enabled(begun));

        let [won, drawn, lost] = self.score();
        let drawn = if drawn > 0 { format!(", drawn {drawn}") } else { String::new() };
        let seat = match game.side_name(self.you) {
            name if name == self.you.to_string() => name.to_lowercase(),
            name => name,
        };
        let opponent = words::mid_sentence(self.opponent.name());
        let score = format!("You play {seat} against {opponent}. Won {won}{drawn}, lost {lost}.");
        let mut panel = Panel::new()
            .status(&self.status())
            .then(self.board())
            .buttons(buttons)
            .caption(&as_typed(score));
        if let Some(problem) = &self.problem {
            panel = panel.note(Tone::Bad, &as_typed(problem));
        }
        match (&self.below, self.machine()) {
            (Some(below), _) => panel.then(below(self)),
            (None, Some(machine)) => panel.then(machine.boxes_used(&self.played, self.you.other())),
            (None, None) => panel,
        }
    }

    fn act(&mut self, id: &str) {
        let moves = self.your_moves();
        let continues = |so_far: &[Spot]| {
            moves.iter().find_map(|(chosen, path)| {
                let next = path.strip_prefix(so_far)?.first()?;
                (next.id == id).then(|| (*chosen, path[..=so_far.len()].to_vec(), path.len()))
            })
        };
        if let Some((chosen, clicks, needed)) = continues(&self.pending).or_else(|| continues(&[]))
        {
            if clicks.len() == needed {
                self.advance(Ok(chosen));
            } else {
                self.pending = clicks;
            }
        } else if let Some((chosen, _)) = moves.iter().find(|(each, _)| move_id(*each) == id) {
            self.advance(Ok(*chosen));
        } else {
            self.new_game();
        }
    }

    fn motion(&self) -> Motion {
        if self.goes_on() && !self.is_your_turn() { Motion::Pause(650) } else { Motion::Still }
    }

    fn step(&mut self) {
        match self.opponent.ask_in_time(&self.played.position(), &mut self.dice) {
            answer @ (Ok(_) | Err(Fault::Resigned)) => self.advance(answer),
            Err(fault) => self.problem = Some(format!("{} {fault}", self.opponent.name())),
        }
    }
}
