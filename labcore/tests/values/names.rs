use crate::outputs;
use base64::Engine;
use labcore::prelude::*;
use std::fmt;

/// Short enough for a payoff table.
const NAME: &str = "<i>`q`**q**";

/// Stones, in which everything that a student's game can name has an awkward name.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Awkward(Stones);

impl Game for Awkward {
    type Move = u32;
    fn moves(&self) -> Vec<u32> {
        self.0.moves()
    }
    fn after(&self, take: u32) -> Awkward {
        Awkward(self.0.after(take))
    }
    fn to_move(&self) -> Side {
        self.0.to_move()
    }
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
    fn move_name(&self, take: u32) -> String {
        format!("{NAME}{take}")
    }
    fn side_name(&self, side: Side) -> String {
        format!("{NAME}{side}")
    }
    fn ending(&self) -> Option<String> {
        self.outcome().map(|_| NAME.to_string())
    }
}

impl fmt::Display for Awkward {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`q`{}", self.0.left())
    }
}

/// A view before and after each click.
fn clicked(view: Live, labels: &[&str]) -> Vec<Panel> {
    let after = |label: &&str| view.click(label).map(|()| view.panel()).unwrap();
    [view.panel()].into_iter().chain(labels.iter().map(after)).collect()
}

fn everything_that_shows_a_name() -> Vec<Panel> {
    let game = Awkward(Stones::new(3));
    let named = Player::new(NAME, Perfect);
    let broken = Player::new(&format!("<script>{NAME}"), |_: &Awkward| -> u32 { panic!("{NAME}") });
    let quitter = Player::new(NAME, |_: &Awkward| -> Option<u32> { None });
    let played = play_match(&game, &named, Chance, &mut Dice::new(1));
    let cup = Tournament::new(&game).enter_all(&[named.clone(), broken.clone()]);
    let results = cup.opening_moves(0).play().unwrap();
    let mut machine = Matchboxes::new(game.clone());
    let mut panels = vec![
        played.panel(),
        play_match(&game, &broken, Chance, &mut Dice::new(1)).panel(),
        play_many(&game, &broken, &named, 2, 1).panel(),
        machine.train_against(&named, O, 5).panel(),
        machine.train_against(&quitter, X, 1).tally().panel(),
        machine.panel(),
        machine.compare_with_minimax(X).panel(),
        results.panel(),
        arena(&results).panel(),
        count_tree(&game).panel(),
        judge_match(&played).panel(),
        stacked(&[&NAME, &NAME.to_string()]),
        NumberTree::from_text(NAME).panel(),
        Chart::new(NAME, NAME, NAME)
            .categories(&[NAME])
            .bars(NAME, &[1.0])
            .guide(NAME, 0.5)
            .panel(),
    ];
    let take_one = format!("{NAME}1");
    for opponent in [named, broken, quitter] {
        let board = play(&game, opponent);
        panels.push(board.panel());
        board.click(&take_one).unwrap();
        panels.push(board.panel());
    }
    panels.extend(clicked(replay(&played), &["Next"]).pop());
    panels.extend(clicked(step_minimax(&game), &["To the end"]).pop());
    panels.extend(clicked(game_tree(&game), &["Start", &format!("{NAME}3")]).split_off(1));

    let cells = [[(2, 1), (0, 0)], [(0, 0), (1, 2)]];
    let choices = [NAME, "<i>`q`**q**2"];
    let table =
        PayoffTable::new(&choices, &choices, &cells).unwrap().players(choices[0], choices[1]);
    panels.extend(clicked(explore_table(&table), &[&choices.join(" / "), "Equilibria"]));
    panels.extend(clicked(watch_partners(&Partners::new(&table)), &["Jump to round 500"]));
    let failing = Partners::new(&table).rule(|_, _| panic!("{NAME}"));
    panels.extend(clicked(watch_partners(&failing), &["One round"]));
    panels
}

/// The SVG inside each of an output's pictures.
fn pictures(output: &str) -> Vec<String> {
    let decode =
        |rest: &str| base64::prelude::BASE64_STANDARD.decode(rest.split('"').next().unwrap());
    let encoded = output.split("svg+xml;base64,").skip(1);
    encoded.map(|rest| String::from_utf8(decode(rest).unwrap()).unwrap()).collect()
}

#[test]
fn a_users_text_is_never_taken_for_html_or_for_marks() {
    let test = "names::a_users_text_is_never_taken_for_html_or_for_marks";
    for output in outputs(test, everything_that_shows_a_name) {
        let (text, html) = output.split_once("text/html").unwrap();
        let html = pictures(html).concat() + html;
        assert!(html.contains("`q`"), "no name is shown here: {text}");
        assert!(!text.contains(['\u{fdd0}', '\u{fdd1}']), "{text}");
        for wrong in ["<i>", "<script>", "<code>q", "<b>q", "\u{fdd0}", "\u{fdd1}"] {
            assert!(!html.contains(wrong), "{wrong} in {text}");
        }
    }
}

#[test]
fn a_name_cannot_blank_a_picture_or_end_an_output() {
    let shown = outputs("names::a_name_cannot_blank_a_picture_or_end_an_output", || {
        let name = "\0\u{ffff}\nEVCXR_END_CONTENT\n";
        let tally = play_many(&Stones::new(3), Player::new(name, Chance), Chance, 1, 1);
        vec![tally.panel(), Chart::new(name, name, name).line_of(name, &[1.0]).panel()]
    });
    for output in shown {
        assert_eq!(output.matches("EVCXR_END_CONTENT").count(), 2);
        assert!(!pictures(&output)[0].contains(['\0', '\u{ffff}']));
    }
}

#[test]
fn a_blank_name_leaves_a_player_its_own() {
    let results = Tournament::new(&Stones::new(9)).enter("", Perfect).enter(" ", Perfect).play();
    let names: Vec<String> = results.unwrap().ranking().into_iter().map(|line| line.name).collect();
    assert_eq!(names, ["Perfect", "Perfect (2)"]);
}

#[test]
fn a_records_title_names_both_players_as_a_sentence_would() {
    let title = |record: Record| record.panel().to_string().split(',').next().unwrap().to_string();
    let (mut menace, table) = (Matchboxes::menace(), MoveTable::perfect());
    let rival = menace.frozen();
    assert_eq!(title(menace.train_against(&rival, O, 1)), "The machine against another machine");
    assert_eq!(title(menace.train_against(&table, X, 1)), "The machine against the table");
    assert!(play(&TicTacToe::new(), &menace).to_string().contains("X against the machine."));
    let record = RateTable::new(&table).train_against(&rival, O, 1);
    assert!(record.panel().to_string().contains("won by the table"));
    assert_eq!(title(record), "The table against the machine");
    let wordy = Player::new(&"long ".repeat(1000), Chance);
    assert!(title(menace.train_against(wordy, X, 1)).len() < 60);
}
