//! Shows the cards, and follows what the pointer does to them.

use eframe::egui::{self, Color32, Id};
use egui_graph::node::{EdgeEvent, Node, NodeResponse};
use egui_graph::{NodesCtx, SocketKind};
use graph_eval::authoring::kinds::Role;

use super::card::{self, Appearance};
use crate::command::{Command, ON_A_NODE};
use crate::ui::context::EditorContext;
use crate::ui::search::{Item, describe};
use crate::ui::{menu, theme};
use crate::view::canvas::board::End;
use crate::view::canvas::card::{Card, Face, HEADER, Pin};
use crate::view::canvas::{Canvas, WireDrag};

/// Below this zoom a picture would be a few pixels.
const PICTURE_ZOOM: f32 = 0.1;

pub fn show(nodes: &mut NodesCtx, ui: &mut egui::Ui, editor: &mut EditorContext, canvas: &mut Canvas) {
    let pinned = editor
        .view
        .pinned
        .as_ref()
        .filter(|pinned| pinned.path == editor.scope.path())
        .and_then(|pinned| canvas.board.find(&pinned.node));
    let (colors, zoom, mut dragged) = (theme::colors(ui), canvas.to_screen.scaling, None);
    for index in 0..canvas.board.cards.len() {
        let card = &mut canvas.board.cards[index];
        let widget =
            Node::from_id(card.id).inputs(card.shown_inputs()).outputs(card.outputs.len()).collapsed(true);
        let widget = widget.socket_radius(0.0).socket_color(Color32::TRANSPARENT).animation_time(0.0);
        let response = widget.show_or_cull(nodes, ui, |context| {
            let interaction = context.interaction();
            context.framed_with(egui::Frame::NONE, |ui, sockets| {
                card.at = ui.allocate_space(card.area().size()).1.min;
                let wants_picture =
                    card.face != Face::Knot && zoom >= PICTURE_ZOOM && ui.is_rect_visible(card.area());
                let thumbnail = wants_picture
                    .then(|| {
                        editor.derived.thumbnails.get(
                            Id::new(card.id),
                            &card.thumbnail,
                            Some(editor.view.viewer.time),
                        )
                    })
                    .flatten();
                let is_selected = interaction.selected || interaction.in_selection_rect;
                card::paint(
                    ui.painter(),
                    card,
                    &Appearance { colors, zoom, is_selected, is_pinned: pinned == Some(index), thumbnail },
                );
                (0..card.shown_inputs())
                    .for_each(|pin| sockets.input_at(pin, card.pin_position(pin, true).y));
                (0..card.outputs.len())
                    .for_each(|pin| sockets.output_at(pin, card.pin_position(pin, false).y));
            })
        });
        card.at = response.rect.min;
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("node {}", card.name))
        });
        if response.contains_pointer() && canvas.wire_drag.is_some() || response.dragged() {
            ui.ctx().move_to_top(egui::LayerId::new(
                ui.layer_id().order,
                egui_graph::node::egui_id(nodes.graph_id, card.id),
            ));
        }
        if canvas.wire_drag.is_none() {
            explain(card, &response);
        }
        if clicked_in(&response, card.footer()) {
            card.is_open ^= true;
            let _ = if card.is_open {
                canvas.opened.insert(card.name.clone())
            } else {
                canvas.opened.remove(&card.name)
            };
        } else if response.double_clicked() {
            editor.run(if card.role == Role::Subgraph { Command::Enter } else { Command::Pin });
        }
        // `egui_graph` misses a tap that begins and ends within one frame.
        let is_tapped = response.clicked() && ui.input(|input| input.pointer.primary_pressed());
        if is_tapped && ui.input(|input| input.modifiers.command) {
            let others = editor.view.selection.iter().filter(|name| **name != card.name).cloned();
            editor.view.select(others.chain((!response.selected()).then(|| card.name.clone())).collect());
        } else if (is_tapped || response.secondary_clicked()) && !editor.view.selection.contains(&card.name) {
            editor.view.select(vec![card.name.clone()]);
        }
        if response.selected() || response.secondary_clicked() {
            response.context_menu(|ui| menu::items(ui, editor, ON_A_NODE));
        }
        dragged = dragged.or(response.dragged_by(egui::PointerButton::Primary).then_some(index));
        if let Some(EdgeEvent::Started { kind, index: pin }) = response.edge_event() {
            canvas.wire_drag = Some(WireDrag::from_pin(
                &canvas.board,
                End { card: index, pin, is_input: kind == SocketKind::Input },
            ));
        }
    }
    // The frame in which the button goes up still needs to know.
    if !ui.input(|input| input.pointer.primary_released()) {
        canvas.drop_target =
            dragged.filter(|_| editor.view.selection.len() == 1).and_then(|card| canvas.wire_for(card));
    }
}

fn clicked_in(response: &egui::Response, area: Option<egui::Rect>) -> bool {
    response.clicked()
        && area.zip(response.interact_pointer_pos()).is_some_and(|(area, pointer)| area.contains(pointer))
}

/// Tooltips for the header and the pins.
fn explain<T>(card: &Card, response: &NodeResponse<T>) {
    let inputs = response.sockets().inputs().map(|(pin, socket)| (&card.inputs[pin], socket));
    let outputs = response.sockets().outputs().map(|(pin, socket)| (&card.outputs[pin], socket));
    if let Some((pin, socket)) = inputs.chain(outputs).find(|(_, socket)| socket.hovered()) {
        socket.clone().on_hover_ui(|ui| describe_pin(ui, pin));
    } else if response
        .hover_pos()
        .is_some_and(|pointer| card.problem.is_some() || pointer.y < card.at.y + HEADER)
    {
        egui::Response::clone(response).on_hover_ui_at_pointer(|ui| {
            card.descriptor.inspect(|descriptor| describe(ui, &Item::Kind(descriptor)));
            card.problem
                .as_ref()
                .inspect(|problem| drop(ui.colored_label(theme::colors(ui).problem, *problem)));
        });
    }
}

fn describe_pin(ui: &mut egui::Ui, pin: &Pin) {
    ui.set_max_width(280.0);
    ui.label(egui::RichText::new(format!("{}: {:?}", pin.name, pin.ty)).strong());
    ui.label(&pin.help);
    if pin.is_resampled {
        ui.weak("Resampled: the node evaluates all that leads here at places of its own.");
    }
}
