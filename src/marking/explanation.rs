//! What a student's page says about one answer.

use super::verdict::{Mark, Verdict};
use minijinja::HtmlEscape;
use serde_json::{Value, json};

/// The facts that `feedback.html` shows beside the code of `verdict`'s answer.
pub fn describe_answer(verdict: &Verdict) -> Value {
    let explanation = &verdict.explanation;
    let failed = verdict.answer.as_ref().filter(|_| verdict.mark == Mark::Failed);
    let wording = failed.and_then(|answer| answer.lesson.room.exercise(&answer.exercise.name));
    let hints = wording.map_or(&[][..], |wording| &wording.hints);
    let gap = explanation.wrong_gap.as_ref();
    let hint_index = gap.and_then(|gap| gap.find_hint(hints)).unwrap_or(0);
    let mut hints: Vec<String> = hints.iter().map(|hint| render_sentence(hint)).collect();
    let first_hint = (hint_index < hints.len()).then(|| hints.remove(hint_index));
    json!({
        "paragraphs": explanation.paragraphs.iter().map(|text| render_sentence(text)).collect::<Value>(),
        // The page has the style sheet once, from `get_case_style`.
        "case": explanation.case_html.rsplit("</style>").next(),
        "gap": gap.map(|gap| json!({ "prompt": gap.prompt, "text": gap.text })),
        "hint": first_hint,
        "other_hints": hints,
    })
}

/// HTML that shows nothing, and has the style sheet for the failing cases.
pub fn get_case_style() -> String {
    labcore::display::Panel::default().html()
}

/// `text` as HTML, with what is between backticks as code.
fn render_sentence(text: &str) -> String {
    let parts = text.split('`').map(HtmlEscape).enumerate();
    let render = |(index, part)| match index % 2 {
        0 => format!("{part}"),
        _ => format!("<code>{part}</code>"),
    };
    parts.map(render).collect()
}
