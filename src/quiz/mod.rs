//! `matchbox-lab quiz`: a short test in several versions, to print and for Moodle.

mod code;
mod learning;
mod networks;
mod payoffs;
mod question;
mod searching;
mod stones;

use crate::files::{self, At};
use crate::home::Home;
use crate::problem::problem;
use crate::report::{self, Outputs};
use crate::rooms::Choice;
use anyhow::{Result, anyhow};
use question::{QuestionType, format_list};
use serde_json::json;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

const KEY_FILE: &str = "answers.html";
const MOODLE_FILE: &str = "moodle.xml";
/// A student can enumerate every seed below this, and compare each result with their paper.
const MIN_UNGUESSABLE_SEED: u64 = 1 << 40;

#[derive(clap::Args)]
pub struct Options {
    /// The rooms that were taught, such as 0-7,12
    #[arg(long, value_name = "ROOMS", default_value = "all")]
    rooms: Choice,
    /// Also ask about those rooms' optional side paths
    #[arg(long)]
    side_paths: bool,
    /// Leave out the questions on reading code
    #[arg(long)]
    no_code: bool,
    /// How many versions to make
    #[arg(long, value_name = "N", default_value_t = 4)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=26))]
    versions: u8,
    /// Make an earlier test again, from the seed in its answers.html [default: a random seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where to put them
    #[arg(long, value_name = "FOLDER", default_value = "quiz")]
    out: PathBuf,
}

/// Every question type, in room order.
fn list_question_types(includes_code: bool) -> Vec<QuestionType> {
    let code_types = if includes_code { code::TYPES } else { &[] };
    let mut types = [
        stones::TYPES,
        learning::TYPES,
        payoffs::TYPES,
        searching::TYPES,
        networks::TYPES,
        code_types,
    ]
    .concat();
    types.sort_by_key(|question_type| question_type.room);
    types
}

impl Options {
    /// The question types that the chosen rooms teach. A type that two rooms teach appears once.
    fn select_question_types(&self) -> Result<Vec<QuestionType>> {
        let mut types = list_question_types(!self.no_code);
        types.retain(|question_type| self.side_paths || !question_type.is_side_path);
        let rooms: BTreeSet<u8> = types.iter().map(|question_type| question_type.room).collect();
        let mut titles = HashSet::new();
        types.retain(|QuestionType { room, title, .. }| {
            self.rooms.has(*room) && titles.insert(*title)
        });
        if types.is_empty() {
            let rooms = format_list(rooms);
            let fix = format!("Name every room that was taught. There are questions on {rooms}.");
            return Err(problem("There is no question on those rooms.", fix));
        }
        Ok(types)
    }

    /// The command line that generates the same test again.
    fn format_command(&self, seed: u64) -> String {
        let rooms = self.rooms.rooms.as_ref().map_or("all".into(), |rooms| {
            rooms.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
        });
        let flags = [(self.side_paths, " --side-paths"), (self.no_code, " --no-code")];
        let flags = flags.map(|(is_set, flag)| if is_set { flag } else { "" }).concat();
        format!(
            "matchbox-lab quiz --rooms {rooms}{flags} --versions {} --seed {seed}",
            self.versions
        )
    }
}

pub fn run(options: &Options) -> Result<()> {
    let types = options.select_question_types()?;
    let seed = match options.seed {
        Some(seed) => seed,
        None => {
            getrandom::u64().map_err(|error| anyhow!("no random seed is available: {error}"))?
        }
    };
    let letters: Vec<char> = ('A'..='Z').take(options.versions.into()).collect();
    let questions = types.iter().map(|question_type| {
        let versions = question_type.generate_versions(seed, letters.len());
        let room = format!("{:02}", question_type.room);
        json!({ "room": room, "title": question_type.title, "versions": versions })
    });
    let command = options.format_command(seed);
    // Matches a paper to its key without revealing the seed.
    let set_id = format!("{:.4}", files::fingerprint(&command)).to_uppercase();
    let mut context = json!({
        "style": include_str!("page.css"), "questions": questions.collect::<Vec<_>>(),
        "letters": letters, "set_id": set_id,
    });

    let mut pages = Vec::new();
    for (index, letter) in letters.iter().enumerate() {
        context["title"] = json!(format!("Matchbox Lab: test {letter}"));
        context["version"] = json!(index);
        pages.push((
            format_paper_name(*letter),
            report::page(include_str!("paper.html"), &context)?,
        ));
    }
    pages.push((MOODLE_FILE.into(), report::page(include_str!("moodle.xml"), &context)?));
    context["title"] = json!("Matchbox Lab: answers");
    context["command"] = json!(command);
    let key = report::page(include_str!("answers.html"), &context)?;

    let mut outputs = Outputs::new(&Home::find()?)?;
    let key_path = outputs.claim(&options.out.join(KEY_FILE))?;
    if key_path.exists() && !files::holds(&key_path, &key) {
        archive_previous_test(&options.out)?;
    }
    outputs.write(&key_path, key)?;
    for (name, contents) in pages {
        let path = outputs.claim(&options.out.join(name))?;
        outputs.write(&path, contents)?;
    }
    if seed < MIN_UNGUESSABLE_SEED {
        eprintln!(
            "A student can guess --seed {seed} and make this key. For a real test, leave --seed out."
        );
    }
    Ok(())
}

fn format_paper_name(letter: char) -> String {
    format!("version-{letter}.html")
}

/// Moves the test in `output_directory` to a subdirectory. Its papers may have been printed, and its
/// key is the only record of its seed.
fn archive_previous_test(output_directory: &Path) -> Result<()> {
    let mut candidates = (1..).map(|number| output_directory.join(format!("previous-{number}")));
    let archive = candidates.find(|path| !path.exists()).expect("the range is unbounded");
    fs::create_dir(&archive).at(&archive)?;
    for name in ('A'..='Z').map(format_paper_name).chain([MOODLE_FILE.into(), KEY_FILE.into()]) {
        let path = output_directory.join(&name);
        if path.exists() {
            fs::rename(&path, archive.join(name)).at(&path)?;
        }
    }
    eprintln!("Moved the previous test and its key to {}", archive.display());
    Ok(())
}

#[cfg(test)]
mod tests;
