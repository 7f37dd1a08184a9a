//! `matchbox-lab quiz`: its seed, its papers, its key and its Moodle export.

use crate::teacher::{Desk, has, said};
use base64::Engine;
use std::fs;
use std::path::Path;

/// Runs `quiz` with space-separated `arguments`, and returns its output.
fn run_quiz(desk: &Desk, output_directory: &str, arguments: &str) -> String {
    let mut command = desk.command("quiz", Path::new(&format!("--out={output_directory}")));
    let output = command.args(arguments.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "{}", said(&output));
    said(&output)
}

fn read_output(desk: &Desk, path: &str) -> String {
    fs::read_to_string(desk.at(path)).unwrap()
}

#[test]
fn default_seed_is_random_and_only_the_key_records_it() {
    let desk = Desk::new();
    for output_directory in ["teacher", "student"] {
        let output = run_quiz(&desk, output_directory, "--rooms 0-5,7 --side-paths");
        assert!(!output.contains("guess"), "{output}");
    }
    let key = read_output(&desk, "teacher/answers.html");
    assert_ne!(key, read_output(&desk, "student/answers.html"));

    let (_, command) = key.split_once("matchbox-lab quiz ").unwrap();
    let (arguments, _) = command.split_once("</code>").unwrap();
    let seed = arguments.rsplit(' ').next().unwrap();
    // A random u64 is this small once in 4 billion runs.
    assert!(seed.parse::<u64>().unwrap() > u32::MAX.into());
    run_quiz(&desk, "again", arguments);
    for name in ["version-A.html", "version-D.html", "moodle.xml", "answers.html"] {
        let contents = read_output(&desk, &format!("teacher/{name}"));
        assert_eq!(contents, read_output(&desk, &format!("again/{name}")));
        assert_eq!(contents.contains(seed), name == "answers.html");
    }
    has(&run_quiz(&desk, "resit", "--rooms 2 --seed 2"), "A student can guess --seed 2");
}

#[test]
fn new_test_keeps_the_previous_key_and_leaves_no_stale_paper() {
    let desk = Desk::new();
    run_quiz(&desk, "quiz", "--rooms 2 --versions 3");
    let first_key = read_output(&desk, "quiz/answers.html");
    has(&run_quiz(&desk, "quiz", "--rooms 2 --versions 2 --seed 5"), "previous-1");
    assert_eq!(read_output(&desk, "quiz/previous-1/answers.html"), first_key);
    assert!(desk.at("quiz/previous-1/version-C.html").exists());
    assert!(!desk.at("quiz/version-C.html").exists());
    run_quiz(&desk, "quiz", "--rooms 2 --versions 2 --seed 5");
    assert!(!desk.at("quiz/previous-2").exists());
}

#[test]
fn paper_has_only_the_chosen_rooms_and_no_working() {
    let desk = Desk::new();
    for (arguments, expected_counts) in [
        ("--rooms 0-3", [8, 3, 4]),
        ("--rooms 0-3 --no-code", [4, 3, 0]),
        ("--rooms 0-3 --side-paths", [10, 4, 4]),
        ("--rooms 0-3,25 --side-paths", [10, 4, 4]),
    ] {
        run_quiz(&desk, "quiz", arguments);
        let paper = read_output(&desk, "quiz/version-B.html");
        assert_eq!(
            ["<li>", "<img ", "<pre>"].map(|tag| paper.matches(tag).count()),
            expected_counts
        );
        assert!(!paper.contains("a multiple of"));
        has(&read_output(&desk, "quiz/answers.html"), "a multiple of");
    }
    let error = desk.fails("quiz", Path::new("--rooms=6"), &[]);
    has(&error, "no question on those rooms");
}

#[test]
fn moodle_export_has_the_keys_numbers_and_attaches_each_figure() {
    let desk = Desk::new();
    run_quiz(&desk, "quiz", "--versions 1 --seed 1");
    let [xml, key, paper] = ["moodle.xml", "answers.html", "version-A.html"]
        .map(|name| read_output(&desk, &format!("quiz/{name}")));
    let document = roxmltree::Document::parse(&xml).unwrap();
    let find_all =
        |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));

    let answers =
        find_all("answer").map(|answer| answer.first_element_child().unwrap().text().unwrap());
    let key_cells = key.split("<th class=\"number\">").skip(1);
    let key_answers: Vec<_> =
        key_cells.map(|cell| cell.split(['%', '<']).next().unwrap()).collect();
    assert_eq!(answers.collect::<Vec<_>>(), key_answers);
    assert_eq!(key_answers.len(), paper.matches("<li>").count());

    for file in find_all("file") {
        let svg = base64::engine::general_purpose::STANDARD.decode(file.text().unwrap()).unwrap();
        assert!(roxmltree::Document::parse(str::from_utf8(&svg).unwrap()).is_ok());
        let text = file.parent().unwrap().first_element_child().unwrap().text().unwrap();
        has(text, &format!("@@PLUGINFILE@@/{}", file.attribute("name").unwrap()));
    }
    assert_eq!(find_all("file").count(), paper.matches("<img ").count());
    has(&xml, "vec![");
    has(&xml, "-&gt; u32");
}
