//! An exercise that is written as a table of inputs and results, and needs no Rust but a signature.

use super::{Check, ExerciseWording, Mismatch, Trial, Wording, check};
use crate::display::as_typed;
use crate::{Error, words};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::any::type_name;
use std::fmt::Debug;

/// The room of a table that has no `room:` line. It is the first number that the course leaves free.
const DEFAULT_ROOM: u8 = 50;
/// By how much a decimal may differ from the table's, which is usually rounded.
const TOLERANCE: f64 = 0.001;

/// Tries `function` on each row of `table`, and shows the first that it gets wrong.
///
/// The table's first row names the columns: one for each input, and then the result. A `|` or a tab
/// separates them. A line that begins with `hint:` is a hint, and `room:` gives the number under
/// which a notebook of its own is marked. A decimal is right if it is within 0.001.
///
/// ```
/// fn stones_after(pile: u32, takes: Vec<u32>) -> u32 { pile - takes[0] }
///
/// let check = labcore::kit::check_table(stones_after, "
///     pile | takes  | result
///     10   | [3]    | 7
///     10   | [3, 1] | 6
///     hint: Subtract every take.
/// ");
/// assert!(check.to_string().contains("stones_after(10, [3, 1])"));
/// ```
pub fn check_table<Inputs, F: TableFunction<Inputs>>(function: F, table: &str) -> Check {
    let name = type_name::<F>().rsplit("::").next().unwrap_or_default();
    run_table(name, table, F::INPUT_COUNT, &|cells| function.prepare_case(cells))
}

// Not generic, so that it is compiled once and not again for every cell.
fn run_table(
    name: &'static str,
    text: &str,
    input_count: usize,
    prepare_case: &dyn Fn(&[&str]) -> Result<TableCase, String>,
) -> Check {
    let prepare_row = |row: &Vec<&str>| {
        let case = match row.len() == input_count + 1 {
            true => prepare_case(row),
            false => Err(format!(
                "It needs {}: one for each input of {name}, and then the result.",
                words::count(input_count as u32 + 1, "column")
            )),
        };
        case.map_err(|cause| format!("Look at the row “{}”. {cause}", row.join(" | ")))
    };
    let prepared = Table::parse(text).and_then(|table| {
        let cases = table.rows.iter().map(prepare_row).collect::<Result<Vec<_>, _>>()?;
        Ok((table.into_wording(name), cases))
    });
    match prepared {
        Ok((wording, cases)) => {
            let run_cases =
                move |trial: &Trial| cases.into_iter().try_for_each(|case| case.run(name, trial));
            check::run(&wording, name, Box::new(run_cases))
        }
        Err(cause) => {
            let text = format!("The table for `{name}` cannot be used. {}", as_typed(cause));
            Check::from_setup_error(DEFAULT_ROOM, name, &text)
        }
    }
}

#[derive(Default)]
struct Table<'a> {
    room_number: Option<u8>,
    hints: Vec<String>,
    /// The cells of each row below the heading.
    rows: Vec<Vec<&'a str>>,
}

impl<'a> Table<'a> {
    fn parse(text: &'a str) -> Result<Table<'a>, String> {
        let mut table = Table::default();
        // This also skips the rule below a Markdown table's heading.
        let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || "|-:".contains(c));
        for line in text.lines().map(str::trim).filter(|line| !is_blank(line)) {
            let (key, value) = line.split_once(':').unwrap_or_default();
            match key.trim().to_lowercase().as_str() {
                "hint" => table.hints.push(value.trim().to_string()),
                "room" => {
                    let number = value.trim().parse().ok().filter(|number| *number >= DEFAULT_ROOM);
                    let cause = format!("“{line}” needs a number from {DEFAULT_ROOM} to 255.");
                    table.room_number = Some(number.ok_or(cause)?);
                }
                _ => {
                    let cells = line.trim_matches('|').split(['|', '\t']).map(str::trim);
                    table.rows.push(cells.filter(|cell| !cell.is_empty()).collect());
                }
            }
        }
        let is_value = |cell: &&str| serde_json::from_str::<Value>(cell).is_ok();
        if table.rows.len() < 2 || table.rows.remove(0).iter().any(is_value) {
            return Err("It needs a first row that names the columns, such as “pile | result”, \
                        and then a row for each case."
                .into());
        }
        Ok(table)
    }

