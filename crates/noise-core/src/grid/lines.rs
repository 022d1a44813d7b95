//! For each kind of noise, what a column keeps of the lattice's lines, and the pixel that it gives.

use fearless_simd::{f32x16, prelude::*};

use super::kept::Columns;
use super::strip::Strip;
use crate::block::vectors;
use crate::field::Field;
use crate::fused::Fused;
use crate::hash::Fast;
use crate::lanes::lerp;
use crate::points::{perlin, simplex};
use crate::sum::sum_products;

pub(super) trait Lines {
    /// Whether a pixel takes so few registers that many can go side by side.
    const IS_SHORT: bool = true;

    /// Makes the strip's line at `index` the bottom one, and the bottom one the top.
    fn take<S: Simd>(simd: S, strip: &mut Strip, index: usize);

    /// The 16 columns from `start`, given the row's factors.
    fn pixel<S: Simd>(simd: S, kept: Columns, start: usize, row: [f32x16<S>; 3]) -> f32x16<S>;

    /// Adds the same to a plain sum.
    #[inline(always)]
    fn add<S: Simd>(
        simd: S,
        kept: Columns,
        start: usize,
        row: [f32x16<S>; 3],
        weight: f32,
        sum: f32x16<S>,
    ) -> f32x16<S> {
        Self::pixel(simd, kept, start, row).fused(weight, sum)
    }
}

pub(super) struct ValueLines;

impl ValueLines {
    pub(super) const TOP: usize = 0;
    pub(super) const RISE: usize = 1;
    const BOTTOM: usize = 2;
}

impl Lines for ValueLines {
    #[inline(always)]
    fn take<S: Simd>(simd: S, strip: &mut Strip, index: usize) {
        let Strip { corners, kept, .. } = strip;
        let sides = corners.reach(simd.level(), &strip.layer, strip.time, &strip.lines, index);
        for start in vectors(simd, strip.width) {
            let window = corners.runs.window(simd, start);
            let [left, right] = per_axis!(2, |side| window.spread_from(&corners.points[0], sides[side]));
            let (top, bottom) =
                (kept.load(simd, Self::BOTTOM, start), lerp(left, right, strip.weights.load(simd, start)));
            kept.store(simd, Self::TOP, start, top);
            kept.store(simd, Self::RISE, start, bottom - top);
            kept.store(simd, Self::BOTTOM, start, bottom);
        }
    }

    #[inline(always)]
    fn pixel<S: Simd>(simd: S, kept: Columns, start: usize, [weight, ..]: [f32x16<S>; 3]) -> f32x16<S> {
        kept.load(simd, Self::RISE, start).fused(weight, kept.load(simd, Self::TOP, start))
    }
}

/// The bottom line's height and slope, and the same of the top one's difference from it.
pub(super) struct PerlinLines<const D: usize>;

impl<const D: usize> Lines for PerlinLines<D> {
    #[inline(always)]
    fn take<S: Simd>(simd: S, strip: &mut Strip, index: usize) {
        let Strip { corners, kept, .. } = strip;
        let sides = corners.reach(simd.level(), &strip.layer, strip.time, &strip.lines, index);
        for start in vectors(simd, strip.width) {
            let window = corners.runs.window(simd, start);
            let planes = per_axis!(2, |side| {
                let plane = per_axis!(3, |axis| window.spread_from(&corners.points[axis], sides[side]));
                if D == 3 { plane } else { perlin::plane(simd, [plane[0], plane[1]]) }
            });
            let top = per_axis!(2, |index| kept.load(simd, index, start));
            let bottom = perlin::line(
                simd,
                planes,
                strip.fractions.load(simd, start),
                strip.weights.load(simd, start),
            );
            let difference = perlin::difference(simd, top, bottom);
            for index in 0..2 {
                kept.store(simd, index, start, bottom[index]);
                kept.store(simd, 2 + index, start, difference[index]);
            }
        }
    }

    #[inline(always)]
    fn pixel<S: Simd>(simd: S, kept: Columns, start: usize, row: [f32x16<S>; 3]) -> f32x16<S> {
        sum_products(
            &per_axis!(3, |index| [kept.load(simd, index + 1, start), row[index]]),
            kept.load(simd, 0, start),
        )
    }

    #[inline(always)]
    fn add<S: Simd>(
        simd: S,
        kept: Columns,
        start: usize,
        row: [f32x16<S>; 3],
        weight: f32,
        sum: f32x16<S>,
    ) -> f32x16<S> {
        let sum = kept.load(simd, 0, start).fused(weight, sum);
        sum_products(&per_axis!(3, |index| [kept.load(simd, index + 1, start), row[index]]), sum)
    }
}

/// For the nearest two points of the top line, then of the bottom one: the way from it along x, the height
/// there, and the slope along y.
pub(super) struct SimplexLines;

impl Lines for SimplexLines {
    const IS_SHORT: bool = false;

    #[inline(always)]
    fn take<S: Simd>(simd: S, strip: &mut Strip, index: usize) {
        let field = Field::<S, _, 2>::of(
            simd,
            Fast::new(strip.layer.seed),
            &strip.layer,
            S::f32s::splat(simd, strip.time),
        );
        let (y, kept) = (S::i32s::splat(simd, strip.lines[index].y), &mut strip.kept);
        for start in vectors(simd, strip.width) {
            let points = simplex::nearest_in_row(
                &field,
                strip.cells.load(simd, start),
                strip.fractions.load(simd, start),
                y,
            );
            let line = per_axis!(2, |index| {
                let (x, across) = points[index];
                let gradient = field.vector([x, y], simplex::draw(2));
                [across, gradient[0] * across, gradient[1]]
            });
            for index in 0..6 {
                kept.store(simd, index, start, kept.load(simd, 6 + index, start));
                kept.store(simd, 6 + index, start, line[index / 3][index % 3]);
            }
        }
    }

    /// At most one of the second points reaches, so adding both gives the bits of adding that one.
    #[inline(always)]
    fn pixel<S: Simd>(simd: S, kept: Columns, start: usize, [t, ..]: [f32x16<S>; 3]) -> f32x16<S> {
        let mut total = f32x16::splat(simd, simplex::MIDDLE);
        for point in 0..2 {
            for (line, &[down, reach]) in simplex::from_rows(t).iter().enumerate() {
                let [across, height, slope] =
                    per_axis!(3, |index| kept.load(simd, 6 * line + 3 * point + index, start));
                total =
                    simplex::add_bump(simplex::fade(simd, across, reach), slope.fused(down, height), total);
            }
        }
        total
    }
}
