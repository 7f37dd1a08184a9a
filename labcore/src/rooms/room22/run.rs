//! One run of the sheet: game after game, and what each cell shows.

use super::address::{Address, FIRST_GLASS, LAST_GLASS, Line, RESULT, WIN_RATE};
use super::machine::{Machine, Played, Repairs};
use super::{Formulas, Params, Take, Who, formula};
use crate::rooms::prelude::*;
use crate::rooms::shared::glasses::{MATCHES, MOST_GAMES};

#[derive(Clone)]
pub(super) struct Run {
    pub(super) machine: Machine,
    dice: Dice,
    pub(super) games: Vec<Played>,
    /// The exact chance of winning before the first game, and after each.
    chances: Vec<f64>,
}

impl Run {
    pub(super) fn new(formulas: Formulas, params: Params, seed: u64) -> Run {
        let machine = Machine::new(formulas, params, Repairs::default());
        let chances = vec![machine.glasses.win_chance()];
        Run { machine, dice: Dice::new(seed), games: Vec::new(), chances }
    }

    /// Two games to look at. In the first the machine wins, with a marble of each colour.
    pub(super) fn example() -> Run {
        let mut sheet = Run::new(Formulas::default(), Params::default(), 0);
        sheet.add([2, 3, 1, 4, 1, 1, 3, 1], [1, 2, 1, 1, 1, 1, 1, 1]);
        sheet.add([4, 1, 2, 1, 1, 1, 4, 1], [1, 1, 2, 1, 1, 2, 1, 1]);
        sheet
    }

    pub(super) fn fill_down(&mut self) {
        let (rolls, coins) = self.machine.luck(&mut self.dice);
        self.add(rolls, coins);
    }

    pub(super) fn fill_down_with(&mut self, rolls: [i32; 8], coins: [i32; 8]) -> Result<(), Error> {
        for (place, total) in self.machine.totals().into_iter().enumerate() {
            let (roll, coin) = (rolls[place], coins[place]);
            if !(1..=total).contains(&roll) || !(1..=2).contains(&coin) {
                return Err(Error::refusal(format!(
                    "Glass {} cannot have the roll {roll} and the coin {coin}. Give a roll from 1 \
                     to {total}, and a coin of 1 or 2.",
                    MATCHES - place
                )));
            }
        }
        self.add(rolls, coins);
        Ok(())
    }

    pub(super) fn add(&mut self, rolls: [i32; MATCHES], coins: [i32; MATCHES]) {
        let has_room = self.games.len() < MOST_GAMES as usize;
        assert!(has_room, "The sheet is full. Fill down at most 10,000 times.");
        let mut machine = self.machine.clone();
        let (played, machine) = guarded(move || (machine.play(rolls, coins), machine));
        self.machine = machine;
        self.games.push(played);
        self.chances.push(self.machine.glasses.win_chance());
    }

    /// As many games again, with fresh random numbers.
    pub(super) fn recalculated(&self) -> Run {
        let mut fresh = Run::new(self.machine.formulas, self.machine.params, 0);
        fresh.dice = self.dice.clone();
        let games = self.games.len();
        guarded(move || {
            (0..games).for_each(|_| fresh.fill_down());
            fresh
        })
    }

    pub(super) fn formula_at(&self, cell: Address) -> Option<String> {
        cell.place().filter(|(game, _)| *game < self.games.len()).and_then(|_| formula::of(cell))
    }

    pub(super) fn value_at(&self, cell: Address) -> String {
        let Some((game, line)) = cell.place() else { return self.heading(cell) };
        let Some(played) = self.games.get(game) else { return String::new() };
        let column = match (cell.column, line) {
            (0, _) => return format!("{line:?}"),
            (FIRST_GLASS..=LAST_GLASS, _) => played.columns[cell.column - FIRST_GLASS],
            (RESULT, Line::Player) => return "B".to_string(),
            (RESULT, Line::Move) => return if played.won { "Won" } else { "Lost" }.to_string(),
            (WIN_RATE, Line::Move) => return self.win_rate_after(game + 1).to_string(),
            _ => return String::new(),
        };
        let player = |who| if who == Who::Human { "A" } else { "B" };
        let take = |take| if take == Take::One { "One" } else { "Two" };
        match line {
            Line::Blue => column.blue.to_string(),
            Line::Red => column.red.to_string(),
            Line::Draw => column.draw.map_or_default(|draw| draw.to_string()),
            Line::Player => column.player.map_or("", player).to_string(),
            Line::Move => column.take.map_or("", take).to_string(),
        }
    }

    fn heading(&self, cell: Address) -> String {
        match (cell.on_params, cell.row, cell.column) {
            (true, 1, 0) => "Starting marbles".to_string(),
            (true, 1, 1) => self.machine.params.start.to_string(),
            (true, 1, 2) => "Reward".to_string(),
            (true, 1, 3) => self.machine.params.reward.to_string(),
            (false, 1, 0) => "Matches".to_string(),
            (false, 1, FIRST_GLASS..=LAST_GLASS) => (LAST_GLASS + 1 - cell.column).to_string(),
            (false, 1, RESULT) => "Result".to_string(),
            (false, 1, WIN_RATE) => "Win rate".to_string(),
            _ => String::new(),
        }
    }

    pub(super) fn win_rate_after(&self, games: usize) -> f64 {
        self.games[..games].iter().filter(|played| played.won).count() as f64 / games.max(1) as f64
    }

    pub(super) fn chart(&self) -> Chart {
        let games = self.games.len();
        let so_far = |won: &mut f64, (played, game): (u32, &Played)| {
            *won += f64::from(game.won);
            Some((played.into(), *won / f64::from(played)))
        };
        let rates: Vec<(f64, f64)> = (1..).zip(&self.games).scan(0.0, so_far).collect();
        let title = format!("The sheet's machine, {}", words::count(games as u64, "game"));
        Chart::new(&title, "games played", "wins")
            .percent()
            .line("column K: won so far", &rates)
            .line_of("chance of winning the next game", &self.chances)
    }
}
