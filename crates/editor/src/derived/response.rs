use graph_eval::Graph;
use graph_eval::internal::Source;

use super::Values;

const STEPS: usize = 128;

/// What a node alone makes of the values from 0 to 1, so that ramps and curves are drawn as they really act.
/// It is one node with no noise, and quick enough for the UI thread.
pub fn response_curve(graph: &Graph, node: usize) -> Option<Values> {
    let checked = graph.checked().nodes[node].as_ref()?;
    let alone = graph.document().node_text(node, |_| None);
    let mut probe = Graph::parse(&format!(r#"(nodes: {{"node": {alone}, "x": Position()}})"#)).ok()?;
    probe.set(&format!("node.{}", checked.field(checked.main_input()?).name), r#"Link("x")"#).ok()?;
    probe.edit(|document| document.clear_field(&[0], graph_eval::internal::BYPASS)).ok()?;

    let program = probe.compile_source(Source { node: 0, port: 0 }, [1, 1]).ok()?;
    let (ty, steps) = (program.value_type(), (0..=STEPS).map(|step| step as f32 / STEPS as f32));
    let mut numbers = vec![0.0; (STEPS + 1) * ty.components()];
    program.sample_batch(&[&steps.collect::<Vec<_>>()], 0.0, &mut numbers);
    Some(Values { ty, size: [STEPS + 1, 1], numbers })
}
