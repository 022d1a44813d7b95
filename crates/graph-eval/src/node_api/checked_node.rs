use std::sync::Arc;

use super::{
    Cells, Descriptor, Field, FieldKind, Input, Interface, MakeCurve, Outside, Port, Role, Seams, Source,
    Wiring,
};
use crate::Type;
use crate::error::suggestion;
use crate::formula::{Fault, Formula, Variable};
use crate::picture::Picture;
use crate::space::Space;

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
    pub(crate) has_dimensions: bool,
    /// What stands in for it where it is read with a flat position.
    pub(crate) flat_copy: Option<usize>,
    /// The node of the document that this was pasted in for, or is a copy of.
    pub(crate) owner: Option<usize>,
    /// What a Subgraph node has beside its descriptor's fields, and in place of its outputs.
    pub(crate) interface: Option<Arc<Interface>>,
    /// Where a Subgraph node's own nodes were pasted.
    pub first_pasted: Option<usize>,
    /// It passes its main input on, if that is wired.
    pub is_bypassed: bool,
    /// What stands for each output: a Subgraph node's pasted Outputs, or what a bypassed node passes on.
    pub(crate) results: Vec<Source>,
    /// A pasted Param keeps its type, whatever it is given.
    pub(crate) declared: Option<Type>,
    /// What an Image node's file holds.
    pub(crate) picture: Option<Picture>,
}

/// What is known of a value without evaluating it.
#[derive(Clone, Copy, Debug)]
pub struct Signal {
    pub ty: Type,
    pub varies_with_position: bool,
    /// A value that does not vary with position changes with time only if it does.
    pub reads_clock: bool,
    pub seams: Seams,
    /// If it is a normal map, the way that its green points.
    pub normal_map: Option<Green>,
    pub(crate) cells: Cells,
    /// Over the picture, if that is known without measuring.
    pub(crate) mean: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Green {
    Up,
    Down,
}

impl Signal {
    pub(crate) fn constant(ty: Type) -> Self {
        Self {
            ty,
            varies_with_position: false,
            reads_clock: false,
            seams: Seams::default(),
            normal_map: None,
            cells: Cells::None,
            mean: None,
        }
    }
}

impl CheckedNode {
    /// With the values of its descriptor's fields, and nothing worked out yet.
    pub(crate) fn new(
        index: usize,
        name: &str,
        descriptor: &'static Descriptor,
        mut inputs: Vec<Input>,
        interface: Option<Arc<Interface>>,
    ) -> Self {
        let added = interface.iter().flat_map(|interface| (0..).map_while(|index| interface.field(index)));
        inputs.extend(added.map(|field| Input::default_of(&field)));
        Self {
            index,
            name: name.to_owned(),
            descriptor,
            inputs,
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
            picture: None,
        }
    }

    /// Whether it hands the field in this slot a flat position.
    pub(crate) fn flattens(&self, slot: usize) -> bool {
        self.field(slot).is_source() && (self.descriptor.flattens_source)(self)
    }

    /// The space that the field in this slot is read in.
    pub(crate) fn space_of(&self, slot: usize) -> Space {
        if self.flattens(slot) { Space::Flat } else { self.space }
    }

    pub fn is_output(&self) -> bool {
        self.descriptor.is_output()
    }

    pub fn is_param(&self) -> bool {
        self.descriptor.role == Role::Param
    }

    pub fn is_input(&self) -> bool {
        self.descriptor.role == Role::Input
    }

    pub fn is_reroute(&self) -> bool {
        self.descriptor.role == Role::Reroute
    }

    pub fn is_subgraph(&self) -> bool {
        self.descriptor.role == Role::Subgraph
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
    pub(crate) fn lacks_its_graph(&self) -> bool {
        self.is_subgraph() && self.interface.is_none()
    }

    pub fn field(&self, slot: usize) -> Field<'_> {
        let added = || self.interface.as_ref()?.field(slot.checked_sub(self.descriptor.fields.len())?);
        added().unwrap_or_else(|| self.descriptor.fields[slot])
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

    /// The slot of its `seed`, if that is a seed and no Param of a subgraph.
    pub(crate) fn seed_slot(&self) -> Option<usize> {
        self.fields().position(|field| field.name == "seed" && field.kind == FieldKind::Seed)
    }

    pub(crate) fn formula(&self) -> Option<&Formula> {
        if let Some(Input::Formula(formula)) = self.inputs.first() { Some(formula) } else { None }
    }

    /// Whether it has a formula that depends on this.
    pub(crate) fn reads(&self, variable: Variable) -> bool {
        self.formula().is_some_and(|formula| formula.reads(variable))
    }

    /// The components of its formula's result, with the types that it is given.
    pub(crate) fn formula_width(&self) -> Option<Result<usize, Fault>> {
        self.formula().map(|formula| self.width_of(formula))
    }

    /// How many components a formula would give, with this node's inputs.
    pub(crate) fn width_of(&self, formula: &Formula) -> Result<usize, Fault> {
        formula.width(|variable| match variable {
            Variable::Field(name) => self.type_of(name).components(),
            Variable::Position => 3,
            Variable::Time => 1,
        })
    }

    /// Whether its value can change from place to place with nothing wired in.
    pub(crate) fn reads_position(&self) -> bool {
        self.descriptor.reads_position || self.reads(Variable::Position)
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

    pub(crate) fn text(&self, field: &str) -> &str {
        if let Input::Text(text) = self.input(field) { text } else { "" }
    }

    /// The one of `all` that stands where the chosen name does in the descriptor.
    pub(crate) fn choice<T: Copy>(&self, field: &str, all: &[T]) -> T {
        all[self.whole(field) as usize]
    }

    /// Whether it has a filter that it may use. An optional one needs a flat picture, and numbers that do not vary.
    pub(crate) fn can_be_baked(&self) -> bool {
        let mut inputs = self.fields().zip(&self.incoming);
        let suits = |(field, signal): (Field, &Signal)| {
            signal.varies_with_position == (field.wiring == Wiring::Resampled)
        };
        self.descriptor
            .filter
            .is_some_and(|filter| !filter.is_optional || (self.space == Space::Flat && inputs.all(suits)))
    }

    /// What lies beyond its pixels. A node with no say in that repeats.
    pub(crate) fn outside(&self) -> Outside {
        self.descriptor
            .field_index("outside")
            .map_or(Outside::Repeat, |_| self.choice("outside", Outside::ALL))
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

    pub(crate) fn mean_of(&self, field: &str) -> Option<f32> {
        self.incoming[self.slot(field)].mean
    }

    /// What makes its curve, if it measures its `source`.
    pub(crate) fn curve_maker(&self) -> Option<MakeCurve> {
        (self.descriptor.curve)(self)
    }

    /// The convention of the first of its sources that is a normal map.
    pub(crate) fn normal_map_in_sources(&self) -> Option<Green> {
        self.fields()
            .zip(&self.incoming)
            .find_map(|(field, signal)| signal.normal_map.filter(|_| field.is_source()))
    }

    pub(crate) fn varies(&self, field: &str) -> bool {
        self.incoming[self.slot(field)].varies_with_position
    }

    /// Whether these fields are the same everywhere and always.
    pub(crate) fn are_constant(&self, fields: &[&str]) -> bool {
        let mut signals = fields.iter().map(|field| self.incoming[self.slot(field)]);
        signals.all(|signal| !signal.varies_with_position && !signal.reads_clock)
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
