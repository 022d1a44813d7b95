use std::sync::Arc;

use eframe::egui::Rangef;
use graph_eval::authoring::edit::change;
use graph_eval::authoring::{Contents, NodeView, Scope};
use graph_eval::{Graph, Program};

const STEPS: usize = 128;

/// What a node alone makes of a value, so that ramps and curves are drawn as they really act.
#[derive(Clone)]
pub struct Response(Arc<Program>);

/// It is one node with no noise, and quick enough for the UI thread.
pub fn response_curve(node: NodeView) -> Option<Response> {
    let (alone, input) = (node.text_without_wires(), node.main_input()?.name());
    let mut probe = Graph::parse(&format!(r#"(nodes: {{"node": {alone}, "x": Position()}})"#)).ok()?;
    probe.set(&format!("node.{input}"), r#"Link("x")"#).ok()?;
    let port = Contents::of(&probe).find("node")?.first_port().id();
    change(&mut probe, |draft| draft.set_bypassed(&[port.node()], false)).ok()?;
    Some(Response(Arc::new(Scope::root(&Arc::new(probe)).subject(port).compile(1).ok()?)))
}

impl Response {
    pub fn at(&self, value: f32) -> [f32; 4] {
        self.0.sample([value, 0.0, 0.0], 0.0)
    }

    /// Evenly spaced values with both ends, and what becomes of each.
    pub fn over(&self, range: Rangef) -> impl Iterator<Item = (f32, [f32; 4])> {
        let values = (0..=STEPS).map(move |step| range.min + range.span() * step as f32 / STEPS as f32);
        values.map(|value| (value, self.at(value)))
    }
}
