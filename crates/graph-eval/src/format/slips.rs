//! Names the usual slips of a word processor, a web page or another locale.

use ron::error::{Position, SpannedError};

use crate::Problem;

pub const DECIMAL_COMMA: &str = "a decimal comma is not understood: write numbers with a point, as in 4.5";

/// What is wrong with the first character that only looks like one of RON's.
pub(crate) fn stray_character(text: &str) -> Option<&'static str> {
    text.chars().find_map(|character| match character {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            Some("curly quotes are not RON: use straight ones (\")")
        }
        '\u{a0}' | '\u{202f}' | '\u{3000}' => Some("a no-break or wide space is not RON: use a plain one"),
        '−' | '–' | '—' => Some("a dash is not RON: write a minus as a hyphen (-)"),
        _ => None,
    })
}

/// The first place where bytes could not be decoded. The picture does not depend on it, but a save would keep it.
pub(super) fn lost_letter(text: &str) -> Option<Problem> {
    let (at, letter) = text.match_indices(char::REPLACEMENT_CHARACTER).next()?;
    let message =
        "a letter here was not saved as UTF-8, and cannot be read: type it again, or convert the file";
    Some(Problem { blocks_nothing: true, ..Problem::new(at..at + letter.len(), message) })
}

/// Locates a syntax error, and gives its likely cause.
pub(super) fn explain(text: &str, error: &SpannedError) -> Problem {
    let at = offset(text, error.span.end);
    let (before, after) = text.split_at(at);
    let is_digit = |c: char| c.is_ascii_digit();
    let is_decimal_comma =
        before.trim_end_matches(is_digit).strip_suffix(',').is_some_and(|whole| whole.ends_with(is_digit))
            && (before.ends_with(is_digit) || after.starts_with(is_digit));
    let rest_of_line = after.lines().next().and_then(|line| line.split("//").next()).unwrap_or_default();

    let message = if error.code == ron::Error::ExceededRecursionLimit {
        "brackets are nested past the limit of depth".to_owned()
    } else if is_decimal_comma {
        DECIMAL_COMMA.to_owned()
    } else if let Some(stray) = stray_character(rest_of_line) {
        stray.to_owned()
    } else if after.trim().is_empty() || error.code == ron::Error::ExpectedStringEnd {
        format!("the file ends too early: {}", lower_first(&error.code.to_string()))
    } else {
        format!("not valid RON: {}", lower_first(&error.code.to_string()))
    };
    Problem::new(at..at, message)
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    text[line..].char_indices().nth(position.col - 1).map_or(text.len(), |(column, _)| line + column)
}

fn lower_first(sentence: &str) -> String {
    let mut characters = sentence.chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}
