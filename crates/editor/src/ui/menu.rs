use eframe::egui::{self, Button};
use graph_eval::authoring::files::Place;

use super::context::EditorContext;
use crate::action::{Action, Opening};
use crate::command::{Command, MENUS};
use crate::platform::IS_WEB;
use crate::storage::{Panel, Panels, Preferences};

/// `beside` fills the rest of the bar.
pub fn menu_bar(
    ui: &mut egui::Ui,
    editor: &mut EditorContext,
    preferences: &mut Preferences,
    beside: impl FnOnce(&mut egui::Ui, &mut EditorContext),
) {
    egui::MenuBar::new().ui(ui, |ui| {
        for (title, groups) in MENUS {
            ui.menu_button(title, |ui| {
                items(ui, editor, &groups[..1]);
                match groups[0][0] {
                    Command::New if !IS_WEB => recent_files(ui, editor, preferences),
                    Command::ShowSelection => appearance(ui, editor, preferences),
                    _ => {}
                }
                if groups.len() > 1 {
                    ui.separator();
                    items(ui, editor, &groups[1..]);
                }
            });
        }
        ui.separator();
        beside(ui, editor);
    });
}

pub fn items(ui: &mut egui::Ui, editor: &mut EditorContext, groups: &[&[Command]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in group.iter().filter(|command| command.is_offered()) {
            let button = Button::new(command.label()).shortcut_text(command.shortcut_text(ui.ctx()));
            if ui.add_enabled(editor.can_run(command), button).clicked() {
                editor.run(command);
            }
        }
    }
}

fn recent_files(ui: &mut egui::Ui, editor: &mut EditorContext, preferences: &Preferences) {
    ui.add_enabled_ui(!preferences.recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in &preferences.recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                    editor.actions.push(Action::Open(Opening::Graph(Place::File(path.clone()))));
                }
            }
        })
    });
}

fn appearance(ui: &mut egui::Ui, editor: &EditorContext, preferences: &mut Preferences) {
    ui.separator();
    if ui.button("2D and 3D side by side").clicked() {
        preferences.panels = Panels::side_by_side();
    }
    if ui.button("A large canvas").clicked() {
        preferences.panels = Panels::large_canvas();
    }
    ui.menu_button("Panels", |ui| {
        for panel in Panel::ALL.into_iter().filter(|&panel| panel != Panel::Canvas) {
            let mut is_open = preferences.panels.is_open(panel);
            match (ui.checkbox(&mut is_open, format!("{} panel", panel.title())).changed(), is_open) {
                (true, true) => preferences.panels.reveal(panel),
                (true, false) => preferences.panels.close(panel),
                (false, _) => {}
            }
        }
    });
    ui.separator();
    ui.checkbox(&mut preferences.is_light, "Light theme");
    ui.menu_button("Interface size", egui::gui_zoom::zoom_menu_buttons);
    let mut evaluates = editor.derived.graphics.evaluates();
    if ui.checkbox(&mut evaluates, "Compute previews on the GPU").changed() {
        editor.derived.graphics.set_evaluates(evaluates);
    }
}
