//! How far from the origin a value reads its noises, beyond the sample's own distance.
//!
//! Floats are coarse far out, and a slope must be measured over enough of them. Each node under a slope gets a
//! function for each distance, unless it is a constant or the same as an input's. None depends on the position.

use super::Lowerer;
use crate::ir::{Builder, Expr, bits_of};
use crate::node_api::{CheckedNode, Context, Distance, Wire, Wiring};

impl<'g> Lowerer<'g> {
    /// Of its nearest and its farthest part. Those of its inputs are known already.
    pub(super) fn distances_of(&self, node: &'g CheckedNode) -> [Distance; 2] {
        let pictures = self.sources_of(node).filter(|&(slot, _)| node.incoming[slot].varies_with_position);
        let inputs: Vec<[Distance; 2]> = pictures.map(|(_, source)| self.distances[&source.node]).collect();
        let [mut near, mut far] = [0, 1].map(|end| Vec::from_iter(inputs.iter().map(|input| input[end])));
        if node.reads_position() || near.contains(&Distance::ZERO) {
            near.clear();
        }
        far.retain(|&distance| distance != Distance::ZERO);
        for distances in [&mut near, &mut far] {
            distances.sort_unstable();
            distances.dedup();
        }
        let farthest = self.distance_of(node, &far, |a, b| a.max(b));
        let is_same = near == far && far.len() <= 1;
        [if is_same { farthest } else { self.distance_of(node, &near, |a, b| a.min(b)) }, farthest]
    }

    fn distance_of(
        &self,
        node: &'g CheckedNode,
        inputs: &[Distance],
        pick: for<'b> fn(Expr<'b>, Expr<'b>) -> Expr<'b>,
    ) -> Distance {
        if node.descriptor.distance.is_none() && inputs.len() <= 1 {
            return inputs.first().copied().unwrap_or(Distance::ZERO);
        }

        let builder = &Builder::new(&self.shared);
        builder.node.set(Some(node.index));
        let context = self.declare_context(builder);
        let picked = inputs.iter().map(|input| input.at(builder, context)).reduce(pick);
        let mut distance = picked.unwrap_or_else(|| Distance::ZERO.at(builder, context));
        if let Some(moved) = node.descriptor.distance {
            let wires = self.uniform_inputs(node, builder, context);
            distance = moved(&self.lowering(builder, context, node, wires), distance);
        }
        match distance.constant() {
            Some(components) => Distance::Constant(bits_of(&components)),
            None => {
                let comment = format!("How far out {:?} reads its source.", node.name);
                Distance::Function(builder.finish(
                    &format!("{} distance", node.name),
                    comment,
                    &[distance],
                    Vec::new(),
                ))
            }
        }
    }

    /// A picture moves nothing far, and counts as 0 unless the node resamples it.
    fn uniform_inputs<'b>(
        &self,
        node: &'g CheckedNode,
        builder: &'b Builder,
        context: Context<'b>,
    ) -> Vec<Option<Wire<'b>>> {
        let mut wires = vec![None; node.inputs.len()];
        for (slot, source) in self.sources_of(node) {
            let signal = node.incoming[slot];
            wires[slot] = Some(match (node.field(slot).wiring, signal.varies_with_position) {
                (Wiring::Resampled, _) => self.resampled(source),
                (_, true) => Wire::Pulled(builder.constant(&[0.0]).widened(signal.ty.components())),
                (_, false) => Wire::Pulled(self.call(source, context)),
            });
        }
        wires
    }
}
