//! JupyterLab, in a virtual environment of its own.

use crate::files::{self, Lock};
use crate::home::Home;
use crate::problem::{NO_VENV, problem};
use crate::process::answer;
use crate::progress::Step;
use crate::sharing;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const JUPYTERLAB: &str = "jupyterlab==4.7.1";

/// Every package, for every system. The file says how to bring it up to date.
const PACKAGES: &str = include_str!("requirements.txt");

/// The oldest Python 3 that this JupyterLab runs on.
const OLDEST_MINOR: u32 = 11;

const GET_PYTHON: &str = "Install Python 3.11 or later from https://www.python.org or from your \
    system's packages, then open a new terminal.";

const REDIRECTED: &str = "The Microsoft Store's Python does that. Install Python from \
    https://www.python.org, or set MATCHBOX_LAB_HOME to a folder outside AppData.";

/// Runs an interpreter deaf to the user's PYTHONPATH and packages, and speaking UTF-8.
pub fn command(interpreter: &Path) -> Command {
    let mut command = Command::new(interpreter);
    command.args(["-I", "-X", "utf8"]).env_remove("PYTHONPATH").env_remove("PYTHONHOME");
    command
}

/// Also false when the Python that the environment was made from has since been removed or upgraded.
pub fn is_installed(home: &Home) -> bool {
    let look = "import importlib.util as u; assert u.find_spec('jupyterlab')";
    home.has("jupyterlab", &files::fingerprint(PACKAGES))
        && answer(command(&home.python()).args(["-c", look])).is_some()
}

/// The folder that a Python was installed in, whatever links and launchers lead to it.
pub fn origin(interpreter: &Path) -> Option<PathBuf> {
    answer(command(interpreter).args(["-c", "import sys; print(sys.base_prefix)"])).map(Into::into)
}

/// The first Python on the PATH that is new enough and can make a virtual environment. For a shared
/// installation, one that other accounts can reach comes before that.
pub fn find(home: &Home) -> Result<PathBuf> {
    let by_version = (OLDEST_MINOR..=20).rev().map(|minor| format!("python3.{minor}"));
    // On Windows `py` finds python.org's Python, and `python3` is usually the Microsoft Store's.
    let plain =
        if cfg!(windows) { ["py", "python", "python3"] } else { ["python3", "python", "py"] };
    let names = plain.map(String::from).into_iter().chain(by_version);
    let is_out_of_reach = |python: &Path| {
        sharing::is_offered(home)
            && origin(python).is_some_and(|origin| sharing::closed_folder(&origin).is_some())
    };
    let mut second_best = None;
    let mut best_excuse = problem("Python is not installed, or is not on the PATH.", GET_PYTHON);
    let mut lacks_venv = false;
    for python in names.filter_map(|name| which::which_all(name).ok()).flatten() {
        let ask = |code| answer(command(&python).args(["-c", code]));
        let minor = ask("import sys; print(sys.version_info.minor)");
        match minor.and_then(|minor| minor.parse::<u32>().ok()) {
            Some(OLDEST_MINOR..) if ask("import venv, ensurepip").is_some() => {
                if !is_out_of_reach(&python) {
                    return Ok(python);
                }
                second_best.get_or_insert(python);
            }
            Some(OLDEST_MINOR..) => {
                lacks_venv = true;
                best_excuse = problem(format!("{} has no venv module.", python.display()), NO_VENV);
            }
            Some(minor) if !lacks_venv => {
                let cause = format!("Python is too old: {} is 3.{minor}.", python.display());
                best_excuse = problem(cause, GET_PYTHON);
            }
            _ => {}
        }
    }
    second_best.ok_or(best_excuse)
}

pub fn install(home: &Home, lock: &Lock) -> Result<()> {
    home.install("jupyterlab", &files::fingerprint(PACKAGES), || {
        // pip cannot mend a package that it was killed in the middle of. Its downloads are cached,
        // so starting afresh loses little.
        let draft = files::draft_of(&home.environment())?;
        let ours = draft.join(home.python().strip_prefix(home.environment())?);
        let python = find(home)?;
        let step = Step::begin(home, "jupyterlab", "Installing JupyterLab", "1 to 3 minutes")?;
        step.run(command(&python).args(["-m", "venv"]).arg(&draft), lock)?;
        if !ours.exists() {
            let cause =
                format!("{} did not put its environment where it was told.", python.display());
            return Err(problem(cause, REDIRECTED));
        }
        let list = draft.join("requirements.txt");
        files::write(&list, PACKAGES)?;
        let mut pip = command(&ours);
        pip.args(["-m", "pip", "install", "--no-user", "--no-input", "--prefer-binary"]);
        pip.args(["--disable-pip-version-check", "--progress-bar=off", "--no-deps", "-r"]);
        step.run(pip.arg(&list), lock)?;
        step.run(command(&ours).args(["-c", include_str!("finish.py")]), lock)?;
        files::swap_in(&draft, &home.environment())?;
        step.finish();
        Ok(())
    })
}
