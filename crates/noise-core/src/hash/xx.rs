use fearless_simd::prelude::*;

use super::hasher::{Hasher, to_float};

const PRIME_2: u32 = 2_246_822_519;
const PRIME_3: u32 = 3_266_489_917;
const PRIME_4: u32 = 668_265_263;
const PRIME_5: u32 = 374_761_393;

#[derive(Clone, Copy)]
pub(crate) struct Xx {
    seed: u32,
}

impl Xx {
    pub(crate) fn new(seed: u32) -> Self {
        Self { seed }
    }
}

impl Hasher for Xx {
    const UNIT: f32 = 1.0 / (1 << 23) as f32;

    #[inline(always)]
    fn start(self) -> u32 {
        self.seed.wrapping_add(PRIME_5)
    }

    #[inline(always)]
    fn absorb<S: Simd>(self, _: S, state: S::u32s, cell: S::i32s, _: usize) -> S::u32s {
        let sum = state + S::f32s::float_from(cell).to_bits() * PRIME_3;
        ((sum << 17) | (sum >> 15)) * PRIME_4
    }

    #[inline(always)]
    fn finish<S: Simd>(self, _: S, state: S::u32s, _: usize) -> S::u32s {
        let state = (state ^ (state >> 15)) * PRIME_2;
        let state = (state ^ (state >> 13)) * PRIME_3;
        state ^ (state >> 16)
    }

    #[inline(always)]
    fn magnitude<S: Simd>(self, simd: S, bits: S::u32s) -> S::f32s {
        to_float(simd, bits & 0x7f_ffff)
    }
}
