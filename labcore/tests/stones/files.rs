use labcore::prelude::*;
use std::fs;

/// A machine as format 1 wrote it. Every later release must read it, so it is never made again.
const FORMAT_1: &str = include_str!("machine-format-1.json");

fn load(contents: impl AsRef<[u8]>) -> Result<Matchboxes<Stones>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my machine é.json");
    fs::write(&path, contents).unwrap();
    Matchboxes::load(&path).map_err(|error| error.to_string())
}

#[test]
fn a_machine_reloads_exactly_and_goes_on_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("machine.json");
    for seed in 0..12 {
        let machine = Matchboxes::new(Stones::new(9).last_loses()).seed(seed);
        let mut machine =
            if seed % 2 == 0 { machine.counters(2) } else { machine.multiply(77.7, 0.01) };
        machine.self_play(300);
        machine.save(&path).unwrap();
        let mut again: Matchboxes<Stones> = Matchboxes::load(&path).unwrap();
        assert_eq!(again.self_play(50), machine.self_play(50));
        assert_eq!((again.boxes(), again.games()), (machine.boxes(), machine.games()));
        assert!(machine.boxes().iter().all(|pile| again.weights(pile) == machine.weights(pile)));
    }
    // Each replaced machine is kept, and no temporary file is.
    assert!((1..12).all(|number| path.with_extension(format!("earlier-{number}.json")).exists()));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 12);
}

#[test]
fn format_1_loads_as_any_editor_saves_it() {
    let windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    for contents in [FORMAT_1, &windows] {
        let machine = load(contents).unwrap();
        assert_eq!(machine.weights(&Stones::new(2)), [(1, 0.75), (2, 1.3)]);
        assert_eq!((machine.games(), machine.visits(&Stones::new(2))), (2, 2));
    }
}

#[test]
fn a_bad_file_is_refused_by_name_with_the_cause() {
    let changed = |from: &str, to: &str| FORMAT_1.replacen(from, to, 1);
    for (contents, cause) in [
        (FORMAT_1[..200].to_string(), "cut short"),
        (String::new(), "cut short"),
        ("{\"cells\": []}".to_string(), "not a matchbox-lab machine"),
        (changed("\"version\": 1", "\"version\": 2"), "later Matchbox Lab"),
        (changed("\"Stones\"", "\"Hexapawn\""), "for Hexapawn"),
        (changed("\"limit\": 3", "\"limit\": 0"), "damaged"),
        (changed("\"reward\": 1.3", "\"reward\": -1"), "above 0"),
        (changed("\"drawers\": [1, 2]", "\"drawers\": [1, 7]"), "box 1"),
        (changed("\"size\": 0.75", "\"size\": -0.75"), "box 1"),
        (" ".repeat(65 << 20), "too large"),
    ] {
        let error = load(contents).unwrap_err();
        assert!(error.contains("my machine é.json") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_with_any_one_byte_changed_is_refused_or_still_works() {
    let mut dice = Dice::new(1);
    let mut loaded = 0;
    for _ in 0..400 {
        let mut bytes = FORMAT_1.as_bytes().to_vec();
        bytes[dice.random_range(0..FORMAT_1.len())] = dice.pick(b"0123456789-e ,\"]}\xff");
        if let Ok(mut machine) = load(bytes) {
            assert_eq!(machine.self_play(3).tally().games(), 3);
            loaded += 1;
        }
    }
    assert!((1..400).contains(&loaded));
}

#[test]
fn saving_never_replaces_another_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let notebook = folder.path().join("01.ipynb");
    fs::write(&notebook, "{\"cells\": []}").unwrap();
    let machine = Matchboxes::new(Stones::new(6));
    assert!(machine.save(&notebook).unwrap_err().to_string().contains("left alone"));
    assert_eq!(fs::read_to_string(&notebook).unwrap(), "{\"cells\": []}");
    assert!(
        machine
            .save(folder.path().join("no/such.json"))
            .unwrap_err()
            .to_string()
            .contains("folder")
    );
}

#[test]
fn an_own_rule_must_be_given_again_after_loading() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("machine.json");
    let add = |weight: f64, _won: bool| weight + 1.0;
    let mut machine = Matchboxes::new(Stones::new(1)).rule(add);
    machine.self_play(2);
    machine.save(&path).unwrap();
    let mut again: Matchboxes<Stones> = Matchboxes::load(&path).unwrap();
    assert!(crate::refusal(|| again.self_play(1)).contains("rule again"));
    again.clone().rule(add).self_play(1);
    assert_eq!(again.weights(&Stones::new(1)), [(1, 4.0)]);
}
