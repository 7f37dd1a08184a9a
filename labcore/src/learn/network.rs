//! A neural network, from top to bottom.
//!
//! Each input is on or off. Each hidden neuron adds up its weights for the inputs that are on, and
//! keeps the sum if it is above zero. Each output is a weighted sum of those: one for each move, and
//! one for what the position is worth. To learn, every weight is nudged against the error.

use crate::game::Dice;
use rand::RngExt;
use serde::{Deserialize, Serialize};

const MOST_WEIGHTS: usize = 2_000_000;

/// One set of weights that serves every position.
///
/// ```
/// # use labcore::prelude::*;
/// // With input 0 on, move 1 is right.
/// let example = Example { on: vec![0], moves: vec![0, 1], chances: vec![0.0, 1.0], worth: None };
/// let mut network = Network::new(3, 8, 2, 1);
/// (0..200).for_each(|_| network.learn(&example, 0.05));
/// assert!(network.guess(&[0], &[0, 1]).chances[1] > 0.9);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// A row for each input: its weight to each hidden neuron.
    pub(crate) into_hidden: Vec<Vec<f32>>,
    pub(crate) hidden_biases: Vec<f32>,
    /// A row for each move, and a last one for the worth: its weight from each hidden neuron.
    pub(crate) from_hidden: Vec<Vec<f32>>,
    pub(crate) output_biases: Vec<f32>,
    /// How many examples it has learnt from.
    pub(crate) steps: u64,
}

/// A position, and what a [`Network`] should say of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// The numbers of the inputs that are on.
    pub on: Vec<usize>,
    /// The legal moves.
    pub moves: Vec<usize>,
    /// The right chance for each of those. They add up to 1.
    pub chances: Vec<f32>,
    /// From −1 to 1, if that is to be learnt too.
    pub worth: Option<f32>,
}

impl Example {
    /// No guess can match an impossible target, so learning it would grow the weights without limit.
    fn validate(&self) {
        let Example { moves, chances, worth, .. } = self;
        assert!(chances.len() == moves.len(), "An example needs one chance for each move.");
        assert!(
            chances.iter().all(|chance| *chance >= 0.0),
            "An example's chances must be from 0 to 1, and these are {chances:?}."
        );
        let total: f32 = chances.iter().sum();
        assert!(
            moves.is_empty() || (total - 1.0).abs() < 1e-4,
            "An example's chances must add up to 1, and these add up to {total}. Divide each by \
             their total."
        );
        if let Some(worth) = worth {
            assert!(worth.abs() <= 1.0, "An example's worth must be from −1 to 1, not {worth}.");
        }
    }
}

/// What a [`Network`] says of a position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// For each of the moves that it was asked about.
    pub chances: Vec<f32>,
    /// From −1, sure to lose, to 1, sure to win.
    pub worth: f32,
    /// What each hidden neuron said.
    pub hidden: Vec<f32>,
}

impl Network {
    /// A network with so many inputs, hidden neurons and moves. Its weights are small and random:
    /// neurons that began alike would stay alike. Panics if it would be empty or huge.
    pub fn new(inputs: usize, hidden: usize, moves: usize, seed: u64) -> Network {
        let weights = inputs.saturating_add(moves).saturating_mul(hidden);
        assert!(
            inputs.min(hidden).min(moves) > 0 && weights <= MOST_WEIGHTS,
            "There can be no network of {inputs} inputs, {hidden} hidden neurons and {moves} moves. \
             It needs at least one of each, and has room for two million weights."
        );
        let mut dice = Dice::new(seed);
        let mut rows = |rows: usize| -> Vec<Vec<f32>> {
            let mut row = || (0..hidden).map(|_| 0.2 * (dice.random::<f32>() - 0.5)).collect();
            (0..rows).map(|_| row()).collect()
        };
        Network {
            into_hidden: rows(inputs),
            hidden_biases: vec![0.0; hidden],
            from_hidden: rows(moves + 1),
            output_biases: vec![0.0; moves + 1],
            steps: 0,
        }
    }

