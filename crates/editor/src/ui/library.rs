//! Every kind of node, to click or to drag onto the canvas.

use eframe::egui::{self, RichText, Sense, vec2};
use graph_eval::authoring::kinds::{self, Descriptor};

use super::context::EditorContext;
use super::search::{describe, search};
use super::theme;
use crate::document::Join;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    ui.add(
        egui::TextEdit::singleline(&mut editor.view.library_query)
            .hint_text("Search")
            .desired_width(f32::INFINITY),
    );
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if !editor.view.library_query.is_empty() {
            return search(&editor.view.library_query)
                .into_iter()
                .for_each(|found| entry(ui, editor, found.descriptor));
        }
        for (index, family) in kinds::all().chunk_by(|a, b| a.category == b.category).enumerate() {
            let title = RichText::new(format!("{:?}", family[0].category)).strong();
            egui::CollapsingHeader::new(title)
                .id_salt(index)
                .default_open(index < 2)
                .show_unindented(ui, |ui| family.iter().for_each(|descriptor| entry(ui, editor, descriptor)));
        }
    });
}

fn entry(ui: &mut egui::Ui, editor: &mut EditorContext, descriptor: &'static Descriptor) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click_and_drag());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Add {}", descriptor.kind))
    });
    let (colors, painter, font) =
        (theme::colors(ui), ui.painter(), egui::TextStyle::Body.resolve(ui.style()));
    if response.hovered() {
        painter.rect_filled(area, 4, colors.control);
    }
    painter.circle_filled(area.left_center() + vec2(8.0, 0.0), 4.0, theme::of_category(descriptor.category));
    painter.text(
        area.left_center() + vec2(19.0, 0.0),
        egui::Align2::LEFT_CENTER,
        descriptor.kind,
        font,
        colors.text,
    );

    let canvas = &editor.view.canvas;
    if response.dragged() {
        let anchor = egui::PopupAnchor::Pointer;
        egui::Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), response.id, anchor)
            .show(|ui| ui.label(descriptor.kind));
    } else if response.clicked() {
        editor.edit(canvas.addition(descriptor, canvas.free_spot(), Join::Nothing));
    } else if let Some(pointer) = canvas.pointer(ui.ctx()).filter(|_| response.drag_stopped()) {
        editor.edit(canvas.addition(descriptor, pointer, Join::Nothing));
    } else {
        response.on_hover_ui(|ui| describe(ui, descriptor));
    }
}
