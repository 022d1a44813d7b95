//! Paints one node on the canvas.

use eframe::egui::epaint::{RectShape, text::LayoutJob, text::TextWrapping};
use eframe::egui::{
    self, Align2, Color32, CornerRadius, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2,
};
use graph_eval::Type;
use graph_eval::authoring::values::to_srgb_bytes;

use crate::derived::Thumbnail;
use crate::ui::theme::{self, Colors};
use crate::view::canvas::card::{Card, Face, HEADER, KNOT, OVERHANG, Pin, WIDTH};

const PIN_RADIUS: f32 = 5.5;
const ROUNDING: u8 = 6;
/// Below these zooms the small print, and then the name and the pins, are too small to read.
const DETAIL_ZOOM: f32 = 0.55;
const NAME_ZOOM: f32 = 0.24;

/// What a card's look depends on, beside its node.
pub struct Appearance<'a> {
    pub colors: &'static Colors,
    pub zoom: f32,
    pub is_selected: bool,
    pub is_pinned: bool,
    pub thumbnail: Option<&'a Thumbnail>,
}

pub fn paint(painter: &Painter, card: &Card, appearance: &Appearance) {
    let (area, colors) = (card.painted_area(), appearance.colors);
    let rounding = if card.face == Face::Knot { KNOT as u8 / 2 } else { ROUNDING };
    // Rounded corners are most of the cost of a card that is too small to show them.
    let rounding = if appearance.zoom < NAME_ZOOM { 0 } else { rounding };
    let (outline, width) = match (appearance.is_selected, &card.problem) {
        (true, _) => (colors.accent, 2.0),
        (_, Some(_)) => (colors.problem, 2.0),
        _ => (colors.line, 1.0),
    };
    painter.rect(
        area,
        rounding,
        colors.card,
        Stroke::new(width / appearance.zoom.max(0.3), outline),
        StrokeKind::Outside,
    );
    if card.face != Face::Knot {
        paint_header(painter, card, area.with_max_y(area.top() + HEADER), rounding, appearance);
        paint_face(painter, card, card.face_area(), appearance);
    }
    if appearance.zoom >= NAME_ZOOM {
        paint_pins(painter, card, appearance);
    }
}

fn paint_header(painter: &Painter, card: &Card, area: Rect, rounding: u8, appearance: &Appearance) {
    let category = card.descriptor.filter(|_| !card.is_bypassed).map(|descriptor| descriptor.category);
    painter.rect_filled(
        area,
        CornerRadius { nw: rounding, ne: rounding, sw: 0, se: 0 },
        category.map_or(Color32::from_gray(84), theme::of_category),
    );
    let (left, room) = (area.left_top() + vec2(8.0, 0.0), area.width() - 14.0);
    if appearance.zoom >= DETAIL_ZOOM {
        let kind = if card.is_bypassed { "bypassed" } else { &card.kind };
        paint_text(
            painter,
            left + vec2(0.0, 10.5),
            Align2::LEFT_CENTER,
            &card.name,
            14.0,
            Color32::WHITE,
            room,
        );
        paint_text(
            painter,
            left + vec2(0.0, 24.0),
            Align2::LEFT_CENTER,
            kind,
            11.0,
            Color32::from_white_alpha(170),
            room,
        );
    } else if appearance.zoom >= NAME_ZOOM {
        paint_text(
            painter,
            left + vec2(0.0, HEADER / 2.0),
            Align2::LEFT_CENTER,
            &card.name,
            22.0,
            Color32::WHITE,
            room + 4.0,
        );
    }
    if appearance.is_pinned {
        painter.text(
            area.right_center() - vec2(5.0, 0.0),
            Align2::RIGHT_CENTER,
            "📌",
            FontId::proportional(14.0),
            Color32::WHITE,
        );
    }
}

