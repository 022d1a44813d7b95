use fearless_simd::prelude::*;

use super::hasher::{Hasher, to_float};
use super::seed::mix_seed;

const MULTIPLIERS: [u32; 4] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d, 0x27d4_eb2f];
/// Without an offset per axis, a third of the cells mirror through the origin. The seed is x's.
const OFFSETS: [u32; 4] = [0, 0x68e3_1da4, 0xb529_7a4d, 0x1b56_c4e9];
const ROUND_MULTIPLIERS: [u32; 2] = [0x21f0_aaad, 0x735a_2d97];

#[derive(Clone, Copy)]
pub(crate) struct Fast {
    key: u32,
}

impl Fast {
    pub(crate) fn new(seed: u32) -> Self {
        // Unmixed, two seeds one multiplier apart would be the same picture moved by a cell.
        Self { key: mix_seed(seed) }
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
        let term = cell.cast_unsigned() * MULTIPLIERS[axis] + OFFSETS[axis];
        // Adding the axes, with a single round after, would leave spikes in the spectrum.
        if axis == 0 { state + term } else { state ^ term }
    }

    #[inline(always)]
    fn finish<S: Simd>(self, _: S, state: S::u32s, axes: usize) -> S::u32s {
        let bits = (state ^ (state >> 16)) * ROUND_MULTIPLIERS[0];
        // One round leaves a faint echo along each line of cells. A picture's rows all differ,
        // which hides it, so the most used case saves the second round.
        if axes == 2 { bits } else { (bits ^ (bits >> 15)) * ROUND_MULTIPLIERS[1] }
    }

    /// Read as signed, the bits need no shift, and the conversion rounds the poor low ones away.
    #[inline(always)]
    fn magnitude<S: Simd>(self, simd: S, bits: S::u32s) -> S::f32s {
        to_float(simd, bits)
    }
}
