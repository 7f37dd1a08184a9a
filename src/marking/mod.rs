//! `matchbox-lab check`: marks the notebooks that a class has handed in.

mod advice;
mod alike;
pub mod examine;
mod execution;
mod explanation;
mod feedback;
mod feedback_page;
pub mod finding;
mod gradebook;
mod grades;
pub mod library_calls;
mod masters;
mod page;
mod review;
mod sandbox_limits;
mod score;
mod sheet;
mod status;
mod table;
mod task;
mod text;
mod verdict;
mod worksheet;

pub use gradebook::Gradebook;

use crate::class::{Class, Syllabus};
use crate::home::Home;
use crate::problem::problem;
use crate::report::{self, Outputs};
use crate::rooms::Choice;
use crate::sandbox::Sandbox;
use anyhow::Result;
use examine::Examiner;
use sheet::Sheet;
use std::collections::BTreeSet;
use std::path::PathBuf;
use worksheet::MoodleWorksheet;

#[derive(clap::Args)]
pub struct Options {
    /// The ZIP that your platform gave you, or a folder with one subfolder or ZIP for each student
    #[arg(value_name = "FOLDER-OR-ZIP")]
    hand_ins: PathBuf,
    /// Write the marks as a workbook. The points, comments, maxima and weights in it are read back
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,
    /// Write the marks as a page, with the code beside each failure
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a page for each student, and what your platform needs to take them back
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// The grading worksheet that you downloaded from Moodle, to be filled in as grades.csv
    #[arg(long, value_name = "FILE", requires = "feedback")]
    worksheet: Option<PathBuf>,
    /// The rooms that count, such as 0-7,12, or +8 to add one. The workbook remembers them
    #[arg(long, value_name = "ROOMS", value_parser = |text: &str| Choice::parse(text, u8::MAX))]
    rooms: Option<Choice>,
    /// How much of an exercise's points the right pieces in the lab earn, from 0 to 100
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(..=100))]
    chosen: Option<u8>,
    /// Write the marks as plain text with commas
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Your copy of a notebook with tasks of your own in it, or a folder of them
    #[arg(long, value_name = "FILE-OR-FOLDER")]
    master: Vec<PathBuf>,
    /// Run every answer afresh, even one that has been marked before
    #[arg(long)]
    run: bool,
    /// How much work one exercise may do, in seconds of a typical laptop
    #[arg(long, value_name = "SECONDS", default_value_t = examine::USUAL_SECONDS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    time_limit: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let syllabus = Syllabus::with(&options.master)?;
    // A directory is refused below, with the other outputs.
    let workbook = options.xlsx.as_deref().filter(|path| path.is_file());
    let mut gradebook = workbook.map(Gradebook::read).transpose()?.unwrap_or_default();
    gradebook.rooms = select_rooms(options.rooms.as_ref(), gradebook.rooms, &syllabus)?;
    gradebook.chosen_percent = options.chosen.map(f64::from).or(gradebook.chosen_percent);
    let worksheet = options.worksheet.as_deref().map(MoodleWorksheet::read).transpose()?;
    let class = Class::read_for_rooms(&options.hand_ins, &syllabus, gradebook.rooms.as_ref())?;
    let home = Home::find()?;
    let mut outputs = Outputs::new(&home)?;
    let mut claim =
        |file: &Option<PathBuf>| file.as_deref().map(|it| outputs.claim(it)).transpose();
    let (xlsx, html, csv) = (claim(&options.xlsx)?, claim(&options.html)?, claim(&options.csv)?);
    let feedback = options.feedback.as_deref();
    let feedback =
        feedback.map(|it| feedback::claim(it, &options.hand_ins, &mut outputs)).transpose()?;

    let sandbox = Sandbox::new(&home);
    let examiner = Examiner::new(&sandbox, options.time_limit, options.run);
    masters::verify_masters(&class, &examiner)?;
    let sheet = Sheet::mark(&class, &examiner, gradebook)?;
    // The answers are long, so they come first and leave the table on the screen.
    if xlsx.is_none() && csv.is_none() && html.is_none() {
        report::print(&text::answers(&sheet))?;
    }
    report::print(&text::marks(&sheet))?;
    if let Some(file) = &xlsx {
        outputs.write(file, gradebook::write::create_workbook(&sheet)?)?;
    }
    if let Some(file) = html {
        outputs.write(&file, page::of(&sheet)?)?;
    }
    if let Some(file) = csv {
        outputs.write(&file, table::as_csv(&table::of(&sheet))?)?;
    }
    if let Some(folder) = feedback {
        feedback::write(&sheet, worksheet.as_ref(), &folder, &outputs)?;
        if xlsx.is_none() {
            eprintln!("To include your own points and weights, name their workbook with --xlsx.");
        }
    }
    Ok(())
}

/// Combines `--rooms` with the rooms that the workbook remembers, and checks that they all exist.
fn select_rooms(
    choice: Option<&Choice>,
    stored_rooms: Option<BTreeSet<u8>>,
    syllabus: &Syllabus,
) -> Result<Option<BTreeSet<u8>>> {
    let known_rooms: BTreeSet<u8> = syllabus.lessons().map(|lesson| lesson.room.number).collect();
    let rooms = match (choice, stored_rooms) {
        (None, stored_rooms) => stored_rooms,
        (Some(Choice { rooms: None, .. }), _) => Some(known_rooms.clone()),
        (Some(Choice { rooms: Some(added), adds: true }), Some(stored)) => Some(added | &stored),
        (Some(Choice { adds: true, .. }), None) => {
            let cause = "--rooms begins with +, but no workbook remembers any rooms to add to.";
            return Err(problem(cause, "Name all the rooms that count, as in --rooms 0-8."));
        }
        (Some(choice), _) => choice.rooms.clone(),
    };
    if let Some(room) = rooms.iter().flatten().find(|room| !known_rooms.contains(room)) {
        return Err(problem(
            format!("Room {room} is among the rooms that count, but the course does not have it."),
            "If you wrote it, name your own copy with --master. Otherwise choose again with --rooms.",
        ));
    }
    Ok(rooms)
}
