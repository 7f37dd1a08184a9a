//! What each room asks for, read from the course's notebooks and from the teacher's own.

use super::code::Version;
use super::contents::Contents;
use super::own_exercises::{find_own_exercises, find_syntax_error};
use super::{Code, Notebook, notebook, walk};
use crate::cell::Cell;
use crate::embedded;
use crate::files::At;
use crate::problem::problem;
use anyhow::Result;
use labcore::kit::Wording;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// What a cell for a written answer says until it is answered.
pub const PROMPT: &str = "*Double-click here, and write your answer.*";

/// Every room, by number.
pub struct Syllabus(BTreeMap<u8, Lesson>);

/// A room as it was handed out.
pub struct Lesson {
    pub room: Wording,
    pub exercises: Vec<Exercise>,
    pub questions: Vec<Question>,
    pub cells: Vec<Cell>,
    /// The `--master` argument that it was read from, unless it is the course's own.
    pub master_path: Option<PathBuf>,
    pub(super) code: Code,
    /// The course's solutions, which are parsed on first use.
    solutions: OnceLock<Code>,
}

pub struct Exercise {
    pub name: String,
    /// The expression that checks it.
    pub check: String,
    /// The functions or types that the check asks the student for.
    pub asks_for: Vec<String>,
    /// The teacher's own definitions that the check is made of. A student's copies do not count.
    pub given: Vec<String>,
    /// Whether a teacher wrote it.
    pub is_teachers: bool,
}

/// A question that is answered in writing.
pub struct Question {
    pub name: String,
    pub text: String,
    /// The answer cell's place in the course's notebook.
    pub place: usize,
}

impl Syllabus {
    /// The course, in which each of the teacher's `masters` adds a room or takes a room's place.
    pub fn with(masters: &[PathBuf]) -> Result<Syllabus> {
        let mut syllabus = Syllabus(BTreeMap::new());
        for (_, bytes) in embedded::notebooks() {
            syllabus.add(Notebook::from_json(&serde_json::from_slice(bytes)?)?)?;
        }
        for path in masters {
            let refuse = |why: anyhow::Error| {
                let cure = "Give `--master` your own copy of a notebook that you handed out, or a \
                            folder of them.";
                problem(format!("{} {why}", path.display()), cure)
            };
            let notebooks = notebooks_at(path).map_err(refuse)?;
            notebooks
                .into_iter()
                .try_for_each(|notebook| syllabus.add_master(notebook, path))
                .map_err(refuse)?;
        }
        Ok(syllabus)
    }

    pub fn lessons(&self) -> impl Iterator<Item = &Lesson> {
        self.0.values()
    }

    pub fn lesson(&self, room: u64) -> Option<&Lesson> {
        self.0.get(&u8::try_from(room).ok()?)
    }

    /// An error is the rest of a sentence that begins with `path`.
    fn add_master(&mut self, notebook: Notebook, path: &Path) -> Result<()> {
        for cell in &notebook.cells {
            if let Some(cause) = find_syntax_error(cell) {
                let line = cell.source.trim_start().lines().next().unwrap_or_default();
                let line = crate::report::shortened(line, 80);
                anyhow::bail!("does not compile: {cause}, in the cell that begins `{line}`.");
            }
        }
        let number = u8::try_from(notebook.room)?;
        let get_names = |lesson: &Lesson| {
            Vec::from_iter(lesson.exercises.iter().map(|exercise| exercise.name.clone()))
        };
        let earlier = self.0.get(&number).filter(|lesson| lesson.master_path.is_some());
        let earlier_names = earlier.map_or_default(get_names);
        self.add(notebook)?;
        let lesson = self.0.get_mut(&number).expect("the lesson was just added");
        lesson.master_path = Some(path.to_path_buf());
        if let Some(lost) = earlier_names.iter().find(|name| lesson.exercise(name).is_none()) {
            anyhow::bail!(
                "is for room {number}, and so is the master that has `{lost}`. Each notebook needs \
                 a number of its own: in a table, a line such as `room: 51`."
            );
        }
        Ok(())
    }

    fn add(&mut self, Notebook { room, cells }: Notebook) -> Result<()> {
        let ours = embedded::wording(room).map_or(format!("number = {room}"), String::from);
        let mut wording = Wording::from_toml(&ours)?;
        for own in notebook::own_wordings(&cells) {
            let own = own.map_err(|why| anyhow::anyhow!("has a slip in it. {why}"))?;
            wording.exercises.extend(own.exercises.clone());
            if own.number != wording.number {
                // Its clicks are saved under its own number.
                self.0.entry(own.number).or_insert_with(|| Lesson::new(own, Vec::new()));
            } else {
                wording.questions.extend(own.questions);
                wording.title = if wording.title.is_empty() { own.title } else { wording.title };
            }
        }
        self.0.insert(wording.number, Lesson::new(wording, cells));
        Ok(())
    }
}

