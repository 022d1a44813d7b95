//! Scrambles a seed, so that nearby seeds give unrelated pictures.

use fearless_simd::prelude::*;

const MIX_MULTIPLIERS: [u32; 2] = [0x85eb_ca6b, 0xc2b2_ae35];

/// MurmurHash3's finaliser: every bit of the seed changes half the bits, and 0 stays 0.
#[inline(always)]
pub fn mix_seed(mut seed: u32) -> u32 {
    seed = (seed ^ (seed >> 16)).wrapping_mul(MIX_MULTIPLIERS[0]);
    seed = (seed ^ (seed >> 13)).wrapping_mul(MIX_MULTIPLIERS[1]);
    seed ^ (seed >> 16)
}

/// [`mix_seed`] on every lane.
#[inline(always)]
pub fn mix_seeds<S: Simd, V: SimdInt<S, Element = u32>>(mut seeds: V) -> V {
    seeds = (seeds ^ (seeds >> 16)) * MIX_MULTIPLIERS[0];
    seeds = (seeds ^ (seeds >> 13)) * MIX_MULTIPLIERS[1];
    seeds ^ (seeds >> 16)
}
