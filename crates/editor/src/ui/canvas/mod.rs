//! The node canvas. This is the only module that knows `egui_graph`.

mod arrange;
mod board;
mod breadcrumb;
mod card;
mod columns;
mod nodes;
mod notes;
mod wires;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use eframe::egui::emath::TSTransform;
use eframe::egui::{self, Event, MouseWheelUnit, PointerButton, Pos2, Rect, Vec2};
use egui_graph::NodeId;

use self::board::{Board, End, Wire};
use super::context::EditorContext;
use super::{Palette, theme, widgets};
use crate::derived::Scope;
use crate::document::{Join, Slot};

/// Text blurs when it is enlarged.
const ZOOM: std::ops::RangeInclusive<f32> = 0.08..=1.0;
const MARGIN: f32 = 30.0;

#[derive(Default)]
pub struct Canvas {
    scene: egui_graph::View,
    /// What `board` and `scene` were made from.
    shown: Option<Arc<Scope>>,
    board: Board,
    /// Positions for the nodes that the file does not place.
    arranged: HashMap<String, Pos2>,
    /// The nodes that show all of their inputs.
    opened: HashSet<String>,
    /// What was in view in each of the graphs around this one.
    outer_views: Vec<Rect>,
    pull: Option<wires::Pull>,
    note_drag: Option<notes::Drag>,
    /// The wire that the dragged node would go into.
    landing: Option<Slot>,
    pub(crate) selected_wire: Option<Slot>,
    is_framed: bool,
    /// A trackpad's scrolling pans, and a wheel's zooms.
    has_trackpad: bool,
    to_screen: TSTransform,
    area: Option<Rect>,
}

impl Canvas {
    pub fn frame_all(&mut self) {
        self.is_framed = false;
    }

    /// For when the canvas goes from one depth of subgraphs to another.
    pub(crate) fn turn_to(&mut self, from: usize, to: usize) {
        self.outer_views.resize(from, Rect::ZERO);
        self.outer_views.push(self.scene.scene_rect);
        let known = self.outer_views.get(to).copied().filter(|view| to < from && view.is_positive());
        (self.scene.scene_rect, self.is_framed) = (known.unwrap_or(self.scene.scene_rect), known.is_some());
        (self.arranged, self.opened, self.selected_wire) = Default::default();
    }

    pub(crate) fn reveal(&mut self, name: &str) {
        if let Some(area) = self.card_area(name).filter(|&area| !self.scene.scene_rect.contains_rect(area)) {
            self.scene.scene_rect.set_center(area.center());
        }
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

    /// Where on the screen something new goes.
    pub(crate) fn target(&self, context: &egui::Context) -> Pos2 {
        self.pointer(context).unwrap_or_else(|| self.clearing())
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

    fn wire_at(&self, on_screen: Pos2) -> Option<Wire> {
        self.board.wire_across(Rect::from_center_size(
            self.to_scene(on_screen),
            Vec2::splat(12.0 / self.to_screen.scaling),
        ))
    }

    fn follow(&mut self, scope: &Arc<Scope>) {
        if self.shown.replace(Arc::clone(scope)).is_some_and(|shown| Arc::ptr_eq(&shown, scope)) {
            return;
        }
        (self.board, self.pull) = (Board::new(scope, &self.opened), None);
        self.place_cards(scope);
        self.scene.layout = self.board.cards.iter().map(|card| (card.id, card.at)).collect();
    }

    fn fit(&mut self, scope: &Scope, viewport: Vec2) {
        let areas = self
            .board
            .cards
            .iter()
            .map(|card| card.area())
            .chain(scope.graph.document().notes().iter().map(notes::area));
        let bounds = areas.reduce(Rect::union).unwrap_or(Rect::ZERO).expand(MARGIN);
        let zoom = (viewport / bounds.size()).min_elem().clamp(*ZOOM.start(), *ZOOM.end());
        // A lone Output leaves room for what will be wired into it.
        let room = if self.board.cards.len() == 1 { 0.36 * viewport.x } else { 0.0 };
        self.scene.scene_rect = Rect::from_center_size(bounds.center() - Vec2::X * room, viewport / zoom);
    }

    /// The wheel zooms and the right button pans, over nodes too.
    fn navigate(&mut self, ui: &egui::Ui) {
        let is_ours =
            |pointer| ui.ctx().layer_id_at(pointer).is_none_or(|layer| layer.order == ui.layer_id().order);
        let Some(pointer) = self
            .pointer(ui.ctx())
            .filter(|&pointer| is_ours(pointer) && ui.memory(|memory| memory.top_modal_layer().is_none()))
        else {
            return;
        };
        // The scene deals with a pinch, a trackpad and the middle button, but only over its background.
        let is_over_card = self.board.cards.iter().any(|card| card.area().contains(self.to_scene(pointer)));
        let (unit, is_pinching, mut pan) = ui.input(|input| {
            let unit = input.events.iter().find_map(|event| {
                if let Event::MouseWheel { unit, .. } = event { Some(*unit) } else { None }
            });
            let is_panning = input.pointer.secondary_down() || (is_over_card && input.pointer.middle_down());
            (unit, input.zoom_delta() != 1.0, if is_panning { input.pointer.delta() } else { Vec2::ZERO })
        });
        self.has_trackpad = unit.map_or(self.has_trackpad, |unit| unit == MouseWheelUnit::Point);
        if self.has_trackpad && is_over_card {
            pan += ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta));
        }
        let (zoom, view) = (self.to_screen.scaling, self.scene.scene_rect);
        let factor = match is_over_card || !(self.has_trackpad || is_pinching) {
            true => (zoom * widgets::take_zoom(ui)).clamp(*ZOOM.start(), *ZOOM.end()) / zoom,
            false => 1.0,
        };
        if factor != 1.0 || pan != Vec2::ZERO {
            let anchor = self.to_scene(pointer);
            self.scene.scene_rect =
                Rect::from_min_size(anchor + (view.min - anchor) / factor - pan / zoom, view.size() / factor);
        }
    }
}

