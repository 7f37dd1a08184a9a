//! JSON files that say what they are and which version of their format they follow.
//!
//! Every error here is a sentence for the student, and names the file.

use crate::{Error, checkpoint, lock, relay, words};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::error::Category;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// WebAssembly has no disk. There, a file lasts as long as the program does.
pub(crate) static IN_MEMORY: Mutex<BTreeMap<PathBuf, Vec<u8>>> = Mutex::new(BTreeMap::new());
pub(crate) const HAS_A_DISK: bool = cfg!(not(target_family = "wasm"));

pub(crate) struct Format {
    pub(crate) name: &'static str,
    pub(crate) version: u64,
    pub(crate) most_megabytes: u64,
}

/// What every format has in common.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Label {
    format: String,
    version: serde_json::Value,
}

#[derive(Serialize)]
struct Labelled<'a, T> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    contents: &'a T,
}

/// A file that is whole, and of the format that was asked for.
pub(crate) struct Document<'a> {
    path: &'a Path,
    json: String,
}

impl Document<'_> {
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_str(&self.json).map_err(|why| self.explain(&why))
    }

    fn explain(&self, why: &serde_json::Error) -> String {
        match why.classify() {
            Category::Eof => self.damaged("it is cut short"),
            Category::Syntax if self.ends_in_a_number() => self.damaged("it is cut short"),
            Category::Syntax => self.damaged(format!("it is not JSON: {why}")),
            _ => self.damaged(why),
        }
    }

    /// A file that stops at `1.` seems to have a bad number, but one more digit shows the truth.
    fn ends_in_a_number(&self) -> bool {
        serde_json::from_str::<IgnoredAny>(&format!("{}0", self.json))
            .is_err_and(|why| why.is_eof())
    }

    pub(crate) fn damaged(&self, why: impl Display) -> String {
        let (file, why) = (self.path.display(), words::shortened(&why.to_string(), 300));
        format!("{file} is damaged ({why}). Use another copy, or move it away and make it again.")
    }
}

impl Format {
    pub(crate) fn read<'a>(&self, path: &'a Path) -> Result<Document<'a>, String> {
        let (file, name) = (path.display(), self.name);
        let json = text_of(&self.bytes(path)?).ok_or_else(|| {
            format!("{file} is cut short, or not in UTF-8. Save it as UTF-8, or use another copy.")
        })?;
        let document = Document { path, json };
        let label = match serde_json::from_str(&document.json) {
            Ok(label) => label,
            Err(why) if why.is_data() => Label::default(),
            Err(why) => return Err(document.explain(&why)),
        };
        match label.version.as_u64() {
            _ if label.format != name => {
                Err(format!("{file} is not a {name} file. Check the file's name."))
            }
            Some(version) if version > self.version => Err(format!(
                "{file} was saved by a later Matchbox Lab (format {version}; this one reads up to \
                 {}). Update Matchbox Lab to open it.",
                self.version
            )),
            Some(1..) => Ok(document),
            _ => Err(document.damaged("its version is missing, or not a plain number such as 1")),
        }
    }

    /// Like `read`. But a cell that is replayed gets what the file held when the cell first ran.
    pub(crate) fn read_as_at_first<'a>(&self, path: &'a Path) -> Result<Document<'a>, String> {
        let json = relay::as_at_first("file", || self.read(path).map(|document| document.json))?;
        Ok(Document { path, json })
    }

    fn bytes(&self, path: &Path) -> Result<Vec<u8>, String> {
        let file = path.display();
        let explain = |why: io::Error| match why.kind() {
            io::ErrorKind::NotFound => {
                format!("There is no file {file}. Check the name, or save it first.")
            }
            _ => format!("{file} cannot be read: {why}. Check that it is a file of yours."),
        };
        if !HAS_A_DISK {
            let found = lock(&IN_MEMORY).get(path).cloned();
            return found.ok_or_else(|| explain(io::ErrorKind::NotFound.into()));
        }
        let found = fs::metadata(path).map_err(explain)?;
        if !found.is_file() {
            return Err(format!("{file} is not a file. If it is a folder, name a file inside it."));
        }
        if self.is_too_large(found.len()) {
            return Err(format!(
                "{file} is too large: a {} file holds at most {} MB. Check the file's name.",
                self.name, self.most_megabytes
            ));
        }
        fs::read(path).map_err(explain)
    }

    /// Writes a file of this format, but never over anything that this release could not read.
    pub(crate) fn write(&self, path: &Path, contents: &impl Serialize) -> Result<(), String> {
        let json = self.prepare_write(path, contents)?;
        if relay::is_replaying() { Ok(()) } else { write_bytes(path, &json, path) }
    }

    /// Like [`Format::write`], but first copies the old file to a free name, which it returns.
    pub(crate) fn write_with_backup(
        &self,
        path: &Path,
        contents: &impl Serialize,
    ) -> Result<PathBuf, String> {
        let (json, old_bytes) = (self.prepare_write(path, contents)?, self.bytes(path)?);
        let is_usable =
            |name: &PathBuf| is_vacant(name) || self.bytes(name).as_ref() == Ok(&old_bytes);
        let backup_path = list_backup_paths(path, "earlier").find(is_usable).ok_or_else(|| {
            format!("{} has too many earlier copies. Delete some, and save again.", path.display())
        })?;
        write_bytes(&backup_path, &old_bytes, path)?;
        write_bytes(path, &json, path).map(|()| backup_path)
    }

    /// The bytes to write, or why `path` must not be written.
    fn prepare_write(&self, path: &Path, contents: &impl Serialize) -> Result<Vec<u8>, String> {
        let file = path.display();
        if path.file_name().is_none() {
            return Err(format!("\"{file}\" is not a file's name. Give one like \"mine.json\"."));
        }
        if !is_vacant(path) && self.read(path).is_err() {
            return Err(format!(
                "{file} already exists and cannot be read as a {} file, so it was left alone. \
                 Choose another name, or move that file away.",
                self.name
            ));
        }
        if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
            return Err(format!(
                "{file} is read-only, so it was left alone. Allow writing to it, or work on a copy."
            ));
        }
        let labelled = Labelled { format: self.name, version: self.version, contents };
        let json = serde_json::to_vec(&labelled)
            .map_err(|why| format!("{file} was not saved, as JSON cannot hold this: {why}."))?;
        if self.is_too_large(json.len() as u64) {
            return Err(format!(
                "{file} was not saved, as it would be larger than {} MB and could not be loaded. \
                 Save something smaller.",
                self.most_megabytes
            ));
        }
        Ok(json)
    }

    /// Makes way for a new file, if the old one is beyond use to anyone: `.json`, but not JSON.
    pub(crate) fn set_aside_if_damaged(&self, path: &Path) {
        let is_broken = |bytes: Vec<u8>| {
            text_of(&bytes).is_none_or(|text| serde_json::from_str::<IgnoredAny>(&text).is_err())
        };
        let is_json = path.extension().is_some_and(|ending| ending == "json");
        let is_in_the_way = is_json && !is_vacant(path) && !relay::is_replaying();
        if is_in_the_way && self.bytes(path).is_ok_and(is_broken) {
            let free = list_backup_paths(path, "damaged").find(|name| !name.exists());
            if let Some(name) = free.filter(|name| fs::rename(path, name).is_ok()) {
                println!("{} was damaged. It has been kept as {}.", path.display(), name.display());
            }
        }
    }

    fn is_too_large(&self, bytes: u64) -> bool {
        bytes > self.most_megabytes << 20
    }
}

