fn bites(rows: Vec<usize>) -> Vec<(usize, usize)> {
    let mut found = vec![];
    for row in 0..rows.len() {
        for column in 0..rows[row] {
            found.push((row, column));
        }
    }
    found
}
