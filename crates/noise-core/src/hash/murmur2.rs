use fearless_simd::prelude::*;

use super::hasher::{Hasher, to_float};

const MULTIPLIER: u32 = 0x5bd1_e995;
const START: u32 = 0x9747_b28c;

#[derive(Clone, Copy)]
pub(crate) struct Murmur2 {
    seed: u32,
}

impl Murmur2 {
    pub(crate) fn new(seed: u32) -> Self {
        Self { seed }
    }
}

impl Hasher for Murmur2 {
    const UNIT: f32 = 1.0 / (1 << 25) as f32;

    #[inline(always)]
    fn start(self) -> u32 {
        START ^ self.seed
    }

    #[inline(always)]
    fn absorb<S: Simd>(self, _: S, state: S::u32s, cell: S::i32s, axis: usize) -> S::u32s {
        let product = cell.cast_unsigned() * MULTIPLIER;
        let scrambled = (product ^ (product >> 24)) * MULTIPLIER;
        if axis == 0 { state ^ scrambled } else { (state * MULTIPLIER) ^ scrambled }
    }

    #[inline(always)]
    fn finish<S: Simd>(self, _: S, state: S::u32s, axes: usize) -> S::u32s {
        // The classic noise multiplies after the last coordinate in one dimension only.
        let state = if axes == 1 { state * MULTIPLIER } else { state };
        let state = (state ^ (state >> 13)) * MULTIPLIER;
        state ^ (state >> 15)
    }

    #[inline(always)]
    fn magnitude<S: Simd>(self, simd: S, bits: S::u32s) -> S::f32s {
        to_float(simd, bits >> 7)
    }
}
