//! What the handles of curves and ramps share. Their widgets show 0..1.

use eframe::egui::{self, Id, Vec2};

/// What is set with the pointer is a multiple of one over this.
const STEPS: f32 = 200.0;

/// The value for a click at this share of the widget.
pub fn clicked(share: f32) -> f32 {
    snapped(share.clamp(0.0, 1.0))
}

/// A value that was `start`, once the pointer has moved by this share of the widget.
///
/// It does not jump to the pointer, so one outside 0..1 or between steps stays as it is until it is really moved.
pub fn dragged(start: f32, moved: f32) -> f32 {
    if moved.abs() < 0.5 / STEPS {
        start
    } else {
        snapped(start + moved).clamp(start.min(0.0), start.max(1.0))
    }
}

/// What a handle's value was when the button went down, and how far the pointer has moved since.
///
/// Call it on every frame on which the button is held on the handle.
pub fn grip<T: Copy + Send + Sync + 'static>(ui: &egui::Ui, id: Id, current: T) -> Option<(T, Vec2)> {
    let (is_new, moved) = ui.input(|input| (input.pointer.any_pressed(), input.pointer.total_drag_delta()));
    if is_new {
        ui.data_mut(|data| data.insert_temp(id, current));
    }
    ui.data(|data| data.get_temp(id)).zip(moved)
}

/// The width for a widget with handles at its edges. The panel's scroll bar floats, and would cover one.
pub fn free_width(ui: &egui::Ui) -> f32 {
    ui.available_width() - ui.spacing().scroll.bar_width
}

fn snapped(value: f32) -> f32 {
    (value * STEPS).round() / STEPS
}
