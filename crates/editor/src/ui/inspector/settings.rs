//! The graph's settings, and all of its Params.

use eframe::egui::{self, DragValue};
use graph_eval::authoring::NodeView;
use graph_eval::authoring::draw::{PIXELS_A_SIDE, Space};
use graph_eval::authoring::kinds::Role;
use graph_eval::authoring::values::{FieldValue, Value};

use super::field_row::{self, Entry};
use super::fields;
use crate::document::Edit;
use crate::ui::context::EditorContext;
use crate::ui::widgets::{choice, heading, icon, named, row};

/// How long an animation is at first, and the longest that a drag makes it.
pub const USUAL_SECONDS: f32 = 4.0;
pub const MOST_SECONDS: f32 = 86_400.0;

pub fn show(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let params = editor.scope.contents().nodes_with(Role::Param);
    let entries = Vec::from_iter(params.filter_map(entry));
    if !entries.is_empty() {
        heading(ui, "Params");
        field_row::list(ui, editor, &entries);
        ui.add_space(4.0);
    }
    heading(ui, "Graph settings");
    settings(ui, editor);
}

/// A Param's value, with its own name, help and group.
fn entry(param: NodeView) -> Option<Entry> {
    let text = |name| match param.field(name)?.value() {
        FieldValue::Text(text) if !text.is_empty() => Some(text),
        _ => None,
    };
    let plain = Entry::of(param.field("value")?);
    let (help, group) = (text("help").unwrap_or(plain.help), text("group").unwrap_or_default());
    Some(Entry { label: param.public_name(), help, group, ..plain })
}

fn settings(ui: &mut egui::Ui, editor: &mut EditorContext) {
    let settings = editor.document.contents().settings();
    let mut set = |name, value: Option<Value>| {
        value.into_iter().for_each(|value| editor.edit(Edit::Setting(name, value)))
    };
    set(
        "size",
        row(ui, "Size", "The width and height of a render, in pixels.", |ui| size(ui, settings.size)),
    );
    let help = "Noise is 3D in a volume and on a sphere. Auto is flat, unless an export has a depth or a projection.";
    set("space", row(ui, "Space", help, |ui| space(ui, settings.space)));
    set(
        "seed",
        row(ui, "Seed", "Changes every noise in the graph.", |ui| {
            fields::seed(ui, "Seed of the graph", settings.seed)
        }),
    );
    set(
        "tile",
        row(ui, "Tiling", "Makes the picture seamless at its edges.", |ui| {
            fields::flag(ui, "Make it tile", settings.tile)
        }),
    );
    let seconds = row(ui, "Loop", "Makes animation repeat after so many seconds. 0 is no loop.", |ui| {
        let mut seconds = settings.loop_seconds.unwrap_or(0.0);
        ui.spacing_mut().interact_size.x = 76.0;
        let drag = DragValue::new(&mut seconds)
            .range(0.0..=MOST_SECONDS)
            .clamp_existing_to_range(false)
            .speed(0.05)
            .suffix(" s");
        named(ui.add(drag.update_while_editing(false)), "Loop").changed().then(|| Value::number(seconds))
    });
    set("loop_seconds", seconds);
}

fn space(ui: &mut egui::Ui, current: Option<Space>) -> Option<Value> {
    let mut choices = vec![(None, "Auto")];
    choices.extend(Space::ALL.map(|space| (Some(space), space.name())));
    let chosen = choice(ui, "Space", &choices, current, ui.available_width())?;
    Some(Value::Word(chosen.map_or("None", Space::name).to_owned()))
}

fn size(ui: &mut egui::Ui, current: [u32; 2]) -> Option<Value> {
    let mut size = current;
    pixels(ui, &mut size);
    (size != current).then(|| Value::vector(&size.map(|side| side as f32)))
}

/// A width and a height, with the usual squares a click away.
pub fn pixels(ui: &mut egui::Ui, size: &mut [u32; 2]) {
    ui.spacing_mut().interact_size.x = ((ui.available_width() - 32.0) / 2.0).min(76.0);
    for (side, name) in size.iter_mut().zip(["Width", "Height"]) {
        named(ui.add(DragValue::new(side).range(1..=PIXELS_A_SIDE).update_while_editing(false)), name);
    }
    egui::Popup::menu(&icon(ui, "⏷", "Usual sizes", false)).show(|ui| {
        for side in (8..=13).map(|power| 1 << power) {
            ui.selectable_value(size, [side; 2], format!("{side} × {side}"));
        }
    });
}
