//! Cuts a formula into words, numbers and signs.

use std::ops::Range;

use super::Fault;

const PAIRS: [&str; 7] = ["<=", ">=", "==", "!=", "&&", "||", "**"];

#[derive(Clone, Debug)]
pub(super) struct Token<'t> {
    /// Empty at the end of the formula.
    pub(super) text: &'t str,
    pub(super) span: Range<usize>,
}

impl Token<'_> {
    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }

    pub(super) fn is_number(&self) -> bool {
        starts_number(self.text)
    }

    /// WGSL's suffixes are allowed, and every number is a float.
    pub(super) fn number(&self) -> Result<f32, Fault> {
        let text = self.text.to_ascii_lowercase();
        let number = match text.strip_prefix("0x") {
            Some(hex) => u32::from_str_radix(hex.trim_end_matches(['i', 'u']), 16).ok().map(|n| n as f32),
            None => text.strip_suffix(['f', 'h', 'i', 'u']).unwrap_or(&text).parse().ok(),
        };
        match number {
            Some(number) if f32::is_finite(number) => Ok(number),
            Some(_) => Err(Fault::new(&self.span, format!("`{}` is too large", self.text))),
            None => Err(Fault::new(&self.span, format!("`{}` is not a number", self.text))),
        }
    }
}

/// Without spaces and comments. The last is the end.
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, Fault> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let (length, is_kept) = if first.is_whitespace() || first == '\u{feff}' {
            (first.len_utf8(), false)
        } else if rest.starts_with("//") {
            (rest.find(['\n', '\r']).unwrap_or(rest.len()), false)
        } else if rest.starts_with("/*") {
            let unclosed = || Fault::new(&(start..start + 2), "this comment has no `*/`");
            (comment_length(rest).ok_or_else(unclosed)?, false)
        } else {
            (token_length(rest, first), true)
        };
        tokens.extend(is_kept.then(|| Token { text: &rest[..length], span: start..start + length }));
        start += length;
    }
    tokens.push(Token { text: "", span: start..start });
    Ok(tokens)
}

fn starts_number(text: &str) -> bool {
    text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit())
}

fn token_length(rest: &str, first: char) -> usize {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let end = if starts_number(rest) {
        let is_hex = rest[1..].starts_with(['x', 'X']);
        let signs_exponent = |at: usize| !is_hex && rest[..at].ends_with(['e', 'E']);
        let ends = |&(at, c): &(usize, char)| {
            !(is_in_word(c) || c == '.' || ("+-".contains(c) && signs_exponent(at)))
        };
        rest.char_indices().find(ends).map(|(at, _)| at)
    } else if is_in_word(first) {
        rest.find(|c| !is_in_word(c))
    } else {
        Some(if PAIRS.iter().any(|pair| rest.starts_with(pair)) { 2 } else { first.len_utf8() })
    };
    end.unwrap_or(rest.len())
}

/// As in WGSL, comments nest.
fn comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}
