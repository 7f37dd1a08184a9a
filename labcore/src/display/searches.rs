//! Pictures of searches: what one found, and a small tree with a search on its way through.

use super::drawing::{Drawing, Point, fill, font, stroke};
use super::looks::connect_four::with_advice;
use super::looks::{Look, look_of};
use super::palette::{BLUE, FAINT_INK, GREEN, HIGHLIGHT, INK, ORANGE, PAPER, PENCIL, RED, WHITE};
use super::{Panel, Show};
use crate::game::{Game, Outcome, Side};
use crate::search::trace::{Event, Knowledge, Node, Step, unfold};
use crate::search::{Estimate, Found, Solved};
use crate::words;
use std::fmt::Debug;

/// Room on the left for the words MAX and MIN.
const MARGIN: f64 = 62.0;

impl<Move: Debug> Show for Found<Move> {
    fn panel(&self) -> Panel {
        let outcome = match self.outcome {
            Outcome::Win(Side::First) => "the first side wins",
            Outcome::Win(Side::Second) => "the second side wins",
            Outcome::Draw => "a draw",
        };
        findings(&self.best, "value", format!("{}: {outcome}", signed(self.value)), self.nodes)
    }
}

impl<Move: Debug> Show for Estimate<Move> {
    fn panel(&self) -> Panel {
        let score = match (self.wins_in(), self.loses_in()) {
            (Some(moves), _) => format!("a certain win in {}", words::count(moves, "move")),
            (_, Some(moves)) => format!("a certain loss in {}", words::count(moves, "move")),
            _ => signed(self.score),
        };
        findings(&self.best, "score for the side to move", score, self.nodes)
    }
}

impl Show for Solved {
    fn panel(&self) -> Panel {
        let (board, moves) = (self.board, words::count(self.moves_left, "move"));
        let result = match self.outcome {
            Outcome::Win(side) => format!("{} wins", board.side_name(side)),
            Outcome::Draw => "it is a draw".to_string(),
        };
        let Some(best) = self.best else {
            return Panel::new()
                .text(&format!("The game is over: **{result}**."))
                .then(board.panel());
        };
        let mover = board.side_name(board.to_move());
        Panel::new()
            .text(&format!("With perfect play **{result}**, in {moves}. Both sides' moves count."))
            .picture(&with_advice(board.draw(), &board, best))
            .caption(&format!(
                "{mover} is to move, and no column is better than {best}. The solver visited {}.",
                words::count(self.nodes, "position")
            ))
    }
}

fn findings(best: &Option<impl Debug>, heading: &str, worth: String, nodes: u64) -> Panel {
    let best = best.as_ref().map_or("none: the game is over".into(), |best| format!("{best:?}"));
    let row = vec![best, worth, words::number(nodes)];
    Panel::new().table(&["best move", heading, "nodes visited"], &[row])
}

/// A value with a proper minus sign. The two ends of `i32` stand for the infinities.
pub(crate) fn signed(value: i32) -> String {
    match value {
        i32::MIN => "−∞".to_string(),
        i32::MAX => "+∞".to_string(),
        _ => value.to_string().replace('-', "−"),
    }
}

/// What may honestly be said of a node's value: "3", "≥3", "≤3", or nothing yet.
pub(crate) fn claim(known: &Knowledge) -> Option<String> {
    let value = known.value?;
    let sign = match (value == known.range.0, value == known.range.1) {
        (true, true) => "",
        (true, false) => "≥",
        (false, true) => "≤",
        (false, false) => return None,
    };
    Some(format!("{sign}{}", signed(value)))
}

/// A small game tree, laid out. MAX's nodes are square and MIN's are round.
pub(crate) struct SmallTree {
    pub(crate) nodes: Vec<Node>,
    /// What each node is called: a letter, or its position if that is a word or two.
    pub(crate) names: Vec<String>,
    /// Each node's position, for games that are played on a board.
    boards: Option<Vec<Drawing>>,
    centres: Vec<Point>,
    /// The width that each leaf has to itself.
    slot: f64,
    size: Point,
}

impl SmallTree {
    /// `None` if the tree is too big to draw.
    pub(crate) fn of<G: Game>(game: &G) -> Option<SmallTree> {
        let (nodes, positions) = unfold(game)?;
        let texts: Vec<String> = positions.iter().map(G::to_string).collect();
        let boards = texts[0].contains('\n');
        let boards =
            boards.then(|| positions.iter().map(|each| look_of(each).draw_small()).collect());
        Some(SmallTree::laid_out(nodes, texts, boards))
    }

