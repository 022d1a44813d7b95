//! Makes an edit, and keeps the view in step with it.

use std::sync::Arc;

use graph_eval::Error;
use graph_eval::authoring::kinds::Role;

use super::{App, Tab};
use crate::document::Edit;
use crate::ui::Status;

impl App {
    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        self.tab.edit(edit)?;
        (self.status, self.is_on_start) = (Status::None, false);
        Ok(())
    }
}

impl Tab {
    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        let (path, before) = (self.scope.path(), Arc::clone(&self.scope));
        if let Edit::Rename { node, to } = &edit {
            self.document.apply(&edit, &path)?;
            self.view.follow_rename(&path, node, to);
            return Ok(());
        }
        let is_one_addition = matches!(edit, Edit::Add { .. });
        let places =
            if edit.needs_places() { self.view.canvas.unsaved_places(&self.scope) } else { Vec::new() };
        let edit = if places.is_empty() { edit } else { Edit::All(vec![Edit::Place(places), edit]) };
        let chosen = self.document.apply(&edit, &path)?;
        self.show(&path);

        let new = self.scope.contents().nodes().filter(|node| before.contents().find(node.name()).is_none());
        let new = Vec::from_iter(new.map(|node| node.name().to_owned()));
        // Nodes that came with frames stay in them.
        self.make_room_for(&new, self.scope.contents().notes().len() == before.contents().notes().len())?;
        if !chosen.is_empty() {
            self.view.select(chosen);
            // Its name is all there is to choose about a new Output.
            self.view.is_renaming = is_one_addition
                && self.view.selected(&self.scope).is_some_and(|node| node.role() == Role::Output);
        }
        Ok(())
    }

    /// Moves new nodes off any others, and brings them into view.
    fn make_room_for(&mut self, new: &[String], may_move: bool) -> Result<(), Error> {
        if new.is_empty() {
            return Ok(());
        }
        self.view.canvas.follow(&self.scope);
        if let Some(vacating) = self.view.canvas.vacating(new).filter(|_| may_move) {
            let path = self.scope.path();
            self.document.apply(&vacating, &path)?;
            self.show(&path);
            self.view.canvas.follow(&self.scope);
        }
        self.view.canvas.reveal(new);
        Ok(())
    }
}
