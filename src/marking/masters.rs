//! Verifies the teacher's own notebooks. An error in one would otherwise fail every student.

use super::examine::Examiner;
use super::finding::Outcome;
use crate::class::{Answer, Class};
use crate::problem::problem;
use anyhow::Result;

/// Runs each exercise of a master as it was handed out, and fails if its check cannot work.
pub fn verify_masters(class: &Class, examiner: &Examiner) -> Result<()> {
    let (mut paths, mut skeletons) = (Vec::new(), Vec::new());
    for lesson in class.syllabus.lessons() {
        let Some(path) = &lesson.master_path else { continue };
        for exercise in &lesson.exercises {
            let works =
                class.students.iter().filter_map(|student| student.work.get(&lesson.room.number));
            let is_answered = || works.into_iter().any(|work| !work.answers(exercise).is_empty());
            // A course's exercise is affected only by the master's imports.
            if exercise.is_teachers || is_answered() {
                paths.push(path);
                skeletons.push(Answer::from_skeleton(lesson, exercise));
            }
        }
    }
    let findings = examiner.examine(&skeletons, "master exercise")?;
    for ((path, skeleton), finding) in paths.into_iter().zip(&skeletons).zip(findings) {
        // Code with no `todo!()` may have been handed out broken, for the students to repair.
        let is_repair_task = skeleton.is_finished() && !finding.invalid_parts.is_empty();
        let is_broken = match finding.outcome {
            Outcome::Refused => !is_repair_task,
            Outcome::Unsupported => true,
            _ => finding.is_setup_failure,
        };
        if is_broken {
            let (name, advice) = (&skeleton.exercise.name, finding.advice.join(" "));
            let cause = finding.message.trim_start_matches("✗ ");
            return Err(problem(
                format!(
                    "The exercise `{name}` in {} cannot be marked:\n{cause} {advice}",
                    path.display()
                )
                .trim_end(),
                "Correct it in your copy, and run its cells there until they show no error. Then \
                 mark again: the students need not hand in again.",
            ));
        }
    }
    Ok(())
}
