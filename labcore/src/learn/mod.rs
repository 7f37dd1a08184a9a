//! Finding good moves by adjusting weights. To see how, read `learner.rs`, and then `network.rs`.

mod audit;
#[cfg(feature = "notebook")]
mod file;
mod learner;
mod matchboxes;
mod menace;
mod network;
#[cfg(feature = "notebook")]
mod network_file;
pub(crate) mod partners;
mod record;
pub(crate) mod self_taught;
mod table;
mod training;
mod training_checkpoint;
mod weight;

pub use audit::{Agreement, ComparedBox, Comparison};
pub use matchboxes::Matchboxes;
pub use menace::menace_boxes;
pub use network::{Example, Guess, Network};
pub use partners::{Diagnosis, Partners};
pub use record::Record;
pub use self_taught::{Brain, Lesson, Thought};
pub use table::{MoveTable, RateTable};

pub(crate) use learner::{Counters, Learner, Matchbox, Rule};
use matchboxes::Machine;
pub(crate) use weight::Weight;
