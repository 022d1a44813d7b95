//! The samples of a block that take a branch. They are packed together while it runs, a vector at a time.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use noise_core::internal::{BLOCK, Input};

use super::arithmetic::{LANES, lanes_at};

/// A bit for each vector of the block.
#[derive(Clone, Copy)]
pub(super) struct Taken(u32);

const _: () = assert!(BLOCK / LANES <= u32::BITS as usize);

impl Taken {
    /// The vectors in which, for some sample, whether `a` is less than `b` is as wanted.
    pub(super) fn new(level: Level, [a, b]: [Input; 2], wants_less: bool, len: usize) -> Self {
        dispatch!(level, simd => Self::new_on(simd, [a, b], wants_less, len))
    }

    #[inline(always)]
    fn new_on<S: Simd>(simd: S, [a, b]: [Input; 2], wants_less: bool, len: usize) -> Self {
        let mut bits = 0;
        for vector in 0..len.div_ceil(LANES) {
            let is_less = lanes_at(simd, a, vector * LANES).simd_lt(lanes_at(simd, b, vector * LANES));
            bits |= u32::from(if wants_less { is_less.any_true() } else { is_less.any_false() }) << vector;
        }
        Self(bits)
    }

    pub(super) fn samples(self) -> usize {
        self.0.count_ones() as usize * LANES
    }

    pub(super) fn pack(self, level: Level, all: &[f32], packed: &mut [f32]) {
        dispatch!(level, simd => {
            for (packed, start) in packed.as_chunks_mut().0.iter_mut().zip(self) {
                f32x16::from_slice(simd, &all[start..start + LANES]).store_array(packed);
            }
        });
    }

    pub(super) fn unpack(self, level: Level, packed: Input, all: &mut [f32]) {
        dispatch!(level, simd => {
            for (index, start) in self.enumerate() {
                lanes_at(simd, packed, index * LANES).store_slice(&mut all[start..start + LANES]);
            }
        });
    }
}

/// The first sample of each vector.
impl Iterator for Taken {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let vector = (self.0 != 0).then_some(self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(vector as usize * LANES)
    }
}
