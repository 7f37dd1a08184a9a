//! The compiler can itself read files, and put them in a program or in an error message. Code that
//! could ask it to is refused before it gets there.

use crate::class::{MAX_SOURCE_BYTES, tokenize};

/// These are refused wherever they stand, since a macro could put the `!` after them.
const NEVER: [&str; 9] = [
    "asm",
    "debugger_visualizer",
    "extern",
    "global_allocator",
    "global_asm",
    "include_bytes",
    "include_str",
    "naked_asm",
    "unsafe",
];

/// Why this source may not be compiled, if it may not.
pub fn reason(source: &str) -> Option<String> {
    if source.len() > MAX_SOURCE_BYTES {
        return Some(format!("it has over {} kB of code", MAX_SOURCE_BYTES / 1000));
    }
    let describe = |word: &str| format!("it uses `{word}`, which marking does not allow");
    let Some(tokens) = tokenize(source) else {
        // The compiler recovers from some such errors, so no comment or string is trusted to be one.
        let mut words = NEVER.into_iter().chain(["include", "mod"]);
        return words.find(|word| source.contains(word)).map(describe);
    };
    let tokens: Vec<&str> = tokens.iter().map(|(text, _)| text.trim_prefix("r#")).collect();
    let has_macros = tokens.contains(&"macro_rules");
    let own_modules = (0..tokens.len()).filter(|index| tokens[*index] == "mod").take(2);
    let own_modules: Vec<usize> = own_modules.collect();
    let is_refused = |index: &usize| match tokens[*index..] {
        ["mod", "answer" | "marker", "{", ..] if own_modules.contains(index) => false,
        // Those were the marker's own. A macro might make any other into `mod name;`.
        ["mod", _, "{", ..] => has_macros,
        ["mod", ..] | ["include", "!" | "as", ..] => true,
        // Otherwise it is a fair name for a variable.
        ["include", ..] => has_macros,
        _ => NEVER.contains(&tokens[*index]),
    };
    Some(describe(tokens[(0..tokens.len()).find(is_refused)?]))
}

#[cfg(test)]
mod tests {
    use super::reason;

    fn refused(answer: &str) -> bool {
        reason(&format!("pub mod answer {{ pub mod marker {{}} {answer}\n}}")).is_some()
    }

    #[test]
    fn each_way_to_have_the_compiler_read_a_file_is_refused() {
        for answer in [
            r#"const A: &str = include_str!("x");"#,
            r#"const A: &[u8] = std::r#include_bytes ! ["x"];"#,
            r#"include!("x");"#,
            r#"use std::include as read; read!("x");"#,
            r#"use std::{r#include as read};"#,
            r#"#[path = "x"] mod theirs;"#,
            r#"#[path = "x"] mod answer;"#,
            r#"#![debugger_visualizer(natvis_file = "x")]"#,
            r#"macro_rules! call { ($it:ident) => { $it!("x"); } } call!(include);"#,
            r#"macro_rules! cut { ($a:tt $b:tt $c:tt) => { #[path = "x"] $a $b; } } cut!(mod answer {});"#,
            r#"std::arch::global_asm!(".incbin \"x\"");"#,
            r#"#[unsafe(no_mangle)] fn run() {}"#,
            r#"const A: &str = “a”; include!("x");"#,
        ] {
            assert!(refused(answer), "{answer}");
        }
    }

    #[test]
    fn ordinary_code_is_not() {
        for answer in [
            "fn f(include: bool) -> bool { let path = include; path } // unsafe",
            r#"fn f() { println!("unsafe: include_str!"); }"#,
            "mod helpers { pub fn f() {} }",
            "macro_rules! twice { ($it:expr) => { 2 * $it } }",
        ] {
            assert!(!refused(answer), "{answer}");
        }
    }
}
