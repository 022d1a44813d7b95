//! Maths that drivers define loosely or not at all, written once in the IR for every back end.

use std::f32::consts::{LN_2, LOG2_E};

use super::Expr;
use super::expr::Operand;

/// (sin(90t degrees) / t - 1) / (1 - t²), in t². This form is exact at every right angle.
pub(crate) const SINE: [f32; 5] = [0.570_796_3, -0.075_167_77, 0.004_524_85, -0.000_156_9, 0.000_003_46];
/// atan(t) / t in degrees, in t², for t from 0 to 1.
const ARCTANGENT: [f32; 8] =
    [57.295_773, -19.097_721, 11.440_227, -8.023_294, 5.654_443_3, -3.370_696_5, 1.362_523_3, -0.261_256_84];

impl<'b> Expr<'b> {
    fn polynomial(self, lowest_first: &[f32]) -> Self {
        let zero = self.builder.constant(&[0.0]);
        lowest_first.iter().rev().fold(zero, |sum, &coefficient| sum.mul_add(self, coefficient))
    }

    fn pair(self, other: impl Operand<'b>) -> (Self, Self) {
        (self, other.within(self.builder))
    }

    /// Division by 0 gives 0.
    pub(crate) fn divide(self, divisor: impl Operand<'b>) -> Self {
        let (a, b) = self.pair(divisor);
        if b.is_always(|component| component != 0.0) {
            return a.divide_by_nonzero(b);
        }
        self.builder.helper("divide", "Division by 0 gives 0.", [("a", a), ("b", b)], |[a, b]| {
            b.if_equal(0.0, 0.0, a.divide_by_nonzero(b))
        })
    }

    pub(crate) fn reciprocal(self) -> Self {
        self.builder.constant(&[1.0]).divide(self)
    }

    /// A vector of length 0 stays so.
    pub(crate) fn normalized(self) -> Self {
        self.divide(self.length())
    }

    pub(crate) fn cross(self, other: Self) -> Self {
        (self * other.swizzle(&[1, 2, 0]) - self.swizzle(&[1, 2, 0]) * other).swizzle(&[1, 2, 0])
    }

    pub(crate) fn modulo(self, divisor: impl Operand<'b>) -> Self {
        let (a, b) = self.pair(divisor);
        self.builder.helper(
            "remainder",
            "It has the sign of b, and is 0 if b is.",
            [("a", a), ("b", b)],
            |[a, b]| {
                let remainder = (-b).mul_add(a.divide(b).floor(), a).named("remainder");
                remainder.abs().if_less(b.abs(), remainder, 0.0)
            },
        )
    }

    /// Halves round up.
    pub(crate) fn round(self) -> Self {
        let below = self.floor();
        (self - below).if_less(0.5, below, below + 1.0)
    }

    pub(crate) fn ceil(self) -> Self {
        -(-self).floor()
    }

    /// The root of a negative is 0.
    pub(crate) fn sqrt(self) -> Self {
        self.max(0.0).sqrt_of_nonnegative()
    }

    pub(crate) fn exp2(self) -> Self {
        self.clamp(-126.0, 127.0).exp2_in_range()
    }

    /// The logarithm of 0 or less is 0.
    pub(crate) fn log2(self) -> Self {
        self.if_less(f32::MIN_POSITIVE, 1.0, self).log2_of_positive()
    }

    pub(crate) fn exp(self) -> Self {
        (self * LOG2_E).exp2()
    }

    pub(crate) fn ln(self) -> Self {
        self.log2() * LN_2
    }

    pub(crate) fn power(self, exponent: impl Operand<'b>) -> Self {
        let (base, exponent) = self.pair(exponent);
        let comment =
            "A negative base gives 0 unless the exponent is whole. So does 0, unless the exponent is 0.";
        self.builder.helper("power", comment, [("base", base), ("exponent", exponent)], |[base, exponent]| {
            let magnitude = (base.abs().log2() * exponent).exp2().named("magnitude");
            let parity = (exponent * 0.5).fract().named("parity");
            let sign_if_negative =
                parity.if_equal(0.0, 1.0, parity.if_equal(0.5, -1.0, 0.0)).named("sign_if_negative");
            let factor = base.if_less(0.0, sign_if_negative, base.sign()).named("factor");
            exponent.if_equal(0.0, 1.0, factor * magnitude)
        })
    }

