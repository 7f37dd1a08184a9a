//! Reads a marks workbook, and edits it as a teacher does.

use crate::teacher::{Desk, said};
use calamine::{Reader, Xlsx};
use std::path::Path;
use std::process::Command;

/// Returns the cells of the sheet `name` as text, with its headings first.
pub fn read_sheet(path: &Path, name: &str) -> Vec<Vec<String>> {
    let range = calamine::open_workbook::<Xlsx<_>, _>(path).unwrap().worksheet_range(name).unwrap();
    range.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect()
}

/// Saves the workbook again after `edit` has changed the rows of the sheet `name`.
pub fn edit_sheet(path: &Path, name: &str, edit: impl Fn(&mut Vec<Vec<String>>)) {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for sheet_name in calamine::open_workbook::<Xlsx<_>, _>(path).unwrap().sheet_names() {
        let mut rows = read_sheet(path, &sheet_name);
        if sheet_name == name {
            edit(&mut rows);
        }
        let worksheet = workbook.add_worksheet().set_name(sheet_name).unwrap();
        worksheet.write_row_matrix(0, 0, &rows).unwrap();
    }
    workbook.save(path).unwrap();
}

/// Types `values` under their headings, in the first row that begins with the cells `key`.
pub fn set_cells(path: &Path, sheet_name: &str, key: &[&str], values: &[(&str, &str)]) {
    edit_sheet(path, sheet_name, |rows| {
        let row_index = rows.iter().position(|row| row[..key.len()] == *key);
        let row_index = row_index.unwrap_or_else(|| panic!("no row {key:?} in {rows:?}"));
        for (heading, value) in values {
            let column = rows[0].iter().position(|cell| cell == heading).unwrap();
            rows[row_index][column] = value.to_string();
        }
    });
}

/// Gives `student` points and a comment for the task `title`.
pub fn set_points(path: &Path, sheet_name: &str, [student, title, points, comment]: [&str; 4]) {
    set_cells(path, sheet_name, &[student, title], &[("points", points), ("comment", comment)]);
}

/// Has LibreOffice open `file`, with the import `filter` if any, and save it as `extension`.
pub fn convert_with_libreoffice(
    desk: &Desk,
    file: &str,
    filter: Option<&str>,
    extension: &str,
) -> String {
    let mut office = Command::new("soffice");
    #[cfg(unix)]
    office.arg(format!("-env:UserInstallation=file://{}", desk.at("profile").display()));
    office.args(filter).args(["--headless", "--convert-to", extension, file]);
    let output = office.current_dir(desk.at(".")).output().unwrap();
    let converted = std::fs::read_to_string(desk.at(file).with_extension(extension));
    converted.unwrap_or_else(|_| panic!("{}", said(&output)))
}
