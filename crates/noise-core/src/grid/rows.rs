//! Sums strips row by row, a run of columns at a time, with the sums in registers.

use std::hint::black_box;
use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::lines::{Lines, PerlinLines, SimplexLines, ValueLines};
use super::strip::Strip;
use crate::block::{BLOCK, Block};
use crate::fused::Fused;
use crate::kernel::Pattern;
use crate::lanes::{WIDEST, prefetch_ahead, store};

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
        mut rows: Range<usize>,
        mut out: &mut [f32],
        stride: usize,
    ) {
        let width = self.strips[0].width.min(BLOCK);
        while !rows.is_empty() {
            let row = rows.start;
            let (mut has_moved, mut alike) = (false, rows.len());
            for strip in &mut self.strips {
                while strip.due <= row {
                    let index = strip.taken;
                    L::take(simd, strip, index);
                    (strip.taken, strip.due) =
                        (index + 1, strip.lines.get(index + 1).map_or(usize::MAX, |line| line.row));
                    has_moved = true;
                }
                alike = alike.min(strip.due - row);
            }
            if WAY == SPLIT && has_moved {
                self.sum_tops(simd, width);
            }

            // Rows between the same lines share each load, as many as the registers have room for.
            let can_share = L::IS_SHORT && width.is_multiple_of(RUN);
            let count = match (S::f32s::LEN, alike) {
                _ if WAY == ALONE => self.write_alone::<S, L>(simd, row..row + alike, width, out, stride),
                (WIDEST, 4..) if can_share => {
                    own_frame!(simd, self.write_rows::<S, L, WAY, 4, 4>(simd, row, width, out, stride))
                }
                (..WIDEST, 3..) if can_share => {
                    own_frame!(simd, self.write_rows::<S, L, WAY, 3, 2>(simd, row, width, out, stride))
                }
                // One run of a row alone would wait on its own sums.
                (WIDEST, _) if L::IS_SHORT && width.is_multiple_of(2 * RUN) => {
                    own_frame!(simd, self.write_rows::<S, L, WAY, 1, 8>(simd, row, width, out, stride))
                }
                _ => own_frame!(
                    simd,
                    self.write_rows::<S, L, WAY, 1, { RUN / WIDEST }>(simd, row, width, out, stride)
                ),
            };
            (rows.start, out) = (row + count, out.get_mut(count * stride..).unwrap_or_default());
        }
    }

    /// Writes `ROWS` rows in runs of `N` vectors, and says how many rows that is. Only one alone may end in part of a run.
    #[inline(always)]
    fn write_rows<S: Simd, L: Lines, const WAY: u8, const ROWS: usize, const N: usize>(
        &self,
        simd: S,
        row: usize,
        width: usize,
        out: &mut [f32],
        stride: usize,
    ) -> usize {
        let whole = width - width % (N * WIDEST);
        for first in (0..whole).step_by(N * WIDEST) {
            for (below, values) in self.run::<S, L, WAY, ROWS, N>(simd, row, first).iter().enumerate() {
                for (value, out) in
                    values.iter().zip(out[below * stride + first..][..N * WIDEST].as_chunks_mut().0)
                {
                    prefetch_ahead(simd, out, ROWS * stride);
                    value.store_array(out);
                }
            }
        }
        if ROWS == 1 {
            for first in (whole..width).step_by(SHORT_RUN) {
                let [values] = self.run::<S, L, WAY, 1, { SHORT_RUN / WIDEST }>(simd, row, first);
                for (&value, out) in values.iter().zip(out[first..width].chunks_mut(WIDEST)) {
                    store(value, out);
                }
            }
        }
        ROWS
    }

    /// The same for a lone layer, which has no sums to keep. It waits only on its stores, which are quickest in order.
    #[inline(always)]
    fn write_alone<S: Simd, L: Lines>(
        &self,
        simd: S,
        rows: Range<usize>,
        width: usize,
        out: &mut [f32],
        stride: usize,
    ) -> usize {
        let strip = &*self.strips[0];
        let (kept, weight, start) = (strip.kept.from(0), strip.term.weight, f32x16::splat(simd, self.start));
        for (below, row) in rows.clone().enumerate() {
            let row = per_axis!(3, |index| f32x16::splat(simd, strip.rows[index].0[row % BLOCK]));
            let (whole, rest) = out[below * stride..][..width].as_chunks_mut::<WIDEST>();
            for (index, out) in whole.iter_mut().enumerate() {
                prefetch_ahead(simd, out, stride);
                L::add(simd, kept, index * WIDEST % BLOCK, row, weight, start).store_array(out);
            }
            if !rest.is_empty() {
                store(L::add(simd, kept, whole.len() * WIDEST % BLOCK, row, weight, start), rest);
            }
        }
        rows.len()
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
                        .fused(strip.term.weight, *sum);
                }
            }
            for (index, &sum) in sums.iter().enumerate() {
                self.tops.store(run * RUN + index * WIDEST, sum);
            }
        }
    }

    /// `N` times 16 columns from the `first`, of some rows.
    #[inline(always)]
    fn run<S: Simd, L: Lines, const WAY: u8, const ROWS: usize, const N: usize>(
        &self,
        simd: S,
        row: usize,
        first: usize,
    ) -> [[f32x16<S>; N]; ROWS] {
        let mut sums = [[f32x16::splat(simd, if WAY == SPLIT { 0.0 } else { self.start }); N]; ROWS];
        for strip in &self.strips {
            // Hiding the sum of the address keeps an index out of every load, which Intel's cores take a fifth faster.
            let (term, kept) = (strip.term, black_box(strip.kept.from(first)));
            for (below, sums) in sums.iter_mut().enumerate() {
                let row = per_axis!(3, |index| f32x16::splat(simd, strip.rows[index].0[row % BLOCK + below]));
                for (index, sum) in sums.iter_mut().enumerate() {
                    let start = index * WIDEST;
                    *sum = match WAY {
                        SPLIT => kept.load(simd, ValueLines::RISE, start).fused(row[0], *sum),
                        FOLDED => term.add_folded(L::pixel(simd, kept, start, row), *sum),
                        ABSOLUTE => L::pixel(simd, kept, start, row).abs().fused(term.weight, *sum),
                        _ => L::add(simd, kept, start, row, term.weight, *sum),
                    };
                }
            }
        }
        let tops = if WAY == SPLIT { &self.tops.0[first..first + N * WIDEST] } else { &[] };
        per_axis!(ROWS, |below| per_axis!(N, |index| match WAY {
            SPLIT =>
                (f32x16::from_slice(simd, &tops[index * WIDEST..][..WIDEST]) + sums[below][index])
                    * self.scale,
            _ => sums[below][index] * self.scale,
        }))
    }
}
