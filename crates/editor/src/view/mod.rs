//! How the graph is being looked at. None of it is saved or undone.

pub mod canvas;
pub mod labels;
mod palette;
mod variations;
mod viewer;

use std::sync::Arc;

use graph_eval::authoring::draw::Subject;
use graph_eval::authoring::kinds::Role;
use graph_eval::authoring::material::Map;
use graph_eval::authoring::values::Link;
use graph_eval::authoring::{NodeView, PortView, Scope};

pub use self::canvas::Canvas;
pub use self::palette::{Palette, Purpose};
pub use self::variations::Variations;
pub use self::viewer::{Viewer, Wipe};
use crate::derived::Source;
use crate::document::Join;

#[derive(Default)]
pub struct View {
    pub canvas: Canvas,
    pub palette: Option<Palette>,
    /// Node names. The last is the one that the inspector and the preview show.
    pub selection: Vec<String>,
    /// The title of the selected frame or note.
    pub note: Option<String>,
    /// Which output the preview shows, as a position in the selected node's list. `None` is the one on its card.
    pub port: Option<usize>,
    pub pinned: Option<Pinned>,
    pub viewer: Viewer,
    /// The node or note that the inspector last showed.
    pub inspected: (Option<String>, Option<String>),
    /// The inspector is to put the cursor in the name.
    pub is_renaming: bool,
    pub library_query: String,
    /// The place of the one family that the Library lists, if it does not list all.
    pub library_family: Option<usize>,
    pub variations: Variations,
    /// The last node that was selected and has a picture.
    last_picture: Option<Pinned>,
}

pub struct Pinned {
    /// The Subgraph nodes that it is in.
    pub path: Vec<String>,
    pub node: String,
    pub port: usize,
}

impl View {
    pub fn select(&mut self, selection: Vec<String>) {
        if selection.last() != self.selection.last() {
            (self.port, self.viewer.fits_range) = (None, None);
        }
        (self.selection, self.note) = (selection, None);
    }

    pub fn select_note(&mut self, title: &str) {
        (self.selection, self.note) = (Vec::new(), Some(title.to_owned()));
    }

    /// For a node in the subgraph at `path` that has a new name.
    pub fn follow_rename(&mut self, path: &[String], old: &str, new: &str) {
        self.canvas.keep_place(old, new);
        let pinned =
            self.pinned.iter_mut().filter(|pinned| pinned.path == path).map(|pinned| &mut pinned.node);
        self.selection
            .iter_mut()
            .chain(pinned)
            .filter(|name| *name == old)
            .for_each(|name| new.clone_into(name));
    }

