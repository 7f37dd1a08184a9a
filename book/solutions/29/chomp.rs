#[derive(Clone, PartialEq, Eq, Hash)]
struct Chomp {
    rows: Vec<usize>,
    turn: Side,
}

impl Game for Chomp {
    type Move = (usize, usize);

    fn moves(&self) -> Vec<(usize, usize)> {
        bites(self.rows.clone())
    }

    fn after(&self, bite: (usize, usize)) -> Chomp {
        Chomp { rows: bitten(self.rows.clone(), bite), turn: self.turn.other() }
    }

    fn to_move(&self) -> Side {
        self.turn
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.rows[0] == 0 { Some(Outcome::Win(self.turn)) } else { None }
    }
}

// The rest is written for you: a whole bar, and the text picture.
impl Chomp {
    fn new(rows: usize, columns: usize) -> Chomp {
        // `vec![4; 3]` is short for `vec![4, 4, 4]`.
        Chomp { rows: vec![columns; rows], turn: Side::First }
    }
}

impl std::fmt::Display for Chomp {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        for row in 0..self.rows.len() {
            for column in 0..self.rows[row] {
                let square = if row == 0 && column == 0 { "P" } else { "#" };
                write!(f, "{} ", square)?;
            }
            write!(f, "\n")?; // A new line.
        }
        Ok(()) // Every `write!` went well, and there is nothing to give back.
    }
}
