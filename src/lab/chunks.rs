//! Splits the linked module into chunks, so that the site holds labcore once and a page still
//! loads only the code that it can reach.
//!
//! Code that the same pages use forms a shared chunk. The rest of a page's module is the page's own
//! chunk, whose first line is a JSON list of `[chunk index, byte count]`. To assemble the module,
//! `worker.js` takes the next bytes of each chunk in that order. Index 0 is the page's own chunk.

use super::linked::{LinkedModule, SpanKind};
use anyhow::Result;
use std::borrow::Cow;
use std::collections::BTreeMap;
use wasm_encoder::{Encode, Module};

/// A shared chunk must save this many uncompressed bytes over the whole site. Each chunk costs its
/// pages a request and compresses worse alone, so code that saves less is copied into each page's.
const MIN_SAVED_BYTES: usize = 50_000;

/// Every page's module, uncompressed.
pub struct Chunks {
    /// The chunks that several pages load.
    pub shared: Vec<Vec<u8>>,
    /// In the order of the entry points.
    pub pages: Vec<PageChunks>,
}

/// The chunks of one page's module.
pub struct PageChunks {
    /// The chunk with index 0.
    pub own: Vec<u8>,
    /// The other chunks, as indices in `Chunks::shared`.
    pub shared_indices: Vec<usize>,
}

/// Splits `linked` for one page per name in `entry_points`. Any other export is in every page.
pub fn split_module(linked: &[u8], entry_points: &[String]) -> Result<Chunks> {
    let module = LinkedModule::parse(linked)?;
    let reachable_by_page: Vec<Vec<bool>> = entry_points
        .iter()
        .map(|own| {
            module.find_reachable(|name| {
                name == own || !entry_points.iter().any(|entry| entry == name)
            })
        })
        .collect();

    let mut fragments_by_pages: BTreeMap<Vec<usize>, Vec<usize>> = BTreeMap::new();
    for fragment in 0..module.fragments.len() {
        let pages =
            reachable_by_page.iter().enumerate().filter(|(_, is_reachable)| is_reachable[fragment]);
        fragments_by_pages.entry(pages.map(|(page, _)| page).collect()).or_default().push(fragment);
    }
    let (mut shared, mut chunk_by_fragment) = (Vec::new(), vec![None; module.fragments.len()]);
    for (pages, fragments) in fragments_by_pages {
        let chunk: Vec<u8> = fragments
            .iter()
            .flat_map(|index| &module.fragments[*index].contents)
            .copied()
            .collect();
        if chunk.len() * pages.len().saturating_sub(1) >= MIN_SAVED_BYTES {
            fragments.iter().for_each(|index| chunk_by_fragment[*index] = Some(shared.len()));
            shared.push(chunk);
        }
    }
    let pages = reachable_by_page
        .iter()
        .map(|is_reachable| encode_page(list_parts(&module, is_reachable, &chunk_by_fragment)));
    Ok(Chunks { shared, pages: pages.collect::<Result<_>>()? })
}

/// Consecutive bytes of a page's module, and the index of the shared chunk that holds them, if any.
type Part<'a> = (Option<usize>, Cow<'a, [u8]>);

/// The module of the page that uses the fragments in `is_reachable`.
fn list_parts<'a>(
    module: &'a LinkedModule,
    is_reachable: &[bool],
    chunk_by_fragment: &[Option<usize>],
) -> Vec<Part<'a>> {
    let mut parts: Vec<Part> = vec![(None, Module::HEADER.as_slice().into())];
    let mut spans = module.spans.iter().peekable();
    for (id, range) in &module.sections {
        let (mut section, mut position): (Vec<Part>, _) = (Vec::new(), range.start);
        while let Some(span) = spans.next_if(|span| span.range.end <= range.end) {
            section.push((None, module.get_bytes(position..span.range.start).into()));
            section.push(if !is_reachable[span.fragment] {
                (None, span.create_placeholder().into())
            } else if span.kind == SpanKind::Index {
                (None, module.get_bytes(span.range.clone()).into())
            } else {
                (
                    chunk_by_fragment[span.fragment],
                    module.fragments[span.fragment].contents.as_slice().into(),
                )
            });
            position = span.range.end;
        }
        section.push((None, module.get_bytes(position..range.end).into()));
        let mut header = vec![*id];
        section.iter().map(|(_, bytes)| bytes.len()).sum::<usize>().encode(&mut header);
        parts.push((None, header.into()));
        parts.extend(section.into_iter().filter(|(_, bytes)| !bytes.is_empty()));
    }
    parts
}

fn encode_page(parts: Vec<Part>) -> Result<PageChunks> {
    let mut shared_indices: Vec<usize> = parts.iter().filter_map(|(chunk, _)| *chunk).collect();
    shared_indices.sort_unstable();
    shared_indices.dedup();
    let runs = parts.chunk_by(|one, other| one.0 == other.0).map(|run| {
        let index =
            run[0].0.map_or(0, |chunk| 1 + shared_indices.partition_point(|other| *other < chunk));
        (index, run.iter().map(|(_, bytes)| bytes.len()).sum::<usize>())
    });
    let mut own = serde_json::to_vec(&runs.collect::<Vec<_>>())?;
    own.push(b'\n');
    for (_, bytes) in parts.iter().filter(|(chunk, _)| chunk.is_none()) {
        own.extend_from_slice(bytes);
    }
    Ok(PageChunks { own, shared_indices })
}
