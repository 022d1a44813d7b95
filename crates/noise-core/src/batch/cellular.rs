//! Cellular noise: one point in each lattice cell, and what a sample sees of those around it.
//!
//! The adjacent cells nearly always settle the answer. Where a point two cells away could still
//! change it, the search takes in those too, so full jitter leaves no cuts in the picture.

use fearless_simd::{Level, dispatch, prelude::*};

use super::pass::Pass;
use crate::block::vectors;
use crate::formula::Outcome;
use crate::fused::Fused;
use crate::kernel::{Feature, Metric};
use crate::lanes::{Vector, at_least, at_most, dot};
use crate::lattice::Period;
use crate::runs::{Runs, Window};
use crate::table::{Cells, Table};

/// Further than any point that is visited.
const FAR: f32 = 64.0;
/// Points closer than the root of this count as the same one.
const SAME_POINT: f32 = 1e-8;

/// The points along each axis of the first search, and of the wider one.
const SIDES: [usize; 2] = [3, 5];

/// For 2D and 3D, each axis and each end of it: a bit for each point of the wider search that lies in that face.
const FACES: [[[u128; 2]; 3]; 2] = {
    let (mut faces, mut index) = ([[[0; 2]; 3]; 2], 0);
    while index < 3 * 125 {
        let (axis, point) = (index / 125, index % 125);
        let along = point / 5_usize.pow(axis as u32) % 5;
        if along == 0 || along == 4 {
            faces[1][axis][along / 4] |= 1 << point;
            faces[0][axis][along / 4] |= if point < 25 && axis < 2 { 1 << point } else { 0 };
        }
        index += 1;
    }
    faces
};

/// Puts a feature of the points around each sample. `tables` are for the two searches.
pub(super) fn search(
    level: Level,
    metric: Metric,
    feature: Feature,
    pass: Pass,
    runs: &Runs,
    tables: [&mut Table; 2],
) {
    let wide = usize::from(feature == Feature::Smooth);
    tables[wide].draw(level, pass.cells, 0..runs.count, SIDES[wide]);
    macro_rules! search {
        ($dimensions:literal, $metric:expr) => {
            dispatch!(level, simd => search_on::<_, $dimensions>(simd, $metric, feature, pass, runs, tables))
        };
    }
    match (pass.cells.layer.kernel.dimensions, metric) {
        (2, Metric::Euclidean) => search!(2, Metric::Euclidean),
        (_, Metric::Euclidean) => search!(3, Metric::Euclidean),
        (2, _) => search!(2, metric),
        _ => search!(3, metric),
    }
}

#[inline(always)]
fn search_on<S: Simd, const D: usize>(
    simd: S,
    metric: Metric,
    feature: Feature,
    pass: Pass,
    runs: &Runs,
    tables: [&mut Table; 2],
) {
    let Pass { cells, sample_cells, fractions, len, term, values } = pass;
    let (zero, one) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 1.0));
    let mut points = Points { cells, runs, tables, drawn_wide: 0 };
    let horizon = 1.999 - 0.5 * cells.layer.controls[0];
    for start in vectors(simd, len) {
        let t: Vector<S, D> = per_axis!(D, |axis| fractions[axis].load(simd, start));
        let mut around =
            Around { simd, metric, points: &mut points, window: runs.window(simd, start), t, horizon };
        macro_rules! scaled {
            ($distance:expr) => {
                at_most(at_least($distance * metric.scale(D), zero), one)
            };
        }
        let outcome = match feature {
            Feature::Nearest => Outcome::Value(scaled!(own_frame!(simd, around.two_nearest::<0>())[0])),
            Feature::TwoNearest => {
                let [first, second] = own_frame!(simd, around.two_nearest::<1>());
                Outcome::Components([scaled!(first), scaled!(second), zero])
            }
            Feature::Smooth => Outcome::Value(scaled!(own_frame!(simd, around.smooth()))),
            Feature::Point => {
                let own = around.own_point();
                Outcome::Components(per_axis!(3, |axis| own[axis % D]))
            }
            Feature::Edge => {
                let (nearest, _) = own_frame!(simd, around.nearest_point());
                Outcome::Value(scaled!(own_frame!(simd, around.edge(nearest))))
            }
            Feature::Offset => {
                let (nearest, _) = own_frame!(simd, around.nearest_point());
                Outcome::Components(per_axis!(3, |axis| nearest[axis % D]))
            }
            Feature::Cell => {
                let (_, hop) = own_frame!(simd, around.nearest_point());
                let cell = per_axis!(D, |axis| {
                    let period = Period::new(simd, cells.layer.axes[axis].period);
                    S::f32s::float_from(
                        period.point(hop[axis] + sample_cells[axis].load::<S, S::f32s>(simd, start)),
                    )
                });
                Outcome::Components(per_axis!(3, |axis| cell[axis % D]))
            }
        };
        term.put(simd, outcome, values, start);
    }
}

