// The program around a batch of answers. It is not a part of the command, which only carries its
// text, and adds `JOBS` to it.
//
// A panic ends WebAssembly at once. So whatever is worth knowing afterwards is first written on
// one of three pages, which `runner.py` reads.

use labcore::kit::{Check, sandbox};
use labcore::prelude::*;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

#[link(wasm_import_module = "runner")]
unsafe extern "C" {
    safe fn alive();
}

/// Four bytes for a length, and then a text.
type Page = [AtomicU8; 1 << 19];
static CASE: Page = [const { AtomicU8::new(0) }; _];
static WORDS: Page = [const { AtomicU8::new(0) }; _];
static HTML: Page = [const { AtomicU8::new(0) }; _];

fn write(page: &Page, text: &str) {
    let text = &text[..text.floor_char_boundary(page.len() - 4)];
    let bytes = (text.len() as u32).to_le_bytes().into_iter().chain(text.bytes());
    page.iter().zip(bytes).for_each(|(slot, byte)| slot.store(byte, Relaxed));
}

/// Truncated HTML would spoil the page that includes it, so what does not fit is left out.
fn write_html(panel: &Panel) {
    let html = panel.html();
    if html.len() <= HTML.len() - 4 {
        write(&HTML, &html);
    }
}

#[unsafe(no_mangle)]
extern "C" fn page(which: usize) -> &'static Page {
    [&CASE, &WORDS, &HTML][which]
}

#[unsafe(no_mangle)]
extern "C" fn draw_aborted_case() {
    Check::draw_aborted_case().iter().for_each(write_html);
}

#[unsafe(no_mangle)]
extern "C" fn run(job: usize, crosses: u64, rings: u64) {
    std::panic::set_hook(Box::new(|panic| {
        write(&WORDS, panic.payload_as_str().unwrap_or("(no message)"))
    }));
    write(&WORDS, "it ended its own program");
    write(&WORDS, &JOBS[job].run(crosses, rings));
}

trait Job: Sync {
    fn run(&self, crosses: u64, rings: u64) -> String;
}

impl Job for fn() -> Check {
    fn run(&self, _: u64, _: u64) -> String {
        sandbox::ON_EACH_CASE.get_or_init(|| on_each_case);
        let check = self();
        if !check.passed() {
            write_html(check.get_findings());
        }
        check.json().to_string()
    }
}

fn on_each_case(call: &str) {
    static CASES: AtomicU32 = AtomicU32::new(0);
    write(&CASE, call);
    // Calling out is slow, and a check that has thousands of cases has quick ones.
    let cases = CASES.fetch_add(1, Relaxed);
    if cases < 256 || cases.is_multiple_of(64) {
        alive();
    }
}

/// Each side's stones come as bits: six to a column, from the bottom up.
impl Job for fn(&ConnectFour, Side) -> usize {
    fn run(&self, crosses: u64, rings: u64) -> String {
        let mut board = ConnectFour::new(7, 6);
        for hole in (0..42).filter(|hole| (crosses | rings) >> hole & 1 == 1) {
            board.add_move(hole / 6, if crosses >> hole & 1 == 1 { X } else { O });
        }
        self(&board, board.to_move()).to_string()
    }
}

/// The arguments are the pile size and the maximum take.
impl Job for fn(&Stones) -> u32 {
    fn run(&self, pile: u64, max_take: u64) -> String {
        self(&Stones::new(pile as u32).max_take(max_take as u32)).to_string()
    }
}
