use super::*;

const EXPECTED_NAMES: [&str; 2] = ["Zoé Müller", "李 明"];

/// Parses `bytes`, with `replies` as the teacher's input. Fails the test if one is left unread.
fn parse_list(
    file_name: &str,
    bytes: impl AsRef<[u8]>,
    replies: &[&str],
) -> Result<ClassList, String> {
    let file = ListFile { path: file_name.into(), bytes: bytes.as_ref().into(), selection: None };
    let mut replies = replies.iter();
    let result = file.parse(&mut |_| Ok(replies.next().map(ToString::to_string)));
    assert_eq!(replies.next(), None, "a question was expected");
    result.map_err(|error| error.to_string())
}

#[track_caller]
fn assert_names(text: &str, replies: &[&str], expected: &[&str]) {
    let names = parse_list("class.csv", text, replies).map(|list| list.names);
    assert_eq!(names, Ok(expected.iter().map(ToString::to_string).collect()), "{text}");
}

#[test]
fn equivalent_files_give_the_same_names_without_a_question() {
    for text in [
        "Zoé Müller\n李 明",
        "Zoe\u{301} Mu\u{308}ller\u{200b}\n李 明",
        "\u{feff}Zoé  Müller \r\n\r\n李\u{a0}明\r\n",
        "Zoé Müller\r李 明\r",
        "1,Zoé Müller,11B,zoe@school.example\n2,李 明,11B,li@school.example\n,,,\n",
        "7,5;Zoé Müller\n8;李 明",
        "Class 11B;;;\nUsername;First name;Surname;Group\nzm;Zoé;Müller;A\nlm;李;明;B\n",
        "Last name,First name\n---,---\nMüller,Zoé\n明,李\n",
        "sep=;\n\"Note\";\"Name\"\n\"late; often\";\"Zoé Müller\"\nnew;李 明\n",
        "Mark;Surname;Given name\n7,5;Müller;Zoé\n10;明;李",
        "Legal Surname,Legal Forename,Parent surname\nMüller,Zoé,Roth\n明,李,王",
        "First name(s)\tLast name\tTutor\nZoé\tMüller\tMs Roth\n李\t明\tMs Roth",
        "Nom;Prénom;Né(e) le\nMüller;Zoé;01/02/2010\n明;李;03/04/2010",
        "Name;Vorname\nMüller;Zoé\n明;李",
        "Apellido(s),Nombre\nMüller,Zoé\n明,李",
        "Name,First name\nZoé Müller,Zoé\n李 明,李",
        "Name,Role\nZoé Müller,Student\n李 明,Student",
        "```csv\nZoé Müller\n李 明\n```",
        "Students\nName\nZoé Müller\n李 明",
        "Name;Form\nZoé Müller;11B\nName;Form\n李 明;11B\nStudents;2",
    ] {
        assert_names(text, &[], &EXPECTED_NAMES);
        let with_bom = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        let utf16: Vec<u8> = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(parse_list("class.txt", utf16, &[]).unwrap().names, EXPECTED_NAMES, "{text}");
    }
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_column(2, 1, ["Student", "Zoé Müller", "李 明"]).unwrap();
    let list = parse_list("class.XLSX", workbook.save_to_buffer().unwrap(), &[]);
    assert_eq!(list.unwrap().names, EXPECTED_NAMES);
}

#[test]
fn comma_inside_a_cell_is_part_of_the_name() {
    for text in [
        "Name;Form\nMüller, Zoé;11B\nLee, Sam;11B",
        "Name,Form\n\"Müller, Zoé\",11B\n\"Lee, Sam\",11B",
        "Name\nMüller, Zoé\nLee, Sam",
    ] {
        assert_names(text, &[], &["Müller, Zoé", "Lee, Sam"]);
    }
}

