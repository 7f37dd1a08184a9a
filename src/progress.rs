//! Progress on the screen: for a slow step of the set-up, whose full output goes in a log, and for
//! a long list of tasks.

use crate::files::{At, Lock};
use crate::home::Home;
use crate::problem::{cure_for, problem};
use crate::process::{self, Running};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Without a terminal there is no bar to redraw, so a line is printed this often instead.
const REPORT_EVERY: Duration = Duration::from_secs(20);

/// One named step, which may run several commands.
pub struct Step {
    title: String,
    log: PathBuf,
    started: Instant,
}

impl Step {
    /// Announces the step with its estimate, and starts a fresh `logs/<log>.log`.
    pub fn begin(home: &Home, log: &str, title: &str, estimate: &str) -> Result<Step> {
        eprintln!("{title} ({estimate})");
        let log = home.log(log)?;
        fs::write(&log, "").at(&log)?;
        Ok(Step { title: title.to_string(), log, started: Instant::now() })
    }

    /// Runs a command to its end. It holds `lock` for as long as it lives.
    pub fn run(&self, command: &mut Command, lock: &Lock) -> Result<()> {
        let output = File::options().append(true).open(&self.log).at(&self.log)?;
        let mut reader = File::open(&self.log).at(&self.log)?;
        reader.read_to_end(&mut Vec::new())?;
        command.stdin(lock.share()?).stdout(output.try_clone()?).stderr(output);
        // Cargo draws its bar only on a terminal unless told to, and we want its count.
        command
            .env("CARGO_TERM_PROGRESS_WHEN", "always")
            .env("CARGO_TERM_PROGRESS_WIDTH", "100")
            .env("CARGO_TERM_COLOR", "never");
        let mut running = Running::start(command)?;

        let mut meter = Meter::new(self.started);
        let mut bytes = Vec::new();
        let status = loop {
            let ended = running.ended()?;
            if reader.read_to_end(&mut bytes)? > 0 {
                meter.read(&String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(2000)..]));
            }
            match ended {
                Some(status) => break status,
                None => meter.tick(),
            }
            process::nap()?;
        };
        if status.success() {
            return Ok(());
        }
        let ending = last_words(&String::from_utf8_lossy(&bytes));
        let cause = format!(
            "{} failed ({status}). It ended with:\n{ending}\nThe whole log is {}",
            self.title,
            self.log.display()
        );
        Err(problem(cause, cure_for(&format!("{ending}{status}"))))
    }

    pub fn last_line(&self) -> String {
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        log.lines().next_back().unwrap_or_default().to_string()
    }

    pub fn finish(self) {
        eprintln!("  done in {}", spoken(self.started.elapsed()));
    }
}

/// Counts off a known number of tasks, from any thread.
pub struct Counter {
    meter: Mutex<Meter>,
    what: &'static str,
}

impl Counter {
    /// `what` completes "3 of 9 ...".
    pub fn new(total: usize, what: &'static str) -> Counter {
        let meter = Meter::new(Instant::now());
        meter.bar.set_style(style("  {elapsed_precise} [{bar:25}] {wide_msg}"));
        meter.bar.set_length(total as u64);
        meter.bar.enable_steady_tick(Duration::from_millis(500));
        let counter = Counter { meter: Mutex::new(meter), what };
        counter.add(0);
        counter
    }

    pub fn add(&self, done: usize) {
        let mut meter = self.meter.lock().expect("counting cannot panic");
        meter.bar.inc(done as u64);
        let (done, total) = (meter.bar.position(), meter.bar.length().unwrap_or(0));
        meter.bar.set_message(format!("{done} of {total} {}", self.what));
        meter.tick();
    }
}

/// The bar, or on a plain output an occasional line.
struct Meter {
    bar: ProgressBar,
    started: Instant,
    reported: Instant,
}

impl Meter {
    fn new(started: Instant) -> Meter {
        let bar = ProgressBar::new_spinner().with_elapsed(started.elapsed());
        bar.set_style(style("  {spinner} {elapsed_precise} {wide_msg}"));
        Meter { bar, started, reported: Instant::now() }
    }

