//! Room 34: boxes that talk.

mod boxes;
mod rating;
mod segmentation;
mod talking;
mod text;

pub use boxes::WordBoxes;
pub use rating::rate;
pub use talking::{exam, sentences, talk, word_by_word};
pub use text::{Text, Word};

use crate::rooms::prelude::*;
use text::STOP;

room!();

type CountPairs = fn(Vec<Word>) -> WordBoxes;
type WriteSentence = fn(&WordBoxes, &mut Dice) -> Vec<Word>;

/// The opening bet.
pub fn bet() -> Live {
    ROOM.question("bet").ask()
}

/// Asks for the chance of a word.
pub fn what_chance() -> Live {
    ROOM.question("chance").ask()
}

/// Asks what ratings teach.
pub fn what_it_learnt() -> Live {
    ROOM.question("ratings").ask()
}

/// Some thousands of words from this course's notebooks.
///
/// ```
/// assert!(labcore::rooms::room34::course_text().words().contains(&"drawer"));
/// ```
pub fn course_text() -> Text {
    Text::new(include_str!("prose.txt"))
}

/// A box for each word, with a drawer for each word that has followed it.
pub static COUNT_PAIRS: Exercise<CountPairs> = Exercise {
    room: &ROOM,
    name: "count_pairs",
    built_in: |words| WordBoxes::of(&words, 1),
    trial: |answer, trial| {
        ["go", "we win", "we win. we lose", "take one. take one. take two"].iter().try_for_each(
            |text| {
                let words = Text::new(text).words();
                trial.about(format!("count_pairs(vec!{words:?})"));
                trial.equal(WordBoxes::of(&words, 1), answer(words)).remark(
                    "Each word, the last one too, is counted in the box of the word before it.",
                )
            },
        )
    },
};

/// A sentence, each word of which is picked from the box of the word before.
pub static WRITE_SENTENCE: Exercise<WriteSentence> = Exercise {
    room: &ROOM,
    name: "write_sentence",
    built_in: |boxes, dice| boxes.write(1.0, dice),
    trial: |answer, trial| {
        let mut dice = Dice::new(34);
        for (text, possible) in [
            ("go", &["go"][..]),
            ("take one stone", &["take one stone"]),
            ("we win. you win again", &["we win", "we win again", "you win", "you win again"]),
        ] {
            trial.about(format!("write_sentence(&count_pairs({text:?}), &mut dice)"));
            let boxes = WordBoxes::of(&Text::new(text).words(), 1);
            let written: std::collections::BTreeSet<String> =
                (0..100).map(|_| answer(&boxes, &mut dice).join(" ")).collect();
            trial.equal(possible.to_vec(), written.iter().map(String::as_str).collect()).remark(
                &format!("These are the sentences that came of 100 tries. None ends in {STOP:?}."),
            )?;
        }
        Ok(())
    },
};
