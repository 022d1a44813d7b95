//! The one hot loop of every blur.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

pub(super) const LANES: usize = 16;

/// Writes the sum of some rows, each times its weight. Nothing is fused, so every instruction set gives the same bits.
pub(crate) fn weighted_sum(terms: &[(&[f32], f32)], out: &mut [f32]) {
    dispatch!(Level::new(), simd => weighted_sum_on(simd, terms, out));
}

#[inline(always)]
fn weighted_sum_on<S: Simd>(simd: S, terms: &[(&[f32], f32)], out: &mut [f32]) {
    let (vectors, rest) = out.as_chunks_mut::<LANES>();
    for (index, out) in vectors.iter_mut().enumerate() {
        let mut sum = f32x16::splat(simd, 0.0);
        for &(row, weight) in terms {
            sum += f32x16::from_slice(simd, &row[index * LANES..][..LANES]) * weight;
        }
        *out = sum.to_array();
    }
    for (x, out) in (vectors.len() * LANES..).zip(rest) {
        *out = terms.iter().fold(0.0, |sum, (row, weight)| sum + row[x] * weight);
    }
}
