//! Names the parts of Rust that a piece of code uses.
//!
//! It reads tokens and not a syntax tree, because a hint or a sentence quotes mere scraps of code.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::collections::BTreeSet;

pub type Constructs = BTreeSet<String>;

const KEYWORDS: &str = "as async await break const continue dyn else enum fn for if impl in let \
    loop match mod move mut pub ref return static struct trait type unsafe use where while";
/// What a student would have to be told about, though it is no keyword.
const NAMES: &str = "_ self Self std true false bool char str u8 u16 u32 u64 u128 usize i8 i16 i32 \
    i64 i128 isize f32 f64 Vec Option Some None Result Ok Err String Box Rc Arc HashMap HashSet \
    BTreeMap BTreeSet VecDeque MIN MAX INFINITY";
/// These are Rust's own, even if labcore has a method of the same name.
const METHODS: &str = "abs all any clone collect contains expect filter find fold get insert \
    into into_iter is_empty is_none is_some iter len ln map max min pop push rev sqrt sum \
    to_string unwrap";
/// Longer ones come before their beginnings.
const OPERATORS: [&str; 21] = [
    "..=", "..", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=",
    "%=", "|=", "&=", "^=", "<<", "<>",
];

enum Token {
    Word(String),
    Sign(String),
    Literal(String),
    Group(Delimiter, Vec<Token>),
}

/// The constructs in `code`. A method counts unless `is_from_a_library` knows its name.
pub fn used_in(code: &str, is_from_a_library: &dyn Fn(&str) -> bool) -> Result<Constructs> {
    let stream = code.replace('…', " gap ").parse();
    let stream = stream.map_err(|_| anyhow!("`{code}` cannot be read as Rust"))?;
    let mut found = Constructs::new();
    search(&tokens(stream), is_from_a_library, &mut found);
    Ok(found)
}

fn tokens(stream: TokenStream) -> Vec<Token> {
    let (mut all, mut signs) = (Vec::new(), String::new());
    for tree in stream {
        if let TokenTree::Punct(sign) = &tree {
            signs.push(sign.as_char());
            if sign.spacing() == Spacing::Joint {
                continue;
            }
        }
        while !signs.is_empty() {
            let operator = OPERATORS.iter().find(|operator| signs.starts_with(**operator));
            all.push(Token::Sign(signs.drain(..operator.map_or(1, |it| it.len())).collect()));
        }
        all.push(match tree {
            TokenTree::Punct(_) => continue,
            TokenTree::Ident(word) => Token::Word(word.to_string()),
            TokenTree::Literal(literal) => Token::Literal(literal.to_string()),
            TokenTree::Group(group) => Token::Group(group.delimiter(), tokens(group.stream())),
        });
    }
    all
}

fn search(tokens: &[Token], is_from_a_library: &dyn Fn(&str) -> bool, found: &mut Constructs) {
    for (place, token) in tokens.iter().enumerate() {
        let around = Around { before: &tokens[..place], after: &tokens[place + 1..] };
        let construct = match token {
            Token::Word(word) => around.word(word, is_from_a_library),
            Token::Sign(sign) => around.sign(sign),
            Token::Literal(literal) => around.literal(literal).map(str::to_owned),
            Token::Group(delimiter, inside) => {
                search(inside, is_from_a_library, found);
                around.group(*delimiter, inside).map(str::to_owned)
            }
        };
        found.extend(construct);
    }
}

impl Token {
    /// A word or a sign as it is written, or else a group's opening bracket.
    fn text(&self) -> &str {
        match self {
            Token::Word(text) | Token::Sign(text) | Token::Literal(text) => text,
            Token::Group(Delimiter::Parenthesis, _) => "(",
            Token::Group(Delimiter::Bracket, _) => "[",
            Token::Group(..) => "{",
        }
    }
}

/// A token's neighbours, which tell what it means.
struct Around<'a> {
    before: &'a [Token],
    after: &'a [Token],
}

