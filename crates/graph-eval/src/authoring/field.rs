//! One field of a node, as an editor reads it.

use super::kinds::{FieldKind, FieldSpec, Wiring};
use super::values::{FieldValue, Link, Value};
use super::{FieldId, NodeView, PortId, PortView};
use crate::Type;
use crate::node_api::{CheckedNode, Input};

/// A field of a node whose kind is known.
#[derive(Clone, Copy)]
pub struct FieldView<'g> {
    pub(super) node: NodeView<'g>,
    pub(super) checked: &'g CheckedNode,
    pub(super) slot: usize,
}

impl<'g> FieldView<'g> {
    /// Its handle.
    pub fn id(self) -> FieldId {
        FieldId { node: self.node.id, slot: self.slot }
    }

    /// The node that has it.
    pub fn node(self) -> NodeView<'g> {
        self.node
    }

    /// Its name as the catalogue spells it.
    pub fn name(self) -> &'g str {
        self.spec().name
    }

    /// What it takes, its help and its slider's range.
    pub fn spec(self) -> FieldSpec<'g> {
        self.checked.field(self.slot)
    }

    /// Whether a wire may end at it.
    pub fn takes_wires(self) -> bool {
        self.spec().wiring != Wiring::Never
    }

    /// What it holds. That is its default if it is left out, or if what is written has a problem.
    pub fn value(self) -> FieldValue<'g> {
        match (&self.checked.inputs[self.slot], self.spec().kind) {
            (Input::Wire(source), _) => FieldValue::Wire(PortId::of(*source)),
            (Input::Literal(literal), _) => FieldValue::Literal(*literal),
            (Input::Whole(index), FieldKind::Choice(options)) => {
                FieldValue::Choice { chosen: options[*index as usize], options }
            }
            (Input::Whole(count), FieldKind::Dimensions(least)) => {
                FieldValue::Dimensions { count: *count, least }
            }
            (Input::Whole(seed), _) => FieldValue::Seed(*seed),
            (Input::Flag(is_on), _) => FieldValue::Flag(*is_on),
            (Input::Stops(stops), _) => FieldValue::Stops(stops),
            (Input::Points(points), _) => FieldValue::Points(points),
            (Input::Text(text), _) => FieldValue::Text(text),
            (Input::Formula(formula), _) => FieldValue::Formula(formula.text()),
            (Input::Graph, _) => FieldValue::Graph,
        }
    }

    /// What the file says, valid or not. `None` if it is left out.
    pub fn written(self) -> Option<&'g Value> {
        self.node.written(self.name())
    }

    /// The wire that is written in it, even one that leads nowhere.
    pub fn link(self) -> Option<&'g Link> {
        self.node.links().find(|(name, _)| name.eq_ignore_ascii_case(self.name())).map(|(_, link)| link)
    }

    /// The port that it reads, if it has a wire that works.
    pub fn source(self) -> Option<PortView<'g>> {
        match self.value() {
            FieldValue::Wire(port) => Some(self.node.contents.port(port)),
            _ => None,
        }
    }

    /// The type that it converts to or, if it takes any, the type that it is given.
    pub fn value_type(self) -> Type {
        match (self.spec().kind, self.source()) {
            (FieldKind::Typed(ty), _) => ty,
            (_, Some(source)) => source.value_type(),
            (_, None) => self.checked.incoming[self.slot].ty,
        }
    }
}
