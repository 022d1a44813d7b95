//! Patterns of cells. Each gives a random value per cell, and a position within it.

use super::lattice::{Lattice, SEED};
use super::shapes::{coverage, distance_to_box};
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Category, CheckedNode, Descriptor, Field, Lowering, Port, Seams, choices};

const SQRT_3: f32 = 1.732_050_8;

const COUNT: Field =
    Field::vec2("count", "8", "Cells across the image's shorter side, per axis.").range(1.0, 64.0);
const GAP: Field =
    Field::float("gap", "0.1", "The width of the joints, as a share of a cell's shorter side.")
        .range(0.0, 0.5);
const BEVEL: Field =
    Field::float("bevel", "0.1", "The width of each cell's rounded edge, likewise.").range(0.0, 0.5);
const RANDOM: Port = Port::float("random", "A random value for each cell.");
const LOCAL: Port = Port::fixed("local", Type::Vec2, "The position within the cell, from 0 to 1.");
const TILE_OUTPUTS: &[Port] = &[
    Port::float("value", "0 in the joints, rising over the bevel to 1."),
    RANDOM,
    LOCAL,
    Port::float("distance", "The signed distance to the joint in units of space, negative inside a cell."),
];

/// The length of a cell's sides in space.
fn cell_size(lattice: Lattice) -> Expr {
    lattice.frequency.abs().reciprocal().named("cell_size")
}

/// From a signed distance to the joint, for cells whose shorter side is `side`.
fn beveled<'b>(node: &Lowering<'b>, distance: Expr<'b>, side: Expr<'b>) -> Expr<'b> {
    let half_pixel = node.context.pixel_size() * 0.5;
    let rest = 1.0 - distance.unmix(half_pixel, -(node.input("bevel") * side).max(half_pixel)).saturate();
    1.0 - rest.named("rest") * rest
}

pub(super) fn local_seams(node: &CheckedNode, seams: &mut Seams) {
    cut_local(node, seams, &[0, 1]);
}

/// Staggered rows have as many joints inside the image as at its edge.
fn brick_seams(node: &CheckedNode, seams: &mut Seams) {
    let shifts_rows = |field| node.literal(field).is_some_and(|shift| shift[0].fract() != 0.0);
    cut_local(node, seams, if ["offset", "jitter"].into_iter().any(shifts_rows) { &[1] } else { &[0, 1] });
}

fn cut_local(node: &CheckedNode, seams: &mut Seams, axes: &[usize]) {
    if node.port(seams.port).name == LOCAL.name {
        seams.cut_into_cells(axes, node);
    }
}

pub(super) const CHECKER: Descriptor = Descriptor {
    kind: "Checker",
    aliases: &["chessboard", "checkerboard", "squares"],
    category: Category::Patterns,
    help: "A chessboard. To tile, it takes an even number of cells.",
    fields: &[COUNT, SEED],
    outputs: &[Port::float("value", "0 and 1 by turns, starting with 0 at the top left."), RANDOM, LOCAL],
    reads_position: true,
    is_extruded: true,
    seams: local_seams,
    lower: checker,
    ..Descriptor::PLAIN
};

fn checker<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::of_pattern(node, node.input("count"), node.constant(&[2.0]));
    // A triangle wave, steepened until it crosses over in one pixel.
    let wave = (lattice.position.mul_add(0.5, 0.75).fract().mul_add(4.0, -2.0).abs() - 1.0).named("wave");
    let pixel = (node.context.pixel * lattice.frequency).abs().named("pixel_in_cells");
    let side = pixel.if_equal(0.0, 1.0, wave.divide(pixel).clamp(-1.0, 1.0)).named("side");
    vec![
        side.fold(|a, b| a * b).mul_add(-0.5, 0.5),
        lattice.random(lattice.position, 0),
        lattice.position.fract(),
    ]
}

