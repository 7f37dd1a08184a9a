//! One version of a student's answer to an exercise, and the program that checks it.

use super::{Code, Defect, Definition, Origin, SourceMap, Version};
use crate::cell::Cell;
use crate::class::{Exercise, Lesson};
use std::collections::BTreeSet;

/// The most edits by which a name outside the exercise's cell counts as a misspelling.
const MAX_EDIT_DISTANCE: usize = 2;

#[derive(Clone)]
pub struct Answer<'a> {
    pub lesson: &'a Lesson,
    pub exercise: &'a Exercise,
    pub code: Version<'a>,
    /// The student's name for each of the exercise's `asks_for`. One differs if it is misspelt.
    roots: Vec<String>,
    /// The other exercises for which the course's solution replaces the student's code.
    pub substitutions: Vec<&'a Exercise>,
    /// The name of a definition, and the source that replaces the student's.
    patch: Option<(String, String)>,
}

impl<'a> Answer<'a> {
    pub fn new(lesson: &'a Lesson, exercise: &'a Exercise, code: Version<'a>) -> Answer<'a> {
        let roots = exercise.asks_for.clone();
        Answer { lesson, exercise, code, roots, substitutions: Vec::new(), patch: None }
    }

    /// The exercise as it was handed out.
    pub fn from_skeleton(lesson: &'a Lesson, exercise: &'a Exercise) -> Answer<'a> {
        Answer::new(lesson, exercise, lesson.code.as_written())
    }

