//! Edits that move nodes into and out of subgraphs. None of them changes the picture.

use std::collections::{HashMap, HashSet};

use graph_eval::authoring::edit::{Draft, change};
use graph_eval::authoring::kinds::{Role, SUBGRAPH};
use graph_eval::authoring::values::{FieldValue, Link, Value};
use graph_eval::authoring::{Contents, NodeId, NodeView, PortView, Terminal};
use graph_eval::{Error, Graph, Type};

use super::clipboard::{copy_notes, corner, transplant};
use super::wiring::{link_to, remove};
use super::{Names, node_named, nodes_named};

/// From the grouped nodes to their Inputs and Outputs, and from one of those to the next.
const STEP: [f32; 2] = [200.0, 180.0];

pub(super) fn group(graph: &mut Graph, names: &[String]) -> Result<Vec<String>, Error> {
    let contents = Contents::of(graph);
    let mut members = nodes_named(graph, names);
    members.retain(|&node| !matches!(contents.node(node).role(), Role::Param | Role::Input | Role::Output));
    let grouped: Vec<String> = members.iter().map(|&node| contents.node(node).name().to_owned()).collect();
    let is_member: HashSet<&str> = grouped.iter().map(String::as_str).collect();
    let Some(last) = contents.nodes_in_flow_order().rfind(|node| members.binary_search(&node.id()).is_ok())
    else {
        return Err(Error::Request(
            "Select some nodes to group. Params, Inputs and Outputs stay outside.".to_owned(),
        ));
    };

    let crossing = |into_group: bool| {
        let readers = contents.nodes().filter(|node| is_member.contains(node.name()) == into_group);
        let links = readers.flat_map(|node| node.links().map(|(_, link)| link.clone()));
        let mut seen = HashSet::new();
        links
            .filter(|link| is_member.contains(link.node.as_str()) != into_group && seen.insert(link.clone()))
            .collect()
    };
    let (incoming, mut outgoing): (Vec<Link>, Vec<Link>) = (crossing(true), crossing(false));
    let feeders = incoming.iter().filter_map(|link| contents.find(&link.node)).map(NodeView::id);
    if contents.depends_on(feeders, &members) {
        let reason = "That group would make a cycle, because a wire leaves it and comes back. Select what lies between too.";
        return Err(Error::Request(reason.to_owned()));
    }
    if outgoing.is_empty() {
        outgoing.push(link_to(last.name()));
    }

    let outer = Draft::of(graph);
    let (inner, outputs) = enclose(contents, &outer, &members, &incoming, &outgoing)?;
    let name = Names::of(graph).claim("group");
    change(graph, |draft| {
        draft.remove_comments_around(&members)?;
        let text = inner.bare_text().replace('\n', "\n    ");
        draft.add_nodes(&[(name.clone(), format!("Subgraph(\n    graph: {text},\n)"))])?;
        draft.place_nodes(&[(name.clone(), corner(&outer, &members))])?;
        let port =
            |link: &Link| outgoing.iter().position(|other| other == link).map(|at| outputs[at].clone());
        draft.rewire(|link| Some(Value::Link(Link { node: name.clone(), port: Some(port(link)?) })))
    })?;
    remove(graph, &grouped)?;

    let node = node_named(graph, &name)?.id();
    let fields = own_fields(graph, node);
    let wires = fields.iter().zip(incoming).map(|(field, link)| (field.as_str(), Value::Link(link)));
    change(graph, |draft| draft.set_fields(node, wires))?;
    Ok(vec![name])
}

/// An Input that has the wire's type even with nothing given, since a Formula may rely on that.
fn input_for(contents: Contents, link: &Link) -> String {
    let is_meant =
        |port: &PortView| link.port.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(port.name()));
    match contents.find(&link.node).and_then(|node| node.ports().find(is_meant)).map(PortView::value_type) {
        None | Some(Type::Float) => "Input()".to_owned(),
        Some(Type::Color) => r##"Input(value: "#808080")"##.to_owned(),
        Some(ty) => format!("Input(value: {})", Value::of_type(ty, [0.5; 4])),
    }
}

