//! Recognizes a failure that the sandbox may have caused, because it lacks what a notebook has.

use super::execution::is_overflow;
use crate::class::Answer;
use crate::sandbox::{Diagnostic, Reply};

/// A path segment in the standard library, and what it needs.
const UNAVAILABLE: [(&str, &str); 8] = [
    ("spawn", "threads"),
    ("available_parallelism", "threads"),
    ("fs", "files"),
    ("net", "the network"),
    ("Command", "other programs"),
    ("env", "environment variables"),
    ("stdin", "the keyboard"),
    ("catch_unwind", "a way to catch a panic"),
];

/// For an answer that ran and failed: why it might pass in a notebook, as a clause.
pub fn find_runtime_limit(answer: &Answer, reply: &Reply) -> Option<String> {
    let find_facility = |answer: &Answer| {
        let (_, members) = answer.get_external_references();
        let (_, facility) = UNAVAILABLE.iter().find(|(name, _)| members.contains(name))?;
        Some(format!("it needs {facility}, which marking does not have"))
    };
    let facility = answer.get_running_answers().iter().find_map(find_facility);
    facility.or_else(|| find_width_limit(answer, is_overflow(reply)))
}

/// For an answer whose first compile error is `error`: why it might compile in a notebook.
pub fn find_compile_limit(answer: &Answer, error: &Diagnostic) -> Option<String> {
    // This is the code of an error in evaluating a constant.
    if error.code == "E0080" && error.details.contains("overflow") {
        return find_width_limit(answer, true);
    }
    // A literal that is cut to 32 bits may become a divisor of 0.
    if error.code == "unconditional_panic" {
        return find_width_limit(answer, false);
    }
    let crates = answer.code.get_added_crates();
    let named = crates.iter().find(|(name, _)| error.details.contains(&format!("`{name}")));
    // An imported trait or glob provides names that do not mention their crate.
    let (name, _) = named.or(crates.iter().find(|(_, is_imported)| *is_imported))?;
    error
        .is_unresolved()
        .then(|| format!("it uses the crate `{name}`, which marking does not have"))
}

fn find_width_limit(answer: &Answer, has_overflowed: bool) -> Option<String> {
    let definitions = answer.get_running_answers().into_iter().flat_map(|part| part.definitions());
    let tokens = definitions.flat_map(|definition| definition.tokens.iter()).map(String::as_str);
    depends_on_pointer_width(&tokens.collect::<Vec<_>>(), has_overflowed)
        .then(|| "it may need a `usize` of 64 bits, and in marking a `usize` has 32".into())
}

fn depends_on_pointer_width(tokens: &[&str], has_overflowed: bool) -> bool {
    // A length is a `usize` too.
    if has_overflowed && tokens.contains(&"len") {
        return true;
    }
    let is_size_type = |token: &str| token.ends_with("usize") || token.ends_with("isize");
    let may_exceed_32_bits = |index: usize| match tokens[index..] {
        ["u64" | "i64" | "u128" | "i128" | "size_of" | "BITS" | "leading_zeros", ..] => true,
        ["MAX", "as" | "/" | "%" | ">", ..] => true,
        [token, ..] if token.starts_with("wrapping_") || token.starts_with("rotate_") => true,
        [token, ..] if token.starts_with(|c: char| c.is_ascii_digit()) => {
            syn::parse_str::<syn::LitInt>(token)
                .is_ok_and(|literal| literal.base10_parse::<u32>().is_err())
        }
        _ => false,
    };
    tokens.iter().any(|token| is_size_type(token))
        && (has_overflowed || (0..tokens.len()).any(may_exceed_32_bits))
}
