//! The student's course folder: `notebooks/`, and `labcore/` beside it.

use crate::home::Home;
use crate::problem::problem;
use crate::rooms::{self, Choice};
use crate::{embedded, files, handout};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// In the home folder. Not `matchbox-lab`, which is where a clone of the project is likely to be.
pub const USUAL: &str = "matchbox-lab-course";

#[derive(clap::Args)]
#[group(id = "course")]
pub struct Options {
    /// The course folder [default: matchbox-lab-course in your home folder]
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

impl Options {
    /// The chosen folder, which may not exist yet.
    pub fn folder(&self) -> Result<PathBuf> {
        let usual = || dirs::home_dir().map(|home| home.join(USUAL));
        self.dir.clone().or_else(usual).ok_or_else(|| {
            problem("This account has no home folder.", "Name a course folder with `--dir`.")
        })
    }

    /// The full path of a course folder that has been made already.
    pub fn existing(&self) -> Result<PathBuf> {
        let folder = self.folder()?;
        if !folder.join("notebooks").is_dir() {
            return Err(problem(
                format!("There is no course in {}.", folder.display()),
                "Name your course folder with `--dir`, or make one with `matchbox-lab start`.",
            ));
        }
        files::full_path(&folder)
    }
}

/// Makes the course folder if need be, proves that work can be saved in it, and gives its full path.
pub fn writable(folder: &Path) -> Result<PathBuf> {
    let folder = files::writable_folder(folder)?;
    files::writable_folder(&folder.join("notebooks"))?;
    Ok(folder)
}

/// Makes the course folder or brings it up to date, says what changed, and gives its full path.
pub fn prepare(home: &Home, folder: &Path, chosen: Option<&Choice>) -> Result<PathBuf> {
    let folder = writable(folder)?;
    let places = [&*folder.join(rooms::IN_COURSE), &home.root.join(rooms::IN_HOME)];
    chosen.map(|chosen| chosen.remember(&places)).transpose()?;
    let rooms = Choice::remembered(&places)?;
    let mut offered = embedded::course();
    offered.retain(|(path, _)| rooms.has_notebook(path) != Some(false));
    // A notebook that someone has deleted comes back only when it is asked for.
    let may_stay_deleted = |path: &str| {
        rooms.has_notebook(path).is_some()
            && chosen.and_then(|it| it.has_notebook(path)) != Some(true)
    };
    let their_labcore = handout::set_aside(&folder, "labcore", &offered)?;
    let report = handout::hand_out_unless_deleted(&folder, &offered, may_stay_deleted)?;
    eprintln!("Your course folder is {}", folder.display());
    if let Some(name) = their_labcore {
        eprintln!("  This release has a new labcore. The one that you changed is now {name}.");
    }
    for (what, names) in [("added", &report.added), ("brought up to date", &report.refreshed)] {
        match names.as_slice() {
            [] => {}
            [name] => eprintln!("  {name} {what}"),
            names => eprintln!("  {} files {what}", names.len()),
        }
    }
    for name in &report.kept {
        let notebook = name.strip_prefix("notebooks/").and_then(|name| name.strip_suffix(".ipynb"));
        let cure = match notebook {
            Some(room) => format!("run `matchbox-lab reset {room}`"),
            None => "move yours away and start again".to_string(),
        };
        eprintln!("  Kept your {name}. For this release's version, {cure}.");
    }
    if first_notebook(&folder).is_none() {
        eprintln!("  It has no rooms. To bring them back, run `matchbox-lab setup --rooms all`.");
    }
    warn_of_read_only_notebooks(&folder);
    Ok(folder)
}

pub fn first_notebook(folder: &Path) -> Option<&'static str> {
    let mut names = embedded::notebooks().into_iter().map(|(name, _)| name);
    names.find(|name| folder.join("notebooks").join(name).exists())
}

/// A copy of a folder that the teacher shared is often read-only, and Jupyter says so too quietly.
fn warn_of_read_only_notebooks(folder: &Path) {
    let is_read_only = |name: &&str| {
        let found = folder.join("notebooks").join(name).metadata();
        found.is_ok_and(|found| found.permissions().readonly())
    };
    let names = embedded::notebooks().into_iter().map(|(name, _)| name);
    let which = match names.filter(is_read_only).collect::<Vec<_>>().as_slice() {
        [] => return,
        [name] => format!("{name} is"),
        names => format!("{} notebooks are", names.len()),
    };
    eprintln!(
        "Warning: {which} read-only, so your work there cannot be saved. Turn that off in your \
         file manager, under Properties or Get Info."
    );
}
