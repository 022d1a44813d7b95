//! Noises made of a random slope per lattice point.

use noise_core::internal::{Animation, Aspect, Pattern};

use super::lattice::{ANIMATE, DIMENSIONS, FREQUENCY, Lattice, SEED, SPEED, usual_grain};
use super::value_noise::{COLOR, GRADIENT, VALUE, per_dimension};
use super::waves::travel;
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, Filtering, Lowering, Port};

pub(super) const PERLIN: Descriptor = Descriptor {
    kind: "Perlin",
    aliases: &["gradient noise", "classic"],
    category: Category::Noise,
    help: "Rolling hills of an even size. The usual start for terrain, clouds and stone. It is 0.5 at every point of its lattice, so with a cell per pixel it can look flat.",
    fields: &[FREQUENCY, SEED, DIMENSIONS, ANIMATE, SPEED],
    outputs: &[VALUE, COLOR, GRADIENT],
    reads_position: true,
    filtering: Filtering::Fades(|node| usual_grain(node, 2.0)),
    lower: |node| outputs(Lattice::usual(node), Pattern::Perlin),
    ..Descriptor::PLAIN
};

pub(super) const SIMPLEX: Descriptor = Descriptor {
    kind: "Simplex",
    aliases: &["opensimplex", "organic"],
    help: "Like Perlin, but rounder and livelier, on a grid of triangles.",
    filtering: Filtering::Fades(|node| usual_grain(node, 1.7)),
    lower: |node| {
        let cells = Pattern::Simplex(Aspect::Value).cells_per_feature(node.dimensions());
        let frequency = (node.input("frequency") * node.constant(&cells)).first(node.dimensions());
        // A tall cell holds two rows of triangles, so one of them is not flat.
        let least = node.constant(&cells.map(|cells| (2.0 * cells).round())[..node.dimensions()]);
        outputs(Lattice::new(node, frequency, least).animated(node, Animation::Staggered), Pattern::Simplex)
    },
    ..PERLIN
};

fn outputs(lattice: Lattice, pattern: fn(Aspect) -> Pattern) -> Vec<Expr> {
    let (value, slope) = (pattern(Aspect::Value), pattern(Aspect::Slope));
    vec![lattice.noise(value), lattice.color(value), lattice.noise(slope) * lattice.frequency]
}

pub(super) const CURL: Descriptor = Descriptor {
    kind: "Curl",
    aliases: &["flow", "swirl", "vortex", "wind"],
    help: "A swirling flow that neither gathers nor thins out. Use it as a flow map, or as the push of a Warp.",
    outputs: &[Port::chosen("value", per_dimension, "The flow's direction and speed, centred on 0.5.")
        .with_mean(0.5)],
    filtering: Filtering::Fades(|node| usual_grain(node, 1.5)),
    lower: curl,
    ..PERLIN
};

/// In 2D and 3D: what brings all but the rarest flows into 0..1.
const CURL_SCALES: [f32; 2] = [0.4, 0.28];

fn curl<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::usual(node);
    let stretch = lattice.frequency.divide(lattice.frequency.abs().fold(Expr::max)).named("stretch");
    let slope = |channel: usize| {
        (lattice.channel(channel).noise(Pattern::Perlin(Aspect::Slope)) * stretch).named("slope")
    };
    let flow = match node.dimensions() {
        2 => slope(0).swizzle(&[1, 0]) * node.constant(&[1.0, -1.0]),
        _ => node.join(&[(1, 2), (2, 0), (0, 1)].map(|(a, b)| slope(b).component(a) - slope(a).component(b))),
    };
    vec![flow.mul_add(CURL_SCALES[node.dimensions() - 2], 0.5).saturate()]
}

pub(super) const FLOW_NOISE: Descriptor = Descriptor {
    kind: "FlowNoise",
    aliases: &["rotating gradients", "boil", "churn", "psrd"],
    help: "Perlin noise whose slopes spin, each one way or the other, so that it churns like a liquid in place of fading.",
    fields: &[
        FREQUENCY,
        Field::angle(
            "angle",
            "0",
            "How far the slopes have turned. Wire a picture here, and each place has its own.",
        ),
        SEED,
        DIMENSIONS,
        Field { default: "true", ..ANIMATE },
        Field::float("speed", "0.25", "Turns a second, when animated.").range(0.0, 2.0),
    ],
    outputs: &[VALUE],
    lower: flow_noise,
    ..PERLIN
};

fn flow_noise<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::of_noise(node, node.input("frequency").first(node.dimensions()));
    let turn = travel(node).mul_add(360.0, node.input("angle")).named("turn");
    let corners = lattice.at(lattice.position.floor() + 1.0);
    let [sum] = corners.around(2, [("sum", node.constant(&[0.0]))], |corner, [sum]| {
        let slope = lattice.random_direction(corner, lattice.random(corner, 2).if_less(0.5, -turn, turn));
        let offset = (lattice.position - corner).named("offset");
        let t = (1.0 - offset.abs()).named("t");
        let weights = t * t * t * t.mul_add(t.mul_add(6.0, -15.0), 10.0);
        [weights.fold(|a, b| a * b).mul_add(offset.dot(slope), sum)]
    });
    vec![sum.mul_add(std::f32::consts::FRAC_1_SQRT_2, 0.5).saturate()]
}
