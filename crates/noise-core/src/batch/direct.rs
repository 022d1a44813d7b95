//! Layers of one still noise at the same points, from coordinates to their sum in one loop.
//!
//! Nothing but the result leaves the registers, and nothing is shared between samples. An octave is one long chain of
//! multiplies, more than a processor looks ahead. So two vectors go side by side, and the next octave's cells are found
//! while this one's are hashed.

use fearless_simd::{Level, dispatch, prelude::*};

use super::octave::{Octave, Samples};
use crate::block::Block;
use crate::formula::Formula;
use crate::fused::Fused;
use crate::hash::{Hash, mix_seeds};
use crate::kernel::{Aspect, Kernel, Pattern};
use crate::lanes::{Input, WIDEST};
use crate::lattice::{Blend, NearPeriod};
use crate::points::{Perlin, Simplex};
use crate::sum::Term;
use crate::value::{Flat, Value};

/// Two vectors, on any instruction set.
pub(super) const PAIR: usize = 2 * WIDEST;

impl Kernel {
    /// Whether one loop can take it from coordinates to values.
    pub fn has_direct_loop(self) -> bool {
        let is_known = match self.pattern {
            Pattern::Cells => true,
            Pattern::Value(_) | Pattern::Perlin(Aspect::Value) | Pattern::Simplex(Aspect::Value) => {
                self.dimensions > 1
            }
            _ => false,
        };
        is_known && self.hash == Hash::Fast && !self.reads(3)
    }
}

