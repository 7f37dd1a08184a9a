//! Finds answers that are the same beyond chance.
//!
//! An answer is cut into *runs* of four words or signs. Runs that the course itself suggests count
//! for nothing, and those that much of the class has count for little. So a short answer that
//! anyone would write is never flagged.

use crate::class::tokens;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

const RUN: usize = 4;
/// How much two answers must have in common that nobody gave them.
const BEYOND_CHANCE: f64 = 15.0;

/// The hash of each run, so that its tokens are hashed once and not for each pair of answers.
type Runs = HashSet<u64>;

/// For each answer, the places of the others that are like it. `given` is what the course suggests.
pub fn in_code(answers: &[String], given: &[String]) -> Vec<Vec<usize>> {
    let each = |texts: &[String], cut: &dyn Fn(&str) -> Vec<String>| {
        texts.iter().map(|it| cut(it)).collect::<Vec<_>>()
    };
    let mut alike = among(&each(answers, &tokens), &each(given, &tokens), BEYOND_CHANCE);
    // With the variables' names gone, more answers agree by chance.
    let renamed =
        among(&each(answers, &without_names), &each(given, &without_names), 2.0 * BEYOND_CHANCE);
    for (alike, renamed) in alike.iter_mut().zip(renamed) {
        alike.extend(renamed);
        alike.sort();
        alike.dedup();
    }
    alike
}

pub fn in_words(answers: &[String], question: &str) -> Vec<Vec<usize>> {
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect()
    };
    let answers: Vec<_> = answers.iter().map(|answer| words(answer)).collect();
    among(&answers, &[words(question)], BEYOND_CHANCE * 2.0 / 3.0)
}

/// The same tokens, with `_` for whatever may be a variable.
fn without_names(source: &str) -> Vec<String> {
    const KEYWORDS: &str =
        "as break continue else false fn for if in let loop match mut return true while";
    let tokens = tokens(source);
    let is_variable = |place: usize| {
        let near =
            |step: isize| tokens.get(place.wrapping_add_signed(step)).map_or("", String::as_str);
        near(0).starts_with(char::is_lowercase)
            && !KEYWORDS.split(' ').any(|word| word == near(0))
            && ![".", "::"].contains(&near(-1))
            && !["(", "!", "::"].contains(&near(1))
    };
    (0..tokens.len())
        .map(|place| if is_variable(place) { "_".into() } else { tokens[place].clone() })
        .collect()
}

fn among(answers: &[Vec<String>], given: &[Vec<String>], enough: f64) -> Vec<Vec<usize>> {
    let hash_run = |run: &[String]| BuildHasherDefault::<DefaultHasher>::new().hash_one(run);
    let given: Runs = given.iter().flat_map(|text| text.windows(RUN)).map(hash_run).collect();
    let find_own_runs = |answer: &Vec<String>| -> Runs {
        answer.windows(RUN).map(hash_run).filter(|run| !given.contains(run)).collect()
    };
    let own: Vec<Runs> = answers.iter().map(find_own_runs).collect();
    let mut holders: HashMap<u64, usize> = HashMap::new();
    own.iter().flatten().for_each(|run| *holders.entry(*run).or_default() += 1);
    let few = (answers.iter().filter(|answer| !answer.is_empty()).count() / 3).max(3);
    let is_alike = |one: &Runs, other: &Runs| {
        let shared = one.intersection(other);
        let weight: f64 =
            shared.clone().map(|run| if holders[run] > few { 0.25 } else { 1.0 }).sum();
        weight >= enough && 4 * shared.count() >= 3 * one.len().max(other.len())
    };
    let others = |one| {
        (0..own.len()).filter(|other| *other != one && is_alike(&own[one], &own[*other])).collect()
    };
    (0..own.len()).map(others).collect()
}
