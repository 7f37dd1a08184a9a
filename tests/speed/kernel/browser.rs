//! What needs real JupyterLab in Chromium. The scripts are in `tests/browser`.

use crate::course::folders::root;
use crate::course::installation::Installation;
use crate::course::process::capture_stdout;
use crate::memory;
use anyhow::{Context, Result};
use labcore::prelude::*;
use labcore::rooms::room33::Pupil;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The seconds from each click to the frame that shows its result.
pub fn clicks(installation: &Installation) -> Result<Vec<f64>> {
    let seconds = |line: &str| line.strip_prefix("click ")?.parse().ok();
    Ok(play(installation, "time-clicks.mjs", "2")?.lines().filter_map(seconds).collect())
}

/// The seconds from opening room 01 in JupyterLab, which has a spare kernel, to its first board.
pub fn openings(installation: &Installation) -> Result<Vec<f64>> {
    let seconds = |line: &str| line.strip_prefix("opening ")?.parse().ok();
    Ok(play(installation, "time-opening.mjs", "2")?.lines().filter_map(seconds).collect())
}

/// The most megabytes in use while a script plays, with room for so many kernels. That counts the
/// kernels, their compilers, JupyterLab and the browser.
pub fn most_memory(installation: &Installation, script: &str, awake: &str) -> Result<f64> {
    std::thread::scope(|scope| {
        let playing = scope.spawn(|| play(installation, script, awake));
        let mut most: f64 = 0.0;
        while !playing.is_finished() {
            most = most.max(memory::below(std::process::id()).context("there is no `ps`")?);
            std::thread::sleep(Duration::from_millis(250));
        }
        playing.join().expect("playing does not panic").map(|_| most)
    })
}

/// The lab's figures: first boards, size, room 33's training, and restores.
pub fn lab_in_the_book(installation: &Installation) -> Result<String> {
    let book = installation.course.path().join("built");
    let mut command = Command::new(installation.home.join("tools/bin/matchbox-lab"));
    capture_stdout(command.args(["book", "--out"]).arg(&book))?;
    let mut node = Command::new("node");
    node.arg("in-the-book/time.mjs").arg(&book).arg(time_training_on_one_core().to_string());
    let figures = capture_stdout(node.current_dir(scripts()?));
    std::fs::remove_dir_all(book)?;
    figures
}

include!("../../../book/solutions/33/result_for.rs");
include!("../../../book/solutions/33/self_play.rs");

/// The seconds that room 33's pupil takes for 4,000 games, if it plays one game at a time.
fn time_training_on_one_core() -> f64 {
    static CORE: Mutex<()> = Mutex::new(());
    let play_alone = |brain: &Brain, dice: &mut Dice| {
        let _core = CORE.lock();
        self_play(brain, dice)
    };
    let pupil = Pupil::new(play_alone, 1);
    let start = Instant::now();
    pupil.train(4_000);
    start.elapsed().as_secs_f64()
}

fn scripts() -> Result<std::path::PathBuf> {
    let scripts = root().join("tests/browser");
    if !scripts.join("node_modules/playwright-core").exists() {
        capture_stdout(Command::new(which::which("npm")?).arg("ci").current_dir(&scripts))?;
    }
    Ok(scripts)
}

fn play(installation: &Installation, script: &str, awake: &str) -> Result<String> {
    let scripts = scripts()?;
    let mut server = Command::new(installation.home.join("tools/bin/matchbox-lab"))
        .args(["start", "--no-browser", "--awake", awake, "--port", "0", "--dir"])
        .arg(installation.course.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut lines = BufReader::new(server.stdout.take().context("stdout is piped")?).lines();
    let address = lines.by_ref().map_while(Result::ok).find(|line| line.contains("token="));
    let printed = address.context("the command printed no address").and_then(|address| {
        let mut node = Command::new("node");
        node.args(["run.mjs", script]).env("MATCHBOX_LAB_URL", address.trim());
        capture_stdout(node.current_dir(&scripts))
    });
    // JupyterLab and its kernels follow the command, however it ends.
    server.kill()?;
    server.wait()?;
    printed
}
