use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::{Input, Seams, Source};
use crate::Type;
use crate::error::suggestion;
use crate::nodes::{
    Descriptor, Field, FieldKind, INPUT, PARAM, Port, PortType, REGISTRY, REROUTE, SUBGRAPH, Wiring,
};
use crate::space::Space;
use crate::subgraph::Interface;

static DEFAULTS: LazyLock<HashMap<&str, Vec<Input>>> = LazyLock::new(|| {
    REGISTRY
        .iter()
        .map(|descriptor| (descriptor.kind, descriptor.fields.iter().map(Input::default_of).collect()))
        .collect()
});

/// A node of a known kind, with a valid input for every field.
#[derive(Clone, Debug)]
pub struct CheckedNode {
    pub index: usize,
    pub name: String,
    pub descriptor: &'static Descriptor,
    /// One per field.
    pub inputs: Vec<Input>,
    /// One per field.
    pub incoming: Vec<Signal>,
    /// One per output.
    pub outgoing: Vec<Signal>,
    /// The graph's, unless all that reads it hands it a flat position.
    pub space: Space,
    /// Its `dimensions` are written out, and so hold in any space.
    has_dimensions: bool,
    /// What stands in for it where it is read with a flat position.
    pub(super) flat_copy: Option<usize>,
    /// The node of the document that this was pasted in for, or is a copy of.
    pub(crate) owner: Option<usize>,
    /// What a Subgraph node has beside its descriptor's fields, and in place of its outputs.
    interface: Option<Arc<Interface>>,
    /// Where a Subgraph node's own nodes were pasted.
    pub first_pasted: Option<usize>,
    /// It passes its main input on, if that is wired.
    pub is_bypassed: bool,
    /// What stands for each output: a Subgraph node's pasted Outputs, or what a bypassed node passes on.
    pub(super) results: Vec<Source>,
    /// A pasted Param keeps its type, whatever it is given.
    pub(crate) declared: Option<Type>,
}

/// What is known of a value without evaluating it.
#[derive(Clone, Copy, Debug)]
pub struct Signal {
    pub ty: Type,
    pub varies_with_position: bool,
    pub seams: Seams,
    /// If it is a normal map, the way that its green points.
    pub normal_map: Option<Green>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Green {
    Up,
    Down,
}

impl Signal {
    fn constant(ty: Type) -> Self {
        Self { ty, varies_with_position: false, seams: Seams::default(), normal_map: None }
    }
}

impl CheckedNode {
    pub(super) fn new(
        index: usize,
        name: &str,
        descriptor: &'static Descriptor,
        interface: Option<Arc<Interface>>,
    ) -> Self {
        let inlets = interface.iter().flat_map(|interface| &interface.inlets);
        let inputs = DEFAULTS[descriptor.kind]
            .iter()
            .cloned()
            .chain(inlets.map(|inlet| Input::default_of(&inlet.field())));
        Self {
            index,
            name: name.to_owned(),
            descriptor,
            inputs: inputs.collect(),
            incoming: Vec::new(),
            outgoing: Vec::new(),
            space: Space::Flat,
            has_dimensions: false,
            flat_copy: None,
            owner: None,
            interface,
            first_pasted: None,
            is_bypassed: false,
            results: Vec::new(),
            declared: None,
        }
    }

    pub(super) fn set(&mut self, slot: usize, input: Input) {
        self.has_dimensions |= matches!(self.field(slot).kind, FieldKind::Dimensions(_));
        self.inputs[slot] = input;
    }

    pub(super) fn enter(&mut self, space: Space) {
        self.space = space;
        if let Some(slot) = self.descriptor.field_index("dimensions").filter(|_| !self.has_dimensions) {
            self.inputs[slot] = Input::Whole(space.dimensions() as u32);
        }
    }

    /// A copy for a graph in which its own graph's nodes start at `first`.
    pub(super) fn pasted(&self, first: usize, owner: usize) -> Self {
        let mut copy = Self { index: self.index + first, owner: Some(owner), ..self.clone() };
        copy.first_pasted = self.first_pasted.map(|index| index + first);
        let wires = copy
            .inputs
            .iter_mut()
            .filter_map(|input| if let Input::Wire(source) = input { Some(source) } else { None });
        wires.chain(&mut copy.results).for_each(|source| source.node += first);
        copy
    }

