//! What `check` says of a graph's bakes.

use graph_eval::Graph;
use graph_eval::internal::{BakeReport, BakeSummary};
use indicatif::HumanBytes;
use serde_json::{Value, json};

/// Lines for people, and an object for each bake.
pub fn describe_bakes(graph: &Graph, report: &BakeReport) -> (Vec<String>, Vec<Value>) {
    let (mut lines, objects): (Vec<String>, _) =
        report.bakes.iter().map(|bake| describe(graph, bake)).unzip();
    if !lines.is_empty() {
        lines.push(format!("the bakes take about {} at once", HumanBytes(report.peak_bytes)));
    }
    (lines, objects)
}

fn describe(graph: &Graph, bake: &BakeSummary) -> (String, Value) {
    let name = |node: usize| graph.document().nodes()[node].name.as_str();
    let (BakeSummary { size: [width, height], bytes, .. }, sharer) = (bake, bake.shared_by.map(name));
    let remarks = [
        Some(format!("{width} x {height}, {}", HumanBytes(*bytes))),
        bake.is_endless.then(|| "endless".to_owned()),
        bake.is_animated.then(|| "made anew for each frame".to_owned()),
        sharer.map(|node| format!("the layers, stamps or variants of {node:?} share this one bake")),
    ];
    let port = bake.port.as_ref().map(|port| format!(" ({port})")).unwrap_or_default();
    let line = format!(
        "bake {:?}{port}: {}",
        name(bake.node),
        Vec::from_iter(remarks.into_iter().flatten()).join("; ")
    );
    let object = json!({
        "node": name(bake.node),
        "port": bake.port,
        "size": bake.size,
        "bytes": bytes,
        "endless": bake.is_endless,
        "animated": bake.is_animated,
        "shared_by": sharer,
    });
    (line, object)
}
