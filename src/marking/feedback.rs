//! Writes a page for each student, and packs the pages as their platform takes them back.

use super::sheet::{Row, Sheet};
use super::status::Status;
use super::verdict::Mark;
use super::worksheet::MoodleWorksheet;
use super::{feedback_page, grades, review};
use crate::class::{Account, Student, convert_html_to_text, get_feedback_prefix};
use crate::embedded::Files;
use crate::files;
use crate::problem::problem;
use crate::report::{self, Outputs, as_file_name, count};
use anyhow::Result;
use serde_json::json;
use std::path::{Path, PathBuf};

const GRADES: &str = "grades.csv";
/// Distinguishes a comment that [`summary`] wrote in a worksheet from the teacher's own.
pub const SUMMARY_START: &str = "Your total is ";
/// The types in which a page can go back through Canvas, the most readable first.
const CANVAS_EXTENSIONS: [&str; 5] = ["html", "zip", "ipynb", "txt", "rs"];

/// Gives the folder's whole path.
pub fn claim(folder: &Path, hand_ins: &Path, outputs: &mut Outputs) -> Result<PathBuf> {
    let (hand_ins, whole) = (files::full_path(hand_ins)?, std::path::absolute(folder)?);
    let nearest = whole.ancestors().find_map(|above| files::full_path(above).ok());
    if nearest.is_some_and(|nearest| nearest.starts_with(hand_ins)) {
        return Err(problem(
            format!(
                "{} is among the hand-ins, and would be taken for a student.",
                folder.display()
            ),
            "Give `--feedback` a folder beside them.",
        ));
    }
    Ok(outputs.claim(&folder.join(GRADES))?.with_file_name(""))
}

/// Writes the pages, `grades.csv` and `feedback.zip` in `directory`.
pub fn write(
    sheet: &Sheet,
    worksheet: Option<&MoodleWorksheet>,
    directory: &Path,
    outputs: &Outputs,
) -> Result<()> {
    check_totals(sheet, worksheet.is_some())?;
    let (grades, omitted_grades) = grades::create_grades(sheet, worksheet)?;
    let (mut pages, mut uploads, mut omitted_pages) = (Files::new(), Files::new(), Vec::new());
    for (row_index, Row { student, .. }) in sheet.rows.iter().enumerate() {
        let mut name = get_page_name(student);
        while pages.iter().any(|(taken, _)| taken.to_lowercase() == name.to_lowercase()) {
            name.insert(0, '_');
        }
        let page = feedback_page::render(sheet, row_index)?;
        match create_upload(student, &page)? {
            Some(upload) => uploads.push(upload),
            None => omitted_pages.push(format!("{}: {name}", student.name)),
        }
        pages.push((name, page.into_bytes()));
    }
    for (name, page) in &pages {
        outputs.write_quietly(&directory.join(name), page)?;
    }
    eprintln!("Wrote {} in {}", count(pages.len(), "page"), directory.display());
    outputs.write(&directory.join(GRADES), grades)?;
    report::print(&report::section("Not in grades.csv: enter these by hand", &omitted_grades))?;
    if !uploads.is_empty() {
        outputs.write(&directory.join("feedback.zip"), files::zipped(&uploads)?)?;
        report::print(&report::section(
            "Not in feedback.zip: attach these by hand",
            &omitted_pages,
        ))?;
    }
    let is_moodle = |row: &Row| matches!(row.student.account, Account::Moodle { .. });
    if worksheet.is_none() && sheet.rows.iter().any(is_moodle) {
        eprintln!(
            "For a grades.csv that Moodle takes, download the assignment's grading worksheet, and \
             name it with --worksheet."
        );
    }
    Ok(())
}

/// Refuses to give back totals that are probably wrong.
fn check_totals(sheet: &Sheet, is_scaled: bool) -> Result<()> {
    if let Some(query) = review::list_queried_points(sheet).first() {
        return Err(problem(
            format!("No feedback was written, because {query}"),
            "Correct the points, or raise the maximum on the sheet Tasks. For extra credit, write \
             the word “bonus” in the comment.",
        ));
    }
    if let Some(query) = review::list_sparse_rooms(sheet).first().filter(|_| is_scaled) {
        let cause =
            format!("No feedback was written, because Moodle's grades would be too low. {query}");
        return Err(problem(cause, "Add --rooms, as in --rooms 0-5, and run the command again."));
    }
    Ok(())
}

/// Returns the platform's prefix for each file that the student handed in, with its extension.
fn list_feedback_prefixes<'a>(student: &'a Student) -> impl Iterator<Item = (&'a str, String)> {
    student.submission_names.iter().filter_map(|name| {
        Some((get_feedback_prefix(name)?, name.rsplit('.').next()?.to_lowercase()))
    })
}

