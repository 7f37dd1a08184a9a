//! `matchbox-lab doctor`: checks each part in turn, and installs nothing.

use crate::files::Lock;
use crate::home::Home;
use crate::install::rust::Rust;
use crate::install::tools::KERNEL;
use crate::install::{self, crates, library, python};
use crate::problem::{NO_NETWORK, Problem, cure_for, problem};
use crate::progress::Step;
use crate::{jupyter, kernel, process};
use anyhow::{Result, ensure};
use serde::Serialize;
use std::path::PathBuf;
use std::process::Command;

#[derive(clap::Args)]
pub struct Options {
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    version: u32,
    ok: bool,
    home: Option<PathBuf>,
    python: Option<PathBuf>,
    kernel: Option<PathBuf>,
    kernel_name: &'static str,
    checks: Vec<Check>,
    #[serde(skip)]
    aloud: bool,
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    ok: bool,
    detail: String,
    cure: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let kernel_name = jupyter::KERNEL_NAME;
    let mut report =
        Report { version: 1, ok: true, kernel_name, aloud: !options.json, ..Report::default() };
    examine(&mut report);
    ensure!(!process::interrupted(), "interrupted");
    if options.json {
        println!("{}", serde_json::to_string_pretty(&report)?);
    } else if report.ok {
        println!("\nEverything works.");
    }
    let failed: Vec<&Check> = report.checks.iter().filter(|check| !check.ok).collect();
    // Running set-up helps only once the rest is mended.
    let cures = || failed.iter().filter_map(|check| check.cure.as_deref());
    match cures().find(|cure| *cure != RUN_SETUP).or(cures().next()) {
        None => Ok(()),
        Some(cure) => {
            let names: Vec<&str> = failed.iter().map(|check| check.name).collect();
            Err(problem(format!("These checks failed: {}.", names.join(", ")), cure))
        }
    }
}

const RUN_SETUP: &str = "Run `matchbox-lab setup`.";

fn examine(report: &mut Report) {
    let rust = report.check("rust", Rust::find(), |rust| rust.version.clone());
    let Some(home) = report.check("home", Home::find(), |home| {
        let shared = if home.is_shared() { " (shared, read-only)" } else { "" };
        format!("{}{shared}", home.root.display())
    }) else {
        return;
    };
    report.home = Some(home.root.clone());
    report.check("disk", install::check_space(&home), String::clone);
    let has_library = rust.as_ref().is_some_and(|rust| library::is_installed(&home, rust));
    let builds = report.check("builds", home.builds(), shown);
    // A pack builds nothing but cells, and the last check tries one of those.
    if let (Some(rust), Some(builds), false) = (&rust, &builds, home.is_a_pack()) {
        let works = |_: &()| "a new program builds and runs".to_string();
        report.check("linker", rust.check_programs_run(builds), works);
        if !has_library {
            report.check("rust-src", rust.source(), shown);
        }
    }

    report.python = python::is_installed(&home).then(|| home.python());
    report.kernel = KERNEL.is_installed(&home).then(|| KERNEL.path(&home));
    let interpreter = report.python.clone().map_or_else(|| python::find(&home), Ok);
    let interpreter = report.check("python", interpreter, shown);
    let has_jupyter = report.part("jupyterlab", report.python.is_some(), python::JUPYTERLAB);
    let has_kernel = report.part(
        "kernel",
        report.kernel.is_some(),
        &format!("{} {}", KERNEL.name, KERNEL.version),
    );
    report.part("library", has_library, "the source of Rust's standard library");
    let has_crates =
        report.part("crates", crates::is_installed(&home), "the libraries that labcore uses");
    report.part("kernelspec", jupyter::has_kernelspec(&home), "Jupyter's entry for the kernel");
    let Some(rust) = rust else { return };
    report.part("warm", kernel::is_warm(&home, &rust), "labcore, built by this Rust");

    if has_jupyter && has_kernel && has_crates && has_library {
        report.check("network", Ok(()), |()| "not needed".to_string());
    } else {
        let pip = interpreter.filter(|_| !has_jupyter);
        report.check("network", reach_registries(&home, pip), |()| "downloads work".to_string());
    }
    if report.ok {
        report.check("cell", run_a_cell(&home), |()| "a real cell ran".to_string());
    }
}

