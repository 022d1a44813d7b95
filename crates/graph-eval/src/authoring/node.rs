//! One node, as an editor reads it.

use super::kinds::{Descriptor, Role};
use super::{Contents, FieldView, NodeId, PortId, PortView};
use crate::format::{self, Link, Value};
use crate::node_api::{BYPASS, CheckedNode};
use crate::{Error, Graph};

/// A node of a graph.
///
/// If this release does not know its kind, it has no [`descriptor`](Self::descriptor), all that is written in it is
/// among its [`unknown_fields`](Self::unknown_fields), and it has one port.
#[derive(Clone, Copy)]
pub struct NodeView<'g> {
    pub(super) contents: Contents<'g>,
    pub(super) id: NodeId,
}

impl<'g> NodeView<'g> {
    /// Its handle.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// What wires and the layout call it.
    pub fn name(self) -> &'g str {
        &self.as_written().name
    }

    /// What the command line and shaders call it: its `name` field if that is set, and otherwise its own name.
    pub fn public_name(self) -> &'g str {
        self.as_checked().map_or(self.name(), CheckedNode::public_name)
    }

    /// Its kind as the catalogue spells it or, for an unknown kind, as the file does.
    pub fn kind(self) -> &'g str {
        self.descriptor().map_or(&self.as_written().kind, |descriptor| descriptor.kind)
    }

    /// Its entry in the catalogue, or `None` for an unknown kind.
    pub fn descriptor(self) -> Option<&'static Descriptor> {
        self.as_checked().map(|node| node.descriptor)
    }

    /// What it is to its graph. An unknown kind counts as [`Role::Compute`].
    pub fn role(self) -> Role {
        self.descriptor().map_or(Role::Compute, |descriptor| descriptor.role)
    }

    /// Whether it is switched off, and passes its [main input](Self::main_input) on.
    pub fn is_bypassed(self) -> bool {
        self.as_checked().is_some_and(|node| node.is_bypassed)
    }

    /// Where the file's layout puts it on the canvas.
    pub fn position(self) -> Option<[f32; 2]> {
        self.contents.graph.document().position(self.name())
    }

    /// Every field of its kind, written or not. A Subgraph node also has one for each Param and Input inside.
    pub fn fields(self) -> impl Iterator<Item = FieldView<'g>> {
        let count = self.as_checked().map_or(0, |node| node.inputs.len());
        (0..count).filter_map(move |slot| self.field_at(slot))
    }

    /// The field of that name, in any letter case.
    pub fn field(self, name: &str) -> Option<FieldView<'g>> {
        self.fields().find(|field| field.name().eq_ignore_ascii_case(name))
    }

    /// The field whose picture it works on. A node that makes a picture of its own has none.
    pub fn main_input(self) -> Option<FieldView<'g>> {
        self.field_at(self.as_checked()?.main_input()?)
    }

    /// What the file says in a field, valid or not, and known or not. `None` if it is left out.
    pub fn written(self, field: &str) -> Option<&'g Value> {
        self.as_written().field(field).map(|field| &field.value)
    }

    /// The name and value of all that is written in it and is none of its [`fields`](Self::fields).
    pub fn unknown_fields(self) -> impl Iterator<Item = (&'g str, &'g Value)> {
        let written = self.as_written().fields.iter().map(|field| (field.name.as_str(), &field.value));
        written.filter(move |(name, _)| !name.eq_ignore_ascii_case(BYPASS) && self.field(name).is_none())
    }

    /// Every wire that is written in it, with its field's name. Broken wires and unknown fields count too.
    pub fn links(self) -> impl Iterator<Item = (&'g str, &'g Link)> {
        self.as_written().links()
    }

    /// Its outputs. There is always at least one.
    pub fn ports(self) -> impl Iterator<Item = PortView<'g>> {
        let count = self.as_checked().map_or(1, |node| node.ports().count());
        (0..count).map(move |port| self.port_at(port))
    }

    /// The output that a wire means when it names none.
    pub fn first_port(self) -> PortView<'g> {
        self.port_at(0)
    }

    /// The width and height of the file that an Image node shows.
    pub fn image_size(self) -> Option<[u32; 2]> {
        Some(self.as_checked()?.picture.as_ref()?.size())
    }

    /// Its RON, such as `Perlin(seed: 1)`, with the wired fields left out.
    pub fn text_without_wires(self) -> String {
        self.contents.graph.document().node_text(self.id.0, |_| None)
    }

    /// The graph that a Subgraph node stands for, as it is written. Fails for other nodes, and if it cannot be read.
    pub fn subgraph(self) -> Result<Graph, Error> {
        self.contents.graph.subgraph(self.id.0)
    }

    pub(super) fn field_at(self, slot: usize) -> Option<FieldView<'g>> {
        Some(FieldView { node: self, checked: self.as_checked()?, slot })
    }

    pub(super) fn port_at(self, port: usize) -> PortView<'g> {
        self.contents.port(PortId { node: self.id, port })
    }

    pub(super) fn as_written(self) -> &'g format::Node {
        &self.contents.graph.document().nodes()[self.id.0]
    }

    pub(super) fn as_checked(self) -> Option<&'g CheckedNode> {
        self.contents.graph.checked().nodes[self.id.0].as_ref()
    }
}
