//! Names the usual slips of a word processor, a web page or another locale.

use ron::error::{Position, SpannedError};

use super::tokens::span_of;
use crate::{Problem, color, limits};

pub const DECIMAL_COMMA: &str = "a decimal comma is not understood: write numbers with a point, as in 4.5";
pub(crate) const BACKSLASH: &str =
    "in quotes a backslash starts an escape: write a path with forward slashes, as in \"parts/rock.ron\"";

/// The numbers that `items` of `text` may have been meant as, if its commas are spaced as in `(4,5, 2,5)`.
/// Fewer than `fewest` of them make no sense there, and so leave no doubt.
pub(super) fn numbers_with_decimal_commas(text: &str, items: &[&str], fewest: usize) -> Option<Vec<String>> {
    const MOST_COMPONENTS: usize = 4;
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_tight = |left: &&str, right: &&str| span_of(text, left).end + 1 == span_of(text, right).start;
    let groups = || items.chunk_by(is_tight);
    if groups().count() == items.len() || !(fewest..=MOST_COMPONENTS).contains(&groups().count()) {
        return None;
    }
    let number = |group: &[&str]| match *group {
        [alone] => Some(alone.to_owned()),
        [whole, fraction] if is_digits(whole.trim_start_matches(['-', '+'])) && is_digits(fraction) => {
            Some(format!("{whole}.{fraction}"))
        }
        // A tight comma that cannot be a decimal one shows that the spacing is only careless.
        _ => None,
    };
    // `(1,0, 0)` is the same vector either way, since a short one is padded with 0.
    let only_zeros_move = items.len() <= MOST_COMPONENTS
        && groups().skip_while(|group| group.len() == 1).flatten().skip(1).all(|item| *item == "0");
    groups().map(number).collect::<Option<_>>().filter(|_| !only_zeros_move)
}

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
        format!(
            "brackets are nested past the limit of depth, which follows from the limit of {} nested subgraphs",
            limits::SUBGRAPH_DEPTH
        )
    } else if matches!(error.code, ron::Error::InvalidEscape(_)) {
        BACKSLASH.to_owned()
    } else if is_decimal_comma {
        DECIMAL_COMMA.to_owned()
    } else if is_hex_code(word_at(text, at)) && error.code != ron::Error::ExpectedStringEnd {
        "a colour's hex code goes in quotes, as in \"#ff8000\"".to_owned()
    } else if let Some(stray) = stray_character(rest_of_line) {
        stray.to_owned()
    } else if after.trim().is_empty() || error.code == ron::Error::ExpectedStringEnd {
        format!("the file ends too early: {}", lower_first(&error.code.to_string()))
    } else {
        format!("not valid RON: {}", lower_first(&error.code.to_string()))
    };
    Problem::new(at..at, message)
}

fn word_at(text: &str, at: usize) -> &str {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '#';
    let start = text[..at].trim_end_matches(is_in_word).len();
    &text[start..text.len() - text[at..].trim_start_matches(is_in_word).len()]
}

fn is_hex_code(word: &str) -> bool {
    color::from_long_hex(word).is_some() || (word.starts_with('#') && color::from_hex(word).is_some())
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    text[line..].char_indices().nth(position.col - 1).map_or(text.len(), |(column, _)| line + column)
}

fn lower_first(sentence: &str) -> String {
    let mut characters = sentence.chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}
