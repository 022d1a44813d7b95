use std::time::Duration;

use eframe::egui::{self, RichText};

use super::context::EditorContext;
use super::theme;
use crate::storage::{Panel, Panels};

const HINT: &str = "Tab or a right click adds a node.   Drag between pins to wire.   Right-drag pans, and the wheel zooms.   F1 lists the keys.";

/// How the last action went.
pub enum Status {
    None,
    Done(String),
    Refused(String),
}

pub fn status_bar(ui: &mut egui::Ui, editor: &mut EditorContext, status: &Status, panels: &mut Panels) {
    editor.derived.seams.follow(editor.document.graph());
    let (drawn, colors) = (&editor.derived.preview.drawn, theme::colors(ui));
    egui::Sides::new().shrink_left().truncate().show(
        ui,
        |ui| match (&editor.derived.export, status) {
            (Some(export), _) => {
                ui.ctx().request_repaint_after(Duration::from_millis(50));
                ui.add(egui::ProgressBar::new(export.progress()).desired_width(240.0).text("Exporting"));
                if ui.button("Cancel the export").clicked() {
                    export.cancel();
                }
            }
            (None, Status::None) => drop(ui.weak(HINT)),
            (None, Status::Done(message)) => drop(ui.label(message)),
            (None, Status::Refused(reason)) => drop(ui.colored_label(colors.problem, reason)),
        },
        |ui| {
            ui.weak(&drawn.device_name)
                .on_hover_text(format!("Draws the preview. Pipelines built: {}.", drawn.pipelines_built));
            let count = editor.document.graph().known_problems().len();
            let text = RichText::new(format!("{count} problem{}", if count == 1 { "" } else { "s" }))
                .color(colors.problem);
            if count > 0 && ui.add(egui::Button::new(text).frame(false)).clicked() {
                panels.reveal(Panel::Problems);
            }
        },
    );
}
