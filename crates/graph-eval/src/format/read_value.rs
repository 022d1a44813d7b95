//! Text to [`Value`].

use super::syntax::{self, is_none, split_word, without_some};
use super::tokens::parts;
use super::{DECIMAL_COMMA, Link, Value, slips};
use crate::{color, limits};

/// No field nests further, and each level reads its text again.
const DEEPEST: usize = 4;
/// A stop is at most a pair, its position, and a colour of four numbers.
const MOST_VALUES: usize = 7 * limits::LIST_ITEMS;

/// Why text gives no value that a field takes.
enum Unread {
    Other,
    /// Completes the sentence "`field` ...".
    Refused(String),
}

impl Value {
    /// Reads one valid RON value with nothing around it.
    pub(crate) fn read(text: &str) -> Self {
        let text = without_some(text);
        Reader { values_left: MOST_VALUES }.value(text, 0).unwrap_or_else(|unread| match unread {
            Unread::Other => Self::Other(text.to_owned()),
            Unread::Refused(reason) => Self::Refused { text: text.to_owned(), reason },
        })
    }

    /// Reads what someone typed on a command line: RON, `1,2` for a vector, or bare text such as `#ff8000`.
    /// `None` is no value at all.
    pub(crate) fn typed(text: &str) -> Option<Self> {
        let wrapped = format!("({text})");
        let is_valid = syntax::validate(&wrapped).is_ok();
        let mut items = parts(if is_valid { text } else { "" });
        Some(match (items.next().filter(|first| !first.is_key), items.next()) {
            (Some(single), None) if is_none(single.text) => return None,
            (Some(single), None) => Self::read(single.text),
            (Some(_), Some(_)) => Self::read(&wrapped),
            (None, _) => Self::Text(text.to_owned()),
        })
    }
}

struct Reader {
    values_left: usize,
}

impl Reader {
    fn value(&mut self, text: &str, depth: usize) -> Result<Value, Unread> {
        // In a list of pairs, only a colour has brackets of its own.
        let fewest_numbers = if depth < 2 { 2 } else { 3 };
        if text.starts_with('(') {
            return self.items(text, depth, fewest_numbers).map(Value::Tuple);
        }
        if text.starts_with('[') {
            return self.items(text, depth, fewest_numbers).map(Value::List);
        }
        if let Some(number) = read_number(text) {
            return Ok(match color::from_long_hex(text) {
                Some(_) => Value::NumberOrHex(number, text.to_owned()),
                None => Value::Number(number),
            });
        }
        if text.ends_with(['"', '#']) {
            return ron::from_str(text).map(Value::Text).map_err(|_| Unread::Other);
        }
        match split_word(text) {
            (word, "") => Ok(Value::Word(word.to_owned())),
            (_, arguments) if !arguments.starts_with('(') => Err(Unread::Other),
            ("Some", tuple) => self.value(tuple, depth),
            (word, arguments) if word.eq_ignore_ascii_case("color") => {
                self.items(arguments, depth, 3).map(Value::Color)
            }
            (word, arguments) if word.eq_ignore_ascii_case("link") => read_link(arguments).map(Value::Link),
            _ => Err(Unread::Other),
        }
    }

    /// What is in `[a, b]` or `(a, b)`, where it takes `fewest_numbers` to make sense.
    fn items(&mut self, text: &str, depth: usize, fewest_numbers: usize) -> Result<Vec<Value>, Unread> {
        let mut items = Vec::new();
        for part in parts(&text[1..]).take(limits::LIST_ITEMS + 1) {
            if part.is_key || depth == DEEPEST {
                return Err(Unread::Other);
            }
            items.push(part.text);
        }
        if items.len() > limits::LIST_ITEMS.min(self.values_left) {
            return Err(Unread::Refused(format!("is past the limit of {} items", limits::LIST_ITEMS)));
        }
        self.values_left -= items.len();
        if let Some(numbers) = slips::numbers_with_decimal_commas(text, &items, fewest_numbers) {
            return Err(Unread::Refused(format!(
                "is ambiguous: write ({}), or ({}); {DECIMAL_COMMA}",
                numbers.join(", "),
                items.join(", ")
            )));
        }
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(self.value(without_some(item), depth + 1)?);
        }
        Ok(values)
    }
}

fn read_number(text: &str) -> Option<f64> {
    // Rust reads the usual spellings, and `ron` those with a base, underscores or a suffix.
    let by_ron = || match ron::from_str(text) {
        Ok(ron::Value::Number(number)) => Some(number.into_f64()),
        _ => None,
    };
    let could_be_number = text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    text.parse().ok().or_else(|| could_be_number.then(by_ron)?)
}

fn read_link(arguments: &str) -> Result<Link, Unread> {
    let name = |text: &str| {
        let name: String = ron::from_str(without_some(text)).map_err(|_| Unread::Other)?;
        limits::check_name(&name)
            .map_err(|reason| Unread::Refused(format!("links to a name that {reason}")))?;
        Ok(name)
    };
    let mut names = parts(&arguments[1..]).map(|part| part.text);
    match (names.next(), names.next().filter(|port| !is_none(port)), names.next()) {
        (Some(node), port, None) => Ok(Link { node: name(node)?, port: port.map(name).transpose()? }),
        _ => Err(Unread::Other),
    }
}
