//! `matchbox-lab tournament`: every student's player against every other.

mod entry;
mod game;
mod league;
mod page;

use crate::class::{Answer, Class, Student, Syllabus};
use crate::home::Home;
use crate::marking::Gradebook;
use crate::problem::problem;
use crate::report::{self, Outputs, count, padded, section, width_of};
use crate::sandbox::Sandbox;
use anyhow::{Result, ensure};
use entry::GameKind;
use game::Opening;
use league::League;
use std::path::PathBuf;
use unicode_normalization::UnicodeNormalization;

#[derive(clap::Args)]
pub struct Options {
    /// The ZIP that your platform gave you, or a folder with one subfolder or ZIP for each student
    #[arg(value_name = "FOLDER-OR-ZIP")]
    folder: PathBuf,
    /// The game to play
    #[arg(long, value_enum, default_value_t = GameKind::ConnectFour)]
    game: GameKind,
    /// For stones: the most that a player may take. With 3,4,5 each pair plays all three [default: 3]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u32).range(3..=9))]
    max_take: Vec<u32>,
    /// Let this student's entry play, though it only calls the course's own solution
    #[arg(long, value_name = "STUDENT")]
    accept: Vec<String>,
    /// Your marks workbook, which is only read. Answers that you accepted there play too
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "FILE", default_value = "tournament.html")]
    html: PathBuf,
    /// How many openings or piles each pair plays, once from each side
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=20))]
    openings: u32,
    /// How long a player may think in one game, in seconds of a typical laptop
    #[arg(long, value_name = "SECONDS", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=100))]
    time_limit: u64,
}

impl Options {
    fn generate_openings(&self) -> Result<Vec<Opening>> {
        let count = self.openings as usize;
        match (self.game, &self.max_take[..]) {
            (GameKind::ConnectFour, []) => Ok(game::generate_connect_four_openings(count)),
            (GameKind::ConnectFour, _) => {
                Err(problem("`--max-take` is a rule of stones.", "Add `--game stones`."))
            }
            (GameKind::Stones, []) => Ok(game::generate_stones_openings(count, &[3])),
            (GameKind::Stones, max_takes) => Ok(game::generate_stones_openings(count, max_takes)),
        }
    }
}

fn has_name(student: &Student, name: &str) -> bool {
    student.name.to_lowercase().nfc().eq(name.to_lowercase().nfc())
}

pub fn run(options: &Options) -> Result<()> {
    let openings = options.generate_openings()?;
    if let Some(path) = options.xlsx.as_ref().filter(|path| !path.is_file()) {
        let fix = "Give `--xlsx` the workbook that `matchbox-lab check` wrote.";
        return Err(problem(format!("There is no workbook {}.", path.display()), fix));
    }
    let gradebook = options.xlsx.as_deref().map(Gradebook::read).transpose()?.unwrap_or_default();
    let syllabus = Syllabus::with(&[])?;
    let class = Class::read(&options.folder, &syllabus)?;
    for name in &options.accept {
        let cause = format!("{} has no student called {name:?}.", options.folder.display());
        let fix = "Give `--accept` the whole name, in quotes, as this command prints it.";
        ensure!(class.students.iter().any(|student| has_name(student, name)), problem(cause, fix));
    }
    let home = Home::find()?;
    let mut outputs = Outputs::new(&home)?;
    let page_path = outputs.claim(&options.html)?;
    let sandbox = Sandbox::new(&home);
    let is_accepted = |student: &Student, answer: &Answer| {
        gradebook.has_accepted(student, answer)
            || options.accept.iter().any(|name| has_name(student, name))
    };
    let selection = entry::select_entries(&class, options.game, &sandbox, is_accepted)?;
    let (entries, exercises) = (&selection.entries, options.game.describe_exercises());
    let notes = [
        section(&format!("No entry: no finished {exercises}"), &selection.absent),
        section("Held back: read each, and let it play with --accept \"NAME\"", &selection.held),
        section("Entries from an earlier room", &selection.fallbacks),
        section("Files that need a look", &class.all_notes()),
    ]
    .concat();
    if entries.len() < 2 {
        report::print(&notes)?;
        let (folder, found) = (options.folder.display(), count(entries.len(), "player"));
        let other_game = match options.game {
            GameKind::ConnectFour => " For rooms 01 and 02, add `--game stones`.",
            GameKind::Stones => "",
        };
        return Err(problem(
            format!("A tournament needs two players, and {folder} has {found}."),
            format!("Each student hands in {exercises}.{other_game}"),
        ));
    }
    let mut runners = sandbox.runners()?;
    let jobs = entry::build(entries, &mut runners[0])?;
    let league = League::play(entries, jobs, &mut runners, &openings, options.time_limit)?;
    report::print(&(ranking(&league) + &notes))?;
    outputs.write(&page_path, page::render_page(&class, &league, openings.len(), options)?)
}

fn ranking(league: &League) -> String {
    let width = league.lines.iter().map(|line| width_of(&line.name)).fold(7, usize::max);
    let mut text = format!("rank  {}  room  points   won  drawn  lost\n", padded("student", width));
    for line in &league.lines {
        let (name, room) = (padded(&line.name, width), format!("{:02}", line.room));
        text += &match line.rank {
            Some(rank) => format!(
                "{rank:>4}  {name}  {room:>4}  {:>6.1}  {:>4}  {:>5}  {:>4}\n",
                line.points(),
                line.wins,
                line.draws,
                line.losses
            ),
            None => format!(" out  {name}  {room:>4}\n"),
        };
    }
    let troubles = league
        .lines
        .iter()
        .filter_map(|line| Some(format!("{}: {}", line.name, line.trouble.as_ref()?)));
    text + &section("Entries in trouble", &troubles.collect::<Vec<_>>())
}
