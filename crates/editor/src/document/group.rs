//! Edits that move nodes into and out of subgraphs. None of them changes the picture.

use std::collections::{HashMap, HashSet};

use graph_eval::internal::{CheckedNode, Document, Input, Link, Value};
use graph_eval::{Error, Graph, Type};

use super::clipboard::{blank, copy_notes, corner, transplant};
use super::wiring::{link_to, remove};
use super::{Names, index_of, indices_of};

/// From the grouped nodes to their Inputs and Outputs, and from one of those to the next.
const STEP: [f32; 2] = [200.0, 180.0];

pub(super) fn group(graph: &mut Graph, names: &[String]) -> Result<Vec<String>, Error> {
    let is_interface = |node: &CheckedNode| node.is_output() || node.is_param() || node.is_input();
    let mut members = indices_of(graph, names);
    members.retain(|&node| !graph.checked().nodes[node].as_ref().is_some_and(is_interface));
    let outer = graph.document().clone();
    let grouped: Vec<String> = members.iter().map(|&node| outer.nodes()[node].name.clone()).collect();
    let is_member: HashSet<&str> = grouped.iter().map(String::as_str).collect();
    let Some(&last) = graph.checked().order.iter().rfind(|node| members.binary_search(node).is_ok()) else {
        return Err(Error::Request(
            "Select some nodes to group. Params, Inputs and Outputs stay outside.".to_owned(),
        ));
    };

    let crossing = |into_group: bool| {
        let readers =
            outer.nodes().iter().filter(|node| is_member.contains(node.name.as_str()) == into_group);
        let links = readers.flat_map(|node| node.links().map(|(_, link)| link.clone()));
        let mut seen = HashSet::new();
        links
            .filter(|link| is_member.contains(link.node.as_str()) != into_group && seen.insert(link.clone()))
            .collect()
    };
    let (incoming, mut outgoing): (Vec<Link>, Vec<Link>) = (crossing(true), crossing(false));
    let feeding = graph.checked().upstream(incoming.iter().filter_map(|link| outer.find(&link.node)));
    if members.iter().any(|&node| feeding[node]) {
        let reason = "That group would make a cycle, because a wire leaves it and comes back. Select what lies between too.";
        return Err(Error::Request(reason.to_owned()));
    }
    if outgoing.is_empty() {
        outgoing.push(link_to(&outer.nodes()[last].name));
    }

    let (inner, outputs) = enclose(&outer, &members, &incoming, &outgoing)?;
    let name = Names::of(graph).claim("group");
    graph.edit(|document| {
        document.remove_comments_around(&members)?;
        let text = inner.bare_text().replace('\n', "\n    ");
        document.add_nodes(&[(name.clone(), format!("Subgraph(\n    graph: {text},\n)"))])?;
        document.place_nodes(&[(name.clone(), corner(&outer, &members))])?;
        let port =
            |link: &Link| outgoing.iter().position(|other| other == link).map(|at| outputs[at].clone());
        document.rewire(|link| Some(Value::Link(Link { node: name.clone(), port: Some(port(link)?) })))
    })?;
    remove(graph, &grouped)?;

    let node = index_of(graph, &name)?;
    let fields = own_fields(graph, node);
    let wires = fields.iter().zip(incoming).map(|(field, link)| (node, field.as_str(), Value::Link(link)));
    graph.edit(|document| document.set_fields(&wires.collect::<Vec<_>>()))?;
    Ok(vec![name])
}

/// A graph of the members, with an Input for each incoming wire and an Output for each outgoing one.
fn enclose(
    outer: &Document,
    members: &[usize],
    incoming: &[Link],
    outgoing: &[Link],
) -> Result<(Document, Vec<String>), Error> {
    let member_names = || members.iter().map(|&node| outer.nodes()[node].name.as_str());
    let mut names = Names::taking(member_names());
    let inputs: Vec<String> = incoming.iter().map(|link| names.claim(&link.node)).collect();
    let output_name = |link: &Link| match outgoing {
        [_] => "value".to_owned(),
        _ => format!("{} {}", link.node, link.port.as_deref().unwrap_or("value")),
    };
    let outputs: Vec<String> = outgoing.iter().map(|link| names.claim(&output_name(link))).collect();

    let mut inner = blank();
    inner.add_nodes(&inputs.iter().map(|name| (name.clone(), "Input()".to_owned())).collect::<Vec<_>>())?;
    let input = |link: &Link| {
        incoming.iter().position(|other| other == link).map(|at| Value::Link(link_to(&inputs[at])))
    };
    let [left, top] = corner(outer, members);
    transplant(outer, members, &mut inner, &mut Names::default(), [-left, -top], input)?;
    let texts = outgoing.iter().map(|link| format!("Output(value: {})", Value::Link(link.clone())));
    inner.add_nodes(&outputs.iter().cloned().zip(texts).collect::<Vec<_>>())?;

    let right = member_names().filter_map(|name| inner.position(name)).map(|[x, _]| x).fold(0.0, f32::max);
    let column = |names: &[String], x: f32| -> Vec<_> {
        names.iter().enumerate().map(|(row, name)| (name.clone(), [x, row as f32 * STEP[1]])).collect()
    };
    inner.place_nodes(&[column(&inputs, -STEP[0]), column(&outputs, right + STEP[0])].concat())?;
    Ok((inner, outputs))
}

/// The fields that a Subgraph node has for its Params and Inputs, in their order.
pub(super) fn own_fields(graph: &Graph, node: usize) -> Vec<String> {
    let fields =
        graph.checked().nodes[node].iter().flat_map(|node| node.fields().skip(node.descriptor.fields.len()));
    fields.map(|field| field.name.to_owned()).collect()
}

