//! Each student's share of the machine: a disk, limits, and a sandbox with only what the course needs.

use super::roster::{HOME, Person, Roster};
use super::tool;
use crate::files::{self, At};
use crate::home::{self, Home};
use crate::install::{python, rust};
use crate::problem::problem;
use crate::process::answer;
use crate::{course, report, rooms, sharing};
use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Threads count too. Two kernels that are compiling have about 150.
const MOST_TASKS: u32 = 512;
/// Only version 2 of control groups has this file.
const VERSION_2: &str = "/sys/fs/cgroup/cgroup.controllers";
/// The control group of this program and JupyterHub, beside the class's.
const ASIDE: &str = "the-hub";
/// What students need of the installation. The rest may hold solutions, or marks.
const NEEDED: [&str; 10] = [
    home::MARKER,
    rooms::IN_HOME,
    "crates",
    "installed",
    "labcore",
    "library",
    "python",
    "relay",
    "seed",
    // Not its folder: the next set-up would put the whole command back there, solutions and all.
    "tools/bin/evcxr_jupyter",
];

#[derive(clap::Args)]
pub struct Limits {
    /// The most memory that one student may use
    #[arg(long, value_name = "GB", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1000))]
    memory: u64,
    /// The size of each new student's disk
    #[arg(long, value_name = "GB", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1000))]
    disk: u64,
}

/// A student's course folder.
pub fn course(folder: &Path, account: &str) -> PathBuf {
    folder.join("disks").join(account).join("course")
}

/// These links make the class one folder, which is what marking reads. They are relative, so that
/// those in a backup lead to the backup.
fn link_class(folder: &Path, roster: &Roster) -> Result<()> {
    let links = folder.join("class");
    files::remove(&links)?;
    fs::create_dir(&links).at(&links)?;
    for Person { name, account, .. } in roster.students() {
        let plain = links.join(report::as_file_name(name));
        let other = links.join(format!("{} ({account})", report::as_file_name(name)));
        let link = if plain.symlink_metadata().is_ok() { other } else { plain };
        std::os::unix::fs::symlink(course(Path::new(".."), account), &link).at(&link)?;
    }
    Ok(())
}

/// For each account, the command that starts its server, and the control groups that this joins.
pub fn all(
    home: &Home,
    folder: &Path,
    roster: &Roster,
    limits: &Limits,
) -> Result<Map<String, Value>> {
    link_class(folder, roster)?;
    let shared = shared_view(home, folder)?;
    let mut accounts = Map::new();
    for Person { account, .. } in roster.listed() {
        let disk = prepare_disk(folder, account, limits.disk)?;
        let mut command = shared.clone();
        for (part, place) in [("home", HOME), ("course", &format!("{HOME}/{}", course::USUAL))] {
            command.extend([json!("--bind"), json!(disk.join(part)), json!(place)]);
        }
        command.extend(words(&format!(
            "--chdir / setpriv --reuid {account} --regid {account} --clear-groups --no-new-privs \
             --bounding-set=-all --inh-caps=-all"
        )));
        command.push(json!(home.python()));
        command.extend(words("-I -X utf8 /run/hub/own_server.py --in-sandbox"));
        let groups = control_groups(folder, account, limits.memory << 30).map_err(|why| {
            let cure = "Use a whole machine, real or virtual. A container seldom allows this.";
            problem(format!("A student's memory and processes cannot be limited: {why}"), cure)
        })?;
        accounts.insert(account.clone(), json!({ "command": command, "groups": groups }));
    }
    Ok(accounts)
}

/// The start of every student's command. With a network of their own, nobody can reach another's
/// kernels or boards. With no other files in sight, permissions elsewhere do not matter.
fn shared_view(home: &Home, folder: &Path) -> Result<Vec<Value>> {
    let rust = answer(rust::tool("rustc").args(["--print", "sysroot"])).context("Rust is gone")?;
    let python = python::origin(&home.python()).context("Python is gone")?;
    let (socket, scripts) =
        (files::writable_folder(&folder.join("socket"))?, folder.join("scripts"));
    let parts = NEEDED.map(|part| home.root.join(part));
    for part in parts.iter().chain([&socket, &scripts]).filter(|part| part.exists()) {
        sharing::let_all_read_below(part)?;
    }

    // Cells are built in memory, because a kernel needs links, and a student's disk follows none.
    let mut command = words(
        "bwrap --unshare-net --unshare-pid --unshare-ipc --die-with-parent --proc /proc --dev /dev \
         --perms 1777 --tmpfs /tmp --perms 1777 --tmpfs /dev/shm --dir /home \
         --setenv MATCHBOX_LAB_BUILDS /tmp",
    );
    let program = home.program("matchbox-lab");
    let path = format!("{}:{rust}/bin:/usr/bin:/bin", program.with_file_name("").display());
    command.extend(["--setenv", "PATH", &path].map(Value::from));
    let system =
        ["/usr", "/etc", "/bin", "/sbin", "/lib", "/lib64", "/sys", &rust].map(PathBuf::from);
    let as_they_are = system.into_iter().chain([python]).chain(parts).map(|it| (it.clone(), it));
    for (from, to) in as_they_are.chain([
        (socket, "/run/hub/socket".into()),
        (scripts.join("own_server.py"), "/run/hub/own_server.py".into()),
        (scripts.join("matchbox-lab"), program),
    ]) {
        command.extend([json!("--dir"), json!(to.parent().unwrap_or(&to))]);
        command.extend([json!("--ro-bind-try"), json!(from), json!(to)]);
    }
    Ok(command)
}

