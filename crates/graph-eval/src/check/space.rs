//! Moves a checked graph from the plane into a volume or onto a sphere.
//!
//! What a node such as Triplanar reads stays flat. A node that is read both ways gets a flat copy.

use super::Checked;
use super::infer::infer_signals;
use crate::node_api::{CheckedNode, Input, Source};
use crate::space::Space;

/// The ways in which a node is read.
#[derive(Clone, Copy, Default)]
struct Reads {
    flat: bool,
    solid: bool,
}

impl Checked {
    pub(super) fn enter(&mut self, space: Space) {
        self.space = space;
        if space == Space::Flat {
            return;
        }
        let mut flat = self.nodes.clone();
        for &index in &self.order {
            if let Some(mut node) = self.nodes[index].take() {
                set_space(&mut node, space);
                infer_signals(&mut node, &self.nodes, &flat);
                self.nodes[index] = Some(node);
            }
        }
        let reads = self.reads();
        for index in std::mem::take(&mut self.order) {
            self.order.push(index);
            match (reads[index], flat[index].take()) {
                (Reads { flat: true, solid: false }, flat) => self.nodes[index] = flat,
                (Reads { flat: true, .. }, Some(flat)) if depends_on_space(&flat) => self.add_flat_copy(flat),
                _ => {}
            }
        }
    }

    fn reads(&self) -> Vec<Reads> {
        let mut reads = vec![Reads::default(); self.nodes.len()];
        for node in self.order.iter().rev().filter_map(|&index| self.nodes[index].as_ref()) {
            // A node that nothing reads is shown in the graph's own space.
            reads[node.index].solid |= !reads[node.index].flat;
            let own = reads[node.index];
            let wires = node.wires().filter(|_| node.results.is_empty());
            let wires = wires.map(|(slot, source)| (source, node.flattens(slot)));
            for (source, is_flattened) in wires.chain(node.results.iter().map(|&source| (source, false))) {
                reads[source.node].flat |= own.flat || is_flattened;
                reads[source.node].solid |= own.solid && !is_flattened;
            }
        }
        reads
    }

    fn add_flat_copy(&mut self, mut copy: CheckedNode) {
        let (original, index) = (copy.index, self.nodes.len());
        (copy.index, copy.owner) = (index, Some(self.owner(original)));
        self.nodes[original].iter_mut().for_each(|node| node.flat_copy = Some(index));
        self.nodes.push(Some(copy));
        self.order.push(index);
    }

    /// What computes the value on each of a node's wires, by slot.
    pub fn sources_of<'a>(&'a self, node: &'a CheckedNode) -> impl Iterator<Item = (usize, Source)> {
        node.wires().map(move |(slot, source)| {
            let origin = self.origin(source);
            let copy = self.nodes[origin.node].as_ref().and_then(|origin| origin.flat_copy);
            let is_flat = node.space_of(slot) == Space::Flat;
            (slot, Source { node: copy.filter(|_| is_flat).unwrap_or(origin.node), ..origin })
        })
    }

    /// The space in which a value is computed.
    pub fn space_of(&self, source: Source) -> Space {
        self.nodes[self.origin(source).node].as_ref().map_or(self.space, |node| node.space)
    }

    /// For each output, the nodes of the document that give it a picture with no 3D form, which is the same all along z.
    pub fn extruded(&self, outputs: &[Source]) -> Vec<Vec<usize>> {
        let is_solid = |node: &CheckedNode| node.space != Space::Flat;
        let own = |node: &CheckedNode| {
            Vec::from_iter((is_solid(node) && node.descriptor.is_extruded).then(|| self.owner(node.index)))
        };
        let mut extruded = self.gather(outputs, |node, _| is_solid(node), own, |all, more| all.extend(more));
        for nodes in &mut extruded {
            nodes.sort_unstable();
            nodes.dedup();
        }
        extruded
    }
}

fn set_space(node: &mut CheckedNode, space: Space) {
    node.space = space;
    if let Some(slot) = node.descriptor.field_index("dimensions").filter(|_| !node.has_dimensions) {
        node.inputs[slot] = Input::Whole(space.dimensions() as u32);
    }
}

fn depends_on_space(node: &CheckedNode) -> bool {
    node.results.is_empty() && node.outgoing.iter().any(|signal| signal.varies_with_position)
}
