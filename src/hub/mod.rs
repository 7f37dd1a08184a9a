//! `matchbox-lab hub`: makes this Linux machine the class's server, on JupyterHub.
//!
//! This prepares each student's account, disk and limits. `hub_config.py` hands those to JupyterHub's
//! own authenticator, spawner and culler.

mod certificate;
mod confine;
mod enrolment;
mod names;
mod parts;
mod progress;
mod prompt;
mod roster;
mod watch;

use crate::files::{self, At, Lock};
use crate::home::Home;
use crate::install::python;
use crate::problem::{Problem, cure_for, problem};
use crate::process::{self, Running};
use crate::progress::last_words;
use crate::rooms::{self, Choice};
use crate::{report, setup, start};
use anyhow::{Result, ensure};
use confine::Limits;
use roster::{Roster, TEACHER};
use rustix::process::{Pid, Signal};
use serde_json::json;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use watch::Watch;

#[derive(clap::Args)]
#[group(id = "hub")]
pub struct Options {
    #[command(flatten)]
    enrolment: enrolment::Options,
    /// The name or address by which students reach this machine [default: its host name]
    #[arg(long, value_name = "NAME", value_parser = plain_host)]
    host: Option<String>,
    /// Give each account a name of its own below that one. The network must know *.NAME
    #[arg(long, requires = "host")]
    subdomains: bool,
    /// The port for HTTPS
    #[arg(long, value_name = "N", default_value_t = 443)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
    /// The school's certificate for that name, as PEM [default: one that is made here]
    #[arg(long, value_name = "FILE", requires = "key")]
    certificate: Option<PathBuf>,
    /// The certificate's key
    #[arg(long, value_name = "FILE", requires = "certificate")]
    key: Option<PathBuf>,
    /// Where the class's work is kept
    #[arg(long, value_name = "FOLDER", default_value = "/var/lib/matchbox-lab")]
    dir: PathBuf,
    /// Hand out only these rooms, such as 0-7,12, from now on
    #[arg(long, value_name = "ROOMS")]
    rooms: Option<Choice>,
    #[command(flatten)]
    limits: Limits,
    /// Stop a student's server after so long without a click, a cell or a save
    #[arg(long, value_name = "MINUTES", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    idle: u32,
    /// Give this account a new password, as when its card is lost
    #[arg(long, value_name = "ACCOUNT")]
    new_card: Vec<String>,
}

fn plain_host(text: &str) -> Result<String, &'static str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-.".contains(letter);
    let host = Some(text.to_lowercase()).filter(|it| !it.is_empty() && it.chars().all(is_plain));
    host.ok_or("give a bare name such as lab.school.example, or an address such as 10.0.0.5")
}

pub fn run(options: &Options) -> Result<()> {
    let is_number = options.host.as_ref().is_some_and(|host| host.parse::<Ipv4Addr>().is_ok());
    let cure = "Give `--host` a name, or leave `--subdomains` out.";
    ensure!(!(options.subdomains && is_number), problem("An address has no subdomains.", cure));
    if options.enrolment.dry_run {
        let mut roster = Roster::read(&options.dir)?;
        return options.enrolment.update_roster(&mut roster, &mut prompt::ask_on_stdin);
    }
    parts::check_machine()?;
    confine::get_own_group()?;
    let folder = roster::own_folder(&options.dir)?;
    let _only_hub = Lock::try_take(&folder.join("lock"))?.ok_or_else(|| {
        problem("This class's server is running already.", "Stop it first, with Ctrl-C.")
    })?;
    let mut roster = Roster::read(&folder)?;
    start::refuse_busy_port(options.port)?;
    options.enrolment.update_roster(&mut roster, &mut prompt::ask_on_stdin)?;
    options.new_card.iter().try_for_each(|account| roster.reset_password(account))?;
    let fix = "Name a file with one student on each row: `--students names.csv`.";
    ensure!(roster.students().count() > 0, problem("This class has no students yet.", fix));

    let home = Home::find()?;
    let choice = [&*home.root.join(rooms::IN_HOME)];
    options.rooms.as_ref().map(|chosen| chosen.remember(&choice)).transpose()?;
    setup::install(&home)?;
    parts::install(&home, &folder)?;
    roster.make_accounts(&folder)?;

    let own_name = || tool("uname", &[&"-n"]).map(|name| name.to_lowercase());
    let host = options.host.clone().map_or_else(own_name, Ok)?;
    let port = if options.port == 443 { String::new() } else { format!(":{}", options.port) };
    let address = format!("https://{host}{port}/");
    let [certificate, key] = match options.certificate.as_ref().zip(options.key.as_ref()) {
        Some((certificate, key)) => [files::full_path(certificate)?, files::full_path(key)?],
        None => certificate::get_or_create(&folder, &host)?,
    };
    let mark =
        tool("openssl", &[&"x509", &"-noout", &"-fingerprint", &"-sha256", &"-in", &certificate])?;
    let cards = json!({
        "title": "Matchbox Lab: cards", "address": address, "people": roster.listed().collect::<Vec<_>>(),
        "fingerprint": mark.split('=').next_back().filter(|_| options.certificate.is_none()),
    });
    files::write(&folder.join("cards.html"), report::page(include_str!("cards.html"), &cards)?)?;

    let is_local = host == "localhost" || host.ends_with(".localhost") || host.starts_with("127.");
    let settings = json!({
        "listen": format!("https://{}:{}", if is_local { "127.0.0.1" } else { "" }, options.port),
        "certificate": certificate, "key": key, "idle_seconds": 60 * options.idle, "teacher": TEACHER,
        "subdomain_host": if options.subdomains { address.trim_end_matches('/') } else { "" },
        "proxy": parts::proxy(&home),
        "accounts": confine::all(&home, &folder, &roster, &options.limits)?,
    });
    files::write(&folder.join("settings.json"), settings.to_string())?;

    let log = folder.join("hub.log");
    let watch = Watch::new(&folder, &roster, &settings["accounts"], &address)?;
    let mut hub = Hub::start(&home, &folder, &log)?;
    let result = hub.serve(&folder, watch, options.port, || {
        let folder = folder.display();
        println!("\nThe class's server is open at\n\n    {address}\n");
        if options.host.is_none() {
            println!("Try that from a student's computer. If it is not found, start again with");
            println!("`--host` and this machine's full name, or its address from `hostname -I`.\n");
        }
        println!("Print the cards in {folder}/cards.html. The first is yours.");
        println!("To mark the class: matchbox-lab check {folder}/class");
        eprintln!("Leave this running. To finish, have everyone save, and press Ctrl-C here.");
    });
    drop(hub);
    confine::remove_groups(&settings["accounts"]);
    if process::interrupted() {
        eprintln!("The server has stopped. The class's work is in {}", folder.display());
        return Ok(());
    }
    result?;
    let said = last_words(&String::from_utf8_lossy(&fs::read(&log).at(&log)?));
    let cause =
        format!("JupyterHub stopped. It ended with:\n{said}\nThe whole log is {}", log.display());
    Err(problem(cause, "Start it again. If it fails in the same way, see the log's first error."))
}

