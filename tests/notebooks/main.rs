//! Runs every notebook on the kernel that students use, blank and solved, and holds the book's pictures
//! to what comes out. Every cell is run twice in one pass or the other. The first release's solved
//! notebooks are run as well, against today's labcore, and one room runs on a stock kernel.

mod claim;
#[path = "../course/mod.rs"]
mod course;
mod invitation;
mod lint;
mod own_faults;
mod picture;
mod run;
mod worker;

use anyhow::Result;
use course::notebook::{self, Notebook};
use libtest_mimic::{Arguments, Trial};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use worker::Worker;

/// The workers that no test is using. Each starts its kernel when first asked for it.
static IDLE: Mutex<Vec<Worker>> = Mutex::new(Vec::new());

fn main() -> ExitCode {
    let mut arguments = Arguments::from_args();
    let workers = *arguments.test_threads.get_or_insert(2);
    IDLE.lock().unwrap().resize_with(workers, Worker::default);
    let conclusion = libtest_mimic::run(&arguments, all_tests());
    IDLE.lock().unwrap().clear();
    conclusion.exit_code()
}

/// The switches are variables, since Cargo hands its flags to every kind of test alike.
fn asked_for(switch: &str) -> bool {
    std::env::var_os(format!("MATCHBOX_LAB_{switch}")).is_some()
}

fn test(name: &str, body: impl FnOnce(&mut Worker) -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || {
        let mut worker = IDLE.lock().unwrap().pop().ok_or("an earlier test lost its worker")?;
        let result = body(&mut worker);
        IDLE.lock().unwrap().push(worker);
        result.map_err(|error| format!("{error:#}").into())
    })
}

/// Every test, the quick ones first.
fn all_tests() -> Vec<Trial> {
    let for_room = |path: &PathBuf, part: &str, body: fn(&Notebook, &mut Worker) -> Result<()>| {
        let (name, path) = (format!("{}::{part}", notebook::stem_of(path)), path.clone());
        test(&name, move |worker| body(&Notebook::load(&path)?, worker))
    };
    let paths = notebook::all_paths();
    let mut tests = vec![
        test("course::files", |_| lint::course_files()),
        test("runner::form", |_| own_faults::in_form()),
        test("runner::pictures", |_| own_faults::in_pictures()),
    ];
    for path in &paths {
        tests.push(for_room(path, "form", |room, _| lint::form(room)));
        tests.push(for_room(path, "links", |room, _| lint::links(room)));
    }
    tests.push(for_room(&paths[1], "stock", |room, _| {
        let mut worker = Worker::with_stock_kernel();
        run::blank(room, &mut worker).and_then(|()| run::solved(room, &mut worker))
    }));
    for path in &paths {
        tests.push(for_room(path, "blank", run::blank));
        tests.push(for_room(path, "solved", run::solved));
    }
    for path in &notebook::paths_in(notebook::RELEASED) {
        tests.push(for_room(path, "released", run::released));
    }
    tests.push(test("runner::cells", own_faults::in_cells));
    tests.push(test("runner::claims", own_faults::detect_false_claims));
    tests
}
