fn least_and_most(value: i32, alpha: i32, beta: i32) -> (i32, i32) {
    if value <= alpha {
        (-1, value)
    } else if value >= beta {
        (value, 1)
    } else {
        (value, value)
    }
}
