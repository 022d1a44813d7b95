//! Splits RON into its members, one level at a time. The `ron` crate lends out slices of the text,
//! and their addresses give the spans that it does not report.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::slips;
use crate::Problem;

/// The `key: value` pairs between two brackets.
#[derive(Clone, Debug)]
pub(super) struct Members {
    /// Both brackets included.
    pub(super) span: Range<usize>,
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// An identifier, or a string without its quotes and escapes.
    pub(super) key: String,
    pub(super) key_span: Range<usize>,
    pub(super) value: Range<usize>,
}

impl Members {
    /// The first entry with that identifier, in any letter case.
    pub(super) fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }
}

pub(super) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// What follows any leading white space and comments.
pub(super) fn skip_trivia(text: &str) -> &str {
    ron::Deserializer::from_str(text).map_or(text, |deserializer| deserializer.remainder())
}

/// The leading identifier, which may be empty, and what follows it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    (&text[..end], skip_trivia(&text[end..]))
}

/// The members of the whole file. Any syntax error in it surfaces here.
pub(super) fn root(text: &str) -> Result<Members, Problem> {
    let start = span_of(text, skip_trivia(text)).start;
    if !text[start..].starts_with(['(', '/']) {
        let found = match text[start..].chars().next() {
            None => "the file is empty",
            Some('{' | '[') => "this looks like JSON",
            Some(_) if text.contains('\0') => "this is not a text file",
            Some(_) => "this is not a graph",
        };
        return Err(Problem::new(
            start..start,
            format!("{found}: expected RON such as `(version: 1, nodes: {{}})`"),
        ));
    }
    let read = || {
        let mut deserializer = ron::Deserializer::from_str(text)?;
        let pairs = deserializer.deserialize_struct("", &[], Pairs { quoted_keys: false });
        let end = text.len() - deserializer.remainder().len();
        let pairs = pairs.and_then(|pairs| deserializer.end().map(|()| pairs));
        pairs.map(|pairs| (pairs, end)).map_err(|error| deserializer.span_error(error))
    };
    let (pairs, end) = read().map_err(|error| slips::explain(text, &error))?;
    let entries = pairs.into_iter().map(|(key, value)| entry(text, key.to_owned(), key, value)).collect();
    Ok(Members { span: start..end, entries })
}

/// The members of `(key: value)` at `span`, or `None` if something else stands there.
pub(super) fn fields(text: &str, span: Range<usize>) -> Option<Members> {
    let mut deserializer = ron::Deserializer::from_str(&text[span.clone()]).ok()?;
    let pairs = deserializer.deserialize_struct("", &[], Pairs { quoted_keys: false }).ok()?;
    let entries = pairs.into_iter().map(|(key, value)| entry(text, key.to_owned(), key, value)).collect();
    Some(Members { span, entries })
}

/// The members of `{"key": value}` at `span`, or the span of what is not that.
pub(super) fn map(text: &str, span: Range<usize>) -> Result<Members, Range<usize>> {
    let opening = span.start..span.start;
    let mut deserializer = ron::Deserializer::from_str(&text[span.clone()]).map_err(|_| opening.clone())?;
    let pairs = deserializer.deserialize_map(Pairs { quoted_keys: true }).map_err(|_| opening)?;
    let entries = pairs.into_iter().map(|(key, value)| {
        let name = ron::from_str(key).map_err(|_| span_of(text, key))?;
        Ok(entry(text, name, key, value))
    });
    Ok(Members { span, entries: entries.collect::<Result<_, Range<usize>>>()? })
}

/// The items of `[a, b]` or `(a, b)`.
pub(super) fn items(text: &str) -> Option<Vec<&str>> {
    let mut deserializer = ron::Deserializer::from_str(text).ok()?;
    match text.starts_with('[') {
        true => deserializer.deserialize_seq(Items).ok(),
        false => deserializer.deserialize_tuple(0, Items).ok(),
    }
}

fn entry(text: &str, key: String, key_text: &str, value: &str) -> Entry {
    Entry { key, key_span: span_of(text, key_text), value: span_of(text, value) }
}

/// Each run of comments in a value.
pub(super) fn comments(mut text: &str) -> Vec<&str> {
    let mut runs = Vec::new();
    while let Some(at) = text.find(['/', '"']) {
        let rest = if text[at..].starts_with('/') {
            let rest = skip_trivia(&text[at..]);
            runs.push(text[at..text.len() - rest.len()].trim_end());
            rest
        } else {
            let raw_start = text[..at].trim_end_matches('#').strip_suffix('r').map(str::len);
            skip_string(&text[raw_start.unwrap_or(at)..])
        };
        text = &text[(text.len() - rest.len()).max(at + 1)..];
    }
    runs
}

fn skip_string(text: &str) -> &str {
    let Ok(mut deserializer) = ron::Deserializer::from_str(text) else { return text };
    deserializer.deserialize_str(IgnoredAny).map_or(text, |_| deserializer.remainder())
}

/// A string as RON. Unlike `{:?}`, it leaves the combining letters of Hindi or Thai readable.
pub(super) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character.is_control() || "\"\\".contains(character) {
            true => quoted.extend(character.escape_debug()),
            false => quoted.push(character),
        }
    }
    quoted + "\""
}

struct Pairs {
    quoted_keys: bool,
}

impl<'text> Visitor<'text> for Pairs {
    type Value = Vec<(&'text str, &'text str)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("`key: value` pairs")
    }

    fn visit_map<A: MapAccess<'text>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut pairs = Vec::new();
        loop {
            let key = match self.quoted_keys {
                true => map.next_key()?.map(trimmed),
                false => map.next_key::<&str>()?,
            };
            let Some(key) = key else { return Ok(pairs) };
            pairs.push((key, trimmed(map.next_value()?)));
        }
    }
}

struct Items;

impl<'text> Visitor<'text> for Items {
    type Value = Vec<&'text str>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'text>>(self, mut sequence: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| sequence.next_element().transpose()).map(|item| item.map(trimmed)).collect()
    }
}

fn trimmed(raw: &RawValue) -> &str {
    // `trim` parses the value again, which only a comment makes necessary. To RON, direction marks are space.
    match raw.get_ron().contains('/') {
        true => raw.trim().get_ron(),
        false => raw.get_ron().trim_matches(|c: char| c.is_whitespace() || "\u{200e}\u{200f}".contains(c)),
    }
}
