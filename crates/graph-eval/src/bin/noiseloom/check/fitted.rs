//! What `check` says of a number that tiling or the loop has rounded.

use graph_eval::Graph;
use graph_eval::internal::Fitted;
use serde_json::{Value, json};

/// A line for people and an object for programs.
pub fn describe_fitted(graph: &Graph, fitted: &Fitted) -> (String, Value) {
    let checked = graph.checked();
    let owner = &graph.document().nodes()[checked.owner(fitted.node)].name;
    let inner = checked.nodes[fitted.node].as_ref().map(|node| &node.name).filter(|&name| name != owner);
    let place = inner.map_or_else(|| format!("{owner:?}"), |inner| format!("{inner:?} in {owner:?}"));
    // Through text, so that 0.05 is not printed with a double's digits.
    let numbers =
        |numbers: &[f32]| Vec::from_iter(numbers.iter().map(|number| number.to_string().parse::<f64>().ok()));
    let object = json!({
        "node": owner,
        "inner_node": inner,
        "field": fitted.field,
        "given": numbers(&fitted.given),
        "fitted": numbers(&fitted.fitted),
    });
    (format!("{place}: {fitted}"), object)
}