pub(super) fn ungroup(graph: &mut Graph, name: &str) -> Result<Vec<String>, Error> {
    let node = index_of(graph, name)?;
    let mut inner = self_contained(graph, node)?;
    inner.checked().require(inner.document(), 0..inner.document().nodes().len())?;
    // Such as a note that cannot be read, and so cannot be taken along.
    if let Some(problem) = inner.known_problems().iter().find(|problem| problem.node.is_none()) {
        return Err(Error::Invalid(vec![problem.clone()]));
    }
    let owner = graph.checked().nodes[node].clone().filter(|owner| !owner.is_bypassed);
    let Some((first, owner)) = owner.and_then(|owner| Some((owner.first_pasted?, owner))) else {
        return Err(Error::Request(
            "A subgraph that is bypassed or has no Output cannot be ungrouped.".to_owned(),
        ));
    };

    // Params, Inputs and Outputs go. Each gives way to a wire from outside, or to what it held.
    let (mut fields, mut given, mut held) =
        (own_fields(graph, node).into_iter(), HashMap::new(), HashMap::new());
    for port in
        inner.checked().written().filter(|port| port.is_param() || port.is_input() || port.is_output())
    {
        let field = if port.is_output() { None } else { fields.next() };
        let from_outside = field.and_then(|field| graph.document().nodes()[node].field(&field));
        let Some(pasted) = &graph.checked().nodes[first + port.index] else { continue };
        let (ty, arriving) = (pasted.outgoing[0].ty, pasted.incoming[0].ty);
        let written =
            from_outside.or(inner.document().nodes()[port.index].field("value")).map(|field| &field.value);
        match (&pasted.inputs[0], written) {
            (Input::Literal(literal), _) if arriving == ty => {
                drop(held.insert(port.name.clone(), Value::of_type(ty, literal.components)))
            }
            (Input::Literal(literal), _) if arriving == Type::Float && ty != Type::Color => {
                held.insert(port.name.clone(), Value::of_type(ty, [literal.components[0]; 4]));
            }
            (_, Some(wire)) if arriving == ty && from_outside.is_some() => {
                drop(given.insert(port.name.clone(), wire.clone()))
            }
            (_, Some(wire)) if arriving == ty => drop(held.insert(port.name.clone(), wire.clone())),
            _ => {
                return Err(Error::Request(format!(
                    "{:?} turns a {arriving:?} into a {ty:?}, which ungrouping would lose.",
                    port.name
                )));
            }
        }
    }
    let results: Vec<Link> = inner.checked().outputs().map(|output| link_to(&output.name)).collect();
    let resolve = |link: &Link| {
        let chain = std::iter::successors(Some(Value::Link(link.clone())), |value| match value {
            Value::Link(link) => held.get(&link.node).cloned(),
            _ => None,
        });
        chain.last()
    };
    inner.edit(|document| document.rewire(resolve))?;

    let inner = inner.document();
    let is_kept = |name: &String| !held.contains_key(name) && !given.contains_key(name);
    let kept: Vec<usize> =
        (0..inner.nodes().len()).filter(|&node| is_kept(&inner.nodes()[node].name)).collect();
    let ([x, y], [left, top]) = (graph.document().position(name).unwrap_or_default(), corner(inner, &kept));
    let (mut names, mut added) = (Names::of(graph), Vec::new());
    let shift = [x - left, y - top];
    graph.edit(|document| {
        added = transplant(inner, &kept, document, &mut names, shift, |link| given.get(&link.node).cloned())?;
        copy_notes(inner, document, shift)?;
        let heir = added.first().and_then(|first| document.find(first)).unwrap_or(node);
        gather_comments(document, node, &inner.comments_apart_from(&kept), heir)?;
        document.rewire(|link| {
            let named = |port: &String| owner.ports().position(|own| own.name.eq_ignore_ascii_case(port));
            let port = link.port.as_ref().map_or(Some(0), named).filter(|_| link.node == name)?;
            let result = resolve(&results[port])?;
            let Value::Link(Link { node, port }) = &result else { return Some(result) };
            let kept = kept.iter().position(|&kept| inner.nodes()[kept].name == *node);
            kept.map(|at| Value::Link(Link { node: added[at].clone(), port: port.clone() }))
                .or(given.get(node).cloned())
        })
    })?;
    remove(graph, &[name.to_owned()])?;
    Ok(added)
}

/// Puts the comments that would go with a Subgraph node, and `inner` ones from its graph, above the node `heir`.
fn gather_comments(document: &mut Document, node: usize, inner: &[&str], heir: usize) -> Result<(), Error> {
    let before = document.clone();
    document.remove_comments_around(&[node])?;
    document.add_comments_above(heir, &[&before.comments_of(node, "graph"), inner].concat())
}

pub(super) fn embed(graph: &mut Graph, name: &str) -> Result<(), Error> {
    let node = index_of(graph, name)?;
    let mut inner = self_contained(graph, node)?.document().clone();
    // Written anew, a note's text is on one line, where indenting cannot change it.
    let long_notes: Vec<_> = inner.notes().iter().filter(|note| note.text.contains('\n')).cloned().collect();
    inner.set_notes(&long_notes)?;
    let text = inner.inline_text().replace('\n', "\n        ");
    graph.edit(|document| {
        document
            .clear_field(&[node], "file")
            .and_then(|()| document.set_field(node, "graph", &Value::Other(text)))
    })
}

/// A node's subgraph, with no path that would change its meaning in the node's own graph.
fn self_contained(graph: &Graph, node: usize) -> Result<Graph, Error> {
    let inner = graph.subgraph(node)?;
    if inner.place() == graph.place() { Ok(inner) } else { inner.moved_to(None) }
}
