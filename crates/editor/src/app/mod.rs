//! Lays out the window, and carries out what the widgets ask for.

mod commands;
mod files;
mod images;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{self, ViewportCommand};
use graph_eval::Error;
use graph_eval::authoring::Scope;
use graph_eval::authoring::files::{DEFAULT_EXAMPLE, Place, is_image};

use crate::action::{Action, Destination};
use crate::derived::{Derived, Export};
use crate::document::{Edit, OpenGraph};
use crate::storage::{Preferences, Recovery, Watch};
use crate::ui::{self, Dialog, EditorContext, Status};
use crate::view::View;

pub struct App {
    pub document: OpenGraph,
    /// The graph on the canvas.
    pub scope: Arc<Scope>,
    pub view: View,
    pub derived: Derived,
    context: egui::Context,
    status: Status,
    dialog: Option<Dialog>,
    /// The folder of the preferences and of unsaved work.
    home: Option<PathBuf>,
    preferences: Preferences,
    stored_preferences: Preferences,
    recovery: Option<Recovery>,
    watch: Watch,
    title: String,
    is_asked_to_close: bool,
    may_close: bool,
}

impl App {
    pub fn new(context: &egui::Context, argument: Option<&Path>, home: Option<PathBuf>) -> Self {
        let (document, preferences) =
            (OpenGraph::empty(), home.as_deref().map(Preferences::load).unwrap_or_default());
        ui::install_themes(context);
        // Dragging a node ends typing, as a click does.
        context.options_mut(|options| {
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses
        });
        context.set_zoom_factor(preferences.scale.clamp(0.5, 3.0));
        let mut app = Self {
            scope: Scope::root(document.graph()),
            document,
            view: View::default(),
            derived: Derived::new(context),
            context: context.clone(),
            status: Status::None,
            dialog: None,
            recovery: home.as_deref().map(|home| Recovery::new(context, home)),
            home,
            stored_preferences: preferences.clone(),
            preferences,
            watch: Watch::new(context),
            title: String::new(),
            is_asked_to_close: false,
            may_close: false,
        };
        let argument = argument.unwrap_or(Path::new(DEFAULT_EXAMPLE));
        match Place::of_argument(argument) {
            Ok(place) => app.carry_out(Action::Go(Destination::Graph(place))),
            Err(error) => app.dialog = Some(Dialog::Failure(format!("{}: {error}", argument.display()))),
        }
        app.offer_recovery();
        app
    }

    fn carry_out(&mut self, action: Action) {
        // A file that failed to open or save is too important for the status bar.
        let is_edit = matches!(action, Action::Edit(_));
        match self.try_action(action) {
            Ok(()) => {}
            Err(error) if is_edit => self.status = Status::Refused(error.to_string()),
            Err(error) => self.dialog = Some(Dialog::Failure(error.to_string())),
        }
        if !Arc::ptr_eq(self.scope.root_graph(), self.document.graph()) {
            self.show(&self.scope.path());
            self.watch.follow(&self.document);
        }
        self.derived.fonts.cover(self.scope.graph().text());
        self.derived.fonts.cover(self.document.name());
        self.context.request_repaint();
    }

    fn try_action(&mut self, action: Action) -> Result<(), Error> {
        match action {
            Action::Edit(edit) => self.edit(edit)?,
            Action::Command(command) => self.run(command)?,
            Action::Show(path) => self.show(&path),
            Action::Leave(destination) if self.document.has_changes() => {
                self.dialog = Some(Dialog::Unsaved(destination))
            }
            Action::Leave(destination) | Action::Go(destination) => self.go(destination)?,
            Action::SaveAndGo(destination) => self.save_then(Some(destination))?,
            Action::UsePath(task, path) => self.use_path(task, &path)?,
            Action::AddImages(paths) => self.add_images(&paths)?,
            Action::PasteImage => _ = self.paste_image()?,
            Action::ExportTextures(path, options) => self.export_textures(&path, &options)?,
            Action::ExportShader(path, target) => self.export_shader(path, target),
            Action::Reconcile { takes_file } => self.reconcile(takes_file)?,
            Action::Discard(orphan) => {
                orphan.remove();
                self.offer_recovery();
            }
        }
        Ok(())
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        let path = self.scope.path();
        if let Edit::Rename { node, to } = &edit {
            self.document.apply(&edit, &path)?;
            self.view.canvas.keep_place(node, to);
            let pinned = self
                .view
                .pinned
                .iter_mut()
                .filter(|pinned| pinned.path == path)
                .map(|pinned| &mut pinned.node);
            self.view
                .selection
                .iter_mut()
                .chain(pinned)
                .filter(|name| *name == node)
                .for_each(|name| name.clone_from(to));
            return Ok(());
        }
        let is_output = matches!(&edit, Edit::Add { descriptor, .. } if descriptor.is_output());
        let places =
            if edit.needs_places() { self.view.canvas.unsaved_places(&self.scope) } else { Vec::new() };
        let edit = if places.is_empty() { edit } else { Edit::All(vec![Edit::Place(places), edit]) };
        let added = self.document.apply(&edit, &path)?;
        if !added.is_empty() {
            // Its name is all there is to choose about a new Output.
            self.view.is_renaming = is_output;
            self.view.select(added);
        }
        self.status = Status::None;
        Ok(())
    }

