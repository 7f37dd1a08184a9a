//! One student's copy of one room, and the answers in it.

use super::own_exercises::find_own_exercises;
use super::{Answer, Code, Exercise, Lesson, Notebook, syllabus, written};
use crate::cell::Cell;

/// The most tasks that are looked for in a student's copy, to be named in a remark.
const MAX_LISTED_TASKS: usize = 50;

pub struct Work<'a> {
    pub lesson: &'a Lesson,
    pub notebook: Notebook,
    code: Code,
    /// For each cell, whether it came with the notebook.
    pub(super) was_handed_out: Vec<bool>,
}

impl<'a> Work<'a> {
    pub fn new(lesson: &'a Lesson, notebook: Notebook) -> Work<'a> {
        // The course locks its cells, and so cells that an earlier release had are known too.
        let was_handed_out = |cell: &Cell| {
            let is_locked = ["deletable", "editable"].iter().any(|it| cell.metadata[it] == false);
            is_locked || lesson.cells.iter().any(|original| cell.is_copy_of(original))
        };
        let was_handed_out = notebook.cells.iter().map(was_handed_out).collect();
        Work { lesson, code: Code::of(&notebook.cells), notebook, was_handed_out }
    }

    /// Each version of the answer that is more than the skeleton, the likeliest first.
    pub fn answers(&'a self, exercise: &'a Exercise) -> Vec<Answer<'a>> {
        let skeleton = Answer::from_skeleton(self.lesson, exercise);
        skeleton.find_versions(&self.code, &self.notebook.cells, &self.was_handed_out)
    }

    /// The answer to each of the room's written questions, which is empty if there is none.
    pub fn written(&self) -> Vec<String> {
        written::answers(self).0
    }

    /// What a teacher should know about this copy, each as the rest of a sentence about it.
    pub fn remarks(&self) -> Vec<String> {
        let cells = self.notebook.cells.iter().filter(|cell| cell.is_code);
        let code = self.code.as_written();
        let own = cells.flat_map(|cell| find_own_exercises(cell, &code)).take(MAX_LISTED_TASKS);
        let mut unknown: Vec<String> = own.map(|exercise| exercise.name).collect();
        unknown.retain(|name| self.lesson.exercise(name).is_none());
        let mut remarks = Vec::new();
        let is_prompt =
            |cell: &&Cell| cell.has_tag("answer") || cell.source.contains(syllabus::PROMPT);
        let has_prompt =
            self.notebook.cells.iter().filter(is_prompt).count() > self.lesson.questions.len();
        if !unknown.is_empty() || has_prompt {
            let which = unknown.iter().map(|name| format!(" `{name}`")).collect::<String>();
            remarks.push(format!("has a task{which} that is not the course's. {}", super::MASTER));
        }
        let (answers, strays) = written::answers(self);
        if answers.iter().any(String::is_empty) {
            let stray = |text: &String| {
                format!("has text under no question: “{}”", crate::report::shortened(text, 300))
            };
            remarks.extend(strays.iter().map(stray));
        }
        remarks
    }

    /// How far this copy has got: exercises finished, passes claimed, questions answered.
    pub(super) fn progress(&self) -> [usize; 3] {
        let exercises = self.lesson.exercises.iter();
        let is_finished = |it: &&Exercise| self.answers(it).iter().any(Answer::is_finished);
        [
            exercises.clone().filter(is_finished).count(),
            exercises.filter(|exercise| self.notebook.claims_a_pass(&exercise.name)).count(),
            self.written().iter().filter(|answer| !answer.is_empty()).count(),
        ]
    }

    /// Whether there is any sign of work. A whole course folder has untouched rooms too.
    pub fn is_started(&self) -> bool {
        self.notebook.was_run() || self.progress() != [0; 3]
    }
}