/// Its slices all have one length, which is a multiple of [`PAIR`].
pub(super) struct Direct<'a> {
    pub(super) kernel: Kernel,
    pub(super) octaves: &'a [Octave],
    /// x, y and z, as far as the kernel reads them.
    pub(super) at: [&'a [f32]; 3],
    /// The bits of a seed for each sample, for one octave whose own seed is 0.
    pub(super) seeds: Option<&'a [f32]>,
    /// What the octaves are added to, unless that is in `values`.
    pub(super) start: Option<f32>,
    pub(super) values: &'a mut [Block<f32>; 3],
    /// Where the finished sum goes, and its scale. Without this it stays in `values`.
    pub(super) out: Option<(&'a mut [f32], f32)>,
}

/// The first `len` values and enough more to make whole pairs. Where there are too few, they are put in `spare`.
#[inline(always)]
pub(super) fn in_pairs<'a>(values: Input<'a>, len: usize, spare: &'a mut Block<f32>) -> &'a [f32] {
    let whole = len.next_multiple_of(PAIR);
    match values {
        Input::Each(values) if values.len() >= whole => return &values[..whole],
        Input::Each(values) => spare.0[..len].copy_from_slice(&values[..len]),
        Input::Same(value) => spare.0[..whole].fill(value),
    }
    &spare.0[..whole]
}

impl Direct<'_> {
    pub(super) fn run(mut self, level: Level) {
        if self.at[0].is_empty() {
            return;
        }
        let wraps = self.octaves.iter().flat_map(|octave| &octave.axes).any(|axis| axis.period != 0.0);
        macro_rules! run {
            ($formula:expr, $dimensions:literal) => {{
                let done = match wraps || self.seeds.is_some() {
                    true => dispatch!(level, simd => self.run_near::<_, _, $dimensions, true>(simd, $formula)),
                    false => dispatch!(level, simd => self.run_near::<_, _, $dimensions, false>(simd, $formula)),
                };
                if done < self.at[0].len() {
                    dispatch!(level, simd => self.run_far::<_, _, $dimensions>(simd, $formula, done));
                }
            }};
        }
        match (self.kernel.pattern, self.kernel.dimensions) {
            (Pattern::Cells, 1) => run!(Flat, 1),
            (Pattern::Cells, 2) => run!(Flat, 2),
            (Pattern::Cells, _) => run!(Flat, 3),
            (Pattern::Value(_), 2) => run!(Value, 2),
            (Pattern::Value(_), _) => run!(Value, 3),
            (Pattern::Perlin(_), 2) => run!(Perlin, 2),
            (Pattern::Perlin(_), _) => run!(Perlin, 3),
            (_, 2) => run!(Simplex::<false>, 2),
            _ => run!(Simplex::<false>, 3),
        }
    }

    /// Coordinates within this of 0 stay within half as many `cells` in every octave.
    fn reach(&self, cells: f32) -> f32 {
        let axes = self.octaves.iter().flat_map(|octave| &octave.axes[..self.kernel.dimensions]);
        // A sum is more than any of its terms, and quicker to find than the largest.
        let [scale, shift] = axes.fold([0.0; 2], |[scale, shift], axis| {
            let frequency = axis.frequency.abs() + 1.0;
            [scale + axis.scale.abs() * frequency, shift + axis.shift.abs() * frequency]
        });
        (0.5 * cells - shift) / scale
    }

    /// Runs until a sample lies so far out that it needs more care, and says where that is. Only the loop that `WRAPS`
    /// reads seeds.
    #[inline(always)]
    fn run_near<S: Simd, F: Formula, const D: usize, const WRAPS: bool>(
        &mut self,
        simd: S,
        formula: F,
    ) -> usize {
        let (lanes, pattern, len, octaves) =
            (S::f32s::LEN, self.kernel.pattern, self.at[0].len(), self.octaves);
        let reach = self.reach(pattern.farthest_cell().min(if WRAPS { NearPeriod::REACH } else { f32::MAX }));
        let (at, seeds) = (per_axis!(D, |axis| &self.at[axis][..len]), self.seeds.filter(|_| WRAPS));
        macro_rules! begin {
            ($octave:expr, $start:expr) => {{
                let pair = load::<S, D, 2>(simd, at, seeds, $start);
                per_axis!(2, |half| $octave.begin::<S, F, D, WRAPS>(simd, formula, pair[half]))
            }};
        }

        let mut ahead = begin!(octaves[0], 0);
        for start in (0..len).step_by(2 * lanes) {
            if !are_within(simd, load(simd, at, None, start), reach) {
                return start;
            }
            let next_start = (start + 2 * lanes).min(len - 2 * lanes);
            let mut sums = per_axis!(2, |half| self.sums(simd, start + half * lanes));
            macro_rules! add_octaves {
                ($blend:expr, $is_split:expr) => {
                    for (index, octave) in octaves.iter().enumerate() {
                        let (next, from) = match octaves.get(index + 1) {
                            Some(next) => (next, start),
                            None => (&octaves[0], next_start),
                        };
                        let begun = std::mem::replace(&mut ahead, begin!(next, from));
                        let outcomes = per_axis!(2, |half| own_frame!(
                            simd,
                            octave.finish::<S, F, D, WRAPS>(simd, formula, $blend, begun[half])
                        ));
                        let term = Term { is_split: $is_split, ..octave.term };
                        sums = per_axis!(2, |half| term.add_outcome(outcomes[half], sums[half]));
                    }
                };
            }
            // The usual sum of value noise has a loop with no choice in it.
            match (F::IS_EASED, pattern.blend(), octaves[0].term.is_split) {
                (true, Blend::Smooth, true) => own_frame!(simd, add_octaves!(Blend::Smooth, true)),
                (true, blend, is_split) => own_frame!(simd, add_octaves!(blend, is_split)),
                (false, ..) => own_frame!(simd, add_octaves!(Blend::Linear, false)),
            }
            per_axis!(2, |half| self.put::<S>(start + half * lanes, sums[half]));
        }
        len
    }

    #[inline(always)]
    fn run_far<S: Simd, F: Formula, const D: usize>(&mut self, simd: S, formula: F, first: usize) {
        let (pattern, at) = (self.kernel.pattern, per_axis!(D, |axis| self.at[axis]));
        for start in (first..at[0].len()).step_by(S::f32s::LEN) {
            let ([samples], mut sums) = (load(simd, at, self.seeds, start), self.sums(simd, start));
            for octave in self.octaves {
                let outcome =
                    octave.far_outcome(simd, formula, (pattern.blend(), pattern.farthest_cell()), samples);
                sums = octave.term.add_outcome(outcome, sums);
            }
            self.put::<S>(start, sums);
        }
    }

    /// What the octaves are added to, for the vector from `start` on.
    #[inline(always)]
    fn sums<S: Simd>(&self, simd: S, start: usize) -> [S::f32s; 2] {
        match self.start {
            Some(sum) => [S::f32s::splat(simd, sum), S::f32s::splat(simd, 0.0)],
            None => per_axis!(2, |part| self.values[part].load(simd, start)),
        }
    }

    #[inline(always)]
    fn put<S: Simd>(&mut self, start: usize, sums @ [sum, rises]: [S::f32s; 2]) {
        match &mut self.out {
            Some((out, scale)) => ((sum + rises) * *scale).store_slice(&mut out[start..][..S::f32s::LEN]),
            None => _ = per_axis!(2, |part| self.values[part].store(start, sums[part])),
        }
    }
}

/// `N` vectors from `start` on.
#[inline(always)]
fn load<S: Simd, const D: usize, const N: usize>(
    simd: S,
    at: [&[f32]; D],
    seeds: Option<&[f32]>,
    start: usize,
) -> [Samples<S, D>; N] {
    let lanes = S::f32s::LEN;
    macro_rules! vector {
        ($values:expr, $index:expr) => {
            S::f32s::from_slice(simd, &$values[start..][..N * lanes][$index * lanes..][..lanes])
        };
    }
    per_axis!(N, |index| Samples {
        point: per_axis!(D, |axis| vector!(at[axis], index)),
        keys: match seeds {
            Some(seeds) => mix_seeds(vector!(seeds, index).to_bits()),
            None => S::u32s::splat(simd, 0),
        },
    })
}

/// NaN is not. One sum of squares takes fewer instructions than a test of each coordinate.
#[inline(always)]
fn are_within<S: Simd, const D: usize>(simd: S, pair: [Samples<S, D>; 2], reach: f32) -> bool {
    let mut squares = S::f32s::splat(simd, 0.0);
    for samples in &pair {
        for coordinate in &samples.point {
            squares = coordinate.fused(*coordinate, squares);
        }
    }
    squares.simd_lt(reach * reach.abs()).all_true()
}
