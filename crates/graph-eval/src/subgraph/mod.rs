//! Graphs that are nodes of other graphs.
//!
//! Each is checked once, as a [`Template`]. `check` then pastes a copy of its nodes for every node
//! that uses it, so no later stage knows about subgraphs.

mod files;
mod interface;
mod load;
mod relocate;

pub use self::interface::Interface;
pub(crate) use self::load::{Loader, Size, Template, Texts};
pub(crate) use self::relocate::relocate;
use crate::format::{Field, Node, Value};
use crate::nodes::SUBGRAPH;

/// What a Subgraph node says of its graph.
pub(crate) enum Reference<'a> {
    File(&'a str, &'a Field),
    Inline(&'a str, &'a Field),
    /// Nothing that can be read, so the default stands in.
    Default,
}

impl<'a> Reference<'a> {
    /// `None` for any other kind of node.
    pub(crate) fn of(node: &'a Node) -> Option<Self> {
        let given = |name| node.field(name).map(|field| (&field.value, field));
        node.kind.eq_ignore_ascii_case(SUBGRAPH.kind).then(|| match (given("file"), given("graph")) {
            (Some((Value::Text(file), field)), _) if !file.is_empty() => Self::File(file, field),
            (_, Some((Value::Other(text), field))) => Self::Inline(text, field),
            _ => Self::Default,
        })
    }
}