    /// Of degrees.
    pub(crate) fn sin(self) -> Self {
        self.builder.helper(
            "sine",
            "A polynomial, because drivers disagree on sin.",
            [("angle", self)],
            |[degrees]| {
                let turns = degrees.mul_add(1.0 / 360.0, 0.5).floor().named("turns");
                let near = turns.mul_add(-360.0, degrees).named("near");
                let folded = near.min(180.0 - near).max(-180.0 - near).named("folded");
                let t = (folded * (1.0 / 90.0)).clamp(-1.0, 1.0).named("t");
                let square = (t * t).named("square");
                (t * (1.0 - square)).mul_add(square.polynomial(&SINE).named("bulge"), t)
            },
        )
    }

    /// Of degrees.
    pub(crate) fn cos(self) -> Self {
        (self + 90.0).sin()
    }

    /// Of degrees.
    pub(crate) fn tan(self) -> Self {
        self.sin().divide(self.cos())
    }

    /// In degrees. Outside -1..1 it is as at the nearer end.
    pub(crate) fn asin(self) -> Self {
        self.atan2(self.other_side())
    }

    /// Likewise.
    pub(crate) fn acos(self) -> Self {
        self.other_side().atan2(self)
    }

    /// Of a right triangle with this side, and a hypotenuse of 1.
    pub(crate) fn other_side(self) -> Self {
        ((1.0 - self) * (1.0 + self)).sqrt()
    }

    /// The angle of the point (x, `self`) in degrees, from -180 to 180. The origin gives 0.
    pub(crate) fn atan2(self, x: impl Operand<'b>) -> Self {
        let (y, x) = self.pair(x);
        self.builder.helper(
            "arctangent",
            "In degrees. A polynomial, because drivers disagree on atan.",
            [("y", y), ("x", x)],
            |[y, x]| {
                let (across, along) = (y.abs().named("across"), x.abs().named("along"));
                let t = across.min(along).divide(across.max(along)).named("t");
                let octant = (t * (t * t).named("square").polynomial(&ARCTANGENT)).named("octant");
                let quadrant = along.if_less(across, 90.0 - octant, octant).named("quadrant");
                let half = x.if_less(0.0, 180.0 - quadrant, quadrant).named("half_turn");
                y.if_less(0.0, -half, half)
            },
        )
    }

    /// 0 below the edge, and 1 from it on.
    pub(crate) fn step(self, edge: impl Operand<'b>) -> Self {
        self.if_less(edge, 0.0, 1.0)
    }

    /// 0 at `from` and 1 at `to`, in either order, and unbounded. Equal ends make a step.
    pub(crate) fn unmix(self, from: impl Operand<'b>, to: impl Operand<'b>) -> Self {
        let (from, to) = from.within(self.builder).pair(to);
        if (to - from).is_always(|span| span != 0.0) {
            return (self - from).divide_by_nonzero(to - from);
        }
        let arguments = [("value", self), ("low", from), ("high", to)];
        self.builder.helper(
            "unmix",
            "0 at low and 1 at high. Equal ends make a step.",
            arguments,
            |[value, from, to]| {
                from.if_equal(to, value.step(from), (value - from).divide_by_nonzero(to - from))
            },
        )
    }

    /// The edges may come in either order, which WGSL's own `smoothstep` does not promise.
    pub(crate) fn smoothstep(self, from: impl Operand<'b>, to: impl Operand<'b>) -> Self {
        self.builder.helper("ease", "", [("progress", self.unmix(from, to))], |[progress]| {
            let t = progress.saturate().named("t");
            t * t * t.mul_add(-2.0, 3.0)
        })
    }

    /// Turns x and y clockwise on screen.
    pub(crate) fn rotate(self, degrees: Self) -> Self {
        if degrees.is_always(|angle| angle == 0.0) {
            return self;
        }
        let turn = self.builder.join(&[degrees.cos(), degrees.sin()]).named("turn");
        self.builder.helper(
            "rotate",
            "By the angle whose cosine and sine are given.",
            [("v", self), ("turn", turn)],
            |[v, turn]| {
                let ([x, y], [cos, sin]) =
                    ([0, 1].map(|axis| v.component(axis)), [0, 1].map(|index| turn.component(index)));
                v.with_first(v.builder.join(&[x * cos - y * sin, x * sin + y * cos]))
            },
        )
    }
}
