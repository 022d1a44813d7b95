//! WGSL's operators and functions, in radians, with the meanings that the Math node gives to undefined maths.
//!
//! A comparison gives 1 or 0, and any number but 0 counts as true.

use crate::ir::Expr;

const DEGREES: f32 = 180.0 / std::f32::consts::PI;
const RADIANS: f32 = std::f32::consts::PI / 180.0;
/// From here on, tanh is 1 to the last bit.
const FLAT_TANH: f32 = 10.0;

#[derive(Debug)]
pub(super) struct Function {
    pub(super) name: &'static str,
    pub(super) arity: usize,
    /// Their names, as an editor shows them.
    pub(super) operands: &'static str,
    pub(super) shape: Shape,
    /// Its operands all have one width.
    pub(super) lower: for<'b> fn(&[Expr<'b>]) -> Expr<'b>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    /// The result is as wide as the operands.
    Same,
    /// The result is one number.
    Number,
    /// The operands and the result have three components.
    Solid,
}

macro_rules! functions {
    ($($name:literal($($operand:ident),+) $(-> $shape:ident)? => $value:expr;)+) => {
        &[$(Function {
            name: $name,
            arity: [$(stringify!($operand)),+].len(),
            operands: stringify!($($operand),+),
            shape: [$(Shape::$shape,)? Shape::Same][0],
            lower: |operands| {
                let &[$($operand),+] = operands else { unreachable!("the parser has counted them") };
                $value
            },
        }),+]
    };
}

pub(super) const PREFIXES: &[Function] = functions! {
    "-"(x) => -x;
    "+"(x) => x;
    "!"(x) => x.if_equal(0.0, 1.0, 0.0);
};

/// Those that bind least come first.
pub(super) const OPERATORS: [&[Function]; 5] = [
    functions! {
        "||"(a, b) => truth(a).max(truth(b));
        "|"(a, b) => truth(a).max(truth(b));
    },
    functions! {
        "&&"(a, b) => truth(a).min(truth(b));
        "&"(a, b) => truth(a).min(truth(b));
    },
    functions! {
        "<"(a, b) => a.if_less(b, 1.0, 0.0);
        ">"(a, b) => b.if_less(a, 1.0, 0.0);
        "<="(a, b) => b.step(a);
        ">="(a, b) => a.step(b);
        "=="(a, b) => a.if_equal(b, 1.0, 0.0);
        "!="(a, b) => a.if_equal(b, 0.0, 1.0);
    },
    functions! {
        "+"(a, b) => a + b;
        "-"(a, b) => a - b;
    },
    functions! {
        "*"(a, b) => a * b;
        "/"(a, b) => a.divide(b);
        "%"(a, b) => a.modulo(b);
    },
];

pub(super) const FUNCTIONS: &[Function] = functions! {
    "abs"(x) => x.abs();
    "acos"(x) => x.acos() * RADIANS;
    "acosh"(x) => (x.max(1.0) + x.max(1.0).mul_add(x.max(1.0), -1.0).sqrt()).ln();
    "all"(x) -> Number => truth(x).fold(Expr::min);
    "any"(x) -> Number => truth(x).fold(Expr::max);
    "asin"(x) => x.asin() * RADIANS;
    "asinh"(x) => x.sign() * (x.abs() + x.mul_add(x, 1.0).sqrt()).ln();
    "atan"(x) => x.atan2(1.0) * RADIANS;
    "atan2"(y, x) => y.atan2(x) * RADIANS;
    "atanh"(x) => (1.0 + x).divide(1.0 - x).ln() * 0.5;
    "ceil"(x) => x.ceil();
    "clamp"(x, low, high) => x.max(low).min(high);
    "cos"(x) => (x * DEGREES).cos();
    "cosh"(x) => (x.exp() + (-x).exp()) * 0.5;
    "cross"(a, b) -> Solid => a.cross(b);
    "degrees"(x) => x * DEGREES;
    "distance"(a, b) -> Number => (a - b).length();
    "dot"(a, b) -> Number => a.dot(b);
    "exp"(x) => x.exp();
    "exp2"(x) => x.exp2();
    "f32"(x) => x;
    "faceForward"(normal, ray, reference) => ray.dot(reference).if_less(0.0, normal, -normal);
    "floor"(x) => x.floor();
    "fma"(a, b, c) => a.mul_add(b, c);
    "fract"(x) => x.fract();
    "inverseSqrt"(x) => x.sqrt().reciprocal();
    "length"(x) -> Number => x.length();
    "log"(x) => x.ln();
    "log2"(x) => x.log2();
    "max"(a, b) => a.max(b);
    "min"(a, b) => a.min(b);
    "mix"(a, b, factor) => a.mix(b, factor);
    "normalize"(x) => x.normalized();
    "pow"(base, exponent) => base.power(exponent);
    "radians"(x) => x * RADIANS;
    "reflect"(ray, normal) => normal.mul_add(ray.dot(normal) * -2.0, ray);
    "refract"(ray, normal, ratio) => refract(ray, normal, ratio);
    "round"(x) => x.round();
    "saturate"(x) => x.saturate();
    "select"(otherwise, then, test) => test.if_equal(0.0, otherwise, then);
    "sign"(x) => x.sign();
    "sin"(x) => (x * DEGREES).sin();
    "sinh"(x) => (x.exp() - (-x).exp()) * 0.5;
    "smoothstep"(from, to, x) => x.smoothstep(from, to);
    "sqrt"(x) => x.sqrt();
    "step"(edge, x) => x.step(edge);
    "tan"(x) => (x * DEGREES).tan();
    "tanh"(x) => ((x.clamp(-FLAT_TANH, FLAT_TANH) * 2.0).exp() + 1.0).reciprocal().mul_add(-2.0, 1.0);
    "trunc"(x) => x.sign() * x.abs().floor();
};

fn truth(x: Expr) -> Expr {
    x.if_equal(0.0, 0.0, 1.0)
}

fn refract<'b>(ray: Expr<'b>, normal: Expr<'b>, ratio: Expr<'b>) -> Expr<'b> {
    let cosine = ray.dot(normal);
    let square = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    square.if_less(0.0, 0.0, ray * ratio - normal * ratio.mul_add(cosine, square.sqrt()))
}
