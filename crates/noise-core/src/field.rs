//! What is random at each lattice point. It may wrap in space and change in time.

use fearless_simd::prelude::*;

use crate::hash::{Fast, Hasher};
use crate::kernel::{Animation, Pattern};
use crate::lanes::{Point, Vector, at_least, lerp};
use crate::lattice::{Blend, LAST_CELL, Period, split};
use crate::layer::Layer;

const HALF_RANGE: f32 = (1_u32 << 31) as f32;
/// Each component of a vector reads the hash from this much further down.
const BITS_APART: u32 = 11;

/// What to make of a point's hash.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Draw {
    /// The hasher's own magnitude, in every component.
    Magnitude,
    /// A direction whose components' magnitudes sum to this. It takes no table, and favours no angle.
    Gradient(f32),
    /// Within a half of 0 on each axis.
    Offset,
}

impl Draw {
    #[inline(always)]
    pub(crate) fn components(self, dimensions: usize) -> usize {
        if self == Self::Magnitude { 1 } else { dimensions }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Field<S: Simd, H, const D: usize> {
    pub(crate) simd: S,
    pub(crate) hasher: H,
    /// Where each lane's hash starts.
    pub(crate) key: S::u32s,
    pub(crate) periods: [Period<S>; D],
    /// Each point follows one of the two.
    pub(crate) clocks: Option<[Clock<S>; 2]>,
}

/// The ticks on either side of a time, and the weight of the later one.
#[derive(Clone, Copy)]
pub(crate) struct Clock<S: Simd> {
    ticks: [S::i32s; 2],
    weight: S::f32s,
}

impl<S: Simd> Clock<S> {
    #[inline(always)]
    fn new(simd: S, layer: &Layer, time: S::f32s, lead: f32) -> Self {
        let [whole, t] = split(simd, layer.axes[3].place(simd, time) + lead, LAST_CELL);
        let period = Period::new(simd, layer.axes[3].period);
        let tick = period.point(whole);
        let is_flat = layer.kernel.pattern == Pattern::Cells;
        let weight = if is_flat { S::f32s::splat(simd, 0.0) } else { Blend::Smooth.weight(simd, t) };
        Self { ticks: [tick, period.next(simd, tick)], weight }
    }
}

/// A hash that has taken some of a point's coordinates, and their sum.
#[derive(Clone, Copy)]
pub(crate) struct Partial<S: Simd>(S::u32s, S::i32s);

impl<S: Simd, H: Hasher, const D: usize> Field<S, H, D> {
    /// It is still, and does not wrap.
    #[inline(always)]
    pub(crate) fn plain(simd: S, hasher: H) -> Self {
        Self {
            simd,
            hasher,
            key: S::u32s::splat(simd, hasher.start()),
            periods: [Period::NEVER; D],
            clocks: None,
        }
    }

    #[inline(always)]
    pub(crate) fn of(simd: S, hasher: H, layer: &Layer, time: S::f32s) -> Self {
        let periods = per_axis!(D, |axis| Period::new(simd, layer.lattice_axis(axis).period));
        let mut field = Self { periods, ..Self::plain(simd, hasher) };
        field.set_time(layer, time);
        field
    }

    #[inline(always)]
    pub(crate) fn set_time(&mut self, layer: &Layer, time: S::f32s) {
        let lead = match layer.kernel.animation {
            Animation::Still => return,
            Animation::Together => 0.0,
            Animation::Staggered => 0.5,
        };
        self.clocks =
            Some([Clock::new(self.simd, layer, time, 0.0), Clock::new(self.simd, layer, time, lead)]);
    }

    #[inline(always)]
    pub(crate) fn point(&self, whole: S::f32s, axis: usize) -> S::i32s {
        self.periods[axis].point(whole)
    }

    #[inline(always)]
    pub(crate) fn next(&self, point: S::i32s, axis: usize) -> S::i32s {
        self.periods[axis].next(self.simd, point)
    }

    #[inline(always)]
    pub(crate) fn vector(&self, point: Point<S, D>, draw: Draw) -> Vector<S, D> {
        let mut partial = self.start();
        for (axis, &coordinate) in point.iter().enumerate() {
            partial = self.absorb(partial, coordinate, axis);
        }
        self.finish(partial, draw)
    }

    #[inline(always)]
    pub(crate) fn start(&self) -> Partial<S> {
        Partial(self.key, S::i32s::splat(self.simd, 0))
    }

    /// Axes that the field lacks change nothing.
    #[inline(always)]
    pub(crate) fn absorb(
        &self,
        partial @ Partial(state, sum): Partial<S>,
        coordinate: S::i32s,
        axis: usize,
    ) -> Partial<S> {
        if axis < D {
            Partial(self.hasher.absorb(self.simd, state, coordinate, axis), sum + coordinate)
        } else {
            partial
        }
    }

    #[inline(always)]
    pub(crate) fn finish(&self, Partial(state, sum): Partial<S>, draw: Draw) -> Vector<S, D> {
        let Self { simd, hasher, .. } = *self;
        let Some([even, odd]) = self.clocks else {
            // An offset needs more good bits than one round of mixing gives.
            return self.decode(hasher.finish(simd, state, if draw == Draw::Offset { 3 } else { D }), draw);
        };
        let is_odd = match draw {
            Draw::Magnitude => (sum & 1).simd_eq(1),
            _ => hasher.finish(simd, state, 3).cast_signed().simd_lt(0),
        };
        let [now, next] = per_axis!(2, |side| {
            let state = hasher.absorb(simd, state, is_odd.select(odd.ticks[side], even.ticks[side]), D);
            self.decode(hasher.finish(simd, state, D + 1), draw)
        });
        per_axis!(D, |axis| lerp(now[axis], next[axis], is_odd.select(odd.weight, even.weight)))
    }

    #[inline(always)]
    fn decode(&self, bits: S::u32s, draw: Draw) -> Vector<S, D> {
        let size = match draw {
            Draw::Magnitude => return [self.hasher.magnitude(self.simd, bits); D],
            Draw::Gradient(size) => size,
            Draw::Offset => 0.5,
        };
        let mut vector = per_axis!(D, |axis| {
            S::f32s::float_from((bits << (BITS_APART * axis as u32)).cast_signed()) * (size / HALF_RANGE)
        });
        if draw == Draw::Offset {
            return vector;
        }
        let rest = S::f32s::splat(self.simd, size) - vector[0].abs();
        if D == 2 {
            vector[1] = rest.copysign(S::f32s::from_bits(bits << BITS_APART));
        } else {
            // Folds the square's corners under, into an octahedron.
            vector[D - 1] = rest - vector[1].abs();
            let fold = at_least(-vector[D - 1], S::f32s::splat(self.simd, 0.0));
            vector[0] -= fold.copysign(vector[0]);
            vector[1] -= fold.copysign(vector[1]);
        }
        vector
    }
}

/// A cell's first lattice point, with each coordinate times the `Fast` hash's stride for its axis.
pub(crate) type Strides<S, const D: usize> = [<S as Simd>::u32s; D];

// The corners of a cell can share all of the `Fast` hash before its rounds.
impl<S: Simd, const D: usize> Field<S, Fast, D> {
    #[inline(always)]
    pub(crate) fn strides(&self, cell: Vector<S, D>) -> Strides<S, D> {
        per_axis!(D, |axis| self.point(cell[axis], axis).cast_unsigned() * Fast::STRIDES[axis])
    }

    /// `sides` is 0 or 1 along each axis.
    #[inline(always)]
    pub(crate) fn corner(&self, strides: Strides<S, D>, sides: [usize; 3], draw: Draw) -> Vector<S, D> {
        let strides = per_axis!(D, |axis| match sides[axis] {
            0 => strides[axis],
            _ => self.periods[axis].step(self.simd, strides[axis], Fast::STRIDES[axis]),
        });
        if self.clocks.is_none() {
            return self.decode(Fast::of_strides(self.simd, self.key, strides), draw);
        }
        // Strides are odd, so their sum is odd where that of the coordinates is.
        let mut sum = strides[0];
        for &stride in &strides[1..] {
            sum += stride;
        }
        self.finish(Partial(Fast::state_of_strides::<S, D>(self.key, strides), sum.cast_signed()), draw)
    }
}
