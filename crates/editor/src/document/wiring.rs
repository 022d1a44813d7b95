//! Edits that make and break wires.

use std::collections::{HashMap, HashSet};

use graph_eval::internal::{Descriptor, Input, Link, Value, Wiring};
use graph_eval::{Error, Graph};
use heck::ToTitleCase;

use super::{Join, Names, Slot, index_of};

/// From a node to a Param that is made for it.
const PARAM_OFFSET: [f32; 2] = [-170.0, 0.0];
/// The room that a Param takes on the canvas.
const PARAM_ROOM: [f32; 2] = [130.0, 100.0];

pub fn link_to(node: &str) -> Link {
    Link { node: node.to_owned(), port: None }
}

/// Why a wire from `source` to `reader` cannot be made, if it cannot.
pub fn cycle(graph: &Graph, source: &str, reader: &str) -> Option<String> {
    let [from, to] = [graph.document().find(source)?, graph.document().find(reader)?];
    graph.checked().upstream([from])[to].then(|| match from == to {
        true => format!("That wire would make a cycle: {source:?} cannot read itself."),
        false => format!("That wire would make a cycle: {source:?} already depends on {reader:?}."),
    })
}

pub fn set(graph: &mut Graph, slot: &Slot, value: &Value) -> Result<(), Error> {
    let node = index_of(graph, &slot.node)?;
    if let Value::Link(link) = value
        && let Some(reason) = cycle(graph, &link.node, &slot.node)
    {
        return Err(Error::Request(reason));
    }
    graph.edit(|document| document.set_field(node, &slot.field, value))
}

pub fn add(
    graph: &mut Graph,
    descriptor: &Descriptor,
    at: [f32; 2],
    join: &Join,
) -> Result<Vec<String>, Error> {
    let name = Names::of(graph).claim(&words_of(descriptor.kind));
    graph.edit(|document| {
        document.add_nodes(&[(name.clone(), format!("{}()", descriptor.kind))])?;
        document.place_nodes(&[(name.clone(), at)])
    })?;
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
    let node = graph.checked().nodes[index_of(graph, name)?].as_ref();
    let field = node.and_then(|node| {
        let slot =
            node.main_input().or_else(|| node.fields().position(|field| field.wiring != Wiring::Never))?;
        Some(node.field(slot).name)
    });
    field
        .map(|field| Slot::new(name, field))
        .ok_or_else(|| Error::Request(format!("{name:?} takes no wire.")))
}

pub fn insert(graph: &mut Graph, name: &str, slot: &Slot) -> Result<(), Error> {
    let reader = &graph.document().nodes()[index_of(graph, &slot.node)?];
    if let Some(wire @ Value::Link(_)) = reader.field(&slot.field).map(|field| field.value.clone()) {
        set(graph, &entrance(graph, name)?, &wire)?;
    }
    set(graph, slot, &Value::Link(link_to(name)))
}

/// The wire that brings a node the picture that it works on.
pub fn main_wire(graph: &Graph, node: usize) -> Option<&Link> {
    let checked = graph.checked().nodes[node].as_ref()?;
    let main = checked.field(checked.main_input()?).name;
    graph.document().nodes()[node]
        .links()
        .find(|(field, _)| field.eq_ignore_ascii_case(main))
        .map(|(_, link)| link)
}

pub fn remove(graph: &mut Graph, names: &[String]) -> Result<(), Error> {
    let doomed: HashSet<&str> = names.iter().map(String::as_str).collect();
    graph.edit(|document| document.remove_nodes(|name| doomed.contains(name)))
}

pub fn dissolve(graph: &mut Graph, names: &[String]) -> Result<(), Error> {
    let doomed: HashSet<&str> = names.iter().map(String::as_str).collect();
    let mut passed: HashMap<String, Link> = HashMap::new();
    for &index in &graph.checked().order {
        if let Some(node) =
            graph.document().nodes().get(index).filter(|node| doomed.contains(node.name.as_str()))
            && let Some(link) = main_wire(graph, index)
        {
            passed.insert(node.name.clone(), passed.get(&link.node).unwrap_or(link).clone());
        }
    }
    graph.edit(|document| document.rewire(|link| passed.get(&link.node).cloned().map(Value::Link)))?;
    remove(graph, names)
}

pub fn expose(graph: &mut Graph, slot: &Slot) -> Result<(), Error> {
    let node = graph.checked().nodes[index_of(graph, &slot.node)?].as_ref();
    let given =
        node.and_then(|node| node.find_field(&slot.field).ok().map(|at| (node.field(at), &node.inputs[at])));
    let Some((field, Input::Literal(literal))) = given.filter(|(field, _)| field.wiring != Wiring::Never)
    else {
        return Err(Error::Request("Only a number, a vector or a colour can become a Param.".to_owned()));
    };
    let [min, max] = field.range.map(Value::number);
    let text =
        format!("Param(value: {}, min: {min}, max: {max})", Value::of_type(literal.ty, literal.components));
    let name = Names::of(graph).claim(field.name);
    let at = graph
        .document()
        .position(&slot.node)
        .map(|[x, y]| free_place(graph, [x + PARAM_OFFSET[0], y + PARAM_OFFSET[1]]));
    graph.edit(|document| {
        document.add_nodes(&[(name.clone(), text)])?;
        document.place_nodes(at.map(|at| (name.clone(), at)).as_slice())
    })?;
    set(graph, slot, &Value::Link(link_to(&name)))
}

/// The first place at or above this one where a Param would start on no other node.
fn free_place(graph: &Graph, [x, mut y]: [f32; 2]) -> [f32; 2] {
    let document = graph.document();
    let column = document.nodes().iter().filter_map(|node| document.position(&node.name));
    let mut tops: Vec<f32> =
        column.filter(|other| (other[0] - x).abs() < PARAM_ROOM[0]).map(|other| other[1]).collect();
    tops.sort_by(|a, b| b.total_cmp(a));
    for top in tops {
        // Other nodes are over twice as tall as a Param.
        if y > top - PARAM_ROOM[1] && y < top + 2.4 * PARAM_ROOM[1] {
            y = top - PARAM_ROOM[1];
        }
    }
    [x, y]
}
