//! What a document's Subgraph and Image nodes refer to, read from the text alone. `check` gives it a meaning.

mod named_files;
mod relocate;

pub(crate) use self::named_files::named_files;
pub(crate) use self::relocate::{Destination, embedded_name, relocate};
use crate::Example;
use crate::format::{Field, Node, Value};
use crate::nodes::{IMAGE, SUBGRAPH, part};

/// What a Subgraph node says of its graph.
pub(crate) enum Reference<'a> {
    File(&'a str, &'a Field),
    Inline(&'a str, &'a Field),
    /// Its kind is one of the library's parts.
    Part(Example),
    /// Nothing that can be read, so the default stands in.
    Default,
}

impl<'a> Reference<'a> {
    /// `None` for any other kind of node.
    pub(crate) fn of(node: &'a Node) -> Option<Self> {
        let given = |name| node.field(name).map(|field| (&field.value, field));
        if !node.kind.eq_ignore_ascii_case(SUBGRAPH.kind) {
            return part(&node.kind).map(Self::Part);
        }
        Some(match (given("file"), given("graph")) {
            (Some((Value::Text(file), field)), _) if !file.is_empty() => Self::File(file, field),
            (_, Some((Value::Other(text), field))) => Self::Inline(text, field),
            _ => Self::Default,
        })
    }
}

/// The path that an Image node names. `None` for any other kind of node.
fn image_file(node: &Node) -> Option<&str> {
    match &node.field("file").filter(|_| node.kind.eq_ignore_ascii_case(IMAGE.kind))?.value {
        Value::Text(file) | Value::Word(file) if !file.is_empty() => Some(file),
        _ => None,
    }
}
