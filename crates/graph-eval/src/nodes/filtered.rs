//! Means over a footprint, for the nodes that see to their own. In a plain picture each is its plain formula.

use crate::ir::Expr;
use crate::node_api::{Lowering, SPREAD_A_WIDTH};

/// The square of a smoothstep's half width, over the variance of the bell curve whose step it is most like.
const EASE_VARIANCE: f32 = 4.2;
/// In standard deviations: how far from 0 a fold's crease is still felt. It suits a bell curve.
const CREASE_REACH: f32 = 1.6;

/// The spread of a sum or a difference of unrelated values.
fn joint_spread<'b>(values: &[Expr<'b>]) -> Option<Expr<'b>> {
    let spreads = Vec::from_iter(values.iter().filter_map(|value| value.spread()));
    (!spreads.is_empty()).then(|| values[0].builder.join(&spreads).length())
}

pub(super) fn step<'b>(value: Expr<'b>, edge: Expr<'b>) -> Expr<'b> {
    match joint_spread(&[value, edge]) {
        Some(spread) => widened_ease(value, [edge, edge], spread),
        None => value.step(edge),
    }
}

pub(super) fn smoothstep<'b>(value: Expr<'b>, from: Expr<'b>, to: Expr<'b>) -> Expr<'b> {
    match joint_spread(&[value, from]).or_else(|| to.spread()) {
        Some(spread) => widened_ease(value, [from, to], spread),
        None => value.smoothstep(from, to),
    }
}

fn widened_ease<'b>(value: Expr<'b>, [from, to]: [Expr<'b>; 2], spread: Expr<'b>) -> Expr<'b> {
    let (half, added) = (((to - from) * 0.5).abs(), (spread * spread * EASE_VARIANCE).named("added"));
    let widened = half.mul_add(half, added).sqrt_of_nonnegative().named("widened");
    // As a quotient, it is exactly 0 where there is no spread.
    let further = (added.divide(widened + half) * to.if_less(from, -1.0, 1.0)).named("further");
    let eased = value.smoothstep(from - further, to + further);
    eased.with_spread((eased * (1.0 - eased) * added).sqrt().divide(widened))
}

/// How far a value lies from 0.5, where either end is 1.
pub(super) fn folded(value: Expr) -> Expr {
    let plain = value.mul_add(2.0, -1.0).abs();
    let Some(spread) = value.spread().map(|spread| spread * 2.0) else { return plain };
    let reach = (spread * CREASE_REACH).named("reach");
    let inside = (reach - plain).max(0.0).named("inside");
    let mean = (plain + (inside * inside).divide(reach * 2.0)).named("folded");
    mean.with_spread(spread.mul_add(spread, (plain - mean) * (plain + mean)).sqrt())
}

/// A value that is multiplied by a `factor` and has something added, given that `result`.
pub(super) fn scaled_from<'b>(value: Expr<'b>, factor: Expr<'b>, result: Expr<'b>) -> Expr<'b> {
    value.spread().map_or(result, |spread| result.with_spread(spread * factor.abs()))
}

/// A weighted mean of several readings, given the weighted sum of their `spreads` and the `total` weight.
pub(super) fn blended<'b>(mean: Expr<'b>, spreads: Expr<'b>, total: Expr<'b>) -> Expr<'b> {
    if spreads.is_always(|spread| spread == 0.0) { mean } else { mean.with_spread(spreads.divide(total)) }
}

/// A length, such as a distance or a coordinate, which changes by the footprint's width across it.
pub(super) fn length<'b>(node: &Lowering<'b>, length: Expr<'b>) -> Expr<'b> {
    node.context.footprint_size().map_or(length, |size| length.with_spread(size * SPREAD_A_WIDTH))
}

/// A mask that rises from 0 to 1 over a `width` of space.
pub(super) fn mask<'b>(node: &Lowering<'b>, mask: Expr<'b>, width: Expr<'b>) -> Expr<'b> {
    let Some(size) = node.context.footprint_size() else { return mask };
    let steepness = (mask * (1.0 - mask)).sqrt() * (2.0 * SPREAD_A_WIDTH);
    mask.with_spread(steepness * size.divide(width).saturate())
}

/// The mask of a shape with these half sizes. An edge that is wider than the shape would make more of it than there is.
pub(super) fn small_shape<'b>(
    node: &Lowering<'b>,
    mask: Expr<'b>,
    halves: Expr<'b>,
    softness: Expr<'b>,
) -> Expr<'b> {
    let Some(size) = node.context.footprint_size() else { return mask };
    let plain_edge = softness.abs().max(node.context.pixel_size());
    let [plain, filtered] = [plain_edge, plain_edge.max(size)].map(|edge| {
        let arguments = [("half_size", halves.abs().widened(2)), ("edge", edge)];
        let comment = "A shape's true area, against what an edge of this width makes of it.";
        node.builder.helper("true share", comment, arguments, |[half, edge]| {
            let own = (half * 2.0).divide(edge).min(1.0).named("own");
            (own * 4.0).divide_by_nonzero((own + 1.0) * (own + 1.0)).fold(|a, b| a * b)
        })
    });
    let share = plain_edge.if_less(size, filtered.divide(plain), 1.0).named("share");
    scaled_from(mask, share, mask * share)
}
