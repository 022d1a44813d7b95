//! A Gaussian blur that takes the same work at any radius.
//!
//! A wide blur down the columns is worked out only at *knots*, half a standard deviation apart, and a cubic B-spline
//! fills in the rows between. Each pixel then meets about 18 weights. A turned blur is one such pass along a slanted
//! line and one along x (Geusebroek, Smeulders and van de Weijer, 2003). The pass along x takes rows while they are still
//! in cache, and if it has knots, a band of them at a time, transposed.

use std::ops::Range;

use super::Periods;
use super::rows::{COLUMN, Taps, weighted_columns, weighted_sum, weighted_sums};
use crate::plane::{Plane, Rect, threads, transpose};

/// In standard deviations. Less than 0.05% of the weight lies further out.
const CUT_OFF: f64 = 3.5;
/// A narrower blur needs few enough weights as it is.
const NARROWEST_WITH_KNOTS: f64 = 3.0;
const KNOTS_A_DEVIATION: f64 = 2.0;
/// Neighbouring knots read nearly the same rows.
const KNOTS_A_TASK: usize = 32;
/// In knots. A cubic B-spline reaches this far, and has this variance.
const SPLINE_REACH: f64 = 2.0;
const SPLINE_VARIANCE: f64 = 1.0 / 3.0;
/// What reading between two pixels adds on average.
const SHIFT_VARIANCE: f64 = 1.0 / 6.0;

#[derive(Clone, Copy)]
pub(crate) struct Gaussian {
    /// The slanted pass runs mostly along y. For one that would run along x, the picture is transposed.
    is_transposed: bool,
    slanted: Pass,
    across: Pass,
}

/// A blur down the columns.
#[derive(Clone, Copy)]
struct Pass {
    deviation: f64,
    /// How far right its line moves with each row.
    slant: f64,
    /// Between knots, if it has any.
    spacing: Option<f64>,
}

impl Gaussian {
    /// `deviations` are in pixels, along axes that are turned `degrees` clockwise.
    pub(crate) fn new(deviations: [f32; 2], degrees: f32, periods: Periods) -> Self {
        // A picture that repeats is flat by the time that the blur is as wide as it.
        let widest = periods.map(|period| period.map_or(f64::MAX, f64::from));
        let [u, v] =
            deviations.map(|deviation| f64::from(deviation.abs()).min(widest[0].max(widest[1])).powi(2));
        let degrees = f64::from(degrees).rem_euclid(180.0);
        let (sin, cos) = if degrees == 90.0 { (1.0, 0.0) } else { libm::sincos(degrees.to_radians()) };
        let (xx, yy, xy) = (u + (v - u) * sin * sin, v + (u - v) * sin * sin, (u - v) * sin * cos);

        let is_transposed = xy != 0.0 && xx > yy;
        let ([xx, yy], [x_period, y_period]) =
            if is_transposed { ([yy, xx], [periods[1], periods[0]]) } else { ([xx, yy], periods) };
        let slanted = Pass::new(yy.sqrt(), if xy == 0.0 { 0.0 } else { xy / yy }, y_period);
        let rest = xx - xy * slanted.slant - slanted.variance_across();
        Self { is_transposed, slanted, across: Pass::new(rest.max(0.0).sqrt(), 0.0, x_period) }
    }

    pub(crate) fn round(deviation: f32, periods: Periods) -> Self {
        Self::new([deviation; 2], 0.0, periods)
    }

    /// How many pixels it reads beyond each side, along x and y.
    pub(crate) fn reach(&self) -> [f32; 2] {
        let [x, y] = self.slanted.reach().map(|pixels| pixels as f32);
        let x = x + self.across.reach()[1] as f32;
        if self.is_transposed { [y, x] } else { [x, y] }
    }

    /// `source` must cover `area` and the [`reach`](Self::reach) around it.
    pub(crate) fn apply(&self, source: &Plane, area: Rect) -> Plane {
        if self.is_transposed {
            let upright = Self { is_transposed: false, ..*self };
            return upright.apply(&source.transposed(), area.transposed()).transposed();
        }
        let mut blurred = Plane::zeros(area);
        self.write_upright(source, &mut blurred);
        blurred
    }