/// The points around each run's cell.
struct Points<'a> {
    cells: Cells<'a>,
    runs: &'a Runs,
    tables: [&'a mut Table; 2],
    /// The wider table is drawn only where it is needed. This is the run that it has reached.
    drawn_wide: usize,
}

/// The points near each lane's position.
struct Around<'a, 'b, S: Simd, const D: usize> {
    simd: S,
    metric: Metric,
    points: &'a mut Points<'b>,
    window: Window<S>,
    t: Vector<S, D>,
    /// No point outside the adjacent cells is as near as this to the middle of the lane's own.
    horizon: f32,
}

/// Runs `$body` with the offset to each point of the first search or the wider one, as `$wide` is 0 or 1.
macro_rules! each_point {
    ($around:expr, $wide:expr, |$offset:ident| $body:block) => {
        for point in $around.points.tables[$wide].points::<D>(SIDES[$wide].pow(D as u32)) {
            let $offset = per_axis!(D, |axis| $around.window.spread(&point[axis]) - $around.t[axis]);
            $body
        }
    };
}

/// Runs `$body` with the offset to each point outside the first search that could be within `$distance` of some lane.
macro_rules! each_outer_point {
    ($around:expr, $distance:expr, |$offset:ident| $body:block) => {
        let mut points = $around.outer_points($distance);
        while points != 0 {
            let point = &$around.points.tables[1].points::<D>(SIDES[1].pow(D as u32))
                [points.trailing_zeros() as usize];
            let $offset = per_axis!(D, |axis| $around.window.spread(&point[axis]) - $around.t[axis]);
            points &= points - 1;
            $body
        }
    };
}

impl<S: Simd, const D: usize> Around<'_, '_, S, D> {
    /// Whether a search that depends on points up to `distance` away is final. If not, readies the wider one.
    #[inline(always)]
    fn is_final(&mut self, distance: S::f32s) -> bool {
        let off_center = Metric::Chebyshev.rank(self.simd, per_axis!(D, |axis| self.t[axis] - 0.5));
        if (distance + off_center).simd_lt(self.horizon).all_true() {
            return true;
        }
        let (points, first) = (&mut *self.points, self.window.first);
        if self.window.last() >= points.drawn_wide {
            points.drawn_wide = points.runs.count.min(first + S::f32s::LEN);
            points.tables[1].draw(self.simd.level(), points.cells, first..points.drawn_wide, SIDES[1]);
        }
        false
    }

    /// A bit for each point of the wider search that lies in a face, and in none that is past `distance` from all lanes.
    #[inline(always)]
    fn outer_points(&mut self, distance: S::f32s) -> u128 {
        if self.is_final(distance) {
            return 0;
        }
        let (mut outer, mut beyond) = (0, 0);
        for (&t, faces) in self.t.iter().zip(&FACES[D - 2]) {
            for (&toward, face) in [-t + 0.5, t - 0.5].iter().zip(faces) {
                outer |= face;
                beyond |= if (distance + toward).simd_lt(self.horizon).all_true() { *face } else { 0 };
            }
        }
        outer & !beyond
    }

