//! What a student has for an exercise: code that they typed, or pieces that they chose in the lab.

use super::verdict::{MARKS, Mark};

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Typed(Mark),
    Chosen { is_right: bool },
}

impl Status {
    /// Selects the better of a typed answer's `mark` and the latest chosen pieces.
    ///
    /// Right pieces replace typed code that fails only if `is_chosen_counted`.
    pub fn select(mark: Mark, is_chosen_right: Option<bool>, is_chosen_counted: bool) -> Status {
        match (mark, is_chosen_right) {
            (Mark::NotTried | Mark::NoNotebook, Some(is_right)) => Status::Chosen { is_right },
            (Mark::Failed, Some(true)) if is_chosen_counted => Status::Chosen { is_right: true },
            _ => Status::Typed(mark),
        }
    }

    pub fn list_all() -> impl Iterator<Item = Status> {
        let chosen = [true, false].map(|is_right| Status::Chosen { is_right });
        MARKS.into_iter().map(Status::Typed).chain(chosen)
    }

    pub fn is_right(self) -> bool {
        matches!(self, Status::Typed(Mark::Passed) | Status::Chosen { is_right: true })
    }

    /// A held answer is neither right nor missed.
    pub fn is_missed(&self) -> bool {
        !self.is_right() && *self != Status::Typed(Mark::Held)
    }

    pub fn word(self) -> &'static str {
        match self {
            Status::Typed(mark) => mark.word(),
            Status::Chosen { is_right: true } => "right pieces",
            Status::Chosen { is_right: false } => "wrong pieces",
        }
    }

    pub fn sign(self) -> char {
        match self {
            Status::Typed(mark) => mark.sign(),
            Status::Chosen { is_right: true } => '◆',
            Status::Chosen { is_right: false } => '◇',
        }
    }

    /// Its class in `page.css`.
    pub fn tint(self) -> &'static str {
        match self {
            Status::Typed(mark) => mark.tint(),
            Status::Chosen { is_right: true } => Mark::Passed.tint(),
            Status::Chosen { is_right: false } => Mark::Failed.tint(),
        }
    }
}
