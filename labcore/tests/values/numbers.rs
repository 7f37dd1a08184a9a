use crate::refused;
use labcore::prelude::*;
use std::fmt;

#[track_caller]
fn shows(thing: impl Show, words: &str) {
    let text = thing.panel().to_string();
    assert!(text.contains(words), "{text}");
}

#[test]
fn a_game_that_is_over_at_the_start_is_won_without_a_move() {
    fn holds_for<G: Game>(over: G) {
        assert_eq!(play_many(&over, Chance, Perfect, 4, 1).wins(O), 4);
        let played = play_match(&over, Perfect, Chance, &mut Dice::new(1));
        assert!(played.moves().is_empty() && replay(&played).buttons().is_empty());
        shows(played, "wins");
        let board = play(&over, Chance).take_turns();
        board.click("New game").unwrap();
        assert_eq!((board.buttons(), board.games().len()), (vec!["New game".to_string()], 0));

        let mut machine = Matchboxes::new(over.clone());
        assert_eq!(machine.self_play(2).tally().wins(O), 2);
        assert_eq!(machine.train_against(Chance, O, 2).recent_win_rate(), 1.0);
        assert_eq!((machine.win_chance(X), machine.win_chance(O)), (0.0, 1.0));
        assert!(machine.how_to_beat(X).is_some() && machine.how_to_beat(O).is_none());
        assert!(machine.favourite(&over).is_none() && machine.boxes().is_empty());
        shows(machine.compare_with_minimax(X), "0 boxes");
        shows(machine.clone(), "learnt nothing");
        refused("game is over", || machine.choose(&over));
        refused("already over", || machine.curriculum(5, |_| over.clone()));

        let tree = game_tree(&over);
        ["Start", "Minimax values"].iter().for_each(|label| tree.click(label).unwrap());
        shows(tree, "A game of 0 moves");
        shows(count_tree(&over), "1 | 1 | 1 | 0 | 1");
        shows(perfect_line(&over), "game over");
        step_alpha_beta(&over).click("To the end").unwrap();
        shows(Tournament::new(&over).enter("A", Chance).enter("B", Chance).play(), "already over");
    }
    holds_for(Stones::new(0));
    holds_for(NumberGame::new(0));
}

#[test]
fn a_huge_game_can_be_drawn_and_begun_and_whatever_needs_its_end_is_refused() {
    fn holds_for<G: Game<Move = u32>>(huge: G) {
        let board = play(&huge, Chance);
        board.play(1).unwrap();
        shows(board, "Your turn");
        let board = play(&huge, Perfect);
        board.play(1).unwrap();
        shows(board, "too big to search");
        let tree = game_tree(&huge);
        ["Start", "Minimax values"].iter().for_each(|label| tree.click(label).unwrap());
        shows(tree, "too big for minimax");

        let mut machine = Matchboxes::new(huge.clone());
        shows(machine.clone(), "Box for");
        assert_eq!(machine.curriculum(100, |_| huge.clone()).tally().games(), 0);
        let too_long = "not over after 10,000 moves";
        refused(too_long, || play_match(&huge, Chance, Chance, &mut Dice::new(1)));
        refused(too_long, || play_many(&huge, Chance, Chance, 1_000_000, 1));
        refused(too_long, || machine.self_play(1_000_000));
        refused(too_long, || machine.train_against(Chance, X, 1_000_000));
        refused(too_long, || machine.curriculum(1_000_000, |_| huge.clone()));
        refused(too_long, || Tournament::new(&huge).enter("A", Chance).enter("B", Chance).play());
        refused("too big", || machine.train_against(Perfect, X, 1));
        refused("too big", || machine.win_chance(X));
        refused("too big", || machine.how_to_beat(X));
        refused("too big", || machine.compare_with_minimax(X));
        refused("too big", || count_tree(&huge));
        refused("too big", || perfect_line(&huge));
        refused("too big", || step_minimax(&huge));
        assert_eq!(machine.games(), 0);
    }
    holds_for(Stones::new(1_000_000_000));
    holds_for(Stones::new(u32::MAX).last_loses().max_take(1));
    holds_for(NumberGame::new(u32::MAX));
}

#[test]
fn no_games_give_empty_results_and_too_many_are_refused() {
    let (game, mut table) = (Stones::new(5), RateTable::new(&MoveTable::perfect()));
    let mut machine = Matchboxes::new(game);
    let tally = play_many(&game, Chance, Chance, 0, 1);
    assert_eq!(tally.win_rate(X), 0.0);
    shows(tally, "Wins in 0 games. Chance (first): 0 (0%).");
    for record in [
        machine.self_play(0),
        machine.train_against(Chance, X, 0),
        machine.curriculum(0, |_| game),
        table.train_against(Chance, X, 0),
    ] {
        assert_eq!((record.tally().games(), record.recent_win_rate()), (0, 0.0));
        shows(record, "has no points");
    }
    let mut team = Partners::new(&PayoffTable::teamwork(2));
    team.play(0);
    shows(team.clone(), "Effort 0 33%");
    refused("needs 500 rounds", || team.diagnosis());

    refused("at most 10,000,000", || play_many(&game, Chance, Chance, u32::MAX, 1));
    refused("at most 10,000,000", || machine.train_against(Chance, X, u32::MAX));
    refused("at most 10,000,000", || table.train_against(Chance, X, u32::MAX));
    refused("at most 100,000,000", || machine.curriculum(u32::MAX, |_| game));
    refused("2,000,000 or fewer", || team.play(u32::MAX));
    for chance in [-0.1, 1.1, f64::NAN] {
        refused("from 0.0 to 1.0", || table.clone().explore(chance));
    }
}

