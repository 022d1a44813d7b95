//! Slopes, found by reading a field on either side of the sample.

use crate::Type;
use crate::ir::Expr;
use crate::node_api::{BakeContext, Context, Lowering};
use crate::space::Space;

/// The shortest step that is measured over, as a share of its distance from 0. It is 16 to 32 floats long.
const SHORTEST_STEP: f32 = 1.0 / (1 << 19) as f32;
/// A step of so many pairs of floats is hardly changed by rounding.
const MANY_GRAINS: f32 = 64.0;

/// `wanted`, or more where floats that are `distance` from 0 are too coarse for it.
pub(super) fn measurable<'b>(wanted: Expr<'b>, distance: Expr<'b>) -> Expr<'b> {
    wanted.max(distance * SHORTEST_STEP).named("span")
}

/// The seconds over which a change in time is measured.
pub(super) fn moment(time: Expr) -> Expr {
    measurable(time.builder.constant(&[1.0 / 32.0]), time.abs())
}

fn in_whole_grains<'b>(span: Expr<'b>, distance: Expr<'b>) -> Expr<'b> {
    let comment =
        "A short span as whole pairs of floats at that distance, so that both its ends round alike.";
    span.builder.helper(
        "whole grains",
        comment,
        [("span", span), ("distance", distance)],
        |[span, distance]| {
            // The margin keeps drivers on the same side of a power of two.
            let exponent =
                distance.mul_add(1.001, SHORTEST_STEP).log2_of_positive().floor().named("exponent");
            let grain = (exponent.min(127.0) - 22.0).exp2_in_range().named("grain");
            let grains = span.divide_by_nonzero(grain).named("grains");
            grains.if_less(MANY_GRAINS, (grains + 0.501).floor().max(1.0) * grain, span)
        },
    )
}

/// The widths along x, y and z over which a field changes by that many pixels' worth.
pub(super) fn pixel_spans<'b>(node: &Lowering<'b>, field: &str, pixels: Expr<'b>) -> Expr<'b> {
    let wanted = node.context.pixel.abs().swizzle(&[0, 1, 0]) * pixels;
    let [nearest, farthest] = node.distances(field).map(|distance| node.context.position.abs() + distance);
    // A far part of the field must not blur a near one, so it gets only the least step that it can see.
    in_whole_grains(measurable(wanted, nearest), farthest).named("span")
}

/// A field's change per unit along x, y, z or time, as axis 0 to 3.
pub(super) fn rate<'b>(node: &Lowering<'b>, field: &str, ty: Type, axis: usize, span: Expr<'b>) -> Expr<'b> {
    let context = node.context;
    let [before, after] = [-0.5, 0.5].map(|side| {
        let mut place = [0, 1, 2].map(|axis| context.position.component(axis));
        let mut time = context.time;
        let coordinate = place.get_mut(axis).unwrap_or(&mut time);
        *coordinate = span.mul_add(side, *coordinate);
        let moved = Context { position: node.join(&place), time, ..context };
        let moved = moved.rebaked(true, |bake| match axis {
            3 => BakeContext { time: moment(bake.time).mul_add(side, bake.time), ..bake },
            _ => bake,
        });
        node.resample_as(field, moved, ty)
    });
    (after - before) * span.reciprocal()
}

/// A field's change per unit along the image's right, its down, or out of it, as axis 0 to 2.
pub(super) fn image_rate<'b>(
    node: &Lowering<'b>,
    field: &str,
    ty: Type,
    axis: usize,
    spans: Expr<'b>,
) -> Expr<'b> {
    let Some(tangents) = node.tangents() else { return rate(node, field, ty, axis, spans.component(axis)) };
    let (way, span) = ([tangents.right, tangents.down, tangents.normal()][axis], spans.fold(Expr::max));
    let [before, after] = [-0.5, 0.5].map(|side| {
        node.resample_as(field, node.context.at(way.mul_add(span * side, node.context.position)), ty)
    });
    (after - before) * span.reciprocal()
}

/// A Float's change per unit to the image's right and down.
pub(super) fn image_gradient<'b>(node: &Lowering<'b>, field: &str, spans: Expr<'b>) -> Expr<'b> {
    node.join(&[0, 1].map(|axis| image_rate(node, field, Type::Float, axis, spans))).named("gradient")
}

/// The way that a Float rises fastest, times how fast: in the plane, through a volume, or along a sphere.
pub(super) fn gradient<'b>(node: &Lowering<'b>, field: &str, spans: Expr<'b>) -> Expr<'b> {
    if node.space() == Space::Flat {
        return image_gradient(node, field, spans);
    }
    // Fixed axes have no pole to pinch at.
    let solid = node.join(&[0, 1, 2].map(|axis| rate(node, field, Type::Float, axis, spans.component(axis))));
    let normal = node.tangents().map(|tangents| tangents.normal());
    normal.map_or(solid, |normal| normal.mul_add(-solid.named("solid").dot(normal), solid)).named("gradient")
}
