//! Changes to a graph's text. Each keeps the comments, order and spelling of all that it does not touch.
//!
//! [`change`] lends out a graph's [`Draft`], and checks the graph again afterwards. Nothing here refuses a wrong
//! value or a cycle: those become the graph's problems.

use std::collections::HashMap;

use super::NodeId;
use super::kinds::Descriptor;
use super::values::{Link, Note, Value};
use crate::format::Document;
use crate::node_api::BYPASS;
use crate::{Error, Graph};

const BLANK: &str = "(\n    version: 1,\n    nodes: {},\n)\n";

/// Makes any number of edits to a graph, and then checks it once. Those before a failure stay.
pub fn change<T>(graph: &mut Graph, edits: impl FnOnce(&mut Draft) -> Result<T, Error>) -> Result<T, Error> {
    graph.edit(|document| {
        let mut draft = Draft(std::mem::replace(document, Draft::blank().0));
        let outcome = edits(&mut draft);
        *document = draft.0;
        outcome
    })
}

/// The text of a graph, which is not checked and reads no files. A graph and its draft share their handles.
#[derive(Clone, Debug)]
pub struct Draft(pub(super) Document);

/// Making and reading one.
impl Draft {
    /// One with no nodes.
    pub fn blank() -> Self {
        Self::parse(BLANK).expect("the blank graph is valid")
    }

    /// Reads RON text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Document::parse(text).map(Self)
    }

    /// A copy of a graph's text.
    pub fn of(graph: &Graph) -> Self {
        Self(graph.document().clone())
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        self.0.text()
    }

    /// The text from its opening bracket to its closing one.
    pub fn bare_text(&self) -> &str {
        self.0.bare_text()
    }

    /// As [`bare_text`](Self::bare_text), with the comments from outside the brackets moved inside them.
    pub fn inline_text(&self) -> String {
        self.0.inline_text()
    }

    /// Every node, in file order.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.0.nodes().len()).map(NodeId)
    }

    /// The first node of that name.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.0.find(name).map(NodeId)
    }

    /// What wires and the layout call a node.
    pub fn name(&self, node: NodeId) -> &str {
        &self.0.nodes()[node.0].name
    }

    /// Where the layout puts a node on the canvas.
    pub fn position(&self, node: NodeId) -> Option<[f32; 2]> {
        self.0.position(self.name(node))
    }

    /// The notes and frames on the canvas.
    pub fn notes(&self) -> &[Note] {
        self.0.notes()
    }
}

/// Nodes.
impl Draft {
    /// Adds nodes at the end, each given as a free name and its RON, such as `Perlin(seed: 1)`.
    pub fn add_nodes(&mut self, nodes: &[(String, String)]) -> Result<(), Error> {
        self.0.add_nodes(nodes)
    }

    /// Adds copies of nodes of `from`, each under the free name beside it, with their comments and their positions
    /// moved by `shift`.
    ///
    /// Wires between them join the copies. `outside` gives the value for a wire from any other node, or `None` to
    /// drop it.
    pub fn copy_nodes(
        &mut self,
        from: &Self,
        nodes: &[(NodeId, String)],
        shift: [f32; 2],
        mut outside: impl FnMut(&Link) -> Option<Value>,
    ) -> Result<(), Error> {
        // Reversed, since of two nodes with one name, wires mean the first.
        let renamed: HashMap<&str, &String> =
            nodes.iter().rev().map(|(node, name)| (from.name(*node), name)).collect();
        let mut rewire = |link: &Link| match renamed.get(link.node.as_str()) {
            Some(&node) => Some(Value::Link(Link { node: node.clone(), port: link.port.clone() })),
            None => outside(link),
        };
        let texts = nodes.iter().map(|(node, name)| (name.clone(), from.0.node_text(node.0, &mut rewire)));
        let pairs: Vec<_> = nodes.iter().map(|(node, _)| node.0).zip(self.0.nodes().len()..).collect();
        self.add_nodes(&texts.collect::<Vec<_>>())?;
        self.0.copy_comments_around(&from.0, &pairs)?;

        let place = |(node, name): &(NodeId, String)| {
            let [x, y] = from.position(*node)?;
            Some((name.clone(), [x + shift[0], y + shift[1]]))
        };
        self.place_nodes(&nodes.iter().filter_map(place).collect::<Vec<_>>())
    }

