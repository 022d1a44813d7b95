//! Runs of neighbouring samples that lie in one cell, and so can share its hashes.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::block::{BLOCK, Block, vectors};
use crate::lanes::{WIDEST, pick};

const NARROWEST: usize = 4;
const WORD: usize = u64::BITS as usize;

/// For each byte, how many of its bits are set below each place.
static BITS_BELOW: [[u32; 8]; 256] = {
    let (mut counts, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        counts[index / 8][index % 8] = (index / 8 % (1 << (index % 8))).count_ones();
        index += 1;
    }
    counts
};

/// Which run each sample of a block is in.
#[derive(Clone, Debug)]
pub(crate) struct Runs {
    pub(crate) count: usize,
    /// For each vector of samples, the run of its first lane.
    firsts: [u16; BLOCK / NARROWEST],
    /// For each sample, its run counted from there.
    picks: Block<u32>,
}

/// The runs of one vector of samples.
#[derive(Clone, Copy)]
pub(crate) struct Window<S: Simd> {
    simd: S,
    pub(crate) first: usize,
    picks: S::u32s,
}

impl<S: Simd> Window<S> {
    pub(crate) fn last(self) -> usize {
        self.first + self.picks[S::u32s::LEN - 1] as usize
    }

    /// Gives each sample what its run has.
    #[inline(always)]
    pub(crate) fn spread(self, per_run: &Block<f32>) -> S::f32s {
        pick(self.simd, per_run.load(self.simd, self.first), self.picks)
    }

    /// The same, where the runs start at `offset` and there is room for a vector after the last.
    #[inline(always)]
    pub(crate) fn spread_from<const N: usize>(self, per_run: &[f32; N], offset: usize) -> S::f32s {
        let first = (offset + self.first) % (N - WIDEST);
        pick(self.simd, S::f32s::from_slice(self.simd, &per_run[first..first + S::f32s::LEN]), self.picks)
    }
}

impl Runs {
    pub(crate) const NONE: Self = Self { count: 0, firsts: [0; _], picks: Block([0; _]) };

    #[inline(always)]
    pub(crate) fn window<S: Simd>(&self, simd: S, start: usize) -> Window<S> {
        Window {
            simd,
            first: self.firsts[start % BLOCK / S::f32s::LEN].into(),
            picks: self.picks.load(simd, start),
        }
    }

    /// Finds the runs among `len` samples, from their cells along each axis, and writes each run's cell to `distinct`.
    pub(crate) fn find(
        &mut self,
        level: Level,
        cells: &[Block<f32>],
        len: usize,
        distinct: &mut [Block<f32>; 3],
    ) {
        match cells {
            [x] => dispatch!(level, simd => self.find_on(simd, [x], len, distinct)),
            [x, y] => dispatch!(level, simd => self.find_on(simd, [x, y], len, distinct)),
            _ => {
                dispatch!(level, simd => self.find_on(simd, [&cells[0], &cells[1], &cells[2]], len, distinct))
            }
        }
    }

    #[inline(always)]
    fn find_on<S: Simd, const D: usize>(
        &mut self,
        simd: S,
        cells: [&Block<f32>; D],
        len: usize,
        distinct: &mut [Block<f32>; 3],
    ) {
        let (lanes, mut first) = (S::f32s::LEN, 0);
        // A bit for each sample that is the last of its run.
        let mut ends = [0_u64; BLOCK / WORD];
        let last = len.next_multiple_of(lanes) - 1;
        for (word, ends) in ends.iter_mut().enumerate().take(last / WORD + 1) {
            for vector in 0..WORD / lanes {
                let start = word * WORD + vector * lanes;
                let mut is_end = S::mask32s::splat(simd, false);
                for cells in &cells {
                    is_end |= cells
                        .load::<S, S::f32s>(simd, start)
                        .simd_ne(cells.load::<S, S::f32s>(simd, start + 1));
                }
                let bits = is_end.to_bitmask();
                *ends |= bits << (vector * lanes);
                self.firsts[start / lanes] = first;
                first += bits.count_ones() as u16;
                for part in 0..lanes.div_ceil(8) {
                    let (before, counts) = (
                        (bits % (1 << (8 * part))).count_ones(),
                        &BITS_BELOW[usize::from((bits >> (8 * part)) as u8)],
                    );
                    for (pick, count) in
                        self.picks.0[start + 8 * part..][..lanes.min(8)].iter_mut().zip(counts)
                    {
                        *pick = before + count;
                    }
                }
            }
        }
        // The last vector ends a run, and what lies past it is stale.
        let last_bit = 1 << (last % WORD);
        ends[last / WORD] = ends[last / WORD] % last_bit + last_bit;

        let mut count = 0;
        for (word, &(mut bits)) in ends.iter().enumerate() {
            while bits != 0 {
                let sample = word * WORD + bits.trailing_zeros() as usize;
                for (distinct, cells) in distinct.iter_mut().zip(&cells) {
                    distinct.0[count % BLOCK] = cells.0[sample];
                }
                (count, bits) = (count + 1, bits & (bits - 1));
            }
        }
        self.count = count;
    }

    /// Makes each of `len` samples a run of its own.
    pub(crate) fn set_apart(&mut self, level: Level, len: usize) {
        dispatch!(level, simd => self.set_apart_on(simd, len));
    }

    #[inline(always)]
    fn set_apart_on<S: Simd>(&mut self, simd: S, len: usize) {
        let lanes = S::u32s::from_fn(simd, |lane| lane as u32);
        for start in vectors(simd, len) {
            self.firsts[start / S::f32s::LEN] = start as u16;
            self.picks.store(start, lanes);
        }
        self.count = len;
    }
}
