//! The meaning of each primitive. The CPU runs this code, and constants are folded by it.

use std::f32::consts::FRAC_1_SQRT_2;

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*};
use noise_core::internal::{at_least, at_most};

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

/// Calls the macro `$each` with the primitive's meaning, as a closure of vectors.
macro_rules! with_meaning {
    ($simd:ident, $primitive:expr, $each:ident) => {{
        use fearless_simd::{f32x16, i32x16, u32x16};
        use noise_core::internal::{at_least, at_most, mix_seeds};
        use $crate::ir::arithmetic::{exp2, log2};

        let (zero, one) = (f32x16::splat($simd, 0.0), f32x16::splat($simd, 1.0));
        match $primitive {
            Primitive::Add => $each!(|a, b| a + b),
            Primitive::Subtract => $each!(|a, b| a - b),
            Primitive::Multiply => $each!(|a, b| a * b),
            Primitive::Divide => $each!(|a, b| a / b),
            Primitive::MultiplyAdd | Primitive::AddLayer => $each!(|a, b, c| a.mul_add_precise(b, c)),
            Primitive::Mix => $each!(|a, b, weight| weight.mul_add_precise(b - a, a)),
            Primitive::Min => $each!(|a, b| at_most(a, b)),
            Primitive::Max => $each!(|a, b| at_least(a, b)),
            Primitive::Negate => $each!(|a| -a),
            Primitive::Abs => $each!(|a| a.abs()),
            Primitive::Sign => $each!(|a| a.simd_gt(zero).select(one, a.simd_lt(zero).select(-one, zero))),
            Primitive::Floor => $each!(|a| a.floor()),
            Primitive::Fract => $each!(|a| a - a.floor()),
            Primitive::Saturate => $each!(|a| at_most(at_least(a, zero), one)),
            Primitive::Sqrt => $each!(|a| a.sqrt()),
            Primitive::Exp2 => $each!(|a| exp2($simd, a)),
            Primitive::Log2 => $each!(|a| log2($simd, a)),
            Primitive::IfLess => $each!(|a, b, then, otherwise| a.simd_lt(b).select(then, otherwise)),
            Primitive::IfEqual => $each!(|a, b, then, otherwise| a.simd_eq(b).select(then, otherwise)),
            Primitive::AddUint => $each!(|a, b| f32x16::from_bits(a.to_bits() + b.to_bits())),
            Primitive::MultiplyUint => $each!(|a, b| f32x16::from_bits(a.to_bits() * b.to_bits())),
            Primitive::MixSeed => $each!(|a| f32x16::from_bits(mix_seeds(a.to_bits()))),
            Primitive::FloatToUint => $each!(|a| a.to_int::<i32x16<S>>().bitcast::<f32x16<S>>()),
            Primitive::UintToFloat => $each!(|a| f32x16::float_from(a.bitcast::<u32x16<S>>())),
        }
    }};
}
pub(crate) use with_meaning;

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
    let [a, b, c, d] = operands;
    let splats =
        [f32x16::splat(simd, a), f32x16::splat(simd, b), f32x16::splat(simd, c), f32x16::splat(simd, d)];
    apply_lanes(simd, primitive, splats)[0]
}

#[inline(always)]
pub(crate) fn apply_lanes<S: Simd>(simd: S, primitive: Primitive, operands: [f32x16<S>; 4]) -> f32x16<S> {
    macro_rules! once {
        (|$($operand:ident),+| $result:expr) => {{
            let [$($operand,)+ ..] = operands;
            $result
        }};
    }
    with_meaning!(simd, primitive, once)
}

#[inline(always)]
fn polynomial<S: Simd, const N: usize>(simd: S, x: f32x16<S>, lowest_first: [f32; N]) -> f32x16<S> {
    let mut sum = f32x16::splat(simd, lowest_first[N - 1]);
    for &coefficient in lowest_first[..N - 1].iter().rev() {
        sum = sum.mul_add_precise(x, coefficient);
    }
    sum
}

#[inline(always)]
pub(crate) fn exp2<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    let x = at_most(at_least(x, f32x16::splat(simd, -126.0)), f32x16::splat(simd, 127.0));
    let whole = (x + 0.5).floor();
    let fraction = x - whole;
    let power_of_two: f32x16<S> = ((whole.to_int::<i32x16<S>>() + 127) << MANTISSA_BITS).bitcast();
    fraction.mul_add_precise(polynomial(simd, fraction, EXP2), 1.0) * power_of_two
}

#[inline(always)]
pub(crate) fn log2<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    // Splits x into 2^exponent times a mantissa between the roots of a half and of two.
    let bits: i32x16<S> = x.bitcast();
    let exponent = (bits - FRAC_1_SQRT_2.to_bits() as i32) >> MANTISSA_BITS;
    let mantissa: f32x16<S> = (bits - (exponent << MANTISSA_BITS)).bitcast();
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    s.mul_add_precise(polynomial(simd, s * s, LOG2), f32x16::float_from(exponent))
}