    /// For one that is not transposed.
    pub(super) fn write_upright(&self, source: &Plane, blurred: &mut Plane) {
        let area = blurred.rect;
        let wide = area.grown([self.across.reach()[1] as i32, 0]);
        let at_knots = self.slanted.at_knots(source, wide);
        let write_slanted = |y: i32, row: &mut [f32]| {
            let terms = match &at_knots {
                Some(at_knots) => self.slanted.terms(at_knots, wide.start[0], self.slanted.spline_at(y)),
                None => self.slanted.terms(source, wide.start[0], self.slanted.bell_at(y)),
            };
            weighted_sum(&terms, row);
        };
        match self.across.spacing {
            Some(spacing) => self.across.along_bands(spacing, wide, write_slanted, blurred),
            None => self.across.along_rows(wide, write_slanted, blurred),
        }
    }
}

/// A row that counts towards another.
struct Tap {
    row: i32,
    /// How many pixels it lies below the one being made.
    below: f64,
    weight: f64,
}

impl Pass {
    fn new(deviation: f64, slant: f64, period: Option<i32>) -> Self {
        let wanted = deviation / KNOTS_A_DEVIATION;
        // Whole knots in a period leave no seam.
        let spacing = period.map_or(wanted, |period| f64::from(period) / (f64::from(period) / wanted).ceil());
        Self { deviation, slant, spacing: (deviation >= NARROWEST_WITH_KNOTS).then_some(spacing) }
    }

    /// The blur along x that comes of following a slant between pixels.
    fn variance_across(&self) -> f64 {
        let stages = if self.spacing.is_some() { 2.0 } else { 1.0 };
        if (self.slant - self.slant.round()).abs() < 1e-6 { 0.0 } else { stages * SHIFT_VARIANCE }
    }

    /// The deviation that is left for the bell curve, once the spline has had its share.
    fn bell(&self) -> f64 {
        (self.deviation.powi(2) - self.spacing.unwrap_or(0.0).powi(2) * SPLINE_VARIANCE).sqrt()
    }

    fn bell_rows(&self) -> f64 {
        (CUT_OFF * self.bell()).ceil()
    }

    fn spline_rows(&self) -> f64 {
        SPLINE_REACH * self.spacing.unwrap_or(0.0)
    }

    /// How far to the side it reads, in so many rows.
    fn columns_in(&self, rows: f64) -> f64 {
        if self.slant == 0.0 { 0.0 } else { (self.slant.abs() * rows).ceil() + 2.0 }
    }

    fn reach(&self) -> [f64; 2] {
        let (bell, spline) = (self.bell_rows(), self.spline_rows());
        [self.columns_in(bell) + self.columns_in(spline), bell + spline.ceil() + 1.0]
    }

    /// The knots that the spline reads in these rows.
    fn knots_under(&self, rows: Range<i32>, spacing: f64) -> Range<i32> {
        let before = |y: i32| (f64::from(y) / spacing).floor() as i32;
        before(rows.start) - 1..before(rows.end - 1) + 3
    }

    /// The rows under the bell curve around a knot, or without knots around a row.
    fn bell_at(&self, knot: i32) -> Vec<Tap> {
        let (rows, exponent) = (self.bell_rows(), -0.5 / self.bell().powi(2).max(f64::MIN_POSITIVE));
        let middle = f64::from(knot) * self.spacing.unwrap_or(1.0);
        let near = (middle - rows).ceil() as i32..=(middle + rows).floor() as i32;
        let tap = |(row, below): (i32, f64)| Tap { row, below, weight: libm::exp(exponent * below * below) };
        near.map(|row| (row, f64::from(row) - middle)).map(tap).collect()
    }

    /// The knots under the spline around a row.
    fn spline_at(&self, y: i32) -> Vec<Tap> {
        let spacing = self.spacing.unwrap_or(1.0);
        let tap = |(row, below): (i32, f64)| Tap { row, below, weight: spline(below / spacing) };
        let knots = self.knots_under(y..y + 1, spacing);
        knots.map(|knot| (knot, f64::from(knot) * spacing - f64::from(y))).map(tap).collect()
    }

