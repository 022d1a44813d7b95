//! One output of a node, as an editor reads it.

use super::{Contents, NodeView, PortId};
use crate::Type;
use crate::node_api::{Green, Port};

/// An output of a node.
#[derive(Clone, Copy)]
pub struct PortView<'g> {
    pub(super) contents: Contents<'g>,
    pub(super) id: PortId,
}

/// What is known of a port's value without drawing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal {
    /// The type of the value.
    pub ty: Type,
    /// `false` if it is the same all over the picture.
    pub varies_with_position: bool,
    /// If it is known to be a normal map, whether its green points down.
    pub is_directx_normal: Option<bool>,
}

impl<'g> PortView<'g> {
    /// Its handle.
    pub fn id(self) -> PortId {
        self.id
    }

    /// The node that has it.
    pub fn node(self) -> NodeView<'g> {
        self.contents.node(self.id.node)
    }

    /// What a wire calls it. The port of a node of unknown kind is called `value`.
    pub fn name(self) -> &'g str {
        self.spec().map_or("value", |port| port.name)
    }

    /// A sentence about its value, which is empty for a node of unknown kind.
    pub fn help(self) -> &'static str {
        self.spec().map_or("", |port| port.help)
    }

    /// `None` for a node of unknown kind. In a [`Scope`](super::Scope), it follows from the subgraph's real inputs.
    pub fn signal(self) -> Option<Signal> {
        let source = self.contents.in_host(self.id);
        let signal = self.contents.host.checked().nodes[source.node].as_ref()?.outgoing.get(source.port)?;
        let is_directx_normal = signal.normal_map.map(|green| green == Green::Down);
        Some(Signal { ty: signal.ty, varies_with_position: signal.varies_with_position, is_directx_normal })
    }

    /// The type of its [`signal`](Self::signal), or Float if that is not known.
    pub fn value_type(self) -> Type {
        self.signal().map_or(Type::Float, |signal| signal.ty)
    }

    fn spec(self) -> Option<Port<'g>> {
        self.node().as_checked().map(|node| node.port(self.id.port))
    }
}