    /// Replaces the value of a pasted Param or Input.
    pub(super) fn give(&mut self, input: Input) {
        self.declared = self.is_param().then_some(self.outgoing[0].ty);
        let slot = self.slot("value");
        self.inputs[slot] = input;
    }

    /// Works out the signals. A wire from an unknown node, or round a cycle, counts as a constant.
    /// `flat` has the other nodes as they are in the plane.
    pub(super) fn infer(&mut self, others: &[Option<Self>], flat: &[Option<Self>]) {
        let among = |nodes: &[Option<Self>], source: &Source| {
            nodes[source.node].as_ref()?.outgoing.get(source.port).copied()
        };
        let of = |source: &Source| among(others, source);
        let signal = |input: &Input| match input {
            Input::Wire(source) => of(source),
            Input::Literal(literal) => Some(Signal::constant(literal.ty)),
            _ => None,
        };
        self.incoming =
            self.inputs.iter().map(|input| signal(input).unwrap_or(Signal::constant(Type::Float))).collect();

        let passed = self.wires().find(|&(slot, _)| self.is_bypassed && self.main_input() == Some(slot));
        if let Some((slot, source)) = passed {
            let origin = others[source.node].as_ref().and_then(|node| node.results.get(source.port).copied());
            let ports = self.ports().count();
            (self.results, self.outgoing) =
                (vec![origin.unwrap_or(source); ports], vec![self.incoming[slot]; ports]);
            return;
        }
        if self.interface.is_some() {
            self.outgoing = self.results.iter().filter_map(of).collect();
            return;
        }
        let flattened = self.wires().find(|&(slot, _)| self.flattens(slot));
        if let Some((slot, source)) = flattened {
            self.incoming[slot] = among(flat, &source).unwrap_or(self.incoming[slot]);
        }
        let varies_with_position =
            self.descriptor.reads_position || self.incoming.iter().any(|signal| signal.varies_with_position);
        let outgoing = self.descriptor.outputs.iter().enumerate().map(|(index, port)| {
            let mut seams = Seams { port: index, ..self.seams_but("") };
            (self.descriptor.seams)(self, &mut seams);
            let ty = match port.ty {
                PortType::Fixed(ty) => ty,
                PortType::Like(fields) => self.widest(fields),
                PortType::Chosen(choose) => choose(self),
            };
            let normal_map = (self.descriptor.normal_map)(self).filter(|_| ty == Type::Vec3);
            Signal { ty, varies_with_position, seams, normal_map }
        });
        self.outgoing = outgoing.collect();
    }

    /// Whether it hands the field in this slot a flat position.
    pub(super) fn flattens(&self, slot: usize) -> bool {
        self.descriptor.field_index("source") == Some(slot) && (self.descriptor.flattens_source)(self)
    }

    /// The space that the field in this slot is read in.
    pub(crate) fn space_of(&self, slot: usize) -> Space {
        if self.flattens(slot) { Space::Flat } else { self.space }
    }

    pub(super) fn depends_on_space(&self) -> bool {
        self.results.is_empty() && self.outgoing.iter().any(|signal| signal.varies_with_position)
    }

    pub fn is_output(&self) -> bool {
        self.descriptor.is_output()
    }

    pub fn is_param(&self) -> bool {
        self.descriptor.kind == PARAM.kind
    }

    pub fn is_input(&self) -> bool {
        self.descriptor.kind == INPUT.kind
    }

    pub fn is_reroute(&self) -> bool {
        self.descriptor.kind == REROUTE.kind
    }

    pub fn is_subgraph(&self) -> bool {
        self.descriptor.kind == SUBGRAPH.kind
    }

    /// The field whose picture it works on. A node that makes a picture of its own has none.
    pub fn main_input(&self) -> Option<usize> {
        let mut wirable = self.fields().enumerate().filter(|(_, field)| field.wiring != Wiring::Never);
        match self.interface {
            Some(_) => wirable.find(|(_, field)| field.is_picture()),
            None => wirable.next().filter(|(_, field)| field.is_picture() || !self.descriptor.reads_position),
        }
        .map(|(slot, _)| slot)
    }

