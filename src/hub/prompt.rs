//! Questions to whoever started the server.

use crate::{process, report};
use anyhow::Result;

/// Asks a question, and returns the trimmed reply, or `None` if nobody can reply.
pub type Prompt<'a> = dyn FnMut(&str) -> Result<Option<String>> + 'a;

/// Returns `None` at the end of standard input. A service's is empty, so a service never blocks.
pub fn ask_on_stdin(question: &str) -> Result<Option<String>> {
    report::print(&format!("{question}\n"))?;
    // The read restarts after a signal, so only another thread can notice Ctrl-C.
    let reader = std::thread::spawn(|| std::io::stdin().lines().next().transpose());
    while !reader.is_finished() {
        process::nap()?;
    }
    let line = reader.join().expect("reading a line does not panic")?;
    Ok(line.map(|line| line.trim().to_string()))
}

/// Repeats `question` until the reply is yes or no.
pub fn ask_yes_or_no(prompt: &mut Prompt, question: &str) -> Result<Option<bool>> {
    while let Some(reply) = prompt(&format!("{question} Type y or n."))? {
        match reply.to_lowercase().as_str() {
            "y" | "yes" => return Ok(Some(true)),
            "n" | "no" => return Ok(Some(false)),
            _ => {}
        }
    }
    Ok(None)
}
