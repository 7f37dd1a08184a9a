//! The numbers, truths and texts in a cell that a reader may change, though nothing can be compiled.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::ops::Range;

/// What these are given is data, such as a list of moves. Any other text is only shown.
const READERS: [&str; 5] = ["choices_after", "from_moves", "from_text", "new", "review_fixture"];

/// Where each is in the source.
pub fn all_in(source: &str) -> Result<Vec<Range<usize>>> {
    let mut found = Vec::new();
    search(source.parse().map_err(|why| anyhow!("{why}"))?, "", Delimiter::None, &mut found);
    Ok(found)
}

/// What is between a literal's quotation marks, if it has any.
pub fn text_in(literal: &str) -> Option<String> {
    syn::parse_str(literal).ok().map(|text: syn::LitStr| text.value())
}

/// `callee` is the word before the brackets that the tokens are in.
fn search(tokens: TokenStream, callee: &str, brackets: Delimiter, found: &mut Vec<Range<usize>>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (place, token) in tokens.iter().enumerate() {
        let near = |step: isize| {
            tokens.get(place.wrapping_add_signed(step)).map_or_default(ToString::to_string)
        };
        match token {
            TokenTree::Group(group) => search(group.stream(), &near(-1), group.delimiter(), found),
            TokenTree::Literal(literal)
                if text_in(&near(0)).is_some() && READERS.contains(&callee) =>
            {
                found.push(literal.span().byte_range());
            }
            TokenTree::Literal(literal) if near(0).parse::<f64>().is_ok() => {
                // The compiler must know a tuple's field, an array's length and a pattern.
                let is_field = near(-1) == "." && near(-2) != ".";
                let is_length = near(-1) == ";" && brackets == Delimiter::Bracket;
                let is_pattern = near(1) == "=" && near(2) == ">";
                found.extend(
                    (!is_field && !is_length && !is_pattern).then(|| literal.span().byte_range()),
                );
            }
            TokenTree::Ident(word) if word == "true" || word == "false" => {
                found.push(word.span().byte_range())
            }
            _ => {}
        }
    }
}

/// The source with something else in each of these places, which are in order and apart.
pub fn replaced(
    source: &str,
    places: &[Range<usize>],
    mut with: impl FnMut(usize) -> String,
) -> String {
    let (mut text, mut end) = (String::new(), 0);
    for (number, place) in places.iter().enumerate() {
        text += &source[end..place.start];
        text += &with(number);
        end = place.end;
    }
    text + &source[end..]
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_and_lists_of_moves_can_be_changed_and_what_the_compiler_needs_cannot() {
        let source =
            r#"f([7; 9], pair.0, 0.5..10.0, "é", from_moves("33"), match n { 1 => -2 }) // 8"#;
        let found: Vec<&str> =
            super::all_in(source).unwrap().into_iter().map(|it| &source[it]).collect();
        assert_eq!(found, ["7", "0.5", "10.0", "\"33\"", "2"]);
    }
}
