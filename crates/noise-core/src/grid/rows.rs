//! Sums strips row by row, a run of columns at a time, with the sums in registers.

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::lines::{Lines, PerlinLines, SimplexLines, ValueLines};
use super::strip::Strip;
use crate::block::{BLOCK, Block};
use crate::kernel::Pattern;
use crate::lanes::{WIDEST, prefetch_below, store};

/// The columns summed at once. Their sums fill half of AVX2's registers.
const RUN: usize = 4 * WIDEST;
const SHORT_RUN: usize = 2 * WIDEST;

// How layers are added. Each way is compiled apart.
const PLAIN: u8 = 0;
const FOLDED: u8 = 1;
/// Folded where a value is 0, as those of the `Fast` hash are.
const ABSOLUTE: u8 = 2;
const SPLIT: u8 = 3;
/// One plain layer, with no scale.
const ALONE: u8 = 4;

pub(super) struct Layers {
    pub(super) strips: Vec<Box<Strip>>,
    pub(super) start: f32,
    pub(super) scale: f32,
    /// For a split sum, that of the top edges.
    pub(super) tops: Block<f32>,
}

impl Drop for Layers {
    fn drop(&mut self) {
        self.strips.drain(..).for_each(Strip::recycle);
    }
}

impl Layers {
    pub(super) fn sum_rows(&mut self, level: Level, rows: Range<usize>, out: &mut [f32], stride: usize) {
        let Strip { layer, term, .. } = &*self.strips[0];
        macro_rules! sum {
            ($lines:ty) => {
                if term.turbulent { sum!($lines, FOLDED) } else { sum!($lines, PLAIN) }
            };
            ($lines:ty, $way:ident) => {
                dispatch!(level, simd => self.sum_rows_on::<_, $lines, $way>(simd, rows, out, stride))
            };
        }
        match (layer.kernel.pattern, layer.kernel.dimensions) {
            (Pattern::Perlin(_), 2) => sum!(PerlinLines<2>),
            (Pattern::Perlin(_), _) => sum!(PerlinLines<3>),
            (Pattern::Simplex(_), _) => sum!(SimplexLines),
            _ if term.is_split => sum!(ValueLines, SPLIT),
            _ if self.strips.len() == 1 && self.scale == 1.0 && !term.turbulent => sum!(ValueLines, ALONE),
            _ if term.turbulent && self.strips.iter().all(|strip| strip.term.middle == 0.0) => {
                sum!(ValueLines, ABSOLUTE)
            }
            _ => sum!(ValueLines),
        }
    }

    #[inline(always)]
    fn sum_rows_on<S: Simd, L: Lines, const WAY: u8>(
        &mut self,
        simd: S,
        rows: Range<usize>,
        out: &mut [f32],
        stride: usize,
    ) {
        let width = self.strips[0].width.min(BLOCK);
        for (row, out) in rows.zip(out.chunks_mut(stride)) {
            let mut has_moved = false;
            for strip in &mut self.strips {
                while strip.due <= row {
                    let index = strip.taken;
                    L::take(simd, strip, index);
                    (strip.taken, strip.due) =
                        (index + 1, strip.lines.get(index + 1).map_or(usize::MAX, |line| line.row));
                    has_moved = true;
                }
            }
            if WAY == SPLIT && has_moved {
                self.sum_tops(simd, width);
            }

            if WAY == ALONE {
                write_alone::<S, L>(simd, &self.strips[0], row, self.start, &mut out[..width], stride);
                continue;
            }

            let (runs, rest) = out[..width].as_chunks_mut::<RUN>();
            for (run, out) in runs.iter_mut().enumerate() {
                for line in out.chunks(WIDEST) {
                    prefetch_below(simd, line, stride);
                }
                self.write::<S, L, WAY, { RUN / WIDEST }>(simd, row, run * RUN, out);
            }
            for (run, out) in rest.chunks_mut(SHORT_RUN).enumerate() {
                let (first, is_whole) = (runs.len() * RUN + run * SHORT_RUN, out.len() == SHORT_RUN);
                let mut padded = [0.0; SHORT_RUN];
                self.write::<S, L, WAY, { SHORT_RUN / WIDEST }>(
                    simd,
                    row,
                    first,
                    if is_whole { out } else { &mut padded },
                );
                if !is_whole {
                    out.copy_from_slice(&padded[..out.len()]);
                }
            }
        }
    }