    /// Each version in `code` that is more than this skeleton, the likeliest first. `code` is that
    /// of `cells`.
    pub(in crate::class) fn find_versions(
        &self,
        code: &'a Code,
        cells: &[Cell],
        was_handed_out: &[bool],
    ) -> Vec<Answer<'a>> {
        let skeleton = self.definitions();
        let versions = code.versions(&self.roots, was_handed_out).into_iter();
        let mut answers: Vec<_> = versions.map(|code| Answer { code, ..self.clone() }).collect();
        answers.retain(|answer| {
            let definitions = answer.definitions();
            !definitions.is_empty() && (definitions != skeleton || answer.is_finished())
        });
        if answers.is_empty() {
            answers.extend(self.find_misnamed(code.as_written(), cells));
        }
        answers
    }

    /// The definition that has replaced this skeleton in its cell, or has nearly its name.
    fn find_misnamed(&self, code: Version<'a>, cells: &[Cell]) -> Option<Answer<'a>> {
        let [expected] = &self.roots[..] else { return None };
        let original = &self.lesson.cells[self.code.get(expected)?.cell_index];
        let is_in_exercise_cell = |definition: &Definition| {
            let cell = &cells[definition.cell_index];
            cell.name_as("exercise") == Some(&self.exercise.name)
                || (cell.id.is_some() && cell.id == original.id)
        };
        let is_replaced = !code.get(expected).is_some_and(is_in_exercise_cell);
        let candidates = code.get_definitions().filter(|definition| {
            definition.extends.is_empty() && self.code.get(&definition.name).is_none()
        });
        let candidates = candidates.filter_map(|definition| {
            let names = [&definition.name, expected].map(|name| name.to_lowercase());
            let distance = strsim::osa_distance(&names[0], &names[1]);
            let is_similar = distance <= MAX_EDIT_DISTANCE.min(expected.len() / 4);
            (is_similar || (is_replaced && is_in_exercise_cell(definition)))
                .then_some((distance, &definition.name))
        });
        let roots = vec![candidates.min()?.1.clone()];
        Some(Answer { code, roots, ..self.clone() })
    }

    /// The name that the student gave the answer, and the name that the check expects, if they differ.
    pub fn get_misnaming(&self) -> Option<(&String, &String)> {
        self.roots.iter().zip(&self.exercise.asks_for).find(|(given, expected)| given != expected)
    }

    /// This answer with `source` for the definition called `name`.
    pub(super) fn with_patch(&self, name: &str, source: String) -> Answer<'a> {
        Answer { patch: Some((name.to_string(), source)), ..self.clone() }
    }

    fn get_other_exercises(&self) -> impl Iterator<Item = &'a Exercise> {
        self.lesson.exercises.iter().filter(|other| other.name != self.exercise.name)
    }

    /// What the student wrote, helpers included, but not their other exercises.
    pub fn definitions(&self) -> Vec<&'a Definition> {
        let others = self.get_other_exercises().flat_map(|other| &other.asks_for);
        let except: Vec<String> = others.chain(&self.exercise.given).cloned().collect();
        self.code.needed_for(&self.roots, &except)
    }

    pub fn is_finished(&self) -> bool {
        !self.definitions().iter().any(|definition| definition.has_todo())
    }

    /// As the student wrote it.
    pub fn text(&self) -> String {
        let definitions = self.definitions();
        let mut sources: Vec<&str> =
            definitions.iter().map(|definition| definition.source.trim_end()).collect();
        sources.dedup();
        sources.join("\n\n")
    }

    /// The names that [`Answer::definitions`] take from outside the notebook, and the methods and
    /// later path segments that they use. Imports are resolved, so a rename hides nothing.
    pub fn get_external_references(&self) -> (BTreeSet<&'a str>, BTreeSet<&'a str>) {
        let references: Vec<_> =
            self.definitions().iter().map(|definition| &definition.references).collect();
        let names = references.iter().flat_map(|references| &references.names);
        let mut names: BTreeSet<&str> = names.map(String::as_str).collect();
        names.retain(|name| self.code.get(name).is_none());
        let members = references.iter().flat_map(|references| &references.members);
        let imported = self.code.resolve_imports(&names);
        names.extend(&imported);
        (names, members.map(String::as_str).chain(imported).collect())
    }

    /// The same student's answers to the other exercises that this one calls, directly or not.
    pub fn get_called_exercises(&self) -> Vec<Answer<'a>> {
        let needed = self.code.needed_for(&self.roots, &self.exercise.given);
        let is_called = |name: &String| {
            needed.iter().any(|definition| definition.references.names.contains(name))
        };
        let called =
            self.get_other_exercises().filter(|other| other.asks_for.iter().any(is_called));
        called.map(|other| Answer::new(self.lesson, other, self.code.clone())).collect()
    }

    /// This answer, and those of [`Answer::get_called_exercises`] that no solution replaces: all of
    /// the student's code that runs.
    pub fn get_running_answers(&self) -> Vec<Answer<'a>> {
        let mut answers = self.get_called_exercises();
        answers.retain(|called| {
            self.substitutions.iter().all(|exercise| exercise.name != called.exercise.name)
        });
        answers.insert(0, self.clone());
        answers
    }

    /// This answer with the course's solution for each other exercise that it calls. `None` if it
    /// calls none that has a solution.
    pub fn substitute_solutions(&self) -> Option<Answer<'a>> {
        let solutions = self.lesson.get_solutions();
        let get_index = |exercise: &Exercise| {
            self.lesson.exercises.iter().position(|other| other.name == exercise.name)
        };
        let calls_this = |answer: &Answer| {
            answer
                .get_called_exercises()
                .iter()
                .any(|called| called.exercise.name == self.exercise.name)
        };
        let is_substitutable = |called: &Answer| {
            let solution = Answer::new(self.lesson, called.exercise, solutions.clone());
            // Two answers that only call each other must not both pass.
            let is_circular =
                get_index(called.exercise) > get_index(self.exercise) && calls_this(called);
            !solution.definitions().is_empty() && !calls_this(&solution) && !is_circular
        };
        let called = self.get_called_exercises().into_iter().filter(is_substitutable);
        let substitutions: Vec<_> = called.map(|called| called.exercise).collect();
        (!substitutions.is_empty()).then(|| Answer { substitutions, ..self.clone() })
    }

    /// This answer without those of `origins` that are in another cell than the answer itself, as
    /// the kernel has it after refusing their cells. `None` if there are none.
    pub fn remove_other_cells(&self, origins: &[Origin]) -> Option<Answer<'a>> {
        let roots = self.roots.iter().filter_map(|name| self.code.get(name));
        let own_cells: Vec<usize> = roots.map(|root| root.cell_index).collect();
        let removable = origins.iter().filter(|origin| {
            self.code.get_cell_index(origin).is_some_and(|index| !own_cells.contains(&index))
        });
        let mut answer = self.clone();
        let removed_count = removable.map(|origin| answer.code.remove(origin)).count();
        (removed_count > 0).then_some(answer)
    }

    /// A crate for the sandbox, in which `job` is a type, an `=` and a value. The error says why
    /// the answer cannot be parsed.
    pub fn program(&self, job: &str) -> Result<String, String> {
        self.build_program(job).map(|program| program.text).map_err(Definition::describe_defect)
    }

    /// Like [`Answer::program`], with the origin of each part. The error has a [`Defect`].
    ///
    /// The check has a module of its own. It sees what the course or the teacher wrote, and of the
    /// student's code only the names that it asks for.
    pub fn build_program(&self, job: &str) -> Result<SourceMap, &'a Definition> {
        let Exercise { asks_for, given, .. } = self.exercise;
        let substituted = self.substitutions.iter().flat_map(|exercise| &exercise.asks_for);
        let substituted: Vec<String> = substituted.cloned().collect();
        let mut program = SourceMap::default();
        let number = self.lesson.room.number;
        if crate::embedded::wording(number.into()).is_some() {
            program.push_line(&format!("use labcore::rooms::room{number:02} as room;"), None);
        }
        let mut provided = self.lesson.code.as_written().get_sources(given, &[])?;
        if !substituted.is_empty() {
            provided.extend(self.lesson.get_solutions().get_sources(&substituted, &[])?);
        }
        provided.iter().for_each(|(source, _)| program.push_line(source, None));

        let imports = self.roots.iter().zip(asks_for);
        let imports: String = imports.map(|(root, name)| format!("{root} as {name}, ")).collect();
        let marker = format!(
            "pub mod answer {{\npub mod marker {{ use crate::*; use super::{{{imports}}};\n\
             pub static JOB: {job}; }}\nuse crate::*;"
        );
        program.push_line(&marker, None);
        let except = [&given[..], &substituted].concat();
        for (source, origin) in self.code.get_sources(&self.roots, &except)? {
            let source = match (&self.patch, &origin) {
                (Some((patched, patch)), Origin::Definition(name)) if patched == name => patch,
                _ => &source,
            };
            // In a notebook, the student's definitions are at the crate's root.
            program.push_line(&source.replace("crate::", "crate::answer::"), Some(origin));
        }
        program.push_line("}", None);
        Ok(program)
    }
}

impl Definition {
    /// Why its cell could not be parsed, as a clause. It is empty if the cell was parsed.
    pub fn describe_defect(&self) -> String {
        match &self.defect {
            Some(Defect::Syntax(cause) | Defect::TooLarge(cause)) => {
                format!("{cause}, in the cell with `{}`", self.name)
            }
            None => String::new(),
        }
    }

    /// A program that never compiles, from which rustc reports this definition's syntax error.
    pub fn build_syntax_probe(&self) -> SourceMap {
        let mut program = SourceMap::default();
        program.push_line("compile_error!(\"\");\nfn cell() {", None);
        program.push_line(&self.source, Some(Origin::Definition(self.name.clone())));
        program.push_line("}", None);
        program
    }
}