    fn laid_out(nodes: Vec<Node>, texts: Vec<String>, boards: Option<Vec<Drawing>>) -> SmallTree {
        let leaves = nodes.iter().filter(|node| node.utility.is_some()).count() as f64;
        let slot = (740.0 / leaves).min(84.0);
        let is_name = |text: &String| text.len() <= 9 && text.contains(char::is_alphabetic);
        let names = match boards.is_none() && slot >= 60.0 && texts.iter().all(is_name) {
            true => texts,
            false => letters(&nodes),
        };
        let (top, drop) = if boards.is_some() { (92.0, 122.0) } else { (52.0, 84.0) };
        let mut across = vec![0.0; nodes.len()];
        spread(&nodes, 0, &mut 0.0, &mut across);
        let centre = |(node, x): (&Node, f64)| (MARGIN + slot * x, top + drop * node.depth as f64);
        let centres: Vec<Point> = nodes.iter().zip(across).map(centre).collect();
        let size = (MARGIN + slot * leaves + 70.0, centres[nodes.len() - 1].1 + 48.0);
        SmallTree { nodes, names, boards, centres, slot, size }
    }

    /// The bare tree, or the tree at one step of a search. `bounds` shows α and β.
    pub(crate) fn draw(&self, step: Option<&Step>, bounds: bool, description: &str) -> Drawing {
        let mut drawing = Drawing::new(self.size.0, self.size.1, description);
        let known = |at: usize| step.map_or(Knowledge::NONE, |step| step.known[at]);
        let now = step.filter(|step| step.event != Event::Done).map(|step| step.at);
        let path: Vec<usize> = std::iter::successors(now, |at| self.nodes[*at].parent).collect();
        self.label_levels(&mut drawing);
        for (at, node) in self.nodes.iter().enumerate() {
            let Some(parent) = node.parent else { continue };
            let ((x, y), (to_x, to_y)) = (self.centres[parent], self.centres[at]);
            let above =
                self.radius() + if self.boards.is_some() { self.board() + 4.0 } else { 2.0 };
            let ends = [(x, y + self.radius()), (to_x, to_y - above)];
            let chooser = known(parent);
            if known(at).cut_off {
                drawing.line(&ends, stroke(FAINT_INK, 1.4).dashed().opacity(0.5));
                if !chooser.cut_off {
                    cross_out(&mut drawing, ends);
                }
            } else if chooser.finished && chooser.is_exact() && chooser.best == Some(at) {
                drawing.arrow(ends[0], ends[1], GREEN, 3.6);
            } else {
                if path.contains(&at) {
                    drawing.line(&ends, stroke(HIGHLIGHT, 11.0));
                }
                drawing.line(&ends, stroke(INK, if path.contains(&at) { 2.6 } else { 1.3 }));
            }
        }
        for at in 0..self.nodes.len() {
            if now == Some(at) {
                let ring = fill(HIGHLIGHT).stroke(INK, 1.0);
                drawing.circle(self.centres[at], 1.55 * self.radius(), ring);
            }
            let opacity = if known(at).cut_off { 0.3 } else { 1.0 };
            drawing.svg(&format!(r#"<g opacity="{opacity}">"#));
            self.draw_node(&mut drawing, at, &known(at), step.is_some());
            drawing.svg("</g>");
        }
        for at in path.into_iter().filter(|at| bounds && self.nodes[*at].utility.is_none()) {
            let (x, y) = (self.centres[at].0 + 1.6 * self.radius(), self.centres[at].1);
            drawing.rect((x, y - 21.0), (70.0, 42.0), 6.0, fill(WHITE).stroke(FAINT_INK, 1.0));
            let Knowledge { alpha, beta, .. } = known(at);
            for (sign, bound, colour, down) in [("α", alpha, BLUE, -9.0), ("β", beta, ORANGE, 10.0)]
            {
                let text = format!("{sign} {}", signed(bound));
                drawing.text((x + 8.0, y + down), &text, font(17.0).bold().colour(colour).left());
            }
        }
        drawing
    }

    fn radius(&self) -> f64 {
        (0.45 * self.slot).min(22.0)
    }

    fn board(&self) -> f64 {
        (self.slot - 2.0).min(54.0)
    }

    fn label_levels(&self, drawing: &mut Drawing) {
        let choosers: Vec<usize> =
            (0..self.nodes.len()).filter(|at| self.nodes[*at].utility.is_none()).collect();
        for level in choosers.chunk_by(|a, b| self.nodes[*a].depth == self.nodes[*b].depth) {
            let is_max = self.nodes[level[0]].is_max;
            // In a game where a side may move twice running, a level can hold both kinds.
            if level.iter().all(|at| self.nodes[*at].is_max == is_max) {
                let (word, colour) = if is_max { ("MAX", BLUE) } else { ("MIN", ORANGE) };
                let at = (12.0, self.centres[level[0]].1);
                drawing.text(at, word, font(16.0).bold().colour(colour).left());
            }
        }
    }

    fn draw_node(&self, drawing: &mut Drawing, at: usize, known: &Knowledge, searching: bool) {
        let (node, (x, y), r) = (&self.nodes[at], self.centres[at], self.radius());
        let (corner, size) = ((x - r, y - r), (2.0 * r, 2.0 * r));
        let unseen = searching && !known.visited;
        match node.utility {
            Some(_) if unseen => drawing.rect(corner, size, 9.0, fill(PAPER).stroke(PENCIL, 1.5)),
            Some(_) => drawing.rect(corner, size, 9.0, fill(PENCIL).stroke(FAINT_INK, 1.0)),
            None if node.is_max => drawing.rect(corner, size, 2.0, fill(WHITE).stroke(BLUE, 3.0)),
            None => drawing.circle((x, y), r + 1.0, fill(WHITE).stroke(ORANGE, 3.0)),
        }
        let text = node.utility.map(signed).or_else(|| claim(known)).unwrap_or_default();
        let letters = font(r * (2.5 / text.chars().count() as f64).min(0.9));
        drawing.text(
            (x, y),
            &text,
            if unseen { letters.colour(FAINT_INK) } else { letters.bold() },
        );
        if let Some(boards) = &self.boards {
            let side = self.board();
            drawing.fit(&boards[at], (x - side / 2.0, y - r - side - 3.0), (side, side));
        }
        let (name, small) = (&self.names[at], font((0.68 * r).max(11.0)).bold());
        match node.utility {
            Some(_) => drawing.text((x, y + r + 14.0), name, small),
            // Beside its node, a long name would run into the next one. Below, it covers branches.
            None if name.len() > 2 => {
                let width = 8.5 * name.len() as f64;
                let corner = (x - width / 2.0, y + r + 5.0);
                drawing.rect(corner, (width, 17.0), 4.0, fill(PAPER).opacity(0.9));
                drawing.text((x, y + r + 14.0), name, small);
            }
            None => drawing.text((x - r - 6.0, y - 0.6 * r), name, small.right()),
        }
    }
}

/// A, B, C… for the nodes with a choice. A leaf is known by its number.
fn letters(nodes: &[Node]) -> Vec<String> {
    let rounds = (1..).map(|round| if round == 1 { String::new() } else { format!("{round}") });
    let mut names = rounds.flat_map(|round| ('A'..='Z').map(move |sign| format!("{sign}{round}")));
    let name = |node: &Node| if node.utility.is_none() { names.next() } else { None };
    nodes.iter().map(name).map(Option::unwrap_or_default).collect()
}

/// Leaves stand in a row, one slot each, and every other node stands midway over its children.
fn spread(nodes: &[Node], at: usize, leaves_so_far: &mut f64, across: &mut [f64]) {
    let children = &nodes[at].children;
    children.iter().for_each(|child| spread(nodes, *child, leaves_so_far, across));
    across[at] = match (children.first(), children.last()) {
        (Some(first), Some(last)) => (across[*first] + across[*last]) / 2.0,
        _ => {
            *leaves_so_far += 1.0;
            *leaves_so_far - 0.5
        }
    };
}

fn cross_out(drawing: &mut Drawing, [from, to]: [Point; 2]) {
    let (x, y) = (0.4 * from.0 + 0.6 * to.0, 0.4 * from.1 + 0.6 * to.1);
    for slant in [7.0, -7.0] {
        drawing.line(&[(x - 7.0, y - slant), (x + 7.0, y + slant)], stroke(RED, 3.5));
    }
}
