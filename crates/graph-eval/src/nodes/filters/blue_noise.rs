//! The noise that is made as pixels.

use noise_core::internal::Animation;

use super::{RESOLUTION, SPANNING, WHOLE_FILTER, read};
use crate::Type;
use crate::filters::blue_noise;
use crate::ir::Expr;
use crate::node_api::{Baking, Category, Descriptor, Field, Filter, Interpolation, Lowering, Port};
use crate::nodes::lattice::{ANIMATE, Lattice, SEED};
use crate::plane::{Plane, Rect, threads};

/// Each frame adds this to every value. It is near the golden ratio, which visits 0..1 most evenly, and exact in
/// a float for each of the frames after which it repeats.
const FRAME_STEP: f32 = 633.0 / FRAMES;
const FRAMES: f32 = 1024.0;

pub(in crate::nodes) const BLUE_NOISE: Descriptor = Descriptor {
    kind: "BlueNoise",
    aliases: &["threshold map", "void and cluster", "stipple", "dither texture"],
    category: Category::Noise,
    help: "A value for each pixel, with no clumps at any threshold: for dithering, dissolves and sampling. It tiles, and its histogram is flat. A shader reads it as a texture.",
    fields: &[
        RESOLUTION,
        SEED,
        ANIMATE,
        Field::float(
            "speed",
            "60",
            "Frames a second, when animated. Each pixel's values spread evenly over time.",
        )
        .range(0.0, 60.0),
    ],
    outputs: &[
        Port::float("value", "The threshold, in 0..1."),
        Port::fixed("channels", Type::Vec4, "Four unrelated maps, of which the first is `value`."),
    ],
    filter: Some(Filter { run: channels, ..WHOLE_FILTER }),
    lower: |node| (0..2).map(|port| in_frame(node, read(node, port, Interpolation::Nearest))).collect(),
    ..SPANNING
};

fn channels(baking: &Baking, _: Vec<Plane>, _: Rect) -> Vec<Plane> {
    let seed = baking.seed.wrapping_add(baking.node.whole("seed")).wrapping_mul(4);
    let channels = Vec::from_iter(0..baking.node.outgoing[baking.port].ty.components() as u32);
    threads::map(channels, |channel| blue_noise(baking.size, seed + channel))
}

fn in_frame<'b>(node: &Lowering<'b>, value: Expr<'b>) -> Expr<'b> {
    let frame = Lattice::endless(node, value).animated(node, Animation::Together).stepping().step();
    frame.map_or(value, |frame| (value + (frame.modulo(FRAMES) * FRAME_STEP).fract()).fract())
}
