//! Games in which both choose at once.
//!
//! Nobody takes turns, so these are not a [`Game`](crate::game::Game). A table says it all.

mod mixed;

pub use mixed::MixedEquilibrium;

use crate::game::Side;
use crate::{Error, words};

const MOST_CHOICES: usize = 6;
const LONGEST_NAME: usize = 14;
const LARGEST_PAYOFF: f64 = 1e6;

/// A game for two who choose at once: what each gets, for every pair of choices.
///
/// The first player picks a row and the second a column. A choice is known by its place, counted
/// from 0. Shown in a notebook, the table is drawn.
///
/// ```
/// # use labcore::prelude::*;
/// let table = PayoffTable::teamwork(2);
/// assert_eq!(table.payoffs(2, 0), (1.0, 3.0));
/// assert_eq!(table.best_replies(Side::First, 1), [1]);
/// assert_eq!(table.pure_equilibria(), [(0, 2), (1, 1), (2, 0)]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PayoffTable {
    pub(crate) players: [String; 2],
    /// The names of the rows, and of the columns.
    pub(crate) names: [Vec<String>; 2],
    cells: Vec<Vec<(f64, f64)>>,
    /// In the teamwork game, the total effort that passes.
    pub(crate) bar: Option<i32>,
}

impl PayoffTable {
    /// A table of your own: the names of the rows, the names of the columns, and then, row by row,
    /// a pair of payoffs for each cell. The row player's payoff comes first.
    ///
    /// Each player has 1 to 6 choices, with different names of 1 to 14 characters. Payoffs lie
    /// between minus a million and a million.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// let sides = ["Heads", "Tails"];
    /// let pennies = PayoffTable::new(&sides, &sides, &[[(1, -1), (-1, 1)], [(-1, 1), (1, -1)]])?;
    /// assert!(pennies.pure_equilibria().is_empty());
    /// # Ok::<(), labcore::Error>(())
    /// ```
    pub fn new<Number: Copy + Into<f64>>(
        rows: &[&str],
        columns: &[&str],
        cells: &[impl AsRef<[(Number, Number)]>],
    ) -> Result<PayoffTable, Error> {
        let pair = |(first, second): &(Number, Number)| ((*first).into(), (*second).into());
        let cells = cells.iter().map(|row| row.as_ref().iter().map(pair).collect()).collect();
        let table = PayoffTable::unchecked(rows, columns, cells);
        table.problem().map_or(Ok(table), |problem| Err(Error::new(problem)))
    }

    fn unchecked(rows: &[&str], columns: &[&str], cells: Vec<Vec<(f64, f64)>>) -> PayoffTable {
        let names = [rows, columns].map(|names| names.iter().map(|n| n.to_string()).collect());
        PayoffTable { players: ["Player A", "Player B"].map(String::from), names, cells, bar: None }
    }

    fn problem(&self) -> Option<String> {
        if let Some(problem) = self.names.iter().find_map(|names| problem_with_names(names)) {
            return Some(problem);
        }
        let [rows, columns] = [self.names[0].len(), self.names[1].len()];
        if self.cells.len() != rows || self.cells.iter().any(|row| row.len() != columns) {
            return Some(format!(
                "The names make a {rows}×{columns} table, but the payoffs do not. Give one list \
                 for each row, with one pair for each column."
            ));
        }
        let mut payoffs = self.cells.iter().flatten().flat_map(|cell| [cell.0, cell.1]);
        let bad = payoffs.find(|payoff| !(-LARGEST_PAYOFF..=LARGEST_PAYOFF).contains(payoff))?;
        Some(format!("A payoff cannot be {bad:?}. Keep to numbers from -1,000,000 to 1,000,000."))
    }

    /// The teamwork game. Each gives an effort of 0, 1 or 2, and they pass if the sum reaches
    /// `bar`. Each gets 3 for passing or −1 for failing, minus their own effort.
    /// A choice's place is its effort.
    pub fn teamwork(bar: i32) -> PayoffTable {
        let cell = |a, b| (teamwork_payoff(a, b, bar).into(), teamwork_payoff(b, a, bar).into());
        let cells = (0..=2).map(|a| (0..=2).map(|b| cell(a, b)).collect()).collect();
        let efforts = ["Effort 0", "Effort 1", "Effort 2"];
        PayoffTable { bar: Some(bar), ..PayoffTable::unchecked(&efforts, &efforts, cells) }
    }

    /// Two friends each go to the theatre (choice 0) or the football (choice 1). Together at your
    /// favourite pays 2, together at the other's pays 1, and apart pays 0.
    pub fn theatre_or_football() -> PayoffTable {
        let places = ["Theatre", "Football"];
        let cells = vec![vec![(2.0, 1.0), (0.0, 0.0)], vec![(0.0, 0.0), (1.0, 2.0)]];
        PayoffTable::unchecked(&places, &places, cells).players("Theatre fan", "Football fan")
    }

