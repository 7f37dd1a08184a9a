//! Parses the student's name, account and attempt from each platform's file and directory names.

use crate::files::fingerprint;
use regex_lite::Regex;
use std::sync::LazyLock;

/// What a platform identifies a student by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Account {
    /// A directory's name is all there is, as in Teams and Google Classroom.
    None,
    /// `id` is a participant's or, in a group assignment, a group's. The names look the same.
    Moodle { id: String },
    /// `user` is a number, or `anon_` and five characters under anonymous grading.
    Canvas { user: String },
    /// `prefix` is the assignment's title and the username, as the file names have them.
    Blackboard { prefix: String, username: String },
    /// `user` is Brightspace's internal user id, which its grade import does not accept.
    Brightspace { user: String },
    /// An account on the class server.
    Server { username: String },
    /// The fingerprint of the course directory in which `hand-in` was run.
    Course(String),
}

impl Account {
    /// Returns the key of the student's points in a workbook.
    ///
    /// It has no spreadsheet wildcard and no capital, so `SUMIF` matches it exactly.
    pub fn create_student_id(&self, name: &str) -> String {
        let (source, key) = match self {
            Account::None => ("name", name.to_string()),
            Account::Moodle { id } => ("moodle", id.clone()),
            Account::Canvas { user } => ("canvas", user.clone()),
            Account::Blackboard { prefix, .. } => ("blackboard", prefix.clone()),
            Account::Brightspace { user } => ("brightspace", user.clone()),
            Account::Server { username } => ("server", username.clone()),
            // A school's computers may all have the course at one path, and so one fingerprint.
            Account::Course(course) => ("course", format!("{course}/{name}")),
        };
        let is_number = key.bytes().all(|byte| byte.is_ascii_digit());
        format!("{source}:{}", if is_number { key } else { fingerprint(key) })
    }
}

/// What a top-level name in a download says.
pub struct Label {
    pub name: String,
    pub account: Account,
    /// The later, the higher.
    pub attempt: u64,
    pub is_late: bool,
}

/// Compiles one of this module tree's constant patterns.
pub fn compile_regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("constant patterns are valid")
}

/// `Ann Lee_4711_assignsubmission_file`, which may go on with a file's name. The default group, of
/// students who are in no group, has no id.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| compile_regex(r"^(.+?)(?:_(\d+))?_assignsubmission_"));
/// `leeann_LATE_4711_90210_notebooks.zip`, `team1_4711_text.html` or `anon_aB3x9_90210_a.ipynb`.
///
/// A name may have digits and underscores, so the ids are the first two numbers after it. The
/// first alternative keeps the `1` of a group called `team_1` from being read as a user id.
static CANVAS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    let file = r"_(?:(?<attachment>[1-9]\d*)_.+|(?:text|link)\.html)$";
    let late = r"(?<late>(?:LATE|late)_)?";
    [
        format!(r"^{late}(?<user>anon_[A-Za-z0-9]{{5}}){file}"),
        r"^(?<name>[^A-Z\d]+_\d\d?)_(?<user>[1-9]\d{2,})_(?<attachment>[1-9]\d{2,})_.+$".into(),
        format!(r"^(?:(?<name>[^A-Z]*?)_)?{late}(?<user>[1-9]\d*){file}"),
    ]
    .map(|pattern| compile_regex(&pattern))
});
/// `Rooms_alee_attempt_2027-01-15-09-30-00_notebooks.zip`. Blackboard translates `attempt`.
static BLACKBOARD: LazyLock<Regex> =
    LazyLock::new(|| compile_regex(r"^(.*?_([^_]+))_([^_\d]+)_(\d{4}(?:-\d\d){5})"));
/// `4711-902 - Ann Lee - Jan 15, 2027 930 AM`, as a directory or before ` - ` and a file's name.
static BRIGHTSPACE: LazyLock<Regex> = LazyLock::new(|| {
    compile_regex(r"^((\d+)-\d+ - (.+?) ?- ((?:[^-]|-\d)*\b20\d\d\b(?:[^-]|-\d)*?))(?: - |$)")
});
/// `Ann Lee - 02-winning-strategy.ipynb`, or the other way round. Only our own file names tell
/// which half is the student's.
static CLASSROOM: LazyLock<Regex> = LazyLock::new(|| {
    let ours = r"(?:\d\d-[a-z]|room-\d\d|hand-in|notebooks)[^ ]*";
    compile_regex(&format!(
        r"^(?:(.+) - {ours}(?: \(\d+\)\.\w+)?|{ours} - (.+?)(?: ?\(\d+\))?\.\w+)$"
    ))
});
/// Teams' directory for an attempt, or our own file.
static ATTEMPT: LazyLock<Regex> =
    LazyLock::new(|| compile_regex(r"^Version (\d+)$|hand-in-(\d+).*\.zip$"));
/// What a ZIP is called when nobody has named it.
static NAMELESS: LazyLock<Regex> = LazyLock::new(|| {
    compile_regex(r"(?i)^(notebooks|matchbox-lab-course|archive|hand-in|room-?\d|\d\d-)")
});

