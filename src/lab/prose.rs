//! Adapts a notebook's text to a page on which code cannot be typed, and renders it as HTML.

use crate::cell::Cell;
use anyhow::{Context, Result, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag};

/// Returns `cell` with the replacements of its `matchbox_lab.without_editor` metadata, which maps
/// each passage that asks for typing to the page's text.
///
/// Fails if a passage is not in the cell exactly once, so that a reworded one cannot reach a page.
pub fn adapt_cell(cell: &Cell) -> Result<Cell> {
    let mut source = cell.source.clone();
    let replacements = cell.metadata["matchbox_lab"]["without_editor"].as_object();
    for (passage, replacement) in replacements.into_iter().flatten() {
        let count = source.matches(passage).count();
        ensure!(count == 1, "without_editor names {passage:?}, which is {count} times in its cell");
        let replacement = replacement.as_str().with_context(|| {
            format!("without_editor maps {passage:?} to {replacement}, not to a string")
        })?;
        source = source.replace(passage, replacement);
    }
    if !cell.is_code {
        // Most tasks begin with one of these.
        source = source.replace("Write `", "Build `").replace("Now write `", "Now build `");
    }
    Ok(Cell { source, ..cell.clone() })
}

/// Renders `markdown`. Its links lead to the other rooms' pages, and to the book.
pub fn render_html(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).map(|mut event| {
        if let Event::Start(Tag::Link { dest_url, .. }) = &mut event
            && !dest_url.contains("://")
        {
            // The source is not in the book. Its tasks are.
            if dest_url.starts_with("../labcore/") {
                *dest_url = "../book/reference/labcore.md".into();
            }
            *dest_url = dest_url
                .replace("../book/", "../")
                .replace(".ipynb", ".html")
                .replace(".md", ".html")
                .into();
        }
        event
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    // A screen reader would announce a heading, and then say nothing.
    html.replace("<th></th>", "<td></td>")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::class::Syllabus;
    use crate::lab::{knobs, program::is_on_page};
    use regex_lite::Regex;
    use serde_json::json;

    /// `code` without the literals that a page can change. `None` if it is not Rust tokens.
    fn strip_literals(code: &str) -> Option<String> {
        let ranges = knobs::all_in(code).ok()?;
        Some(knobs::replaced(code, &ranges, |_| String::new()).replace([' ', '\n'], ""))
    }

    /// The sentences of `cells` that ask for an editor, or for code that no cell holds.
    fn find_typing_requests(cells: &[Cell]) -> Vec<String> {
        let pattern = |source| Regex::new(source).unwrap();
        let hidden = pattern(r#"<span class="in-jupyter">.*?</span>"#);
        let editing = pattern(
            r"(?i)new cell|todo!|\bdelete\b|\bpaste (it|each)|replace this|\b(write|invent) (a|an) \w+ (rule|of your own)|shift \+",
        );
        let request = pattern(
            r"(^|[Tt]hen |and )([Tt]ry|[Pp]ut|[Oo]pen|[Cc]all|[Cc]hange|ask for|draw) `([^`]*[(|&][^`]*)`",
        );
        let cells: Vec<&Cell> = cells.iter().filter(|cell| is_on_page(cell)).collect();
        let code: String = cells
            .iter()
            .filter(|cell| cell.is_code)
            .filter_map(|cell| strip_literals(&cell.source))
            .collect();
        let (mut requests, sentence_end) = (Vec::new(), pattern(r"[.?!]\**\s+|\n"));
        for cell in cells.iter().filter(|cell| !cell.has_tag("exercise")) {
            for sentence in sentence_end.split(&hidden.replace_all(&cell.source, "")) {
                let needs_new_code = request.captures_iter(sentence).any(|found| {
                    strip_literals(&found[3]).is_none_or(|asked| !code.contains(&asked))
                });
                requests.extend(
                    (needs_new_code || editing.is_match(sentence)).then(|| sentence.to_string()),
                );
            }
        }
        requests
    }

    #[test]
    fn no_page_asks_for_code_to_be_typed() -> Result<()> {
        let (mut notebook_request_count, mut page_requests) = (0, Vec::new());
        for lesson in Syllabus::with(&[])?.lessons() {
            notebook_request_count += find_typing_requests(&lesson.cells).len();
            let adapted = lesson.cells.iter().map(adapt_cell).collect::<Result<Vec<_>>>()?;
            page_requests.extend(find_typing_requests(&adapted));
        }
        assert_eq!(page_requests, [""; 0]);
        assert!(
            notebook_request_count > 15,
            "only {notebook_request_count} requests were detected"
        );
        Ok(())
    }

    #[test]
    fn a_passage_that_was_reworded_is_an_error() {
        let metadata = json!({ "matchbox_lab": { "without_editor": { "Add a cell.": "" } } });
        let notebook = json!({ "cells": [{ "source": "Add one cell.", "metadata": metadata }] });
        let error = adapt_cell(&Cell::all_in(&notebook).unwrap()[0]).err().unwrap();
        assert!(error.to_string().contains("\"Add a cell.\", which is 0 times"), "{error}");
    }
}
