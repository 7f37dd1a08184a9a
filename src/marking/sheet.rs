//! The mark sheet: students by exercises, and what can be read from it.

use super::alike;
use super::examine::Examiner;
use super::gradebook::{Gradebook, TaskSettings};
use super::score::{Score, UnmatchedEntry};
use super::status::Status;
use super::task::{Task, list_tasks};
use super::verdict::{Mark, Verdict};
use crate::class::{Class, Exercise, Lesson, Student, afterwards, judged};
use crate::lab::saved::CHOSEN;
use crate::process;
use anyhow::{Result, ensure};
use labcore::kit::Answer as Click;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub struct Sheet<'a> {
    pub class: &'a Class<'a>,
    /// The rooms that the teacher chose, if any.
    pub rooms: Option<BTreeSet<u8>>,
    /// Those rooms, or else the rooms that anyone has started.
    pub lessons: Vec<&'a Lesson>,
    pub columns: Vec<Column<'a>>,
    pub rows: Vec<Row<'a>>,
    pub tasks: Vec<Task>,
    /// The percentage that right pieces in the lab earn. `None` while nobody has chosen any.
    pub chosen_percent: Option<f64>,
    pub(super) unmatched: Vec<UnmatchedEntry>,
    /// Maxima and weights of tasks that are not in `tasks`, to be written back.
    pub(super) unused_task_settings: Vec<TaskSettings>,
    /// Sentences about what was assumed in applying the workbook.
    pub notices: Vec<String>,
}

pub struct Column<'a> {
    pub lesson: &'a Lesson,
    pub exercise: &'a Exercise,
}

pub struct Row<'a> {
    pub student: &'a Student<'a>,
    /// One for each column.
    pub verdicts: Vec<Verdict<'a>>,
    /// One for each column.
    pub statuses: Vec<Status>,
    /// One for each task.
    pub scores: Vec<Score>,
    /// The answer to each written question, by room.
    pub(super) written: BTreeMap<u8, Vec<String>>,
    /// Reasons to read a written answer, each with that answer.
    flagged_words: Vec<(String, String)>,
}

/// One question, and each student's answer to it, in the order of the rows.
pub struct Asked<Answer> {
    room: u8,
    pub name: String,
    pub text: String,
    pub answers: Vec<Option<Answer>>,
}

impl<Answer> Asked<Answer> {
    pub fn title(&self) -> String {
        format!("{:02} {}", self.room, self.name)
    }
}

impl Column<'_> {
    pub fn room(&self) -> u8 {
        self.lesson.room.number
    }

    pub fn title(&self) -> String {
        format!("{:02} {}", self.room(), self.exercise.name)
    }
}

impl Row<'_> {
    pub fn count(&self, mark: Mark) -> usize {
        self.statuses.iter().filter(|status| **status == Status::Typed(mark)).count()
    }

    /// If any answers were built from pieces in a browser: how many are right, and how many there are.
    pub fn chosen(&self) -> Option<(usize, usize)> {
        let answers = self.student.clicks.values().flat_map(|clicks| &clicks.answers);
        let chosen: Vec<_> = answers.filter(|(name, _)| name.starts_with(CHOSEN)).collect();
        let right = chosen.iter().filter(|(_, answer)| answer.latest.right == Some(true));
        (!chosen.is_empty()).then(|| (right.count(), chosen.len()))
    }
}

impl<'a> Sheet<'a> {
    pub fn mark(
        class: &'a Class<'a>,
        examiner: &Examiner,
        gradebook: Gradebook,
    ) -> Result<Sheet<'a>> {
        let Gradebook { rooms, chosen_percent, task_settings, entries } = gradebook;
        let rooms_where = |holds: fn(&Student<'a>, u8) -> bool| -> Vec<&'a Lesson> {
            let anyone = |lesson: &&Lesson| {
                class.students.iter().any(|student| holds(student, lesson.room.number))
            };
            class.syllabus.lessons().filter(anyone).collect()
        };
        let mut lessons = rooms_where(Student::has_started);
        if let Some(rooms) = &rooms {
            lessons =
                rooms.iter().filter_map(|room| class.syllabus.lesson((*room).into())).collect();
        } else if lessons.is_empty() {
            lessons = rooms_where(|student, room| student.work.contains_key(&room));
        }
        let columns_of = |&lesson: &&'a Lesson| {
            lesson.exercises.iter().map(move |exercise| Column { lesson, exercise })
        };
        let columns: Vec<Column> = lessons.iter().flat_map(columns_of).collect();

