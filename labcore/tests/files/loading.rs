use labcore::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs;

// Machines as format 1 wrote them. Every later release must read them, so they are never made again.
const STONES: &str = include_str!("../stones/machine-format-1.json");
const HEXAPAWN: &str = include_str!("hexapawn-format-1.json");
const MENACE: &str = include_str!("menace-format-1.json");
const CONNECT_FOUR: &str = include_str!("connect-four-format-1.json");
const NUMBER_GAME: &str = include_str!("number-game-format-1.json");

trait Saved: Game<Move: Serialize + DeserializeOwned> + Serialize + DeserializeOwned {}
impl<G: Game<Move: Serialize + DeserializeOwned> + Serialize + DeserializeOwned> Saved for G {}

fn load<G: Saved>(contents: impl AsRef<[u8]>) -> Result<Matchboxes<G>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    fs::write(&path, contents).unwrap();
    let loaded = Matchboxes::load(&path).map_err(|error| error.to_string());
    loaded.inspect_err(|error| assert!(error.contains("mine.json") && error.len() < 700, "{error}"))
}

fn assert_same<G: Saved>(one: &Matchboxes<G>, other: &Matchboxes<G>) {
    assert!(one.boxes() == other.boxes() && one.start() == other.start());
    assert_eq!(one.games(), other.games());
    for label in one.boxes() {
        assert_eq!(one.weights(&label), other.weights(&label));
        assert_eq!(one.chances(&label), other.chances(&label));
        assert_eq!(one.visits(&label), other.visits(&label));
    }
}

fn as_editors_save(text: &str) -> [Vec<u8>; 5] {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    [text.into(), crlf.into(), marked.into(), little, big]
}

/// The file holds `machine` after so many games. So this also holds the dice and the learning to
/// what they were when the file was written.
fn goes_on_like<G: Saved>(file: &str, mut machine: Matchboxes<G>, games: u32) {
    machine.self_play(games);
    for contents in as_editors_save(file) {
        let (mut loaded, mut twin) = (load(contents).unwrap(), machine.copy());
        assert_same(&loaded, &twin);
        assert_eq!(loaded.train_against(Chance, O, 20), twin.train_against(Chance, O, 20));
        assert_same(&loaded, &twin);
    }
}

#[test]
fn format_1_of_every_game_loads_as_any_editor_saves_it_and_goes_on_the_same() {
    let pawns = Matchboxes::new(Hexapawn::new()).merge_symmetric().counters(3);
    goes_on_like(HEXAPAWN, pawns.seed(1), 2);
    goes_on_like(MENACE, Matchboxes::menace().seed(1), 2);
    let four = Matchboxes::new(ConnectFour::new(4, 4)).merge_symmetric();
    goes_on_like(CONNECT_FOUR, four.seed(1), 2);
    let extreme = Matchboxes::new(NumberGame::new(5)).multiply(1e9, 1e-9).learn_from_both();
    goes_on_like(NUMBER_GAME, extreme.seed(1), 30);
}

#[test]
fn a_file_that_is_cut_short_anywhere_says_so() {
    for (whole, step) in as_editors_save(STONES.trim_end()).iter().zip([1, 7, 7, 7, 7]) {
        for length in (3..whole.len()).step_by(step) {
            let error = load::<Stones>(&whole[..length]).unwrap_err();
            assert!(error.contains("cut short"), "{length}: {error}");
        }
    }
}

#[test]
fn what_is_no_machine_or_another_games_is_told_apart_from_damage() {
    for text in
        ["[1, 2]", "7", "null", "{}", "{\"format\": 4}", include_str!("room-01.progress.json")]
    {
        assert!(load::<Stones>(text).unwrap_err().contains("not a matchbox-lab machine"), "{text}");
    }
    assert!(load::<Stones>(b"\x89PNG\r\n").unwrap_err().contains("Save it as UTF-8"));
    assert!(load::<Stones>(MENACE).unwrap_err().contains("Matchboxes<TicTacToe>"));
    let later = r#"{"boxes": "in a new way", "version": 9, "format": "matchbox-lab machine"}"#;
    assert!(load::<Stones>(later).unwrap_err().contains("later Matchbox Lab (format 9"));
    let deep = STONES.replacen("\"games\": 2", &format!("\"games\": {}", "[".repeat(100_000)), 1);
    assert!(load::<Stones>(deep).unwrap_err().contains("damaged"));

    let folder = tempfile::tempdir().unwrap();
    let error = |path| Matchboxes::<Stones>::load(path).unwrap_err().to_string();
    assert!(error(folder.path().to_owned()).contains("is not a file"));
    assert!(error(folder.path().join("none.json")).contains("There is no file"));
}

