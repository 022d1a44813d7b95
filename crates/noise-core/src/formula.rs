//! What a noise is to the loops that run it.

use fearless_simd::prelude::*;

use crate::field::{Draw, Field, Strides};
use crate::hash::Fast;
use crate::lanes::Vector;

/// What a formula gives for each lane.
#[derive(Clone, Copy)]
pub(crate) enum Outcome<S: Simd> {
    Value(S::f32s),
    /// Value noise, as the top of its cell, the rise to the bottom, and how much of that to add.
    Ramp([S::f32s; 3]),
    /// Perlin noise, as a height and three more numbers, each with its factor.
    Products(S::f32s, [[S::f32s; 2]; 3]),
    /// Components past the kernel's width hold anything.
    Components([S::f32s; 3]),
}

/// A noise that hashes what it needs as it goes.
pub(crate) trait Formula: Copy {
    /// Whether it takes a `t` that its blend has eased, and gives a ramp.
    const IS_EASED: bool = false;

    /// The first part of its work on a cell, which a loop may do a turn ahead of the rest.
    type Begun<S: Simd, const D: usize>: Copy;

    fn begin<S: Simd, const D: usize>(
        self,
        field: &Field<S, Fast, D>,
        cell: Vector<S, D>,
    ) -> Self::Begun<S, D>;

    /// `t` is how far each lane is into its cell.
    fn finish<S: Simd, const D: usize>(
        self,
        field: &Field<S, Fast, D>,
        begun: Self::Begun<S, D>,
        t: Vector<S, D>,
    ) -> Outcome<S>;

    #[inline(always)]
    fn at<S: Simd, const D: usize>(
        self,
        field: &Field<S, Fast, D>,
        cell: Vector<S, D>,
        t: Vector<S, D>,
    ) -> Outcome<S> {
        self.finish(field, self.begin(field, cell), t)
    }
}

/// A noise that blends what is drawn at the corners of its cell, wherever those come from.
pub(crate) trait Blended: Copy {
    /// The corners that it reads along each axis.
    const SIDE: usize = 2;
    /// Whether it gives a ramp.
    const IS_RAMP: bool = false;

    fn draw(dimensions: usize) -> Draw;

    fn blend<S: Simd, const D: usize>(
        self,
        simd: S,
        corners: &impl Corners<S, D>,
        t: Vector<S, D>,
    ) -> Outcome<S>;
}

pub(crate) trait Corners<S: Simd, const D: usize> {
    /// `sides` is 0 or 1 along x, y and z, and 0 along an axis that the noise lacks.
    fn at(&self, sides: [usize; 3]) -> Vector<S, D>;
}

impl<F: Blended> Formula for F {
    const IS_EASED: bool = F::IS_RAMP;

    type Begun<S: Simd, const D: usize> = Strides<S, D>;

    #[inline(always)]
    fn begin<S: Simd, const D: usize>(self, field: &Field<S, Fast, D>, cell: Vector<S, D>) -> Strides<S, D> {
        field.strides(cell)
    }

    #[inline(always)]
    fn finish<S: Simd, const D: usize>(
        self,
        field: &Field<S, Fast, D>,
        strides: Strides<S, D>,
        t: Vector<S, D>,
    ) -> Outcome<S> {
        self.blend(field.simd, &Hashed { field, strides, draw: F::draw(D) }, t)
    }
}

/// Corners that are hashed as they are read.
#[derive(Clone, Copy)]
pub(crate) struct Hashed<'a, S: Simd, const D: usize> {
    pub(crate) field: &'a Field<S, Fast, D>,
    pub(crate) strides: Strides<S, D>,
    pub(crate) draw: Draw,
}

impl<S: Simd, const D: usize> Corners<S, D> for Hashed<'_, S, D> {
    #[inline(always)]
    fn at(&self, sides: [usize; 3]) -> Vector<S, D> {
        self.field.corner(self.strides, sides, self.draw)
    }
}
