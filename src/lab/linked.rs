//! Parses the WebAssembly module into which all pages' programs are linked, and finds the
//! functions and data that each page uses.
//!
//! The linker's `--emit-relocs` leaves a relocation at every reference to a function or a data
//! symbol. These are the edges of the graph that the linker's own garbage collection walks.

use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::ops::Range;
use wasm_encoder::Encode;
use wasmparser::{
    BinaryReader, ElementItems, ExternalKind, KnownCustom, Linking, Parser, Payload,
    RelocationEntry, RelocationType, SymbolInfo, TypeRef,
};

/// A function body, with its size, that declares no locals and traps. It is valid for any type.
const TRAPPING_BODY: [u8; 4] = [3, 0x00, 0x00, 0x0b];

/// A linked module, divided into the fragments that a page either uses or omits.
pub struct LinkedModule<'a> {
    bytes: &'a [u8],
    /// The id and the byte range of each section, except custom sections.
    pub sections: Vec<(u8, Range<usize>)>,
    /// Every function in index order, and then every data symbol. Sorted by byte range.
    pub fragments: Vec<Fragment>,
    /// The bytes that change if a fragment is omitted. Sorted, and disjoint.
    pub spans: Vec<Span>,
    /// The index in `fragments` of each exported function.
    exports: BTreeMap<&'a str, usize>,
    /// The fragments that are referenced by bytes outside every fragment.
    roots: Vec<usize>,
}

/// One function, or the data of one symbol.
pub struct Fragment {
    range: Range<usize>,
    /// Its bytes in a module that uses it.
    pub contents: Vec<u8>,
    /// Indices in `LinkedModule::fragments`.
    dependencies: Vec<usize>,
}

/// A range of the module's bytes that belongs to one fragment.
pub struct Span {
    /// Offsets in the linked module.
    pub range: Range<usize>,
    /// An index in `LinkedModule::fragments`.
    pub fragment: usize,
    /// What the bytes are.
    pub kind: SpanKind,
}

/// What a [`Span`] holds.
#[derive(Clone, Copy, PartialEq)]
pub enum SpanKind {
    /// A function's type index, or its index in the table of function pointers.
    Index,
    /// A function's body, with its size.
    Body,
    /// A symbol's data.
    Data,
}

impl Span {
    /// The bytes for a module that omits the fragment. They keep every index and address valid.
    pub fn create_placeholder(&self) -> Vec<u8> {
        match self.kind {
            SpanKind::Index => vec![0],
            SpanKind::Body => TRAPPING_BODY.to_vec(),
            SpanKind::Data => vec![0; self.range.len()],
        }
    }
}

/// What the parser collects before symbols can be resolved.
#[derive(Default)]
struct Tables<'a> {
    imported_function_count: u32,
    data_segments: Vec<Range<usize>>,
    symbols: Vec<SymbolInfo<'a>>,
    /// By offset in the module.
    relocations: BTreeMap<usize, RelocationEntry>,
}

impl Tables<'_> {
    /// `None` for an imported function.
    fn get_function_fragment(&self, function_index: u32) -> Option<usize> {
        function_index.checked_sub(self.imported_function_count).map(|index| index as usize)
    }

    /// `None` unless `symbol` is data that the module initialises.
    fn get_data_range(&self, symbol: &SymbolInfo) -> Option<Range<usize>> {
        let SymbolInfo::Data { symbol: Some(data), .. } = symbol else { return None };
        let start = self.data_segments.get(data.index as usize)?.start + data.offset as usize;
        (data.size > 0).then(|| start..start + data.size as usize)
    }
}

