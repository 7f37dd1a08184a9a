use super::*;

const NOTEBOOK: &str = "02-winning-strategy.ipynb";
const CORRECT: &str = "fn is_losing(pile: u32) -> bool { pile % 4 == 0 }";
const WRONG: &str = "fn is_losing(pile: u32) -> bool { pile == 4 }";

/// A student in room 02, who signed in at minute 0.
struct Fixture {
    directory: tempfile::TempDir,
    syllabus: Syllabus,
    student: Student,
}

fn get_time(minute: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_mins(minute)
}

fn build_cell(run: u64, source: &str, outputs: &[Value]) -> Value {
    json!({ "cell_type": "code", "source": source, "execution_count": run, "outputs": outputs })
}

fn build_error_cell(run: u64, source: &str) -> Value {
    build_cell(run, source, &[json!({ "output_type": "error", "evalue": "mismatched types" })])
}

fn build_check_cell(run: u64, result: &str) -> Value {
    let check =
        json!({ "exercise": "is_losing", "result": result, "message": format!("run {run}") });
    let output =
        json!({ "output_type": "execute_result", "data": { crate::cell::CHECK_TYPE: check } });
    build_cell(run, "room::IS_LOSING.check(is_losing)", &[output])
}

impl Fixture {
    fn new() -> Fixture {
        let directory = tempfile::tempdir().unwrap();
        let student = Student {
            notebook_directory: directory.path().into(),
            process_list_path: directory.path().join("cgroup.procs"),
            ..Student::default()
        };
        let mut fixture = Fixture { directory, syllabus: Syllabus::with(&[]).unwrap(), student };
        assert_eq!(
            fixture.write_process_list("123\n", 0),
            json!({ "name": "", "is_signed_in": true })
        );
        fixture
    }

    fn poll_row(&mut self, minute: u64) -> Value {
        self.student.poll_row(&self.syllabus, get_time(minute))
    }

    fn write_process_list(&mut self, pids: &str, minute: u64) -> Value {
        std::fs::write(&self.student.process_list_path, pids).unwrap();
        self.poll_row(minute)
    }

    fn write_notebook(&mut self, minute: u64, contents: impl AsRef<[u8]>) -> Value {
        let path = self.directory.path().join(NOTEBOOK);
        std::fs::write(&path, contents).unwrap();
        std::fs::File::open(path).unwrap().set_modified(get_time(minute)).unwrap();
        self.poll_row(minute)
    }

    fn save_cells(&mut self, minute: u64, cells: &[Value]) -> Value {
        self.write_notebook(minute, json!({ "cells": cells }).to_string())
    }

    /// The status of `is_losing` after saving `cells`.
    fn save_for_status(&mut self, minute: u64, cells: &[Value]) -> Value {
        self.save_cells(minute, cells)["checks"][0]["status"].take()
    }
}

#[test]
fn stuck_time_runs_from_the_first_compile_error_to_the_pass() {
    let mut fixture = Fixture::new();
    let row =
        fixture.save_cells(10, &[build_cell(1, WRONG, &[]), build_check_cell(2, "not tried")]);
    assert!(row["stuck"].is_null() && row["room"].as_str().unwrap().starts_with("Room 02"));
    fixture.save_cells(20, &[build_error_cell(3, "fn is_losing(pile: u32 {")]);
    let row = fixture.save_cells(24, &[build_error_cell(4, "fn is_losing(pile: u32) {")]);
    assert_eq!(
        row["stuck"],
        json!({ "exercise": "is_losing", "minutes": 4, "message": "mismatched types" })
    );
    assert!(fixture.save_cells(25, &[build_cell(5, WRONG, &[])])["stuck"].is_null());
    let row = fixture.save_cells(27, &[build_cell(5, WRONG, &[]), build_check_cell(6, "failed")]);
    assert_eq!(row["stuck"], json!({ "exercise": "is_losing", "minutes": 7, "message": "run 6" }));
    let row = fixture.save_cells(30, &[build_cell(7, CORRECT, &[]), build_check_cell(8, "passed")]);
    assert!(row["stuck"].is_null() && row["passed_count"] == 1);
}

