//! What a class has handed in, read as well as it can be.
//!
//! Nothing here writes, and no file can stop the reading: one that is of no use becomes a note.

mod browser;
mod clicks;
mod code;
mod contents;
mod limits;
mod notebook;
mod own_exercises;
mod owners;
mod platform;
#[cfg(test)]
mod properties;
mod student;
mod syllabus;
mod text_answers;
mod walk;
mod work;
mod written;

pub use clicks::{afterwards, judged};
pub use code::{
    Answer, Defect, Definition, Gap, MAX_SOURCE_BYTES, Origin, SourceMap, names, tokenize, tokens,
};
pub use platform::{Account, get_feedback_prefix};
pub use student::Student;
pub use syllabus::{Exercise, Lesson, Syllabus};
pub use text_answers::convert_html_to_text;
#[cfg(target_os = "linux")]
pub use walk::open_at_once;
pub use work::Work;

use crate::problem::problem;
use crate::{files, process};
use anyhow::{Result, ensure};
use code::Code;
use notebook::Notebook;
use owners::LAYOUT;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;

const MASTER: &str = "If you wrote it, name your own copy with `--master`.";

pub struct Class<'a> {
    /// The folder's or the ZIP's own name.
    pub name: String,
    pub syllabus: &'a Syllabus,
    pub students: Vec<Student<'a>>,
    /// About files that belong to no student.
    pub notes: Vec<String>,
}

impl<'a> Class<'a> {
    pub fn read(source: &Path, syllabus: &'a Syllabus) -> Result<Class<'a>> {
        Class::read_for_rooms(source, syllabus, None)
    }

    /// Like [`Class::read`]. An answer that names no room is looked up in `assigned_rooms` first,
    /// which default to the rooms that anyone has started.
    pub fn read_for_rooms(
        source: &Path,
        syllabus: &'a Syllabus,
        assigned_rooms: Option<&BTreeSet<u8>>,
    ) -> Result<Class<'a>> {
        #[cfg(target_os = "linux")]
        let source = &crate::hub::class_in(source)?.unwrap_or_else(|| source.into());
        let shown = source.display();
        if let Err(why) = source.metadata() {
            return Err(problem(format!("{shown} cannot be read: {why}."), LAYOUT));
        }
        let (mut bundles, mut notes) = owners::sort_out(walk::all_in(source)?, source)?;
        if bundles.is_empty() {
            let notes: String = notes.iter().map(|note| format!("\n    {note}")).collect();
            let notes = notes.replace(|c: char| c.is_control() && c != '\n', " ");
            return Err(problem(format!("{shown} has no students' folders in it.{notes}"), LAYOUT));
        }
        if source.is_dir() {
            assign_server_accounts(&mut bundles, source)?;
        }
        // So that an É comes among the Es.
        bundles.sort_by_cached_key(|bundle| deunicode::deunicode(&bundle.name).to_lowercase());
        let students = bundles.into_iter().map(|bundle| Student::from(bundle, syllabus));
        let mut students = students.collect::<Result<Vec<_>>>()?;
        if students.iter().any(|student| !student.text_files.is_empty()) {
            let rooms = assigned_rooms.cloned().unwrap_or_else(|| {
                let rooms = syllabus.lessons().map(|lesson| lesson.room.number);
                rooms.filter(|room| students.iter().any(|s| s.has_started(*room))).collect()
            });
            for student in &mut students {
                ensure!(!process::interrupted(), "interrupted");
                text_answers::merge_text_files(student, syllabus, &rooms);
            }
        }
        tell_namesakes_apart(&mut students);
        for room in syllabus.lessons().map(|lesson| lesson.room.number) {
            let mut copies: Vec<_> =
                students.iter_mut().filter_map(|it| it.work.get_mut(&room)).collect();
            notes.extend(written::set_apart_shared_text(&mut copies).iter().map(|text| {
                let text = crate::report::shortened(text, 100);
                format!("Most copies of room {room:02} say “{text}”, so that is taken to be yours.")
            }));
        }
        for Student { work, notes, .. } in &mut students {
            for (room, work) in work {
                ensure!(!process::interrupted(), "interrupted");
                notes
                    .extend(work.remarks().iter().map(|remark| format!("room {room:02} {remark}")));
            }
        }
        let name = name_of(&files::full_path(source)?).trim_suffix(".zip").to_string();
        Ok(Class { name, syllabus, students, notes })
    }

    /// Every note, each after the name of the student whom it is about.
    pub fn all_notes(&self) -> Vec<String> {
        let theirs = self.students.iter().flat_map(|student| {
            student.notes.iter().map(|note| format!("{}: {note}", student.name))
        });
        theirs.chain(self.notes.iter().cloned()).collect()
    }
}

/// Identifies a class server's students by their accounts, which survive a change of name.
///
/// There, each entry of `class_directory` is a link to `../disks/ACCOUNT/course`.
fn assign_server_accounts(bundles: &mut [owners::Bundle], class_directory: &Path) -> Result<()> {
    use unicode_normalization::UnicodeNormalization;
    for link in std::fs::read_dir(class_directory)? {
        let link = link?.path();
        let name: String = name_of(&link).nfc().collect();
        if let Ok(target) = std::fs::read_link(&link)
            && let Some(disk) = target.parent().filter(|_| target.ends_with("course"))
            && disk.parent() == Some(Path::new("../disks"))
            && let Some(bundle) = bundles.iter_mut().find(|bundle| bundle.name == name)
        {
            bundle.account = Account::Server { username: name_of(disk) };
        }
    }
    Ok(())
}

/// By their accounts, which stay the same from one download to the next.
fn tell_namesakes_apart(students: &mut [Student]) {
    let mut seen = HashSet::new();
    let names = students.iter().map(|student| student.name.clone());
    let shared: Vec<String> = names.filter(|name| !seen.insert(name.clone())).collect();
    for student in students.iter_mut().filter(|student| shared.contains(&student.name)) {
        student.notes.push("another hand-in has the same name, and is marked apart.".to_string());
        student.name = student.get_qualified_name();
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