    /// Names the two players. Panics unless the names differ and have 1 to 14 characters.
    pub fn players(self, first: &str, second: &str) -> PayoffTable {
        let players = [first, second].map(String::from);
        if let Some(problem) = problem_with_names(&players) {
            panic!("{problem}");
        }
        PayoffTable { players, ..self }
    }

    /// The names of one player's choices, in order.
    pub fn choices(&self, side: Side) -> Vec<String> {
        self.names[side.index()].clone()
    }

    /// What the first and the second player get. Panics if there is no such cell.
    pub fn payoffs(&self, row: usize, column: usize) -> (f64, f64) {
        let cell = self.cells.get(row).and_then(|cells| cells.get(column));
        *cell.unwrap_or_else(|| {
            let [rows, columns] = [self.names[0].len() - 1, self.names[1].len() - 1];
            panic!(
                "There is no cell ({row}, {column}). The rows are 0 to {rows} and the columns \
                 0 to {columns}."
            )
        })
    }

    /// One player's payoff, seen from their own seat.
    pub(crate) fn payoff(&self, side: Side, mine: usize, theirs: usize) -> f64 {
        match side {
            Side::First => self.payoffs(mine, theirs).0,
            Side::Second => self.payoffs(theirs, mine).1,
        }
    }

    /// The choices that pay `side` most when the other player chooses `theirs`. All that tie for
    /// the top are listed. Panics if the other has no such choice.
    pub fn best_replies(&self, side: Side, theirs: usize) -> Vec<usize> {
        let choices = 0..self.names[side.index()].len();
        let payoff = |mine: usize| self.payoff(side, mine, theirs);
        let most = choices.clone().map(payoff).fold(f64::MIN, f64::max);
        choices.filter(|mine| payoff(*mine) == most).collect()
    }

    /// The `(row, column)` pairs in which each choice is a best reply to the other, so that
    /// neither player gains by changing alone.
    pub fn pure_equilibria(&self) -> Vec<(usize, usize)> {
        self.pairs().into_iter().filter(|pair| self.temptations(*pair).is_empty()).collect()
    }

    /// Every `(row, column)`, in reading order.
    pub(crate) fn pairs(&self) -> Vec<(usize, usize)> {
        let columns = self.names[1].len();
        (0..self.names[0].len() * columns).map(|cell| (cell / columns, cell % columns)).collect()
    }

    /// Each player who would gain by leaving this cell alone, with the best cell to go to.
    pub(crate) fn temptations(&self, (row, column): (usize, usize)) -> Vec<(Side, (usize, usize))> {
        let rows = self.best_replies(Side::First, column);
        let columns = self.best_replies(Side::Second, row);
        let first = (!rows.contains(&row)).then(|| (Side::First, (rows[0], column)));
        let second = (!columns.contains(&column)).then(|| (Side::Second, (row, columns[0])));
        first.into_iter().chain(second).collect()
    }

    /// Whether a pair of efforts passes. Only the teamwork game has a bar to pass.
    pub(crate) fn passes(&self, (row, column): (usize, usize)) -> Option<bool> {
        self.bar.map(|bar| (row + column) as i32 >= bar)
    }

    /// What each gets on average, when they draw their choices with these chances.
    /// Panics unless each list has a chance for every choice, and they add up to 1.
    ///
    /// ```
    /// # use labcore::prelude::*;
    /// let table = PayoffTable::theatre_or_football();
    /// assert_eq!(table.expected(&[0.5, 0.5], &[0.5, 0.5]), (0.75, 0.75));
    /// ```
    pub fn expected(&self, first: &[f64], second: &[f64]) -> (f64, f64) {
        for (chances, names) in [first, second].into_iter().zip(&self.names) {
            let total: f64 = chances.iter().sum();
            assert!(
                chances.len() == names.len()
                    && chances.iter().all(|chance| *chance >= 0.0)
                    && (total - 1.0).abs() < 1e-6,
                "{chances:?} cannot be the chances of {names:?}. Give one for each choice, none \
                 below 0, that add up to 1."
            );
        }
        self.pairs().into_iter().fold((0.0, 0.0), |sum, (row, column)| {
            let (chance, cell) = (first[row] * second[column], self.payoffs(row, column));
            (sum.0 + chance * cell.0, sum.1 + chance * cell.1)
        })
    }
}

/// What one member of a team gets.
pub(crate) fn teamwork_payoff(mine: i32, theirs: i32, bar: i32) -> i32 {
    if mine + theirs >= bar { 3 - mine } else { -1 - mine }
}

fn problem_with_names(names: &[String]) -> Option<String> {
    if !(1..=MOST_CHOICES).contains(&names.len()) {
        let given = names.len();
        return Some(format!("Give each player 1 to {MOST_CHOICES} choices, not {given}."));
    }
    names.iter().enumerate().find_map(|(place, name)| {
        if name.trim().is_empty() || name.chars().count() > LONGEST_NAME {
            let name = words::quoted(name);
            Some(format!("{name} will not do as a name. Use 1 to {LONGEST_NAME} characters."))
        } else {
            let again = names[..place].contains(name);
            again.then(|| format!("The name {name:?} is used twice. Change one of them."))
        }
    })
}
