use std::sync::Arc;

use super::{Field, FieldKind};
use crate::error::suggestion;
use crate::format::Value;
use crate::formula::Formula;
use crate::{Type, color, limits};

/// Up to here, whole numbers in a colour are likelier to be a bright light than sRGB bytes.
const BRIGHTEST_LIKELY: f32 = 32.0;

/// What a field holds, once checked against its descriptor.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Wire(Source),
    Literal(Literal),
    /// A seed, a number of dimensions, or the index of a choice.
    Whole(u32),
    Flag(bool),
    /// At least one, in order of position.
    Stops(Vec<Stop>),
    /// At least one, in order of x.
    Points(Vec<[f32; 2]>),
    Text(String),
    /// Kept even if it has a fault, so that it can be mended.
    Formula(Arc<Formula>),
    Graph,
}

/// An output of a node, by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Source {
    pub node: usize,
    pub port: usize,
}

/// A number, a vector or a colour, in the type that was written and not yet converted to the field's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Literal {
    /// The type that was written.
    pub ty: Type,
    /// Those that the type lacks are 0. A colour is linear RGBA.
    pub components: [f32; 4],
}

/// One colour of a ramp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// Where it lies along the ramp.
    pub position: f32,
    /// Linear RGBA.
    pub color: [f32; 4],
}

impl Input {
    pub fn default_of(field: &Field) -> Self {
        Self::read(field, &Value::read(field.default)).expect("the suite checks every default")
    }

    /// Reads anything but a link. An error completes the sentence "`field` ...".
    pub(crate) fn read(field: &Field, value: &Value) -> Result<Self, String> {
        match (field.kind, value) {
            (FieldKind::Typed(Type::Color), _) => Literal::read_as_color(value).map(Self::Literal),
            (FieldKind::Typed(_) | FieldKind::Any, _) => {
                let literal = Literal::read(value)?;
                match field.limit {
                    Some(most) if literal.components[0] > most as f32 => {
                        Err(format!("of {value} is past the limit of {most}"))
                    }
                    _ => Ok(Self::Literal(literal)),
                }
            }
            (FieldKind::Seed, _) => value.to_whole(0, u32::MAX).map(Self::Whole),
            (FieldKind::Dimensions(least), _) => value.to_whole(least, 3).map(Self::Whole),
            (FieldKind::Flag, _) => value.to_bool().map(Self::Flag),
            (FieldKind::Choice(choices), Value::Word(word) | Value::Text(word)) => {
                let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(word));
                let unknown = || {
                    format!(
                        "has no choice `{}`{}",
                        word.escape_debug(),
                        suggestion(word, choices.iter().copied())
                    )
                };
                index.map(|index| Self::Whole(index as u32)).ok_or_else(unknown)
            }
            (FieldKind::Choice(choices), _) => Err(value.is_not(&format!("one of {}", choices.join(", ")))),
            (FieldKind::Stops, _) => read_stops(value).map(Self::Stops),
            (FieldKind::Points, _) => read_points(value).map(Self::Points),
            // `subgraph` reads the text, where it stands in the document.
            (FieldKind::Graph, Value::Other(_)) => Ok(Self::Graph),
            (FieldKind::Graph, _) => Err(value.is_not("a graph such as (nodes: {})")),
            (FieldKind::Text, Value::Text(text) | Value::Word(text)) => {
                let most = if ["file", "help"].contains(&field.name) {
                    limits::PATH_CHARACTERS
                } else {
                    limits::NAME_CHARACTERS
                };
                limits::check_length(text, most).map(|()| Self::Text(text.clone()))
            }
            (FieldKind::Formula, Value::Text(text) | Value::Word(text)) => {
                Ok(Self::Formula(Arc::new(Formula::new(text))))
            }
            (FieldKind::Text | FieldKind::Formula, _) => Err(value.is_not("text in quotes")),
        }
    }
}

impl Literal {
    pub(crate) fn read(value: &Value) -> Result<Self, String> {
        let (ty, items) = match value {
            Value::Number(_) | Value::NumberOrHex(..) => (Type::Float, std::slice::from_ref(value)),
            Value::Tuple(items) | Value::List(items) if (1..=4).contains(&items.len()) => {
                ([Type::Float, Type::Vec2, Type::Vec3, Type::Vec4][items.len() - 1], &items[..])
            }
            Value::Color(items) => {
                let numbers = Value::Tuple(items.clone());
                return Self::read(&numbers)?
                    .to_color()
                    .map(Self::color)
                    .ok_or_else(|| not_a_color(&numbers));
            }
            // Without the `#`, "100" could as well be a number in quotes.
            Value::Text(text) if text.trim().starts_with('#') => {
                return color::from_hex(text).map(Self::color).ok_or_else(|| not_a_color(value));
            }
            _ => return Err(value.is_not("a number, a vector, a \"#rrggbb\" colour or a Link(\"node\")")),
        };
        let mut components = [0.0; 4];
        for (component, item) in components.iter_mut().zip(items) {
            *component = item.to_float()?;
        }
        Ok(Self { ty, components })
    }

