//! Every link and picture works in the built book, and every notebook that it names exists.

use crate::course::folders::{root, shown};
use crate::course::{expect_none, markdown};
use crate::page::{self, Page};
use anyhow::Result;
use pulldown_cmark::{Event, Tag, TagEnd};

#[test]
fn includes_pictures_and_links_resolve() -> Result<()> {
    expect_none(Page::all()?.iter().flat_map(problems).collect())
}

fn problems(page: &Page) -> Vec<String> {
    let mut problems = Vec::from_iter(page.broken_include.clone());
    for link in markdown::relative_links(&page.text) {
        if let Some(fault) = fault(page, &link) {
            problems.push(format!("{link} {fault}"));
        }
    }
    let in_name = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
    for word in page.text.split(|letter| !in_name(letter)) {
        let name = word.trim_end_matches('.');
        // A name with a further dot or a capital is an example of a student's own copy.
        let is_ours = name.strip_suffix(".ipynb").is_some_and(|stem| {
            stem.starts_with(|first: char| first.is_ascii_digit())
                && !stem.contains(|letter: char| letter == '.' || letter.is_uppercase())
        });
        if is_ours && !root().join("notebooks").join(name).exists() {
            problems.push(format!("there is no notebook {name}"));
        }
    }
    let on_page = |problem| format!("{}: {problem}", shown(&page.path));
    problems.into_iter().map(on_page).collect()
}

fn fault(page: &Page, link: &str) -> Option<&'static str> {
    let (file, place) = markdown::split_fragment(link);
    let mut target = page::beside(&page.path, file);
    // mdBook rewrites `.md` in links, but a link may also name the built page itself.
    if file.ends_with(".html") && !target.exists() {
        target.set_extension("md");
    }
    let text = if target == page::folder().join("lab/index.md") {
        // The command adds the lab to the built book.
        return None;
    } else if file.is_empty() {
        page.text.clone()
    } else if !target.starts_with(page::folder()) {
        return Some("leads out of the book, so the built book cannot follow it");
    } else if !target.is_file() {
        return Some("leads nowhere");
    } else if place.is_empty() {
        return None;
    } else {
        Page::load(&target).map_or_default(|page| page.text)
    };
    let exists = places(&text).iter().any(|known| known == place);
    (!exists).then_some("names a heading that is not there")
}

/// The ids that a page gets: one for each heading, and those written in its HTML.
fn places(text: &str) -> Vec<String> {
    let mut places: Vec<String> = markdown::attributes(text, "id").map(Into::into).collect();
    let mut words = String::new();
    for event in markdown::parse(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(part) | Event::Code(part) => words += &part,
            Event::End(TagEnd::Heading(_)) => {
                let mut id = words.trim().to_lowercase().replace(char::is_whitespace, "-");
                id.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
                let numbered = (1..).map(|repeat| format!("{id}-{repeat}"));
                let mut choices = std::iter::once(id.clone()).chain(numbered);
                let free = choices.find(|choice| !places.contains(choice));
                places.extend(free);
            }
            _ => {}
        }
    }
    places
}

#[test]
fn broken_links_are_noticed() {
    let good =
        "# What's `new`?\n## Hint\n## Hint\n[a](#whats-new) [b](#hint-1) [c](theme/print.js) ";
    let bad = "[d](#old) ![e](gone.svg) <a href=\"../Cargo.toml\">f</a> `98-gone.ipynb`.";
    let count =
        |text: &str| problems(&Page::new(page::folder().join("page.md"), text.into())).len();
    assert_eq!((count(good), count(bad), count("{{#include gone.md}}")), (0, 4, 1));
}
