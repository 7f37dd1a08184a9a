//! Numbers and lists as they are written in a sentence.

/// `1234567` becomes "1,234,567".
pub(crate) fn number(value: impl Into<u64>) -> String {
    let mut digits = value.into().to_string();
    let mut comma = digits.len();
    while comma > 3 {
        comma -= 3;
        digits.insert(comma, ',');
    }
    digits
}

/// "1 stone", "2 stones".
pub(crate) fn count(value: impl Into<u64>, thing: &str) -> String {
    let value = value.into();
    let ending = match value {
        1 => "",
        _ if thing.ends_with('x') || thing.ends_with("ch") || thing.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {thing}{ending}", number(value))
}

/// A share from 0 to 1 as a percentage. Only never is "0%" and only always is "100%".
pub(crate) fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.005 {
        "<1%".to_string()
    } else if (0.995..1.0).contains(&share) {
        ">99%".to_string()
    } else {
        format!("{:.0}%", 100.0 * share)
    }
}

/// "1, 2 or 3", where `last` is "or".
pub(crate) fn list<T: ToString>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        None => "none".to_string(),
        Some(only) if items.is_empty() => only,
        Some(end) => format!("{} {last} {end}", items.join(", ")),
    }
}

/// "1, 2 or 3", for the choices that a message offers. A long list ends "or another from `source`".
pub(crate) fn choices<T: std::fmt::Debug>(all: &[T], source: &str) -> String {
    const MOST: usize = 12;
    let first = all.iter().take(MOST).map(|each| format!("{each:?}"));
    list(first.chain((all.len() > MOST).then(|| format!("another from `{source}`"))), "or")
}

/// A name as it is written after the start of a sentence: "The machine" becomes "the machine".
pub(crate) fn mid_sentence(name: &str) -> String {
    match name.split_once(' ') {
        Some((first @ ("The" | "Your"), rest)) => format!("{} {rest}", first.to_lowercase()),
        _ => name.to_string(),
    }
}

/// At most so many characters. The last is "…" if some are left out and there is room to say so.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    if most > 4 && text.chars().nth(most).is_some() {
        text.chars().take(most - 1).chain(['…']).collect()
    } else {
        text.chars().take(most).collect()
    }
}

/// What somebody typed, in quotation marks, and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text, 40))
}

/// The name that a type or a function was given, without the modules around it.
pub(crate) fn name_of<T>() -> &'static str {
    let path = std::any::type_name::<T>();
    let path = path.split('<').next().unwrap_or(path);
    path.rsplit("::").next().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!([999u32, 1000, 1234567].map(number), ["999", "1,000", "1,234,567"]);
        assert_eq!([count(1u32, "box"), count(2u32, "box")], ["1 box", "2 boxes"]);
        assert_eq!([list([1], "or"), list([1, 2, 3], "or")], ["1", "1, 2 or 3"]);
    }

    #[test]
    fn text_is_shortened_by_letters_and_not_by_bytes() {
        assert_eq!(
            [0, 3, 5, 6].map(|most| shortened("éééééé", most)),
            ["", "ééé", "éééé…", "éééééé"]
        );
    }

    #[test]
    fn a_small_chance_is_never_rounded_to_none() {
        let shown = [0.0, 0.001, 0.5, 0.999, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<1%", "50%", ">99%", "100%"]);
    }
}
