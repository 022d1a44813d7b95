//! Edits a graph that lies inside Subgraph nodes.

use graph_eval::authoring::edit::{Draft, change};
use graph_eval::authoring::values::{Link, Value};
use graph_eval::authoring::{Contents, NodeId};
use graph_eval::{Error, Graph};

use super::group::own_fields;
use super::{Edit, node_named};

/// `path` names the Subgraph nodes to go through, outermost first.
pub(super) fn apply(edit: &Edit, graph: &mut Graph, path: &[String]) -> Result<Vec<String>, Error> {
    let Some((name, rest)) = path.split_first() else { return edit.apply(graph) };
    let outer = node_named(graph, name)?;
    let (node, mut inner) = (outer.id(), outer.subgraph()?);
    if inner.place() != graph.place() {
        return Err(Error::Request(format!("{name:?} is another file. Embed a copy to change it here.")));
    }
    let added = apply(edit, &mut inner, rest)?;
    let (fields, ports) = (own_fields(graph, node), port_names(graph, node));
    change(graph, |draft| {
        draft.set_field(node, "graph", &Value::Other(Draft::of(&inner).bare_text().to_owned()))
    })?;
    follow_fields(graph, node, &fields)?;
    follow_ports(graph, node, &ports)?;
    Ok(added)
}

/// Empty while the subgraph cannot be read, or has no Output.
fn port_names(graph: &Graph, node: NodeId) -> Vec<String> {
    let terminals = Contents::of(graph).node(node).terminals();
    terminals.iter().filter_map(|terminal| Some(terminal.port?.name().to_owned())).collect()
}

/// What was given to an Input or Param follows it to a new name, and goes when it goes.
fn follow_fields(graph: &mut Graph, node: NodeId, before: &[String]) -> Result<(), Error> {
    if port_names(graph, node).is_empty() {
        return Ok(());
    }
    let after = own_fields(graph, node);
    for (slot, lost) in before.iter().enumerate().filter(|(_, field)| !after.contains(field)) {
        let Some(value) = Contents::of(graph).node(node).written(lost).cloned() else {
            continue;
        };
        change(graph, |draft| {
            draft.clear_field(node, lost)?;
            if after.len() == before.len() { draft.set_field(node, &after[slot], &value) } else { Ok(()) }
        })?;
    }
    Ok(())
}

/// Wires follow an Output to a new name.
fn follow_ports(graph: &mut Graph, node: NodeId, before: &[String]) -> Result<(), Error> {
    let (name, after) = (Contents::of(graph).node(node).name().to_owned(), port_names(graph, node));
    if after == before || after.len() != before.len() {
        return Ok(());
    }
    let follow = |link: &Link| {
        let port = before.iter().position(|port| link.node == name && link.port.as_ref() == Some(port))?;
        Some(Value::Link(Link { node: name.clone(), port: Some(after[port].clone()) }))
    };
    change(graph, |draft| draft.rewire(follow))
}
