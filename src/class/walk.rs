//! Finds every file in a folder or a ZIP, and in the ZIPs inside those.
//!
//! Nothing is unpacked to the disk, so no name in an archive can lead anywhere.

use super::contents::Contents;
use super::platform::is_online_text;
use crate::files::{self, At};
use crate::problem::problem;
use crate::process;
use anyhow::{Result, anyhow, bail, ensure};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Cursor, Read, Seek};
use std::path::Path;
use std::time::UNIX_EPOCH;
use unicode_normalization::UnicodeNormalization;
use zip::unstable::read::ZipIterable;

pub const CHECKPOINTS: &str = ".ipynb_checkpoints";
const MB: u64 = 1 << 20;
const LARGEST_FILE: u64 = 100 * MB;
/// What the download may hold when unpacked, and each ZIP in it, with all that lies inside that.
const LARGEST_DOWNLOAD: u64 = 2000 * MB;
const LARGEST_HAND_IN: u64 = 500 * MB;
const MOST_ENTRIES: usize = 100_000;
/// A download, a student's ZIP in that, and one more.
const DEEPEST: usize = 3;
/// Begins the suffix that distinguishes ZIP entries of one name: `a [duplicate 2].ipynb`.
const DUPLICATE_MARKER: &str = " [duplicate ";

/// How much more may be read.
struct Room {
    left: u64,
    /// In one student's linked folder, every file counts, and a ZIP has no room of its own.
    is_linked: bool,
}

impl Room {
    fn of(left: u64) -> Room {
        Room { left, is_linked: false }
    }
}

/// A file, or a folder.
pub struct Entry {
    /// The names that lead to it. A ZIP counts as a folder.
    pub path: Vec<String>,
    /// The later it was changed, the higher.
    pub modified: u64,
    pub contents: Contents,
}

/// What systems, editors and archivers leave behind.
fn is_clutter(name: &str) -> bool {
    const NAMES: &str = "__MACOSX Thumbs.db desktop.ini .DS_Store .git .svn .vscode .idea \
        .virtual_documents .fseventsd .Spotlight-V100 .TemporaryItems $RECYCLE.BIN";
    let starts = ["._", ".~", "~$", ".Trash", ".matchbox-lab", "labcore.mine-"];
    NAMES.split(' ').any(|known| known == name) || starts.iter().any(|it| name.starts_with(it))
}

/// A course folder's copy of labcore, which is nobody's hand-in.
fn is_inside_labcore(path: &[String]) -> bool {
    path.iter().rev().skip(1).any(|folder| folder == "labcore")
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// Returns the name that a ZIP entry had before it was distinguished from another of that name.
pub fn strip_duplicate_marker(name: &str) -> String {
    let parts = name.rsplit_once(DUPLICATE_MARKER);
    let parts = parts.and_then(|(stem, rest)| Some([stem, rest.split_once(']')?.1]));
    parts.map_or_else(|| name.to_string(), |parts| parts.concat())
}

pub fn all_in(source: &Path) -> Result<Vec<Entry>> {
    let mut found = Vec::new();
    if source.is_dir() {
        folder(&files::full_path(source)?, &[], &mut Room::of(LARGEST_DOWNLOAD), &mut found)?;
    } else {
        let file = File::open(source).at(source)?;
        archive(file, &[], 1, &mut Room::of(LARGEST_DOWNLOAD), &mut found).map_err(|why| {
            let cure = "Name the ZIP that the platform gave you, or a folder of hand-ins.";
            problem(format!("{} {why}", source.display()), cure)
        })?;
    }
    Ok(found)
}

fn folder(place: &Path, above: &[String], room: &mut Room, found: &mut Vec<Entry>) -> Result<()> {
    let mut entries = fs::read_dir(place)?.collect::<Result<Vec<_>, _>>()?;
    // If the room runs out, the notebooks should have been read by then.
    entries.sort_by_cached_key(|entry| (entry.file_name() != "notebooks", entry.file_name()));
    for entry in entries {
        ensure!(
            !room.is_linked || room.left > 0,
            "it holds over {} MB, and the rest was left",
            LARGEST_HAND_IN / MB
        );
        let name: String = entry.file_name().to_string_lossy().nfc().collect();
        let path = [above, std::slice::from_ref(&name)].concat();
        if !is_clutter(&name) && !is_inside_labcore(&path) {
            let seen = on_disk(&entry, place, &path, room, found);
            note(seen, path, found)?;
        }
    }
    Ok(())
}

/// When it was changed, and what it is. An error reads on from its name.
type Seen = Result<(u64, Contents)>;

fn on_disk(
    entry: &fs::DirEntry,
    parent: &Path,
    path: &[String],
    room: &mut Room,
    found: &mut Vec<Entry>,
) -> Seen {
    let unreadable = |why: std::io::Error| anyhow!("cannot be read: {why}.");
    let place = entry.path();
    let is_link = entry.file_type().map_err(unreadable)?.is_symlink();
    if room.is_linked {
        // An empty file costs something too, and more the deeper it lies.
        let size = entry.metadata().map_or(0, |it| it.len());
        let read = if size > largest(path) { 0 } else { size };
        room.left = room.left.saturating_sub(read.max(4096 * path.len() as u64));
    }
    if is_link {
        // A teacher may gather a class by linking to its folders. A student may not.
        let target = dunce::canonicalize(&place).map_err(unreadable)?;
        let leads_away = !target.starts_with(parent) && !parent.starts_with(&target);
        ensure!(path.len() == 1 && leads_away, "is a link, and was not followed.");
    }
    let metadata = fs::metadata(&place).map_err(unreadable)?;
    if metadata.is_dir() {
        let mut own = Room { left: LARGEST_HAND_IN, is_linked: true };
        let room = if is_link { &mut own } else { room };
        folder(&place, path, room, found).map_err(|why| anyhow!("cannot be read: {why}."))?;
        return Ok((0, Contents::Folder));
    }
    ensure!(metadata.is_file(), "is not an ordinary file.");
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let file = open_at_once(&place).map_err(unreadable)?;
    let contents = read(file, metadata.len(), path, 0, room, found)?;
    Ok((modified.map_or(0, |time| time.as_secs()), contents))
}

/// On a class's server a student can put a pipe in a file's place at any moment, and opening that
/// in the usual way would wait for ever.
pub fn open_at_once(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        rustix::fs::OFlags::NONBLOCK.bits() as i32,
    );
    options.read(true).open(path)
}