    fn into_wording(self, name: &str) -> Wording {
        let exercise =
            ExerciseWording { name: name.into(), hints: self.hints, ..Default::default() };
        let number = self.room_number.unwrap_or(DEFAULT_ROOM);
        Wording { number, exercises: vec![exercise], ..Default::default() }
    }
}

impl Wording {
    /// The room number and the hints in the `table` that [`check_table`] tries the function `name` on.
    ///
    /// ```
    /// let wording = labcore::kit::Wording::from_table("double", "n | result\n1 | 2\nroom: 90")?;
    /// assert_eq!((wording.number, wording.exercises[0].name.as_str()), (90, "double"));
    /// # Ok::<(), labcore::Error>(())
    /// ```
    pub fn from_table(name: &str, table: &str) -> Result<Wording, Error> {
        let describe =
            |cause| Error::new(format!("The table for `{name}` cannot be used. {cause}"));
        Ok(Table::parse(table).map_err(describe)?.into_wording(name))
    }
}

/// A value as JSON, to compare it, and as Rust prints it.
type Cell = (Value, String);

/// One row of a table, bound to the function that it tests.
#[doc(hidden)]
pub struct TableCase {
    arguments: Vec<String>,
    expected: Cell,
    call: Box<dyn FnOnce() -> Cell + Send>,
}

impl TableCase {
    fn run(self, name: &str, trial: &Trial) -> Result<(), Mismatch> {
        trial.about(format!("{name}({})", self.arguments.join(", ")));
        let (actual, text) = (self.call)();
        let expected = format_args!("`{}`", self.expected.1);
        trial.require(is_close(&self.expected.0, &actual), expected, format_args!("{text}"))
    }
}

fn is_close(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Array(expected), Value::Array(actual)) => {
            expected.len() == actual.len()
                && expected.iter().zip(actual).all(|(expected, actual)| is_close(expected, actual))
        }
        _ if expected.is_f64() => (expected.as_f64().zip(actual.as_f64()))
            .is_some_and(|(expected, actual)| (expected - actual).abs() <= TOLERANCE),
        _ => expected == actual,
    }
}

fn to_cell<T: Serialize + Debug>(value: &T) -> Cell {
    (serde_json::to_value(value).unwrap_or_default(), format!("{value:?}"))
}

/// What the text of a cell may mean. Text needs no quotation marks, and a spreadsheet writes `TRUE`.
fn list_readings(text: &str) -> Vec<Value> {
    let parsed = [text, &text.to_lowercase()].map(|text| serde_json::from_str(text).ok());
    parsed.into_iter().flatten().chain([Value::from(text)]).collect()
}

fn parse_cell<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let value = list_readings(text).into_iter().find_map(|reading| T::deserialize(reading).ok());
    value.ok_or_else(|| {
        // `alloc::vec::Vec<u32>` is written `Vec<u32>`.
        let segments = type_name::<T>().split_inclusive(['<', '(', '[', ' ']);
        let short_name: String =
            segments.filter_map(|segment| segment.rsplit("::").next()).collect();
        format!("“{text}” is not a value of the type {short_name}.")
    })
}

/// A function that [`check_table`] can try: it has up to five inputs, and they and its result are
/// numbers, `bool`s, `char`s, `String`s, or `Vec`s of those.
#[diagnostic::on_unimplemented(
    message = "a table cannot test this function",
    note = "it may have 1 to 5 inputs. Use `u32`, `i32`, `f64`, `bool`, `String` or a `Vec` of one of those, with no `&`"
)]
pub trait TableFunction<Inputs>: Copy + Send + 'static {
    #[doc(hidden)]
    const INPUT_COUNT: usize;

    /// `cells` has one text for each input, and then one for the result.
    #[doc(hidden)]
    fn prepare_case(self, cells: &[&str]) -> Result<TableCase, String>;
}

