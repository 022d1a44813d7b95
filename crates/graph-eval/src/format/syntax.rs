//! Splits RON into its members, one level at a time, once the `ron` crate has found it valid.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::slips;
use super::tokens::parts;
pub(super) use super::tokens::{comments, span_of};
use crate::{Problem, limits};

/// `ron` counts a bracket twice. A subgraph takes three, each of which may stand in a `Some`.
const RON_DEPTH: usize = 12 * limits::SUBGRAPH_DEPTH;

/// The `key: value` pairs between two brackets.
#[derive(Clone, Debug)]
pub(super) struct Members {
    /// Both brackets included.
    pub(super) span: Range<usize>,
    /// No more than it takes to see that there are too many.
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// An identifier without its `r#`, or a string without its quotes and escapes.
    pub(super) key: String,
    pub(super) key_span: Range<usize>,
    pub(super) value: Range<usize>,
}

impl Members {
    /// The first entry with that identifier, in any letter case.
    pub(super) fn get(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(key))
    }

    /// The entries that are not `None`.
    pub(super) fn given<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a Entry> {
        self.entries.iter().filter(|entry| !is_none(&text[entry.value.clone()]))
    }
}

/// Any syntax error surfaces here. The other functions take only text that has passed.
pub(super) fn validate(text: &str) -> Result<(), Problem> {
    let start = skip_trivia(text);
    if !start.starts_with(['/', '#']) && !split_word(start).1.starts_with('(') {
        return Err(not_a_graph(text));
    }
    let read = ron::Options::default().with_recursion_limit(RON_DEPTH).from_str(text);
    read.map(|IgnoredAny| ()).map_err(|error| slips::explain(text, &error))
}

fn not_a_graph(text: &str) -> Problem {
    let start = span_of(text, skip_trivia(text)).start;
    let found = match text[start..].chars().next() {
        None => "the file is empty",
        Some('{' | '[') => "this looks like JSON",
        Some(_) if text.contains('\0') => "this is not a text file",
        Some(_) => "this is not a graph",
    };
    Problem::new(start..start, format!("{found}: expected RON such as `(version: 1, nodes: {{}})`"))
}

/// What follows any leading white space, comments and `#![...]` headers.
pub(super) fn skip_trivia(text: &str) -> &str {
    ron::Deserializer::from_str(text).map_or(text, |deserializer| deserializer.remainder())
}

/// The leading identifier without its `r#`, which may be empty, and what follows it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let text = text.strip_prefix("r#").filter(|raw| raw.starts_with(is_letter)).unwrap_or(text);
    let end = text.find(|c| !is_letter(c)).unwrap_or(text.len());
    (&text[..end], skip_trivia(&text[end..]))
}

/// A value without the `Some(...)` around it.
pub(super) fn without_some(value: &str) -> &str {
    fn inside_some(text: &str) -> Option<&str> {
        skip_trivia(text.strip_prefix("Some")?).strip_prefix('(').map(skip_trivia)
    }
    let Some(mut inside) = inside_some(value) else { return value };
    let mut innermost_some = value;
    while let Some(deeper) = inside_some(inside) {
        (innermost_some, inside) = (inside, deeper);
    }
    let mut contents = parts(inside);
    match (contents.next(), contents.next()) {
        (Some(only), None) => only.text,
        // With `unwrap_variant_newtypes`, a tuple or struct shares its brackets with the `Some`.
        _ => parts(innermost_some).next().map_or(value, |some| some.text),
    }
}

/// Whether a value says that its field, setting or section is left out.
pub(super) fn is_none(value: &str) -> bool {
    without_some(value) == "None"
}

/// The members of the whole file.
pub(super) fn root(text: &str) -> Result<Members, Problem> {
    let value = parts(skip_trivia(text)).next();
    value.and_then(|value| fields(text, span_of(text, value.text))).ok_or_else(|| not_a_graph(text))
}

/// The members of `(key: value)` or `Name(key: value)` at `span`, or `None` if something else stands there.
pub(super) fn fields(text: &str, span: Range<usize>) -> Option<Members> {
    let (_, brackets) = split_word(without_some(&text[span]));
    members(text, brackets, '(', |key| Some(key.strip_prefix("r#").unwrap_or(key).to_owned())).ok()
}

/// The members of `{"key": value}` at `span`, or the span of what is not that.
pub(super) fn map(text: &str, span: Range<usize>) -> Result<Members, Range<usize>> {
    members(text, without_some(&text[span]), '{', |key| ron::from_str(key).ok())
}

fn members(
    text: &str,
    brackets: &str,
    opening: char,
    read_key: impl Fn(&str) -> Option<String>,
) -> Result<Members, Range<usize>> {
    let span = span_of(text, brackets);
    let mut parts = parts(brackets.strip_prefix(opening).ok_or(span.start..span.start)?);
    let mut entries = Vec::new();
    while entries.len() <= limits::NODES
        && let Some(key) = parts.next()
    {
        let key_span = span_of(text, key.text);
        let value = parts.next().filter(|_| key.is_key);
        let (key, value) = read_key(key.text).zip(value).ok_or(key_span.clone())?;
        entries.push(Entry { key, key_span, value: span_of(text, value.text) });
    }
    Ok(Members { span, entries })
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

/// Where some bytes of a string's value are written, given the span of the string in quotes.
pub(crate) fn span_in_quotes(text: &str, string: &Range<usize>, bytes: Range<usize>) -> Range<usize> {
    let Some((opening, written)) = text[string.clone()].split_once('"') else { return string.clone() };
    let has_escapes = !opening.trim_end_matches('#').ends_with('r');
    let written_length = |value_length: usize| {
        let (mut read, mut at) = (0, 0);
        while let Some(first) = written[at..].chars().next().filter(|_| read < value_length) {
            let escape = (has_escapes && first == '\\').then(|| first_escape(&written[at..])).flatten();
            let (length, character) = escape.unwrap_or((first.len_utf8(), first));
            (read, at) = (read + character.len_utf8(), at + length);
        }
        at
    };
    let [start, end] =
        [bytes.start, bytes.end].map(|at| string.start + opening.len() + 1 + written_length(at));
    start..end
}

/// The length of the escape that a text starts with, and what it stands for.
fn first_escape(text: &str) -> Option<(usize, char)> {
    const LONGEST: usize = r"\u{10ffff}".len();
    let read = |length| ron::from_str::<String>(&format!("\"{}\"", text.get(..length)?)).ok()?.chars().next();
    (2..=LONGEST).find_map(|length| Some((length, read(length)?)))
}
