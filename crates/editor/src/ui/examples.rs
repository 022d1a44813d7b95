//! The browser of built-in graphs.

use eframe::egui::{self, Id, RichText};
use graph_eval::Example;

use super::context::EditorContext;
use super::widgets;
use crate::derived::ThumbnailSource;

const SIDE: f32 = 116.0;
/// These folders come first, and any others after them.
const SHOWPIECES: [&str; 3] = ["materials", "worlds", "effects"];

/// Returns the one that was clicked.
pub fn browser(ui: &mut egui::Ui, editor: &mut EditorContext) -> Option<Example> {
    let mut all: Vec<Example> = graph_eval::examples().collect();
    all.sort_by_key(|example| {
        SHOWPIECES.iter().position(|&folder| folder == example.folder).unwrap_or(usize::MAX)
    });
    let room = ui.ctx().content_rect().size() - egui::vec2(120.0, 190.0);
    let (columns, mut chosen) = (((room.x / (SIDE + 8.0)) as usize).clamp(2, 9), None);
    ui.set_width(columns as f32 * (SIDE + 8.0) + 8.0);
    egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(8.0, 3.0);
        for folder in all.chunk_by(|a, b| a.folder == b.folder) {
            ui.label(RichText::new(folder[0].folder.to_uppercase()).small().weak());
            for row in folder.chunks(columns) {
                ui.horizontal(|ui| {
                    for &example in row {
                        chosen =
                            chosen.or(ui.vertical(|ui| entry(ui, editor, example)).inner.then_some(example));
                    }
                });
            }
            ui.add_space(8.0);
        }
    });
    chosen
}

fn entry(ui: &mut egui::Ui, editor: &mut EditorContext, example: Example) -> bool {
    ui.set_width(SIDE);
    let draw = || {
        editor
            .derived
            .thumbnails
            .get(Id::new(example.name), &ThumbnailSource::Example(example.name))?
            .texture
            .clone()
    };
    let tile = widgets::tile(ui, &format!("Open {}", example.name), SIDE, false, draw);
    ui.add(egui::Label::new(example.name).truncate());
    tile.on_hover_text(example.summary()).clicked()
}
