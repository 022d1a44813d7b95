//! Works out what is known of a node's values from what is known of its inputs.

use crate::Type;
use crate::formula::Variable;
use crate::node_api::{Cells, CheckedNode, Input, Port, PortType, Seams, Signal, Source};

type Nodes = [Option<CheckedNode>];

/// A wire from an unknown node, or round a cycle, counts as a constant. `flat` has the other nodes as they are in
/// the plane.
pub(super) fn infer_signals(node: &mut CheckedNode, others: &Nodes, flat: &Nodes) {
    let signal = |input: &Input| match *input {
        Input::Wire(source) => signal_among(others, source),
        Input::Literal(literal) => Some(Signal::constant(literal.ty)),
        _ => None,
    };
    node.incoming =
        node.inputs.iter().map(|input| signal(input).unwrap_or(Signal::constant(Type::Float))).collect();

    let passed = node.wires().find(|&(slot, _)| node.is_bypassed && node.main_input() == Some(slot));
    if let Some((slot, source)) = passed {
        let origin = others[source.node].as_ref().and_then(|node| node.results.get(source.port).copied());
        let ports = node.ports().count();
        (node.results, node.outgoing) =
            (vec![origin.unwrap_or(source); ports], vec![node.incoming[slot]; ports]);
        return;
    }
    if node.interface.is_some() {
        node.outgoing = node.results.iter().filter_map(|&source| signal_among(others, source)).collect();
        return;
    }
    for (slot, source) in Vec::from_iter(node.wires().filter(|&(slot, _)| node.flattens(slot))) {
        node.incoming[slot] = signal_among(flat, source).unwrap_or(node.incoming[slot]);
    }
    node.outgoing = outgoing(node);
}

fn signal_among(nodes: &Nodes, source: Source) -> Option<Signal> {
    nodes[source.node].as_ref()?.outgoing.get(source.port).copied()
}

/// What its descriptor says of each output.
fn outgoing(node: &CheckedNode) -> Vec<Signal> {
    let descriptor = node.descriptor;
    let varies_with_position =
        node.reads_position() || node.incoming.iter().any(|signal| signal.varies_with_position);
    let reads_clock = descriptor.is_clock
        || node.reads(Variable::Time)
        || node.incoming.iter().any(|signal| signal.reads_clock);
    let signals = descriptor.outputs.iter().enumerate().map(|(index, port)| {
        let mut seams = Seams { port: index, ..node.seams_but("") };
        (descriptor.seams)(node, &mut seams);
        let ty = match port.ty {
            PortType::Fixed(ty) => ty,
            PortType::Like(fields) => node.widest(fields),
            PortType::Chosen(choose) => choose(node),
        };
        let normal_map = (descriptor.normal_map)(node).filter(|_| ty == Type::Vec3);
        let (cells, mean) = (cells_of(node, port), (descriptor.mean)(node, index));
        Signal { ty, varies_with_position, reads_clock, seams, normal_map, cells, mean }
    });
    signals.collect()
}

fn cells_of(node: &CheckedNode, port: &Port) -> Cells {
    let own = if port.is_of_cell { Cells::Fixed } else { Cells::None };
    match node.incoming.iter().map(|signal| signal.cells).fold(own, Cells::max) {
        Cells::Fixed if node.places_cells() => Cells::Seeded,
        cells => cells,
    }
}
