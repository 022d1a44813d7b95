//! Works out where nodes go, for the edits that add and move them.

use eframe::egui::{self, Pos2, Rect, Vec2, vec2};
use graph_eval::authoring::Scope;
use graph_eval::authoring::values::Link;

use super::card::{HEADER, WIDTH};
use super::columns::{COLUMN_GAP, ROW_GAP};
use super::notes;
use super::state::Canvas;
use crate::document::{Addition, Edit, Join, Slot};

/// A card with a picture and a few pins.
const USUAL_CARD: Vec2 = vec2(WIDTH, 180.0);
/// How many steps each way a free place is looked for.
const REACH: i16 = 24;

type Places = Vec<(String, [f32; 2])>;

impl Canvas {
    /// Where nodes are shown, for those that the file does not place.
    pub(crate) fn unsaved_places(&self, scope: &Scope) -> Places {
        let is_unplaced = |name| scope.contents().find(name).is_some_and(|node| node.position().is_none());
        let unplaced = self.board.cards.iter().filter(|card| is_unplaced(&card.name));
        unplaced.map(|card| (card.name.clone(), card.at.into())).collect()
    }

    pub(crate) fn frame_around(&self, names: &[String]) -> Option<Rect> {
        notes::around(names.iter().filter_map(|name| self.card_area(name)))
    }

    /// Where on the screen something new goes.
    pub(crate) fn target(&self, context: &egui::Context) -> Pos2 {
        self.pointer(context)
            .unwrap_or_else(|| self.to_screen(self.scene.scene_rect.center() - USUAL_CARD / 2.0))
    }

    /// Moves new cards, all by the same way, to the nearest place where they lie on no other. `None` if they are there.
    pub(crate) fn vacating(&self, names: &[String]) -> Option<Edit> {
        let mut new = self.board.find_all(names);
        new.sort_unstable();
        let areas = Vec::from_iter(
            new.iter().map(|&card| self.board.cards[card].painted_area().expand(ROW_GAP / 4.0)),
        );
        let bounds = areas.iter().copied().reduce(Rect::union)?;
        let others = self.board.cards.iter().enumerate().filter(|(card, _)| new.binary_search(card).is_err());
        let (others, step) = (
            Vec::from_iter(others.map(|(_, card)| card.painted_area())),
            (bounds.size() / 8.0).max(Vec2::splat(ROW_GAP)),
        );
        let near = Vec::from_iter(
            others.iter().filter(|other| other.intersects(bounds.expand2(step * f32::from(REACH)))),
        );
        // A few cards may fit between others. Many take a rectangle of their own.
        let shape = if areas.len() <= 8 { &areas[..] } else { &[bounds] };
        let is_free = |by: &Vec2| {
            shape.iter().all(|area| near.iter().all(|other| !other.intersects(area.translate(*by))))
        };
        if is_free(&Vec2::ZERO) {
            return None;
        }
        let mut ways = Vec::from_iter(
            (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| vec2(x.into(), y.into()) * step)),
        );
        // Going up or down keeps a card in its column, and its wires flowing to the right.
        let cost = |by: &Vec2| 3.0 * by.x.abs() + by.y.abs() - 0.01 * by.y;
        ways.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let below_all =
            || Vec2::Y * (others.iter().map(Rect::bottom).fold(f32::MIN, f32::max) + ROW_GAP - bounds.top());
        Some(self.nudged(names, ways.into_iter().find(is_free).unwrap_or_else(below_all)))
    }

    /// Adds a node at a point on the screen. If a wire runs there, the node goes into it.
    pub(crate) fn addition(&self, what: Addition, on_screen: Pos2, join: Join) -> Edit {
        let at = self.to_scene(on_screen);
        let level_with_pins = vec2(0.0, 0.78 * USUAL_CARD.y);
        match (join, self.wire_at(on_screen).filter(|_| what.takes_a_picture())) {
            (Join::Nothing, Some(wire)) => {
                let at = Pos2::new(at.x.max(self.board.position(wire.from).x + COLUMN_GAP - 14.0), at.y)
                    - level_with_pins;
                let add = Edit::Add { what, at: at.into(), join: Join::Between(self.board.slot(wire.to)) };
                Edit::All(vec![Edit::Place(self.make_room(at.x, wire.to.card, None)), add])
            }
            (join @ Join::Reading(_), _) => Edit::Add { what, at: (at - level_with_pins).into(), join },
            (join @ Join::Feeding(_), _) => {
                Edit::Add { what, at: (at - level_with_pins - vec2(WIDTH, 0.0)).into(), join }
            }
            (join, _) => Edit::Add { what, at: (at - vec2(WIDTH / 4.0, 1.5 * HEADER)).into(), join },
        }
    }

    /// Adds a node in the middle of the view.
    pub(crate) fn addition_in_view(&self, what: Addition) -> Edit {
        Edit::Add {
            what,
            at: (self.scene.scene_rect.center() - USUAL_CARD / 2.0).into(),
            join: Join::Nothing,
        }
    }

    /// Adds a node to the right of another, reading it. `None` for one that makes a picture of its own.
    pub(crate) fn addition_after(&self, what: &Addition, source: &Link) -> Option<Edit> {
        let at = self.card_area(&source.node).filter(|_| what.takes_a_picture())?.right_top()
            + Vec2::X * COLUMN_GAP;
        Some(Edit::Add { what: what.clone(), at: at.into(), join: Join::Reading(source.clone()) })
    }

    /// The wire that a card would go into if it were let go. One that has wires already goes into none.
    pub(crate) fn wire_for(&self, card: usize) -> Option<Slot> {
        let is_loose = self.board.wires.iter().all(|wire| {
            wire.from.card != card
                && (wire.to.card != card || Some(wire.to.pin) != self.board.cards[card].main_input)
        });
        let card = Some(&self.board.cards[card])
            .filter(|card| is_loose && card.main_input.is_some() && !card.outputs.is_empty())?;
        self.board
            .wire_across(card.area())
            .map(|wire| self.board.slot(wire.to))
            .filter(|slot| slot.node != card.name)
    }

    /// Places the dragged nodes, and inserts a lone one into the wire that it was dropped on.
    pub(crate) fn finish_drag(&mut self, selection: &[String]) -> Edit {
        let places =
            selection.iter().filter_map(|name| Some((name.clone(), self.card_area(name)?.min.into())));
        let mut edits = vec![Edit::Place(places.collect())];
        if let (Some(slot), [name]) = (self.drop_target.take(), selection)
            && let (Some(reader), Some(card)) = (self.board.find(&slot.node), self.board.find(name))
        {
            edits.extend([
                Edit::Place(self.make_room(self.board.cards[card].at.x, reader, Some(card))),
                Edit::Insert(name.clone(), slot),
            ]);
        }
        Edit::All(edits)
    }

    /// Moves a card, and all to the right of it, until a new card at `left` has room before it.
    fn make_room(&self, left: f32, reader: usize, exempt: Option<usize>) -> Places {
        let edge = self.board.cards[reader].at.x;
        let push = left + WIDTH + COLUMN_GAP - edge;
        let pushed = self
            .board
            .cards
            .iter()
            .enumerate()
            .filter(|(index, card)| push > 0.0 && card.at.x >= edge && Some(*index) != exempt);
        pushed.map(|(_, card)| (card.name.clone(), [card.at.x + push, card.at.y])).collect()
    }
}
