//! Tree search by playouts, also called Monte Carlo tree search, from top to bottom.
//!
//! Each round walks down the most promising branches, adds one position to the tree, guesses what
//! that is worth, and tells every branch on the way. A [`Guide`] says what is promising, and makes
//! the guess: by playing on at random here, and by asking a network in `learn/self_taught.rs`.

use crate::game::{Dice, Game, IntoPlayer, LONGEST_GAME, Player, Side};
use crate::{guard, words};
use rand::RngExt;
use std::ops::Range;

const MOST_ROUNDS: u32 = 200_000;

/// A move in the tree, and what the rounds have found out about it.
#[derive(Clone)]
pub(crate) struct Branch<Move> {
    /// The root is the only one without.
    pub(crate) chosen: Option<Move>,
    pub(crate) mover: Side,
    pub(crate) visits: u32,
    /// What those visits brought the mover in all. Each brings from −1 to 1.
    pub(crate) points: f64,
    /// How good it looked before any visit, from 0 to 1.
    pub(crate) hunch: f64,
    /// Whether a round has found that this move ends the game with a win for the mover.
    wins_at_once: bool,
    /// Where the replies to it are, in the tree's list.
    pub(crate) replies: Range<usize>,
}

impl<Move> Branch<Move> {
    fn new(chosen: Option<Move>, mover: Side) -> Branch<Move> {
        Branch {
            chosen,
            mover,
            visits: 0,
            points: 0.0,
            hunch: 0.0,
            wins_at_once: false,
            replies: 0..0,
        }
    }

    pub(crate) fn average(&self) -> f64 {
        self.points / f64::from(self.visits.max(1))
    }
}

pub(crate) trait Guide<G: Game> {
    /// Gives each move of a new position its hunch, and guesses the position's worth to its mover.
    fn judge(&mut self, game: &G, moves: &mut [Branch<G::Move>]) -> f64;

    /// How much a branch deserves the next visit, when its position has had `total`.
    fn promise(&self, branch: &Branch<G::Move>, total: f64) -> f64;
}

pub(crate) struct Tree<G: Game> {
    pub(crate) start: G,
    /// The root comes first.
    pub(crate) branches: Vec<Branch<G::Move>>,
    /// The way down that the latest round took.
    pub(crate) path: Vec<usize>,
}

impl<G: Game> Tree<G> {
    /// The tree after so many rounds. The game must not be over.
    pub(crate) fn grown(start: &G, rounds: u32, guide: &mut impl Guide<G>) -> Tree<G> {
        let root = Branch::new(None, start.to_move().other());
        let mut tree = Tree { start: start.clone(), branches: vec![root], path: vec![0] };
        tree.expand_and_judge(start, guide);
        for _ in 0..rounds {
            guard::alive();
            let leaf = tree.select(guide);
            let worth = tree.expand_and_judge(&leaf, guide);
            tree.back_up(leaf.to_move(), worth);
        }
        tree
    }

    /// Walks down to a position that is new, or at which the game is over.
    pub(crate) fn select(&mut self, guide: &impl Guide<G>) -> G {
        let (mut game, mut here) = (self.start.clone(), 0);
        self.path.truncate(1);
        while !self.branches[here].replies.is_empty() {
            let total = f64::from(self.branches[here].visits.max(1));
            let mut best = None;
            for reply in self.branches[here].replies.clone() {
                // The hunch breaks ties. The order of the moves would favour one side of a board.
                let branch = &self.branches[reply];
                let rank = (guide.promise(branch, total), branch.hunch);
                if best.is_none_or(|best| rank > best) {
                    (best, here) = (Some(rank), reply);
                }
            }
            game = game.after(self.branches[here].chosen.expect("only the root has no move"));
            self.path.push(here);
        }
        game
    }

    /// Puts the leaf's moves into the tree, and says what it is worth to the side to move there.
    pub(crate) fn expand_and_judge(&mut self, leaf: &G, guide: &mut impl Guide<G>) -> f64 {
        let mover = leaf.to_move();
        let (here, first) = (self.path[self.path.len() - 1], self.branches.len());
        if let Some(outcome) = leaf.outcome() {
            self.branches[here].wins_at_once = outcome.score(self.branches[here].mover) > 0;
            return outcome.score(mover).into();
        }
        let moves = guard::moves_of(leaf).into_iter();
        self.branches.extend(moves.map(|chosen| Branch::new(Some(chosen), mover)));
        self.branches[here].replies = first..self.branches.len();
        guide.judge(leaf, &mut self.branches[first..])
    }

