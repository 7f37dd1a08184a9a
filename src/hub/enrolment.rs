//! Applies a class list to the roster, once the teacher has reviewed the changes.

use super::names::ListFile;
use super::prompt::{Prompt, ask_yes_or_no};
use super::roster::Roster;
use crate::problem::problem;
use crate::report::{self, count, section};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(id = "enrolment")]
pub struct Options {
    /// The students' names, one to a row, as text, CSV or a workbook [default: those of last time]
    #[arg(long, value_name = "FILE")]
    students: Option<PathBuf>,
    /// The list's columns that hold the name, by heading or number, such as 3,2
    #[arg(long, value_name = "COLUMNS", requires = "students")]
    name_columns: Option<String>,
    /// Add and remove accounts without asking
    #[arg(long, requires = "students")]
    yes: bool,
    /// Show who would be added and removed, and stop
    #[arg(long, requires = "students", conflicts_with = "yes")]
    pub dry_run: bool,
}

impl Options {
    /// Updates `roster` in memory. It asks nothing if the list is the one that was last accepted, or
    /// if it changes nobody.
    pub fn update_roster(&self, roster: &mut Roster, prompt: &mut Prompt) -> Result<()> {
        let Some(path) = &self.students else { return Ok(()) };
        let file = ListFile::read(path, self.name_columns.clone())?;
        let fingerprint = Some(file.compute_fingerprint());
        if roster.list_fingerprint == fingerprint {
            return report::print("The list is the same as last time.\n");
        }
        let list = file.parse(prompt)?;
        let changes = roster.replace_students(&list.names)?;
        roster.list_fingerprint = fingerprint;

        let kept_count = list.names.len() - changes.added.len();
        let mut preview = section("Rows that are not students", &list.skipped_rows)
            + &section("To add", &changes.added)
            + &section("To remove (their work is kept)", &changes.removed)
            + &format!(
                "\n{}: {} to add, {} to remove, {kept_count} unchanged.\n",
                count(list.names.len(), "student"),
                changes.added.len(),
                changes.removed.len()
            );
        if !changes.added.is_empty() && !changes.removed.is_empty() {
            preview += "A new spelling gets a new, empty account. To keep the old one, first correct `name` in class.json.\n";
        }
        report::print(&preview)?;
        if self.yes || self.dry_run || (changes.added.is_empty() && changes.removed.is_empty()) {
            return Ok(());
        }
        let fix = match ask_yes_or_no(prompt, "Make these changes?")? {
            Some(true) => return Ok(()),
            Some(false) => "Correct the list, or choose its columns with `--name-columns`.",
            None => "Run the command in a terminal to confirm these changes, or add `--yes`.",
        };
        Err(problem("The changes were not confirmed, so no account has changed.", fix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Applies `text` to the roster in `directory`, and stores it. Returns the number of questions.
    fn enrol(directory: &std::path::Path, text: &str, replies: &[&str]) -> Result<usize> {
        let path = directory.join("names.csv");
        std::fs::write(&path, text)?;
        let options =
            Options { students: Some(path), name_columns: None, yes: false, dry_run: false };
        let (mut roster, mut question_count) = (Roster::read(directory)?, 0);
        options.update_roster(&mut roster, &mut |_| {
            question_count += 1;
            Ok(replies.get(question_count - 1).map(ToString::to_string))
        })?;
        roster.write(directory)?;
        Ok(question_count)
    }

    #[test]
    fn only_a_change_of_students_needs_confirmation() {
        let directory = tempfile::tempdir().unwrap();
        let enrol = |text, replies: &[&str]| {
            enrol(directory.path(), text, replies).map_err(|error| error.to_string())
        };
        let ambiguous = "Müller;Zoé\nLee;Sam";
        assert!(enrol(ambiguous, &["2,1"]).unwrap_err().contains("--yes"));
        assert!(enrol(ambiguous, &["2,1", "n"]).unwrap_err().contains("no account has changed"));
        assert_eq!(enrol(ambiguous, &["2,1", "y"]), Ok(2));
        assert_eq!(enrol(ambiguous, &[]), Ok(0), "a restart must not ask about the columns again");
        assert_eq!(enrol("Sam Lee\nZoé Müller", &[]), Ok(0));
        assert!(enrol("Sam Lee", &[]).is_err());
        assert_eq!(enrol("Sam Lee", &["yes"]), Ok(1));
    }
}
