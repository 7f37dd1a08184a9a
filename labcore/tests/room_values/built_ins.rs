//! `or_built_in` hands a student a function, which they may call with anything.

use crate::{BILLION, refused};
use labcore::prelude::*;
use labcore::rooms::*;

#[test]
fn piles_and_boxes() {
    let stones_left = room00::STONES_LEFT.or_built_in(|_, _, _| todo!());
    assert_eq!(stones_left(5, 3, 2), 0);
    refused("Take fewer", || stones_left(0, 1, 1));
    refused("Take fewer", || stones_left(5, u32::MAX, u32::MAX));

    let is_losing = room02::IS_LOSING.or_built_in(|_| todo!());
    assert_eq!([0, BILLION, u32::MAX].map(is_losing), [true, true, false]);
    assert_eq!(room02::PERFECT_MOVE.or_built_in(|_| todo!())(&Stones::new(BILLION + 2)), 2);
    let is_losing = room21::IS_LOSING.or_built_in(|_, _, _| todo!());
    assert!(is_losing(BILLION + 1, 3, false) && is_losing(0, 3, true) && !is_losing(0, 3, false));
    refused("Choose a limit", || is_losing(5, u32::MAX, true));

    let pick_drawer = room03::PICK_DRAWER.or_built_in(|_, _| todo!());
    assert_eq!(pick_drawer(vec![u32::MAX - 1, u32::MAX], u32::MAX), 2);
    for (counters, number) in [(vec![], 1), (vec![2, 3], 0), (vec![2, 3], 6)] {
        refused("has no counter", || pick_drawer(counters, number));
    }
    refused("1 or more", || room03::ROLL.or_built_in(|_, _| todo!())(Dice::new(1), 0));
    let chances = room04::CHANCES.or_built_in(|_| todo!());
    assert_eq!(chances(vec![u32::MAX; 2]), [0.5; 2]);
    refused("Put a counter", || chances(vec![]));
    refused("Put a counter", || chances(vec![0, 0]));
}

#[test]
fn weights_and_factors() {
    assert_eq!(room05::AFTER_MULTIPLYING.or_built_in(|_, _| todo!())(5.0, u32::MAX), 0.0);
    let wins_to_recover = room05::WINS_TO_RECOVER.or_built_in(|_, _| todo!());
    assert_eq!(wins_to_recover(1.0, -1.0), 0);
    assert_eq!(wins_to_recover(1.0, f64::MAX), 2706);
    for (weight, target) in
        [(0.0, 5.0), (-1.0, 5.0), (5e-324, 5.0), (f64::NAN, 5.0), (1.0, f64::NAN)]
    {
        refused("Give a weight above 0", || wins_to_recover(weight, target));
    }
    let break_even = room13::BREAK_EVEN.or_built_in(|_, _| todo!());
    let balance_point = room19::BALANCE_POINT.or_built_in(|_, _| todo!());
    let expected_payoff = room19::EXPECTED_PAYOFF.or_built_in(|_, _| todo!());
    for odd in [-1.0, f64::NAN, f64::INFINITY, 1e300] {
        refused("Choose a reward above 1", || break_even(odd, 0.75));
        refused("Choose a reward above 1", || break_even(1.3, odd));
        refused("no balance point", || balance_point(odd, 1.0));
        refused("not a chance", || expected_payoff(0.5, odd));
    }
}

#[test]
fn hopeless_amounts_of_work() {
    let after_games = room06::AFTER_GAMES.or_built_in(|_, _, _| todo!());
    refused("at most 1,000,000", || after_games(|weight, _| weight, u32::MAX, u32::MAX));
    let share_converged = room08::SHARE_CONVERGED.or_built_in(|_, _| todo!());
    refused("1 or more", || share_converged(1.3, 0));
    refused("at most 10,000", || share_converged(1.3, u64::MAX));
    refused("Choose a factor", || share_converged(f64::NAN, 1));
    let train = room13::TRAIN.or_built_in(|_, _, _| todo!());
    refused("at most 1,000,000", || {
        train(&mut Matchboxes::new(Hexapawn::new()), BILLION, &mut Dice::new(1))
    });
    let count_teams = room18::COUNT_TEAMS.or_built_in(|_, _| todo!());
    assert_eq!((count_teams(2, 0), count_teams(i32::MAX, 3)), ((0, 0, 0), (0, 0, 3)));
    refused("at most 10,000", || count_teams(2, BILLION.into()));
    refused("at most 1,000,000", || room29::BITES.or_built_in(|_| todo!())(vec![usize::MAX; 2]));
}

#[test]
fn numbers_that_stand_for_something() {
    let schedule = room09::MY_SCHEDULE.or_built_in(|_, _| todo!());
    assert_eq!([schedule(0, BILLION), schedule(BILLION - 1, BILLION)], [1, 30]);
    refused("Use fewer", || schedule(0, 0));
    let far = Square { column: 1, row: i32::MAX };
    assert_eq!(room10::AHEAD.or_built_in(|_, _| todo!())(far, Side::First), far);
    refused("0, 1 or 2", || room16::PAYOFF.or_built_in(|_, _, _| todo!())(i32::MAX, 1, 2));
    refused("0, 1 or 2", || room16::BEST_REPLY.or_built_in(|_, _| todo!())(-1, 2));
    refused("0, 1 or 2", || room23::ENCODE.or_built_in(|_| todo!())([usize::MAX; 9]));
    refused("0 to 19,682", || room23::DECODE.or_built_in(|_| todo!())(19_683));
}
