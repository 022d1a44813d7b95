//! From a formula's text to its terms.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use super::Fault;
use super::functions::{FUNCTIONS, Function, OPERATORS, PREFIXES};
use super::terms::{Operation, Term, Variable};
use super::tokens::{Token, tokens};
use crate::error::suggestion;
use crate::limits;

const CONSTANTS: [(&str, f32); 4] = [("pi", PI), ("tau", TAU), ("true", 1.0), ("false", 0.0)];
const VECTORS: [(&str, usize); 6] =
    [("vec2", 2), ("vec3", 3), ("vec4", 4), ("vec2f", 2), ("vec3f", 3), ("vec4f", 4)];

/// What other shading languages and calculators have, and what to write for it.
const FOREIGN: [(&str, &str); 19] = [
    ("lerp", "`mix`"),
    ("frac", "`fract`"),
    ("mod", "`a % b`"),
    ("fmod", "`a % b`"),
    ("i32", "`trunc`"),
    ("u32", "`trunc`"),
    ("int", "`trunc`"),
    ("ln", "`log`"),
    ("float2", "`vec2`"),
    ("float3", "`vec3`"),
    ("float4", "`vec4`"),
    ("float", "`let`"),
    ("var", "`let`"),
    ("uv", "`position.xy`"),
    ("x", "`position.x`"),
    ("y", "`position.y`"),
    ("^", "`pow(a, b)`"),
    ("**", "`pow(a, b)`"),
    ("?", "`select(otherwise, then, test)`"),
];

/// Which are picked from a vector, and where that is written.
type Components = (Vec<u8>, Range<usize>);

/// The index of a term.
type Parsed = Result<usize, Fault>;

pub(super) fn parse(text: &str) -> Result<Vec<Term>, Fault> {
    let too_long = |reason| Fault::new(&(0..0), format!("the formula {reason}"));
    limits::check_length(text, limits::FORMULA_CHARACTERS).map_err(too_long)?;
    let mut parser =
        Parser { tokens: tokens(text)?, next: 0, depth: 0, terms: Vec::new(), names: Vec::new() };
    while parser.take("let") || parser.take("const") {
        parser.definition()?;
    }
    parser.take("return");
    let result = parser.expression()?;
    parser.take(";");
    match parser.take("") {
        true => Ok(needed_for(result, parser.terms)),
        false => Err(parser.expected("an operator or the end")),
    }
}

/// Without the terms of a `let` that nothing reads, so that those are no reason for a seam.
fn needed_for(result: usize, terms: Vec<Term>) -> Vec<Term> {
    let mut is_needed = vec![false; terms.len()];
    is_needed[result] = true;
    for (index, term) in terms.iter().enumerate().rev() {
        if is_needed[index] {
            term.operands.iter().for_each(|&operand| is_needed[operand] = true);
        }
    }
    let (mut kept, mut places) = (Vec::new(), Vec::new());
    for (mut term, is_needed) in terms.into_iter().zip(is_needed) {
        places.push(kept.len());
        term.operands.iter_mut().for_each(|operand| *operand = places[*operand]);
        kept.extend(is_needed.then_some(term));
    }
    kept
}

struct Parser<'t> {
    tokens: Vec<Token<'t>>,
    next: usize,
    depth: usize,
    terms: Vec<Term>,
    /// Each `let` so far, with its term.
    names: Vec<(&'t str, usize)>,
}