    fn read(&self, output: &str) {
        // The last piece may be half a line.
        let whole = output.rsplit(['\r', '\n']).skip(1).map(str::trim);
        let mut latest = whole.filter(|line| !line.is_empty()).peekable();
        let Some(line) = latest.peek().copied() else {
            return;
        };
        // Cargo ends some lines with a long path.
        let line = line.split(" (").next().unwrap_or(line);
        match latest.take(3).find_map(cargo_count) {
            Some((done, total, building)) => {
                self.bar.set_style(style("  {elapsed_precise} [{bar:25}] {wide_msg}"));
                self.bar.set_length(total);
                self.bar.set_position(done);
                self.bar.set_message(format!("{done} of {total} parts built; now {building}"));
            }
            None => self.bar.set_message(line.chars().take(70).collect::<String>()),
        }
    }

    fn tick(&mut self) {
        self.bar.tick();
        if self.bar.is_hidden() && self.reported.elapsed() >= REPORT_EVERY {
            eprintln!("  {}: {}", spoken(self.started.elapsed()), self.bar.message());
            self.reported = Instant::now();
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    style.progress_chars("=> ").tick_chars("|/-\\ ")
}

/// Reads cargo's `Building [==>  ] 12/345: serde, syn`.
fn cargo_count(line: &str) -> Option<(u64, u64, &str)> {
    let (_, rest) = line.trim().strip_prefix("Building [")?.split_once("] ")?;
    let (count, building) = rest.split_once(": ").unwrap_or((rest, ""));
    let (done, total) = count.split_once('/')?;
    Some((done.parse().ok()?, total.parse().ok()?, building))
}

/// The last lines of a program's output, indented, without its progress reports.
pub fn last_words(output: &str) -> String {
    let routine = ["Building [", "Compiling ", "Downloaded "];
    let lines: Vec<String> = output
        .split(['\r', '\n'])
        .map(str::trim)
        .filter(|line| !line.is_empty() && !routine.iter().any(|start| line.starts_with(start)))
        .map(|line| format!("    {line}"))
        .collect();
    lines[lines.len().saturating_sub(15)..].join("\n")
}

fn spoken(time: Duration) -> String {
    match time.as_secs() {
        seconds @ 0..60 => format!("{seconds} s"),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cargos_count_is_read_and_other_lines_are_not() {
        let line = "    Building [=====>        ] 12/345: serde(build), syn    ";
        assert_eq!(cargo_count(line), Some((12, 345, "serde(build), syn")));
        assert_eq!(cargo_count("Building [   ] 0/2"), Some((0, 2, "")));
        assert_eq!(cargo_count("Building wheel for tornado"), None);
        assert_eq!(cargo_count("Building [==>  ] 12/"), None);
    }

    #[test]
    fn any_count_is_read_back_and_any_output_can_be_shown() {
        for mut noise in crate::noise::cases(300) {
            let (done, total) = (noise.any::<u64>(), noise.any::<u64>());
            let line = format!("  Building [=> ] {done}/{total}: syn");
            assert_eq!(cargo_count(&line), Some((done, total, "syn")));

            let output = noise.mistype(&format!("{line}\r{}error: why\n", "a line\n".repeat(20)));
            Meter::new(Instant::now()).read(&output);
            let ending = last_words(&output);
            assert!((1..=15).contains(&ending.lines().count()), "{output:?}");
            assert!(ending.lines().all(|line| output.contains(line.trim())), "{output:?}");
        }
    }

    #[test]
    fn the_bar_keeps_its_count_between_cargos_other_lines() {
        let meter = Meter::new(Instant::now());
        meter.read("Building [=> ] 3/9: syn  \r   Compiling serde v1\nBuilding [=> ] 4/");
        assert_eq!(meter.bar.message(), "3 of 9 parts built; now syn");
    }
}