pub(super) const BRICKS: Descriptor = Descriptor {
    kind: "Bricks",
    aliases: &["wall", "tiles", "planks", "masonry"],
    help: "Rows of bricks, tiles or planks. To tile with an offset, it takes an even number of rows.",
    fields: &[
        Field { default: "(4, 10)", help: "Bricks and rows across the image's shorter side.", ..COUNT },
        Field::float("offset", "0.5", "How far every other row is moved along, in bricks."),
        Field::float("jitter", "0", "How far each row is moved at random, in bricks."),
        GAP,
        BEVEL,
        Field::float("rounding", "0.08", "The radius of the corners, as a share of a cell's shorter side.")
            .range(0.0, 0.5),
        SEED,
    ],
    outputs: TILE_OUTPUTS,
    seams: brick_seams,
    lower: bricks,
    ..CHECKER
};

fn bricks<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let (offset, zero) = (node.input("offset"), node.constant(&[0.0]));
    let unit = node.join(&[node.constant(&[1.0]), offset.if_equal(0.0, 1.0, 2.0)]).named("unit");
    let lattice = Lattice::of_pattern(node, node.input("count"), unit);
    let row = lattice.position.component(1).floor().named("row");
    let stray = lattice.random(node.join(&[zero, row]), 1) * node.input("jitter");
    let position = (lattice.position - node.join(&[(row * 0.5).fract().mul_add(offset * 2.0, stray), zero]))
        .named("in_wall");

    let (size, local) = (cell_size(lattice), position.fract());
    let side = size.fold(Expr::min).named("side");
    let half = (size - node.input("gap") * side) * 0.5;
    let distance = distance_to_box((local - 0.5) * size, half, node.input("rounding") * side);
    vec![beveled(node, distance, side), lattice.random(position, 0), local, distance]
}

pub(super) const HEXAGONS: Descriptor = Descriptor {
    kind: "Hexagons",
    aliases: &["honeycomb", "hex"],
    help: "A honeycomb. To tile, its cells stretch a little; 7 or 12 across are nearly regular.",
    fields: &[
        Field::float("count", "7", "Cells across the image's shorter side.").range(1.0, 64.0),
        GAP,
        BEVEL,
        SEED,
    ],
    seams: local_seams,
    lower: hexagons,
    ..BRICKS
};

/// The centres are two rectangular grids, one in the middles of the other's cells.
fn hexagons<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::of_pattern(
        node,
        node.input("count") * node.constant(&[1.0, 1.0 / SQRT_3]),
        node.constant(&[1.0]),
    );
    let centers = [lattice.position.floor() + 0.5, (lattice.position + 0.5).floor()];
    let offset_from =
        |center: Expr<'b>| ((lattice.position - center) * node.constant(&[1.0, SQRT_3])).named("offset");
    let [first, second] = centers.map(offset_from);
    let center = first.dot(first).if_less(second.dot(second), centers[0], centers[1]).named("center");

    let (offset, width) = (offset_from(center), cell_size(lattice).component(0));
    let outwards = offset.abs().dot(node.constant(&[0.5, SQRT_3 / 2.0])).max(offset.component(0).abs());
    let distance = (outwards - (1.0 - node.input("gap")) * 0.5) * width;
    let random = lattice.subdivided(node.constant(&[2.0])).random(center * 2.0, 0);
    vec![beveled(node, distance, width), random, offset.mul_add(SQRT_3 / 2.0, 0.5), distance]
}

choices!(Binding { Plain, Twill, Basket });

pub(super) const WEAVE: Descriptor = Descriptor {
    kind: "Weave",
    aliases: &["fabric", "cloth", "wicker", "textile"],
    help: "Threads that pass over and under each other: cloth, wicker and carbon fibre.",
    fields: &[
        Field { default: "12", help: "Threads across the image's shorter side, per axis.", ..COUNT },
        Field::new(
            "binding",
            Binding::KIND,
            "Plain",
            "Plain passes over one thread, Twill over two in diagonal steps, and Basket over two in pairs.",
        ),
        Field::float("width", "0.85", "The share of its cell that a thread fills."),
        SEED,
    ],
    outputs: &[
        Port::float("value", "The height, and 0 between the threads."),
        Port::float("random", "A random value for each thread."),
        Port::fixed("local", Type::Vec2, "From 0 to 1 across the top thread, and along it within the cell."),
        Port::float("upright", "1 where the top thread runs up and down, and 0 where it runs across."),
    ],
    lower: weave,
    ..CHECKER
};

