//! Who has an account: `class.json`, and the system's accounts that follow from it.

use super::tool;
use crate::files::{self, At};
use crate::home;
use crate::problem::problem;
use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use unicode_normalization::UnicodeNormalization;

/// The account that may see the teacher's page.
pub const TEACHER: &str = "lab-teacher";
/// Where every account sees its own home.
pub const HOME: &str = "/home/student";
pub const FILE: &str = "class.json";
const VERSION: u64 = 1;
/// Each of our accounts has this as its comment, so that no other is ever taken over.
const OURS: &str = "Matchbox Lab";

#[derive(Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub account: String,
    password: String,
    /// One who has left the list cannot sign in, but their work is kept.
    listed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Roster {
    version: u64,
    people: Vec<Person>,
    /// Identifies the class list that the teacher last accepted.
    pub list_fingerprint: Option<String>,
}

/// The students whom a new list adds and removes, each as "name (account)".
#[derive(Default)]
pub struct Changes {
    pub added: Vec<String>,
    pub removed: Vec<String>,
}

/// Makes the folder, for root alone. That must not happen to one that is there for something else.
pub fn own_folder(folder: &Path) -> Result<PathBuf> {
    let has_files = std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    if has_files && ![FILE, "lock"].iter().any(|name| folder.join(name).exists()) {
        let cause = format!("{} has other things in it.", folder.display());
        return Err(problem(cause, "Name a new or an empty folder with `--dir`."));
    }
    home::private_folder(folder)
}

impl Roster {
    pub fn read(folder: &Path) -> Result<Roster> {
        let path = folder.join(FILE);
        let Some(bytes) = files::read(&path)? else {
            let teacher = Person::new("The teacher".into(), TEACHER.into())?;
            return Ok(Roster { version: VERSION, people: vec![teacher], list_fingerprint: None });
        };
        let stored = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).ok();
        stored.filter(|it: &Roster| it.version == VERSION).ok_or_else(|| {
            let cause = format!("{} is damaged, or from a later release.", path.display());
            problem(cause, "Put back a copy of it, or update Matchbox Lab.")
        })
    }

    pub fn listed(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.listed)
    }

    pub fn students(&self) -> impl Iterator<Item = &Person> {
        self.listed().filter(|person| person.account != TEACHER)
    }

    /// Makes `names` the listed students, in memory. Whoever was on an earlier list keeps their
    /// account, their password and their work.
    pub fn replace_students(&mut self, names: &[String]) -> Result<Changes> {
        let indices = self.match_names(names);
        let mut changes = Changes::default();
        for (index, person) in self.people.iter_mut().enumerate() {
            let is_listed = person.account == TEACHER || indices.contains(&Some(index));
            match (std::mem::replace(&mut person.listed, is_listed), is_listed) {
                (true, false) => changes.removed.push(person.format_label()),
                (false, true) => changes.added.push(person.format_label() + ", who returns"),
                _ => {}
            }
        }
        for (name, _) in names.iter().zip(indices).filter(|(_, index)| index.is_none()) {
            let person = Person::new(name.clone(), self.free_account(name))?;
            changes.added.push(person.format_label());
            self.people.push(person);
        }
        Ok(changes)
    }

    /// For each name, the index of the student who has it.
    ///
    /// A name that matches nobody word for word can match an unclaimed student with the same words in
    /// another order, since an export may switch between "Müller, Zoé" and "Zoé Müller".
    fn match_names(&self, names: &[String]) -> Vec<Option<usize>> {
        let mut indices = vec![None; names.len()];
        for ignores_order in [false, true] {
            let get_words = |name: &str| {
                let normalized = name.nfc().collect::<String>().to_lowercase().replace(',', " ");
                let mut words: Vec<String> =
                    normalized.split_whitespace().map(String::from).collect();
                if ignores_order {
                    words.sort();
                }
                words
            };
            let students = self.people.iter().enumerate();
            let mut unclaimed: HashMap<_, _> = students
                .filter(|(index, person)| {
                    person.account != TEACHER && !indices.contains(&Some(*index))
                })
                .map(|(index, person)| (get_words(&person.name), index))
                .collect();
            for (name, index) in names.iter().zip(&mut indices) {
                *index = index.or_else(|| unclaimed.remove(&get_words(name)));
            }
        }
        indices
    }

    pub fn reset_password(&mut self, account: &str) -> Result<()> {
        let person =
            self.people.iter_mut().find(|person| person.account.eq_ignore_ascii_case(account));
        let fix = "Give the account as it is on the card.";
        let person =
            person.ok_or_else(|| problem(format!("There is no account {account:?}."), fix))?;
        person.password = new_password()?;
        Ok(())
    }

    pub fn write(&self, directory: &Path) -> Result<()> {
        files::write(&directory.join(FILE), serde_json::to_vec_pretty(self)?)
    }

    /// "Zoé Müller" is `zoe-muller`, or else `zoe-muller2`.
    fn free_account(&self, name: &str) -> String {
        let plain = deunicode::deunicode(name).to_lowercase().replace('\'', "");
        let words =
            plain.split(|letter: char| !letter.is_ascii_lowercase()).filter(|it| !it.is_empty());
        let stem = format!("{:.20}", words.collect::<Vec<_>>().join("-"));
        let stem =
            Some(stem.trim_end_matches('-')).filter(|it| !it.is_empty()).unwrap_or("student");
        let is_free = |account: &String| {
            self.people.iter().all(|person| person.account != *account)
                && ["passwd", "group"].iter().all(|list| tool("getent", &[list, account]).is_err())
        };
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        [stem.to_string()].into_iter().chain(numbered).find(is_free).expect("the numbers never end")
    }

    /// Writes the roster down, and then makes the system's accounts agree with it.
    pub fn make_accounts(&self, folder: &Path) -> Result<()> {
        self.write(folder)?;
        let comment = format!("{OURS} {:.8}", files::fingerprint_path(folder));
        let mut passwords = String::new();
        for Person { account, password, .. } in self.listed() {
            match tool("getent", &[&"passwd", account]) {
                Ok(entry) if entry.split(':').nth(4) == Some(&comment) => {}
                Ok(_) => {
                    let cause =
                        format!("This machine has an account {account} that is not this class's.");
                    return Err(problem(
                        cause,
                        "A machine serves one list. Put all your classes on it, or remove that account.",
                    ));
                }
                // With no shell, the password is good for the hub and for nothing else.
                Err(_) => drop(tool(
                    "useradd",
                    &[
                        &"--no-create-home",
                        &"--user-group",
                        &format!("--home-dir={HOME}"),
                        &"--shell=/usr/sbin/nologin",
                        &"--comment",
                        &comment,
                        account,
                    ],
                )?),
            }
            passwords += &format!("{account}:{password}\n");
        }
        // On a command line, every account could see them.
        let mut chpasswd = Command::new("chpasswd").stdin(Stdio::piped()).spawn()?;
        chpasswd
            .stdin
            .take()
            .expect("it is piped")
            .write_all(passwords.as_bytes())
            .at(Path::new("chpasswd"))?;
        ensure!(chpasswd.wait()?.success(), "chpasswd could not set the passwords");
        Ok(())
    }
}

