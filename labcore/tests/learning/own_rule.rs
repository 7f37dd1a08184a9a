//! Room 06.

use labcore::prelude::*;
use labcore::rooms::room06 as room;

type Rule = fn(f64, bool) -> f64;

#[test]
fn the_prediction_opens_after_six_games_and_the_conclusion_after_seven() {
    let machine = Matchboxes::new(Stones::new(6)).learn_from_both();
    let board = room::board(&machine);
    let (prediction, conclusion) = (room::predict(&machine), room::conclusion(&machine));
    for games in 1..=7 {
        while board.position().outcome().is_none() {
            board.play((board.position().left() % 4).max(1)).unwrap();
        }
        assert_eq!(prediction.buttons().is_empty(), games < 6);
        assert_eq!(conclusion.to_string().contains("reinforcement learning"), games == 7);
        board.new_game();
    }
    let moves: usize = board.games().iter().map(|played| played.moves().len()).sum();
    let lessons: u64 = (1..=6).map(|pile| machine.visits(&Stones::new(pile))).sum();
    assert_eq!(lessons, moves as u64, "it learns from both players' moves");
    assert!(board.games().iter().all(|played| played.turns()[0].side != board.your_side()));
}

#[test]
fn every_sensible_rule_passes_and_no_other() {
    let rules: [(Rule, bool); 9] = [
        (|weight, won| if won { weight + 2.0 } else { weight / 2.0 }, true),
        (|weight, won| if won { weight + 1.0 } else { weight }, true),
        (|weight, won| if won { weight } else { weight * 0.1 }, true),
        (|weight, won| if won { (weight + 1.0).min(9.0) } else { (weight - 1.0).max(0.1) }, true),
        (|weight, _| weight, false),
        (|weight, won| if won { weight + 0.1 } else { weight - 0.1 }, false),
        (|weight, won| if won { weight * 0.75 } else { weight * 1.3 }, false),
        (|weight, won| if won { weight * weight + 1.0 } else { weight / 2.0 }, false),
        (|_, _| f64::NAN, false),
    ];
    for (number, (rule, sensible)) in rules.into_iter().enumerate() {
        let check = room::MY_RULE.check(rule);
        assert_eq!(check.passed(), sensible, "rule {number}: {check}");
    }
}

#[test]
fn losing_to_the_perfect_player_teaches_the_right_move() {
    let chart =
        room::race(|weight, won| if won { weight + 1.0 } else { weight }).panel().to_string();
    println!("{chart}");
    let end = chart.rsplit(" to ").next().unwrap().trim_end_matches(['%', '.']);
    assert!(
        chart.contains("your rule goes from 33.3%") && end.parse::<f64>().unwrap() > 95.0,
        "{chart}"
    );
}
