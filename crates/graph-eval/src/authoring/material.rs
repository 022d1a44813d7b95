//! A graph's outputs, as the maps of a material.

use super::kinds::Role;
use super::{Contents, NodeView, PortView};
pub use crate::material::Map;
use crate::material::is_named_as_directx;

impl<'g> Contents<'g> {
    /// The Output that is a map. One with nothing written in its `value` is none yet.
    pub fn output_for(self, map: Map) -> Option<NodeView<'g>> {
        let outputs = self.nodes_with(Role::Output).filter(|output| output.written("value").is_some());
        map.among(&outputs.collect::<Vec<_>>(), |output| output.public_name()).copied()
    }
}

impl PortView<'_> {
    /// Whether, as a normal map, its green points down. The node that made it says so or, for an image, its name does.
    pub fn is_directx_normal(self) -> bool {
        let known = self.signal().and_then(|signal| signal.is_directx_normal);
        known.unwrap_or_else(|| is_named_as_directx(self.node().public_name()))
    }
}
