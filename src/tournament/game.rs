//! One game. The position is kept here, and the sandboxed players are only asked for a move.

use crate::marking::finding::describe_ending;
use crate::sandbox::{Ending, Job, Runner};
use anyhow::Result;
use labcore::prelude::{ConnectFour, Dice, Game, Outcome, Side, Stones, X};
use std::fmt::Display;
use std::str::FromStr;

/// The pile of the first stones opening. Each later opening has one stone more.
const FIRST_PILE: u32 = 10;

/// How a game starts. Every pair plays the same openings.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    /// The columns of the first two moves.
    ConnectFour([usize; 2]),
    Stones(Stones),
}

pub struct GameRecord {
    /// The entry indices of the first and the second player.
    pub players: [usize; 2],
    pub opening: Opening,
    /// One digit per move, including the opening's: a column, or a number of stones.
    pub moves: String,
    pub winner: Option<usize>,
    /// Why the loser forfeited, as the rest of a sentence that begins with "it".
    pub forfeit: Option<String>,
    /// Whether the loser forfeited by exhausting its time, stack or memory.
    pub is_strike: bool,
}

/// `count` distinct pairs of random moves, from a fixed seed.
pub fn generate_connect_four_openings(count: usize) -> Vec<Opening> {
    let (mut dice, mut openings) = (Dice::new(1), Vec::new());
    while openings.len() < count {
        let opening = Opening::ConnectFour([(); 2].map(|()| dice.pick(&[0, 1, 2, 3, 4, 5, 6])));
        if !openings.contains(&opening) {
            openings.push(opening);
        }
    }
    openings
}

/// `count` consecutive piles for each of `max_takes`, so that every remainder is as frequent.
pub fn generate_stones_openings(count: usize, max_takes: &[u32]) -> Vec<Opening> {
    let games = max_takes.iter().flat_map(|max_take| {
        (FIRST_PILE..).take(count).map(|pile| Stones::new(pile).max_take(*max_take))
    });
    games.map(Opening::Stones).collect()
}

/// A game whose positions can be passed to a job of `sandbox/host.rs`.
trait SandboxGame: Game<Move: FromStr + Display> {
    fn encode_position(&self) -> [u64; 2];
    fn describe_illegal_move(&self, reply: &str) -> String;
}

impl SandboxGame for ConnectFour {
    /// A bitboard for each side: six bits per column, from the bottom up.
    fn encode_position(&self) -> [u64; 2] {
        [X, X.other()].map(|side| {
            let holes = (0..42).filter(|hole| self.stone(hole / 6, hole % 6) == Some(side));
            holes.map(|hole| 1_u64 << hole).sum()
        })
    }

    fn describe_illegal_move(&self, reply: &str) -> String {
        format!("column {reply} is not open")
    }
}

impl SandboxGame for Stones {
    fn encode_position(&self) -> [u64; 2] {
        [self.left().into(), self.limit().into()]
    }

    fn describe_illegal_move(&self, reply: &str) -> String {
        format!("it took {reply} from {self}, with a limit of {}", self.limit())
    }
}

/// Each player has `time_limit` seconds for the whole game.
pub fn play_game(
    runner: &mut Runner,
    players: [usize; 2],
    jobs: [&Job; 2],
    opening: Opening,
    time_limit: u64,
) -> Result<GameRecord> {
    (0..2).try_for_each(|seat| runner.sit(seat, jobs[seat], time_limit, time_limit))?;
    let mut record = GameRecord {
        players,
        opening,
        moves: String::new(),
        winner: None,
        forfeit: None,
        is_strike: false,
    };
    match opening {
        Opening::ConnectFour([first, second]) => {
            record.moves = format!("{first}{second}");
            let board = ConnectFour::new(7, 6).after(first).after(second);
            play_to_end(runner, jobs, board, time_limit, record)
        }
        Opening::Stones(pile) => play_to_end(runner, jobs, pile, time_limit, record),
    }
}

fn play_to_end<G: SandboxGame>(
    runner: &mut Runner,
    jobs: [&Job; 2],
    mut position: G,
    time_limit: u64,
    mut record: GameRecord,
) -> Result<GameRecord> {
    let get_seat = |side| usize::from(side == Side::Second);
    while position.outcome().is_none() {
        let seat = get_seat(position.to_move());
        let reply = runner.run(seat, jobs[seat], position.encode_position())?;
        let legal_move =
            reply.words.parse().ok().filter(|chosen| position.moves().contains(chosen));
        let Some(chosen) = legal_move.filter(|_| reply.ending == Ending::Gave) else {
            record.winner = Some(record.players[1 - seat]);
            record.is_strike = ![Ending::Gave, Ending::Panicked].contains(&reply.ending);
            record.forfeit = describe_ending(&reply, time_limit).or(Some(match reply.ending {
                Ending::Gave => {
                    format!("broke the rules: {}.", position.describe_illegal_move(&reply.words))
                }
                _ => "reached a `todo!()`.".to_string(),
            }));
            return Ok(record);
        };
        record.moves += &chosen.to_string();
        position = position.after(chosen);
    }
    if let Some(Outcome::Win(side)) = position.outcome() {
        record.winner = Some(record.players[get_seat(side)]);
    }
    Ok(record)
}
