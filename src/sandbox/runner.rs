//! One Python process, which compiles programs and runs them. See `runner.py`.

use super::tools::Tools;
use super::{BuildError, Program, landlock, memory, refuse};
use crate::home::Home;
use crate::install::python;
use crate::problem::{cure_for, problem};
use crate::process::{Conversation, Heard};
use crate::progress::last_words;
use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// An answer is a few kilobytes. One that is far larger would slow down all that share its module.
const LARGEST_LIBRARY: u64 = 20 << 20;

const COMPILING: [&str; 8] = [
    "--crate-type=rlib",
    "--error-format=json",
    "-Copt-level=1",
    "-Ccodegen-units=1",
    "-Cembed-bitcode=no",
    "-Funsafe_code",
    // A number that a notebook's 64-bit `usize` holds may not fit in WebAssembly's 32 bits.
    "-Aoverflowing_literals",
    "-Aarithmetic_overflow",
];

/// The stack comes first in memory, so that overflowing it ends the program and spoils nothing.
const LINKING: [&str; 4] = [
    "--crate-type=cdylib",
    "-Cstrip=debuginfo",
    "-Clink-arg=--stack-first",
    "-Clink-arg=-zstack-size=33554432",
];

pub struct Runner<'a> {
    tools: &'a Tools,
    folder: &'a Path,
    python: Conversation,
}

/// A program that is ready to run.
#[derive(Clone)]
pub struct Job {
    module: PathBuf,
    number: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub ending: Ending,
    /// The last case that a check announced.
    pub case: String,
    /// What the program gave, or its panic's message.
    pub words: String,
    /// A failed check's report, or the picture of the case at which it was aborted.
    pub html: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Gave,
    Panicked,
    /// One case took too long.
    Silent,
    /// It used up all its time.
    Late,
    /// It overflowed its stack.
    Deep,
    /// It used up its memory.
    Greedy,
}

