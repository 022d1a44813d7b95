use eframe::egui::{self, RichText};
use graph_eval::authoring::files::Place;

use crate::action::{Action, Opening};
use crate::document::Edit;
use crate::ui::context::EditorContext;

/// The way back out of subgraphs. At the top there is none.
pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let path = editor.scope.path();
    let Some(last) = path.last() else { return };
    egui::Frame::NONE.inner_margin(egui::vec2(8.0, 4.0)).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for (depth, name) in [editor.document.name()]
                .into_iter()
                .chain(path.iter().map(String::as_str))
                .take(path.len())
                .enumerate()
            {
                if crate::ui::widgets::named(ui.button(name), &format!("Back to {name}")).clicked() {
                    editor.actions.push(Action::Show(path[..depth].to_vec()));
                }
                ui.weak("›");
            }
            ui.label(RichText::new(last).strong());
            if !editor.scope.is_editable() {
                other_file(ui, editor, &path);
            }
        })
    });
}

fn other_file(ui: &mut egui::Ui, editor: &mut EditorContext, path: &[String]) {
    ui.weak("is a part or another file, and cannot be changed from here.");
    let place: &Place = editor.scope.graph().place();
    if ui.button("Open that file").clicked() {
        editor.actions.push(Action::Open(Opening::Graph(place.clone())));
    }
    if ui.button("Embed a copy").clicked() {
        let depth = editor.scope.outwards().filter(|scope| scope.is_editable()).count() - 1;
        let embed = Action::Edit(Edit::Embed(path[depth].clone()));
        editor.actions.extend([Action::Show(path[..depth].to_vec()), embed, Action::Show(path.to_vec())]);
    }
}