    /// Whether it is a Subgraph node whose fields and outputs are not known.
    pub(super) fn lacks_its_graph(&self) -> bool {
        self.is_subgraph() && self.interface.is_none()
    }

    pub fn field(&self, slot: usize) -> Field<'_> {
        match (&self.interface, slot.checked_sub(self.descriptor.fields.len())) {
            (Some(interface), Some(inlet)) => interface.inlets[inlet].field(),
            _ => self.descriptor.fields[slot],
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = Field<'_>> {
        (0..self.inputs.len()).map(|slot| self.field(slot))
    }

    /// The slot of a field in any letter case, or a message.
    pub fn find_field(&self, name: &str) -> Result<usize, String> {
        self.fields().position(|field| field.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let hint = suggestion(name, self.fields().map(|field| field.name));
            format!("{} has no field `{name}`{hint}", self.descriptor.kind)
        })
    }

    pub fn port(&self, index: usize) -> Port<'_> {
        self.interface
            .as_ref()
            .map_or_else(|| self.descriptor.outputs[index], |interface| interface.outlets[index].port())
    }

    pub fn ports(&self) -> impl Iterator<Item = Port<'_>> {
        let count = self
            .interface
            .as_ref()
            .map_or(self.descriptor.outputs.len(), |interface| interface.outlets.len());
        (0..count).map(|index| self.port(index))
    }

    /// What the command line and shaders call this node.
    pub fn public_name(&self) -> &str {
        match self.descriptor.field_index("name").map(|slot| &self.inputs[slot]) {
            Some(Input::Text(name)) if !name.is_empty() => name,
            _ => &self.name,
        }
    }

    /// The wired fields, by index.
    pub fn wires(&self) -> impl Iterator<Item = (usize, Source)> {
        self.inputs.iter().enumerate().filter_map(|(slot, input)| match input {
            Input::Wire(source) => Some((slot, *source)),
            _ => None,
        })
    }

    pub(crate) fn slot(&self, field: &str) -> usize {
        self.descriptor.field_index(field).expect("a node asks only for its own fields")
    }

    pub(crate) fn input(&self, field: &str) -> &Input {
        &self.inputs[self.slot(field)]
    }

    /// The components of a field, unless it is wired.
    pub fn literal(&self, field: &str) -> Option<&[f32]> {
        match self.input(field) {
            Input::Literal(literal) => Some(literal.as_slice()),
            _ => None,
        }
    }

    pub(crate) fn whole(&self, field: &str) -> u32 {
        if let Input::Whole(number) = self.input(field) { *number } else { 0 }
    }

    /// The one of `all` that stands where the chosen name does in the descriptor.
    pub(crate) fn choice<T: Copy>(&self, field: &str, all: &[T]) -> T {
        all[self.whole(field) as usize]
    }

    pub(crate) fn type_of(&self, field: &str) -> Type {
        self.incoming[self.slot(field)].ty
    }

    pub(crate) fn widest(&self, fields: &[&str]) -> Type {
        fields.iter().map(|field| self.type_of(field)).max().unwrap_or(Type::Float)
    }

    /// The convention of the first of these fields that is a normal map.
    pub(crate) fn normal_map_in(&self, fields: &[&str]) -> Option<Green> {
        fields.iter().find_map(|field| self.incoming[self.slot(field)].normal_map)
    }

    pub(crate) fn varies(&self, field: &str) -> bool {
        self.incoming[self.slot(field)].varies_with_position
    }

    /// A component of a field once it is converted to a vector, unless it is wired.
    pub(crate) fn component(&self, field: &str, index: usize) -> Option<f32> {
        self.literal(field).map(|components| match components {
            [all] => *all,
            _ => components.get(index).copied().unwrap_or(0.0),
        })
    }

    /// The seams of all fields but one.
    pub(crate) fn seams_but(&self, left_out: &str) -> Seams {
        let others = self.fields().zip(&self.incoming).filter(|(field, _)| field.name != left_out);
        others.fold(Seams::default(), |seams, (_, signal)| seams.or(signal.seams))
    }

    pub(crate) fn seams_of(&self, field: &str) -> Seams {
        self.incoming[self.slot(field)].seams
    }
}
