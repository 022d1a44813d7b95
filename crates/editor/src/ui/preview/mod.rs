//! The 2D view: a toolbar, the picture, and what there is to know about it.

mod badges;
mod flat;
mod handles;
mod measures;
pub(super) mod remarks;
mod timeline;

use eframe::egui::{self, Align, Layout, RichText, Sense, vec2};
use graph_eval::authoring::draw::Subject;

use super::context::EditorContext;
use super::theme;
use super::widgets::{choice, icon, named};
use crate::command::Command;
use crate::view::{Wipe, port_position};

/// The place of the 2D view's picture.
pub const PREVIEW: &str = "preview";
/// The place of the picture that stands in for it while the view is zoomed out.
pub const FILTERED: &str = "filtered preview";

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
    let Some(subject) = editor.view.previewed(editor.scope) else {
        return drop(ui.centered_and_justified(|ui| ui.weak("Select a node, or add an Output.")));
    };
    ui.horizontal(|ui| toolbar(ui, editor, &subject));

    let row = ui.spacing().interact_size.y + ui.spacing().item_spacing.y;
    let size = (ui.available_size() - vec2(0.0, 2.0 * row)).max(vec2(16.0, 16.0));
    let (area, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    ui.painter().rect_filled(area, 0, theme::colors(ui).canvas);
    let pointer = flat::show(ui, editor, &subject, &named(response, "Picture"));
    ui.horizontal(|ui| {
        ui.set_min_height(ui.spacing().interact_size.y);
        measures::show(ui, editor, &subject, pointer);
    });
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            badges::show(ui, editor, &subject);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| timeline::show(ui, editor));
        });
    });
}

fn toolbar(ui: &mut egui::Ui, editor: &mut EditorContext, subject: &Subject) {
    let is_pinned = editor.view.pinned_subject(editor.scope).is_some();
    if icon(ui, "📌", "Keep this node in the preview", is_pinned).clicked() {
        if is_pinned { editor.view.pinned = None } else { editor.run(Command::Pin) }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let viewer = &mut editor.view.viewer;
        let help =
            "Keeps this picture as A. Then change the graph or select another node, and drag the line.";
        if ui.selectable_label(viewer.wipe.is_some(), "A/B").on_hover_text(help).clicked() {
            viewer.wipe = viewer.wipe.is_none().then(|| Wipe { kept: subject.clone(), share: 0.5 });
        }
        if ui
            .toggle_value(&mut viewer.is_tiled, "3×3")
            .on_hover_text("Nine copies, to show any seam")
            .changed()
        {
            viewer.show_all();
        }
        let ports: Vec<(usize, &str)> =
            subject.port().node().ports().map(|port| port.name()).enumerate().collect();
        let width = (ui.available_width() / 2.0).min(84.0);
        if let Some(port) = (ports.len() > 1)
            .then(|| choice(ui, "Port", &ports, port_position(subject.port()), width))
            .flatten()
        {
            match editor.view.pinned.as_mut().filter(|_| is_pinned) {
                Some(pinned) => pinned.port = port,
                None => editor.view.port = Some(port),
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(
                egui::Label::new(RichText::new(subject.port().node().name()).heading().strong()).truncate(),
            );
        });
    });
}