fn weave<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let binding = node.choice("binding", Binding::ALL);
    let lattice = Lattice::of_pattern(
        node,
        node.input("count"),
        node.constant(&[if binding == Binding::Plain { 2.0 } else { 4.0 }]),
    );
    let is_upright_on_top = |cell: Expr<'b>| {
        let crossings =
            if binding == Binding::Basket { (cell * 0.5).floor() } else { cell }.fold(|a, b| a + b);
        (crossings * if binding == Binding::Twill { 0.25 } else { 0.5 }).fract().step(0.5)
    };
    let (cell, local) = (lattice.position.floor().named("cell"), lattice.position.fract());
    let [across, upright] = [0, 1].map(|along| {
        let from_middle = (local.component(along) - 0.5).named("from_middle");
        let next = node.constant(&[[1.0, 0.0], [0.0, 1.0]][along]).mul_add(from_middle.sign(), cell);
        let lift =
            is_upright_on_top(cell).mix(is_upright_on_top(next), from_middle.abs().smoothstep(0.0, 1.0));
        let lift = if along == 1 { lift } else { 1.0 - lift };
        let sideways = local
            .component(1 - along)
            .mul_add(2.0, -1.0)
            .abs()
            .unmix(0.0, node.input("width").saturate())
            .named("sideways");
        let square = (sideways * sideways).min(1.0).named("square");
        ((1.0 - square * square).mix(1.0 - square, 0.5) * lift.mul_add(0.65, 0.35)).named("thread")
    });
    let [across_random, upright_random] =
        [0, 1].map(|along| lattice.random(cell * node.constant(&[[0.0, 1.0], [1.0, 0.0]][along]), along));
    vec![
        across.max(upright),
        across.if_less(upright, upright_random, across_random),
        across.if_less(upright, local, local.swizzle(&[1, 0])),
        across.if_less(upright, 1.0, 0.0),
    ]
}

choices!(Path { Arcs, Diagonals });

pub(super) const TRUCHET: Descriptor = Descriptor {
    kind: "Truchet",
    aliases: &["maze", "labyrinth", "pipes"],
    help: "One tile, turned at random in each cell, whose lines join into winding paths.",
    fields: &[
        COUNT,
        Field::new("path", Path::KIND, "Arcs", "Arcs make loops, and Diagonals a maze."),
        Field::float("thickness", "0.25", "Of the lines, in cells.").range(0.0, 0.5),
        Field::float("softness", "0", "The width of their edges, in cells.").range(0.0, 0.5),
        SEED,
    ],
    outputs: &[
        Port::float("value", "1 on the lines and 0 between."),
        RANDOM,
        LOCAL,
        Port::float("distance", "The signed distance to a line's edge, negative inside."),
    ],
    lower: truchet,
    ..CHECKER
};

fn truchet<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::of_pattern(node, node.input("count"), node.constant(&[1.0]));
    let (local, side) = (lattice.position.fract(), cell_size(lattice).fold(Expr::min).named("side"));
    let flipped = lattice.random(lattice.position, 1).if_less(
        0.5,
        local,
        node.join(&[1.0 - local.component(0), local.component(1)]),
    );
    // The tile is the same from either of two opposite corners.
    let sum = flipped.named("flipped").fold(|a, b| a + b);
    let from_corner = sum.if_less(1.0, flipped, 1.0 - flipped).named("from_corner");
    let to_line = match node.choice("path", Path::ALL) {
        Path::Arcs => from_corner.length() - 0.5,
        Path::Diagonals => (from_corner.fold(|a, b| a + b) - 0.5) * std::f32::consts::FRAC_1_SQRT_2,
    };
    let distance = (to_line.abs() - node.input("thickness") * 0.5) * side;
    vec![
        coverage(node, distance, node.input("softness") * side),
        lattice.random(lattice.position, 0),
        local,
        distance,
    ]
}
