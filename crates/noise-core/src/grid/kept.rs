//! The numbers that a strip keeps for each column.

use fearless_simd::{f32x16, prelude::*};

use crate::block::BLOCK;
use crate::lanes::WIDEST;

/// The most that any noise keeps.
const NUMBERS: usize = 12;
/// Not a power of two, so that the numbers do not compete for the same sets of the cache.
const STRIDE: usize = BLOCK + WIDEST;

#[repr(align(64))]
pub(super) struct Kept([f32; NUMBERS * STRIDE + BLOCK]);

/// The same, from some column on.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a>(&'a [f32; NUMBERS * STRIDE]);

impl Kept {
    pub(super) const ZERO: Self = Self([0.0; _]);

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, number: usize, start: usize) -> S::f32s {
        S::f32s::from_slice(simd, &self.0[number * STRIDE + start % BLOCK..][..S::f32s::LEN])
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, _: S, number: usize, start: usize, vector: S::f32s) {
        vector.store_slice(&mut self.0[number * STRIDE + start % BLOCK..][..S::f32s::LEN]);
    }

    #[inline(always)]
    pub(super) fn from(&self, first: usize) -> Columns<'_> {
        Columns(self.0[first % BLOCK..].first_chunk().expect("there is room after every column"))
    }
}

impl Columns<'_> {
    #[inline(always)]
    pub(super) fn load<S: Simd>(self, simd: S, number: usize, start: usize) -> f32x16<S> {
        f32x16::from_slice(simd, &self.0[number * STRIDE + start..][..WIDEST])
    }
}
