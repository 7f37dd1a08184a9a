//! Aligns an answer and the course's solution with the `todo!()`s of the skeleton.

use super::{Answer, Definition, tokenize, tokens};
use std::collections::HashSet;
use std::ops::Range;

/// An answer of more tokens than this has long outgrown its skeleton.
const MAX_TOKENS: usize = 1_000;

/// One `todo!()` that the student has filled in differently from the solution.
#[derive(Clone)]
pub struct Gap {
    /// What the `todo!()` asked for. It may be empty.
    pub prompt: String,
    /// What the student wrote.
    pub text: String,
    /// What the solution has.
    solution: String,
}

type Token = (String, Range<usize>);

impl<'a> Answer<'a> {
    /// If the skeleton has several gaps: each that differs from the solution, with this answer
    /// corrected in that gap alone.
    pub fn correct_each_gap(&self) -> Vec<(Gap, Answer<'a>)> {
        let (solutions, mut corrections) = (self.lesson.get_solutions(), Vec::new());
        let skeletons = Answer::from_skeleton(self.lesson, self.exercise).definitions();
        for skeleton in skeletons {
            let versions = self.code.get(&skeleton.name).zip(solutions.get(&skeleton.name));
            let Some((own, solution)) = versions else { continue };
            for (gap, range) in find_differing_gaps(skeleton, own, solution).unwrap_or_default() {
                let mut source = own.source.to_string();
                source.replace_range(range, &gap.solution);
                corrections.push((gap, self.with_patch(&own.name, source)));
            }
        }
        corrections
    }
}

/// Each gap, with its byte range in `own`. `None` if a definition does not follow the skeleton.
fn find_differing_gaps(
    skeleton: &Definition,
    own: &Definition,
    solution: &Definition,
) -> Option<Vec<(Gap, Range<usize>)>> {
    let (segments, prompts) = split_skeleton(&skeleton.tokens);
    if prompts.len() < 2 || own.tokens.len() > MAX_TOKENS {
        return None;
    }
    let ranges =
        align(&own.source, &segments)?.into_iter().zip(align(&solution.source, &segments)?);
    let gaps = ranges.zip(prompts).map(|((own_range, solution_range), prompt)| {
        let text = own.source[own_range.clone()].to_string();
        (Gap { prompt, text, solution: solution.source[solution_range].to_string() }, own_range)
    });
    Some(gaps.filter(|(gap, _)| tokens(&gap.text) != tokens(&gap.solution)).collect())
}

/// The runs of tokens around the `todo!()`s, and the message of each `todo!()`.
fn split_skeleton(mut tokens: &[String]) -> (Vec<&[String]>, Vec<String>) {
    let (mut segments, mut prompts) = (Vec::new(), Vec::new());
    while let Some(start) = tokens.windows(3).position(|call| call == ["todo", "!", "("]) {
        let length = tokens[start..].iter().position(|token| token == ")").unwrap_or_default();
        let mut end = start + length + 1;
        let prompt = tokens[start..end].iter().find(|token| token.starts_with('"'));
        prompts.push(prompt.map_or("", |literal| literal.trim_matches('"')).to_string());
        // A gap that is a whole statement may be filled by one that needs no `;`.
        let is_statement = start == 0 || ["{", "}", ";"].contains(&tokens[start - 1].as_str());
        end += usize::from(is_statement && tokens.get(end).is_some_and(|token| token == ";"));
        segments.push(&tokens[..start]);
        tokens = &tokens[end..];
    }
    segments.push(tokens);
    (segments, prompts)
}

/// The byte range of `source` between each two of `segments`.
fn align(source: &str, segments: &[&[String]]) -> Option<Vec<Range<usize>>> {
    let tokens: Vec<Token> = tokenize(source)?;
    let has_segment_at = |index: usize, segment: &[String]| {
        tokens[index..].iter().map(|(text, _)| text).take(segment.len()).eq(segment)
    };
    let (mut ranges, mut start) = (Vec::new(), segments[0].len());
    has_segment_at(0, segments[0]).then_some(())?;
    for (number, segment) in segments.iter().enumerate().skip(1) {
        let (mut end, mut depth) = (start, 0_usize);
        let is_last = number + 1 == segments.len();
        while depth > 0
            || (end == start && segment.is_empty())
            || (is_last && end + segment.len() != tokens.len())
            || !has_segment_at(end, segment)
        {
            depth = match tokens.get(end)?.0.as_str() {
                "(" | "[" | "{" => depth + 1,
                ")" | "]" | "}" => depth.checked_sub(1)?,
                _ => depth,
            };
            end += 1;
        }
        let first_byte = tokens.get(start)?.1.start;
        ranges.push(first_byte..tokens[end - 1].1.end.max(first_byte));
        start = end + segment.len();
    }
    Some(ranges)
}

impl Gap {
    /// The index of the hint whose code has the most in common with this gap's solution.
    pub fn find_hint(&self, hints: &[String]) -> Option<usize> {
        // Single tokens, and pairs of them, which count for more.
        let get_ngrams = |code: &str| -> HashSet<Vec<String>> {
            let tokens = tokens(code);
            tokens.windows(1).chain(tokens.windows(2)).map(Vec::from).collect()
        };
        let (solution, own) = (get_ngrams(&self.solution), get_ngrams(&self.text));
        let score = |hint: &String| -> usize {
            let ngrams: HashSet<_> =
                hint.split('`').skip(1).step_by(2).flat_map(get_ngrams).collect();
            // What the student lacks matters most.
            let weigh = |ngram: &Vec<String>| ngram.len() * if own.contains(ngram) { 1 } else { 3 };
            solution.intersection(&ngrams).map(weigh).sum()
        };
        // Of equal hints, the earliest gives away least.
        let scores = hints.iter().map(score).enumerate().rev().filter(|(_, score)| *score > 0);
        scores.max_by_key(|(_, score)| *score).map(|(index, _)| index)
    }
}