    /// F1 and F2, of which those up to the index `NEEDED` are right.
    #[inline(always)]
    fn two_nearest<const NEEDED: usize>(&mut self) -> [S::f32s; 2] {
        let (simd, metric) = (self.simd, self.metric);
        let mut ranks = [S::f32s::splat(simd, FAR); 2];
        macro_rules! meet {
            ($offset:expr) => {{
                let ([first, second], rank) = (ranks, metric.rank(simd, $offset));
                ranks = [at_most(first, rank), at_most(second, at_least(first, rank))];
            }};
        }
        each_point!(self, 0, |offset| { meet!(offset) });
        let mut distances = per_axis!(2, |index| metric.distance(simd, ranks[index]));
        each_outer_point!(self, distances[NEEDED], |offset| {
            meet!(offset);
            distances = per_axis!(2, |index| metric.distance(simd, ranks[index]));
        });
        distances
    }

    /// The offset to the point in the middle of the first search.
    #[inline(always)]
    fn own_point(&self) -> Vector<S, D> {
        let count = SIDES[0].pow(D as u32);
        let point = &self.points.tables[0].points::<D>(count)[count / 2];
        per_axis!(D, |axis| self.window.spread(&point[axis]) - self.t[axis])
    }

    /// The offset to it, and the way to its cell.
    #[inline(always)]
    fn nearest_point(&mut self) -> (Vector<S, D>, Vector<S, D>) {
        let (simd, metric, mut wide) = (self.simd, self.metric, 0);
        loop {
            let (mut least, mut index) = (S::f32s::splat(simd, FAR), S::f32s::splat(simd, 0.0));
            let (mut nearest, mut winner) = ([least; D], index);
            each_point!(self, wide, |offset| {
                let rank = metric.rank(simd, offset);
                let is_nearer = rank.simd_lt(least);
                nearest = per_axis!(D, |axis| is_nearer.select(offset[axis], nearest[axis]));
                (least, winner, index) = (at_most(least, rank), is_nearer.select(index, winner), index + 1.0);
            });
            if wide == 1 || self.is_final(metric.distance(simd, least)) {
                // The index's digits in base `side`. The half keeps rounding away from whole numbers.
                let side = SIDES[wide] as f32;
                let mut hop = [winner; D];
                for along in &mut hop {
                    let rest = ((winner + 0.5) * (1.0 / side)).floor();
                    (*along, winner) = (rest.fused(-side, winner) - 0.5 * (side - 1.0), rest);
                }
                return (nearest, hop);
            }
            wide = 1;
        }
    }

    /// Twice the distance to the nearest plane half way between the nearest point and another.
    #[inline(always)]
    fn edge(&mut self, nearest: Vector<S, D>) -> S::f32s {
        // Squares are compared, so that there is one root in place of one per point.
        let (simd, mut least) = (self.simd, S::f32s::splat(self.simd, FAR));
        macro_rules! meet {
            ($offset:expr) => {{
                let apart = per_axis!(D, |axis| $offset[axis] - nearest[axis]);
                let square = dot(simd, apart, apart);
                let across = dot(simd, per_axis!(D, |axis| $offset[axis] + nearest[axis]), apart);
                least = square.simd_gt(SAME_POINT).select(at_most(least, across * across / square), least);
            }};
        }
        each_point!(self, 0, |offset| { meet!(offset) });
        each_outer_point!(self, least.sqrt() + dot(simd, nearest, nearest).sqrt(), |offset| {
            meet!(offset)
        });
        least.sqrt()
    }

    /// The quadratic smooth minimum of the distances.
    #[inline(always)]
    fn smooth(&self) -> S::f32s {
        let (simd, metric, width) = (self.simd, self.metric, self.points.cells.layer.controls[1].max(1e-6));
        let mut least = S::f32s::splat(simd, FAR);
        each_point!(self, 1, |offset| {
            let distance = metric.distance(simd, metric.rank(simd, offset));
            let overlap = at_least(-(distance - least).abs() + width, S::f32s::splat(simd, 0.0));
            least = (overlap * overlap).fused(-0.25 / width, at_most(least, distance));
        });
        least
    }
}
