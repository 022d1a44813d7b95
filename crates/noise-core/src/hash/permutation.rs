use fearless_simd::prelude::*;

use super::hasher::Hasher;
use super::seed::{mix_seed, mix_seeds};
use crate::lanes::modulo;

const PERIOD: u32 = 289;
const LEVELS: f32 = 41.0;
/// Float rounding in the well-known shader turns these multiples of 41 into 1 rather than 0.
const ROUNDED_UP: [u32; 4] = [41, 82, 164, 287];

#[derive(Clone, Copy)]
pub(crate) struct Permutation {
    key: u32,
}

impl Permutation {
    pub(crate) fn new(seed: u32) -> Self {
        Self { key: mix_seed(seed) }
    }
}

/// Vectors have no integer division, but floats are exact below 2^24.
#[inline(always)]
fn reduce<S: Simd>(simd: S, value: S::i32s) -> S::i32s {
    modulo(S::f32s::float_from(value), S::f32s::splat(simd, PERIOD as f32)).to_int()
}

impl Hasher for Permutation {
    const UNIT: f32 = 1.0;

    #[inline(always)]
    fn start(self) -> u32 {
        self.key % PERIOD
    }

    #[inline(always)]
    fn absorb<S: Simd>(self, simd: S, state: S::u32s, cell: S::i32s, _: usize) -> S::u32s {
        let congruent = (cell >> 16) * ((1 << 16) % PERIOD as i32) + (cell & 0xffff);
        let n = reduce(simd, state.cast_signed() + congruent);
        reduce(simd, (n * 34 + 1) * n).cast_unsigned()
    }

    #[inline(always)]
    fn finish<S: Simd>(self, simd: S, state: S::u32s, _: usize) -> S::u32s {
        // The start alone would only slide the picture. This remaps it, by nothing for seed 0.
        let remap = mix_seeds((state + 1) * self.key) >> 16;
        reduce(simd, (state + remap).cast_signed()).cast_unsigned()
    }

    #[inline(always)]
    fn magnitude<S: Simd>(self, simd: S, bits: S::u32s) -> S::f32s {
        let mut value =
            modulo(S::f32s::float_from(bits.cast_signed()), S::f32s::splat(simd, LEVELS)) / LEVELS;
        for exception in ROUNDED_UP {
            value = bits.simd_eq(exception).select(S::f32s::splat(simd, 1.0), value);
        }
        value
    }
}
