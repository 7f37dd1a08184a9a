//! A program of its own, which `installed.rs` builds. These calls are a promise to every user.

use labcore::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Stones::new(10);
    game.play(2)?;
    let sticks = Stones::new(21).last_loses();
    let matches = Stones::new(8).max_take(2);
    assert_eq!((game.left(), sticks.left(), matches.moves()), (8, 21, vec![1, 2]));

    let takes: Vec<u32> = game.moves();
    let next: Stones = game.after(3);
    let over: Option<Outcome> = next.outcome();
    assert_eq!((takes, next.left(), over), (vec![1, 2, 3], 5, None));

    fn leave_fours(game: &Stones) -> u32 {
        (game.left() % 4).max(1)
    }
    let board = play(&game, leave_fours);
    board.click("Take 1")?;
    assert_eq!(board.position().left(), 4);

    let mut machine = Matchboxes::new(Stones::new(6)).multiply(1.3, 0.75).seed(1);
    machine.self_play(200);
    let chances: Vec<(u32, f64)> = machine.chances(&Stones::new(6));
    let lesson = play(&Stones::new(6), &machine);
    machine.save("machine.json")?;
    let again: Matchboxes<Stones> = Matchboxes::load("machine.json")?;
    assert_eq!(again.chances(&lesson.position()), chances);
    assert!(chances[1].1 > 0.5, "it has learnt to leave four: {chances:?}");

    let found = alpha_beta(&TicTacToe::new());
    let (best, nodes): (Option<usize>, u64) = (found.best, found.nodes);
    let winner: Outcome = minimax(&Hexapawn::new()).outcome;
    assert!(best.is_some() && nodes < 549_946, "it visits less than the whole tree");
    assert_eq!(winner, Outcome::Win(Side::Second));

    let four = ConnectFour::from_moves("334050505")?;
    let columns: Vec<usize> = four.cols_to_win(X);
    let column: Option<usize> = four.ai_move(O);
    assert_eq!((columns, column), (vec![2, 5, 6], Some(0)));
    let solved = ConnectFour::from_moves("3332245566001144")?.solve()?;
    let (result, moves_left): (Outcome, u32) = (solved.outcome, solved.moves_left);
    // X is to move, so X wins on an odd move from now, and O on an even one.
    match result {
        Outcome::Win(side) => assert_eq!(moves_left % 2 == 1, side == X),
        Outcome::Draw => assert_eq!(moves_left, 42 - 16),
    }

    println!("Done.");
    Ok(())
}