    /// Reads what stands where only a colour makes sense, so a hex code needs no quotes or `#`.
    fn read_as_color(value: &Value) -> Result<Self, String> {
        if let Value::NumberOrHex(_, code) | Value::Word(code) | Value::Text(code) = value
            && let Some(components) = color::from_long_hex(code)
        {
            return Ok(Self::color(components));
        }
        let literal = Self::read(value)?;
        let is_bare = matches!(literal.ty, Type::Vec3 | Type::Vec4);
        if is_bare && literal.as_slice().iter().any(|&number| number > BRIGHTEST_LIKELY) {
            literal.refuse_bytes()?;
        }
        Ok(literal)
    }

    /// Refuses numbers that could as well be sRGB bytes as a linear colour, with how to write each.
    pub(crate) fn refuse_bytes(&self) -> Result<(), String> {
        let byte = |number: f32| (f32::from(number as u8) == number).then_some(number as u8);
        let Some([r, g, b, alpha]) = self.to_color() else { return Ok(()) };
        let [Some(red), Some(green), Some(blue)] = [r, g, b].map(byte) else { return Ok(()) };
        // As in CSS, alpha may be a fraction beside bytes.
        let opacity = if alpha <= 1.0 { alpha * 255.0 } else { alpha }.round() as u8;
        let code = color::to_hex(color::from_srgb_bytes([red, green, blue, opacity]));
        let linear = if self.ty == Type::Vec4 { &[r, g, b, alpha][..] } else { &[r, g, b] };
        Err(format!(
            "is ambiguous: write the hex code \"{code}\" for sRGB from 0 to 255, or {} for linear light",
            Value::Color(linear.iter().copied().map(Value::number).collect())
        ))
    }

    fn color(components: [f32; 4]) -> Self {
        Self { ty: Type::Color, components }
    }

    /// Linear RGBA, unless it has two components.
    fn to_color(self) -> Option<[f32; 4]> {
        let [r, g, b, alpha] = self.components;
        match self.ty {
            Type::Float => Some([r, r, r, 1.0]),
            Type::Vec2 => None,
            Type::Vec3 => Some([r, g, b, 1.0]),
            Type::Vec4 | Type::Color => Some([r, g, b, alpha]),
        }
    }

    /// The components that its type has.
    pub fn as_slice(&self) -> &[f32] {
        &self.components[..self.ty.components()]
    }
}

fn not_a_color(value: &Value) -> String {
    value.is_not("a colour such as \"#ff8000\" or (1, 0.2, 0, 1)")
}

fn read_stop_color(value: &Value) -> Result<[f32; 4], String> {
    let color = match value {
        Value::Text(text) => color::from_hex(text),
        _ => Literal::read_as_color(value)?.to_color(),
    };
    color.ok_or_else(|| not_a_color(value))
}

fn read_stops(value: &Value) -> Result<Vec<Stop>, String> {
    let pairs = read_pairs(value, "(0.5, \"#ff8000\")", read_stop_color)?;
    Ok(pairs.into_iter().map(|(position, color)| Stop { position, color }).collect())
}

fn read_points(value: &Value) -> Result<Vec<[f32; 2]>, String> {
    Ok(read_pairs(value, "(0.5, 0.8)", Value::to_float)?.into_iter().map(|(x, y)| [x, y]).collect())
}

/// At least one, sorted by the number that each starts with.
fn read_pairs<T>(
    value: &Value,
    example: &str,
    second: fn(&Value) -> Result<T, String>,
) -> Result<Vec<(f32, T)>, String> {
    let items = match value {
        Value::List(items) if !items.is_empty() => items,
        _ => return Err(value.is_not(&format!("a list such as [{example}]"))),
    };
    let read_pair = |item: &Value| match item {
        Value::Tuple(pair) if pair.len() == 2 => Ok((pair[0].to_float()? + 0.0, second(&pair[1])?)),
        _ => Err(item.is_not(&format!("pairs such as {example}"))),
    };
    let mut pairs = items.iter().map(read_pair).collect::<Result<Vec<_>, _>>()?;
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(pairs)
}
