//! A replayed cell run gets its original results from checkpoints, without playing again.

use labcore::kit::sandbox::{begin_run, put_checkpoint, take_checkpoint_changes};
use labcore::prelude::*;
use labcore::rooms::room33::Pupil;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Calls of the student's functions below.
static CALL_COUNT: AtomicU64 = AtomicU64::new(0);

/// The current run is global to the process, so the tests take turns.
fn lock_host() -> MutexGuard<'static, ()> {
    static HOST: Mutex<()> = Mutex::new(());
    let guard = HOST.lock().unwrap_or_else(PoisonError::into_inner);
    take_changes();
    guard
}

fn take_changes() -> BTreeMap<String, Option<String>> {
    serde_json::from_str(&take_checkpoint_changes()).unwrap()
}

/// Returns the result of `cell`, and how many calls of the student's functions it made.
fn run_cell<T>(run_id: &str, cell: impl FnOnce() -> T) -> (T, u64) {
    begin_run(run_id);
    CALL_COUNT.store(0, Relaxed);
    (cell(), CALL_COUNT.load(Relaxed))
}

fn count_call() {
    // The delay makes the work worth a checkpoint on any computer.
    if CALL_COUNT.fetch_add(1, Relaxed).is_multiple_of(50) {
        std::thread::sleep(std::time::Duration::from_millis(3));
    }
}

fn counted_rule(weight: f64, won: bool) -> f64 {
    count_call();
    weight * if won { 1.3 } else { 0.75 }
}

fn counted_player(game: &TicTacToe, dice: &mut Dice) -> usize {
    count_call();
    dice.pick(&game.moves())
}

fn counted_self_play(brain: &Brain, dice: &mut Dice) -> Vec<Lesson> {
    count_call();
    let (mut board, mut thoughts) = (ConnectFour::new(7, 6), Vec::new());
    while board.outcome().is_none() {
        let thought = brain.think(&board);
        board = board.after(thought.pick(dice));
        thoughts.push(thought);
    }
    let outcome = board.outcome().unwrap();
    thoughts.iter().map(|thought| thought.lesson(outcome.score(thought.side()))).collect()
}

fn describe_machine(machine: &Matchboxes<TicTacToe>) -> impl Debug + PartialEq + use<> {
    let describe_box = |label| (label, machine.weights(&label), machine.visits(&label));
    let boxes: Vec<_> = machine.boxes().into_iter().map(describe_box).collect();
    let mut copy = machine.copy();
    let next_moves: Vec<_> = (0..20).map(|_| copy.choose(&TicTacToe::new())).collect();
    (machine.games(), boxes, next_moves)
}

#[test]
fn every_kind_of_training_is_loaded_exactly_and_only_by_its_own_run() {
    let _host = lock_host();
    for seed in 0..4 {
        let cell = || {
            let mut machine = Matchboxes::new(TicTacToe::new()).rule(counted_rule).seed(seed);
            machine = if seed & 1 == 0 { machine } else { machine.merge_symmetric() };
            machine = if seed & 2 == 0 { machine } else { machine.learn_from_both() };
            let records = [
                machine.self_play(60),
                machine.train_against(Chance, O, 60),
                machine.curriculum(400, |used| TicTacToe::new().after(used as usize % 9)),
                machine.self_play(60),
            ];
            (records, describe_machine(&machine))
        };
        let (expected, call_count) = run_cell(&format!("training{seed}"), cell);
        let (replayed, replay_call_count) = run_cell(&format!("training{seed}"), cell);
        assert_eq!((&replayed, replay_call_count), (&expected, 0));
        assert_eq!(run_cell(&format!("other{seed}"), cell), (expected, call_count));
    }
}

#[test]
fn a_corrupt_checkpoint_is_computed_again() {
    let _host = lock_host();
    let cell = || {
        let mut machine = Matchboxes::new(TicTacToe::new()).rule(counted_rule);
        machine.self_play(60);
        describe_machine(&machine)
    };
    let expected = run_cell("corrupt", cell);
    let (key, text) = take_changes().pop_first().unwrap();
    let text = text.unwrap();
    for corrupt in
        [&text[..text.len() / 2], &text.replace("\"changed_boxes\":[[0,", "\"changed_boxes\":[[1,")]
    {
        put_checkpoint(&key, corrupt);
        assert_eq!(run_cell("corrupt", cell), expected);
    }
}

