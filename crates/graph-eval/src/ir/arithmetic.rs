//! The meaning of each primitive. The CPU runs this code, and constants are folded by it.

use std::f32::consts::FRAC_1_SQRT_2;

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*, u32x16};
use noise_core::internal::{Fused, at_least, at_most, mix_seeds};

use super::Primitive;

/// (2^f - 1) / f for f within a half of 0, lowest power first.
const EXP2: [f32; 6] =
    [std::f32::consts::LN_2, 0.240_226_5, 0.055_503_57, 0.009_618_083, 0.001_339_086_3, 0.000_154_531_63];
/// log2((1 + s) / (1 - s)) / s in s², for s up to 0.172.
const LOG2: [f32; 4] = [2.885_39, 0.961_798_85, 0.576_713_6, 0.431_760_73];
const MANTISSA_BITS: u32 = 23;

/// What stands in for NaN and infinity in a result.
#[inline(always)]
pub(crate) fn finite(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) }
}

/// Defines a function of vectors for each primitive, and `with_meaning!`.
macro_rules! meanings {
    ($($primitive:ident: $function:ident($($operand:ident),+) = $result:expr;)+) => {
        $(#[inline(always)]
        pub(crate) fn $function<S: Simd>($($operand: f32x16<S>),+) -> f32x16<S> {
            $result
        })+

        /// Calls the macro `each` with the primitive's meaning, as a closure of vectors.
        macro_rules! with_meaning {
            ($chosen:expr, $each:ident) => {
                match $chosen {
                    $(Primitive::$primitive => $each!(|$($operand),+| $crate::ir::arithmetic::$function($($operand),+)),)+
                }
            };
        }
        pub(crate) use with_meaning;
    };
}

meanings! {
    Add: add(a, b) = a + b;
    Subtract: subtract(a, b) = a - b;
    Multiply: multiply(a, b) = a * b;
    Divide: divide(a, b) = a / b;
    MultiplyAdd: multiply_add(a, b, c) = a.fused(b, c);
    AddLayer: add_layer(weight, layer, sum) = multiply_add(weight, layer, sum);
    Mix: mix(a, b, weight) = multiply_add(weight, b - a, a);
    Min: min(a, b) = at_most(a, b);
    Max: max(a, b) = at_least(a, b);
    Negate: negate(a) = -a;
    Abs: abs(a) = a.abs();
    Sign: sign(a) = if_less(like(a, 0.0), a, like(a, 1.0), if_less(a, like(a, 0.0), like(a, -1.0), like(a, 0.0)));
    Floor: floor(a) = a.floor();
    Fract: fract(a) = a - a.floor();
    Saturate: saturate(a) = min(max(a, like(a, 0.0)), like(a, 1.0));
    Sqrt: sqrt(a) = a.sqrt();
    Exp2: exp2(a) = exp2_by_polynomial(a.simd, a);
    Log2: log2(a) = log2_by_polynomial(a.simd, a);
    IfLess: if_less(a, b, then, otherwise) = a.simd_lt(b).select(then, otherwise);
    IfEqual: if_equal(a, b, then, otherwise) = a.simd_eq(b).select(then, otherwise);
    AddUint: add_uint(a, b) = f32x16::from_bits(a.to_bits() + b.to_bits());
    MultiplyUint: multiply_uint(a, b) = f32x16::from_bits(a.to_bits() * b.to_bits());
    MixSeed: mix_seed(a) = f32x16::from_bits(mix_seeds(a.to_bits()));
    FloatToUint: float_to_uint(a) = a.to_int::<i32x16<S>>().bitcast();
    UintToFloat: uint_to_float(a) = f32x16::float_from(a.bitcast::<u32x16<S>>());
}

/// A number in every lane, on the instruction set of `other`.
#[inline(always)]
fn like<S: Simd>(other: f32x16<S>, value: f32) -> f32x16<S> {
    f32x16::splat(other.simd, value)
}

/// A primitive of constants, as a constant.
///
/// WGSL has no literal for infinity or NaN, so those become what they would in a finished picture. A zero loses its
/// sign, so that folding agrees with a [`shortcut`](Primitive::shortcut), whichever of them comes first.
pub(crate) fn fold(primitive: Primitive, operands: [u32; 4]) -> u32 {
    let bits = evaluate(primitive, operands);
    if primitive.gives_uint() { bits } else { (finite(f32::from_bits(bits)) + 0.0).to_bits() }
}

/// A primitive on the bits of single values.
pub(crate) fn evaluate(primitive: Primitive, operands: [u32; 4]) -> u32 {
    dispatch!(Level::new(), simd => apply_once(simd, primitive, operands.map(f32::from_bits))).to_bits()
}

#[inline(always)]
pub(crate) fn apply_once<S: Simd>(simd: S, primitive: Primitive, operands: [f32; 4]) -> f32 {
    macro_rules! once {
        (|$($operand:ident),+| $result:expr) => {{
            let [$($operand,)+ ..] = operands;
            $(let $operand = f32x16::splat(simd, $operand);)+
            ($result)[0]
        }};
    }
    with_meaning!(primitive, once)
}

#[inline(always)]
fn polynomial<S: Simd, const N: usize>(simd: S, x: f32x16<S>, lowest_first: [f32; N]) -> f32x16<S> {
    let mut sum = f32x16::splat(simd, lowest_first[N - 1]);
    for &coefficient in lowest_first[..N - 1].iter().rev() {
        sum = sum.fused(x, coefficient);
    }
    sum
}

#[inline(always)]
fn exp2_by_polynomial<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    let x = at_most(at_least(x, f32x16::splat(simd, -126.0)), f32x16::splat(simd, 127.0));
    let whole = (x + 0.5).floor();
    let fraction = x - whole;
    let power_of_two: f32x16<S> = ((whole.to_int::<i32x16<S>>() + 127) << MANTISSA_BITS).bitcast();
    fraction.fused(polynomial(simd, fraction, EXP2), 1.0) * power_of_two
}

#[inline(always)]
fn log2_by_polynomial<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    // Splits x into 2^exponent times a mantissa between the roots of a half and of two.
    let bits: i32x16<S> = x.bitcast();
    let exponent = (bits - FRAC_1_SQRT_2.to_bits() as i32) >> MANTISSA_BITS;
    let mantissa: f32x16<S> = (bits - (exponent << MANTISSA_BITS)).bitcast();
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    s.fused(polynomial(simd, s * s, LOG2), f32x16::float_from(exponent))
}
