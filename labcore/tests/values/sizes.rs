//! Work and memory are counted here, not timed, so these hold on any computer.

use crate::{outputs, refused};
use labcore::prelude::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What one thread has asked of the allocator.
#[derive(Clone, Copy, Default)]
struct Usage {
    /// All the bytes that were ever asked for. Every move asks for some, and so does every copy.
    asked: usize,
    held: isize,
    most_held: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { asked: 0, held: 0, most_held: 0 }) };
}

struct Counting;

// SAFETY: all the work is passed on to the system's allocator, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Usage { asked, held, most_held } = USAGE.get();
        let (asked, held) = (asked + layout.size(), held + layout.size() as isize);
        USAGE.set(Usage { asked, held, most_held: most_held.max(held) });
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        USAGE.set(Usage { held: USAGE.get().held - layout.size() as isize, ..USAGE.get() });
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn measured<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.set(Usage::default());
    (work(), USAGE.get())
}

/// Plays ten thousand, a hundred thousand and a million, and gives the picture of the last.
fn stays_small<T: Show>(what: &str, play: impl Fn(u32) -> T) -> Panel {
    let runs = [10_000, 100_000, 1_000_000].map(|games| measured(|| play(games)));
    for [(_, fewer), (_, more)] in runs.array_windows() {
        assert!(more.asked <= 11 * fewer.asked, "{what}: {} after {}", more.asked, fewer.asked);
    }
    let [.., (result, usage)] = runs;
    assert!((1..100_000).contains(&usage.most_held), "{what} held {} bytes", usage.most_held);
    result.panel()
}

#[test]
fn a_million_games_take_ten_times_the_work_of_a_tenth_and_stay_small() {
    let test = "sizes::a_million_games_take_ten_times_the_work_of_a_tenth_and_stay_small";
    let shown = outputs(test, || {
        let (game, tree) = (Stones::new(6), NumberTree::from_text("((0 1) (1 -1 0))").unwrap());
        // Each round undoes the last, so that the strips are as jagged as they can be.
        let restless = |weight: f64, _payoff| 7.0 - weight;
        let choices = ["1", "2", "3", "4", "5", "6"];
        let table = PayoffTable::new(&choices, &choices, &[[(0, 0); 6]; 6]).unwrap();
        let mut jagged = Partners::new(&table).rule(restless);
        jagged.play(1_000);
        vec![
            stays_small("self-play", |games| Matchboxes::new(game).self_play(games)),
            stays_small("training", |games| {
                Matchboxes::new(tree.clone()).train_against(Chance, O, games)
            }),
            stays_small("a curriculum", |moves| Matchboxes::new(game).curriculum(moves, |_| game)),
            stays_small("a tally", |games| play_many(&game, Chance, Chance, games, 1)),
            stays_small("partners", |rounds| {
                let mut team = Partners::new(&PayoffTable::teamwork(2));
                team.play(rounds);
                team
            }),
            jagged.panel(),
            Chart::new("A million points", "", "").line_of("", &vec![0.5; 1_000_000]).panel(),
        ]
    });
    assert!(shown[0].contains("1,000,000 games") && shown[1].contains("drawn goes from"));
    for output in shown {
        assert!(output.len() < 300_000, "{} bytes: {}", output.len(), &output[..60]);
    }
}

#[test]
fn a_machine_stops_growing_before_it_fills_the_memory_and_can_still_play() {
    let start = Hexapawn::with_size(6, 6);
    let mut machine = Matchboxes::new(start);
    let ((), usage) = measured(|| refused("machine is full", || machine.self_play(10_000_000)));
    assert!(usage.most_held < 300_000_000, "{}", usage.most_held);
    assert!(machine.games() > 10_000 && start.moves().contains(&machine.choose(&start)));
}

#[test]
fn a_tournament_stops_before_its_games_fill_the_memory() {
    let long = Stones::new(9_000).max_take(1);
    let cup = Tournament::new(&long).enter("A", Chance).enter("B", Chance).openings(10_000);
    let (results, usage) = measured(|| cup.play());
    assert!(results.unwrap_err().to_string().contains("5,000,000 moves"));
    assert!(usage.most_held < 300_000_000, "{}", usage.most_held);
}
