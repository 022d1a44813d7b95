//! Runs of primitives that nodes use again and again, each of which the tape does as one task.
//!
//! That spares the trips through memory between them. Each is written once, for any [`Number`]: with vectors that is
//! the work itself, and with a recorder it gives the shape that `schedule/fuse.rs` looks for. So no bit can change.

use fearless_simd::{f32x16, prelude::*};

use crate::ir::{Primitive, SINE, arithmetic};

/// The most operands that any compound takes.
pub(super) const MOST_OPERANDS: usize = 6;

/// Writes down the primitives that it is asked for.
pub(super) trait Recorder: Copy {
    fn primitive(primitive: Primitive, operands: &[Self]) -> Self;

    fn literal(self, value: f32) -> Self;
}

/// Defines [`Number`], with a method for each of these primitives.
macro_rules! number {
    ($($method:ident($($operand:ident),*) = $primitive:ident by $function:ident;)+) => {
        /// What a compound is written in.
        pub(super) trait Number: Copy {
            fn constant(self, value: f32) -> Self;

            $(fn $method(self, $($operand: impl Argument<Self>),*) -> Self;)+
        }

        impl<R: Recorder> Number for R {
            fn constant(self, value: f32) -> Self {
                self.literal(value)
            }

            $(fn $method(self, $($operand: impl Argument<Self>),*) -> Self {
                Self::primitive(Primitive::$primitive, &[self, $($operand.beside(self)),*])
            })+
        }

        impl<S: Simd> Number for f32x16<S> {
            #[inline(always)]
            fn constant(self, value: f32) -> Self {
                Self::splat(self.simd, value)
            }

            $(#[inline(always)]
            fn $method(self, $($operand: impl Argument<Self>),*) -> Self {
                arithmetic::$function(self, $($operand.beside(self)),*)
            })+
        }
    };
}

number! {
    plus(other) = Add by add;
    minus(other) = Subtract by subtract;
    times(other) = Multiply by multiply;
    over(other) = Divide by divide;
    times_plus(factor, term) = MultiplyAdd by multiply_add;
    at_most(bound) = Min by min;
    at_least(bound) = Max by max;
    magnitude() = Abs by abs;
    floored() = Floor by floor;
    saturated() = Saturate by saturate;
    root() = Sqrt by sqrt;
    power_of_two() = Exp2 by exp2;
    logarithm() = Log2 by log2;
    if_less(other, then, otherwise) = IfLess by if_less;
    if_equal(other, then, otherwise) = IfEqual by if_equal;
}

/// A number or a literal.
pub(super) trait Argument<N> {
    fn beside(self, other: N) -> N;
}

impl<N: Number> Argument<N> for N {
    #[inline(always)]
    fn beside(self, _: N) -> N {
        self
    }
}

impl<N: Number> Argument<N> for f32 {
    #[inline(always)]
    fn beside(self, other: N) -> N {
        other.constant(self)
    }
}

/// Defines [`Compound`] and `with_compound!`. Operands after a semicolon are always constants.
macro_rules! compounds {
    ($($name:ident = $function:ident($($operand:ident),+ $(; $($constant:ident),+)?);)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Compound {
            $($name),+
        }

        impl Compound {
            pub(super) const ALL: &[Self] = &[$(Self::$name),+];
        }

        /// Calls the macro `each` with the compound's meaning, as a closure of numbers.
        macro_rules! with_compound {
            ($compound:expr, $each:ident) => {
                match $compound {$(
                    Compound::$name => $each!(|$($operand),+ $(; $($constant),+)?| {
                        $crate::cpu::compound::$function($($operand),+ $($(, $constant)+)?)
                    }),
                )+}
            };
        }
        pub(super) use with_compound;
    };
}

// Where one holds another, the longer comes first.
compounds! {
    Sine = sine(degrees);
    ToSrgb = to_srgb(linear);
    FromSrgb = from_srgb(encoded);
    SmoothstepOrStep = smoothstep_or_step(value, from, to, span);
    RampOrStep = ramp_or_step(value, from, to, span);
    Smoothstep = smoothstep(value, from, span);
    Ramp = ramp(value, from, span);
    Ease = ease(t);
    CurvePiece = curve_piece(t, earlier; bend, lean, rise);
    Weigh = weigh(x, y, z; of_x, of_y, of_z);
    Length = length(x, y);
    Hypotenuse = hypotenuse(side, other_squared);
    Dot = dot(a, b, c, d);
    ProductSum = product_sum(a, b, c, d);
    ProductDifference = product_difference(a, b, c, d);
    PlusProduct = plus_product(a, b, c);
    MinusProduct = minus_product(a, b, c);
    LargerMagnitude = larger_magnitude(a, b);
    Mix = mix(from, to, weight);
    DivideOrZero = divide_or_zero(a, b);
    Clamp = clamp(value; low, high);
}

