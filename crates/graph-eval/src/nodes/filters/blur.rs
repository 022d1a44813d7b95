//! Gaussian blurs.

use super::{KEEPS_NORMALS, LOCAL_FILTER, grey, setting};
use crate::filters::Gaussian;
use crate::node_api::{Baking, Descriptor, Field, Filter, Port, Wiring};
use crate::plane::{Plane, Rect};

pub(in crate::nodes) const BLUR: Descriptor = Descriptor {
    kind: "Blur",
    aliases: &["gaussian", "soften", "smooth", "directional blur", "motion blur"],
    help: "Softens its source, at the same cost for any radius. A radius on one axis alone makes streaks, which `angle` turns.",
    fields: &[
        Field::source("What to blur."),
        Field::vec2("radius", "0.01", "The standard deviation of the Gaussian, per axis.")
            .range(0.0, 0.1)
            .wiring(Wiring::Uniform),
        Field::angle("angle", "0", "Degrees clockwise that the two axes are turned.").wiring(Wiring::Uniform),
    ],
    outputs: &[Port::like(&["source"], "The blurred picture.")],
    filter: Some(Filter {
        reach: Some(|baking| turned(baking).reach()),
        finest_detail: |baking| {
            baking.pixels_per_axis("radius").map(f32::abs).into_iter().fold(f32::MAX, f32::min)
        },
        run: |baking, source, area| {
            source.into_iter().map(|plane| turned(baking).apply(&plane, area)).collect()
        },
        ..LOCAL_FILTER
    }),
    ..KEEPS_NORMALS
};

fn turned(baking: &Baking) -> Gaussian {
    Gaussian::new(baking.pixels_per_axis("radius"), baking.float("angle"), baking.periods)
}

/// The blur of a node's `radius`, or of a share of it.
pub(super) fn round(baking: &Baking, share: f32) -> Gaussian {
    Gaussian::round(baking.pixels("radius") * share, baking.periods)
}

/// The shares of the radius at which a masked blur is worked out. Each pixel blends the two nearest.
const STOPS: [f32; 11] = [0.0, 0.025, 0.05, 0.08, 0.12, 0.17, 0.25, 0.35, 0.5, 0.71, 1.0];

pub(in crate::nodes) const MASKED_BLUR: Descriptor = Descriptor {
    kind: "MaskedBlur",
    aliases: &["variable blur", "non uniform blur", "depth of field"],
    help: "Blurs more where a mask is brighter.",
    fields: &[
        Field::source("What to blur."),
        grey("mask", "1", "The share of the radius at each place, from 0 to 1."),
        setting("radius", "0.02", "The standard deviation where the mask is 1.").range(0.0, 0.1),
    ],
    outputs: &[Port::like(&["source"], "The blurred picture.")],
    filter: Some(Filter { reach: Some(masked_reach), run: masked_blur, ..LOCAL_FILTER }),
    ..KEEPS_NORMALS
};

fn masked_reach(baking: &Baking) -> [f32; 2] {
    let reaches = STOPS.map(|share| round(baking, share).reach());
    [0, 1].map(|axis| reaches.iter().map(|reach| reach[axis]).fold(0.0, f32::max))
}

fn masked_blur(baking: &Baking, mut source: Vec<Plane>, area: Rect) -> Vec<Plane> {
    let mask = source.remove(source.len() - 1);
    let blurred = |plane: Plane| {
        STOPS.windows(2).fold(plane.cropped(area), |sharper, stops| {
            let (softer, [from, to]) = (round(baking, stops[1]).apply(&plane, area), [stops[0], stops[1]]);
            Plane::from_pixels(area, |x, y| {
                // Variances add, so that is what a blend is even in.
                let share = mask.at(x, y).clamp(from, to);
                let weight = (share * share - from * from) / (to * to - from * from);
                sharper.at(x, y) + (softer.at(x, y) - sharper.at(x, y)) * weight
            })
        })
    };
    source.into_iter().map(blurred).collect()
}