impl Report {
    /// Records one finding, and passes on what was found.
    fn check<T>(
        &mut self,
        name: &'static str,
        found: Result<T>,
        describe: impl Fn(&T) -> String,
    ) -> Option<T> {
        let (check, value) = match found {
            Ok(value) => {
                (Check { name, ok: true, detail: describe(&value), cure: None }, Some(value))
            }
            Err(error) => {
                let Problem { cause, cure } = error.into();
                (Check { name, ok: false, detail: cause, cure: Some(cure) }, None)
            }
        };
        if self.aloud {
            println!("{:7} {name:10}  {}", if check.ok { "ok" } else { "PROBLEM" }, check.detail);
            if let Some(cure) = &check.cure {
                println!("{:20}{cure}", "");
            }
        }
        self.ok &= check.ok;
        self.checks.push(check);
        value
    }

    /// Records whether something that set-up makes is there.
    fn part(&mut self, name: &'static str, present: bool, what: &str) -> bool {
        let found =
            if present { Ok(()) } else { Err(problem(format!("Missing: {what}."), RUN_SETUP)) };
        self.check(name, found, |()| what.to_string()).is_some()
    }
}

fn shown(path: &impl AsRef<std::path::Path>) -> String {
    path.as_ref().display().to_string()
}

/// A lock for a step that only looks, and so need not wait for a set-up.
fn take_turn(home: &Home) -> Result<Lock> {
    Lock::take(&home.own.join("locks/doctor"), "Waiting for another doctor...")
}

/// Asks cargo and pip themselves, since they know about this computer's proxies and mirrors.
fn reach_registries(home: &Home, interpreter: Option<PathBuf>) -> Result<()> {
    let lock = take_turn(home)?;
    let step = Step::begin(home, "network", "Trying the network", "a few seconds")?;
    let mut cargo = Command::new("cargo");
    cargo.args(["info", &format!("{}@{}", KERNEL.name, KERNEL.version), "--registry", "crates-io"]);
    cargo.env("CARGO_NET_RETRY", "0").env("CARGO_HTTP_TIMEOUT", "15").current_dir(&home.own);
    let mut result = step.run(&mut cargo, &lock);

    // A system's Python may have no pip outside a virtual environment.
    let has_pip =
        |path: &PathBuf| process::answer(python::command(path).args(["-m", "pip", "-V"])).is_some();
    if let (Ok(()), Some(interpreter)) = (&result, interpreter.filter(has_pip)) {
        let mut pip = python::command(&interpreter);
        pip.args(["-m", "pip", "index", "versions", "jupyterlab", "--retries=1", "--timeout=15"]);
        result = step.run(&mut pip, &lock);
    }
    result.map_err(|error| {
        let Problem { cause, cure } = error.into();
        problem(cause, if cure == cure_for("") { NO_NETWORK.to_string() } else { cure })
    })
}

/// Goes the way a notebook does: kernelspec, wrapper, build folder, labcore, a variable kept
/// between cells.
fn run_a_cell(home: &Home) -> Result<()> {
    let lock = take_turn(home)?;
    let step = Step::begin(home, "doctor", "Running a real cell", "under a minute")?;
    let course = kernel::trial_course(home)?;
    let mut probe = jupyter::probe(home, course.path());
    let first = ":dep labcore = { path = \"../labcore\" }\nuse labcore::prelude::*;\nlet takes = Stones::new(10).moves();";
    probe.args(["--cell", first, "--cell", "format!(\"{takes:?}\")", "--expect", "1, 2, 3"]);
    step.run(&mut probe, &lock)
}
