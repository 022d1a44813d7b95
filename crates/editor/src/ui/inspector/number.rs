//! A field's numbers, whether it holds them itself or a Param does.

use eframe::egui::{Vec2, vec2};
use graph_eval::Type;
use graph_eval::authoring::FieldView;
use graph_eval::authoring::kinds::Role;
use graph_eval::authoring::values::{FieldValue, Literal, Value};

use crate::document::Slot;

/// What a handle drags.
pub struct Number {
    /// Where they are written.
    pub slot: Slot,
    pub field_type: Type,
    literal: Literal,
}

/// The `value` of the Param that feeds a field.
pub fn param_behind(field: FieldView<'_>) -> Option<FieldView<'_>> {
    Some(field.source()?.node()).filter(|source| source.role() == Role::Param)?.field("value")
}

impl Number {
    /// `None` for a field that is wired to any other node.
    pub fn of(field: FieldView) -> Option<Self> {
        let holder = param_behind(field).unwrap_or(field);
        let FieldValue::Literal(literal) = holder.value() else { return None };
        Some(Self {
            slot: Slot::new(holder.node().name(), holder.name()),
            field_type: field.value_type(),
            literal,
        })
    }

    pub fn first(&self) -> f32 {
        self.literal.components[0]
    }

    /// One number serves for both.
    pub fn pair(&self) -> Vec2 {
        vec2(self.first(), self.literal.components[usize::from(self.literal.ty != Type::Float)])
    }

    /// The value with another x and y, and its own z.
    pub fn with_pair(&self, pair: Vec2) -> Value {
        let z = if self.literal.ty == Type::Float { self.first() } else { self.literal.components[2] };
        Value::of_type(self.field_type, [pair.x, pair.y, z, 0.0])
    }
}