/// If `source` is a server's folder, or `class` in one, this gives that `class`, ready to be read.
/// Since the machine was last switched on, nothing may have mounted the students' disks.
pub fn class_in(source: &Path) -> Result<Option<PathBuf>> {
    let Ok(source) = source.canonicalize() else { return Ok(None) };
    let folder = source.parent().filter(|_| source.ends_with("class")).unwrap_or(&source);
    if !(folder.join(roster::FILE).is_file() && folder.join("disks").is_dir()) {
        return Ok(None);
    }
    for student in Roster::read(folder)?.students() {
        confine::mount_disk(folder, &student.account).map_err(|why| {
            let cause =
                format!("{}'s disk cannot be read. {}", student.name, Problem::from(why).cause);
            problem(cause, "Mark as root. If a disk is missing or damaged, put back a copy of it.")
        })?;
    }
    Ok(Some(folder.join("class")))
}

/// Runs one of the system's own programs, and gives what it printed.
fn tool(program: &str, arguments: &[&dyn AsRef<OsStr>]) -> Result<String> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output()?;
    let said = last_words(&String::from_utf8_lossy(&output.stderr));
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).trim().to_string()),
        false => Err(problem(format!("`{program}` failed:\n{said}"), cure_for(&said))),
    }
}

/// A running JupyterHub. Dropping it has it stop every student's server, and then itself.
struct Hub(Running);

impl Hub {
    fn start(home: &Home, folder: &Path, log: &Path) -> Result<Hub> {
        let python = python::command(&home.python());
        // If we are killed, it must not carry on alone.
        let mut command = Command::new("setpriv");
        command.args(["--pdeathsig", "TERM"]).arg(python.get_program()).args(python.get_args());
        command.args(["-m", "jupyterhub", "--config", "scripts/hub_config.py"]).current_dir(folder);
        let log = File::create(log).at(log)?;
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        // In a group of its own it does not hear Ctrl-C, so it is told to stop once, by us.
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Running::start(&mut command).map(Hub)
    }

    /// Keeps the teacher's page up to date, until JupyterHub ends or we are asked to.
    fn serve(
        &mut self,
        folder: &Path,
        mut watch: Watch,
        port: u16,
        announce: impl FnOnce(),
    ) -> Result<()> {
        let (mut announce, mut next_look) = (Some(announce), Instant::now());
        while self.0.ended()?.is_none() {
            if Instant::now() >= next_look {
                // A page that cannot be written is no reason to end the lesson.
                if let Err(why) = watch.write_page() {
                    eprintln!("The teacher's page is out of date: {why}");
                }
                next_look = Instant::now() + Duration::from_secs(3);
                let is_ready = || {
                    let log = fs::read_to_string(folder.join("hub.log")).unwrap_or_default();
                    log.contains("JupyterHub is now running")
                        && TcpStream::connect(("127.0.0.1", port)).is_ok()
                };
                announce.take_if(|_| is_ready()).into_iter().for_each(|announce| announce());
            }
            process::nap()?;
        }
        Ok(())
    }
}

impl Drop for Hub {
    fn drop(&mut self) {
        let deadline = Instant::now() + Duration::from_secs(30);
        if matches!(self.0.ended(), Ok(None)) {
            let _ = rustix::process::kill_process(Pid::from_child(&self.0.child), Signal::TERM);
        }
        while Instant::now() < deadline && matches!(self.0.ended(), Ok(None)) {
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}
