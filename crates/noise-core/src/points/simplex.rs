//! Simplex noise: a round bump of random slope at each point of the most even lattice there is.
//!
//! In 2D that is triangles, and in 3D the body-centred cubic lattice. Both are two interleaved
//! rectangular grids, which is what lets them tile. Points are counted in half cells.

use fearless_simd::prelude::*;

use crate::field::{Draw, Field};
use crate::formula::{Formula, Outcome};
use crate::fused::Fused;
use crate::hash::Fast;
use crate::lanes::{Point, Vector, at_least, dot};

/// The height of a triangle of side 1, and half of a cell's.
const ROW_HEIGHT: f32 = 0.866_025_4;
/// In 2D and 3D: the squared distance at which a bump ends, just where its point stops being visited.
const REACHES: [f32; 2] = [0.75, 0.5];
/// In 2D and 3D, just under a half over the largest value that gradients of size 1 can make.
const SCALES: [f32; 2] = [7.999, 54.36];
/// A flat image lies between two planes of points, and so gets as much from either. In half cells.
const Z_LEAD: f32 = 0.5;
/// Bumps are added to this, which also rounds away a bump that only just reaches.
pub(crate) const MIDDLE: f32 = 0.5;

pub(crate) const fn draw(dimensions: usize) -> Draw {
    Draw::Gradient(SCALES[dimensions / 3])
}

/// The nearest two points of a row of triangles: the x of each, and the way along x from it.
#[inline(always)]
pub(crate) fn nearest_in_row<S: Simd, const D: usize>(
    field: &Field<S, Fast, D>,
    column: S::f32s,
    t: S::f32s,
    row: S::i32s,
) -> [(S::i32s, S::f32s); 2] {
    let before = field.point(column - 1.0, 0);
    let left = field.next(before, 0);
    let right = field.next(left, 0);
    // Every other half cell of a row has a point.
    let is_left = ((left ^ row) & 1).simd_eq(0);
    let [from_before, from_left, from_right, from_after] =
        per_axis!(4, |hop| t.fused(0.5, 0.5 - 0.5 * hop as f32));
    [
        (is_left.select(left, right), is_left.select(from_left, from_right)),
        (is_left.select(field.next(right, 0), before), is_left.select(from_after, from_before)),
    ]
}

/// The way down from the top and the bottom row of points, and what that leaves of a bump's reach.
#[inline(always)]
pub(crate) fn from_rows<S: Simd, V: SimdFloat<S, Element = f32>>(t: V) -> [[V; 2]; 2] {
    per_axis!(2, |row| {
        let down = (t - row as f32) * ROW_HEIGHT;
        [down, (-down).fused(down, REACHES[0])]
    })
}

#[inline(always)]
pub(crate) fn fade<S: Simd, V: SimdFloat<S, Element = f32>>(simd: S, across: V, reach: V) -> V {
    at_least((-across).fused(across, reach), V::splat(simd, 0.0))
}

#[inline(always)]
pub(crate) fn add_bump<S: Simd, V: SimdFloat<S, Element = f32>>(fade: V, height: V, total: V) -> V {
    let square = fade * fade;
    (square * square).fused(height, total)
}

#[derive(Clone, Copy)]
pub(crate) struct Simplex<const SLOPE: bool>;

impl<const SLOPE: bool> Formula for Simplex<SLOPE> {
    type Begun<S: Simd, const D: usize> = Vector<S, D>;

    #[inline(always)]
    fn begin<S: Simd, const D: usize>(self, _: &Field<S, Fast, D>, cell: Vector<S, D>) -> Vector<S, D> {
        cell
    }

    #[inline(always)]
    fn finish<S: Simd, const D: usize>(
        self,
        field: &Field<S, Fast, D>,
        cell: Vector<S, D>,
        t: Vector<S, D>,
    ) -> Outcome<S> {
        let start = S::f32s::splat(field.simd, if SLOPE { 0.0 } else { MIDDLE });
        let mut sum = Bumps::<S, D, SLOPE> { field, total: [start; 3] };
        if D == 2 {
            sum.add_triangle(cell, t);
        } else {
            let (mut cell, mut t, z) = (cell, t, D - 1);
            let carry = (t[z] + Z_LEAD).floor();
            (cell[z], t[z]) = (cell[z] + carry, t[z] + Z_LEAD - carry);
            let is_odd = per_axis!(D, |axis| (cell[axis] * 0.5).floor().fused(-2.0, cell[axis]));
            sum.add_cube(cell, t, is_odd);
            sum.add_cube(cell, t, per_axis!(D, |axis| -is_odd[axis] + 1.0));
        }
        match (SLOPE, sum.total) {
            (false, [value, ..]) => Outcome::Value(value),
            (true, [x, y, z]) => Outcome::Components([x, if D == 2 { y * (2.0 * ROW_HEIGHT) } else { y }, z]),
        }
    }
}

