use labcore::prelude::*;
use std::fs;

const FORMAT_1: &str = include_str!("network-format-1.json");

fn taught(steps: u32, rate: f32) -> Network {
    let example =
        Example { on: vec![0, 2], moves: vec![0, 1], chances: vec![0.2, 0.8], worth: Some(1.0) };
    let mut network = Network::new(3, 50, 2, steps.into());
    (0..steps).for_each(|_| network.learn(&example, rate));
    network
}

#[test]
fn every_weight_comes_back_exactly_and_learning_goes_on_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    for steps in 0..30 {
        taught(steps, 0.1).save(&path).unwrap();
        assert_eq!(Network::load(&path).unwrap(), taught(steps, 0.1));
    }
    let (mut brain, path) = (Brain::new(1), folder.path().join("brain.json"));
    let lessons = [brain.think(&ConnectFour::new(7, 6)).lesson(1)];
    brain.study(&lessons, 50, &mut Dice::new(1));
    brain.save(&path).unwrap();
    let mut again = Brain::load(&path).unwrap();
    for each in [&mut brain, &mut again] {
        each.study(&lessons, 50, &mut Dice::new(2));
    }
    assert!(brain == again);
}

#[test]
fn nothing_better_or_different_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let [network, machine] = ["network.json", "machine.json"].map(|name| folder.path().join(name));
    taught(10, 0.1).save(&network).unwrap();
    Matchboxes::new(Stones::new(3)).save(&machine).unwrap();
    let before = [&network, &machine].map(|path| fs::read(path).unwrap());
    for (result, words) in [
        (taught(9, 0.1).save(&network), "has learnt more"),
        (Brain::new(1).save(&network), "another shape"),
        (taught(1, f32::MAX).save(&network), "lower rate"),
        (taught(20, 0.1).save(&machine), "left alone"),
        (Matchboxes::new(Stones::new(3)).save(&network), "left alone"),
        (Brain::load(&network).map(drop), "not for Connect Four"),
        (Network::load(&machine).map(drop), "is not a matchbox-lab network"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(before, [&network, &machine].map(|path| fs::read(path).unwrap()));
}

#[test]
fn format_1_opens_as_editors_save_it_and_damage_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    let load = |bytes: &[u8]| (fs::write(&path, bytes).unwrap(), Network::load(&path)).1;
    let notepad = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    let wide: Vec<u8> = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [FORMAT_1.as_bytes(), notepad.as_bytes(), &wide] {
        // The hidden neurons say 1.5 and 0, so the two moves' sums are 1.5 and −1.
        let guess = load(bytes).unwrap().guess(&[0], &[0, 1]);
        assert!((guess.chances[0] - 1.0 / (1.0 + (-2.5f32).exp())).abs() < 1e-5, "{guess:?}");
    }
    for (right, wrong, words) in [
        ("\"version\": 1", "\"version\": 2", "later Matchbox Lab"),
        ("[1.0, -2.0]", "[1.0]", "do not make a network"),
        ("[1.0, -2.0]", "[1.0, 1e30]", "do not make a network"),
        ("[0.0, 0.5, 0.0]", "[]", "do not make a network"),
        ("[1.0, -2.0]", "[1.0, null]", "is damaged"),
        ("}", "", "cut short"),
    ] {
        let message = load(FORMAT_1.replace(right, wrong).as_bytes()).unwrap_err().to_string();
        assert!(message.contains(words) && message.contains("mine.json"), "{message}");
    }
}

#[test]
fn an_example_that_would_make_weights_nan_is_refused_and_changes_nothing() {
    let mut network = taught(5, 0.1);
    for (chances, worth, rate, message) in [
        ([1.0, 1.0], None, 0.1, "these add up to 2"),
        ([0.0, 0.0], None, 0.1, "these add up to 0"),
        ([2.0, -1.0], None, 0.1, "from 0 to 1"),
        ([f32::NAN, 1.0], None, 0.1, "from 0 to 1"),
        ([0.5, 0.5], Some(5.0), 0.1, "from −1 to 1"),
        ([0.5, 0.5], Some(f32::NAN), 0.1, "from −1 to 1"),
        ([0.5, 0.5], None, f32::NAN, "The rate is NaN"),
    ] {
        let example = Example { on: vec![0], moves: vec![0, 1], chances: chances.into(), worth };
        crate::refused(message, || network.learn(&example, rate));
    }
    assert_eq!(network, taught(5, 0.1));
    crate::refused("smaller rate", || taught(20, f32::MAX));

    network.learn(&Example { on: vec![0], moves: vec![], chances: vec![], worth: Some(1.0) }, 0.1);
    assert_ne!(network, taught(5, 0.1));
}
