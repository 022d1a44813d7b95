//! Nodes that push their source about by another picture.

use super::alpha::fade;
use super::filtered;
use super::measure::{gradient, pixel_spans};
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{
    Category, Cells, CheckedNode, Context, Descriptor, Field, Lowering, Port, Wiring, choices, fit_to_period,
};

choices!(Along { Axes, Angle, Slope });

/// What the pushes along x, y and z add to the seed.
const WARP_SEEDS: [u32; 3] = [0, 0x4f1b_bcdc, 0xb5ad_4ece];
/// How far a `by` of 1 stands above 0, when its slope pushes.
const SLOPE_DEPTH: f32 = 0.1;

pub(super) const WARP: Descriptor = Descriptor {
    kind: "Warp",
    aliases: &["distort", "displace", "domain", "directional warp", "slope warp"],
    category: Category::Space,
    help: "Pushes its source about by another picture, for marble, flames and flowing shapes. A cell's `random` moves each cell whole.",
    fields: &[
        Field::source("What to distort."),
        Field::any("by", "0.5", "What pushes it.").wiring(Wiring::Resampled),
        Field::float("strength", "0.1", "How far the full range of `by` pushes."),
        Field::new(
            "along",
            Along::KIND,
            "Axes",
            "Along Axes, a `by` above 0.5 reads from further right and down, and a Float gets a seed for each axis. Along an Angle, 0 stays put and 1 moves furthest. Along a Slope, the picture slides down `by`.",
        ),
        Field::angle("angle", "0", "The way that it moves along an Angle: 0 is right, and 90 down."),
    ],
    outputs: &[Port::like(&["source"], "The distorted picture.")],
    distance: Some(warped_distance),
    keeps_cells_whole,
    lower: |node| {
        let (context, strength) = (node.context, node.input("strength"));
        let (pushed, spread) = match node.choice("along", Along::ALL) {
            Along::Axes => {
                // Centring the position, not the push, leaves one step per pixel.
                let (push, spread) = push_per_axis(node);
                (
                    push.named("push")
                        .mul_add(strength, context.position.first(push.width()) - strength * 0.5),
                    spread,
                )
            }
            Along::Angle => {
                let (angle, by) = (node.input("angle"), node.resample_as("by", context, Type::Float));
                let way = node.join(&[angle.cos(), angle.sin()]);
                let spread = by
                    .spread()
                    .zip(context.footprint)
                    .map(|(spread, widths)| (widths * 0.0).with_first(way * spread));
                (way.mul_add(-by.sharp() * strength, context.point()), spread)
            }
            Along::Slope => {
                let rise = gradient(node, "by", pixel_spans(node, "by", node.constant(&[1.0]))) * SLOPE_DEPTH;
                let push = rise.divide_by_nonzero((rise.dot(rise) + 1.0).sqrt_of_nonnegative()).named("push");
                (push.mul_add(strength, context.position.first(push.width())), None)
            }
        };
        let warped = Context { position: context.at(pushed).position.named("warped"), ..context };
        vec![node.resample("source", warped.scattered(spread.map(|spread| spread * strength)))]
    },
    ..Descriptor::RESAMPLING
};

/// With another seed for each axis, such a `by` would have other cells for each too.
fn keeps_cells_whole(node: &CheckedNode) -> bool {
    let by = node.incoming[node.slot("by")];
    node.choice("along", Along::ALL) == Along::Axes && by.ty == Type::Float && by.cells == Cells::Seeded
}

/// With the spread of each push, if it has one.
fn push_per_axis<'b>(node: &Lowering<'b>) -> (Expr<'b>, Option<Expr<'b>>) {
    let (context, by) = (node.context, node.resample("by", node.context));
    if by.width() > 1 {
        return (by.first(by.width().min(3)), None);
    }
    let along = |axis: usize| match node.builder.uint(WARP_SEEDS[axis]) {
        seed if keeps_cells_whole(node.node) => context.for_axis(seed),
        seed => context.reseeded(seed),
    };
    let pushes = (0..node.space().dimensions()).map(|axis| node.resample("by", along(axis)).sharp());
    (node.join(&pushes.collect::<Vec<_>>()), by.spread())
}

fn warped_distance<'b>(node: &Lowering<'b>, of_source: Expr<'b>) -> Expr<'b> {
    // A picture is taken to push as far as a value in 0..1 can.
    let by = match (node.node.varies("by"), node.type_of("by")) {
        (true, _) => node.constant(&[0.0]),
        (false, Type::Float) => node.resample("by", node.context),
        (false, _) => node.resample_as("by", node.context, Type::Vec3),
    };
    of_source + ((by - 0.5) * node.input("strength")).abs()
}

/// In which the way back along a flow is followed.
const FLOW_STEPS: u32 = 3;

pub(super) const ADVECT: Descriptor = Descriptor {
    kind: "Advect",
    aliases: &["flow map", "advection", "stream", "river"],
    category: Category::Time,
    help: "Carries its source along a flow, for water, lava and clouds. Two copies take turns to start afresh, so it never smears out, and it loops at any speed.",
    fields: &[
        Field::source("What to carry."),
        Field::any("flow", "(1, 0.5)", "A direction and a speed centred on 0.5, such as a Curl's.")
            .wiring(Wiring::Resampled),
        Field::float("speed", "0.1", "Images a second, where the flow is at its fullest.").range(-0.5, 0.5),
        Field::float("cycle", "2", "Seconds before a copy starts afresh. Longer stretches it more.")
            .range(0.2, 8.0),
        Field::float(
            "stagger",
            "0",
            "Cycles to skip ahead. Wire a noise here, so that not all fades at once.",
        ),
    ],
    outputs: &[Port::like(&["source"], "The flowing picture.")],
    is_clock: true,
    lower: advect,
    ..Descriptor::RESAMPLING
};

fn advect<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let context = node.context;
    let (rate, _) = fit_to_period(node.input("cycle").reciprocal(), context.duration, 1.0);
    node.note_fit("cycle", || rate.reciprocal());
    let is_solid = node.space().dimensions() == 3 && node.type_of("flow") == Type::Vec3;
    let ty = if is_solid { Type::Vec3 } else { Type::Vec2 };
    let clock = (context.time * rate).fract() + node.input("stagger");
    let ages = [0.0, 0.5].map(|lead| ((clock + lead).fract() - 0.5).named("age"));
    let [first, second] = ages.map(|age| {
        let stride = (age * node.input("speed")).divide(rate) * (-2.0 / FLOW_STEPS as f32);
        let steps = ("step", node.constant(&[FLOW_STEPS as f32]), FLOW_STEPS);
        let [start] =
            node.builder.repeat(steps, [("upstream", context.position.first(ty.components()))], |_, [at]| {
                [(node.resample_as("flow", context.at(at), ty) - 0.5).mul_add(stride, at)]
            });
        node.resample("source", context.at(start))
    });
    let faded = fade(node.output_type(0), first, second, ages[0].abs() * 2.0);
    vec![filtered::scaled_from(first, node.constant(&[1.0]), faded)]
}
