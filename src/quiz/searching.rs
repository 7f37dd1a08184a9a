//! Questions on boards, trees and search. labcore computes each answer.

use super::question::{Question, QuestionType, format_list};
use labcore::prelude::*;
use std::collections::HashSet;
use std::ops::RangeInclusive;

pub const TYPES: &[QuestionType] = &[
    QuestionType::new(2, "Minimax", ask_tree_value).into_side_path(),
    QuestionType::new(10, "Pawn moves", ask_pawn_move_count),
    QuestionType::new(11, "Counting games", ask_pawn_game_count),
    QuestionType::new(12, "Thinking ahead", ask_winning_move_count),
    QuestionType::new(23, "A board as a number", ask_board_index),
    QuestionType::new(24, "Symmetry", ask_distinct_move_count),
    QuestionType::new(25, "Minimax", ask_tree_value),
    QuestionType::new(26, "Alpha-beta", ask_pruned_leaf_count),
    QuestionType::new(27, "One move ahead", ask_blocking_column),
];

/// The size of a Hexapawn tree that a student is asked to draw.
const TREE_NODE_COUNTS: RangeInclusive<u64> = 9..=11;

const TREE_RULES: &str = "MAX chooses a branch, and wants a high score. Then MIN chooses one of \
                          that branch's endings, and wants a low score.";

/// The position after `move_count` random moves, or `None` if the game has ended.
fn sample_position<G: Game>(start: G, move_count: u32, dice: &mut Dice) -> Option<G> {
    (0..move_count).try_fold(start, |game, _| {
        Some(game.after(dice.pick(&game.moves()))).filter(|next| next.outcome().is_none())
    })
}

fn get_mover_name(game: &impl Game) -> String {
    game.side_name(game.to_move())
}

fn ask_pawn_move_count(dice: &mut Dice) -> Option<Question> {
    let game = sample_position(Hexapawn::new(), dice.random_range(1..=3), dice)?;
    let moves = game.moves();
    let has_capture = moves.iter().any(|chosen| chosen.from.column != chosen.to.column);
    if game.pawns(game.to_move()).len() != 3 || !has_capture {
        return None;
    }
    let text = format!(
        "In this game of Hexapawn, {} is to move. How many legal moves are there?",
        get_mover_name(&game)
    );
    Some(Question::new(text, moves.len(), format!("{}.", format_list(&moves))).with_figure(&game))
}

fn sample_pawn_endgame(dice: &mut Dice) -> Option<Hexapawn> {
    sample_position(Hexapawn::new(), dice.random_range(2..=4), dice)
        .filter(|game| game.moves().len() > 1 && TREE_NODE_COUNTS.contains(&count_tree(game).nodes))
}

fn ask_pawn_game_count(dice: &mut Dice) -> Option<Question> {
    let game = sample_pawn_endgame(dice)?;
    let text = format!(
        "In this game of Hexapawn, {} is to move. Draw the tree that grows from here. How many \
         leaves does it have?",
        get_mover_name(&game)
    );
    let subtrees = game.moves().into_iter();
    let subtrees =
        subtrees.map(|chosen| format!("{} after {chosen}", count_tree(&game.after(chosen)).games));
    let working = format!("There are {}.", format_list(subtrees));
    Some(Question::new(text, count_tree(&game).games, working).with_figure(&game))
}

fn ask_winning_move_count(dice: &mut Dice) -> Option<Question> {
    let game = sample_pawn_endgame(dice)?;
    let text = format!(
        "In this game of Hexapawn, {} is to move. How many of the legal moves win, if both sides \
         then play perfectly?",
        get_mover_name(&game)
    );
    let winning = winning_moves(&game);
    let names = if winning.is_empty() { "none".to_string() } else { format_list(&winning) };
    let working = format!("Of {}: {names}.", format_list(game.moves()));
    Some(Question::new(text, winning.len(), working).with_figure(&game))
}