    /// How many numbers there are for it to adjust.
    pub fn weights(&self) -> usize {
        let rows = self.into_hidden.len() + 1 + self.from_hidden.len();
        rows * self.hidden_biases.len() + self.output_biases.len()
    }

    /// Its answer when these inputs are `on` and these `moves` are legal. Panics at an input or a
    /// move that it does not have, or if its weights have overflowed.
    pub fn guess(&self, on: &[usize], moves: &[usize]) -> Guess {
        let (inputs, last) = (self.into_hidden.len(), self.from_hidden.len() - 1);
        assert!(
            on.iter().all(|input| *input < inputs) && moves.iter().all(|chosen| *chosen < last),
            "This network has {inputs} inputs and {last} moves, each counted from 0."
        );
        let mut hidden = self.hidden_biases.clone();
        add_rows(&mut hidden, &self.into_hidden, on);
        // Without this bend, two layers could do no more than one.
        hidden.iter_mut().for_each(|sum| *sum = if *sum > 0.0 { *sum } else { 0.0 });

        let output = |row: usize| self.output_biases[row] + dot(&self.from_hidden[row], &hidden);
        // A sum is the logarithm of a drawer's weight. Taking the top one off all of them changes
        // no chance, and keeps the numbers small.
        let mut chances: Vec<f32> = moves.iter().map(|chosen| output(*chosen)).collect();
        let top = chances.iter().copied().fold(f32::MIN, f32::max);
        chances.iter_mut().for_each(|sum| *sum = exp(*sum - top));
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|weight| *weight /= total);
        // This squeezes any sum into −1 to 1.
        let worth = 1.0 - 2.0 / (exp(2.0 * output(last)) + 1.0);
        assert!(
            !(total + worth).is_nan(),
            "This network's weights have overflowed. Train a new one, with a smaller rate."
        );
        Guess { chances, worth, hidden }
    }

    /// Nudges each weight, so that its guess for this example gets a little better. `rate` says how
    /// far, and 0.01 is usual. Panics if the example is not as [`Example`] describes, or if the rate
    /// is so high that the weights overflow.
    pub fn learn(&mut self, example: &Example, rate: f32) {
        let Example { on, moves, chances, worth } = example;
        example.validate();
        assert!(rate.is_finite(), "The rate is {rate}. Give a small number, such as 0.01.");
        let guess = self.guess(on, moves);

        // An output's error is simply by how much it was too high.
        let of_moves = (0..moves.len()).map(|n| (moves[n], guess.chances[n] - chances[n]));
        let of_worth = worth.map(|worth| (self.from_hidden.len() - 1, guess.worth - worth));

        // Backpropagation: a hidden neuron shares the blame as far as each output listened to it.
        let mut blame = vec![0.0; guess.hidden.len()];
        for (row, error) in of_moves.chain(of_worth) {
            add(&mut blame, error, &self.from_hidden[row]);
            add(&mut self.from_hidden[row], -rate * error, &guess.hidden);
            self.output_biases[row] -= rate * error;
        }
        // One that kept silent had no part in it.
        for (blame, said) in blame.iter_mut().zip(&guess.hidden) {
            *blame = if *said > 0.0 { *blame } else { 0.0 };
        }
        for input in on {
            add(&mut self.into_hidden[*input], -rate, &blame);
        }
        add(&mut self.hidden_biases, -rate, &blame);
        self.steps = self.steps.saturating_add(1);
    }
}

/// Adds `times` each of `others` to `numbers`. The compiler does several at once.
#[inline]
fn add(numbers: &mut [f32], times: f32, others: &[f32]) {
    numbers.iter_mut().zip(others).for_each(|(number, other)| *number += times * other);
}

/// Adds the `rows` with these `indices` to `sums`. Most of a network's time is spent here, so it
/// works on a block of sums at a time, which the processor can keep in its registers.
#[inline]
fn add_rows(sums: &mut [f32], rows: &[Vec<f32>], indices: &[usize]) {
    const BLOCK: usize = 32;
    let (blocks, rest) = sums.as_chunks_mut::<BLOCK>();
    for (block_index, block) in blocks.iter_mut().enumerate() {
        let mut block_sums = *block;
        for index in indices {
            add(&mut block_sums, 1.0, &rows[*index].as_chunks::<BLOCK>().0[block_index]);
        }
        *block = block_sums;
    }
    for index in indices {
        add(rest, 1.0, rows[*index].as_chunks::<BLOCK>().1);
    }
}

