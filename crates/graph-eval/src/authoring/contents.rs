//! A whole graph, as an editor reads it.

use super::kinds::Role;
use super::{NodeId, NodeView, PortId, PortView};
use crate::format::{Note, Settings};
use crate::node_api::Source;
use crate::{Error, Graph};

/// What is written in one graph: its nodes, notes and settings. A subgraph is one node here.
#[derive(Clone, Copy)]
pub struct Contents<'g> {
    pub(super) graph: &'g Graph,
    /// The graph that this one's nodes are pasted into, where they have their real inputs. It may be the same one.
    pub(super) host: &'g Graph,
    /// Where they start among the host's nodes.
    pub(super) first: usize,
}

impl<'g> Contents<'g> {
    /// A graph on its own. [`Scope::contents`](super::Scope::contents) gives one in its place inside another.
    pub fn of(graph: &'g Graph) -> Self {
        Self { graph, host: graph, first: 0 }
    }

    /// Every node in file order, those of unknown kinds too.
    pub fn nodes(self) -> impl ExactSizeIterator<Item = NodeView<'g>> {
        (0..self.graph.document().nodes().len()).map(move |index| self.node(NodeId(index)))
    }

    /// Every node, each after the nodes that it reads.
    pub fn nodes_in_flow_order(self) -> impl DoubleEndedIterator<Item = NodeView<'g>> {
        let count = self.graph.document().nodes().len();
        let written = self.graph.checked().order.iter().filter(move |&&index| index < count);
        written.map(move |&index| self.node(NodeId(index)))
    }

    /// The nodes that have a role, such as the Outputs, in file order.
    pub fn nodes_with(self, role: Role) -> impl Iterator<Item = NodeView<'g>> {
        self.nodes().filter(move |node| node.role() == role)
    }

    /// The node of that name. Of several, it is the first, which is the one that wires mean.
    pub fn find(self, name: &str) -> Option<NodeView<'g>> {
        self.graph.document().find(name).map(|index| self.node(NodeId(index)))
    }

    /// The node that a handle stands for.
    pub fn node(self, id: NodeId) -> NodeView<'g> {
        NodeView { contents: self, id }
    }

    /// The port that a handle stands for.
    pub fn port(self, id: PortId) -> PortView<'g> {
        PortView { contents: self, id }
    }

    /// Whether any of `readers` is one of `sources`, or reads one through any number of wires.
    pub fn depends_on(self, readers: impl IntoIterator<Item = NodeId>, sources: &[NodeId]) -> bool {
        let is_read = self.graph.checked().upstream(readers.into_iter().map(|node| node.0));
        sources.iter().any(|node| is_read[node.0])
    }

    /// Fails with the problems that keep any node from being drawn.
    pub fn require_sound(self) -> Result<(), Error> {
        self.graph.checked().require(self.graph.document(), 0..self.graph.document().nodes().len())
    }

    /// The notes and frames on the canvas.
    pub fn notes(self) -> &'g [Note] {
        self.graph.document().notes()
    }

    /// The settings as they are written. Those of a subgraph have no effect.
    pub fn settings(self) -> Settings {
        self.graph.document().settings()
    }

    /// Where the host computes a port's value.
    pub(super) fn in_host(self, port: PortId) -> Source {
        Source { node: self.first + port.node.0, port: port.port }
    }

    /// The node here that is, or holds, one of the host's. `None` for a node outside this graph.
    pub(super) fn node_holding(self, in_host: usize) -> Option<NodeId> {
        let checked = self.graph.checked();
        let index = in_host.checked_sub(self.first).filter(|&index| index < checked.nodes.len())?;
        Some(NodeId(checked.owner(index)))
    }
}
