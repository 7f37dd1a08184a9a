//! Which rooms a class gets.

use crate::problem::problem;
use crate::{embedded, files};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;
use std::str::FromStr;

/// The choice, in a course folder.
pub const IN_COURSE: &str = ".matchbox-lab-rooms.json";
/// The choice for every account, in a shared installation.
pub const IN_HOME: &str = "rooms.json";
const VERSION: u64 = 1;

/// What `--rooms` says, such as `0-7,12`, `+8` or `all`.
#[derive(Clone)]
pub struct Choice {
    /// `None` is every room, those of later releases too.
    pub rooms: Option<BTreeSet<u8>>,
    /// Whether they are added to the rooms that were chosen before.
    pub adds: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    rooms: Option<BTreeSet<u8>>,
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(text: &str) -> Result<Choice, String> {
        Choice::parse(text, embedded::notebooks().len() as u8 - 1)
    }
}

impl Choice {
    /// Parses `text`, which may name rooms from 0 to `last`.
    pub fn parse(text: &str, last: u8) -> Result<Choice, String> {
        if text == "all" {
            return Ok(Choice { rooms: None, adds: false });
        }
        let mut rooms = BTreeSet::new();
        for part in text.trim_start_matches('+').split(',') {
            let (from, to) = part.split_once(['-', '–']).unwrap_or((part, part));
            match (from.trim().parse::<u8>(), to.trim().parse()) {
                (Ok(from), Ok(to)) if from <= to && to <= last => rooms.extend(from..=to),
                _ => {
                    return Err(format!(
                        "{part:?} is no room. Give numbers from 0 to {last}, as in 0-7,12, or `all`"
                    ));
                }
            }
        }
        Ok(Choice { rooms: Some(rooms), adds: text.starts_with('+') })
    }

    pub fn has(&self, room: u8) -> bool {
        self.rooms.as_ref().is_none_or(|rooms| rooms.contains(&room))
    }

    /// Whether a file of the course is one of these rooms' notebooks. `None` if it is no notebook.
    pub fn has_notebook(&self, path: &str) -> Option<bool> {
        Some(self.has(path.strip_prefix("notebooks/")?.get(..2)?.parse().ok()?))
    }

    /// The choice in the first of these files that is there, or else every room.
    pub fn remembered(places: &[&Path]) -> Result<Choice> {
        for path in places {
            let Some(bytes) = files::read(path)? else { continue };
            let stored = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).ok();
            let stored = stored.filter(|it: &Stored| it.version == VERSION).ok_or_else(|| {
                let cause = format!("{} is damaged, or from a later release.", path.display());
                problem(cause, "Delete it, and choose the rooms again with `setup --rooms`.")
            })?;
            return Ok(Choice { rooms: stored.rooms, adds: false });
        }
        Ok(Choice { rooms: None, adds: false })
    }

    /// Writes this choice in the first of these files.
    pub fn remember(&self, places: &[&Path]) -> Result<()> {
        let mut rooms = self.rooms.clone();
        if self.adds {
            rooms = Choice::remembered(places)?.rooms.zip(rooms).map(|(old, new)| &old | &new);
        }
        files::write(places[0], serde_json::to_vec(&Stored { version: VERSION, rooms })?)
    }
}
