//! Whose each file is. Where that cannot be told, nobody is guessed at.

use super::contents::{Contents, NO_NOTEBOOK};
use super::platform::{Account, Label, attempt_in};
use super::walk::{CHECKPOINTS, Entry, is_zip, strip_duplicate_marker};
use crate::lab::saved::Download;
use crate::problem::problem;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

pub const LAYOUT: &str = "Name the ZIP that your platform gave you, or a folder that has one \
    subfolder or ZIP for each student.";
/// Teams keeps what was handed in here, beside the drafts in `Working files`.
const SUBMITTED: &str = "Submitted files";

/// Later attempts are greater: first by what the platform says, and then by a folder's number.
pub type Attempt = (u64, Option<u64>);

/// All that one student handed in.
pub struct Bundle {
    pub name: String,
    pub account: Account,
    /// The top-level names of what was handed in, each with the platform's attempt.
    pub submission_names: Vec<(u64, String)>,
    /// Each with its attempt, and with the path that the teacher is told.
    pub entries: Vec<(Attempt, Entry)>,
    pub notes: Vec<String>,
}

/// The entries under each name at the top, by that name.
type Tops = BTreeMap<String, Vec<Entry>>;

/// Gives each student's bundle, and notes on what is nobody's.
pub fn sort_out(entries: Vec<Entry>, source: &Path) -> Result<(Vec<Bundle>, Vec<String>)> {
    let shown = source.display();
    let mut tops = by_top(entries);
    if tops.contains_key("notebooks") && tops.contains_key("labcore") {
        return Err(problem(format!("{shown} is one course folder, not a class."), LAYOUT));
    } else if tops.get("hand-in.json").is_some_and(|entries| cover_in(entries).is_some()) {
        // This is one student's own file.
        let name = super::name_of(source);
        tops = Tops::from([(name.clone(), tops.into_values().flatten().collect())]);
        tops.values_mut().flatten().for_each(|entry| entry.path.insert(0, name.clone()));
    }
    let mut notes = Vec::new();
    let mut is_packed = source.is_file();
    while let Some(wrapper) = wrapper_in(&tops, is_packed) {
        is_packed |= is_zip(&wrapper);
        let inside = tops.remove(&wrapper).unwrap_or_default().into_iter();
        let left = tops.iter().filter(|(_, entries)| has_work(entries));
        notes.extend(
            left.map(|(top, _)| format!("{top} lies beside {wrapper}, and was not marked.")),
        );
        tops = by_top(inside.map(|entry| Entry { path: entry.path[1..].to_vec(), ..entry }));
    }
    let suspects: Vec<&String> = tops.keys().filter(|top| is_a_class(top, &tops[*top])).collect();
    let with_work = tops.values().filter(|entries| has_work(entries)).count();
    if let Some(first) = suspects.first().filter(|_| 2 * suspects.len() >= with_work) {
        return Err(problem(
            format!("In {shown}, {first} seems to hold a whole class, and not one student."),
            format!("Name that class itself: {}", source.join(first).display()),
        ));
    }

    let labelled = tops.keys().filter(|top| Label::of(top, true).is_some());
    let may_be_canvas = 2 * labelled.count() > with_work;
    let mut bundles: BTreeMap<String, Bundle> = BTreeMap::new();
    for (top, entries) in tops {
        let Some(label) = label_of(&top, &entries, may_be_canvas) else {
            notes.extend(note_on_stray(&top, &entries));
            continue;
        };
        let Label { name, account, attempt, is_late } = label;
        let new = Bundle {
            name: name.clone(),
            account: account.clone(),
            submission_names: Vec::new(),
            entries: Vec::new(),
            notes: Vec::new(),
        };
        let bundle = bundles.entry(account.create_student_id(&name)).or_insert(new);
        bundle.submission_names.push((attempt, strip_duplicate_marker(&top)));
        bundle.notes.extend(is_late.then(|| format!("{top} was handed in late.")));
        bundle.notes.extend(
            is_a_class(&top, &entries).then(|| format!("{top} may hold several students' work.")),
        );
        let is_folder = !is_zip(&top);
        for mut entry in entries {
            let attempt = (attempt, entry.path.iter().find_map(|name| attempt_in(name)));
            entry.path.drain(..usize::from(is_folder && entry.path.len() > 1));
            bundle.entries.push((attempt, entry));
        }
    }
    Ok((bundles.into_values().map(with_its_receipt).collect(), notes))
}

