//! Questions on payoff tables. labcore computes each answer.

use super::question::{Question, QuestionType};
use labcore::prelude::*;

pub const TYPES: &[QuestionType] = &[
    QuestionType::new(16, "A best reply", ask_payoff_after_best_reply),
    QuestionType::new(19, "An expected payoff", ask_expected_payoff),
];

const LAYOUT: &str = "You choose a row, and your friend a column. In each cell, your payoff is at \
                      the bottom left, and your friend's is at the top right.";

/// No payoff is 0 or 1, which would save a multiplication.
fn sample_table(dice: &mut Dice, rows: &[&str], columns: &[&str]) -> Option<PayoffTable> {
    let mut sample_row =
        || columns.iter().map(|_| (dice.random_range(2..=9), dice.random_range(2..=9))).collect();
    let cells: Vec<Vec<(i32, i32)>> = rows.iter().map(|_| sample_row()).collect();
    Some(PayoffTable::new(rows, columns, &cells).ok()?.players("You", "Your friend"))
}

fn ask_payoff_after_best_reply(dice: &mut Dice) -> Option<Question> {
    let (rows, columns) = (["Top", "Middle", "Bottom"], ["Left", "Centre", "Right"]);
    let (table, row) = (sample_table(dice, &rows, &columns)?, dice.random_range(0..3));
    let [column] = table.best_replies(Side::Second, row)[..] else { return None };
    let text = format!(
        "{LAYOUT} You say that you will choose {}, and your friend makes their best reply. What is \
         your own payoff?",
        rows[row]
    );
    let (yours, theirs) = table.payoffs(row, column);
    // Rejects a table in which maximising the wrong player's payoff gives the right answer.
    (0..3).find(|other| table.payoffs(row, *other).0 > yours)?;
    let working = format!("They choose {}, which pays them {theirs}.", columns[column]);
    Some(Question::new(text, yours, working).with_figure(&table))
}

fn ask_expected_payoff(dice: &mut Dice) -> Option<Question> {
    let table = sample_table(dice, &["Top", "Bottom"], &["Left", "Right"])?;
    let [top, left] = [(); 2].map(|()| dice.pick(&[0.2, 0.3, 0.4, 0.6, 0.7, 0.8]));
    let (row_chances, column_chances) = ([top, 1.0 - top], [left, 1.0 - left]);
    let (payoff, _) = table.expected(&row_chances, &column_chances);
    let text = format!(
        "{LAYOUT} You choose Top with a chance of {top}. Your friend, without seeing your choice, \
         chooses Left with a chance of {left}. What is your expected payoff?"
    );
    let terms = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| {
        let chance = row_chances[row] * column_chances[column];
        format!("{chance:.2} × {}", table.payoffs(row, column).0)
    });
    Some(Question::from_decimal(text, payoff, terms.join(" + "))?.with_figure(&table))
}
