//! Compiles and runs the book's Rust blocks, all in one program.
//!
//! A block is the body of a function, with labcore's prelude in scope and `?` allowed, much like a
//! cell. As in rustdoc, a line that begins with `# ` is hidden from the reader, and the fence can
//! add `no_run`, `should_panic`, or `compile_fail` with the code of the error. A block that is
//! `continued` is run together with the one before it.

use crate::course::folders::{cache, files_below, root, shown, write_if_changed};
use crate::course::notebook::SOLUTIONS;
use crate::course::{expect_none, markdown};
use crate::page::{self, Page};
use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};
use serde_json::{Value, json};
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};

/// `write_package` appends labcore's path. Unoptimised, the blocks that train would take minutes.
const MANIFEST: &str = r#"
[package]
name = "snippets"
edition = "2024"

[profile.dev]
opt-level = 1
debug = false

[dependencies]
"#;

enum Expect {
    Runs,
    Compiles,
    Panics,
    /// With this error code, if it is not empty.
    Refused(String),
}

struct Snippet {
    /// The page and line, as a Rust name: `rooms_03_roulette_md_line_12`.
    name: String,
    code: String,
    expect: Expect,
}

#[test]
fn rust_snippets_do_what_the_book_says() -> Result<()> {
    let (mut snippets, mut problems) = (Vec::new(), Vec::new());
    for page in Page::all()? {
        match of_page(&page) {
            Ok(found) => snippets.extend(found),
            Err(error) => problems.push(format!("{error:#}")),
        }
    }
    problems.extend(try_all(&snippets)?);
    expect_none(problems)
}

#[test]
fn faulty_snippets_are_noticed() -> Result<()> {
    let problems = |blocks: &[(&str, &str)]| {
        let fenced = blocks.iter().map(|(fence, code)| format!("```{fence}\n{code}\n```\n"));
        try_all(&of_page(&Page::new(page::folder().join("page.md"), fenced.collect()))?)
    };
    let found = problems(&[
        ("rust", "# let text = \"4\";\ntext.parse::<u32>()? + 1"),
        ("rust", "assert_eq!(2 + 2, 5);"),
        ("rust", "fn main() { panic!() }"),
        ("rust,should_panic", "1 + 1"),
        ("rust,compile_fail", "1 + 1"),
        ("rust,compile_fail,E0384", "let a: u32 = 0.5;"),
        ("rust,compile_fail,E0308", "let a: u32 = 0.5;"),
    ])?
    .join("\n");
    let named = [1, 5, 8, 11, 14, 17, 20].map(|line| found.contains(&format!("line_{line}:")));
    assert_eq!(named, [false, true, true, true, true, true, false], "{found}");
    assert_eq!(problems(&[("rust", "let a: u32 = 0.5;")])?.len(), 1);
    assert!(problems(&[("rust,ignore", "1")]).is_err());
    Ok(())
}

fn of_page(page: &Page) -> Result<Vec<Snippet>> {
    let mut snippets = Vec::new();
    let mut events = markdown::parse(&page.source).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(fence))) = event else {
            continue;
        };
        let mut code = String::new();
        for (event, _) in events.by_ref() {
            match event {
                Event::Text(text) => code += &text,
                Event::End(TagEnd::CodeBlock) => break,
                _ => {}
            }
        }
        let line = page.source[..range.start].matches('\n').count() + 1;
        let place = format!("{} line {line}", shown(&page.path));
        let Some(expect) = expectation(&fence).with_context(|| place.clone())? else {
            continue;
        };
        let mut included = Vec::new();
        let code = page::expand(&code, &page.path, &mut included)?;
        // Solutions run in their notebooks, and code from outside the book is built by Cargo.
        let runs_elsewhere = included.iter().any(|file| {
            file.starts_with(root().join(SOLUTIONS)) || !file.starts_with(page::folder())
        });
        if let Some(Snippet { code: before, .. }) =
            snippets.last_mut().filter(|_| fence.ends_with("continued"))
        {
            // A cell's last value has no semicolon.
            *before += &format!(";\n{code}");
        } else if !runs_elsewhere {
            let name = place.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            snippets.push(Snippet { name, code, expect });
        }
    }
    Ok(snippets)
}

/// What a fence promises of its block, or `None` for another language.
fn expectation(fence: &str) -> Result<Option<Expect>> {
    ensure!(!fence.is_empty(), "name the block's language, or `text`");
    let words: Vec<&str> = fence.split(',').map(str::trim).collect();
    Ok(Some(match words.as_slice() {
        ["rust"] | ["rust", "continued"] => Expect::Runs,
        ["rust", "no_run"] => Expect::Compiles,
        ["rust", "should_panic"] => Expect::Panics,
        ["rust", "compile_fail"] => Expect::Refused(String::new()),
        ["rust", "compile_fail", code] => Expect::Refused((*code).to_owned()),
        ["rust" | "rs", ..] => bail!("a `{fence}` block would not be tested"),
        _ => return Ok(None),
    }))
}

