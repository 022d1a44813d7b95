//! Where values cross the edge of a subgraph.

use super::values::Literal;
use super::{FieldView, NodeId, NodeView, PortView};
use crate::Type;
use crate::node_api::Input;

/// A Param, Input or Output of a subgraph, with what one Subgraph node gives it.
#[derive(Clone, Copy)]
pub struct Terminal<'g> {
    /// The Param, Input or Output, as a node of [`NodeView::subgraph`].
    pub inner: NodeId,
    /// For a Param or an Input, the field that the Subgraph node has for it.
    pub field: Option<FieldView<'g>>,
    /// For an Output, the port that the Subgraph node has for it.
    pub port: Option<PortView<'g>>,
    /// The numbers that it holds or is given, unless it reads a wire.
    pub literal: Option<Literal>,
    /// The type of what it holds or is given.
    pub arriving: Type,
    /// The type that it passes on. A Param converts to its own.
    pub leaving: Type,
}

impl<'g> NodeView<'g> {
    /// The terminals of a Subgraph node's graph, in that graph's file order.
    ///
    /// Other nodes have none, and neither has one whose graph cannot be read or has no Output.
    pub fn terminals(self) -> Vec<Terminal<'g>> {
        let Some(node) = self.as_checked() else { return Vec::new() };
        let (Some(first), Some(interface)) = (node.first_pasted, &node.interface) else { return Vec::new() };
        let terminal = |inner: usize, field, port| {
            let pasted = self.contents.graph.checked().nodes[first + inner].as_ref()?;
            let literal = match pasted.input("value") {
                Input::Literal(literal) => Some(*literal),
                _ => None,
            };
            let (arriving, leaving) = (pasted.type_of("value"), pasted.outgoing[0].ty);
            Some(Terminal { inner: NodeId(inner), field, port, literal, arriving, leaving })
        };
        let inlets = (interface.inlets.iter().zip(node.descriptor.fields.len()..))
            .filter_map(|(inlet, slot)| terminal(inlet.node, self.field_at(slot), None));
        let outlets = (interface.outlets.iter().zip(self.ports()))
            .filter_map(|(outlet, port)| terminal(outlet.node, None, Some(port)));
        let mut terminals: Vec<_> = inlets.chain(outlets).collect();
        terminals.sort_by_key(|terminal| terminal.inner);
        terminals
    }
}
