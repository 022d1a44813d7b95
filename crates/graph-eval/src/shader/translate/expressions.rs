//! Operators, names and calls. What is valid WGSL groups the same way in C, so brackets stay as they are.

use super::term::{Form, Kind, Term, Ty};
use super::tokens::Tokens;
use super::{Language, Translated, Translator};

/// Binary operators, loosest first.
const LEVELS: [&[&str]; 6] = [
    &["&&", "||"],
    &["&", "|", "^"],
    &["<", "<=", ">", ">=", "==", "!="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

impl Translator {
    pub(super) fn expression(&mut self, tokens: &mut Tokens) -> Translated<Term> {
        self.operation(tokens, 0)
    }

    fn operation(&mut self, tokens: &mut Tokens, loosest: usize) -> Translated<Term> {
        let mut left = self.unary(tokens)?;
        while let Some(level) = (loosest..LEVELS.len()).find(|&level| LEVELS[level].contains(&tokens.peek()))
        {
            let (spacing, operator) = (tokens.spacing(), tokens.take());
            let right = self.operation(tokens, level + 1)?;
            left = self.binary(left, spacing, operator, right);
        }
        Ok(left)
    }

    fn binary(&self, left: Term, spacing: &str, operator: &str, right: Term) -> Term {
        let left = left.used_as(right.ty.kind);
        let mut right = right.used_as(left.ty.kind);
        let mut ty = Ty { kind: left.ty.kind, width: left.ty.width.max(right.ty.width) };
        if let Some(function) = vector_comparison(operator) {
            ty.kind = Kind::Bool;
            match self.language {
                Language::Glsl if ty.width > 1 => return Term::call(function, [&left, &right], ty),
                Language::Glsl => {}
                Language::Hlsl => right = right.narrowed().clone(),
            }
        }
        // With both sides signed, no HLSL compiler can take the shift for an unsigned one.
        if ty.kind == Kind::Int && right.form == Form::Literal {
            right.text = right.text.trim_end_matches('u').to_owned();
        }
        let [left, right] = [left, right].map(|side| side.within(Form::Binary));
        Term::new(format!("{left}{spacing}{operator} {right}"), Form::Binary, ty)
    }

    fn unary(&mut self, tokens: &mut Tokens) -> Translated<Term> {
        if !["-", "!", "~"].contains(&tokens.peek()) {
            return self.postfix(tokens);
        }
        let (operator, operand) = (tokens.take(), self.unary(tokens)?);
        let form = if operand.form == Form::Literal { Form::Literal } else { Form::Unary };
        Ok(Term::new(format!("{operator}{}", operand.within(Form::Atom)), form, operand.ty))
    }

    fn postfix(&mut self, tokens: &mut Tokens) -> Translated<Term> {
        let mut term = self.primary(tokens)?;
        loop {
            let (suffix, ty) = if tokens.eat("[") {
                let row = self.expression(tokens)?;
                tokens.expect("]")?;
                (format!("[{row}]"), term.ty)
            } else if tokens.eat(".") {
                let member = tokens.take();
                match term.ty.kind {
                    Kind::Struct(index) => {
                        let ty = self.structs[index]
                            .1
                            .get(member)
                            .ok_or_else(|| tokens.fault("unknown member"))?;
                        (format!(".{}", self.member(member)), *ty)
                    }
                    kind => (format!(".{member}"), Ty { kind, width: member.len() }),
                }
            } else {
                return Ok(term);
            };
            term = Term::new(term.within(Form::Atom) + &suffix, Form::Atom, ty);
        }
    }

    fn primary(&mut self, tokens: &mut Tokens) -> Translated<Term> {
        let token = tokens.take();
        if token.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(Term::literal(token));
        }
        if token == "(" {
            let inner = self.expression(tokens)?;
            tokens.expect(")")?;
            return Ok(match inner.form {
                Form::Atom => inner,
                _ => Term::new(format!("({inner})"), Form::Atom, inner.ty),
            });
        }
        if token == "bitcast" {
            ["<", "u32", ">"].into_iter().try_for_each(|token| tokens.expect(token))?;
        }
        if tokens.peek() == "(" {
            let arguments = self.arguments(tokens)?;
            return self
                .call(token, arguments)
                .ok_or_else(|| tokens.fault(&format!("unknown call of `{token}`")));
        }
        let ty = self.variables.get(token).or(self.tables.get(token));
        let ty = *ty.ok_or_else(|| tokens.fault(&format!("unknown name `{token}`")))?;
        Ok(Term::new(self.variable(token), Form::Atom, ty))
    }

    pub(super) fn arguments(&mut self, tokens: &mut Tokens) -> Translated<Vec<Term>> {
        tokens.expect("(")?;
        let mut arguments = Vec::new();
        while !tokens.eat(")") {
            arguments.push(self.expression(tokens)?);
            tokens.eat(",");
        }
        Ok(arguments)
    }
}

/// The function that GLSL compares vectors with, if this operator is a comparison.
fn vector_comparison(operator: &str) -> Option<&'static str> {
    Some(match operator {
        "<" => "lessThan",
        "<=" => "lessThanEqual",
        ">" => "greaterThan",
        ">=" => "greaterThanEqual",
        "==" => "equal",
        "!=" => "notEqual",
        _ => return None,
    })
}