    #[inline(always)]
    fn sum_tops<S: Simd>(&mut self, simd: S, width: usize) {
        for run in 0..width.div_ceil(RUN) {
            let mut sums = [f32x16::splat(simd, self.start); RUN / WIDEST];
            for strip in &self.strips {
                for (index, sum) in sums.iter_mut().enumerate() {
                    *sum = strip
                        .kept
                        .from(run * RUN)
                        .load(simd, ValueLines::TOP, index * WIDEST)
                        .mul_add_precise(strip.term.weight, *sum);
                }
            }
            for (index, &sum) in sums.iter().enumerate() {
                self.tops.store(run * RUN + index * WIDEST, sum);
            }
        }
    }

    /// Writes `N` times 16 columns of a row, from the `first`.
    #[inline(always)]
    fn write<S: Simd, L: Lines, const WAY: u8, const N: usize>(
        &self,
        simd: S,
        row: usize,
        first: usize,
        out: &mut [f32],
    ) {
        let mut sums = [f32x16::splat(simd, if WAY == SPLIT { 0.0 } else { self.start }); N];
        for strip in &self.strips {
            let (term, row) =
                (strip.term, per_axis!(3, |index| f32x16::splat(simd, strip.rows[index].0[row % BLOCK])));
            // Hiding the sum of the address keeps an index out of every load, which Intel's cores take a fifth faster.
            let kept = black_box(strip.kept.from(first));
            for (index, sum) in sums.iter_mut().enumerate() {
                let start = index * WIDEST;
                *sum = match WAY {
                    SPLIT => kept.load(simd, ValueLines::RISE, start).mul_add_precise(row[0], *sum),
                    FOLDED => term.add_folded(L::pixel(simd, kept, start, row), *sum),
                    ABSOLUTE => L::pixel(simd, kept, start, row).abs().mul_add_precise(term.weight, *sum),
                    _ => L::add(simd, kept, start, row, term.weight, *sum),
                };
            }
        }
        let tops = if WAY == SPLIT { &self.tops.0[first..first + N * WIDEST] } else { &[] };
        for (index, (&sum, out)) in sums.iter().zip(out[..N * WIDEST].as_chunks_mut::<WIDEST>().0).enumerate()
        {
            let value = match WAY {
                SPLIT => (f32x16::from_slice(simd, &tops[index * WIDEST..][..WIDEST]) + sum) * self.scale,
                _ => sum * self.scale,
            };
            value.store_array(out);
        }
    }
}

/// A lone layer has no sums to keep, and so needs no runs.
#[inline(always)]
fn write_alone<S: Simd, L: Lines>(
    simd: S,
    strip: &Strip,
    row: usize,
    start: f32,
    out: &mut [f32],
    stride: usize,
) {
    let (weight, row) =
        (strip.term.weight, per_axis!(3, |index| f32x16::splat(simd, strip.rows[index].0[row % BLOCK])));
    let (whole, rest) = out.as_chunks_mut::<WIDEST>();
    for (index, out) in whole.iter_mut().enumerate().take(BLOCK / WIDEST) {
        prefetch_below(simd, out, stride);
        L::pixel(simd, strip.kept.from(0), index * WIDEST, row)
            .mul_add_precise(weight, start)
            .store_array(out);
    }
    if !rest.is_empty() {
        store(
            L::pixel(simd, strip.kept.from(whole.len() * WIDEST), 0, row).mul_add_precise(weight, start),
            rest,
        );
    }
}
