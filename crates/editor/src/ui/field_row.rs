//! One field of a node, with its buttons. The inspector and the list of Params share it.

use std::collections::HashSet;

use eframe::egui::{self, RichText, vec2};
use graph_eval::authoring::files::IMAGE_EXTENSIONS;
use graph_eval::authoring::kinds::{FieldKind, FieldSpec, Role};
use graph_eval::authoring::values::{FieldValue, Value};
use graph_eval::authoring::{FieldView, NodeView};

use super::context::EditorContext;
use super::formula::formula;
use super::widgets::{ICON, icon, row};
use super::{fields, theme};
use crate::command::Command;
use crate::derived::response_curve;
use crate::document::{Edit, Slot};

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
    let (node, written, current) = (field.node(), field.written(), field.value());
    let spec = FieldSpec { range: slider_range(field), help, ..field.spec() };
    let target = || Slot::new(node.name(), spec.name);
    let edit = |ui: &mut egui::Ui, editor: &mut EditorContext| {
        let value = fields::edit(ui, label, &spec, current, || response_curve(node));
        value.into_iter().for_each(|value| editor.edit(Edit::Set(target(), value)));
    };
    // These need the panel's whole width.
    if let FieldValue::Formula(text) = current {
        let typed = formula(ui, label, text, field.fault());
        return typed.into_iter().for_each(|text| editor.edit(Edit::Set(target(), Value::Text(text))));
    }
    if matches!(spec.kind, FieldKind::Stops | FieldKind::Points) {
        edit(ui, editor);
        let reset = egui::Button::new(RichText::new(format!("Reset {label}")).small().weak()).frame(false);
        if written.is_some() && ui.add(reset).on_hover_text(spec.help).clicked() {
            editor.edit(Edit::Reset(target()));
        }
        return;
    }
    row(ui, label, spec.help, |ui| {
        let room = vec2(
            ui.available_width() - 2.0 * (ICON + ui.spacing().item_spacing.x),
            ui.spacing().interact_size.y,
        );
        ui.allocate_ui_with_layout(room, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(room);
            match (written, current) {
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
                (_, FieldValue::Graph) => {
                    if ui.button("Enter").clicked() {
                        editor.run(Command::Enter);
                    }
                }
                _ => edit(ui, editor),
            }
        });
        let can_expose = field.takes_wires() && matches!(current, FieldValue::Literal(_));
        if spec.name == "file" && node.descriptor().is_some_and(|kind| kind.shows_file()) {
            let picked =
                icon(ui, "🗁", "Browse for an image", false).clicked().then(|| browse(editor)).flatten();
            picked.into_iter().for_each(|file| editor.edit(Edit::Set(target(), Value::Text(file))));
        } else if optional_icon(ui, can_expose, "⬈", &format!("Turn {label} into a Param")) {
            editor.edit(Edit::Expose(target()));
        }
        if optional_icon(
            ui,
            written.is_some()
                && spec.kind != FieldKind::Graph
                && !(node.role() == Role::Param && spec.name == "value"),
            "⟲",
            &format!("Reset {label}"),
        ) {
            editor.edit(Edit::Reset(target()));
        }
    });
}

/// The path of the image that the artist picks, as the graph would write it.
fn browse(editor: &EditorContext) -> Option<String> {
    let folder = editor.document.path().and_then(|path| path.parent());
    let browser =
        rfd::FileDialog::new().add_filter("Images", IMAGE_EXTENSIONS).add_filter("All files", &["*"]);
    let path = folder.into_iter().fold(browser, rfd::FileDialog::set_directory).pick_file()?;
    Some(editor.scope.graph().place().way_to(&path))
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
