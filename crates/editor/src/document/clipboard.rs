//! Nodes as text. What is copied is a whole graph, so it can also be saved, or sent in a message.

use graph_eval::authoring::NodeId;
use graph_eval::authoring::edit::{Draft, change};
use graph_eval::authoring::values::{Link, Note, Value};
use graph_eval::{Error, Graph};

use super::{Names, nodes_named};

const DUPLICATE_OFFSET: f32 = 40.0;

/// The nodes with the wires between them. Their subgraphs are inline, so the text needs no other file.
pub fn copy(graph: &Graph, names: &[String]) -> Result<String, Error> {
    let (mut copied, nodes) = (Draft::blank(), nodes_named(graph, names));
    transplant(&Draft::of(graph), &nodes, &mut copied, &mut Names::default(), [0.0; 2], |_| None)?;
    Ok(Graph::parse_at(copied.text(), graph.place().clone())?.moved_to(None)?.text().to_owned())
}

pub(super) fn paste(graph: &mut Graph, text: &str, at: [f32; 2]) -> Result<Vec<String>, Error> {
    let text = text.trim().trim_start_matches("```ron").trim_matches('`');
    // Lines from the middle of a file serve too.
    let pasted =
        Draft::parse(text).or_else(|error| Draft::parse(&format!("(nodes: {{{text}\n}})")).or(Err(error)));
    let pasted = pasted.map_err(|error| Error::Request(format!("The clipboard holds no nodes: {error}")))?;
    let nodes: Vec<NodeId> = pasted.nodes().collect();
    let [left, top] = corner(&pasted, &nodes);
    let shift = [at[0] - left, at[1] - top];
    let added = copy_into(graph, &pasted, &nodes, shift, |_| None)?;
    change(graph, |draft| {
        // Several that have no places are laid out by the canvas.
        if let [only] = &added[..] {
            draft.place_nodes(&[(only.clone(), at)])?;
        }
        copy_notes(&pasted, draft, shift)?;
        let first = added.first().and_then(|first| draft.find(first));
        first.map_or(Ok(()), |first| draft.add_comments_above(first, &pasted.comments_apart_from(&nodes)))
    })?;
    Ok(added)
}

/// Unlike a paste, the copies still read the nodes that were not copied.
pub(super) fn duplicate(graph: &mut Graph, names: &[String]) -> Result<Vec<String>, Error> {
    let (original, nodes) = (Draft::of(graph), nodes_named(graph, names));
    copy_into(graph, &original, &nodes, [DUPLICATE_OFFSET; 2], |link| Some(Value::Link(link.clone())))
}

fn copy_into(
    graph: &mut Graph,
    from: &Draft,
    nodes: &[NodeId],
    shift: [f32; 2],
    outside: impl FnMut(&Link) -> Option<Value>,
) -> Result<Vec<String>, Error> {
    let mut names = Names::of(graph);
    change(graph, |draft| transplant(from, nodes, draft, &mut names, shift, outside))
}

/// The top left of the nodes that have a place.
pub(super) fn corner(draft: &Draft, nodes: &[NodeId]) -> [f32; 2] {
    let places = nodes.iter().filter_map(|&node| draft.position(node));
    places.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap_or_default()
}

/// Copies every note and frame, under free titles.
pub(super) fn copy_notes(from: &Draft, to: &mut Draft, shift: [f32; 2]) -> Result<(), Error> {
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
    from: &Draft,
    nodes: &[NodeId],
    to: &mut Draft,
    names: &mut Names,
    shift: [f32; 2],
    outside: impl FnMut(&Link) -> Option<Value>,
) -> Result<Vec<String>, Error> {
    let copies: Vec<_> = nodes.iter().map(|&node| (node, names.claim(from.name(node)))).collect();
    to.copy_nodes(from, &copies, shift, outside)?;
    Ok(copies.into_iter().map(|(_, name)| name).collect())
}