fn paint_face(
    painter: &Painter,
    card: &Card,
    area: Rect,
    Appearance { colors, thumbnail, zoom, .. }: &Appearance,
) {
    match (card.face, thumbnail.and_then(|thumbnail| Some((thumbnail.texture.as_ref()?, &thumbnail.value)))) {
        (Face::Value(Type::Color), Some((_, value))) if value.len() == 4 => {
            let [r, g, b, alpha] = to_srgb_bytes([value[0], value[1], value[2], value[3]]);
            painter.rect_filled(area, 0, Color32::from_rgba_unmultiplied(r, g, b, alpha));
        }
        (Face::Value(_), Some((_, value))) => {
            let numbers: Vec<String> =
                value.iter().map(|number| ((number * 1e3).round() / 1e3).to_string()).collect();
            painter.rect_filled(area, 0, colors.canvas);
            paint_text(
                painter,
                area.center(),
                Align2::CENTER_CENTER,
                &numbers.join(", "),
                14.0,
                colors.text,
                area.width() - 8.0,
            );
        }
        (_, Some((texture, _))) => {
            let band = Rect::from_center_size(pos2(0.5, 0.5), vec2(1.0, area.height() / area.width()));
            painter.add(RectShape::filled(area, 0, Color32::WHITE).with_texture(texture.id(), band));
        }
        (_, None) => drop(painter.rect_filled(area, 0, colors.canvas)),
    }
    if let Some(problem) = card.problem.as_ref().filter(|_| *zoom >= NAME_ZOOM) {
        let mut job = LayoutJob::simple(
            problem.clone(),
            FontId::proportional(11.0),
            colors.problem,
            area.width() - 10.0,
        );
        job.wrap.max_rows = (area.height() / 14.0) as usize;
        painter.rect_filled(area, 0, colors.canvas.gamma_multiply(0.85));
        painter.galley(area.min + vec2(5.0, 4.0), painter.layout_job(job), colors.problem);
    }
}

fn paint_pins(painter: &Painter, card: &Card, Appearance { colors, zoom, .. }: &Appearance) {
    let (is_labelled, inset) = (*zoom >= DETAIL_ZOOM && card.face != Face::Knot, vec2(PIN_RADIUS + 4.0, 0.0));
    for row in 0..card.shown_inputs().max(card.outputs.len()) {
        let mut room = WIDTH + 2.0 * (OVERHANG - inset.x);
        let sides = [(card.outputs.get(row), false), (card.inputs[..card.shown_inputs()].get(row), true)];
        for (pin, is_input) in sides.into_iter().filter_map(|(pin, is_input)| Some((pin?, is_input))) {
            let center = card.pin_position(row, is_input);
            paint_pin(painter, center, pin, colors, *zoom >= DETAIL_ZOOM);
            if is_labelled {
                let (at, anchor) = if is_input {
                    (center + inset, Align2::LEFT_CENTER)
                } else {
                    (center - inset, Align2::RIGHT_CENTER)
                };
                room -= paint_text(painter, at, anchor, &pin.name, 12.0, colors.text, room) + 6.0;
            }
        }
    }
    if let Some(footer) = card.footer().filter(|_| is_labelled) {
        let text = if card.is_open {
            "fewer".to_owned()
        } else {
            format!("{} more", card.inputs.len() - card.usual_inputs)
        };
        paint_text(
            painter,
            footer.center() - vec2(0.0, 1.5),
            Align2::CENTER_CENTER,
            &text,
            10.0,
            colors.faint,
            WIDTH,
        );
    }
}

/// A pin shows its number of components, or C for a colour. A resampled input is a diamond.
fn paint_pin(painter: &Painter, center: Pos2, pin: &Pin, colors: &Colors, is_labelled: bool) {
    if pin.is_resampled {
        let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
            .map(|direction| center + direction * (PIN_RADIUS + 2.0));
        painter.add(egui::Shape::convex_polygon(corners.to_vec(), colors.of_type(pin.ty), Stroke::NONE));
    } else {
        painter.circle_filled(center, PIN_RADIUS, colors.of_type(pin.ty));
    }
    if is_labelled {
        let mark = if pin.ty == Type::Color { "C" } else { ["1", "2", "3", "4"][pin.ty.components() - 1] };
        painter.text(center, Align2::CENTER_CENTER, mark, FontId::monospace(8.5), colors.canvas);
    }
}

/// Cuts the text short at `room`, and returns its width.
pub fn paint_text(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
    color: Color32,
    room: f32,
) -> f32 {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), color);
    job.wrap = TextWrapping::truncate_at_width(room);
    let galley = painter.layout_job(job);
    let area = anchor.anchor_size(at, galley.size());
    painter.galley(area.min, galley, color);
    area.width()
}
