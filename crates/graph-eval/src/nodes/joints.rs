//! The joints between a pattern's cells, and the bevels that rise from them.

use super::filtered;
use crate::ir::Expr;
use crate::node_api::Lowering;

/// From a signed distance to the joint, for cells whose shorter side is `side`. `to_joints` has the signed distance
/// to the nearest joint of each direction.
pub(super) fn beveled<'b>(
    node: &Lowering<'b>,
    distance: Expr<'b>,
    to_joints: impl FnOnce() -> Expr<'b>,
    side: Expr<'b>,
) -> Expr<'b> {
    let half_pixel = node.context.pixel_size() * 0.5;
    let bevel = (node.input("bevel") * side).max(half_pixel);
    let rest = 1.0 - distance.unmix(half_pixel, -bevel).saturate();
    let plain = 1.0 - rest.named("rest") * rest;
    let Some(footprint) = node.context.footprint_size() else { return plain };

    // The mean across the joint, which a footprint may span from one cell to the next.
    let (middle, ramp) = (node.input("gap") * side * 0.5, (bevel + half_pixel).named("ramp"));
    let hollow = |from_middle: Expr<'b>| {
        let [to_place, to_middle] =
            [from_middle.abs(), node.constant(&[0.0])].map(|at| hollow_area(at - middle + half_pixel, ramp));
        (to_place - to_middle) * from_middle.sign()
    };
    let mean_across = |distance: Expr<'b>| {
        let from_middle = (middle - distance).max(0.0).named("from_middle");
        let [before, after] = [-0.5, 0.5].map(|way| hollow(footprint.mul_add(way, from_middle)));
        1.0 - (after - before).divide(footprint)
    };
    // A wide footprint meets several joints, and no longer sees how a corner is rounded. Their product
    // counts the corners twice, and the nearest joint alone leaves them out.
    let across_all = mean_across(to_joints()).named("means").fold(|a, b| a * b);
    let mean = mean_across(distance).mix(across_all, footprint.smoothstep(0.0, side * 0.25) * 0.75);
    let mean = footprint.if_less(ramp * LEAST_FOOTPRINT, plain, mean);
    filtered::mask(node, mean.saturate(), ramp.max(footprint) * 0.5)
}

/// As a share of a bevel. Over a narrower one, a mean would be lost in rounding.
const LEAST_FOOTPRINT: f32 = 1.0 / 64.0;

/// The area between a bevel's profile and 1, from its foot to a place `past` that.
fn hollow_area<'b>(past: Expr<'b>, width: Expr<'b>) -> Expr<'b> {
    let comment = "Between a bevel and 1, from its foot to a place past that.";
    past.builder.helper("hollow area", comment, [("past", past), ("width", width)], |[past, width]| {
        let rest = (1.0 - past.unmix(0.0, width).saturate()).named("rest");
        (1.0 - rest * rest * rest).mul_add(width * (1.0 / 3.0), past.min(0.0))
    })
}
