//! The catalogue: every kind of node, with its help and its fields.

pub use crate::node_api::{Category, Descriptor, Field as FieldSpec, FieldKind, Handle, Role, Wiring};
pub use crate::nodes::{SUBGRAPH, find};

/// Every kind of node, with the parts last. Those of one [`Category`] stand together.
pub fn all() -> &'static [&'static Descriptor] {
    crate::graph::catalogue()
}