/// The weighted sum. One running total would have to wait for each addition, so there are eight.
#[inline]
fn dot(weights: &[f32], values: &[f32]) -> f32 {
    let ((weights, last_weights), (values, last_values)) =
        (weights.as_chunks::<8>(), values.as_chunks::<8>());
    let mut totals = [0.0; 8];
    for (weights, values) in weights.iter().zip(values) {
        (0..8).for_each(|lane| totals[lane] += weights[lane] * values[lane]);
    }
    let rest = last_weights.iter().zip(last_values).map(|(weight, value)| weight * value);
    totals.into_iter().chain(rest).sum()
}

/// e to the power `x`, as compound interest in about a million steps. Each system's own `exp` rounds
/// in its own way, and then one seed would not train one network everywhere.
#[inline]
fn exp(x: f32) -> f32 {
    let step = 1.0 + f64::from(x.clamp(-30.0, 30.0)) / f64::from(1 << 20);
    (0..20).fold(step, |grown, _| grown * grown) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What learning should bring down: the surprise at the right moves, and at the result.
    fn loss(network: &Network, example: &Example) -> f64 {
        let guess = network.guess(&example.on, &example.moves);
        let surprise = |(right, guessed): (f32, f32)| -f64::from(right) * f64::from(guessed).ln();
        let pairs = example.chances.iter().copied().zip(guess.chances);
        let result = example.worth.into_iter().flat_map(|worth| {
            [1.0, -1.0].map(|sign| ((1.0 + sign * worth) / 2.0, (1.0 + sign * guess.worth) / 2.0))
        });
        pairs.chain(result).map(surprise).sum()
    }

    fn every_weight(network: &mut Network) -> Vec<&mut f32> {
        let rows = network.into_hidden.iter_mut().chain(&mut network.from_hidden);
        rows.chain([&mut network.hidden_biases, &mut network.output_biases]).flatten().collect()
    }

    #[test]
    fn each_nudge_is_the_slope_that_finite_differences_find() {
        const STEP: f32 = 0.005;
        let (mut compared, mut steep) = (0, 0);
        for seed in 0..40 {
            let (on, moves, chances) = (vec![0, 2, 3], vec![3, 0, 1], vec![0.7, 0.0, 0.3]);
            let example = Example { on, moves, chances, worth: (seed % 4 > 0).then_some(-0.6) };
            let mut network = Network::new(5, 11, 4, seed);
            every_weight(&mut network).into_iter().for_each(|weight| *weight *= 6.0);
            let mut nudged = network.clone();
            nudged.learn(&example, 1.0);
            for (place, after) in every_weight(&mut nudged).into_iter().enumerate() {
                let [below, above] = [-STEP, STEP].map(|step| {
                    let mut moved = network.clone();
                    *every_weight(&mut moved)[place] += step;
                    moved
                });
                // There is no slope at the very bend of a neuron.
                let awake = |it: &Network| {
                    it.guess(&example.on, &[]).hidden.iter().filter(|said| **said > 0.0).count()
                };
                if awake(&below) == awake(&above) {
                    let slope = (loss(&above, &example) - loss(&below, &example)) / 0.01;
                    let nudge = f64::from(*every_weight(&mut network)[place] - *after);
                    assert!((slope - nudge).abs() < 1e-3, "seed {seed}, weight {place}: {slope}");
                    compared += 1;
                    steep += usize::from(slope.abs() > 0.05);
                }
            }
        }
        assert!(compared > 4_900 && steep > 1_000, "{compared}, {steep}");
    }

    #[test]
    fn compound_interest_is_close_to_the_real_thing() {
        for x in (-100..=100).map(|tenths| tenths as f32 / 10.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-4, "{x}");
        }
    }
}
