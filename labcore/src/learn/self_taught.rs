//! A Connect Four player that teaches itself, as AlphaZero does.
//!
//! Its network guides a tree search, and the search plays better than the network alone. So the
//! search's visits, and the result of the game, are something for the network to learn from.

use super::{Example, Network};
use crate::game::{Dice, Game, Player, Side};
use crate::games::ConnectFour;
use crate::search::playouts::{Branch, Guide, Tree};
use rand::RngExt;
use std::sync::Arc;

pub(crate) const COLUMNS: usize = 7;
/// As the board numbers its holes, with a spare one on each column.
const HOLES: usize = 49;
pub(super) const INPUTS: usize = 9 * HOLES;
const HIDDEN: usize = 128;
/// How long it thinks about each move.
pub(crate) const ROUNDS: u32 = 50;
const FIRST_RATE: f32 = 0.008;
/// By this many steps the learning rate has halved. Large nudges learn fast, but never settle.
const SETTLING: f32 = 300_000.0;
/// Until so many stones are down, it tries things out. After that it plays to win.
const OPENING: u32 = 12;

/// The inputs that are on: nine maps of the board, as the side to move sees it. Nothing says that a
/// mark on any of them is good or bad.
fn inputs(board: &ConnectFour) -> Vec<usize> {
    let sides = [board.to_move(), board.to_move().other()];
    let [mine, theirs] = sides.map(|side| board.bits(side));
    let [my_threes, their_threes] = sides.map(|side| board.holes_on_lines_of(side, 2));
    let [my_fours, their_fours] = sides.map(|side| board.holes_on_lines_of(side, 3));
    let in_reach = ((mine | theirs) + board.bottom_row()) & board.holes();
    let maps = [mine, theirs, my_threes, their_threes, my_fours, their_fours];
    let maps = maps.into_iter().chain([in_reach, in_reach & my_fours, in_reach & their_fours]);
    let mut on = Vec::with_capacity(2 * HOLES);
    for (number, mut map) in maps.enumerate() {
        while map != 0 {
            // Note the lowest bit that is set, and clear it.
            on.push(number * HOLES + map.trailing_zeros() as usize);
            map &= map - 1;
        }
    }
    on
}

impl Guide<ConnectFour> for &Network {
    /// There is no playout: the network guesses how the game will end.
    fn judge(&mut self, board: &ConnectFour, moves: &mut [Branch<usize>]) -> f64 {
        let columns: Vec<usize> = moves.iter().filter_map(|branch| branch.chosen).collect();
        let guess = self.guess(&inputs(board), &columns);
        for (branch, chance) in moves.iter_mut().zip(guess.chances) {
            branch.hunch = chance.into();
        }
        guess.worth.into()
    }

    /// The rule called PUCT. It is like UCB1, but a move's bonus is in proportion to its hunch.
    fn promise(&self, branch: &Branch<usize>, total: f64) -> f64 {
        branch.average() + 1.5 * branch.hunch * total.sqrt() / f64::from(1 + branch.visits)
    }
}

/// A network for Connect Four, with the search that it guides.
///
/// ```
/// # use labcore::prelude::*;
/// let (mut brain, board) = (Brain::new(1), ConnectFour::from_moves("010101")?);
/// let thought = brain.think(&board);
/// assert!(thought.hunch(0) < 0.5 && thought.visits(0) > 25);
/// brain.study(&[thought.lesson(1)], 200, &mut Dice::new(1));
/// assert!(brain.think(&board).hunch(0) > 0.5);
/// # Ok::<(), labcore::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Brain {
    pub(crate) network: Arc<Network>,
}

/// What a [`Brain`] made of one position, before its search and after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thought {
    pub(crate) board: ConnectFour,
    hunches: [f32; COLUMNS],
    visits: [u32; COLUMNS],
}

/// A [`Thought`], and how the game ended for the side that had it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lesson {
    pub(crate) thought: Thought,
    pub(crate) result: i32,
}

/// What [`Brain::study`] reads of a [`Lesson`]: each side's stones, the visits and the result.
pub(crate) type EncodedLesson = ([u64; 2], [u32; COLUMNS], i32);