fn ask_board_index(dice: &mut Dice) -> Option<Question> {
    // Always six significant digits, three of them not 0.
    let game = sample_position(TicTacToe::new(), 3, dice)
        .filter(|game| matches!(game.digits(), [0, 0, 0, 1 | 2, ..]))?;
    let text = "Write 0 for an empty cell, 1 for X and 2 for O. Read the cells row by row, from the \
                top left, as one number in base 3. What is that number in base 10? Ignore the grey labels of the cells.";
    let digits = game.digits().map(|digit| digit.to_string()).concat();
    let working = format!("It is {digits} in base 3.");
    Some(Question::new(text.into(), game.index(), working).with_figure(&game))
}

fn ask_distinct_move_count(dice: &mut Dice) -> Option<Question> {
    let game = sample_position(TicTacToe::new(), 3, dice)?;
    let (mut cells, mut canonical_boards) = (game.moves(), HashSet::new());
    cells.retain(|cell| canonical_boards.insert(game.after(*cell).canonical()));
    let text = format!(
        "Two boards count as the same if one is the other, turned or mirrored. How many different \
         boards can {} make from this one, with one move?",
        get_mover_name(&game)
    );
    let working = format!("One of each kind: cells {}, counting from 0.", format_list(&cells));
    (cells.len() < game.moves().len() - 1)
        .then(|| Question::new(text, cells.len(), working).with_figure(&game))
}

/// A tree of nine leaves whose three branches have different values, and those values as a sentence.
fn sample_tree(dice: &mut Dice) -> Option<(NumberTree, String)> {
    let tree = NumberTree::random(3, 2, dice.random());
    let values: Vec<i32> =
        tree.moves().into_iter().map(|branch| minimax(&tree.after(branch)).value).collect();
    let are_distinct = values.iter().collect::<HashSet<_>>().len() == values.len();
    are_distinct.then(|| (tree, format!("The branches are worth {}.", format_list(values))))
}

fn ask_tree_value(dice: &mut Dice) -> Option<Question> {
    let (tree, working) = sample_tree(dice)?;
    let text = format!("{TREE_RULES} Which score is reached, if both play perfectly?");
    Some(Question::new(text, minimax(&tree).value, working).with_figure(&tree))
}

fn ask_pruned_leaf_count(dice: &mut Dice) -> Option<Question> {
    let (tree, branch_values) = sample_tree(dice)?;
    let text = format!(
        "{TREE_RULES} Alpha-beta goes from left to right, and cuts as soon as a branch can be no \
         better for MAX than an earlier one. How many endings does it never look at?"
    );
    let pruned_count = minimax(&tree).nodes - alpha_beta(&tree).nodes;
    let working = format!(
        "{branch_values} Each is cut at its first ending that is no higher than the best earlier branch."
    );
    (pruned_count > 0).then(|| Question::new(text, pruned_count, working).with_figure(&tree))
}

fn ask_blocking_column(dice: &mut Dice) -> Option<Question> {
    let board = sample_position(ConnectFour::new(7, 6), 14, dice)?;
    let (mover, opponent) = (board.to_move(), board.to_move().other());
    let ([], &[column]) = (&board.cols_to_win(mover)[..], &board.cols_to_win(opponent)[..]) else {
        return None;
    };
    // Always a horizontal threat: a vertical one is easier to see, and a diagonal one is harder.
    let row = (0..).take_while(|row| board.stone(column, *row).is_some()).count();
    let is_in_line = |other| other == column || board.stone(other, row) == Some(opponent);
    (0..4).find(|start| (*start..start + 4).all(is_in_line))?;
    let text = format!(
        "A player wins at once if it can, and otherwise stops its opponent from doing so. It has {} \
         here, and is to move. Which column does it play? The leftmost is column 0.",
        get_mover_name(&board)
    );
    Some(Question::new(text, column, "There is no win, so it blocks.".into()).with_figure(&board))
}
