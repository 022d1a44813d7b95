//! Walks from the outputs to the ports that they read.

use std::collections::BTreeSet;

use crate::check::Checked;
use crate::node_api::{CheckedNode, Source};

pub(super) fn node(graph: &Checked, index: usize) -> &CheckedNode {
    graph.nodes[index].as_ref().expect("an unknown kind is a problem, and was refused")
}

/// What a node reads in its own pass.
fn inputs(graph: &Checked, index: usize) -> impl Iterator<Item = Source> {
    let node = node(graph, index);
    graph
        .sources_of(node)
        .filter(|&(slot, _)| !node.descriptor.bakes(&node.field(slot)))
        .map(|(_, source)| source)
}

/// Those of the targets and of all that they read.
pub(crate) fn varying_ports(graph: &Checked, targets: &[Source]) -> Vec<Source> {
    let (mut pending, mut ports) = (targets.to_vec(), BTreeSet::new());
    while let Some(port) = pending.pop() {
        if node(graph, port.node).outgoing[port.port].varies_with_position && ports.insert(port) {
            pending.extend(inputs(graph, port.node));
        }
    }
    ports.into_iter().collect()
}

/// Where the faults of these targets begin: each is reached through faulty ports alone, and reads none.
pub(super) fn first_at_fault(graph: &Checked, targets: &[Source], faulty: &BTreeSet<Source>) -> Vec<Source> {
    let (mut pending, mut seen, mut first) = (targets.to_vec(), BTreeSet::new(), Vec::new());
    while let Some(port) = pending.pop() {
        let causes = Vec::from_iter(inputs(graph, port.node).filter(|input| faulty.contains(input)));
        if seen.insert(port) {
            first.extend(causes.is_empty().then_some(port));
            pending.extend(causes);
        }
    }
    first
}
