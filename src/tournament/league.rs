//! Plays each pair's games, and adds them up.

use super::entry::Entry;
use super::game::{self, GameRecord, Opening};
use crate::progress::Counter;
use crate::report::count;
use crate::sandbox::{self, Job, Runner};
use anyhow::Result;
use std::cmp::Reverse;

/// An entry that has used up its time or memory this often is out, so that nobody waits for it again.
const STRIKES: usize = 3;

pub struct League {
    /// The best first, and those who are out last.
    pub lines: Vec<Line>,
    pub games: Vec<GameRecord>,
}

#[derive(Default)]
pub struct Line {
    /// Its place among the entries.
    pub entry: usize,
    pub name: String,
    pub room: u8,
    /// Equal points share a rank. An entry that is out has none.
    pub rank: Option<usize>,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    /// Why it is out, or forfeited games.
    pub trouble: Option<String>,
}

impl Line {
    pub fn points(&self) -> f64 {
        self.half_points() as f64 / 2.0
    }

    fn half_points(&self) -> usize {
        2 * self.wins + self.draws
    }
}

impl League {
    pub fn play(
        entries: &[Entry],
        mut jobs: Vec<Result<Job, String>>,
        runners: &mut [Runner],
        openings: &[Opening],
        seconds: u64,
    ) -> Result<League> {
        let size = entries.len();
        let counter = Counter::new(size * (size - 1) / 2, "pairs have played");
        let mut games: Vec<GameRecord> = Vec::new();
        // Strikes are counted between rounds, so the order in which games end changes nothing.
        for apart in 1..size {
            let pairs: Vec<[usize; 2]> =
                (apart..size).map(|later| [later - apart, later]).collect();
            let round = sandbox::share_out(runners, &pairs, |runner, &[one, other]| {
                let mut played = Vec::new();
                let sides = openings.iter().flat_map(|it| [(it, [one, other]), (it, [other, one])]);
                for (opening, players) in sides {
                    let [Ok(x), Ok(o)] = players.map(|player| &jobs[player]) else { break };
                    played.push(game::play_game(runner, players, [x, o], *opening, seconds)?);
                    if players.iter().any(|player| strikes(&played, *player).len() >= STRIKES) {
                        break;
                    }
                }
                counter.add(1);
                Ok(played)
            })?;
            games.extend(round.into_iter().flatten());
            for (player, job) in jobs.iter_mut().enumerate() {
                if let Some(why) = strikes(&games, player).get(STRIKES - 1) {
                    *job = Err(format!("broke down in {STRIKES} games. The last time, it {why}"));
                }
            }
        }
        // Otherwise those who met an entry after it broke down would gain on those who met it before.
        let is_in = |entry: &usize| jobs[*entry].is_ok();
        games.retain(|game| game.players.iter().all(is_in));

        let line = |(place, entry): (usize, &Entry)| {
            line(place, entry, jobs[place].as_ref().err(), &games)
        };
        let mut lines: Vec<Line> = entries.iter().enumerate().map(line).collect();
        lines.sort_by_key(|line| Reverse((is_in(&line.entry), line.half_points())));
        let scores: Vec<usize> = lines.iter().map(Line::half_points).collect();
        for line in lines.iter_mut().filter(|line| is_in(&line.entry)) {
            line.rank =
                Some(1 + scores.iter().filter(|score| **score > line.half_points()).count());
        }
        Ok(League { lines, games })
    }
}

/// Why a player broke down, each time that it did.
fn strikes(games: &[GameRecord], player: usize) -> Vec<&String> {
    let lost =
        games.iter().filter(|game| game.players.contains(&player) && game.winner != Some(player));
    lost.filter(|game| game.is_strike).filter_map(|game| game.forfeit.as_ref()).collect()
}

fn line(place: usize, entry: &Entry, why_out: Option<&String>, games: &[GameRecord]) -> Line {
    let mut line =
        Line { entry: place, name: entry.name.clone(), room: entry.room, ..Line::default() };
    let mut forfeits = Vec::new();
    for game in games.iter().filter(|game| game.players.contains(&place)) {
        match game.winner {
            None => line.draws += 1,
            Some(winner) if winner == place => line.wins += 1,
            Some(_) => {
                line.losses += 1;
                forfeits.extend(&game.forfeit);
            }
        }
    }
    let forfeited =
        |why| format!("It forfeited {}. The first time, it {why}", count(forfeits.len(), "game"));
    line.trouble = why_out.map(|why| format!("It {why}")).or(forfeits.first().map(forfeited));
    line
}
