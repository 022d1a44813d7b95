//! The previewed picture under other seeds.

use eframe::egui::{self, Id};
use graph_eval::authoring::values::Value;

use super::context::EditorContext;
use super::widgets;
use crate::derived::ThumbnailSource;
use crate::document::Edit;

/// About the size at which thumbnails are drawn.
const SIDE: f32 = 112.0;
const GAP: f32 = 4.0;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let Some(subject) = editor.view.previewed(editor.scope) else {
        return drop(ui.weak("Select a node, or add an Output."));
    };
    let (current, first) = (editor.document.contents().settings().seed, editor.view.first_variation);
    let room = ui.available_size() - egui::vec2(0.0, ui.spacing().interact_size.y + GAP);
    let [columns, rows] = [room.x, room.y].map(|length| (length / SIDE).round().max(1.0) as u32);
    ui.horizontal(|ui| {
        if ui.add_enabled(first > 0, egui::Button::new("Back")).clicked() {
            editor.view.first_variation = first.saturating_sub(columns * rows);
        }
        if ui.button("More").clicked() {
            editor.view.first_variation += columns * rows;
        }
        ui.weak("Click one to take its seed.");
    });
    let side = ((room.x + GAP) / columns as f32).min((room.y + GAP) / rows as f32) - GAP;
    ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
    for row in 0..rows {
        ui.horizontal(|ui| {
            for seed in (0..columns).map(|column| first + row * columns + column) {
                let (name, source) =
                    (format!("Seed {seed}"), ThumbnailSource::Reseeded(subject.clone(), seed));
                let draw = || editor.derived.thumbnails.get(Id::new(&name), &source)?.texture.clone();
                if widgets::tile(ui, &name, side.max(16.0), seed == current, draw)
                    .on_hover_text(&name)
                    .clicked()
                {
                    editor.edit(Edit::Setting("seed", Value::Number(seed.into())));
                }
            }
        });
    }
}
