//! Nodes that work on pixels. Each is a descriptor with a [`Filter`], whose `run` is a function over planes.

pub(super) mod bake;
pub(super) mod blue_noise;
pub(super) mod blur;
pub(super) mod detail;
pub(super) mod distance;
pub(super) mod flood_fill;
pub(super) mod image;
pub(super) mod motion;
mod read;
pub(super) mod relief;
mod simulated;
pub(super) mod smear;
pub(super) mod terrain;

use self::read::read;
pub(super) use self::read::read_exactly;
use super::alpha::premultiplied;
use crate::ir::Expr;
use crate::limits;
use crate::node_api::{
    Category, CheckedNode, Cover, Descriptor, Field, Filter, Interpolation, Lowering, Outside, Seams, Wiring,
};

/// What the nodes share that see their neighbours, however far from the image.
const LOCAL: Descriptor = Descriptor {
    category: Category::Filters,
    reads_position: true,
    is_extruded: true,
    lower: |node| vec![read(node, 0, Interpolation::Linear)],
    ..Descriptor::PLAIN
};

/// What the nodes share that cover the image's span.
const SPANNING: Descriptor = Descriptor { seams: outside_seams, ..LOCAL };

pub(super) const LOCAL_FILTER: Filter = Filter {
    is_optional: false,
    cover: Cover::Endless,
    inputs: pictures,
    reach: Some(|_| [0.0; 2]),
    finest_detail: |_| 0.0,
    run: |_, inputs, _| inputs,
    simulation: None,
};

const WHOLE_FILTER: Filter = Filter { cover: Cover::Span, reach: None, ..LOCAL_FILTER };

const RESOLUTION: Field =
    Field::float("resolution", "0", "Pixels on the shorter side. 0 is the graph's size.")
        .range(0.0, 2048.0)
        .limit(limits::BAKE_PIXELS_A_SIDE)
        .wiring(Wiring::Never);
const OUTSIDE: Field = Field::new(
    "outside",
    Outside::KIND,
    "Auto",
    "What lies beyond the image. Auto is Repeat if the graph tiles, and otherwise Mirror. Clear is 0.",
);

/// A number that a filter is told, which is the same all over the picture.
const fn setting(name: &'static str, default: &'static str, help: &'static str) -> Field<'static> {
    Field::float(name, default, help).wiring(Wiring::Uniform)
}

/// A Float that is baked.
const fn grey(name: &'static str, default: &'static str, help: &'static str) -> Field<'static> {
    Field::float(name, default, help).wiring(Wiring::Resampled)
}

/// Every resampled field in order, with colours multiplied by alpha.
fn pictures<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let baked = node.node.fields().filter(|field| field.wiring == Wiring::Resampled);
    let picture = |field: Field| {
        let value = node.resample(field.name, node.context);
        if value.width() == 4 { premultiplied(node.type_of(field.name), value)[0] } else { value }
    };
    baked.map(picture).collect()
}

fn outside_seams(node: &CheckedNode, seams: &mut Seams) {
    if !matches!(node.outside(), Outside::Auto | Outside::Repeat) {
        seams.break_tiling(node, "its `outside` does not repeat it");
    }
}

/// For a filter that leaves a normal map one.
const KEEPS_NORMALS: Descriptor = Descriptor { normal_map: Descriptor::RESAMPLING.normal_map, ..LOCAL };