#[test]
fn values_that_no_machine_could_have_are_refused() {
    fn refusal<G: Saved>(file: &str, from: &str, to: &str) -> String {
        assert!(file.contains(from), "{from}");
        load::<G>(file.replacen(from, to, 1)).unwrap_err()
    }
    let most = u64::MAX;
    let dice = STONES.lines().find(|line| line.contains("\"dice\"")).unwrap();
    for (error, cause) in [
        (refusal::<Stones>(STONES, "\"limit\": 3", "\"limit\": 1001"), "1,000 at line 5"),
        (refusal::<Stones>(STONES, dice, "\"dice\": {\"s\": [0, 0, 0, 0]},"), "dice"),
        (refusal::<Stones>(STONES, "\"games\": 2", &format!("\"games\": {most}")), "so many"),
        (refusal::<Stones>(STONES, "\"visits\": 2", &format!("\"visits\": {most}")), "box 1"),
        (refusal::<Stones>(STONES, "First", &"long".repeat(9_000)), "unknown variant"),
        (refusal::<Hexapawn>(HEXAPAWN, "RRR/.../WWW", "RRR/WWW/WWW"), "no game reaches"),
        (refusal::<Hexapawn>(HEXAPAWN, "RRR/.../WWW", "WRR/.../.WW"), "no game reaches"),
        (refusal::<Hexapawn>(HEXAPAWN, "RRR/.../WWW", "RRR/é./WWW"), "W, R and dots"),
        (refusal::<Hexapawn>(HEXAPAWN, "a1-a2", "a1-a"), "not a move"),
        (refusal::<TicTacToe>(MENACE, "\"start\":0", "\"start\":2"), "No game reaches"),
        (refusal::<NumberGame>(NUMBER_GAME, "\"total\":0", "\"total\":6"), "past the target"),
    ] {
        assert!(error.contains("damaged") && error.contains(cause), "{cause}: {error}");
    }
    let first_box = HEXAPAWN.lines().nth(1).unwrap();
    assert!(refusal::<Hexapawn>(HEXAPAWN, first_box, &first_box.repeat(2)).contains("box 2"));
}

#[test]
fn a_file_with_a_few_bytes_changed_is_refused_or_still_plays_and_draws() {
    fn holds_for<G: Saved>(file: &str) {
        let (mut dice, mut loaded) = (Dice::new(1), 0);
        for _ in 0..400 {
            let mut bytes = file.as_bytes().to_vec();
            for _ in 0..dice.random_range(1..=2) {
                let (place, byte) =
                    (dice.random_range(0..bytes.len()), dice.pick(b"01239-.WR/ab\""));
                if dice.random() { bytes[place] = byte } else { bytes.insert(place, byte) }
            }
            if let Ok(mut machine) = load::<G>(bytes) {
                assert_eq!(machine.self_play(3).tally().games(), 3);
                assert!(machine.show_boxes(&machine.boxes()[..1]).to_string().contains("Box for"));
                loaded += 1;
            }
        }
        assert!((1..400).contains(&loaded), "{}: {loaded}", G::name());
    }
    holds_for::<Hexapawn>(HEXAPAWN);
    holds_for::<TicTacToe>(MENACE);
    holds_for::<NumberGame>(NUMBER_GAME);
}

#[test]
fn any_board_and_any_weights_reload_exactly() {
    let (folder, mut dice) = (tempfile::tempdir().unwrap(), Dice::new(1));
    let path = folder.path().join("mine.json");
    for seed in 0..48 {
        let start = Hexapawn::with_size(1 + seed % 6, 3 + seed / 6 % 4);
        let [won, lost] = [(); 2].map(|()| 10f64.powi(dice.random_range(-150..150)));
        let mut machine = Matchboxes::new(start).seed(seed.into()).rule(move |weight, did_win| {
            if did_win { weight * won } else { weight * lost - f64::from(seed % 2) }
        });
        machine.self_play(15);
        machine.save(&path).unwrap();
        assert_same(&machine, &Matchboxes::load(&path).unwrap());
    }
}
