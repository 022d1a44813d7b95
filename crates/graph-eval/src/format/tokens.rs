//! Finds where the parts of valid RON start and end, without reading them.
//!
//! The `ron` crate reports no spans, and would parse a subgraph again for each bracket around it.

use std::ops::Range;

/// What stands between two commas or colons, without the space and comments around it.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub(super) text: &'a str,
    /// A colon follows it.
    pub(super) is_key: bool,
}

/// The parts from the start of `text` up to the bracket that closes them, or to its end.
pub(super) fn parts(text: &str) -> impl Iterator<Item = Part<'_>> {
    let mut tokens = split(text, |rest| match rest.starts_with(['(', '[', '{']) {
        true => bracketed_length(rest),
        false => token_length(rest),
    })
    .filter(|token| !is_comment(token))
    .take_while(|token| !token.starts_with([')', ']', '}']))
    .fuse();
    std::iter::from_fn(move || {
        let first = tokens.next()?;
        let (mut last, mut is_key) = (first, false);
        for token in tokens.by_ref() {
            match token {
                "," | ":" => {
                    is_key = token == ":";
                    break;
                }
                _ => last = token,
            }
        }
        Some(Part { text: spanning(text, first, last), is_key })
    })
}

/// Each run of comments in a value.
pub(super) fn comments(text: &str) -> Vec<&str> {
    let tokens: Vec<&str> = split(text, token_length).collect();
    let runs = tokens.chunk_by(|a, b| is_comment(a) && is_comment(b)).filter(|run| is_comment(run[0]));
    runs.map(|run| spanning(text, run[0], run[run.len() - 1]).trim_end()).collect()
}

/// Of each single comment, without the end of its line.
pub(super) fn comment_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    split(text, token_length)
        .filter(|token| is_comment(token))
        .map(|comment| span_of(text, comment.trim_end()))
}

/// Where `part`, which is a slice of `text`, lies in it.
pub(super) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

fn spanning<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    &text[span_of(text, first).start..span_of(text, last).end]
}

/// Cuts text into pieces, without the space between them. A piece of no known length runs to the end.
fn split(mut text: &str, length: impl Fn(&str) -> Option<usize>) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let rest = Some(text.trim_start_matches(is_space)).filter(|rest| !rest.is_empty())?;
        let piece;
        (piece, text) = rest.split_at(length(rest).unwrap_or(rest.len()));
        Some(piece)
    })
}

/// Of the bracket, separator, comment, quoted text, word or number at the start.
fn token_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'/', b'/', ..] => text.find('\n'),
        [b'/', b'*', ..] => block_comment_length(text),
        // A quote may stand unescaped as a character.
        [b'\'', b'\'', b'\'', ..] => Some(3),
        [quote @ (b'"' | b'\''), ..] => quoted_length(text, *quote),
        [first, ..] if is_punctuation(char::from(*first)) => Some(1),
        _ => word_length(text),
    }
}

/// From the bracket at the start to its partner. Every level around a subgraph passes over it, so this
/// stops only for what could hide a bracket.
fn bracketed_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 1);
    while depth > 0 {
        match text.as_bytes().get(at)? {
            b'(' | b'[' | b'{' => (depth, at) = (depth + 1, at + 1),
            b')' | b']' | b'}' => (depth, at) = (depth - 1, at + 1),
            b'/' | b'\'' => at += token_length(&text[at..])?,
            b'"' => {
                let raw_start = text[..at].trim_end_matches('#').strip_suffix('r').map(str::len);
                let start = raw_start.unwrap_or(at);
                at = start + token_length(&text[start..])?;
            }
            _ => at += 1,
        }
    }
    Some(at)
}

fn is_comment(token: &str) -> bool {
    token.starts_with('/')
}

/// To RON, direction marks are space.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}')
}

fn is_punctuation(character: char) -> bool {
    matches!(character, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '/' | '"' | '\'')
}

/// Block comments nest.
fn block_comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

fn quoted_length(text: &str, quote: u8) -> Option<usize> {
    let mut at = 1;
    loop {
        match *text.as_bytes().get(at)? {
            b'\\' => at += 2,
            byte if byte == quote => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// The length of a word or number, or of the whole raw string that it opens.
fn word_length(text: &str) -> Option<usize> {
    let (word, rest) = text.split_at(text.find(|c| is_punctuation(c) || is_space(c))?);
    let hashes = word.strip_prefix("br").or(word.strip_prefix('r'));
    match (hashes, rest.strip_prefix('"')) {
        (Some(hashes), Some(contents)) => {
            let ending = format!("\"{hashes}");
            Some(span_of(text, contents).start + contents.find(&ending)? + ending.len())
        }
        _ => Some(word.len()),
    }
}
