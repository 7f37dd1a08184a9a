//! The student's edition, and one with no lab, cut from the whole book.

use crate::embedded::Files;
use regex_lite::{Captures, Regex};
use std::path::Path;

/// The page that takes the place of the teacher's first one.
const FIRST_PAGE: &str = "students.md";

/// A page is the teacher's unless it is listed here. So are the rooms' pages, with their solutions.
const PAGES: &str = "setup troubleshooting changelog handout spreadsheet \
    mathematics rust-if-you-know-python glossary credits reference/labcore reference/experiments \
    reference/hexapawn reference/trees-and-audits reference/payoff-tables reference/glasses \
    reference/tic-tac-toe reference/search reference/connect-four reference/networks \
    reference/command reference/files";

fn is_for_students(page: &str) -> bool {
    page == FIRST_PAGE || PAGES.split(' ').any(|listed| page.strip_suffix(".md") == Some(listed))
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("our patterns are valid")
}

pub fn for_students(book: &Files) -> Files {
    let mut pages = Files::new();
    for (path, bytes) in book {
        let (name, text) = (path.trim_prefix("book/"), String::from_utf8_lossy(bytes));
        match name {
            "SUMMARY.md" => pages.push((path.clone(), contents(&text).into())),
            FIRST_PAGE => pages.push(("book/index.md".into(), page(name, &text).into())),
            _ if is_for_students(name) => pages.push((path.clone(), page(name, &text).into())),
            _ => {}
        }
    }
    // mdBook publishes every file that lies beside the pages, so only those that they use may.
    let all_text: String = pages.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    let is_used = |(path, _): &&(String, Vec<u8>)| match path.strip_prefix("book/") {
        Some(name) if name.ends_with(".md") => name.starts_with("exercises/"),
        Some(name) => name.starts_with("theme/") || all_text.contains(name),
        None => true,
    };
    pages.extend(book.iter().filter(is_used).cloned());
    pages
}

/// Turns each link into the lab into its words.
pub fn unlink_the_lab(book: &mut Files) {
    let link = pattern(r"\[([^\[\]]*)\]\(lab/index\.html\)");
    for (_, bytes) in book.iter_mut().filter(|(path, _)| path.ends_with(".md")) {
        *bytes = link.replace_all(&String::from_utf8_lossy(bytes), "$1").into_owned().into();
    }
}

/// Leaves out the teacher's pages, and then the headings that have nothing under them.
fn contents(summary: &str) -> String {
    let mut kept = String::from("# Summary\n\n[Matchbox Lab](index.md)\n");
    for part in summary.split("\n# ").skip(1) {
        let is_kept = |line: &&str| {
            let target = line.rsplit_once("](").map(|(_, rest)| rest.trim_end_matches(')'));
            target.is_some_and(|page| is_for_students(page) && page != FIRST_PAGE)
        };
        let lines: Vec<&str> = part.lines().filter(is_kept).collect();
        if let (Some(heading), false) = (part.lines().next(), lines.is_empty()) {
            kept += &format!("\n# {heading}\n\n{}\n", lines.join("\n"));
        }
    }
    kept
}

/// Cuts out the solutions, and turns a link to one of the teacher's pages into its words.
fn page(name: &str, text: &str) -> String {
    let text = pattern(r#"(?s)<details class="solution">.*?</details>\s*"#).replace_all(text, "");
    let folder = Path::new(name).parent().and_then(Path::to_str).unwrap_or_default();
    let relink = |link: &Captures| {
        let target = match (link[2].strip_prefix("../"), folder) {
            (Some(above), _) => above.to_string(),
            (None, "") => link[2].to_string(),
            (None, _) => format!("{folder}/{}", &link[2]),
        };
        match is_for_students(&target) {
            true => link[0].replace(FIRST_PAGE, "index.md"),
            false => link[1].to_string(),
        }
    };
    pattern(r"\[([^\[\]]*)\]\(([^():#]+\.md)[^()]*\)").replace_all(&text, relink).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::embedded;

    #[test]
    fn no_solution_is_left_and_every_link_leads_to_a_page_that_is() {
        let (whole, squeezed) = (embedded::book(), |it: &[u8]| {
            String::from_utf8_lossy(it).replace(char::is_whitespace, "")
        });
        let edition = for_students(&whole);
        let all: String = edition.iter().map(|(_, bytes)| squeezed(bytes)).collect();
        assert!(!all.contains("solutions/") && !all.contains("class=\"solution\""));
        assert!(all.contains("{{#includeexercises/02/is_losing.md}}") && all.contains("Hint3"));
        let solutions: Vec<_> = whole.iter().filter(|(path, _)| path.ends_with(".rs")).collect();
        assert!(solutions.len() > 60);
        for (path, solution) in solutions {
            assert!(!all.contains(&squeezed(solution)), "{path}");
        }

        let (link, mut links) = (pattern(r"\]\(([^():#]+)[^()]*\)"), 0);
        for (path, bytes) in edition.iter().filter(|(path, _)| path.ends_with(".md")) {
            for found in link.captures_iter(str::from_utf8(bytes).unwrap()) {
                let folder = path.rsplit_once('/').unwrap().0;
                let target = format!("{folder}/{}", &found[1]).replace("reference/../", "");
                assert!(
                    ["https", "lab/index.html"].contains(&&found[1])
                        || edition.iter().any(|(known, _)| *known == target),
                    "{path}: {target}"
                );
                links += 1;
            }
        }
        assert!(links > 50, "{links}");
    }
}
