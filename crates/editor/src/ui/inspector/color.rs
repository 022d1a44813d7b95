//! A colour's swatch and hex code, and the picker that unfolds under them, where it covers nothing.

use eframe::egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use eframe::egui::{self, Color32, Id, Mesh, Rect, Sense, Stroke, Vec2, vec2};
use graph_eval::authoring::values::{from_hex, from_srgb_bytes, to_hex, to_srgb_bytes};

use super::{eyedropper, handle};
use crate::ui::{theme, widgets};

const SQUARE: f32 = 110.0;
const BAR: f32 = 16.0;

/// Hue, saturation, value and alpha, each from 0 to 1, of the sRGB levels as a paint program has them.
type Hsva = [f32; 4];

/// Only one picker is unfolded, and it goes by its swatch's name.
fn is_open(ui: &egui::Ui, name: &str) -> bool {
    ui.data(|data| data.get_temp::<String>(Id::new("open picker"))).is_some_and(|open| open == name)
}

/// All are linear RGBA.
pub fn swatch(ui: &mut egui::Ui, name: &str, linear: [f32; 4]) -> Option<[f32; 4]> {
    let width = (ui.available_width() - 110.0).clamp(20.0, 44.0);
    let (area, button) = ui.allocate_exact_size(vec2(width, ui.spacing().interact_size.y), Sense::click());
    let (was_open, colors) = (is_open(ui, name), theme::colors(ui));
    widgets::paint_checkers(ui.painter(), area.shrink(1.0));
    let outline = Stroke::new(1.5, if was_open { colors.accent } else { colors.line });
    ui.painter().rect(area, 3, widgets::on_screen(linear), outline, egui::StrokeKind::Inside);
    if widgets::named(button, name).on_hover_text("Show or hide the colour picker").clicked() {
        ui.data_mut(|data| {
            data.insert_temp(Id::new("open picker"), if was_open { String::new() } else { name.to_owned() })
        });
    }
    let hex = |ui: &mut egui::Ui| widgets::text(ui, &format!("{name} as hex"), &to_hex(linear), false, false);
    let typed = ui.allocate_ui(vec2(76.0, ui.spacing().interact_size.y), hex).inner;
    from_hex(&typed?)
}

/// Shows nothing unless the swatch of that name is unfolded.
pub fn picker(ui: &mut egui::Ui, name: &str, linear: [f32; 4]) -> Option<[f32; 4]> {
    if !is_open(ui, name) {
        return None;
    }
    // A grey has no hue of its own, so the last one is kept for as long as it gives this colour.
    let (id, bytes) = (ui.id().with("hsv"), to_srgb_bytes(linear));
    let is_held = ui.input(|input| input.pointer.any_down() && !input.pointer.any_pressed());
    let before = ui
        .data(|data| data.get_temp(id))
        .filter(|&kept| is_held || to_bytes(kept) == bytes)
        .unwrap_or(from_bytes(bytes));
    let mut hsva = before;
    let width = handle::free_width(ui);
    gradient(ui, "Saturation and value", vec2(width, SQUARE), &mut hsva, [Some(1), Some(2)]);
    gradient(ui, "Hue bar", vec2(width, BAR), &mut hsva, [Some(0), None]);
    ui.horizontal(|ui| {
        let each = (width - widgets::ICON) / 4.0 - 20.0;
        for (value, (name, most)) in
            hsva.iter_mut().zip([("Hue", 360.0), ("Saturation", 100.0), ("Value", 100.0), ("Alpha", 100.0)])
        {
            let mut shown = (*value * most).round();
            ui.weak(&name[..1]);
            if widgets::slider(ui, name, &mut shown, [0.0, most], each.max(24.0))
                .on_hover_text(name)
                .changed()
            {
                *value = (shown / most).clamp(0.0, 1.0);
            }
        }
        if let Some([red, green, blue, _]) = eyedropper::button(ui).map(|picked| picked.to_array()) {
            hsva = from_bytes([red, green, blue, bytes[3]]);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, hsva));
    (hsva != before).then(|| from_srgb_bytes(to_bytes(hsva)))
}

/// An area in which the pointer sets one of the four numbers across, and perhaps another upwards.
fn gradient(ui: &mut egui::Ui, name: &str, size: Vec2, hsva: &mut Hsva, axes: [Option<usize>; 2]) {
    let (area, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let at = |mut hsva: Hsva, share: Vec2| {
        axes.into_iter()
            .zip([share.x, 1.0 - share.y])
            .for_each(|(axis, share)| axis.into_iter().for_each(|axis| hsva[axis] = share));
        hsva
    };
    if let Some(pointer) = widgets::named(response, name).interact_pointer_pos() {
        *hsva = at(*hsva, (area.clamp(pointer) - area.min) / size);
    }
    let base = if axes[1].is_some() { [hsva[0], 0.0, 0.0, 1.0] } else { [1.0; 4] };
    ui.painter().add(mesh(area, |share| {
        let [red, green, blue, _] = to_bytes(at(base, share));
        Color32::from_rgb(red, green, blue)
    }));
    let mark = area.lerp_inside(vec2(
        axes[0].map_or(0.5, |axis| hsva[axis]),
        axes[1].map_or(0.5, |axis| 1.0 - hsva[axis]),
    ));
    ui.painter().circle_stroke(mark, 5.0, (3.5, Color32::BLACK));
    ui.painter().circle_stroke(mark, 5.75, (1.8, Color32::WHITE));
}

fn mesh(area: Rect, color_at: impl Fn(Vec2) -> Color32) -> Mesh {
    /// A multiple of the six sides of the hue circle.
    const CELLS: u32 = 12;
    let mut mesh = Mesh::default();
    for corner in 0..(CELLS + 1).pow(2) {
        let [column, row] = [corner % (CELLS + 1), corner / (CELLS + 1)];
        let share = vec2(column as f32, row as f32) / CELLS as f32;
        mesh.colored_vertex(area.lerp_inside(share), color_at(share));
        if column < CELLS && row < CELLS {
            mesh.indices.extend([0, 1, CELLS + 1, 1, CELLS + 2, CELLS + 1].map(|step| corner + step));
        }
    }
    mesh
}

fn from_bytes(bytes: [u8; 4]) -> Hsva {
    let [red, green, blue, alpha] = bytes.map(|byte| f32::from(byte) / 255.0);
    let (hue, saturation, value) = hsv_from_rgb([red, green, blue]);
    [hue, saturation, value, alpha]
}

fn to_bytes([hue, saturation, value, alpha]: Hsva) -> [u8; 4] {
    let [red, green, blue] = rgb_from_hsv((hue, saturation, value));
    [red, green, blue, alpha].map(|level| (level * 255.0).round() as u8)
}
