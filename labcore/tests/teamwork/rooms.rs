use labcore::prelude::*;
use labcore::rooms::{room16, room17, room18, room19, room20};

#[test]
fn equilibria_may_come_in_any_order_but_not_twice() {
    fn backwards(bar: i32) -> Vec<(i32, i32)> {
        let pairs = PayoffTable::teamwork(bar).pure_equilibria();
        pairs.into_iter().rev().map(|(a, b)| (a as i32, b as i32)).collect()
    }
    assert!(room16::EQUILIBRIA.check(backwards).passed());
    assert!(!room16::EQUILIBRIA.check(|bar| backwards(bar).repeat(2)).passed());
}

#[test]
fn the_diagnosis_check_minds_both_boundaries() {
    fn diagnose(collapsed: bool, unfair: bool) -> Diagnosis {
        match (collapsed, unfair) {
            (true, _) => Diagnosis::Collapse,
            (_, true) => Diagnosis::Unfair,
            _ => Diagnosis::Fair,
        }
    }
    let passes = |answer| room17::DIAGNOSE.check(answer).passed();
    assert!(passes(|rate, a, b| diagnose(rate < 0.5, a >= b + 0.5 || b >= a + 0.5)));
    assert!(!passes(|rate, a, b| diagnose(rate <= 0.5, (a - b).abs() >= 0.5)));
    assert!(!passes(|rate, a, b| diagnose(rate < 0.5, (a - b).abs() > 0.5)));
}

#[test]
fn the_conclusion_waits_for_a_run_at_each_new_bar() {
    let conclusion = room18::conclusion();
    for bar in [2, 3, 3, 4] {
        assert!(conclusion.to_string().contains("Not yet"));
        let view = room18::watch(bar);
        view.click("One round").unwrap();
        assert!(conclusion.to_string().contains("Not yet"));
        view.click("Jump to round 500").unwrap();
    }
    let shown = conclusion.to_string();
    assert!(shown.contains("at a bar of 4, 0 fair, 0 unfair and 1 collapsed"), "{shown}");
}

#[test]
fn the_copier_follows_the_slider_and_the_favourite() {
    let copier = room19::copier();
    for (percent, payoff) in [(0.0, "0.000"), (50.0, "0.750"), (80.0, "0.480"), (100.0, "0.000")] {
        copier.slide("How often you insist", percent).unwrap();
        assert!(copier.to_string().contains(&format!("each get **{payoff}**")), "{copier}");
    }
    copier.click("Go out 100 times").unwrap();
    assert!(copier.to_string().contains("you averaged 0.00, and the machine 0.00"));
    copier.click("I prefer the football").unwrap();
    assert!(copier.to_string().contains("Together at the football on 0% of evenings"));
}

#[test]
fn guesses_score_by_their_band_and_unlock_the_exact_figure() {
    let machines = room19::two_machines();
    machines.click("Watch").unwrap();
    assert!(machines.to_string().contains("settled") && !machines.to_string().contains("67%"));
    let guess = room19::guess();
    let bands = [(0, [49, 81]), (5, [50, 59]), (5, [73, 80]), (10, [60, 65]), (10, [68, 72])];
    for (points, percents) in bands.into_iter().chain([(15, [66, 67])]) {
        for percent in percents {
            guess.slide("Your guess", percent.into()).unwrap();
            guess.click("That is my guess").unwrap();
            assert!(guess.to_string().contains(&format!("**{points} points** for {percent}%")));
        }
    }
    assert!(guess.to_string().contains("Your first guess, 49%, scored 0."));
    assert!(machines.to_string().contains("Both now insist 67%"));
}

#[test]
fn the_balance_point_may_be_found_by_algebra_or_by_a_coarse_search() {
    fn search(favourite: f64, other: f64) -> f64 {
        let mut chances = (0..=100).map(|percent| f64::from(percent) / 100.0);
        chances.find(|p| favourite * (1.0 - p) < other * p).unwrap()
    }
    assert!(room19::BALANCE_POINT.check(search).passed());
    assert!(room19::BALANCE_POINT.check(|mine, other| mine / (mine + other)).passed());
    assert!(!room19::BALANCE_POINT.check(|_, _| 2.0 / 3.0).passed());
    assert!(crate::refusal(|| room19::try_it_out(search, 80.0, 0.5)).contains("80% is 0.8"));
}

#[test]
fn the_three_pictures_show_what_they_claim_for_many_seeds() {
    for seed in (0..40).chain([u64::MAX]) {
        assert!(room20::one_weight_dominates(seed).to_string().contains("far behind"));
        assert!(room20::weights_stay_spread(seed).to_string().contains("ended at 67% and 67%"));
        let pair = room20::it_depends_on_the_other(seed).to_string();
        assert!(pair.contains("came to give 0") && pair.contains("came to give 2"));
    }
}
