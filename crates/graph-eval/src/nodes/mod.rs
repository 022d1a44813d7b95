//! The node library. A node is a [`Descriptor`] in its family's file, and a line in [`REGISTRY`].

mod adjust;
mod alpha;
mod blend;
mod bricks;
mod cell_search;
mod cells;
mod cellular;
mod color;
mod color_space;
mod dither;
mod filtered;
mod filters;
mod formula;
mod gradient_noise;
mod grain_noise;
mod gullies;
mod histogram;
mod interface;
mod joints;
mod lattice;
mod layer_sum;
mod layering;
mod layers;
mod light;
mod math;
mod measure;
mod normals;
mod parts;
mod patterns;
mod pile;
mod plot;
mod ramps;
mod scatter;
mod select;
mod shapes;
mod space;
mod surface;
mod surroundings;
mod symmetry;
mod tile_sampler;
mod time;
mod transform;
mod value_noise;
mod vectors;
mod warp;
mod waves;

pub(crate) use self::alpha::fade;
pub(crate) use self::filters::image::IMAGE;
#[cfg(feature = "files")]
pub(crate) use self::filters::motion::MOTION;
pub(crate) use self::interface::PASS_THROUGH;
pub use self::interface::SUBGRAPH;
pub(crate) use self::parts::{PARTS, part};
use crate::node_api::Descriptor;

/// Every kind of node, in the order of the palette and the reference.
pub static REGISTRY: &[&Descriptor] = &[
    &value_noise::VALUE_NOISE,
    &gradient_noise::PERLIN,
    &gradient_noise::SIMPLEX,
    &cellular::CELLULAR,
    &value_noise::CUBIC_NOISE,
    &value_noise::HASH_NOISE,
    &value_noise::WHITE_NOISE,
    &filters::blue_noise::BLUE_NOISE,
    &grain_noise::GABOR,
    &grain_noise::WAVELET,
    &grain_noise::ANISOTROPIC,
    &cellular::SPOTS,
    &gradient_noise::CURL,
    &gradient_noise::FLOW_NOISE,
    &waves::BANDS,
    &waves::RINGS,
    &gullies::GULLIES,
    &dither::DITHER,
    &layers::OCTAVES,
    &layers::TURBULENCE,
    &layers::RIDGED,
    &layers::MULTIFRACTAL,
    &layers::DAMPED_OCTAVES,
    &transform::TRANSFORM,
    &warp::WARP,
    &space::TWIRL,
    &symmetry::REPEAT,
    &scatter::SCATTER,
    &tile_sampler::TILE_SAMPLER,
    &cells::PER_CELL,
    &layering::HEX_TILE,
    &symmetry::MIRROR,
    &symmetry::KALEIDOSCOPE,
    &symmetry::POLAR,
    &symmetry::PIXELATE,
    &space::SAMPLE_AT,
    &space::RESEED,
    &space::TRIPLANAR,
    &space::POSITION,
    &time::TIME,
    &time::RETIME,
    &time::SCROLL,
    &warp::ADVECT,
    &ramps::LINEAR_RAMP,
    &ramps::RADIAL_RAMP,
    &ramps::ANGULAR_RAMP,
    &patterns::CHECKER,
    &waves::STRIPES,
    &bricks::BRICKS,
    &patterns::HEXAGONS,
    &patterns::WEAVE,
    &patterns::TRUCHET,
    &shapes::CIRCLE,
    &shapes::BOX,
    &shapes::POLYGON,
    &shapes::STAR,
    &shapes::LINE,
    &shapes::MERGE,
    &shapes::FILL,
    &shapes::OUTLINE,
    &plot::PLOT,
    &adjust::LEVELS,
    &histogram::AUTO_LEVELS,
    &histogram::EQUALIZE,
    &adjust::CURVE,
    &adjust::TERRACE,
    &adjust::BIAS_GAIN,
    &adjust::INVERT,
    &adjust::CLAMP,
    &math::MATH,
    &formula::FORMULA,
    &math::MIX,
    &math::STEP,
    &math::SMOOTHSTEP,
    &math::REMAP,
    &cells::RANDOMIZE,
    &select::COMPARE,
    &select::SWITCH,
    &vectors::COMBINE,
    &vectors::SPLIT,
    &vectors::VECTOR_MATH,
    &color::COLORIZE,
    &blend::BLEND,
    &layering::HEIGHT_BLEND,
    &color::HUE_SATURATION,
    &color::COSINE_PALETTE,
    &color_space::GRAYSCALE,
    &color_space::TO_COLOR_SPACE,
    &color_space::FROM_COLOR_SPACE,
    &filters::image::IMAGE,
    &filters::bake::BAKE,
    &filters::bake::MAKE_TILE,
    &filters::blur::BLUR,
    &filters::blur::MASKED_BLUR,
    &filters::smear::RADIAL_BLUR,
    &filters::smear::SLOPE_BLUR,
    &filters::detail::SHARPEN,
    &filters::detail::HIGH_PASS,
    &filters::detail::EDGE_DETECT,
    &filters::distance::DISTANCE,
    &filters::distance::BEVEL,
    &filters::distance::GROW,
    &filters::flood_fill::FLOOD_FILL,
    &filters::motion::MOTION,
    &filters::relief::NORMAL_TO_HEIGHT,
    &filters::relief::SHADOW,
    &filters::terrain::ERODE,
    &filters::terrain::THERMAL,
    &filters::terrain::SNOW,
    &surface::NORMAL_MAP,
    &layering::BLEND_NORMALS,
    &surface::SLOPE,
    &surroundings::CURVATURE,
    &surroundings::OCCLUSION,
    &light::LIGHT,
    &surface::DERIVATIVE,
    &interface::PARAM,
    &interface::CONSTANT,
    &interface::OUTPUT,
    &interface::SUBGRAPH,
    &interface::INPUT,
    &interface::REROUTE,
];

/// Those of the registry, and then the parts.
pub(crate) fn kinds() -> impl Iterator<Item = &'static Descriptor> {
    REGISTRY.iter().copied().chain(PARTS.iter().map(|(descriptor, _)| descriptor))
}

/// The descriptor of a kind, in any letter case.
pub fn find(kind: &str) -> Option<&'static Descriptor> {
    kinds().find(|descriptor| descriptor.kind.eq_ignore_ascii_case(kind))
}

/// The message for a kind that [`find`] does not know.
pub fn unknown_kind(kind: &str) -> String {
    let aliased =
        kinds().find(|descriptor| descriptor.aliases.iter().any(|alias| alias.eq_ignore_ascii_case(kind)));
    let meant = aliased.map_or(kind, |descriptor| descriptor.kind);
    format!(
        "unknown kind `{kind}`{}",
        crate::error::suggestion(meant, kinds().map(|descriptor| descriptor.kind))
    )
}
