//! What the handles of curves, ramps and levels share.

use eframe::egui::{self, Color32, Id, Pos2, Rangef, Shape, Stroke, Vec2, vec2};

pub const SIZE: f32 = 14.0;
/// What is set with the pointer is a multiple of about one over this, of the widget's range.
const STEPS: f32 = 200.0;

/// 0..1, and any of these values that lie beyond.
pub fn fitting(values: impl Iterator<Item = f32>) -> Rangef {
    values.fold(Rangef::new(0.0, 1.0), |range, value| Rangef::new(range.min.min(value), range.max.max(value)))
}

/// The value for a click at this share of the widget.
pub fn clicked(share: f32, range: Rangef) -> f32 {
    snapped(range.min + share * range.span(), range)
}

/// A value that was `start`, once the pointer has moved by this share of the widget.
///
/// It does not jump to the pointer, so one that lies between steps stays as it is until it is really moved.
pub fn dragged(start: f32, moved: f32, range: Rangef) -> f32 {
    if moved.abs() < 0.5 / STEPS { start } else { snapped(start + moved * range.span(), range) }
}

fn snapped(value: f32, range: Rangef) -> f32 {
    let steps = STEPS / 10_f32.powf(range.span().log10().round());
    range.clamp((value * steps).round() / steps)
}

/// What a value was when the button went down, and how far the pointer has moved since.
///
/// Call it on every frame on which the button is held on the handle.
pub fn grip<T: Clone + Send + Sync + 'static>(ui: &egui::Ui, id: Id, current: T) -> Option<(T, Vec2)> {
    let (is_new, moved) = ui.input(|input| (input.pointer.any_pressed(), input.pointer.total_drag_delta()));
    if is_new {
        ui.data_mut(|data| data.insert_temp(id, current));
    }
    ui.data(|data| data.get_temp(id)).zip(moved)
}

/// Lets `edit` change a value, and keeps its result for as long as a button is down.
///
/// During a drag the graph is a frame or two behind, and a widget's range must hold still.
pub fn while_held<T: Clone + Send + Sync + 'static>(
    ui: &mut egui::Ui,
    current: T,
    edit: impl FnOnce(&mut egui::Ui, &mut T),
) -> T {
    let (id, is_held) =
        (ui.id().with("held"), ui.input(|input| input.pointer.any_down() && !input.pointer.any_pressed()));
    let mut value = ui.data(|data| data.get_temp(id)).filter(|_| is_held).unwrap_or(current);
    edit(ui, &mut value);
    ui.data_mut(|data| data.insert_temp(id, value.clone()));
    value
}

/// The width for a widget with handles at its edges. The panel's scroll bar floats, and would cover one.
pub fn free_width(ui: &egui::Ui) -> f32 {
    ui.available_width() - ui.spacing().scroll.bar_width
}

/// A pointer that stands under a bar, with its tip at `tip`.
pub fn marker(tip: Pos2, fill: impl Into<Color32>, outline: Stroke) -> Shape {
    let corners = [[0.0, 0.0], [0.4, 0.45], [0.4, 1.2], [-0.4, 1.2], [-0.4, 0.45]];
    Shape::convex_polygon(corners.map(|[x, y]| tip + vec2(x, y) * SIZE).into(), fill, outline)
}
