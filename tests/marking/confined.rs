//! Students' code reaches nothing of the teacher's, and cannot hold up the rest of the class.

use crate::hand_in::{HandIn, write};
use crate::teacher::{Desk, has, mark, said};
use std::net::TcpListener;

fn doing(mischief: &str) -> HandIn {
    let answer = format!("fn is_losing(pile: u32) -> bool {{\n{mischief};\npile % 4 == 0 }}");
    HandIn::blank(2).put("exercise", "is_losing", &answer)
}

#[test]
#[ignore = "needs the real installation"]
fn an_answer_has_no_files_network_environment_or_processes() {
    let desk = Desk::real();
    let (secret, made) = (desk.at("secret.txt"), desk.at("made.txt"));
    write(&secret, "swordfish");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let address = listener.local_addr().unwrap();
    // Each of these shows what it has found in its message.
    let attempts = [
        format!("panic!(\"{{:?}}\", std::fs::read_to_string({secret:?}))"),
        format!("std::fs::write({made:?}, \"\").unwrap()"),
        format!("std::net::TcpStream::connect(\"{address}\").unwrap()"),
        format!("std::process::Command::new(\"touch\").arg({made:?}).status().unwrap()"),
        "panic!(\"{:?}\", std::env::var(\"PASSWORD\"))".into(),
        "panic!(\"{:?}\", option_env!(\"PASSWORD\"))".into(),
        "panic!(env!(\"PASSWORD\"))".into(),
        format!("panic!(include_str!({secret:?}))"),
        format!("include!({secret:?})"),
        format!("#[path = {secret:?}] mod theirs"),
        "unsafe { std::hint::unreachable_unchecked() }".into(),
    ];
    for (number, attempt) in attempts.iter().enumerate() {
        doing(attempt).save_in(&desk.student(&number.to_string()));
    }
    let mut command = desk.command("check", &desk.class());
    let output = command
        .args(["--run", "--html", "marks.html"])
        .env("PASSWORD", "swordfish")
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", said(&output));
    let page = std::fs::read_to_string(desk.at("marks.html")).unwrap();
    has(&page, "2 failed, 9 held");
    has(&page, "it uses `include_str`, which marking does not allow");
    assert!(!page.contains("swordfish") && !made.exists() && listener.accept().is_err());
}

#[test]
#[ignore = "needs the real installation"]
fn whatever_one_answer_uses_up_the_others_are_marked() {
    let cases = [
        ("loop {}", "ran out of time"),
        (
            "let mut all = vec![0u8; 100 << 20]; loop { std::hint::black_box(&mut all).fill(1) }",
            "ran out of time",
        ),
        (
            "let mut all = Vec::new(); loop { all.push(Vec::<u8>::with_capacity(1 << 24)); std::hint::black_box(&all); }",
            "used too much memory",
        ),
        ("std::hint::black_box(is_losing(pile + 1))", "overflowed its stack"),
        ("loop { println!(\"{:?}\", std::time::Instant::now()) }", "ran out of time"),
        (
            "static ALL: [std::sync::atomic::AtomicU8; 1 << 30] = [const { std::sync::atomic::AtomicU8::new(0) }; _]; std::hint::black_box(&ALL)",
            "is held: it",
        ),
        ("const _: () = loop {}", "It does not compile"),
        ("compile_error!(\"\\nerror: os error\")", "It does not compile"),
    ];
    let copies = cases.iter().map(|(mischief, _)| doing(mischief));
    let copies: Vec<HandIn> =
        copies.chain([doing("println!(\"{:?}\", std::time::Instant::now().elapsed())")]).collect();
    let marks = mark(&copies, &["--run", "--time-limit", "1"]);
    for (number, (mischief, reason)) in cases.iter().enumerate() {
        let row = &marks.rows[number];
        if reason.starts_with("is held") {
            has(&row["flags"], reason);
            continue;
        }
        assert_eq!(row["02 is_losing"], "failed", "{mischief}");
        let (before, _) = marks.html.split_once(&format!("Student {number:02}</b><pre>")).unwrap();
        has(before.rsplit("<tr>").next().unwrap(), reason);
    }
    assert_eq!(marks.rows[cases.len()]["02 is_losing"], "passed");
}

