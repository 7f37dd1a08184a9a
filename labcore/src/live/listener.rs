//! The tiny web server through which a page's clicks reach one view.
//!
//! evcxr has no messages for widgets, and a cell may get its own copy of labcore's statics. So
//! each shown view listens on a loopback port of its own, for as long as a page keeps in touch.

mod http;

use super::Live;
use super::handle::{Reply, Request};
use crate::display::{Panel, Tone};
use crate::guard;
use crate::{lock, relay};
use http::{Hosts, Refusal};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Condvar, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

const MOST_CALLERS: usize = 16;
const TIME_TO_SEND: Duration = Duration::from_secs(3);
const COMING_BACK: &str = "One moment: the kernel is bringing this back as you left it.";

/// Part of every view, and hidden while it answers. So it also shows where scripts may not run.
const ONLY_A_PICTURE: &str = "This is only a picture just now. Run its cell again to use it.";
/// The same on the course's kernel, where running the cell again would replace what is being restored.
const RESTORING: &str = "This is only a picture just now, and it may be old. What you did here is \
    coming back: click the picture, and wait a few seconds. Only after Restart, or on another \
    computer, must you begin again at the first cell.";

/// How long a view waits for a page.
#[derive(Clone, Copy)]
struct Patience {
    /// A browser may freeze a tab that is out of sight, so silence is forgiven for long.
    silence: Duration,
    /// After a page has said goodbye: time enough for it to be reloaded.
    goodbye: Duration,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Address {
    pub(super) port: u16,
    /// The secret by which we know the page.
    pub(super) token: String,
    /// The secret by which the page knows us. A saved notebook outlasts its kernel, and any
    /// program may have the port by then.
    pub(super) proof: String,
}

struct Server {
    live: Live,
    token: String,
    proof: String,
    patience: Patience,
    /// When to close, or `None` once it is time.
    deadline: Mutex<Option<Instant>>,
    deadline_moved: Condvar,
    notice: Mutex<Notice>,
}

/// What the course's kernel has to say about a view, such as that its function has been replaced.
#[derive(Clone, Default, Deserialize)]
struct Notice {
    /// HTML to put above the view, or else plain words if it is frozen.
    text: String,
    /// The view's function has hung or crashed, and must not be called again.
    frozen: bool,
}

#[derive(Deserialize)]
struct Envelope {
    token: String,
    /// With no request, the page is only saying that it is still there, or that it is leaving.
    request: Option<Request>,
    #[serde(default)]
    leaving: bool,
    /// The rest comes from the course's kernel, and not from a page.
    #[serde(default)]
    released: bool,
    notice: Option<Notice>,
    /// Logged requests, each with its repeat count.
    #[serde(default)]
    replay: Vec<(Request, u32)>,
}

/// A view as a notebook shows it: with a listener started for it, and the script that calls that.
pub(super) fn clickable(live: &Live) -> Panel {
    // Nobody sees a replay. And a view that waits for clicks must not open before they have come.
    let now = if relay::is_replaying() { Panel::new() } else { live.now() };
    match start(live.clone()) {
        Ok(Address { port, token, proof }) => {
            let opening = format!(
                r#"<div class="mbl-live" tabindex="-1" data-port="{port}" data-token="{token}" data-proof="{proof}">"#
            );
            let note = if relay::is_listening() { RESTORING } else { ONLY_A_PICTURE };
            let closing = format!(
                r#"<p class="mbl-note" role="status">{note}</p></div><script>{}</script>"#,
                include_str!("live.js")
            );
            Panel::new().raw(&opening, "").block("view", now).raw(&closing, "")
        }
        Err(error) => now.note(
            Tone::Bad,
            &format!(
                "This cannot be clicked, as the kernel may not listen on this computer \
                     ({error}). Restart the kernel; if that does not help, ask about the firewall."
            ),
        ),
    }
}

fn start(live: Live) -> io::Result<Address> {
    // The course's kernel knows when a view's cell is run again, and releases it then.
    let a_year = 365 * 24 * 60 * 60;
    let seconds = if relay::is_listening() { [a_year, a_year] } else { [60 * 60, 45] };
    let [silence, goodbye] = seconds.map(Duration::from_secs);
    start_with(live, Patience { silence, goodbye })
}

fn start_with(live: Live, patience: Patience) -> io::Result<Address> {
    // A view that is replayed takes its old address, so that the page finds it again.
    let Address { port, token, proof } = match relay::recall("view") {
        Some(address) => address,
        None => Address { port: 0, token: secret()?, proof: secret()? },
    };
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = bind(port).or_else(|_| bind(0))?;
    let port = listener.local_addr()?.port();
    let server = Arc::new(Server {
        live,
        token: token.clone(),
        proof: proof.clone(),
        patience,
        deadline: Mutex::new(Some(Instant::now() + patience.silence)),
        deadline_moved: Condvar::new(),
        notice: Mutex::default(),
    });
    let watched = server.clone();
    thread::Builder::new().spawn(move || watched.close_in_time(port))?;
    thread::Builder::new().spawn(move || server.accept(&listener))?;
    let address = Address { port, token, proof };
    relay::keep("view", &address);
    Ok(address)
}

fn secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

impl Server {
    fn close_in_time(&self, port: u16) {
        let mut deadline = lock(&self.deadline);
        while let Some(wait) = deadline.and_then(|at| at.checked_duration_since(Instant::now())) {
            let woken = self.deadline_moved.wait_timeout(deadline, wait);
            deadline = woken.unwrap_or_else(|poisoned| poisoned.into_inner()).0;
        }
        *deadline = None;
        drop(deadline);
        // The other thread is waiting for a caller, and only a caller can wake it.
        let _ = TcpStream::connect((Ipv4Addr::LOCALHOST, port));
    }

