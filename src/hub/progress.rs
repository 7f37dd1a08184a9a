//! One student's progress in one room, derived from successive saves of the notebook.

use crate::cell::Cell;
use regex_lite::Regex;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;
use std::time::SystemTime;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Untried,
    Passed,
    /// The check passed, and the code has been edited or run since.
    Changed,
    Failed,
    /// The kernel rejected the code, usually with a compile error.
    Error,
}

/// What a student is stuck on.
#[derive(Clone)]
pub struct Failure {
    pub message: String,
    /// The time of the first save with a failure, since the last pass or reset.
    pub since: SystemTime,
}

#[derive(Default)]
pub struct RoomProgress {
    /// Whether any cell has ever been run. A reset does not clear it.
    pub is_started: bool,
    exercises: BTreeMap<String, ExerciseProgress>,
    /// The error of the last cell that was run.
    cell_failure: Option<Failure>,
    /// Every code cell of the previous save.
    previous_cells: HashSet<CellVersion>,
}

#[derive(Default)]
struct ExerciseProgress {
    status: Status,
    /// Outlives a `status` of `Untried`, which lies between fixing an error and running the check.
    failure: Option<Failure>,
    /// The execution count and result of the latest check.
    check: Option<(Option<u64>, serde_json::Value)>,
    /// The cells that the check ran against, or `None` if they had already changed when it was saved.
    checked_cells: Option<Vec<CellVersion>>,
}

/// A cell's execution count, and its source without comments or whitespace.
type CellVersion = (Option<u64>, String);

fn strip_comments(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter_map(|line| line.split("//").next())
}

fn get_version(cell: &Cell) -> CellVersion {
    (cell.run, strip_comments(&cell.source).flat_map(str::split_whitespace).collect())
}

/// A notebook's code cells, indexed by the names that they define. It matches words instead of
/// parsing, because the cells of interest often do not parse.
struct DefinitionIndex<'a> {
    cells: Vec<&'a Cell>,
    indices_by_name: HashMap<&'a str, Vec<usize>>,
}

impl<'a> DefinitionIndex<'a> {
    fn new(cells: &'a [Cell]) -> DefinitionIndex<'a> {
        static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^\s*(?:pub )?(?:fn|struct|enum|const|static|impl.* for|impl)\s+(\w+)")
                .expect("valid regex")
        });
        let cells: Vec<&Cell> = cells.iter().filter(|cell| cell.is_code).collect();
        let mut indices_by_name = HashMap::<_, Vec<_>>::new();
        for (index, cell) in cells.iter().enumerate() {
            // The prefix bounds the regex's work on a long line.
            let prefixes = cell.source.lines().map(|line| &line[..line.floor_char_boundary(100)]);
            let definitions =
                prefixes.filter_map(|prefix| Some(DEFINITION.captures(prefix)?.get(1)?.as_str()));
            for name in definitions.chain(cell.name_as("exercise")) {
                indices_by_name.entry(name).or_default().push(index);
            }
        }
        DefinitionIndex { cells, indices_by_name }
    }

    /// The indices of the cells that define `name`, and transitively of those that they refer to.
    fn find_dependencies(&self, name: &'a str) -> BTreeSet<usize> {
        let (mut indices, mut visited, mut pending) =
            (BTreeSet::new(), HashSet::from([name]), vec![name]);
        while let Some(name) = pending.pop() {
            for index in self.indices_by_name.get(name).into_iter().flatten() {
                if indices.insert(*index) {
                    let lines = strip_comments(&self.cells[*index].source);
                    let words = lines.flat_map(|line| {
                        line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                    });
                    pending.extend(words.filter(|word| visited.insert(word)));
                }
            }
        }
        indices
    }
}

