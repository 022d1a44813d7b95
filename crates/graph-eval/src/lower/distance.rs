//! How far from the origin a value reads its noises, beyond the sample's own distance.
//!
//! Floats are coarse far out, and a slope must be measured over enough of them. Each node under a slope gets a
//! function for this distance, unless it is a constant or the same as an input's. None depends on the position.

use super::{Context, Lowerer, Lowering};
use crate::check::CheckedNode;
use crate::ir::{Bits, Builder, Expr, Op, Ty, bits_of};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Distance {
    Constant(Bits),
    Function(usize),
}

impl Distance {
    pub(super) const ZERO: Self = Self::Constant([0; 4]);

    pub(super) fn at<'b>(self, builder: &'b Builder, context: Context<'b>) -> Expr<'b> {
        match self {
            Self::Constant(bits) => builder.add(Op::Constant(bits), &[], Ty::Float(3)),
            Self::Function(function) => builder.call(function, &context.arguments()),
        }
    }
}

impl Lowerer<'_> {
    /// Those of its inputs are known already.
    pub(super) fn distance_of(&self, node: &CheckedNode) -> Distance {
        let mut inputs: Vec<Distance> = self
            .graph
            .sources_of(node)
            .filter_map(|(_, source)| self.distances.get(&source.node).copied())
            .collect();
        inputs.retain(|&distance| distance != Distance::ZERO);
        inputs.sort_unstable();
        inputs.dedup();
        if node.descriptor.distance.is_none() && inputs.len() <= 1 {
            return inputs.pop().unwrap_or(Distance::ZERO);
        }

        let builder = &Builder::new(&self.shared);
        builder.node.set(Some(node.index));
        let context = self.declare_context(builder);
        let farthest = inputs.iter().map(|input| input.at(builder, context)).reduce(Expr::max);
        let mut distance = farthest.unwrap_or_else(|| Distance::ZERO.at(builder, context));
        if let Some(moved) = node.descriptor.distance {
            let pulled = self.uniform_inputs(node, builder, context);
            distance = moved(&Lowering { builder, context, lowerer: self, node, pulled }, distance);
        }
        match distance.constant() {
            Some(components) => Distance::Constant(bits_of(&components)),
            None => {
                let comment = format!("How far out {:?} reads its source.", node.name);
                Distance::Function(builder.finish(&format!("{} distance", node.name), comment, distance, 0))
            }
        }
    }

    /// A picture moves nothing far, and counts as 0.
    fn uniform_inputs<'b>(
        &self,
        node: &CheckedNode,
        builder: &'b Builder,
        context: Context<'b>,
    ) -> Vec<Option<Expr<'b>>> {
        let mut pulled = vec![None; node.inputs.len()];
        for (slot, source) in self.graph.sources_of(node) {
            let signal = node.incoming[slot];
            pulled[slot] = Some(match signal.varies_with_position {
                true => builder.constant(&[0.0]).widened(signal.ty.components()),
                false => builder.call(self.functions[&source], &context.arguments()),
            });
        }
        pulled
    }
}