    /// Removes the nodes whose names pass a test, with their positions and the wires that came from them.
    pub fn remove_nodes(&mut self, is_removed: impl Fn(&str) -> bool) -> Result<(), Error> {
        self.0.remove_nodes(is_removed)
    }

    /// Gives a node a free name, in the wires from it and in the layout too.
    pub fn rename_node(&mut self, node: NodeId, name: &str) -> Result<(), Error> {
        self.0.rename_node(node.0, name)
    }

    /// Makes a node one of another kind, with all that is written in it.
    pub fn set_kind(&mut self, node: NodeId, kind: &Descriptor) -> Result<(), Error> {
        self.0.set_kind(node.0, kind.kind)
    }

    /// Moves the nodes of these names on the canvas.
    pub fn place_nodes(&mut self, positions: &[(String, [f32; 2])]) -> Result<(), Error> {
        self.0.place_nodes(positions)
    }

    /// Switches nodes off so that they pass their main input on, or back on.
    pub fn set_bypassed(&mut self, nodes: &[NodeId], is_bypassed: bool) -> Result<(), Error> {
        let on = |node: &NodeId| (node.0, BYPASS, Value::Word("true".to_owned()));
        match is_bypassed {
            true => self.0.set_fields(&nodes.iter().map(on).collect::<Vec<_>>()),
            false => self.0.clear_field(&indices(nodes), BYPASS),
        }
    }
}

/// Fields, settings and notes. A field is given by name, since the text may hold one that no kind has.
impl Draft {
    /// Writes a value or a wire in a field.
    pub fn set_field(&mut self, node: NodeId, field: &str, value: &Value) -> Result<(), Error> {
        self.0.set_field(node.0, field, value)
    }

    /// Writes several fields of a node, in the time that one takes.
    pub fn set_fields<'a>(
        &mut self,
        node: NodeId,
        fields: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Result<(), Error> {
        self.0
            .set_fields(&fields.into_iter().map(|(field, value)| (node.0, field, value)).collect::<Vec<_>>())
    }

    /// Leaves a field out, which returns it to its default.
    pub fn clear_field(&mut self, node: NodeId, field: &str) -> Result<(), Error> {
        self.0.clear_field(&[node.0], field)
    }

    /// Replaces every wire for which `new_value` has a value.
    pub fn rewire(&mut self, new_value: impl FnMut(&Link) -> Option<Value>) -> Result<(), Error> {
        self.0.rewire(new_value)
    }

    /// Writes one of the settings, such as `seed`.
    pub fn set_setting(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        self.0.set_setting(name, value)
    }

    /// Adds notes, or changes those that have their titles.
    pub fn set_notes(&mut self, notes: &[Note]) -> Result<(), Error> {
        self.0.set_notes(notes)
    }

    /// Removes the note of that title, if there is one.
    pub fn remove_note(&mut self, title: &str) -> Result<(), Error> {
        self.0.remove_note(title)
    }
}

/// Comments, for edits that would otherwise lose some.
impl Draft {
    /// The comments above, in and beside a node, but for those in the value of the field `except_in`.
    pub fn comments_of(&self, node: NodeId, except_in: &str) -> Vec<&str> {
        self.0.comments_of(node.0, except_in)
    }

    /// All comments but those of these nodes.
    pub fn comments_apart_from(&self, nodes: &[NodeId]) -> Vec<&str> {
        self.0.comments_apart_from(&indices(nodes))
    }

    /// Puts comments before those that are above a node already.
    pub fn add_comments_above(&mut self, node: NodeId, comments: &[&str]) -> Result<(), Error> {
        self.0.add_comments_above(node.0, comments)
    }

    /// Removes the comments above and beside these nodes, for when they have been copied elsewhere.
    pub fn remove_comments_around(&mut self, nodes: &[NodeId]) -> Result<(), Error> {
        self.0.remove_comments_around(&indices(nodes))
    }
}

fn indices(nodes: &[NodeId]) -> Vec<usize> {
    nodes.iter().map(|node| node.0).collect()
}