fn by_top(entries: impl IntoIterator<Item = Entry>) -> Tops {
    let mut tops = Tops::new();
    for entry in
        entries.into_iter().filter(|it| it.path.first().is_some_and(|top| top != CHECKPOINTS))
    {
        tops.entry(entry.path[0].clone()).or_default().push(entry);
    }
    tops
}

fn has_work(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| match &entry.contents {
        Contents::Notebook(..) | Contents::Clicks(_) | Contents::Browser(_) => true,
        Contents::Text(answer) => answer.has_code(),
        _ => false,
    })
}

fn cover_in(entries: &[Entry]) -> Option<&crate::hand_in::Cover> {
    entries.iter().find_map(|entry| match &entry.contents {
        Contents::Cover(cover) | Contents::Browser(Download { cover, .. }) => Some(cover),
        _ => None,
    })
}

/// A folder that a platform or an archiver has put round the whole class.
fn wrapper_in(tops: &Tops, is_packed: bool) -> Option<String> {
    if tops.contains_key(SUBMITTED) {
        return Some(SUBMITTED.to_string());
    }
    let mut with_work = tops.iter().filter(|(_, entries)| has_work(entries));
    let (top, entries) = with_work.next().filter(|_| with_work.next().is_none())?;
    let is_teams = entries.iter().any(|entry| entry.path.iter().any(|name| name == SUBMITTED));
    (is_teams || (is_a_class(top, entries) && (is_packed || is_zip(top)))).then(|| top.clone())
}

/// Whether what lies under one name is several people's: there are several names on it, or
/// several folders with the same room in them.
fn is_a_class(top: &str, entries: &[Entry]) -> bool {
    let (mut names, mut places) = (BTreeSet::new(), BTreeMap::<u64, BTreeSet<_>>::new());
    for Entry { path, contents, .. } in entries {
        let label = |name: &String| Label::of(name, true).or_else(|| Label::in_classroom(name));
        names.extend(path[1..].iter().find_map(label).map(|label| label.name));
        let folders = &path[1..path.len().max(2) - 1];
        match contents {
            Contents::Cover(cover) | Contents::Browser(Download { cover, .. }) => {
                names.extend(cover.name.clone())
            }
            Contents::Notebook(notebook, _) if !path.iter().any(|name| name == CHECKPOINTS) => {
                let place: Vec<_> =
                    folders.iter().take_while(|it| attempt_in(it).is_none()).collect();
                places
                    .entry(notebook.room)
                    .or_default()
                    .extend((!place.is_empty()).then_some(place));
            }
            _ => {}
        }
    }
    Label::of(top, true).is_none() && (names.len() > 1 || places.values().any(|it| it.len() > 1))
}

fn label_of(top: &str, entries: &[Entry], may_be_canvas: bool) -> Option<Label> {
    let top = &strip_duplicate_marker(top);
    let is_folder = !is_zip(top)
        && entries.iter().any(|it| it.path.len() > 1 || matches!(it.contents, Contents::Folder));
    let signed = || {
        let cover = cover_in(entries)?;
        let account = Account::Course(cover.course.clone());
        let name: String = cover.name.as_ref()?.nfc().collect();
        Some(Label { account, attempt: cover.number, ..Label::plain(&name) })
    };
    let label = Label::of(top, may_be_canvas && !is_folder);
    label.or_else(|| match is_folder {
        true => (top != "..").then(|| Label::plain(top)),
        false => Label::in_classroom(top).or_else(signed).or_else(|| Label::on_zip(top)),
    })
}

fn note_on_stray(top: &str, entries: &[Entry]) -> Option<String> {
    // Reports, and what platforms add, are no loss.
    let is_report = [".csv", ".html", ".xlsx", ".txt"].iter().any(|it| top.ends_with(it));
    match entries {
        [Entry { contents: Contents::Useless(why), .. }] if why == NO_NOTEBOOK && is_report => None,
        [Entry { contents: Contents::Useless(why), path, .. }] => {
            Some(format!("{} {why}", path.join("/")))
        }
        _ => Some(format!("{top} does not say whose it is. Move it into that student's folder.")),
    }
}

/// Blackboard's file names have only a username.
fn with_its_receipt(mut bundle: Bundle) -> Bundle {
    if let Account::Blackboard { username, .. } = &mut bundle.account {
        for (_, entry) in &bundle.entries {
            if let Contents::Receipt(name, known_as, _) = &entry.contents {
                (bundle.name, *username) = (name.nfc().collect(), known_as.clone());
            }
        }
    }
    bundle
}
