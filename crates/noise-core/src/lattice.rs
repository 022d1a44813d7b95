//! Where a coordinate falls between lattice points.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::block::{Block, vectors};
use crate::fused::Fused;
use crate::lanes::{at_least, at_most, modulo};

/// How value noise passes from one lattice point to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// A jump half way.
    Nearest,
    /// A straight line.
    Linear,
    /// 3t² - 2t³, which has no creases.
    #[default]
    Smooth,
    /// 6t⁵ - 15t⁴ + 10t³, whose slope has no creases either.
    Smoother,
}

impl Blend {
    /// Every blend.
    pub const ALL: &[Self] = &[Self::Nearest, Self::Linear, Self::Smooth, Self::Smoother];

    #[inline(always)]
    pub(crate) fn weight<S: Simd>(self, simd: S, t: S::f32s) -> S::f32s {
        match self {
            Self::Nearest => t.simd_lt(0.5).select(S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 1.0)),
            Self::Linear => t,
            Self::Smooth => t * t * t.fused(-2.0, 3.0),
            Self::Smoother => {
                // Rounding can carry this one just past 1.
                let weight = t * t * t * t.fused(t.fused(6.0, -15.0), 10.0);
                at_most(weight, S::f32s::splat(simd, 1.0))
            }
        }
    }
}

/// The largest float that converts to an `i32`. Instruction sets disagree on what lies beyond.
pub(crate) const LAST_CELL: f32 = 2_147_483_520.0;
const LONGEST_PERIOD: f32 = LAST_CELL / 2.0;

/// The floor of a position, and the remainder. Positions stop at `farthest`, so both are finite.
#[inline(always)]
pub(crate) fn split<S: Simd>(simd: S, position: S::f32s, farthest: f32) -> [S::f32s; 2] {
    let position =
        at_most(at_least(position, S::f32s::splat(simd, -farthest)), S::f32s::splat(simd, farthest));
    let cell = position.floor();
    [cell, position - cell]
}

/// The cells after which each lane's lattice wraps, or 0 for never.
#[derive(Clone, Copy)]
pub(crate) struct Period<S: Simd> {
    cells: Option<S::f32s>,
    /// Only a [`NearPeriod`] gives one.
    reciprocal: Option<S::f32s>,
}

impl<S: Simd> Period<S> {
    pub(crate) const NEVER: Self = Self { cells: None, reciprocal: None };

    #[inline(always)]
    pub(crate) fn new(simd: S, cells: f32) -> Self {
        if cells >= 1.0 { Self::each(simd, S::f32s::splat(simd, cells)) } else { Self::NEVER }
    }

    #[inline(always)]
    pub(crate) fn each(simd: S, cells: S::f32s) -> Self {
        let longest = at_most(cells, S::f32s::splat(simd, LONGEST_PERIOD));
        Self { cells: Some(cells.simd_ge(1.0).select(longest, S::f32s::splat(simd, 0.0))), reciprocal: None }
    }

    /// The lattice point at a whole number.
    #[inline(always)]
    pub(crate) fn point(self, whole: S::f32s) -> S::i32s {
        match (self.cells, self.reciprocal) {
            // Half a cell keeps the product clear of the whole numbers that its rounding could cross.
            (Some(cells), Some(reciprocal)) => {
                ((whole + 0.5) * reciprocal).floor().fused(-cells, whole).to_int()
            }
            (Some(cells), None) => cells.simd_gt(0.0).select(modulo(whole, cells), whole).to_int(),
            (None, _) => whole.to_int(),
        }
    }

    /// The lattice point after one that is already wrapped.
    #[inline(always)]
    pub(crate) fn next(self, simd: S, point: S::i32s) -> S::i32s {
        self.step(simd, point.cast_unsigned(), 1).cast_signed()
    }

    /// The same for points times an odd `stride`.
    #[inline(always)]
    pub(crate) fn step(self, simd: S, point: S::u32s, stride: u32) -> S::u32s {
        let next = point + stride;
        match self.cells {
            Some(cells) => next
                .simd_eq(cells.to_int::<S::i32s>().cast_unsigned() * stride)
                .select(S::u32s::splat(simd, 0), next),
            None => next,
        }
    }
}

/// A period that wraps points near 0 with no division, and with no choice even if it is 0.
#[derive(Clone, Copy)]
pub(crate) struct NearPeriod {
    cells: f32,
    reciprocal: f32,
}

impl NearPeriod {
    /// Within this many cells, the two roundings of a product move it by less than half a cell.
    pub(crate) const REACH: f32 = (1 << 21) as f32;

    pub(crate) fn new(cells: f32) -> Self {
        match cells >= 1.0 {
            true => Self { cells: cells.min(LONGEST_PERIOD), reciprocal: cells.min(LONGEST_PERIOD).recip() },
            false => Self { cells: 0.0, reciprocal: 0.0 },
        }
    }

    #[inline(always)]
    pub(crate) fn splat<S: Simd>(self, simd: S) -> Period<S> {
        Period {
            cells: Some(S::f32s::splat(simd, self.cells)),
            reciprocal: Some(S::f32s::splat(simd, self.reciprocal)),
        }
    }
}

/// Writes the lattice points on either side of the first `len` cells.
pub(crate) fn wrap(level: Level, period: f32, cells: &Block<f32>, len: usize, out: &mut [Block<i32>; 2]) {
    dispatch!(level, simd => wrap_on(simd, period, cells, len, out));
}

#[inline(always)]
fn wrap_on<S: Simd>(
    simd: S,
    period: f32,
    cells: &Block<f32>,
    len: usize,
    [lows, highs]: &mut [Block<i32>; 2],
) {
    let period = Period::new(simd, period);
    for start in vectors(simd, len) {
        let low = period.point(cells.load(simd, start));
        lows.store(start, low);
        highs.store(start, period.next(simd, low));
    }
}