impl<'t> Parser<'t> {
    fn peek(&self) -> &Token<'t> {
        &self.tokens[self.next]
    }

    /// It stays at the end once it is there.
    fn advance(&mut self) -> Token<'t> {
        let token = self.peek().clone();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        token
    }

    fn take(&mut self, text: &str) -> bool {
        self.peek().text.eq_ignore_ascii_case(text).then(|| self.advance()).is_some()
    }

    fn expect(&mut self, text: &str) -> Result<(), Fault> {
        if self.take(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn word(&mut self, wanted: &str) -> Result<Token<'t>, Fault> {
        if self.peek().is_word() { Ok(self.advance()) } else { Err(self.expected(wanted)) }
    }

    fn expected(&self, wanted: &str) -> Fault {
        let Token { text, span } = self.peek();
        let found = if text.is_empty() { "the end".to_owned() } else { format!("`{}`", text.escape_debug()) };
        Fault::new(span, format!("expected {wanted}, and found {found}{}", hint(text, [])))
    }

    fn add(&mut self, operation: Operation, operands: Vec<usize>, span: Range<usize>) -> usize {
        self.terms.push(Term { operation, operands, span, name: None });
        self.terms.len() - 1
    }

    /// What follows `let`.
    fn definition(&mut self) -> Result<(), Fault> {
        let name = self.word("a name")?.text;
        if self.take(":") {
            self.word("a type")?;
            self.skip_component_type()?;
        }
        self.expect("=")?;
        let value = self.expression()?;
        self.terms[value].name = Some(name.to_owned());
        self.names.push((name, value));
        self.expect(";")
    }

    /// The `<f32>` of `vec3<f32>`.
    fn skip_component_type(&mut self) -> Result<(), Fault> {
        if self.take("<") { self.expect("f32").and_then(|()| self.expect(">")) } else { Ok(()) }
    }

    fn expression(&mut self) -> Parsed {
        self.chain(0)
    }

    /// Operands joined by the operators of one level, from left to right.
    fn chain(&mut self, level: usize) -> Parsed {
        let Some(operators) = OPERATORS.get(level) else { return self.nested(Self::prefixed) };
        let mut left = self.chain(level + 1)?;
        while let Some(operator) = named(operators, self.peek().text) {
            let (span, right) = (self.advance().span, self.chain(level + 1)?);
            left = self.add(Operation::Call(operator), vec![left, right], span);
        }
        Ok(left)
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth > limits::FORMULA_DEPTH {
            let message = format!("past the limit of {} nested brackets and signs", limits::FORMULA_DEPTH);
            return Err(Fault::new(&self.peek().span, message));
        }
        self.depth += 1;
        let term = parse(self);
        self.depth -= 1;
        term
    }

    fn prefixed(&mut self) -> Parsed {
        if let Some(prefix) = named(PREFIXES, self.peek().text) {
            let (span, operand) = (self.advance().span, self.nested(Self::prefixed)?);
            return Ok(self.add(Operation::Call(prefix), vec![operand], span));
        }
        let mut value = self.operand()?;
        while let Some((picks, span)) = self.components()? {
            value = self.add(Operation::Swizzle(picks), vec![value], span);
        }
        Ok(value)
    }

    /// Those that `.xy` or `[0]` picks, if one follows.
    fn components(&mut self) -> Result<Option<Components>, Fault> {
        if self.take("[") {
            let index = ["0", "1", "2", "3"].iter().position(|&index| index == self.peek().text);
            let index = index.ok_or_else(|| self.expected("an index from 0 to 3"))?;
            let span = self.advance().span;
            return self.expect("]").map(|()| Some((vec![index as u8], span)));
        }
        if !self.take(".") {
            return Ok(None);
        }
        let Token { text, span } = self.word("components such as `xy`")?;
        let pick = |letter: char| "xyzwrgba".find(letter.to_ascii_lowercase()).map(|at| at as u8 % 4);
        match text.chars().map(pick).collect::<Option<Vec<u8>>>() {
            Some(picks) if picks.len() <= 4 => Ok(Some((picks, span))),
            _ => Err(Fault::new(&span, format!("`{text}` must be up to four of x, y, z, w or r, g, b, a"))),
        }
    }

    fn operand(&mut self) -> Parsed {
        if self.take("(") {
            let value = self.expression()?;
            return self.expect(")").map(|()| value);
        }
        if self.peek().is_number() {
            let token = self.advance();
            return Ok(self.add(Operation::Number(token.number()?), Vec::new(), token.span));
        }
        let word = self.word("a value")?;
        if let Some(&(_, width)) = VECTORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.text)) {
            self.skip_component_type()?;
            let operands = self.arguments()?;
            return Ok(self.add(Operation::Vector(width), operands, word.span));
        }
        if self.peek().text == "(" { self.call(word) } else { self.name(word) }
    }

    fn arguments(&mut self) -> Result<Vec<usize>, Fault> {
        self.expect("(")?;
        let mut arguments = Vec::new();
        while !self.take(")") {
            arguments.push(self.expression()?);
            if !self.take(",") && self.peek().text != ")" {
                return Err(self.expected("`,` or `)`"));
            }
        }
        Ok(arguments)
    }

    fn call(&mut self, Token { text, span }: Token) -> Parsed {
        let Some(function) = named(FUNCTIONS, text) else {
            let known = FUNCTIONS.iter().map(|function| function.name).chain(VECTORS.map(|(name, _)| name));
            return Err(Fault::new(&span, format!("there is no function `{text}`{}", hint(text, known))));
        };
        let operands = self.arguments()?;
        if operands.len() != function.arity {
            let (wanted, given) = (function.arity, operands.len());
            let plural = if wanted == 1 { "" } else { "s" };
            return Err(Fault::new(&span, format!("`{text}` takes {wanted} value{plural}, not {given}")));
        }
        Ok(self.add(Operation::Call(function), operands, span))
    }

    /// A name in its own letter case comes first, and a later `let` hides all before it.
    fn name(&mut self, Token { text, span }: Token) -> Parsed {
        for is_same in [<str as PartialEq>::eq, str::eq_ignore_ascii_case] {
            if let Some(&(_, term)) = self.names.iter().rfind(|(name, _)| is_same(name, text)) {
                return Ok(term);
            }
            let variable = Variable::ALL.into_iter().find(|variable| is_same(variable.name(), text));
            let constant = CONSTANTS.into_iter().find(|(name, _)| is_same(name, text));
            let constant = constant.map(|(_, number)| Operation::Number(number));
            if let Some(operation) = variable.map(Operation::Variable).or(constant) {
                return Ok(self.add(operation, Vec::new(), span));
            }
        }
        if named(FUNCTIONS, text).is_some() {
            return Err(Fault::new(&span, format!("`{text}` is a function, and needs brackets")));
        }
        let known = self.names.iter().map(|&(name, _)| name).chain(Variable::ALL.map(Variable::name));
        Err(Fault::new(&span, format!("nothing is called `{text}`{}", hint(text, known))))
    }
}

fn named(functions: &'static [Function], name: &str) -> Option<&'static Function> {
    functions.iter().find(|function| function.name.eq_ignore_ascii_case(name))
}

/// The end of a message about something that is not known.
fn hint<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match FOREIGN.iter().find(|(name, _)| name.eq_ignore_ascii_case(unknown)) {
        Some((_, ours)) => format!("; did you mean {ours}?"),
        None => suggestion(unknown, known),
    }
}
