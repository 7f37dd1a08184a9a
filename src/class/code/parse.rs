//! Splits one cell into its definitions and its imports.

use super::lex::{MAX_SOURCE_BYTES, estimate_depth, names, split_words, tokenize, tokens};
use super::{Cell, Code, Defect, Definition, Import, MAX_NOTEBOOK_BYTES, References};
use crate::report::shortened;
use std::sync::Arc;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Block, ImplItem, Item, Stmt, UseTree};

/// The deepest syntax tree that is parsed: about 300 branches in one chain of `else if`.
const MAX_DEPTH: usize = 2_000;
/// Enough in an unoptimised build. Only the part of a stack that is used costs memory.
const STACK_BYTES_PER_LEVEL: usize = 100 << 10;
/// The most names that a cell which cannot be parsed is taken to define.
const MAX_INTENDED_NAMES: usize = 20;

impl Code {
    /// Adds what `cell` defines. Unless `is_within_budget`, the cell is not parsed.
    pub(super) fn add_cell(&mut self, cell: &Cell, cell_index: usize, is_within_budget: bool) {
        let (commands, source) = split_commands(&cell.source);
        let crates = commands.lines().filter_map(|line| line.trim().strip_prefix(":dep "));
        let crates = crates.filter_map(|entry| entry.trim_start().split([' ', '=']).next());
        self.crates
            .extend(crates.filter(|name| *name != "labcore").map(|name| name.replace('-', "_")));

        let parsed = match is_within_budget || source.len() > MAX_SOURCE_BYTES {
            true => parse_statements(source, |statements| split_items(statements, source)),
            false => Err(Defect::TooLarge(format!(
                "its notebook has over {} kB of code",
                MAX_NOTEBOOK_BYTES / 1000
            ))),
        };
        let (definitions, paths) =
            parsed.unwrap_or_else(|defect| (define_unparsed(cell, source, defect), Vec::new()));
        let was_refused = cell.error.is_some();
        self.definitions.extend(definitions.into_iter().map(|definition| Definition {
            cell_index,
            was_refused,
            ..definition
        }));
        let paths = paths.into_iter().filter(|(path, _)| !path.is_empty());
        self.imports.extend(paths.map(|(path, name)| Import { path, name, cell_index }));
    }
}

/// Whether a cell is Rust at all.
pub fn is_rust(source: &str) -> bool {
    find_defect(source).is_none()
}

/// Why the cell with this `source` cannot be parsed, if it cannot.
pub fn find_defect(source: &str) -> Option<Defect> {
    parse_statements(split_commands(source).1, |_| ()).err()
}

/// Parses `source`, and passes its statements to `read` on a thread whose stack is deep enough.
/// A stack overflow would abort the whole process.
fn parse_statements<T: Send>(
    source: &str,
    read: impl FnOnce(&[Stmt]) -> T + Send,
) -> Result<T, Defect> {
    if source.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES / 1000;
        return Err(Defect::TooLarge(format!(
            "there is too much code in one cell: over {limit} kB"
        )));
    }
    let unbalanced = || Defect::Syntax("a bracket or a quotation mark has no partner".into());
    let tokens = tokenize(source).ok_or_else(unbalanced)?;
    let depth = estimate_depth(tokens.iter().map(|(text, _)| text.as_str()));
    let too_deep = || Defect::TooLarge("there is too much code in one expression".into());
    if depth > MAX_DEPTH {
        return Err(too_deep());
    }
    let parse = || {
        // The kernel accepts `#![allow(...)]` at the top of a cell.
        let parser = |input: ParseStream| {
            Attribute::parse_inner(input).and_then(|_| Block::parse_within(input))
        };
        let statements = parser.parse_str(source);
        Ok(read(&statements.map_err(|error| Defect::Syntax(error.to_string()))?))
    };
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size((depth + 10) * STACK_BYTES_PER_LEVEL);
        let thread = builder.spawn_scoped(scope, parse).map_err(|_| too_deep())?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Splits off the leading lines that are for the kernel itself, such as `:dep`, or are comments.
fn split_commands(source: &str) -> (&str, &str) {
    let is_preamble = |line: &&str| {
        let line = line.trim();
        line.is_empty()
            || line.starts_with("//")
            || (line.starts_with(':') && !line.starts_with("::"))
    };
    source.split_at(source.split_inclusive('\n').take_while(is_preamble).map(str::len).sum())
}

/// The path of an import, and the name that it brings in.
type ImportPath = (Vec<String>, String);

fn split_items(statements: &[Stmt], source: &str) -> (Vec<Definition>, Vec<ImportPath>) {
    let (mut definitions, mut paths) = (Vec::new(), Vec::new());
    for statement in statements {
        match statement {
            Stmt::Item(Item::Use(import)) => flatten_use(&import.tree, Vec::new(), &mut paths),
            Stmt::Item(item) => definitions.extend(define_item(item, source)),
            _ => {}
        }
    }
    (definitions, paths)
}

