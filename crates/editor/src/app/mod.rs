//! Lays out the window, and carries out what the widgets ask for.

mod arrivals;
mod commands;
mod edits;
mod exports;
mod files;
mod images;
mod tabs;
mod tweaks;
mod window;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use eframe::egui;
use eframe::egui_wgpu::RenderState;
use graph_eval::Error;
use graph_eval::authoring::files::Place;

pub use self::tabs::Tab;
use self::tweaks::Tweaks;
use crate::action::{Action, FileTask, Opening};
use crate::derived::{Answerer, Background, Derived, Graphics, Unpacking};
use crate::document::OpenGraph;
use crate::platform::{FileDialog, IS_WEB};
use crate::storage::{Library, Orphan, Preferences, Watch};
use crate::ui::{self, Dialog, EditorContext, Status, TabTitle};

pub use crate::ui::{FILTERED, PREVIEW};

/// A stall skips no more of an animation than this, in seconds.
const LONGEST_STEP: f32 = 0.25;

/// How the editor is started.
#[derive(Default)]
pub struct Launch {
    /// A file or an example. With none, the start screen shows.
    pub graph: Option<PathBuf>,
    /// The folder of the preferences and of unsaved work.
    pub home: Option<PathBuf>,
    pub file_dialog: FileDialog,
    /// Work that no helper takes is then done a little at a time, in the window's own frames.
    pub has_no_threads: bool,
    /// It is sent a file for each tab if the window's device is lost.
    pub handover: Option<Sender<PathBuf>>,
    /// Such files, from an editor that lost its device or a page that was reloaded.
    pub resumed: Vec<PathBuf>,
}

pub struct App {
    /// The one in front.
    pub tab: Tab,
    /// The others, and where the one in front stands among them.
    others: Vec<Tab>,
    place: usize,
    is_on_start: bool,
    pub derived: Derived,
    pub preferences: Preferences,
    stored_preferences: Preferences,
    background: Background,
    tweaks: Tweaks,
    status: Status,
    dialog: Option<Dialog>,
    /// The step that is shown.
    tutorial: Option<usize>,
    home: Option<PathBuf>,
    handover: Option<Sender<PathBuf>>,
    file_dialog: FileDialog,
    /// What a page's file dialog was opened for.
    picking: Option<FileTask>,
    unpacking: Vec<Answerer<Unpacking>>,
    /// A page's stand-in for recent files.
    recent_copies: Vec<Orphan>,
    library: Library,
    watch: Watch,
    title: String,
    is_asked_to_close: bool,
    may_close: bool,
}

impl App {
    pub fn new(context: &egui::Context, window: &RenderState, launch: Launch) -> Self {
        let Launch { graph, home, file_dialog, has_no_threads, handover, resumed } = launch;
        let preferences = home.as_deref().map(Preferences::load).unwrap_or_default();
        let background = Background { context: context.clone(), has_threads: !has_no_threads };
        ui::install_themes(context);
        // Dragging a node ends typing, as a click does.
        context.options_mut(|options| {
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses
        });
        context.set_zoom_factor(preferences.scale.clamp(0.5, 3.0));
        let mut app = Self {
            tab: Tab::new(OpenGraph::empty(), &background, home.as_deref()),
            others: Vec::new(),
            place: 0,
            is_on_start: true,
            derived: Derived::new(&background, Graphics::new(context, window)),
            stored_preferences: preferences.clone(),
            preferences,
            tweaks: Tweaks::new(&background),
            background,
            status: Status::None,
            dialog: None,
            tutorial: None,
            home,
            handover,
            file_dialog,
            picking: None,
            unpacking: Vec::new(),
            recent_copies: Vec::new(),
            library: Library::default(),
            watch: Watch::new(context),
            title: String::new(),
            is_asked_to_close: false,
            may_close: false,
        };
        app.open_library();
        match graph.as_deref().map(|argument| (argument, Place::of_argument(argument))) {
            Some((_, Ok(place))) => app.carry_out(Action::Open(Opening::Graph(place))),
            Some((argument, Err(error))) => {
                app.dialog = Some(Dialog::Failure(format!("{}: {error}", argument.display())))
            }
            None => {}
        }
        app.resume(resumed);
        app.offer_recovery();
        app
    }

    fn resume(&mut self, files: Vec<PathBuf>) {
        let orphans = Vec::from_iter(files.into_iter().filter_map(Orphan::read));
        let has_lost_device = !orphans.is_empty() && !IS_WEB;
        for orphan in orphans {
            if let Err(error) = self.reopen(orphan, true) {
                self.dialog = Some(Dialog::Failure(error.to_string()));
            }
            self.follow_document();
        }
        // A graph's shader may be what it was lost to.
        if has_lost_device {
            self.derived.graphics.set_evaluates(false);
            self.status = Status::Done(
                "The GPU was lost. All work is here, and the CPU now computes the previews.".to_owned(),
            );
        }
    }

    /// Whether anything is still being worked out or written.
    pub fn is_busy(&self) -> bool {
        self.derived.is_busy() || self.tweaks.is_pending()
    }

    fn carry_out(&mut self, action: Action) {
        if let Action::Edit(edit) = &action
            && self.tweak(edit)
        {
            return;
        }
        self.finish_tweak();
        // A file that failed to open or save is too important for the status bar.
        let is_edit = matches!(action, Action::Edit(_));
        match self.try_action(action) {
            Ok(()) => {}
            Err(error) if is_edit => self.status = Status::Refused(error.to_string()),
            Err(error) => self.dialog = Some(Dialog::Failure(error.to_string())),
        }
        self.follow_document();
        self.background.context.request_repaint();
    }

