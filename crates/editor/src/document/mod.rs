//! The open graph: what is saved and undone.

mod clipboard;
mod edit;
mod group;
mod link;
mod names;
mod nested;
mod templates;
mod wiring;

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use graph_eval::authoring::files::{Place, check_graph_path, exists, write_text};
use graph_eval::authoring::{Contents, NodeId, NodeView};
use graph_eval::{Error, Graph};

pub use self::clipboard::copy;
pub use self::edit::{Addition, Edit, Join, Slot};
pub use self::names::Names;
pub use self::templates::{TEMPLATES, Template};
pub use self::wiring::{cycle, words_of};

const EMPTY: &str = "(\n    version: 1,\n    settings: (tile: true),\n    nodes: {\n        \"color\": Output(),\n    },\n)\n";
const MOST_UNDO_STEPS: usize = 1000;
const MOST_UNDO_BYTES: usize = 1 << 29;

pub struct OpenGraph {
    /// Replaced on every change, never mutated, so that other threads can hold it.
    graph: Arc<Graph>,
    name: String,
    path: Option<PathBuf>,
    saved_text: String,
    /// The text before each gesture.
    undo: VecDeque<String>,
    redo: Vec<String>,
    is_in_gesture: bool,
}

impl OpenGraph {
    fn new(graph: Graph, name: &str, path: Option<PathBuf>) -> Self {
        let saved_text = graph.text().to_owned();
        Self {
            graph: Arc::new(graph),
            name: name.to_owned(),
            path,
            saved_text,
            undo: VecDeque::new(),
            redo: Vec::new(),
            is_in_gesture: false,
        }
    }

    pub fn empty() -> Self {
        Self::new(Graph::parse(EMPTY).expect("the empty graph is valid"), "untitled", None)
    }

    pub fn from_template(template: &Template) -> Result<Self, Error> {
        Ok(Self::new(Graph::parse(template.text)?, template.name, None))
    }

    pub fn open(place: Place) -> Result<Self, Error> {
        let (name, path) = match &place {
            Place::File(path) => (stem(path), Some(std::path::absolute(path).unwrap_or(path.clone()))),
            Place::Example(example) => (example.name.to_owned(), None),
            Place::Nowhere => return Ok(Self::empty()),
        };
        Ok(Self::new(Graph::open(place)?, &name, path))
    }

    /// A file that cannot be read as it stands, with the text that was made of it.
    pub fn mended(path: &Path, text: &str) -> Result<Self, Error> {
        Self::recovered(text, &stem(path), Some(std::path::absolute(path).unwrap_or(path.to_owned())))
    }

    /// Work that was never saved.
    pub fn recovered(text: &str, name: &str, path: Option<PathBuf>) -> Result<Self, Error> {
        let place = path.clone().map_or(Place::Nowhere, Place::File);
        let saved_text = place.read().map(|saved| saved.replace("\r\n", "\n")).unwrap_or_default();
        Ok(Self { saved_text, ..Self::new(Graph::parse_at(text, place)?, name, path) })
    }

    /// The file's text, if something else has changed it since it was opened or saved.
    pub fn changed_on_disk(&self) -> Result<Option<String>, Error> {
        let file = self.path.clone().filter(|path| exists(path)).map(Place::File);
        let on_disk = file.map(|file| file.read()).transpose()?;
        Ok(on_disk.map(|text| text.replace("\r\n", "\n")).filter(|text| *text != self.saved_text))
    }

    /// Takes note of what the file now holds.
    pub fn acknowledge(&mut self, on_disk: String) {
        self.saved_text = on_disk;
    }

    /// For a graph that has no file, and can be had again from where it came.
    pub fn count_as_saved(&mut self) {
        self.saved_text = self.graph.text().to_owned();
    }

    /// Undo brings back what it replaces.
    pub fn reload(&mut self, on_disk: String) -> Result<(), Error> {
        let graph = self.graph.with_text(&on_disk)?;
        self.acknowledge(on_disk);
        self.end_gesture();
        self.replace(Arc::new(graph));
        self.end_gesture();
        Ok(())
    }

    /// Reads its subgraphs and images again.
    pub fn reload_files(&mut self) -> Result<(), Error> {
        if let Some(reread) = self.graph.reread()? {
            self.end_gesture();
            self.graph = Arc::new(reread);
        }
        Ok(())
    }

