//! Questions on playouts, neurons and language models.

use super::question::{Question, QuestionType, format_list};
use labcore::prelude::*;
use labcore::rand::seq::SliceRandom;
use labcore::rooms::{room30, room31, room34};

pub const TYPES: &[QuestionType] = &[
    QuestionType::new(30, "The next playout", ask_next_playout),
    QuestionType::new(31, "A neuron's nudge", ask_nudged_total),
    QuestionType::new(32, "A test set", ask_memorised_score),
    QuestionType::new(33, "Lessons from a game", ask_lost_lesson_count),
    QuestionType::new(34, "The next word", ask_next_word_chance),
];

fn ask_next_playout(dice: &mut Dice) -> Option<Question> {
    // The average rises with the visit count, so no move can be eliminated without computing.
    let mut moves =
        [(1..=2, 8..=12), (3..=5, 15..=20), (6..=8, 40..=50)].map(|(tenths, visits)| {
            (f64::from(dice.random_range(tenths)) / 10.0, f64::from(dice.random_range(visits)))
        });
    moves.shuffle(dice);
    let total: f64 = moves.iter().map(|(_, visits)| visits).sum();
    let promises =
        moves.map(|(average, visits)| (room30::PROMISE.built_in)(average, visits, total));
    let best = (0..3).max_by(|a, b| promises[*a].total_cmp(&promises[*b]))?;
    let text = format!(
        "A search gives its next playout to the move with the highest average + 1.4 × √(ln(total) ÷ \
         visits). Moves 1, 2 and 3 have averages of {}, from {} visits. Which is next?",
        format_list(moves.map(|(average, _)| average)),
        format_list(moves.map(|(_, visits)| visits))
    );
    let rounded_promises = promises.map(|promise| format!("{promise:.2}"));
    let working = format!("Their promises are {}.", format_list(rounded_promises));
    let is_clear = promises.iter().filter(|promise| **promise > promises[best] - 0.1).count() == 1;
    is_clear.then(|| Question::new(text, best + 1, working))
}

fn ask_nudged_total(dice: &mut Dice) -> Option<Question> {
    let weights: Vec<f64> = (0..4).map(|_| f64::from(dice.random_range(2..=9))).collect();
    let mut inputs = vec![0.0, 1.0, 1.0, 1.0];
    inputs.shuffle(dice);
    let text = format!(
        "A neuron has the weights {}, and is given the inputs {}. Its total is too high, so the \
         error is −1, and it is nudged once. What is its total for the same inputs now?",
        format_list(&weights),
        format_list(&inputs)
    );
    let nudged = (room31::NUDGE.built_in)(weights, inputs.clone(), -1.0);
    let working = format!("The new weights are {}.", format_list(&nudged));
    Some(Question::new(text, (room31::WEIGHTED_SUM.built_in)(nudged, inputs), working))
}

fn ask_memorised_score(dice: &mut Dice) -> Option<Question> {
    let (seen_count, move_count) = (10 * dice.random_range(2..=9), dice.random_range(3..=5));
    let lucky_count = dice.random_range(11..=19);
    let unseen_count = lucky_count * move_count;
    let text = format!(
        "An exam has {seen_count} positions from the training set and {unseen_count} new ones. Each \
         has {move_count} moves, of which one is right. Boxes have memorised the training set, and \
         pick at random anywhere else. What score do you expect of them?"
    );
    let total = seen_count + unseen_count;
    let working = format!("All {seen_count}, and {lucky_count} by luck, out of {total}.");
    Question::from_probability(
        text,
        f64::from(seen_count + lucky_count) / f64::from(total),
        working,
    )
}

fn ask_lost_lesson_count(dice: &mut Dice) -> Option<Question> {
    // The winner moves last. With an odd `move_count`, the loser has made one move fewer.
    let loser_move_count = dice.random_range(7..=20);
    let move_count = 2 * loser_move_count + 1;
    let text = format!(
        "A network plays both sides of Connect Four, and the game is won with move {move_count}. The \
         position before each move becomes a lesson, with the result for the side that was to move. \
         How many lessons have the result “lost”?"
    );
    Some(Question::new(text, loser_move_count, "One for each of the loser's moves.".into()))
}

fn ask_next_word_chance(dice: &mut Dice) -> Option<Question> {
    let mut sentences = vec!["You win.", "They lose."];
    sentences.extend([(); 5].map(|()| dice.pick(&["We win.", "We win.", "We lose.", "We play."])));
    sentences.shuffle(dice);
    let corpus = sentences.join(" ");
    let words = room34::Text::new(&corpus).words();
    let pairs = words.array_windows().filter(|[before, _]| *before == "we");
    let next_words: Vec<&str> = pairs.map(|[_, word]| *word).collect();
    let (we_count, win_count) =
        (next_words.len(), next_words.iter().filter(|word| **word == "win").count());
    let text = format!(
        "Boxes with one word of context, which ignore capitals, have read only this: “{corpus}” What \
         is the chance that they follow “we” with “win”?"
    );
    let working = format!("“We” comes {we_count} times, and “win” follows {win_count} of them.");
    Question::from_probability(text, win_count as f64 / we_count as f64, working)
        .filter(|_| (1..we_count).contains(&win_count))
}
