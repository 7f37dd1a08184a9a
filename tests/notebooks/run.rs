//! Running a notebook from top to bottom, and judging what each cell gives.

use crate::claim::Claim;
use crate::course::cell::CHECK_TYPE;
use crate::course::expect_none;
use crate::course::folders::{file_name, files_below, keep_all_current, read, root};
use crate::course::kernel::{Kernel, Output};
use crate::course::notebook::{Cell, Notebook, PICTURES, RELEASED, room_of};
use crate::invitation::Invitation;
use crate::worker::Worker;
use crate::{asked_for, picture};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Instant;

/// What an experiment prints when it uses labcore's function in place of the student's.
const STANDS_IN: &str = "stands in";

/// A check's result, as it goes out for marking.
#[derive(Deserialize)]
struct Verdict {
    version: u32,
    room: u32,
    exercise: String,
    result: String,
    message: String,
}

/// Run All with nothing solved: no error anywhere, and every check says "not tried".
///
/// Cells are run twice here, since the solved pass draws the book's pictures, and those must show
/// what a student sees the first time. Checks are spared: that pass runs them once for each answer.
pub fn blank(notebook: &Notebook, worker: &mut Worker) -> Result<()> {
    let mut run = Run::new(notebook, worker)?;
    for cell in notebook.code_cells() {
        if cell.has_tag("check") {
            run.check(cell, "the blank", "not tried")?;
        } else {
            twice(|| run.plain(cell, &cell.source))?;
        }
    }
    expect_none(run.finish()?)
}

/// A student who gets each exercise wrong, then right, and goes on with their own function.
pub fn solved(notebook: &Notebook, worker: &mut Worker) -> Result<()> {
    // Like the pictures, the claims describe a cell's first run.
    let claims = if asked_for("TWICE") { Vec::new() } else { Claim::load_for_room(notebook)? };
    verify_solved(notebook, &claims, worker)
}

/// The solved pass, in which each of `claims` must hold.
pub fn verify_solved(notebook: &Notebook, claims: &[Claim], worker: &mut Worker) -> Result<()> {
    let mut run = Run::new(notebook, worker)?;
    let (mut pictures, mut output_by_source) = (Vec::new(), HashMap::new());
    // An exercise runs when its check is reached, so that its answers can take turns.
    for cell in notebook.code_cells().filter(|cell| !cell.has_tag("exercise")) {
        let output = if cell.has_tag("check") {
            let mut exercises = notebook.tagged("exercise");
            let exercise = exercises
                .find(|exercise| exercise.name == cell.name)
                .with_context(|| format!("{} has no exercise", cell.label()))?;
            run.answers(exercise, cell)?
        } else if asked_for("TWICE") {
            twice(|| run.plain(cell, &cell.source))?
        } else {
            run.plain(cell, &cell.source)?
        };
        if let Some(line) = output.stdout.lines().find(|line| line.contains(STANDS_IN)) {
            run.note(cell, &format!("all is solved, yet it prints: {line}"));
        }
        if cell.has_tag("picture") {
            let svg = picture::from_html(html(&output)).with_context(|| cell.label())?;
            pictures.push((notebook.picture(&cell.name), svg));
        }
        output_by_source.insert(&cell.source, output);
    }
    for claim in claims {
        let cell = claim.find_cell(notebook)?;
        let mismatch = match claim.build_action_code(cell) {
            Some(code) => claim.find_mismatch(&run.plain(cell, &code)?),
            None => claim.find_mismatch(&output_by_source[&cell.source]),
        };
        if let Some(mismatch) = mismatch {
            run.note(cell, &mismatch);
        }
    }
    for invitation in Invitation::all_in(notebook)? {
        let (cell, code) = invitation.accept(notebook)?;
        let output = run.plain(cell, &code).with_context(|| format!("with\n{code}"))?;
        let shown = format!("{}{}", output.stdout, output.get_text("text/plain"));
        if shown.contains(STANDS_IN) || !shown.contains(&invitation.shows) {
            run.note(cell, &format!("{:?} gives:\n{shown}", invitation.says));
        }
    }
    let mut problems = run.finish()?;
    if !asked_for("TWICE") {
        let mut found = files_below(&root().join(PICTURES));
        found.retain(|path| room_of(&file_name(path)) == notebook.room());
        problems.extend(keep_all_current(&pictures, &found)?);
    }
    expect_none(problems)
}

/// A notebook that a student solved with the first release, beside the files that it left there.
pub fn released(notebook: &Notebook, worker: &mut Worker) -> Result<()> {
    let mut run = Run::new(notebook, worker)?;
    for file in files_below(&root().join(RELEASED)) {
        std::fs::copy(&file, run.working_directory.join(file_name(&file)))?;
    }
    for cell in notebook.code_cells() {
        let output = match cell.has_tag("check") {
            true => run.check(cell, "the released solution", "passed")?,
            false => run.plain(cell, &cell.source)?,
        };
        let shown = format!("{}{}", output.stdout, html(&output));
        for lost in [STANDS_IN, "not being saved", "has not saved", "has just been trained"] {
            if shown.contains(lost) {
                run.note(cell, &format!("some of the work is lost: it says {lost:?}"));
            }
        }
    }
    expect_none(run.finish()?)
}

