//! Keeps a normal map right under the nodes that turn, mirror or stamp it.

use crate::ir::Expr;
use crate::node_api::{Context, FieldKind, Green, Lowering};
use crate::space::Space;

pub(super) const CONVENTION: FieldKind = FieldKind::Choice(&["OpenGL", "DirectX"]);
pub(super) const GREENS: [Green; 2] = [Green::Up, Green::Down];

/// y runs down, so ground that rises along it faces up.
pub(super) fn green_per_rise(green: Green) -> f32 {
    if green == Green::Up { 1.0 } else { -1.0 }
}

/// The normal map of ground whose normal leans this far in red and green for each unit of blue.
pub(super) fn encoded(lean: Expr) -> Expr {
    let normal = lean.builder.join(&[lean, lean.builder.constant(&[1.0])]).named("upwards");
    normal.mul_add(normal.length().reciprocal() * 0.5, 0.5)
}

/// The reverse of [`encoded`].
pub(super) fn lean_of(normal_map: Expr) -> Expr {
    (normal_map.first(2) - 0.5).divide(normal_map.component(2) - 0.5).named("lean")
}

/// A node's `source` at a context that is turned or mirrored. `turn` takes one of the node's directions, as a
/// Vec3, to the way that it points in the source's space.
pub(super) fn resample_turned<'b>(
    node: &Lowering<'b>,
    context: Context<'b>,
    turn: impl Fn(Expr<'b>) -> Expr<'b>,
) -> Expr<'b> {
    with_turned_normals(node, node.resample("source", context.turned(&turn)), turn)
}

/// A value of the node's `source`, with its vectors turned along with the picture if it is a normal map.
pub(super) fn with_turned_normals<'b>(
    node: &Lowering<'b>,
    value: Expr<'b>,
    turn: impl Fn(Expr<'b>) -> Expr<'b>,
) -> Expr<'b> {
    // On a sphere the source has measured along the image's own axes.
    let Some(green) = node.node.normal_map_in_sources().filter(|_| node.space_of("source") != Space::Sphere)
    else {
        return value;
    };
    let axes = match node.tangents() {
        Some(tangents) => [tangents.right, tangents.down],
        None => [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(|axis| node.constant(&axis)),
    };
    let [right, down] = axes.map(|axis| turn(axis).first(2));
    let to_downhill = node.constant(&[1.0, -green_per_rise(green)]);
    let downhill = (value.first(2) - 0.5) * to_downhill;
    value.with_first(turned_back(downhill, right, down).mul_add(to_downhill, 0.5))
}

/// Of a mapping, only its turn and mirror count: stretching a picture leaves its normals as steep as they were.
fn turned_back<'b>(vector: Expr<'b>, right: Expr<'b>, down: Expr<'b>) -> Expr<'b> {
    let comment = "A vector of a space in which our axes point along `right` and `down`, as we see it.";
    let arguments = [("vector", vector), ("right", right), ("down", down)];
    vector.builder.helper("turn back", comment, arguments, |[vector, right, down]| {
        let builder = vector.builder;
        let anticlockwise = |way| Expr::swizzle(way, &[1, 0]) * builder.constant(&[1.0, -1.0]);
        let handedness = right.dot(anticlockwise(down)).if_less(0.0, -1.0, 1.0).named("handedness");
        let sum = anticlockwise(down).mul_add(handedness, right).named("sum");
        let x = sum.length().if_equal(0.0, builder.constant(&[1.0, 0.0]), sum.normalized()).named("x_axis");
        builder.join(&[vector.dot(x), -vector.dot(anticlockwise(x)) * handedness])
    })
}
