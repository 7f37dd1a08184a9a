//! The functions and types in a notebook, wherever their cells have ended up.
//!
//! A function cannot use a cell's variables. So an answer is whole with just the definitions that
//! it names, and no experiment or board need be run to try it.

mod answer;
mod gaps;
mod lex;
mod parse;
mod references;
mod source_map;
mod version;

pub use answer::Answer;
pub use gaps::Gap;
pub use lex::{MAX_SOURCE_BYTES, names, tokenize, tokens};
pub use parse::{find_defect, is_rust};
pub use source_map::{Origin, SourceMap};
pub use version::Version;

use crate::cell::Cell;
use references::References;
use std::collections::HashMap;
use std::sync::Arc;

/// The most code that is parsed in one notebook. The largest cells are the ones left out.
const MAX_NOTEBOOK_BYTES: usize = 4 * MAX_SOURCE_BYTES;
/// Each version costs a compilation.
const MAX_ALTERNATIVE_VERSIONS: usize = 6;

#[derive(Default)]
pub struct Code {
    /// In the notebook's order. A name may be defined more than once.
    definitions: Vec<Definition>,
    imports: Vec<Import>,
    /// The crates other than labcore that a `:dep` line adds.
    crates: Vec<String>,
}

/// A function, constant, macro, type, trait, module or `impl`.
#[derive(Default)]
pub struct Definition {
    /// For an `impl`, its header and its first method.
    pub name: String,
    pub source: Arc<str>,
    pub tokens: Arc<[String]>,
    pub references: References,
    /// Why its cell could not be parsed. `source` is then that of the whole cell.
    pub defect: Option<Defect>,
    /// Further keys that no other definition may have: `Pile::new`, for an inherent `impl`.
    declares: Vec<String>,
    /// For an `impl`: the names in its type and its trait.
    extends: Vec<String>,
    /// For a trait, an enum or a module: the methods, variants or items that it provides.
    exports: Vec<String>,
    is_trait: bool,
    /// Whether the kernel reported an error for its cell, the last time that it was run.
    was_refused: bool,
    cell_index: usize,
    /// Its byte offset in its cell.
    offset: usize,
}

/// Why a cell could not be parsed.
#[derive(Clone)]
pub enum Defect {
    /// It is not Rust, and this is the parser's message.
    Syntax(String),
    /// It exceeds a limit, which this clause names.
    TooLarge(String),
}

/// One name that a `use` brings in.
struct Import {
    path: Vec<String>,
    /// `*` or `_` if it brings in no one name.
    name: String,
    cell_index: usize,
}

/// The same code, however it is laid out.
impl PartialEq for Definition {
    fn eq(&self, other: &Definition) -> bool {
        Arc::ptr_eq(&self.tokens, &other.tokens) || self.tokens == other.tokens
    }
}

impl Definition {
    pub fn has_todo(&self) -> bool {
        self.source.contains("todo!") && self.has_token("todo")
    }

    pub fn has_token(&self, token: &str) -> bool {
        self.tokens.iter().any(|own| own == token)
    }

    /// Two definitions that share a key cannot be in one program.
    fn get_keys(&self) -> impl Iterator<Item = &str> {
        self.declares.iter().chain([&self.name]).map(String::as_str)
    }
}

impl Code {
    /// After Ctrl-C this parses no further cell, so a caller must check for it before it reports.
    pub fn of(cells: &[Cell]) -> Code {
        let mut cells: Vec<_> = cells.iter().enumerate().filter(|(_, cell)| cell.is_code).collect();
        cells.sort_by_key(|(_, cell)| cell.source.len());
        let (mut code, mut total_bytes) = (Code::default(), 0);
        for (index, cell) in cells.into_iter().take_while(|_| !crate::process::interrupted()) {
            total_bytes += cell.source.len();
            code.add_cell(cell, index, total_bytes <= MAX_NOTEBOOK_BYTES);
        }
        // The checks are reached through this name, so it is not the student's to give away.
        code.definitions.retain(|definition| definition.name != "room");
        code.imports.retain(|import| import.name != "room");
        code.definitions.sort_by_key(|definition| definition.cell_index);
        code.imports.sort_by_key(|import| import.cell_index);
        code
    }

    /// The code of one cell with this `source`.
    pub fn from_source(source: &str) -> Code {
        let notebook = serde_json::json!({ "cells": [{ "cell_type": "code", "source": source }] });
        Code::of(&Cell::all_in(&notebook).unwrap_or_default())
    }

    /// The code as it reads from top to bottom.
    pub fn as_written(&self) -> Version<'_> {
        Version::new(self, |_| ())
    }

    /// Each way to read what `names` need, the likeliest first.
    ///
    /// The numbers beside the cells begin again with each kernel, so they cannot say which of two
    /// definitions is the later. The cells that were handed out come first, then whatever is
    /// finished, and then each cell that the student added.
    pub fn versions(&self, names: &[String], was_handed_out: &[bool]) -> Vec<Version<'_>> {
        let rank = |definition: &Definition| {
            let is_sound = definition.defect.is_none() && !definition.was_refused;
            (!definition.has_todo(), is_sound, was_handed_out[definition.cell_index])
        };
        let mut versions = vec![
            Version::new(self, |definition| {
                (was_handed_out[definition.cell_index], rank(definition))
            }),
            Version::new(self, rank),
        ];
        let mut needed_by_key = HashMap::<&str, Vec<&Definition>>::new();
        for definition in versions.iter().flat_map(|version| version.needed_for(names, &[])) {
            for key in definition.get_keys() {
                needed_by_key.entry(key).or_default().push(definition);
            }
        }
        let alternatives = self.definitions.iter().rev().filter(|definition| {
            let conflicts = definition.get_keys().filter_map(|key| needed_by_key.get(key));
            conflicts.flatten().any(|needed| needed != definition)
        });
        for alternative in alternatives.take(MAX_ALTERNATIVE_VERSIONS) {
            versions.push(Version::new(self, |definition| {
                (definition.cell_index == alternative.cell_index, rank(definition))
            }));
        }
        let mut seen = Vec::new();
        versions.retain(|version| {
            let definitions = version.needed_for(names, &[]);
            let is_new = !seen.contains(&definitions);
            seen.push(definitions);
            is_new
        });
        versions
    }
}
