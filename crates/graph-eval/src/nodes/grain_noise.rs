//! Noises with a grain: streaks, and packets of waves.

use noise_core::Blend;
use noise_core::internal::{Animation, Pattern};

use super::lattice::{ANIMATE, DIMENSIONS, FREQUENCY, Lattice, SEED, SPEED};
use super::value_noise::VALUE;
use super::waves::{ANGLE, TILT, WAVE_SPEED, direction, travel};
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, Filtering, Grain, Lowering, Port};

pub(super) const ANISOTROPIC: Descriptor = Descriptor {
    kind: "Anisotropic",
    aliases: &["brushed", "streaks", "scan lines", "fibres"],
    category: Category::Noise,
    help: "Thin rows, each with a noise of its own along it: brushed metal, silk and straight grain.",
    fields: &[
        Field::vec2(
            "frequency",
            "(4, 96)",
            "Changes along a row, and rows, across the image's shorter side.",
        )
        .range(0.0, 64.0),
        Field::float("softness", "1", "How much of each row fades into the next."),
        SEED,
        ANIMATE,
        SPEED,
    ],
    outputs: &[VALUE],
    reads_position: true,
    is_extruded: true,
    filtering: Filtering::Fades(|node| Grain::of_noise(node, node.input("frequency"), 2.8)),
    lower: |node| {
        let lattice = Lattice::of_noise(node, node.input("frequency"));
        let (moving, [x, y]) = (lattice.animated(node, Animation::Staggered), lattice.position.xy());
        let [above, below] = [0.0, 1.0].map(|hop| {
            let row = ((y - 0.5).floor() + hop).named("row");
            let shift = lattice.random(node.join(&[node.constant(&[0.0]), row]), 1);
            moving.at(node.join(&[x + shift, row])).noise(Pattern::Value(Blend::Smooth))
        });
        let pixel = (node.context.edge_widths() * lattice.frequency).component(1).abs();
        let half = (node.input("softness").max(pixel).min(1.0) * 0.5).named("half");
        vec![above.mix(below, (y - 0.5).fract().smoothstep(0.5 - half, 0.5 + half))]
    },
    ..Descriptor::PLAIN
};

pub(super) const GABOR: Descriptor = Descriptor {
    kind: "Gabor",
    aliases: &["ripples", "phasor", "hair", "sand"],
    category: Category::Noise,
    help: "Patches of ripples that run one way: sand, hair, wood fibre and water. It costs about ten Perlins.",
    fields: &[
        Field { default: "5", help: "Patches across the image's shorter side, per axis.", ..FREQUENCY },
        Field::float("waves", "2.5", "Ripples in each patch.").range(0.0, 8.0),
        Field { default: "30", help: "Degrees clockwise from upright. Any angle tiles.", ..ANGLE },
        TILT,
        Field::float("spread", "0.1", "How much the patches differ in direction. 1 is every way."),
        SEED,
        DIMENSIONS,
        ANIMATE,
        WAVE_SPEED,
    ],
    outputs: &[
        VALUE,
        Port::float("phase", "From 0 to 1 across each ripple, however faint it is: fingerprints and dunes."),
        Port::float("intensity", "How strong the ripples are, without the ripples."),
    ],
    reads_position: true,
    filtering: Filtering::Fades(grain_of_packets),
    lower: gabor,
    ..Descriptor::PLAIN
};

/// The ripples are what shows, unless a packet has less than one.
fn grain_of_packets<'b>(node: &Lowering<'b>) -> Grain<'b> {
    let ripples = node.input("frequency").first(node.dimensions()) * node.input("waves").abs().max(0.6);
    Grain::of_noise(node, ripples, 1.2)
}

const PATCHES_PER_CELL: u32 = 2;
/// In 2D and 3D: about three standard deviations of the patches' sum.
const GABOR_SWINGS: [f32; 2] = [2.3, 2.0];

