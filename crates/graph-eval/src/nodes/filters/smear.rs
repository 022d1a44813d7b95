//! Blurs that follow a path.

use super::{KEEPS_NORMALS, LOCAL_FILTER, OUTSIDE, RESOLUTION, SPANNING, WHOLE_FILTER, grey, setting};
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
    let steps = baking.float("steps").round().clamp(1.0, MOST_STEPS as f32);
    let [rightwards, downwards] =
        uphill(&source.remove(source.len() - 1), baking, baking.pixels("distance") / steps);
    let keep = baking.node.choice("mode", Keep::ALL);
    let dragged = |plane: Plane| {
        // A whole row takes each step together, so that no step waits for the one before.
        Plane::from_rows(area, |y, kept| {
            kept.copy_from_slice(&plane.row_from(area.start[0], y)[..kept.len()]);
            let mut ways = vec![[0.0; 2]; kept.len()];
            for _ in 0..steps as u32 {
                for ((x, way), kept) in area.columns().zip(&mut ways).zip(&mut *kept) {
                    *way =
                        [way[0] + rightwards.between([x, y], *way), way[1] + downwards.between([x, y], *way)];
                    let value = plane.between([x, y], *way);
                    *kept = match keep {
                        Keep::Blur => *kept + value,
                        Keep::Min => kept.min(value),
                        Keep::Max => kept.max(value),
                    };
                }
            }
            kept.iter_mut().filter(|_| keep == Keep::Blur).for_each(|sum| *sum /= steps + 1.0);
        })
    };
    source.into_iter().map(dragged).collect()
}

/// The x and y of a step up the ground from each pixel, which is no longer than `stride` pixels.
fn uphill(ground: &Plane, baking: &Baking, stride: f32) -> [Plane; 2] {
    let rect = ground.rect.grown([-1; 2]);
    Plane::several_from_rows(rect, |y, [xs, ys]| {
        for (x, step) in rect.columns().zip(xs.iter_mut().zip(ys)) {
            let rise = |[right, down]: [i32; 2]| {
                f64::from(ground.at(x + right, y + down)) - f64::from(ground.at(x - right, y - down))
            };
            let [across, along] =
                [[1, 0], [0, 1]].map(|axis| rise(axis) * f64::from(baking.density / (2.0 * BRISK_SLOPE)));
            let pace = f64::from(stride) / (across * across + along * along + 1.0).sqrt();
            (*step.0, *step.1) = ((across * pace) as f32, (along * pace) as f32);
        }
    })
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
        Field::vec2("center", "0.5", "What it turns round.").wiring(Wiring::Uniform),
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