macro_rules! impl_table_function {
    ($count:literal: $($Input:ident $index:tt),+) => {
        #[diagnostic::do_not_recommend]
        impl<F, R, $($Input),+> TableFunction<($($Input,)+)> for F
        where
            F: Fn($($Input),+) -> R + Copy + Send + 'static,
            R: DeserializeOwned + Serialize + Debug,
            $($Input: DeserializeOwned + Debug + Send + 'static),+
        {
            const INPUT_COUNT: usize = $count;

            fn prepare_case(self, cells: &[&str]) -> Result<TableCase, String> {
                let inputs = ($(parse_cell::<$Input>(cells[$index])?,)+);
                Ok(TableCase {
                    arguments: vec![$(format!("{:?}", inputs.$index)),+],
                    expected: to_cell(&parse_cell::<R>(cells[$count])?),
                    call: Box::new(move || to_cell(&self($(inputs.$index),+))),
                })
            }
        }
    };
}

impl_table_function!(1: A 0);
impl_table_function!(2: A 0, B 1);
impl_table_function!(3: A 0, B 1, C 2);
impl_table_function!(4: A 0, B 1, C 2, D 3);
impl_table_function!(5: A 0, B 1, C 2, D 3, E 4);

#[cfg(test)]
mod tests {
    use super::check_table;

    fn share(name: String, counts: Vec<u32>, is_first: bool) -> f64 {
        assert_eq!(name, "Zoë");
        f64::from(counts[usize::from(!is_first)]) / f64::from(counts.iter().sum::<u32>())
    }

    #[test]
    fn a_table_is_read_as_typed_as_markdown_and_as_pasted_from_a_spreadsheet() {
        for table in [
            "name | counts | first | result\nZoë | [1, 2] | true | 0.333\n\"Zoë\" | [0, 2] | false | 1",
            "| a | b | c | d |\n|---|:-:|---|---|\n| Zoë | [1,2] | true | 0.333 |\n| Zoë | [0,2] | false | 1 |",
            "a\tb\tc\td\r\nZoë\t[1,2]\tTRUE\t0.3333\r\n\r\nZoë\t[0,2]\tFALSE\t1.0\r\nHint: Divide | add.",
        ] {
            let check = check_table(share, table);
            assert!(check.passed() && check.to_string().contains("2 cases"), "{check}");
        }
    }

    #[test]
    fn the_first_wrong_row_is_shown_with_the_hints() {
        let table = "a|b|c|d\nZoë|[1,1]|true|0.5\nZoë|[1,2]|true|0.34\nhint: Divide.\nroom: 90";
        let json = check_table(share, table).json();
        assert_eq!((&json["exercise"], &json["room"]), (&"share".into(), &90.into()));
        assert_eq!((&json["result"], &json["hints"][0]), (&"failed".into(), &"Divide.".into()));
        let message = json["message"].as_str().unwrap();
        assert!(message.contains("share(\"Zoë\", [1, 2], true)") && message.contains("`0.34`"));
    }

    #[test]
    fn an_error_in_the_table_is_named_even_before_the_function_is_written() {
        fn blank(_: Vec<u32>) -> f64 {
            todo!()
        }
        assert_eq!(check_table(blank, "a | b\n[1] | 2").json()["result"], "not tried");
        for (table, cause) in [
            ("a | b\n[1] | 2\n[1] | 2,5", "“2,5” is not a value of the type f64"),
            ("a | b\n[-1] | 2", "“[-1]” is not a value of the type Vec<u32>"),
            ("a | b\n[1] | 2 | 3", "It needs 2 columns"),
            ("[1] | 2\n[2] | 3", "a first row that names the columns"),
            ("a | b", "a row for each case"),
            ("a | b\n[1] | 2\nroom: 7", "from 50 to 255"),
        ] {
            let check = check_table(blank, table);
            assert!(!check.passed() && check.to_string().contains(cause), "{check}");
        }
    }
}
