//! Question types, and the generation of one type's versions from a seed.

use labcore::prelude::{Dice, Show};
use regex_lite::Regex;
use serde::Serialize;
use sha2::{Digest, Sha256};
use std::sync::LazyLock;

/// How many candidates are tried for one version before a uniqueness requirement is dropped.
const ATTEMPTS_PER_REQUIREMENT: usize = 40;

/// A family of questions that differ in their numbers, and take equally many steps to solve.
#[derive(Clone, Copy)]
pub struct QuestionType {
    /// The room that teaches what the question needs.
    pub room: u8,
    /// Whether only the room's optional side path teaches it.
    pub is_side_path: bool,
    pub title: &'static str,
    /// Returns `None` to reject a sample that is ambiguous, or easier or harder than the others.
    generate: fn(&mut Dice) -> Option<Question>,
}

impl QuestionType {
    pub const fn new(
        room: u8,
        title: &'static str,
        generate: fn(&mut Dice) -> Option<Question>,
    ) -> QuestionType {
        QuestionType { room, is_side_path: false, title, generate }
    }

    pub const fn into_side_path(self) -> QuestionType {
        QuestionType { is_side_path: true, ..self }
    }

    /// Generates `version_count` questions. Adjacent versions always have different answers.
    ///
    /// The generator is seeded with a hash of `seed` and the title. So adding rooms or versions
    /// leaves the other questions unchanged, and one generator's state does not reveal another's.
    pub fn generate_versions(&self, seed: u64, version_count: usize) -> Vec<Question> {
        let digest = Sha256::digest(format!("{seed} {}", self.title));
        let type_seed = digest.first_chunk().expect("a SHA-256 digest has 32 bytes");
        let mut dice = Dice::new(u64::from_le_bytes(*type_seed));
        let mut candidates = std::iter::repeat_with(|| (self.generate)(&mut dice)).flatten();
        let mut versions = Vec::<Question>::new();
        while versions.len() < version_count {
            let is_acceptable = |(attempt, candidate): &(usize, Question)| {
                let has_other_answer = |other: &Question| other.answer != candidate.answer;
                match attempt / ATTEMPTS_PER_REQUIREMENT {
                    0 => versions.iter().all(has_other_answer),
                    1 if versions.contains(candidate) => false,
                    _ => versions.last().is_none_or(has_other_answer),
                }
            };
            let accepted = candidates.by_ref().enumerate().find(is_acceptable);
            versions.extend(accepted.map(|(_, question)| question));
        }
        versions
    }
}

/// A question whose answer is a number, so that Moodle can mark it too.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Question {
    pub text: String,
    /// Rust source to show below `text`, or empty.
    pub code: String,
    pub figure: Option<Figure>,
    /// Rounded as `text` asks.
    pub answer: String,
    /// `%`, or empty.
    pub unit: &'static str,
    /// Half a unit of the answer's last digit if it is rounded, so that Moodle also accepts the
    /// unrounded value. Otherwise 0.
    pub tolerance: f64,
    /// The worked solution.
    pub working: String,
}

impl Question {
    /// A question with an exact answer.
    pub fn new(text: String, answer: impl ToString, working: String) -> Question {
        Question { text, answer: answer.to_string(), working, ..Question::default() }
    }

    /// Asks for `probability` as a whole percentage. `None` if the rounding is ambiguous.
    pub fn from_probability(text: String, probability: f64, working: String) -> Option<Question> {
        let text = format!("{text} Answer in per cent, to the nearest whole number.");
        let working = format!("{working} That is {:.1}%.", 100.0 * probability);
        let question = Question::from_rounded(text, 100.0 * probability, 0, working)?;
        Some(Question { unit: "%", ..question })
    }

    /// Asks for `value` to two decimal places. `None` if the rounding is ambiguous.
    pub fn from_decimal(text: String, value: f64, working: String) -> Option<Question> {
        Question::from_rounded(format!("{text} Answer to two decimal places."), value, 2, working)
    }

    fn from_rounded(text: String, value: f64, decimals: u8, working: String) -> Option<Question> {
        let scale = 10_f64.powi(decimals.into());
        // Near a half, a student who rounds an intermediate result gets a different last digit.
        let is_unambiguous = ((value * scale).fract() - 0.5).abs() > 0.15;
        let answer = format!("{value:.*}", decimals.into());
        let question = Question { tolerance: 0.5 / scale, ..Question::new(text, answer, working) };
        is_unambiguous.then_some(question)
    }

    pub fn with_figure(self, subject: &dyn Show) -> Question {
        Question { figure: Some(Figure::render(subject)), ..self }
    }
}

/// One of labcore's pictures.
#[derive(Debug, PartialEq, Serialize)]
pub struct Figure {
    /// Already escaped for an HTML attribute.
    pub alt: String,
    pub svg_base64: String,
}

impl Figure {
    /// Extracts the picture from `subject`'s HTML, because Moodle takes an image as a separate file.
    pub fn render(subject: &dyn Show) -> Figure {
        static IMAGE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"alt="([^"]*)" src="data:image/svg\+xml;base64,"#).expect("valid regex")
        });
        let html = subject.panel().html();
        let body = html.rsplit("</style>").next().unwrap_or_default();
        let image = IMAGE.captures(body).expect("games, boxes and tables render as one <img>");
        let data = &body[image.get(0).map_or(0, |prefix| prefix.end())..];
        let svg_base64 = data.split('"').next().unwrap_or_default().to_string();
        Figure { alt: image[1].to_string(), svg_base64 }
    }
}

/// Formats `items` as "1, 2 and 3".
pub fn format_list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