        let mut squares = Vec::new();
        for student in &class.students {
            squares.extend(columns.iter().map(|it| (student.work.get(&it.room()), it.exercise)));
        }
        let versions = squares.iter().map(|(work, exercise)| {
            ensure!(!process::interrupted(), "interrupted");
            Ok(work.map_or_default(|work| work.answers(exercise)))
        });
        let versions = versions.collect::<Result<Vec<_>>>()?;
        let results = squares.iter().zip(&versions).zip(examiner.best_of(&versions)?);
        let mut verdicts = results.map(|(((work, exercise), versions), best)| {
            Verdict::new(*work, exercise, versions, best)
        });
        let row = |student: &'a Student| Row {
            student,
            verdicts: verdicts.by_ref().take(columns.len()).collect(),
            statuses: Vec::new(),
            scores: Vec::new(),
            written: student.work.iter().map(|(room, work)| (*room, work.written())).collect(),
            flagged_words: Vec::new(),
        };
        let rows = class.students.iter().map(row).collect();
        let mut sheet = Sheet {
            tasks: lessons.iter().flat_map(|lesson| list_tasks(lesson)).collect(),
            class,
            rooms,
            lessons,
            columns,
            rows,
            chosen_percent,
            unmatched: Vec::new(),
            unused_task_settings: Vec::new(),
            notices: Vec::new(),
        };
        sheet.chosen_percent = chosen_percent.or_else(|| sheet.get_default_chosen_percent());
        for index in 0..sheet.rows.len() {
            sheet.rows[index].statuses = sheet.compute_statuses(&sheet.rows[index]);
            let scores =
                sheet.tasks.iter().map(|task| sheet.compute_score(&sheet.rows[index], task));
            sheet.rows[index].scores = scores.collect();
        }
        sheet.apply_entries(entries);
        sheet.apply_task_settings(task_settings);
        sheet.flag_code();
        sheet.flag_words();
        ensure!(!process::interrupted(), "interrupted");
        Ok(sheet)
    }

    /// Pieces earn everything in a class that mostly worked in the lab. In one that mostly typed
    /// they earn nothing, as they can be guessed.
    fn get_default_chosen_percent(&self) -> Option<f64> {
        let has_typed = |row: &&Row| row.verdicts.iter().any(|verdict| verdict.answer.is_some());
        let lab_count = self.rows.iter().filter(|row| row.chosen().is_some()).count();
        let typing_count = self.rows.iter().filter(has_typed).count();
        (lab_count > 0).then_some(if lab_count > typing_count { 100.0 } else { 0.0 })
    }

    fn compute_statuses(&self, row: &Row) -> Vec<Status> {
        let statuses = self.columns.iter().zip(&row.verdicts).map(|(column, verdict)| {
            let clicks = row.student.clicks.get(&column.room());
            let chosen =
                clicks.and_then(|c| c.answers.get(&format!("{CHOSEN}{}", column.exercise.name)));
            let mark = match verdict.mark {
                Mark::NoNotebook if row.student.used_the_lab => Mark::NotTried,
                mark => mark,
            };
            let is_right = chosen.map(|answer| answer.latest.right == Some(true));
            Status::select(mark, is_right, self.chosen_percent.is_some_and(|percent| percent > 0.0))
        });
        statuses.collect()
    }

    pub fn count_started(&self, room: u8) -> usize {
        self.rows.iter().filter(|row| row.student.has_started(room)).count()
    }

    fn is_like(&self, others: &[usize]) -> Option<String> {
        let names: Vec<&str> =
            others.iter().map(|it| self.class.students[*it].name.as_str()).collect();
        (!names.is_empty()).then(|| format!("is much the same as that of {}", names.join(", ")))
    }

    fn flag_code(&mut self) {
        for (place, Column { lesson, exercise }) in self.columns.iter().enumerate() {
            let answers: Vec<String> =
                self.rows.iter().map(|row| row.verdicts[place].code()).collect();
            for (row, others) in
                alike::in_code(&answers, &lesson.suggestions(exercise)).iter().enumerate()
            {
                let flag = self.is_like(others);
                self.rows[row].verdicts[place].flags.extend(flag);
            }
        }
    }

    fn flag_words(&mut self) {
        for asked in self.lessons.iter().flat_map(|it| self.written(it)).collect::<Vec<_>>() {
            let answers: Vec<String> =
                asked.answers.iter().cloned().map(Option::unwrap_or_default).collect();
            for (row, others) in alike::in_words(&answers, &asked.text).iter().enumerate() {
                let flag = self.is_like(others).map(|flag| format!("{} {flag}.", asked.title()));
                self.rows[row].flagged_words.extend(flag.map(|flag| (flag, answers[row].clone())));
            }
        }
    }

    /// Returns how many students have the exercise in `column` right, typed or chosen.
    pub fn count_right(&self, column: usize) -> usize {
        self.rows.iter().filter(|row| row.statuses[column].is_right()).count()
    }

    /// Returns a text such as "2 failed, 1 not tried", for the statuses that satisfy `predicate`.
    pub fn format_counts(&self, column: usize, predicate: fn(&Status) -> bool) -> String {
        let counts = Status::list_all().filter(predicate).filter_map(|status| {
            let count = self.rows.iter().filter(|row| row.statuses[column] == status).count();
            (count > 0).then(|| format!("{count} {}", status.word()))
        });
        counts.collect::<Vec<_>>().join(", ")
    }

    /// Returns the statuses that a legend must explain: those for pieces only if anyone has them.
    pub fn list_legend_statuses(&self) -> Vec<Status> {
        let has_chosen = self.rows.iter().any(|row| row.chosen().is_some());
        Status::list_all()
            .filter(|status| has_chosen || matches!(status, Status::Typed(_)))
            .collect()
    }

    /// A line for each exercise that over half the class has missed, the worst first. A room that
    /// only a few keen students have reached says nothing about the class, and is left out.
    pub fn most_missed(&self) -> Vec<String> {
        let size = self.rows.len();
        let count_where = |column: usize, predicate: fn(&Status) -> bool| {
            self.rows.iter().filter(|row| predicate(&row.statuses[column])).count()
        };
        let mut missed: Vec<usize> = (0..self.columns.len()).collect();
        missed.retain(|&column| {
            2 * self.count_started(self.columns[column].room()) >= size
                && 2 * count_where(column, Status::is_missed) > size
        });
        missed.sort_by_key(|&column| {
            let failed_count = count_where(column, |status| *status == Status::Typed(Mark::Failed));
            Reverse((count_where(column, Status::is_missed), failed_count))
        });
        let format_line = |column: usize| {
            let (title, missed_count) =
                (self.columns[column].title(), count_where(column, Status::is_missed));
            let counts = self.format_counts(column, Status::is_missed);
            format!("{title}: missed by {missed_count} of {size} ({counts})")
        };
        missed.into_iter().map(format_line).collect()
    }

    /// Each of a student's flags, with the answer that it is about.
    pub fn flagged(&self, row: &Row) -> Vec<(String, String)> {
        let in_code = self.columns.iter().zip(&row.verdicts).flat_map(|(column, verdict)| {
            verdict.flags.iter().map(|flag| (format!("{} {flag}.", column.title()), verdict.code()))
        });
        let changed =
            self.list_scores(row).filter(|(_, score)| score.is_changed).map(|(task, score)| {
                (
                    format!("{} has changed since you gave it points.", task.key.title),
                    score.answer.clone(),
                )
            });
        in_code.chain(row.flagged_words.iter().cloned()).chain(changed).collect()
    }

    pub fn flags_of(&self, row: &Row) -> Vec<String> {
        self.flagged(row).into_iter().map(|(flag, _)| flag).collect()
    }

    /// Each question of a room that anyone has clicked on.
    pub fn clicked(&self, lesson: &Lesson) -> Vec<Asked<&'a Click>> {
        let mut questions = BTreeMap::new();
        for (place, student) in self.class.students.iter().enumerate() {
            let clicks = student.clicks.get(&lesson.room.number);
            for (name, click) in clicks.into_iter().flat_map(|clicks| &clicks.answers) {
                let today = lesson.room.question(name).filter(|it| !it.prompt.contains('{'));
                // A room opens with its bet.
                let asked = questions.entry((name != "bet", name)).or_insert_with(|| Asked {
                    room: lesson.room.number,
                    name: name.clone(),
                    text: today.map_or(&click.question, |it| &it.prompt).clone(),
                    answers: vec![None; self.rows.len()],
                });
                asked.answers[place] = Some(click);
            }
        }
        questions.into_values().collect()
    }

    pub fn written(&self, lesson: &Lesson) -> Vec<Asked<String>> {
        let room = lesson.room.number;
        let asked = lesson.questions.iter().enumerate().map(|(place, question)| {
            let answers = self.rows.iter().map(|row| Some(row.written.get(&room)?[place].clone()));
            Asked {
                room,
                name: question.name.clone(),
                text: question.text.clone(),
                answers: answers.map(|answer| answer.filter(|text| !text.is_empty())).collect(),
            }
        });
        asked.collect()
    }

    /// The answers that were given, each with its student's name.
    pub fn given<'b, Answer>(&self, asked: &'b Asked<Answer>) -> Vec<(&'a str, &'b Answer)> {
        let names = self.class.students.iter().map(|student| student.name.as_str());
        names
            .zip(&asked.answers)
            .filter_map(|(name, answer)| Some((name, answer.as_ref()?)))
            .collect()
    }

    /// The students who gave no answer.
    pub fn silent<Answer>(&self, asked: &Asked<Answer>) -> Vec<&'a str> {
        let students = self.class.students.iter().zip(&asked.answers);
        let silent = students.filter(|(_, answer)| answer.is_none());
        silent.map(|(student, _)| student.name.as_str()).collect()
    }

    /// Each first answer to a clicked question with those who gave it, the commonest first.
    pub fn by_first_answer<'b>(&self, asked: &Asked<&'b Click>) -> Vec<(&'b Click, Vec<String>)> {
        let mut groups = BTreeMap::new();
        for (name, &click) in self.given(asked) {
            let (_, names) = groups.entry(judged(&click.first)).or_insert((click, Vec::new()));
            names.push(match afterwards(click) {
                Some(later) => format!("{name} [then {later}]"),
                None => name.to_string(),
            });
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|(_, names)| Reverse(names.len()));
        groups
    }
}
