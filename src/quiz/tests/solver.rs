//! Solves each question from its printed text and figure alone, and counts the steps.

use crate::quiz::question::{Figure, Question};
use labcore::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

pub struct Solution {
    /// Not rounded.
    pub value: f64,
    /// How many moves, operations or positions a student works through.
    pub step_count: usize,
}

pub fn parse_numbers(text: &str) -> Vec<f64> {
    let text = text.replace('−', "-");
    let words = text.split(|letter: char| !letter.is_ascii_digit() && !".-".contains(letter));
    words.filter_map(|word| word.trim_end_matches('.').parse().ok()).collect()
}

/// Every position within four moves of `start`, by its figure's alternative text.
fn index_positions<G: Game>(start: G) -> HashMap<String, Vec<G>> {
    let mut positions = HashSet::from([start]);
    for _ in 0..4 {
        let successors = positions
            .iter()
            .flat_map(|game| game.moves().into_iter().map(|chosen| game.after(chosen)));
        positions.extend(successors.collect::<Vec<_>>());
    }
    let mut index = HashMap::<_, Vec<G>>::new();
    positions
        .into_iter()
        .for_each(|game| index.entry(Figure::render(&game).alt).or_default().push(game));
    index
}

/// Returns the tree's node count, its leaf count, and how many of the mover's moves win.
fn search_tree(game: &Hexapawn) -> [usize; 3] {
    let children = game.moves().into_iter().map(|chosen| search_tree(&game.after(chosen)));
    let root = [1, usize::from(game.moves().is_empty()), 0];
    children.fold(root, |[nodes, leaves, wins], child| {
        [nodes + child[0], leaves + child[1], wins + usize::from(child[2] == 0)]
    })
}

/// Returns `None` for a code question, which the compiler solves.
pub fn solve(title: &str, question: &Question) -> Option<Solution> {
    if !question.code.is_empty() {
        return None;
    }
    let numbers = parse_numbers(&question.text);
    let (value, step_count) = solve_from_numbers(title, &numbers)
        .unwrap_or_else(|| solve_from_figure(title, question, &numbers));
    Some(Solution { value, step_count })
}

fn solve_from_numbers(title: &str, numbers: &[f64]) -> Option<(f64, usize)> {
    Some(match (title, numbers) {
        ("Following a strategy", &[.., mut pile, yours, theirs]) => {
            let (mut taken, mut move_count) = (0.0, 1);
            while pile > 3.0 {
                (pile, taken, move_count) = (pile - yours - theirs, taken + yours, move_count + 2);
            }
            assert!(pile > 0.0, "the starter must take the last stone");
            (taken + pile, move_count)
        }
        ("The winning move", &[.., pile]) => (pile % 4.0, pile.to_string().len()),
        ("Losing piles", &[.., pile]) => {
            (((pile - 1.0) / 4.0).floor() * 4.0, pile.to_string().len())
        }
        ("Sticks", &[.., pile]) => (pile - pile % 3.0, pile.to_string().len()),
        ("A growing tree", &[.., a, b, c, _]) => (a + b + c, (a + b + c).to_string().len()),
        ("The roulette choice", &[a, b, _, _, _, roll]) => {
            (1.0 + f64::from(roll > a) + f64::from(roll > a + b), 2)
        }
        ("Counters", &[a, b, c, games, used, wins, losses, asked]) => {
            let mut counts = [a, b, c];
            counts[used as usize - 1] += wins - losses;
            (100.0 * counts[asked as usize - 1] / counts.iter().sum::<f64>(), games as usize)
        }
        ("Multiplied weights", &[_, reward, punishment, games, used, wins, losses, asked]) => {
            assert_eq!(used, asked);
            let weight = reward.powf(wins) * punishment.powf(losses);
            (100.0 * weight / (weight + 2.0), games as usize)
        }
        ("One game of self-play", &[start, ref takes @ .., _, reward, punishment, pile, take]) => {
            let index =
                (0..takes.len()).find(|end| start - takes[..*end].iter().sum::<f64>() == pile)?;
            assert_eq!(takes[index], take);
            (if (takes.len() - index) % 2 == 1 { reward } else { punishment }, takes.len())
        }
        ("The learning rate", &[_, reward, target]) => {
            let win_count = (2.0 * target / (100.0 - target)).log(reward).floor() + 1.0;
            (reward.powf(win_count), win_count as usize)
        }
        ("The next playout", &[.., a, b, c, visits_a, visits_b, visits_c]) => {
            let total = visits_a + visits_b + visits_c;
            let moves = [(a, visits_a), (b, visits_b), (c, visits_c)];
            let promises =
                moves.map(|(average, visits)| average + 1.4 * (total.ln() / visits).sqrt());
            let best = (0..3).max_by(|a, b| promises[*a].total_cmp(&promises[*b]))?;
            let is_dominated =
                |one: &&(f64, f64)| moves.iter().any(|other| other.0 > one.0 && other.1 <= one.1);
            (best as f64 + 1.0, 3 - moves.iter().filter(is_dominated).count())
        }
        ("A neuron's nudge", &[ref operands @ .., error]) => {
            let (weights, inputs) = operands.split_at(operands.len() / 2);
            let terms =
                weights.iter().zip(inputs).map(|(weight, input)| (weight + error * input) * input);
            (terms.clone().sum(), terms.filter(|term| *term != 0.0).count())
        }
        ("A test set", &[seen, unseen, moves]) => {
            (100.0 * (seen + unseen / moves) / (seen + unseen), (unseen / moves).to_string().len())
        }
        ("Lessons from a game", &[moves]) => ((moves / 2.0).floor(), 1 + moves as usize % 2),
        _ => return None,
    })
}

