//! The steps of a formula, with the width and the value that each gives.

use std::ops::Range;

use super::functions::{Function, Shape};
use crate::ir::{Builder, Expr};

/// What a formula sees from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    /// The node's field of this name.
    Field(&'static str),
    Position,
    Time,
}

impl Variable {
    pub(crate) const ALL: [Self; 6] =
        [Self::Field("a"), Self::Field("b"), Self::Field("c"), Self::Field("d"), Self::Position, Self::Time];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Field(name) => name,
            Self::Position => "position",
            Self::Time => "time",
        }
    }
}

#[derive(Debug)]
pub(super) struct Term {
    pub(super) operation: Operation,
    /// Earlier terms.
    pub(super) operands: Vec<usize>,
    /// Of the word or sign that stands for the operation.
    pub(super) span: Range<usize>,
    /// What a `let` calls it.
    pub(super) name: Option<String>,
}

impl Term {
    pub(super) fn is(&self, variable: Variable) -> bool {
        matches!(self.operation, Operation::Variable(own) if own == variable)
    }
}

#[derive(Debug)]
pub(super) enum Operation {
    Number(f32),
    Variable(Variable),
    Swizzle(Vec<u8>),
    /// Of this width.
    Vector(usize),
    Call(&'static Function),
}

impl Operation {
    /// An error completes a sentence that starts with the operation.
    pub(super) fn width(
        &self,
        operands: &[usize],
        of_variable: impl Fn(Variable) -> usize,
    ) -> Result<usize, String> {
        match *self {
            Self::Number(_) => Ok(1),
            Self::Variable(variable) => Ok(of_variable(variable)),
            // As on a wire, one number serves as a vector.
            Self::Swizzle(ref picks) => match operands[0] {
                width if width == 1 || picks.iter().all(|&pick| usize::from(pick) < width) => Ok(picks.len()),
                width => Err(format!("is past the end of a vec{width}")),
            },
            Self::Vector(width) => match operands.iter().sum::<usize>() {
                given if given <= 1 || given == width => Ok(width),
                given => Err(format!("takes {width} components, and is given {given}")),
            },
            Self::Call(function) => {
                let widest = operands.iter().copied().max().unwrap_or(1);
                if let Some(other) = operands.iter().find(|&&width| width != 1 && width != widest) {
                    let hint = if (*other, widest) == (3, 4) {
                        "; a colour is a vec4, and its `.rgb` a vec3"
                    } else {
                        ""
                    };
                    return Err(format!("cannot take a vec{other} together with a vec{widest}{hint}"));
                }
                match function.shape {
                    Shape::Same => Ok(widest),
                    Shape::Number => Ok(1),
                    Shape::Solid if widest == 3 => Ok(3),
                    Shape::Solid => Err("takes only a vec3".to_owned()),
                }
            }
        }
    }

    /// The operands have passed [`width`](Self::width).
    pub(super) fn lower<'b>(
        &self,
        builder: &'b Builder,
        operands: &[Expr<'b>],
        variable: impl Fn(Variable) -> Expr<'b>,
    ) -> Expr<'b> {
        match *self {
            Self::Number(number) => builder.constant(&[number]),
            Self::Variable(name) => variable(name),
            Self::Swizzle(ref picks) if operands[0].width() == 1 => operands[0].widened(picks.len()),
            Self::Swizzle(ref picks) => operands[0].swizzle(picks),
            Self::Vector(width) if operands.is_empty() => builder.constant(&[0.0]).widened(width),
            Self::Vector(width) => builder.join(operands).widened(width),
            Self::Call(function) => {
                let widest = operands.iter().map(|operand| operand.width()).max().unwrap_or(1);
                (function.lower)(&Vec::from_iter(operands.iter().map(|operand| operand.widened(widest))))
            }
        }
    }
}
