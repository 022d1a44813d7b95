//! Every kind that a graph can name, for lists and references.

use std::sync::LazyLock;

use super::Graph;
use crate::node_api::{CheckedNode, Descriptor};
use crate::nodes::{PARTS, REGISTRY};

/// A bare node of each part, which has that part's fields and outputs.
static PART_NODES: LazyLock<Vec<CheckedNode>> = LazyLock::new(|| {
    let node = |(part, _): &(Descriptor, _)| {
        let graph = Graph::parse(&format!(r#"(nodes: {{"part": {}()}})"#, part.kind)).ok()?;
        graph.checked.written().next().cloned()
    };
    PARTS.iter().filter_map(node).collect()
});

static DESCRIBED_PARTS: LazyLock<Vec<Descriptor>> = LazyLock::new(|| {
    let describe = |node: &'static CheckedNode| Descriptor {
        fields: Vec::from_iter(node.fields()).leak(),
        outputs: Vec::from_iter(node.ports()).leak(),
        ..*node.descriptor
    };
    PART_NODES.iter().map(describe).collect()
});

/// The registry's kinds and then the parts, each with all of its fields and outputs.
pub fn catalogue() -> &'static [&'static Descriptor] {
    static ALL: LazyLock<Vec<&Descriptor>> =
        LazyLock::new(|| REGISTRY.iter().copied().chain(DESCRIBED_PARTS.iter()).collect());
    &ALL
}