#[test]
fn error_in_another_cell_counts_until_a_later_cell_runs() {
    let mut fixture = Fixture::new();
    fixture.save_cells(1, &[build_error_cell(8, "17 % \"5\"")]);
    let row = fixture.save_cells(4, &[build_error_cell(9, "17 % '5'")]);
    assert_eq!(
        row["stuck"],
        json!({ "exercise": null, "minutes": 3, "message": "mismatched types" })
    );
    let row =
        fixture.save_cells(5, &[build_error_cell(9, "17 % '5'"), build_cell(1, "17 % 5", &[])]);
    assert!(row["stuck"].is_null());
}

#[test]
fn tick_lasts_only_while_the_checked_code_is_unchanged() {
    let answer = "fn is_losing(pile: u32) -> bool { rest(pile) == 0 }";
    let passing = [
        build_cell(1, "fn rest(pile: u32) -> u32 { pile % 4 }", &[]),
        build_cell(2, answer, &[]),
        build_check_cell(3, "passed"),
        build_cell(4, "17 % 5", &[]),
    ];
    for (index, replacement, expected_status) in [
        (1, build_cell(2, WRONG, &[]), "changed"),
        (1, build_cell(5, WRONG, &[]), "changed"),
        (1, build_error_cell(5, "fn is_losing(pile: u32 {"), "error"),
        (0, build_cell(5, "fn rest(pile: u32) -> u32 { pile % 5 }", &[]), "changed"),
        (3, build_cell(5, WRONG, &[]), "changed"),
        (1, build_cell(2, &format!("// A note.\n{answer}"), &[]), "passed"),
        (3, build_error_cell(5, "17 %"), "passed"),
    ] {
        let mut fixture = Fixture::new();
        assert_eq!(fixture.save_for_status(1, &passing), "passed");
        let mut cells = passing.clone();
        cells[index] = replacement;
        let row = fixture.save_cells(2, &cells);
        assert_eq!(row["checks"][0]["status"], expected_status, "{}", cells[index]);
        assert_eq!(row["passed_count"], usize::from(expected_status == "passed"));
    }
}

#[test]
fn execution_counts_order_a_check_only_within_one_save() {
    let mut fixture = Fixture::new();
    let definition = build_cell(30, CORRECT, &[]);
    assert_eq!(
        fixture.save_for_status(1, &[definition.clone(), build_check_cell(29, "passed")]),
        "changed"
    );
    // A new kernel counts from 1.
    assert_eq!(fixture.save_for_status(2, &[definition, build_check_cell(2, "passed")]), "passed");
}

#[test]
fn reset_or_deletion_clears_a_failure_but_a_partial_save_does_not() {
    let failing =
        [build_cell(1, WRONG, &[]), build_check_cell(2, "failed"), build_error_cell(3, "17 %")];
    let mut fixture = Fixture::new();
    fixture.save_cells(1, &failing);
    assert_eq!(fixture.write_notebook(3, "{\"cells\": [")["stuck"]["minutes"], 2);
    let row = fixture.write_notebook(4, embedded::notebooks()[2].1);
    assert!(row["stuck"].is_null() && row["checks"][0]["status"] == "untried", "{row}");
    assert_eq!(fixture.save_cells(9, &failing)["stuck"]["minutes"], 0);
    std::fs::remove_file(fixture.directory.path().join(NOTEBOOK)).unwrap();
    assert!(fixture.poll_row(10)["stuck"].is_null());
}

#[test]
fn student_is_stuck_only_while_signed_in() {
    let mut fixture = Fixture::new();
    fixture.save_cells(1, &[build_error_cell(1, WRONG)]);
    let row = fixture.write_process_list("", 50);
    assert!(row["is_signed_in"] == false && row["stuck"].is_null());
    fixture.write_process_list("456\n", 1440);
    assert_eq!(fixture.poll_row(1443)["stuck"]["minutes"], 3);
}
