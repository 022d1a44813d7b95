//! A Gaussian blur that takes the same work at any radius.
//!
//! A wide blur down the columns is worked out only at *knots*, half a standard deviation apart, and a cubic B-spline
//! fills in the rows between. Each pixel then meets about 18 weights. A turned blur is one such pass along a slanted
//! line and one along x (Geusebroek, Smeulders and van de Weijer, 2003).

use std::ops::{Range, RangeInclusive};

use super::Periods;
use super::rows::weighted_sum;
use crate::plane::{Plane, Rect};

/// In standard deviations. Less than 0.05% of the weight lies further out.
const CUT_OFF: f64 = 3.5;
/// A narrower blur needs few enough weights as it is.
const NARROWEST_WITH_KNOTS: f64 = 3.0;
const KNOTS_A_DEVIATION: f64 = 2.0;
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
        let wide = self.slanted.apply(source, area.grown([self.across.reach()[1] as i32, 0]));
        self.across.apply(&wide.transposed(), area.transposed()).transposed()
    }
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

    fn apply(&self, source: &Plane, area: Rect) -> Plane {
        let Some(spacing) = self.spacing else { return self.bells(source, area, 1.0) };
        let knots_near = |y: i32| {
            let before = (f64::from(y) / spacing).floor() as i32;
            before - 1..=before + 2
        };
        let knots: Range<i32> = *knots_near(area.start[1]).start()..knots_near(area.end[1] - 1).end() + 1;
        let margin = self.columns_in(self.spline_rows()) as i32;
        let at_knots = self.bells(source, Rect::new(area.columns(), knots).grown([margin, 0]), spacing);
        Plane::from_rows(area, |y, out| {
            let below = |knot: i32| f64::from(knot) * spacing - f64::from(y);
            let weight = |below: f64| spline(below / spacing);
            weighted_sum(&self.terms(&at_knots, area.start[0], knots_near(y), below, weight), out);
        })
    }

    /// Row k of the result is the bell curve's mean around y = k x `spacing`.
    fn bells(&self, source: &Plane, area: Rect, spacing: f64) -> Plane {
        let (rows, exponent) = (self.bell_rows(), -0.5 / self.bell().powi(2).max(f64::MIN_POSITIVE));
        Plane::from_rows(area, |knot, out| {
            let middle = f64::from(knot) * spacing;
            let near = (middle - rows).ceil() as i32..=(middle + rows).floor() as i32;
            let weight = |below: f64| libm::exp(exponent * below * below);
            weighted_sum(&self.terms(source, area.start[0], near, |y| f64::from(y) - middle, weight), out);
        })
    }

    /// Some rows from the column `left` on, moved along the slant, with weights that sum to 1. `below` gives how many
    /// pixels a row lies below the one being made, and `weight` takes that.
    fn terms<'p>(
        &self,
        plane: &'p Plane,
        left: i32,
        rows: RangeInclusive<i32>,
        below: impl Fn(i32) -> f64,
        weight: impl Fn(f64) -> f64,
    ) -> Vec<(&'p [f32], f32)> {
        let weights: Vec<f64> = rows.clone().map(|row| weight(below(row))).collect();
        let (total, mut terms) = (weights.iter().sum::<f64>(), Vec::with_capacity(weights.len()));
        for (row, weight) in rows.zip(weights) {
            let shift = self.slant * below(row);
            let (x, share) = (left + shift.floor() as i32, shift - shift.floor());
            for (x, share) in [(x, 1.0 - share), (x + 1, share)].into_iter().filter(|&(_, share)| share > 0.0)
            {
                terms.push((plane.row_from(x, row), (weight * share / total) as f32));
            }
        }
        terms
    }
}

/// The cubic B-spline.
pub(crate) fn spline(knots: f64) -> f64 {
    let cube = |from: f64| (from - knots.abs()).max(0.0).powi(3);
    (cube(2.0) - 4.0 * cube(1.0)) / 6.0
}
