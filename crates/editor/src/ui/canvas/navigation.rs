//! Pans and zooms the canvas.

use eframe::egui::{self, Event, MouseWheelUnit, Rect, Vec2};

use crate::ui::widgets;
use crate::view::canvas::{Canvas, ZOOM};

/// The wheel zooms and the right button pans, over nodes too.
pub fn navigate(ui: &egui::Ui, canvas: &mut Canvas) {
    let is_ours =
        |pointer| ui.ctx().layer_id_at(pointer).is_none_or(|layer| layer.order == ui.layer_id().order);
    let Some(pointer) = canvas
        .pointer(ui.ctx())
        .filter(|&pointer| is_ours(pointer) && ui.memory(|memory| memory.top_modal_layer().is_none()))
    else {
        return;
    };
    // The scene deals with a pinch, a trackpad and the middle button, but only over its background.
    let is_over_card = canvas.board.cards.iter().any(|card| card.area().contains(canvas.to_scene(pointer)));
    let (unit, is_pinching, mut pan) = ui.input(|input| {
        let unit = input
            .events
            .iter()
            .find_map(|event| if let Event::MouseWheel { unit, .. } = event { Some(*unit) } else { None });
        let is_panning = input.pointer.secondary_down() || (is_over_card && input.pointer.middle_down());
        (unit, input.zoom_delta() != 1.0, if is_panning { input.pointer.delta() } else { Vec2::ZERO })
    });
    canvas.has_trackpad = unit.map_or(canvas.has_trackpad, |unit| unit == MouseWheelUnit::Point);
    if canvas.has_trackpad && is_over_card {
        pan += ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta));
    }
    let (zoom, view) = (canvas.to_screen.scaling, canvas.scene.scene_rect);
    let factor = match is_over_card || !(canvas.has_trackpad || is_pinching) {
        true => (zoom * widgets::take_zoom(ui)).clamp(*ZOOM.start(), *ZOOM.end()) / zoom,
        false => 1.0,
    };
    if factor != 1.0 || pan != Vec2::ZERO {
        let anchor = canvas.to_scene(pointer);
        canvas.scene.scene_rect =
            Rect::from_min_size(anchor + (view.min - anchor) / factor - pan / zoom, view.size() / factor);
    }
}
