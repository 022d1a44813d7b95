//! The node that sees how a picture moves.

use super::{OUTSIDE, RESOLUTION, SPANNING, WHOLE_FILTER, setting};
use crate::Type;
use crate::filters::optical_flow;
use crate::ir::Expr;
use crate::node_api::{BakeContext, Baking, Context, Descriptor, Field, Filter, Lowering, Port};
use crate::plane::{Plane, Rect};

pub(crate) const MOTION: Descriptor = Descriptor {
    kind: "Motion",
    aliases: &["motion vectors", "optical flow", "flipbook"],
    help: "How each part of an animated picture moves, found by comparing two frames. With it, an engine blends a flipbook smoothly.",
    fields: &[
        Field::source("What to follow."),
        setting("seconds", "0.1", "From one frame to the next."),
        setting("range", "0.125", "The move that gives 0 or 1, as a share of the image's shorter side.")
            .range(0.01, 0.5),
        RESOLUTION,
        OUTSIDE,
    ],
    outputs: &[Port::fixed("value", Type::Vec2, "The move to the right and down, centred on 0.5.")],
    filter: Some(Filter { inputs: frames, run: motion, ..WHOLE_FILTER }),
    ..SPANNING
};

/// How bright the source looks, now and a frame later.
fn frames<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (now, seconds) = (node.context, node.input("seconds"));
    let next = Context { time: now.time + seconds, ..now }
        .rebaked(node.are_constant(&["seconds"]), |bake| BakeContext { time: bake.time + seconds, ..bake });
    let brightness = |context| {
        let value = node.resample("source", context);
        match node.type_of("source") {
            // Even a black shape shows by its alpha.
            Type::Color => {
                (node.resample_as("source", context, Type::Float).sqrt() + 0.25)
                    * value.component(3).saturate()
            }
            _ => value.fold(|a, b| a + b),
        }
    };
    // Squared slopes must fit a float.
    [now, next].map(|context| brightness(context).clamp(-1e9, 1e9)).into()
}

fn motion(baking: &Baking, frames: Vec<Plane>, area: Rect) -> Vec<Plane> {
    let range = baking.pixels("range");
    let factor = if range.abs() > f32::MIN_POSITIVE { 0.5 / range } else { 0.0 };
    let moves = optical_flow(&frames[0], &frames[1], baking.periods.map(|period| period.is_some()));
    moves
        .map(|pixels| Plane::from_pixels(area, |x, y| (pixels.at(x, y) * factor + 0.5).clamp(0.0, 1.0)))
        .into()
}
