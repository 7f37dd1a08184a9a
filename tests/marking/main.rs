//! `check` and `tournament`, run as a teacher runs them, on hand-ins made from the real notebooks.
//!
//! Tests that run an answer need the real installation, in MATCHBOX_LAB_HOME or the usual place,
//! and are ignored unless asked for. The first of them installs it.

mod answers;
mod class;
mod confined;
#[path = "../course/mod.rs"]
mod course;
mod downloads;
mod editors;
mod explanations;
mod files;
mod giving_back;
mod gradebook;
mod hand_in;
mod limits;
mod marks;
mod own_tasks;
mod parity;
mod quiz;
mod reports;
mod substitution;
mod teacher;
mod text_answers;
mod tournament;
mod workbook;