fn largest(path: &[String]) -> u64 {
    if path.last().is_some_and(|name| is_zip(name)) { LARGEST_HAND_IN } else { LARGEST_FILE }
}

fn note(seen: Seen, path: Vec<String>, found: &mut Vec<Entry>) -> Result<()> {
    ensure!(!process::interrupted(), "interrupted");
    let (modified, contents) = seen.unwrap_or_else(|why| (0, Contents::Useless(why.to_string())));
    found.push(Entry { path, modified, contents });
    Ok(())
}

/// `depth` is how many ZIPs the file is in.
fn read(
    file: impl Read,
    size: u64,
    path: &[String],
    depth: usize,
    room: &mut Room,
    found: &mut Vec<Entry>,
) -> Result<Contents> {
    let name = path.last().map_or("", String::as_str);
    let most = largest(path);
    ensure!(size <= most, "is over {} MB. Have the student clear its longest output.", most / MB);
    ensure!(
        !is_zip(name) || depth < DEEPEST,
        "is inside {DEEPEST} ZIPs already, and was not opened. Ask for it with less wrapping."
    );
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize).map_err(|_| anyhow!("does not fit in memory."))?;
    // An archive may lie about a size.
    file.take(size).read_to_end(&mut bytes).map_err(|why| anyhow!("cannot be read: {why}."))?;
    if is_online_text(path) {
        return Contents::from_online_text(&bytes);
    } else if !is_zip(name) {
        return Contents::of(name, &bytes);
    }
    if depth > 1 || room.is_linked {
        archive(Cursor::new(bytes), path, depth + 1, room, found)?;
    } else {
        // One student's ZIP has room of its own, so that it cannot use up another's.
        archive(Cursor::new(bytes), path, depth + 1, &mut Room::of(LARGEST_HAND_IN), found)?;
    }
    Ok(Contents::Folder)
}

fn archive(
    file: impl Read + Seek,
    above: &[String],
    depth: usize,
    room: &mut Room,
    found: &mut Vec<Entry>,
) -> Result<()> {
    let damaged = |why| anyhow!("cannot be opened as a ZIP ({why}).");
    // `ZipArchive` indexes by name, and so hides all but the last entry of each name.
    let mut zip = ZipIterable::try_new(file, Default::default()).map_err(damaged)?;
    ensure!(zip.len() <= MOST_ENTRIES, "holds over {MOST_ENTRIES} files, and was not opened.");
    let entries = zip.files().map_err(damaged)?;
    let (mut listed, mut size) = (Vec::new(), 0u64);
    for entry in entries.by_ref() {
        let entry = entry.map_err(damaged)?;
        // An empty file costs something too.
        size = size.saturating_add(entry.size().max(4096));
        let name: String = entry.name().map_err(damaged)?.nfc().collect();
        listed.push((entry, name));
    }
    let Some(left) = room.left.checked_sub(size) else {
        bail!("would unpack to over {} MB, and was not opened.", room.left / MB);
    };
    room.left = left;

    let (mut count_by_name, reader) = (HashMap::new(), entries.reader_mut());
    for (entry, mut name) in listed {
        let time = entry.last_modified().unwrap_or_default();
        let modified = u64::from(time.datepart()) << 16 | u64::from(time.timepart());
        let is_directory = name.ends_with(['/', '\\']);
        let count = *count_by_name.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if count > 1 && !is_directory {
            let extension = name.rfind(['.', '/', '\\']).filter(|at| name[*at..].starts_with('.'));
            name.insert_str(
                extension.unwrap_or(name.len()),
                &format!("{DUPLICATE_MARKER}{count}]"),
            );
        }
        let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        let path: Vec<String> = above.iter().cloned().chain(parts.map(String::from)).collect();
        if path.len() == above.len()
            || path.iter().any(|it| is_clutter(it))
            || is_inside_labcore(&path)
        {
            continue;
        }
        let look = || {
            ensure!(
                !path.iter().any(|it| it == ".."),
                "points out of its folder, and was not read."
            );
            ensure!(!entry.is_symlink(), "is a link, and was not followed.");
            if is_directory {
                return Ok(Contents::Folder);
            }
            let size = entry.size();
            let file = entry
                .with_reader(reader, Default::default())
                .map_err(|why| anyhow!("cannot be unpacked ({why})."))?;
            read(file, size, &path, depth, room, found)
        };
        let seen = look().map(|contents| (modified, contents));
        note(seen, path, found)?;
    }
    Ok(())
}