impl<'a> LinkedModule<'a> {
    /// Fails if `bytes` is not a module that was linked with `--emit-relocs`.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut module = LinkedModule {
            bytes,
            sections: Vec::new(),
            fragments: Vec::new(),
            spans: Vec::new(),
            exports: BTreeMap::new(),
            roots: Vec::new(),
        };
        let tables = module.read_sections()?;
        if tables.relocations.is_empty() {
            bail!("the module has no relocations: link it with --emit-relocs");
        }
        for fragment in &mut module.fragments {
            fragment.contents = encode_body(bytes, fragment.range.clone(), &tables.relocations)?;
        }
        module.add_data_fragments(&tables);
        module.add_dependencies(&tables);
        module.spans.sort_by_key(|span| span.range.start);
        Ok(module)
    }

    /// The module's own bytes in `range`.
    pub fn get_bytes(&self, range: Range<usize>) -> &'a [u8] {
        &self.bytes[range]
    }

    /// For each fragment, whether it is reachable from an export that `is_used` accepts.
    pub fn find_reachable(&self, is_used: impl Fn(&str) -> bool) -> Vec<bool> {
        let exports = self.exports.iter().filter(|(name, _)| is_used(name));
        let mut pending: Vec<usize> =
            exports.map(|(_, index)| index).chain(&self.roots).copied().collect();
        let mut is_reachable = vec![false; self.fragments.len()];
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_reachable[index], true) {
                pending.extend(&self.fragments[index].dependencies);
            }
        }
        is_reachable
    }

    fn read_sections(&mut self) -> Result<Tables<'a>> {
        let (mut tables, mut section_starts) = (Tables::default(), Vec::new());
        let mut body_start = 0;
        for payload in Parser::new(0).parse_all(self.bytes) {
            let payload = payload?;
            if let Some((id, range)) = payload.as_section() {
                section_starts.push(range.start as usize);
                self.sections.extend((id != 0).then(|| (id, to_usize(range))));
            }
            match payload {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        tables.imported_function_count +=
                            u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(types) => {
                    for (fragment, entry) in types.into_iter_with_offsets().enumerate() {
                        let range = self.get_integer_range(entry?.0 as usize)?;
                        self.spans.push(Span { range, fragment, kind: SpanKind::Index });
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let export = export?;
                        let fragment = tables
                            .get_function_fragment(export.index)
                            .filter(|_| export.kind == ExternalKind::Func);
                        self.exports.extend(fragment.map(|index| (export.name, index)));
                    }
                }
                Payload::ElementSection(elements) => {
                    for element in elements {
                        let ElementItems::Functions(functions) = element?.items else {
                            bail!("an element segment holds expressions, not function indices");
                        };
                        for entry in functions.into_iter_with_offsets() {
                            let (offset, function_index) = entry?;
                            let range = self.get_integer_range(offset as usize)?;
                            let fragment = tables.get_function_fragment(function_index);
                            self.spans.extend(fragment.map(|fragment| Span {
                                range,
                                fragment,
                                kind: SpanKind::Index,
                            }));
                        }
                    }
                }
                Payload::CodeSectionStart { unchecked_range, .. } => {
                    body_start = self.get_integer_range(unchecked_range.start as usize)?.end;
                }
                Payload::CodeSectionEntry(body) => {
                    let range = to_usize(body.range());
                    let span_start = std::mem::replace(&mut body_start, range.end);
                    self.add_fragment(span_start, range, SpanKind::Body);
                }
                Payload::DataSection(segments) => {
                    for segment in segments {
                        let segment = segment?;
                        let end = segment.range.end as usize;
                        tables.data_segments.push(end - segment.data.len()..end);
                    }
                }
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Linking(subsections) => {
                        for subsection in subsections {
                            if let Linking::SymbolTable(symbols) = subsection? {
                                tables.symbols = symbols.into_iter().collect::<Result<_, _>>()?;
                            }
                        }
                    }
                    KnownCustom::Reloc(relocations)
                        if ["reloc.CODE", "reloc.DATA"].contains(&section.name()) =>
                    {
                        let section_start = section_starts
                            .get(relocations.section_index() as usize)
                            .context("relocations precede their section")?;
                        for entry in relocations.entries() {
                            let entry = entry?;
                            tables.relocations.insert(section_start + entry.offset as usize, entry);
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        Ok(tables)
    }

    /// The range of the LEB128 integer at `start`.
    fn get_integer_range(&self, start: usize) -> Result<Range<usize>> {
        let mut reader = BinaryReader::new(&self.bytes[start..], 0);
        reader.read_var_u32()?;
        Ok(start..start + reader.current_position())
    }

    fn add_fragment(&mut self, span_start: usize, range: Range<usize>, kind: SpanKind) {
        self.spans.push(Span {
            range: span_start..range.end,
            fragment: self.fragments.len(),
            kind,
        });
        let contents = self.bytes[range.clone()].to_vec();
        self.fragments.push(Fragment { range, contents, dependencies: Vec::new() });
    }

    /// Symbols that overlap, such as merged strings, form one fragment.
    fn add_data_fragments(&mut self, tables: &Tables) {
        let mut ranges: Vec<_> =
            tables.symbols.iter().filter_map(|symbol| tables.get_data_range(symbol)).collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, previous| {
            let overlaps = next.start < previous.end;
            if overlaps {
                previous.end = previous.end.max(next.end);
            }
            overlaps
        });
        for range in ranges {
            self.add_fragment(range.start, range, SpanKind::Data);
        }
    }

    fn add_dependencies(&mut self, tables: &Tables) {
        for (offset, relocation) in &tables.relocations {
            // The index of this kind of relocation is a type's, not a symbol's.
            if relocation.ty == RelocationType::TypeIndexLeb {
                continue;
            }
            let target = match &tables.symbols[relocation.index as usize] {
                SymbolInfo::Func { index, .. } => tables.get_function_fragment(*index),
                symbol => {
                    tables.get_data_range(symbol).and_then(|range| self.find_fragment(range.start))
                }
            };
            match self.find_fragment(*offset) {
                Some(source) => self.fragments[source].dependencies.extend(target),
                None => self.roots.extend(target),
            }
        }
    }

    fn find_fragment(&self, offset: usize) -> Option<usize> {
        let index = self.fragments.partition_point(|fragment| fragment.range.end <= offset);
        self.fragments.get(index)?.range.contains(&offset).then_some(index)
    }
}

/// The function body in `range`, with its size. The linker pads each relocated integer to five
/// bytes, and cannot remove that padding while it emits relocations, so this does.
fn encode_body(
    bytes: &[u8],
    range: Range<usize>,
    relocations: &BTreeMap<usize, RelocationEntry>,
) -> Result<Vec<u8>> {
    use RelocationType::*;
    let (mut body, mut position) = (Vec::new(), range.start);
    for (&offset, relocation) in relocations.range(range.clone()) {
        body.extend(&bytes[position..offset]);
        let mut reader = BinaryReader::new(&bytes[offset..], 0);
        match relocation.ty {
            FunctionIndexLeb | GlobalIndexLeb | MemoryAddrLeb | TableNumberLeb | TypeIndexLeb => {
                reader.read_var_u32()?.encode(&mut body)
            }
            MemoryAddrSleb | TableIndexSleb => reader.read_var_i32()?.encode(&mut body),
            _ => {}
        }
        position = offset + reader.current_position();
    }
    body.extend(&bytes[position..range.end]);
    let mut sized_body = Vec::new();
    body.as_slice().encode(&mut sized_body);
    Ok(sized_body)
}

fn to_usize(range: Range<u64>) -> Range<usize> {
    range.start as usize..range.end as usize
}