impl Label {
    pub fn plain(name: &str) -> Label {
        Label { name: name.to_string(), account: Account::None, attempt: 0, is_late: false }
    }

    /// Parses a platform's name. A student could match Canvas's pattern by chance, so that one is
    /// tried only if `may_be_canvas`.
    pub fn of(top: &str, may_be_canvas: bool) -> Option<Label> {
        let is_blackboard = BLACKBOARD.captures(top).is_some_and(|parts| &parts[3] == "attempt");
        Label::parse_moodle(top)
            .or_else(|| Label::parse_brightspace(top))
            .or_else(|| Label::parse_canvas(top).filter(|_| may_be_canvas && !is_blackboard))
            .or_else(|| Label::parse_blackboard(top))
    }

    fn parse_moodle(top: &str) -> Option<Label> {
        let parts = MOODLE.captures(top)?;
        let id = parts.get(2).map_or("0", |id| id.as_str()).to_string();
        Some(Label { account: Account::Moodle { id }, ..Label::plain(&parts[1]) })
    }

    fn parse_canvas(top: &str) -> Option<Label> {
        let parts = CANVAS.iter().find_map(|pattern| pattern.captures(top))?;
        let user = parts["user"].to_string();
        let name = parts.name("name").map(|name| name.as_str()).filter(|name| !name.is_empty());
        let name = name.map_or(format!("Student {user}"), String::from);
        let is_late = parts.name("late").is_some();
        Some(Label { name, account: Account::Canvas { user }, attempt: 0, is_late })
    }

    fn parse_blackboard(top: &str) -> Option<Label> {
        let parts = BLACKBOARD.captures(top)?;
        // A username may have a `_` in it. Only the receipt says where it begins.
        let account = Account::Blackboard { prefix: parts[1].into(), username: parts[2].into() };
        let attempt = parts[4].replace('-', "").parse().ok()?;
        Some(Label { account, attempt, ..Label::plain(&parts[2]) })
    }

    fn parse_brightspace(top: &str) -> Option<Label> {
        let parts = BRIGHTSPACE.captures(top)?;
        let account = Account::Brightspace { user: parts[2].into() };
        let attempt = parse_brightspace_date(&parts[4]).unwrap_or(0);
        Some(Label { account, attempt, ..Label::plain(&parts[3]) })
    }

    pub fn in_classroom(file: &str) -> Option<Label> {
        let parts = CLASSROOM.captures(file)?;
        Some(Label::plain(parts.get(1).or(parts.get(2))?.as_str()))
    }

    /// A ZIP's name is its student's, as a directory's is.
    pub fn on_zip(file: &str) -> Option<Label> {
        let is_named = super::walk::is_zip(file) && !NAMELESS.is_match(file);
        is_named.then(|| Label::plain(&file[..file.len() - ".zip".len()]))
    }
}

/// Converts `Jan 15, 2027 930 PM` or `15 January 2027 2130` to 202701152130.
fn parse_brightspace_date(date: &str) -> Option<u64> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let date = date.to_lowercase();
    let month = MONTHS.iter().position(|month| date.contains(month))? as u64 + 1;
    let numbers = date.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse::<u16>().ok());
    let [day, year, mut time] = numbers.map(u64::from).collect::<Vec<_>>()[..] else { return None };
    if date.ends_with("am") || date.ends_with("pm") {
        time = time % 1200 + if date.ends_with("pm") { 1200 } else { 0 };
    }
    Some(((year * 100 + month) * 100 + day) * 10_000 + time)
}

/// Returns the part of a platform's file name by which it assigns an uploaded feedback file.
///
/// A Canvas text entry has none, because Canvas matches on an attachment's id.
pub fn get_feedback_prefix(top: &str) -> Option<&str> {
    match Label::of(top, true)?.account {
        Account::Moodle { .. } => top.split("_assignsubmission_").next(),
        Account::Brightspace { .. } => Some(BRIGHTSPACE.captures(top)?.get(1)?.as_str()),
        Account::Canvas { .. } => {
            let parts = CANVAS.iter().find_map(|pattern| pattern.captures(top))?;
            Some(&top[..parts.name("attachment")?.end()])
        }
        _ => None,
    }
}

/// Whether the file at `path` holds what a student typed into a platform's text box.
pub fn is_online_text(path: &[String]) -> bool {
    path.last().is_some_and(|name| {
        name.ends_with("onlinetext.html")
            || (name.ends_with("_text.html") && Label::parse_canvas(name).is_some())
            || (name.ends_with(".html") && path.iter().any(|name| BRIGHTSPACE.is_match(name)))
    })
}

/// Whether `name` has the shape of a Blackboard receipt's.
pub fn is_blackboard_receipt(name: &str) -> bool {
    BLACKBOARD.find(name).is_some_and(|prefix| &name[prefix.end()..] == ".txt")
}

pub fn attempt_in(name: &str) -> Option<u64> {
    let parts = ATTEMPT.captures(name)?;
    parts.get(1).or(parts.get(2))?.as_str().parse().ok()
}
