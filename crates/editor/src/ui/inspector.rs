//! The selected node's fields or, with no selection, the graph's settings and Params.

use eframe::egui::{self, RichText, vec2};
use graph_eval::internal::{BYPASS, CheckedNode, FieldKind, Input, Note, Value, Wiring};

use super::context::EditorContext;
use super::widgets::{self, ICON, heading, icon, row};
use super::{fields, settings, theme};
use crate::command::Command;
use crate::derived::response_curve;
use crate::document::{Edit, Slot};

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    // A frame behind the selection, so that a click on another node still enters what was being typed.
    let wanted = (editor.view.selection.last().cloned(), editor.view.note.clone());
    let before = std::mem::replace(&mut editor.view.inspected, wanted.clone());
    if before != wanted {
        ui.ctx().request_repaint();
    }
    let (node, title) = if ui.input(|input| input.pointer.any_pressed()) { before } else { wanted };
    let document = editor.scope.graph.document();
    let (node, note) = (
        node.and_then(|name| document.find(&name)),
        document.notes().iter().find(|note| Some(&note.title) == title.as_ref()),
    );
    ui.spacing_mut().item_spacing.x = 4.0;
    let salt = (editor.scope.path(), node, note.map(|note| &note.title));
    egui::ScrollArea::vertical().id_salt(&salt).auto_shrink(false).show(ui, |ui| {
        ui.push_id(&salt, |ui| match (node, note) {
            (Some(node), _) => inspect_node(ui, editor, node),
            (_, Some(note)) => inspect_note(ui, editor, note),
            _ => settings::show(ui, editor),
        })
    });
}

fn inspect_note(ui: &mut egui::Ui, editor: &mut EditorContext, note: &Note) {
    let is_renaming = std::mem::take(&mut editor.view.is_renaming);
    let title = row(ui, "title", "Shown on the frame.", |ui| {
        widgets::text(ui, "Title", &note.title, is_renaming, false)
    });
    let is_free =
        |title: &String| editor.scope.graph.document().notes().iter().all(|other| other.title != *title);
    if let Some(title) = title.filter(is_free) {
        editor.view.select_note(&title);
        editor.edit(Edit::All(vec![
            Edit::RemoveNote(note.title.clone()),
            Edit::SetNote(Note { title, ..note.clone() }),
        ]));
    }
    if let Some(text) =
        row(ui, "text", "Shown under the title.", |ui| widgets::text(ui, "Text", &note.text, false, true))
    {
        editor.edit(Edit::SetNote(Note { text, ..note.clone() }));
    }
    ui.weak("Drag the title to move it with the nodes inside, and the corner to resize it.");
}

fn inspect_node(ui: &mut egui::Ui, editor: &mut EditorContext, index: usize) {
    let graph = &editor.scope.graph;
    let (written, checked) = (&graph.document().nodes()[index], graph.checked().nodes[index].as_ref());
    ui.horizontal(|ui| {
        heading(ui, checked.map_or(&written.kind, |node| node.descriptor.kind));
        let is_renaming = std::mem::take(&mut editor.view.is_renaming);
        if let Some(to) = widgets::text(ui, "Name of the node", &written.name, is_renaming, false)
            .filter(|to| !to.is_empty())
        {
            editor.edit(Edit::Rename { node: written.name.clone(), to });
        }
    });
    for problem in
        graph.known_problems().iter().filter(|problem| problem.node.as_ref() == Some(&written.name))
    {
        ui.colored_label(theme::colors(ui).problem, &problem.message);
    }
    if let Some(node) = checked {
        if node.is_bypassed && ui.button("Bypassed. Switch it back on").clicked() {
            editor.run(Command::Bypass);
        }
        (0..node.inputs.len()).for_each(|slot| field(ui, editor, node, slot, node.field(slot).name));
    }
    let is_known = |name: &str| {
        name.eq_ignore_ascii_case(BYPASS) || checked.is_some_and(|node| node.find_field(name).is_ok())
    };
    for unknown in written.fields.iter().filter(|field| !is_known(&field.name)) {
        row(ui, &unknown.name, "This release does not know the field, and keeps it as it is.", |ui| {
            if icon(ui, "🗑", &format!("Remove {}", unknown.name), false).clicked() {
                editor.edit(Edit::Reset(Slot::new(&written.name, &unknown.name)));
            }
            ui.add(egui::Label::new(RichText::new(unknown.value.to_string()).weak()).truncate());
        });
    }
    if let Some(node) = checked {
        ui.add_space(4.0);
        ui.weak(node.descriptor.help);
    }
}

/// One field, with its buttons.
pub fn field(ui: &mut egui::Ui, editor: &mut EditorContext, node: &CheckedNode, slot: usize, label: &str) {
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
