//! Questions on how a matchbox chooses and learns. labcore computes each answer.

use super::question::{Question, QuestionType, format_list};
use labcore::prelude::*;

pub const TYPES: &[QuestionType] = &[
    QuestionType::new(3, "The roulette choice", ask_rolled_drawer),
    QuestionType::new(4, "Counters", ask_chance_from_counters),
    QuestionType::new(5, "Multiplied weights", ask_chance_from_weights),
    QuestionType::new(7, "One game of self-play", ask_self_play_weight),
    QuestionType::new(8, "The learning rate", ask_weight_at_target),
];

/// The pile whose box the questions show.
const PILE: u32 = 6;

/// Trains `machine` on one game per element of `results`, in which it opens with `take`.
fn train_drawer(machine: &mut Matchboxes<Stones>, take: u32, results: &[bool]) {
    for is_win in results {
        let mut played = Match::new(&machine.start());
        played.make_move(take);
        // The opponent leaves two stones. The starter takes both to win, or one to lose.
        let remaining = PILE - take;
        let replies: &[u32] = if *is_win { &[remaining - 2, 2] } else { &[remaining - 2, 1, 1] };
        replies.iter().for_each(|reply| played.make_move(*reply));
        machine.learn(&played);
    }
}

/// A machine whose first box holds three different counts, and those counts.
fn sample_counter_box(dice: &mut Dice) -> Option<(Matchboxes<Stones>, [u32; 3])> {
    let counts @ [first, second, third] = [(); 3].map(|()| dice.random_range(3..=9));
    if first == second || second == third || first == third {
        return None;
    }
    let mut machine = Matchboxes::new(Stones::new(PILE)).counters(1);
    for (take, count) in (1..).zip(counts) {
        train_drawer(&mut machine, take, &vec![true; count as usize - 1]);
    }
    Some((machine, counts))
}

fn draw_first_box(machine: &Matchboxes<Stones>) -> Panel {
    machine.show_boxes(&[machine.start()])
}

fn ask_rolled_drawer(dice: &mut Dice) -> Option<Question> {
    let (machine, counts) = sample_counter_box(dice)?;
    let total: u32 = counts.iter().sum();
    let drawer_ends = [counts[0], counts[0] + counts[1], total];
    // Always next to the boundary between two drawers, where an off-by-one error shows.
    let roll = dice.pick(&drawer_ends[..2]) + dice.random_range(0..=1);
    let drawer = (labcore::rooms::room03::PICK_DRAWER.built_in)(counts.into(), roll);
    let text = format!(
        "This box's drawers hold {} counters. The machine rolls a number from 1 to {total}, and gets \
         {roll}. It counts along from the top drawer. How many stones does it take?",
        format_list(counts)
    );
    let working = format!("The drawers end at counters {}.", format_list(drawer_ends));
    Some(Question::new(text, drawer, working).with_figure(&draw_first_box(&machine)))
}

/// Asks for the chance of `asked_take` after `results`. The figure shows the box before them.
fn ask_chance_after(
    mut machine: Matchboxes<Stones>,
    rule: &str,
    [used_take, asked_take]: [u32; 2],
    results: &[bool],
) -> Option<Question> {
    let initial_box = draw_first_box(&machine);
    train_drawer(&mut machine, used_take, results);
    let win_count = results.iter().filter(|is_win| **is_win).count();
    let text = format!(
        "{rule} In its next {} games, the machine takes {used_take} from this box each time. It \
         wins {win_count} of them, and loses {}. What is its chance of taking {asked_take} now?",
        results.len(),
        results.len() - win_count
    );
    let weights = machine.weights(&machine.start());
    let weights = weights.iter().map(|(_, weight)| (weight * 1000.0).round() / 1000.0);
    let working = format!("The drawers hold {}. Divide by their sum.", format_list(weights));
    let chance = machine.chance(&machine.start(), asked_take);
    Some(Question::from_probability(text, chance, working)?.with_figure(&initial_box))
}

