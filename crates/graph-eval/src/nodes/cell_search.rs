//! Cellular noise in the metrics that have no kernel: the same points, searched in the IR.

use super::lattice::Lattice;
use super::patterns::SQRT_3;
use crate::ir::Expr;

/// Further than any point that is visited.
const FAR: f32 = 64.0;
/// Below this, a point outside the search could often be the nearest.
const LEAST_EXPONENT: f32 = 0.5;
const MOST_EXPONENT: f32 = 16.0;
/// What brings Euclidean distances in cells into 0..1.
const SCALE: f32 = 0.8;

/// What a sample sees of the points around it.
pub(super) struct Found<'b> {
    /// F1, which a kernel finds faster on its own.
    pub(super) nearest: Expr<'b>,
    /// F1 and F2, in 0..1.
    pub(super) distances: Expr<'b>,
    pub(super) smooth: Expr<'b>,
    /// The lattice cell of the nearest point.
    pub(super) cell: Expr<'b>,
    /// To that point, in cells.
    pub(super) offset: Expr<'b>,
}

/// A distance that is the same all round a triangle, or in 3D a tetrahedron.
pub(super) fn triangle(offset: Expr) -> Expr {
    let [x, y] = offset.xy();
    let distance = match offset.width() {
        2 => (x.abs().mul_add(SQRT_3, y) * 0.5).max(-y),
        _ => ((x + y).abs() + offset.component(2)).max((x - y).abs() - offset.component(2)) * (1.0 / SQRT_3),
    };
    distance * (1.25 * SCALE)
}

/// Scaled so that an exponent of 1 matches Manhattan distances, and 2 Euclidean ones.
pub(super) fn minkowski<'b>(offset: Expr<'b>, exponent: Expr<'b>) -> Expr<'b> {
    let exponent = exponent.clamp(LEAST_EXPONENT, MOST_EXPONENT).named("exponent");
    let root = exponent.reciprocal().named("root");
    let manhattan_scale: f32 = if offset.width() == 2 { 0.6 } else { 0.5 };
    let scale = offset.builder.constant(&[manhattan_scale / SCALE]).power(root.mul_add(2.0, -1.0).max(0.0));
    // Relative to the longest side, no power is too small for a float.
    let longest = offset.abs().fold(Expr::max).max(1e-9).named("longest");
    let shares = offset.abs().divide_by_nonzero(longest).max(1e-18);
    let sum = (shares.log2_of_positive() * exponent).exp2().fold(|a, b| a + b);
    (sum.log2_of_positive() * root).exp2_in_range() * longest * (scale * SCALE)
}

/// `controls` are the jitter and the smoothness.
pub(super) fn search<'b>(
    lattice: Lattice<'b>,
    controls: Expr<'b>,
    measure: impl FnOnce(Expr<'b>) -> Expr<'b>,
) -> Found<'b> {
    let (builder, position) = (controls.builder, lattice.position);
    let (far, width) = (builder.constant(&[FAR]), (controls.component(1) * SCALE).max(1e-6).named("width"));
    let variables = [("least", far.widened(2)), ("smooth", far), ("nearest", position), ("offset", position)];
    let [distances, smooth, cell, offset] =
        lattice.at(position - 1.0).around(5, variables, |cell, [least, smooth, nearest, to_nearest]| {
            let offset = (lattice.point_in(cell, controls) + (cell - position + 0.5)).named("to_point");
            let ([first, second], distance) = (least.xy(), measure(offset).named("distance"));
            let overlap = (width - (distance - smooth).abs()).max(0.0).named("overlap");
            [
                builder.join(&[first.min(distance), second.min(first.max(distance))]),
                smooth.min(distance) - (overlap * overlap * 0.25).divide_by_nonzero(width),
                distance.if_less(first, cell, nearest),
                distance.if_less(first, offset, to_nearest),
            ]
        });
    let distances = distances.saturate();
    Found { nearest: distances.component(0), distances, smooth: smooth.saturate(), cell, offset }
}
