//! `matchbox-lab reset`: a fresh notebook for one room, with the student's copy kept beside it.

use crate::files::{self, At};
use crate::problem::problem;
use crate::{course, embedded};
use anyhow::Result;
use std::fs;

#[derive(clap::Args)]
pub struct Options {
    /// The room's number, or its notebook's name
    room: String,
    #[command(flatten)]
    course: course::Options,
}

pub fn run(options: &Options) -> Result<()> {
    let notebooks = embedded::notebooks();
    let Some((name, fresh)) = notebooks.iter().find(|(name, _)| names(&options.room, name)) else {
        let rooms: Vec<&str> = notebooks.iter().filter_map(|(name, _)| name.get(..2)).collect();
        return Err(problem(
            format!("There is no room {:?}.", options.room),
            format!("Give one of these numbers: {}.", rooms.join(" ")),
        ));
    };
    let folder = options.course.existing()?.join("notebooks");

    let notebook = folder.join(name);
    let progress = folder.join(format!("room-{}.progress.json", &name[..2]));
    let changed = notebook.exists() && !files::holds(&notebook, fresh);
    if !changed && notebook.exists() && !progress.exists() {
        println!("{} has not been changed, so there is nothing to reset.", notebook.display());
        return Ok(());
    }
    let label = files::free_label(&[&notebook, &progress]);
    for (path, keep) in [(&notebook, changed), (&progress, progress.exists())] {
        if keep {
            let copy = files::beside(path, &label);
            fs::rename(path, &copy).at(path)?;
            println!("Kept yours as {}", copy.display());
        }
    }
    files::write(&notebook, fresh)?;
    println!("Restored {}", notebook.display());
    println!("If it is open in JupyterLab, close its tab without saving and open it again.");
    Ok(())
}

/// Whether `7`, `07`, `07-self-play` or a path to the file means this notebook.
fn names(asked: &str, notebook: &str) -> bool {
    let asked = asked.trim().rsplit(['/', '\\']).next().unwrap_or_default();
    match asked.parse::<u32>() {
        Ok(number) => notebook.starts_with(&format!("{number:02}-")),
        Err(_) => asked.trim_suffix(".ipynb") == notebook.trim_suffix(".ipynb"),
    }
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn a_room_is_named_by_number_or_by_file() {
        for asked in ["7", "07", "07-self-play", "notebooks/07-self-play.ipynb"] {
            assert!(names(asked, "07-self-play.ipynb"), "{asked}");
        }
        for asked in ["", "0", "70", "-7", "07-self", "seven"] {
            assert!(!names(asked, "07-self-play.ipynb"), "{asked}");
        }
    }

    #[test]
    fn a_slip_never_names_two_rooms() {
        let notebooks = crate::embedded::notebooks();
        for mut noise in crate::noise::cases(300) {
            let meant = noise.pick(&notebooks).0;
            let rooms =
                |asked: &str| notebooks.iter().filter(|(name, _)| names(asked, name)).count();
            assert_eq!(rooms(&format!("{}\\{meant}", noise.any::<String>())), 1);
            for asked in [noise.mistype(meant), noise.mistype(&meant[..2])] {
                assert!(rooms(&asked) <= 1, "{asked:?}");
            }
        }
    }
}
