use fearless_simd::prelude::*;

use super::hasher::{Hasher, to_float};
use super::seed::mix_seed;
use crate::lanes::xor3;

/// Without an offset per axis, a third of the cells mirror through the origin. The seed is x's.
const OFFSETS: [u32; 4] = [0, 0x68e3_1da4, 0xb529_7a4d, 0x1b56_c4e9];
const ROUND_MULTIPLIERS: [u32; 2] = [0x21f0_aaad, 0x735a_2d97];

#[derive(Clone, Copy)]
pub(crate) struct Fast {
    key: u32,
}

impl Fast {
    /// What one cell along each axis adds to that axis's term.
    pub(crate) const STRIDES: [u32; 4] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d, 0x27d4_eb2f];

    pub(crate) fn new(seed: u32) -> Self {
        // Unmixed, two seeds one multiplier apart would be the same picture moved by a cell.
        Self { key: mix_seed(seed) }
    }

    /// The state after coordinates that are already times their strides.
    #[inline(always)]
    pub(crate) fn state_of_strides<S: Simd, const D: usize>(key: S::u32s, strides: [S::u32s; D]) -> S::u32s {
        let mut state = key + strides[0];
        for axis in 1..D {
            state ^= strides[axis] + OFFSETS[axis];
        }
        state
    }

    /// The same, finished. The first shift is done for each axis apart, so that a cell's corners share it.
    #[inline(always)]
    pub(crate) fn of_strides<S: Simd, const D: usize>(
        simd: S,
        key: S::u32s,
        strides: [S::u32s; D],
    ) -> S::u32s {
        let x = key + strides[0];
        let mut folded = x ^ (x >> 16);
        for axis in 1..D {
            let term = strides[axis] + OFFSETS[axis];
            folded = xor3(simd, folded, term, term >> 16);
        }
        rounds::<S>(folded, D)
    }
}

impl Hasher for Fast {
    const UNIT: f32 = 1.0 / (1_u64 << 32) as f32;
    const MIDDLE: f32 = 0.5;

    #[inline(always)]
    fn start(self) -> u32 {
        self.key
    }

    #[inline(always)]
    fn absorb<S: Simd>(self, _: S, state: S::u32s, cell: S::i32s, axis: usize) -> S::u32s {
        let term = cell.cast_unsigned() * Self::STRIDES[axis] + OFFSETS[axis];
        // Adding the axes, with a single round after, would leave spikes in the spectrum.
        if axis == 0 { state + term } else { state ^ term }
    }

    #[inline(always)]
    fn finish<S: Simd>(self, _: S, state: S::u32s, axes: usize) -> S::u32s {
        rounds::<S>(state ^ (state >> 16), axes)
    }

    /// Read as signed, the bits need no shift, and the conversion rounds the poor low ones away.
    #[inline(always)]
    fn magnitude<S: Simd>(self, simd: S, bits: S::u32s) -> S::f32s {
        to_float(simd, bits)
    }
}

#[inline(always)]
fn rounds<S: Simd>(folded: S::u32s, axes: usize) -> S::u32s {
    let bits = folded * ROUND_MULTIPLIERS[0];
    // One round leaves a faint echo along each line of cells. A picture's rows all differ,
    // which hides it, so the most used case saves the second round.
    if axes == 2 { bits } else { (bits ^ (bits >> 15)) * ROUND_MULTIPLIERS[1] }
}
