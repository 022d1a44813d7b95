//! Edits a graph that lies inside Subgraph nodes.

use graph_eval::internal::{Link, Value};
use graph_eval::{Error, Graph};

use super::group::own_fields;
use super::{Edit, index_of};

/// `path` names the Subgraph nodes to go through, outermost first.
pub(super) fn apply(edit: &Edit, graph: &mut Graph, path: &[String]) -> Result<Vec<String>, Error> {
    let Some((name, rest)) = path.split_first() else { return edit.apply(graph) };
    let node = index_of(graph, name)?;
    let mut inner = graph.subgraph(node)?;
    if inner.place() != graph.place() {
        return Err(Error::Request(format!("{name:?} is another file. Embed a copy to change it here.")));
    }
    let added = apply(edit, &mut inner, rest)?;
    let (fields, ports) = (own_fields(graph, node), port_names(graph, node));
    graph.edit(|document| {
        document.set_field(node, "graph", &Value::Other(inner.document().bare_text().to_owned()))
    })?;
    follow_fields(graph, node, &fields)?;
    follow_ports(graph, node, &ports)?;
    Ok(added)
}

fn port_names(graph: &Graph, node: usize) -> Vec<String> {
    let pasted = graph.checked().nodes[node].iter().filter(|node| node.first_pasted.is_some());
    pasted.flat_map(|node| node.ports()).map(|port| port.name.to_owned()).collect()
}

/// What was given to an Input or Param follows it to a new name, and goes when it goes.
fn follow_fields(graph: &mut Graph, node: usize, before: &[String]) -> Result<(), Error> {
    if port_names(graph, node).is_empty() {
        return Ok(());
    }
    let after = own_fields(graph, node);
    for (slot, lost) in before.iter().enumerate().filter(|(_, field)| !after.contains(field)) {
        let Some(value) = graph.document().nodes()[node].field(lost).map(|field| field.value.clone()) else {
            continue;
        };
        graph.edit(|document| {
            document.clear_field(&[node], lost)?;
            if after.len() == before.len() { document.set_field(node, &after[slot], &value) } else { Ok(()) }
        })?;
    }
    Ok(())
}

/// Wires follow an Output to a new name.
fn follow_ports(graph: &mut Graph, node: usize, before: &[String]) -> Result<(), Error> {
    let (name, after) = (graph.document().nodes()[node].name.clone(), port_names(graph, node));
    if after == before || after.len() != before.len() {
        return Ok(());
    }
    let follow = |link: &Link| {
        let port = before.iter().position(|port| link.node == name && link.port.as_ref() == Some(port))?;
        Some(Value::Link(Link { node: name.clone(), port: Some(after[port].clone()) }))
    };
    graph.edit(|document| document.rewire(follow))
}
