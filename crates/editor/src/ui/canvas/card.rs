//! Paints one node on the canvas.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    self, Align2, Color32, CornerRadius, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2,
};
use graph_eval::Type;

use super::text::SceneText;
use crate::derived::Thumbnail;
use crate::ui::theme::{self, Colors};
use crate::ui::widgets;
use crate::view::canvas::card::{Card, Face, HEADER, KNOT, OVERHANG, Pin, WIDTH};
use crate::view::labels;

const PIN_RADIUS: f32 = 5.5;
const ROUNDING: u8 = 6;
/// Below this zoom a card's text is too small to read, and `titles` takes over.
pub const DETAIL_ZOOM: f32 = 0.55;
/// Below this one, so is the mark in a pin.
const MARK_ZOOM: f32 = 0.8;
/// Below this one its pins and its corners are too small to see.
const PIN_ZOOM: f32 = 0.24;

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
    let rounding = if appearance.zoom < PIN_ZOOM { 0 } else { rounding };
    let (outline, width) = match (appearance.is_selected, &card.problem) {
        (true, _) => (colors.accent, 2.0),
        (_, Some(_)) => (colors.problem, 2.0),
        _ => (colors.line, 1.0),
    };
    painter.rect(
        area,
        rounding,
        theme::of_role(card.role).map_or(colors.card, |tint| colors.card.lerp_to_gamma(tint, 0.18)),
        Stroke::new(width / appearance.zoom.max(0.3), outline),
        StrokeKind::Outside,
    );
    if card.face != Face::Knot {
        paint_header(painter, card, area.with_max_y(area.top() + HEADER), rounding, appearance);
        paint_face(painter, card, card.face_area(), appearance);
    }
    if appearance.zoom >= PIN_ZOOM {
        paint_pins(painter, card, appearance);
    }
}

fn paint_header(painter: &Painter, card: &Card, area: Rect, rounding: u8, appearance: &Appearance) {
    painter.rect_filled(
        area,
        CornerRadius { nw: rounding, ne: rounding, sw: 0, se: 0 },
        theme::of_card(card),
    );
    let text = SceneText { painter, zoom: appearance.zoom };
    let line = |down: f32, words: &str, size: f32, color: Color32| {
        text.paint(area.min + vec2(8.0, down), Align2::LEFT_CENTER, words, size, color, area.width() - 14.0);
    };
    match if card.is_bypassed { "Bypassed" } else { &card.subtitle } {
        _ if appearance.zoom < DETAIL_ZOOM => {}
        "" => line(HEADER / 2.0, &card.title, 16.0, Color32::WHITE),
        subtitle => {
            line(10.5, &card.title, 14.0, Color32::WHITE);
            line(24.0, subtitle, 11.0, Color32::from_white_alpha(185));
        }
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
    match (card.face, thumbnail.and_then(|thumbnail| Some((thumbnail.sized()?, &thumbnail.value[..])))) {
        (Face::Value(Type::Color), Some((_, &[red, green, blue, alpha]))) => {
            painter.rect_filled(area, 0, widgets::on_screen([red, green, blue, alpha]));
        }
        (Face::Value(_), Some((_, value))) => {
            let numbers = Vec::from_iter(value.iter().copied().map(labels::of_number)).join(", ");
            painter.rect_filled(area, 0, colors.canvas);
            SceneText { painter, zoom: *zoom }.paint(
                area.center(),
                Align2::CENTER_CENTER,
                &numbers,
                14.0,
                colors.text,
                area.width() - 8.0,
            );
        }
        (_, Some((picture, _))) => widgets::paint_picture(
            painter,
            area.with_min_y(area.top() + 3.0),
            if *zoom < PIN_ZOOM { 0 } else { 3 },
            picture,
        ),
        (_, None) => {}
    }
    if let Some(problem) = card.problem.as_ref().filter(|_| *zoom >= PIN_ZOOM) {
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
    let text = SceneText { painter, zoom: *zoom };
    let (is_labelled, inset) = (*zoom >= DETAIL_ZOOM && card.face != Face::Knot, vec2(PIN_RADIUS + 4.0, 0.0));
    for row in 0..card.shown_inputs().max(card.outputs.len()) {
        let mut room = WIDTH + 2.0 * (OVERHANG - inset.x);
        let sides = [(card.outputs.get(row), false), (card.inputs[..card.shown_inputs()].get(row), true)];
        for (pin, is_input) in sides.into_iter().filter_map(|(pin, is_input)| Some((pin?, is_input))) {
            let center = card.pin_position(row, is_input);
            paint_pin(painter, center, pin, colors, *zoom >= MARK_ZOOM);
            if is_labelled {
                let (at, anchor) = if is_input {
                    (center + inset, Align2::LEFT_CENTER)
                } else {
                    (center - inset, Align2::RIGHT_CENTER)
                };
                room -= text.paint(at, anchor, &pin.name.replace('_', " "), 12.0, colors.text, room) + 6.0;
            }
        }
    }
    if let Some(footer) = card.footer().filter(|_| is_labelled) {
        let (spare, middle) = (card.inputs.len() - card.usual_inputs, footer.center().y - 1.5);
        let (switch, right) = (
            if card.is_open { "⏶".to_owned() } else { format!("+{spare}") },
            egui::pos2(footer.right() + 1.0, middle),
        );
        let room = WIDTH - 4.0 - text.paint(right, Align2::RIGHT_CENTER, &switch, 10.0, colors.faint, WIDTH);
        text.paint(
            egui::pos2(footer.left(), middle),
            Align2::LEFT_CENTER,
            &card.key_values,
            10.5,
            colors.text,
            room,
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