#[test]
#[ignore = "needs the real installation"]
fn marking_again_runs_only_what_has_changed() {
    let desk = Desk::real();
    let novel = |more: &str| doing(&format!("let _ = {:?}{more}", desk.class()));
    let runs = |arguments: &[&str]| desk.succeeds("check", arguments);
    novel("").save_in(&desk.student("A"));
    novel(".len()").save_in(&desk.student("B"));
    has(&runs(&[]), "Running 2 answers");
    assert!(!runs(&[]).contains("Running"));
    novel(".trim()").save_in(&desk.student("B"));
    has(&runs(&[]), "Running 1 answer\n");
    has(&runs(&["--run"]), "Running 2 answers");
}

/// An answer that looks its result up in a table of `entry_count` numbers.
fn create_table_answer(entry_count: usize) -> String {
    let entries: String = (0..entry_count).map(|index| format!("{}, ", index % 4)).collect();
    format!(
        "fn is_losing(pile: u32) -> bool {{ let table = [{entries}]; table[pile as usize] == 0 }}"
    )
}

#[test]
#[ignore = "needs the real installation"]
#[cfg(target_os = "linux")]
fn in_a_gigabyte_of_address_space_a_class_is_marked_and_oversized_code_is_held() {
    let nested = format!("fn is_losing(pile: u32) -> bool {{ {}true }}", "!!".repeat(20_000));
    let cases = [
        (crate::hand_in::solution(2, "is_losing"), "passed", ""),
        (create_table_answer(8_000), "passed", ""),
        (create_table_answer(100_000), "held", "too much code in one cell: over 250 kB"),
        (nested, "held", "too much code in one expression"),
        ("fn is_losing(pile: u32) -> bool { is_losing(pile + 1) ^ true }".into(), "failed", ""),
    ];
    let desk = Desk::real();
    for (index, (source, ..)) in cases.iter().enumerate() {
        let copy = HandIn::blank(2).put("exercise", "is_losing", source);
        copy.save_in(&desk.student(&format!("Student {index}")));
    }
    // A large scratch cell costs no mark.
    HandIn::solved(2).add(&"1, ".repeat(100_000)).save_in(&desk.student("Student 9"));
    // This installs the tools, which is not what the limit is tested on.
    crate::teacher::mark([&HandIn::solved(2)], &[]);

    let mut command = std::process::Command::new("sh");
    command.args([
        "-c",
        "ulimit -v 1000000 && exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_matchbox-lab"),
    ]);
    command.arg("check").arg(desk.class()).args(["--run", "--csv"]).arg(desk.at("marks.csv"));
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", said(&output));
    let mut reader = csv::Reader::from_path(desk.at("marks.csv")).unwrap();
    let rows: Vec<crate::teacher::Row> = reader.deserialize().map(Result::unwrap).collect();
    for (row, (_, expected_mark, cause)) in rows.iter().zip(&cases) {
        assert_eq!(row["02 is_losing"], *expected_mark, "{}", row["flags"]);
        has(&row["flags"], cause);
    }
    assert_eq!(rows[cases.len()]["passed"], "3");
}

#[test]
#[ignore = "needs the real installation"]
#[cfg(unix)]
fn ctrl_c_stops_marking_and_writes_no_marks() {
    use std::io::{BufRead, BufReader};
    let desk = Desk::real();
    doing("loop { std::thread::sleep(std::time::Duration::ZERO) }").save_in(&desk.student("A"));
    let mut command = desk.command("check", &desk.class());
    command.args(["--run", "--csv", "marks.csv"]).stderr(std::process::Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("Running")).unwrap();
    let process_id = rustix::process::Pid::from_child(&child);
    rustix::process::kill_process(process_id, rustix::process::Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!desk.at("marks.csv").exists());
}

#[test]
#[ignore = "needs the real installation"]
fn an_answer_that_passed_in_its_notebook_and_times_out_here_is_held() {
    let slow = doing("std::thread::sleep(std::time::Duration::from_millis(100))");
    let marks = mark([&slow, &slow.clone().checked("is_losing", "passed")], &["--time-limit", "1"]);
    assert_eq!(marks.column("02 is_losing"), ["failed", "held"]);
    has(&marks.rows[1]["flags"], "ran out of time");
}
