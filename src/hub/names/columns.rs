//! Finds the columns of a class list that hold the name.

use super::table::Row;
use regex_lite::Regex;
use std::cmp::Reverse;
use std::sync::LazyLock;

/// Where the names are.
pub struct Layout {
    /// The index of the row of headings. Rows above it are a title.
    pub header_index: Option<usize>,
    /// Column indices, in the order in which their cells are joined.
    pub columns: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Given,
    Family,
    /// A full name when it is alone. Beside another, it can be the other part: `Nom;Prénom`.
    Unspecified,
}

/// Lower-case ASCII words, so that `Prénom` equals `PRENOM`, and `first_name` equals `First name`.
fn normalize_heading(cell: &str) -> String {
    let ascii = deunicode::deunicode(cell).to_lowercase().replace("(s)", "").replace("'s", "");
    let words = ascii.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn classify_heading(cell: &str) -> Option<Heading> {
    static PATTERNS: LazyLock<[(Heading, Regex); 3]> = LazyLock::new(|| {
        [
            (Heading::Given, "(first|given|fore|christian) ?names?|first|prenoms?|vornamen?|voornaam"),
            (
                Heading::Family,
                "(last|family|sur) ?names?|last|nom de famille|(nach|familien)name|achternaam|\
                 ((primer|segundo) )?apellidos?|cognome|sobrenome",
            ),
            (
                Heading::Unspecified,
                "(full ?)?names?|(student|pupil|eleve|alumno|estudiante)s?|schuler( ?in)?|naam|nome|\
                 nom( complet)?|nombres?( completo)?",
            ),
        ]
        .map(|(heading, pattern)| {
            let qualifiers = "((legal|preferred|official|student|pupil) ?)*";
            (heading, Regex::new(&format!("^{qualifiers}({pattern})$")).expect("valid regex"))
        })
    });
    let normalized = normalize_heading(cell);
    PATTERNS.iter().find(|(_, pattern)| pattern.is_match(&normalized)).map(|(heading, _)| *heading)
}

pub fn is_name_heading(cell: &str) -> bool {
    classify_heading(cell).is_some()
}

pub fn is_full_name_heading(cell: &str) -> bool {
    classify_heading(cell) == Some(Heading::Unspecified)
}

/// Whether `cell` has letters, and is not a code, a date, an email address or a single ASCII letter.
pub fn is_name_like(cell: &str) -> bool {
    cell.len() > 1
        && cell.contains(char::is_alphabetic)
        && !cell.contains(|letter: char| letter.is_numeric() || letter == '@')
}

pub fn get_cell(row: &Row, column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

/// Whether `predicate` holds for the cell in `column` of more than half of `rows`.
fn is_majority(rows: &[Row], column: usize, predicate: impl Fn(&str) -> bool) -> bool {
    2 * rows.iter().filter(|row| predicate(get_cell(row, column))).count() > rows.len()
}

pub fn count_columns(rows: &[Row]) -> usize {
    rows.iter().map(Vec::len).max().unwrap_or(0)
}

/// The index of the row with the most name headings.
pub fn find_header(rows: &[Row]) -> Option<usize> {
    let count_headings = |row: &Row| {
        // A value that recurs in its column is data, such as the role "Student".
        let recurs =
            |column| rows.iter().any(|other| other != row && other.get(column) == row.get(column));
        (0..row.len()).filter(|column| is_name_heading(&row[*column]) && !recurs(*column)).count()
    };
    let is_footer = |index: usize| index + 1 == rows.len() && ends_with_count(&rows[index]);
    let scores = (0..rows.len()).filter(|index| !is_footer(*index)).map(|index| {
        // A title may be "Students". So a row of several cells wins a tie, and otherwise the later row.
        let table_rank = (count_filled_cells(&rows[index]) > 1).then_some(Reverse(index));
        (count_headings(&rows[index]), table_rank, index)
    });
    let (_, _, index) = scores.max().filter(|(heading_count, ..)| *heading_count > 0)?;
    // The header may be repeated on each page.
    rows.iter().position(|row| *row == rows[index])
}

pub fn count_filled_cells(row: &Row) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// Whether `row` has the shape of `Students;28`.
pub fn ends_with_count(row: &Row) -> bool {
    let last_cell = row.iter().rfind(|cell| !cell.is_empty());
    count_filled_cells(row) == 2 && last_cell.is_some_and(|cell| cell.parse::<u32>().is_ok())
}

/// The layout of `rows`, or the reason why it is ambiguous.
pub fn detect_layout(rows: &[Row]) -> Result<Layout, &'static str> {
    let header_index = find_header(rows);
    let body = &rows[header_index.map_or(0, |index| index + 1)..];
    let find_columns = |predicate: fn(&str) -> bool| -> Vec<usize> {
        (0..count_columns(body)).filter(|column| is_majority(body, *column, predicate)).collect()
    };
    let text_columns = find_columns(is_name_like);
    let columns = match header_index {
        Some(index) => select_by_heading(&rows[index], body, &text_columns)?,
        None => match text_columns[..] {
            _ if count_columns(body) <= 1 => vec![0],
            [_] if rows[0].iter().filter(|cell| is_name_like(cell)).count() > 1 => {
                return Err("Its first row may be headings, but none is a known word for a name.");
            }
            [column] => vec![column],
            [] => return Err("No column looks like names."),
            _ => return Err("Several columns could hold names, and no heading says which."),
        },
    };
    Ok(Layout { header_index, columns })
}

fn select_by_heading(
    header: &Row,
    body: &[Row],
    text_columns: &[usize],
) -> Result<Vec<usize>, &'static str> {
    let [given, family, unspecified] =
        [Heading::Given, Heading::Family, Heading::Unspecified].map(|heading| {
            let columns = (0..header.len())
                .filter(|column| classify_heading(&header[*column]) == Some(heading));
            columns.collect::<Vec<_>>()
        });
    let contains_column = |whole: usize, part: usize| {
        let contains = |row: &&Row| {
            get_cell(row, part).split(' ').any(|word| {
                get_cell(row, whole)
                    .split([' ', ','])
                    .any(|other| !word.is_empty() && other == word)
            })
        };
        2 * body.iter().filter(contains).count() > body.len()
    };
    match (&given[..], &family[..], &unspecified[..]) {
        (&[given], &[family], _) => Ok(vec![given, family]),
        (&[part], [], &[whole]) | ([], &[part], &[whole]) if contains_column(whole, part) => {
            Ok(vec![whole])
        }
        (&[given], [], &[family]) | ([], &[family], &[given]) => Ok(vec![given, family]),
        (&[column], [], []) | ([], &[column], []) | ([], [], &[column]) => {
            let is_full_name =
                !unspecified.is_empty() && is_majority(body, column, |cell| cell.contains(' '));
            let has_other_text = text_columns.iter().any(|other| *other != column);
            if count_columns(body) > header.len()
                && text_columns.iter().any(|other| *other >= header.len())
            {
                Err("Its rows have more columns than it has headings.")
            } else if has_other_text && !is_full_name {
                Err("One column has a heading for a name, and another may hold the rest of it.")
            } else {
                Ok(vec![column])
            }
        }
        _ => Err("Several headings name the same part of a name."),
    }
}

/// Parses a comma-separated list of headings or 1-based column numbers.
pub fn parse_selection(selection: &str, rows: &[Row]) -> Result<Layout, String> {
    let mut layout = Layout { header_index: find_header(rows), columns: Vec::new() };
    for item in selection.split(',').map(str::trim) {
        let column = match item.parse::<usize>() {
            Ok(number) if (1..=count_columns(rows)).contains(&number) => number - 1,
            _ => {
                let is_match = |cell: &String| {
                    !item.is_empty() && normalize_heading(cell) == normalize_heading(item)
                };
                let mut matches = rows
                    .iter()
                    .enumerate()
                    .filter_map(|(index, row)| Some((index, row.iter().position(is_match)?)));
                let (index, column) =
                    matches.next().ok_or_else(|| format!("It has no column {item:?}."))?;
                layout.header_index = Some(index);
                column
            }
        };
        layout.columns.push(column);
    }
    Ok(layout)
}
