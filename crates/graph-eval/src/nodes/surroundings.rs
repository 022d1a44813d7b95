//! Nodes that take a mean over the disc around each place.
//!
//! Each has two forms. Where a bake of the height loses nothing, a filter works out the mean. Elsewhere a few *taps*
//! estimate it, and turn from pixel to pixel so that they leave a fine grain in place of copies of the picture.

use super::filters::{LOCAL_FILTER, read_exactly};
use super::surface::{DEPTH, HEIGHT};
use crate::filters::{BEND_TAPS, Disc, FULL_BEND, OCCLUSION_SPREAD};
use crate::ir::Expr;
use crate::node_api::{Baking, Category, Descriptor, Field, Filter, Lowering, Port};
use crate::space::Space;

/// In pixels.
const LEAST_RADIUS: f32 = 2.0;
const OCCLUSION_PAIRS: u32 = 5;
/// The pixels after which the taps' pattern repeats. Its steps along x, y and z are so many parts of that, and so exact on
/// every back end. A search found those that spread most evenly over 8 x 8 pixels and over narrow strips.
const PATTERN: f32 = 256.0;
const TURN_STEPS: [f32; 3] = [123.0, 48.0, 75.0];
const DISTANCE_STEPS: [f32; 3] = [201.0, 168.0, 107.0];

const OPTIONAL: Filter =
    Filter { is_optional: true, reach: Some(|baking| disc(baking).reach()), ..LOCAL_FILTER };

pub(super) const CURVATURE: Descriptor = Descriptor {
    kind: "Curvature",
    aliases: &["edges", "wear", "cavity", "convexity"],
    category: Category::Surface,
    help: "Finds the ridges and hollows of a height, for worn edges and gathered dirt.",
    fields: &[
        HEIGHT,
        Field { default: "0.2", ..DEPTH },
        Field::float("radius", "0.02", "The size of the features to find.").range(0.0, 0.1),
    ],
    outputs: &[Port::float("value", "Above 0.5 on ridges, and below it in hollows.")],
    filter: Some(Filter {
        run: |baking, height, area| vec![disc(baking).bend(&height[0], area)],
        ..OPTIONAL
    }),
    lower: |node| vec![read_exactly(node, || bend(node))],
    ..Descriptor::PLAIN
};

pub(super) const OCCLUSION: Descriptor = Descriptor {
    kind: "Occlusion",
    aliases: &["ambient occlusion", "ao", "shade"],
    category: Category::Surface,
    help: "Darkens where the ground around stands higher.",
    fields: &[
        HEIGHT,
        Field { default: "0.4", ..DEPTH },
        Field::float("radius", "0.05", "How far to look.").range(0.0, 0.2),
    ],
    outputs: &[Port::float("value", "1 in the open, and less in hollows.")],
    filter: Some(Filter {
        run: |baking, height, area| vec![disc(baking).openness(&height[0], area)],
        ..OPTIONAL
    }),
    lower: |node| vec![read_exactly(node, || openness(node)).saturate()],
    ..Descriptor::PLAIN
};

fn disc(baking: &Baking) -> Disc {
    Disc { radius: baking.pixels("radius").abs().max(LEAST_RADIUS), depth: baking.pixels("depth") }
}

fn reach<'b>(node: &Lowering<'b>) -> Expr<'b> {
    node.input("radius").abs().max(node.context.pixel_size() * LEAST_RADIUS).named("radius")
}

/// Two numbers from 0 to 1 for each pixel, which spread evenly over any few neighbours.
fn grain<'b>(node: &Lowering<'b>) -> [Expr<'b>; 2] {
    let (context, dimensions) = (node.context, node.space().dimensions());
    let (position, size) = (context.position.first(dimensions), context.pixel_size());
    let repeated = context.period.map_or(position, |period| {
        let period = period.first(dimensions).abs();
        period.if_equal(0.0, position, position.modulo(period))
    });
    // The shift keeps the centres, edges and quarters of pixels away from the step.
    let pixel = (repeated.divide(size) + 0.09).floor().named("pixel_index");
    let pixel = context.period.map_or(pixel, |period| {
        let count = period.first(dimensions).abs().divide(size).round();
        count.if_equal(0.0, pixel, pixel.if_less(count, pixel, 0.0))
    });
    let in_pattern = (pixel * (1.0 / PATTERN)).fract().named("in_pattern");
    [TURN_STEPS, DISTANCE_STEPS]
        .map(|steps| (in_pattern.dot(node.constant(&steps[..dimensions])) + 0.5 / PATTERN).fract())
}

