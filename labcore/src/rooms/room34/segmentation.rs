//! Sentence and word boundaries: those of Unicode's annex 29, tailored for pasted prose.

use unicode_segmentation::UnicodeSegmentation;

/// Abbreviations that come before a name, so that their full stop never ends a sentence. Unicode's
/// rules have no dictionary. These are English, French, German, Spanish and Italian.
const TITLES: [&str; 21] = [
    "Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Mt", "Rev", "Capt", "Col", "Gen", "Lt", "Mme", "Mlle",
    "Hr", "Fr", "Sr", "Sra", "Srta", "Dra", "Sig",
];
/// Abbreviations that end a sentence only before a capital, as do those like "e.g.".
const ABBREVIATIONS: [&str; 7] = ["etc", "vs", "cf", "approx", "usw", "bzw", "ca"];

/// The sentences of `text`. A blank line ends one, and a single line break does not.
pub(super) fn split_sentences(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).map(|lines| lines.join(" "));
    paragraphs.flat_map(|paragraph| split_paragraph(&paragraph)).collect()
}

fn split_paragraph(paragraph: &str) -> Vec<String> {
    // Unicode sees no boundary in "we win. we lose". So it gets a copy in which each lowercase
    // letter is masked by capitals of the same length in bytes.
    let mut masked = String::with_capacity(paragraph.len());
    for letter in paragraph.chars() {
        match letter.is_lowercase() {
            true => masked.extend(std::iter::repeat_n('A', letter.len_utf8())),
            false => masked.push(letter),
        }
    }
    let (mut sentences, mut start) = (Vec::new(), 0);
    for (offset, _) in masked.split_sentence_bound_indices().skip(1) {
        if !is_abbreviation(&paragraph[start..offset], &paragraph[offset..]) {
            sentences.push(paragraph[start..offset].to_string());
            start = offset;
        }
    }
    sentences.push(paragraph[start..].to_string());
    sentences
}

/// Whether `before` ends in an abbreviation's full stop, and its sentence continues with `after`.
fn is_abbreviation(before: &str, after: &str) -> bool {
    let Some(before) = before.trim_end().strip_suffix('.') else { return false };
    let mut words = before.unicode_words().rev();
    let Some(last) = words.next().filter(|last| before.ends_with(last)) else { return false };
    let is_listed = |list: &[&str]| list.iter().any(|entry| entry.eq_ignore_ascii_case(last));
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    let is_initial = |word: &str| is_capitalised(word) && word.chars().count() == 1 && word != "I";
    if is_initial(last) {
        // "John H. Watson" and "by J. K. Rowling" are names. "A win for X. Then…" is not.
        let next = after.split_once('.').map_or("", |(next, _)| next);
        return words.next().is_none_or(is_capitalised) || is_initial(next);
    }
    let has_inner_stop = last.contains('.') && last.starts_with(char::is_alphabetic);
    is_listed(&TITLES) || (has_inner_stop || is_listed(&ABBREVIATIONS)) && !is_capitalised(after)
}

/// The words of `sentence`. A hyphenated compound such as "tic-tac-toe" is one word.
pub(super) fn split_words(sentence: &str) -> Vec<&str> {
    let mut ranges: Vec<std::ops::Range<usize>> = Vec::new();
    for (start, word) in sentence.unicode_word_indices() {
        let end = start + word.len();
        match ranges.last_mut() {
            Some(last) if matches!(&sentence[last.end..start], "-" | "‐" | "‑") => {
                last.end = end
            }
            _ => ranges.push(start..end),
        }
    }
    // Unicode counts an underscore as part of a word, and plain text uses it for _emphasis_.
    ranges.into_iter().map(|range| sentence[range].trim_matches('_')).collect()
}
