//! What the window system says and is told: closing, dropped files, the title, and a device that is lost.

use std::path::PathBuf;

use eframe::egui::{self, ViewportCommand};
use graph_eval::authoring::files::{Place, is_image};

use super::App;
use crate::action::{Action, Departure, FileTask, Opening};
use crate::derived::is_mesh;
use crate::platform;

impl App {
    pub(super) fn follow_window(&mut self, actions: &mut Vec<Action>) {
        actions.extend(self.arrivals().into_iter().map(Action::Receive));
        let context = &self.background.context;
        if std::mem::take(&mut self.is_asked_to_close) {
            actions.push(Action::Leave(Departure::Quit));
        }
        let (images, others): (Vec<PathBuf>, Vec<PathBuf>) = context.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).partition(|path| is_image(path))
        });
        actions.extend(others.into_iter().map(|path| match is_mesh(&path) {
            true => Action::UsePath(FileTask::LoadMesh, path),
            false => Action::Open(Opening::Graph(Place::File(path))),
        }));
        actions.extend((!images.is_empty()).then_some(Action::AddImages(images)));
        platform::set_at_stake(
            self.tabs().any(|tab| tab.document.has_changes()),
            self.derived.export.is_some(),
        );

        let (document, mark) = (&self.tab.document, if self.tab.document.has_changes() { " *" } else { "" });
        let title = if self.is_on_start {
            "Noiseloom".to_owned()
        } else {
            format!("{}{mark} - Noiseloom", document.name())
        };
        if title != self.title {
            platform::set_title(context, &title);
            self.title = title;
        }
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this runs while the window is minimised too.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        if self.derived.graphics.is_lost() {
            return platform::close_without_device(context);
        }
        if self.may_close || !context.input(|input| input.viewport().close_requested()) {
            return;
        }
        if self.tabs().any(|tab| tab.document.has_changes())
            || self.derived.export.is_some()
            || context.text_edit_focused()
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.memory_mut(egui::Memory::stop_text_input);
            self.is_asked_to_close = true;
        } else {
            self.carry_out(Action::Leave(Departure::Quit));
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}

/// Nothing can draw the window once its device is lost, and egui's own renderer may panic first. Either way the app
/// is dropped, so that is where its tabs are handed to the next one.
impl Drop for App {
    fn drop(&mut self) {
        let Some(handover) =
            self.handover.take().filter(|_| self.derived.graphics.is_lost() && !self.may_close)
        else {
            return;
        };
        self.finish_tweak();
        // The last to be opened is in front.
        for tab in self.others.iter_mut().chain([&mut self.tab]) {
            tab.recovery
                .iter_mut()
                .for_each(|recovery| drop(handover.send(recovery.hand_over(&tab.document))));
        }
    }
}
