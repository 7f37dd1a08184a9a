//! `matchbox-lab hand-in`: all of a student's work, clicks included, as one file.

use crate::files::{self, At};
use crate::report::as_file_name;
use crate::{course, embedded};
use anyhow::Result;
use serde::{Deserialize, Serialize};

#[derive(clap::Args)]
pub struct Options {
    /// Your name, as your teacher knows it
    name: Vec<String>,
    #[command(flatten)]
    course: course::Options,
}

/// `hand-in.json`, which says whose the file is where no platform does.
#[derive(Serialize, Deserialize)]
pub struct Cover {
    format: String,
    version: u64,
    pub name: Option<String>,
    /// The course folder's fingerprint, which tells two students of one name apart.
    pub course: String,
    /// A later hand-in has a higher number.
    pub number: u64,
}

impl Cover {
    pub const FORMAT: &str = "matchbox-lab hand-in";
    pub const VERSION: u64 = 1;
}

pub fn run(options: &Options) -> Result<()> {
    let course = options.course.existing()?;
    let mut work = files::read_all(&course.join("notebooks"))?;
    work.retain(|(path, _)| {
        let is_ours = path.ends_with(".ipynb") || path.ends_with(".json");
        // What `reset` has set aside is no longer the student's answer.
        is_ours && !embedded::is_clutter(&format!("/{path}")) && !path.contains(".mine-")
    });
    work.iter_mut().for_each(|(path, _)| path.insert_str(0, "notebooks/"));

    let earlier = std::fs::read_dir(&course).at(&course)?.flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        name.strip_suffix(".zip")?.rsplit_once("hand-in-")?.1.parse::<u64>().ok()
    });
    let number = earlier.max().unwrap_or(0) + 1;
    let name = Some(options.name.join(" ").trim().to_string()).filter(|name| !name.is_empty());
    let owner = name.as_ref().map_or_default(|name| as_file_name(name) + " ");
    let file = course.join(format!("{owner}hand-in-{number}.zip"));
    let cover = Cover {
        format: Cover::FORMAT.into(),
        version: Cover::VERSION,
        course: files::fingerprint_path(&course),
        name,
        number,
    };
    work.push(("hand-in.json".into(), serde_json::to_vec_pretty(&cover)?));
    files::write(&file, files::zipped(&work)?)?;
    println!("Hand in this file: {}", file.display());
    println!("It holds your notebooks as they were last saved, and everything that you clicked.");
    if cover.name.is_none() {
        println!("To send it by mail or on a stick, add your name: matchbox-lab hand-in YOUR NAME");
    }
    Ok(())
}