/// A graph of the members, with an Input for each incoming wire and an Output for each outgoing one.
fn enclose(
    contents: Contents,
    outer: &Draft,
    members: &[NodeId],
    incoming: &[Link],
    outgoing: &[Link],
) -> Result<(Draft, Vec<String>), Error> {
    let member_names = || members.iter().map(|&node| outer.name(node));
    let mut names = Names::taking(member_names());
    let inputs: Vec<String> = incoming.iter().map(|link| names.claim(&link.node)).collect();
    let output_name = |link: &Link| match outgoing {
        [_] => "value".to_owned(),
        _ => format!("{} {}", link.node, link.port.as_deref().unwrap_or("value")),
    };
    let outputs: Vec<String> = outgoing.iter().map(|link| names.claim(&output_name(link))).collect();

    let mut inner = Draft::blank();
    let texts = incoming.iter().map(|link| input_for(contents, link));
    inner.add_nodes(&inputs.iter().cloned().zip(texts).collect::<Vec<_>>())?;
    let input = |link: &Link| {
        incoming.iter().position(|other| other == link).map(|at| Value::Link(link_to(&inputs[at])))
    };
    let [left, top] = corner(outer, members);
    transplant(outer, members, &mut inner, &mut Names::default(), [-left, -top], input)?;
    let texts = outgoing.iter().map(|link| format!("Output(value: {})", Value::Link(link.clone())));
    inner.add_nodes(&outputs.iter().cloned().zip(texts).collect::<Vec<_>>())?;

    let right = member_names()
        .filter_map(|name| inner.position(inner.find(name)?))
        .map(|[x, _]| x)
        .fold(0.0, f32::max);
    let column = |names: &[String], x: f32| -> Vec<_> {
        names.iter().enumerate().map(|(row, name)| (name.clone(), [x, row as f32 * STEP[1]])).collect()
    };
    inner.place_nodes(&[column(&inputs, -STEP[0]), column(&outputs, right + STEP[0])].concat())?;
    Ok((inner, outputs))
}

/// The fields that a Subgraph node has for its Params and Inputs, in their order.
pub(super) fn own_fields(graph: &Graph, node: NodeId) -> Vec<String> {
    let terminals = Contents::of(graph).node(node).terminals();
    terminals.iter().filter_map(|terminal| Some(terminal.field?.name().to_owned())).collect()
}

pub(super) fn ungroup(graph: &mut Graph, name: &str) -> Result<Vec<String>, Error> {
    let owner = node_named(graph, name)?;
    let (node, terminals) = (owner.id(), owner.terminals());
    let mut inner = self_contained(graph, node)?;
    let inside = Contents::of(&inner);
    inside.require_sound()?;
    // Such as a note that cannot be read, and so cannot be taken along.
    if let Some(problem) = inner.known_problems().iter().find(|problem| problem.node.is_none()) {
        return Err(Error::Invalid(vec![problem.clone()]));
    }
    if owner.is_bypassed() || terminals.is_empty() {
        return Err(Error::Request(
            "A subgraph that is bypassed or has no Output cannot be ungrouped.".to_owned(),
        ));
    }

    let Replacements { given, held } = Replacements::of(&terminals, inside)?;
    let result = |terminal: &Terminal| {
        Some((terminal.port?.name().to_owned(), link_to(inside.node(terminal.inner).name())))
    };
    let results: Vec<(String, Link)> = terminals.iter().filter_map(result).collect();
    let resolve = |link: &Link| {
        let chain = std::iter::successors(Some(Value::Link(link.clone())), |value| match value {
            Value::Link(link) => held.get(&link.node).cloned(),
            _ => None,
        });
        chain.last()
    };
    let seeds = added_seeds(owner, inside)?;
    change(&mut inner, |draft| {
        seeds.iter().try_for_each(|(node, seed)| draft.set_field(*node, "seed", seed))?;
        draft.rewire(resolve)
    })?;

    let inner = &Draft::of(&inner);
    let is_kept = |name: &str| !held.contains_key(name) && !given.contains_key(name);
    let kept: Vec<NodeId> = inner.nodes().filter(|&node| is_kept(inner.name(node))).collect();
    let ([x, y], [left, top]) = (owner.position().unwrap_or_default(), corner(inner, &kept));
    let (mut names, shift) = (Names::of(graph), [x - left, y - top]);
    let added = change(graph, |draft| {
        let added =
            transplant(inner, &kept, draft, &mut names, shift, |link| given.get(&link.node).cloned())?;
        copy_notes(inner, draft, shift)?;
        let heir = added.first().and_then(|first| draft.find(first)).unwrap_or(node);
        gather_comments(draft, node, &inner.comments_apart_from(&kept), heir)?;
        draft.rewire(|link| {
            let is_meant =
                |port: &str| link.port.as_ref().is_none_or(|named| named.eq_ignore_ascii_case(port));
            let (_, output) = results.iter().find(|(port, _)| link.node == name && is_meant(port))?;
            let result = resolve(output)?;
            let Value::Link(Link { node, port }) = &result else { return Some(result) };
            let kept = kept.iter().position(|&kept| inner.name(kept) == node);
            kept.map(|at| Value::Link(Link { node: added[at].clone(), port: port.clone() }))
                .or(given.get(node).cloned())
        })?;
        Ok(added)
    })?;
    remove(graph, &[name.to_owned()])?;
    Ok(added)
}

