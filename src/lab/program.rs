//! A notebook's cells as one program, in which any cell can be run, and run again.
//!
//! Functions and types go to the top. Each variable gets a slot, from which a later cell takes it
//! and to which that puts it back, much as evcxr does.

use super::knobs::{self, replaced};
use super::pieces::Pieces;
use crate::cell::Cell;
use crate::class::{names, tokens};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::parse::Parser;
use syn::{Block, Item, Pat, PatIdent, Stmt, spanned::Spanned};

pub struct Program {
    /// The contents of a Rust module, whose `cells()` returns the function that runs a cell.
    pub source: String,
    /// By the cell's place in the notebook. A code cell that is not here is not on the page.
    pub steps: BTreeMap<usize, Step>,
}

pub struct Step {
    /// The cells whose variables or functions it uses.
    pub needs: BTreeSet<usize>,
    /// The number of its first knob, and where each one is in its source.
    pub first_knob: usize,
    pub knobs: Vec<Range<usize>>,
    /// An exercise has these, and one knob, which says what was chosen.
    pub pieces: Option<Pieces>,
}

#[derive(Default)]
struct Parts {
    items: String,
    slots: String,
    arms: String,
    /// For each name, the last cell so far to define it, and whether it is a variable.
    defined: BTreeMap<String, (usize, bool)>,
}

impl Program {
    pub fn of(cells: &[Cell], room: u8, has_choices: bool) -> Result<Program> {
        let (mut parts, mut steps, mut first_knob) = (Parts::default(), BTreeMap::new(), 0);
        let is_wanted = |cell: &Cell| {
            cell.is_code && is_on_page(cell) && (has_choices || !cell.has_tag("check"))
        };
        for (place, cell) in cells.iter().enumerate().filter(|(_, cell)| is_wanted(cell)) {
            let (mut knobs, mut pieces) = (Vec::new(), None);
            let source = if cell.source.starts_with(":dep") {
                cell.source.split_once('\n').unwrap_or_default().1.to_string()
            } else if cell.has_tag("exercise") {
                pieces = has_choices
                    .then(|| Pieces::of(room, &cell.name))
                    .transpose()
                    .context(cell.name.clone())?;
                pieces.as_ref().map_or(Ok(cell.source.clone()), |it| it.source(first_knob))?
            } else {
                knobs = knobs::all_in(&cell.source)?;
                replaced(&cell.source, &knobs, |number| {
                    let literal = &cell.source[knobs[number].clone()];
                    let kind = if knobs::text_in(literal).is_some() { "text_knob" } else { "knob" };
                    format!("crate::{kind}({}, {literal})", first_knob + number)
                })
            };
            let needs = parts.add(place, &source)?;
            let used = knobs.len() + 1;
            steps.insert(place, Step { needs, first_knob, knobs, pieces });
            first_knob += used;
        }
        let Parts { items, slots, arms, .. } = parts;
        let source = format!(
            "use crate::{{Plainly as _, SharedHandle as _}};\n{items}\npub fn cells() -> crate::Cells {{\n{slots}\
             Box::new(move |cell| {{\nmatch cell {{\n{arms}_ => {{}}\n}}\nOk(())\n}})\n}}"
        );
        Ok(Program { source, steps })
    }
}

/// The name of the export that installs the cells of the program with this `index`.
pub fn get_entry_point(index: usize) -> String {
    format!("start_{index}")
}

/// The source of a crate with `host.rs` and an entry point for each of `programs`.
pub fn create_crate_source(programs: &[Program]) -> String {
    let mut crate_source = include_str!("host.rs").to_string();
    for (index, Program { source, .. }) in programs.iter().enumerate() {
        let entry_point = get_entry_point(index);
        crate_source += &format!(
            "mod notebook_{index} {{\n{source}\n}}\n#[unsafe(no_mangle)]\n\
             extern \"C\" fn {entry_point}() {{ start(notebook_{index}::cells()) }}\n"
        );
    }
    crate_source
}

/// Some cells are about Jupyter itself.
pub fn is_on_page(cell: &Cell) -> bool {
    cell.metadata["matchbox_lab"]["only"] != "notebook"
}

impl Parts {
    /// Gives the cells that this one needs.
    fn add(&mut self, cell: usize, source: &str) -> Result<BTreeSet<usize>> {
        let mut used = self.defined.clone();
        let mentioned = names(&tokens(source));
        used.retain(|name, _| mentioned.contains(name));
        let slot = |name: &String, (cell, _): &(usize, bool)| format!("slot_{cell}_{name}");
        let variables = used.iter().filter(|(_, (_, is_variable))| *is_variable);
        let taken = variables.map(|(name, origin)| {
            format!("let mut {name} = crate::take(&mut {});\n", slot(name, origin))
        });
        let (mut body, mut held): (String, Vec<String>) =
            (taken.collect(), used.keys().cloned().collect());

        let statements =
            Block::parse_within.parse_str(source).with_context(|| source.to_string())?;
        for (place, statement) in statements.iter().enumerate() {
            let text = &source[statement.span().byte_range()];
            match statement {
                Stmt::Item(item) => {
                    self.items += &format!("{text}\n");
                    self.defined.extend(name_of(item).map(|name| (name, (cell, false))));
                }
                Stmt::Local(local) => {
                    body += text;
                    for PatIdent { ident, mutability, .. } in find_bindings(&local.pat) {
                        let name = ident.to_string();
                        body += &match mutability {
                            Some(_) => "crate::mark_stateful();".to_string(),
                            None => format!("crate::Variable(&{name}).classify();"),
                        };
                        self.slots += &format!("let mut {} = None;\n", slot(&name, &(cell, true)));
                        self.defined.insert(name.clone(), (cell, true));
                        held.push(name);
                    }
                }
                _ if place + 1 == statements.len() && !text.ends_with(';') => {
                    body += &format!("(&({text})).evcxr_display();");
                }
                _ => body += text,
            }
            body.push('\n');
        }
        for (name, origin) in self.defined.iter().filter(|(name, it)| it.1 && held.contains(name)) {
            body += &format!("{} = Some({name});\n", slot(name, origin));
        }
        self.arms += &format!("{cell} => {{\n{body}}}\n");
        Ok(used.into_values().map(|(cell, _)| cell).collect())
    }
}

fn name_of(item: &Item) -> Option<String> {
    match item {
        Item::Fn(function) => Some(function.sig.ident.to_string()),
        Item::Struct(shape) => Some(shape.ident.to_string()),
        _ => None,
    }
}

fn find_bindings(pattern: &Pat) -> Vec<&PatIdent> {
    match pattern {
        Pat::Ident(name) => vec![name],
        Pat::Type(typed) => find_bindings(&typed.pat),
        Pat::Tuple(tuple) => tuple.elems.iter().flat_map(find_bindings).collect(),
        _ => Vec::new(),
    }
}
