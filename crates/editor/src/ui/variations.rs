//! An output under other seeds and other values of its Params.

use std::sync::Arc;

use eframe::egui::{self, Id};
use graph_eval::authoring::Scope;
use graph_eval::authoring::draw::Subject;
use graph_eval::authoring::kinds::Role;
use graph_eval::authoring::material::Map;

use super::context::EditorContext;
use super::widgets;
use crate::action::Action;
use crate::derived::Source;
use crate::document::Edit;
use crate::view::output_reading;

/// About the size at which thumbnails are drawn.
const SIDE: f32 = 112.0;
const GAP: f32 = 4.0;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let root = Arc::clone(editor.root());
    let Some(subject) = output(editor, &root) else {
        return drop(ui.weak("Add an Output to see variations of it."));
    };
    let [back, more] = ui.horizontal_wrapped(|ui| controls(ui, editor, &root, &subject)).inner;
    let room = ui.available_size();
    let [columns, rows] = [room.x, room.y].map(|length| (length / SIDE).round().max(1.0) as u32);
    let first = &mut editor.view.variations.first;
    *first = (*first + u32::from(more) * columns * rows).saturating_sub(u32::from(back) * columns * rows);
    let (first, side) = (*first, ((room.x + GAP) / columns as f32).min((room.y + GAP) / rows as f32) - GAP);
    ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
    for row in 0..rows {
        ui.horizontal(|ui| {
            (0..columns).for_each(|column| {
                variation(ui, editor, &subject, first + row * columns + column, side.max(16.0))
            })
        });
    }
}

/// The one that was picked, else the selected one, else one that reads the selected node, else the colour.
fn output(editor: &EditorContext, root: &Arc<Scope>) -> Option<Subject> {
    let contents = root.contents();
    let picked = editor.view.variations.output.as_ref().and_then(|name| contents.find(name));
    let selected =
        editor.scope.path().first().or(editor.view.selection.last()).and_then(|name| contents.find(name));
    let output = (picked.into_iter().chain(selected).find(|node| node.role() == Role::Output))
        .or_else(|| output_reading(root, selected?))
        .or_else(|| contents.output_for(Map::Color))
        .or_else(|| contents.nodes_with(Role::Output).next());
    Some(root.subject(output?.first_port().id()))
}

/// Returns whether the page before and the page after are wanted.
fn controls(ui: &mut egui::Ui, editor: &mut EditorContext, root: &Scope, shown: &Subject) -> [bool; 2] {
    let variations = &mut editor.view.variations;
    let outputs = Vec::from_iter(
        root.contents().nodes_with(Role::Output).map(|output| (output.name(), output.public_name())),
    );
    if let Some(name) = widgets::choice(ui, "Varied output", &outputs, shown.port().node().name(), 76.0) {
        variations.output = Some(name.to_owned());
    }
    let has_params = root.contents().nodes_with(Role::Param).next().is_some();
    variations.varies_params |=
        ui.checkbox(&mut variations.varies_seed, "Seed").changed() && !variations.varies_seed;
    ui.add_enabled(has_params, egui::Checkbox::new(&mut variations.varies_params, "Params"))
        .on_disabled_hover_text("Turn a number into a Param with the arrow beside it");
    variations.varies_params &= has_params;
    variations.varies_seed |= !variations.varies_params;
    if variations.varies_params {
        ui.weak("by");
        widgets::slider(ui, "Strength", &mut variations.strength, [0.0, 1.0], 52.0)
            .on_hover_text("How far the Params move");
    }
    [ui.add_enabled(variations.first > 0, egui::Button::new("Back")).clicked(), ui.button("More").clicked()]
}

fn variation(ui: &mut egui::Ui, editor: &mut EditorContext, subject: &Subject, number: u32, side: f32) {
    let (variations, contents) = (&editor.view.variations, subject.scope().contents());
    let (edit, name) = (variations.edit(contents, number), format!("Variation {number}"));
    let is_current = !variations.varies_params && contents.settings().seed == number;
    let source = Source::Varied(subject.clone(), edit.clone());
    let draw = || editor.derived.thumbnails.still(Id::new(&name), &source)?.sized();
    let tile = widgets::tile(ui, &name, side, is_current, draw).on_hover_ui(|ui| {
        ui.weak("Click to take it.");
        describe(ui, &edit);
    });
    if tile.clicked() {
        editor.actions.extend([
            Action::Show(Vec::new()),
            Action::Edit(edit),
            Action::Show(editor.scope.path()),
        ]);
    }
}

fn describe(ui: &mut egui::Ui, edit: &Edit) {
    match edit {
        Edit::All(edits) => edits.iter().for_each(|edit| describe(ui, edit)),
        Edit::Set(slot, value) => drop(ui.label(format!("{}: {value}", slot.node))),
        Edit::Setting(name, value) => drop(ui.label(format!("{name}: {value}"))),
        _ => {}
    }
}