impl Snippet {
    /// A file with the block inside `fn snippet`.
    fn file(&self) -> String {
        let lines = self.code.lines().filter(|line| !line.starts_with(":dep "));
        let lines = lines.map(|line| match line.trim_start() {
            "#" => "",
            bare => bare.strip_prefix("# ").unwrap_or(line),
        });
        let code = lines.collect::<Vec<_>>().join("\n");
        let call = if code.contains("fn main()") {
            "assert_eq!(std::process::Termination::report(main()), std::process::ExitCode::SUCCESS);"
        } else {
            ""
        };
        format!(
            "#![allow(warnings)]\nuse labcore::prelude::*;\n\
             pub fn snippet() -> std::result::Result<(), Box<dyn std::error::Error>> {{\n\
             {code}\n;{call}\nOk(())\n}}\n"
        )
    }
}

/// Builds and runs the snippets, and says what went otherwise than their fences promise.
fn try_all(snippets: &[Snippet]) -> Result<Vec<String>> {
    // The build is cached between runs, so tests take turns to use it.
    let directory = cache()?.join("snippets");
    fs::create_dir_all(&directory)?;
    let lock = File::create(directory.join("lock"))?;
    lock.lock()?;
    write_package(&directory.join("package"), snippets)?;
    let mut problems = Vec::new();

    let run = run_cargo(&directory, &["run", "--bin", "snippets"])?;
    if !run.status.success() {
        problems.push(String::from_utf8_lossy(&run.stderr).into_owned());
    }

    // An early error hides later ones, so each block that must fail is a small program of its own.
    let arguments = ["build", "--examples", "--keep-going", "--message-format=json"];
    let reports = String::from_utf8(run_cargo(&directory, &arguments)?.stdout)?;
    let reports: Vec<Value> = reports.lines().flat_map(serde_json::from_str).collect();
    for Snippet { name, expect, .. } in snippets {
        let Expect::Refused(code) = expect else {
            continue;
        };
        let is_refused = reports.iter().any(|report| {
            report["target"]["name"] == **name
                && report["message"]["level"] == "error"
                && (code.is_empty() || report["message"]["code"]["code"] == **code)
        });
        if !is_refused {
            problems.push(format!("{name}: it should fail to compile {code}"));
        }
    }
    Ok(problems)
}

fn write_package(package: &Path, snippets: &[Snippet]) -> Result<()> {
    let manifest = format!("{MANIFEST}labcore.path = {}", json!(root().join("labcore")));
    let mut files = vec![("Cargo.toml".to_owned(), manifest)];
    let (mut modules, mut calls) = (String::new(), String::new());
    for snippet in snippets {
        let name = &snippet.name;
        let wanted = match snippet.expect {
            Expect::Refused(_) => {
                let program = snippet.file() + "fn main() {}\n";
                files.push((format!("examples/{name}.rs"), program));
                continue;
            }
            Expect::Compiles => None,
            Expect::Runs => Some("Ok(Ok(()))"),
            Expect::Panics => Some("Err(_)"),
        };
        files.push((format!("src/{name}.rs"), snippet.file()));
        modules += &format!("mod {name};\n");
        if let Some(wanted) = wanted {
            calls += &format!(
                "match std::panic::catch_unwind({name}::snippet) {{\n\
                 {wanted} => {{}}\n\
                 other => {{ eprintln!(\"{name}: it gave {{other:?}}\"); status = 1; }}\n}}\n"
            );
        }
    }
    let main = format!("let mut status = 0;\n{calls}std::process::exit(status);");
    let main = format!("#![allow(warnings)]\n{modules}fn main() {{\n{main}\n}}\n");
    files.push(("src/main.rs".to_owned(), main));

    for old in files_below(package) {
        fs::remove_file(old)?;
    }
    for (name, contents) in files {
        write_if_changed(&package.join(name), contents.as_bytes())?;
    }
    fs::copy(root().join("Cargo.lock"), package.join("Cargo.lock"))?;
    Ok(())
}

/// Runs Cargo on the package below `directory`, in an empty working directory.
fn run_cargo(directory: &Path, arguments: &[&str]) -> Result<Output> {
    let working_directory = tempfile::tempdir()?;
    let mut command = Command::new(env!("CARGO"));
    command
        .args(arguments)
        .args(["--quiet", "--offline", "--manifest-path"])
        .arg(directory.join("package/Cargo.toml"))
        .current_dir(&working_directory)
        .env("CARGO_TARGET_DIR", directory.join("target"))
        .env("RUST_BACKTRACE", "0");
    Ok(command.output()?)
}
