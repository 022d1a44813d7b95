//! Paints the wires. Where one passes a card that it has nothing to do with, it breaks into dots well before the card,
//! so that it never seems to start or end there.

use eframe::egui::{self, Painter, Pos2, Rect, Shape, Stroke};

use crate::document::Slot;
use crate::ui::theme;
use crate::view::canvas::Canvas;
use crate::view::canvas::board::{Wire, curve, step_along};
use crate::view::canvas::card::{Face, OVERHANG, WIDTH};

/// How near a card a passing wire stays whole.
const CLEARANCE: egui::Vec2 = egui::vec2(16.0, 3.0);

/// `selected` has the cards whose wires are lit, in order.
pub fn paint(ui: &egui::Ui, overlay: &Painter, canvas: &Canvas, selected: &[usize], hovered: Option<Wire>) {
    let (colors, zoom, board) = (theme::colors(ui), canvas.to_screen.scaling, &canvas.board);
    let lifted = canvas.wire_drag.as_ref().and_then(|drag| drag.lifted);
    let obstacles = Obstacles::in_view(ui, canvas);
    let is_lit =
        |wire: &Wire| [wire.from.card, wire.to.card].iter().any(|card| selected.binary_search(card).is_ok());
    let shown =
        board.wires.iter().filter(|wire| Some(wire.to) != lifted && ui.is_rect_visible(board.bounds(**wire)));
    let (lit, others): (Vec<Wire>, Vec<Wire>) = shown.partition(|wire| is_lit(wire));
    for wire in others.into_iter().chain(lit) {
        let is_at = |slot: &Slot| {
            slot.node == board.cards[wire.to.card].name && slot.field == board.pin(wire.to).name
        };
        let (color, width) = (colors.of_type(board.pin(wire.from).ty), 2.0_f32.max(1.2 / zoom));
        let is_chosen = canvas.selected_wire.iter().chain(&canvas.drop_target).any(is_at);
        let stands_out = is_chosen || is_lit(&wire) || hovered.is_some_and(|hovered| hovered.to == wire.to);
        let stroke = match stands_out {
            true if is_chosen => Stroke::new(width * 1.6, colors.accent),
            true => Stroke::new(width * 1.5, color.lerp_to_gamma(colors.strong, 0.35)),
            false => Stroke::new(width, color.gamma_multiply(if selected.is_empty() { 0.65 } else { 0.35 })),
        };
        for (points, is_under) in obstacles.stretches(canvas, wire) {
            if !is_under {
                ui.painter().add(Shape::line(points, stroke));
            } else if stands_out {
                let on_screen = Vec::from_iter(points.into_iter().map(|point| canvas.to_screen * point));
                overlay.extend(Shape::dotted_line(&on_screen, stroke.color, 6.0, 1.2));
            } else {
                ui.painter().extend(Shape::dotted_line(&points, stroke.color, 3.0 * width, width / 2.0));
            }
        }
    }
}

/// The cards in view and the room round them, from left to right.
struct Obstacles(Vec<(usize, Rect)>);

impl Obstacles {
    fn in_view(ui: &egui::Ui, canvas: &Canvas) -> Self {
        let cards = canvas.board.cards.iter().enumerate().filter(|(_, card)| card.face != Face::Knot);
        let areas = cards.map(|(index, card)| (index, card.painted_area().expand2(CLEARANCE)));
        let mut areas = Vec::from_iter(areas.filter(|&(_, area)| ui.is_rect_visible(area)));
        areas.sort_by(|a, b| a.1.left().total_cmp(&b.1.left()));
        Self(areas)
    }

    /// A wire's points, cut into stretches that do or do not pass under a card.
    fn stretches(&self, canvas: &Canvas, wire: Wire) -> Vec<(Vec<Pos2>, bool)> {
        let (from, to, zoom) =
            (canvas.board.position(wire.from), canvas.board.position(wire.to), canvas.to_screen.scaling);
        let flatten = |finest: f32, most: f32| {
            Vec::from_iter(curve(from, to).flatten(step_along(from, to, finest, most)))
        };
        let points = flatten(4.0 / zoom, 48.0);
        let (bounds, widest) = (Rect::from_points(&points), WIDTH + 2.0 * (OVERHANG + CLEARANCE.x));
        let first = self.0.partition_point(|(_, area)| area.left() < bounds.left() - widest);
        let level = self.0[first..].iter().take_while(|(_, area)| area.left() < bounds.right());
        let is_passed = |&&(card, area): &&(usize, Rect)| {
            card != wire.from.card && card != wire.to.card && area.intersects(bounds)
        };
        let passed = Vec::from_iter(level.filter(is_passed).map(|&(_, area)| area));
        if passed.is_empty() {
            return vec![(points, false)];
        }
        let mut stretches: Vec<(Vec<Pos2>, bool)> = Vec::new();
        for pair in flatten(2.0 / zoom, 400.0).windows(2) {
            let is_under = passed.iter().any(|area| area.contains(pair[0]) || area.contains(pair[1]));
            match stretches.last_mut() {
                Some((points, was_under)) if *was_under == is_under => points.push(pair[1]),
                _ => stretches.push((pair.to_vec(), is_under)),
            }
        }
        stretches
    }
}
