//! The hot loops of every blur.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

pub(super) const LANES: usize = 16;
/// The columns that [`weighted_sums`] takes at a time.
const STRIP: usize = 16 * LANES;
/// The rows of a band that is blurred along x.
pub(super) const COLUMN: usize = 2 * LANES;

/// Writes the sum of some rows, each times its weight. Nothing is fused, so every instruction set gives the same bits.
pub(crate) fn weighted_sum(terms: &[(&[f32], f32)], out: &mut [f32]) {
    dispatch!(Level::new(), simd => weighted_sum_on(simd, terms, 0, out));
}

/// The same for several rows of `out`, a strip of columns at a time, so that the rows which they share stay in cache.
pub(super) fn weighted_sums(terms: &[Vec<(&[f32], f32)>], out: &mut [f32]) {
    let width = out.len() / terms.len();
    for first in (0..width).step_by(STRIP) {
        for (terms, row) in terms.iter().zip(out.chunks_mut(width)) {
            dispatch!(Level::new(), simd => weighted_sum_on(simd, terms, first, &mut row[..width.min(first + STRIP)]));
        }
    }
}

/// Writes from the column `first` on.
#[inline(always)]
fn weighted_sum_on<S: Simd>(simd: S, terms: &[(&[f32], f32)], first: usize, out: &mut [f32]) {
    // Enough sums side by side that none waits for its last addition.
    let mut done = match S::f32s::LEN {
        LANES => sum_runs::<S, 8>(simd, terms, first, out),
        _ => sum_runs::<S, 4>(simd, terms, first, out),
    };
    done = sum_runs::<S, 1>(simd, terms, done, out);
    // The last few columns go with some that are done already.
    if let Some(last) = out.len().checked_sub(LANES).filter(|_| done < out.len()) {
        done = sum_runs::<S, 1>(simd, terms, last, out);
    }
    for (x, out) in out.iter_mut().enumerate().skip(done) {
        *out = terms.iter().fold(0.0, |sum, (row, weight)| sum + row[x] * weight);
    }
}

/// Writes as many whole runs of `N` vectors as fit from the column `first` on, and gives the column after them.
#[inline(always)]
fn sum_runs<S: Simd, const N: usize>(
    simd: S,
    terms: &[(&[f32], f32)],
    mut first: usize,
    out: &mut [f32],
) -> usize {
    for out in out[first..].as_chunks_mut::<LANES>().0.as_chunks_mut::<N>().0 {
        let mut sums = [f32x16::splat(simd, 0.0); N];
        for &(row, weight) in terms {
            for (sum, values) in sums.iter_mut().zip(row[first..first + N * LANES].as_chunks().0) {
                *sum += f32x16::load_array(simd, *values) * weight;
            }
        }
        for (sum, out) in sums.iter().zip(out) {
            sum.store_array(out);
        }
        first += N * LANES;
    }
    first
}

/// For each column to be made, the first that it reads and the weights from there on.
#[derive(Default)]
pub(super) struct Taps {
    columns: Vec<(usize, Range<usize>)>,
    weights: Vec<f32>,
}

impl Taps {
    pub(super) fn push(&mut self, first: usize, weights: impl Iterator<Item = f32>) {
        let start = self.weights.len();
        self.weights.extend(weights);
        self.columns.push((first, start..self.weights.len()));
    }
}

/// As [`weighted_sum`], for each column of a transposed band.
pub(super) fn weighted_columns(taps: &Taps, from: &[[f32; COLUMN]], to: &mut [[f32; COLUMN]]) {
    dispatch!(Level::new(), simd => weighted_columns_on(simd, taps, from, &mut to[..taps.columns.len()]));
}

#[inline(always)]
fn weighted_columns_on<S: Simd>(simd: S, taps: &Taps, from: &[[f32; COLUMN]], to: &mut [[f32; COLUMN]]) {
    for ((first, weights), out) in taps.columns.iter().zip(to) {
        let mut sums = [f32x16::splat(simd, 0.0); COLUMN / LANES];
        for (column, &weight) in from[*first..][..weights.len()].iter().zip(&taps.weights[weights.clone()]) {
            for (sum, values) in sums.iter_mut().zip(column.as_chunks().0) {
                *sum += f32x16::load_array(simd, *values) * weight;
            }
        }
        for (sum, out) in sums.iter().zip(out.as_chunks_mut().0) {
            sum.store_array(out);
        }
    }
}
