//! The library of parts: each graph in `graphs/parts` is a kind of node, which is used as a Subgraph is.

use std::sync::LazyLock;

use heck::ToUpperCamelCase;

use super::SUBGRAPH;
use crate::node_api::{Category, Descriptor};
use crate::{Example, examples};

/// Starts the line of a part's opening comment that lists its aliases.
const ALIASES: &str = "// Also found as: ";

/// As for any subgraph, `check` gives such a node its fields and outputs.
pub(crate) static PARTS: LazyLock<Vec<(Descriptor, Example)>> = LazyLock::new(|| {
    let parts = examples().filter(|example| example.folder == "parts");
    parts.map(|part| (descriptor(part), part)).collect()
});

fn descriptor(part: Example) -> Descriptor {
    let aliases = part.text.lines().find_map(|line| line.strip_prefix(ALIASES)).unwrap_or_default();
    Descriptor {
        kind: part.name.to_upper_camel_case().leak(),
        aliases: Vec::from_iter(aliases.trim_end().trim_end_matches('.').split_terminator(", ")).leak(),
        category: Category::Parts,
        help: part.summary(),
        fields: &[],
        ..SUBGRAPH
    }
}

/// The graph of the part of that kind, in any letter case.
pub(crate) fn part(kind: &str) -> Option<Example> {
    PARTS.iter().find(|(descriptor, _)| descriptor.kind.eq_ignore_ascii_case(kind)).map(|&(_, part)| part)
}
