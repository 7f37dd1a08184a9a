//! The notebook's advice for a compile error or a panic, from the rules that the relay also reads.

use regex_lite::Regex;
use serde::{Deserialize, Deserializer};
use std::sync::LazyLock;

/// The code that a rule lists if it is about a panic.
pub const PANIC_CODE: &str = "panic";

#[derive(Deserialize)]
struct RuleFile {
    rule: Vec<Rule>,
}

#[derive(Deserialize)]
struct Rule {
    codes: Vec<String>,
    #[serde(default, deserialize_with = "compile_pattern")]
    message: Option<Regex>,
    #[serde(default, deserialize_with = "compile_pattern")]
    source: Option<Regex>,
    advice: String,
}

fn compile_pattern<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Regex>, D::Error> {
    Regex::new(&String::deserialize(input)?).map(Some).map_err(serde::de::Error::custom)
}

static RULES: LazyLock<RuleFile> = LazyLock::new(|| {
    toml::from_str(include_str!("../relay/advice.toml")).expect("advice.toml is valid")
});

/// The advice of the first rule that matches. In `marked_source`, `⟦` and `⟧` enclose the error.
pub fn find_advice(code: &str, message: &str, marked_source: &str) -> Option<String> {
    let mut rules = RULES.rule.iter().filter(|rule| rule.codes.iter().any(|own| own == code));
    rules.find_map(|rule| {
        let mut advice = rule.advice.clone();
        for (pattern, text) in [(&rule.message, message), (&rule.source, marked_source)] {
            let Some(pattern) = pattern else { continue };
            let captures = pattern.captures(text)?;
            for name in pattern.capture_names().flatten() {
                let value = captures.name(name).map_or("", |capture| capture.as_str());
                advice = advice.replace(&format!("${{{name}}}"), value);
            }
        }
        Some(advice)
    })
}

/// The line `use room::NAME;`, if room `room_number` exports `name`. A rule matches that suggestion,
/// which rustc does not make itself.
pub fn suggest_room_import(room_number: u8, name: &str) -> Option<String> {
    let module = labcore::source::SRC.get_file(format!("rooms/room{room_number:02}/mod.rs"))?;
    let name = regex_lite::escape(name);
    let export =
        Regex::new(&format!(r"(?m)^pub (\w+ {name}\b|use [^;]*\b{name}\s*[,;}}])")).ok()?;
    export.is_match(module.contents_utf8()?).then(|| format!("use room::{name};"))
}

#[cfg(test)]
mod tests {
    use super::find_advice;

    #[test]
    fn every_pattern_compiles_and_a_capture_is_substituted() {
        let advice = find_advice("E0384", "cannot assign twice", "⟦pile = 2⟧;");
        assert!(advice.is_some_and(|advice| advice.contains("`let mut pile`")));
        assert_eq!(find_advice("E0384", "another message", ""), None);
    }
}
