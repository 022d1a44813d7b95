//! Colours as people type them on a command line.

use crate::format::Value;
use crate::node_api::Literal;
use crate::{Type, color};

/// Reads `text`, which as RON is `value`, where a colour is wanted. An error completes the sentence "`field` ...".
pub(crate) fn read(text: &str, value: Value) -> Result<Value, String> {
    let text = text.trim().trim_matches(['"', '\'']);
    if let Some(color) =
        color::from_long_hex(text).or_else(|| from_hex_unless_number(text)).or_else(|| from_css(text))
    {
        return Ok(Value::of_type(Type::Color, color));
    }
    match Literal::read(&value) {
        Ok(literal) => refuse_ambiguous(text, literal).map(|()| value),
        Err(_) if matches!(value, Value::Link(_)) => Ok(value),
        Err(_) => Err(value.is_not("a colour such as #ff8000, rgb(255, 128, 0) or Color(1, 0.2, 0)")),
    }
}

/// `#100` or `f80`, but not `100` or `1e3`, which are numbers too.
fn from_hex_unless_number(text: &str) -> Option<[f32; 4]> {
    color::from_hex(text.strip_prefix("0x").unwrap_or(text)).filter(|_| text.parse::<f32>().is_err())
}

/// `rgb(255, 128, 0)` or `rgba(255, 128, 0, 0.5)`.
fn from_css(text: &str) -> Option<[f32; 4]> {
    let text = text.to_ascii_lowercase();
    let inside = text.strip_prefix("rgb(").or(text.strip_prefix("rgba("))?.strip_suffix(')')?;
    let numbers: Vec<&str> = inside.split([',', ' ', '/']).filter(|number| !number.is_empty()).collect();
    let alpha = match numbers.get(3..)? {
        [] => 1.0,
        [alpha] => alpha.parse().ok().filter(|alpha| (0.0..=1.0).contains(alpha))?,
        _ => return None,
    };
    let byte = |channel: usize| numbers[channel].parse::<u8>().ok();
    let bytes = [byte(0)?, byte(1)?, byte(2)?, 255];
    // `rgb(1, 0, 0)` is all but black in CSS, and red wherever channels run to 1.
    if bytes[..3].iter().max() == Some(&1) {
        return None;
    }
    let [r, g, b, _] = color::from_srgb_bytes(bytes);
    Some([r, g, b, alpha])
}

/// Numbers are linear if none is past 1, or if a point shows that red, green or blue is no byte.
fn refuse_ambiguous(text: &str, literal: Literal) -> Result<(), String> {
    let first = literal.components[0];
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    match literal.ty {
        Type::Color => Ok(()),
        Type::Float if is_digits && first > 0.0 && color::from_hex(text).is_some() => Err(format!(
            "is ambiguous: write the hex code \"#{text}\", or Color({first}, {first}, {first}) for linear light"
        )),
        Type::Float if first > 255.0 => Err(format!(
            "is ambiguous: write a hex code of six digits, or Color({first}, {first}, {first}) for linear light"
        )),
        _ if text.split(',').take(3).any(|number| number.contains('.')) => Ok(()),
        _ if literal.as_slice().iter().any(|&number| number > 1.0) => literal.refuse_bytes(),
        _ => Ok(()),
    }
}
