//! What widgets read, and how they ask for changes.

use std::sync::Arc;

use graph_eval::authoring::Scope;
use graph_eval::authoring::kinds::Role;

use crate::action::Action;
use crate::command::Command;
use crate::derived::Derived;
use crate::document::{Edit, OpenGraph};
use crate::platform::FileDialog;
use crate::storage::Library;
use crate::view::View;

/// The editor as a widget sees it for one frame. The document is read-only: changes go through `actions`.
pub struct EditorContext<'a> {
    pub document: &'a OpenGraph,
    pub scope: &'a Arc<Scope>,
    pub view: &'a mut View,
    pub derived: &'a mut Derived,
    pub file_dialog: &'a mut FileDialog,
    pub library: &'a mut Library,
    pub actions: &'a mut Vec<Action>,
    /// The start screen hides the document.
    pub is_on_start: bool,
}

impl<'a> EditorContext<'a> {
    /// The scope of the document's own graph.
    pub(super) fn root(&self) -> &'a Arc<Scope> {
        self.scope.outwards().last().unwrap_or(self.scope)
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.actions.push(Action::Edit(edit));
    }

    pub(super) fn run(&mut self, command: Command) {
        self.actions.push(Action::Command(command));
    }

    pub(super) fn select_and_reveal(&mut self, name: &str) {
        self.view.select(vec![name.to_owned()]);
        self.view.canvas.reveal(&self.view.selection);
    }

    pub(super) fn can_run(&self, command: Command) -> bool {
        let has_selection = !self.view.selection.is_empty();
        let selected = self.view.selected(self.scope);
        match command {
            _ if self.is_on_start => command.needs_no_graph(),
            Command::Undo => self.document.can_undo(),
            Command::Redo => self.document.can_redo(),
            Command::ExportTextures | Command::ExportAgain | Command::ExportShader => {
                self.derived.export.is_none()
            }
            Command::Cut | Command::Copy | Command::Duplicate | Command::Dissolve => has_selection,
            Command::Bypass | Command::Group | Command::AddFrame => has_selection,
            Command::Rename => has_selection || self.view.note.is_some(),
            Command::Delete => {
                has_selection || self.view.note.is_some() || self.view.canvas.selected_wire.is_some()
            }
            Command::Align(..) | Command::Distribute(_) => self.view.selection.len() > 1,
            Command::Ungroup | Command::Enter | Command::SaveToLibrary => {
                selected.is_some_and(|node| node.role() == Role::Subgraph)
            }
            Command::Exit => self.scope.outer().is_some(),
            _ => true,
        }
    }
}