fn notebooks_at(path: &Path) -> Result<Vec<Notebook>> {
    let found = match path.is_dir() {
        true => {
            let mut entries = walk::all_in(path)?;
            entries.retain(|entry| entry.path.len() == 1 && entry.path[0].ends_with(".ipynb"));
            entries.into_iter().map(|entry| entry.contents).collect()
        }
        false => vec![Contents::of(&super::name_of(path), &std::fs::read(path).at(path)?)?],
    };
    anyhow::ensure!(!found.is_empty(), "has no notebook in it.");
    let notebooks = found.into_iter().map(|contents| match contents {
        Contents::Notebook(notebook, _) => Ok(notebook),
        Contents::Useless(why) => Err(anyhow::anyhow!("holds a file that {why}")),
        _ => Err(anyhow::anyhow!("is not a notebook.")),
    });
    notebooks.collect()
}

impl Lesson {
    fn new(room: Wording, cells: Vec<Cell>) -> Lesson {
        let code = Code::of(&cells);
        let (mut exercises, mut questions) = (Vec::<Exercise>::new(), Vec::new());
        for (place, cell) in cells.iter().enumerate() {
            if let Some(name) = cell.name_as("check").filter(|_| cell.source.contains("room::")) {
                let asks_for = code.as_written().names_used_by(&cell.source);
                let check = cell.source.trim().to_string();
                exercises.push(Exercise {
                    name: name.into(),
                    check,
                    asks_for,
                    given: Vec::new(),
                    is_teachers: false,
                });
            } else if cell.is_code {
                exercises.extend(find_own_exercises(cell, &code.as_written()));
            } else if cell.has_tag("answer") || cell.source.contains(PROMPT.trim_matches('*')) {
                let own = cell.source.replace(PROMPT.trim_matches('*'), "").replace('*', "");
                // The question is above the place to write: in the same cell, or in the one before.
                let before = || cells[place.saturating_sub(1)].source.clone();
                let above = if own.trim().is_empty() { before() } else { own };
                let paragraph = above.trim().rsplit("\n\n").next().unwrap_or_default();
                let text = paragraph
                    .split(" Double-click")
                    .next()
                    .unwrap_or_default()
                    .replace(['*', '`'], "");
                let is_new = !cell.name.is_empty()
                    && questions.iter().all(|it: &Question| it.name != cell.name);
                let name = if is_new {
                    cell.name.clone()
                } else {
                    format!("question_{}", questions.len() + 1)
                };
                questions.push(Question { name, text, place });
            }
        }
        let mut seen = std::collections::HashSet::new();
        exercises.retain(|exercise| seen.insert(exercise.name.clone()));
        Lesson {
            room,
            exercises,
            questions,
            cells,
            master_path: None,
            code,
            solutions: OnceLock::new(),
        }
    }

    /// The book's solutions of the course's own exercises.
    pub(super) fn get_solutions(&self) -> Version<'_> {
        let parse = || {
            let exercises = self.exercises.iter().filter(|exercise| !exercise.is_teachers);
            let sources = exercises
                .filter_map(|exercise| embedded::solution(self.room.number, &exercise.name));
            Code::from_source(&sources.collect::<String>())
        };
        self.solutions.get_or_init(parse).as_written()
    }

    pub fn heading(&self) -> String {
        format!("Room {:02}: {}", self.room.number, self.room.title)
            .trim_end_matches([':', ' '])
            .into()
    }

    /// The code that the room itself suggests for an exercise: its cells, hints and solution.
    pub fn suggestions(&self, exercise: &Exercise) -> Vec<String> {
        let cells = self.cells.iter().filter(|cell| cell.is_code).map(|cell| cell.source.as_str());
        let hints = self.room.exercise(&exercise.name).into_iter().flat_map(|it| &it.hints);
        let code_in_hints = hints.flat_map(|hint| hint.split('`').skip(1).step_by(2));
        let solution = embedded::solution(self.room.number, &exercise.name);
        cells.chain(code_in_hints).chain(solution).map(String::from).collect()
    }

    pub fn exercise(&self, name: &str) -> Option<&Exercise> {
        self.exercises.iter().find(|exercise| exercise.name == name)
    }
}