#[test]
fn whatever_a_rule_returns_the_chances_add_up_or_the_rule_is_refused() {
    let game = Stones::new(6);
    let odd = [0.0, -0.0, -1.0, f64::MIN, f64::MAX, 1e300, 5e-324, 1.0];
    for (won, lost) in odd.into_iter().flat_map(|won| odd.map(|lost| (won, lost))) {
        let mut machine = Matchboxes::new(game).rule(move |_, did| if did { won } else { lost });
        machine.self_play(50);
        let mut team = Partners::new(&PayoffTable::teamwork(2))
            .rule(move |_, payoff| if payoff > 0.0 { won } else { lost });
        team.play(50);
        let chances = machine.chances(&game).into_iter().map(|(_, chance)| chance);
        for total in [chances.sum::<f64>(), team.chances(X).iter().sum()] {
            assert!((total - 1.0).abs() < 1e-12, "{won}, {lost}: {total}");
        }
        let shown = format!("{} {}", machine.show_boxes(&[game]), team.panel());
        assert!(!shown.contains("NaN") && !shown.contains("inf"), "{shown}");
    }
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let mut machine = Matchboxes::new(game).rule(move |_, _| bad);
        refused("ordinary number", || machine.self_play(1));
        refused("ordinary number", || machine.train_against(Chance, X, 1));
        refused("ordinary number", || machine.curriculum(9, |_| game));
        refused("ordinary number", || play_many(&game, &machine, Chance, 1, 1));
        let board = play(&Stones::new(2), &machine);
        board.play(1).unwrap();
        shows(board, "ordinary number");
        assert_eq!((machine.games(), machine.chance(&game, 1)), (0, 1.0 / 3.0));
        let mut team = Partners::new(&PayoffTable::teamwork(2)).rule(move |_, _| bad);
        refused("division by zero", || team.play(1));
    }
}

#[test]
fn at_an_empty_box_menace_resigns_and_everything_says_so() {
    let (start, mut menace) = (TicTacToe::new(), Matchboxes::menace());
    for moves in [[0, 3, 1, 4, 8, 5], [1, 3, 0, 4, 8, 5], [4, 0, 3, 1, 8, 2]] {
        let mut lost = Match::new(&start);
        moves.into_iter().for_each(|cell| lost.play(cell).unwrap());
        (0..4).for_each(|_| menace.learn_as(&lost, X));
    }
    assert!(menace.chances(&start).iter().all(|(_, chance)| *chance == 0.0));
    assert_eq!((menace.favourite(&start), menace.win_chance(X)), (None, 0.0));
    refused("box is empty", || menace.choose(&start));
    shows(menace.show_boxes(&[start]), "Cell 0: 0 (0%)");
    shows(menace.how_to_beat(X).unwrap(), "resigns");
    let board = play(&start, &menace).opponent_starts();
    assert_eq!(board.position(), start);
    shows(board, "(the machine resigns)");
    for tally in [
        play_many(&start, menace.heaviest(), Chance, 3, 1),
        menace.train_against(Chance, X, 3).tally(),
        menace.self_play(3).tally(),
        menace.curriculum(3, |_| start).tally(),
    ] {
        assert_eq!((tally.wins(O), tally.forfeits()), (3, 3));
    }
}

#[test]
fn a_box_of_a_thousand_drawers_is_drawn_by_its_heaviest_and_the_one_in_use() {
    let game = Stones::new(1000).max_take(1000);
    let (mut machine, mut won) = (Matchboxes::new(game), Match::new(&game));
    won.play(1000).unwrap();
    machine.learn(&won);
    shows(machine.show_boxes(&[game]), "Take 19: 1.00 (<1%), Take 1000: 1.30 (<1%), and 980 other");
    let board = play(&game, &machine).opponent_starts();
    let taken = 1000 - board.position().left();
    assert!((20..1000).contains(&taken));
    let refusal = board.click("Take 0").unwrap_err().to_string();
    assert!(refusal.ends_with("or another from `buttons()`.") && refusal.len() < 300, "{refusal}");
    shows(board, &format!("Take {taken}: 1.00"));
}