fn define_item(item: &Item, source: &str) -> Option<Definition> {
    let get_text = |node: &dyn Spanned| source.get(node.span().byte_range()).unwrap_or_default();
    let range = item.span().byte_range();
    let text = source.get(range.clone())?;
    let mut definition = Definition {
        source: text.into(),
        tokens: tokens(text).into(),
        references: References::from_item(item),
        is_trait: matches!(item, Item::Trait(_)),
        offset: range.start,
        ..Definition::default()
    };
    match item {
        Item::Impl(block) => {
            let type_text = tokens(get_text(&block.self_ty));
            definition.extends = names(&type_text);
            let type_text = type_text.concat();
            if let Some((path, _)) = &block.trait_ {
                let trait_text = tokens(get_text(path));
                definition.extends.extend(names(&trait_text));
                // `fmt::Display` and `std::fmt::Display` are one trait.
                let trait_name = get_text(path.segments.last()?);
                definition.name = format!("impl {} for {type_text}", tokens(trait_name).concat());
                return Some(definition);
            }
            let members = block.items.iter().filter_map(|member| match member {
                ImplItem::Fn(method) => Some(&method.sig.ident),
                ImplItem::Const(constant) => Some(&constant.ident),
                _ => None,
            });
            let type_text = shortened(&type_text, 100);
            definition.declares = members.map(|name| format!("{type_text}::{name}")).collect();
            definition.name = format!("impl {}", definition.declares.first()?);
            return Some(definition);
        }
        Item::Enum(item) => {
            let variants = item.variants.iter().map(|variant| variant.ident.to_string());
            definition.exports = variants.collect();
        }
        Item::Trait(_) | Item::Mod(_) => {
            let pairs = definition.tokens.array_windows();
            let items = pairs.filter(|[keyword, _]| ITEM_KEYWORDS.contains(&keyword.as_str()));
            definition.exports = items.map(|[_, name]| name.clone()).collect();
        }
        _ => {}
    }
    Some(Definition { name: get_item_name(item)?, ..definition })
}

const ITEM_KEYWORDS: [&str; 6] = ["fn", "struct", "enum", "const", "static", "trait"];

fn get_item_name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Fn(item) => &item.sig.ident,
        Item::Struct(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Union(item) => &item.ident,
        Item::Const(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Type(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Mod(item) => &item.ident,
        Item::Macro(item) => item.ident.as_ref()?,
        _ => return None,
    };
    Some(name.to_string())
}

/// Turns `a::{b, c as d}` into the paths `a::b` and `a::c`, with the names `b` and `d`.
fn flatten_use(tree: &UseTree, mut path: Vec<String>, imports: &mut Vec<ImportPath>) {
    /// No real path is longer, and each import copies its whole path.
    const MAX_PATH_BYTES: usize = 100;
    let (last, name) = match tree {
        _ if path.iter().map(String::len).sum::<usize>() > MAX_PATH_BYTES => return,
        UseTree::Path(step) => {
            // In a notebook, these mean the module that holds every cell's definitions.
            if !path.is_empty() || (step.ident != "crate" && step.ident != "self") {
                path.push(step.ident.to_string());
            }
            return flatten_use(&step.tree, path, imports);
        }
        UseTree::Group(group) => {
            return group.items.iter().for_each(|tree| flatten_use(tree, path.clone(), imports));
        }
        UseTree::Glob(_) => return imports.push((path, "*".to_string())),
        UseTree::Name(name) => (&name.ident, None),
        UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
    };
    if last != "self" {
        path.push(last.to_string());
    }
    let name = name.or(path.last().cloned()).unwrap_or_default();
    imports.push((path, name));
}

/// A definition with `defect` for each name that the cell seems meant to define.
fn define_unparsed(cell: &Cell, source: &str, defect: Defect) -> Vec<Definition> {
    let mut names = find_intended_names(source);
    if names.is_empty() {
        names.extend(cell.name_as("exercise"));
    }
    let source: Arc<str> = match defect {
        Defect::Syntax(_) => source.into(),
        Defect::TooLarge(_) => shortened(source, 1000).into(),
    };
    let tokens: Arc<[String]> = tokens(&source).into();
    let define = |name: &str| Definition {
        name: name.to_string(),
        source: Arc::clone(&source),
        tokens: Arc::clone(&tokens),
        defect: Some(defect.clone()),
        ..Definition::default()
    };
    names.into_iter().map(define).collect()
}

/// Judges by words alone. A function that is indented further than the others is inside one of them.
fn find_intended_names(source: &str) -> Vec<&str> {
    let (mut names, mut min_indent) = (Vec::new(), usize::MAX);
    for line in source.lines().filter_map(|line| line.split("//").next()) {
        let is_keyword = |word: &str| word == "def" || ITEM_KEYWORDS.contains(&word);
        let mut words = split_words(line).skip_while(|word| !is_keyword(word));
        let Some(name) = words.find(|word| !is_keyword(word) && *word != "mut") else { continue };
        let indent = line.len() - line.trim_start().len();
        if indent < min_indent {
            (names, min_indent) = (Vec::new(), indent);
        }
        if indent == min_indent && names.len() < MAX_INTENDED_NAMES {
            names.push(name);
        }
    }
    names
}
