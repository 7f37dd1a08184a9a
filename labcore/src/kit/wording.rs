//! What a room says, as it stands in its `room.toml`.

use super::Given;
use crate::Error;
use serde::Deserialize;
use std::collections::{BTreeMap, HashSet};

/// All of a room's words. Only the number has to be given.
///
/// ```
/// let wording = labcore::kit::Wording::from_toml("number = 90\nminutes = 20")?;
/// assert_eq!((wording.number, wording.minutes), (90, 20));
/// # Ok::<(), labcore::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Wording {
    /// The room's number, under which its progress is saved and its checks are marked.
    pub number: u8,
    /// Its title.
    #[serde(default)]
    pub title: String,
    /// About how long it takes.
    #[serde(default)]
    pub minutes: u32,
    /// The rooms that must come before it.
    #[serde(default)]
    pub after: Vec<u8>,
    /// Its bets and questions.
    #[serde(default)]
    pub questions: Vec<QuestionWording>,
    /// Its exercises.
    #[serde(default)]
    pub exercises: Vec<ExerciseWording>,
    /// Its conclusions and other fixed sentences, each under a name by which the code asks for it.
    #[serde(default)]
    pub says: BTreeMap<String, String>,
}

/// One of a [`Wording`]'s questions. If none of its choices is right, it is a bet.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct QuestionWording {
    /// What answers are stored under, so it must never change.
    pub id: String,
    /// What is asked.
    pub prompt: String,
    /// There are none if the room has its own way to answer, such as a slider.
    #[serde(default)]
    pub choices: Vec<Choice>,
    /// For an answer that is a number: `[lowest, highest, points]`. The first that fits counts.
    #[serde(default)]
    pub points: Vec<[u32; 3]>,
}

impl QuestionWording {
    /// What a number such as "60%" scores, if this is a question for points.
    ///
    /// ```
    /// let guess = labcore::rooms::room19::ROOM.wording().question("equilibrium").unwrap();
    /// assert_eq!((guess.points_for("60%"), guess.points_for("5%")), (Some(10), Some(0)));
    /// ```
    pub fn points_for(&self, answer: &str) -> Option<u32> {
        let number: u32 = answer.trim_end_matches('%').parse().ok()?;
        let band = self.points.iter().find(|[low, high, _]| (*low..=*high).contains(&number));
        band.map(|[.., points]| *points)
    }
}

/// One of a question's choices.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Choice {
    /// What is stored when it is chosen, so it must never change.
    pub id: String,
    /// What is on its button.
    pub text: String,
    /// Why it is right or, without giving the answer away, what to think about.
    #[serde(default)]
    pub reply: String,
    /// Whether it is right.
    #[serde(default)]
    pub right: bool,
}

/// One of a [`Wording`]'s exercises.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ExerciseWording {
    /// The function's name, which is also the name of its cells and of its solution.
    pub name: String,
    /// From a nudge to nearly the answer.
    pub hints: Vec<String>,
    /// What in labcore would do the whole job, so that marking can hold an answer that calls it.
    /// A name with a dot is a method.
    #[serde(default)]
    pub shortcuts: Vec<String>,
    /// Whether an answer may call the `shortcuts`, provided that it adds logic of its own.
    #[serde(default)]
    pub open_ended: bool,
}

impl Wording {
    /// Reads a room's words. An error says where the slip is.
    pub fn from_toml(text: &str) -> Result<Wording, Error> {
        let slip = |why: String| Error::new(format!("This room's words cannot be read. {why}"));
        let wording: Wording = toml::from_str(text).map_err(|why| slip(why.to_string()))?;
        let mut ids = HashSet::new();
        for question in &wording.questions {
            let choices =
                question.choices.iter().map(|each| format!("{}.{}", question.id, each.id));
            if let Some(id) =
                choices.chain([question.id.clone()]).find(|id| !ids.insert(id.clone()))
            {
                return Err(slip(format!("The id `{id}` is used twice. Change the newer one.")));
            }
        }
        Ok(wording)
    }

    /// The question with this id.
    pub fn question(&self, id: &str) -> Option<&QuestionWording> {
        self.questions.iter().find(|question| question.id == id)
    }

    /// The exercise with this name.
    pub fn exercise(&self, name: &str) -> Option<&ExerciseWording> {
        self.exercises.iter().find(|exercise| exercise.name == name)
    }

    /// An answer in today's words. If those have a `{gap}`, or its choice has been withdrawn, it
    /// keeps the words that the student saw.
    pub fn text_of<'a>(&'a self, question: &str, given: &'a Given) -> &'a str {
        let mut choices = self.question(question).into_iter().flat_map(|it| &it.choices);
        let today = choices.find(|choice| choice.id == given.id && !choice.text.contains('{'));
        today.map_or(&given.text, |choice| &choice.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_named_and_a_file_from_notepad_is_none() {
        let question = "[[questions]]\nid = 'a'\nprompt = 'Why?'\n";
        for (rest, cause) in [
            ("title = \"Open", "line 2"),
            ("minuts = 5", "unknown field `minuts`"),
            (&question.repeat(2), "`a` is used twice"),
        ] {
            let error = Wording::from_toml(&format!("number = 1\n{rest}")).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
        let notepad = format!("\u{feff}number = 1\n{question}").replace('\n', "\r\n");
        assert_eq!(Wording::from_toml(&notepad).unwrap().questions[0].prompt, "Why?");
    }
}