    /// Refuses the file of one of its own subgraphs.
    pub fn check_save_as(&self, path: &Path) -> Result<(), Error> {
        check_graph_path(path, &self.graph)
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        self.check_save_as(path)?;
        let moved = self.graph.moved_to(Some(path))?;
        write_text(path, moved.text())?;
        self.settle(path, moved);
        self.count_as_saved();
        Ok(())
    }

    /// Gives it a folder for its images to go in, and writes no file.
    pub fn move_to(&mut self, path: &Path) -> Result<(), Error> {
        self.graph.moved_to(Some(path)).map(|moved| self.settle(path, moved))
    }

    /// The paths of subgraphs and images have changed in `moved`, and those of the undo steps change with them.
    fn settle(&mut self, path: &Path, moved: Graph) {
        if self.path() != Some(path) {
            let move_text = |text: &str| self.graph.with_text(text)?.moved_to(Some(path));
            let may_name_files = |text: &&mut String| text.to_ascii_lowercase().contains("file");
            for text in self.undo.iter_mut().chain(&mut self.redo).filter(may_name_files) {
                if let Ok(moved) = move_text(text) {
                    moved.text().clone_into(text);
                }
            }
        }
        (self.name, self.path) = (stem(path), Some(std::path::absolute(path).unwrap_or(path.to_owned())));
        self.graph = Arc::new(moved);
    }

    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    pub fn contents(&self) -> Contents<'_> {
        Contents::of(&self.graph)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether it is a new graph that nothing has been done to.
    pub fn is_blank(&self) -> bool {
        self.path.is_none() && self.graph.text() == EMPTY && !self.can_undo() && !self.can_redo()
    }

    pub fn has_changes(&self) -> bool {
        self.graph.text() != self.saved_text
    }

    /// Edits the graph inside the Subgraph nodes of `path`, and returns the nodes to go on with.
    /// Edits up to the next [`end_gesture`](Self::end_gesture) are undone together.
    pub fn apply(&mut self, edit: &Edit, path: &[String]) -> Result<Vec<String>, Error> {
        let (graph, added) = edited(&self.graph, edit, path)?;
        self.replace(Arc::new(graph));
        Ok(added)
    }

    /// Takes a graph that was [`edited`] from its own, as a part of the gesture that is under way. Returns
    /// whether it differs.
    pub fn replace(&mut self, graph: Arc<Graph>) -> bool {
        if graph.text() == self.graph.text() {
            return false;
        }
        if !std::mem::replace(&mut self.is_in_gesture, true) {
            self.undo.push_front(self.graph.text().to_owned());
            self.undo.truncate(MOST_UNDO_STEPS.min(MOST_UNDO_BYTES / graph.text().len()));
            self.redo.clear();
        }
        self.graph = graph;
        true
    }

    pub fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) -> Result<(), Error> {
        let Some(text) = self.undo.pop_front() else { return Ok(()) };
        self.redo.push(self.graph.text().to_owned());
        self.restore(&text)
    }

    pub fn redo(&mut self) -> Result<(), Error> {
        let Some(text) = self.redo.pop() else { return Ok(()) };
        self.undo.push_front(self.graph.text().to_owned());
        self.restore(&text)
    }

    fn restore(&mut self, text: &str) -> Result<(), Error> {
        self.end_gesture();
        self.graph = Arc::new(self.graph.with_text(text)?);
        Ok(())
    }
}

/// A copy with an edit inside the Subgraph nodes of `path`, and the nodes to go on with.
pub fn edited(graph: &Graph, edit: &Edit, path: &[String]) -> Result<(Graph, Vec<String>), Error> {
    let mut edited = graph.clone();
    // A subgraph's own settings count for nothing.
    let path = if matches!(edit, Edit::Setting(..) | Edit::Export(_)) { &[] } else { path };
    let added = nested::apply(edit, &mut edited, path)?;
    Ok((edited, added))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn node_named<'g>(graph: &'g Graph, name: &str) -> Result<NodeView<'g>, Error> {
    Contents::of(graph).find(name).ok_or_else(|| Error::Request(format!("there is no node {name:?}")))
}

/// Those that exist, in file order.
fn nodes_named(graph: &Graph, names: &[String]) -> Vec<NodeId> {
    let nodes = names.iter().filter_map(|name| Contents::of(graph).find(name));
    nodes.map(NodeView::id).collect::<BTreeSet<_>>().into_iter().collect()
}