    /// Goes as far along the path as the document allows.
    fn show(&mut self, path: &[String]) {
        let (before, root) = (self.scope.path(), Scope::root(self.document.graph()));
        let entered = path.iter().try_fold(root, |scope, name| scope.enter(name).ok_or(scope));
        self.scope = entered.unwrap_or_else(|reached| reached);
        let after = self.scope.path();
        if after != before {
            self.view.canvas.change_depth(before.len(), after.len());
            self.view.select(before.get(after.len()).cloned().into_iter().collect());
        }
        self.view.selection.retain(|name| self.scope.contents().find(name).is_some());
    }

    fn show_panels(&mut self, ui: &mut egui::Ui, actions: &mut Vec<Action>) {
        let editor = &mut EditorContext {
            document: &self.document,
            scope: &self.scope,
            view: &mut self.view,
            derived: &mut self.derived,
            actions,
        };
        // A dialog has the keyboard to itself.
        if self.dialog.is_none() {
            ui::shortcuts(ui.ctx(), editor);
        }
        egui::Panel::top("menu").show(ui, |ui| ui::menu_bar(ui, editor, &mut self.preferences));
        egui::Panel::bottom("status")
            .show(ui, |ui| ui::status_bar(ui, editor, &self.status, &mut self.preferences.panels));
        egui::CentralPanel::no_frame().show(ui, |ui| ui::dock(ui, editor, &mut self.preferences.panels));
        ui::palette(ui.ctx(), editor);
        self.dialog = self.dialog.take().and_then(|dialog| dialog.show(ui.ctx(), editor));
    }

    fn follow_window(&mut self, actions: &mut Vec<Action>) {
        let context = &self.context;
        if std::mem::take(&mut self.is_asked_to_close) {
            actions.push(Action::Leave(Destination::Quit));
        }
        let (images, graphs): (Vec<PathBuf>, Vec<PathBuf>) = context.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).partition(|path| is_image(path))
        });
        if let Some(path) = graphs.into_iter().next() {
            actions.push(Action::Leave(Destination::Graph(Place::File(path))));
        } else if !images.is_empty() {
            actions.push(Action::AddImages(images));
        }
        let title = format!(
            "{}{} - Noiseloom",
            self.document.name(),
            if self.document.has_changes() { " *" } else { "" }
        );
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn finish_export(&mut self) {
        match self.derived.export.take_if(|export| export.is_finished()).map(Export::finish) {
            Some(Ok(message)) => self.status = Status::Done(message),
            Some(Err(Error::Cancelled)) => self.status = Status::Done("The export was cancelled.".to_owned()),
            Some(Err(error)) => self.dialog = Some(Dialog::Failure(error.to_string())),
            None => return,
        }
        self.context.request_repaint();
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this runs while the window is minimised too.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        if self.may_close || !context.input(|input| input.viewport().close_requested()) {
            return;
        }
        if self.document.has_changes() || self.derived.export.is_some() || context.text_edit_focused() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.memory_mut(egui::Memory::stop_text_input);
            self.is_asked_to_close = true;
        } else {
            self.carry_out(Action::Go(Destination::Quit));
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}

impl App {
    pub fn frame(&mut self, ui: &mut egui::Ui) {
        let mut actions = Vec::new();
        ui.ctx().set_theme(if self.preferences.is_light { egui::Theme::Light } else { egui::Theme::Dark });
        self.derived.preview.collect(ui.ctx());
        self.derived.thumbnails.collect(ui.ctx());
        self.derived.fonts.collect(ui.ctx());
        self.show_panels(ui, &mut actions);
        self.derived.thumbnails.end_frame();
        self.follow_window(&mut actions);
        self.follow_disk(&mut actions);
        self.finish_export();
        // Text that was being typed becomes an edit later in the frame than the key that saves it.
        actions
            .sort_by_key(|action| matches!(action, Action::Command(command) if command.interrupts_typing()));
        for action in actions {
            self.carry_out(action);
        }
        // A gesture is one drag, or one key.
        if !ui.input(|input| input.pointer.any_down()) {
            self.document.end_gesture();
            self.store();
        }
    }
}
