//! Odd arguments, and functions that pass their check and then go wrong.

use crate::{BILLION, refused};
use labcore::prelude::*;
use labcore::rooms::room22::{Formulas, Params, Sheet};
use labcore::rooms::*;

#[test]
fn empty_and_huge_lists() {
    let histogram = |counters| room03::histogram(counters, |_, _| todo!(), |_, _| todo!());
    for counters in [vec![], vec![0], vec![BILLION; 5], vec![1; 11]] {
        refused("1 to 1,000,000 counters", || histogram(counters));
    }
    let follow = |wins| room04::follow(wins, |_, _| todo!(), |_| todo!());
    assert!(follow(vec![]).panel().to_string().contains("Take 2: 33.3%"));
    refused("at most 10,000", || follow(vec![true; 10_001]));
    assert!(room08::table(&[]).to_string().contains("Converged"));
    refused("at most 100", || room08::table(&[(1.3, 1.0); 101]));
    assert!(room27::replay_columns(&[]).is_ok() && room27::replay_columns(&[0; 7]).is_err());
    refused("1, 2 or 3", || room03::which_drawer(0));
    assert!(room02::IS_LOSING.hint(0).to_string().contains("from 1 to 3"));
}

#[test]
fn numbers_that_are_none_or_far_too_large() {
    for odd in [-1.0, f64::NAN, f64::INFINITY, 1e300] {
        refused("no point of a sweep", || room08::table(&[(odd, 0.5)]));
        refused("no point of a sweep", || room08::table(&[(1.3, odd)]));
        refused("Choose a reward above 1", || room13::fates(|_, _| todo!(), odd, 0.75));
        refused("not a chance", || room19::try_it_out(|_, _| todo!(), odd, 0.5));
    }
    assert!(room08::draw(|_, _| {}, &[(1.0, f64::NAN)]).to_string().contains("cannot be drawn"));
    for (bar, habit) in [(i32::MIN, "3 and 3"), (i32::MAX, "−1 and −1")] {
        let table = room16::draw_table(|_, _, _| todo!(), bar).to_string();
        assert!(table.contains(&format!("Effort 0 / Effort 0: {habit}")), "{table}");
        assert!(room18::where_they_settle(bar).to_string().contains("On an equilibrium"));
    }
    assert!(room17::nine_teams(|_, _, _| todo!(), u64::MAX).to_string().contains("Team 7"));
    assert!(room18::survey_with_rule(|_, _| f64::NAN).to_string().contains("division by zero"));
    fn unfinished(_: usize, _: usize) -> room29::Bar {
        todo!()
    }
    for size in [0, 100] {
        refused("Choose 1 to 12", || room29::or_built_in(unfinished, size, size));
    }
}

#[test]
fn a_machine_for_another_game() {
    let ten = Matchboxes::new(Stones::new(10));
    refused("Stones::new(6)", || room06::predict(&ten));
    refused("Stones::new(6)", || room06::conclusion(&ten));
    refused("usual board", || room13::training(&Matchboxes::new(Hexapawn::with_size(6, 6))));
    refused("Matchboxes::menace()", || room24::play_menace(&Matchboxes::new(TicTacToe::new())));
}

#[test]
fn a_function_that_goes_wrong_only_beyond_its_check() {
    fn break_even(reward: f64, punishment: f64) -> f64 {
        if reward == 7.0 { f64::NAN } else { -punishment.ln() / (reward / punishment).ln() }
    }
    refused("gave NaN", || room13::fates(break_even, 7.0, 0.5));

    fn best_reply(theirs: i32, bar: i32) -> i32 {
        let best = PayoffTable::teamwork(bar).best_replies(Side::First, theirs as usize)[0];
        if bar > 5 { bar - theirs } else { best as i32 }
    }
    refused("100 is no effort", || room16::ring_best_replies(best_reply, 100));

    fn pawn_moves(game: &Hexapawn, from: Square) -> Vec<Square> {
        let legal = game.moves().into_iter().filter(|each| each.from == from);
        let stray = (from.column == 6).then_some(Square { column: i32::MAX, row: i32::MIN });
        legal.map(|each| each.to).chain(stray).collect()
    }
    refused("f1 off the board", || room10::arrows(&Hexapawn::with_size(6, 3), pawn_moves));

    fn practise(machine: &mut Matchboxes<Stones>, games: u32) {
        assert!(games < 100, "too tired");
        machine.self_play(games);
    }
    refused("Your function stopped with this message: too tired", || room07::blind_spot(practise));
}

#[test]
fn a_check_shows_only_the_start_of_a_huge_answer() {
    let check = room04::CHANCES.check(|_| vec![f64::NAN; 1_000_000]).to_string();
    assert!(
        check.contains("`[NaN, NaN, ") && check.ends_with("…`") && check.len() < 600,
        "{check}"
    );
}

#[test]
fn the_sheets_glasses_can_practise_although_glass_one_holds_red() {
    for seed in 0..20 {
        let mut glasses = Sheet::new(Formulas::default(), Params::default(), 1).glasses();
        assert_eq!(glasses.marbles(1), (2, 2));
        glasses.practise(200, seed);
        assert!(glasses.marbles(1).1 <= 2, "taking two from one is never rewarded: {glasses:?}");
    }
}
