//! What every room is built from, ours and yours alike: exercises, questions and progress.
//!
//! A [`Room`] holds the words, as TOML. An [`Exercise`] adds the code that tries an answer. All of
//! this can stand in a notebook's cell. [`check_table`] is a shorter way to write a simple exercise.
//!
//! ```
//! use labcore::kit::*;
//!
//! static LESSON: Room = Room::new(r#"
//!     number = 90
//!
//!     [[questions]]
//!     id = "twice"
//!     prompt = "What is twice 7?"
//!     choices = [
//!         { id = "sum", text = "9", reply = "That is 2 more than 7." },
//!         { id = "product", text = "14", reply = "Yes.", right = true },
//!     ]
//!
//!     [[exercises]]
//!     name = "double"
//!     hints = ["Add the number to itself."]
//! "#);
//!
//! static DOUBLE: Exercise<fn(u32) -> u32> = Exercise {
//!     room: &LESSON,
//!     name: "double",
//!     built_in: |number| 2 * number,
//!     trial: |answer, trial| {
//!         for number in 0..10 {
//!             trial.about(format!("double({number})"));
//!             trial.equal(2 * number, answer(number))?;
//!         }
//!         Ok(())
//!     },
//! };
//!
//! assert!(DOUBLE.check(|number| number + number).passed());
//! LESSON.question("twice").ask().click("14")?;
//! assert!(LESSON.progress().is_right("twice"));
//! # Ok::<(), labcore::Error>(())
//! ```

mod answers;
mod check;
mod exercise;
mod experiment;
mod held_back;
mod progress;
mod question;
mod room;
pub mod sandbox;
mod table;
mod trial;
mod wording;

pub use answers::{Answer, Given, SavedProgress};
pub use check::Check;
pub use exercise::Exercise;
pub use progress::Progress;
pub use question::Question;
pub use room::Room;
pub use table::{TableFunction, check_table};
pub use trial::{Mismatch, Remark, Trial};
pub use wording::{Choice, ExerciseWording, QuestionWording, Wording};

pub(crate) use experiment::{at_most, average, average_run, for_each_seed, guarded};
pub(crate) use held_back::{following, held_back, still_to_do};