#[test]
fn an_opponent_that_learns_also_learns_in_a_replay() {
    let _host = lock_host();
    let cell = || {
        let rival = Matchboxes::new(TicTacToe::new()).rule(counted_rule);
        Matchboxes::new(TicTacToe::new()).train_against(&rival, X, 60);
        play_many(&TicTacToe::new(), Chance, &rival, 60, 1);
        describe_machine(&rival)
    };
    assert_eq!(run_cell("rival", cell), run_cell("rival", cell));
}

#[test]
fn tallies_tournaments_and_teams_are_loaded() {
    let _host = lock_host();
    let cell = || {
        let tournament = Tournament::new(&TicTacToe::new())
            .enter("Counted", counted_player)
            .enter("Illegal", |_: &TicTacToe| 9);
        let mut team = Partners::new(&PayoffTable::teamwork(2)).rule(|weight, payoff| {
            count_call();
            weight + payoff.max(0.0)
        });
        team.play(5_000);
        (tournament.play().unwrap().games(), team.chances(X), team.rounds())
    };
    let (expected, _) = run_cell("tournament", cell);
    assert_eq!(run_cell("tournament", cell), (expected, 0));

    let cell = || play_many(&TicTacToe::new(), counted_player, Chance, 100, 1);
    let (expected, _) = run_cell("tally", cell);
    // The one call is the test for `todo!()`.
    assert_eq!(run_cell("tally", cell), (expected, 1));
}

#[test]
fn a_pupil_is_restored_from_few_checkpoints_and_trains_on_identically() {
    let _host = lock_host();
    let train = || {
        let pupil = Pupil::new(counted_self_play, 1);
        pupil.train(100);
        let early = pupil.brain();
        (0..4).for_each(|_| pupil.train(50));
        (pupil, early)
    };
    let ((original, expected_early), first_call_count) = run_cell("pupil", train);
    let stored = take_changes().into_iter().filter(|(_, text)| text.is_some());
    assert_eq!(stored.filter(|(key, _)| key.contains("learner")).count(), 2);

    let ((restored, early), call_count) = run_cell("pupil", train);
    assert_eq!(call_count, first_call_count - 300);
    assert!(early == expected_early && restored.games() == 300);
    let ((), call_count) = run_cell("pupil2", || restored.train(50));
    original.train(50);
    assert!(call_count == 50 && restored.brain() == original.brain());
}

#[test]
fn a_stopped_cell_leaves_the_state_before_it_loadable() {
    let _host = lock_host();
    let train = || {
        let pupil = Pupil::new(counted_self_play, 2);
        pupil.train(100);
        pupil
    };
    let (pupil, _) = run_cell("kept", train);
    run_cell("stopped", || (0..3).for_each(|_| pupil.train(50)));
    let (expected, _) = run_cell("reference", || train().brain());
    let (restored, _) = run_cell("kept", train);
    assert!(run_cell("next", || restored.brain()) == (expected, 0));
}

#[test]
fn saving_over_another_trained_machine_keeps_that_one() {
    let _host = lock_host();
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("mine.json");
    let load_games =
        |name| Matchboxes::<Stones>::load(directory.path().join(name)).unwrap().games();
    let mut trained = Matchboxes::new(Stones::new(6));
    for games in [0, 100, 0, 100] {
        trained.self_play(games);
        trained.save(&path).unwrap();
    }
    assert_eq!(directory.path().read_dir().unwrap().count(), 1);
    for _ in 0..2 {
        trained.save(&path).unwrap();
        Matchboxes::new(Stones::new(6)).save(&path).unwrap();
    }
    assert_eq!(directory.path().read_dir().unwrap().count(), 2);
    assert_eq!((load_games("mine.json"), load_games("mine.earlier-1.json")), (0, 200));
}