impl RoomProgress {
    /// Takes in the notebook as it was saved at `save_time`. A deleted notebook has no `cells`.
    pub fn update<'a>(
        &mut self,
        cells: &'a [Cell],
        exercise_names: impl Iterator<Item = &'a str>,
        save_time: SystemTime,
    ) {
        let index = DefinitionIndex::new(cells);
        // Execution counts restart with the kernel, so only cells that are new in this save compete.
        let new_runs = index
            .cells
            .iter()
            .filter(|cell| cell.run.is_some() && !self.previous_cells.contains(&get_version(cell)));
        let last_run = new_runs.max_by_key(|cell| cell.run);
        if last_run.is_some() || index.cells.iter().all(|cell| cell.error.is_none()) {
            let since = self.cell_failure.as_ref().map_or(save_time, |failure| failure.since);
            self.cell_failure = last_run
                .and_then(|cell| cell.error.clone())
                .map(|message| Failure { message, since });
        }
        for name in exercise_names {
            let exercise = self.exercises.entry(name.to_string()).or_default();
            exercise.update(name, &index, &self.previous_cells, save_time);
        }
        self.is_started |= last_run.is_some();
        self.previous_cells = index.cells.iter().map(|cell| get_version(cell)).collect();
    }

    pub fn get_status(&self, exercise_name: &str) -> Status {
        self.exercises.get(exercise_name).map_or(Status::Untried, |exercise| exercise.status)
    }

    pub fn count_passed(&self) -> usize {
        self.exercises.values().filter(|exercise| exercise.status == Status::Passed).count()
    }

    /// The exercise that has been failing longest, or else the last cell's error, with no name.
    pub fn find_oldest_failure(&self) -> Option<(Option<&str>, &Failure)> {
        let failing = self
            .exercises
            .iter()
            .filter(|(_, exercise)| matches!(exercise.status, Status::Failed | Status::Error));
        let failures = failing
            .filter_map(|(name, exercise)| Some((Some(name.as_str()), exercise.failure.as_ref()?)));
        failures
            .min_by_key(|(_, failure)| failure.since)
            .or(self.cell_failure.as_ref().map(|failure| (None, failure)))
    }
}

impl ExerciseProgress {
    fn update<'a>(
        &mut self,
        name: &'a str,
        index: &DefinitionIndex<'a>,
        previous_cells: &HashSet<CellVersion>,
        save_time: SystemTime,
    ) {
        let dependencies: Vec<&Cell> = index
            .find_dependencies(name)
            .into_iter()
            .map(|position| index.cells[position])
            .collect();
        let versions: Vec<CellVersion> =
            dependencies.iter().map(|cell| get_version(cell)).collect();
        let checks =
            index.cells.iter().flat_map(|cell| cell.checks.iter().map(|check| (cell.run, check)));
        let check =
            checks.filter(|(_, check)| check["exercise"] == name).max_by_key(|(run, _)| *run);
        let check = check.map(|(run, check)| (run, check.clone()));
        if self.check != check {
            // Only counts from one interval between saves are comparable: they restart with the kernel.
            let check_run = check.as_ref().and_then(|(run, _)| *run);
            let ran_after_check =
                |version: &CellVersion| version.0 > check_run && !previous_cells.contains(version);
            self.checked_cells = (!versions.iter().any(ran_after_check)).then(|| versions.clone());
            self.check = check;
        }
        let get_field =
            |field: &str| self.check.as_ref().and_then(|(_, check)| check[field].as_str());
        let check_cells = index.cells.iter().filter(|cell| cell.name_as("check") == Some(name));
        let error = dependencies.iter().chain(check_cells).find_map(|cell| cell.error.as_deref());
        let (status, message) = match (get_field("result"), error) {
            (Some("passed"), _) if self.checked_cells.as_ref() == Some(&versions) => {
                (Status::Passed, None)
            }
            (_, Some(error)) => (Status::Error, Some(error)),
            (Some("passed"), None) => (Status::Changed, None),
            (Some("failed"), None) => (Status::Failed, get_field("message").or(Some(""))),
            _ => (Status::Untried, None),
        };
        let is_reset = self.check.is_none() && dependencies.iter().all(|cell| cell.run.is_none());
        if let Some(message) = message {
            let since = self.failure.as_ref().map_or(save_time, |failure| failure.since);
            self.failure = Some(Failure { message: message.into(), since });
        } else if status == Status::Passed || is_reset {
            self.failure = None;
        }
        self.status = status;
    }
}
