//! Bricks and planks, in each of the bonds that they are laid in.

use super::filtered;
use std::f32::consts::SQRT_2;

use super::cells::Cell;
use super::joints::beveled;
use super::lattice::{Lattice, SEED};
use super::patterns::{BEVEL, CHECKER, COUNT, GAP, TILE_OUTPUTS, counted_grain, cut_local};
use super::shapes::distance_to_box;
use crate::ir::Expr;
use crate::node_api::{CheckedNode, Descriptor, Field, Filtering, Lowering, Seams, choices};

choices!(Bond { Running, Flemish, Random, Herringbone, Zigzag, Basket });

/// In widths. A longer plank would be taken for a stripe.
const LONGEST_PLANK: f32 = 256.0;
/// At 1, two joints could meet.
const MOST_VARIATION: f32 = 0.95;

pub(super) const BRICKS: Descriptor = Descriptor {
    kind: "Bricks",
    aliases: &["wall", "tiles", "planks", "masonry", "herringbone", "parquet"],
    help: "Bricks, tiles or planks, in rows or as parquet. To tile with an offset, it takes an even number of rows.",
    fields: &[
        Field {
            default: "(4, 10)",
            help: "Bricks and rows across the image's shorter side. In parquet, a plank is a whole number of rows long.",
            ..COUNT
        },
        Field::new(
            "bond",
            Bond::KIND,
            "Running",
            "Flemish has long and short bricks by turns, and Random any lengths. Herringbone and Basket are parquet, and Zigzag is a herringbone at 45 degrees.",
        ),
        Field::float("offset", "0.5", "How far every other row is moved along, in bricks."),
        Field::float("jitter", "0", "How far each row is moved at random, in bricks."),
        Field::float("variation", "0.7", "How much the lengths of the Random bond differ, from 0 to 1."),
        GAP,
        BEVEL,
        Field::float("rounding", "0.08", "The radius of the corners, as a share of a cell's shorter side.")
            .range(0.0, 0.5),
        SEED,
    ],
    outputs: TILE_OUTPUTS,
    seams: brick_seams,
    seeds_cells: |node| match node.choice("bond", Bond::ALL) {
        Bond::Running | Bond::Flemish => node.literal("jitter") != Some(&[0.0]),
        bond => bond == Bond::Random,
    },
    filtering: Filtering::Fades(|node| counted_grain(node, 0.9)),
    lower: bricks,
    ..CHECKER
};

/// Staggered rows have as many joints inside the image as at its edge, and parquet has several planks across it.
fn brick_seams(node: &CheckedNode, seams: &mut Seams) {
    let shifts_rows = |field| node.literal(field).is_some_and(|shift| shift[0].fract() != 0.0);
    match node.choice("bond", Bond::ALL) {
        Bond::Running if !["offset", "jitter"].into_iter().any(shifts_rows) => {
            cut_local(node, seams, &[0, 1])
        }
        Bond::Running | Bond::Flemish | Bond::Random => cut_local(node, seams, &[1]),
        Bond::Herringbone | Bond::Zigzag | Bond::Basket => {}
    }
}

struct Brick<'b> {
    cell: Cell<'b>,
    /// From 0 to 1 along it and across it.
    local: Expr<'b>,
    /// What joints and bevels are a share of. It is the same for every brick.
    side: Expr<'b>,
}

fn bricks<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let Brick { cell, local, side } = match node.choice("bond", Bond::ALL) {
        bond @ (Bond::Running | Bond::Flemish | Bond::Random) => in_rows(node, bond),
        bond => in_parquet(node, bond),
    };
    let half = (cell.size - node.input("gap") * side) * 0.5;
    let distance = distance_to_box((local - 0.5) * cell.size, half, node.input("rounding") * side);
    let to_joints = || ((local - 0.5) * cell.size).abs() - half;
    cell.after(&[
        beveled(node, distance, to_joints, side),
        cell.random(),
        local,
        filtered::length(node, distance),
    ])
}

