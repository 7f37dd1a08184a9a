//! How the time to mark one answer grows with its size.

use crate::course::{notebook, process::capture_stdout};
use anyhow::{Result, ensure};
use serde_json::Value;
use std::process::Command;
use std::time::Instant;

/// Marks an answer that has a table of numbers, at several sizes. `create_command` returns a
/// command that starts `matchbox-lab`.
pub fn measure_table_answers(create_command: impl Fn() -> Command) -> Result<()> {
    let mut json = notebook::Notebook::load(&notebook::all_paths()[2])?.json;
    let class = tempfile::tempdir()?;
    let student_directory = class.path().join("Student");
    std::fs::create_dir(&student_directory)?;
    // The first run installs the sandbox, and is not reported.
    for (index, entry_count) in [1_000, 1_000, 8_000, 16_000, 32_000].into_iter().enumerate() {
        let entries: String = (0..entry_count).map(|entry| format!("{}, ", entry % 4)).collect();
        let source = format!(
            "fn is_losing(pile: u32) -> bool {{ let table = [{entries}]; table[pile as usize] == 0 }}"
        );
        let cells = json["cells"].as_array_mut().into_iter().flatten();
        let is_exercise = |cell: &&mut Value| cell["metadata"]["tags"][0] == "exercise";
        cells.filter(is_exercise).take(1).for_each(|cell| cell["source"] = source.as_str().into());
        std::fs::write(student_directory.join("02.ipynb"), json.to_string())?;

        let start = Instant::now();
        let report = capture_stdout(create_command().args(["check", "--run"]).arg(class.path()))?;
        let seconds = start.elapsed().as_secs_f64();
        let has_passed =
            report.lines().any(|line| line.starts_with("Student") && line.contains('✓'));
        ensure!(has_passed, "the answer with {entry_count} numbers did not pass:\n{report}");
        if index > 0 {
            println!("marking an answer with a table of {entry_count} numbers: {seconds:.1} s");
        }
    }
    Ok(())
}
