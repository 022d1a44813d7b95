//! One layer of the direct loop, in the two parts that the loop overlaps.

use fearless_simd::prelude::*;

use crate::field::Field;
use crate::formula::{Formula, Outcome};
use crate::hash::{Fast, Hasher};
use crate::lanes::Vector;
use crate::lattice::{Blend, NearPeriod, Period, split};
use crate::layer::{Axis, Layer};
use crate::sum::Term;

/// A layer's numbers, as the loop wants them.
#[derive(Clone, Copy)]
pub(super) struct Octave {
    pub(super) axes: [Axis; 3],
    periods: [NearPeriod; 3],
    key: u32,
    pub(super) term: Term,
}

/// One vector of samples.
#[derive(Clone, Copy)]
pub(super) struct Samples<S: Simd, const D: usize> {
    pub(super) point: Vector<S, D>,
    /// Their own seeds, mixed, or 0.
    pub(super) keys: S::u32s,
}

/// Samples whose cell has been found.
#[derive(Clone, Copy)]
pub(super) struct Begun<S: Simd, F: Formula, const D: usize> {
    cell: F::Begun<S, D>,
    t: Vector<S, D>,
    keys: S::u32s,
}

impl Octave {
    #[inline(always)]
    pub(super) fn new(layer: &Layer, is_split: bool) -> Self {
        let axes = per_axis!(3, |axis| layer.lattice_axis(axis));
        Self {
            axes,
            periods: per_axis!(3, |axis| NearPeriod::new(axes[axis].period)),
            key: Fast::new(layer.seed).start(),
            term: Term::new(layer, is_split),
        }
    }

    #[inline(always)]
    fn field<S: Simd, const D: usize, const WRAPS: bool>(&self, simd: S, keys: S::u32s) -> Field<S, Fast, D> {
        let periods = per_axis!(D, |axis| if WRAPS { self.periods[axis].splat(simd) } else { Period::NEVER });
        Field { key: keys ^ self.key, periods, ..Field::plain(simd, Fast::new(0)) }
    }

    /// For samples that lie near 0.
    #[inline(always)]
    pub(super) fn begin<S: Simd, F: Formula, const D: usize, const WRAPS: bool>(
        &self,
        simd: S,
        formula: F,
        Samples { point, keys }: Samples<S, D>,
    ) -> Begun<S, F, D> {
        let position = per_axis!(D, |axis| self.axes[axis].place(simd, point[axis]));
        let cell = per_axis!(D, |axis| position[axis].floor());
        Begun {
            cell: formula.begin(&self.field::<S, D, WRAPS>(simd, keys), cell),
            t: per_axis!(D, |axis| position[axis] - cell[axis]),
            keys,
        }
    }

    #[inline(always)]
    pub(super) fn finish<S: Simd, F: Formula, const D: usize, const WRAPS: bool>(
        &self,
        simd: S,
        formula: F,
        blend: Blend,
        Begun { cell, t, keys }: Begun<S, F, D>,
    ) -> Outcome<S> {
        let eased = per_axis!(D, |axis| blend.weight(simd, t[axis]));
        formula.finish(&self.field::<S, D, WRAPS>(simd, keys), cell, eased)
    }

    /// Both parts, for samples anywhere.
    #[inline(always)]
    pub(super) fn far_outcome<S: Simd, F: Formula, const D: usize>(
        &self,
        simd: S,
        formula: F,
        (blend, farthest): (Blend, f32),
        Samples { point, keys }: Samples<S, D>,
    ) -> Outcome<S> {
        let located = per_axis!(D, |axis| split(simd, self.axes[axis].place(simd, point[axis]), farthest));
        let periods = per_axis!(D, |axis| Period::new(simd, self.axes[axis].period));
        formula.at(
            &Field { periods, ..self.field::<S, D, false>(simd, keys) },
            per_axis!(D, |axis| located[axis][0]),
            per_axis!(D, |axis| blend.weight(simd, located[axis][1])),
        )
    }
}
