//! Perlin noise: a random slope through each lattice point, blended in between.
//!
//! The corners blend along z, then x, then y. After the first, each is a plane over x and y. After the
//! second, the cell's top and bottom are each a straight line in y, which a grid keeps for all the cell's rows.

use fearless_simd::prelude::*;

use crate::field::Draw;
use crate::formula::{Blended, Corners, Outcome};
use crate::fused::Fused;
use crate::lanes::{Vector, dot, lerp};
use crate::lattice::Blend;

/// In 2D and 3D, just under a half over the largest value that gradients of size 1 can make.
const SCALES: [f32; 2] = [0.934, 0.888];
const MIDDLE: f32 = 0.5;

/// The slope along x and y, and the height, at a corner of a flat cell.
#[inline(always)]
pub(crate) fn plane<S: Simd>(simd: S, [x, y]: [S::f32s; 2]) -> [S::f32s; 3] {
    [x, y, S::f32s::splat(simd, MIDDLE)]
}

/// The same at `depth` between two gradients.
#[inline(always)]
pub(crate) fn plane_between<S: Simd>(simd: S, [near, far]: [&[S::f32s]; 2], depth: S::f32s) -> [S::f32s; 3] {
    let weight = Blend::Smoother.weight(simd, depth);
    let heights = [near[2].fused(depth, MIDDLE), far[2].fused(depth - 1.0, MIDDLE)];
    [lerp(near[0], far[0], weight), lerp(near[1], far[1], weight), lerp(heights[0], heights[1], weight)]
}

/// The height and the slope along y, at `t` between two planes.
#[inline(always)]
pub(crate) fn line<S: Simd>(
    _: S,
    [left, right]: [[S::f32s; 3]; 2],
    t: S::f32s,
    weight: S::f32s,
) -> [S::f32s; 2] {
    let heights = [left[0].fused(t, left[2]), right[0].fused(t - 1.0, right[2])];
    [lerp(heights[0], heights[1], weight), lerp(left[1], right[1], weight)]
}

/// What the top line adds to the bottom one, as a line from the bottom.
#[inline(always)]
pub(crate) fn difference<S: Simd>(_: S, [height, slope]: [S::f32s; 2], bottom: [S::f32s; 2]) -> [S::f32s; 2] {
    [height + slope - bottom[0], slope - bottom[1]]
}

/// The factors of the bottom line's slope, and of the difference's height and slope, at `t` down the cell.
#[inline(always)]
pub(crate) fn factors<S: Simd>(simd: S, t: S::f32s) -> [S::f32s; 3] {
    let top_weight = S::f32s::splat(simd, 1.0) - Blend::Smoother.weight(simd, t);
    [t - 1.0, top_weight, (t - 1.0) * top_weight]
}

#[derive(Clone, Copy)]
pub(crate) struct Perlin;

impl Blended for Perlin {
    #[inline(always)]
    fn draw(dimensions: usize) -> Draw {
        Draw::Gradient(SCALES[dimensions / 3])
    }

    #[inline(always)]
    fn blend<S: Simd, const D: usize>(
        self,
        simd: S,
        corners: &impl Corners<S, D>,
        t: Vector<S, D>,
    ) -> Outcome<S> {
        let [top, bottom] = per_axis!(2, |y| {
            let planes = per_axis!(2, |x| match corners.at([x, y, 0]) {
                near if D == 3 => plane_between(simd, [&near, &corners.at([x, y, 1])], t[D - 1]),
                gradient => plane(simd, [gradient[0], gradient[D - 1]]),
            });
            line(simd, planes, t[0], Blend::Smoother.weight(simd, t[0]))
        });
        let ([height, slope], factors) = (difference(simd, top, bottom), factors(simd, t[1 % D]));
        Outcome::Products(bottom[0], [[bottom[1], factors[0]], [height, factors[1]], [slope, factors[2]]])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PerlinSlope;

impl Blended for PerlinSlope {
    #[inline(always)]
    fn draw(dimensions: usize) -> Draw {
        Perlin::draw(dimensions)
    }

    #[inline(always)]
    fn blend<S: Simd, const D: usize>(
        self,
        simd: S,
        corners: &impl Corners<S, D>,
        t: Vector<S, D>,
    ) -> Outcome<S> {
        let weight = per_axis!(D, |axis| Blend::Smoother.weight(simd, t[axis]));
        let rise = per_axis!(D, |axis| {
            let hump = t[axis] * (t[axis] - 1.0);
            hump * hump * 30.0
        });
        let mut slope = [S::f32s::splat(simd, 0.0); 3];
        for corner in 0..1 << D {
            let sides = [corner & 1, corner >> 1 & 1, corner >> 2];
            let gradient = corners.at(sides);
            let height = dot(simd, gradient, per_axis!(D, |axis| t[axis] - sides[axis] as f32));
            let shares =
                per_axis!(D, |axis| if sides[axis] == 1 { weight[axis] } else { -weight[axis] + 1.0 });
            for (axis, slope) in slope[..D].iter_mut().enumerate() {
                let rise = if sides[axis] == 1 { rise[axis] } else { -rise[axis] };
                let mut term = shares[axis].fused(gradient[axis], rise * height);
                for other in 1..D {
                    term *= shares[(axis + other) % D];
                }
                *slope += term;
            }
        }
        Outcome::Components(slope)
    }
}
