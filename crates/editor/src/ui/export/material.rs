//! The rows of the export dialog that are for an engine's material.

use eframe::egui::{self, Key, RichText};
use graph_eval::Graph;
use graph_eval::authoring::draw::image_size;
use graph_eval::authoring::export::{Engine, ExportSettings, maps_and_others};

use super::options;
use crate::platform::Wanted;
use crate::ui::context::EditorContext;
use crate::ui::inspector::settings;
use crate::ui::path_box::PathBox;
use crate::ui::widgets::row;

/// Chooses between separate textures and each engine's material.
pub fn choose_engine(ui: &mut egui::Ui, chosen: &mut Option<Engine>) {
    row(ui, "For", "An engine gets a ready material, with its maps packed as it wants them.", |ui| {
        ui.vertical(|ui| {
            ui.horizontal_wrapped(|ui| {
                ui.selectable_value(chosen, None, "Any use");
                for engine in Engine::ALL {
                    ui.selectable_value(chosen, Some(engine), engine.title());
                }
            });
            let summary = chosen.map_or("A texture for each output, in any format", Engine::summary);
            ui.label(RichText::new(summary).small().weak());
        })
    });
}

/// Returns whether Enter was pressed on the folder.
pub fn show(
    ui: &mut egui::Ui,
    editor: &mut EditorContext,
    folder: &mut PathBox,
    settings: &mut ExportSettings,
) -> bool {
    let is_chosen =
        row(ui, "Folder", "It is made if it is missing. Choose one inside the engine's project.", |ui| {
            folder.show(ui, editor.file_dialog, Wanted::Folder)
        });
    settings.folder = options::portable(&folder.short_path());
    maps(ui, editor.document.graph());
    ui.separator();
    size(ui, settings, editor.document.graph());
    row(ui, "Time", "The moment that the maps show.", |ui| options::start(ui, &mut settings.options));
    row(ui, "Quality", options::ANTI_ALIASING, |ui| {
        options::anti_aliasing(ui, &mut settings.options);
        if settings.material.is_some_and(Engine::takes_compressed_maps) {
            options::compression(ui, &mut settings.options);
        }
    });
    // Browsing for a folder is not yet a wish to export.
    is_chosen && ui.input(|input| input.key_pressed(Key::Enter))
}

fn maps(ui: &mut egui::Ui, graph: &Graph) {
    let (maps, others) = maps_and_others(graph);
    row(ui, "Maps", "An Output is a map by its name, as in the 3D view.", |ui| {
        ui.vertical(|ui| {
            let names = if maps.is_empty() { "None".to_owned() } else { maps.join(", ") };
            ui.horizontal_wrapped(|ui| ui.label(names));
            if !others.is_empty() {
                ui.label(RichText::new(format!("Left out: {}", others.join(", "))).weak());
            }
        })
    });
}

/// It is saved only if it is not the graph's own.
fn size(ui: &mut egui::Ui, settings: &mut ExportSettings, graph: &Graph) {
    let own = image_size(graph.size(), graph.space());
    let before = settings.options.size.map_or(own, |[width, height, _]| [width, height]);
    let mut size = before;
    row(ui, "Size", "Of each map, in pixels.", |ui| settings::pixels(ui, &mut size));
    if size != before {
        settings.options.size = Some([size[0], size[1], 1]);
    }
}
