//! What the teacher must check or decide before the totals are grades.

use super::gradebook::get_sheet_name;
use super::score::ROOM_NOT_CHOSEN;
use super::sheet::Sheet;
use super::task::TaskKind;
use crate::report::count;

/// Returns each heading with its sentences, the most urgent first.
pub fn list_sections(sheet: &Sheet) -> Vec<(&'static str, Vec<String>)> {
    let about_totals = [list_sparse_rooms(sheet), describe_chosen(sheet), sheet.notices.clone()];
    let mut sections = vec![
        ("Points above the maximum", list_queried_points(sheet)),
        ("Your points that are in no total", list_unmatched_points(sheet)),
        ("Waiting for your points", list_waiting_answers(sheet)),
        ("About the totals", about_totals.concat()),
    ];
    sections.retain(|(_, lines)| !lines.is_empty());
    sections
}

pub fn list_queried_points(sheet: &Sheet) -> Vec<String> {
    let mut lines = Vec::new();
    for row in &sheet.rows {
        for (task, score) in sheet.list_scores(row).filter(|(task, score)| score.is_queried(task)) {
            lines.push(format!(
                "{} has {} points for {}, which is out of {}.",
                row.student.name,
                score.teacher_points.unwrap_or_default(),
                task.key.title,
                task.maximum
            ));
        }
    }
    lines
}

fn list_unmatched_points(sheet: &Sheet) -> Vec<String> {
    let (excluded, lost): (Vec<_>, Vec<_>) =
        sheet.unmatched.iter().partition(|unmatched| unmatched.cause == ROOM_NOT_CHOSEN);
    let mut lines = Vec::new();
    for unmatched in lost {
        let entry = &unmatched.entry;
        let input = entry.points.map_or("a comment".into(), |points| format!("points: {points}"));
        lines.push(format!(
            "{}, {} ({input}): {}. The row is kept at the end of the sheet {}.",
            entry.student_name,
            entry.task.title,
            unmatched.cause,
            get_sheet_name(entry.task.kind)
        ));
    }
    let rows = count(excluded.len(), "row");
    lines.extend(
        (!excluded.is_empty()).then(|| format!("{rows} for rooms that you did not choose.")),
    );
    lines
}

fn list_waiting_answers(sheet: &Sheet) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, task) in sheet.tasks.iter().enumerate() {
        let waiting = sheet.rows.iter().filter(|row| row.scores[index].get_points(task).is_none());
        let names: Vec<&str> = waiting.map(|row| row.student.name.as_str()).collect();
        let description = match task.key.kind {
            _ if names.is_empty() || task.configured_weight == Some(0.0) => continue,
            TaskKind::Exercise => format!("held for {}", names.join(", ")),
            _ if task.weight == 0.0 => {
                format!("{}. It counts once you give any points", count(names.len(), "answer"))
            }
            _ if names.len() > 5 => count(names.len(), "answer"),
            _ => names.join(", "),
        };
        let sheet_name = get_sheet_name(task.key.kind);
        lines.push(format!("{} (sheet {sheet_name}): {description}.", task.key.title));
    }
    lines
}

/// Lists the rooms that raise everyone's "out of" only because a few students went ahead.
pub fn list_sparse_rooms(sheet: &Sheet) -> Vec<String> {
    let class_size = sheet.rows.len();
    let mut lines = Vec::new();
    for room in sheet.lessons.iter().map(|lesson| lesson.room.number) {
        let started_count = sheet.count_started(room);
        let is_counted = sheet.tasks.iter().any(|task| task.room == room && task.weight > 0.0);
        if sheet.rooms.is_none() && is_counted && 2 * started_count < class_size {
            lines.push(format!(
                "Room {room:02} counts for everyone, but only {started_count} of {class_size} \
                 started it. Choose the rooms that count with --rooms."
            ));
        }
    }
    lines
}

fn describe_chosen(sheet: &Sheet) -> Vec<String> {
    let percent =
        sheet.chosen_percent.filter(|_| sheet.rows.iter().any(|row| row.chosen().is_some()));
    Vec::from_iter(percent.map(|percent| {
        format!("Right pieces in the lab earn {percent}% of an exercise's points. Change that with --chosen.")
    }))
}