fn gabor<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (dimensions, travel, zero) = (node.dimensions(), travel(node), node.constant(&[0.0]));
    let lattice = Lattice::of_noise(node, node.input("frequency").first(dimensions));
    let passes = ("pass", node.constant(&[PATCHES_PER_CELL as f32]), PATCHES_PER_CELL);
    let [sines, cosines] =
        node.builder.repeat(passes, [("sum", zero), ("quadrature", zero)], |pass, sums| {
            let lattice = lattice.pass(pass);
            lattice.around(3, [("patches", sums[0]), ("cosines", sums[1])], |cell, [sines, cosines]| {
                // The offset takes a channel for each dimension.
                let random = |index: usize| lattice.random(cell, dimensions + index);
                let offset = lattice.offset_in(cell, node.constant(&[1.0]));
                let angle = (random(0) - 0.5).mul_add(node.input("spread") * 180.0, node.input("angle"));
                let tilt = (random(2).mul_add(2.0, -1.0) * node.input("spread")).asin() + node.input("tilt");
                let way = direction(angle.named("angle"), if dimensions == 3 { tilt } else { zero });
                let along = offset.dot(way.first(dimensions));
                let phase = along.mul_add(node.input("waves"), random(1) - travel).named("phase") * 360.0;
                let window = (1.0 - offset.dot(offset)).max(0.0).named("window");
                [
                    (window * window).mul_add(phase.sin(), sines),
                    (window * window).mul_add(phase.cos(), cosines),
                ]
            })
        });
    let swing = GABOR_SWINGS[dimensions - 2];
    vec![
        sines.smoothstep(-swing, swing),
        sines.atan2(cosines).mul_add(1.0 / 360.0, 0.5),
        (node.join(&[sines, cosines]).length() * (1.0 / swing)).saturate(),
    ]
}

pub(super) const WAVELET: Descriptor = Descriptor {
    kind: "Wavelet",
    aliases: &["band limited", "choppy", "crumpled", "hammered"],
    category: Category::Noise,
    help: "Short packets of waves that face every way, and are all of one size: choppy water, crepe and worm tracks. Layers of it stay crisp, since none holds coarser blotches.",
    fields: &[
        Field { help: "Packets across the image's shorter side, per axis.", ..FREQUENCY },
        Field::float("waves", "3", "Ripples across each packet.").range(0.0, 8.0),
        SEED,
        DIMENSIONS,
        ANIMATE,
        WAVE_SPEED,
    ],
    outputs: &[VALUE],
    reads_position: true,
    filtering: Filtering::Fades(grain_of_packets),
    lower: wavelet,
    ..Descriptor::PLAIN
};

/// In 2D and 3D: how many grids of packets overlap, and about three standard deviations of their sum.
const WAVELET_GRIDS: [(u32, f32); 2] = [(8, 2.3), (13, 1.9)];
/// From each grid to the next, as whole steps of one over their number. That spreads their packets evenly.
const GRID_STEPS: [[f32; 3]; 2] = [[1.0, 3.0, 0.0], [1.0, 3.0, 9.0]];

/// Each packet fits inside its cell, so no neighbours are searched.
fn wavelet<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (dimensions, travel) = (node.dimensions(), travel(node));
    let lattice = Lattice::of_noise(node, node.input("frequency").first(dimensions));
    let (count, swing) = WAVELET_GRIDS[dimensions - 2];
    let step = node.constant(&GRID_STEPS[dimensions - 2][..dimensions]) * (1.0 / count as f32);
    let grids = ("grid", node.constant(&[count as f32]), count);
    let [sum] = node.builder.repeat(grids, [("sum", node.constant(&[0.0]))], |grid, [sum]| {
        let (lattice, position) = (lattice.pass(grid), step.mul_add(grid.to_float(), lattice.position));
        let offset = (position.named("in_grid").fract() - 0.5).named("offset");
        let along = offset.dot(lattice.random_direction(position, node.constant(&[0.0])));
        let phase = along.mul_add(node.input("waves"), lattice.random(position, 2) - travel).named("phase");
        let window = offset.dot(offset).mul_add(-4.0, 1.0).max(0.0).named("window");
        [(window * window).mul_add((phase * 360.0).sin(), sum)]
    });
    vec![sum.smoothstep(-swing, swing)]
}
