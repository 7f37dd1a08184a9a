//! Splits Rust source into tokens, in time that is linear in its size and with no recursion.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::ops::Range;

/// The largest source that is tokenized: about 5,000 lines, or a table of 40,000 numbers.
pub const MAX_SOURCE_BYTES: usize = 250_000;

/// The words and punctuation of `source`, without comments or whitespace.
///
/// If `source` cannot be tokenized, or exceeds [`MAX_SOURCE_BYTES`], the result is the words of its
/// first `MAX_SOURCE_BYTES` bytes.
pub fn tokens(source: &str) -> Vec<String> {
    match tokenize(source) {
        Some(tokens) => tokens.into_iter().map(|(text, _)| text).collect(),
        None => {
            let prefix = &source[..source.floor_char_boundary(MAX_SOURCE_BYTES)];
            split_words(prefix).map(String::from).collect()
        }
    }
}

/// Each token with its byte range. `None` if `source` is too large or cannot be tokenized.
pub fn tokenize(source: &str) -> Option<Vec<(String, Range<usize>)>> {
    let stream: TokenStream = (source.len() <= MAX_SOURCE_BYTES).then(|| source.parse())?.ok()?;
    let (mut tokens, mut is_joined) = (Vec::<(String, Range<usize>)>::new(), false);
    // For each open group, its remaining tokens and its closing delimiter.
    let mut groups = vec![(stream.into_iter(), None)];
    while let Some((remaining, _)) = groups.last_mut() {
        let tree = remaining.next();
        // Only `::` and `..` must be distinguished from their single characters.
        let joins_next = matches!(&tree, Some(TokenTree::Punct(punct))
            if punct.spacing() == Spacing::Joint && ":.".contains(punct.as_char()));
        match (tree, tokens.last_mut()) {
            (None, _) => tokens.extend(groups.pop().and_then(|(_, closing)| closing)),
            (Some(TokenTree::Group(group)), _) => {
                let [opening, closing] = match group.delimiter() {
                    Delimiter::Brace => ["{", "}"],
                    Delimiter::Bracket => ["[", "]"],
                    _ => ["(", ")"],
                };
                tokens.push((opening.to_string(), group.span_open().byte_range()));
                let closing = (closing.to_string(), group.span_close().byte_range());
                groups.push((group.stream().into_iter(), Some(closing)));
            }
            (Some(TokenTree::Punct(punct)), Some((text, range))) if is_joined => {
                text.push(punct.as_char());
                range.end += 1;
            }
            (Some(tree), _) => tokens.push((tree.to_string(), tree.span().byte_range())),
        }
        is_joined = joins_next;
    }
    Some(tokens)
}

pub fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The tokens that might name a definition. A field or a method does not; `"{LIMIT}"` does.
pub fn names(tokens: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.contains('"') {
            names.extend(find_format_arguments(token));
        } else if index == 0 || tokens[index - 1] != "." {
            names.extend(split_words(token));
        }
    }
    names.into_iter().map(String::from).collect()
}

/// The names that a format string such as `"{pile:>WIDTH$}"` captures.
pub fn find_format_arguments(literal: &str) -> impl Iterator<Item = &str> {
    literal.split('{').skip(1).filter_map(|rest| rest.split('}').next()).flat_map(split_words)
}

/// An upper bound on the depth of the syntax tree of `tokens`, and so on the parser's recursion.
///
/// Any token can add a level, until a separator returns the parser to the level of its group.
pub fn estimate_depth<'a>(tokens: impl Iterator<Item = &'a str>) -> usize {
    // For each open group: the depth at its start, and the depth to which a comma returns.
    let (mut groups, mut depth, mut max_depth) = (vec![(0, 0)], 0, 0);
    let mut previous = "";
    for token in tokens {
        let Some((start_depth, comma_depth)) = groups.last_mut() else { break };
        let starts_statement = previous == "}"
            && token.starts_with(|c: char| c.is_alphabetic() || c == '#')
            && !["else", "as", "in"].contains(&token);
        if starts_statement || token == ";" || (previous, token) == ("=", ">") {
            (depth, *comma_depth) = (*start_depth, *start_depth);
        }
        depth += 1;
        match token {
            "," => depth = *comma_depth,
            // Generic arguments and closure parameters contain commas, and no group encloses them.
            "<" | "|" => *comma_depth = depth,
            "(" | "[" | "{" => groups.push((depth, depth)),
            ")" | "]" | "}" => depth = groups.pop().map_or(0, |(start_depth, _)| start_depth),
            _ => {}
        }
        max_depth = max_depth.max(depth);
        previous = token;
    }
    max_depth
}
