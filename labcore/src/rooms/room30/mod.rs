//! Room 30: guessing by playing on.

mod growing;
mod spending;

pub use growing::grow;
pub use spending::{judge_columns, share_out, spend};

use crate::rooms::prelude::*;
use crate::rooms::shared::columns::FINISHED;
use crate::rooms::shared::contest::share_won;
use crate::search::playouts::{ByChance, Tree, playout, ucb1};

room!();

type Playout = fn(&ConnectFour, &mut Dice) -> i32;
type Promise = fn(f64, f64, f64) -> f64;

/// The opening bet.
pub fn bet() -> Live {
    ROOM.question("bet").ask()
}

/// Asks what one playout proves.
pub fn one_playout() -> Live {
    ROOM.question("one_playout").ask()
}

/// Asks which of three moves deserves the next playout.
pub fn who_is_next() -> Live {
    ROOM.question("next").ask()
}

/// Finishes a game at random, and gives its utility.
pub static PLAYOUT: Exercise<Playout> = Exercise {
    room: &ROOM,
    name: "playout",
    built_in: playout,
    trial: |answer, trial| {
        let announce = |moves: &str| {
            let board = ConnectFour::from_moves(moves).expect("this is a legal game");
            let call = format!("playout(&ConnectFour::from_moves({moves:?})?, &mut dice)");
            trial.about_position(call, &board);
            board
        };
        let mut dice = Dice::new(30);
        for moves in FINISHED {
            let board = announce(moves);
            trial
                .equal(board.utility(), answer(&board, &mut dice))
                .remark("This game is over already. What is it worth to X?")?;
        }
        // In the first X is far ahead, and in the second O.
        for moves in ["302040", "036263", "", "3"] {
            let board = announce(moves);
            let [ours, theirs] = [playout, answer].map(|playout: Playout| {
                Vec::from_fn(1000, |_| f64::from(playout(&board, &mut dice)))
            });
            let (expected, got) = (average(&ours), average(&theirs));
            trial
                .require(theirs.contains(&1.0) && theirs.contains(&-1.0), "some of each", got)
                .remark(
                    "In 1,000 playouts from here, each side should win some. Does every move come \
                     from the dice, and is it the finished game that you ask for its worth?",
                )?;
            trial
                .require((expected - got).abs() < 0.2, format!("about {expected:.1}"), got)
                .remark(
                    "This is the average of 1,000 playouts. Is each legal move equally likely?",
                )?;
        }
        Ok(())
    },
};

/// How much a move deserves the next playout, by the rule called UCB1.
pub static PROMISE: Exercise<Promise> = Exercise {
    room: &ROOM,
    name: "promise",
    built_in: ucb1,
    trial: |answer, trial| {
        for (visits, total) in [(1.0, 1.0), (1.0, 10.0), (4.0, 10.0), (90.0, 100.0), (2.0, 1e3)] {
            for average in [0.0, 0.5, -1.0] {
                trial.about(format!("promise({average:?}, {visits:?}, {total:?})"));
                trial.close(ucb1(average, visits, total), answer(average, visits, total))?;
            }
        }
        Ok(())
    },
};

fn searching(playout: Playout, promise: Promise, rounds: u32) -> Player<ConnectFour> {
    let rounds = Playouts::new(rounds).rounds;
    Player::new("Your search", move |board: &ConnectFour, dice: &mut Dice| {
        Tree::grown(board, rounds, &mut ByChance { dice, playout, promise }).best()
    })
}

/// A player who grows a tree for so many rounds before each move, with your two functions.
///
/// ```
/// # use labcore::prelude::*;
/// let player = labcore::rooms::room30::searcher(|_, _| todo!(), |_, _, _| todo!(), 100);
/// assert_eq!(player.choose(&ConnectFour::from_moves("010101")?, &mut Dice::new(1)), Some(0));
/// # Ok::<(), labcore::Error>(())
/// ```
pub fn searcher(playout: Playout, promise: Promise, rounds: u32) -> Player<ConnectFour> {
    searching(PLAYOUT.or_built_in(playout), PROMISE.or_built_in(promise), rounds)
}

/// Your search with 10, 100 and 1,000 rounds, against a player who wins or blocks when it can.
pub fn contest(playout: Playout, promise: Promise) -> Panel {
    const GAMES: u32 = 50;
    let (playout, promise) = (PLAYOUT.or_built_in(playout), PROMISE.or_built_in(promise));
    let blocker = connect_four_ladder().swap_remove(2);
    let rounds = [10, 100, 1000];
    let won = rounds.map(|rounds| share_won(&searching(playout, promise, rounds), &blocker, GAMES));
    let chart = Chart::new("Playouts against Blocker", "rounds for each move", "games")
        .categories(&rounds.map(words::number))
        .bars("won", &won)
        .percent();
    chart.panel().text(&format!(
        "{}With 1,000 rounds it won **{}** of {GAMES} games, half of them as X and half as O.",
        ROOM.recall_bet(),
        words::percent(won[2])
    ))
}

/// An average such as "+0.25" or "−0.50".
fn with_sign(average: f64) -> String {
    format!("{average:+.2}").replace('-', "−")
}
