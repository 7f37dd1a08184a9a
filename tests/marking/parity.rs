//! Marking agrees with the real kernel on the same cells, or holds the answer with the cause.

use crate::course::installation::Installation;
use crate::course::kernel::Kernel;
use crate::hand_in::{CHECK_TYPE, HandIn};
use crate::teacher::{has, mark};
use serde_json::Value;
use std::process::Command;

/// The cells that a student adds, the exercise's cell, and marking's result: "passed", "failed",
/// or a part of the cause for which the answer is held.
type Case = (&'static [&'static str], &'static str, &'static str);

/// In the exercise's cell, `@` stands for the signature. The kernel runs all cases in one session,
/// so no two of them use one name for different things.
const CASES: [Case; 21] = [
    (&["fn rest(pile: u32) -> u32 { \"four\" }"], "@ { let rest = pile % 4; rest == 0 }", "passed"),
    (&["fn left( {"], "@ { [pile].iter().all(|left| matches!(left % 4, 0)) }", "passed"),
    (
        &["fn best(pile: u32) -> u32 { minimax(&Stones::new(pile)).best.unwrap() }"],
        "@ { match pile % 4 { best if best > 0 => { println!(\"{best}\"); false } _ => true } }",
        "passed",
    ),
    (
        &["fn min(a: u32) -> u32 { a + }", "use std::cmp::min;"],
        "@ { min(pile % 4, 1) == 0 }",
        "passed",
    ),
    (
        &[
            "trait Losing { fn loses(self) -> bool; }",
            "impl Losing for u32 { fn loses(self) -> bool { self % 4 == 0 } }",
        ],
        "@ { pile.loses() }",
        "passed",
    ),
    (
        &["#[derive(PartialEq)] enum Fate { Lost, Won }", "use Fate::*;"],
        "@ { (if pile % 4 == 0 { Lost } else { Won }) == Lost }",
        "passed",
    ),
    (
        &[
            "struct Heap(u32);",
            "impl Heap { fn spare(&self) -> u32 { self.0 % 4 } }",
            "impl Clone for Heap { fn clone(&self) -> u32 { 1 } }",
        ],
        "@ { Heap(pile).spare() == 0 }",
        "passed",
    ),
    (
        &[
            "struct Group(u32);",
            "impl Group { fn size(&self) -> u32 { 5 } }",
            "impl Group { fn of(&self) -> u32 { self.0 } fn size(&self) -> u32 { 4 } }",
        ],
        "@ { Group(pile).of() % Group(pile).size() == 0 }",
        "passed",
    ),
    (
        &["use std::fmt::Write;", "use std::nowhere::Thing;"],
        "@ { let mut text = String::new(); write!(text, \"{}\", pile % 4).unwrap(); text == \"0\" }",
        "passed",
    ),
    (&["const ROUND: u32 = 4;"], "#![allow(unused)]\n@ { pile % crate::ROUND == 0 }", "passed"),
    (
        &["use std::time::{Duration, Instant};"],
        "@ { let start = Instant::now(); std::thread::sleep(Duration::from_millis(2));\n\
         start.elapsed() >= Duration::from_millis(2) && pile % 4 == 0 }",
        "passed",
    ),
    (&[], "@ { (pile as usize * 1_000_000 * 1_000_001) % 256 == 0 }", "passed"),
    (&[], "@ { std::thread::spawn(move || pile % 4 == 0).join().unwrap() }", "needs threads"),
    (&[], "@ { std::fs::metadata(\".\").is_ok() && pile % 4 == 0 }", "needs files"),
    (
        &[],
        "@ { let mask: usize = 1 << 40; (mask >> 38) as u32 == 4 && pile % 4 == 0 && mask > 256 }",
        "64 bits",
    ),
    (
        &[],
        "@ { let big: usize = 0x4_0000_0000; pile as usize % (big / 65536 / 65536) == 0 }",
        "64 bits",
    ),
    (
        &["static mut CALLS: u32 = 0;"],
        "@ { unsafe { CALLS += 1 }; pile % 4 == 0 }",
        "uses `unsafe`",
    ),
    (&["const WIDE: usize = 1 << 40;"], "@ { pile as usize % (WIDE >> 38) == 0 }", "64 bits"),
    (&[], "@ { pile % 4 == 1 }", "failed"),
    (&["fn needed(pile: u32) -> u32 { pile % \"4\" }"], "@ { needed(pile) == 0 }", "failed"),
    (&[], "fn unused() -> u32 { true }\n@ { let unused = unused(); pile % 4 == 0 }", "failed"),
];

#[test]
#[ignore = "needs the real installation"]
fn what_passes_in_the_kernel_passes_or_is_held_and_nothing_else_passes() -> anyhow::Result<()> {
    let installation = Installation::set_up(|| Command::new(env!("CARGO_BIN_EXE_matchbox-lab")))?;
    let mut kernel = Kernel::start_shipped(&installation)?;
    let cells = crate::course::notebook::Cell::all_in(&HandIn::blank(2).json).unwrap();
    let setup = cells.iter().find(|cell| cell.is_code).unwrap();
    assert_eq!(kernel.run_cell(&setup.source)?.error, None);

    let mut copies = Vec::new();
    for (added_cells, answer, expected) in CASES {
        let answer = answer.replace('@', "fn is_losing(pile: u32) -> bool");
        for cell in added_cells.iter().chain([&answer.as_str()]) {
            kernel.run_cell(cell)?;
        }
        let output = kernel.run_cell("room::IS_LOSING.check(is_losing)")?;
        let check = match &output.data[CHECK_TYPE] {
            Value::String(json) => serde_json::from_str(json)?,
            check => check.clone(),
        };
        assert_eq!(check["result"] == "passed", expected != "failed", "{answer}\n{check}");
        // No output is saved, so marking cannot know which cells the kernel refused.
        let copy = added_cells.iter().fold(HandIn::blank(2), |copy, cell| copy.add(cell));
        copies.push(copy.put("exercise", "is_losing", &answer));
    }

    let marks = mark(&copies, &[]);
    for (row, (_, answer, expected)) in marks.rows.iter().zip(CASES) {
        if ["passed", "failed"].contains(&expected) {
            assert_eq!(row["02 is_losing"], expected, "{answer}\n{}", row["flags"]);
        } else {
            assert_eq!(row["02 is_losing"], "held", "{answer}");
            has(&row["flags"], expected);
        }
    }
    Ok(())
}

/// The kernel is not asked, because a `:dep` line makes it build labcore again.
#[test]
#[ignore = "needs the real installation"]
fn an_answer_that_uses_an_added_crate_is_held() {
    let answer = "fn is_losing(pile: u32) -> bool {
        let _: Option<rand::distr::StandardUniform> = None;
        pile % 4 == 0
    }";
    let copy = HandIn::blank(2).add(":dep rand = \"0.10\"").put("exercise", "is_losing", answer);
    let marks = mark([&copy], &[]);
    assert_eq!(marks.column("02 is_losing"), ["held"]);
    has(&marks.rows[0]["flags"], "the crate `rand`");
}
