//! Noises made of a random point per cell.

use noise_core::internal::{Feature, Metric, Pattern};

use super::cell_search::{Found, minkowski, search, triangle};
use super::cells::{ANGLE, COLOR, RANDOM};
use super::lattice::{ANIMATE, DIMENSIONS, FREQUENCY, Lattice, SEED, SPEED, usual_grain};
use super::value_noise::per_dimension;
use crate::ir::Expr;
use crate::node_api::{
    Category, CheckedNode, Descriptor, Field, Filtering, Grain, Lowering, Port, Wiring, choices,
};

choices!(Measure { Euclidean, Manhattan, Chebyshev, Triangle, Minkowski });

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
            Measure::KIND,
            "Euclidean",
            "How distance is measured: in circles, diamonds, squares, triangles, or as the `exponent` says. The last two are slower.",
        ),
        Field::float(
            "exponent",
            "0.6",
            "For Minkowski: 0.5 makes stars, 1 diamonds, 2 circles, and up to 16 ever squarer ones.",
        )
        .range(0.5, 4.0),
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
        Port::float("difference", "F2 - F1: 0 on the borders, with rounded facets in between.").gone_after(1.2),
        Port::float(
            "edge",
            "The true distance to the cell's border, in 0..1, for cracks of an even width. Unequal frequencies stretch it.",
        ).gone_after(1.2),
        Port::float("smooth", "F1 with its creases rounded.").gone_after(1.6),
        RANDOM,
        COLOR,
        Port::chosen(
            "offset",
            per_dimension,
            "From the sample to its cell's point, in units of space. It is signed.",
        )
        .place(),
        Port::chosen(
            "center",
            per_dimension,
            "The cell's point. A cell that crosses a tiling edge has only one.",
        )
        .of_cell()
        .place(),
        Port::chosen("size", per_dimension, "The size of a typical cell, in units of space.").place(),
        Port { help: "A random way for each cell to lie, in degrees.", ..ANGLE },
    ],
    reads_position: true,
    mean: |node, port| {
        let is_usual = [("jitter", 1.0), ("smoothness", 0.3), ("exponent", 0.6)]
            .iter()
            .all(|&(field, default)| node.literal(field) == Some(&[default]));
        usual_means(node).get(port).copied().filter(|_| is_usual)
    },
    filtering: Filtering::Fades(|node| usual_grain(node, 2.0)),
    lower: cellular,
    ..Descriptor::PLAIN
};

/// For f1, f2, difference, edge and smooth, in each metric, in 2D and in 3D, with the other fields at their defaults.
const MEANS: [[[f32; 5]; 2]; 5] = [
    [[0.34, 0.56, 0.22, 0.27, 0.33], [0.42, 0.57, 0.16, 0.2, 0.39]],
    [[0.32, 0.53, 0.2, 0.2, 0.31], [0.38, 0.53, 0.14, 0.14, 0.37]],
    [[0.3, 0.5, 0.19, 0.19, 0.29], [0.34, 0.46, 0.13, 0.13, 0.3]],
    [[0.34, 0.55, 0.21, 0.21, 0.32], [0.35, 0.48, 0.13, 0.13, 0.32]],
    [[0.32, 0.51, 0.19, 0.19, 0.3], [0.37, 0.51, 0.14, 0.14, 0.34]],
];

/// The blur, in cells, at which F2 says as much of the mean of F1 as F1 itself does.
const EVEN_DISTANCES: f32 = 1.1;

fn usual_means(node: &CheckedNode) -> [f32; 5] {
    MEANS[node.whole("metric") as usize][node.whole("dimensions") as usize - 2]
}

/// F1 as its mean over a footprint. That is higher than the sample at a cell's point, and lower along a border.
fn softened_nearest<'b>(node: &Lowering<'b>, nearest: Expr<'b>, second: Expr<'b>) -> Expr<'b> {
    let frequency = node.input("frequency").first(node.dimensions());
    let squared = node.squared_blur(frequency, EVEN_DISTANCES);
    let [_, _, usual_gap, ..] = usual_means(node.node);
    nearest.mix(second - usual_gap, squared.divide_by_nonzero(squared + 1.0).named("share"))
}

