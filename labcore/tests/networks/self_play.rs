use crate::{contest, refused};
use labcore::prelude::*;
use labcore::rooms::room33::{Pupil, SELF_PLAY};

#[test]
fn a_short_training_makes_a_winner_whatever_the_seed() {
    for seed in 0..5 {
        let pupil = Pupil::new(SELF_PLAY.built_in, seed);
        let won = || {
            contest(&ConnectFour::new(7, 6), pupil.brain().player(), Playouts::new(50), (40, 2))[0]
        };
        let before = won();
        pupil.train(600);
        let after = won();
        println!("seed {seed}: {before} and then {after}");
        assert!(after > 0.65 && after > before + 0.15, "seed {seed}: {before} and then {after}");
    }
}

#[test]
fn its_hunch_learns_the_rooms_win_and_not_the_one_at_the_edge() {
    let [middle, edge] = ["334425", "010101"].map(|moves| ConnectFour::from_moves(moves).unwrap());
    // `claims.rs` covers seed 1, which is the notebook's.
    for seed in 2..=4 {
        let pupil = Pupil::new(SELF_PLAY.built_in, seed);
        let newborn = pupil.brain().think(&middle);
        assert!(newborn.hunch(1) < 0.2 && newborn.visits(1) > 25, "seed {seed}");
        pupil.train(4_000);
        assert!(pupil.brain().think(&middle).hunch(1) > 0.5, "seed {seed}");
        assert!(pupil.brain().think(&edge).hunch(0) < 0.3, "seed {seed}");
    }
}

#[test]
fn a_seed_trains_one_network_however_the_games_are_asked_for() {
    let [at_once, in_parts, other] = [1, 1, 2].map(|seed| Pupil::new(SELF_PLAY.built_in, seed));
    at_once.train(100);
    other.train(100);
    (0..2).for_each(|_| in_parts.train(50));
    assert!(at_once.brain() == in_parts.brain() && at_once.brain() != other.brain());
}

#[test]
fn each_generation_can_be_watched_and_played() {
    let pupil = Pupil::new(SELF_PLAY.built_in, 1);
    let (watch, board) = (pupil.watch(), pupil.challenge());
    assert_eq!(board.buttons(), ["0 games"]);
    pupil.train(250);
    board.click("250 games").unwrap();
    board.click("Column 3").unwrap();
    assert!(board.to_string().contains("The network: Column"), "{board}");
    watch.click("Train to 4,000 games").unwrap();
    watch.click("Pause").unwrap();
    assert!(watch.to_string().contains("against 50 rounds goes from"), "{watch}");
    assert_eq!(pupil.games(), 250);
}

#[test]
fn what_it_cannot_think_about_is_refused() {
    let brain = Brain::new(1);
    refused("one size of board", || brain.think(&ConnectFour::new(5, 4)));
    refused("is over", || brain.think(&ConnectFour::from_moves("0101010").unwrap()));
    refused("at most 100,000", || Pupil::new(SELF_PLAY.built_in, 1).train(u32::MAX));
    refused("no network", || Network::new(usize::MAX, 2, 2, 1));
    refused("counted from 0", || Network::new(2, 2, 2, 1).guess(&[2], &[0]));
}
