//! How cellular noise measures the distance to a point.

use fearless_simd::prelude::*;

use crate::kernel::Metric;
use crate::lanes::{Vector, at_least, dot};

impl Metric {
    /// The factor that brings distances in cells into 0..1. Only a rare F2 is still above 1.
    pub(crate) fn scale(self, dimensions: usize) -> f32 {
        match (self, dimensions) {
            (Self::Manhattan, 2) => 0.6,
            (Self::Manhattan, _) => 0.5,
            _ => 0.8,
        }
    }

    /// Orders points as their distances do, without the cost of a square root.
    #[inline(always)]
    pub(crate) fn rank<S: Simd, const D: usize>(self, simd: S, offset: Vector<S, D>) -> S::f32s {
        if self == Self::Euclidean {
            return dot(simd, offset, offset);
        }
        let mut rank = offset[0].abs();
        for along in &offset[1..] {
            rank = if self == Self::Manhattan { rank + along.abs() } else { at_least(rank, along.abs()) };
        }
        rank
    }

    #[inline(always)]
    pub(crate) fn distance<S: Simd>(self, _: S, rank: S::f32s) -> S::f32s {
        if self == Self::Euclidean { rank.sqrt() } else { rank }
    }
}
