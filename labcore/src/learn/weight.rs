//! A drawer's weight, kept so that it can neither overflow nor vanish.

use serde::{Deserialize, Serialize};
use std::fmt;

/// 2²⁰⁰. Multiplying by a power of two loses nothing to rounding.
const STEP: f64 = 1.6069380442589903e60;

/// The number `size × STEP^steps`.
///
/// A bare `f64` overflows after 2,706 rewards of ×1.3, and punishments round it down to a 0 from
/// which it never recovers. Here whole factors of `STEP` are counted apart instead. Between about
/// 10⁻¹²⁰ and 10¹²⁰, `steps` is 0 and this is ordinary arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Weight {
    size: f64,
    steps: i64,
}

impl Weight {
    pub(crate) fn new(size: f64) -> Weight {
        Weight { size: 1.0, steps: 0 }.resized(size)
    }

    /// The size and the steps, which serialize more compactly as a tuple.
    pub(crate) fn to_parts(self) -> (f64, i64) {
        (self.size, self.steps)
    }

    pub(crate) fn from_parts(&(size, steps): &(f64, i64)) -> Weight {
        Weight { size, steps }
    }

    /// The number that a rule works on: the weight itself, unless that is enormous or tiny.
    pub(crate) fn size(self) -> f64 {
        self.size
    }

    /// The weight after a rule has turned its size into `size`, which must be finite.
    pub(crate) fn resized(self, mut size: f64) -> Weight {
        if size <= 0.0 {
            return Weight { size: 0.0, steps: 0 };
        }
        // If a rule brings an extreme size right back to earth, it means that very number.
        let mut steps =
            if (1.0 / STEP..STEP).contains(&size) && self.is_leap(size) { 0 } else { self.steps };
        while size > STEP * STEP || (steps < 0 && size > 1.0 / STEP) {
            (size, steps) = (size / STEP, steps + 1);
        }
        while size < 1.0 / (STEP * STEP) || (steps > 0 && size < STEP) {
            (size, steps) = (size * STEP, steps - 1);
        }
        Weight { size, steps }
    }

    /// Whether going to `size` is more than any allowed factor could do.
    fn is_leap(self, size: f64) -> bool {
        !(1e-40..1e40).contains(&(size / self.size))
    }

    /// Whether this could have come from `resized`. A file may hold anything.
    pub(crate) fn is_sound(self) -> bool {
        self.size.is_finite()
            && self.steps.unsigned_abs() < 10u64.pow(18)
            && self.resized(self.size) == self
    }

    /// The weight as an ordinary number, or the nearest one that there is.
    pub(crate) fn value(self) -> f64 {
        match self.size {
            0.0 => 0.0,
            size => scaled(size, self.steps).clamp(f64::MIN_POSITIVE, f64::MAX),
        }
    }

    /// A box's weights as ordinary numbers, in the right proportions even where they do not fit.
    pub(crate) fn values(weights: &[Weight]) -> Vec<f64> {
        let values: Vec<f64> = weights.iter().map(|weight| weight.value()).collect();
        let heaviest = values.iter().copied().fold(0.0, f64::max);
        if (1e-280..1e280).contains(&heaviest) {
            return values;
        }
        let share = |(share, value): (f64, f64)| share.max(value.min(f64::MIN_POSITIVE));
        Weight::shares(weights).into_iter().zip(values).map(share).collect()
    }

    /// Each weight's share of the total, or all 0 if there is no total.
    pub(crate) fn shares(weights: &[Weight]) -> Vec<f64> {
        let filled = weights.iter().filter(|weight| weight.size > 0.0);
        let Some(most) = filled.map(|weight| weight.steps).max() else {
            return vec![0.0; weights.len()];
        };
        let relative = |weight: &Weight| scaled(weight.size, (weight.steps - most).min(0));
        let total: f64 = weights.iter().map(relative).sum();
        weights.iter().map(|weight| relative(weight) / total).collect()
    }

    /// The shares for a picture, in which only an empty drawer has 0 and only a lone one has 1.
    pub(crate) fn shown_shares(weights: &[Weight]) -> Vec<f64> {
        let filled = weights.iter().filter(|weight| weight.size > 0.0).count();
        let shown = |(share, weight): (f64, &Weight)| match filled > 1 && weight.size > 0.0 {
            true => share.clamp(f64::EPSILON, 1.0 - f64::EPSILON),
            false => share,
        };
        Weight::shares(weights).into_iter().zip(weights).map(shown).collect()
    }
}

fn scaled(size: f64, steps: i64) -> f64 {
    let factor = if steps < 0 { 1.0 / STEP } else { STEP };
    // Twelve steps cross the whole range of an `f64`.
    (0..steps.unsigned_abs().min(12)).fold(size, |size, _| size * factor)
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let power = self.size.log10() + self.steps as f64 * STEP.log10();
        if self.size == 0.0 || (2.0..5.0).contains(&power) {
            write!(f, "{:.0}", self.size)
        } else if (-2.0..2.0).contains(&power) {
            write!(f, "{:.2}", self.size)
        } else {
            // From 9.95 upwards, the digits round to 1.0 of the next power of ten.
            let tens = (power - 0.995f64.log10()).floor();
            write!(f, "{:.1}e{tens}", 10f64.powf(power - tens))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn times(weight: Weight, factor: f64, repeats: u32) -> Weight {
        (0..repeats).fold(weight, |weight, _| weight.resized(weight.size() * factor))
    }

    #[test]
    fn a_long_way_up_or_down_is_undone_exactly() {
        for factor in [2.0, 0.5, 1048576.0] {
            let far = times(Weight::new(3.0), factor, 100_000);
            assert!(far.is_sound() && far.value().is_finite() && far.value() > 0.0);
            assert_eq!(times(far, 1.0 / factor, 100_000), Weight::new(3.0));
        }
    }

    #[test]
    fn shares_are_right_however_large_or_small_the_weights() {
        for factor in [2.0, 0.5] {
            for repeats in [0, 399, 400, 401, 600, 5_000] {
                let pair = [1.0, 3.0].map(|size| times(Weight::new(size), factor, repeats));
                assert_eq!(
                    Weight::shares(&[pair[0], Weight::new(0.0), pair[1]]),
                    [0.25, 0.0, 0.75]
                );
            }
        }
    }

    #[test]
    fn a_weight_is_written_with_one_digit_before_the_point() {
        let written = [9.94e7, 9.96e7, 1e300, 9.99e-9].map(|size| Weight::new(size).to_string());
        assert_eq!(written, ["9.9e7", "1.0e8", "1.0e300", "1.0e-8"]);
    }

    #[test]
    fn adding_to_a_tiny_weight_gives_the_plain_sum() {
        let tiny = times(Weight::new(1.0), 0.5, 5_000);
        assert_eq!(tiny.resized(tiny.size() + 1.0), Weight::new(1.0));
    }
}