fn words(text: &str) -> Vec<Value> {
    text.split(' ').map(Value::from).collect()
}

/// A disk is a file, so it cannot grow, and its space is set aside at once.
fn prepare_disk(folder: &Path, account: &str, gigabytes: u64) -> Result<PathBuf> {
    let disk = files::writable_folder(&folder.join("disks"))?.join(account);
    let [image, draft] = ["img", "new"].map(|ending| disk.with_extension(ending));
    if !image.exists() {
        tool("fallocate", &[&"--length", &format!("{gigabytes}G"), &draft])?;
        tool("mkfs.ext4", &[&"-qF", &"-m0", &"-E", &"nodiscard", &draft])?;
        fs::rename(&draft, &image).at(&image)?;
    }
    // One from a backup has holes where it is empty.
    tool("fallocate", &[&"--length", &image.metadata().at(&image)?.len().to_string(), &image])?;
    mount_disk(folder, account)?;
    let [home, course] = ["home", "course"].map(|part| disk.join(part));
    let course_at_home = home.join(course::USUAL);
    [&course, &course_at_home].iter().try_for_each(|part| fs::create_dir_all(part).at(part))?;
    // On a new machine, the account has another number.
    tool("chown", &[&"-hR", &format!("{account}:"), &home, &course])?;
    // Root mounts the course there, so the student must not be able to put something in its place.
    tool("chown", &[&"root", &home, &course_at_home])?;
    tool("chmod", &[&"1770", &home])?;
    Ok(disk)
}

pub fn mount_disk(folder: &Path, account: &str) -> Result<()> {
    let disk = folder.join("disks").join(account);
    if tool("mountpoint", &[&disk]).is_err() {
        // Root reads these files, so no link among them may lead anywhere.
        let options = "loop,nosuid,nodev,nosymfollow,X-mount.mkdir";
        tool("mount", &[&"-o", &options, &disk.with_extension("img"), &disk])?;
    }
    Ok(())
}

/// Where systemd runs, the control groups are its own, except below one that it has delegated. The
/// book's service has such a group. From a terminal, this starts the command again in a new one.
pub fn get_own_group() -> Result<()> {
    let has_one = fs::read_to_string("/proc/self/cgroup")?.contains("/matchbox-lab");
    if has_one || !Path::new(VERSION_2).exists() || !Path::new("/run/systemd/system").exists() {
        return Ok(());
    }
    let mut again = Command::new("systemd-run");
    again.args(["--scope", "--quiet", "--collect", "-pDelegate=yes", "-pTasksMax=infinity"]);
    again.arg(format!("--unit=matchbox-lab-{}", std::process::id()));
    again.arg(std::env::current_exe()?).args(std::env::args_os().skip(1));
    Err(again.exec()).context("systemd-run was never executed")
}

/// Sets an account's limits, and gives the files by which a process comes under them. Each group gets
/// an equal share of the processor, so an endless loop slows only its own student's work.
fn control_groups(folder: &Path, account: &str, memory: u64) -> Result<Vec<PathBuf>> {
    let (root, class) = (
        Path::new("/sys/fs/cgroup"),
        format!("matchbox-lab-{:.8}", files::fingerprint_path(folder)),
    );
    let set = |group: &Path, name: &str, value: &dyn ToString| {
        fs::create_dir_all(group)
            .and_then(|()| fs::write(group.join(name), value.to_string()))
            .at(group)
    };
    let ours = fs::read_to_string("/proc/self/cgroup")?;
    // A kernel that does not count swap has no file for it.
    let limit_swap = |group: &Path, name: &str, value: u64| match group.join(name).exists() {
        true => set(group, name, &value),
        false => Ok(()),
    };
    if Path::new(VERSION_2).exists() {
        let within = ours.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
        let ours = root.join(within.trim_end_matches(ASIDE));
        // A group that shares its limits out may hold no process itself.
        set(&ours.join(ASIDE), "cgroup.procs", &0)?;
        for above in [&ours, &ours.join(&class)] {
            set(above, "cgroup.subtree_control", &"+cpu +memory +pids")?;
        }
        let group = ours.join(&class).join(account);
        set(&group, "memory.max", &memory)?;
        limit_swap(&group, "memory.swap.max", 0)?;
        set(&group, "pids.max", &MOST_TASKS)?;
        return Ok(vec![group.join("cgroup.procs")]);
    }
    // Older systems have a tree for each kind of limit.
    let limits = [
        ("cpu", "cpu.shares", 1024),
        ("memory", "memory.limit_in_bytes", memory),
        ("pids", "pids.max", MOST_TASKS.into()),
    ];
    let group = |(kind, name, value): (&str, &str, u64)| {
        let mut trees = ours.lines().filter_map(|line| line.split_once(':')?.1.split_once(":/"));
        let (_, within) = trees
            .find(|(kinds, _)| kinds.split(',').any(|it| it == kind))
            .context(kind.to_string())?;
        let group = root.join(kind).join(within).join(&class).join(account);
        set(&group, name, &value)?;
        limit_swap(&group, "memory.memsw.limit_in_bytes", memory)?;
        Ok(group.join("cgroup.procs"))
    };
    limits.into_iter().map(group).collect()
}

/// A group that is still in use, such as the class's while it has members, refuses to go.
pub fn remove_groups(accounts: &Value) {
    let accounts = accounts.as_object().into_iter().flat_map(Map::values);
    for file in accounts.filter_map(|account| account["groups"].as_array()).flatten() {
        let above = Path::new(file.as_str().unwrap_or_default()).ancestors();
        above.skip(1).take(2).for_each(|group| drop(fs::remove_dir(group)));
    }
}
