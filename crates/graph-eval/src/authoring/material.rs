//! A graph's outputs, as the maps of a material.

use super::kinds::Role;
use super::values::FieldValue;
use super::{Contents, NodeView, PortView};
pub use crate::material::Map;
use crate::material::{USUAL_RELIEF, is_named_as_directx};

/// That of a terrain with no NormalMap to say what its relief is.
const TERRAIN_RELIEF: f32 = 0.2;
/// What a Param is called that holds the height of a terrain's sea.
const SEA_LEVELS: [&str; 2] = ["sea_level", "water_level"];
/// The outputs that only a terrain has.
const TERRAIN_OUTPUTS: [&str; 2] = ["water", "splat"];

impl<'g> Contents<'g> {
    /// The Output that is a map. One with nothing written in its `value` is none yet.
    pub fn output_for(self, map: Map) -> Option<NodeView<'g>> {
        let outputs = self.nodes_with(Role::Output).filter(|output| output.written("value").is_some());
        map.among(&outputs.collect::<Vec<_>>(), |output| output.public_name()).copied()
    }

    /// The Output of that name, in any letter case.
    pub fn output_called(self, name: &str) -> Option<NodeView<'g>> {
        self.nodes_with(Role::Output).find(|node| node.public_name().eq_ignore_ascii_case(name))
    }

    /// The height of a terrain's sea.
    pub fn sea_level(self) -> Option<f32> {
        number_in(
            self.nodes_with(Role::Param).find(|param| SEA_LEVELS.contains(&param.public_name()))?,
            "value",
        )
    }

    /// Whether its height is that of a landscape. `is_simulated` says whether erosion or the like has shaped it.
    pub fn is_terrain(self, is_simulated: impl FnOnce() -> bool) -> bool {
        self.sea_level().is_some()
            || TERRAIN_OUTPUTS.iter().any(|name| self.output_called(name).is_some())
            || self.output_for(Map::Roughness).is_none() && is_simulated()
    }

    /// How far a height of 1 stands above 0, as a share of the picture's shorter side.
    ///
    /// It is the `depth` of the node that makes the normal map, so that a displacement agrees with the shading.
    pub fn relief(self, is_terrain: bool) -> f32 {
        let upstream = std::iter::successors(self.output_for(Map::Normal), |node| {
            Some(node.main_input()?.source()?.node())
        });
        let depth = upstream.take(8).find_map(|node| number_in(node, "depth"));
        depth.unwrap_or(if is_terrain { TERRAIN_RELIEF } else { USUAL_RELIEF })
    }
}

impl PortView<'_> {
    /// Whether, as a normal map, its green points down. The node that made it says so or, for an image, its name does.
    pub fn is_directx_normal(self) -> bool {
        let known = self.signal().and_then(|signal| signal.is_directx_normal);
        known.unwrap_or_else(|| is_named_as_directx(self.node().public_name()))
    }
}

/// What a field holds, or what the Param that feeds it does.
fn number_in(node: NodeView, field: &str) -> Option<f32> {
    let field = node.field(field)?;
    let param = field.source().map(|source| source.node()).filter(|source| source.role() == Role::Param);
    match param.and_then(|param| param.field("value")).unwrap_or(field).value() {
        FieldValue::Literal(literal) => Some(literal.components[0]),
        _ => None,
    }
}
