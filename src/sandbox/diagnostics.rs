//! Why a program could not be built.

use crate::report::shortened;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;
use std::ops::Range;

/// Later errors are mostly consequences of the first ones.
const MAX_DIAGNOSTICS: usize = 20;

#[derive(Clone, Serialize, Deserialize)]
pub enum BuildError {
    /// The compiler's errors, of which there is at least one.
    Invalid(Vec<Diagnostic>),
    /// The program may be valid, but the sandbox does not build it, for the reason in this clause.
    Unsupported(String),
}

/// One of rustc's errors.
#[derive(Clone, Serialize, Deserialize)]
pub struct Diagnostic {
    /// Such as `E0308`. A syntax error's is empty.
    pub code: String,
    /// Its message, with the label of its primary span.
    pub summary: String,
    /// Its message, labels, notes and suggestions, one on each line.
    pub details: String,
    /// The bytes of the program that its primary span covers.
    pub range: Option<Range<usize>>,
}

impl BuildError {
    /// Reads the output of `rustc --error-format=json`.
    pub(super) fn from_stderr(stderr: &str) -> BuildError {
        let messages = stderr.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let errors = messages.filter(|message| message["level"] == "error");
        let diagnostics = errors.map(|error| Diagnostic::from_json(&error));
        // The final "aborting due to 2 previous errors" has no span.
        let diagnostics = diagnostics.filter(|diagnostic| diagnostic.range.is_some());
        match diagnostics.take(MAX_DIAGNOSTICS).collect::<Vec<_>>() {
            diagnostics if diagnostics.is_empty() => {
                BuildError::Unsupported("it needs too much time or memory to compile".into())
            }
            diagnostics => BuildError::Invalid(diagnostics),
        }
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            BuildError::Invalid(diagnostics) => f.write_str(&diagnostics[0].summary),
            BuildError::Unsupported(cause) => f.write_str(cause),
        }
    }
}

impl Diagnostic {
    /// Whether it is about a name or a method that is not defined.
    pub fn is_unresolved(&self) -> bool {
        self.summary.starts_with("cannot find")
            || ["E0432", "E0433", "E0599"].contains(&self.code.as_str())
    }

    fn from_json(error: &Value) -> Diagnostic {
        fn get_list<'a>(parent: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + Clone {
            parent[key].as_array().into_iter().flatten()
        }
        let (spans, children) = (get_list(error, "spans"), get_list(error, "children"));
        let suggestions = children.clone().flat_map(|child| get_list(child, "spans"));
        let details = [&error["message"]]
            .into_iter()
            .chain(spans.clone().map(|span| &span["label"]))
            .chain(children.map(|child| &child["message"]))
            .chain(suggestions.map(|span| &span["suggested_replacement"]));
        let primary = spans.clone().find(|span| span["is_primary"] == true);
        let summary = [&error["message"]].into_iter().chain(primary.map(|span| &span["label"]));
        // An error inside one of the standard library's macros belongs to the call of that macro.
        let mut call_sites = std::iter::successors(primary, |span| span["expansion"].get("span"));
        let range = call_sites.find(|span| span["file_name"] == "<anon>").and_then(|span| {
            Some(span["byte_start"].as_u64()? as usize..span["byte_end"].as_u64()? as usize)
        });
        Diagnostic {
            code: error["code"]["code"].as_str().unwrap_or_default().to_string(),
            summary: shortened(&Vec::from_iter(summary.filter_map(Value::as_str)).join(": "), 300),
            details: shortened(&Vec::from_iter(details.filter_map(Value::as_str)).join("\n"), 4000),
            range,
        }
    }
}
