//! The problems that keep the nodes of one scope from being drawn.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use super::{Contents, NodeId, NodeView};
use crate::{Error, Graph, Problem};

#[derive(Clone, Default)]
pub(super) struct Blockers {
    /// Those that feed the Subgraph node from the graphs around. They block all that is inside it.
    outside: Vec<Problem>,
    /// For each node, a hash of the problems that it depends on. A graph with none never needs them.
    hashes: OnceLock<Vec<u64>>,
}

impl Blockers {
    /// Those of the scope inside a Subgraph node of this one.
    pub(super) fn inside(&self, node: NodeView) -> Self {
        let graph = node.contents.graph;
        let sources = node.fields().filter_map(|field| Some(field.source()?.id.node.0));
        let outside = match graph.checked().require(graph.document(), sources) {
            Err(Error::Invalid(problems)) => problems,
            _ => self.outside.clone(),
        };
        Self { outside, hashes: OnceLock::new() }
    }

    /// Fails with the problems that block a node, from the innermost graph that has any.
    pub(super) fn require_none(&self, graph: &Graph, node: NodeId) -> Result<(), Error> {
        graph.checked().require(graph.document(), [node.0])?;
        if self.outside.is_empty() { Ok(()) } else { Err(Error::Invalid(self.outside.clone())) }
    }

    /// A hash of the problems that block a node, or `None` if it can be drawn.
    pub(super) fn hash_for(&self, graph: &Graph, node: NodeId) -> Option<u64> {
        let is_blocked = !self.outside.is_empty() || !graph.checked().is_sound(node.0);
        is_blocked.then(|| self.hashes.get_or_init(|| self.hash_all(graph))[node.0])
    }

    /// One pass for all nodes, since a search from each would take quadratic time.
    fn hash_all(&self, graph: &Graph) -> Vec<u64> {
        let (checked, contents) = (graph.checked(), Contents::of(graph));
        let blocking = || checked.problems.iter().filter(|problem| !problem.blocks_nothing);
        let mut by_node: HashMap<Option<&str>, DefaultHasher> = HashMap::new();
        for problem in blocking() {
            problem.message.hash(by_node.entry(problem.node.as_deref()).or_default());
        }
        let own = |name| by_node.get(&name).map(Hasher::finish);
        let shared = (hash_messages(&self.outside), own(None));

        // A wire that closes a cycle reads a node that has no hash yet, and so counts every problem.
        let mut hashes = vec![hash_messages(blocking()); contents.nodes().len()];
        for node in contents.nodes_in_flow_order() {
            let mut hasher = DefaultHasher::new();
            (shared, own(Some(node.name()))).hash(&mut hasher);
            let sources = node.fields().filter_map(|field| Some(field.source()?.id.node.0));
            sources
                .filter(|&source| !checked.is_sound(source))
                .for_each(|source| hashes[source].hash(&mut hasher));
            hashes[node.id.0] = hasher.finish();
        }
        hashes
    }
}

/// Lines and columns are left out, since they move with any edit above them.
fn hash_messages<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> u64 {
    let mut hasher = DefaultHasher::new();
    problems.into_iter().for_each(|problem| problem.message.hash(&mut hasher));
    hasher.finish()
}
