//! Layers of one still noise at the same points, from coordinates to their sum in one loop.
//!
//! Nothing but the result leaves the registers, and nothing is shared between samples. Two vectors go side by side,
//! since one alone would wait on its own multiplies.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::block::Block;
use crate::field::Field;
use crate::formula::{Formula, Outcome};
use crate::hash::{Fast, Hash, Hasher, mix_seeds};
use crate::kernel::{Aspect, Kernel, Pattern};
use crate::lanes::{Input, Vector, WIDEST};
use crate::lattice::{Blend, Period, split};
use crate::layer::{Axis, Layer};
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

/// A layer's numbers, as the loop wants them.
#[derive(Clone, Copy)]
pub(super) struct Octave {
    axes: [Axis; 3],
    key: u32,
    term: Term,
}

impl Octave {
    pub(super) fn new(layer: &Layer, is_split: bool) -> Self {
        Self {
            axes: per_axis!(3, |axis| layer.lattice_axis(axis)),
            key: Fast::new(layer.seed).start(),
            term: Term::new(layer, is_split),
        }
    }

    #[inline(always)]
    fn outcomes<S: Simd, F: Formula, const D: usize, const PLAIN: bool>(
        &self,
        simd: S,
        formula: F,
        (blend, farthest): (Blend, f32),
        points: [Vector<S, D>; 2],
        keys: [S::u32s; 2],
    ) -> [Outcome<S>; 2] {
        let located = per_axis!(D, |axis| per_axis!(2, |half| {
            let position = self.axes[axis].place(simd, points[half][axis]);
            if PLAIN {
                [position.floor(), position - position.floor()]
            } else {
                split(simd, position, farthest)
            }
        }));
        let mut field = Field::<S, Fast, D>::plain(simd, Fast::new(0));
        if !PLAIN {
            field.periods = per_axis!(D, |axis| Period::new(simd, self.axes[axis].period));
        }
        formula.at_both(
            &per_axis!(2, |half| Field { key: keys[half] ^ self.key, ..field }),
            per_axis!(2, |half| per_axis!(D, |axis| located[axis][half][0])),
            per_axis!(2, |half| per_axis!(D, |axis| blend.weight(simd, located[axis][half][1]))),
        )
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
        let wraps = self.octaves.iter().flat_map(|octave| &octave.axes).any(|axis| axis.period != 0.0);
        let is_plain = !wraps && self.seeds.is_none();
        macro_rules! run {
            ($formula:expr, $dimensions:literal) => {
                run!($formula, $dimensions, from 0)
            };
            ($formula:expr, $dimensions:literal, or plain) => {{
                let done = match is_plain {
                    true => dispatch!(level, simd => self.run_on::<_, _, $dimensions, true>(simd, $formula, 0)),
                    false => 0,
                };
                run!($formula, $dimensions, from done)
            }};
            ($formula:expr, $dimensions:literal, from $first:expr) => {
                dispatch!(level, simd => self.run_on::<_, _, $dimensions, false>(simd, $formula, $first))
            };
        }
        match (self.kernel.pattern, self.kernel.dimensions) {
            (Pattern::Cells, 1) => run!(Flat, 1),
            (Pattern::Cells, 2) => run!(Flat, 2),
            (Pattern::Cells, _) => run!(Flat, 3),
            (Pattern::Value(_), 2) => run!(Value, 2, or plain),
            (Pattern::Value(_), _) => run!(Value, 3, or plain),
            (Pattern::Perlin(_), 2) => run!(Perlin, 2, or plain),
            (Pattern::Perlin(_), _) => run!(Perlin, 3, or plain),
            (_, 2) => run!(Simplex::<false>, 2, or plain),
            _ => run!(Simplex::<false>, 3, or plain),
        };
    }

    /// Coordinates within this of 0 stay clear of the farthest cell in every octave.
    fn safe_reach(&self) -> f32 {
        let axes = self.octaves.iter().flat_map(|octave| &octave.axes[..self.kernel.dimensions]);
        // A sum is more than any of its terms, and quicker to find than the largest.
        let [scale, shift] = axes.fold([0.0; 2], |[scale, shift], axis| {
            let frequency = axis.frequency.abs() + 1.0;
            [scale + axis.scale.abs() * frequency, shift + axis.shift.abs() * frequency]
        });
        (0.5 * self.kernel.pattern.farthest_cell() - shift) / scale
    }

    /// Runs from the sample `first`, and says where it stopped. The `PLAIN` loop knows no periods and no seeds, and
    /// stops at a coordinate that it would have to clamp.
    #[inline(always)]
    fn run_on<S: Simd, F: Formula, const D: usize, const PLAIN: bool>(
        &mut self,
        simd: S,
        formula: F,
        first: usize,
    ) -> usize {
        let (lanes, pattern, len) = (S::f32s::LEN, self.kernel.pattern, self.at[0].len());
        let (farthest, reach) = (pattern.farthest_cell(), if PLAIN { self.safe_reach() } else { 0.0 });
        let (at, octaves, is_split) =
            (per_axis!(D, |axis| &self.at[axis][..len]), self.octaves, self.octaves[0].term.is_split);
        for start in (first..len).step_by(2 * lanes) {
            let starts = [start, start + lanes];
            let points = per_axis!(2, |half| per_axis!(D, |axis| S::f32s::from_slice(
                simd,
                &at[axis][starts[half]..][..lanes]
            )));
            if PLAIN && !are_within(simd, points.as_flattened(), reach) {
                return start;
            }
            let keys = per_axis!(2, |half| match self.seeds {
                Some(seeds) if !PLAIN =>
                    mix_seeds(S::f32s::from_slice(simd, &seeds[starts[half]..][..lanes]).to_bits()),
                _ => S::u32s::splat(simd, 0),
            });
            let mut sums = per_axis!(2, |half| match self.start {
                Some(start) => [S::f32s::splat(simd, start), S::f32s::splat(simd, 0.0)],
                None => per_axis!(2, |part| self.values[part].load(simd, starts[half])),
            });

            macro_rules! add_octaves {
                ($blend:expr, $is_split:expr) => {
                    for octave in octaves {
                        let term = Term { is_split: $is_split, ..octave.term };
                        let outcomes = octave.outcomes::<S, F, D, PLAIN>(
                            simd,
                            formula,
                            ($blend, farthest),
                            points,
                            keys,
                        );
                        sums = per_axis!(2, |half| term.add_outcome(outcomes[half], sums[half]));
                    }
                };
            }
            // The usual sum of value noise has a loop with no choice in it.
            match (F::IS_EASED, pattern.blend(), is_split) {
                (true, Blend::Smooth, true) => own_frame!(simd, add_octaves!(Blend::Smooth, true)),
                (true, blend, is_split) => own_frame!(simd, add_octaves!(blend, is_split)),
                (false, ..) => own_frame!(simd, add_octaves!(Blend::Linear, false)),
            }

            for half in 0..2 {
                let ([sum, rises], start) = (sums[half], starts[half]);
                match &mut self.out {
                    Some((out, scale)) => ((sum + rises) * *scale).store_slice(&mut out[start..][..lanes]),
                    None => _ = per_axis!(2, |part| self.values[part].store(start, [sum, rises][part])),
                }
            }
        }
        len
    }
}

/// NaN is not.
#[inline(always)]
fn are_within<S: Simd>(simd: S, vectors: &[S::f32s], reach: f32) -> bool {
    let mut is_within = S::mask32s::splat(simd, true);
    for vector in vectors {
        is_within &= vector.abs().simd_lt(reach);
    }
    is_within.all_true()
}