impl Around<'_> {
    fn back(&self, steps: usize) -> &str {
        self.before.iter().nth_back(steps - 1).map_or("", Token::text)
    }

    fn on(&self, steps: usize) -> &str {
        self.after.get(steps - 1).map_or("", Token::text)
    }

    /// This tells `a * b` from `*b`, and `list[0]` from `[0]`.
    fn follows_a_value(&self) -> bool {
        match self.before.last() {
            Some(Token::Word(word)) => !is_among(KEYWORDS, word),
            Some(Token::Sign(sign)) => sign == "?",
            Some(token) => token.text() != "{",
            None => false,
        }
    }

    fn word(&self, word: &str, is_from_a_library: &dyn Fn(&str) -> bool) -> Option<String> {
        let (last, next) = (self.back(1), self.on(1));
        let is_called = next == "(" || (last == "." && next == "::");
        let is_rusts = is_among(METHODS, word);
        let name = match (last, word, next) {
            (".", ..) if !is_called => "a field",
            (".", ..) if is_from_a_library(word) && !is_rusts => "a method",
            (".", ..) => return Some(format!("`.{word}()`")),
            // A sentence names a method without its dot.
            ("", ..) if is_called && is_rusts => return Some(format!("`.{word}()`")),
            (.., "!") if ["(", "[", "{"].contains(&self.on(2)) => {
                return Some(format!("`{word}!`"));
            }
            ("&", "mut", _) => "`&mut`",
            ("if" | "while", "let", _) => "`if let` or `while let`",
            ("else", "if", _) => "`else if`",
            (_, "fn", "(") => "a function's type",
            ("fn", _, "<") => "a generic function",
            (_, "Vec", "::") => "`Vec::…`, for which the course writes `vec![…]`",
            (_, "true" | "false", _) => "`bool`",
            (_, "Some" | "None", _) => "`Option`",
            (_, "Ok" | "Err", _) => "`Result`",
            (_, "MIN" | "MAX", _) if last != "::" => return None,
            _ if is_among(KEYWORDS, word) || is_among(NAMES, word) => {
                return Some(format!("`{word}`"));
            }
            _ => return None,
        };
        Some(name.to_owned())
    }

    fn sign(&self, sign: &str) -> Option<String> {
        let begins_a_value = !self.follows_a_value() && !self.after.is_empty();
        let name = match sign {
            "*" if begins_a_value => "`*` before a loan",
            "||" if begins_a_value => "a closure",
            "|" => "a closure",
            "::" if self.on(1) == "<" => "a turbofish",
            "&" if self.on(1) == "str" => return None,
            "!" if self.follows_a_value() => return None,
            "+=" | "-=" | "*=" | "/=" => "`+=` and its like",
            "==" | "!=" | "<=" | ">=" => "a comparison",
            "'" => "a lifetime or a label",
            "#" => "an attribute",
            "&" | "!" | "%" | "&&" | "||" | "?" | ".." | "..=" | "^" | "<<" | "@" | "%=" | "|="
            | "&=" | "^=" => return Some(format!("`{sign}`")),
            _ => return None,
        };
        Some(name.to_owned())
    }

    fn literal(&self, literal: &str) -> Option<&'static str> {
        match literal.chars().next() {
            _ if self.back(1) == "." => Some("a tuple's part by its number"),
            Some('"') => Some("text in quotes"),
            Some('0'..='9') if literal.contains('_') => Some("`_` in a number"),
            Some('0'..='9') => literal.contains('.').then_some("`f64`"),
            _ => Some("a character, a byte or raw text"),
        }
    }

    fn group(&self, delimiter: Delimiter, inside: &[Token]) -> Option<&'static str> {
        let has = |sign| inside.iter().any(|token| token.text() == sign);
        let last = self.back(1);
        match delimiter {
            Delimiter::Parenthesis if !has(",") || self.follows_a_value() => None,
            Delimiter::Parenthesis if ["!", "fn", ">"].contains(&last) => None,
            Delimiter::Parenthesis if ["let", "for"].contains(&last) => {
                Some("taking a tuple apart")
            }
            Delimiter::Parenthesis => Some("a tuple"),
            Delimiter::Bracket if last == "!" => has(";").then_some("`[value; length]`"),
            Delimiter::Bracket if last == "#" || matches!(inside, [Token::Sign(_)]) => None,
            Delimiter::Bracket if self.follows_a_value() => match has("..") || has("..=") {
                true => Some("a slice of a list"),
                false => Some("a place in a list"),
            },
            // A sentence may quote a place by itself, as `[0]`.
            Delimiter::Bracket if last.is_empty() && inside.len() == 1 => Some("a place in a list"),
            Delimiter::Bracket if has(";") => Some("`[value; length]`"),
            Delimiter::Bracket => Some("an array"),
            _ => {
                let is_named = last.starts_with(char::is_uppercase);
                let has_a_field = inside.get(1).is_some_and(|token| token.text() == ":");
                (is_named && has_a_field).then_some("a struct")
            }
        }
    }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
}

#[test]
fn look_alikes_are_told_apart() -> Result<()> {
    for (code, wanted) in [
        ("a * b - f(c, d)", vec![]),
        ("*board", vec!["`*` before a loan"]),
        ("a || !b", vec!["`!`", "`||`"]),
        ("f(|| 1)", vec!["a closure"]),
        ("list.iter().map(|x| x)", vec!["`.iter()`", "`.map()`", "a closure"]),
        ("game.left() + square.row", vec!["a field", "a method"]),
        ("list.windows(2)", vec!["`.windows()`"]),
        ("text.parse::<T>()?", vec!["`.parse()`", "`?`", "a turbofish"]),
        ("vec![1, 2]", vec!["`vec!`"]),
        ("f(&[1, 2])", vec!["`&`", "an array"]),
        ("list[0]", vec!["a place in a list"]),
        ("list[1..]", vec!["`..`", "a slice of a list"]),
        ("f((1, 2))", vec!["a tuple"]),
        ("let (a, b) = pair;", vec!["`let`", "taking a tuple apart"]),
        ("pair.0", vec!["a tuple's part by its number"]),
        ("if let Some(x) = y { … }", vec!["`Option`", "`if let` or `while let`", "`if`"]),
        ("Square { row: 1 }", vec!["a struct"]),
        ("// list.iter()", vec![]),
    ] {
        let found = used_in(code, &|name| ["left", "map"].contains(&name))?;
        assert_eq!(found.iter().collect::<Vec<_>>(), wanted, "{code}");
    }
    assert!(used_in("f(", &|_| false).is_err());
    Ok(())
}
