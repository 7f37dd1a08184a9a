//! Selects each student's entry from their answers, and builds it.

use crate::class::{Answer, Class, Student};
use crate::marking::examine::{self, Examiner};
use crate::marking::finding::{Finding, Outcome};
use crate::marking::library_calls::find_library_call;
use crate::sandbox::{Job, Program, Runner, Sandbox};
use anyhow::Result;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum GameKind {
    ConnectFour,
    Stones,
}

impl GameKind {
    pub fn get_title(self) -> &'static str {
        match self {
            GameKind::ConnectFour => "Connect Four",
            GameKind::Stones => "Stones",
        }
    }

    /// The room and name of each exercise that can be entered, in order of preference.
    fn get_exercises(self) -> [(u8, &'static str); 2] {
        match self {
            GameKind::ConnectFour => [(28, "ai_move"), (27, "ai_move")],
            GameKind::Stones => [(2, "perfect_move"), (1, "my_strategy")],
        }
    }

    pub fn describe_exercises(self) -> String {
        self.get_exercises().map(|(room, name)| format!("`{name}` in room {room:02}")).join(" or ")
    }

    /// The type of a job in `sandbox/host.rs`.
    fn get_job_type(self) -> &'static str {
        match self {
            GameKind::ConnectFour => {
                "fn(&labcore::prelude::ConnectFour, labcore::prelude::Side) -> usize"
            }
            GameKind::Stones => "fn(&labcore::prelude::Stones) -> u32",
        }
    }
}

pub struct Entry {
    pub name: String,
    pub room: u8,
    /// The function with all that it calls, or why that is not Rust.
    source: Result<String, String>,
}

/// The entries, and the teacher's notes on them. Each note starts with a student's name.
#[derive(Default)]
pub struct Selection {
    pub entries: Vec<Entry>,
    /// Students who have no finished answer.
    pub absent: Vec<String>,
    /// Answers that delegate to labcore's solution, and that the teacher has not accepted.
    pub held: Vec<String>,
    /// Entries that replace a preferred answer that fails.
    pub fallbacks: Vec<String>,
}

/// Selects at most one entry per student. `is_accepted` admits an answer that delegates to labcore.
pub fn select_entries(
    class: &Class,
    game: GameKind,
    sandbox: &Sandbox,
    is_accepted: impl Fn(&Student, &Answer) -> bool,
) -> Result<Selection> {
    let exercises = game.get_exercises();
    let versions: Vec<Vec<Answer>> = class
        .students
        .iter()
        .flat_map(|student| {
            exercises.map(|(room, name)| {
                let work = student.work.get(&room);
                work.and_then(|work| Some(work.answers(work.lesson.exercise(name)?)))
                    .unwrap_or_default()
            })
        })
        .collect();
    let examiner = Examiner::new(sandbox, examine::USUAL_SECONDS, false);
    let examined: Vec<Option<(Answer, Finding)>> = (examiner.examine_as_written(&versions)?)
        .into_iter()
        .map(|result| result.map(|examined| (examined.answer, examined.finding)))
        .collect();

    let mut selection = Selection::default();
    for (student, examined) in class.students.iter().zip(examined.chunks(exercises.len())) {
        let name = &student.name;
        let mut candidates: Vec<_> = examined
            .iter()
            .flatten()
            .filter(|(_, finding)| finding.outcome != Outcome::Unfinished)
            .collect();
        if candidates.is_empty() {
            selection.absent.push(name.clone());
        }
        candidates.retain(|(answer, _)| {
            let Some(call) = find_library_call(answer).filter(|_| !is_accepted(student, answer))
            else {
                return true;
            };
            selection.held.push(format!(
                "{name}: {} in room {:02} calls labcore's own `{call}`.",
                answer.exercise.name, answer.lesson.room.number
            ));
            false
        });
        // A player that fails its check with a legal move can still play.
        let best = candidates.iter().min_by_key(|(_, finding)| finding.outcome.max(Outcome::Wrong));
        let Some((answer, _)) = best else { continue };
        let (room, (preferred, finding)) = (answer.lesson.room.number, candidates[0]);
        if preferred.lesson.room.number != room {
            selection.fallbacks.push(format!(
                "{name}: room {room:02} plays, as the later answer fails. {}",
                finding.message
            ));
        }
        let source = answer.program(&format!("{} = {}", game.get_job_type(), answer.exercise.name));
        selection.entries.push(Entry { name: name.clone(), room, source });
    }
    Ok(selection)
}

/// A job for each entry, or why it has none, as the rest of a sentence that begins with "it".
pub fn build(entries: &[Entry], runner: &mut Runner) -> Result<Vec<Result<Job, String>>> {
    // A `usize` has only 32 bits here, and a player must not lose a game for that.
    let sources = entries.iter().flat_map(|entry| &entry.source);
    let mut jobs =
        runner.build(sources.map(|source| Program { source, checks_overflow: false }))?.into_iter();
    let job = |entry: &Entry| {
        let job = entry.source.clone().and_then(|_| {
            jobs.next().expect("each source has a job").map_err(|error| error.to_string())
        });
        job.map_err(|why| format!("does not compile: {why}."))
    };
    Ok(entries.iter().map(job).collect())
}
