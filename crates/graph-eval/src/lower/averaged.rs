//! The mean of a few readings of a node, for one that knows nothing of footprints.

use std::collections::HashMap;

use super::Lowerer;
use super::filtered::lowered_with;
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Lowering, SPREAD_A_WIDTH, Source};
use crate::nodes::fade;

/// In standard deviations: four readings of three values. Each column has a mean of 0 and a variance of 1, and no two
/// are related. The first two are a rotated grid.
const READINGS: [[f32; 3]; 4] =
    [[-OUTER, INNER, 1.0], [-INNER, -OUTER, -1.0], [INNER, OUTER, -1.0], [OUTER, -INNER, 1.0]];
/// Between what suits a bell curve and what suits an even spread.
const OUTER: f32 = 1.379_818_8;
const INNER: f32 = 0.31;

impl Lowerer<'_> {
    /// A running mean and variance over the [`READINGS`].
    pub(super) fn averaged<'b>(&self, node: &Lowering<'b>, footprint: Expr<'b>) -> Vec<Expr<'b>> {
        let rows = node.shared_table("readings", READINGS.into_iter());
        let count = READINGS.len() as u32;
        // With a constant count, a shader's compiler unrolls the loop and drops the table.
        let counter = ("reading", node.constant(&[count as f32]), count);
        let zero = |width| node.constant(&[0.0]).widened(width);
        let types = Vec::from_iter(node.node.outgoing.iter().map(|signal| signal.ty));
        let variables = types.iter().flat_map(|ty| [("mean", zero(ty.components())), ("squares", zero(1))]);

        let sums = node.builder.repeat_all(counter, variables.collect(), |reading, sums| {
            let values = self.reading(node, footprint, rows(reading).named("offsets"));
            let share = node.constant(&[1.0]).divide_by_nonzero(reading.to_float() + 1.0).named("share");
            let added = |((sums, value), &ty): ((&[Expr<'b>], Expr<'b>), &Type)| {
                let mean = fade(ty, sums[0], value, share).named("next_mean");
                [mean, ((value - sums[0]) * (value - mean)).component(0) + sums[1]]
            };
            sums.chunks(2).zip(values).zip(&types).flat_map(added).collect()
        });
        sums.chunks(2).map(|sums| sums[0].with_spread((sums[1] * (1.0 / count as f32)).sqrt())).collect()
    }

    /// The node's outputs, with its position and each of its inputs moved by one of the `offsets`.
    fn reading<'b>(&self, node: &Lowering<'b>, footprint: Expr<'b>, offsets: Expr<'b>) -> Vec<Expr<'b>> {
        let axes = if node.node.reads_position() { footprint.width() } else { 0 };
        let mut context = node.context.with_footprint(|footprint| footprint * 0.5);
        if axes > 0 {
            context = context
                .at(offsets.first(axes).mul_add(footprint * SPREAD_A_WIDTH, context.position.first(axes)));
        }
        let sources: HashMap<usize, Source> = self.sources_of(node.node).collect();
        // Two wires from one port move together.
        let mut moved = Vec::new();
        lowered_with(node, context, |slot, value| {
            let (Some(spread), source) = (value.spread(), sources[&slot]) else { return value };
            let column = moved.iter().position(|&earlier| earlier == source).unwrap_or_else(|| {
                moved.push(source);
                moved.len() - 1
            });
            // A mask near 0 has a wide spread, and still no values below 0.
            let room = self.statistics(source).map_or(spread, |statistics| {
                let [least, most] = node.number(&statistics.range).xy();
                spread.min(((value - least).min(most - value) * OUTER.recip()).max(0.0))
            });
            offsets.component((axes + column) % 3).mul_add(room.named("room"), value)
        })
    }
}
