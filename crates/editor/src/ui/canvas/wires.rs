//! Shows the wires, and makes, moves and breaks them.

use eframe::egui::{self, Pos2, Shape, Stroke, Vec2, vec2};
use graph_eval::authoring::kinds;
use graph_eval::authoring::values::Value;

use super::wire_paint;
use crate::document::{Addition, Edit, Join, cycle};
use crate::ui::context::EditorContext;
use crate::ui::theme;
use crate::view::canvas::board::{Board, End, curve};
use crate::view::canvas::card::KNOT;
use crate::view::canvas::{Canvas, WireDrag};
use crate::view::{Palette, Purpose};

/// How near a pin a wire snaps to it, in points on the screen.
const REACH: f32 = 16.0;

pub fn show(ui: &mut egui::Ui, overlay: &egui::Painter, editor: &mut EditorContext, canvas: &mut Canvas) {
    let (board, background) = (&canvas.board, ui.response());
    let pointer = canvas.pointer(ui.ctx()).filter(|_| background.hovered() && canvas.wire_drag.is_none());
    let (hovered, mut selected) =
        (pointer.and_then(|pointer| canvas.wire_at(pointer)), board.find_all(&editor.view.selection));
    selected.sort_unstable();
    wire_paint::paint(ui, overlay, canvas, &selected, hovered);
    if ui.input(|input| input.pointer.primary_pressed()) && canvas.pointer(ui.ctx()).is_some() {
        canvas.selected_wire = hovered.map(|wire| board.slot(wire.to));
    }
    if let (Some(wire), Some(pointer), Some(descriptor)) =
        (hovered.filter(|_| background.double_clicked()), pointer, kinds::find("Reroute"))
    {
        let at = canvas.to_scene(pointer) - Vec2::splat(KNOT / 2.0);
        editor.edit(Edit::Add {
            what: Addition::Kind(descriptor),
            at: at.into(),
            join: Join::Between(board.slot(wire.to)),
        });
    }
    if let Some(drag) = canvas.wire_drag.take() {
        canvas.wire_drag = follow(drag, ui, editor, canvas);
    }
}

/// Returns the drag, unless it has ended.
fn follow(
    mut drag: WireDrag,
    ui: &egui::Ui,
    editor: &mut EditorContext,
    canvas: &mut Canvas,
) -> Option<WireDrag> {
    let (on_screen, is_held, is_click) = ui
        .input(|input| (input.pointer.latest_pos(), input.pointer.primary_down(), input.pointer.any_click()));
    let pointer = canvas.to_scene(on_screen.unwrap_or_default());
    let (under, target) = aim(canvas, &drag, pointer);
    let board = &canvas.board;
    let ends =
        target.map(|target| if target.is_input { (drag.anchor, target) } else { (target, drag.anchor) });
    let refusal = ends.and_then(|(from, to)| {
        cycle(editor.scope.graph(), &board.cards[from.card].name, &board.cards[to.card].name)
    });
    let is_abandoned = ui.input(|input| input.key_pressed(egui::Key::Escape));

    if is_held && !is_abandoned {
        paint(ui, board, drag.anchor, target.map_or(pointer, |target| board.position(target)), refusal);
    } else if !is_click && !is_abandoned {
        let unplug = drag.lifted.map(|input| Edit::Reset(board.slot(input)));
        match (ends, unplug) {
            (Some((_, to)), _) if Some(to) == drag.lifted => {}
            (Some((from, to)), unplug) => {
                editor.edit(Edit::All(
                    unplug
                        .into_iter()
                        .chain([Edit::Set(board.slot(to), Value::Link(board.link(from)))])
                        .collect(),
                ));
            }
            (None, Some(unplug)) => editor.edit(unplug),
            (None, None) if under.is_none() => {
                let join = if drag.anchor.is_input {
                    Join::Feeding(board.slot(drag.anchor))
                } else {
                    Join::Reading(board.link(drag.anchor))
                };
                editor.view.palette =
                    canvas.pointer(ui.ctx()).map(|pointer| Palette::new(pointer, Purpose::Add(join)));
            }
            (None, None) => {}
        }
    }
    let unfolded =
        under.filter(|&card| is_held && !is_abandoned && !drag.anchor.is_input && card != drag.anchor.card);
    for card in std::mem::replace(&mut drag.unfolded, unfolded).into_iter().chain(unfolded) {
        canvas.board.cards[card].is_open =
            unfolded == Some(card) || canvas.opened.contains(&canvas.board.cards[card].name);
    }
    (is_held && !is_abandoned).then_some(drag)
}

/// The card under the pointer, and the pin that the wire would end at.
fn aim(canvas: &Canvas, drag: &WireDrag, pointer: Pos2) -> (Option<usize>, Option<End>) {
    let (board, is_input, reach) =
        (&canvas.board, !drag.anchor.is_input, REACH / canvas.to_screen.scaling.max(0.5));
    let is_under = |card: &usize| board.cards[*card].area().expand2(vec2(reach + 7.0, 4.0)).contains(pointer);
    let Some(index) = drag.unfolded.filter(is_under).or_else(|| (0..board.cards.len()).rfind(is_under))
    else {
        return (None, None);
    };
    let (card, end) = (&board.cards[index], |pin| End { card: index, pin, is_input });
    let pins = (0..if is_input { card.shown_inputs() } else { card.outputs.len() }).map(end);
    let distance = |pin: &End| (board.position(*pin).y - pointer.y).abs();
    let level =
        pins.clone().filter(|pin| distance(pin) < reach).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    // Dropped on the picture, it goes to an input that lacks a wire: one of its own name, or else the first.
    let is_vacant = |&pin: &usize| is_input && card.inputs[pin].link.is_none();
    let is_namesake = |&pin: &usize| card.inputs[pin].name == board.pin(drag.anchor).name;
    // A node's first output is its picture, whose name says little.
    let namesake = (0..card.inputs.len()).filter(is_vacant).find(is_namesake).filter(|_| drag.anchor.pin > 0);
    let vacant = namesake.or((0..card.usual_inputs).find(is_vacant));
    let usual = if is_input { vacant.or(card.main_input).map(end) } else { pins.clone().next() };
    (Some(index), level.or(usual).filter(|_| index != drag.anchor.card))
}

/// Above the cards, with the reason why it cannot end there.
fn paint(ui: &egui::Ui, board: &Board, anchor: End, loose: Pos2, refusal: Option<String>) {
    let (colors, layer) =
        (theme::colors(ui), egui::LayerId::new(egui::Order::Foreground, ui.id().with("pull")));
    let to_screen = ui.ctx().layer_transform_to_global(ui.layer_id()).unwrap_or_default();
    let (painter, color) = (
        egui::Painter::new(ui.ctx().clone(), layer, to_screen * ui.clip_rect()),
        if refusal.is_some() { colors.problem } else { colors.accent },
    );
    let path = if anchor.is_input {
        curve(loose, board.position(anchor))
    } else {
        curve(board.position(anchor), loose)
    };
    painter.add(Shape::line(
        path.flatten(5.0).map(|point| to_screen * point).collect(),
        Stroke::new(2.0, color),
    ));
    painter.circle_stroke(to_screen * loose, 3.0 + 5.0 * to_screen.scaling, (1.5, color));
    if let Some(reason) = refusal {
        egui::Tooltip::always_open(ui.ctx().clone(), layer, layer.id, egui::PopupAnchor::Pointer)
            .show(|ui| ui.colored_label(color, reason));
    }
}
