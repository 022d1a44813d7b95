//! The places whose stamps may reach a sample.

use std::f32::consts::{PI, SQRT_2, TAU};

use crate::ir::Expr;
use crate::node_api::{Lowering, choices};
use crate::nodes::lattice::Lattice;
use crate::nodes::symmetry::bearing;

choices!(pub(super) Arrangement { Grid, Circle });

/// The place of one stamp.
#[derive(Clone, Copy)]
pub(super) struct Site<'b> {
    /// In space.
    pub(super) center: Expr<'b>,
    /// From there to the sample, in the spacing between stamps.
    pub(super) offset: Expr<'b>,
    /// Spacings in a unit of space, per axis.
    pub(super) frequency: Expr<'b>,
    /// The degrees by which its place turns it.
    pub(super) heading: Expr<'b>,
    /// Its position is the site's cell.
    lattice: Lattice<'b>,
}

impl<'b> Site<'b> {
    /// The first two channels are its jitter's.
    pub(super) fn random(self, channel: usize) -> Expr<'b> {
        self.lattice.random(self.lattice.position, channel)
    }

    /// For the node's `random` output.
    pub(super) fn shown(self) -> Self {
        Self { lattice: self.lattice.shown(), ..self }
    }
}

/// Runs `body` on each site of each layer.
pub(super) fn each_site<'b, const N: usize>(
    node: &Lowering<'b>,
    variables: [(&str, Expr<'b>); N],
    body: impl FnOnce(Site<'b>, [Expr<'b>; N]) -> [Expr<'b>; N],
) -> [Expr<'b>; N] {
    let ((layers, most_layers), size) = (node.count("layers"), node.count("size").0.max(0.0));
    let largest = node.node.literal("size").map_or(node.count("size").1 as f32, |size| size[0].max(0.0));
    // So many spacings lie across a stamp's diagonal and its jitter. Round a circle, an arc is longer than that.
    let arrangement = node.choice("arrangement", Arrangement::ALL);
    let [growth, margin] = if arrangement == Arrangement::Grid { [SQRT_2, 1.0] } else { [PI * SQRT_2; 2] };
    let (across, most) =
        ((size * growth + margin).ceil().named("across"), (largest * growth + margin).ceil() as u32);
    let around = node.input("count").component(0).abs().round().max(1.0).named("around");
    let sites = match arrangement {
        Arrangement::Grid => ("site", across * across, most * most),
        Arrangement::Circle => ("site", across.min(around), most),
    };
    node.builder.repeat(("layer", layers, most_layers), variables, |layer, so_far| {
        let variables = std::array::from_fn(|index| (variables[index].0, so_far[index]));
        node.builder.repeat(sites, variables, |index, so_far| {
            let site = match arrangement {
                Arrangement::Grid => on_grid(node, layer, index.to_float(), across),
                Arrangement::Circle => on_circle(node, layer, index.to_float() - sites.1 * 0.5, around),
            };
            body(site, so_far)
        })
    })
}

/// How far a site strays, in spacings.
fn stray<'b>(node: &Lowering<'b>, lattice: Lattice<'b>) -> Expr<'b> {
    let random = node.join(&[0, 1].map(|channel| lattice.random(lattice.position, channel)));
    ((random - 0.5) * node.input("jitter").saturate()).named("stray")
}

/// One of a square of sites, `across` a side, round the sample.
fn on_grid<'b>(node: &Lowering<'b>, layer: Expr<'b>, index: Expr<'b>, across: Expr<'b>) -> Site<'b> {
    let (offset, zero) = (node.input("offset"), node.constant(&[0.0]));
    let unit = node.join(&[node.constant(&[1.0]), offset.if_equal(0.0, 1.0, 2.0)]);
    let grid = Lattice::of_pattern(node, node.input("count"), unit).pass(layer);
    let [x, y] = (grid.position - across.mul_add(0.5, -0.5)).named("first").xy();
    let down = (index + 0.5).divide_by_nonzero(across).floor().named("down");
    let row = (y.floor() + down).named("row");
    let shift = ((row * 0.5).fract() * offset * 2.0).named("shift");
    let cell = node.join(&[(x - shift).floor() + (index - down * across), row]).named("cell");

    let within = stray(node, grid.at(cell)) + node.join(&[shift, zero]) + 0.5;
    Site {
        center: grid.place(cell, within),
        offset: grid.position - cell - within,
        frequency: grid.frequency,
        heading: zero,
        lattice: grid.at(cell),
    }
}

/// The site that is `steps` past the sample's bearing, of `count` in all.
fn on_circle<'b>(node: &Lowering<'b>, layer: Expr<'b>, steps: Expr<'b>, count: Expr<'b>) -> Site<'b> {
    let (center, radius) = (node.input("center"), node.input("radius").abs());
    let from_center = node.context.offset_from(center);
    let index = (bearing(from_center).mul_add(count, steps).floor() + 1.0).modulo(count).named("index");
    let lattice = Lattice::endless(node, index).pass(layer);
    let (heading, spacing) = ((index * 360.0).divide(count), (radius * TAU).divide(count).named("spacing"));
    let place = stray(node, lattice).mul_add(spacing, (radius * node.constant(&[0.0, -1.0])).rotate(heading));
    let frequency = spacing.reciprocal().widened(2);
    Site { center: center + place, offset: (from_center - place) * frequency, frequency, heading, lattice }
}
