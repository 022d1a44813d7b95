//! What the canvas keeps between frames, and how it follows the graph.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use eframe::egui::emath::TSTransform;
use eframe::egui::{self, Pos2, Rect, Vec2};
use graph_eval::authoring::Scope;

use super::board::{Board, End, Wire};
use super::columns::Block;
use super::drag::{NoteDrag, WireDrag};
use super::{columns, notes};
use crate::document::Slot;

/// Text blurs when it is enlarged.
pub const ZOOM: std::ops::RangeInclusive<f32> = 0.08..=1.0;
const MARGIN: f32 = 30.0;
/// The least zoom at which pins can still be wired in comfort.
const WORKING_ZOOM: f32 = 0.55;

#[derive(Default)]
pub struct Canvas {
    pub(crate) scene: egui_graph::View,
    /// What `board` and `scene` were made from.
    shown: Option<Arc<Scope>>,
    pub(crate) board: Board,
    /// Positions for the nodes that the file does not place.
    arranged: HashMap<String, Pos2>,
    /// The nodes that show all of their inputs.
    pub(crate) opened: HashSet<String>,
    /// What was in view in each of the graphs around this one.
    outer_views: Vec<Rect>,
    pub(crate) wire_drag: Option<WireDrag>,
    pub(crate) note_drag: Option<NoteDrag>,
    /// The wire that the dragged node would go into.
    pub(crate) drop_target: Option<Slot>,
    pub(crate) selected_wire: Option<Slot>,
    pub(crate) is_framed: bool,
    /// A trackpad's scrolling pans, and a wheel's zooms.
    pub(crate) has_trackpad: bool,
    pub(crate) to_screen: TSTransform,
    pub(crate) area: Option<Rect>,
}

impl Canvas {
    pub fn frame_all(&mut self) {
        self.is_framed = false;
    }

    /// Going out of a subgraph brings back the earlier view. Going in frames the whole subgraph.
    pub(crate) fn change_depth(&mut self, from: usize, to: usize) {
        self.outer_views.resize(from, Rect::ZERO);
        self.outer_views.push(self.scene.scene_rect);
        let known = self.outer_views.get(to).copied().filter(|view| to < from && view.is_positive());
        (self.scene.scene_rect, self.is_framed) = (known.unwrap_or(self.scene.scene_rect), known.is_some());
        (self.arranged, self.opened, self.selected_wire) = Default::default();
    }

    /// Moves as little as it can to bring some cards into view. A small graph is kept whole in it.
    pub(crate) fn reveal(&mut self, names: &[String]) {
        let Some(area) = self.bounds_of(names).map(|area| area.expand(MARGIN / 2.0)) else { return };
        let view = self.scene.scene_rect;
        if !view.is_positive() || view.contains_rect(area) {
            return;
        }
        let whole =
            self.board.cards.iter().map(|card| card.area().expand(MARGIN / 2.0)).fold(area, Rect::union);
        let is_small =
            self.area.is_some_and(|panel| (panel.size() / whole.size()).min_elem() >= WORKING_ZOOM);
        let area = if is_small { whole } else { area };
        let view = view.scale_from_center((area.size() / view.size()).max_elem().max(1.0));
        self.scene.scene_rect =
            view.translate((area.max - view.max).max(Vec2::ZERO) + (area.min - view.min).min(Vec2::ZERO));
    }

    /// Fills the view with some cards or, if there are none, with all.
    pub(crate) fn zoom_to(&mut self, names: &[String]) {
        match self.bounds_of(names).zip(self.area) {
            Some((bounds, area)) => self.scene.scene_rect = view_of(bounds, area.size()),
            None => self.frame_all(),
        }
    }

    fn bounds_of(&self, names: &[String]) -> Option<Rect> {
        names.iter().filter_map(|name| self.card_area(name)).reduce(Rect::union)
    }

    /// Of every card and note.
    pub(crate) fn bounds(&self, scope: &Scope) -> Rect {
        let areas = self
            .board
            .cards
            .iter()
            .map(|card| card.area())
            .chain(scope.contents().notes().iter().map(notes::area));
        areas.reduce(Rect::union).unwrap_or(Rect::ZERO)
    }

    /// On the screen, once it has been shown.
    pub fn area(&self) -> Option<Rect> {
        self.area
    }

