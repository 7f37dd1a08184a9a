//! Everyone against everyone, on equal terms.

mod standings;

pub use standings::{Fixture, Placing, Standings};

use super::{Dice, EncodedMatch, Fault, Game, IntoPlayer, Match, Player};
use crate::checkpoint::{self, Key};
use crate::guard::{self, LongRun, Stopwatch};
use crate::{Error, words};
use rand::RngExt;

const MOST_PLAYERS: usize = 40;
const MOST_GAMES: u64 = 20_000;
/// Every game is kept for replaying, and more moves than this would crowd a laptop's memory.
const MOST_MOVES: usize = 5_000_000;

/// A tournament that is being set up. Enter the players, then call [`Tournament::play`].
///
/// Every pair plays the same few openings, chosen at random, and plays each of them twice so that
/// both have both sides. A player who moves illegally or panics loses that game, and no other.
/// Machines do not learn here.
///
/// ```
/// # use labcore::prelude::*;
/// fn leftmost(board: &ConnectFour) -> usize { board.moves()[0] }
/// fn off_the_edge(_board: &ConnectFour) -> usize { 7 }
/// let results = Tournament::new(&ConnectFour::new(7, 6))
///     .enter("Leftmost", leftmost)
///     .enter("Off the edge", off_the_edge)
///     .openings(3)
///     .play()?;
/// let last = &results.ranking()[1];
/// assert_eq!((last.name.as_str(), last.forfeits), ("Off the edge", 6));
/// # Ok::<(), labcore::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tournament<G: Game> {
    start: G,
    players: Vec<Player<G>>,
    openings: u32,
    opening_moves: u32,
    seconds: f64,
    seed: u64,
}

impl<G: Game> Tournament<G> {
    /// A tournament with no players yet: 5 openings of 2 moves, 3 seconds a game, and seed 0.
    pub fn new(start: &G) -> Tournament<G> {
        let (start, players) = (start.clone(), Vec::new());
        Tournament { start, players, openings: 5, opening_moves: 2, seconds: 3.0, seed: 0 }
    }

    /// Adds a player. A name that is already taken gets a number after it.
    pub fn enter<Shape>(mut self, name: &str, player: impl IntoPlayer<G, Shape>) -> Tournament<G> {
        let player = Player::new(name, player);
        let (mut unique, mut number) = (player.name().to_string(), 1);
        while self.players.iter().any(|other| other.name() == unique) {
            number += 1;
            unique = format!("{} ({number})", player.name());
        }
        self.players.push(Player::new(&unique, player));
        self
    }

    /// Adds players who have names already.
    pub fn enter_all(self, players: &[Player<G>]) -> Tournament<G> {
        players.iter().fold(self, |tournament, player| tournament.enter(player.name(), player))
    }

    /// Sets how many openings each pair plays. That makes twice as many games.
    pub fn openings(self, openings: u32) -> Tournament<G> {
        Tournament { openings, ..self }
    }

    /// Sets how many random moves an opening has. With 0, every game begins at the start.
    pub fn opening_moves(self, opening_moves: u32) -> Tournament<G> {
        Tournament { opening_moves, ..self }
    }

    /// Sets how long a function may think in one game, all its moves together. One that takes
    /// longer loses that game and its remaining ones, so that nobody has to wait for it again.
    pub fn seconds_per_game(self, seconds: f64) -> Tournament<G> {
        Tournament { seconds, ..self }
    }

    /// Sets the seed from which the openings and the players' dice follow.
    pub fn seed(self, seed: u64) -> Tournament<G> {
        Tournament { seed, ..self }
    }

    /// Plays all the games. It takes 2 to 40 players, and at most 20,000 games.
    pub fn play(&self) -> Result<Standings<G>, Error> {
        let total = self.count_games().map_err(Error::new)?;
        let Tournament { start, players, seed, .. } = self;
        let key = Key::allocate(format_args!("{} {players:?} {total} {seed}", G::name()));
        let decode = |stored: Vec<(String, String, usize, EncodedMatch)>| {
            let games = stored.into_iter().map(|(first, second, opening, encoded)| {
                Some(Fixture { first, second, opening, played: Match::decode(start, &encoded)? })
            });
            games.collect::<Option<_>>().map(Ok)
        };
        let encode = |games: &Result<Vec<Fixture<G>>, Error>| {
            let games = games.as_ref().ok()?.iter().map(|game| {
                (game.first.clone(), game.second.clone(), game.opening, game.played.encode())
            });
            Some(games.collect())
        };
        let games = checkpoint::load_or_compute(key, decode, || self.play_fixtures(total), encode)?;
        Ok(Standings::new(players.iter().map(Player::name), games))
    }