fn ask_chance_from_counters(dice: &mut Dice) -> Option<Question> {
    let (machine, counts) = sample_counter_box(dice)?;
    let rule = format!(
        "This box's drawers hold {} counters. A win adds a counter to the drawer that was used, and \
         a loss takes one away.",
        format_list(counts)
    );
    let takes = dice.pick(&[[1, 2], [1, 3], [2, 1], [2, 3], [3, 1], [3, 2]]);
    ask_chance_after(machine, &rule, takes, &[true, true, true, true, false])
}

/// A new multiplying machine for `pile`, and its rule in words.
fn sample_multiplying_machine(pile: u32, dice: &mut Dice) -> (Matchboxes<Stones>, String) {
    let reward = dice.pick(&[1.3, 1.4, 1.6, 1.7, 1.8]);
    let punishment = dice.pick(&[0.6, 0.7, 0.8, 0.9]);
    let rule = format!(
        "Each drawer weighs 1 at first. A win multiplies the drawer that was used by {reward}, and \
         a loss multiplies it by {punishment}."
    );
    (Matchboxes::new(Stones::new(pile)).multiply(reward, punishment), rule)
}

fn ask_chance_from_weights(dice: &mut Dice) -> Option<Question> {
    let (machine, rule) = sample_multiplying_machine(PILE, dice);
    ask_chance_after(machine, &rule, [dice.random_range(1..=3); 2], &[true, true, false])
}

fn ask_self_play_weight(dice: &mut Dice) -> Option<Question> {
    let takes = [(); 5].map(|()| dice.random_range(1..=3));
    let (mut machine, rule) = sample_multiplying_machine(takes.iter().sum(), dice);
    let mut played = Match::new(&machine.start());
    takes.iter().for_each(|take| played.make_move(*take));
    // A middle move, so that the student must work out both its pile and its side.
    let turn = dice.pick(&played.turns()[1..=2]);
    let (pile, take) = (turn.position.left(), turn.chosen);
    let initial_box = machine.show_boxes(&[turn.position]);
    machine.learn(&played);
    let text = format!(
        "A new machine plays both sides of one game from {} stones, in which the last stone wins. \
         The moves take {}, in that order. {rule} Here is the box for {pile} stones before the \
         game. What does its drawer for taking {take} weigh afterwards?",
        machine.start().left(),
        format_list(takes)
    );
    let (_, weight) =
        machine.weights(&turn.position).into_iter().find(|(drawer, _)| *drawer == take)?;
    let result = if weight > 1.0 { "took the last stone" } else { "lost" };
    let working = format!("That move was made by the side that {result}.");
    Some(Question::new(text, weight, working).with_figure(&initial_box))
}

fn ask_weight_at_target(dice: &mut Dice) -> Option<Question> {
    let reward = f64::from(dice.random_range(13..=19)) / 10.0;
    let target_percent = f64::from(5 * dice.random_range(11..=17));
    let mut machine = Matchboxes::new(Stones::new(PILE)).multiply(reward, 0.75);
    let initial_box = draw_first_box(&machine);
    let [.., third_percent, fourth_percent] = [(); 4].map(|()| {
        train_drawer(&mut machine, 2, &[true]);
        100.0 * machine.chance(&machine.start(), 2)
    });
    // Every version needs exactly four multiplications.
    if !(third_percent + 0.5..fourth_percent - 0.5).contains(&target_percent) {
        return None;
    }
    let text = format!(
        "Each drawer of this box weighs 1, and the reward factor is {reward}. One drawer is used \
         again and again, and always wins. What does it weigh when its chance is above \
         {target_percent}% for the first time?"
    );
    let working = format!(
        "Its chance is {third_percent:.1}% after 3 wins, and {fourth_percent:.1}% after 4."
    );
    let (_, weight) = machine.weights(&machine.start())[1];
    Some(Question::from_decimal(text, weight, working)?.with_figure(&initial_box))
}
