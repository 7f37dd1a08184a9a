//! Starts the real command, plays `scenarios/*.mjs` against it in Chromium, and presses Ctrl-C.
//!
//! `MATCHBOX_LAB_HOME` chooses where the command installs its tools; by default they are kept with
//! the tests' other builds. An `evcxr_jupyter` on the PATH saves building one.

// Ctrl-C is sent as a signal, and processes are listed with `ps`.
#![cfg(unix)]

#[path = "../course/mod.rs"]
mod course;
mod in_the_book;

use anyhow::{Context, Result, bail, ensure};
use course::folders::{cache, root};
use course::process::capture_stdout;
use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// A first start may have to build the kernel.
const TIME_TO_START: Duration = Duration::from_secs(45 * 60);
const TIME_TO_STOP: Duration = Duration::from_secs(60);

/// Two browsers and their kernels are too much for a small computer.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

#[test]
#[ignore = "needs Chromium, Node.js and Python, and the network the first time"]
fn a_student_plays_in_the_browser_and_ctrl_c_leaves_nothing_running() -> Result<()> {
    play(&[], "5")
}

#[test]
#[ignore = "needs Chromium, Node.js and Python, and the network the first time"]
fn on_a_small_laptop_idle_notebooks_rest_and_come_back() -> Result<()> {
    play(&["small-laptop.mjs"], "2")
}

#[test]
#[ignore = "needs Firefox, Node.js and Python, and the network the first time"]
fn a_student_types_and_plays_in_firefox() -> Result<()> {
    play(&["--firefox", "scenarios/01-ten-stones.mjs", "scenarios/typing.mjs"], "5")
}

/// With their packages installed.
fn scripts_folder() -> Result<PathBuf> {
    let here = root().join("tests/browser");
    if !here.join("node_modules/playwright-core").exists() {
        capture_stdout(Command::new("npm").arg("ci").current_dir(&here))?;
    }
    Ok(here)
}

fn home() -> Result<PathBuf> {
    match std::env::var_os("MATCHBOX_LAB_HOME") {
        Some(chosen) => Ok(std::path::absolute(chosen)?),
        None => Ok(cache()?.join("home")),
    }
}

/// Plays these scripts, or else all of `scenarios/`, with room for so many kernels.
fn play(scripts: &[&str], awake: &str) -> Result<()> {
    let _turn = ONE_AT_A_TIME.lock();
    let (here, home) = (scripts_folder()?, home()?);
    let folder = tempfile::tempdir()?;
    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
    let course = folder.path().join("course");
    let mut lab = Lab::start(&home, &course, port, awake)?;

    let scenarios = Command::new("node")
        .args(["run.mjs", "--leave-a-kernel-running"])
        .args(scripts)
        .env("MATCHBOX_LAB_URL", lab.address()?)
        .env("MATCHBOX_LAB_HOME", home)
        .env("MATCHBOX_LAB_COURSE", course)
        .current_dir(&here)
        .status()
        .context("cannot start node")?;

    let started = lab.family()?;
    let left = lab.interrupt()?;
    ensure!(scenarios.success(), "a scenario failed: see above");
    ensure!(
        started.iter().any(|process| process.command.contains("evcxr_jupyter")),
        "no kernel was running, so Ctrl-C had too little to end: {started:#?}"
    );
    ensure!(left.is_empty(), "Ctrl-C left these running: {left:#?}");
    ensure!(TcpStream::connect(("127.0.0.1", port)).is_err(), "port {port} still answers");
    Ok(())
}

/// `matchbox-lab start`, running.
struct Lab {
    command: Child,
    printed: Receiver<String>,
}

impl Lab {
    fn start(home: &Path, folder: &Path, port: u16, awake: &str) -> Result<Self> {
        let (reader, writer) = std::io::pipe()?;
        let command = Command::new(env!("CARGO_BIN_EXE_matchbox-lab"))
            .args(["start", "--no-browser", "--awake", awake, "--port", &port.to_string(), "--dir"])
            .arg(folder)
            .env("MATCHBOX_LAB_HOME", home)
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            // A terminal sends Ctrl-C to a whole group of processes. This one holds only the lab.
            .process_group(0)
            .spawn()?;
        let (sender, printed) = mpsc::channel();
        std::thread::spawn(move || {
            for line in BufReader::new(reader).lines().map_while(Result::ok) {
                println!("{line}");
                // Nobody listens once the address is known.
                let _ = sender.send(line);
            }
        });
        Ok(Self { command, printed })
    }

    /// Waits for the address, with its token, that the command prints for the student.
    fn address(&self) -> Result<String> {
        while let Ok(line) = self.printed.recv_timeout(TIME_TO_START) {
            let mut words = line.split_whitespace();
            if let Some(url) =
                words.find(|word| word.starts_with("http") && word.contains("token="))
            {
                return Ok(url.to_owned());
            }
        }
        bail!("the command printed no address")
    }

    /// The command, the processes that it started, theirs, and so on.
    fn family(&self) -> Result<Vec<Process>> {
        let (mut family, mut others): (Vec<_>, Vec<_>) =
            Process::all()?.into_iter().partition(|process| process.id == self.command.id());
        let mut next = 0;
        while let Some(parent) = family.get(next).map(|process| process.id) {
            family.extend(others.extract_if(.., |process| process.parent == parent));
            next += 1;
        }
        Ok(family)
    }

    /// Presses Ctrl-C. Returns the processes that outlive it, after ending them.
    fn interrupt(&mut self) -> Result<Vec<Process>> {
        let mut left = self.family()?;
        signal("INT", &format!("-{}", self.command.id()))?;
        let start = Instant::now();
        while !left.is_empty() && start.elapsed() < TIME_TO_STOP {
            std::thread::sleep(Duration::from_millis(250));
            let running = Process::all()?;
            left.retain(|process| running.iter().any(|other| other.id == process.id));
        }
        for process in &left {
            // It may have ended with its parent, a moment ago.
            let _ = signal("KILL", &process.id.to_string());
        }
        self.command.wait()?;
        Ok(left)
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        if let Ok(None) = self.command.try_wait() {
            // The test has failed already, and that failure is the one to report.
            let _ = self.interrupt();
        }
    }
}

#[derive(Debug)]
struct Process {
    id: u32,
    parent: u32,
    command: String,
}

impl Process {
    /// Every process but those that have ended and only wait to be collected.
    fn all() -> Result<Vec<Self>> {
        let table =
            capture_stdout(Command::new("ps").args(["-Aww", "-o", "pid=,ppid=,stat=,args="]))?;
        let read = |line: &str| {
            let mut words = line.split_whitespace();
            let (id, parent) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
            let has_ended = words.next()?.starts_with('Z');
            let command = words.collect::<Vec<_>>().join(" ");
            (!has_ended).then_some(Self { id, parent, command })
        };
        Ok(table.lines().filter_map(read).collect())
    }
}

fn signal(name: &str, target: &str) -> Result<()> {
    capture_stdout(Command::new("kill").args(["-s", name, "--", target])).map(drop)
}
