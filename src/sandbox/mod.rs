//! Runs students' code where it can do no harm, in the same way on every system.
//!
//! An answer is compiled to WebAssembly, and run by wasmtime with no files, network or
//! environment. Its time is counted in *fuel*, about a unit for each instruction, so no other program
//! can change a result. The compiler itself is kept in by `refuse` and `landlock`.

mod diagnostics;
mod landlock;
mod memory;
mod refuse;
mod runner;
mod tools;

pub use diagnostics::{BuildError, Diagnostic};
pub use runner::{Ending, Job, Reply, Runner};
pub use tools::{TARGET, Tools};

use crate::files::{self, At};
use crate::home::{self, Home};
use crate::install::python;
use anyhow::Result;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, OnceLock};

const MAX_RUNNERS: usize = 4;
/// What a runner needs for an answer that uses all the memory that it is allowed.
const BYTES_PER_RUNNER: u64 = 800 << 20;

/// A crate that has a `pub static answer::marker::JOB`, of one of the kinds in `host.rs`.
pub struct Program<'a> {
    pub source: &'a str,
    /// Whether a number that outgrows its type panics, as it does in a notebook.
    pub checks_overflow: bool,
}

pub struct Sandbox<'a> {
    pub home: &'a Home,
    /// Nothing is installed until there is code to run.
    ready: OnceLock<(Tools, tempfile::TempDir)>,
}

impl<'a> Sandbox<'a> {
    pub fn new(home: &'a Home) -> Sandbox<'a> {
        Sandbox { home, ready: OnceLock::new() }
    }

    fn ready(&self) -> Result<&(Tools, tempfile::TempDir)> {
        if let Some(ready) = self.ready.get() {
            return Ok(ready);
        }
        let tools = Tools::install(self.home)?;
        if !python::is_installed(self.home) {
            python::install(self.home, &self.home.lock()?)?;
        }
        let private = home::private_folder(&self.home.own.join("marking"))?;
        let folder = tempfile::tempdir_in(&private).at(&private)?;
        Ok(self.ready.get_or_init(|| (tools, folder)))
    }

    /// Changes whenever the same program might give another result.
    pub fn version(&self) -> Result<String> {
        // Every cache key contains this, so it is computed once.
        static OWN_VERSION: LazyLock<String> = LazyLock::new(|| {
            let sources = [
                include_str!("diagnostics.rs"),
                include_str!("host.rs"),
                include_str!("refuse.rs"),
                include_str!("runner.py"),
                include_str!("runner.rs"),
            ];
            let limits = (memory::get_cgroup_limit(), memory::get_address_space_limit());
            files::fingerprint(format!("{limits:?} {}", sources.concat()))
        });
        Ok(self.ready()?.0.version.clone() + &OWN_VERSION)
    }

    /// One for each core, as far as the memory limit allows.
    pub fn runners(&self) -> Result<Vec<Runner<'_>>> {
        let (tools, folder) = self.ready()?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let affordable = memory::get_cgroup_limit().unwrap_or(u64::MAX) / BYTES_PER_RUNNER;
        (0..cores.min(affordable.clamp(1, MAX_RUNNERS as u64) as usize))
            .map(|_| Runner::start(self.home, tools, folder.path()))
            .collect()
    }
}

/// Shares tasks out among runners, and gives the results in the order of the tasks.
pub fn share_out<Runner: Send, Task: Sync, Done: Send>(
    runners: &mut [Runner],
    tasks: &[Task],
    work: impl Fn(&mut Runner, &Task) -> Result<Done> + Sync,
) -> Result<Vec<Done>> {
    let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let take_tasks = |runner: &mut Runner| -> Result<()> {
        loop {
            let place = next.fetch_add(1, Relaxed);
            let Some(task) = tasks.get(place) else { return Ok(()) };
            let result = work(runner, task).inspect_err(|_| next.store(tasks.len(), Relaxed))?;
            done.lock().expect("pushing cannot panic").push((place, result));
        }
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = runners.iter_mut().map(|it| scope.spawn(|| take_tasks(it))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a runner does not panic"))
    })?;
    let mut done = done.into_inner().expect("pushing cannot panic");
    done.sort_by_key(|(place, _)| *place);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
