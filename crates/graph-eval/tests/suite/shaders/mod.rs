//! Exports in languages other than WGSL.

mod command_line;
mod engines;
mod functions;
mod languages;
mod limits;
mod manual;
mod names;
pub mod pictures;
mod probe;
mod rust;
pub mod tools;
mod uniforms;

use graph_eval::Graph;
use graph_eval::shader::{Options, Target};

fn export(graph: &Graph, target: Target, prefix: &str) -> String {
    graph.export(target, &Options::new(prefix)).unwrap_or_else(|error| panic!("{error}\n{}", graph.text()))
}

/// A Param and an output of every type, a subgraph, and time.
fn every_type() -> Graph {
    Graph::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/every-type.ron")).unwrap()
}