/// Runs a student's `save`, and in a cell prints the sentence that it returns.
///
/// A replay writes nothing and gets the original outcome, whatever the file holds by then.
pub(crate) fn run_save(save: impl FnOnce() -> Result<String, String>) -> Result<(), Error> {
    let outcome = relay::as_at_first("save", || {
        // A record of version 1 has no outcomes.
        if !relay::is_replaying() {
            let summary = save()?;
            if crate::in_notebook() && checkpoint::is_in_cell_scope() {
                println!("{summary}");
            }
        }
        Ok::<(), String>(())
    });
    outcome.map_err(Error::refusal)
}

fn list_backup_paths(path: &Path, label: &str) -> impl Iterator<Item = PathBuf> {
    (1..=1000).map(move |number| path.with_extension(format!("{label}-{number}.json")))
}

fn write_bytes(path: &Path, bytes: &[u8], permissions_source: &Path) -> Result<(), String> {
    replace(path, bytes, permissions_source).map_err(|error| {
        let file = path.display();
        format!("{file} was not saved: {error}. Check that its folder exists and may be written.")
    })
}

/// Whether there is nothing to lose here: no file, or an empty one.
pub(crate) fn is_vacant(path: &Path) -> bool {
    match fs::metadata(path) {
        _ if !HAS_A_DISK => !lock(&IN_MEMORY).contains_key(path),
        Ok(found) => found.is_file() && found.len() == 0,
        Err(why) => why.kind() == io::ErrorKind::NotFound,
    }
}

fn text_of(bytes: &[u8]) -> Option<String> {
    // In-memory files are always UTF-8, and `decode` would add 100 kB of tables to each page of the lab.
    if !HAS_A_DISK {
        return String::from_utf8(bytes.to_vec()).ok();
    }
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    (!is_garbled).then(|| text.into_owned())
}

/// Writes beside the file and then renames, so that the file is always the old or the new, whole.
fn replace(path: &Path, bytes: &[u8], permissions_source: &Path) -> io::Result<()> {
    if !HAS_A_DISK {
        lock(&IN_MEMORY).insert(path.into(), bytes.into());
        return Ok(());
    }
    // A link stays a link: it is the file behind it that is replaced.
    let path = if path.is_symlink() { &fs::canonicalize(path)? } else { path };
    let folder = path.parent().unwrap_or(path);
    let mut draft =
        tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
    if let Ok(old) = fs::metadata(permissions_source) {
        // Some drives have no permissions to set.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_would_be_too_large_to_load_is_not_saved_and_the_old_file_stays() {
        let format = Format { name: "test", version: 1, most_megabytes: 1 };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.json");
        let letters = |count| serde_json::json!({ "text": "a".repeat(count) });
        format.write(&path, &letters(1)).unwrap();
        let refusal = format.write(&path, &letters(1 << 20)).unwrap_err();
        assert!(refusal.contains("mine.json was not saved") && refusal.contains("1 MB"));
        assert_eq!(format.read(&path).unwrap().parse::<serde_json::Value>().unwrap()["text"], "a");
    }
}
