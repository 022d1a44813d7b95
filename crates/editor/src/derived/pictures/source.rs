//! What a picture shows.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use graph_eval::authoring::Scope;
use graph_eval::authoring::draw::{PictureKey, Subject};
use graph_eval::authoring::kinds::{self, Descriptor, Role};
use graph_eval::authoring::showcase::{demonstration, presented};
use graph_eval::{Error, Example, Graph};
use serde::{Deserialize, Serialize};

use crate::derived::background::{Same, message};
use crate::document::{Edit, edited};

#[derive(Clone)]
pub enum Source {
    Node(Subject),
    /// A node of the document's own graph, after an edit that adds and removes none.
    Varied(Subject, Edit),
    Example(Example),
    Kind(&'static Descriptor),
    /// The first Output of a graph that is built into the editor, by a name that no other has.
    BuiltIn {
        name: &'static str,
        text: &'static str,
    },
    /// The first Output of a file, as it was when it was last changed.
    File(PathBuf, u128),
}

/// Equal for equal sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SourceKey(Option<PictureKey>, u64);

impl Source {
    pub fn key(&self) -> SourceKey {
        match self {
            Self::Node(subject) => SourceKey(Some(subject.key()), 0),
            Self::Varied(subject, edit) => SourceKey(Some(subject.key()), hash(format!("{edit:?}"))),
            Self::Example(example) => SourceKey(None, hash(("example", example.name))),
            Self::Kind(descriptor) => SourceKey(None, hash(("kind", descriptor.kind))),
            Self::BuiltIn { name, .. } => SourceKey(None, hash(("built in", name))),
            Self::File(path, changed) => SourceKey(None, hash((path, changed))),
        }
    }

    /// What a helper is sent, and the graph whose files it needs. It reads those that are built in by itself.
    pub(super) fn to_send(&self) -> Result<(SentSource, Option<Same<Graph>>), Error> {
        Ok(match self {
            Self::Example(example) => (SentSource::Example(example.name.to_owned()), None),
            Self::Kind(descriptor) => (SentSource::Kind(descriptor.kind.to_owned()), None),
            Self::BuiltIn { text, .. } => (SentSource::Text((*text).to_owned()), None),
            _ => {
                let subject = self.subject()?;
                let graph = Same(Arc::clone(subject.scope().root_graph()));
                (SentSource::Node(subject), Some(graph))
            }
        })
    }

    /// For all but a node, this reads a whole graph.
    pub(super) fn subject(&self) -> Result<Subject, Error> {
        match self {
            Self::Node(subject) => Ok(subject.clone()),
            Self::Varied(subject, edit) => {
                let (graph, _) = edited(subject.scope().graph(), edit, &[])?;
                Ok(Scope::root(&Arc::new(graph)).subject(subject.port().id()))
            }
            Self::Example(example) => first_output(presented(*example)?),
            Self::Kind(descriptor) => first_output(demonstration(descriptor)?),
            Self::BuiltIn { text, .. } => first_output(Graph::parse(text)?),
            Self::File(path, _) => first_output(Graph::load(path)?),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum SentSource {
    Node(#[serde(with = "message::subject")] Subject),
    Example(String),
    Kind(String),
    Text(String),
}

impl SentSource {
    pub(super) fn received(self) -> Result<Source, Error> {
        let known = match self {
            Self::Node(subject) => Some(Source::Node(subject)),
            Self::Example(name) => {
                graph_eval::examples().find(|example| example.name == name).map(Source::Example)
            }
            Self::Kind(kind) => {
                kinds::all().iter().copied().find(|other| other.kind == kind).map(Source::Kind)
            }
            Self::Text(text) => Some(Source::Node(first_output(Graph::parse(&text)?)?)),
        };
        known.ok_or_else(|| Error::Request("the helper is of another release".to_owned()))
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn first_output(graph: Graph) -> Result<Subject, Error> {
    let scope = Scope::root(&Arc::new(graph));
    let output = scope.contents().nodes_with(Role::Output).next();
    let output = output.ok_or_else(|| Error::Request("the graph has no Output node".to_owned()))?;
    Ok(scope.subject(output.first_port().id()))
}
