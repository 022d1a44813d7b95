//! Lowers a node as its mean over a footprint, in the way that its [`Filtering`] names.

use super::Lowerer;
use super::linear::linear;
use super::statistics::Statistics;
use crate::Type;
use crate::ir::Expr;
use crate::node_api::{Cells, CheckedNode, Context, Filtering, Lowering, Role, Source, Wire, Wiring};

/// Whether a node's value comes from its inputs and its position alone, at its own context.
fn is_pointwise(node: &CheckedNode) -> bool {
    let resamples = node.fields().any(|field| field.wiring == Wiring::Resampled);
    node.descriptor.role == Role::Compute && (node.descriptor.is_baked() || !resamples)
}

fn pulled<'b>(node: &Lowering<'b>) -> impl Iterator<Item = Expr<'b>> {
    node.wires
        .iter()
        .filter_map(|wire| if let Some(Wire::Pulled(value)) = wire { Some(*value) } else { None })
}

/// The node's outputs at another context, with `change` made to what each slot pulls.
pub(super) fn lowered_with<'b>(
    node: &Lowering<'b>,
    context: Context<'b>,
    mut change: impl FnMut(usize, Expr<'b>) -> Expr<'b>,
) -> Vec<Expr<'b>> {
    let wire = |(slot, wire): (usize, &Option<Wire<'b>>)| match *wire {
        Some(Wire::Pulled(value)) => Some(Wire::Pulled(change(slot, value))),
        other => other,
    };
    let wires = node.wires.iter().enumerate().map(wire).collect();
    (node.node.descriptor.lower)(&Lowering { context, wires, ..*node })
}

impl Lowerer<'_> {
    pub(super) fn filtered<'b>(&self, node: &Lowering<'b>, footprint: Expr<'b>) -> Vec<Expr<'b>> {
        let varies = node.node.reads_position() || pulled(node).any(|value| value.spread().is_some());
        let means = match node.node.descriptor.filtering {
            // What does not vary was not measured.
            _ if !node.node.outgoing.iter().any(|signal| signal.varies_with_position) => {
                return (node.node.descriptor.lower)(node);
            }
            Filtering::Fades(grain) => return self.fading(node, grain(node)),
            _ if !varies || !is_pointwise(node.node) => return (node.node.descriptor.lower)(node),
            Filtering::Own => (node.node.descriptor.lower)(node),
            Filtering::LinearIf(is_linear) if is_linear(node.node) && self.has_unrelated_inputs(node) => {
                linear(node)
            }
            Filtering::Averaged | Filtering::LinearIf(_) => self.averaged(node, footprint),
        };
        let sharp = lowered_with(node, Context { footprint: None, ..node.context }, |_, value| {
            value.sharp().without_note()
        });
        let blur = pulled(node).map(Expr::cell_blur).fold(node.constant(&[0.0]), Expr::max);
        let output = |(port, (mean, sharp)): (usize, (Expr<'b>, Expr<'b>))| match node.node.outgoing[port] {
            _ if node.node.port(port).is_place => sharp,
            signal if signal.ty == Type::Float && signal.cells != Cells::None => mean.of_cells(sharp, blur),
            _ => mean,
        };
        means.into_iter().zip(sharp).enumerate().map(output).collect()
    }

    pub(super) fn statistics(&self, source: Source) -> Option<&Statistics> {
        self.measurements.and_then(|measurements| measurements.get(&source))
    }
}
