//! The tasks that can earn points, with their stable ids, maxima and weights.

use crate::class::Lesson;
use crate::files::fingerprint;
use labcore::kit::QuestionWording;

/// Each kind has its own sheet in the workbook.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TaskKind {
    Written,
    Exercise,
    /// A clicked question that has a right choice. A bet is not a task.
    Clicked,
}

impl TaskKind {
    pub const ALL: [TaskKind; 3] = [TaskKind::Written, TaskKind::Exercise, TaskKind::Clicked];

    /// The name in a task's id, and on the sheet Tasks.
    pub fn as_str(self) -> &'static str {
        ["written", "exercise", "clicked"][self as usize]
    }

    /// A written answer's is the number of levels in the book's rubric.
    pub fn get_default_maximum(self) -> f64 {
        if self == TaskKind::Written { 4.0 } else { 1.0 }
    }

    /// `None` means 1 once the teacher has given any points for the task, and 0 until then.
    pub fn get_default_weight(self) -> Option<f64> {
        [None, Some(1.0), Some(0.0)][self as usize]
    }
}

/// What a workbook records about a task, in order to find it again.
#[derive(Clone)]
pub struct TaskKey {
    pub kind: TaskKind,
    /// Such as `02/exercise/is_losing`. Empty in a version 1 workbook.
    pub id: String,
    /// Such as `02 is_losing`.
    pub title: String,
    /// The question. Empty for an exercise.
    pub text: String,
}

pub struct Task {
    pub key: TaskKey,
    pub room: u8,
    pub name: String,
    pub maximum: f64,
    /// The weight as the sheet Tasks has it; see [`TaskKind::get_default_weight`].
    pub configured_weight: Option<f64>,
    /// What the task's points are multiplied by in a total. 0 if it does not count.
    pub weight: f64,
}

/// Whether `name` is a question's position in a master, which changes when one is inserted.
pub fn is_positional_name(name: &str) -> bool {
    name.rsplit_once("question_").is_some_and(|(_, number)| number.parse::<usize>().is_ok())
}

/// Returns a lesson's tasks with their default maxima and weights.
pub fn list_tasks(lesson: &Lesson) -> Vec<Task> {
    let room = lesson.room.number;
    let mut tasks: Vec<Task> = Vec::new();
    let mut add_task = |kind: TaskKind, name: &str, stable_name: &str, text: &str| {
        let mut id = format!("{room:02}/{}/{stable_name}", kind.as_str());
        while tasks.iter().any(|task| task.key.id == id) {
            id.push('+');
        }
        tasks.push(Task {
            key: TaskKey { kind, id, title: format!("{room:02} {name}"), text: text.into() },
            room,
            name: name.into(),
            maximum: kind.get_default_maximum(),
            configured_weight: kind.get_default_weight(),
            weight: 0.0,
        });
    };
    for exercise in &lesson.exercises {
        add_task(TaskKind::Exercise, &exercise.name, &exercise.name, "");
    }
    for question in &lesson.questions {
        let stable_name = match &lesson.cells[question.place].id {
            _ if !is_positional_name(&question.name) => question.name.clone(),
            Some(cell_id) => cell_id.clone(),
            None => fingerprint(&question.text),
        };
        add_task(TaskKind::Written, &question.name, &stable_name, &question.text);
    }
    let is_task = |question: &&QuestionWording| question.choices.iter().any(|choice| choice.right);
    for question in lesson.room.questions.iter().filter(is_task) {
        add_task(TaskKind::Clicked, &question.id, &question.id, &question.prompt);
    }
    tasks
}
