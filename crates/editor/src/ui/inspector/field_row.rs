//! One field of a node, with its buttons. The inspector and the list of Params share it.

use std::collections::HashSet;

use eframe::egui::{self, RichText, vec2};
use graph_eval::Type;
use graph_eval::authoring::kinds::{FieldKind, FieldSpec, Role};
use graph_eval::authoring::values::{FieldValue, Link, Value};
use graph_eval::authoring::{FieldView, NodeView};

use super::formula::formula;
use super::number::param_behind;
use super::{color, fields};
use crate::action::{Action, FileTask};
use crate::command::Command;
use crate::derived::response_curve;
use crate::document::{Edit, Slot};
use crate::platform::{IS_WEB, Picked};
use crate::storage::typed_path;
use crate::ui::context::EditorContext;
use crate::ui::theme;
use crate::ui::widgets::{ICON, icon, row};
use crate::view::labels;

/// A field as a list shows it.
pub struct Entry<'g> {
    pub field: FieldView<'g>,
    pub label: &'g str,
    pub help: &'g str,
    /// Empty if it is in none.
    pub group: &'g str,
}

impl<'g> Entry<'g> {
    pub fn of(field: FieldView<'g>) -> Self {
        Self { field, label: field.name(), help: field.spec().help, group: field.spec().group }
    }
}

/// Those in no group come first, and then each group under a heading that folds it away.
pub fn list(ui: &mut egui::Ui, editor: &mut EditorContext, entries: &[Entry]) {
    let mut seen = HashSet::new();
    let groups = [""].into_iter().chain(entries.iter().map(|entry| entry.group));
    for group in groups.filter(|&group| seen.insert(group)) {
        let mut rows = |ui: &mut egui::Ui| {
            for entry in entries.iter().filter(|entry| entry.group == group) {
                ui.push_id(entry.field.id(), |ui| show(ui, editor, entry));
                // A Param rounds nothing, and asking would walk the graph once for each.
                if entry.field.node().role() != Role::Param {
                    show_fitted(ui, editor, entry.field.node(), Some(entry.field.name()));
                }
            }
        };
        if group.is_empty() {
            rows(ui);
        } else {
            egui::CollapsingHeader::new(RichText::new(group).strong())
                .default_open(true)
                .show_unindented(ui, rows);
        }
    }
}

/// Says what tiling or the loop has made of a field or, with none, of the numbers inside a Subgraph node.
pub fn show_fitted(ui: &mut egui::Ui, editor: &EditorContext, node: NodeView, field: Option<&str>) {
    for (_, remark) in editor.scope.fitted(node.id()).iter().filter(|(own, _)| *own == field) {
        ui.label(RichText::new(remark.replace('`', "") + ".").small().color(theme::colors(ui).accent));
    }
}

fn show(ui: &mut egui::Ui, editor: &mut EditorContext, &Entry { field, label, help, .. }: &Entry) {
    // A field that became a Param keeps its slider, which now moves the Param.
    let (label, holder) = (&labels::of_name(label), param_behind(field).unwrap_or(field));
    let (spec, current) = (FieldSpec { range: slider_range(holder), help, ..field.spec() }, holder.value());
    let edit = |ui: &mut egui::Ui| fields::edit(ui, label, &spec, current, || response_curve(field.node()));
    let value = match current {
        // These need the panel's whole width.
        FieldValue::Formula(text) => formula(ui, label, field, text).map(Value::Text),
        FieldValue::Stops(_) | FieldValue::Points(_) => {
            let value = edit(ui);
            let reset = egui::Button::new(RichText::new(format!("Reset {}", field.name())).small().weak())
                .frame(false);
            if field.written().is_some() && ui.add(reset).on_hover_text(help).clicked() {
                editor.edit(Edit::Reset(slot_of(field)));
            }
            value
        }
        _ => row(ui, label, help, |ui| {
            let room = vec2(
                ui.available_width() - 2.0 * (ICON + ui.spacing().item_spacing.x),
                ui.spacing().interact_size.y,
            );
            let widget =
                ui.allocate_ui_with_layout(room, egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.set_min_size(room);
                    match (holder.link(), current) {
                        (Some(link), _) => source_button(ui, editor, link),
                        (_, FieldValue::Graph) if ui.button("Go inside").clicked() => {
                            editor.run(Command::Enter)
                        }
                        _ => return edit(ui),
                    }
                    None
                });
            buttons(ui, editor, field, label);
            widget.inner
        }),
    };
    let picked = match current {
        FieldValue::Literal(literal) if literal.ty == Type::Color => {
            color::picker(ui, label, literal.components)
        }
        _ => None,
    };
    if let Some([width, height]) = field.node().image_size().filter(|_| is_image_file(field)) {
        row(ui, "", "", |ui| ui.label(RichText::new(format!("{width} × {height} pixels")).small().weak()));
    }
    let value = value.map(|value| match value {
        Value::Text(path) if is_image_file(field) => Value::Text(typed_path(&path).display().to_string()),
        value => value,
    });
    if let Some(value) = value.or(picked.map(|picked| Value::of_type(Type::Color, picked))) {
        editor.edit(Edit::Set(slot_of(holder), value));
    }
}

