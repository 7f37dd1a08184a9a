//! The sheet's formulas as text: what filling does to them, and which cells they read.
//!
//! They come from a French classroom activity, which credits Culture Sciences Physiques.

use super::address::{Address, FIRST_GLASS, LAST_GLASS, Line, RESULT, WIN_RATE, letter};

const B2: &str = "=Params!$B$1";
const B4: &str = "=RANDBETWEEN(1,SUM(B2:B3))";
const C4: &str = r#"=IF(OR(B6="One",A6="Two"),RANDBETWEEN(1,SUM(C2:C3)),"")"#;
const C5: &str =
    r#"=IF(C4<>"",IF(B5<>"",CHAR(65+MOD(CODE(B5)-65+1,2)),CHAR(65+MOD(CODE(A5)-65+1,2))),"")"#;
const B6: &str =
    r#"=IF(B4<>"",IF(B5="A",CHOOSE(RANDBETWEEN(1,2),"One","Two"),IF(B4<=B2,"One","Two")),"")"#;
pub(super) const B7: &str = r#"=IF(AND(B6<>"",B5="B"),IF(B6="One",IF($J6="Won",B2+Params!$D$1,IF(B2-Params!$D$1<=0,Params!$B$1,B2-Params!$D$1)),B2),B2)"#;
const B8: &str = r#"=IF(AND(B6<>"",B5="B"),IF(B6="Two",IF($J6="Won",B3+Params!$D$1,IF(B3-Params!$D$1<=0,Params!$B$1,B3-Params!$D$1)),B3),B3)"#;
const J6: &str = r#"=IF(OR(AND(H5="B",H6="Two"),AND(I5="B",I6="One")),"Won","Lost")"#;
const K6: &str = r#"=COUNTIF(J$6:J6,"Won")/COUNTIF(J$5:J5,"B")"#;

/// The formula of a cell, or `None` if the cell is simply typed in.
pub(super) fn of(cell: Address) -> Option<String> {
    let (game, line) = cell.place()?;
    let (first, column, row) = match (cell.column, line) {
        (RESULT, Line::Move) => (J6, RESULT, 6),
        (WIN_RATE, Line::Move) => (K6, WIN_RATE, 6),
        (column, _) if !(FIRST_GLASS..=LAST_GLASS).contains(&column) => return None,
        (_, Line::Blue | Line::Red) if game == 0 => (B2, 1, 2),
        (_, Line::Blue) => (B7, 1, 7),
        (_, Line::Red) => (B8, 1, 8),
        (FIRST_GLASS, Line::Draw) => (B4, 1, 4),
        (_, Line::Draw) => (C4, 2, 4),
        (FIRST_GLASS, Line::Player) => return None,
        (_, Line::Player) => (C5, 2, 5),
        (_, Line::Move) => (B6, 1, 6),
    };
    Some(filled(first, cell.column - column, cell.row - row))
}

/// Cuts a formula into words, each with the sign that ends it. Some of the words are addresses.
fn words(formula: &str) -> impl Iterator<Item = (&str, &str)> {
    let ends_a_word = |sign: char| !sign.is_ascii_alphanumeric() && !"$!".contains(sign);
    formula
        .split_inclusive(ends_a_word)
        .map(move |part| part.split_at(part.find(ends_a_word).unwrap_or(part.len())))
}

/// A formula as it reads when filled right and down. A `$` holds still what comes after it.
pub(super) fn filled(formula: &str, right: usize, down: usize) -> String {
    let moved = |word: &str| {
        let cell = Address::parse(word).filter(|cell| !cell.on_params)?;
        let column = match word.starts_with('$') {
            true => format!("${}", letter(cell.column)),
            false => letter(cell.column + right).to_string(),
        };
        Some(match word[1..].contains('$') {
            true => format!("{column}${}", cell.row),
            false => format!("{column}{}", cell.row + down),
        })
    };
    words(formula).map(|(word, sign)| moved(word).unwrap_or(word.to_string()) + sign).collect()
}

