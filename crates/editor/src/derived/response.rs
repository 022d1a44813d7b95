use std::sync::Arc;

use graph_eval::Graph;
use graph_eval::authoring::edit::change;
use graph_eval::authoring::{Contents, NodeView, Scope};

use super::Values;

const STEPS: usize = 128;

/// What a node alone makes of the values from 0 to 1, so that ramps and curves are drawn as they really act.
/// It is one node with no noise, and quick enough for the UI thread.
pub fn response_curve(node: NodeView) -> Option<Values> {
    let (alone, input) = (node.text_without_wires(), node.main_input()?.name());
    let mut probe = Graph::parse(&format!(r#"(nodes: {{"node": {alone}, "x": Position()}})"#)).ok()?;
    probe.set(&format!("node.{input}"), r#"Link("x")"#).ok()?;
    let port = Contents::of(&probe).find("node")?.first_port().id();
    change(&mut probe, |draft| draft.set_bypassed(&[port.node()], false)).ok()?;

    let program = Scope::root(&Arc::new(probe)).subject(port).compile(1).ok()?;
    let (ty, steps) = (program.value_type(), (0..=STEPS).map(|step| step as f32 / STEPS as f32));
    let mut numbers = vec![0.0; (STEPS + 1) * ty.components()];
    program.sample_batch(&[&steps.collect::<Vec<_>>()], 0.0, &mut numbers);
    Some(Values { ty, size: [STEPS + 1, 1], numbers })
}
