//! The edits that turn a graph into variations of itself.

use graph_eval::Type;
use graph_eval::authoring::kinds::Role;
use graph_eval::authoring::values::{FieldValue, Literal, Value, from_srgb_bytes, to_srgb_bytes};
use graph_eval::authoring::{Contents, NodeView};

use crate::document::{Edit, Slot};

/// How far a colour's levels may move at full strength.
const COLOR_REACH: f32 = 70.0;

pub struct Variations {
    /// The Output that was picked, by its node's name.
    pub output: Option<String>,
    pub varies_seed: bool,
    pub varies_params: bool,
    /// The share of its slider that a Param may move by.
    pub strength: f32,
    /// The number of the first one on the page.
    pub first: u32,
}

impl Default for Variations {
    fn default() -> Self {
        Self { output: None, varies_seed: true, varies_params: false, strength: 0.35, first: 0 }
    }
}

impl Variations {
    /// The same number always gives the same edit. It is also the seed.
    pub fn edit(&self, contents: Contents, number: u32) -> Edit {
        let mut random = fastrand::Rng::with_seed(number.into());
        let params = contents.nodes_with(Role::Param).filter(|_| self.varies_params);
        let moved = params.filter_map(|param| {
            Some(Edit::Set(Slot::new(param.name(), "value"), self.moved(param, &mut random)?))
        });
        Edit::All(
            moved
                .chain(self.varies_seed.then(|| Edit::Setting("seed", Value::Number(number.into()))))
                .collect(),
        )
    }

    fn moved(&self, param: NodeView, random: &mut fastrand::Rng) -> Option<Value> {
        let literal = |name| {
            if let FieldValue::Literal(literal) = param.field(name)?.value() { Some(literal) } else { None }
        };
        let (Literal { ty, components }, [min, max]) =
            (literal("value")?, [literal("min")?, literal("max")?].map(|end| end.components[0]));
        let mut swing = || self.strength * (2.0 * random.f32() - 1.0);
        if ty == Type::Color {
            let ([red, green, blue, alpha], brightening) = (to_srgb_bytes(components), swing());
            let [red, green, blue] = [red, green, blue]
                .map(|level| (f32::from(level) + COLOR_REACH * (brightening + swing() / 2.0)) as u8);
            return Some(Value::of_type(ty, from_srgb_bytes([red, green, blue, alpha])));
        }
        // A count stays whole, and any other number stays short.
        let is_count =
            (max - min).abs() >= 3.0 && [min, max, components[0]].iter().all(|number| number.fract() == 0.0);
        let steps =
            if is_count { 1.0 } else { 10_f32.powf(2.0 - (max - min).abs().max(1e-6).log10().floor()) };
        let moved = components.map(|value| {
            let moved = ((value + swing() * (max - min)) * steps).round() / steps;
            moved.clamp(min.min(max).min(value), max.max(min).max(value))
        });
        Some(Value::of_type(ty, moved))
    }
}
