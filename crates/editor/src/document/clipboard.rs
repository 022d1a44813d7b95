//! Nodes as text. What is copied is a whole graph, so it can also be saved, or sent in a message.

use std::collections::HashMap;

use graph_eval::internal::{Document, Link, Note, Value};
use graph_eval::{Error, Graph};

use super::{Names, indices_of};

const BLANK: &str = "(\n    version: 1,\n    nodes: {},\n)\n";
const DUPLICATE_OFFSET: f32 = 40.0;

/// A graph with no nodes, to add some to.
pub(super) fn blank() -> Document {
    Document::parse(BLANK).expect("the blank graph is valid")
}

/// The nodes with the wires between them. Their subgraphs are inline, so the text needs no other file.
pub fn copy(graph: &Graph, names: &[String]) -> Result<String, Error> {
    let (mut copied, nodes) = (blank(), indices_of(graph, names));
    transplant(graph.document(), &nodes, &mut copied, &mut Names::default(), [0.0; 2], |_| None)?;
    Ok(Graph::parse_at(copied.text(), graph.place().clone())?.moved_to(None)?.text().to_owned())
}

pub(super) fn paste(graph: &mut Graph, text: &str, at: [f32; 2]) -> Result<Vec<String>, Error> {
    let text = text.trim().trim_start_matches("```ron").trim_matches('`');
    // Lines from the middle of a file serve too.
    let pasted = Document::parse(text)
        .or_else(|error| Document::parse(&format!("(nodes: {{{text}\n}})")).or(Err(error)));
    let pasted = pasted.map_err(|error| Error::Request(format!("The clipboard holds no nodes: {error}")))?;
    let nodes: Vec<usize> = (0..pasted.nodes().len()).collect();
    let [left, top] = corner(&pasted, &nodes);
    let shift = [at[0] - left, at[1] - top];
    let added = copy_into(graph, &pasted, &nodes, shift, |_| None)?;
    graph.edit(|document| {
        copy_notes(&pasted, document, shift)?;
        let first = added.first().and_then(|first| document.find(first));
        first.map_or(Ok(()), |first| document.add_comments_above(first, &pasted.comments_apart_from(&nodes)))
    })?;
    Ok(added)
}

/// Unlike a paste, the copies still read the nodes that were not copied.
pub(super) fn duplicate(graph: &mut Graph, names: &[String]) -> Result<Vec<String>, Error> {
    let (original, nodes) = (graph.document().clone(), indices_of(graph, names));
    copy_into(graph, &original, &nodes, [DUPLICATE_OFFSET; 2], |link| Some(Value::Link(link.clone())))
}

fn copy_into(
    graph: &mut Graph,
    from: &Document,
    nodes: &[usize],
    shift: [f32; 2],
    outside: impl FnMut(&Link) -> Option<Value>,
) -> Result<Vec<String>, Error> {
    let (mut names, mut added) = (Names::of(graph), Vec::new());
    graph.edit(|document| {
        transplant(from, nodes, document, &mut names, shift, outside).map(|new| added = new)
    })?;
    Ok(added)
}

/// The top left of the nodes that have a place.
pub(super) fn corner(document: &Document, nodes: &[usize]) -> [f32; 2] {
    let places = nodes.iter().filter_map(|&node| document.position(&document.nodes()[node].name));
    places.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap_or_default()
}

/// Copies every note and frame, under free titles.
pub(super) fn copy_notes(from: &Document, to: &mut Document, shift: [f32; 2]) -> Result<(), Error> {
    let mut titles = Names::taking(to.notes().iter().map(|note| note.title.as_str()));
    let copy = |note: &Note| Note {
        title: titles.claim(&note.title),
        at: [note.at[0] + shift[0], note.at[1] + shift[1]],
        ..note.clone()
    };
    to.set_notes(&from.notes().iter().map(copy).collect::<Vec<_>>())
}

/// Copies nodes, with their comments, under free names, which it returns.
///
/// `outside` says what becomes of a wire from any other node.
pub(super) fn transplant(
    from: &Document,
    nodes: &[usize],
    to: &mut Document,
    names: &mut Names,
    shift: [f32; 2],
    mut outside: impl FnMut(&Link) -> Option<Value>,
) -> Result<Vec<String>, Error> {
    let old: Vec<&str> = nodes.iter().map(|&node| from.nodes()[node].name.as_str()).collect();
    let new: Vec<String> = old.iter().map(|name| names.claim(name)).collect();
    // Reversed, since of two nodes with one name, wires mean the first.
    let renamed: HashMap<&str, &String> = old.iter().copied().zip(&new).rev().collect();
    let mut rewire = |link: &Link| match renamed.get(link.node.as_str()) {
        Some(&node) => Some(Value::Link(Link { node: node.clone(), port: link.port.clone() })),
        None => outside(link),
    };
    let texts = nodes.iter().map(|&node| from.node_text(node, &mut rewire));
    let first = to.nodes().len();
    to.add_nodes(&new.iter().cloned().zip(texts).collect::<Vec<_>>())?;
    to.copy_comments_around(from, &nodes.iter().copied().zip(first..).collect::<Vec<_>>())?;

    let place = |(old, new): (&&str, &String)| {
        let [x, y] = from.position(old)?;
        Some((new.clone(), [x + shift[0], y + shift[1]]))
    };
    to.place_nodes(&old.iter().zip(&new).filter_map(place).collect::<Vec<_>>())?;
    Ok(new)
}
