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

    /// The nodes of the document that give an output a picture with no 3D form, which is the same all along z.
    pub fn extruded(&self, output: usize) -> Vec<usize> {
        let mut is_reached = vec![false; self.nodes.len()];
        is_reached[output] = true;
        let mut extruded = Vec::new();
        for node in self.order.iter().rev().filter_map(|&index| self.nodes[index].as_ref()) {
            if is_reached[node.index] && node.space != Space::Flat {
                self.sources_of(node).for_each(|(_, source)| is_reached[source.node] = true);
                extruded.extend(node.descriptor.is_extruded.then(|| self.owner(node.index)));
            }
        }
        extruded.sort_unstable();
        extruded.dedup();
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
