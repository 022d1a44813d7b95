use std::fmt;

use super::DECIMAL_COMMA;
use super::syntax::quoted;
use crate::{Type, color};

/// A field's value as written. What it means depends on the field.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Wide enough to hold any seed exactly.
    Number(f64),
    /// A number, with a spelling such as `336699` that is a hex code where a colour is wanted.
    NumberOrHex(f64, String),
    /// Text in quotes.
    Text(String),
    /// A choice, `true` or `false`.
    Word(String),
    /// Values in round brackets, such as a vector.
    Tuple(Vec<Value>),
    /// Values in square brackets, such as the stops of a ramp.
    List(Vec<Value>),
    /// `Color(r, g, b, a)`, for where a bare tuple would be a vector.
    Color(Vec<Value>),
    /// A wire.
    Link(Link),
    /// Valid RON that no field takes.
    Other(String),
    /// Valid RON that is ambiguous or past a limit. The reason completes the sentence "`field` ...".
    Refused { text: String, reason: String },
}

/// A wire from an output of another node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    /// The name of the node that it comes from.
    pub node: String,
    /// `None` for the first output.
    pub port: Option<String>,
}

impl Value {
    /// Itself and all that it holds.
    pub(super) fn count(&self) -> usize {
        match self {
            Self::Tuple(items) | Self::List(items) | Self::Color(items) => {
                1 + items.iter().map(Self::count).sum::<usize>()
            }
            _ => 1,
        }
    }

    /// A number that prints as briefly as the `f32` does.
    pub fn number(number: f32) -> Self {
        Self::Number(number.to_string().parse().unwrap_or(f64::from(number)))
    }

    /// A value that reads back as these components of this type.
    pub fn of_type(ty: Type, components: [f32; 4]) -> Self {
        let hex = color::to_hex(components);
        match ty {
            Type::Color if color::from_hex(&hex) == Some(components) => Self::Text(hex),
            Type::Color => Self::Color(components.map(Self::number).to_vec()),
            _ => Self::vector(&components[..ty.components()]),
        }
    }

    /// A position or size, in whole points so that it makes a tidy diff.
    pub(super) fn on_canvas(pair: [f32; 2]) -> Self {
        Self::vector(&pair.map(|coordinate| coordinate.round() + 0.0))
    }

    /// A number for one component, or a tuple for more.
    pub fn vector(components: &[f32]) -> Self {
        match components {
            [single] => Self::number(*single),
            _ => Self::Tuple(components.iter().copied().map(Self::number).collect()),
        }
    }
}

/// Prints RON.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |items: &[Self]| items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                write!(formatter, "{number}")
            }
            Self::Number(number) => write!(formatter, "{number:?}"),
            Self::Text(text) => formatter.write_str(&quoted(text)),
            Self::NumberOrHex(_, text)
            | Self::Word(text)
            | Self::Other(text)
            | Self::Refused { text, .. } => formatter.write_str(text),
            Self::Tuple(items) => write!(formatter, "({})", joined(items)),
            Self::Color(items) => write!(formatter, "Color({})", joined(items)),
            Self::List(items) => write!(formatter, "[{}]", joined(items)),
            Self::Link(Link { node, port: None }) => write!(formatter, "Link({})", quoted(node)),
            Self::Link(Link { node, port: Some(port) }) => {
                write!(formatter, "Link({}, {})", quoted(node), quoted(port))
            }
        }
    }
}

/// Readings of a value for fields and settings. An error completes the sentence "`field` ...".
impl Value {
    pub(crate) fn to_float(&self) -> Result<f32, String> {
        match self.as_number() {
            Some(number) if (number as f32).is_finite() => Ok(number as f32),
            Some(number) if number.is_finite() => {
                Err(format!("must be a finite number, and {self} is too large"))
            }
            Some(number) => Err(format!(
                "must be a finite number, not {}",
                if number.is_nan() { "NaN" } else { "infinity" }
            )),
            None => Err(self.is_not("a number")),
        }
    }

    fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) | Self::NumberOrHex(number, _) => Some(number),
            _ => None,
        }
    }

    pub(super) fn to_pair(&self) -> Option<[f32; 2]> {
        let Self::Tuple(pair) = self else { return None };
        let [x, y] = &pair[..] else { return None };
        Some([x.to_float().ok()?, y.to_float().ok()?])
    }

    pub(crate) fn to_whole(&self, least: u32, most: u32) -> Result<u32, String> {
        match self.as_number() {
            Some(number)
                if number.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(&number) =>
            {
                Ok(number as u32)
            }
            _ => Err(self.is_not(&format!("a whole number from {least} to {most}"))),
        }
    }

    pub(crate) fn to_bool(&self) -> Result<bool, String> {
        let word = if let Self::Word(word) = self { word.to_ascii_lowercase() } else { String::new() };
        word.parse().map_err(|_| self.is_not("`true` or `false`"))
    }

    pub(crate) fn is_not(&self, wanted: &str) -> String {
        const LONGEST_QUOTED: usize = 40;
        if let Self::Refused { reason, .. } = self {
            return reason.clone();
        }
        let written = self.to_string();
        let line = written.lines().next().unwrap_or_default();
        let start: String = line.chars().take(LONGEST_QUOTED).collect();
        let ellipsis = if start.len() < written.len() { "..." } else { "" };
        let hint = if self.has_split_number() { format!("; {DECIMAL_COMMA}") } else { String::new() };
        format!("must be {wanted}, not `{start}{ellipsis}`{hint}")
    }

    /// Whether it starts with two whole numbers that may have been meant as one, as `(4,5)` does.
    fn has_split_number(&self) -> bool {
        let Self::Tuple(items) = self else { return false };
        matches!(items[..], [Self::Number(whole), Self::Number(part), ..] if whole.fract() == 0.0 && part.fract() == 0.0 && part > 0.0)
    }
}
