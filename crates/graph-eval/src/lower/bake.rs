//! The entry of a bake, which gives what its node's filter is handed.

use crate::check::Checked;
use crate::ir::Expr;
use crate::node_api::{CheckedNode, Field, Inputs, Lowering, Source, Variant, Wiring};

/// Asks for a part of the target node's bake, in place of the node's value.
#[derive(Clone, Copy)]
pub(crate) struct BakeRoot {
    pub(crate) part: BakePart,
    pub(crate) variant: Variant,
    /// The size of the bake's pixels.
    pub(crate) pixel: [f32; 2],
}

#[derive(Clone, Copy)]
pub(crate) enum BakePart {
    /// A result for each component of each picture.
    Inputs(Inputs),
    /// A result of four components for each field, which is 0 unless the field is a number that does not vary.
    Settings,
}

impl BakePart {
    pub(super) fn lower<'b>(self, node: &Lowering<'b>) -> Vec<Expr<'b>> {
        let zero = node.constant(&[0.0; 4]);
        let setting = |field: Field| match field.wiring {
            Wiring::Uniform | Wiring::Pulled if !node.node.varies(field.name) => {
                zero.with_first(node.input(field.name))
            }
            _ => zero,
        };
        let components = |picture: Expr<'b>| (0..picture.width()).map(move |index| picture.component(index));
        match self {
            Self::Inputs(inputs) => inputs(node).into_iter().flat_map(components).collect(),
            Self::Settings => node.node.fields().map(setting).collect(),
        }
    }
}

/// Which wires belong to a pass. It ends at the inputs of bakes, but for those of the one that it makes.
#[derive(Clone, Copy)]
pub(super) struct Boundary {
    pub(super) baked_node: Option<usize>,
}

impl Boundary {
    pub(super) fn sources_of<'g>(
        self,
        graph: &'g Checked,
        node: &'g CheckedNode,
    ) -> impl Iterator<Item = (usize, Source)> {
        let is_within =
            move |slot| !node.descriptor.bakes(&node.field(slot)) || self.baked_node == Some(node.index);
        graph.sources_of(node).filter(move |&(slot, _)| is_within(slot))
    }
}
