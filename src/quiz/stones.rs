//! Questions on strategies and search in the stones game.

use super::question::{Question, QuestionType, format_list};
use labcore::prelude::*;

pub const TYPES: &[QuestionType] = &[
    QuestionType::new(1, "Following a strategy", ask_stones_taken),
    QuestionType::new(2, "The winning move", ask_winning_take),
    QuestionType::new(2, "Losing piles", ask_losing_pile),
    QuestionType::new(2, "A growing tree", ask_game_count).into_side_path(),
    QuestionType::new(21, "Sticks", ask_sticks_left),
];

const RULES: &str =
    "Two players take turns to take 1, 2 or 3 stones. Whoever takes the last stone wins.";

fn ask_stones_taken(dice: &mut Dice) -> Option<Question> {
    let (your_take, their_take) = dice.pick(&[(1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2)]);
    // Three full rounds, and then the starter takes what remains.
    let start = Stones::new(3 * (your_take + their_take) + dice.random_range(1..=3));
    let strategy = move |game: &Stones| if game.left() <= 3 { game.left() } else { your_take };
    let played = play_match(&start, strategy, move |_: &Stones| their_take, dice);
    let takes: Vec<u32> = played.moves().into_iter().step_by(2).collect();
    let text = format!(
        "{RULES} There are {}, and you start. Your strategy is to take the whole pile if you can, \
         and otherwise {your_take}. Your opponent always takes {their_take}. How many stones do you \
         take in the whole game?",
        start.left()
    );
    let working = format!("You take {}.", format_list(&takes));
    Some(Question::new(text, takes.iter().sum::<u32>(), working).with_figure(&start))
}

fn ask_winning_take(dice: &mut Dice) -> Option<Question> {
    let game = Stones::new(dice.random_range(21..=30));
    let take = winning_moves(&game).pop()?;
    let text = format!(
        "{RULES} There are {}, and you start. How many do you take, to be sure of winning?",
        game.left()
    );
    let working = format!("It leaves {}, a multiple of 4.", game.left() - take);
    Some(Question::new(text, take, working).with_figure(&game))
}

fn ask_losing_pile(dice: &mut Dice) -> Option<Question> {
    let game = Stones::new(dice.random_range(50..=99));
    let losing_pile = game.after(winning_moves(&game).pop()?).left();
    let text = format!(
        "{RULES} From a losing pile, the player who must move loses against perfect play. What is \
         the largest losing pile with fewer than {} stones?",
        game.left()
    );
    let working = format!("Losing piles are multiples of 4, and this is 4 × {}.", losing_pile / 4);
    Some(Question::new(text, losing_pile, working))
}

fn ask_game_count(dice: &mut Dice) -> Option<Question> {
    let pile = dice.random_range(9..=12);
    let count_games = |pile| count_tree(&Stones::new(pile)).games;
    // The smallest of these is a distractor.
    let given_piles = pile - 4..pile;
    let text = format!(
        "{RULES} Piles of {} stones have trees with {} different games. How many different games \
         can be played from {pile} stones?",
        format_list(given_piles.clone()),
        format_list(given_piles.map(count_games))
    );
    let working = format!(
        "The first move leaves {} stones, so add {}.",
        format_list(pile - 3..pile),
        format_list((pile - 3..pile).map(count_games))
    );
    Some(Question::new(text, count_games(pile), working))
}

fn ask_sticks_left(dice: &mut Dice) -> Option<Question> {
    let game = Stones::new(dice.random_range(20..=50)).max_take(2);
    let remaining = game.after(winning_moves(&game).pop()?).left();
    let text = format!(
        "Two players take turns to take 1 or 2 sticks. Whoever takes the last stick wins. There \
         are {}, and you start. To be sure of winning, how many do you leave after your move?",
        game.left()
    );
    Some(Question::new(text, remaining, "Leave a multiple of 3.".into()))
}