fn cellular<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::usual(node);
    let controls = node.join(&[node.input("jitter"), node.input("smoothness")]).saturate().named("controls");
    let feature =
        |metric, feature| lattice.controlled_noise(Pattern::Cellular(metric, feature), Some(controls));
    let by_kernel = |metric| Found {
        nearest: feature(metric, Feature::Nearest),
        distances: feature(metric, Feature::TwoNearest),
        smooth: feature(metric, Feature::Smooth),
        cell: feature(metric, Feature::Cell),
        offset: feature(metric, Feature::Offset),
    };
    let measure = node.choice("metric", Measure::ALL);
    let found = match measure {
        Measure::Euclidean => by_kernel(Metric::Euclidean),
        Measure::Manhattan => by_kernel(Metric::Manhattan),
        Measure::Chebyshev => by_kernel(Metric::Chebyshev),
        Measure::Triangle => search(lattice, controls, triangle),
        Measure::Minkowski => search(lattice, controls, |offset| minkowski(offset, node.input("exponent"))),
    };
    let [first, second] = found.distances.named("distances").xy();
    // In the other metrics borders are not planes, and F2 - F1 already grows evenly from them.
    let edge = if measure == Measure::Euclidean {
        feature(Metric::Euclidean, Feature::Edge)
    } else {
        second - first
    };
    let home = lattice.still().shown().channel(3).at(found.cell.named("cell"));
    vec![
        if node.context.footprint.is_some() { softened_nearest(node, first, second) } else { found.nearest },
        second,
        second - first,
        edge,
        found.smooth,
        home.noise(Pattern::Cells),
        home.color(Pattern::Cells),
        found.offset.divide(lattice.frequency),
        lattice.place(found.cell, lattice.point_in(found.cell, controls) + 0.5),
        lattice.cell_size(),
        home.channel(4).noise(Pattern::Cells).mul_add(360.0, -180.0),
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
        Port::float("random", "A random value for each spot, and 0 between spots.").of_cell(),
    ],
    reads_position: true,
    filtering: Filtering::Fades(|node| {
        Grain::of_pattern(node, node.input("frequency").first(node.dimensions()), 1.3)
    }),
    lower: spots,
    ..Descriptor::PLAIN
};

fn spots<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::of_noise(node, node.input("frequency").first(node.dimensions()));
    let [largest, variation, jitter] =
        ["radius", "variation", "jitter"].map(|field| node.input(field).saturate());
    let in_cells = |width: Expr<'b>| width * lattice.frequency.abs().fold(Expr::max);
    let pixel = in_cells(node.context.pixel_size()).named("pixel_in_cells");
    let footprint = node.context.footprint_size().map(in_cells);
    let zero = node.constant(&[0.0]);
    let outputs = lattice.around(3, [("strongest", zero), ("random", zero)], |cell, [strongest, random]| {
        let radius = (largest * (1.0 - variation * lattice.random(cell, 3))).named("radius");
        let fade = (radius * node.input("softness")).max(pixel).named("fade");
        let spot = spot(lattice.offset_in(cell, jitter).length(), radius, fade, footprint);
        let spot = lattice.random(cell, 4).if_less(node.input("density"), spot, 0.0).named("spot");
        [strongest.max(spot), strongest.if_less(spot, lattice.shown().random(cell, 5), random)]
    });
    outputs.to_vec()
}

/// A `footprint` that is wider than the `fade` blurs the spot, which grows fainter as it spreads.
fn spot<'b>(distance: Expr<'b>, radius: Expr<'b>, fade: Expr<'b>, footprint: Option<Expr<'b>>) -> Expr<'b> {
    let Some(footprint) = footprint else { return distance.smoothstep(radius, radius - fade) };
    let further = ((footprint - fade).max(0.0) * 0.5).named("further");
    let middle = (radius - fade * 0.5).max(0.0).named("middle");
    let area = |fade: Expr<'b>| middle.mul_add(middle, fade * fade * 0.05);
    let share = further.if_equal(0.0, 1.0, area(fade).divide(area(footprint)));
    distance.smoothstep(radius + further, radius - fade - further) * share
}
