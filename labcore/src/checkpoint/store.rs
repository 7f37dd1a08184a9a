//! The key-value store behind checkpoints: a directory, or memory that the host copies elsewhere.

use super::Key;
use crate::lock;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(super) const PINNED_SUFFIX: &str = ".pinned";
/// The capacity of one notebook's or one room's store.
const MAX_BYTES: u64 = 64 << 20;
/// An entry counts as at least one disk block, which also bounds the number of entries.
const MIN_ENTRY_BYTES: u64 = 4096;
/// Eviction lists the whole store, so it runs only this often, and leaves this much free.
const EVICTION_INTERVAL_BYTES: u64 = 4 << 20;

struct MemoryStore {
    /// Each entry's sequence number and text.
    entries: BTreeMap<String, (u64, String)>,
    write_count: u64,
    /// The names written or removed since [`take_memory_changes`].
    changed: BTreeSet<String>,
}

static MEMORY: Mutex<MemoryStore> =
    Mutex::new(MemoryStore { entries: BTreeMap::new(), write_count: 0, changed: BTreeSet::new() });

/// Adds an entry that the host already has, and so is not reported as a change.
pub(crate) fn insert_in_memory(name: &str, text: String) {
    let memory = &mut *lock(&MEMORY);
    memory.write_count += 1;
    memory.entries.insert(name.to_string(), (memory.write_count, text));
}

/// A JSON object with the text of each changed entry, or `null` if it was removed.
pub(crate) fn take_memory_changes() -> String {
    let memory = &mut *lock(&MEMORY);
    let changes = std::mem::take(&mut memory.changed).into_iter().map(|name| {
        let text = memory.entries.get(&name).map(|(_, text)| text.as_str());
        (name, text)
    });
    serde_json::Value::Object(changes.map(|(name, text)| (name, text.into())).collect()).to_string()
}

pub(super) fn read(key: &Key) -> Option<String> {
    match &key.directory {
        Some(directory) => fs::read_to_string(directory.join(&key.name)).ok(),
        None => lock(&MEMORY).entries.get(&key.name).map(|(_, text)| text.clone()),
    }
}

pub(super) fn contains(key: &Key) -> bool {
    match &key.directory {
        Some(directory) => directory.join(&key.name).exists(),
        None => lock(&MEMORY).entries.contains_key(&key.name),
    }
}

pub(super) fn write(key: &Key, text: String) {
    // It starts full because statics may start afresh in each cell.
    static BYTES_SINCE_EVICTION: AtomicU64 = AtomicU64::new(EVICTION_INTERVAL_BYTES);
    let byte_count = (text.len() as u64).max(MIN_ENTRY_BYTES);
    if byte_count > MAX_BYTES / 2 {
        return;
    }
    if let Some(directory) = &key.directory {
        // The process may be killed during the write, and the previous value must survive that.
        let staging_path = directory.join(format!("{}.new", key.name));
        let _ = fs::create_dir_all(directory)
            .and_then(|()| fs::write(&staging_path, text))
            .and_then(|()| fs::rename(&staging_path, directory.join(&key.name)));
    } else {
        insert_in_memory(&key.name, text);
        lock(&MEMORY).changed.insert(key.name.clone());
    }
    if BYTES_SINCE_EVICTION.fetch_add(byte_count, Relaxed) + byte_count >= EVICTION_INTERVAL_BYTES {
        BYTES_SINCE_EVICTION.store(0, Relaxed);
        evict_oldest(key.directory.as_deref(), MAX_BYTES - EVICTION_INTERVAL_BYTES);
    }
}

pub(super) fn remove(key: &Key) {
    if let Some(directory) = &key.directory {
        let _ = fs::remove_file(directory.join(&key.name));
    } else {
        let mut memory = lock(&MEMORY);
        if memory.entries.remove(&key.name).is_some() {
            memory.changed.insert(key.name.clone());
        }
    }
}

/// Each entry's write order, name and size in bytes.
fn list_entries(directory: Option<&Path>) -> Vec<(u128, String, u64)> {
    let Some(directory) = directory else {
        let memory = lock(&MEMORY);
        let entries = memory.entries.iter();
        return entries
            .map(|(name, (order, text))| ((*order).into(), name.clone(), text.len() as u64))
            .collect();
    };
    let describe = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok()?;
        let modified = metadata.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?;
        Some((modified.as_nanos(), entry.file_name().into_string().ok()?, metadata.len()))
    };
    fs::read_dir(directory).into_iter().flatten().flatten().filter_map(describe).collect()
}

/// Keeps at most `max_bytes`: pinned entries first, and the newest first within each class.
fn evict_oldest(directory: Option<&Path>, max_bytes: u64) {
    let mut entries = list_entries(directory);
    entries.sort_by_key(|(order, name, _)| (name.ends_with(PINNED_SUFFIX), *order));
    let mut total_bytes = 0;
    for (_, name, byte_count) in entries.into_iter().rev() {
        total_bytes += byte_count.max(MIN_ENTRY_BYTES);
        if total_bytes > max_bytes {
            remove(&Key { name, directory: directory.map(Path::to_path_buf) });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_directory_stays_within_capacity_and_keeps_pinned_and_recent_entries() {
        let directory = tempfile::tempdir().unwrap();
        let run = Key { name: "run".into(), directory: Some(directory.path().into()) };
        let pinned = run.derive_pinned_child("state");
        write(&pinned, "1".into());
        for index in 0..100 {
            write(&run.derive_child(index), " ".repeat(1 << 20));
            let entries = list_entries(Some(directory.path()));
            assert!(entries.iter().map(|entry| entry.2).sum::<u64>() <= MAX_BYTES);
        }
        assert!(pinned.exists() && run.derive_child(99).exists() && !run.derive_child(0).exists());
    }
}
