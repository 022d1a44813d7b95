//! What every hash implements.

use fearless_simd::prelude::*;

/// A seeded hash that takes one coordinate at a time, so that corners share their common work.
pub(crate) trait Hasher: Copy {
    /// A `magnitude` times `UNIT`, plus `MIDDLE`, is in 0..1. That is linear, so it can wait until corners are blended.
    const UNIT: f32 = 1.0 / (1 << 24) as f32;
    const MIDDLE: f32 = 0.0;

    fn start(self) -> u32;

    fn absorb<S: Simd>(self, simd: S, state: S::u32s, cell: S::i32s, axis: usize) -> S::u32s;

    /// The hash, after `axes` coordinates.
    fn finish<S: Simd>(self, simd: S, state: S::u32s, axes: usize) -> S::u32s;

    /// The bits of the hash that make its value.
    #[inline(always)]
    fn magnitude<S: Simd>(self, simd: S, bits: S::u32s) -> S::f32s {
        to_float(simd, bits >> 8)
    }
}

/// Through the signed conversion, which every processor has.
#[inline(always)]
pub(super) fn to_float<S: Simd>(_: S, bits: S::u32s) -> S::f32s {
    S::f32s::float_from(bits.cast_signed())
}
