//! A widget for each kind of field. Each returns the new value, when there is one.

use eframe::egui::{self, DragValue};
use graph_eval::Type;
use graph_eval::authoring::kinds::{FieldKind, FieldSpec, Handle};
use graph_eval::authoring::values::{FieldValue, Literal, Value};

use super::color;
use super::curve::curve;
use super::ramp::ramp;
use crate::derived::Response;
use crate::ui::widgets::{self, ICON, choice, named, slider};
use crate::view::labels;

const TYPES: [Type; 5] = [Type::Float, Type::Vec2, Type::Vec3, Type::Vec4, Type::Color];

/// `response` gives what the node makes of a value, for the widgets that draw that.
pub fn edit(
    ui: &mut egui::Ui,
    name: &str,
    field: &FieldSpec,
    current: FieldValue,
    response: impl FnOnce() -> Option<Response>,
) -> Option<Value> {
    match current {
        FieldValue::Literal(literal) => numbers(ui, name, field, literal),
        FieldValue::Flag(is_on) => flag(ui, name, is_on),
        FieldValue::Stops(stops) => ramp(ui, stops, response()),
        FieldValue::Points(points) => curve(ui, points, response()),
        FieldValue::Text(text) => widgets::text(ui, name, text, false, false).map(Value::Text),
        FieldValue::Choice { chosen, options } => {
            let words = Vec::from_iter(options.iter().map(|option| labels::of_word(option)));
            let options = Vec::from_iter(options.iter().copied().zip(words.iter().map(String::as_str)));
            choice(ui, name, &options, chosen, ui.available_width())
                .map(|choice| Value::Word(choice.to_owned()))
        }
        FieldValue::Dimensions { count, least } => {
            let clicked: Vec<u32> = (least..=3)
                .filter(|&other| ui.selectable_label(other == count, format!("{other}D")).clicked())
                .collect();
            clicked.first().map(|&count| Value::Number(count.into()))
        }
        FieldValue::Seed(number) => seed(ui, name, number),
        FieldValue::Wire(_) | FieldValue::Formula(_) | FieldValue::Graph => None,
    }
}

pub fn flag(ui: &mut egui::Ui, name: &str, mut is_on: bool) -> Option<Value> {
    named(ui.checkbox(&mut is_on, ""), name).changed().then(|| Value::Word(is_on.to_string()))
}

pub fn seed(ui: &mut egui::Ui, name: &str, current: u32) -> Option<Value> {
    /// Short enough to remember.
    const ROLLS: u32 = 10_000;
    let mut seed = current;
    ui.spacing_mut().interact_size.x = ui.available_width() - ICON - ui.spacing().item_spacing.x;
    named(ui.add(DragValue::new(&mut seed).speed(0.1).update_while_editing(false)), name);
    if widgets::icon(ui, "🎲", "Roll another seed", false).clicked() {
        seed = (current % ROLLS + fastrand::u32(1..ROLLS)) % ROLLS;
    }
    (seed != current).then(|| Value::Number(seed.into()))
}

fn numbers(
    ui: &mut egui::Ui,
    name: &str,
    field: &FieldSpec,
    Literal { mut ty, mut components }: Literal,
) -> Option<Value> {
    // A place is moved along one axis at a time.
    let is_place = matches!(field.handle, Some(Handle::Point | Handle::Offset));
    if let (true, FieldKind::Typed(own), Type::Float) = (is_place, field.kind, ty) {
        (ty, components) = (own, [components[0]; 4]);
    }
    // One number serves as a vector, so a vector field offers both.
    let offered: Vec<Type> = match field.kind {
        FieldKind::Typed(_) if is_place => Vec::new(),
        FieldKind::Typed(own) => {
            TYPES.into_iter().filter(|other| [Type::Float, ty, own].contains(other)).collect()
        }
        _ => TYPES.into(),
    };
    let gap = ui.spacing().item_spacing.x;
    let width = ui.available_width() - if offered.len() > 1 { ICON + gap } else { 0.0 };
    let mut is_changed = false;
    if ty == Type::Color {
        is_changed = color::swatch(ui, name, components).map(|color| components = color).is_some();
    } else {
        let each = ((width + gap) / ty.components() as f32 - gap).max(24.0);
        for (value, axis) in components[..ty.components()].iter_mut().zip(["x", "y", "z", "w"]) {
            let name = if ty == Type::Float { name.to_owned() } else { format!("{name} {axis}") };
            is_changed |= slider(ui, &name, value, field.range, each).changed();
        }
    }
    if let Some(chosen) = (offered.len() > 1).then(|| type_menu(ui, name, &offered, ty)).flatten() {
        let [x, y, z, _] = if ty == Type::Float { [components[0]; 4] } else { components };
        return Some(Value::of_type(chosen, [x, y, z, 1.0]));
    }
    components[0] = field.limit.map_or(components[0], |limit| components[0].min(limit as f32));
    is_changed.then(|| Value::of_type(ty, components))
}

fn type_menu(ui: &mut egui::Ui, name: &str, offered: &[Type], current: Type) -> Option<Type> {
    let button = widgets::icon(ui, "⏷", &format!("Change the type of {name}"), false);
    let mut chosen = current;
    egui::Popup::menu(&button).show(|ui| {
        for &ty in offered {
            ui.selectable_value(&mut chosen, ty, name_of(ty));
        }
    });
    (chosen != current).then_some(chosen)
}

fn name_of(ty: Type) -> String {
    match ty {
        Type::Float => "One number".to_owned(),
        Type::Color => "A colour".to_owned(),
        _ => format!("{} numbers", ty.components()),
    }
}