struct Bumps<'a, S: Simd, const D: usize, const SLOPE: bool> {
    field: &'a Field<S, Fast, D>,
    total: [S::f32s; 3],
}

impl<S: Simd, const D: usize, const SLOPE: bool> Bumps<'_, S, D, SLOPE> {
    #[inline(always)]
    fn add(&mut self, point: Point<S, D>, offset: Vector<S, D>, fade: S::f32s) {
        let gradient = self.field.vector(point, draw(D));
        let height = dot(self.field.simd, gradient, offset);
        if !SLOPE {
            self.total[0] = add_bump(fade, height, self.total[0]);
            return;
        }
        for (axis, total) in self.total[..D].iter_mut().enumerate() {
            let change = fade.fused(gradient[axis], height * offset[axis] * -8.0);
            *total = (fade * fade * fade).fused(change, *total);
        }
    }

    /// Adds the nearest point of the row above, that of the row below, and whichever second point reaches.
    #[inline(always)]
    fn add_triangle(&mut self, cell: Vector<S, D>, t: Vector<S, D>) {
        let (field, top) = (self.field, self.field.point(cell[1], 1));
        let (ys, from_rows) = ([top, field.next(top, 1)], from_rows(t[1]));
        let [[near_top, far_top], [near_bottom, far_bottom]] = per_axis!(2, |row| {
            // The rows alternate, so the points along x are worked out only once.
            let (points, [down, reach]) =
                (nearest_in_row(field, cell[0], t[0], top ^ row as i32), from_rows[row]);
            per_axis!(2, |index| {
                let (x, across) = points[index];
                let (point, offset) = (
                    per_axis!(D, |axis| [x, ys[row]][axis % 2]),
                    per_axis!(D, |axis| [across, down][axis % 2]),
                );
                (point, offset, fade(field.simd, across, reach))
            })
        });
        self.add(near_top.0, near_top.1, near_top.2);
        self.add(near_bottom.0, near_bottom.1, near_bottom.2);
        let is_top = far_top.2.simd_gt(far_bottom.2);
        self.add(
            per_axis!(D, |axis| is_top.select(far_top.0[axis], far_bottom.0[axis])),
            per_axis!(D, |axis| is_top.select(far_top.1[axis], far_bottom.1[axis])),
            at_least(far_top.2, far_bottom.2),
        );
    }

    /// Adds the two nearest points of one cubic grid, the nearest being at one `corner` of the half cell.
    #[inline(always)]
    fn add_cube(&mut self, cell: Vector<S, D>, t: Vector<S, D>, corner: Vector<S, D>) {
        let simd = self.field.simd;
        let (zero, one) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 1.0));
        let nearest = per_axis!(D, |axis| cell[axis] + corner[axis]);
        let offset = per_axis!(D, |axis| (t[axis] - corner[axis]) * 0.5);

        let [x, y, z] = [offset[0].abs(), offset[1].abs(), offset[D - 1].abs()];
        let along_x = x.simd_ge(y) & x.simd_ge(z);
        let along_y = y.simd_ge(z) & !along_x;
        let is_longest = [along_x, along_y, !(along_x | along_y)];
        let step = per_axis!(D, |axis| is_longest[axis].select(one.copysign(offset[axis]), zero));
        let second = (
            per_axis!(D, |axis| step[axis].fused(2.0, nearest[axis])),
            per_axis!(D, |axis| offset[axis] - step[axis]),
        );
        self.add_in_cube(nearest, offset);
        self.add_in_cube(second.0, second.1);
    }

    #[inline(always)]
    fn add_in_cube(&mut self, cell: Vector<S, D>, offset: Vector<S, D>) {
        let (field, simd) = (self.field, self.field.simd);
        let point = per_axis!(D, |axis| field.point(cell[axis], axis));
        self.add(point, offset, at_least(-dot(simd, offset, offset) + REACHES[1], S::f32s::splat(simd, 0.0)));
    }
}