#[test]
fn titles_and_footers_are_skipped_and_reported() {
    for (text, expected_skipped) in [
        ("Class 11B\nZoé Müller\n李 明\nTotal: 2", &["Class 11B", "Total: 2"][..]),
        (
            "Computing class list\nZoé Müller\n李 明\nPage 1 of 1",
            &["Computing class list", "Page 1 of 1"],
        ),
        (
            "Autumn\nName;Form\nZoé Müller;11B\n李 明;11B\nEnd of report;",
            &["Autumn", "End of report"],
        ),
        ("Nom;Prénom\nMüller;Zoé\n明;李\nEffectif;2", &["Effectif | 2"]),
        ("Name;Form\nZoé Müller;11B\n;11C\n李 明;11B", &["11C"]),
    ] {
        let list = parse_list("class.csv", text, &[]).unwrap();
        assert_eq!(list.names, EXPECTED_NAMES, "{text}");
        assert_eq!(list.skipped_rows, expected_skipped);
    }
    assert_names("Sam Lee\nSam Lee 2\nAmy Page", &[], &["Sam Lee", "Sam Lee 2", "Amy Page"]);
    assert_names("Student 01\nStudent 02", &[], &["Student 01", "Student 02"]);
}

#[test]
fn ambiguous_columns_are_asked_about_and_never_guessed() {
    for (text, selection) in [
        ("7,5;Müller;Zoé\n8;明;李", "3,2"),
        ("Zoé Müller,Blue\n李 明,Red", "1"),
        ("Příjmení;Jméno\nMüller;Zoé\n明;李", "jmeno, prijmeni"),
        ("Žák;Třída\nZoé Müller;11B\n李 明;11B", "Žák"),
        ("Name;Sukunimi\nZoé;Müller\n李;明", "1,2"),
        (
            "Legal Surname,Preferred Surname,Forename\nRoth,Müller,Zoé\n明,明,李",
            "Forename,Preferred Surname",
        ),
    ] {
        let error = parse_list("class.csv", text, &[]).unwrap_err();
        assert!(error.contains("--name-columns"), "{error}");
        assert_names(text, &["9", "", selection], &EXPECTED_NAMES);
        let file = ListFile {
            path: "class.csv".into(),
            bytes: text.into(),
            selection: Some(selection.into()),
        };
        assert_eq!(file.parse(&mut |_| Ok(None)).unwrap().names, EXPECTED_NAMES);
    }
}

#[test]
fn ambiguous_row_is_asked_about() {
    let text = "Name;Form\nZoé Müller;11B\n李 明;11B\nHill School;";
    assert!(parse_list("class.csv", text, &[]).unwrap_err().contains("\"Hill School\" is unlike"));
    assert_names("Name;Form\nSam Lee;11B\nAmy Register;11B", &["y"], &["Sam Lee", "Amy Register"]);
    assert_names(text, &["n"], &EXPECTED_NAMES);
    assert_names(text, &["maybe", "Y"], &["Zoé Müller", "李 明", "Hill School"]);
}

#[test]
fn invalid_list_is_rejected_with_its_cause() {
    let too_many: String = (0..=MAX_STUDENTS).map(|number| format!("Student {number}\n")).collect();
    for (file_name, bytes, cause) in [
        ("a.csv", &b"Zo\xe9 M\xfcller"[..], "not in UTF-8"),
        ("a.csv", b"Sam Lee\nsam lee", "twice"),
        ("a.csv", b"Name\n", "has 0 names"),
        ("a.csv", b"", "has 0 names"),
        ("a.csv", b"\"Sam Lee\nKim Roth", "line break"),
        ("a.csv", &b"Sam Lee ".repeat(30), "too long"),
        ("a.csv", too_many.as_bytes(), "has 501 names"),
        ("a.xlsx", b"Sam Lee", "as a workbook"),
    ] {
        let error = parse_list(file_name, bytes, &[]).unwrap_err();
        assert!(error.contains(cause) && error.contains(file_name), "{error}");
    }
}

#[test]
fn mistyped_list_never_panics_or_yields_a_blank_name() {
    for mut noise in crate::noise::cases(300) {
        let text =
            noise.mistype("Class 11B\nNom;Prénom;Note\nMüller;Zoé;7,5\n\"Lee\";Sam;8\nTotal;2");
        if let Ok(list) = parse_list("class.csv", &text, &[]) {
            assert!(list.names.iter().all(|name| name.contains(char::is_alphabetic)), "{text}");
        }
    }
}
