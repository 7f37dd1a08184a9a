//! Views say what is true now, answers are whole, and checks blame the right thing.

use labcore::prelude::*;
use labcore::rooms::*;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[track_caller]
fn has(shown: impl fmt::Display, words: &str) {
    let shown = shown.to_string();
    assert!(shown.contains(words), "no {words:?} in:\n{shown}");
}

#[test]
fn room_06s_conclusion_follows_the_machine_that_it_is_about() {
    let mut machine = Matchboxes::new(Stones::new(6));
    let conclusion = room06::conclusion(&machine);
    for games in [7, 2] {
        machine.self_play(games);
        has(&conclusion, &format!("After {} games", machine.games()));
    }
    has(room06::conclusion(&Matchboxes::new(Stones::new(6))), "So far: 0 of 7");
}

#[test]
fn room_18_counts_each_team_once_whenever_its_conclusion_was_opened() {
    let conclusion = room18::conclusion();
    room18::watch(3).click("Jump to round 500").unwrap();
    for _ in 0..2 {
        let watch = room18::watch(4);
        for _ in 0..10 {
            watch.click("Jump to round 500").unwrap();
            has(&conclusion, "What raising the bar does");
            watch.click("New team").unwrap();
        }
        let shown = conclusion.to_string();
        let at_four = shown.split("at a bar of 4,").nth(1).unwrap().lines().next().unwrap();
        assert_eq!(at_four.split(' ').filter_map(|word| word.parse::<u32>().ok()).sum::<u32>(), 10);
    }
}

#[test]
fn room_22s_sheet_and_its_charts_follow_recalculate() {
    let mut sheet = room22::Sheet::new(Default::default(), Default::default(), 1);
    (0..100).for_each(|_| sheet.fill_down());
    let (grid, chart, copy) = (sheet.explore(), sheet.live_chart(), sheet.clone());
    grid.click("Recalculate").unwrap();
    assert_ne!(sheet.win_rate(), copy.win_rate());
    has(&grid, &format!("won {:.0} of 100", 100.0 * sheet.win_rate()));
    assert_eq!(chart.to_string(), sheet.chart().panel().to_string());
    assert_ne!(chart.to_string(), copy.chart().panel().to_string());
}

#[test]
fn unfolding_everything_finds_every_game_however_deep() {
    for (pile, games) in [(4, 7), (5, 13), (6, 24), (7, 44)] {
        let tree = game_tree(&Stones::new(pile));
        tree.click("Unfold everything").unwrap();
        has(
            &tree,
            &format!("{games} games in all: shortest {}, longest {pile}.", pile.div_ceil(3)),
        );
    }
    let too_big = game_tree(&Stones::new(12));
    too_big.click("Unfold everything").unwrap();
    has(&too_big, "found so far");
}

/// Two positions. The second leads back to the first, or else has no moves and no outcome.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Faulty {
    is_second: bool,
    circles: bool,
}

impl Game for Faulty {
    type Move = u8;
    fn moves(&self) -> Vec<u8> {
        if self.is_second && !self.circles { vec![] } else { vec![0] }
    }
    fn after(&self, _: u8) -> Faulty {
        Faulty { is_second: !self.is_second, ..*self }
    }
    fn to_move(&self) -> Side {
        if self.is_second { O } else { X }
    }
    fn outcome(&self) -> Option<Outcome> {
        None
    }
}

impl fmt::Display for Faulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.is_second)
    }
}

#[test]
fn every_search_names_the_mistake_in_a_faulty_game() {
    let searches: [fn(&Faulty) -> String; 9] = [
        |game| format!("{:?}", minimax(game)),
        |game| format!("{:?}", alpha_beta(game)),
        |game| format!("{:?}", count_tree(game)),
        |game| format!("{:?}", winning_moves(game)),
        |game| format!("{:?}", perfect_line(game).moves()),
        |game| step_minimax(game).to_string(),
        |game| Matchboxes::new(game.clone()).win_chance(X).to_string(),
        |game| Matchboxes::new(game.clone()).win_chance(O).to_string(),
        |game| {
            let tree = game_tree(game);
            tree.click("Minimax values").unwrap();
            tree.to_string()
        },
    ];
    for (circles, mistake) in [(false, "no moves and no outcome"), (true, "can go on for ever")] {
        for search in searches {
            let said =
                catch_unwind(AssertUnwindSafe(|| search(&Faulty { is_second: false, circles })));
            has(said.unwrap_or_else(|panic| *panic.downcast::<String>().unwrap()), mistake);
        }
    }
}

#[test]
fn weights_are_in_proportion_to_chances_however_long_a_machine_trains() {
    for seed in 0..5 {
        let mut machine = Matchboxes::new(Stones::new(10)).seed(seed);
        machine.self_play(20_000);
        for game in (1..=10).map(Stones::new) {
            let weights = machine.weights(&game);
            let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
            for ((_, weight), (_, chance)) in weights.iter().zip(machine.chances(&game)) {
                assert!((weight / total - chance).abs() < 1e-9, "{game}: {weights:?}");
            }
        }
    }
}

#[test]
fn checks_name_the_real_mistake() {
    let counts_for_ever = |_, _| {
        let mut wins = u32::MAX - 9;
        loop {
            wins += std::hint::black_box(1);
            std::hint::black_box(wins);
        }
    };
    has(room05::WINS_TO_RECOVER.check(counts_for_ever), "the loop never ends");
    has(
        room06::MY_RULE.check(|weight, won| if won { weight * 2.0 } else { weight - 0.001 }),
        "run dry",
    );
    assert!(room06::MY_RULE.check(|weight, won| weight * if won { 1.01 } else { 0.01 }).passed());
    has(room09::CAN_WIN.check(|pile| !pile.is_multiple_of(4)), "a rule that you knew");
    let never_stores =
        |game: &room25::AnyGame| if game.outcome().is_some() { game.utility() } else { i32::MIN };
    has(room25::MINIMAX_VALUE.check(never_stores), "best = best.max(value);");
}

#[test]
fn a_damaged_machine_can_be_made_again_and_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (file, machine) = (folder.path().join("mine.json"), Matchboxes::new(Stones::new(6)));
    for (number, damaged) in [(1, "{\"format\": \"matchbox-lab mach"), (2, "oops")] {
        std::fs::write(&file, damaged).unwrap();
        machine.save(&file).unwrap();
        assert!(Matchboxes::<Stones>::load(&file).is_ok());
        let kept = folder.path().join(format!("mine.damaged-{number}.json"));
        assert_eq!(std::fs::read_to_string(kept).unwrap(), damaged);
    }
}

#[test]
fn a_changed_bet_says_that_the_first_one_counts() {
    let bet = room14::bet();
    bet.click("About three quarters").unwrap();
    has(&bet, "Your bet is placed");
    bet.click("None").unwrap();
    has(&bet, "“About three quarters” is the one that counts");
}

#[test]
fn each_seed_of_room_20_gives_teams_of_its_own() {
    let pictures = (0..8).map(|seed| room20::it_depends_on_the_other(seed).to_string());
    assert_eq!(pictures.collect::<std::collections::HashSet<_>>().len(), 8);
}

#[test]
fn a_stepper_names_the_best_move_as_its_picture_does() {
    for steps in [step_minimax(&room25::tree()), step_alpha_beta(&room25::tree())] {
        steps.click("To the end").unwrap();
        has(steps, "from the top, to **C**");
    }
}