/// Students run a cell again, and it must work again. Gives what came out the second time.
fn twice<T>(mut run: impl FnMut() -> Result<T>) -> Result<T> {
    run()?;
    run().context("when run a second time")
}

/// One pass through a notebook. A cell that breaks ends it; lesser problems are noted.
struct Run<'a> {
    notebook: &'a Notebook,
    kernel: &'a mut Kernel,
    working_directory: PathBuf,
    problems: Vec<String>,
}

impl<'a> Run<'a> {
    fn new(notebook: &'a Notebook, worker: &'a mut Worker) -> Result<Self> {
        let (kernel, working_directory) = worker.reset_kernel()?;
        Ok(Self { notebook, kernel, working_directory, problems: Vec::new() })
    }

    fn note(&mut self, cell: &Cell, problem: &str) {
        let problem = format!("{}: {problem}", cell.label());
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// Tries each wrong answer and then the solution. Returns the last output.
    fn answers(&mut self, exercise: &Cell, check: &Cell) -> Result<Output> {
        let notebook = self.notebook;
        let mut attempt = |code: &str, expected| {
            self.plain(exercise, code)
                .and_then(|_| self.check(check, code, expected))
                .with_context(|| format!("with\n{code}"))
        };
        for wrong in notebook.wrong_answers(&exercise.name)? {
            attempt(&wrong, "failed")?;
        }
        let solution = read(&notebook.solution(&exercise.name))?;
        let mut solve = || attempt(&solution, "passed");
        if asked_for("TWICE") { twice(solve) } else { solve() }
    }

    fn check(&mut self, cell: &Cell, answer: &str, expected: &str) -> Result<Output> {
        let output = self.execute(cell, &cell.source)?;
        let json = output.data.get(CHECK_TYPE);
        let json = json.with_context(|| format!("{} shows no check's result", cell.label()))?;
        let verdict = Verdict::deserialize(json).with_context(|| cell.label())?;
        let room = format!("{:02}", verdict.room);
        let claimed = (verdict.version, room.as_str(), verdict.exercise.as_str());
        let wanted = (1, self.notebook.room(), cell.name.as_str());
        if claimed != wanted {
            let problem = format!("its version, room and name are {claimed:?}, not {wanted:?}");
            self.note(cell, &problem);
        }
        let (result, message) = (verdict.result, verdict.message);
        if result != expected {
            let problem = format!("{answer} gives {result:?}, not {expected:?}: {message}");
            self.note(cell, &problem);
        }
        Ok(output)
    }

    fn plain(&mut self, cell: &Cell, code: &str) -> Result<Output> {
        let output = self.execute(cell, code)?;
        if output.data.get(CHECK_TYPE).is_some() {
            self.note(cell, "it shows a check's result, but has no `check` tag");
        }
        Ok(output)
    }

    fn execute(&mut self, cell: &Cell, code: &str) -> Result<Output> {
        let output = self.execute_cleanly(cell, code)?;
        if !html(&output).is_empty() && output.data.get("text/plain").is_none() {
            self.note(cell, "its output has no text/plain form");
        }
        if picture::lacks_alt_text(html(&output)) {
            self.note(cell, "a picture has no alt text");
        }
        Ok(output)
    }

    fn execute_cleanly(&mut self, cell: &Cell, code: &str) -> Result<Output> {
        let (label, start) = (cell.label(), Instant::now());
        let output = self.kernel.run_cell(code)?;
        if asked_for("SHOW") {
            let (room, seconds) = (self.notebook.room(), start.elapsed().as_secs_f64());
            let plain = output.get_text("text/plain");
            let size = output.data.to_string().len() / 1000;
            let text = indented(&format!("{}{plain}", output.stdout));
            let report = format!("  {room} {label}: {seconds:.1} s, {size} kB\n{text}");
            println!("{}", report.trim_end());
        }
        let stderr = first_lines(&output.stderr);
        if let Some(error) = &output.error {
            bail!("{label} failed:\n{error}\n{stderr}");
        }
        ensure!(stderr.is_empty(), "{label} wrote to stderr:\n{stderr}");
        Ok(output)
    }

    /// The stderr that is still in transit. A marker is sent after it, so nothing is missed.
    fn drain_stderr(&mut self) -> Result<String> {
        const MARKER: &str = "the notebook has ended";
        let mut output = self.kernel.run_cell(&format!("eprintln!({MARKER:?});"))?;
        let mut stderr = String::new();
        for _ in 0..1000 {
            if let Some(error) = output.error {
                bail!("no cell runs after the last one:\n{error}");
            }
            stderr += &output.stderr;
            if let Some((late, _)) = stderr.split_once(MARKER) {
                return Ok(late.to_owned());
            }
            output = self.kernel.run_cell("")?;
        }
        bail!("the marker never arrived on the kernel's stderr")
    }

    fn finish(mut self) -> Result<Vec<String>> {
        let late = first_lines(&self.drain_stderr()?);
        if !late.is_empty() {
            self.problems.push(format!("a late word on stderr:\n{late}"));
        }
        Ok(self.problems)
    }
}

fn html(output: &Output) -> &str {
    output.get_text("text/html")
}

/// The start of `text`: enough for a panic's message, without all of its backtrace.
fn first_lines(text: &str) -> String {
    text.split_inclusive('\n').take(12).collect()
}

fn indented(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(|line| format!("    {line}")).collect();
    lines.join("\n")
}
