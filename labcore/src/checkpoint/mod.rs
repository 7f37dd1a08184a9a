//! Stores the results of expensive work, so that a replay loads them and does not compute them again.
//!
//! Both hosts, the course's kernel and the browser lab, restore a room by replaying its cell runs and
//! clicks. Each cell run has an id that is the same in a replay. A [`Key`] is derived from that id, so
//! a replay gets the original result even if the work depended on the clock, and a new run never gets
//! an old one. A missing or corrupt checkpoint costs only time. Without a host, there are no keys.

mod store;

pub(crate) use store::{insert_in_memory, take_memory_changes};

use crate::guard::{self, Stopwatch};
use crate::{lock, relay};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Mutex;

/// Part of every key. Increment it when a stored type, or the result of stored work, changes.
const FORMAT_VERSION: u32 = 1;
/// Work that takes less than this is about as quick to repeat as to load.
const MIN_SECONDS: f64 = 0.002;

/// The name and location of one checkpoint.
#[derive(Clone, Debug, Deserialize, PartialEq)]
pub(crate) struct Key {
    /// Begins with the id of the cell run, by which the host deletes that run's checkpoints.
    #[serde(rename = "id")]
    name: String,
    /// `None` selects the in-memory store.
    directory: Option<PathBuf>,
}

/// A cell run or a click: the parent of the keys that are allocated during it.
struct Scope {
    key: Key,
    /// How many keys have been allocated for each description, by its hash.
    counts: BTreeMap<u64, u64>,
}

/// Where a thread allocates its keys.
#[derive(Default)]
enum ThreadScope {
    #[default]
    CellRun,
    Nested(Scope),
    Disabled,
}

static CELL_RUN: Mutex<Option<Scope>> = Mutex::new(None);

thread_local! {
    static THREAD_SCOPE: RefCell<ThreadScope> = RefCell::default();
}

impl Scope {
    fn new(key: Key) -> Scope {
        Scope { key, counts: BTreeMap::new() }
    }

    fn allocate_key(&mut self, description: fmt::Arguments) -> Key {
        let mut hasher = DefaultHasher::new();
        (FORMAT_VERSION, description.to_string()).hash(&mut hasher);
        let hash = hasher.finish();
        let count = self.counts.entry(hash).or_default();
        *count += 1;
        self.key.derive_child(format_args!("{hash:016x}-{count}"))
    }
}

/// Starts a cell run whose checkpoints are held in memory.
pub(crate) fn begin_run(run_id: &str) {
    // In WebAssembly a panic runs no destructors, so the previous run may have left a scope behind.
    THREAD_SCOPE.take();
    *lock(&CELL_RUN) = Some(Scope::new(Key { name: run_id.to_string(), directory: None }));
}

/// The id of the latest cell run.
pub(crate) fn get_run_id() -> Option<String> {
    let key = relay::read_current_run().or_else(|| Some(lock(&CELL_RUN).as_ref()?.key.clone()));
    key.map(|key: Key| key.name)
}

/// Restores the thread's previous scope when dropped.
#[must_use]
pub(crate) struct ScopeGuard(ThreadScope);

impl Drop for ScopeGuard {
    fn drop(&mut self) {
        THREAD_SCOPE.set(std::mem::take(&mut self.0));
    }
}

/// Allocates this thread's keys under `parent`. `None` disables checkpoints, for work that a replay
/// skips or runs in another order.
pub(crate) fn enter_scope(parent: Option<Key>) -> ScopeGuard {
    let scope = parent.map_or(ThreadScope::Disabled, |key| ThreadScope::Nested(Scope::new(key)));
    ScopeGuard(THREAD_SCOPE.replace(scope))
}

/// Whether a cell itself is running this code, as opposed to a check, an experiment or a click.
pub(crate) fn is_in_cell_scope() -> bool {
    THREAD_SCOPE.with_borrow(|scope| matches!(scope, ThreadScope::CellRun))
        // evcxr links each cell separately, so a scope that another cell's code entered is invisible.
        && std::thread::current().name() != Some(guard::THREAD_NAME)
}

impl Key {
    /// The key for the next piece of work with this `description` in the current scope.
    pub(crate) fn allocate(description: fmt::Arguments) -> Option<Key> {
        if !is_in_cell_scope() {
            return THREAD_SCOPE.with_borrow_mut(|scope| match scope {
                ThreadScope::Nested(scope) => Some(scope.allocate_key(description)),
                _ => None,
            });
        }
        let mut run = lock(&CELL_RUN);
        if relay::is_listening() {
            let key = relay::read_current_run::<Key>()?;
            if run.as_ref().is_none_or(|run| run.key != key) {
                *run = Some(Scope::new(key));
            }
        }
        Some(run.as_mut()?.allocate_key(description))
    }

    /// A key for one of several values that belong to this key's owner.
    pub(crate) fn derive_child(&self, suffix: impl fmt::Display) -> Key {
        Key { name: format!("{}-{suffix}", self.name), directory: self.directory.clone() }
    }

    /// Like [`Key::derive_child`], for a value that is evicted only after all unpinned ones.
    pub(crate) fn derive_pinned_child(&self, suffix: impl fmt::Display) -> Key {
        self.derive_child(format_args!("{suffix}{}", store::PINNED_SUFFIX))
    }

    pub(crate) fn load<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(&store::read(self)?).ok()
    }

    /// Ignores errors: a full disk must not fail the work that has just succeeded.
    pub(crate) fn store(&self, value: &impl Serialize) {
        if let Ok(text) = serde_json::to_string(value) {
            store::write(self, text);
        }
    }

    pub(crate) fn exists(&self) -> bool {
        store::contains(self)
    }

    pub(crate) fn remove(&self) {
        store::remove(self);
    }
}

/// Returns `decode` of the checkpoint at `key`. If either is `None`, runs `compute`, and stores
/// `encode` of its result unless it was quick.
pub(crate) fn load_or_compute<T, Stored: Serialize + DeserializeOwned>(
    key: Option<Key>,
    decode: impl FnOnce(Stored) -> Option<T>,
    compute: impl FnOnce() -> T,
    encode: impl FnOnce(&T) -> Option<Stored>,
) -> T {
    let _scope = enter_scope(None);
    let Some(key) = key else { return compute() };
    key.load().and_then(decode).unwrap_or_else(|| {
        let stopwatch = Stopwatch::start();
        let result = compute();
        if stopwatch.seconds() >= MIN_SECONDS
            && let Some(stored) = encode(&result)
        {
            key.store(&stored);
        }
        result
    })
}

/// [`load_or_compute`] for a result that is stored as it is. `compute` must have no side effects.
pub(crate) fn memoize<T: Clone + Serialize + DeserializeOwned>(
    key: Option<Key>,
    compute: impl FnOnce() -> T,
) -> T {
    load_or_compute(key, Some, compute, |result| Some(result.clone()))
}
