//! One student's mark for one exercise, and what the teacher should know about it.

use super::examine::Examined;
use super::finding::Outcome;
use super::library_calls::find_library_call;
use crate::class::{Answer, Exercise, Gap, Work};

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Passed,
    Failed,
    NotTried,
    NoNotebook,
    /// Marking cannot judge the answer, so it earns nothing until the teacher accepts it.
    Held,
}

pub const MARKS: [Mark; 5] =
    [Mark::Passed, Mark::Failed, Mark::NotTried, Mark::NoNotebook, Mark::Held];

impl Mark {
    pub fn word(self) -> &'static str {
        ["passed", "failed", "not tried", "no notebook", "held"][self as usize]
    }

    pub fn sign(self) -> char {
        ['✓', '✗', '○', '–', '?'][self as usize]
    }

    /// Its class in `page.css`.
    pub fn tint(self) -> &'static str {
        ["good", "bad", "faint", "faint", "held"][self as usize]
    }
}

pub struct Verdict<'a> {
    pub mark: Mark,
    /// What the check or the compiler said, with any advice, as plain text.
    pub detail: String,
    /// The version that was marked.
    pub answer: Option<Answer<'a>>,
    /// Reasons to read the answer, each as the rest of a sentence that begins with its name.
    pub flags: Vec<String>,
    pub explanation: Explanation,
}

/// What the student's page says about an answer.
#[derive(Default)]
pub struct Explanation {
    /// Sentences, with `code` between backticks.
    pub paragraphs: Vec<String>,
    /// The failing case as the notebook draws it.
    pub case_html: String,
    pub wrong_gap: Option<Gap>,
}

impl<'a> Verdict<'a> {
    /// `examined` is the one of `versions` that counts.
    pub fn new(
        work: Option<&Work>,
        exercise: &Exercise,
        versions: &[Answer<'a>],
        examined: Option<Examined<'a>>,
    ) -> Verdict<'a> {
        let is_saved_as_passed =
            work.is_some_and(|work| work.notebook.claims_a_pass(&exercise.name));
        let mut verdict = match examined {
            Some(examined) => Verdict::from_examined(examined, versions, is_saved_as_passed),
            None => Verdict {
                mark: if work.is_some() { Mark::NotTried } else { Mark::NoNotebook },
                detail: String::new(),
                answer: None,
                flags: Vec::new(),
                explanation: Explanation::default(),
            },
        };
        if is_saved_as_passed && matches!(verdict.mark, Mark::Failed | Mark::NotTried) {
            verdict.flags.push("is saved as passed, but does not pass".to_string());
        }
        verdict
    }

    fn from_examined(
        Examined { answer, finding, version_index, wrong_gap }: Examined<'a>,
        versions: &[Answer],
        is_saved_as_passed: bool,
    ) -> Verdict<'a> {
        let call = find_library_call(&answer).map(|name| format!("calls labcore's own `{name}`"));
        let misnaming = answer.get_misnaming();
        let hold_cause = match finding.outcome {
            Outcome::Unsupported => Some(finding.message.clone()),
            Outcome::Passed if misnaming.is_none() => {
                call.as_ref().map(|call| format!("it {call}"))
            }
            _ if finding.exceeds_limit && is_saved_as_passed => Some(format!(
                "it passed in its notebook, but is past a limit of marking. {}",
                finding.message.trim_end_matches('.')
            )),
            _ => None,
        };
        if let Some(cause) = hold_cause {
            let detail = format!("The teacher decides on this answer: {cause}.");
            let explanation =
                Explanation { paragraphs: vec![detail.clone()], ..Default::default() };
            let flags = vec![format!("is held: {cause}")];
            return Verdict { mark: Mark::Held, detail, answer: Some(answer), flags, explanation };
        }

        let mark = match finding.outcome {
            Outcome::Passed if misnaming.is_none() => Mark::Passed,
            Outcome::Unfinished => Mark::NotTried,
            _ => Mark::Failed,
        };
        let mut flags = Vec::from_iter(call);
        if mark == Mark::Passed && versions[..version_index].iter().any(Answer::is_finished) {
            flags.push("passes only as it stands in a spare cell".to_string());
        }
        let mut notes = Vec::from_iter(misnaming.map(|(given, expected)| {
            format!("It is called `{given}`, and the check looks for `{expected}`. With that name:")
        }));
        notes.retain(|_| mark == Mark::Failed);
        let message_index = notes.len();
        notes.extend([finding.message].into_iter().filter(|message| !message.is_empty()));
        notes.extend(finding.advice);
        if !answer.substitutions.is_empty() && mark != Mark::NotTried {
            let names = answer.substitutions.iter().map(|other| format!("`{}`", other.name));
            notes.push(format!(
                "It was tested with the course's {}, so that a mistake there costs no mark here.",
                names.collect::<Vec<_>>().join(" and ")
            ));
        }
        let detail = notes.join("\n");
        // The check's own report already has its message.
        if finding.outcome == Outcome::Wrong && !finding.case_html.is_empty() {
            notes.remove(message_index);
        }
        let explanation =
            Explanation { paragraphs: notes, case_html: finding.case_html, wrong_gap };
        Verdict { mark, detail, answer: Some(answer), flags, explanation }
    }

    pub fn code(&self) -> String {
        self.answer.as_ref().map_or_default(Answer::text)
    }
}
