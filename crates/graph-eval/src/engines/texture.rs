//! The pictures that engines take. Each holds one or more of a material's maps.

use super::Material;
use crate::material::Map;
use crate::node_api::Green;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Texture {
    /// With the opacity in its alpha, if any of it is clear.
    Color,
    /// The graph's own, or else one that is made from its height.
    Normal(Green),
    /// Occlusion, roughness and metallic, in red, green and blue.
    Orm,
    /// Metallic in red, occlusion in green, and smoothness in alpha.
    Mask,
    /// Divided by its strength, so that it fits 0..1.
    Emission,
    /// The colour's alpha times the `opacity`.
    Opacity,
    /// One map, in grey.
    Grey(Map),
    /// 1 less the height.
    Depth,
}

impl Texture {
    /// How its file's name usually ends.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Color => Map::Color.name(),
            Self::Normal(_) => Map::Normal.name(),
            Self::Orm => "orm",
            Self::Mask => "mask",
            Self::Emission => Map::Emission.name(),
            Self::Opacity => Map::Opacity.name(),
            Self::Grey(map) => map.name(),
            Self::Depth => "depth",
        }
    }

    /// Whether it is sRGB. All others are data.
    pub(super) fn is_color(self) -> bool {
        matches!(self, Self::Color | Self::Emission)
    }

    pub(super) fn is_normal_map(self) -> bool {
        matches!(self, Self::Normal(_))
    }

    /// Whether a material has anything to put in it.
    pub(super) fn is_used(self, material: &Material, may_be_clear: bool) -> bool {
        let has_any = |maps: &[Map]| maps.iter().any(|&map| material.has(map));
        match self {
            Self::Color => has_any(&[Map::Color, Map::Opacity]),
            Self::Normal(_) => has_any(&[Map::Normal, Map::Height]),
            Self::Orm | Self::Mask => has_any(&[Map::Occlusion, Map::Roughness, Map::Metallic]),
            Self::Emission => material.has(Map::Emission),
            Self::Opacity => may_be_clear,
            Self::Grey(map) => material.has(map),
            Self::Depth => material.has(Map::Height),
        }
    }
}
