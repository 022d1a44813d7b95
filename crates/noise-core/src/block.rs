//! The samples that one pass works on.

use fearless_simd::prelude::*;

use crate::lanes::WIDEST;

/// Samples per pass. Short loops over a block overlap better than one long loop does.
pub const BLOCK: usize = 512;

/// A block of values, on a cache line. There is room for a vector that starts at any of them.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Block<T>(pub(crate) [T; BLOCK + WIDEST]);

impl Block<f32> {
    pub(crate) const ZERO: Self = Self([0.0; _]);
}

// The remainders spare these their bounds checks.
impl<T: Copy> Block<T> {
    #[inline(always)]
    pub(crate) fn load<S: Simd, V: SimdBase<S, Element = T>>(&self, simd: S, start: usize) -> V {
        V::from_slice(simd, &self.0[start % BLOCK..][..V::LEN])
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd, V: SimdBase<S, Element = T>>(&mut self, start: usize, vector: V) {
        vector.store_slice(&mut self.0[start % BLOCK..][..V::LEN]);
    }
}

/// The start of each vector that covers the first `len` samples of a block.
#[inline(always)]
pub(crate) fn vectors<S: Simd>(_: S, len: usize) -> impl Iterator<Item = usize> {
    (0..len.min(BLOCK).div_ceil(S::f32s::LEN)).map(|vector| vector * S::f32s::LEN)
}
