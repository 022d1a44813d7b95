//! Edits the points of a curve, over the unit square.

use eframe::egui::{self, Pos2, Rect, Sense, Shape, Stroke, Vec2, emath::RectTransform, pos2, vec2};
use graph_eval::authoring::values::Value;

use super::{handle, theme, widgets};
use crate::derived::Values;

const HEIGHT: f32 = 140.0;
const HANDLE: f32 = 14.0;

pub fn curve(ui: &mut egui::Ui, current: &[[f32; 2]], response: Option<Values>) -> Option<Value> {
    let (area, background) = ui.allocate_exact_size(vec2(handle::free_width(ui), HEIGHT), Sense::click());
    let unit = Rect { min: pos2(0.0, 1.0), max: pos2(1.0, 0.0) };
    let to_screen = RectTransform::from_to(unit, area.shrink(HANDLE / 2.0));
    let at = |pointer: Pos2| {
        let point = to_screen.inverse() * pointer;
        [point.x, point.y].map(handle::clicked)
    };
    let painter = ui.painter_at(area);
    let colors = theme::colors(ui);
    painter.rect_filled(area, 4, colors.canvas);
    for quarter in [0.25, 0.5, 0.75] {
        let crossing = to_screen * pos2(quarter, quarter);
        painter.vline(crossing.x, area.y_range(), (1.0, colors.card));
        painter.hline(area.x_range(), crossing.y, (1.0, colors.card));
    }
    if let Some(values) = response {
        let line = values
            .pixels()
            .enumerate()
            .map(|(step, value)| pos2(step as f32 / (values.size[0] - 1) as f32, value[0]));
        painter
            .add(Shape::line(line.map(|point| to_screen * point).collect(), Stroke::new(1.5, colors.text)));
    }
    // A point outside the square has its handle on the edge.
    let center = |point: &[f32; 2]| to_screen * Pos2::from(point.map(|value| value.clamp(0.0, 1.0)));
    let centers: Vec<Pos2> = current.iter().map(center).collect();

    let mut points = Vec::new();
    for (index, &center) in centers.iter().enumerate() {
        let knob = ui.interact(
            Rect::from_center_size(center, Vec2::splat(HANDLE)),
            ui.id().with(index),
            Sense::click_and_drag(),
        );
        painter.circle_filled(center, 4.0, if knob.hovered() { colors.accent } else { colors.text });
        let grip = knob.is_pointer_button_down_on().then(|| handle::grip(ui, knob.id, current[index]));
        let dragged = grip.flatten().filter(|_| knob.dragged()).map(|([x, y], moved)| {
            let moved = moved / to_screen.scale();
            [handle::dragged(x, moved.x), handle::dragged(y, moved.y)]
        });
        match dragged {
            // A point that passed its neighbour would swap handles under the pointer.
            Some([x, y]) => {
                let least = index.checked_sub(1).map_or(x, |before| current[before][0]);
                points.push([x.max(least).min(current.get(index + 1).map_or(f32::MAX, |after| after[0])), y]);
            }
            None if knob.secondary_clicked() && current.len() > 1 => {}
            None => points.push(current[index]),
        }
    }
    let background = widgets::named(background, "Curve")
        .on_hover_text("Click to add a point. Right-click one to remove it.");
    if let Some(point) = background.interact_pointer_pos().filter(|_| background.clicked()).map(at) {
        points.insert(points.partition_point(|other| other[0] < point[0]), point);
    }
    (points != current).then(|| Value::List(points.iter().map(|point| Value::vector(point)).collect()))
}
