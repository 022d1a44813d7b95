//! Time and the z slice.

use eframe::egui;

use super::badges;
use crate::ui::context::EditorContext;
use crate::ui::widgets::{icon, slider};

/// What the slider spans when the graph does not loop.
const OPEN_SECONDS: f32 = 10.0;
/// A stall skips no more of the animation than this.
const LONGEST_STEP: f32 = 0.25;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let (viewer, is_animated) = (&mut editor.view.viewer, editor.derived.preview.drawn.is_animated);
    let loop_seconds = editor.document.contents().settings().loop_seconds;
    let width = (ui.available_width() - badges::WIDTH - 52.0).max(90.0);
    ui.add_enabled_ui(is_animated, |ui| {
        let (glyph, name) = if viewer.is_playing && is_animated { ("⏸", "Pause") } else { ("▶", "Play") };
        viewer.is_playing ^= icon(ui, glyph, name, false).clicked();
        let mut shown = (viewer.time * 100.0).round() / 100.0;
        let scrubber =
            slider(ui, "time", &mut shown, [0.0, loop_seconds.unwrap_or(OPEN_SECONDS)], width * 0.68);
        viewer.is_playing &= !scrubber.dragged() && !scrubber.has_focus();
        if scrubber
            .on_hover_text("Time, in seconds")
            .on_disabled_hover_text("This picture does not change with time")
            .changed()
        {
            viewer.time = shown;
        }
    });
    // Each finished picture brings the next frame, so playing never outruns the drawing.
    if viewer.is_playing && is_animated {
        viewer.time += ui.input(|input| input.unstable_dt).min(LONGEST_STEP);
    }
    viewer.time = loop_seconds
        .filter(|&seconds| viewer.time > seconds)
        .map_or(viewer.time, |seconds| viewer.time % seconds);
    ui.weak("z");
    slider(ui, "z", &mut viewer.z, [0.0, 1.0], width * 0.32).on_hover_text("The slice of a 3D noise");
}
