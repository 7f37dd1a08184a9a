//! Ctrl-C, and making sure that the programs we start end when we do.

use anyhow::{Context, Result, ensure};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C only raises a flag, so that whatever is under way can tidy up. Every loop
/// that waits must call [`nap`] or [`Conversation::listen`].
pub fn catch_interruptions() {
    for signal in [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ] {
        signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED))
            .expect("these signals can be caught");
    }
}

/// Whether we have been asked to stop.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

const MOMENT: Duration = Duration::from_millis(50);

/// Sleeps for a moment, and fails if we have been asked to stop.
pub fn nap() -> Result<()> {
    std::thread::sleep(MOMENT);
    ensure!(!interrupted(), "interrupted");
    Ok(())
}

/// What a quick command prints, if it can be run and succeeds.
pub fn answer(command: &mut Command) -> Option<String> {
    let output = command.stdin(Stdio::null()).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    output.status.success().then(|| text.trim().to_string())
}

/// A child process that is ended when this value is dropped.
pub struct Running {
    pub child: Child,
    /// Windows ends a job's processes, and their children, when its last handle closes.
    #[cfg(windows)]
    _job: win32job::Job,
}

impl Running {
    pub fn start(command: &mut Command) -> Result<Running> {
        let program = command.get_program().display().to_string();
        let child = command.spawn().with_context(|| format!("{program} was never executed"))?;
        Ok(Running {
            #[cfg(windows)]
            _job: {
                use std::os::windows::io::AsRawHandle;
                let mut limits = win32job::ExtendedLimitInfo::new();
                let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
                // This fails only for a child that has already ended.
                let _ = job.assign_process(child.as_raw_handle() as isize);
                job
            },
            child,
        })
    }

    /// How the child ended, if it has.
    pub fn ended(&mut self) -> Result<Option<ExitStatus>> {
        Ok(self.child.try_wait()?)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A child that we exchange lines of text with. It is ended when this value is dropped.
pub struct Conversation {
    running: Running,
    lines: Receiver<String>,
}

pub enum Heard {
    Line(String),
    /// The child has ended.
    End,
    /// The time is up.
    Nothing,
}

impl Conversation {
    /// Without a `log`, the child's standard error is heard along with its output.
    pub fn start(mut command: Command, log: Option<File>) -> Result<Conversation> {
        let (reader, writer) = std::io::pipe()?;
        let errors = log.map_or(Stdio::from(writer.try_clone()?), Stdio::from);
        let running = Running::start(command.stdin(Stdio::piped()).stdout(writer).stderr(errors))?;
        // Both the queue and its lines are bounded, so a child that prints for ever costs no memory.
        let (sender, lines) = mpsc::sync_channel(16);
        std::thread::spawn(move || {
            let mut reader = BufReader::new(reader);
            loop {
                let mut line = Vec::new();
                let read = reader.by_ref().take(16 << 20).read_until(b'\n', &mut line);
                let line = String::from_utf8_lossy(&line).trim_end().to_string();
                if read.unwrap_or(0) == 0 || sender.send(line).is_err() {
                    break;
                }
            }
        });
        Ok(Conversation { running, lines })
    }

    /// If the child has ended, the next `listen` finds that out.
    pub fn say(&mut self, line: &str) {
        if let Some(input) = &mut self.running.child.stdin {
            let _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// Waits for the next line. Like [`nap`], it fails if we have been asked to stop.
    pub fn listen(&mut self, limit: Duration) -> Result<Heard> {
        let started = Instant::now();
        while started.elapsed() < limit {
            let heard = self.lines.recv_timeout(MOMENT);
            ensure!(!interrupted(), "interrupted");
            match heard {
                Ok(line) => return Ok(Heard::Line(line)),
                Err(RecvTimeoutError::Disconnected) => return Ok(Heard::End),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Ok(Heard::Nothing)
    }
}

/// Our parent's id, which changes when the parent dies. Windows has jobs instead.
pub fn parent() -> u32 {
    cfg_select! {
        unix => std::os::unix::process::parent_id(),
        _ => 0,
    }
}

/// Jupyter gives each kernel a process group of its own. VS Code does not.
pub fn lead_a_group() {
    // This fails only for the leader of a session, which leads a group already.
    #[cfg(unix)]
    let _ = rustix::process::setpgid(None, None);
}

/// Ends whatever our children have left running, if we lead our own process group.
pub fn end_descendants() {
    #[cfg(unix)]
    {
        use rustix::process::{Signal, getpgrp, getpid, kill_current_process_group};
        if getpgrp() == getpid() {
            // We catch this signal ourselves.
            let _ = kill_current_process_group(Signal::TERM);
        }
    }
}
