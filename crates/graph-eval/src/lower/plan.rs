//! Decides which nodes become functions, so that each node is lowered once.
//!
//! A resampled node is a function. So is one that several functions read, unless it has no wires:
//! that is as cheap to lower again as to call.

use std::collections::BTreeSet;

use super::Boundary;
use crate::check::Checked;
use crate::node_api::{Category, CheckedNode, Source, Wiring};

/// A function to build.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    /// The entry at this index.
    Entry(usize),
    Function(Source),
}

/// The functions that read a node.
#[derive(Clone, Copy, Default, PartialEq)]
enum Readers {
    #[default]
    None,
    One(Scope),
    Several,
}

#[derive(Clone, Default)]
struct Demand {
    readers: Readers,
    ports: BTreeSet<usize>,
    is_resampled: bool,
}

impl Demand {
    fn add(&mut self, readers: Readers, port: usize) {
        self.readers =
            if self.readers == Readers::None || self.readers == readers { readers } else { Readers::Several };
        self.ports.insert(port);
    }
}

pub(super) enum Placement {
    /// Unused, or lowered wherever it is read.
    OnDemand,
    Inside(Scope),
    /// A function for each of these outputs.
    Functions(BTreeSet<usize>),
}

/// For each node, whether the targets take its slope, and so need its [`Distance`](crate::node_api::Distance).
pub(super) fn measured(graph: &Checked, boundary: Boundary, targets: &[Source]) -> Vec<bool> {
    let [mut is_needed, mut is_measured] = [0, 1].map(|_| vec![false; graph.nodes.len()]);
    targets.iter().for_each(|target| is_needed[target.node] = true);
    for node in graph.order.iter().rev().filter_map(|&index| graph.nodes[index].as_ref()) {
        for (slot, source) in boundary.sources_of(graph, node) {
            let measures =
                node.descriptor.category == Category::Surface && node.field(slot).wiring == Wiring::Resampled;
            is_needed[source.node] |= is_needed[node.index];
            is_measured[source.node] |= is_measured[node.index] || (is_needed[node.index] && measures);
        }
    }
    is_measured
}

/// A placement for each node. The entries' targets must not depend on a cycle.
pub(super) fn plan(
    graph: &Checked,
    boundary: Boundary,
    entries: &[Vec<Source>],
    is_measured: &[bool],
    has_axis_seeds: bool,
    apart: &BTreeSet<usize>,
) -> Vec<Placement> {
    let mut demands = vec![Demand::default(); graph.nodes.len()];
    let mut placements: Vec<Placement> = graph.nodes.iter().map(|_| Placement::OnDemand).collect();
    for (index, targets) in entries.iter().enumerate() {
        targets
            .iter()
            .for_each(|target| demands[target.node].add(Readers::One(Scope::Entry(index)), target.port));
    }
    for node in graph.order.iter().rev().filter_map(|&index| graph.nodes[index].as_ref()) {
        let Demand { readers, ports, is_resampled } = std::mem::take(&mut demands[node.index]);
        let is_resampled = is_resampled || apart.contains(&node.index);
        let (placement, readers) = match (readers, ports.first()) {
            (_, None) => continue,
            _ if !is_resampled && is_leaf(node) => continue,
            (Readers::One(scope), _) if !is_resampled => (Placement::Inside(scope), readers),
            (_, Some(&port)) if ports.len() == 1 => (
                Placement::Functions(ports),
                Readers::One(Scope::Function(Source { node: node.index, port })),
            ),
            _ => (Placement::Functions(ports), Readers::Several),
        };
        placements[node.index] = placement;
        let has_distance = is_measured[node.index] && node.descriptor.distance.is_some();
        // Such a node reads every picture at a seed of its own.
        let places_cells = has_axis_seeds && node.places_cells();
        for (slot, source) in boundary.sources_of(graph, node) {
            demands[source.node].add(readers, source.port);
            demands[source.node].is_resampled |= node.descriptor.fields[slot].wiring == Wiring::Resampled
                || if node.incoming[slot].varies_with_position { places_cells } else { has_distance };
        }
    }
    placements
}

pub(super) fn is_leaf(node: &CheckedNode) -> bool {
    node.wires().next().is_none()
}
