//! The row under the flat picture: its channels, its range, the value under the pointer, and its histogram.

use std::sync::Arc;

use eframe::egui::{self, Align, Color32, Id, Layout, Pos2, Rect, RichText, Sense, vec2};
use graph_eval::Type;
use graph_eval::authoring::draw::Subject;

use super::{PREVIEW, flat};
use crate::derived::{self, Fit, Measures, Picture, Pictures};
use crate::ui::context::EditorContext;
use crate::ui::widgets;
use crate::view::{Viewer, labels};

/// A narrower row has no room for the histogram.
const WIDE_ENOUGH: f32 = 170.0;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext, subject: &Subject, pointer: Option<Pos2>) {
    let (viewer, pictures) = (&mut editor.view.viewer, &mut editor.derived.pictures);
    let Some(slot) = pictures.slot(Id::new(PREVIEW)) else { return };
    let Some((picture, measures)) = slot.picture.clone().zip(slot.measures.clone()) else { return };
    let is_fitted = flat::fit(viewer, subject, slot) != Fit::None;
    channels(ui, viewer, picture.ty);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if ui.available_width() > WIDE_ENOUGH {
            histogram(ui, &measures, viewer.channel);
        }
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            match pointer.and_then(|pointer| value_at(pictures, &picture, pointer)) {
                Some(value) => drop(ui.label(widgets::brief(&value[..picture.ty.components()]))),
                None => switches(ui, viewer, &measures, is_fitted),
            }
        });
    });
}

fn channels(ui: &mut egui::Ui, viewer: &mut Viewer, ty: Type) {
    let names = if ty == Type::Color { ["R", "G", "B", "A"] } else { ["X", "Y", "Z", "W"] };
    ui.spacing_mut().item_spacing.x = 1.0;
    for (channel, name) in names.into_iter().enumerate().take(ty.components()).filter(|_| ty != Type::Float) {
        let is_alone = viewer.channel == Some(channel);
        if widgets::icon(ui, name, &format!("Show {name} alone"), is_alone).clicked() {
            viewer.channel = (!is_alone).then_some(channel);
        }
    }
    ui.spacing_mut().item_spacing.x = 4.0;
}

fn switches(ui: &mut egui::Ui, viewer: &mut Viewer, measures: &Measures, is_fitted: bool) {
    let (range, clipped) = (measures.range(viewer.channel), measures.clipped(viewer.channel));
    let [least, most] = [range.min, range.max]
        .map(|end| labels::of_number(if range.span() < 0.2 { end } else { (end * 100.0).round() / 100.0 }));
    let label = format!("{}{least} to {most}", if is_fitted { "Fitted: " } else { "" });
    let help = "The range of its values. Click to fit the view to that range, with blue below 0, or to see it as a file has it.";
    if widgets::named(ui.selectable_label(is_fitted, label), "Fit the range").on_hover_text(help).clicked() {
        viewer.fits_range = Some(!is_fitted);
    }
    if (clipped > 0.0 && !is_fitted) || viewer.marks_clipping {
        let text = RichText::new(format!("{:.1}% clips", 100.0 * clipped)).color(ui.visuals().warn_fg_color);
        ui.toggle_value(&mut viewer.marks_clipping, text)
            .on_hover_text("Marks values above 1 in red, and below 0 in blue");
    }
    if viewer.zoom != 1.0 && ui.button("Show all").on_hover_text("Or double-click the picture").clicked() {
        viewer.show_all();
    }
}

fn value_at(pictures: &mut Pictures, picture: &Arc<Picture>, at: Pos2) -> Option<[f32; 4]> {
    let derived::Layout::Window { window, .. } = picture.framing.layout else { return None };
    let share = (at - window.min) / window.size();
    let [column, row] = [0, 1].map(|axis| {
        (0.0..1.0).contains(&share[axis]).then(|| (share[axis] * picture.size()[axis] as f32) as u32)
    });
    pictures.value_at(picture, [column?, row?])
}

fn histogram(ui: &mut egui::Ui, measures: &Measures, channel: Option<usize>) {
    let alone = channel.and_then(|channel| measures.levels.get(channel..=channel));
    let shown = alone.unwrap_or(&measures.levels[..measures.levels.len().min(3)]);
    let (area, response) =
        ui.allocate_exact_size(vec2(Measures::BINS as f32, ui.spacing().interact_size.y), Sense::hover());
    paint_histogram(ui, area, shown);
    widgets::named(response, "Histogram").on_hover_ui(|ui| {
        let (area, _) = ui.allocate_exact_size(vec2(4.0 * Measures::BINS as f32, 110.0), Sense::hover());
        paint_histogram(ui, area, shown);
        ui.label("The levels in its file, from 0 to 1.");
    });
}

fn paint_histogram(ui: &egui::Ui, area: Rect, channels: &[[u32; Measures::BINS]]) {
    // These add up to grey where they overlap.
    const PRIMARIES: [Color32; 3] = [
        Color32::from_rgb_additive(170, 25, 20),
        Color32::from_rgb_additive(15, 140, 25),
        Color32::from_rgb_additive(10, 30, 160),
    ];
    ui.painter().rect_filled(area, 3, Color32::from_gray(16));
    let tallest = channels.iter().flatten().copied().max().unwrap_or(1);
    for (counts, primary) in channels.iter().zip(PRIMARIES) {
        widgets::paint_bars(
            ui.painter(),
            area,
            counts,
            tallest,
            if channels.len() == 1 { Color32::from_gray(190) } else { primary },
        );
    }
}
