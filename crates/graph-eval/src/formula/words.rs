//! The words of the language, for colouring and completing a formula.

use std::ops::Range;

use super::Variable;
use super::functions::FUNCTIONS;
use super::tokens::tokens;

/// What a piece of a formula is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    /// `let`.
    Keyword,
    /// A function, or a kind of vector.
    Function,
    /// An input, `position` or `time`.
    Input,
    /// A number.
    Number,
    /// A sign, a swizzle, or a name that the formula gives.
    Other,
}

/// A word that every formula knows.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    /// As it is typed.
    pub name: &'static str,
    /// What it is.
    pub kind: WordKind,
    /// What a function takes, as in `a, b`.
    pub operands: &'static str,
}

/// The inputs first, and then the functions.
pub fn words() -> impl Iterator<Item = Word> {
    let word = |kind, name, operands| Word { name, kind, operands };
    let vectors = [("vec2", "x, y"), ("vec3", "x, y, z"), ("vec4", "x, y, z, w")];
    let functions = FUNCTIONS.iter().map(|function| (function.name, function.operands)).chain(vectors);
    (Variable::ALL.into_iter().map(move |variable| word(WordKind::Input, variable.name(), "")))
        .chain([word(WordKind::Keyword, "let", "")])
        .chain(functions.map(move |(name, operands)| word(WordKind::Function, name, operands)))
}

/// The bytes of each word, number and sign. What lies between them is spaces and comments.
pub fn pieces(text: &str) -> Vec<(Range<usize>, WordKind)> {
    // An open comment runs to the end.
    let all = tokens(text).or_else(|fault| tokens(&text[..fault.span.start])).unwrap_or_default();
    let mut before = "";
    let piece = all.into_iter().map(|token| {
        let is_swizzle = std::mem::replace(&mut before, token.text) == ".";
        let known = words().find(|word| !is_swizzle && word.name.eq_ignore_ascii_case(token.text));
        let otherwise = if token.is_number() { WordKind::Number } else { WordKind::Other };
        (token.span, known.map_or(otherwise, |word| word.kind))
    });
    piece.collect()
}
