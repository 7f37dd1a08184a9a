//! One reading of a notebook's code, in which each name has one definition.

use super::{Code, Definition, Import, Origin, names, tokens};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// The crates and modules that the sandbox provides.
const PROVIDED_ROOTS: [&str; 4] = ["core", "labcore", "room", "std"];

#[derive(Clone)]
pub struct Version<'a> {
    code: &'a Code,
    definitions: BTreeMap<&'a str, &'a Definition>,
    /// The imports that are in use, by their index in `code`.
    imports: BTreeMap<usize, &'a Import>,
}

impl<'a> Version<'a> {
    /// Of two definitions that conflict, this keeps the one of higher rank, or else the later.
    pub(super) fn new<Rank: Ord>(
        code: &'a Code,
        rank: impl Fn(&Definition) -> Rank,
    ) -> Version<'a> {
        let mut ranked: Vec<&Definition> = code.definitions.iter().collect();
        ranked.sort_by_cached_key(|definition| rank(definition));
        let (mut definitions, mut taken_keys) = (BTreeMap::new(), HashSet::new());
        for definition in ranked.into_iter().rev() {
            if definition.get_keys().all(|key| !taken_keys.contains(key)) {
                taken_keys.extend(definition.get_keys());
                definitions.insert(definition.name.as_str(), definition);
            }
        }
        Version { code, definitions, imports: code.imports.iter().enumerate().collect() }
    }

    pub fn get(&self, name: &str) -> Option<&'a Definition> {
        self.definitions.get(name).copied()
    }

    pub(super) fn get_definitions(&self) -> impl Iterator<Item = &'a Definition> {
        self.definitions.values().copied()
    }

    /// The index of the cell that `origin` is in.
    pub(super) fn get_cell_index(&self, origin: &Origin) -> Option<usize> {
        match origin {
            Origin::Definition(name) => Some(self.get(name)?.cell_index),
            Origin::Import(index) => Some(self.imports.get(index)?.cell_index),
        }
    }

    pub(super) fn remove(&mut self, origin: &Origin) {
        match origin {
            Origin::Definition(name) => drop(self.definitions.remove(name.as_str())),
            Origin::Import(index) => drop(self.imports.remove(index)),
        }
    }

    /// Those of our definitions that a piece of source names.
    pub fn names_used_by(&self, source: &str) -> Vec<String> {
        names(&tokens(source)).into_iter().filter(|name| self.get(name).is_some()).collect()
    }

    /// Every segment of the paths that import one of `names`.
    pub(super) fn resolve_imports(&self, names: &BTreeSet<&str>) -> Vec<&'a str> {
        let imports = self.imports.values().filter(|import| names.contains(import.name.as_str()));
        imports.flat_map(|import| &import.path).map(String::as_str).collect()
    }

    /// The crates that a `:dep` line adds, each with whether any cell imports from it.
    pub fn get_added_crates(&self) -> Vec<(&'a str, bool)> {
        let roots: HashSet<_> = self.code.imports.iter().map(|import| &import.path[0]).collect();
        self.code.crates.iter().map(|name| (name.as_str(), roots.contains(name))).collect()
    }

    /// The definitions of `roots` and all that they depend on, apart from those in `except`, in
    /// the notebook's order.
    pub fn needed_for(&self, roots: &[String], except: &[String]) -> Vec<&'a Definition> {
        // `providers` maps a name or a method to the definitions that it can come from, and
        // `impls` maps a type or a trait to its `impl`s.
        let (mut providers, mut impls) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        let mut import_roots = HashSet::new();
        for import in self.imports.values() {
            providers.entry(&import.name).or_default().push(&import.path[0]);
            import_roots.insert(&import.path[0]);
        }
        for definition in self.get_definitions() {
            if definition.is_trait || import_roots.contains(&definition.name) {
                for export in &definition.exports {
                    providers.entry(export).or_default().push(&definition.name);
                }
            }
            for extended in &definition.extends {
                impls.entry(extended).or_default().push(&definition.name);
            }
        }

        let (mut needed, mut pending) = (Vec::new(), Vec::from_iter(roots));
        let mut visited: HashSet<&String> = except.iter().collect();
        while let Some(name) = pending.pop() {
            let Some(definition) = self.get(name).filter(|_| visited.insert(name)) else {
                continue;
            };
            needed.push(definition);
            let references = &definition.references;
            pending.extend(&references.names);
            for used in references.names.iter().chain(&references.members) {
                pending.extend(providers.remove(used).unwrap_or_default());
            }
            pending.extend(impls.remove(name).unwrap_or_default());
        }
        needed.sort_by_key(|definition| (definition.cell_index, definition.offset));
        needed
    }

    /// The source of each import and definition that `roots` need, apart from those in `except`.
    /// The error is the first definition whose cell could not be parsed.
    pub fn get_sources(
        &self,
        roots: &[String],
        except: &[String],
    ) -> Result<Vec<(String, Origin)>, &'a Definition> {
        let needed = self.needed_for(roots, except);
        let names = needed.iter().flat_map(|definition| &definition.references.names);
        let names: HashSet<&String> =
            names.chain(needed.iter().map(|definition| &definition.name)).collect();
        let cell_indexes: HashSet<usize> =
            needed.iter().map(|definition| definition.cell_index).collect();
        let (mut imports, mut roots) = (BTreeMap::new(), roots.to_vec());
        for (&index, import) in &self.imports {
            // The name of an imported trait is never mentioned again.
            let is_needed = PROVIDED_ROOTS.contains(&import.path[0].as_str())
                || names.contains(&import.name)
                || names.contains(&import.path[0])
                || cell_indexes.contains(&import.cell_index);
            let path = import.path.join("::");
            let (key, line) = match import.name.as_str() {
                name if !is_needed || self.get(name).is_some() => continue,
                "*" => (format!("{path}::*"), format!("use {path}::*;")),
                "_" => (path.clone(), format!("use {path} as _;")),
                name => (name.to_string(), format!("use {path} as {name};")),
            };
            imports.insert(key, (line, Origin::Import(index)));
            roots.push(import.path[0].clone());
        }
        let mut needed = self.needed_for(&roots, except);
        if let Some(unparsed) = needed.iter().find(|definition| definition.defect.is_some()) {
            return Err(unparsed);
        }
        // A macro must come before its uses. The rest is in order of name, so that two students
        // with the same answer get the same source.
        needed.sort_by_cached_key(|definition| {
            (!definition.has_token("macro_rules"), &definition.name)
        });
        let definitions = needed.iter().map(|definition| {
            (definition.source.to_string(), Origin::Definition(definition.name.clone()))
        });
        Ok(imports.into_values().chain(definitions).collect())
    }
}
