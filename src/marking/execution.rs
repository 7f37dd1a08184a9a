//! Builds and runs programs in the sandbox, and caches each result by the hash of its source.

use crate::files;
use crate::progress::Counter;
use crate::report::count;
use crate::sandbox::{self, BuildError, Ending, Program, Reply, Runner, Sandbox};
use anyhow::Result;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Mutex;

/// As long as a check in a notebook waits for one case.
pub const CASE_TIMEOUT_SECONDS: u64 = 6;
/// Each batch costs a second or so, and the last one leaves the other cores idle.
const MAX_BATCH_SIZE: usize = 32;

pub type Execution = Result<Reply, BuildError>;

pub struct Executor<'a> {
    sandbox: &'a Sandbox<'a>,
    pub time_limit_seconds: u64,
    ignores_cache: bool,
    /// The cache files that this process has written, which count even if `ignores_cache`.
    fresh_files: Mutex<HashSet<PathBuf>>,
}

impl<'a> Executor<'a> {
    pub fn new(sandbox: &'a Sandbox, time_limit_seconds: u64, ignores_cache: bool) -> Self {
        Executor { sandbox, time_limit_seconds, ignores_cache, fresh_files: Mutex::default() }
    }

    /// The result of each of `sources`. `noun` is what the progress message calls one of them.
    pub fn execute<'b>(
        &self,
        sources: impl Iterator<Item = &'b str>,
        noun: &str,
    ) -> Result<HashMap<&'b str, Execution>> {
        let (mut results, mut uncached, mut seen) = (HashMap::new(), Vec::new(), HashSet::new());
        for source in sources.filter(|source| seen.insert(*source)) {
            let path = self.get_cache_path(source)?;
            let is_usable = !self.ignores_cache || self.lock_fresh_files().contains(&path);
            let bytes = files::read(&path)?.filter(|_| is_usable);
            match bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
                Some(execution) => drop(results.insert(source, execution)),
                None => uncached.push(source),
            }
        }
        if uncached.is_empty() {
            return Ok(results);
        }
        let mut runners = self.sandbox.runners()?;
        eprintln!("Running {}", count(uncached.len(), noun));
        let counter = Counter::new(uncached.len(), "run");
        let batch_size = uncached.len().div_ceil(runners.len()).min(MAX_BATCH_SIZE);
        let batches: Vec<_> = uncached.chunks(batch_size).collect();
        let executions = sandbox::share_out(&mut runners, &batches, |runner, batch| {
            let executions = self.run_batch(runner, batch, true)?;
            for (source, execution) in batch.iter().zip(&executions) {
                let path = self.get_cache_path(source)?;
                files::write(&path, serde_json::to_vec(execution)?)?;
                self.lock_fresh_files().insert(path);
            }
            counter.add(batch.len());
            Ok(executions)
        })?;
        results.extend(uncached.iter().copied().zip(executions.into_iter().flatten()));
        Ok(results)
    }

    fn lock_fresh_files(&self) -> std::sync::MutexGuard<'_, HashSet<PathBuf>> {
        self.fresh_files.lock().expect("no thread panics with this lock")
    }

    /// Checks are seeded, so the same program always gives the same result.
    fn get_cache_path(&self, source: &str) -> Result<PathBuf> {
        let (version, this) = (self.sandbox.version()?, include_str!("execution.rs"));
        let key = format!("{version} {this} {} {source}", self.time_limit_seconds);
        Ok(self.sandbox.home.own.join("marking/results").join(files::fingerprint(key)))
    }

    fn run_batch(
        &self,
        runner: &mut Runner,
        sources: &[&str],
        checks_overflow: bool,
    ) -> Result<Vec<Execution>> {
        let programs = sources.iter().map(|source| Program { source, checks_overflow });
        let mut executions = Vec::new();
        for (source, job) in sources.iter().zip(runner.build(programs)?) {
            let job = match job {
                Ok(job) => job,
                Err(error) => {
                    executions.push(Err(error));
                    continue;
                }
            };
            runner.sit(0, &job, self.time_limit_seconds, CASE_TIMEOUT_SECONDS)?;
            let mut reply = runner.run(0, &job, [0; 2])?;
            // A `usize` has only 32 bits here, so a sum that a notebook can hold may overflow.
            if checks_overflow && is_overflow(&reply) && source.contains("usize") {
                let wrapped = self.run_batch(runner, &[source], false)?.into_iter().flatten();
                reply = wrapped.into_iter().find(is_pass).unwrap_or(reply);
            }
            executions.push(Ok(reply));
        }
        Ok(executions)
    }
}

/// Whether a number grew too large for its type. One that goes below zero does so at any width.
pub fn is_overflow(reply: &Reply) -> bool {
    reply.words.ends_with("with overflow") && !reply.words.contains("subtract")
}

fn is_pass(reply: &Reply) -> bool {
    parse_check(reply)["result"] == "passed"
}

/// The result of the check, as `Check::json` gives it. It is null if the check did not finish.
pub fn parse_check(reply: &Reply) -> serde_json::Value {
    let json = (reply.ending == Ending::Gave).then(|| serde_json::from_str(&reply.words).ok());
    json.flatten().unwrap_or_default()
}