    pub fn to_scene(&self, on_screen: Pos2) -> Pos2 {
        self.to_screen.inverse() * on_screen
    }

    pub fn to_screen(&self, in_scene: Pos2) -> Pos2 {
        self.to_screen * in_scene
    }

    /// The pointer, if it is over the canvas.
    pub(crate) fn pointer(&self, context: &egui::Context) -> Option<Pos2> {
        context.pointer_latest_pos().filter(|&pointer| self.area.is_some_and(|area| area.contains(pointer)))
    }

    pub fn card_area(&self, name: &str) -> Option<Rect> {
        Some(self.board.cards[self.board.find(name)?].area())
    }

    /// Where an input or an output is, in the scene.
    pub fn pin_position(&self, node: &str, pin: &str, is_input: bool) -> Option<Pos2> {
        let card = self.board.find(node)?;
        let pins = if is_input { &self.board.cards[card].inputs } else { &self.board.cards[card].outputs };
        Some(self.board.position(End {
            card,
            pin: pins.iter().position(|other| other.name == pin)?,
            is_input,
        }))
    }

    pub(crate) fn wire_at(&self, on_screen: Pos2) -> Option<Wire> {
        self.board.wire_across(Rect::from_center_size(
            self.to_scene(on_screen),
            Vec2::splat(12.0 / self.to_screen.scaling),
        ))
    }

    pub(crate) fn follow(&mut self, scope: &Arc<Scope>) {
        if !self.shown.as_ref().is_some_and(|shown| Arc::ptr_eq(shown, scope)) {
            (self.board, self.shown) = (Board::new(scope, &self.opened), Some(Arc::clone(scope)));
            self.wire_drag = None;
            self.place_cards(scope);
            self.scene.layout = self.board.cards.iter().map(|card| (card.id, card.at)).collect();
        }
    }

    /// Takes a scope that differs only in values, with its board. Returns the board that it has no use for.
    pub(crate) fn show_tweaked(&mut self, scope: &Arc<Scope>, mut board: Board) -> Board {
        if !board.cards.iter().map(|card| card.id).eq(self.board.cards.iter().map(|card| card.id)) {
            return board;
        }
        board.cards.iter_mut().zip(&self.board.cards).for_each(|(card, before)| card.at = before.at);
        self.shown = Some(Arc::clone(scope));
        std::mem::replace(&mut self.board, board)
    }

    pub(crate) fn keep_place(&mut self, name: &str, new_name: &str) {
        self.arranged.extend(self.card_area(name).map(|area| (new_name.to_owned(), area.min)));
    }

    /// Gives the cards the file's places, and those that have none a place below the rest.
    fn place_cards(&mut self, scope: &Scope) {
        let mut unplaced = Vec::new();
        let mut bottom = None::<f32>;
        for (index, card) in self.board.cards.iter_mut().enumerate() {
            let saved = scope.contents().find(&card.name).and_then(|node| node.position());
            match saved.map(Pos2::from).or(self.arranged.get(&card.name).copied()) {
                Some(at) => {
                    (card.at, bottom) =
                        (at, Some((at.y + card.area().height() + MARGIN).max(bottom.unwrap_or(f32::MIN))))
                }
                None => unplaced.push(index),
            }
        }
        let blocks = unplaced.into_iter().map(|card| Block::of_card(&self.board, card)).collect();
        for (index, at) in columns::lay_out(&self.board, blocks).cards {
            let at = at + Vec2::Y * bottom.unwrap_or(0.0);
            self.board.cards[index].at = at;
            self.arranged.insert(self.board.cards[index].name.clone(), at);
        }
    }

    pub(crate) fn fit(&mut self, scope: &Scope, viewport: Vec2) {
        // A lone Output leaves room for what will be wired into it.
        let room = if self.board.cards.len() == 1 { 0.36 * viewport.x } else { 0.0 };
        self.scene.scene_rect = view_of(self.bounds(scope), viewport).translate(-Vec2::X * room);
    }
}

/// The part of the scene that a viewport shows when some bounds fill it.
fn view_of(bounds: Rect, viewport: Vec2) -> Rect {
    let zoom = ((viewport - Vec2::splat(MARGIN)) / bounds.expand(MARGIN / 2.0).size())
        .min_elem()
        .clamp(*ZOOM.start(), *ZOOM.end());
    Rect::from_center_size(bounds.center(), viewport / zoom)
}
