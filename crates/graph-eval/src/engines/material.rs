//! What a graph has to offer as a material.

use crate::Type;
use crate::material::Map;

/// What the editor's 3D view shows in place of a missing colour, in linear light.
pub(super) const CLAY: [f32; 3] = [0.45, 0.41, 0.36];

#[derive(Clone, Debug)]
pub(crate) struct Material {
    /// In the order of [`Map::ALL`].
    pub(crate) outputs: [Option<MapOutput>; 8],
    /// The green of its normal map points down.
    pub(crate) is_directx_normal: bool,
    /// How far a height of 1 stands above 0, as a share of the picture's shorter side.
    pub(crate) relief: f32,
    /// It is a landscape, and not a covering for other things.
    pub(crate) is_terrain: bool,
}

/// The Output that is one of the maps.
#[derive(Clone, Debug)]
pub(crate) struct MapOutput {
    pub(crate) node: String,
    pub(crate) name: String,
    pub(crate) ty: Type,
}

impl Material {
    pub(super) fn output(&self, map: Map) -> Option<&MapOutput> {
        self.outputs[map as usize].as_ref()
    }

    pub(super) fn has(&self, map: Map) -> bool {
        self.output(map).is_some()
    }
}
