//! Edits the points of a curve, over the unit square and as far beyond it as they lie.

use eframe::egui::{
    self, Align2, FontId, Pos2, Rangef, Rect, Sense, Shape, Stroke, Vec2, emath::RectTransform, pos2, vec2,
};
use graph_eval::authoring::values::Value;

use super::handle;
use crate::derived::Response;
use crate::ui::{theme, widgets};
use crate::view::labels;

const HEIGHT: f32 = 170.0;

#[derive(Clone)]
struct Curve {
    points: Vec<[f32; 2]>,
    /// What is shown along x and y.
    ranges: [Rangef; 2],
}

pub fn curve(ui: &mut egui::Ui, current: &[[f32; 2]], response: Option<Response>) -> Option<Value> {
    let id = ui.id().with("chosen point");
    let mut chosen = ui.data(|data| data.get_temp(id)).unwrap_or(0_usize);
    let ranges = [0, 1].map(|axis| handle::fitting(current.iter().map(|point| point[axis])));
    let Curve { points, .. } =
        handle::while_held(ui, Curve { points: current.to_vec(), ranges }, |ui, curve| {
            curve.plot(ui, &mut chosen, response);
            chosen = chosen.min(curve.points.len() - 1);
            ui.horizontal(|ui| curve.numbers(ui, chosen));
        });
    ui.data_mut(|data| data.insert_temp(id, chosen));
    (points != current).then(|| Value::List(points.iter().map(|point| Value::vector(point)).collect()))
}

impl Curve {
    fn plot(&mut self, ui: &mut egui::Ui, chosen: &mut usize, response: Option<Response>) {
        let (area, background) = ui.allocate_exact_size(vec2(handle::free_width(ui), HEIGHT), Sense::click());
        let ([across, up], inner) = (self.ranges, area.shrink(handle::SIZE / 2.0));
        let to_screen = RectTransform::from_to(
            Rect { min: pos2(across.min, up.max), max: pos2(across.max, up.min) },
            inner,
        );
        let (painter, colors) = (ui.painter_at(area), theme::colors(ui));
        self.paint_grid(&painter, colors, to_screen);
        if let Some(response) = response {
            let line = response.over(across).map(|(x, result)| to_screen * pos2(x, result[0]));
            painter.add(Shape::line(line.collect(), Stroke::new(1.5, colors.text)));
        }

        let mut removed = None;
        for index in 0..self.points.len() {
            let center = to_screen * Pos2::from(self.points[index]);
            let knob = ui.interact(
                Rect::from_center_size(center, Vec2::splat(handle::SIZE)),
                ui.id().with(index),
                Sense::click_and_drag(),
            );
            painter.circle_filled(
                center,
                4.0,
                if knob.hovered() || index == *chosen { colors.accent } else { colors.text },
            );
            let grip = knob
                .is_pointer_button_down_on()
                .then(|| handle::grip(ui, knob.id, self.points[index]))
                .flatten();
            if let Some(([x, y], moved)) = grip.inspect(|_| *chosen = index).filter(|_| knob.dragged()) {
                let moved = moved / inner.size();
                self.move_point(
                    index,
                    [handle::dragged(x, moved.x, across), handle::dragged(y, -moved.y, up)],
                );
            }
            removed = removed.or(knob.secondary_clicked().then_some(index));
        }
        removed.into_iter().for_each(|index| self.remove(index));

        let background = widgets::named(background, "Curve")
            .on_hover_text("Click to add a point. Right-click one to remove it.");
        if let Some(pointer) = background.interact_pointer_pos().filter(|_| background.clicked()) {
            let share = (pointer - inner.min) / inner.size();
            let point = [handle::clicked(share.x, across), handle::clicked(1.0 - share.y, up)];
            *chosen = self.points.partition_point(|other| other[0] < point[0]);
            self.points.insert(*chosen, point);
        }
    }

    /// The unit square's quarters, and the ends of a range that is wider.
    fn paint_grid(&self, painter: &egui::Painter, colors: &theme::Colors, to_screen: RectTransform) {
        let area = painter.clip_rect();
        painter.rect_filled(area, 4, colors.canvas);
        for quarter in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let (crossing, color) = (
                to_screen * pos2(quarter, quarter),
                if quarter % 1.0 == 0.0 { colors.line } else { colors.card },
            );
            painter.vline(crossing.x, area.y_range(), (1.0, color));
            painter.hline(area.x_range(), crossing.y, (1.0, color));
        }
        let named = [("In", Align2::RIGHT_BOTTOM), ("Out", Align2::LEFT_TOP)];
        for (range, (name, corner)) in
            self.ranges.into_iter().zip(named).filter(|(range, _)| range.span() > 1.0)
        {
            let text = format!("{name} {} to {}", labels::of_number(range.min), labels::of_number(range.max));
            painter.text(
                corner.pos_in_rect(&area.shrink(11.0)),
                corner,
                text,
                FontId::proportional(11.0),
                colors.faint,
            );
        }
    }

    fn numbers(&mut self, ui: &mut egui::Ui, chosen: usize) {
        let (mut point, width) = (self.points[chosen], ((handle::free_width(ui) - 90.0) / 2.0).max(30.0));
        for (axis, name) in ["In", "Out"].into_iter().enumerate() {
            ui.weak(name);
            let range = [self.ranges[axis].min, self.ranges[axis].max];
            if widgets::slider(ui, &format!("{name} of the point"), &mut point[axis], range, width).changed()
            {
                self.move_point(chosen, point);
            }
        }
        if ui
            .add_enabled_ui(self.points.len() > 1, |ui| widgets::icon(ui, "🗑", "Remove the point", false))
            .inner
            .clicked()
        {
            self.remove(chosen);
        }
    }

    /// A point that passed its neighbour would swap handles under the pointer.
    fn move_point(&mut self, index: usize, [x, y]: [f32; 2]) {
        let least = index.checked_sub(1).map_or(x, |before| self.points[before][0]);
        self.points[index] =
            [x.max(least).min(self.points.get(index + 1).map_or(f32::MAX, |after| after[0])), y];
    }

    fn remove(&mut self, index: usize) {
        if self.points.len() > 1 {
            self.points.remove(index);
        }
    }
}