/// Cells of one column, from the first to the last. Often they are one and the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Range(pub(super) Address, pub(super) Address);

impl Range {
    pub(super) fn holds(self, cell: Address) -> bool {
        Address { row: cell.row, ..self.0 } == cell && (self.0.row..=self.1.row).contains(&cell.row)
    }

    pub(super) fn name(self) -> String {
        if self.0 == self.1 { self.0.to_string() } else { format!("{}:{}", self.0, self.1) }
    }
}

/// What a formula reads, each once, in the order of the formula.
pub(super) fn reads(formula: &str) -> Vec<Range> {
    let (mut ranges, mut begun) = (Vec::new(), None);
    for (word, sign) in words(formula) {
        let Some(cell) = Address::parse(word) else { continue };
        if sign == ":" {
            begun = Some(cell);
            continue;
        }
        let range = Range(begun.take().unwrap_or(cell), cell);
        if !ranges.contains(&range) {
            ranges.push(range);
        }
    }
    ranges
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rooms::room22::address::tests::{any_cell, written};
    use quickcheck::{Arbitrary, Gen};

    fn at(address: &str) -> String {
        of(Address::parse(address).unwrap()).unwrap()
    }

    #[test]
    fn filling_moves_every_reference_that_no_dollar_holds() {
        assert_eq!(at("I9"), r#"=IF(OR(H11="One",G11="Two"),RANDBETWEEN(1,SUM(I7:I8)),"")"#);
        assert_eq!(at("K501"), r#"=COUNTIF(J$6:J501,"Won")/COUNTIF(J$5:J500,"B")"#);
        assert!(at("D12").contains(r#"IF($J11="Won",D7+Params!$D$1,"#));
        assert_eq!(at("I3"), B2);
    }

    #[test]
    fn any_formula_is_filled_and_read_cell_by_cell() {
        let mut luck = Gen::from_size_and_seed(20, 22);
        let joins = ["+", ",", "<=", r#"="One",SUM("#, ")-65*", r#"<>"é","#];
        for length in (0..8).cycle().take(1000) {
            let (right, down) = (usize::arbitrary(&mut luck) % 9, u8::arbitrary(&mut luck).into());
            let (mut before, mut after, mut read) = ("=".to_string(), "=".to_string(), Vec::new());
            for _ in 0..length {
                let (cell, dollars) = any_cell(&mut luck, 11);
                let [across, up] =
                    dollars.map(|sign| usize::from(sign.is_empty() && !cell.on_params));
                let (column, row) = (cell.column + across * right, cell.row + up * down);
                let join = luck.choose(&joins).unwrap();
                before += &(written(cell, dollars) + join);
                after += &(written(Address { column, row, ..cell }, dollars) + join);
                if !read.contains(&Range(cell, cell)) {
                    read.push(Range(cell, cell));
                }
            }
            assert_eq!((filled(&before, right, down), reads(&before)), (after, read), "{before}");
        }
    }

    #[test]
    fn cutting_any_text_into_words_loses_nothing() {
        let mut luck = Gen::from_size_and_seed(40, 22);
        for _ in 0..2000 {
            let text = String::arbitrary(&mut luck);
            assert_eq!(words(&text).flat_map(<[&str; 2]>::from).collect::<String>(), text);
        }
    }

    #[test]
    fn a_formula_reads_its_addresses_and_not_its_words() {
        let names = |cell| reads(&at(cell)).into_iter().map(Range::name).collect::<Vec<_>>();
        assert_eq!(names("C4"), ["B6", "A6", "C2:C3"]);
        assert_eq!(names("B7"), ["B6", "B5", "J6", "B2", "Params!D1", "Params!B1"]);
        assert_eq!(names("K11"), ["J6:J11", "J5:J10"]);
    }
}
