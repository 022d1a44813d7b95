//! The fields and outputs that a graph has as a node.

use super::{CheckedNode, Field, FieldKind, Input, Port, Wiring};
use crate::Type;
use crate::format::Value;

#[derive(Debug, Default)]
pub(crate) struct Interface {
    /// Its Params and Inputs, in file order.
    pub(crate) inlets: Vec<Inlet>,
    /// Its Outputs, in file order.
    pub(crate) outlets: Vec<Outlet>,
}

const SEED: Field =
    Field::new("seed", FieldKind::Seed, "0", "Added to every seed inside, for another variation.");

impl Interface {
    /// Those of the inlets, and then a `seed` unless one of them is called that.
    pub(crate) fn field(&self, index: usize) -> Option<Field<'_>> {
        let lacks_seed = || self.inlets.iter().all(|inlet| !inlet.name.eq_ignore_ascii_case(SEED.name));
        self.inlets
            .get(index)
            .map(Inlet::field)
            .or_else(|| (index == self.inlets.len() && lacks_seed()).then_some(SEED))
    }
}

#[derive(Debug)]
pub(crate) struct Inlet {
    /// Within the subgraph.
    pub(crate) node: usize,
    name: String,
    default: String,
    help: String,
    group: String,
    field: Field<'static>,
}

#[derive(Debug)]
pub(crate) struct Outlet {
    /// Within the subgraph.
    pub(crate) node: usize,
    name: String,
    ty: Type,
}

impl Inlet {
    /// For a Param or an Input.
    pub(crate) fn new(node: &CheckedNode, name: String, wiring: Wiring) -> Self {
        let default = match node.input("value") {
            Input::Literal(literal) => Value::of_type(literal.ty, literal.components).to_string(),
            _ => "0.5".to_owned(),
        };
        let field = match node.is_param() {
            true => {
                let [least, most] = ["min", "max"].map(|end| node.literal(end).map_or(0.0, |end| end[0]));
                Field::new("", FieldKind::Typed(node.outgoing[0].ty), "", "A Param of the subgraph.")
                    .range(least, most)
            }
            false => Field::any("", "", "An Input of the subgraph."),
        };
        let help = Some(node.text("help")).filter(|help| !help.is_empty()).unwrap_or(field.help).to_owned();
        let group = if node.is_param() { node.text("group") } else { "" }.to_owned();
        Self { node: node.index, name, default, help, group, field: field.wiring(wiring) }
    }

    pub(crate) fn field(&self) -> Field<'_> {
        Field { name: &self.name, default: &self.default, help: &self.help, group: &self.group, ..self.field }
    }
}

impl Outlet {
    /// For an Output.
    pub(crate) fn new(node: &CheckedNode) -> Self {
        Self { node: node.index, name: node.public_name().to_owned(), ty: node.outgoing[0].ty }
    }

    pub(crate) fn port(&self) -> Port<'_> {
        Port { name: &self.name, ..Port::fixed("", self.ty, "An Output of the subgraph.") }
    }
}
