use super::lattice::{Lattice, SEED};
use super::normals::{encoded, lean_of, resample_turned};
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Category, Descriptor, Field, Lowering, Port, Wiring, choices};

choices!(Overlap { Max, Add });

/// In cells. Turned by 45 degrees, such a stamp just stays inside the adjacent cells.
const LARGEST: f32 = 1.414;

pub(super) const SCATTER: Descriptor = Descriptor {
    kind: "Scatter",
    aliases: &["stamp", "bombing", "tile sampler", "sprinkle"],
    category: Category::Space,
    help: "Stamps the unit square of its source once per cell, at a random place, size and angle: pebbles, leaves, scratches.",
    fields: &[
        Field::source("The stamp. It should be 0, or transparent, at its edges."),
        Field::vec2("count", "6", "Cells across the image's shorter side, per axis.").range(1.0, 64.0),
        Field::float("size", "1", "Of the largest stamps, in cells, up to 1.4.").range(0.0, 1.4),
        Field::float("variation", "0.5", "How much smaller a stamp may be, from 0 to 1."),
        Field::float("jitter", "1", "How far stamps stray from the grid, from 0 to 1."),
        Field::float("rotation", "180", "The most degrees that a stamp turns, either way.").range(0.0, 180.0),
        Field::float("density", "1", "The share of cells that have a stamp."),
        Field::float("layers", "1", "Stamps per cell, for a thicker cover.")
            .range(1.0, 8.0)
            .limit(8)
            .wiring(Wiring::Uniform),
        Field::new(
            "overlap",
            Overlap::KIND,
            "Max",
            "How stamps combine. Colours are always laid over each other by their alpha. Of normal maps, Max takes the steepest.",
        ),
        Field::flag("reseed", "false", "Gives each stamp its own variation of the noises in it."),
        SEED,
    ],
    outputs: &[
        Port::like(&["source"], "All the stamps."),
        Port::float("random", "A random value for the stamp that shows, and 0 between stamps."),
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
    lower: scatter,
    ..Descriptor::RESAMPLING
};

/// How stamps come together.
#[derive(Clone, Copy, PartialEq)]
enum Pile {
    /// One over another, premultiplied.
    Colors,
    /// As how far they lean, so that the flat margin of a stamp hides nothing.
    Normals,
    Data,
}

fn scatter<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (lattice, ty) =
        (Lattice::of_pattern(node, node.input("count"), node.constant(&[1.0])), node.output_type(0));
    let (pile, width) = match (ty, node.normal_map_in("source")) {
        (Type::Color, _) => (Pile::Colors, 4),
        (_, Some(_)) => (Pile::Normals, 2),
        _ => (Pile::Data, ty.components()),
    };
    let ((layers, most), zero) = (node.count("layers"), node.constant(&[0.0]));
    let variables = [("stamps", zero.widened(width)), ("strongest", zero), ("random", zero)];
    let [stamps, _, random] =
        node.builder.repeat(("layer", layers, most), variables, |layer, [stamps, strongest, random]| {
            let lattice = lattice.pass(layer);
            let variables = [("stamps", stamps), ("strongest", strongest), ("random", random)];
            lattice.around(3, variables, |cell, so_far| {
                let own = lattice.random(cell, 5).named("own");
                add_stamp(node, pile, so_far, stamp(node, lattice, cell, own, pile), own)
            })
        });
    let stamps = match pile {
        Pile::Colors => stamps.with_first(stamps.first(3).divide(stamps.component(3))),
        Pile::Normals => encoded(stamps),
        Pile::Data => stamps,
    };
    vec![stamps, random]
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
    let strength = if pile == Pile::Normals { stamp.dot(stamp) } else { stamp.fold(Expr::max) };
    let stamps = match (node.choice("overlap", Overlap::ALL), pile) {
        (Overlap::Add, _) => stamps + stamp,
        (Overlap::Max, Pile::Normals) => strongest.if_less(strength, stamp, stamps),
        (Overlap::Max, _) => stamps.max(stamp),
    };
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

    let mut inside = node
        .context
        .at((turned.divide(size) + 0.5).saturate().named("in_stamp"))
        .with_span([0.0; 2])
        .inexact();
    inside.pixel = (inside.pixel * lattice.frequency).divide(largest);
    inside = inside.rebaked(node.are_constant(&["count", "size"]), |bake| {
        bake.zoomed(node.input("count").divide(largest))
    });
    let inside = if node.flag("reseed") { inside.variant(variant) } else { inside };
    let turn = |way: Expr<'b>| way.with_first((way.first(2) * lattice.frequency).rotate(angle));
    let value = resample_turned(node, inside, turn);
    let value = if pile == Pile::Normals { lean_of(value) } else { value };
    let reach = lattice.random(cell, 4).if_less(node.input("density"), size * 0.5, 0.0).named("reach");
    turned.abs().fold(Expr::max).if_less(reach, value, 0.0).named("stamp")
}
