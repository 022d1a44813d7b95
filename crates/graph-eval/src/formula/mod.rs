//! The text of a Formula node: WGSL's expressions, read into a list of terms and lowered to the IR.
//!
//! No part of the text reaches a shader. Terms refer to earlier ones by index, so only the parser recurses.

mod functions;
mod parse;
mod terms;
mod tokens;
mod words;

use std::ops::Range;

pub(crate) use self::terms::Variable;
use self::terms::{Operation, Term};
pub use self::words::{Word, WordKind, pieces, words};
use crate::ir::{Builder, Expr};

/// A formula as it was typed, whether or not it is valid.
#[derive(Debug)]
pub struct Formula {
    text: String,
    /// The last is the result, and depends on all the others.
    terms: Result<Vec<Term>, Fault>,
}

/// What is wrong with a formula, and at which bytes of its text.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The bytes.
    pub span: Range<usize>,
    /// What is wrong there.
    pub message: String,
}

impl Fault {
    fn new(span: &Range<usize>, message: impl Into<String>) -> Self {
        Self { span: span.clone(), message: message.into() }
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Formula {
    pub(crate) fn new(text: &str) -> Self {
        Self { text: text.to_owned(), terms: parse::parse(text) }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    fn terms(&self) -> &[Term] {
        self.terms.as_deref().unwrap_or_default()
    }

    /// Whether the result depends on a variable.
    pub(crate) fn reads(&self, variable: Variable) -> bool {
        self.terms().iter().any(|term| term.is(variable))
    }

    /// Whether the result depends on the position's x, y or z.
    pub(crate) fn reads_axis(&self, axis: usize) -> bool {
        let terms = self.terms();
        let reads = |term: &Term| {
            let picks_axis = match &term.operation {
                Operation::Swizzle(picks) => picks.contains(&(axis as u8)),
                _ => true,
            };
            picks_axis && term.operands.iter().any(|&operand| terms[operand].is(Variable::Position))
        };
        terms.iter().any(reads) || terms.last().is_some_and(|result| result.is(Variable::Position))
    }

    /// How many components the result has, given those of each variable.
    pub(crate) fn width(&self, of_variable: impl Fn(Variable) -> usize) -> Result<usize, Fault> {
        let mut widths: Vec<usize> = Vec::new();
        for term in self.terms.as_ref().map_err(Fault::clone)? {
            let operands: Vec<usize> = term.operands.iter().map(|&operand| widths[operand]).collect();
            let width = term.operation.width(&operands, &of_variable).map_err(|reason| {
                Fault::new(&term.span, format!("`{}` {reason}", &self.text[term.span.clone()]))
            })?;
            widths.push(width);
        }
        Ok(widths[widths.len() - 1])
    }

    /// `None` if it has a fault.
    pub(crate) fn lower<'b>(
        &self,
        builder: &'b Builder,
        variable: impl Fn(Variable) -> Expr<'b>,
    ) -> Option<Expr<'b>> {
        self.width(|name| variable(name).width()).ok()?;
        let mut values: Vec<Expr> = Vec::new();
        for term in self.terms() {
            let operands: Vec<Expr> = term.operands.iter().map(|&operand| values[operand]).collect();
            let value = term.operation.lower(builder, &operands, &variable);
            values.push(term.name.as_ref().map_or(value, |name| value.named(name)));
        }
        values.pop()
    }
}