    fn play_fixtures(&self, total: u64) -> Result<Vec<Fixture<G>>, Error> {
        let mut dice = Dice::new(self.seed);
        let openings = self.choose_openings(&mut dice);
        let mut withdrawn = vec![None; self.players.len()];
        let mut games = Vec::new();
        let (mut long_run, mut moves) = (LongRun::new(total, "game"), 0);
        for pair in (0..self.players.len()).flat_map(|b| (0..b).map(move |a| [a, b])) {
            for opening in &openings {
                for seats in [pair, [pair[1], pair[0]]] {
                    // With dice of its own, a game does not depend on how the others went.
                    let mut dice = Dice::new(dice.random());
                    let played = self.play_one(opening, seats, &mut dice, &mut withdrawn);
                    moves += played.history().len();
                    if moves > MOST_MOVES {
                        return Err(too_many_moves());
                    }
                    let [first, second] = seats.map(|seat| self.players[seat].name().to_string());
                    games.push(Fixture { first, second, opening: opening.history().len(), played });
                    long_run.report(games.len() as u64);
                }
            }
        }
        Ok(games)
    }

    /// How many games there will be, or why there can be none.
    fn count_games(&self) -> Result<u64, String> {
        let players = self.players.len() as u64;
        let games = players * players.saturating_sub(1) * u64::from(self.openings);
        if !(2..=MOST_PLAYERS).contains(&self.players.len()) {
            Err(format!(
                "A tournament takes 2 to {MOST_PLAYERS} players, and this one has {players}. Call \
                 `enter` once for each."
            ))
        } else if !(1..=MOST_GAMES).contains(&games) {
            let most = MOST_GAMES / (players * (players - 1));
            Err(format!(
                "That makes {}. Ask for 1 to {most} openings.",
                words::count(games, "game")
            ))
        } else if self.opening_moves > 100 {
            Err("That opening is too long. Ask for at most 100 opening moves.".to_string())
        } else if self.seconds.is_nan() || self.seconds <= 0.0 {
            Err(format!("Nobody can play in {} seconds. Allow more than 0.", self.seconds))
        } else if self.start.outcome().is_some() {
            Err("This game is already over. Start from a position with a move to make.".to_string())
        } else {
            Ok(games)
        }
    }

    /// Openings that end in different positions, as far as the game has enough of them.
    fn choose_openings(&self, dice: &mut Dice) -> Vec<Match<G>> {
        let mut openings = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for _ in 0..self.openings {
            let mut tries = std::iter::repeat_with(|| self.random_opening(dice)).take(20);
            let new = tries.find(|opening| seen.insert(opening.position()));
            openings.push(new.unwrap_or_else(|| self.random_opening(dice)));
        }
        openings
    }

    fn random_opening(&self, dice: &mut Dice) -> Match<G> {
        let mut opening = Match::new(&self.start);
        for _ in 0..self.opening_moves {
            // An opening must leave the players something to play for.
            let game = opening.position();
            let mut moves = game.moves();
            moves.retain(|chosen| game.after(*chosen).outcome().is_none());
            if moves.is_empty() {
                break;
            }
            opening.advance(Ok(dice.pick(&moves)));
        }
        opening
    }

    /// `withdrawn` holds, for each player who has been too slow, the fault that ends their games.
    fn play_one(
        &self,
        opening: &Match<G>,
        seats: [usize; 2],
        dice: &mut Dice,
        withdrawn: &mut [Option<Fault>],
    ) -> Match<G> {
        let mut played = opening.clone();
        let mut thought = [0.0; 2];
        while !played.is_over() {
            guard::alive();
            let game = played.position();
            let side = game.to_move().index();
            let (player, out) = (&self.players[seats[side]], &mut withdrawn[seats[side]]);
            let asked = Stopwatch::start();
            let mut answer = match out {
                Some(fault) => Err(fault.clone()),
                None if player.home_made => player.ask_in_time(&game, dice),
                None => player.ask(&game, dice),
            };
            thought[side] += asked.seconds();
            // Built-in players are not on the clock, or results would depend on the computer.
            let late = thought[side] > self.seconds && (player.home_made || answer.is_err());
            if late || answer == Err(Fault::Trouble(guard::Trouble::TooSlow)) {
                let fault = Fault::Illegal(format!(
                    "it went over its time for a game ({} s), and is out of the tournament. Make \
                     it think less.",
                    self.seconds
                ));
                answer = answer.and(Err(fault.clone()));
                *out = Some(fault);
            }
            played.advance(answer);
        }
        played
    }
}

fn too_many_moves() -> Error {
    Error::new(format!(
        "A tournament keeps every game, and has room for {} in all. Ask for fewer openings, or \
         start from a smaller position.",
        words::count(MOST_MOVES as u64, "move")
    ))
}
