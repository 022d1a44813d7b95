//! The whole graph in a corner of the canvas, while some of it is out of view.

use eframe::egui::emath::RectTransform;
use eframe::egui::{self, Mesh, Painter, Rect, Sense, StrokeKind, Vec2, vec2};

use crate::ui::context::EditorContext;
use crate::ui::{theme, widgets};
use crate::view::canvas::{Canvas, notes};

const LARGEST: Vec2 = vec2(170.0, 100.0);
const MARGIN: f32 = 8.0;

pub fn show(ui: &egui::Ui, overlay: &Painter, editor: &EditorContext, canvas: &mut Canvas) {
    let (bounds, view, panel) = (canvas.bounds(editor.scope), canvas.scene.scene_rect, overlay.clip_rect());
    if view.contains_rect(bounds) || canvas.board.cards.is_empty() || !canvas.is_framed {
        return;
    }
    let size = LARGEST.min(panel.size() / 3.5);
    // New nodes and Outputs come in on the right.
    let area = Rect::from_min_size(panel.left_bottom() + vec2(MARGIN, -MARGIN - size.y), size);
    let shown = Rect::from_center_size(
        bounds.center(),
        size * (bounds.size() / (size - Vec2::splat(MARGIN))).max_elem(),
    );
    let (to_map, colors, painter) =
        (RectTransform::from_to(shown, area), theme::colors(ui), overlay.with_clip_rect(area));

    painter.rect(area, 5, colors.panel.gamma_multiply(0.94), (1.0, colors.line), StrokeKind::Inside);
    let mut mesh = Mesh::default();
    for note in editor.scope.contents().notes() {
        mesh.add_colored_rect(
            to_map.transform_rect(notes::area(note)),
            theme::of_note(note, colors).gamma_multiply(0.3),
        );
    }
    for card in &canvas.board.cards {
        mesh.add_colored_rect(
            to_map.transform_rect(card.area()),
            theme::of_card(card).lerp_to_gamma(colors.text, 0.25),
        );
    }
    for card in canvas.board.find_all(&editor.view.selection) {
        mesh.add_colored_rect(to_map.transform_rect(canvas.board.cards[card].area()), colors.accent);
    }
    painter.add(mesh);
    painter.rect_stroke(
        to_map.transform_rect(view).intersect(area.shrink(1.0)),
        2,
        (1.0, colors.strong),
        StrokeKind::Inside,
    );

    let pad = egui::Area::new("minimap".into())
        .order(overlay.layer_id().order)
        .fixed_pos(area.min)
        .constrain(false);
    let response = pad
        .show(ui.ctx(), |ui| widgets::named(ui.allocate_response(size, Sense::click_and_drag()), "Minimap"))
        .inner;
    if let Some(pointer) = response.interact_pointer_pos() {
        canvas.scene.scene_rect.set_center(to_map.inverse() * area.clamp(pointer));
    }
}