fn get_page_name(student: &Student) -> String {
    let name = as_file_name(&student.name);
    match (&student.account, list_feedback_prefixes(student).next()) {
        (Account::Moodle { id }, _) => {
            format!("{}_{id}_assignsubmission_file_feedback.html", name.replace('_', " "))
        }
        (Account::Canvas { .. }, Some((prefix, _))) => {
            format!("{}_feedback.html", as_file_name(prefix))
        }
        _ => format!("{name} feedback.html"),
    }
}

/// Returns the student's entry in `feedback.zip`, if their platform can assign one to them.
fn create_upload(student: &Student, page: &str) -> Result<Option<(String, Vec<u8>)>> {
    let mut prefixes = list_feedback_prefixes(student);
    Ok(match &student.account {
        // The default group, of students who are in no group, has no id.
        Account::Moodle { id } if id != "0" => Some((get_page_name(student), page.into())),
        Account::Brightspace { .. } => prefixes.next().map(|(prefix, _)| {
            let is_directory = student.submission_names.iter().any(|name| name == prefix);
            (
                format!("{prefix}{}feedback.html", if is_directory { "/" } else { " - " }),
                page.into(),
            )
        }),
        Account::Canvas { .. } => {
            let ranked = prefixes.filter_map(|(prefix, extension)| {
                Some((CANVAS_EXTENSIONS.iter().position(|known| *known == extension)?, prefix))
            });
            let Some((rank, prefix)) = ranked.min() else { return Ok(None) };
            let extension = CANVAS_EXTENSIONS[rank];
            Some((format!("{prefix}_feedback.{extension}"), convert_page(page, extension)?))
        }
        _ => None,
    })
}

/// Converts `page` to the type `extension`. Canvas renames an uploaded file after the student's own
/// attachment, so the page opens only if it has that attachment's type.
fn convert_page(page: &str, extension: &str) -> Result<Vec<u8>> {
    Ok(match extension {
        "html" => page.into(),
        "zip" => files::zipped(&vec![("feedback.html".to_string(), page.into())])?,
        "ipynb" => {
            // Without the page's styles, which would apply to all of JupyterLab.
            let body = page.rsplit("</style>").next().unwrap_or(page);
            let data = json!({ "text/html": body, "text/plain": convert_html_to_text(page) });
            let cell = json!({
                "cell_type": "code", "id": "feedback", "metadata": {}, "execution_count": null,
                "source": "// Your teacher's feedback",
                "outputs": [{ "output_type": "display_data", "metadata": {}, "data": data }],
            });
            let notebook =
                json!({ "nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [cell] });
            serde_json::to_vec_pretty(&notebook)?
        }
        _ => convert_html_to_text(page).into(),
    })
}

/// Returns the sentences at the top of a student's page, and in Moodle's comment.
pub(super) fn summary(sheet: &Sheet, row: &Row) -> String {
    let (total, maximum_total) = (sheet.get_total(row), sheet.get_maximum_total());
    let mut sentences = vec![format!("{SUMMARY_START}{total} out of {maximum_total}.")];
    let count_statuses =
        |predicate: fn(&&Status) -> bool| row.statuses.iter().filter(predicate).count();
    let chosen_count = count_statuses(|status| matches!(status, Status::Chosen { .. }));
    let (passed_count, exercise_count) = (row.count(Mark::Passed), row.statuses.len());
    if passed_count > 0 || (chosen_count == 0 && exercise_count > 0) {
        sentences
            .push(format!("You passed {passed_count} of {}.", count(exercise_count, "exercise")));
    }
    if chosen_count > 0 {
        let right_count = count_statuses(|status| **status == Status::Chosen { is_right: true });
        let exercises = count(chosen_count, "exercise");
        sentences.push(format!(
            "In the lab, you chose the right pieces in {right_count} of {exercises}."
        ));
        match sheet.chosen_percent.unwrap_or(0.0) {
            0.0 => sentences.push("Pieces earn no points in this class.".into()),
            100.0 => {}
            percent => sentences.push(format!("Right pieces earn {percent}% of the points.")),
        }
    }
    let scores = sheet.list_scores(row).filter(|(task, _)| task.weight > 0.0);
    let waiting_count = scores.filter(|(task, score)| score.get_points(task).is_none()).count();
    if waiting_count > 0 {
        sentences
            .push(format!("Your teacher has not marked {} yet.", count(waiting_count, "answer")));
    }
    sentences.join(" ")
}
