//! A program's source, with a record of where each part of it came from.

use std::ops::Range;

/// A part of a student's notebook.
#[derive(Clone, PartialEq)]
pub enum Origin {
    /// The definition with this name.
    Definition(String),
    /// The import with this index.
    Import(usize),
}

#[derive(Default)]
pub struct SourceMap {
    pub text: String,
    /// The byte ranges that the student wrote, in order.
    parts: Vec<(Range<usize>, Origin)>,
}

impl SourceMap {
    /// Appends `text` and a line break. `origin` is `None` for code that is not the student's.
    pub(super) fn push_line(&mut self, text: &str, origin: Option<Origin>) {
        let range = self.text.len()..self.text.len() + text.len();
        self.parts.extend(origin.map(|origin| (range, origin)));
        self.text.extend([text, "\n"]);
    }

    /// The part of the student's code that includes the byte at `offset`, or ends just before it.
    pub fn find_part(&self, offset: usize) -> Option<&(Range<usize>, Origin)> {
        self.parts.iter().find(|(range, _)| (range.start..=range.end).contains(&offset))
    }
}
