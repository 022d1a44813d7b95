use std::time::Duration;

use eframe::egui::{self, RichText};

use super::context::EditorContext;
use super::theme;
use crate::storage::{Panel, Panels};

const HINT: &str = "Tab or a right click adds a node.   Drag between pins to wire.   Right-drag pans, and the wheel zooms.   F1 is help.";

/// How the last action went.
pub enum Status {
    None,
    Done(String),
    Refused(String),
}

pub fn status_bar(ui: &mut egui::Ui, editor: &mut EditorContext, status: &Status, panels: &mut Panels) {
    // A drag would have each of its graphs measured.
    if !ui.input(|input| input.pointer.any_down()) {
        editor.derived.seams.follow(editor.document.graph());
    }
    let (graphics, colors) = (&editor.derived.graphics, theme::colors(ui));
    egui::Sides::new().shrink_left().truncate().show(
        ui,
        |ui| match (&mut editor.derived.export, status) {
            (Some(export), _) => {
                ui.ctx().request_repaint_after(Duration::from_millis(50));
                // A shader's export does not say how far it is.
                let bar = egui::ProgressBar::new(export.progress()).animate(export.progress() == 0.0);
                ui.add(bar.desired_width(240.0).text("Exporting"));
                if ui.button("Cancel the export").clicked() {
                    export.cancel();
                }
            }
            (None, Status::None) if editor.is_on_start => {}
            (None, Status::None) => drop(ui.weak(HINT)),
            (None, Status::Done(message)) => drop(ui.label(message)),
            (None, Status::Refused(reason)) => drop(ui.colored_label(colors.problem, reason)),
        },
        |ui| {
            let adapter = graphics.window.adapter.get_info();
            let (worker, work) =
                if graphics.evaluates() { ("GPU", "Works out and shows") } else { ("CPU", "Only shows") };
            ui.weak(worker)
                .on_hover_text(format!("{} on {:?}. {work} the pictures.", adapter.name, adapter.backend));
            if let Some(failure) = graphics.failure() {
                ui.colored_label(colors.problem, "The GPU failed").on_hover_text(failure);
            }
            let count = editor.document.graph().known_problems().len();
            let text = RichText::new(format!("{count} problem{}", if count == 1 { "" } else { "s" }))
                .color(colors.problem);
            if count > 0 && ui.add(egui::Button::new(text).frame(false)).clicked() {
                panels.reveal(Panel::Problems);
            }
        },
    );
}
