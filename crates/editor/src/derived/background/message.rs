//! What passes between a page and its helpers. A graph goes as its text, and is read again at the other end.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::sync::Arc;

use graph_eval::authoring::Scope;
use graph_eval::authoring::draw::Subject;
use graph_eval::authoring::files::Place;
use graph_eval::{Error, Graph};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Same;

thread_local! {
    /// The next graph is mostly this one or an edit of it, and then finds its bakes.
    static LAST_GRAPH: RefCell<Option<Arc<Graph>>> = RefCell::default();
    static HAS_NEW_FILES: Cell<bool> = Cell::default();
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("every message is plain data")
}

pub fn decode<T: DeserializeOwned>(message: &[u8]) -> Result<T, String> {
    postcard::from_bytes(message).map_err(|error| format!("a helper's message cannot be read: {error}"))
}

/// The next graph then reads its files again.
pub fn note_new_files() {
    HAS_NEW_FILES.set(true);
}

#[derive(Serialize, Deserialize)]
enum SentPlace {
    Nowhere,
    File(PathBuf),
    Example(String),
}

impl Serialize for Same<Graph> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let place = match self.0.place() {
            Place::Nowhere => SentPlace::Nowhere,
            Place::File(path) => SentPlace::File(path.clone()),
            Place::Example(example) => SentPlace::Example(example.name.to_owned()),
        };
        (self.0.text(), place).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Same<Graph> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (text, place) = <(String, SentPlace)>::deserialize(deserializer)?;
        let place = match place {
            SentPlace::Nowhere => Place::Nowhere,
            SentPlace::File(path) => Place::File(path),
            SentPlace::Example(name) => graph_eval::examples()
                .find(|example| example.name == name)
                .map_or(Place::Nowhere, Place::Example),
        };
        let graph = following(LAST_GRAPH.take(), &text, place).map_err(D::Error::custom)?;
        LAST_GRAPH.set(Some(Arc::clone(&graph)));
        Ok(Self(graph))
    }
}

fn following(last: Option<Arc<Graph>>, text: &str, place: Place) -> Result<Arc<Graph>, Error> {
    let has_new_files = HAS_NEW_FILES.take();
    let Some(mut graph) = last.filter(|last| *last.place() == place) else {
        return Graph::parse_at(text, place).map(Arc::new);
    };
    if graph.text() != text {
        graph = Arc::new(graph.with_text(text)?);
    }
    Ok(if has_new_files { graph.reread()?.map_or(graph, Arc::new) } else { graph })
}

/// For `#[serde(with)]`.
pub mod subject {
    use super::*;

    /// The document, the Subgraph nodes to go through, the node, its port, and the footprint.
    type Sent = (Same<Graph>, Vec<String>, String, String, Option<f32>);

    pub fn serialize<S: Serializer>(subject: &Subject, serializer: S) -> Result<S::Ok, S::Error> {
        let (scope, port) = (subject.scope(), subject.port());
        let graph = Same(Arc::clone(scope.root_graph()));
        (graph, scope.path(), port.node().name(), port.name(), subject.footprint()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Subject, D::Error> {
        find(Sent::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("there is no such port"))
    }

    fn find((graph, path, node, port, footprint): Sent) -> Option<Subject> {
        let scope = path.iter().try_fold(Scope::root(&graph.0), |scope, name| scope.enter(name))?;
        let node = scope.contents().find(&node)?;
        let subject =
            scope.subject(node.ports().find(|own| own.name() == port).unwrap_or(node.first_port()).id());
        Some(footprint.map_or_else(|| subject.clone(), |footprint| subject.filtered(footprint)))
    }
}

/// For `#[serde(with)]` on a long list of numbers, which is then copied and not written one by one.
pub mod numbers {
    use super::*;

    pub fn serialize<T: bytemuck::Pod, S: Serializer>(
        values: &[T],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(values))
    }

    pub fn deserialize<'de, T: bytemuck::Pod, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<T>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(bytemuck::pod_collect_to_vec)
    }
}
