//! Playouts, neurons, networks and word boxes: what rooms 30 to 34 claim, over many seeds.

mod claims;
mod files;
mod neurons;
mod playouts;
mod self_play;
mod talking;

use labcore::prelude::*;

/// Wins and losses of `player` as shares of twice `openings` games, with sides alternating.
fn contest<G: Game, A, B>(
    start: &G,
    player: impl IntoPlayer<G, A>,
    opponent: impl IntoPlayer<G, B>,
    (openings, opening_moves): (u32, u32),
) -> [f64; 2] {
    let tournament = Tournament::new(start).enter("A", player).enter("B", opponent);
    let results = tournament.openings(openings).opening_moves(opening_moves).play().unwrap();
    ["A", "B"].map(|name| {
        let line = results.ranking().into_iter().find(|line| line.name == name).unwrap();
        f64::from(line.wins) / f64::from(2 * openings)
    })
}

/// The numbers that follow `words` in what a view shows, up to the end of that sentence.
fn numbers_after(shown: &impl ToString, words: &str) -> Vec<f64> {
    let shown = shown.to_string();
    let rest = shown.split_once(words).unwrap_or_else(|| panic!("no {words:?} in {shown}")).1;
    let sentence = rest.split([';', '\n']).next().unwrap().split(". ").next().unwrap();
    let pieces = sentence.split(|sign: char| !sign.is_ascii_digit() && sign != '.');
    pieces.filter_map(|piece| piece.trim_end_matches('.').parse().ok()).collect()
}

/// Asserts that `work` panics with a message that has these words.
#[track_caller]
fn refused<T>(words: &str, work: impl FnOnce() -> T) {
    let cause = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).err().expect(words);
    let literal = cause.downcast_ref::<&str>().copied();
    let message = literal.or(cause.downcast_ref::<String>().map(String::as_str)).unwrap();
    assert!(message.contains(words), "{message}");
}

/// Clicks and slides at random, as a restless student might. No view may panic.
fn fidget(view: &Live, clicks: u32) {
    let mut dice = Dice::new(1);
    for _ in 0..clicks {
        view.click(&dice.pick(&view.buttons())).unwrap();
    }
}
