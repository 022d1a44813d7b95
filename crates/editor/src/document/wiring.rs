//! Edits that make and break wires.

use std::collections::{HashMap, HashSet};

use graph_eval::authoring::edit::change;
use graph_eval::authoring::values::{FieldValue, Link, Value};
use graph_eval::authoring::{Contents, NodeView};
use graph_eval::{Error, Graph};
use heck::ToTitleCase;

use super::{Addition, Join, Names, Slot, group, node_named, stem};

/// From a node to a Param that is made for it.
const PARAM_OFFSET: [f32; 2] = [-170.0, 0.0];

pub fn link_to(node: &str) -> Link {
    Link { node: node.to_owned(), port: None }
}

/// Why a wire from `source` to `reader` cannot be made, if it cannot.
pub fn cycle(graph: &Graph, source: &str, reader: &str) -> Option<String> {
    let contents = Contents::of(graph);
    let [from, to] = [contents.find(source)?.id(), contents.find(reader)?.id()];
    contents.depends_on([from], &[to]).then(|| match from == to {
        true => format!("That wire would make a cycle: {source:?} cannot read itself."),
        false => format!("That wire would make a cycle: {source:?} already depends on {reader:?}."),
    })
}

pub fn set(graph: &mut Graph, slot: &Slot, value: &Value) -> Result<(), Error> {
    let node = node_named(graph, &slot.node)?.id();
    if let Value::Link(link) = value
        && let Some(reason) = cycle(graph, &link.node, &slot.node)
    {
        return Err(Error::Request(reason));
    }
    change(graph, |draft| draft.set_field(node, &slot.field, value))
}

pub fn add(graph: &mut Graph, what: &Addition, at: [f32; 2], join: &Join) -> Result<Vec<String>, Error> {
    let (name, text) = match what {
        Addition::Kind(descriptor) => (words_of(descriptor.kind), format!("{}()", descriptor.kind)),
        Addition::Group(file) => {
            (stem(file), format!("Subgraph(file: {})", Value::Text(graph.place().way_to(file))))
        }
    };
    let name = Names::of(graph).claim(&name);
    change(graph, |draft| {
        draft.add_nodes(&[(name.clone(), text)])?;
        draft.place_nodes(&[(name.clone(), at)])
    })?;
    // A copy goes wherever the graph goes, and no later change to the library alters it.
    if matches!(what, Addition::Group(_)) {
        group::embed(graph, &name)?;
    }
    match join {
        Join::Nothing => {}
        Join::Reading(link) => set(graph, &entrance(graph, &name)?, &Value::Link(link.clone()))?,
        Join::Feeding(slot) => set(graph, slot, &Value::Link(link_to(&name)))?,
        Join::Between(slot) => insert(graph, &name, slot)?,
    }
    Ok(vec![name])
}

/// `NormalMap` as "normal map".
pub fn words_of(kind: &str) -> String {
    kind.to_title_case().to_lowercase()
}

/// Where a wire goes when it is given to a node as a whole.
fn entrance(graph: &Graph, name: &str) -> Result<Slot, Error> {
    let node = node_named(graph, name)?;
    let field = node.main_input().or_else(|| node.fields().find(|field| field.takes_wires()));
    field
        .map(|field| Slot::new(name, field.name()))
        .ok_or_else(|| Error::Request(format!("{name:?} takes no wire.")))
}

pub fn insert(graph: &mut Graph, name: &str, slot: &Slot) -> Result<(), Error> {
    if let Some(wire @ Value::Link(_)) = node_named(graph, &slot.node)?.written(&slot.field).cloned() {
        set(graph, &entrance(graph, name)?, &wire)?;
    }
    set(graph, slot, &Value::Link(link_to(name)))
}

/// The wire that brings a node the picture that it works on.
pub fn main_wire(node: NodeView<'_>) -> Option<&Link> {
    node.main_input()?.link()
}

pub fn remove(graph: &mut Graph, names: &[String]) -> Result<(), Error> {
    let doomed: HashSet<&str> = names.iter().map(String::as_str).collect();
    change(graph, |draft| draft.remove_nodes(|name| doomed.contains(name)))
}

pub fn dissolve(graph: &mut Graph, names: &[String]) -> Result<(), Error> {
    let doomed: HashSet<&str> = names.iter().map(String::as_str).collect();
    let mut passed: HashMap<String, Link> = HashMap::new();
    for node in Contents::of(graph).nodes_in_flow_order().filter(|node| doomed.contains(node.name())) {
        if let Some(link) = main_wire(node) {
            passed.insert(node.name().to_owned(), passed.get(&link.node).unwrap_or(link).clone());
        }
    }
    change(graph, |draft| draft.rewire(|link| passed.get(&link.node).cloned().map(Value::Link)))?;
    remove(graph, names)
}

pub fn expose(graph: &mut Graph, slot: &Slot) -> Result<(), Error> {
    let node = node_named(graph, &slot.node)?;
    let field = node.field(&slot.field).filter(|field| field.takes_wires());
    let Some((field, FieldValue::Literal(literal))) = field.map(|field| (field.spec(), field.value())) else {
        return Err(Error::Request("Only a number, a vector or a colour can become a Param.".to_owned()));
    };
    let [min, max] = field.range.map(Value::number);
    let text =
        format!("Param(value: {}, min: {min}, max: {max})", Value::of_type(literal.ty, literal.components));
    let name = Names::of(graph).claim(field.name);
    let at = node.position().map(|[x, y]| [x + PARAM_OFFSET[0], y + PARAM_OFFSET[1]]);
    change(graph, |draft| {
        draft.add_nodes(&[(name.clone(), text)])?;
        draft.place_nodes(at.map(|at| (name.clone(), at)).as_slice())
    })?;
    set(graph, slot, &Value::Link(link_to(&name)))
}
