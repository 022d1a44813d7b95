use super::lattice::{Lattice, SEED};
use super::normals::resample_turned;
use super::patterns::counted_grain;
use super::pile::{OVERLAP, Pile};
use crate::ir::Expr;
use crate::node_api::{Category, Context, Descriptor, Field, Filtering, Lowering, Port, Wiring};

pub(super) const LAYERS: Field = Field::float("layers", "1", "Stamps per cell, for a thicker cover.")
    .range(1.0, 8.0)
    .limit(8)
    .wiring(Wiring::Uniform);
pub(super) const RESEED: Field =
    Field::flag("reseed", "false", "Gives each stamp its own variation of the noises in it.");

/// In cells. Turned by 45 degrees, such a stamp just stays inside the adjacent cells.
const LARGEST: f32 = 1.414;

pub(super) const SCATTER: Descriptor = Descriptor {
    kind: "Scatter",
    aliases: &["stamp", "bombing", "sprinkle"],
    category: Category::Space,
    help: "Stamps the unit square of its source once per cell, at a random place, size and angle: pebbles, leaves, scratches.",
    fields: &[
        Field::source("The stamp. It should be 0, or transparent, at its edges."),
        Field::vec2("count", "6", "Cells across the image's shorter side, per axis.").range(1.0, 64.0),
        Field::float("size", "1", "Of the largest stamps, in cells, up to 1.4. TileSampler has larger ones.")
            .range(0.0, 1.4),
        Field::float("variation", "0.5", "How much smaller a stamp may be, from 0 to 1."),
        Field::float("jitter", "1", "How far stamps stray from the grid, from 0 to 1."),
        Field::float("rotation", "180", "The most degrees that a stamp turns, either way.").range(0.0, 180.0),
        Field::float("density", "1", "The share of cells that have a stamp."),
        LAYERS,
        OVERLAP,
        RESEED,
        SEED,
    ],
    outputs: &[
        Port::like(&["source"], "All the stamps."),
        Port::float("random", "A random value for the stamp that shows, and 0 between stamps.").of_cell(),
    ],
    reads_position: true,
    is_extruded: true,
    flattens_source: |_| true,
    seams: |node, seams| {
        seams.mend_source(&[0, 1], node);
        // A stamp that strays has no edge at the image's.
        if node.literal("jitter").is_none_or(|jitter| jitter[0] <= 0.0) {
            seams.cut_into_cells(&[0, 1], node);
        }
    },
    shares_bakes: |_| true,
    mean: Descriptor::PLAIN.mean,
    filtering: Filtering::Fades(|node| counted_grain(node, 1.2)),
    lower: scatter,
    ..Descriptor::RESAMPLING
};

fn scatter<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (lattice, pile) =
        (Lattice::of_pattern(node, node.input("count"), node.constant(&[1.0])), Pile::of(node));
    let ((layers, most), zero) = (node.count("layers"), node.constant(&[0.0]));
    let variables = [("stamps", pile.empty(node)), ("strongest", zero), ("random", zero)];
    let [stamps, _, random] =
        node.builder.repeat(("layer", layers, most), variables, |layer, [stamps, strongest, random]| {
            let lattice = lattice.pass(layer);
            let variables = [("stamps", stamps), ("strongest", strongest), ("random", random)];
            lattice.around(3, variables, |cell, so_far| {
                let own = lattice.random(cell, 5).named("own");
                add_stamp(
                    node,
                    pile,
                    so_far,
                    stamp(node, lattice, cell, own, pile),
                    lattice.shown().random(cell, 5),
                )
            })
        });
    vec![pile.finish(stamps), random]
}

/// `own` is the stamp's random value.
fn add_stamp<'b>(
    node: &Lowering<'b>,
    pile: Pile,
    [stamps, strongest, random]: [Expr<'b>; 3],
    stamp: Expr<'b>,
    own: Expr<'b>,
) -> [Expr<'b>; 3] {
    if pile == Pile::Colors {
        let (alpha, opaque) =
            (stamp.component(3).saturate(), node.join(&[stamp.first(3), node.constant(&[1.0])]));
        let shown = (strongest * (1.0 - alpha)).named("shown");
        return [stamps.mix(opaque, alpha), shown.max(alpha), shown.if_less(alpha, own, random)];
    }
    let [stamps, strength] = pile.add(node, [stamps, strongest], stamp);
    [stamps, strongest.max(strength), strongest.if_less(strength, own, random)]
}

/// What a cell's stamp has at the position, which is 0 outside it.
fn stamp<'b>(
    node: &Lowering<'b>,
    lattice: Lattice<'b>,
    cell: Expr<'b>,
    variant: Expr<'b>,
    pile: Pile,
) -> Expr<'b> {
    let largest = node.input("size").clamp(0.0, LARGEST).named("largest");
    let size = (largest * (1.0 - node.input("variation").saturate() * lattice.random(cell, 2))).named("size");
    let angle = lattice.random(cell, 3).mul_add(2.0, -1.0) * node.input("rotation");
    let turned = lattice.offset_in(cell, node.input("jitter").saturate()).rotate(angle).named("turned");

    let local = (turned.divide(size) + 0.5).saturate().named("in_stamp");
    let inside = stamp_context(node, local, lattice.frequency, [largest, size], variant);
    let turn = |way: Expr<'b>| way.with_first((way.first(2) * lattice.frequency).rotate(angle));
    let value = pile.take(resample_turned(node, inside, turn));
    let reach = lattice.random(cell, 4).if_less(node.input("density"), size * 0.5, 0.0).named("reach");
    turned.abs().fold(Expr::max).if_less(reach, value, 0.0).named("stamp")
}

/// Where a stamp's source is read. `frequency` is of the cells, and the sizes of the largest stamp
/// and of this one are in those.
pub(super) fn stamp_context<'b>(
    node: &Lowering<'b>,
    local: Expr<'b>,
    frequency: Expr<'b>,
    [largest, size]: [Expr<'b>; 2],
    variant: Expr<'b>,
) -> Context<'b> {
    let mut inside =
        node.context.at(local).with_span([0.0; 2]).inexact().with_footprint(|widths| widths.divide(size));
    inside.pixel = (inside.pixel * frequency).divide(largest);
    inside = inside.rebaked(node.are_constant(&["count", "size"]), |bake| {
        bake.zoomed(node.input("count").divide(largest))
    });
    if node.flag("reseed") { inside.variant(variant) } else { inside }
}