#[test]
fn a_game_with_no_moves_and_no_outcome_is_blamed_and_not_its_players() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Stuck;
    impl Game for Stuck {
        type Move = u32;
        fn moves(&self) -> Vec<u32> {
            Vec::new()
        }
        fn after(&self, _: u32) -> Stuck {
            Stuck
        }
        fn to_move(&self) -> Side {
            X
        }
        fn outcome(&self) -> Option<Outcome> {
            None
        }
    }
    impl fmt::Display for Stuck {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("stuck")
        }
    }
    let cause = "no moves and no outcome";
    refused(cause, || play_many(&Stuck, Chance, Chance, 1, 1));
    refused(cause, || play_many(&Stuck, |_: &Stuck| 1, Chance, 1, 1));
    refused(cause, || Matchboxes::new(Stuck).self_play(1));
}

#[test]
fn a_chart_of_any_numbers_can_be_drawn() {
    shows(Chart::new("", "", ""), "nothing on it");
    shows(Chart::new("", "", "").line_of("Lost", &[f64::NAN; 3]), "Lost has no points");
    shows(Chart::new("", "", "").bars("Many", &[1.0; 600]), "Many (the first 500 of 600)");
    let crowded = (0..40)
        .fold(Chart::new("", "", ""), |chart, _| chart.line_of(&"wide".repeat(20), &[1.0, 2.0]));
    shows(crowded.clone(), "goes from 1 to 2");
    refused("room for 40", || crowded.line_of("one more", &[1.0]));

    let sizes = [
        0.0,
        5e-324,
        1e-300,
        1e-140,
        1e-17,
        1e-9,
        0.3,
        1.0,
        1.0 + 1e-9,
        1e15,
        1e15 + 2.0,
        1e149,
        f64::MAX,
        f64::INFINITY,
        f64::NAN,
    ];
    let mut dice = Dice::new(1);
    for case in 0..1500 {
        let mut number = || dice.pick(&sizes) * dice.pick(&[1.0, -1.0]);
        let points: Vec<(f64, f64)> = (0..case % 4).map(|_| (number(), number())).collect();
        let chart = Chart::new("Odd", "x", "y").line("a", &points).line("b", &points);
        let chart = match case % 5 {
            0 => chart.percent(),
            1 => chart.guide("g", number()),
            2 => chart.categories(&["one"]).bars("c", &[number(), number()]),
            _ => chart,
        };
        let shown = chart.panel().to_string();
        assert!(!shown.contains("NaN") && !shown.contains("inf"), "{chart:?}");
    }
}

#[test]
fn odd_payoff_tables_work_or_are_refused() {
    let one = |payoff: f64| PayoffTable::new(&["Only"], &["Only"], &[[(payoff, -payoff)]]);
    for payoff in [f64::NAN, f64::INFINITY, 1e7] {
        shows(one(payoff), "-1,000,000 to 1,000,000");
    }
    shows(PayoffTable::new(&[], &[], &[[(0, 0); 0]; 0]), "1 to 6 choices");
    shows(PayoffTable::new(&["A"], &["A", "B"], &[[(0, 0)]]), "1×2 table");
    let long = PayoffTable::new(&[&"long".repeat(1000)], &["A"], &[[(0, 0)]]).unwrap_err();
    assert!(long.to_string().contains("1 to 14") && long.to_string().len() < 200);
    let bars = [i32::MIN, 0, i32::MAX].map(PayoffTable::teamwork);
    for table in [0.0, 1e6, 5e-324].map(|payoff| one(payoff).unwrap()).iter().chain(&bars) {
        assert_eq!(table.pure_equilibria(), [(0, 0)]);
        explore_table(table).click("Equilibria").unwrap();
        let mut team = Partners::new(table);
        team.play(2_000);
        assert!(team.settled_on().is_some() && !team.panel().to_string().contains("NaN"));
        refused("no cell", || table.best_replies(X, usize::MAX));
        refused("add up to 1", || table.expected(&[f64::NAN], &[1.0]));
    }
}

#[test]
fn boards_and_trees_of_impossible_sizes_are_refused() {
    for (columns, rows) in [(0, 0), (100, 100), (3, 2), (259, 3), (u32::MAX, 3)] {
        refused("1 to 6 columns", || Hexapawn::with_size(columns, rows));
    }
    for (branches, depth) in [(0, 1), (1001, 1), (1, 21), (1000, 20), (u32::MAX, u32::MAX)] {
        refused("1 to 1,000 branches", || NumberTree::random(branches, depth, 1));
    }
    shows(NumberTree::from_text(&format!("({})", "1 ".repeat(1001))), "1,000 branches");
    shows(NumberTree::from_text(&"(".repeat(100_000)), "20 deep");
    let far = Square { column: i32::MIN, row: i32::MAX };
    assert_eq!(Hexapawn::new().look_at(far), Seen::OffBoard);
    shows(Hexapawn::new().play(PawnMove { from: far, to: far }), "not a legal move");
    shows(TicTacToe::new().play(usize::MAX), "not a legal move");
    shows(TicTacToe::from_index(usize::MAX), "up to 19,682");
    refused("no entry", || MoveTable::perfect().next(usize::MAX));
    refused("list is empty", || Dice::new(1).pick(&[0; 0]));
}
