//! Names for the parts of one graph that borrow nothing.

use crate::node_api::Source;

/// A node of one graph. Handles sort in file order.
///
/// It holds until a node is removed. After that, or in another graph, it means another node or causes a panic, so
/// keep a node's name to find it later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) usize);

/// Tells one field from all others. It holds as long as its [`NodeId`] does and, for a Subgraph node, until its graph changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldId {
    pub(super) node: NodeId,
    pub(super) slot: usize,
}

/// An output of a node. It holds as long as a [`FieldId`] does. Those of one node sort in the node's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PortId {
    pub(super) node: NodeId,
    pub(super) port: usize,
}

impl PortId {
    /// The node that has the port.
    pub fn node(self) -> NodeId {
        self.node
    }

    pub(super) fn of(source: Source) -> Self {
        Self { node: NodeId(source.node), port: source.port }
    }
}
