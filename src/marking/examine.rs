//! Decides which version of each answer counts, and what is wrong with it.

use super::execution::Executor;
use super::finding::{Finding, Outcome};
use super::library_calls::find_library_call;
use crate::class::{Answer, Defect, Definition, Gap};
use crate::sandbox::Sandbox;
use anyhow::{Result, ensure};

pub const USUAL_SECONDS: u64 = 60;
/// The compiler reports unresolved names, type errors and borrow errors in separate runs.
const MAX_REMOVAL_ROUNDS: usize = 3;

/// The version of an answer that counts.
#[derive(Clone)]
pub struct Examined<'a> {
    /// Without the broken definitions that it turned out not to need.
    pub answer: Answer<'a>,
    pub finding: Finding,
    /// Its index among the versions.
    pub version_index: usize,
    /// The one gap of the skeleton that stops it from passing, if there is one.
    pub wrong_gap: Option<Gap>,
}

pub struct Examiner<'a> {
    executor: Executor<'a>,
}

impl<'s> Examiner<'s> {
    pub fn new(sandbox: &'s Sandbox, time_limit_seconds: u64, ignores_cache: bool) -> Self {
        Examiner { executor: Executor::new(sandbox, time_limit_seconds, ignores_cache) }
    }

    /// Like [`Examiner::examine_as_written`], but one mistake costs one mark: an answer that does
    /// not pass is judged with the course's solution for each other exercise that it calls.
    pub fn best_of<'a>(&self, answers: &[Vec<Answer<'a>>]) -> Result<Vec<Option<Examined<'a>>>> {
        let mut results = self.examine_as_written(answers)?;
        let substituted = answers.iter().zip(&results).map(|(versions, result)| {
            let has_passed = result.as_ref().is_some_and(|Examined { answer, finding, .. }| {
                finding.outcome == Outcome::Passed && find_library_call(answer).is_none()
            });
            let substitutes: Vec<_> = versions.iter().map(Answer::substitute_solutions).collect();
            if has_passed || substitutes.iter().all(Option::is_none) {
                return Vec::new();
            }
            let pairs = substitutes.into_iter().zip(versions);
            pairs.map(|(substitute, version)| substitute.unwrap_or(version.clone())).collect()
        });
        let retries = self.select_versions(&substituted.collect::<Vec<_>>(), "variant")?;
        for (result, retry) in results.iter_mut().zip(retries) {
            let is_better = match (get_outcome(result), get_outcome(&retry)) {
                (_, None) => false,
                (Some(Outcome::Passed), Some(outcome)) => outcome == Outcome::Passed,
                // The student has given the other function another signature.
                (Some(Outcome::Wrong | Outcome::Stopped), Some(Outcome::Refused)) => false,
                _ => true,
            };
            if is_better {
                *result = retry;
            }
        }
        self.locate_wrong_gaps(results.iter_mut().flatten().collect())?;
        Ok(results)
    }

    /// For each list of versions, the first that passes, or else the first that the sandbox cannot
    /// judge, or else the first that is finished.
    pub fn examine_as_written<'a>(
        &self,
        answers: &[Vec<Answer<'a>>],
    ) -> Result<Vec<Option<Examined<'a>>>> {
        self.select_versions(answers, "answer")
    }

    /// `noun` is what the progress message calls an answer.
    fn select_versions<'a>(
        &self,
        answers: &[Vec<Answer<'a>>],
        noun: &str,
    ) -> Result<Vec<Option<Examined<'a>>>> {
        // An interruption leaves notebooks partly parsed.
        ensure!(!crate::process::interrupted(), "interrupted");
        let mut results: Vec<Option<Examined>> = vec![None; answers.len()];
        for version_index in 0..answers.iter().map(Vec::len).max().unwrap_or(0) {
            let is_open = |index: &usize| {
                version_index < answers[*index].len()
                    && get_outcome(&results[*index]) != Some(Outcome::Passed)
            };
            let mut open: Vec<usize> = (0..answers.len()).filter(is_open).collect();
            // Answers to one exercise need the same parts of labcore, so they go in one batch.
            open.sort_by_key(|index| {
                (answers[*index][0].lesson.room.number, &answers[*index][0].exercise.name)
            });
            let versions = open.iter().map(|index| answers[*index][version_index].clone());
            let examined = self.examine_without_broken_cells(versions.collect(), noun)?;
            for (index, (answer, finding)) in open.into_iter().zip(examined) {
                let is_better = match get_outcome(&results[index]) {
                    None | Some(Outcome::Unfinished) => true,
                    Some(Outcome::Unsupported) => finding.outcome == Outcome::Passed,
                    Some(_) => matches!(finding.outcome, Outcome::Passed | Outcome::Unsupported),
                };
                if is_better {
                    results[index] =
                        Some(Examined { answer, finding, version_index, wrong_gap: None });
                }
            }
        }
        Ok(results)
    }

    /// The kernel never keeps a cell that does not compile. So if another cell than the answer's
    /// own has an error, the answer is tried again without the part that has it.
    fn examine_without_broken_cells<'a>(
        &self,
        answers: Vec<Answer<'a>>,
        noun: &str,
    ) -> Result<Vec<(Answer<'a>, Finding)>> {
        let findings = self.examine(&answers, noun)?;
        let mut results: Vec<_> = answers.into_iter().zip(findings).collect();
        let mut attempts: Vec<_> = results.iter().cloned().enumerate().collect();
        for _ in 0..MAX_REMOVAL_ROUNDS {
            let reduced = attempts.iter().filter_map(|(index, (answer, finding))| {
                Some((*index, answer.remove_other_cells(&finding.invalid_parts)?))
            });
            let (indexes, answers): (Vec<usize>, Vec<Answer>) = reduced.unzip();
            let findings = self.examine(&answers, "variant")?;
            attempts = indexes.into_iter().zip(answers.into_iter().zip(findings)).collect();
            // If a name is now missing, the answer did need that part, and its error is the cause.
            for (index, attempt) in attempts.iter().filter(|(_, (_, new))| !new.is_unresolved) {
                results[*index] = attempt.clone();
            }
        }
        Ok(results)
    }

    /// A gap is the wrong one if the answer passes with the solution's code in that gap alone.
    fn locate_wrong_gaps(&self, mut results: Vec<&mut Examined>) -> Result<()> {
        let (mut gaps, mut corrections) = (Vec::new(), Vec::new());
        for (index, Examined { answer, finding, .. }) in results.iter().map(|r| &**r).enumerate() {
            if matches!(finding.outcome, Outcome::Wrong | Outcome::Stopped | Outcome::Refused) {
                for (gap, correction) in answer.correct_each_gap() {
                    gaps.push((index, gap));
                    corrections.push(correction);
                }
            }
        }
        for ((index, gap), finding) in gaps.into_iter().zip(self.examine(&corrections, "variant")?)
        {
            if finding.outcome == Outcome::Passed {
                results[index].wrong_gap.get_or_insert(gap);
            }
        }
        Ok(())
    }

    /// Runs each of `answers` against its check.
    pub(super) fn examine(&self, answers: &[Answer], noun: &str) -> Result<Vec<Finding>> {
        let programs = answers.iter().map(|answer| {
            let job = format!("fn() -> labcore::kit::Check = || {{ {}\n}}", answer.exercise.check);
            answer.build_program(&job).map_err(|definition: &Definition| {
                let has_syntax_error = matches!(definition.defect, Some(Defect::Syntax(_)));
                (definition, has_syntax_error.then(|| definition.build_syntax_probe()))
            })
        });
        let programs: Vec<_> = programs.collect();
        let sources = programs.iter().filter_map(|program| match program {
            Ok(program) => Some(program.text.as_str()),
            Err((_, probe)) => Some(probe.as_ref()?.text.as_str()),
        });
        let executions = self.executor.execute(sources, noun)?;
        let findings = answers.iter().zip(&programs).map(|(answer, program)| match program {
            Ok(program) => {
                let execution = &executions[program.text.as_str()];
                Finding::from_execution(
                    answer,
                    program,
                    execution,
                    self.executor.time_limit_seconds,
                )
            }
            Err((definition, probe)) => {
                let probe = probe.as_ref().map(|probe| (probe, &executions[probe.text.as_str()]));
                Finding::from_defect(definition, probe)
            }
        });
        Ok(findings.collect())
    }
}

fn get_outcome(result: &Option<Examined>) -> Option<Outcome> {
    result.as_ref().map(|examined| examined.finding.outcome)
}