    /// Tells each branch on the path. What is good for one side is bad for the other.
    pub(crate) fn back_up(&mut self, side: Side, worth: f64) {
        for place in &self.path {
            let branch = &mut self.branches[*place];
            branch.visits += 1;
            branch.points += if branch.mover == side { worth } else { -worth };
        }
    }

    pub(crate) fn first_moves(&self) -> &[Branch<G::Move>] {
        &self.branches[self.branches[0].replies.clone()]
    }

    /// A move that was seen to win at once, or else the move with most visits. A high average from
    /// few visits may be luck.
    pub(crate) fn best(&self) -> Option<G::Move> {
        let merit = |branch: &Branch<G::Move>| f64::from(branch.visits) + branch.hunch;
        let compare = |a: &&Branch<G::Move>, b: &&Branch<G::Move>| {
            a.wins_at_once.cmp(&b.wins_at_once).then(merit(a).total_cmp(&merit(b)))
        };
        self.first_moves().iter().max_by(compare)?.chosen
    }
}

/// Finishes the game at random, and gives +1 if the first side won, −1 if it lost, and 0 for a draw.
pub(crate) fn playout<G: Game>(start: &G, dice: &mut Dice) -> i32 {
    let mut game = start.clone();
    for _ in 0..LONGEST_GAME {
        if let Some(outcome) = game.outcome() {
            return outcome.score(Side::First);
        }
        game = game.after(dice.pick(&guard::moves_of(&game)));
    }
    guard::refuse_a_circle(start);
    panic!("A game that was played on at random never ended. Start from a smaller position.");
}

/// The rule called UCB1: a move's average, and a bonus that shrinks as it gets its share of visits.
pub(crate) fn ucb1(average: f64, visits: f64, total: f64) -> f64 {
    average + 1.4 * (total.ln() / visits).sqrt()
}

/// The guide who knows nothing but the rules. A room puts the student's two functions in here.
pub(crate) struct ByChance<'a, Playout, Promise> {
    pub(crate) dice: &'a mut Dice,
    pub(crate) playout: Playout,
    pub(crate) promise: Promise,
}

impl<G: Game, Playout, Promise> Guide<G> for ByChance<'_, Playout, Promise>
where
    Playout: FnMut(&G, &mut Dice) -> i32,
    Promise: Fn(f64, f64, f64) -> f64,
{
    fn judge(&mut self, game: &G, moves: &mut [Branch<G::Move>]) -> f64 {
        // These hunches only put the untried moves in a random order, and settle ties.
        moves.iter_mut().for_each(|branch| branch.hunch = self.dice.random());
        let for_first = f64::from((self.playout)(game, self.dice).signum());
        if game.to_move() == Side::First { for_first } else { -for_first }
    }

    fn promise(&self, branch: &Branch<G::Move>, total: f64) -> f64 {
        match branch.visits {
            // Every move is tried once before any is tried twice.
            0 => 1e6 + branch.hunch,
            visits => (self.promise)(branch.average(), visits.into(), total),
        }
    }
}

/// A player for any game, who searches by playing on at random. More rounds make it stronger.
///
/// ```
/// # use labcore::prelude::*;
/// let tally = play_many(&ConnectFour::new(7, 6), Playouts::new(100), Chance, 20, 1);
/// assert_eq!(tally.wins(X), 20);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Playouts {
    pub(crate) rounds: u32,
}

impl Playouts {
    /// It searches this many rounds for each move, with one playout in each. Panics unless that is
    /// from 1 to 200,000.
    pub fn new(rounds: u32) -> Playouts {
        assert!(
            (1..=MOST_ROUNDS).contains(&rounds),
            "A search cannot have {}. Choose from 1 to {}.",
            words::count(rounds, "round"),
            words::number(MOST_ROUNDS)
        );
        Playouts { rounds }
    }
}

impl<G: Game> IntoPlayer<G, ()> for Playouts {
    fn into_player(self) -> Player<G> {
        Player::built_in(&words::count(self.rounds, "playout"), move |game: &G, dice| {
            Tree::grown(game, self.rounds, &mut ByChance { dice, playout, promise: ucb1 }).best()
        })
    }
}
