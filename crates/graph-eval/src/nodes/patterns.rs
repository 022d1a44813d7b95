//! Patterns of cells. Each says where in its cell a sample is, and what [`Cell`] knows of that.

use super::cells::{ANGLE, CENTER, COLOR, Cell, RANDOM, SIZE};
use super::filtered;
use super::joints::beveled;
use super::lattice::{Lattice, SEED};
use super::shapes::coverage;
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{
    Category, CheckedNode, Descriptor, Field, Filtering, Grain, Lowering, Port, Seams, choices,
};

pub(super) const SQRT_3: f32 = 1.732_050_8;

pub(super) const COUNT: Field =
    Field::vec2("count", "8", "Cells across the image's shorter side, per axis.").range(1.0, 64.0);
pub(super) const GAP: Field =
    Field::float("gap", "0.1", "The width of the joints, as a share of a cell's shorter side.")
        .range(0.0, 0.5);
pub(super) const BEVEL: Field =
    Field::float("bevel", "0.1", "The width of each cell's rounded edge, likewise.").range(0.0, 0.5);
const LOCAL: Port = Port::fixed("local", Type::Vec2, "The position within the cell, from 0 to 1.").place();
pub(super) const TILE_OUTPUTS: &[Port] = &[
    Port::float("value", "0 in the joints, rising over the bevel to 1."),
    RANDOM,
    LOCAL,
    Port::float("distance", "The signed distance to the joint in units of space, negative inside a cell."),
    CENTER,
    SIZE,
    ANGLE,
    COLOR,
];

/// That of a pattern with a `count`, which is gone once a footprint spans so many `cells`.
pub(super) fn counted_grain<'b>(node: &Lowering<'b>, cells: f32) -> Grain<'b> {
    Grain::of_pattern(node, node.input("count").widened(2), cells)
}

pub(super) fn local_seams(node: &CheckedNode, seams: &mut Seams) {
    cut_local(node, seams, &[0, 1]);
}

pub(super) fn cut_local(node: &CheckedNode, seams: &mut Seams, axes: &[usize]) {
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
    outputs: &[
        Port::float("value", "0 and 1 by turns, starting with 0 at the top left."),
        RANDOM,
        LOCAL,
        CENTER,
        SIZE,
        Port { help: "0 and 90 by turns.", ..ANGLE },
        COLOR,
    ],
    reads_position: true,
    is_extruded: true,
    seams: local_seams,
    seeds_cells: |_| false,
    filtering: Filtering::Fades(|node| counted_grain(node, 2.2)),
    lower: checker,
    ..Descriptor::PLAIN
};

fn checker<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::of_pattern(node, node.input("count"), node.constant(&[2.0]));
    // A triangle wave, steepened until it crosses over in one pixel.
    let wave = (lattice.position.mul_add(0.5, 0.75).fract().mul_add(4.0, -2.0).abs() - 1.0).named("wave");
    let pixel = (node.context.edge_widths() * lattice.frequency).abs().named("pixel_in_cells");
    let side = pixel.if_equal(0.0, 1.0, wave.divide(pixel).clamp(-1.0, 1.0)).named("side");
    let cell = Cell::of(lattice);
    let cell = cell.turned_if((cell.home.fold(|a, b| a + b) * 0.5).fract().sign());
    cell.after(&[side.fold(|a, b| a * b).mul_add(-0.5, 0.5), cell.random(), lattice.position.fract()])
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
    outputs: TILE_OUTPUTS,
    filtering: Filtering::Fades(|node| counted_grain(node, 0.9)),
    lower: hexagons,
    ..CHECKER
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

    let (offset, width) = (offset_from(center), lattice.cell_size().component(0));
    let outwards = offset.abs().dot(node.constant(&[0.5, SQRT_3 / 2.0])).max(offset.component(0).abs());
    let beyond_edge = |outwards: Expr<'b>| (outwards - (1.0 - node.input("gap")) * 0.5) * width;
    let distance = beyond_edge(outwards);
    let to_joints = || {
        let ways = [[1.0, 0.0], [0.5, SQRT_3 / 2.0], [-0.5, SQRT_3 / 2.0]];
        beyond_edge(node.join(&ways.map(|way| offset.dot(node.constant(&way)))).abs())
    };
    let cell = Cell {
        lattice: lattice.subdivided(node.constant(&[2.0])),
        home: center * 2.0,
        to_center: node.constant(&[0.0; 2]),
        size: lattice.cell_size() * node.constant(&[2.0 / SQRT_3, 2.0 / 3.0]),
        angle: node.constant(&[0.0]),
    };
    cell.after(&[
        beveled(node, distance, to_joints, width),
        cell.random(),
        offset.mul_add(SQRT_3 / 2.0, 0.5),
        filtered::length(node, distance),
    ])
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
        Port::float("random", "A random value for each thread.").of_cell(),
        Port::fixed("local", Type::Vec2, "From 0 to 1 across the top thread, and along it within the cell.")
            .place(),
        Port::float("upright", "1 where the top thread runs up and down, and 0 where it runs across."),
        CENTER,
        SIZE,
        Port { help: "The way that the top thread runs: 0 or 90.", ..ANGLE },
        Port { help: "A random colour for each thread.", ..COLOR },
    ],
    filtering: Filtering::Fades(|node| Grain::of_noise(node, node.input("count"), 1.2)),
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
    let threads = [0, 1].map(|along| Cell {
        lattice: lattice.channel(along),
        home: cell * node.constant(&[[0.0, 1.0], [1.0, 0.0]][along]),
        ..Cell::of(lattice)
    });
    let of_top = |[of_across, of_upright]: [Expr<'b>; 2]| across.if_less(upright, of_upright, of_across);
    let is_upright = across.if_less(upright, 1.0, 0.0);
    let crossing = Cell::of(lattice).turned_if(is_upright);
    vec![
        across.max(upright),
        of_top(threads.each_ref().map(Cell::random)),
        of_top([local.swizzle(&[1, 0]), local]),
        is_upright,
        crossing.center(),
        crossing.size,
        crossing.angle,
        of_top(threads.each_ref().map(Cell::color)),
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
        CENTER,
        SIZE,
        Port { help: "0 or 90, as the tile is turned.", ..ANGLE },
        COLOR,
    ],
    filtering: Filtering::Fades(|node| counted_grain(node, 1.1)),
    lower: truchet,
    ..CHECKER
};

fn truchet<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let lattice = Lattice::of_pattern(node, node.input("count"), node.constant(&[1.0]));
    let (local, side) = (lattice.position.fract(), lattice.cell_size().fold(Expr::min).named("side"));
    let is_turned = lattice.random(lattice.position, 1).step(0.5);
    let flipped = is_turned.if_equal(0.0, local, node.join(&[1.0 - local.component(0), local.component(1)]));
    // The tile is the same from either of two opposite corners.
    let sum = flipped.named("flipped").fold(|a, b| a + b);
    let from_corner = sum.if_less(1.0, flipped, 1.0 - flipped).named("from_corner");
    let to_line = match node.choice("path", Path::ALL) {
        Path::Arcs => from_corner.length() - 0.5,
        Path::Diagonals => (from_corner.fold(|a, b| a + b) - 0.5) * std::f32::consts::FRAC_1_SQRT_2,
    };
    let distance = (to_line.abs() - node.input("thickness") * 0.5) * side;
    let cell = Cell::of(lattice).turned_if(is_turned);
    cell.after(&[
        coverage(node, distance, node.input("softness") * side),
        cell.random(),
        local,
        filtered::length(node, distance),
    ])
}
