//! What the kernel's type analysis is told. It holds every library that it hears of in memory.

use serde_json::{Value, json};
use std::collections::BTreeSet;

/// The libraries whose types labcore hands to a cell. It keeps the others to itself.
const SEEN_FROM_CELLS: [&str; 4] = ["plotters", "rand", "serde", "serde_json"];

/// What `cargo metadata` said, less the libraries that no cell can name a type of.
pub fn without_hidden_libraries(mut told: Value) -> Value {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let (packages, mut nodes) = (list(&told["packages"]), list(&told["resolve"]["nodes"]));
    let name =
        |id: &Value| packages.iter().find(|it| it["id"] == *id).and_then(|it| it["name"].as_str());
    if !packages.iter().any(|package| package["name"] == "labcore") || nodes.is_empty() {
        return told;
    }
    let (mut waiting, mut kept) = (list(&told["workspace_members"]), BTreeSet::new());
    while let Some(id) = waiting.pop() {
        let Some(node) = nodes.iter_mut().find(|node| node["id"] == id) else { continue };
        let is_seen = |library: &Value| match name(&id) {
            Some("labcore") => name(library).is_some_and(|it| SEEN_FROM_CELLS.contains(&it)),
            // The analysis runs no macros.
            other => other != Some("serde_derive"),
        };
        let mut needs = list(&node["deps"]);
        needs.retain(|need| is_seen(&need["pkg"]));
        let ids: Vec<Value> = needs.iter().map(|need| need["pkg"].clone()).collect();
        (node["deps"], node["dependencies"]) = (json!(needs), json!(ids));
        if kept.insert(id.to_string()) {
            waiting.extend(ids);
        }
    }
    let only_kept = |all: &[Value]| {
        all.iter().filter(|it| kept.contains(&it["id"].to_string())).cloned().collect()
    };
    (told["packages"], told["resolve"]["nodes"]) = (only_kept(&packages), only_kept(&nodes));
    told
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_is_hidden_unless_labcore_shows_it_or_the_notebook_asks_for_it() {
        let graph = [
            ("ctx", vec!["labcore", "toml"]),
            ("labcore", vec!["rand", "tempfile", "toml"]),
            ("rand", vec!["rand_core"]),
            ("tempfile", vec!["rustix"]),
            ("toml", vec![]),
            ("rand_core", vec![]),
            ("rustix", vec![]),
        ];
        let node = |(id, needs): &(&str, Vec<&str>)| json!({ "id": id, "name": id, "deps": needs.iter().map(|it| json!({ "pkg": it })).collect::<Value>() });
        let nodes: Value = graph.iter().map(node).collect();
        let told = json!({ "packages": nodes, "workspace_members": ["ctx"], "resolve": { "nodes": nodes } });
        let told = without_hidden_libraries(told);
        let names: Value =
            told["packages"].as_array().unwrap().iter().map(|it| it["id"].clone()).collect();
        assert_eq!(names, json!(["ctx", "labcore", "rand", "toml", "rand_core"]));
        assert_eq!(told["resolve"]["nodes"][1]["dependencies"], json!(["rand"]));
    }
}
