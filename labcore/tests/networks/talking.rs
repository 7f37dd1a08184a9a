use crate::{fidget, numbers_after, refused};
use labcore::prelude::*;
use labcore::rooms::room34::{self as room, Text};

#[test]
fn a_word_comes_as_often_as_it_was_counted() {
    let boxes =
        (room::COUNT_PAIRS.built_in)(Text::new("Take one. Take two. Take one. One wins.").words());
    let ones = (0..3000).filter(|seed| boxes.pick("take", &mut Dice::new(*seed)) == "one").count();
    assert!((1900..2100).contains(&ones), "{ones}");
    assert_eq!(boxes.pick("never seen", &mut Dice::new(1)), ".");
}

#[test]
fn more_context_recites_more_and_foresees_less() {
    let exam = room::exam(&room::course_text());
    println!("{exam}");
    let [recited, missing, foreseen] =
        ["recited:", "no box:", "a drawer:"].map(|words| numbers_after(&exam, words));
    assert!(recited.is_sorted() && recited[0] < 15.0 && recited[3] > 90.0, "{recited:?}");
    assert!(missing.is_sorted() && missing[0] < 10.0 && missing[3] > 60.0, "{missing:?}");
    assert!(foreseen.iter().rev().is_sorted() && foreseen[0] > 2.0 * foreseen[3], "{foreseen:?}");
}

#[test]
fn temperature_sharpens_and_flattens() {
    let view = room::talk(&Text::new("Yes. Yes. Yes. No."));
    for (temperature, chance) in [(1.0, "75%"), (0.5, "90%"), (0.1, ">99%"), (10.0, "53%")] {
        view.slide("Temperature", temperature).unwrap();
        assert!(view.to_string().contains(&format!("“yes” {chance}")), "{view}");
    }
}

#[test]
fn a_crowd_teaches_it_to_please_and_a_stern_rater_to_tell_the_truth() {
    let truth = |coach: &Live| numbers_after(coach, "tells the truth")[0];
    // Each history of the student's own clicks leaves the dice somewhere else.
    for own_clicks in 0..30 {
        let coach = room::rate(room::COUNT_PAIRS.built_in);
        (0..own_clicks)
            .for_each(|click| coach.click(["I like it", "I do not"][click % 2]).unwrap());
        (0..5).for_each(|_| coach.click("Ask 30 other players").unwrap());
        assert!(truth(&coach) <= 5.0, "{own_clicks}: {coach}");
    }
    let coach = room::rate(room::COUNT_PAIRS.built_in);
    for _ in 0..40 {
        let remark = coach.to_string().lines().next().unwrap().to_string();
        let is_true = ["careless", "weak", "badly", "hastily"].iter().any(|it| remark.contains(it));
        coach.click(if is_true { "I like it" } else { "I do not" }).unwrap();
    }
    assert!(truth(&coach) >= 90.0, "{coach}");
}

#[test]
fn any_text_stays_text_and_any_click_will_do() {
    let nasty =
        Text::new("a<script>b x__y__z é`ü`ß 水 İ go go go go go go go go go go go go go go go go");
    let boxes = (room::COUNT_PAIRS.built_in)(nasty.words());
    let views = [room::word_by_word(&nasty), room::talk(&nasty), room::rate(|_| todo!())];
    for view in &views {
        fidget(view, 100);
    }
    let shown =
        stacked(&[&views[0], &views[1], &boxes, &room::sentences(&boxes, |_, _| todo!(), 1)]);
    assert!(!shown.html().contains("<script") && shown.to_string().contains("A script b x__y__z"));
    refused("has no words", || Text::new(" … !"));
    refused("at most 2 MB", || Text::new(&"a ".repeat(1_000_001)));
    refused("five sentences", || room::exam(&nasty));
}

#[test]
fn text_is_split_by_unicodes_rules() {
    for (text, expected) in [
        ("cafe\u{301} noir", "cafe\u{301} noir"),
        ("घर है। वह है।", "घर है . वह है"),
        ("هل أنت هنا؟ نعم.", "هل أنت هنا . نعم"),
        ("мы здесь. они там", "мы здесь . они там"),
        ("¿Qué tal? ¡Bien, Sra. Díaz!", "qué tal . bien sra díaz"),
        ("Mr. Holmes came. Dr. John H. Watson left.", "mr holmes came . dr john h watson left"),
        ("It is by J. K. Rowling. So am I. Good.", "it is by j k rowling . so am i . good"),
        ("A win for X. Then O moves.", "a win for x . then o moves"),
        ("Games, e.g. chess, etc. are fun, etc. Play!", "games e.g chess etc are fun etc . play"),
        ("red—very red--or tic-tac-toe", "red very red or tic-tac-toe"),
        ("It costs 3.50 or 1,000. we _win_", "it costs 3.50 or 1,000 . we win"),
        ("“Don’t.” She didn't.", "don't . she didn't"),
        ("\u{feff}Title\r\n \r\nA wrapped\r\nline.\u{a0}Next", "title . a wrapped line . next"),
    ] {
        assert_eq!(Text::new(text).words().join(" "), format!(". {expected} ."), "{text}");
    }
}