/// How far the height rises from the sample to a point: a Vec2 away along the surface, or a Vec3 away through a volume.
fn rise_to<'b>(node: &Lowering<'b>, offset: Expr<'b>) -> Expr<'b> {
    let context = node.context;
    let step = node.tangents().map_or(offset, |tangents| {
        let ([east, south], [x, y]) = (tangents.compass(), offset.xy());
        tangents.chord(east.mul_add(x, south * y).named("along"))
    });
    let here = node.resample("height", context).named("here");
    node.resample("height", context.at(context.position.first(step.width()) + step)).named("there") - here
}

/// The mean of what `measure` makes of each of so many taps, given its index.
fn mean_of<'b>(node: &Lowering<'b>, taps: u32, measure: impl FnOnce(Expr<'b>) -> Expr<'b>) -> Expr<'b> {
    let counter = ("tap", node.constant(&[taps as f32]), taps);
    let [sum] =
        node.builder.repeat(counter, [("sum", node.constant(&[0.0]))], |tap, [sum]| [sum + measure(tap)]);
    sum * (1.0 / taps as f32)
}

/// A direction that is turned by the angle whose cosine and sine are given.
fn turned<'b>(direction: Expr<'b>, [cos, sin]: [Expr<'b>; 2]) -> Expr<'b> {
    (direction.swizzle(&[1, 0]) * direction.builder.constant(&[-1.0, 1.0])).mul_add(sin, direction * cos)
}

fn cos_and_sin(degrees: Expr) -> [Expr; 2] {
    [degrees.cos().named("cos"), degrees.sin().named("sin")]
}

/// One estimate of the many that [`Disc::bend`] takes the mean of.
fn bend<'b>(node: &Lowering<'b>) -> Expr<'b> {
    let [turn, distance] = grain(node);
    let arms = (0..BEND_TAPS).map(|arm| {
        let (sin, cos) = libm::sincosf(arm as f32 * std::f32::consts::FRAC_PI_4);
        [cos, sin, (arm % 2) as f32]
    });
    let (arms, turn) = (node.table("arms", arms), cos_and_sin(turn * 90.0));
    let rise = mean_of(node, BEND_TAPS, |tap| {
        let length = (arms(tap).component(2) - distance * 0.5).abs().sqrt_of_nonnegative() * reach(node);
        rise_to(node, (turned(arms(tap).first(2), turn) * length).named("offset"))
    });
    // At this weight z counts for as much as x or y does in the disc.
    let sides = if node.space() == Space::Volume { &[-1.0, 1.0][..] } else { &[] };
    let rise = sides.iter().fold(rise, |rise, &side| {
        rise_to(node, node.constant(&[0.0, 0.0, side]) * reach(node)).mul_add(0.125, rise)
    });
    (rise * node.input("depth").divide(reach(node))).named("incline").smoothstep(FULL_BEND, -FULL_BEND)
}

/// Opposite pairs, each in a ring of its own.
fn openness<'b>(node: &Lowering<'b>) -> Expr<'b> {
    let [turn, distance] = grain(node);
    let arms = (0..2 * OCCLUSION_PAIRS).map(|arm| {
        let ring = arm / 2;
        let turns = ring as f32 / OCCLUSION_PAIRS as f32 + (arm % 2) as f32 / 2.0;
        let (sin, cos) = libm::sincosf(turns * std::f32::consts::TAU);
        [cos, sin, ring as f32]
    });
    let (arms, turn) = (node.table("arms", arms), cos_and_sin(turn * 180.0));
    mean_of(node, 2 * OCCLUSION_PAIRS, |tap| {
        let share = (arms(tap).component(2) + distance) * (1.0 / OCCLUSION_PAIRS as f32);
        let length =
            ((share.log2_of_positive() * OCCLUSION_SPREAD).exp2_in_range() * reach(node)).named("length");
        let rise = rise_to(node, (turned(arms(tap).first(2), turn) * length).named("offset"));
        // The squared sine of a horizon is the share of the sky's light that it hides.
        let incline = (rise * node.input("depth").divide(length)).named("incline");
        // Bumps that are finer than a footprint still hide some of it.
        let bumps = node.resample("height", node.context).spread().zip(node.context.footprint_size());
        let unseen = bumps.map(|(spread, size)| spread * node.input("depth").divide(length.max(size * 0.5)));
        let open = unseen.map_or(node.constant(&[1.0]), |unseen| unseen.mul_add(unseen * 0.5, 1.0));
        incline.max(0.0).mul_add(incline, open).reciprocal()
    })
}