#[inline(always)]
pub(super) fn sine<N: Number>(degrees: N) -> N {
    let near = degrees.times_plus(1.0 / 360.0, 0.5).floored().times_plus(-360.0, degrees);
    let folded = near.at_most(near.constant(180.0).minus(near)).at_least(near.constant(-180.0).minus(near));
    let t = folded.times(1.0 / 90.0).at_least(-1.0).at_most(1.0);
    let (square, mut bulge) = (t.times(t), t.constant(SINE[SINE.len() - 1]));
    for &coefficient in SINE.iter().rev().skip(1) {
        bulge = bulge.times_plus(square, coefficient);
    }
    t.times(t.constant(1.0).minus(square)).times_plus(bulge, t)
}

#[inline(always)]
pub(super) fn to_srgb<N: Number>(linear: N) -> N {
    let logarithm = linear.if_less(f32::MIN_POSITIVE, 1.0, linear).logarithm();
    let curve = logarithm.times(1.0 / 2.4).power_of_two().times_plus(1.055, -0.055);
    linear.if_less(0.003_130_8, linear.times(12.92), curve)
}

#[inline(always)]
pub(super) fn from_srgb<N: Number>(encoded: N) -> N {
    let exponent = encoded.at_least(0.0).plus(0.055).over(1.055).logarithm().times(2.4);
    encoded.if_less(0.04045, encoded.over(12.92), exponent.at_least(-126.0).at_most(127.0).power_of_two())
}

#[inline(always)]
pub(super) fn smoothstep_or_step<N: Number>(value: N, from: N, to: N, span: N) -> N {
    ease(ramp_or_step(value, from, to, span))
}

#[inline(always)]
pub(super) fn ramp_or_step<N: Number>(value: N, from: N, to: N, span: N) -> N {
    from.if_equal(to, value.if_less(from, 0.0, 1.0), value.minus(from).over(span)).saturated()
}

#[inline(always)]
pub(super) fn smoothstep<N: Number>(value: N, from: N, span: N) -> N {
    ease(ramp(value, from, span))
}

#[inline(always)]
pub(super) fn ramp<N: Number>(value: N, from: N, span: N) -> N {
    value.minus(from).over(span).saturated()
}

#[inline(always)]
pub(super) fn ease<N: Number>(t: N) -> N {
    t.times(t).times(t.times_plus(-2.0, 3.0))
}

#[inline(always)]
pub(super) fn curve_piece<N: Number>(t: N, earlier: N, bend: N, lean: N, rise: N) -> N {
    t.times_plus(bend, lean).times_plus(t.constant(1.0).minus(t), rise).times_plus(t, earlier)
}

#[inline(always)]
pub(super) fn weigh<N: Number>(x: N, y: N, z: N, of_x: N, of_y: N, of_z: N) -> N {
    z.times_plus(of_z, dot(x, of_x, y, of_y))
}

#[inline(always)]
pub(super) fn length<N: Number>(x: N, y: N) -> N {
    hypotenuse(y, x.times(x))
}

#[inline(always)]
pub(super) fn hypotenuse<N: Number>(side: N, other_squared: N) -> N {
    side.times_plus(side, other_squared).root()
}

#[inline(always)]
pub(super) fn dot<N: Number>(a: N, b: N, c: N, d: N) -> N {
    c.times_plus(d, a.times(b))
}

#[inline(always)]
pub(super) fn product_sum<N: Number>(a: N, b: N, c: N, d: N) -> N {
    a.times(b).plus(c.times(d))
}

#[inline(always)]
pub(super) fn product_difference<N: Number>(a: N, b: N, c: N, d: N) -> N {
    a.times(b).minus(c.times(d))
}

#[inline(always)]
pub(super) fn plus_product<N: Number>(a: N, b: N, c: N) -> N {
    a.plus(b.times(c))
}

#[inline(always)]
pub(super) fn minus_product<N: Number>(a: N, b: N, c: N) -> N {
    a.minus(b.times(c))
}

#[inline(always)]
pub(super) fn larger_magnitude<N: Number>(a: N, b: N) -> N {
    a.magnitude().at_least(b.magnitude())
}

#[inline(always)]
pub(super) fn mix<N: Number>(from: N, to: N, weight: N) -> N {
    weight.times_plus(to.minus(from), from)
}

#[inline(always)]
pub(super) fn divide_or_zero<N: Number>(a: N, b: N) -> N {
    b.if_equal(0.0, 0.0, a.over(b))
}

#[inline(always)]
pub(super) fn clamp<N: Number>(value: N, low: N, high: N) -> N {
    value.at_least(low).at_most(high)
}
