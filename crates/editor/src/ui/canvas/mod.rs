//! Shows the node canvas with `egui_graph`, and turns what the pointer does there into edits.

mod breadcrumb;
mod card;
mod minimap;
mod navigation;
mod nodes;
mod notes;
mod text;
mod titles;
mod wire_paint;
mod wires;

use std::collections::HashSet;

use eframe::egui::{self, PointerButton};
use egui_graph::NodeId;

use super::context::EditorContext;
use super::theme;
use crate::document::Join;
use crate::view::canvas::ZOOM;
use crate::view::{Palette, Purpose};

pub(super) fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    breadcrumb::show(ui, editor);
    let (area, mut canvas) = (ui.available_rect_before_wrap(), std::mem::take(&mut editor.view.canvas));
    canvas.follow(editor.scope);
    navigation::navigate(ui, &mut canvas);
    // The panels take a frame to settle, and framing waits for that.
    if !canvas.is_framed {
        canvas.fit(editor.scope, area.size());
        canvas.is_framed = canvas.area == Some(area);
        ui.ctx().request_repaint();
    }
    canvas.area = Some(area);
    ui.painter().rect_filled(area, 0, theme::colors(ui).canvas);

    let overlay = egui::Painter::new(
        ui.ctx().clone(),
        egui::LayerId::new(egui::Order::Middle, ui.id().with("overlay")),
        area,
    );

    // `egui_graph` adds to the selection only with Ctrl, where a Mac has Cmd and many programs have Shift.
    let modifiers = ui.input(|input| input.modifiers);
    let is_adding = modifiers.command || modifiers.shift;
    ui.input_mut(|input| {
        input.modifiers = egui::Modifiers { ctrl: is_adding, command: is_adding, shift: false, ..modifiers }
    });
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
            wires::show(ui, &overlay, editor, &mut canvas);
        });
    canvas.scene = scene;
    ui.input_mut(|input| input.modifiers = modifiers);
    titles::paint(&overlay, &canvas, editor.scope.contents().notes(), theme::colors(ui));
    minimap::show(ui, &overlay, editor, &mut canvas);

    if response.nodes_moved {
        let edit = canvas.finish_drag(&editor.view.selection);
        editor.edit(edit);
    }
    if let Some(selected) = response.selection_changed {
        let before: HashSet<&String> = editor.view.selection.iter().collect();
        let added = canvas.board.cards.iter().map(|card| &card.name).filter(|name| !before.contains(name));
        let all =
            editor.view.selection.iter().chain(added).filter(|name| selected.contains(&NodeId::new(name)));
        editor.view.select(all.cloned().collect());
    }
    if response.response.clicked_by(PointerButton::Primary) && !is_adding {
        editor.view.select(Vec::new());
    }
    if response.response.secondary_clicked() {
        editor.view.palette =
            canvas.pointer(ui.ctx()).map(|pointer| Palette::new(pointer, Purpose::Add(Join::Nothing)));
    }
    editor.view.canvas = canvas;
}