    pub fn selected<'g>(&self, scope: &'g Scope) -> Option<NodeView<'g>> {
        self.selection.last().and_then(|name| scope.contents().find(name))
    }

    /// Pins what the preview shows. If that is pinned, and nothing else is selected, lets it go.
    pub fn toggle_pin(&mut self, scope: &Arc<Scope>) {
        let was = self.pinned.take().map(|pinned| (pinned.path, pinned.node));
        let now = self.previewed(scope).as_ref().map(Pinned::of);
        self.pinned = now.filter(|now| {
            was.is_none_or(|was| !self.selection.is_empty() && was != (now.path.clone(), now.node.clone()))
        });
    }

    /// A node stays pinned while the canvas goes into the subgraphs beside it.
    pub fn pinned_subject(&self, scope: &Arc<Scope>) -> Option<Subject> {
        self.pinned.as_ref()?.subject(scope)
    }

    /// The pinned node, else the selected one, else the first Output. For a Param, it is a picture that the Param drives.
    pub fn previewed(&self, scope: &Arc<Scope>) -> Option<Subject> {
        let selected = || {
            let node = self.selected(scope)?;
            (node.role() == Role::Param).then(|| self.driven_by(scope, node)).flatten().or(Some(subject(
                scope,
                node,
                self.port_of(node),
            )))
        };
        let first =
            || scope.contents().nodes_with(Role::Output).next().map(|output| subject(scope, output, 0));
        self.pinned_subject(scope).or_else(selected).or_else(first)
    }

    /// Notes what is in the preview, so that it can stay there when a Param of it is selected.
    pub fn remember_picture(&mut self, scope: &Arc<Scope>) {
        self.last_picture = self.previewed(scope).as_ref().map(Pinned::of);
    }

    fn driven_by(&self, scope: &Arc<Scope>, param: NodeView) -> Option<Subject> {
        let contents = scope.contents();
        let is_driven =
            |node: NodeView| node.role() != Role::Param && contents.depends_on([node.id()], &[param.id()]);
        let last = self
            .last_picture
            .as_ref()
            .filter(|last| last.path == scope.path())
            .and_then(|last| last.subject(scope));
        let is_reader = |node: &NodeView| node.links().any(|(_, link)| link.node == param.name());
        let otherwise = || output_reading(scope, param).or_else(|| contents.nodes().find(is_reader));
        last.filter(|last| is_driven(last.port().node())).or_else(|| Some(subject(scope, otherwise()?, 0)))
    }

    /// Opens the search, to find a node or to add one. That follows the selected node, unless the pointer is on a wire.
    pub fn open_palette(&mut self, context: &eframe::egui::Context, scope: &Scope, is_finding: bool) {
        let at = self.canvas.target(context);
        let purpose = match self.selected_port(scope).filter(|_| self.canvas.wire_at(at).is_none()) {
            _ if is_finding => Purpose::Find,
            Some(source) => Purpose::AddAfter(source),
            None => Purpose::Add(Join::Nothing),
        };
        self.palette = Some(Palette::new(at, purpose));
    }

    /// The wire that a node added after the selected one would read.
    fn selected_port(&self, scope: &Scope) -> Option<Link> {
        let node =
            self.selected(scope).filter(|node| self.selection.len() == 1 && node.role() != Role::Output)?;
        let position = self.port_of(node);
        let port = node.ports().nth(position).filter(|_| position > 0).map(|port| port.name().to_owned());
        Some(Link { node: node.name().to_owned(), port })
    }

    fn port_of(&self, selected: NodeView) -> usize {
        let board = &self.canvas.board;
        let on_card = || match &board.cards[board.find(selected.name())?].thumbnail {
            Source::Node(shown) => Some(port_position(shown.port())),
            _ => None,
        };
        self.port.or_else(on_card).unwrap_or(0)
    }
}

impl Pinned {
    fn of(subject: &Subject) -> Self {
        let port = subject.port();
        Self { path: subject.scope().path(), node: port.node().name().to_owned(), port: port_position(port) }
    }

    fn subject(&self, scope: &Arc<Scope>) -> Option<Subject> {
        let scope = scope.outwards().find(|scope| scope.path() == self.path)?;
        Some(subject(scope, scope.contents().find(&self.node)?, self.port))
    }
}

/// The colour if that reads a node, or else the first Output that does.
pub fn output_reading<'g>(scope: &'g Scope, node: NodeView) -> Option<NodeView<'g>> {
    /// Each takes a walk through the graph.
    const MOST_TRIED: usize = 16;
    let contents = scope.contents();
    let outputs = contents.output_for(Map::Color).into_iter().chain(contents.nodes_with(Role::Output));
    outputs.take(MOST_TRIED).find(|output| contents.depends_on([output.id()], &[node.id()]))
}

/// Where a port stands in its node's list. Unlike its handle or its name, that outlasts most edits.
pub fn port_position(port: PortView) -> usize {
    port.node().ports().take_while(|other| other.id() != port.id()).count()
}

/// The port at a position, or the last if the node has fewer by now.
fn subject(scope: &Arc<Scope>, node: NodeView, position: usize) -> Subject {
    scope.subject(node.ports().take(position + 1).last().unwrap_or(node.first_port()).id())
}
