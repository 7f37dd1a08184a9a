//! What the teacher's reports share. Students' words pass through here on their way out.

mod outputs;

pub use outputs::Outputs;

use crate::files::At;
use anyhow::Result;
use minijinja::{syntax::SyntaxConfig, value::Serde};
use std::io::{ErrorKind, Write};
use std::path::Path;

/// Prints without the control characters by which a student's text could redraw the terminal.
pub fn print(text: &str) -> Result<()> {
    let harmless = text.replace(|c: char| c.is_control() && c != '\n', " ");
    match std::io::stdout().write_all(harmless.as_bytes()) {
        // The reader, such as `head` or a pager, has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.at(Path::new("standard output")),
    }
}

/// A heading and its lines, or nothing if there are no lines.
pub fn section(heading: &str, lines: &[String]) -> String {
    let lines: String =
        lines.iter().map(|line| format!("  {}\n", line.replace('\n', "\n      "))).collect();
    if lines.is_empty() { lines } else { format!("\n{heading}\n{lines}") }
}

/// Text with spaces after it, up to a width on the screen.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(width_of(text))))
}

pub fn width_of(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

/// At most so many characters of a text, with a sign if there was more.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_string(),
    }
}

/// "1 game", "2 games".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// A name that every system allows a file to have.
pub fn as_file_name(text: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || " -_'(),".contains(c);
    shortened(text, 60).replace(|c| !is_safe(c), "_").trim().to_string()
}

/// A whole page that needs no other file. The template escapes all that it takes from `facts`.
pub fn page(template: &str, facts: &serde_json::Value) -> Result<String> {
    let mut templates = minijinja::Environment::new();
    templates.set_syntax(SyntaxConfig::builder().trim_blocks(true).build()?);
    templates.add_template("frame.html", include_str!("frame.html"))?;
    templates.add_template("frame.css", include_str!("page.css"))?;
    templates.add_template("lab.html", include_str!("../lab/frame.html"))?;
    Ok(templates.render_named_str("page.html", template, Serde(facts))?)
}
