//! Noises made of a random point per cell.

use noise_core::internal::{Feature, Metric, Pattern};

use super::lattice::{ANIMATE, DIMENSIONS, FREQUENCY, Lattice, SEED, SPEED};
use super::value_noise::per_dimension;
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, FieldKind, Lowering, Port, Wiring};

const METRICS: &[Metric] = &[Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev];
const JITTER: Field =
    Field::float("jitter", "1", "How far the points stray from a regular grid, from 0 to 1.");

pub(super) const CELLULAR: Descriptor = Descriptor {
    kind: "Cellular",
    aliases: &["voronoi", "worley", "cells", "cracks"],
    category: Category::Noise,
    help: "Scatters points and measures the way to the nearest: cells, cracks, scales, stones and caustics.",
    fields: &[
        FREQUENCY.range(1.0, 64.0),
        JITTER.wiring(Wiring::Uniform),
        Field::new(
            "metric",
            FieldKind::Choice(&["Euclidean", "Manhattan", "Chebyshev"]),
            "Euclidean",
            "How distance is measured: in circles, diamonds or squares.",
        ),
        Field::float("smoothness", "0.3", "How much the `smooth` output rounds its creases, from 0 to 1.")
            .wiring(Wiring::Uniform),
        SEED,
        DIMENSIONS,
        ANIMATE,
        SPEED,
    ],
    outputs: &[
        Port::float("f1", "The distance to the nearest point, in 0..1."),
        Port::float("f2", "The distance to the second nearest point, in 0..1."),
        Port::float("difference", "F2 - F1: 0 on the borders, with rounded facets in between."),
        Port::float(
            "edge",
            "The true distance to the cell's border, in 0..1, for cracks of an even width. Unequal frequencies stretch it.",
        ),
        Port::float("smooth", "F1 with its creases rounded."),
        Port::float("random", "A random value for each cell."),
        Port::fixed("color", Type::Color, "A random colour for each cell."),
        Port::chosen(
            "offset",
            per_dimension,
            "From the sample to its cell's point, in units of space. It is signed.",
        ),
    ],
    reads_position: true,
    lower: cellular,
    ..Descriptor::PLAIN
};

fn cellular<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (lattice, metric) = (Lattice::usual(node), node.choice("metric", METRICS));
    let controls = node.join(&[node.input("jitter"), node.input("smoothness")]).saturate().named("controls");
    let feature = |feature| lattice.controlled_noise(Pattern::Cellular(metric, feature), Some(controls));
    let [first, second] = feature(Feature::TwoNearest).named("distances").xy();
    // In the other metrics borders are not planes, and F2 - F1 already grows evenly from them.
    let edge = if metric == Metric::Euclidean { feature(Feature::Edge) } else { second - first };
    let home = lattice.still().channel(3).at(feature(Feature::Cell).named("cell"));
    vec![
        feature(Feature::Nearest),
        second,
        second - first,
        edge,
        feature(Feature::Smooth),
        home.noise(Pattern::Cells),
        home.color(Pattern::Cells),
        feature(Feature::Offset).divide(lattice.frequency),
    ]
}

pub(super) const SPOTS: Descriptor = Descriptor {
    kind: "Spots",
    aliases: &["dots", "speckle", "stars", "pores", "splatter"],
    category: Category::Noise,
    help: "Round spots of random size and place: pores, stars, rain and freckles.",
    fields: &[
        Field { default: "10", ..FREQUENCY },
        Field::float("radius", "0.4", "Of the largest spots, in cells, up to 1."),
        Field::float("variation", "0.7", "How much smaller a spot may be, from 0 to 1."),
        Field::float("density", "0.8", "The share of cells that have a spot."),
        Field::float("softness", "0.5", "The share of the radius over which a spot fades."),
        JITTER,
        SEED,
        DIMENSIONS,
    ],
    outputs: &[
        Port::float("value", "1 in the middle of a spot, and 0 between spots."),
        Port::float("random", "A random value for each spot, and 0 between spots."),
    ],
    reads_position: true,
    lower: spots,
    ..Descriptor::PLAIN
};

fn spots<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::of_noise(node, node.input("frequency").first(node.dimensions()));
    let [largest, variation, jitter] =
        ["radius", "variation", "jitter"].map(|field| node.input(field).saturate());
    let pixel = (node.context.pixel_size() * lattice.frequency.abs().fold(Expr::max)).named("pixel_in_cells");
    let zero = node.constant(&[0.0]);
    let outputs = lattice.around(3, [("strongest", zero), ("random", zero)], |cell, [strongest, random]| {
        let radius = (largest * (1.0 - variation * lattice.random(cell, 3))).named("radius");
        let fade = (radius * node.input("softness")).max(pixel).named("fade");
        let spot = lattice.offset_in(cell, jitter).length().smoothstep(radius, radius - fade);
        let spot = lattice.random(cell, 4).if_less(node.input("density"), spot, 0.0).named("spot");
        [strongest.max(spot), strongest.if_less(spot, lattice.random(cell, 5), random)]
    });
    outputs.to_vec()
}
