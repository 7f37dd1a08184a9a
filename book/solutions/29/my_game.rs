// Skittles: knock down one pin, or two that stand side by side. The last pin wins.
#[derive(Clone, PartialEq, Eq, Hash)]
struct MyGame {
    standing: Vec<bool>,
    turn: Side,
}

impl MyGame {
    fn new() -> MyGame {
        MyGame { standing: vec![true; 7], turn: Side::First }
    }
}

impl Game for MyGame {
    // The first and the last pin that fall.
    type Move = (usize, usize);

    fn moves(&self) -> Vec<(usize, usize)> {
        let mut found = vec![];
        for pin in 0..self.standing.len() {
            if self.standing[pin] {
                found.push((pin, pin));
                if pin + 1 < self.standing.len() && self.standing[pin + 1] {
                    found.push((pin, pin + 1));
                }
            }
        }
        found
    }

    fn after(&self, chosen: (usize, usize)) -> MyGame {
        let (first, last) = chosen;
        let mut left = self.standing.clone();
        left[first] = false;
        left[last] = false;
        MyGame { standing: left, turn: self.turn.other() }
    }

    fn to_move(&self) -> Side {
        self.turn
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.moves().is_empty() { Some(Outcome::Win(self.turn.other())) } else { None }
    }
}

impl std::fmt::Display for MyGame {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        for standing in self.standing.clone() {
            write!(f, "{} ", if standing { "I" } else { "." })?;
        }
        write!(f, "\n0 1 2 3 4 5 6")
    }
}
