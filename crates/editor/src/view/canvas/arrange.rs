//! Works out where nodes go, for the edits that add, move and tidy them.

use eframe::egui::{self, Pos2, Rect, Vec2, vec2};
use graph_eval::authoring::Scope;
use graph_eval::authoring::kinds::Descriptor;
use graph_eval::authoring::values::Note;

use super::card::{HEADER, WIDTH};
use super::columns::{self, COLUMN_GAP, ROW_GAP};
use super::notes;
use super::state::Canvas;
use crate::document::{Edit, Join, Slot};

/// A card with a picture and a few pins.
const USUAL_CARD: Vec2 = vec2(WIDTH, 180.0);

type Places = Vec<(String, [f32; 2])>;

impl Canvas {
    /// Where nodes are shown, for those that the file does not place.
    pub(crate) fn unsaved_places(&self, scope: &Scope) -> Places {
        let is_unplaced = |name| scope.contents().find(name).is_some_and(|node| node.position().is_none());
        let unplaced = self.board.cards.iter().filter(|card| is_unplaced(&card.name));
        unplaced.map(|card| (card.name.clone(), card.at.into())).collect()
    }

    /// Arranges the selection or, if that is less than two nodes, all. Frames follow their nodes.
    pub(crate) fn tidied(&self, scope: &Scope, selection: &[String]) -> Edit {
        let cards = &self.board.cards;
        let selected: Vec<usize> = selection.iter().filter_map(|name| self.board.find(name)).collect();
        let moved = if selected.len() > 1 { selected } else { (0..cards.len()).collect() };
        let places = columns::lay_out(
            &self.board,
            &moved,
            moved.iter().map(|&card| cards[card].at).reduce(Pos2::min).unwrap_or_default(),
        );

        let after = |card: usize| {
            cards[card].area().translate(places.get(&card).map_or(Vec2::ZERO, |&at| at - cards[card].at))
        };
        let frames = scope.contents().notes().iter().filter_map(|note| {
            let inside: Vec<usize> = (0..cards.len())
                .filter(|&card| notes::area(note).contains(cards[card].area().center()))
                .collect();
            let area = frame(inside.iter().map(|&card| after(card)))
                .filter(|_| inside.iter().any(|card| places.contains_key(card)))?;
            Some(Edit::SetNote(Note { at: area.min.into(), size: area.size().into(), ..note.clone() }))
        });
        let placed =
            moved.iter().filter_map(|card| Some((cards[*card].name.clone(), (*places.get(card)?).into())));
        Edit::All(frames.chain([Edit::Place(placed.collect())]).collect())
    }

    pub(crate) fn frame_around(&self, names: &[String]) -> Option<Rect> {
        frame(names.iter().filter_map(|name| self.card_area(name)))
    }

    /// Where on the screen something new goes.
    pub(crate) fn target(&self, context: &egui::Context) -> Pos2 {
        self.pointer(context).unwrap_or_else(|| self.free_spot())
    }

    /// The free spot nearest the middle of the canvas, on the screen.
    pub(crate) fn free_spot(&self) -> Pos2 {
        let middle = self.scene.scene_rect.center() - USUAL_CARD / 2.0;
        let mut spots: Vec<Pos2> =
            (-8..=8).flat_map(|x| (-8..=8).map(move |y| middle + vec2(x as f32, y as f32) * 60.0)).collect();
        spots.sort_by(|a, b| a.distance_sq(middle).total_cmp(&b.distance_sq(middle)));
        let is_free = |spot: &Pos2| {
            let area = Rect::from_min_size(*spot, USUAL_CARD).expand(ROW_GAP);
            self.board.cards.iter().all(|card| !card.area().intersects(area))
        };
        self.to_screen(spots.into_iter().find(is_free).unwrap_or(middle))
    }

    /// Adds a node at a point on the screen. If a wire runs there, the node goes into it.
    pub(crate) fn addition(&self, descriptor: &'static Descriptor, on_screen: Pos2, join: Join) -> Edit {
        let at = self.to_scene(on_screen);
        let crossed = self.wire_at(on_screen);
        let level_with_pins = vec2(0.0, 0.78 * USUAL_CARD.y);
        match (join, crossed.filter(|_| descriptor.fields.iter().any(|field| field.is_picture()))) {
            (Join::Nothing, Some(wire)) => {
                let at = Pos2::new(at.x.max(self.board.position(wire.from).x + COLUMN_GAP - 14.0), at.y)
                    - level_with_pins;
                let add =
                    Edit::Add { descriptor, at: at.into(), join: Join::Between(self.board.slot(wire.to)) };
                Edit::All(vec![Edit::Place(self.make_room(at.x, wire.to.card, None)), add])
            }
            (join @ Join::Reading(_), _) => Edit::Add { descriptor, at: (at - level_with_pins).into(), join },
            (join @ Join::Feeding(_), _) => {
                Edit::Add { descriptor, at: (at - level_with_pins - vec2(WIDTH, 0.0)).into(), join }
            }
            (join, _) => Edit::Add { descriptor, at: (at - vec2(WIDTH / 4.0, 1.5 * HEADER)).into(), join },
        }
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

fn frame(contents: impl Iterator<Item = Rect>) -> Option<Rect> {
    let bounds = contents.reduce(Rect::union)?.expand2(vec2(24.0, 14.0));
    Some(bounds.with_min_y(bounds.top() - notes::TITLE))
}
