//! The mean and spread of a node that is linear in each of its inputs, which take no readings.

use std::collections::BTreeSet;

use super::Lowerer;
use super::filtered::lowered_with;
use crate::ir::Expr;
use crate::node_api::{Lowering, Wire};

impl Lowerer<'_> {
    /// Two wires from one port move together, so that their product is not linear.
    pub(super) fn has_unrelated_inputs(&self, node: &Lowering) -> bool {
        let mut seen = BTreeSet::new();
        self.sources_of(node.node).all(|(_, source)| seen.insert(source))
    }
}

/// The variances add up that each input alone would cause.
pub(super) fn linear<'b>(node: &Lowering<'b>) -> Vec<Expr<'b>> {
    let means = lowered_with(node, node.context, |_, value| value.without_note());
    let mut variances = vec![node.constant(&[0.0]); means.len()];
    for (moved, wire) in node.wires.iter().enumerate() {
        let Some(Wire::Pulled(input)) = wire else { continue };
        let Some(spread) = input.spread() else { continue };
        let values = lowered_with(node, node.context, |slot, value| {
            if slot == moved { value.without_note() + spread } else { value.without_note() }
        });
        for ((variance, value), &mean) in variances.iter_mut().zip(values).zip(&means) {
            let change = (value - mean).component(0).named("change");
            *variance = change.mul_add(change, *variance);
        }
    }
    let spread = |(mean, variance): (Expr<'b>, Expr<'b>)| mean.with_spread(variance.sqrt_of_nonnegative());
    means.into_iter().zip(variances).map(spread).collect()
}
