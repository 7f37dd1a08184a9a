//! What a handed-in file is. That goes by what is in it, whatever it is called.

use super::limits::{self, MAX_CELL_BYTES};
use super::platform;
use super::text_answers::{TextAnswer, convert_html_to_text};
use super::{Notebook, notebook::LATER_RELEASE};
use crate::hand_in::Cover;
use crate::lab::saved::Download;
use anyhow::{Result, anyhow, bail, ensure};
use labcore::kit::SavedProgress;
use serde::Deserialize;
use serde_json::Value;

pub enum Contents {
    Folder,
    /// With warnings about what could not be read, each the rest of a sentence about the file.
    Notebook(Notebook, Vec<String>),
    /// A `.rs` file, or what was typed into a platform's text box.
    Text(TextAnswer),
    Clicks(SavedProgress),
    Cover(Cover),
    /// All that was done in the lab in the book.
    Browser(Download),
    /// Blackboard's record of an attempt, which has the student's name and username, and any
    /// text that was typed in.
    Receipt(String, String, Option<TextAnswer>),
    /// A part of the course that is not marked, such as a saved machine.
    Unmarked,
    /// Why, as the rest of a sentence that begins with the file's name.
    Useless(String),
}

pub const NO_NOTEBOOK: &str = "is not a notebook, and was not marked.";

impl Contents {
    /// An error reads as the rest of a sentence that begins with the file's name.
    pub fn of(name: &str, bytes: &[u8]) -> Result<Contents> {
        let lower = name.to_lowercase();
        let is_archive =
            [".7z", ".rar", ".tar", ".gz", ".tgz"].iter().any(|it| lower.ends_with(it));
        ensure!(!is_archive, "is an archive, but no ZIP. Unpack it, or ask for a ZIP.");
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(MAX_CELL_BYTES)]);
        let is_named_as_ours = lower.contains(".ipynb") || lower.contains(".progress");
        let opening = text.trim_start().strip_prefix('{').map(str::trim_start);
        if !is_named_as_ours && !opening.is_some_and(|rest| rest.starts_with('"')) {
            ensure!(bytes.len() <= MAX_CELL_BYTES || lower.ends_with(".rs"), NO_NOTEBOOK);
            return other_than_json(name, &decode_text_answer(bytes)?);
        }
        let (text, _, garbled) = encoding_rs::UTF_8.decode(bytes);
        limits::check_json_size(&text)?;
        let mut json: Value = serde_json::from_str(&text).map_err(|why| match why.is_eof() {
            true if text.trim().is_empty() => anyhow!("is empty. Ask for it again."),
            true => anyhow!("is cut short. Ask for it again."),
            false => anyhow!("is damaged ({why}). Ask for it again."),
        })?;
        make_whole(&mut json);

        let damaged =
            |why: &dyn std::fmt::Display| anyhow!("is damaged ({why}). Ask for it again.");
        let is_known =
            |latest| json["version"].as_u64().is_some_and(|it| (1..=latest).contains(&it));
        Ok(match json["format"].as_str() {
            Some(SavedProgress::FORMAT) => {
                ensure!(is_known(SavedProgress::VERSION), LATER_RELEASE);
                limits::check_retained_size(bytes.len())?;
                Contents::Clicks(SavedProgress::from_json(&json).map_err(|why| damaged(&why))?)
            }
            Some(Cover::FORMAT) => {
                ensure!(is_known(Cover::VERSION), LATER_RELEASE);
                limits::check_retained_size(bytes.len())?;
                Contents::Cover(Cover::deserialize(&json).map_err(|why| damaged(&why))?)
            }
            Some(Download::FORMAT) => {
                ensure!(is_known(Download::VERSION), LATER_RELEASE);
                drop_unmarked_files(&mut json);
                limits::check_retained_size(json.to_string().len())?;
                Contents::Browser(Download::from_json(&json).map_err(|why| damaged(&why))?)
            }
            Some("matchbox-lab machine" | "matchbox-lab network") => Contents::Unmarked,
            _ if lower.contains(".progress") && json["cells"].is_null() => {
                return Err(damaged(&"it names no format that we know"));
            }
            _ => {
                let (notebook, mut warnings) = Notebook::parse_with_warnings(&json)?;
                let lost = "is not in UTF-8. It was read, but some of its letters are lost.";
                warnings.extend(garbled.then(|| lost.to_string()));
                Contents::Notebook(notebook, warnings)
            }
        })
    }

    /// Reads the HTML in which a platform stores what a student typed into its text box.
    pub fn from_online_text(bytes: &[u8]) -> Result<Contents> {
        let text = convert_html_to_text(&decode_text_answer(bytes)?);
        Ok(Contents::Text(TextAnswer::from_text(&text)))
    }
}

fn decode_text_answer(bytes: &[u8]) -> Result<String> {
    ensure!(
        bytes.len() <= MAX_CELL_BYTES,
        "is over {} MB of text, and was not read. Ask for the answers alone.",
        MAX_CELL_BYTES / limits::MB
    );
    Ok(encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n"))
}

fn other_than_json(name: &str, text: &str) -> Result<Contents> {
    if let Some(receipt) = parse_receipt(text).filter(|_| platform::is_blackboard_receipt(name)) {
        return Ok(receipt);
    }
    match name.to_lowercase().rsplit('.').next() {
        _ if name == "rust-if-you-know-python.md" => Ok(Contents::Unmarked),
        Some("rs") => Ok(Contents::Text(TextAnswer::from_source(text))),
        Some("txt") => {
            let answer = Some(TextAnswer::from_text(text)).filter(TextAnswer::has_code);
            answer.map(Contents::Text).ok_or_else(|| anyhow!(NO_NOTEBOOK))
        }
        _ => bail!(NO_NOTEBOOK),
    }
}

/// Parses a Blackboard receipt, whose first line is `Name: Ann Lee (alee)`.
fn parse_receipt(text: &str) -> Option<Contents> {
    let student = text.lines().next()?.split_once(": ")?.1.trim().strip_suffix(')')?;
    let (name, username) = student.rsplit_once(" (")?;
    let field = text.split_once("\nSubmission Field:\n").map(|(_, rest)| rest);
    let field = field.and_then(|rest| rest.split("\nComments:\n").next());
    let field = field.filter(|field| !field.starts_with("There is no student submission text"));
    let answer = field.map(|html| TextAnswer::from_text(&convert_html_to_text(html)));
    Some(Contents::Receipt(name.into(), username.into(), answer))
}

/// Removes saved machines and networks from a lab download, so that they count against no limit.
fn drop_unmarked_files(download: &mut Value) {
    let rooms = download["rooms"].as_object_mut().into_iter().flat_map(|rooms| rooms.values_mut());
    for files in rooms.filter_map(|room| room.get_mut("files")?.as_object_mut()) {
        files.retain(|name, _| name.ends_with(".progress.json"));
    }
}

/// A program that has only one kind of number may save 1 as 1.0.
fn make_whole(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            let is_whole = |number: &f64| *number == f64::from(*number as u32);
            if let Some(number) = json.as_f64().filter(is_whole) {
                *json = (number as u32).into();
            }
        }
    }
}