    fn follow_document(&mut self) {
        if !Arc::ptr_eq(self.tab.scope.root_graph(), self.tab.document.graph()) {
            self.tab.show(&self.tab.scope.path());
        }
        self.watch.follow(&self.tab.document);
        self.derived.fonts.cover(self.tab.scope.graph().text());
        self.derived.fonts.cover(self.tab.document.name());
    }

    fn try_action(&mut self, action: Action) -> Result<(), Error> {
        match action {
            Action::Edit(edit) => self.edit(edit)?,
            Action::Command(command) => self.run(command)?,
            Action::Show(path) => self.tab.show(&path),
            Action::Open(opening) => self.open(opening)?,
            Action::Switch(place) => self.switch_to(place),
            Action::Leave(departure) => self.leave(departure)?,
            Action::Go(departure) => self.go(departure)?,
            Action::SaveAndGo(departure) => self.save_then(Some(departure))?,
            Action::AskForPath(task) => self.ask_for_path(task),
            Action::UsePath(task, path) => self.use_path(task, &path)?,
            Action::AddImages(paths) => self.add_images(&paths)?,
            Action::PasteImage => _ = self.paste_image()?,
            Action::ExportTextures(folder, settings) => self.export_textures(folder, *settings)?,
            Action::ExportShader(request) => self.export_shader(request),
            Action::Receive(arrival) => self.receive(arrival)?,
            Action::Reconcile { takes_file } => self.reconcile(takes_file)?,
            Action::Discard(orphan) => {
                orphan.remove();
                self.offer_recovery();
            }
        }
        Ok(())
    }

    fn show_panels(&mut self, ui: &mut egui::Ui, actions: &mut Vec<Action>) {
        let is_hidden = |tab: &&Tab| self.is_on_start && self.others.is_empty() && tab.document.is_blank();
        let titles =
            Vec::from_iter(self.tabs().filter(|tab| !is_hidden(tab)).map(|tab| TabTitle::of(&tab.document)));
        let editor = &mut EditorContext {
            document: &self.tab.document,
            scope: &self.tab.scope,
            view: &mut self.tab.view,
            derived: &mut self.derived,
            file_dialog: &mut self.file_dialog,
            library: &mut self.library,
            actions,
            is_on_start: self.is_on_start,
        };
        // A dialog has the keyboard to itself.
        if self.dialog.is_none() {
            ui::shortcuts(ui.ctx(), editor);
        }
        egui::Panel::top("menu").show(ui, |ui| {
            ui::menu_bar(ui, editor, &mut self.preferences, |ui, editor| {
                ui::tab_strip(ui, editor, &titles, self.place)
            });
        });
        egui::Panel::bottom("status")
            .show(ui, |ui| ui::status_bar(ui, editor, &self.status, &mut self.preferences.panels));
        egui::CentralPanel::no_frame().show(ui, |ui| match self.is_on_start {
            true => ui::start_screen(ui, editor, &self.preferences.recent, &self.recent_copies),
            false => ui::dock(ui, editor, &mut self.preferences.panels),
        });
        ui::tutorial(ui.ctx(), &mut self.tutorial);
        ui::palette(ui.ctx(), editor);
        self.dialog = self.dialog.take().and_then(|dialog| dialog.show(ui.ctx(), editor));
    }

    fn advance_time(&mut self, context: &egui::Context) {
        let viewer = &mut self.tab.view.viewer;
        if viewer.is_playing && self.derived.shows_animation() {
            viewer.time += context.input(|input| input.unstable_dt).min(LONGEST_STEP);
            // A software driver's frames take the CPU from the pictures.
            context.request_repaint_after_secs(if self.derived.graphics.is_software() { 0.08 } else { 0.0 });
        }
        let looping =
            self.tab.document.contents().settings().loop_seconds.filter(|&seconds| viewer.time > seconds);
        viewer.time = looping.map_or(viewer.time, |seconds| viewer.time % seconds);
    }

    pub fn frame(&mut self, ui: &mut egui::Ui) {
        if self.derived.graphics.is_lost() {
            return;
        }
        let mut actions = Vec::new();
        ui.ctx().set_theme(if self.preferences.is_light { egui::Theme::Light } else { egui::Theme::Dark });
        self.collect_tweak();
        self.derived.begin_frame();
        self.show_panels(ui, &mut actions);
        self.derived.end_frame();
        self.tab.view.remember_picture(&self.tab.scope);
        self.advance_time(ui.ctx());
        self.follow_window(&mut actions);
        self.follow_disk(&mut actions);
        self.finish_export();
        // Text that was being typed becomes an edit later in the frame than the key or the click that leaves it.
        actions.sort_by_key(|action| match action {
            Action::Command(command) => command.interrupts_typing(),
            action => matches!(action, Action::Switch(_) | Action::Leave(_) | Action::Open(_)),
        });
        for action in actions {
            self.carry_out(action);
        }
        // A gesture is one drag, or one key.
        if !ui.input(|input| input.pointer.any_down()) {
            self.finish_tweak();
            self.tab.document.end_gesture();
            self.store();
        }
    }
}
