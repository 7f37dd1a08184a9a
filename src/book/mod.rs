//! `matchbox-lab book`: builds the book that the command carries.

mod edition;

use crate::home::Home;
use crate::install::tools::MDBOOK;
use crate::problem::problem;
use crate::progress::Step;
use crate::{embedded, files, handout, lab, sharing, start};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

#[derive(clap::Args)]
pub struct Options {
    /// Put the book's pages in this folder, and do not open them
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Build the teacher's edition, which has the lesson plans and every solution
    #[arg(long)]
    teacher: bool,
    /// Leave out the lab's pieces of the solutions, or the whole lab
    #[arg(long, value_name = "PART")]
    without: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Choices,
    Lab,
}

pub fn run(options: &Options) -> Result<()> {
    let home = Home::find()?;
    let usual = home.own.join(if options.teacher { "teachers-book" } else { "book" });
    let out = options.out.clone().unwrap_or(usual);
    let out = files::writable_folder(&out)?;
    let lock = home.lock()?;
    MDBOOK.install(&home, &lock)?;
    sharing::open_up(&home)?;

    let source = tempfile::tempdir_in(&home.own)?;
    // The book includes code from labcore, so that lies beside it as in a checkout.
    files::write_all(&source.path().join("labcore"), &embedded::labcore())?;
    let mut whole = embedded::book();
    if options.without == Some(Part::Lab) {
        edition::unlink_the_lab(&mut whole);
    }
    files::write_all(
        source.path(),
        &if options.teacher { whole } else { edition::for_students(&whole) },
    )?;
    // mdbook empties the folder that it builds into, so it never gets to see the user's.
    let built = source.path().join("built");
    let step = Step::begin(&home, "book", "Building the book", "a few seconds")?;
    let mut mdbook = Command::new(MDBOOK.path(&home));
    step.run(mdbook.arg("build").arg("--dest-dir").arg(&built).current_dir(source.path()), &lock)?;
    step.finish();

    // The command holds the lock too, and building the lab takes it again.
    drop((mdbook, lock));

    let mut pages = files::read_all(&built)?;
    if options.without != Some(Part::Lab) {
        lab::add_to(&mut pages, &home, options.without.is_none())?;
    }
    handout::hand_out(&out, &pages)?;
    let differs = |(name, bytes): &&(String, Vec<u8>)| !files::holds(&out.join(name), bytes);
    let kept: Vec<&str> = pages.iter().filter(differs).map(|(name, _)| name.as_str()).collect();
    if !kept.is_empty() {
        return Err(problem(
            format!(
                "The book in {} is incomplete, because these files of yours were in its way and were kept: {}.",
                out.display(),
                kept.join(", ")
            ),
            "Move them away, or give `--out` an empty folder.",
        ));
    }

    let first_page = out.join("index.html");
    println!("The book starts at {}", first_page.display());
    if options.without != Some(Part::Lab) {
        println!(
            "Its lab, which plays in any browser, is at {}",
            out.join("lab").join("index.html").display()
        );
    }
    if !options.teacher {
        println!("This is the student's edition. For lesson plans and solutions, add --teacher.");
    }
    if options.out.is_none() {
        start::open_browser(first_page.as_os_str());
    }
    Ok(())
}
