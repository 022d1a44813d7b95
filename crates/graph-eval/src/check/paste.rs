//! Makes a checked graph into a node of another: the fields and outputs that it gets, and the copy of its nodes.

use std::collections::HashSet;

use super::Checked;
use super::subgraphs::Template;
use crate::format;
use crate::node_api::{BYPASS, CheckedNode, Inlet, Input, Interface, Outlet, Source, Wiring};
use crate::nodes::SUBGRAPH;

impl Checked {
    /// Adds a subgraph's nodes, with the values that its node gives them.
    pub(super) fn paste(&mut self, template: &Template, owner: usize, written: &format::Node) {
        let (first, interface) = (self.nodes.len(), &template.interface);
        let Some(mut outer) = self.nodes[owner].take() else { return };
        self.nodes
            .extend(template.checked.nodes.iter().map(|node| Some(pasted(node.as_ref()?, first, owner))));
        for (inlet, input) in interface.inlets.iter().zip(&outer.inputs[outer.descriptor.fields.len()..]) {
            if let Some(inner) = &mut self.nodes[first + inlet.node]
                && written.field(inlet.field().name).is_some()
            {
                give(inner, input.clone());
            }
        }
        if let Some(&Input::Whole(added)) = outer.seed_slot().map(|slot| &outer.inputs[slot]) {
            self.nodes[first..].iter_mut().flatten().for_each(|inner| reseed(inner, added));
        }
        outer.results =
            interface.outlets.iter().map(|outlet| Source { node: first + outlet.node, port: 0 }).collect();
        outer.first_pasted = Some(first);
        self.nodes[owner] = Some(outer);
        template.checked.order.iter().for_each(|&index| self.infer(first + index));
    }
}

/// A copy for a graph in which its own graph's nodes start at `first`.
fn pasted(node: &CheckedNode, first: usize, owner: usize) -> CheckedNode {
    let mut copy = CheckedNode { index: node.index + first, owner: Some(owner), ..node.clone() };
    copy.first_pasted = node.first_pasted.map(|index| index + first);
    let wires = copy
        .inputs
        .iter_mut()
        .filter_map(|input| if let Input::Wire(source) = input { Some(source) } else { None });
    wires.chain(&mut copy.results).for_each(|source| source.node += first);
    copy
}

fn reseed(node: &mut CheckedNode, added: u32) {
    if let Some(Input::Whole(seed)) = node.seed_slot().map(|slot| &mut node.inputs[slot]) {
        *seed = seed.wrapping_add(added);
    }
}

/// Replaces the value of a pasted Param or Input.
fn give(node: &mut CheckedNode, input: Input) {
    node.declared = node.is_param().then_some(node.outgoing[0].ty);
    let slot = node.slot("value");
    node.inputs[slot] = input;
}

pub(super) fn interface_of(graph: &Checked) -> Interface {
    let feeding = |wiring: Wiring| {
        let wires = graph
            .nodes
            .iter()
            .flatten()
            .flat_map(|node| node.wires().filter(move |&(slot, _)| node.field(slot).wiring == wiring));
        graph.upstream(wires.map(|(_, source)| source.node))
    };
    let (is_uniform, is_resampled) = (feeding(Wiring::Uniform), feeding(Wiring::Resampled));
    let mut taken: HashSet<String> =
        SUBGRAPH.fields.iter().map(|field| field.name).chain([BYPASS]).map(str::to_owned).collect();
    let inlets = graph.written().filter(|node| node.is_param() || node.is_input()).map(|node| {
        let wiring = match (is_uniform[node.index], is_resampled[node.index] && node.is_input()) {
            (true, _) => Wiring::Uniform,
            (false, true) => Wiring::Resampled,
            (false, false) => Wiring::Pulled,
        };
        Inlet::new(node, identifier(node.public_name(), &mut taken), wiring)
    });
    Interface { inlets: inlets.collect(), outlets: graph.outputs().map(Outlet::new).collect() }
}

/// A name that RON takes as a field's, and that no earlier field has in any letter case.
fn identifier(name: &str, taken: &mut HashSet<String>) -> String {
    let mut identifier = name.replace(|c: char| !c.is_alphabetic() && !c.is_ascii_digit(), "_");
    if !identifier.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        identifier.insert(0, '_');
    }
    while !taken.insert(identifier.to_ascii_lowercase()) {
        identifier += &format!("_{}", taken.len() - SUBGRAPH.fields.len());
    }
    identifier
}