    /// A row for each knot that `area` needs, if there are any.
    fn at_knots(&self, source: &Plane, area: Rect) -> Option<Plane> {
        let margin = self.columns_in(self.spline_rows()) as i32;
        let rect = Rect::new(area.columns(), self.knots_under(area.rows(), self.spacing?)).grown([margin, 0]);
        let mut at_knots = Plane::zeros(rect);
        threads::map(Plane::bands(std::slice::from_mut(&mut at_knots), KNOTS_A_TASK), |(top, mut band)| {
            let knots = (top..).take(band[0].len() / rect.width());
            let terms =
                Vec::from_iter(knots.map(|knot| self.terms(source, rect.start[0], self.bell_at(knot))));
            weighted_sums(&terms, band[0]);
        });
        Some(at_knots)
    }

    /// The taps' rows from the column `left` on, moved along the slant, with weights that sum to 1.
    fn terms<'p>(&self, plane: &'p Plane, left: i32, taps: Vec<Tap>) -> Vec<(&'p [f32], f32)> {
        let (total, mut terms) = (total(&taps), Vec::with_capacity(taps.len()));
        for Tap { row, below, weight } in taps {
            let shift = self.slant * below;
            let (x, share) = (left + shift.floor() as i32, shift - shift.floor());
            for (x, share) in [(x, 1.0 - share), (x + 1, share)].into_iter().filter(|&(_, share)| share > 0.0)
            {
                terms.push((plane.row_from(x, row), (weight * share / total) as f32));
            }
        }
        terms
    }

    /// Blurs along x with no knots, where every pixel has the same weights. `write_row` gives the rows of `wide`.
    fn along_rows(&self, wide: Rect, write_row: impl Fn(i32, &mut [f32]) + Sync, blurred: &mut Plane) {
        let (taps, width) = (self.bell_at(blurred.rect.start[0]), blurred.rect.width());
        let bands = Plane::bands(std::slice::from_mut(blurred), COLUMN);
        threads::for_each_with(
            bands,
            || vec![0.0; wide.width()],
            |row, (top, mut band)| {
                for (y, out) in (top..).zip(band[0].chunks_mut(width)) {
                    write_row(y, row);
                    let shifted = row[(taps[0].row - wide.start[0]) as usize..].windows(width);
                    weighted_sum(&Vec::from_iter(shifted.zip(weights(&taps))), out);
                }
            },
        );
    }

    /// The same with knots.
    fn along_bands(
        &self,
        spacing: f64,
        wide: Rect,
        write_row: impl Fn(i32, &mut [f32]) + Sync,
        blurred: &mut Plane,
    ) {
        let stage = |made: Range<i32>, first: i32, taps_at: fn(&Self, i32) -> Vec<Tap>| {
            let mut stage = Taps::default();
            for taps in made.map(|column| taps_at(self, column)) {
                stage.push((taps[0].row - first) as usize, weights(&taps));
            }
            stage
        };
        let (area, knots) = (blurred.rect, self.knots_under(blurred.rect.columns(), spacing));
        let to_knots = stage(knots.clone(), wide.start[0], Self::bell_at);
        let to_pixels = stage(area.columns(), knots.start, Self::spline_at);
        let (width, bands) = (wide.width(), Plane::bands(std::slice::from_mut(blurred), COLUMN));
        let scratch = || (vec![0.0; COLUMN * width], vec![[0.0; COLUMN]; width]);
        threads::for_each_with(bands, scratch, |(rows, columns), (top, mut band)| {
            let height = band[0].len() / area.width();
            (top..).zip(rows.chunks_mut(width).take(height)).for_each(|(y, row)| write_row(y, row));
            transpose((rows, width), [width, COLUMN], (columns.as_flattened_mut(), COLUMN));
            weighted_columns(&to_knots, columns, rows.as_chunks_mut().0);
            weighted_columns(&to_pixels, rows.as_chunks().0, columns);
            transpose((columns.as_flattened(), COLUMN), [height, area.width()], (band[0], area.width()));
        });
    }
}

/// They sum to 1.
fn weights(taps: &[Tap]) -> impl Iterator<Item = f32> {
    let total = total(taps);
    taps.iter().map(move |tap| (tap.weight / total) as f32)
}

fn total(taps: &[Tap]) -> f64 {
    taps.iter().map(|tap| tap.weight).sum()
}

/// The cubic B-spline.
pub(crate) fn spline(knots: f64) -> f64 {
    let cube = |from: f64| (from - knots.abs()).max(0.0).powi(3);
    (cube(2.0) - 4.0 * cube(1.0)) / 6.0
}
