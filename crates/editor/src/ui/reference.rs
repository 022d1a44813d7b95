//! All that the manual says of one kind of node.

use eframe::egui::{self, Id, RichText};
use graph_eval::authoring::kinds::Descriptor;

use super::context::EditorContext;
use super::widgets::{self, formatted};
use crate::derived::Source;
use crate::view::labels;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext, kind: &'static Descriptor) {
    ui.horizontal_top(|ui| {
        let draw = || editor.derived.thumbnails.still(Id::new("reference"), &Source::Kind(kind))?.sized();
        widgets::tile(ui, "An example of it", 96.0, false, draw);
        ui.vertical(|ui| {
            ui.label(formatted(ui, kind.help));
            ui.weak(format!("In a file: {}. Also found as: {}.", kind.kind, kind.aliases.join(", ")));
        });
    });
    let field = |field: &graph_eval::authoring::kinds::FieldSpec<'static>| {
        let sort = field.choices().map_or_else(|| field.type_name(), |choices| choices.join(", "));
        (
            field.name,
            field.help,
            format!("{sort}. Default: {}.", field.default.lines().next().unwrap_or_default()),
        )
    };
    table(ui, "Takes", kind.fields.iter().map(field));
    table(ui, "Gives", kind.outputs.iter().map(|port| (port.name, port.help, port.type_name())));
}

fn table(ui: &mut egui::Ui, title: &str, rows: impl Iterator<Item = (&'static str, &'static str, String)>) {
    for (index, (name, help, details)) in rows.enumerate() {
        if index == 0 {
            ui.separator();
            ui.label(RichText::new(title).strong());
        }
        widgets::row(ui, &labels::of_name(name), name, |ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add_space(2.0);
                ui.label(formatted(ui, help));
                ui.label(RichText::new(details).small().weak());
            })
        });
    }
}
