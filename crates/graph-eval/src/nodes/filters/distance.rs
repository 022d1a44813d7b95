//! Nodes that measure the way to a mask's edge.

use super::{LOCAL, LOCAL_FILTER, grey, read, setting};
use crate::Type;
use crate::filters::{Gaussian, nearest_edges, signed_distances};
use crate::node_api::{Baking, Descriptor, Field, Filter, Interpolation, Port};
use crate::plane::{Plane, Rect};

const MASK: Field = grey("source", "0", "A mask. From 0.5 up is inside.");
const SMOOTHNESS: Field =
    setting("smoothness", "0.002", "Rounds off corners and jagged outlines, over about this distance.")
        .range(0.0, 0.02);

const OFFSET_PORT: usize = 1;
/// In pixels. An edge is a row of points, whose scallops would show in a normal map.
const LEAST_SMOOTHING: f32 = 1.0;

pub(in crate::nodes) const DISTANCE: Descriptor = Descriptor {
    kind: "Distance",
    aliases: &["sdf", "distance field", "distance transform"],
    help: "The exact distance to the edge of any mask. Fill, Outline and Merge take it as they take a shape's.",
    fields: &[
        MASK,
        setting("limit", "0.25", "The furthest that it measures. Less is quicker.").range(0.0, 0.5),
    ],
    outputs: &[
        Port::float("value", "The distance, negative inside, and no further than `limit` either way."),
        Port::fixed("offset", Type::Vec2, "The way to the nearest edge, or 0 if that is past `limit`."),
    ],
    filter: Some(Filter {
        reach: Some(|baking| reach(baking, limit(baking))),
        run: distance,
        ..LOCAL_FILTER
    }),
    lower: |node| vec![read(node, 0, Interpolation::Linear), read(node, OFFSET_PORT, Interpolation::Nearest)],
    ..LOCAL
};

fn limit(baking: &Baking) -> f32 {
    baking.pixels("limit").abs()
}

/// In a picture that repeats, the nearest copy of anything is within half a period.
fn reach(baking: &Baking, limit: f32) -> [f32; 2] {
    baking.periods.map(|period| period.map_or(limit, |period| limit.min(period as f32 / 2.0)) + 2.0)
}

fn distance(baking: &Baking, mask: Vec<Plane>, area: Rect) -> Vec<Plane> {
    let (limit, density) = (limit(baking), baking.density);
    if baking.port != OFFSET_PORT {
        return vec![signed_distances(&mask[0], area, limit, density)];
    }
    let mut offsets = [(); 2].map(|()| Plane::zeros(area));
    nearest_edges(&mask[0], limit, &mut offsets, |_, [xs, ys]| {
        for (x, y) in xs.iter_mut().zip(ys) {
            (*x, *y) =
                if (*x * *x + *y * *y).sqrt() <= limit { (*x / density, *y / density) } else { (0.0, 0.0) };
        }
    });
    offsets.into()
}

/// Bakes a smooth distance that is true as far as the node's `distance`.
const SMOOTH_DISTANCE: Filter = Filter {
    reach: Some(|baking| {
        let (blur, limit) = smoothing(baking);
        [0, 1].map(|axis| reach(baking, limit)[axis] + blur.reach()[axis])
    }),
    run: |baking, mask, area| {
        let (blur, limit) = smoothing(baking);
        let padded = area.grown(blur.reach().map(|pixels| pixels as i32));
        vec![blur.apply(&signed_distances(&mask[0], padded, limit, baking.density), area)]
    },
    ..LOCAL_FILTER
};

/// The blur, and how many pixels to measure before it.
fn smoothing(baking: &Baking) -> (Gaussian, f32) {
    let distance = baking.pixels("distance").abs();
    let deviation = baking.pixels("smoothness").abs().max(LEAST_SMOOTHING.min(distance / 2.0));
    let softness =
        baking.node.descriptor.field_index("softness").map_or(0.0, |_| baking.pixels("softness").abs());
    let blur = Gaussian::round(deviation, baking.periods);
    (blur, distance + softness / 2.0 + blur.reach()[1])
}

pub(in crate::nodes) const BEVEL: Descriptor = Descriptor {
    kind: "Bevel",
    aliases: &["chamfer", "emboss", "inflate", "pillow"],
    help: "Turns a mask into a height that rises from its edge.",
    fields: &[
        MASK,
        setting("distance", "0.03", "How far in from the edge it reaches 1.").range(0.0, 0.2),
        Field::float("roundness", "0", "0 is a straight slope, 1 a rounded shoulder, and -1 a hollow.")
            .range(-1.0, 1.0),
        SMOOTHNESS,
    ],
    outputs: &[Port::float("value", "0 outside the mask, and up to 1 inside.")],
    filter: Some(SMOOTH_DISTANCE),
    lower: |node| {
        let rise =
            (-read(node, 0, Interpolation::Linear)).unmix(0.0, node.input("distance").abs()).saturate();
        let bulge = rise.named("rise") * (1.0 - rise);
        vec![bulge.mul_add(node.input("roundness").clamp(-1.0, 1.0), rise)]
    },
    ..LOCAL
};

pub(in crate::nodes) const GROW: Descriptor = Descriptor {
    kind: "Grow",
    aliases: &["shrink", "dilate", "expand", "contract", "thicken"],
    help: "Moves the edge of a mask outwards or inwards.",
    fields: &[
        MASK,
        setting("distance", "0.02", "How far it grows. Below 0 it shrinks.").range(-0.1, 0.1),
        setting("softness", "0", "The width over which the new edge fades. It is at least a pixel.")
            .range(0.0, 0.1),
        SMOOTHNESS,
    ],
    outputs: &[Port::float("value", "The new mask.")],
    filter: Some(SMOOTH_DISTANCE),
    lower: |node| {
        let beyond = (read(node, 0, Interpolation::Linear) - node.input("distance")).named("beyond");
        let fade = node.input("softness").abs().max(node.context.edge_width());
        vec![(0.5 - beyond.divide(fade)).saturate()]
    },
    ..LOCAL
};
