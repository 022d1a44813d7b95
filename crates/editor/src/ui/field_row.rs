//! One field of a node, with its buttons. The inspector and the list of Params share it.

use eframe::egui::{self, RichText, vec2};
use graph_eval::internal::{CheckedNode, FieldKind, Input, Value, Wiring};

use super::context::EditorContext;
use super::fields;
use super::widgets::{ICON, icon, row};
use crate::command::Command;
use crate::derived::response_curve;
use crate::document::{Edit, Slot};

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext, node: &CheckedNode, slot: usize, label: &str) {
    let (graph, mut field) = (&editor.scope.graph, node.field(slot));
    if node.is_param()
        && let (Some(&[min, ..]), Some(&[max, ..])) = (node.literal("min"), node.literal("max"))
    {
        field.range = if field.name == "value" { [min, max] } else { [min.min(0.0), max.max(1.0) * 2.0] };
    }
    let (written, input) = (graph.document().nodes()[node.index].field(field.name), &node.inputs[slot]);
    let target = || Slot::new(&node.name, field.name);
    let edit = |ui: &mut egui::Ui, editor: &mut EditorContext| {
        let value = fields::edit(ui, label, &field, input, || response_curve(graph, node.index));
        value.into_iter().for_each(|value| editor.edit(Edit::Set(target(), value)));
    };
    // These need the panel's whole width.
    if matches!(field.kind, FieldKind::Stops | FieldKind::Points) {
        edit(ui, editor);
        let reset = egui::Button::new(RichText::new(format!("Reset {label}")).small().weak()).frame(false);
        if written.is_some() && ui.add(reset).on_hover_text(field.help).clicked() {
            editor.edit(Edit::Reset(target()));
        }
        return;
    }
    row(ui, label, field.help, |ui| {
        let room = vec2(
            ui.available_width() - 2.0 * (ICON + ui.spacing().item_spacing.x),
            ui.spacing().interact_size.y,
        );
        ui.allocate_ui_with_layout(room, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(room);
            match (written.map(|field| &field.value), input) {
                (Some(Value::Link(link)), _) => {
                    let port = link.port.as_ref().map(|port| format!(": {port}")).unwrap_or_default();
                    let source = egui::Button::new(RichText::new(format!("from {}{port}", link.node)).weak())
                        .frame(false)
                        .truncate();
                    ui.add(source)
                        .on_hover_text("Select that node")
                        .clicked()
                        .then(|| editor.select_and_reveal(&link.node));
                }
                (_, Input::Graph) => drop(ui.button("Enter").clicked().then(|| editor.run(Command::Enter))),
                _ => edit(ui, editor),
            }
        });
        let can_expose = field.wiring != Wiring::Never && matches!(input, Input::Literal(_));
        if optional_icon(ui, can_expose, "⬈", &format!("Turn {label} into a Param")) {
            editor.edit(Edit::Expose(target()));
        }
        if optional_icon(
            ui,
            written.is_some()
                && field.kind != FieldKind::Graph
                && !(node.is_param() && field.name == "value"),
            "⟲",
            &format!("Reset {label}"),
        ) {
            editor.edit(Edit::Reset(target()));
        }
    });
}

/// Takes its room either way, so that the rows line up.
fn optional_icon(ui: &mut egui::Ui, is_offered: bool, glyph: &str, name: &str) -> bool {
    if !is_offered {
        ui.allocate_space(egui::Vec2::splat(ICON));
    }
    is_offered && icon(ui, glyph, name, false).clicked()
}
