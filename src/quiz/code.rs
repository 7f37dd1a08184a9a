//! Questions on reading Rust. Every version of a type takes the same path through its code.

use super::question::{Question, QuestionType, format_list};
use labcore::prelude::*;
use labcore::rand::seq::SliceRandom;

pub const TYPES: &[QuestionType] = &[
    QuestionType::new(0, "Reading a function", ask_function_calls),
    QuestionType::new(1, "Reading if and else", ask_branches),
    QuestionType::new(2, "Reading a remainder", ask_remainders),
    QuestionType::new(3, "Reading a for loop", ask_for_loop),
    QuestionType::new(4, "Reading a division", ask_divisions),
    QuestionType::new(5, "Reading a while loop", ask_while_loop),
    QuestionType::new(9, "Reading recursion", ask_recursion),
    QuestionType::new(16, "Reading a loop in a loop", ask_nested_loops),
];

fn build_question(code: String, answer: impl ToString, working: String) -> Option<Question> {
    let text = "What number does this cell show?".to_string();
    Some(Question { code, ..Question::new(text, answer, working) })
}

fn ask_function_calls(dice: &mut Dice) -> Option<Question> {
    let pile = dice.random_range(31..=49);
    let (first, second) = (dice.random_range(2..=4), dice.random_range(5..=7));
    let code = format!(
        "\
fn after_round(pile: u32, take: u32) -> u32 {{
    pile - take - take
}}

let rest = after_round({pile}, {first});
after_round(rest, {second})"
    );
    let rest = pile - 2 * first;
    build_question(code, rest - 2 * second, format!("rest is {rest}. Take {second} from it twice."))
}

fn ask_branches(dice: &mut Dice) -> Option<Question> {
    let threshold = dice.random_range(11..=29);
    let (large_take, small_take) = dice.pick(&[(2, 1), (3, 1), (3, 2)]);
    // The second call lands exactly on the threshold, where `>` is false.
    let pile = threshold + large_take;
    let code = format!(
        "\
fn my_take(pile: u32) -> u32 {{
    if pile > {threshold} {{ {large_take} }} else {{ {small_take} }}
}}

let rest = {pile} - my_take({pile});
rest - my_take(rest)"
    );
    let working =
        format!("rest is {threshold}, which is not above {threshold}, so it takes {small_take}.");
    build_question(code, threshold - small_take, working)
}

fn ask_remainders(dice: &mut Dice) -> Option<Question> {
    let divisor = dice.random_range(6..=9);
    let (remainder, fallback) = (dice.random_range(2..divisor), dice.random_range(1..=3));
    let multiple = divisor * dice.random_range(3..=7);
    let other = divisor * dice.random_range(3..=7) + remainder;
    let code = format!(
        "\
fn my_take(pile: u32) -> u32 {{
    if pile % {divisor} == 0 {{ {fallback} }} else {{ pile % {divisor} }}
}}

my_take({multiple}) + my_take({other})"
    );
    let working =
        format!("The remainders are 0 and {remainder}, so it adds {fallback} and {remainder}.");
    build_question(code, fallback + remainder, working)
}

fn ask_for_loop(dice: &mut Dice) -> Option<Question> {
    let threshold = dice.random_range(3..=6);
    let above = [(); 2].map(|()| dice.random_range(threshold + 1..=9));
    let mut counts = [above[0], above[1], threshold, dice.random_range(1..threshold)];
    counts.shuffle(dice);
    let code = format!(
        "\
let mut total = 0;
for count in vec!{counts:?} {{
    if count > {threshold} {{
        total = total + count;
    }}
}}
total"
    );
    let working = format!("Only {} are above {threshold}.", format_list(above));
    build_question(code, above[0] + above[1], working)
}

fn ask_divisions(dice: &mut Dice) -> Option<Question> {
    let counters: u32 = 2 * dice.random_range(6..=19) + 1;
    let code = format!(
        "\
let counters: u32 = {counters};
let drawers: u32 = 4;
let first = (counters / drawers) as f64;
let second = counters as f64 / drawers as f64;
first + second"
    );
    let (first, second) = (f64::from(counters / 4), f64::from(counters) / 4.0);
    let working = format!("first is {first}, as the remainder is thrown away. second is {second}.");
    build_question(code, first + second, working)
}

fn ask_while_loop(dice: &mut Dice) -> Option<Question> {
    let (step, threshold) = (dice.pick(&[3, 4, 6, 7]), dice.random_range(8..=15));
    // The fourth iteration starts exactly on the threshold, where `>=` is true.
    let start = threshold + 3 * step;
    let code = format!(
        "\
let mut stones = {start};
while stones >= {threshold} {{
    stones -= {step};
}}
stones"
    );
    let values = (1..=4).map(|iteration| start - iteration * step);
    build_question(code, threshold - step, format!("stones becomes {}.", format_list(values)))
}

fn ask_recursion(dice: &mut Dice) -> Option<Question> {
    let step = dice.random_range(3..=4);
    let pile = 3 * step + dice.random_range(0..step);
    let code = format!(
        "\
fn score(pile: u32) -> u32 {{
    if pile < {step} {{ 0 }} else {{ pile + score(pile - {step}) }}
}}

score({pile})"
    );
    let terms = [pile, pile - step, pile - 2 * step];
    build_question(code, terms.iter().sum::<u32>(), format!("It adds {}.", format_list(terms)))
}

fn ask_nested_loops(dice: &mut Dice) -> Option<Question> {
    let (outer, inner) = (dice.random_range(2..=4), dice.random_range(5..=7));
    let code = format!(
        "\
let mut total = 0;
for mine in {outer}..{} {{
    for theirs in {inner}..{} {{
        total = total + mine + theirs;
    }}
}}
total",
        outer + 2,
        inner + 2
    );
    let terms = [0, 1, 1, 2].map(|offset| outer + inner + offset);
    build_question(code, terms.iter().sum::<u32>(), format!("It adds {}.", format_list(terms)))
}
