//! Seeded randomness.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng, TryRng};
use serde::{Deserialize, Serialize};
use std::convert::Infallible;

/// A source of random numbers. The same seed gives the same numbers on every computer.
///
/// It is a generator of the `rand` crate, so `random_range` and its relatives work on it.
///
/// ```
/// # use labcore::prelude::*;
/// let mut dice = Dice::new(7);
/// let roll: u32 = dice.random_range(1..=6);
/// assert_eq!(roll, Dice::new(7).random_range(1..=6));
/// assert!([2, 4, 8].contains(&dice.pick(&[2, 4, 8])));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Dice whose rolls all follow from `seed`.
    pub fn new(seed: u64) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of the choices, each as likely as any other. Panics if there are none.
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        assert!(!choices.is_empty(), "There is nothing to pick from: the list is empty.");
        choices[self.random_range(0..choices.len())].clone()
    }

    /// Whether these could be dice at all. From a damaged file, they might roll 0 for ever.
    pub(crate) fn can_roll(&self) -> bool {
        let mut rolled = self.clone();
        rolled.random::<u64>();
        rolled != *self
    }

    /// The roulette choice: a place in the list, each as likely as its weight says.
    /// `None` if all the weights are 0.
    pub(crate) fn roulette(&mut self, weights: &[f64]) -> Option<usize> {
        let mut rest = self.random::<f64>() * weights.iter().sum::<f64>();
        for (place, weight) in weights.iter().enumerate() {
            if rest < *weight {
                return Some(place);
            }
            rest -= weight;
        }
        // Rounding can leave a crumb over at the very end.
        weights.iter().rposition(|weight| *weight > 0.0)
    }
}

impl TryRng for Dice {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}
