//! A graph in its place among the subgraphs of a document.

use std::sync::{Arc, OnceLock};

use super::blockers::Blockers;
use super::{Contents, NodeId};
use crate::Graph;
use crate::lower::{Fitted, fitted_fields};
use crate::node_api::CheckedNode;

/// A field, and a sentence on it.
type Remark = (Option<&'static str>, String);

/// A document's own graph, or one that is reached from it through Subgraph nodes.
///
/// Inside a subgraph, nodes have the types and pictures that follow from what its Subgraph node is given.
#[derive(Clone)]
pub struct Scope {
    graph: Arc<Graph>,
    /// The scope around this one, and the Subgraph node there.
    outer: Option<(Arc<Scope>, NodeId)>,
    /// As in [`Contents`].
    pub(super) host: Arc<Graph>,
    first: usize,
    pub(super) blockers: Blockers,
    /// For each node, once it is asked for.
    fitted: Vec<OnceLock<Vec<Remark>>>,
}

impl Scope {
    /// The scope of a document's own graph.
    pub fn root(graph: &Arc<Graph>) -> Arc<Self> {
        let (graph, host, fitted) = (Arc::clone(graph), Arc::clone(graph), unasked(graph));
        Arc::new(Self { graph, outer: None, host, first: 0, blockers: Blockers::default(), fitted })
    }

    /// The scope inside the node of that name. `None` unless it is a Subgraph node whose graph can be read.
    pub fn enter(self: &Arc<Self>, name: &str) -> Option<Arc<Self>> {
        let node = self.contents().find(name)?;
        let graph = Arc::new(node.subgraph().ok()?);
        let (host, first) = match self.host.checked().nodes[self.first + node.id.0].as_ref()?.first_pasted {
            Some(first) => (Arc::clone(&self.host), first),
            // A graph with no Output is not pasted in, and so is drawn on its own.
            None => (Arc::clone(&graph), 0),
        };
        let (outer, blockers) = (Some((Arc::clone(self), node.id)), self.blockers.inside(node));
        let fitted = unasked(&graph);
        Some(Arc::new(Self { graph, outer, host, first, blockers, fitted }))
    }

    /// Its graph, as it is written.
    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// Its nodes, notes and settings.
    pub fn contents(&self) -> Contents<'_> {
        Contents { graph: &self.graph, host: &self.host, first: self.first }
    }

    /// For each number of a node that tiling or the loop rounds by more than a tenth: its field, and a sentence
    /// that says so. The field is `None` for a number that is none of its own, as inside a Subgraph node.
    pub fn fitted(&self, node: NodeId) -> &[Remark] {
        let (checked, own) = (self.host.checked(), self.first + node.0);
        let is_subgraph = checked.nodes[own].as_ref().is_some_and(CheckedNode::is_subgraph);
        let is_wanted = |other: &CheckedNode| other.index == own || (is_subgraph && other.owner == Some(own));
        let remark = |fitted: Fitted| match checked.nodes[fitted.node].as_ref() {
            Some(inner) if inner.index != own => (None, format!("In {:?}, {fitted}", inner.name)),
            _ => (self.contents().node(node).field(fitted.field).map(|_| fitted.field), fitted.to_string()),
        };
        let remarks =
            || fitted_fields(checked, self.host.size().into(), is_wanted).into_iter().map(remark).collect();
        self.fitted[node.0].get_or_init(remarks)
    }

    /// The scope around this one, or `None` for the root.
    pub fn outer(&self) -> Option<&Arc<Self>> {
        self.outer.as_ref().map(|(outer, _)| outer)
    }

    /// This scope and those around it, from the inside out.
    pub fn outwards(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(Some(self), |scope| scope.outer())
    }

    /// The document's own graph.
    pub fn root_graph(&self) -> &Arc<Graph> {
        self.outer().map_or(&self.graph, |outer| outer.root_graph())
    }

    /// The names of the Subgraph nodes that lead here, outermost first.
    pub fn path(&self) -> Vec<String> {
        let Some((outer, node)) = &self.outer else { return Vec::new() };
        [outer.path(), vec![outer.contents().node(*node).name().to_owned()]].concat()
    }

    /// Whether it is written in the document, and not in a file that the document names.
    pub fn is_editable(&self) -> bool {
        self.graph.place() == self.root_graph().place()
    }
}

fn unasked(graph: &Graph) -> Vec<OnceLock<Vec<Remark>>> {
    vec![OnceLock::new(); graph.document().nodes().len()]
}
