use crate::{RED, after, refusal};
use labcore::prelude::*;

#[test]
fn the_tree_has_the_known_size() {
    let tree = count_tree(&Hexapawn::new());
    assert_eq!((tree.nodes, tree.positions, tree.games), (252, 135, 134));
    assert_eq!((tree.wins(Side::First), tree.wins(RED), tree.draws), (64, 70, 0));
    assert_eq!(tree.lengths, [(3, 6), (4, 22), (5, 38), (6, 48), (7, 20)]);
    assert!(refusal(|| count_tree(&Stones::new(1_000_000_000))).contains("too big"));
}

#[test]
fn red_wins_and_after_a1_a2_only_by_capturing() {
    assert_eq!(minimax(&Hexapawn::new()).outcome, Outcome::Win(RED));
    assert_eq!(winning_moves(&after("a1-a2")), [PawnMove::new("b3xa2")]);
    assert!(perfect_line(&Hexapawn::new()).mistakes().is_empty());
}

#[test]
fn a_judged_match_marks_each_move_that_changes_the_result() {
    let mut played = Match::new(&Hexapawn::new());
    for name in ["a1-a2", "b3-b2", "c1-c2"] {
        played.play(PawnMove::new(name)).unwrap();
    }
    let judged = judge_match(&played);
    assert_eq!(judged.mistakes(), [1]);
    assert!(judged.panel().to_string().contains("b3-b2 ✗ throws the win away"));
}

fn clicked(tree: Live, labels: &[&str]) -> Live {
    labels.iter().for_each(|label| tree.click(label).unwrap());
    tree
}

#[test]
fn nodes_unfold_and_fold_and_a_leaf_says_who_won_and_why() {
    let branch = ["Start", "a1-a2", "a1-a2, b3-b2", "a1-a2, b3-b2, c1-c2"];
    let tree = clicked(game_tree(&Hexapawn::new()), &branch);
    assert!(tree.to_string().contains("A game of 3 moves. **White wins**: Red cannot move."));
    assert!(clicked(tree, &["a1-a2"]).to_string().contains("4 nodes shown"));
}

#[test]
fn all_252_nodes_open_at_once_with_their_values() {
    let tree = clicked(game_tree(&Hexapawn::new()), &["Unfold everything", "Minimax values"]);
    let shown = tree.to_string();
    assert!(shown.contains("252 nodes shown. 134 games in all: shortest 3, longest 7."));
    assert!(shown.contains("Start (Red wins), a1-a2 (Red wins)"), "{shown}");
    let labels: std::collections::HashSet<String> = tree.buttons().into_iter().collect();
    assert_eq!(labels.len(), 252 + 2);
}

#[test]
fn a_huge_tree_unfolds_lazily_and_its_values_are_refused_kindly() {
    let tree = game_tree(&Stones::new(1_000_000_000));
    tree.click("Start").unwrap();
    for depth in 1..=30 {
        tree.click(&vec!["Take 1"; depth].join(", ")).unwrap();
    }
    assert!(tree.to_string().contains("After 30 moves"));
    let tree = clicked(tree, &["Show earlier moves", "Minimax values"]);
    assert!(tree.to_string().contains("too big for minimax"));
    let wide = clicked(game_tree(&Stones::new(5000).max_take(1000)), &["Unfold everything"]);
    assert!(wide.to_string().contains("too many for the page"));
    let wide = clicked(wide, &["Take 1", "Take 2"]).to_string();
    assert!(wide.contains("201 nodes shown") && wide.contains("The first 100 are drawn"), "{wide}");
}

/// A student's game with only a text picture. Its third move has a bug.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Race(u32, Side);

impl Game for Race {
    type Move = u32;

    fn moves(&self) -> Vec<u32> {
        if self.0 < 3 { vec![1, 2] } else { Vec::new() }
    }

    fn after(&self, add: u32) -> Race {
        assert!(self.0 + add < 4, "ran past the end");
        Race(self.0 + add, self.1.other())
    }

    fn to_move(&self) -> Side {
        self.1
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0 == 3).then_some(Outcome::Draw)
    }
}

impl std::fmt::Display for Race {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "<{}>", self.0)
    }
}

#[test]
fn a_students_game_gets_a_tree_and_its_bug_gets_a_sentence() {
    let tree = clicked(game_tree(&Race(0, Side::First)), &["Start", "1", "1, 2"]);
    assert!(tree.to_string().contains("A game of 2 moves. **A draw**."));
    let tree = clicked(tree, &["2"]);
    assert!(tree.to_string().contains("The game stopped with this message: ran past the end."));
    assert!(clicked(tree, &["Fold up"]).to_string().contains("1 node shown"));
}
