//! What the notebooks of rooms 30 to 34 claim, on the very seeds and arguments that they print.

use crate::{contest, numbers_after};
use labcore::prelude::*;
use labcore::rooms::{room30, room32, room33, room34};

/// Fails if notebook `name` no longer has each of `excerpts`: the code and claims under test.
#[track_caller]
fn assert_notebook_contains(name: &str, excerpts: &[&str]) {
    let path = format!("{}/../notebooks/{name}.ipynb", env!("CARGO_MANIFEST_DIR"));
    let notebook = std::fs::read_to_string(path).unwrap().replace("\\\"", "\"");
    for excerpt in excerpts {
        assert!(notebook.contains(excerpt), "{name} no longer has {excerpt:?}");
    }
}

#[test]
fn room_30_finds_the_fork_the_best_take_and_beats_blocker() {
    assert_notebook_contains(
        "30-playouts",
        &[
            "from_moves(\"2233\")",
            "Columns 1 and 4",
            "grow(&Stones::new(5)",
            "nearly all the visits",
        ],
    );
    let (playout, promise) = (room30::PLAYOUT.built_in, room30::PROMISE.built_in);
    let board = ConnectFour::from_moves("2233").unwrap();
    let output = room30::judge_columns(playout, &board);
    let mut averages: Vec<_> = numbers_after(&output, "worth to X:").into_iter().zip(0..).collect();
    averages.sort_by(|a, b| b.0.total_cmp(&a.0));
    assert!(matches!([averages[0].1, averages[1].1], [1, 4] | [4, 1]), "{output}");

    let steps = room30::grow(&Stones::new(5), promise);
    steps.click("To the end").unwrap();
    assert!(numbers_after(&steps, " Take 1:")[0] >= 20.0, "{steps}");

    let won = numbers_after(&room30::contest(playout, promise), "won:");
    assert!(won.is_sorted() && won[0] < 50.0 && won[2] >= 95.0, "{won:?}");
}

#[test]
fn room_32_generalises_and_is_sometimes_confidently_wrong() {
    assert_notebook_contains(
        "32-unseen-positions",
        &["study(inputs, 400, 64, 1)", "18 inputs go to 64 hidden neurons", "ten output neurons"],
    );
    let (inputs, score) = (room32::INPUTS.built_in, room32::SCORE.built_in);
    let pupil = room32::study(inputs, 400, 64, 1);
    assert_eq!(pupil.network().weights(), (18 + 1) * 64 + (64 + 1) * 10);
    assert_eq!(score(&pupil, pupil.shown()), 1.0);
    assert!((0.85..0.95).contains(&score(&pupil, pupil.unseen())));
    assert!(pupil.unseen().iter().any(|board| {
        let right_moves = room32::right_moves(board);
        pupil
            .chances(board)
            .iter()
            .any(|(cell, chance)| *chance > 0.99 && !right_moves.contains(cell))
    }));

    assert_notebook_contains(
        "32-unseen-positions",
        &[
            "how_many(inputs, score, 64)",
            "training set and 60% on its test set",
            "about 70% on both",
        ],
    );
    let [wide, narrow] = [64, 4].map(|hidden| {
        let chart = room32::how_many(inputs, score, hidden);
        ["in the training set:", "in the test set:"].map(|label| numbers_after(&chart, label))
    });
    assert!(
        wide[1].is_sorted() && wide[0][1] == 100.0 && (wide[1][1] - 60.0).abs() <= 5.0,
        "{wide:?}"
    );
    assert!(narrow.iter().all(|scores| (scores[3] - 70.0).abs() <= 6.0), "{narrow:?}");
}

#[test]
fn room_33_makes_up_for_ten_times_the_rounds_by_4000_games() {
    assert_notebook_contains(
        "33-it-teaches-itself",
        &["Pupil::new(self_play, 1)", "by 4,000 games those make up", "334425", "010101", "58,000"],
    );
    let [middle, edge] = ["334425", "010101"].map(|moves| ConnectFour::from_moves(moves).unwrap());
    let pupil = room33::Pupil::new(room33::SELF_PLAY.built_in, 1);
    let newborn = pupil.brain().think(&middle);
    assert!(newborn.hunch(1) < 0.2 && newborn.visits(1) > 25, "{newborn:?}");

    let watch = pupil.watch();
    pupil.train(4_000);
    assert_eq!(watch.buttons(), ["Train to 8,000 games"]);
    let (output, brain) = (watch.to_string(), pupil.brain());
    // The lab's test expects the same figures in a browser.
    assert!(output.contains("against 500 rounds goes from 6% to 58%"), "{output}");
    assert!(output.contains("After **2,000 games** it won 51% against the stronger"), "{output}");
    assert!(output.contains("first generation to win at least half"), "{output}");
    // Other openings, and more of them, show that the chart's last point is not luck.
    let [won, _] = contest(&ConnectFour::new(7, 6), brain.player(), Playouts::new(500), (150, 2));
    assert!(won > 0.5, "{won}");

    assert!(brain.think(&middle).hunch(1) > 0.5 && brain.think(&edge).hunch(0) < 0.3);
    let opening = brain.think(&ConnectFour::new(7, 6));
    assert!((0..7).any(|column| opening.hunch(column) > 0.5), "{opening:?}");
    assert!(brain.panel().to_string().contains("57,608 weights"));
}

#[test]
fn room_34_has_read_12000_words() {
    assert_notebook_contains("34-boxes-that-talk", &["| 12,000 words |"]);
    let word_count = room34::course_text().words().iter().filter(|word| **word != ".").count();
    assert!(word_count.abs_diff(12_000) < 500, "{word_count}");
}