impl Person {
    fn new(name: String, account: String) -> Result<Person> {
        Ok(Person { name, account, password: new_password()?, listed: true })
    }

    fn format_label(&self) -> String {
        format!("{} ({})", self.name, self.account)
    }
}

/// Sixty bits, in signs that cannot be taken for each other on paper.
fn new_password() -> Result<String> {
    const SIGNS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    let mut bytes = [0; 12];
    getrandom::fill(&mut bytes).map_err(|why| anyhow!("no randomness for a password: {why}"))?;
    let group =
        |four: &[u8]| four.iter().map(|byte| char::from(SIGNS[usize::from(byte % 32)])).collect();
    Ok(bytes.chunks(4).map(group).collect::<Vec<String>>().join("-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replace_students(roster: &mut Roster, names: &[&str]) -> Changes {
        roster.replace_students(&names.iter().map(ToString::to_string).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn account_is_ascii_is_unique_and_survives_a_change_of_list() {
        let mut roster = Roster::read(tempfile::tempdir().unwrap().path()).unwrap();
        let names =
            ["Zoé O'Müller", "Zoe Omuller", "Root", "Lab Teacher", "The teacher", "-- $(1) --"];
        replace_students(&mut roster, &names);
        let accounts: Vec<_> = roster.listed().map(|person| person.account.as_str()).collect();
        let expected = [
            TEACHER,
            "zoe-omuller",
            "zoe-omuller2",
            "root2",
            "lab-teacher2",
            "the-teacher",
            "student",
        ];
        assert_eq!(accounts, expected);

        let password = roster.people[1].password.clone();
        assert_eq!(replace_students(&mut roster, &["Root"]).removed.len(), 5);
        assert_eq!((roster.listed().count(), roster.people.len()), (2, 7));
        let changes = replace_students(&mut roster, &["ZOÉ O'MÜLLER"]);
        assert_eq!(changes.added, ["Zoé O'Müller (zoe-omuller), who returns"]);
        assert_eq!(changes.removed, ["Root (root2)"]);
        assert_eq!((roster.people.len(), &roster.people[1].password), (7, &password));
        roster.reset_password("Zoe-omuller").unwrap();
        assert!(roster.people[1].listed && roster.people[1].password != password);
        assert!(roster.reset_password("nobody").is_err());
    }

    /// Release 0.1.0 stored a name's cells in the file's order, without commas or composed accents.
    #[test]
    fn released_roster_keeps_its_accounts_under_the_new_parser() {
        let directory = tempfile::tempdir().unwrap();
        let people = [("The teacher", TEACHER), ("Mu\u{308}ller Zoé", "muller-zoe"), ("Lee Kim", "lee-kim"), ("Roth Sam", "roth-sam")]
            .map(|(name, account)| serde_json::json!({ "name": name, "account": account, "password": "p", "listed": true }));
        let stored = serde_json::json!({ "version": 1, "people": people });
        std::fs::write(directory.path().join(FILE), stored.to_string()).unwrap();
        let mut roster = Roster::read(directory.path()).unwrap();
        let changes =
            replace_students(&mut roster, &["Müller, Zoé", "Kim Lee", "Lee Kim", "Sam Roth"]);
        assert_eq!(changes.added, ["Kim Lee (kim-lee)"]);
        assert!(changes.removed.is_empty());
    }
}
