//! The preview: a toolbar, the picture, and what there is to know about it.

mod badges;
mod flat;
mod solid;
mod timeline;

use std::time::Duration;

use eframe::egui::{self, Align, Layout, Rect, RichText, Sense, UiBuilder, vec2};
use graph_eval::authoring::draw::Subject;

use super::context::EditorContext;
use super::theme;
use super::widgets::{choice, icon, named};
use crate::command::Command;
use crate::view::{Mode, port_position};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
    let Some(subject) = editor.view.previewed(editor.scope) else {
        return drop(ui.centered_and_justified(|ui| ui.weak("Select a node, or add an Output.")));
    };
    ui.horizontal(|ui| toolbar(ui, editor, &subject));

    let row = ui.spacing().interact_size.y + ui.spacing().item_spacing.y;
    let size = (ui.available_size() - vec2(0.0, 2.0 * row)).max(vec2(16.0, 16.0));
    let (area, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let response = named(response, "Picture");
    ui.painter().rect_filled(area, 0, theme::colors(ui).canvas);
    if editor.view.viewer.mode == Mode::Solid {
        solid::show(ui, editor, &subject, &response);
    } else {
        flat::show(ui, editor, &subject, &response);
    }
    remarks(ui, editor, area);
    ui.horizontal(|ui| {
        timeline::show(ui, editor);
        badges::show(ui, editor, &subject);
    });
}

fn toolbar(ui: &mut egui::Ui, editor: &mut EditorContext, subject: &Subject) {
    let is_pinned = editor.view.pinned_subject(editor.scope).is_some();
    if icon(ui, "📌", "Keep this node in the preview", is_pinned).clicked() {
        if is_pinned { editor.view.pinned = None } else { editor.run(Command::Pin) }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let modes = [
            (Mode::Solid, "3D", "Lit and displaced, from the outputs color, height, normal and roughness"),
            (Mode::Tiled, "3×3", "Nine copies, to show any seam"),
            (Mode::Flat, "2D", "The picture itself"),
        ];
        for (mode, label, help) in modes {
            if ui.selectable_value(&mut editor.view.viewer.mode, mode, label).on_hover_text(help).changed() {
                (editor.view.viewer.zoom, editor.view.viewer.pan) = (1.0, egui::Vec2::ZERO);
            }
        }
        let ports: Vec<(usize, &str)> =
            subject.port().node().ports().map(|port| port.name()).enumerate().collect();
        if let Some(port) = (ports.len() > 1)
            .then(|| choice(ui, "Port", &ports, port_position(subject.port()), 84.0))
            .flatten()
        {
            *editor
                .view
                .pinned
                .as_mut()
                .filter(|_| is_pinned)
                .map_or(&mut editor.view.port, |pinned| &mut pinned.port) = port;
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(
                egui::Label::new(RichText::new(subject.port().node().name()).heading().strong()).truncate(),
            );
        });
    });
}

/// Over the picture: why there is none, or that a finer one is coming.
fn remarks(ui: &mut egui::Ui, editor: &EditorContext, area: Rect) {
    let drawn = &editor.derived.preview.drawn;
    if let Some(failure) = &drawn.failure {
        let middle = UiBuilder::new()
            .max_rect(area.shrink(20.0))
            .layout(Layout::centered_and_justified(egui::Direction::TopDown));
        ui.new_child(middle).colored_label(theme::colors(ui).problem, failure);
    } else if !(editor.derived.preview.is_final() || drawn.is_animated && editor.view.viewer.is_playing) {
        if drawn.image.is_none() || drawn.picture.is_some() == (editor.view.viewer.mode == Mode::Solid) {
            let font = egui::TextStyle::Body.resolve(ui.style());
            ui.painter().text(
                area.center(),
                egui::Align2::CENTER_CENTER,
                "Building the pipeline…",
                font,
                theme::colors(ui).faint,
            );
        }
        ui.ctx().request_repaint_after(PROGRESS_INTERVAL);
        if let Some(share) = editor.derived.preview.progress() {
            progress_bar(ui, area, share);
        } else {
            ui.painter().circle_filled(area.right_top() + vec2(-9.0, 9.0), 3.5, theme::colors(ui).accent);
        }
    }
}

fn progress_bar(ui: &mut egui::Ui, area: Rect, share: f32) {
    let corner = UiBuilder::new().max_rect(area.shrink(6.0)).layout(Layout::top_down(Align::Max));
    let bar =
        egui::ProgressBar::new(share).desired_width(130.0).text(format!("Baking {:.0}%", 100.0 * share));
    let mut corner = ui.new_child(corner);
    // Its usual track has the colour of the ground behind the picture.
    corner.visuals_mut().extreme_bg_color = ui.visuals().widgets.inactive.bg_fill;
    corner.add(bar);
}
