use std::path::PathBuf;

use graph_eval::authoring::edit::change;
use graph_eval::authoring::export::ExportSettings;
use graph_eval::authoring::kinds::{Descriptor, Role};
use graph_eval::authoring::values::{Link, Note, Value};
use graph_eval::authoring::{Contents, NodeView};
use graph_eval::{Error, Graph};

use super::{clipboard, group, node_named, nodes_named, wiring};

/// A change to a graph. Nodes are named rather than indexed, so a list of edits can add and then use one.
#[derive(Clone, Debug)]
pub enum Edit {
    Add {
        what: Addition,
        at: [f32; 2],
        join: Join,
    },
    Remove(Vec<String>),
    /// Removes nodes, and joins what they read to what read them.
    Dissolve(Vec<String>),
    Rename {
        node: String,
        to: String,
    },
    Place(Vec<(String, [f32; 2])>),
    /// A value or a wire.
    Set(Slot, Value),
    Reset(Slot),
    /// Moves a field's value into a new Param.
    Expose(Slot),
    /// Puts a node on the wire that ends at the slot.
    Insert(String, Slot),
    /// Bypasses them all, unless they all are already.
    Bypass(Vec<String>),
    Paste {
        text: String,
        at: [f32; 2],
    },
    Duplicate(Vec<String>),
    Group(Vec<String>),
    Ungroup(String),
    /// Replaces a subgraph's file with a copy of what is in it.
    Embed(String),
    /// Adds them, or changes those that have their titles.
    SetNotes(Vec<Note>),
    RemoveNote(String),
    Setting(&'static str, Value),
    Export(Box<ExportSettings>),
    /// All of them, or none.
    All(Vec<Edit>),
}

/// What a new node is.
#[derive(Clone, Debug)]
pub enum Addition {
    Kind(&'static Descriptor),
    /// A copy of the graph in a file, as a subgraph.
    Group(PathBuf),
}

impl Addition {
    /// Whether it works on a picture, and so can follow another node.
    pub fn takes_a_picture(&self) -> bool {
        let Ok(mut trial) = Graph::parse("(nodes: {})") else { return false };
        let added = wiring::add(&mut trial, self, [0.0; 2], &Join::Nothing);
        added.is_ok() && Contents::of(&trial).nodes().any(|node| node.main_input().is_some())
    }
}

/// A field of a node.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub node: String,
    pub field: String,
}

impl Slot {
    pub fn new(node: &str, field: &str) -> Self {
        Self { node: node.to_owned(), field: field.to_owned() }
    }
}

/// How a new node is wired.
#[derive(Clone, Debug)]
pub enum Join {
    Nothing,
    Reading(Link),
    Feeding(Slot),
    /// On the wire that ends at the slot.
    Between(Slot),
}

impl Edit {
    /// Whether it depends on where nodes are, so that the file must first be told of any that it does not place.
    pub fn needs_places(&self) -> bool {
        match self {
            Self::All(edits) => edits.iter().any(Self::needs_places),
            Self::Rename { .. } | Self::Set(..) | Self::Reset(_) | Self::Setting(..) | Self::Export(_) => {
                false
            }
            Self::Remove(_) | Self::Dissolve(_) | Self::RemoveNote(_) | Self::Bypass(_) | Self::Embed(_) => {
                false
            }
            _ => true,
        }
    }

    /// Whether it only changes values, as a drag does.
    pub fn is_tweak(&self) -> bool {
        self.replaces(self)
    }

    /// Whether it is a tweak that leaves nothing of an earlier one.
    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Set(slot, value), Self::Set(other, _)) => {
                slot == other && !matches!(value, Value::Link(_))
            }
            (Self::Setting(name, _), Self::Setting(other, _)) => name == other,
            _ => false,
        }
    }

    /// The one place where edits are checked and made. Returns the nodes that it added for the artist to go on with.
    pub(super) fn apply(&self, graph: &mut Graph) -> Result<Vec<String>, Error> {
        match self {
            Self::Add { what, at, join } => return wiring::add(graph, what, *at, join),
            Self::Paste { text, at } => return clipboard::paste(graph, text, *at),
            Self::Duplicate(names) => return clipboard::duplicate(graph, names),
            Self::Group(names) => return group::group(graph, names),
            Self::Ungroup(name) => return group::ungroup(graph, name),
            Self::All(edits) => {
                return Ok(edits
                    .iter()
                    .map(|edit| edit.apply(graph))
                    .collect::<Result<Vec<_>, _>>()?
                    .concat());
            }
            Self::Remove(names) => wiring::remove(graph, names),
            Self::Dissolve(names) => wiring::dissolve(graph, names),
            Self::Set(slot, value) => wiring::set(graph, slot, value),
            Self::Expose(slot) => wiring::expose(graph, slot),
            Self::Insert(name, slot) => wiring::insert(graph, name, slot),
            Self::Bypass(names) => bypass(graph, names),
            Self::Embed(name) => group::embed(graph, name),
            Self::Place(positions) => change(graph, |draft| draft.place_nodes(positions)),
            Self::SetNotes(notes) => change(graph, |draft| draft.set_notes(notes)),
            Self::Export(settings) => change(graph, |draft| settings.write_to(draft)),
            Self::RemoveNote(title) => change(graph, |draft| draft.remove_note(title)),
            Self::Setting(name, value) => change(graph, |draft| draft.set_setting(name, value)),
            Self::Rename { node, to } => {
                let node = node_named(graph, node)?.id();
                change(graph, |draft| draft.rename_node(node, to))
            }
            Self::Reset(Slot { node, field }) => {
                let node = node_named(graph, node)?.id();
                change(graph, |draft| draft.clear_field(node, field))
            }
        }
        .map(|()| Vec::new())
    }
}

fn bypass(graph: &mut Graph, names: &[String]) -> Result<(), Error> {
    let can_switch = |node: NodeView| {
        node.is_bypassed()
            || (wiring::main_wire(node).is_some() && !matches!(node.role(), Role::Output | Role::Input))
    };
    let contents = Contents::of(graph);
    let mut nodes = nodes_named(graph, names);
    nodes.retain(|&node| can_switch(contents.node(node)));
    if nodes.is_empty() {
        return Err(Error::Request("Only a node that works on a wired picture can be bypassed.".to_owned()));
    }
    let is_any_on = nodes.iter().any(|&node| !contents.node(node).is_bypassed());
    change(graph, |draft| draft.set_bypassed(&nodes, is_any_on))
}
