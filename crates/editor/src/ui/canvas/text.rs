//! Text on the canvas. It is set at the size that it has on the screen, since shrinking its letters would fray them.

use eframe::egui::emath::TSTransform;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Shape};

#[derive(Clone, Copy)]
pub struct SceneText<'a> {
    pub painter: &'a Painter,
    pub zoom: f32,
}

impl SceneText<'_> {
    /// One line, cut short at `room`. Returns its width.
    pub fn paint(self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32, room: f32) -> f32 {
        self.paint_job(at, anchor, text, (size, color), TextWrapping::truncate_at_width(room))
    }

    pub fn paint_job(
        self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        (size, color): (f32, Color32),
        wrap: TextWrapping,
    ) -> f32 {
        // In half points, so that zooming does not fill the atlas with sizes.
        let font = FontId::proportional(((size * self.zoom * 2.0).round() / 2.0).max(1.0));
        let wrap = TextWrapping { max_width: (wrap.max_width * self.zoom).round(), ..wrap };
        let galley = self
            .painter
            .layout_job(LayoutJob { wrap, ..LayoutJob::simple(text.to_owned(), font, color, 0.0) });
        let area = anchor.anchor_size(at, galley.size() / self.zoom);
        let mut shape = Shape::galley(Pos2::ZERO, galley, color);
        shape.transform(TSTransform::new(area.min.to_vec2(), 1.0 / self.zoom));
        self.painter.add(shape);
        area.width()
    }
}