fn is_image_file(field: FieldView) -> bool {
    field.name() == "file" && field.node().descriptor().is_some_and(|kind| kind.shows_file())
}

fn slot_of(field: FieldView) -> Slot {
    Slot::new(field.node().name(), field.name())
}

fn source_button(ui: &mut egui::Ui, editor: &mut EditorContext, link: &Link) {
    let port = link.port.as_ref().map(|port| format!(": {port}")).unwrap_or_default();
    let button =
        egui::Button::new(RichText::new(format!("from {}{port}", link.node)).weak()).frame(false).truncate();
    if ui.add(button).on_hover_text("Select that node").clicked() {
        editor.select_and_reveal(&link.node);
    }
}

fn browse_button(ui: &mut egui::Ui, editor: &mut EditorContext, slot: Slot) {
    let id = egui::Id::new(("image", &slot.node));
    let task = FileTask::ChangeImage(slot);
    match icon(ui, "🗁", "Browse for an image", false).clicked() {
        true if IS_WEB => editor.actions.push(Action::AskForPath(task.clone())),
        true => editor.file_dialog.open(id, task.wanted(), editor.document.path().unwrap_or(".".as_ref())),
        false => {}
    }
    editor.actions.extend(editor.file_dialog.picked(ui.ctx(), id).map(|picked| match picked {
        Picked::Path(path) => Action::UsePath(task, path),
        Picked::NoDialog => Action::AskForPath(task),
    }));
}

/// The two at the end of a row.
fn buttons(ui: &mut egui::Ui, editor: &mut EditorContext, field: FieldView, label: &str) {
    let can_expose = field.takes_wires() && matches!(field.value(), FieldValue::Literal(_));
    if is_image_file(field) {
        browse_button(ui, editor, slot_of(field));
    } else if let Some(param) = param_behind(field).map(|value| value.node().name()) {
        if icon(ui, "⬈", &format!("Select the Param {param}"), true).clicked() {
            editor.select_and_reveal(param);
        }
    } else if optional_icon(ui, can_expose, "⬈", &format!("Turn {label} into a Param")) {
        editor.edit(Edit::Expose(slot_of(field)));
    }
    let is_needed = field.spec().kind == FieldKind::Graph
        || (field.node().role() == Role::Param && field.name() == "value");
    if optional_icon(ui, field.written().is_some() && !is_needed, "⟲", &format!("Reset {label}")) {
        editor.edit(Edit::Reset(slot_of(field)));
    }
}

/// A Param's `min` and `max` set the range of its value, and their own sliders leave room to widen that.
fn slider_range(field: FieldView) -> [f32; 2] {
    let number = |name| match field.node().field(name)?.value() {
        FieldValue::Literal(literal) => Some(literal.components[0]),
        _ => None,
    };
    let ends = (field.node().role() == Role::Param).then(|| number("min").zip(number("max"))).flatten();
    match ends {
        Some((min, max)) if field.name() == "value" => [min, max],
        Some((min, max)) => [min.min(0.0), max.max(1.0) * 2.0],
        None => field.spec().range,
    }
}

/// Takes its room either way, so that the rows line up.
fn optional_icon(ui: &mut egui::Ui, is_offered: bool, glyph: &str, name: &str) -> bool {
    if !is_offered {
        ui.allocate_space(egui::Vec2::splat(ICON));
    }
    is_offered && icon(ui, glyph, name, false).clicked()
}
