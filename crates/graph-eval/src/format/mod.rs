//! The RON file format.
//!
//! A [`Document`] is its text, plus an index of what stands where. An edit splices the text and
//! reads it again, so comments, order, spelling and unknown nodes survive without being modelled.

mod canvas;
mod comments;
mod edit;
mod export;
mod note;
mod read;
mod read_value;
mod settings;
mod slips;
mod splice;
mod syntax;
mod tokens;
mod value;

use std::collections::HashMap;
use std::ops::Range;

pub use self::note::Note;
pub use self::settings::Settings;
pub use self::slips::DECIMAL_COMMA;
pub(crate) use self::slips::{BACKSLASH, stray_character};
use self::syntax::Members;
pub(crate) use self::syntax::span_in_quotes;
pub use self::value::{Link, Value};
use crate::{Problem, limits};

/// The newest format that this release reads, and the one that it writes.
const VERSION: u32 = 1;

/// A graph as its author wrote it. Nothing here knows which kinds of node exist.
#[derive(Clone, Debug)]
pub struct Document {
    text: String,
    root: Members,
    settings: Settings,
    nodes: Vec<Node>,
    by_name: HashMap<String, usize>,
    layout: HashMap<String, [f32; 2]>,
    notes: Vec<Note>,
    problems: Vec<Problem>,
    amount: Amount,
}

/// How much a graph's nodes hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Amount {
    pub(crate) fields: usize,
    /// Each number, word, tuple and list in those fields.
    pub(crate) values: usize,
}

impl Amount {
    /// The limit that it is past.
    pub(crate) fn overrun(self) -> Option<String> {
        if self.fields > limits::FIELDS {
            Some(format!("past the limit of {} fields", limits::FIELDS))
        } else {
            (self.values > limits::VALUES).then(|| format!("past the limit of {} values", limits::VALUES))
        }
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    pub kind: String,
    pub fields: Vec<Field>,
    pub(crate) name_span: Range<usize>,
    pub(crate) kind_span: Range<usize>,
    /// `None` for a bare kind, with no brackets.
    members: Option<Members>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub value: Value,
    pub(crate) name_span: Range<usize>,
    /// Inside any `Some(...)`.
    pub(crate) value_span: Range<usize>,
}

impl Document {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// From its opening bracket to its closing one.
    pub fn bare_text(&self) -> &str {
        &self.text[self.root.span.clone()]
    }

    /// A field's value, as it is spelt.
    pub fn value_text(&self, field: &Field) -> &str {
        &self.text[field.value_span.clone()]
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The index of the first node of that name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// Where the editor shows a node.
    pub fn position(&self, name: &str) -> Option<[f32; 2]> {
        self.layout.get(name).copied()
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub(crate) fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub(crate) fn amount(&self) -> Amount {
        self.amount
    }
}

impl Node {
    /// Each wired field's name, with its wire.
    pub fn links(&self) -> impl Iterator<Item = (&str, &Link)> {
        self.fields.iter().filter_map(|field| match &field.value {
            Value::Link(link) => Some((field.name.as_str(), link)),
            _ => None,
        })
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name))
    }
}