pub(super) fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    breadcrumb::show(ui, editor);
    let (area, mut canvas) = (ui.available_rect_before_wrap(), std::mem::take(&mut editor.view.canvas));
    canvas.follow(editor.scope);
    canvas.navigate(ui);
    // The panels take a frame to settle, and framing waits for that.
    if !canvas.is_framed {
        canvas.fit(editor.scope, area.size());
        canvas.is_framed = canvas.area == Some(area);
        ui.ctx().request_repaint();
    }
    canvas.area = Some(area);
    ui.painter().rect_filled(area, 0, theme::colors(ui).canvas);

    // `egui_graph` adds to the selection only with Ctrl, where a Mac has Cmd.
    let modifiers = ui.input(|input| input.modifiers);
    ui.input_mut(|input| input.modifiers.ctrl |= modifiers.mac_cmd);
    let mut scene = std::mem::take(&mut canvas.scene);
    let response = egui_graph::Graph::new("canvas")
        .background(false)
        .dot_grid(canvas.to_screen.scaling > 0.4)
        .dot_grid_step(32.0)
        .zoom_range(ZOOM)
        .immutable(!editor.scope.is_editable())
        .selected_nodes(editor.view.selection.iter().map(NodeId::new).collect())
        .show(&mut scene, ui, |ui, show| {
            canvas.to_screen = ui.ctx().layer_transform_to_global(ui.layer_id()).unwrap_or_default();
            notes::show(ui, editor, &mut canvas);
            show.nodes(ui, |nodes, ui| nodes::show(nodes, ui, editor, &mut canvas));
            wires::show(ui, editor, &mut canvas);
        });
    canvas.scene = scene;
    ui.input_mut(|input| input.modifiers = modifiers);

    if response.nodes_moved {
        let edit = canvas.landed(&editor.view.selection);
        editor.edit(edit);
    }
    if let Some(selected) = response.selection_changed {
        let before: HashSet<&String> = editor.view.selection.iter().collect();
        let added = canvas.board.cards.iter().map(|card| &card.name).filter(|name| !before.contains(name));
        let all =
            editor.view.selection.iter().chain(added).filter(|name| selected.contains(&NodeId::new(name)));
        editor.view.select(all.cloned().collect());
    }
    if response.response.clicked_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.command) {
        editor.view.select(Vec::new());
    }
    if response.response.secondary_clicked() {
        editor.view.palette = canvas.pointer(ui.ctx()).map(|pointer| Palette::new(pointer, Join::Nothing));
    }
    editor.view.canvas = canvas;
}
