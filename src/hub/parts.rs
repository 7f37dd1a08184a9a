//! What a class's server needs besides the usual installation.

use crate::embedded;
use crate::files::{self, At};
use crate::home::Home;
use crate::install::python;
use crate::problem::problem;
use crate::process::answer;
use crate::progress::Step;
use anyhow::{Context, Result, ensure};
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

const PACKAGES: &str = include_str!("requirements.txt");
const PROXY: &str = "configurable-http-proxy@5.4.0";
const SCRIPTS: [(&str, &str); 4] = [
    ("culler.py", include_str!("culler.py")),
    ("hub_config.py", include_str!("hub_config.py")),
    ("own_server.py", include_str!("own_server.py")),
    ("class_page.py", include_str!("class_page.py")),
];

pub fn check_machine() -> Result<()> {
    let cause = "A class's server makes accounts and disks, and only root may.";
    ensure!(rustix::process::geteuid().is_root(), problem(cause, "Type `sudo -i`, and try again."));
    let needed =
        ["bwrap", "chpasswd", "fallocate", "mkfs.ext4", "mount", "npm", "openssl", "setpriv"];
    match needed.into_iter().find(|program| which::which(program).is_err()) {
        None => Ok(()),
        Some(missing) => Err(problem(
            format!("This machine has no `{missing}`."),
            "On Debian or Ubuntu: `apt install bubblewrap e2fsprogs npm openssl passwd util-linux`.",
        )),
    }
}

pub fn proxy(home: &Home) -> PathBuf {
    home.root.join("proxy/node_modules/.bin/configurable-http-proxy")
}

pub fn install(home: &Home, folder: &Path) -> Result<()> {
    let (lock, version) = (home.lock()?, files::fingerprint([PACKAGES, PROXY].concat()));
    // A new release may have made the environment afresh, without these.
    let is_there = answer(python::command(&home.python()).args(["-c", "import jupyterhub"]));
    if !home.has("jupyterhub", &version) || is_there.is_none() {
        home.install("jupyterhub", &version, || {
            let step = Step::begin(home, "jupyterhub", "Installing JupyterHub", "1 to 2 minutes")?;
            let mut pip = python::command(&home.python());
            pip.args(["-m", "pip", "install", "--no-input", "--no-deps", "--force-reinstall"]);
            step.run(pip.args(PACKAGES.lines().filter(|line| !line.starts_with('#'))), &lock)?;
            let mut npm = Command::new("npm");
            npm.args(["install", PROXY, "--ignore-scripts", "--no-audit", "--no-fund", "--prefix"]);
            // Trust a school's TLS filter, if the system does.
            npm.env("NODE_USE_SYSTEM_CA", "1");
            step.run(npm.arg(home.root.join("proxy")), &lock)?;
            step.finish();
            Ok(())
        })?;
    }
    for (name, text) in SCRIPTS {
        files::write(&folder.join("scripts").join(name), text)?;
    }
    let program = folder.join("scripts/matchbox-lab");
    files::write(&program, without_answers()?)?;
    fs::set_permissions(&program, Permissions::from_mode(0o755)).at(&program)
}

/// This program, with spaces in place of the solutions and the teacher's pages. Every kernel runs it,
/// so every student can read it.
fn without_answers() -> Result<Vec<u8>> {
    let mut program = fs::read("/proc/self/exe")?;
    // Each line says which part of which file lies at which addresses.
    let maps = fs::read_to_string("/proc/self/maps")?;
    let place_in_file = |address: usize| {
        maps.lines().find_map(|line| {
            let number = |place| {
                usize::from_str_radix(
                    line.split([' ', '-']).filter(|it| it.len() > 4).nth(place)?,
                    16,
                )
                .ok()
            };
            let (start, end, offset) = (number(0)?, number(1)?, number(2)?);
            (start..end).contains(&address).then(|| address - start + offset)
        })
    };
    for text in embedded::answers() {
        let start = place_in_file(text.as_ptr().addr());
        let found = start.and_then(|start| program.get_mut(start..start + text.len()));
        found.filter(|found| *found == text).context("a solution could not be hidden")?.fill(b' ');
    }
    Ok(program)
}
