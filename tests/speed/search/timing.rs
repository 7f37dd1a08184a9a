//! Timing two things fairly, and reporting on a target.

use std::hint::black_box;
use std::time::Instant;

/// How many seconds `work` takes.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    black_box(work());
    started.elapsed().as_secs_f64()
}

/// For each case, the seconds that each of two rivals takes.
///
/// A round goes through all the cases. The rivals meet each case one straight after the other, and
/// take turns to go first, so that a busy spell hits both alike. Other programs can only slow a run
/// down, so each keeps its best time of all the rounds.
pub fn side_by_side<Case>(
    cases: &[Case],
    rounds: usize,
    mut ours: impl FnMut(&Case) -> f64,
    mut theirs: impl FnMut(&Case) -> f64,
) -> Vec<[f64; 2]> {
    let mut best = vec![[f64::INFINITY; 2]; cases.len()];
    for round in 0..rounds {
        for (case, best) in cases.iter().zip(&mut best) {
            for rival in [round % 2, 1 - round % 2] {
                let time = if rival == 0 { ours(black_box(case)) } else { theirs(black_box(case)) };
                best[rival] = best[rival].min(time);
            }
        }
    }
    best
}

/// Each rival's times, added up.
pub fn totals(times: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|rival| times.iter().map(|time| time[rival]).sum())
}

pub fn verdict(holds: bool) -> &'static str {
    if holds { "holds" } else { "MISSED" }
}
