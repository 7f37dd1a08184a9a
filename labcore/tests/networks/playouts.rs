use crate::{contest, fidget, numbers_after, refused};
use labcore::prelude::*;
use labcore::rooms::room30 as room;

#[test]
fn more_rounds_lose_less_at_tic_tac_toe_and_win_more_at_connect_four() {
    let blocker = &connect_four_ladder()[2];
    for (rounds, openings, lost, won) in [
        (10, 1000, 0.65..0.85, 0.2..0.3),
        (100, 500, 0.14..0.32, 0.75..0.97),
        (1000, 200, 0.0..0.06, 0.93..1.01),
    ] {
        let search = Playouts::new(rounds);
        let [_, small] = contest(&TicTacToe::new(), search, Perfect, (openings, 0));
        let [large, _] = contest(&ConnectFour::new(7, 6), search, blocker, (openings, 2));
        println!("{rounds} rounds: lost {small:.3}, won {large:.3}");
        assert!(lost.contains(&small) && won.contains(&large), "{rounds}: {small}, {large}");
    }
}

#[test]
fn it_finds_the_winning_move_for_either_side_in_any_game() {
    fn finds<G: Game>(game: G) {
        let player = Playouts::new(500).into_player();
        let found = |seed| player.choose(&game, &mut Dice::new(seed)).unwrap();
        let winning = winning_moves(&game);
        assert!((0..40).all(|seed| winning.contains(&found(seed))), "{game}");
    }
    finds(Stones::new(7));
    finds(Stones::new(7).after(1));
    finds(Stones::new(7).last_loses());
    finds(Hexapawn::new().after(Hexapawn::new().moves()[0]));
    finds(NumberTree::from_text("((9 -1 70) (5 8 4) (-6 20 12))").unwrap());
}

#[test]
fn the_playouts_find_the_fork_and_promise_spends_most_on_it() {
    let board = ConnectFour::from_moves("2233").unwrap();
    let judged = room::judge_columns(|_, _| todo!(), &board);
    assert!([1.0, 4.0].contains(&numbers_after(&judged, "favour **column")[0]), "{judged}");
    let visits =
        numbers_after(&room::share_out(|_, _| todo!(), |_, _, _| todo!(), &board), "by promise:");
    assert!(visits.iter().sum::<f64>() == 700.0 && visits[1] + visits[4] > 300.0, "{visits:?}");
    assert!(visits.iter().all(|visits| *visits > 1.0), "{visits:?}");
}

#[test]
fn its_views_take_any_click_and_hopeless_requests_are_refused() {
    fidget(&room::spend(&ConnectFour::from_moves("333333").unwrap()), 40);
    fidget(&room::grow(&TicTacToe::new(), |_, _, _| todo!()), 60);
    fidget(&room::grow(&Stones::new(1), |_, _, _| todo!()), 60);
    refused("is over", || room::grow(&Stones::new(0), |_, _, _| todo!()));
    refused("is over", || room::spend(&ConnectFour::from_moves("0101010").unwrap()));
    for rounds in [0, u32::MAX] {
        refused("Choose from 1 to 200,000", || Playouts::new(rounds));
    }
}

/// How many of `seed_count` searches of `rounds` choose each column.
fn count_choices(moves: &str, rounds: u32, seed_count: u64) -> [u64; 7] {
    let (board, mut counts) = (ConnectFour::from_moves(moves).unwrap(), [0; 7]);
    let player = Playouts::new(rounds).into_player();
    for seed in 0..seed_count {
        counts[player.choose(&board, &mut Dice::new(seed)).unwrap()] += 1;
    }
    counts
}

#[test]
fn a_win_that_was_seen_is_taken_on_either_edge() {
    // Seven rounds try each column once.
    for rounds in [7, 8, 9, 15, 50] {
        assert_eq!(count_choices("010101", rounds, 200)[0], 200, "{rounds} rounds");
        assert_eq!(count_choices("656565", rounds, 200)[6], 200, "{rounds} rounds");
    }
}

#[test]
fn ties_favour_neither_side_of_a_symmetric_board() {
    for rounds in [1, 7, 8, 10, 20] {
        let counts = count_choices("", rounds, 4_000);
        let [left, right] = [&counts[..3], &counts[4..]].map(|half| half.iter().sum::<u64>());
        // The difference has a standard deviation of under 60.
        assert!(left.abs_diff(right) < 240, "{rounds} rounds: {counts:?}");
    }
}
