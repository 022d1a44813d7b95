//! Blurs that follow a path.

use super::{KEEPS_NORMALS, LOCAL_FILTER, OUTSIDE, RESOLUTION, SPANNING, WHOLE_FILTER, grey, setting};
use crate::filters::{Kept, Slide};
use crate::node_api::{Baking, Descriptor, Field, Filter, Port, Wiring, choices};
use crate::plane::{Plane, Rect};

choices!(Keep { Blur, Min, Max });

const MOST_STEPS: u32 = 64;
/// Per unit of space. On a slope this steep, a path goes 71% as fast as it can.
const BRISK_SLOPE: f32 = 8.0;

pub(in crate::nodes) const SLOPE_BLUR: Descriptor = Descriptor {
    kind: "SlopeBlur",
    aliases: &["chip", "smear", "melt", "damage edges"],
    help: "Drags its source down the slopes of another picture. With Min and a noise, it chips the edges of a height.",
    fields: &[
        Field::source("What to drag."),
        grey("slope", "0.5", "The ground that it slides on. The steeper, the further it goes."),
        setting("distance", "0.02", "The furthest that it goes. Below 0 it climbs.").range(-0.1, 0.1),
        Field::new(
            "mode",
            Keep::KIND,
            "Blur",
            "Blur takes the mean along the way, Min eats into bright areas, and Max spreads them.",
        ),
        setting("steps", "12", "How often it looks along the way. More is smoother.")
            .range(1.0, 32.0)
            .limit(MOST_STEPS),
    ],
    outputs: &[Port::like(&["source"], "The dragged picture.")],
    filter: Some(Filter {
        reach: Some(|baking| [baking.pixels("distance").abs() + 4.0; 2]),
        run: slope_blur,
        ..LOCAL_FILTER
    }),
    ..KEEPS_NORMALS
};

fn slope_blur(baking: &Baking, mut source: Vec<Plane>, area: Rect) -> Vec<Plane> {
    let (ground, steps) =
        (source.remove(source.len() - 1), baking.float("steps").round().clamp(1.0, MOST_STEPS as f32));
    let kept = match baking.node.choice("mode", Keep::ALL) {
        Keep::Blur => Kept::Mean,
        Keep::Min => Kept::Least,
        Keep::Max => Kept::Most,
    };
    let (stride, gain) = (baking.pixels("distance") / steps, baking.density / (2.0 * BRISK_SLOPE));
    Slide { steps: steps as u32, stride, gain, kept }.apply(&source, &ground, area)
}

/// Each pass of a radial blur reads this many places, and leaves gaps that many times smaller for the next to fill.
const TAPS: usize = 4;
const MOST_PASSES: usize = 8;

pub(in crate::nodes) const RADIAL_BLUR: Descriptor = Descriptor {
    kind: "RadialBlur",
    aliases: &["spin blur", "zoom blur", "brushed circles", "rays"],
    help: "Blurs round a point, or away from it, for turned metal and rays.",
    fields: &[
        Field::source("What to blur."),
        setting("spin", "10", "The degrees that each point is spread over.").range(0.0, 90.0),
        setting("zoom", "0", "The share of its distance from the centre that each point is spread over."),
        Field::point("center", "0.5", "What it turns round.").wiring(Wiring::Uniform),
        RESOLUTION,
        OUTSIDE,
    ],
    outputs: &[Port::like(&["source"], "The blurred picture.")],
    seams: |node, seams| seams.break_tiling(node, "a picture that goes round a centre has no seamless form"),
    filter: Some(Filter { run: radial_blur, ..WHOLE_FILTER }),
    ..SPANNING
};

fn radial_blur(baking: &Baking, mut planes: Vec<Plane>, area: Rect) -> Vec<Plane> {
    let center = baking.pixels_per_axis("center").map(|pixels| pixels - 0.5);
    let (mut spin, mut zoom) =
        (baking.float("spin").clamp(-360.0, 360.0).to_radians(), baking.float("zoom").clamp(-2.0, 2.0));
    let [right, below] =
        [0, 1].map(|axis| center[axis].abs().max((area.end[axis] as f32 - center[axis]).abs()));
    let furthest = (right * right + below * below).sqrt();
    for _ in 0..MOST_PASSES {
        if (spin.abs() + zoom.abs()) * furthest < 1.0 {
            break;
        }
        let turns: [[f32; 2]; TAPS] = std::array::from_fn(|tap| {
            let along = (tap as f32 + 0.5) / TAPS as f32 - 0.5;
            let ((sin, cos), scale) = (libm::sincosf(spin * along), libm::expf(zoom * along));
            [cos * scale, sin * scale]
        });
        for plane in &mut planes {
            *plane = Plane::from_pixels(area, |x, y| {
                let [x, y] = [x as f32 - center[0], y as f32 - center[1]];
                let taps =
                    turns.map(|[cos, sin]| [center[0] + x * cos - y * sin, center[1] + x * sin + y * cos]);
                taps.into_iter().map(|at| plane.anywhere(at, [false; 2])).sum::<f32>() / TAPS as f32
            });
        }
        (spin, zoom) = (spin / TAPS as f32, zoom / TAPS as f32);
    }
    planes
}
