//! Room 05.

use labcore::prelude::*;
use labcore::rooms::room05 as room;

#[test]
fn the_fifth_loss_empties_the_best_drawer_and_multiplying_keeps_it() {
    let view = room::five_losses();
    for left in (0..5).rev() {
        assert!(!view.to_string().contains("run dry"));
        view.click("Play the losing game").unwrap();
        assert!(view.to_string().contains(&format!("6 stones. Take 1: 5 ({}", percent(5, left))));
    }
    let shown = view.to_string();
    assert!(shown.contains("Take 2: 0 (0%)") && shown.contains("Take 2: 1.19 (11%)"), "{shown}");
    assert_eq!(view.buttons(), ["Start again"]);
}

fn percent(counters: u32, in_best_drawer: u32) -> String {
    format!("{:.0}%", 100.0 * f64::from(counters) / f64::from(10 + in_best_drawer))
}

#[test]
fn an_empty_drawer_stays_empty_against_chance() {
    let start = Stones::new(6);
    let mut lost = Match::new(&start);
    [2, 1, 1, 2].into_iter().for_each(|take| lost.play(take).unwrap());
    let still_dry = (0..200).filter(|seed| {
        let mut machine = Matchboxes::new(start).counters(5).seed(*seed);
        (0..5).for_each(|_| machine.learn_as(&lost, Side::First));
        machine.train_against(Chance, Side::First, 100);
        machine.chance(&start, 2) == 0.0
    });
    // The rest emptied the whole box, which was then filled as new.
    assert!(still_dry.count() >= 190);
}

#[test]
fn fewer_counters_run_dry_more_often_and_multiplying_never_does() {
    let shown = room::unscripted();
    println!("{shown}");
    let [one, five, multiplying] = super::bold_numbers(&shown)[..] else { panic!("{shown}") };
    assert!(one > 30.0 && five < one / 3.0 && multiplying == 0.0, "{shown}");
}

#[test]
fn six_wins_undo_five_losses() {
    let table = room::comebacks(|_, _| todo!()).to_string();
    assert!(table.contains("5 | **never picked again** | 1.187 | 6 wins"), "{table}");
}