    fn accept(self: Arc<Server>, listener: &TcpListener) {
        let mut callers: VecDeque<Weak<TcpStream>> = VecDeque::new();
        for stream in listener.incoming() {
            if lock(&self.deadline).is_none() {
                return;
            }
            let Ok(stream) = stream.map(Arc::new) else {
                thread::sleep(Duration::from_millis(50));
                continue;
            };
            // In a crowd we stop listening to the slowest, so that they cannot keep a click out.
            // Whoever has finished asking is still answered.
            callers.retain(|caller| caller.strong_count() > 0);
            if callers.len() == MOST_CALLERS
                && let Some(slowest) = callers.pop_front().and_then(|caller| caller.upgrade())
            {
                let _ = slowest.shutdown(Shutdown::Read);
            }
            callers.push_back(Arc::downgrade(&stream));
            let server = self.clone();
            let thread = thread::Builder::new().name(guard::THREAD_NAME.into());
            let _ = thread.stack_size(16 << 20).spawn(move || server.serve(&stream));
        }
    }

    fn serve(&self, mut stream: &TcpStream) {
        let mut caller = DeadlineReader { stream, give_up: Instant::now() + TIME_TO_SEND };
        let body = http::read_body(&mut caller, &Hosts::from_environment());
        let answer = body.and_then(|body| self.answer(&body));
        let _ = stream.set_write_timeout(Some(TIME_TO_SEND));
        let _ = stream.write_all(http::response(&answer).as_bytes());
        if answer.is_err() {
            // Hanging up on someone who is still sending would wipe out the refusal on its way.
            let _ = stream.shutdown(Shutdown::Write);
            let _ = io::copy(&mut caller, &mut io::sink());
        }
    }

    fn answer(&self, body: &[u8]) -> Result<String, Refusal> {
        let envelope: Envelope = serde_json::from_slice(body).map_err(|_| Refusal::Garbled)?;
        // Comparing every byte takes the same time however much of a guess is right.
        let pairs = envelope.token.bytes().zip(self.token.bytes());
        let difference = pairs.fold(0, |difference, (a, b)| difference | (a ^ b));
        if difference != 0 || envelope.token.len() != self.token.len() {
            return Err(Refusal::WrongToken);
        }
        let wait = if envelope.leaving { self.patience.goodbye } else { self.patience.silence };
        if let Some(deadline) = lock(&self.deadline).as_mut() {
            *deadline = Instant::now() + if envelope.released { Duration::ZERO } else { wait };
        }
        self.deadline_moved.notify_one();
        if let Some(notice) = envelope.notice {
            *lock(&self.notice) = notice;
        }
        if !envelope.replay.is_empty() {
            let requests = envelope.replay.into_iter();
            let applied: Vec<bool> = requests
                .flat_map(|(request, count)| std::iter::repeat_n(request, count as usize))
                .map(|request| self.live.obey(request) == Ok(true))
                .collect();
            return Ok(json!({"proof": self.proof, "applied": applied}).to_string());
        }
        let notice = lock(&self.notice).clone();
        let answer = match envelope.request {
            _ if relay::is_replaying() => json!({"proof": self.proof, "excuse": COMING_BACK}),
            _ if notice.frozen => json!({"proof": self.proof, "excuse": notice.text}),
            Some(request) => json!({"proof": self.proof, "reply": self.reply(request, &notice)}),
            None => json!({"proof": self.proof}),
        };
        Ok(answer.to_string())
    }

    fn reply(&self, request: Request, notice: &Notice) -> Reply {
        // Should the process crash in between, the kernel knows which view to blame.
        relay::tell(json!({"began": self.token}));
        let mut reply = self.live.answer(request.clone());
        relay::tell(json!({"ended": self.token, "request": request, "applied": reply.applied}));
        reply.html.insert_str(0, &notice.text);
        reply
    }
}

/// A caller who has only so long for all that they send, however they spread it out.
struct DeadlineReader<'a> {
    stream: &'a TcpStream,
    give_up: Instant,
}

impl Read for DeadlineReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // With no time left this is an error, as we want.
        let time_left = self.give_up.saturating_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(time_left))?;
        self.stream.read(buffer)
    }
}

#[cfg(test)]
mod tests;
