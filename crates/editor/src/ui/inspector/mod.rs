//! The selected node's fields or, with no selection, the graph's settings and Params.

mod color;
mod curve;
mod eyedropper;
mod field_row;
mod fields;
mod formula;
mod handle;
mod levels;
mod number;
mod ramp;
pub(super) mod settings;

use eframe::egui::{self, RichText};
use graph_eval::authoring::kinds::Role;
use graph_eval::authoring::material::Map;
use graph_eval::authoring::values::{Note, from_hex};
use graph_eval::authoring::{FieldView, NodeView};

pub(super) use self::number::Number;
use super::context::EditorContext;
use super::widgets::{self, formatted, heading, icon, row};
use super::{misfit, theme};
use crate::command::Command;
use crate::document::{Edit, Slot};
use crate::view::labels;

/// What a frame can be tinted with at one click.
const TINTS: [(&str, &str); 6] = [
    ("Red", "a84a44"),
    ("Orange", "b0722e"),
    ("Green", "4f8a45"),
    ("Teal", "2f8a88"),
    ("Violet", "7a58b0"),
    ("Grey", "70747e"),
];

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    // A frame behind the selection, so that a click on another node still enters what was being typed.
    let wanted = (editor.view.selection.last().cloned(), editor.view.note.clone());
    let before = std::mem::replace(&mut editor.view.inspected, wanted.clone());
    if before != wanted {
        ui.ctx().request_repaint();
    }
    let (node, title) = if ui.input(|input| input.pointer.any_pressed()) { before } else { wanted };
    let contents = editor.scope.contents();
    let (node, note) = (
        node.and_then(|name| contents.find(&name)),
        contents.notes().iter().find(|note| Some(&note.title) == title.as_ref()),
    );
    ui.spacing_mut().item_spacing.x = 4.0;
    let salt = (editor.scope.path(), node.map(NodeView::id), note.map(|note| &note.title));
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
    let title = row(ui, "Title", "Shown on the frame.", |ui| {
        widgets::text(ui, "Title", &note.title, is_renaming, false)
    });
    let is_free = |title: &String| editor.scope.contents().notes().iter().all(|other| other.title != *title);
    if let Some(title) = title.filter(is_free) {
        editor.view.select_note(&title);
        editor.edit(Edit::All(vec![
            Edit::RemoveNote(note.title.clone()),
            Edit::SetNotes(vec![Note { title, ..note.clone() }]),
        ]));
    }
    if let Some(text) =
        row(ui, "Text", "Shown under the title.", |ui| widgets::text(ui, "Text", &note.text, false, true))
    {
        editor.edit(Edit::SetNotes(vec![Note { text, ..note.clone() }]));
    }
    if let Some(color) = row(ui, "Colour", "Tells it from other frames.", |ui| {
        ui.horizontal_wrapped(|ui| tints(ui, note)).inner
    }) {
        editor.edit(Edit::SetNotes(vec![Note { color, ..note.clone() }]));
    }
    ui.weak("Drag the title to move it with the nodes inside, and the corner to resize it.");
}

/// The one that was clicked, which may be the usual one.
fn tints(ui: &mut egui::Ui, note: &Note) -> Option<Option<[f32; 4]>> {
    let (colors, mut clicked) = (theme::colors(ui), None);
    for (name, color) in [("Blue", None)].into_iter().chain(TINTS.map(|(name, hex)| (name, from_hex(hex)))) {
        let outline = (2.0, if color == note.color { colors.strong } else { egui::Color32::TRANSPARENT });
        let button =
            egui::Button::new("").fill(color.map_or(colors.selection, widgets::on_screen)).stroke(outline);
        if widgets::named(ui.add(button.min_size(egui::Vec2::splat(widgets::ICON))), name).clicked() {
            clicked = Some(color);
        }
    }
    clicked
}

/// Offers an Output that is no map yet the names of those that the material lacks.
fn map_names(ui: &mut egui::Ui, editor: &mut EditorContext, output: NodeView) {
    let contents = editor.scope.contents();
    let is_named = Map::ALL.iter().any(|map| map.among(&[output], |output| output.public_name()).is_some());
    if is_named || !editor.scope.path().is_empty() || output.written("name").is_some() {
        return;
    }
    let is_free = |map: &Map| contents.output_for(*map).is_none() && contents.find(map.name()).is_none();
    row(ui, "Use it as", "The 3D view finds its maps by these names.", |ui| {
        ui.horizontal_wrapped(|ui| {
            for name in Map::ALL.into_iter().filter(is_free).map(Map::name) {
                if widgets::named(ui.button(name), &format!("Use it as {name}")).clicked() {
                    editor.edit(Edit::Rename { node: output.name().to_owned(), to: name.to_owned() });
                }
            }
        })
    });
}

fn inspect_node(ui: &mut egui::Ui, editor: &mut EditorContext, node: NodeView) {
    ui.horizontal(|ui| {
        heading(ui, &labels::of_word(node.kind()));
        let is_renaming = std::mem::take(&mut editor.view.is_renaming);
        if let Some(to) =
            widgets::text(ui, "Name of the node", node.name(), is_renaming, false).filter(|to| !to.is_empty())
        {
            editor.edit(Edit::Rename { node: node.name().to_owned(), to });
        }
    });
    let problems = editor.scope.graph().known_problems().iter();
    for problem in problems.filter(|problem| problem.node.as_deref() == Some(node.name())) {
        ui.colored_label(theme::colors(ui).problem, labels::of_own_problem(node, &problem.message));
    }
    if node.is_bypassed() && ui.button("Bypassed. Switch it back on").clicked() {
        editor.run(Command::Bypass);
    }
    levels::show(ui, editor, node);
    if node.role() == Role::Output {
        map_names(ui, editor, node);
        misfit::show(ui, editor, |output| output.id() == node.id());
    }
    // The box above names it. This field is for a name that two nodes share.
    let is_spare = |field: &FieldView| field.name() == "name" && field.written().is_none();
    let fields = node.fields().filter(|field| !is_spare(field));
    field_row::list(ui, editor, &Vec::from_iter(fields.map(field_row::Entry::of)));
    field_row::show_fitted(ui, editor, node, None);
    for (name, value) in node.unknown_fields() {
        row(ui, name, "This release does not know the field, and keeps it as it is.", |ui| {
            if icon(ui, "🗑", &format!("Remove {name}"), false).clicked() {
                editor.edit(Edit::Reset(Slot::new(node.name(), name)));
            }
            ui.add(egui::Label::new(RichText::new(value.to_string()).weak()).truncate());
        });
    }
    if let Some(descriptor) = node.descriptor() {
        ui.add_space(4.0);
        ui.separator();
        ui.label(formatted(ui, descriptor.help));
        if ui.link("More about it (F1)").clicked() {
            editor.run(Command::Reference);
        }
    }
}
