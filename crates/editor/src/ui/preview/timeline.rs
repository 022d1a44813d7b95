//! Time and the z slice.

use eframe::egui;

use crate::ui::context::EditorContext;
use crate::ui::widgets::{ICON, icon, slider};

/// What the slider spans when the graph does not loop.
const OPEN_SECONDS: f32 = 10.0;
/// A narrower bar could not hold its number.
const LEAST_BAR: f32 = 36.0;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let (viewer, is_animated) = (&mut editor.view.viewer, editor.derived.shows_animation());
    let seconds = editor.document.contents().settings().loop_seconds.unwrap_or(OPEN_SECONDS);
    let room = ui.available_width() - ICON - 24.0;
    let has_room_for_both = room * 0.35 >= LEAST_BAR;
    if is_animated {
        let (glyph, name) = if viewer.is_playing { ("⏸", "Pause") } else { ("▶", "Play") };
        viewer.is_playing ^= icon(ui, glyph, name, false).clicked();
        let mut shown = (viewer.time * 100.0).round() / 100.0;
        let width = if has_room_for_both { room * 0.65 } else { room };
        let scrubber = slider(ui, "Time", &mut shown, [0.0, seconds], width.max(LEAST_BAR));
        viewer.is_playing &= !scrubber.dragged() && !scrubber.has_focus();
        if scrubber.on_hover_text("Time, in seconds").changed() {
            viewer.time = shown;
        }
    }
    if !is_animated || has_room_for_both {
        ui.weak("z");
        slider(ui, "Slice", &mut viewer.z, [0.0, 1.0], (room * 0.35).max(LEAST_BAR))
            .on_hover_text("The slice of a 3D noise");
    }
}