fn in_rows<'b>(node: &Lowering<'b>, bond: Bond) -> Brick<'b> {
    let (offset, zero, one) = (node.input("offset"), node.constant(&[0.0]), node.constant(&[1.0]));
    let bricks_a_unit = if bond == Bond::Flemish { 2.0 } else { 1.0 };
    let unit = node.join(&[one * bricks_a_unit, offset.if_equal(0.0, 1.0, 2.0)]).named("unit");
    let lattice = Lattice::of_pattern(node, node.input("count"), unit);
    let row = lattice.position.component(1).floor().named("row");
    let stray = lattice.random(node.join(&[zero, row]), 1) * node.input("jitter");
    let shift = (row * 0.5).fract().mul_add(offset * (2.0 * bricks_a_unit), stray).named("shift");
    let [along, across] = (lattice.position - node.join(&[shift, zero])).named("in_wall").xy();

    // How far the joint before a brick lies from its even place.
    let joint = |index: Expr<'b>| match bond {
        Bond::Flemish => (index * 0.5).fract() * (2.0 / 3.0),
        Bond::Random => {
            (lattice.random(node.join(&[index, row]), 2) - 0.5)
                * node.input("variation").clamp(0.0, MOST_VARIATION)
        }
        _ => zero,
    };
    let (even, past) = (along.floor(), along.fract());
    let hop = match bond {
        Bond::Running => zero,
        _ => past.if_less(joint(even), -1.0, past.step(joint(even + 1.0) + 1.0)).named("hop"),
    };
    let index = (even + hop).named("brick");
    let (start, length) = (joint(index), (joint(index + 1.0) - joint(index) + 1.0).named("length"));
    let cell = Cell {
        home: node.join(&[index, row]),
        to_center: node.join(&[length.mul_add(0.5, start + shift), one * 0.5]),
        size: lattice.cell_size() * node.join(&[length, one]),
        ..Cell::of(lattice)
    };
    let local = node.join(&[(past - hop - start).divide(length), across.fract()]);
    Brick { cell, local, side: lattice.cell_size().fold(Expr::min).named("side") }
}

/// The floor is cut into squares as wide as a plank, and each plank covers a whole number of them.
fn in_parquet<'b>(node: &Lowering<'b>, bond: Bond) -> Brick<'b> {
    let ([bricks, rows], one) = (node.input("count").xy(), node.constant(&[1.0]));
    let length = (rows.divide(bricks).abs() + 0.501).floor().clamp(1.0, LONGEST_PLANK).named("length");
    // A Zigzag's lattice runs along the squares' diagonals.
    let is_diagonal = bond == Bond::Zigzag;
    let (frequency, unit) = match is_diagonal {
        true => (rows * SQRT_2, node.join(&[length, one]) * 2.0),
        false => (rows, length.widened(2) * 2.0),
    };
    let lattice = Lattice::of_pattern(node, frequency.widened(2), unit);
    let to_lattice = |squares: Expr<'b>| {
        let [x, y] = squares.xy();
        if is_diagonal { node.join(&[x - y, x + y]) } else { squares }
    };
    let [x, y] = lattice.position.xy();
    let position = if is_diagonal { node.join(&[x + y, y - x]) * 0.5 } else { lattice.position };
    let square = position.named("in_squares").floor().named("square");

    // Whether the square's plank runs down, and how many of its squares come before this one.
    let (is_upright, before) = if bond == Bond::Basket {
        let block = (square + 0.5).divide_by_nonzero(length).floor().named("block");
        let is_upright = (block.fold(|a, b| a + b) * 0.5).fract().sign();
        let [x, y] = (square - block * length).xy();
        (is_upright, x.mix(y, is_upright))
    } else {
        let turn = square.fold(|x, y| x - y).modulo(length * 2.0).named("turn");
        (turn.step(length), turn.if_less(length, turn, length.mul_add(2.0, -1.0) - turn))
    };
    let pick =
        |flat: Expr<'b>, upright: Expr<'b>| is_upright.named("is_upright").if_equal(0.0, flat, upright);
    let way = node.join(&[1.0 - is_upright, is_upright]);
    let (corner, extent) = ((square - way * before).named("corner"), way.mul_add(length - 1.0, 1.0));

    let square_size = match is_diagonal {
        true => lattice.cell_size().length().widened(2),
        false => lattice.cell_size(),
    };
    let (size, within) = (extent * square_size, (position - corner).divide_by_nonzero(extent));
    let cell = Cell {
        lattice,
        home: to_lattice(corner),
        to_center: to_lattice(extent * 0.5),
        size: pick(size, size.swizzle(&[1, 0])),
        angle: is_upright.mul_add(90.0, if is_diagonal { 45.0 } else { 0.0 }),
    };
    let local = pick(within, node.join(&[within.component(1), 1.0 - within.component(0)]));
    let fitted_rows = square_size.fold(Expr::min).reciprocal();
    node.note_fit("count", || node.join(&[fitted_rows.divide(length), fitted_rows]));
    Brick { cell, local, side: square_size.fold(Expr::min).named("side") }
}
