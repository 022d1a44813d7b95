//! How the graph is being looked at. None of it is saved or undone.

pub mod canvas;
mod palette;

use std::sync::Arc;

use eframe::egui::Vec2;
use graph_eval::authoring::draw::Subject;
use graph_eval::authoring::kinds::Role;
use graph_eval::authoring::{NodeView, PortView, Scope};

pub use self::canvas::Canvas;
pub use self::palette::Palette;
use crate::derived::{Filter, Orbit};

#[derive(Default)]
pub struct View {
    pub canvas: Canvas,
    pub palette: Option<Palette>,
    /// Node names. The last is the one that the inspector and the preview show.
    pub selection: Vec<String>,
    /// The title of the selected frame or note.
    pub note: Option<String>,
    /// Which output the preview shows, as a position in the selected node's list.
    pub port: usize,
    pub pinned: Option<Pinned>,
    pub viewer: Viewer,
    /// The node or note that the inspector last showed.
    pub inspected: (Option<String>, Option<String>),
    /// The inspector is to put the cursor in the name.
    pub is_renaming: bool,
    pub library_query: String,
    pub first_variation: u32,
}

pub struct Pinned {
    /// The Subgraph nodes that it is in.
    pub path: Vec<String>,
    pub node: String,
    pub port: usize,
}

pub struct Viewer {
    pub mode: Mode,
    pub zoom: f32,
    /// From the middle of the picture to that of the panel, in the graph's space.
    pub pan: Vec2,
    pub filter: Filter,
    pub orbit: Orbit,
    pub time: f32,
    pub z: f32,
    pub is_playing: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Flat,
    Tiled,
    Solid,
}

impl Default for Viewer {
    fn default() -> Self {
        let (filter, orbit) = Default::default();
        Self {
            mode: Mode::Flat,
            zoom: 1.0,
            pan: Vec2::ZERO,
            filter,
            orbit,
            time: 0.0,
            z: 0.0,
            is_playing: true,
        }
    }
}

impl View {
    pub fn select(&mut self, selection: Vec<String>) {
        if selection.last() != self.selection.last() {
            self.port = 0;
        }
        (self.selection, self.note) = (selection, None);
    }

    pub fn select_note(&mut self, title: &str) {
        (self.selection, self.note) = (Vec::new(), Some(title.to_owned()));
    }

    pub fn selected<'g>(&self, scope: &'g Scope) -> Option<NodeView<'g>> {
        self.selection.last().and_then(|name| scope.contents().find(name))
    }

    /// Pins what the preview shows. If that is pinned, and nothing else is selected, lets it go.
    pub fn toggle_pin(&mut self, scope: &Arc<Scope>) {
        let was = self.pinned.take().map(|pinned| (pinned.path, pinned.node));
        let now = self.previewed(scope).map(|subject| Pinned {
            path: subject.scope().path(),
            node: subject.port().node().name().to_owned(),
            port: port_position(subject.port()),
        });
        self.pinned = now.filter(|now| {
            was.is_none_or(|was| !self.selection.is_empty() && was != (now.path.clone(), now.node.clone()))
        });
    }

    /// A node stays pinned while the canvas goes into the subgraphs beside it.
    pub fn pinned_subject(&self, scope: &Arc<Scope>) -> Option<Subject> {
        let pinned = self.pinned.as_ref()?;
        let scope = scope.outwards().find(|scope| scope.path() == pinned.path)?;
        Some(subject(scope, scope.contents().find(&pinned.node)?, pinned.port))
    }

    /// The pinned node, else the selected one, else the first Output.
    pub fn previewed(&self, scope: &Arc<Scope>) -> Option<Subject> {
        let selected = || self.selected(scope).map(|node| subject(scope, node, self.port));
        let first =
            || scope.contents().nodes_with(Role::Output).next().map(|output| subject(scope, output, 0));
        self.pinned_subject(scope).or_else(selected).or_else(first)
    }
}

/// Where a port stands in its node's list. Unlike its handle or its name, that outlasts most edits.
pub fn port_position(port: PortView) -> usize {
    port.node().ports().take_while(|other| other.id() != port.id()).count()
}

/// The port at a position, or the last if the node has fewer by now.
fn subject(scope: &Arc<Scope>, node: NodeView, position: usize) -> Subject {
    scope.subject(node.ports().take(position + 1).last().unwrap_or(node.first_port()).id())
}