fn solve_from_figure(title: &str, question: &Question, numbers: &[f64]) -> (f64, usize) {
    static PAWN_BOARDS: LazyLock<HashMap<String, Vec<Hexapawn>>> =
        LazyLock::new(|| index_positions(Hexapawn::new()));
    static GRIDS: LazyLock<HashMap<String, Vec<TicTacToe>>> =
        LazyLock::new(|| index_positions(TicTacToe::new()));
    let (text, alt) = (&question.text, question.figure.as_ref().map_or("", |figure| &figure.alt));
    let is_named_mover =
        |game: &&Hexapawn| text.contains(&format!("{} is to move", game.side_name(game.to_move())));
    let get_pawn_board = || PAWN_BOARDS[alt].iter().find(is_named_mover).unwrap();
    let figure_numbers = parse_numbers(alt);
    let get_minimum = |leaves: &[f64]| leaves.iter().copied().fold(f64::MAX, f64::min);
    match (title, numbers) {
        ("Pawn moves", _) => {
            let game = get_pawn_board();
            (game.moves().len() as f64, game.pawns(game.to_move()).len())
        }
        ("Counting games" | "Thinking ahead", _) => {
            let [nodes, leaves, wins] = search_tree(get_pawn_board());
            (if title == "Counting games" { leaves } else { wins } as f64, nodes)
        }
        ("A board as a number", _) => {
            let digits = GRIDS[alt][0].digits();
            let index = digits.iter().fold(0, |index, digit| 3 * index + digit);
            let significant_count = digits.iter().skip_while(|digit| **digit == 0).count();
            (index as f64, significant_count * digits.iter().filter(|digit| **digit > 0).count())
        }
        ("Symmetry", _) => {
            let game = &GRIDS[alt][0];
            let boards: HashSet<_> =
                game.moves().into_iter().map(|cell| game.after(cell).canonical()).collect();
            (boards.len() as f64, game.moves().len())
        }
        ("Minimax", _) => (
            figure_numbers.chunks(3).map(get_minimum).fold(f64::MIN, f64::max),
            figure_numbers.len(),
        ),
        ("Alpha-beta", _) => {
            let (mut alpha, mut pruned_count) = (f64::MIN, 0);
            for leaves in figure_numbers.chunks(3) {
                pruned_count +=
                    leaves.iter().position(|leaf| *leaf <= alpha).map_or(0, |index| 2 - index);
                alpha = alpha.max(get_minimum(leaves));
            }
            (pruned_count as f64, figure_numbers.len())
        }
        ("One move ahead", _) => {
            let mut board = ConnectFour::new(7, 6);
            let mut stone_count = 0;
            for description in alt.split("column ").skip(1) {
                for letter in description.matches(['X', 'O']) {
                    board.add_move(
                        description[..1].parse().unwrap(),
                        if letter == "X" { X } else { O },
                    );
                    stone_count += 1;
                }
            }
            assert!(text.contains("It has X") && board.cols_to_win(X).is_empty());
            (board.cols_to_win(O)[0] as f64, stone_count)
        }
        ("A best reply", _) => {
            let rows = ["choose Top", "choose Middle", "choose Bottom"];
            let row = rows.iter().position(|row| text.contains(row)).unwrap();
            let cells = figure_numbers[6 * row..][..6].chunks(2);
            (cells.max_by(|a, b| a[1].total_cmp(&b[1])).unwrap()[0], figure_numbers.len())
        }
        ("An expected payoff", &[top, left]) => {
            let chances =
                [top * left, top * (1.0 - left), (1.0 - top) * left, (1.0 - top) * (1.0 - left)];
            let payoffs = figure_numbers.iter().step_by(2);
            let value = payoffs.clone().zip(chances).map(|(payoff, chance)| payoff * chance).sum();
            (value, payoffs.filter(|payoff| **payoff > 1.0).count())
        }
        ("The next word", _) => {
            let count = |words| text.to_lowercase().matches(words).count();
            (100.0 * count("we win") as f64 / count("we ") as f64, count("we "))
        }
        _ => panic!("no solver for {title}: {text}"),
    }
}
