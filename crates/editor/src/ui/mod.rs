//! The widgets. They are driven by node descriptors, so a new kind of node needs none of its own.

mod canvas;
mod code;
mod curve;
mod dialog;
mod dock;
mod examples;
mod export;
mod fields;
mod handle;
mod inspector;
mod library;
mod menu;
mod palette;
mod path_box;
mod preview;
mod problems;
mod ramp;
mod search;
mod settings;
mod shortcuts;
mod status;
mod theme;
mod variations;
mod widgets;

use std::sync::Arc;

pub use self::canvas::Canvas;
pub(crate) use self::dialog::Dialog;
pub(crate) use self::dock::dock;
pub(crate) use self::export::{ShaderForm, TextureForm};
pub(crate) use self::menu::menu_bar;
pub use self::palette::Palette;
pub(crate) use self::palette::palette;
pub(crate) use self::shortcuts::shortcuts;
pub(crate) use self::status::{Status, status_bar};
pub(crate) use self::theme::install as install_themes;
use crate::action::Action;
use crate::command::Command;
use crate::derived::{Derived, Scope};
use crate::document::{Edit, OpenGraph};
use crate::view::View;

/// What every panel works with.
pub(crate) struct Desk<'a> {
    pub document: &'a OpenGraph,
    pub scope: &'a Arc<Scope>,
    pub view: &'a mut View,
    pub derived: &'a mut Derived,
    pub actions: &'a mut Vec<Action>,
}

impl Desk<'_> {
    fn edit(&mut self, edit: Edit) {
        self.actions.push(Action::Edit(edit));
    }

    fn run(&mut self, command: Command) {
        self.actions.push(Action::Command(command));
    }

    /// Selects a node, and brings it into view.
    fn point_out(&mut self, name: &str) {
        self.view.select(vec![name.to_owned()]);
        self.view.canvas.reveal(name);
    }

    fn can_run(&self, command: Command) -> bool {
        let has_selection = !self.view.selection.is_empty();
        let selected =
            self.view.selected(self.scope).and_then(|node| self.scope.graph.checked().nodes[node].as_ref());
        match command {
            Command::Undo => self.document.can_undo(),
            Command::Redo => self.document.can_redo(),
            Command::ExportTextures | Command::ExportShader => self.derived.export.is_none(),
            Command::Cut | Command::Copy | Command::Duplicate | Command::Dissolve => has_selection,
            Command::Bypass | Command::Group | Command::AddFrame => has_selection,
            Command::Rename => has_selection || self.view.note.is_some(),
            Command::Delete => {
                has_selection || self.view.note.is_some() || self.view.canvas.selected_wire.is_some()
            }
            Command::Ungroup | Command::Enter => selected.is_some_and(|node| node.is_subgraph()),
            Command::Exit => self.scope.outer.is_some(),
            _ => true,
        }
    }
}
