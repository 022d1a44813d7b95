//! WGSL expressions, with no more brackets than keep the IR's order of operations.

use std::fmt;

use crate::ir::{Bits, Primitive, Ty};

/// Loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Unary,
    Atom,
}

#[derive(Clone)]
pub(super) struct Expression {
    text: String,
    binding: Binding,
    pub(super) ty: Ty,
}

impl fmt::Display for Expression {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

pub(in crate::shader) fn type_name(ty: Ty) -> &'static str {
    match ty {
        Ty::Uint => "u32",
        Ty::Float(width) => ["f32", "vec2f", "vec3f", "vec4f"][width - 1],
    }
}

fn float(bits: u32) -> String {
    // The shortest digits of the largest float lie just past it, which Tint refuses.
    format!("{:?}", f32::from_bits(bits) + 0.0).replace("3.4028235e38", "3.4028234e38")
}

impl Expression {
    pub(super) fn atom(text: String, ty: Ty) -> Self {
        Self { text, binding: Binding::Atom, ty }
    }

    pub(super) fn constant(bits: Bits, ty: Ty) -> Self {
        match ty {
            Ty::Uint if bits[0] > 0xffff => Self::atom(format!("{:#x}u", bits[0]), ty),
            Ty::Uint => Self::atom(format!("{}u", bits[0]), ty),
            Ty::Float(1) => {
                let text = float(bits[0]);
                Self { binding: if text.starts_with('-') { Binding::Unary } else { Binding::Atom }, text, ty }
            }
            Ty::Float(width) => {
                let shown =
                    if bits[..width].iter().all(|&component| component == bits[0]) { 1 } else { width };
                Self::call(type_name(ty), bits[..shown].iter().copied().map(float), ty)
            }
        }
    }

    pub(super) fn call(function: &str, arguments: impl IntoIterator<Item = impl ToString>, ty: Ty) -> Self {
        let arguments: Vec<String> = arguments.into_iter().map(|argument| argument.to_string()).collect();
        Self::atom(format!("{function}({})", arguments.join(", ")), ty)
    }

    pub(super) fn swizzle(&self, picks: &[u8]) -> Self {
        let ty = Ty::Float(picks.len());
        if self.ty.width() == 1 {
            return self.widened(ty);
        }
        let letters: String = picks.iter().map(|&pick| ['x', 'y', 'z', 'w'][usize::from(pick)]).collect();
        Self::atom(format!("{}.{letters}", self.within(Binding::Atom)), ty)
    }

    /// Every primitive but `MixSeed`, which is a library function.
    pub(super) fn primitive(primitive: Primitive, operands: &[&Self], ty: Ty) -> Self {
        let builtin = |name| Self::call(name, operands.iter().map(|operand| operand.widened(ty)), ty);
        match (primitive, operands) {
            (Primitive::Add | Primitive::AddUint, [a, b]) => a.plus(b, ty),
            (Primitive::Subtract, [a, b]) => a.binary('-', b, Binding::Sum, ty),
            (Primitive::Multiply | Primitive::MultiplyUint, [a, b]) => a.times(b, ty),
            (Primitive::Divide, [a, b]) => a.binary('/', b, Binding::Product, ty),
            (Primitive::MultiplyAdd | Primitive::AddLayer, [a, b, c]) => a.times(b, ty).plus(c, ty),
            (Primitive::Negate, [a]) => {
                Self { text: format!("-{}", a.within(Binding::Atom)), binding: Binding::Unary, ty }
            }
            (Primitive::Mix, [a, b, weight]) => {
                Self::call("mix", [&a.widened(ty), &b.widened(ty), *weight], ty)
            }
            (Primitive::IfLess | Primitive::IfEqual, [a, b, then, otherwise]) => {
                let compared = Ty::Float(a.ty.width().max(b.ty.width()));
                let relation = if primitive == Primitive::IfLess { "<" } else { "==" };
                let condition = Self::atom(
                    format!("{} {relation} {}", a.widened(compared), b.widened(compared)),
                    compared,
                );
                Self::call("select", [otherwise.widened(ty), then.widened(ty), condition], ty)
            }
            (Primitive::UintToFloat | Primitive::FloatToUint, _) => builtin(type_name(ty)),
            // The rest are named as in WGSL.
            _ => builtin(&format!("{primitive:?}").to_lowercase()),
        }
    }

    pub(super) fn times(&self, other: &Self, ty: Ty) -> Self {
        self.binary('*', other, Binding::Product, ty)
    }

    fn plus(&self, other: &Self, ty: Ty) -> Self {
        match other.text.strip_prefix('-').filter(|_| other.binding == Binding::Unary) {
            Some(magnitude) => {
                self.binary('-', &Self::atom(magnitude.to_owned(), other.ty), Binding::Sum, ty)
            }
            None => self.binary('+', other, Binding::Sum, ty),
        }
    }

    fn binary(&self, operator: char, other: &Self, binding: Binding, ty: Ty) -> Self {
        let tighter = if binding == Binding::Sum { Binding::Product } else { Binding::Unary };
        Self { text: format!("{} {operator} {}", self.within(binding), other.within(tighter)), binding, ty }
    }

    fn widened(&self, ty: Ty) -> Self {
        if self.ty.width() == ty.width() { self.clone() } else { Self::call(type_name(ty), [self], ty) }
    }

    fn within(&self, binding: Binding) -> String {
        if self.binding < binding { format!("({self})") } else { self.text.clone() }
    }
}
