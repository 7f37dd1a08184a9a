//! Text, cut into words.

use super::segmentation::{split_sentences, split_words};
use crate::rooms::prelude::*;

/// A word in small letters, or the "." between two sentences.
pub type Word = &'static str;

pub(super) const STOP: Word = ".";
const MOST_BYTES: usize = 2_000_000;

/// Some writing for the boxes to learn from.
///
/// ```
/// let text = labcore::rooms::room34::Text::new("Take one, please! Don’t.");
/// assert_eq!(text.words(), [".", "take", "one", "please", ".", "don't", "."]);
/// ```
#[derive(Clone, Debug)]
pub struct Text {
    pub(super) sentences: Vec<Vec<Word>>,
}

impl Text {
    /// Splits `text` into sentences and words by Unicode's rules. Capitals and punctuation are
    /// dropped. Panics if there is no word in it, or more than 2 MB.
    pub fn new(text: &str) -> Text {
        assert!(text.len() <= MOST_BYTES, "That text is too long. Give at most 2 MB of it.");
        let sentences = split_sentences(&text.replace('’', "'"))
            .into_iter()
            // It is leaked, so that a word can be copied as freely as a number.
            .map(|sentence| split_words(sentence.to_lowercase().leak()))
            .filter(|words| !words.is_empty());
        let text = Text { sentences: sentences.collect() };
        assert!(!text.sentences.is_empty(), "That text has no words. Put some between the quotes.");
        text
    }

    /// Every word in order, with a "." before and after each sentence.
    pub fn words(&self) -> Vec<Word> {
        let with_stops =
            self.sentences.iter().flat_map(|words| words.iter().copied().chain([STOP]));
        [STOP].into_iter().chain(with_stops).collect()
    }
}

impl Show for Text {
    fn panel(&self) -> Panel {
        let words = self.sentences.concat();
        let different = words.iter().collect::<std::collections::HashSet<_>>().len();
        Panel::new().text(&format!(
            "A text of {} and {}, {} of them different.",
            words::count(self.sentences.len() as u64, "sentence"),
            words::count(words.len() as u64, "word"),
            words::number(different as u64)
        ))
    }
}

/// Words as a sentence, ready to join a panel's text.
pub(super) fn written(sentence: &[Word]) -> String {
    let text = sentence.join(" ");
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    as_typed(format!("{}{rest}.", first.to_uppercase()))
}
