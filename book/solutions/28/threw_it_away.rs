fn threw_it_away(board: &ConnectFour, column: usize) -> bool {
    let win = Outcome::Win(board.to_move());
    let before = board.solve().unwrap().outcome;
    let after = board.after(column).solve().unwrap().outcome;
    before == win && after != win
}
