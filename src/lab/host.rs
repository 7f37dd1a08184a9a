// The program around a room's cells. It is not a part of the command, which only carries its text,
// and adds a module and an entry point for each page. `worker.js` is the other side.

use labcore::kit::sandbox;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::str::FromStr;

type Cells = Box<dyn FnMut(usize) -> Result<(), Box<dyn std::error::Error>>>;

thread_local! {
    static CELLS: RefCell<Cells> = RefCell::new(Box::new(|_| Ok(())));
    /// Only those that have been changed.
    static KNOBS: RefCell<BTreeMap<usize, &'static str>> = RefCell::default();
    static GIVEN: RefCell<Vec<u8>> = RefCell::default();
    static PANIC: RefCell<String> = RefCell::default();
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn reply(text: *const u8, length: usize);
    /// Says that the running cell has made a variable that can change later.
    safe fn mark_stateful();
    /// Calls `work` with this address, and says whether that came to its end.
    safe fn attempt(address: *mut ()) -> bool;
}

#[unsafe(no_mangle)]
extern "C" fn work(address: *mut ()) {
    // SAFETY: `survives` made this address, and is still waiting.
    unsafe { (*address.cast::<&mut dyn FnMut()>())() }
}

// A panic leaves the stack's pointer anywhere. Returning from this function puts it right.
#[inline(never)]
fn survives(mut work: &mut dyn FnMut()) -> bool {
    std::hint::black_box(attempt((&raw mut work).cast()))
}

fn catch(work: &mut dyn FnMut()) -> Option<String> {
    (!survives(work)).then(|| PANIC.take())
}

fn start(cells: Cells) {
    CELLS.set(cells);
    std::panic::set_hook(Box::new(|panic| PANIC.set(panic.payload_as_str().unwrap_or("?").into())));
    sandbox::catch_with(catch);
}

/// Where to put the text for the next call.
#[unsafe(no_mangle)]
extern "C" fn room_for(length: usize) -> *mut u8 {
    GIVEN.set(vec![0; length]);
    GIVEN.with_borrow_mut(Vec::as_mut_ptr)
}

fn given() -> String {
    String::from_utf8_lossy_owned(GIVEN.take())
}

fn answer(text: &str) {
    reply(text.as_ptr(), text.len());
}

/// The given text is the run's id. Its output is printed, as for evcxr. It answers only if it fails.
#[unsafe(no_mangle)]
extern "C" fn run_cell(cell: usize) {
    sandbox::begin_run(&given());
    let trouble = catch(&mut || {
        CELLS.with_borrow_mut(|cells| cells(cell)).unwrap_or_else(|why| panic!("{why}"))
    });
    match trouble.as_deref() {
        None => {}
        Some("") => answer("A function keeps calling itself without end."),
        Some(message) => answer(message),
    }
}

#[unsafe(no_mangle)]
extern "C" fn turn_knob(number: usize) {
    KNOBS.with_borrow_mut(|knobs| knobs.insert(number, given().leak()));
}

#[unsafe(no_mangle)]
extern "C" fn ask_view(view: usize, draws: bool) {
    answer(&sandbox::ask_view(view, &given(), draws).unwrap_or_default());
}

#[unsafe(no_mangle)]
extern "C" fn put_file() {
    given().split_once('\n').inspect(|(name, text)| sandbox::put_file(name, text));
}

#[unsafe(no_mangle)]
extern "C" fn files() {
    answer(&sandbox::files());
}

#[unsafe(no_mangle)]
extern "C" fn put_checkpoint() {
    given().split_once('\n').inspect(|(key, text)| sandbox::put_checkpoint(key, text));
}

#[unsafe(no_mangle)]
extern "C" fn take_checkpoint_changes() {
    answer(&sandbox::take_checkpoint_changes());
}

/// Wraps a variable that is not `mut`. Method resolution picks the inherent `classify` if its type
/// is `PartialEq`, which plain values are and shared handles, such as a machine, are not.
#[expect(dead_code, reason = "only the field's type is used")]
struct Variable<'a, T>(&'a T);

impl<T: PartialEq> Variable<'_, T> {
    fn classify(&self) {}
}

trait SharedHandle {
    fn classify(&self) {
        mark_stateful();
    }
}

impl<T> SharedHandle for Variable<'_, T> {}

fn text_knob(number: usize, written: &'static str) -> &'static str {
    KNOBS.with_borrow(|knobs| knobs.get(&number).copied()).unwrap_or(written)
}

fn knob<T: FromStr>(number: usize, written: T) -> T {
    let Some(text) = KNOBS.with_borrow(|knobs| knobs.get(&number).copied()) else { return written };
    let kind = std::any::type_name::<T>();
    let meaning = match &kind[..1] {
        "b" => "true or false",
        "f" => "a number, with a point and no comma",
        "i" => "a whole number that is not huge",
        _ => "a whole number, 0 or more, that is not huge",
    };
    let refuse = |_| panic!("“{text}” is no {kind}. Here Rust wants {meaning}.");
    text.trim().parse().unwrap_or_else(refuse)
}

fn take<T>(slot: &mut Option<T>) -> T {
    slot.take().expect("It uses a cell above, which has stopped. Put that one right first.")
}

/// What evcxr does with a value that labcore cannot draw.
trait Plainly {
    fn evcxr_display(&self);
}

impl<T: std::fmt::Debug> Plainly for &T {
    fn evcxr_display(&self) {
        println!("{self:?}");
    }
}