/// The seeds of a subgraph's nodes, once that of its Subgraph node is added to them.
fn added_seeds(owner: NodeView, inside: Contents) -> Result<Vec<(NodeId, Value)>, Error> {
    let seed_of = |node: NodeView| match node.field("seed")?.value() {
        FieldValue::Seed(seed) => Some(seed),
        _ => None,
    };
    let Some(added) = seed_of(owner).filter(|&seed| seed != 0) else { return Ok(Vec::new()) };
    if let Some(node) = inside.nodes_with(Role::Subgraph).find(|&node| seed_of(node).is_none()) {
        let name = node.name();
        return Err(Error::Request(format!(
            "{name:?} has a Param called seed, so ungrouping would lose this seed."
        )));
    }
    let reseeded =
        |node: NodeView| Some((node.id(), Value::Number(seed_of(node)?.wrapping_add(added).into())));
    Ok(inside.nodes().filter_map(reseeded).collect())
}

/// What takes the place of each Param, Input and Output, by its name, when a subgraph is ungrouped.
#[derive(Default)]
struct Replacements {
    /// Wires from the graph around it.
    given: HashMap<String, Value>,
    /// Numbers, and wires from the subgraph's own nodes.
    held: HashMap<String, Value>,
}

impl Replacements {
    /// Fails if one of them converts its value in a way that a plain wire or number would not.
    fn of(terminals: &[Terminal], inside: Contents) -> Result<Self, Error> {
        let mut all = Self::default();
        for &Terminal { inner, field, literal, arriving, leaving, .. } in terminals {
            let node = inside.node(inner);
            let keeps_type = arriving == leaving;
            let (list, value) =
                match (literal, field.and_then(|field| field.written()), node.written("value")) {
                    (Some(literal), ..) if keeps_type => {
                        (&mut all.held, Value::of_type(leaving, literal.components))
                    }
                    (Some(literal), ..) if arriving == Type::Float && leaving != Type::Color => {
                        (&mut all.held, Value::of_type(leaving, [literal.components[0]; 4]))
                    }
                    (_, Some(wire), _) if keeps_type => (&mut all.given, wire.clone()),
                    (_, None, Some(wire)) if keeps_type => (&mut all.held, wire.clone()),
                    _ => {
                        return Err(Error::Request(format!(
                            "{:?} turns a {arriving:?} into a {leaving:?}, which ungrouping would lose.",
                            node.name()
                        )));
                    }
                };
            list.insert(node.name().to_owned(), value);
        }
        Ok(all)
    }
}

/// Puts the comments that would go with a Subgraph node, and `inner` ones from its graph, above the node `heir`.
fn gather_comments(draft: &mut Draft, node: NodeId, inner: &[&str], heir: NodeId) -> Result<(), Error> {
    let before = draft.clone();
    draft.remove_comments_around(&[node])?;
    draft.add_comments_above(heir, &[&before.comments_of(node, "graph"), inner].concat())
}

pub(super) fn embed(graph: &mut Graph, name: &str) -> Result<(), Error> {
    let node = node_named(graph, name)?.id();
    let mut inner = Draft::of(&self_contained(graph, node)?);
    // Written anew, a note's text is on one line, where indenting cannot change it.
    let long_notes: Vec<_> = inner.notes().iter().filter(|note| note.text.contains('\n')).cloned().collect();
    inner.set_notes(&long_notes)?;
    let text = inner.inline_text().replace('\n', "\n        ");
    change(graph, |draft| {
        draft.set_kind(node, &SUBGRAPH)?;
        draft.clear_field(node, "file")?;
        draft.set_field(node, "graph", &Value::Other(text))
    })
}

/// A node's subgraph, with no path that would change its meaning in the node's own graph.
fn self_contained(graph: &Graph, node: NodeId) -> Result<Graph, Error> {
    let inner = Contents::of(graph).node(node).subgraph()?;
    if inner.place() == graph.place() { Ok(inner) } else { inner.moved_to(None) }
}