impl Lesson {
    pub(crate) fn encode(&self) -> EncodedLesson {
        let Thought { board, visits, .. } = self.thought;
        ([Side::First, Side::Second].map(|side| board.bits(side)), visits, self.result)
    }

    pub(crate) fn decode((stones, visits, result): EncodedLesson) -> Lesson {
        let board = ConnectFour::new(COLUMNS, 6).with_bits(stones);
        Lesson { thought: Thought { board, hunches: [0.0; COLUMNS], visits }, result }
    }
}

impl Brain {
    /// One that knows nothing: its weights are random.
    pub fn new(seed: u64) -> Brain {
        Brain { network: Arc::new(Network::new(INPUTS, HIDDEN, COLUMNS, seed)) }
    }

    fn search(&self, board: &ConnectFour) -> Tree<ConnectFour> {
        let fits = (board.width(), board.height()) == (COLUMNS, 6);
        assert!(fits, "This network knows one size of board. Use `ConnectFour::new(7, 6)`.");
        assert!(board.outcome().is_none(), "This game is over. Think only while it goes on.");
        Tree::grown(board, ROUNDS, &mut &*self.network)
    }

    /// Searches for 50 rounds. Panics unless this is an unfinished game on the usual board.
    pub fn think(&self, board: &ConnectFour) -> Thought {
        let mut thought = Thought { board: *board, hunches: [0.0; COLUMNS], visits: [0; COLUMNS] };
        for branch in self.search(board).first_moves() {
            let column = branch.chosen.expect("only the root has no move");
            (thought.hunches[column], thought.visits[column]) =
                (branch.hunch as f32, branch.visits);
        }
        thought
    }

    /// Learns from so many lessons, each picked at random. Panics if there are none to pick.
    pub fn study(&mut self, lessons: &[Lesson], steps: usize, dice: &mut Dice) {
        let network = Arc::make_mut(&mut self.network);
        for _ in 0..steps {
            let Lesson { thought: Thought { mut board, mut visits, .. }, result } =
                dice.pick(lessons);
            // A mirror image is a second lesson for free.
            if dice.random() {
                board = board.mirrored();
                visits.reverse();
            }
            let (on, moves) = (inputs(&board), board.moves());
            let chances = moves.iter().map(|column| visits[*column] as f32 / ROUNDS as f32);
            let (chances, worth) = (chances.collect(), Some(result.signum() as f32));
            let rate = FIRST_RATE / (1.0 + network.steps as f32 / SETTLING);
            network.learn(&Example { on, moves, chances, worth }, rate);
        }
    }

    /// A player who thinks, and makes the move with most visits. It learns no more.
    pub fn player(&self) -> Player<ConnectFour> {
        let brain = self.clone();
        Player::built_in("The network", move |board, _| brain.search(board).best())
    }
}

impl Thought {
    /// Whose turn it was.
    pub fn side(&self) -> Side {
        self.board.to_move()
    }

    /// The chance that the network gave a column, before any search.
    pub fn hunch(&self, column: usize) -> f64 {
        self.hunches.get(column).map_or(0.0, |hunch| f64::from(*hunch))
    }

    /// How many of the search's rounds went to a column.
    pub fn visits(&self, column: usize) -> u32 {
        self.visits.get(column).copied().unwrap_or(0)
    }

    /// A column, by the roulette choice among the visits. After the opening it is much sharper.
    pub fn pick(&self, dice: &mut Dice) -> usize {
        let stones = (self.board.bits(Side::First) | self.board.bits(Side::Second)).count_ones();
        let power = if stones < OPENING { 1 } else { 4 };
        let weights = self.visits.map(|visits| f64::from(visits.pow(power)));
        dice.roulette(&weights).expect("some column was visited")
    }

    /// Adds the `result`: 1 if the side to move went on to win, −1 if it lost, and 0 for a draw.
    pub fn lesson(&self, result: i32) -> Lesson {
        Lesson { thought: *self, result }
    }
}
