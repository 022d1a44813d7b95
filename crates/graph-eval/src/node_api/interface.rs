//! The fields and outputs that a graph has as a node.

use super::{CheckedNode, Field, FieldKind, Input, Port, PortType, Wiring};
use crate::Type;
use crate::format::Value;

#[derive(Debug, Default)]
pub(crate) struct Interface {
    /// Its Params and Inputs, in file order.
    pub(crate) inlets: Vec<Inlet>,
    /// Its Outputs, in file order.
    pub(crate) outlets: Vec<Outlet>,
}

#[derive(Debug)]
pub(crate) struct Inlet {
    /// Within the subgraph.
    pub(crate) node: usize,
    name: String,
    default: String,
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
        Self { node: node.index, name, default, field: field.wiring(wiring) }
    }

    pub(crate) fn field(&self) -> Field<'_> {
        Field { name: &self.name, default: &self.default, ..self.field }
    }
}

impl Outlet {
    /// For an Output.
    pub(crate) fn new(node: &CheckedNode) -> Self {
        Self { node: node.index, name: node.public_name().to_owned(), ty: node.outgoing[0].ty }
    }

    pub(crate) fn port(&self) -> Port<'_> {
        Port { name: &self.name, help: "An Output of the subgraph.", ty: PortType::Fixed(self.ty) }
    }
}