impl<'a> Runner<'a> {
    pub(super) fn start(home: &Home, tools: &'a Tools, folder: &'a Path) -> Result<Runner<'a>> {
        let folders = [tools.sysroot.clone(), tools.libraries.clone(), home.environment()];
        let readable: Vec<_> = folders.into_iter().chain(python::origin(&home.python())).collect();
        let mut command = python::command(&home.python());
        command.args(["-u", "-c", include_str!("runner.py")]).current_dir(folder);
        if memory::get_address_space_limit().is_some() {
            // glibc reserves 64 MB of address space for each thread that allocates.
            command.arg("--small-address-space").env("MALLOC_ARENA_MAX", "1");
        }
        let python = landlock::within(&readable, folder, || Conversation::start(command, None))?;
        Ok(Runner { tools, folder, python })
    }

    /// A job for each program, or why it does not compile.
    ///
    /// Each is compiled alone. They are then linked together, since most of that work is labcore's.
    pub fn build<'b>(
        &mut self,
        programs: impl Iterator<Item = Program<'b>>,
    ) -> Result<Vec<Result<Job, BuildError>>> {
        let libraries = programs.map(|it| self.compile(&it)).collect::<Result<Vec<_>>>()?;
        let compiled: Vec<&String> = libraries.iter().flatten().collect();
        let mut jobs = self.link(&compiled)?.into_iter();
        let job_for = |library: &Result<String, BuildError>| {
            library.clone().and_then(|_| jobs.next().expect("each library has a job"))
        };
        Ok(libraries.iter().map(job_for).collect())
    }

    /// Puts a fresh copy of a job's program in one of two seats. It has `seconds` in all, and
    /// `patience` for each case of a check.
    pub fn sit(&mut self, seat: usize, job: &Job, seconds: u64, patience: u64) -> Result<()> {
        self.ask("sit", json!([seat, job.module, seconds, patience]))
    }

    pub fn run(&mut self, seat: usize, job: &Job, given: [u64; 2]) -> Result<Reply> {
        self.ask("run", json!([seat, job.number, given]))
    }

    /// The name of the library that a program has become.
    fn compile(&mut self, program: &Program) -> Result<Result<String, BuildError>> {
        if let Some(why) = refuse::reason(program.source) {
            return Ok(Err(BuildError::Unsupported(why)));
        }
        let name = new_name();
        let overflow = format!("-Coverflow-checks={}", program.checks_overflow);
        let flags = COMPILING.map(String::from).into_iter().chain([overflow]);
        let complaint = self.rustc(&name, flags, program.source)?;
        let size = self.folder.join(format!("lib{name}.rlib")).metadata().map_or(0, |it| it.len());
        Ok(match complaint {
            Some(stderr) => Err(BuildError::from_stderr(&stderr)),
            None if size > LARGEST_LIBRARY => {
                Err(BuildError::Unsupported("its constants are too large".into()))
            }
            None => Ok(name),
        })
    }

    /// If the whole batch fails, its halves are tried, so that only the culprit suffers.
    fn link(&mut self, libraries: &[&String]) -> Result<Vec<Result<Job, BuildError>>> {
        if libraries.is_empty() {
            return Ok(Vec::new());
        }
        let Some(module) = self.try_to_link(libraries)?.ok() else {
            if let [_] = libraries {
                // A fault in this computer must not be blamed on a student.
                self.try_to_link(&[])?.map_err(|said| failure(&said))?;
                return Ok(vec![Err(BuildError::Unsupported("it is too large to run".into()))]);
            }
            let (first, second) = libraries.split_at(libraries.len() / 2);
            return Ok([self.link(first)?, self.link(second)?].concat());
        };
        Ok((0..libraries.len()).map(|number| Ok(Job { module: module.clone(), number })).collect())
    }

    fn try_to_link(&mut self, libraries: &[&String]) -> Result<Result<PathBuf, String>> {
        let name = new_name();
        let jobs = libraries.iter().map(|library| format!("&{library}::answer::marker::JOB,"));
        let (host, jobs) = (include_str!("host.rs"), jobs.collect::<String>());
        let source = format!("{host}static JOBS: &[&dyn Job] = &[{jobs}];");
        let externs =
            libraries.iter().map(|library| format!("--extern={library}=lib{library}.rlib"));
        let module = self.folder.join(format!("{name}.wasm"));
        Ok(
            match self.rustc(
                &name,
                LINKING.map(String::from).into_iter().chain(externs),
                &source,
            )? {
                Some(complaint) => Err(complaint),
                None => {
                    self.ask::<Option<String>>("load", json!([module]))?.map_or(Ok(module), Err)
                }
            },
        )
    }

    fn rustc(
        &mut self,
        name: &str,
        flags: impl Iterator<Item = String>,
        source: &str,
    ) -> Result<Option<String>> {
        let mut command = self.tools.rustc(name);
        command.retain(|argument| !argument.starts_with("--error-format"));
        command.extend(flags);
        let complaint: Option<String> = self.ask("rustc", json!([command, source]))?;
        // A full disk is nobody's wrong answer. An error in the source always names that.
        match complaint {
            Some(said) if said.contains("os error") && !said.contains("<anon>") => {
                Err(failure(&said))
            }
            complaint => Ok(complaint),
        }
    }

    fn ask<T: DeserializeOwned>(&mut self, action: &str, arguments: Value) -> Result<T> {
        self.python.say(&json!([action, arguments]).to_string());
        let mut said = String::new();
        // Every request is bounded by fuel or by the processor's time.
        while let Heard::Line(line) = self.python.listen(Duration::MAX)? {
            match serde_json::from_str(&line) {
                Ok(reply) => return Ok(reply),
                Err(_) => said += &format!("{line}\n"),
            }
        }
        Err(failure(&said))
    }
}

fn failure(said: &str) -> anyhow::Error {
    problem(format!("No answer can be run here:\n{}", last_words(said)), cure_for(said))
}

fn new_name() -> String {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    format!("answer{:06}", MADE.fetch_add(1, Relaxed))
}
