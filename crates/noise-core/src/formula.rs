//! What a noise is to the loops that run it.

use fearless_simd::prelude::*;

use crate::field::{Draw, Field};
use crate::hash::Fast;
use crate::lanes::{Point, Vector};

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

    /// `t` is how far each lane is into its cell.
    fn at<S: Simd, const D: usize>(
        self,
        field: &Field<S, Fast, D>,
        cell: Vector<S, D>,
        t: Vector<S, D>,
    ) -> Outcome<S>;

    /// The same for two vectors, whose work may be interleaved.
    #[inline(always)]
    fn at_both<S: Simd, const D: usize>(
        self,
        fields: &[Field<S, Fast, D>; 2],
        cells: [Vector<S, D>; 2],
        ts: [Vector<S, D>; 2],
    ) -> [Outcome<S>; 2] {
        let simd = fields[0].simd;
        [
            own_frame!(simd, self.at(&fields[0], cells[0], ts[0])),
            own_frame!(simd, self.at(&fields[1], cells[1], ts[1])),
        ]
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

    #[inline(always)]
    fn at<S: Simd, const D: usize>(
        self,
        field: &Field<S, Fast, D>,
        cell: Vector<S, D>,
        t: Vector<S, D>,
    ) -> Outcome<S> {
        self.blend(field.simd, &Hashed::new(field, cell, F::draw(D)), t)
    }

    #[inline(always)]
    fn at_both<S: Simd, const D: usize>(
        self,
        fields: &[Field<S, Fast, D>; 2],
        cells: [Vector<S, D>; 2],
        ts: [Vector<S, D>; 2],
    ) -> [Outcome<S>; 2] {
        let simd = fields[0].simd;
        let hashed = per_axis!(2, |half| Hashed::new(&fields[half], cells[half], F::draw(D)));
        if const { !F::IS_RAMP || D != 2 } {
            return [
                own_frame!(simd, self.blend(simd, &hashed[0], ts[0])),
                own_frame!(simd, self.blend(simd, &hashed[1], ts[1])),
            ];
        }
        // Value noise is short enough to wait on its own multiplies.
        let corners =
            per_axis!(4, |corner| per_axis!(2, |half| hashed[half].at([corner % 2, corner / 2, 0])[0]));
        per_axis!(2, |half| {
            let held = Held(per_axis!(2, |y| per_axis!(2, |x| corners[2 * y + x][half])));
            self.blend(simd, &held, ts[half])
        })
    }
}

/// The values at the corners of a flat cell, row by row.
pub(crate) struct Held<S: Simd>(pub(crate) [[S::f32s; 2]; 2]);

impl<S: Simd, const D: usize> Corners<S, D> for Held<S> {
    #[inline(always)]
    fn at(&self, [x, y, _]: [usize; 3]) -> Vector<S, D> {
        [self.0[y][x]; D]
    }
}

/// Corners that are hashed as they are read.
#[derive(Clone, Copy)]
pub(crate) struct Hashed<'a, S: Simd, const D: usize> {
    field: &'a Field<S, Fast, D>,
    points: [Point<S, D>; 2],
    draw: Draw,
}

impl<'a, S: Simd, const D: usize> Hashed<'a, S, D> {
    #[inline(always)]
    pub(crate) fn new(field: &'a Field<S, Fast, D>, cell: Vector<S, D>, draw: Draw) -> Self {
        let low = per_axis!(D, |axis| field.point(cell[axis], axis));
        Self { field, points: [low, per_axis!(D, |axis| field.next(low[axis], axis))], draw }
    }
}

impl<S: Simd, const D: usize> Corners<S, D> for Hashed<'_, S, D> {
    #[inline(always)]
    fn at(&self, sides: [usize; 3]) -> Vector<S, D> {
        self.field.vector(per_axis!(D, |axis| self.points[sides[axis]][axis]), self.draw)
    }
}
