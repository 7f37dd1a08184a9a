//! The mark sheet on the terminal.

use super::review;
use super::sheet::{Row, Sheet};
use super::verdict::Mark;
use crate::class::Lesson;
use crate::report::{count, padded, section, width_of};

/// A wider table is printed in parts.
const WIDTH: usize = 100;

pub fn marks(sheet: &Sheet) -> String {
    let class = sheet.class;
    let key = sheet.list_legend_statuses().into_iter();
    let key = key.map(|status| format!("{} {}", status.sign(), status.word()));
    let key = key.collect::<Vec<_>>().join("   ");
    let exercises =
        sheet.lessons.iter().filter(|lesson| !lesson.exercises.is_empty()).map(|lesson| {
            let names: Vec<&str> = lesson.exercises.iter().map(|each| each.name.as_str()).collect();
            format!("{:02}  {}", lesson.room.number, names.join(", "))
        });
    let flags = sheet.rows.iter().flat_map(|row| {
        sheet.flags_of(row).into_iter().map(|flag| format!("{}: {flag}", row.student.name))
    });
    [
        format!("\n{}: {}\n", class.name, count(class.students.len(), "student")),
        section("Each room's exercises, in the table's order", &exercises.collect::<Vec<_>>()),
        table(sheet),
        format!("\n{key}   ! flagged\n"),
        section("Missed by most of the class", &sheet.most_missed()),
        section("Flagged: read these answers", &flags.collect::<Vec<_>>()),
        section("Files that need a look", &class.all_notes()),
        review::list_sections(sheet)
            .iter()
            .map(|(heading, lines)| section(heading, lines))
            .collect(),
    ]
    .concat()
}

/// Each of its columns is a heading, and a text for each student.
fn table(sheet: &Sheet) -> String {
    let column = |heading: String, text: &dyn Fn(&Row) -> String| {
        let texts: Vec<String> =
            std::iter::once(heading).chain(sheet.rows.iter().map(text)).collect();
        let width = texts.iter().map(|text| width_of(text)).max().unwrap_or(0);
        texts.iter().map(|text| padded(text, width + 2)).collect::<Vec<_>>()
    };
    let room = |lesson: &&Lesson| {
        column(format!("{:02}", lesson.room.number), &|row| {
            let verdicts = sheet.columns.iter().zip(row.statuses.iter().zip(&row.verdicts));
            let ours = verdicts.filter(|(column, _)| column.room() == lesson.room.number);
            let flag = |flags: &[String]| if flags.is_empty() { ' ' } else { '!' };
            ours.flat_map(|(_, (status, verdict))| [status.sign(), flag(&verdict.flags)]).collect()
        })
    };
    let names = column("student".into(), &|row| row.student.name.replace('\n', " "));
    let passed = column("passed".into(), &|row| {
        format!("{}/{}", row.count(Mark::Passed), row.verdicts.len())
    });

    let total = column("total".into(), &|row| {
        format!("{}/{}", sheet.get_total(row), sheet.get_maximum_total())
    });

    let mut parts = vec![names.clone()];
    let rooms = sheet.lessons.iter().filter(|lesson| !lesson.exercises.is_empty()).map(room);
    for column in std::iter::once(passed).chain(rooms).chain([total]) {
        if parts.last().is_some_and(|part| width_of(&part[0]) + width_of(&column[0]) > WIDTH) {
            parts.push(names.clone());
        }
        parts.last_mut().into_iter().flatten().zip(column).for_each(|(line, text)| *line += &text);
    }
    let lines = |part: &Vec<String>| {
        part.iter().map(|line| format!("{}\n", line.trim_end())).collect::<String>()
    };
    parts.iter().map(|part| format!("\n{}", lines(part))).collect()
}

pub fn answers(sheet: &Sheet) -> String {
    let mut text = String::new();
    for lesson in &sheet.lessons {
        let room = lesson.room.number;
        for asked in sheet.clicked(lesson) {
            let groups = sheet.by_first_answer(&asked).into_iter();
            let lines = groups.map(|(click, names)| {
                format!("{}: {}", crate::class::judged(&click.first), names.join(", "))
            });
            text += &section(
                &format!("Room {room:02}, clicked: {}", asked.text),
                &lines.collect::<Vec<_>>(),
            );
        }
        for asked in sheet.written(lesson) {
            let lines =
                sheet.given(&asked).into_iter().map(|(name, answer)| format!("{name}: {answer}"));
            text += &section(
                &format!("Room {room:02}, written: {}", asked.text),
                &lines.collect::<Vec<_>>(),
            );
        }
    }
    text
}
