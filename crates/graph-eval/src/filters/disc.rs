//! Means over the disc around each pixel, from many fixed taps.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use noise_core::internal::{at_least, at_most};

use super::rows::{LANES, weighted_sum};
use crate::plane::{Plane, Rect};

/// So many that one tap's share is an 8-bit level, and a small dot leaves no pattern.
const OCCLUSION_TAPS: usize = 256;
/// The share of all of those taps that lie within some distance, to this power, is that distance as a share of the
/// radius. Near ground counts for more than its area.
pub(crate) const OCCLUSION_SPREAD: f32 = 2.0 / 3.0;
/// Of each estimate of a bend: two crosses, one as far inside the middle of the disc's area as the other is outside.
/// Any even bend so comes out exact.
pub(crate) const BEND_TAPS: u32 = 8;
/// The mean incline at which a bend is wholly a hollow.
pub(crate) const FULL_BEND: f32 = 0.5;
const BEND_ESTIMATES: usize = 89;
const GOLDEN_SHARE: f32 = 0.618_034;
/// In pixels. From here out, a tap is moved to the nearest pixel, which saves three reads in four.
const NEAREST_ROUNDED: f32 = 12.0;

pub(crate) struct Disc {
    /// In pixels.
    pub(crate) radius: f32,
    /// The pixels that a height of 1 stands for.
    pub(crate) depth: f32,
}

impl Disc {
    /// Rows are worked out in whole vectors, which may run past the area.
    pub(crate) fn reach(&self) -> [f32; 2] {
        [self.radius + 2.0 + LANES as f32, self.radius + 2.0]
    }

    /// The share of the sky that each pixel sees.
    pub(crate) fn openness(&self, height: &Plane, area: Rect) -> Plane {
        // Opposite pairs along a spiral.
        let pairs = (0..OCCLUSION_TAPS / 2).map(|pair| {
            let distance = libm::powf((pair as f32 + 0.5) / (OCCLUSION_TAPS / 2) as f32, OCCLUSION_SPREAD);
            self.offset(distance, (pair as f32 * GOLDEN_SHARE).fract() * TAU)
        });
        let taps = Vec::from_iter(pairs.flat_map(|[x, y]| [[[x, y]], [[-x, -y]]]));
        mean_over(height, area, &taps, |&[[x, y]], here, there, sums| {
            let steepness = self.depth / (x * x + y * y).sqrt();
            dispatch!(Level::new(), simd => add_openness(simd, here, there, steepness, sums));
        })
    }

    /// 0 in a hollow and 1 on a ridge. It is the mean of many estimates, each of which is held to that range.
    pub(crate) fn bend(&self, height: &Plane, area: Rect) -> Plane {
        let estimates = (0..BEND_ESTIMATES).map(|index| -> [[f32; 2]; BEND_TAPS as usize] {
            let (turn, inner) =
                ((index as f32 * GOLDEN_SHARE).fract(), (index as f32 + 0.5) / (2 * BEND_ESTIMATES) as f32);
            let [[a, b], [c, d]] = [(inner, 0.0), (1.0 - inner, FRAC_PI_4)]
                .map(|(area, ahead)| self.offset(area.sqrt(), turn * FRAC_PI_2 + ahead));
            [[a, b], [-b, a], [-a, -b], [b, -a], [c, d], [-d, c], [-c, -d], [d, -c]]
        });
        let gain = -0.5 * self.depth / (self.radius * FULL_BEND);
        mean_over(height, area, &Vec::from_iter(estimates), |_, here, there, sums| {
            dispatch!(Level::new(), simd => add_bend(simd, here, there, gain, sums));
        })
    }

    /// `distance` is a share of the radius.
    fn offset(&self, distance: f32, radians: f32) -> [f32; 2] {
        let ((sin, cos), pixels) = (libm::sincosf(radians), distance * self.radius);
        [cos * pixels, sin * pixels]
            .map(|along| if pixels >= NEAREST_ROUNDED { along.round() } else { along })
    }
}

/// The mean of a term for each group of taps. `add` is given the group, a row's own heights and the mean height at the
/// group's taps, and adds the term to the row's sums.
fn mean_over<const TAPS: usize>(
    height: &Plane,
    area: Rect,
    groups: &[[[f32; 2]; TAPS]],
    add: impl Fn(&[[f32; 2]; TAPS], &[f32], &[f32], &mut [f32]) + Sync,
) -> Plane {
    let pixels = Vec::from_iter(
        groups.iter().map(|group| Vec::from_iter(group.iter().flat_map(|&tap| pixels_around(tap)))),
    );
    Plane::from_rows(area, |y, out| {
        let [mut sums, mut blended] = [(); 2].map(|()| vec![0.0; out.len().next_multiple_of(LANES)]);
        let (row, mut terms) =
            (|[right, down]: [i32; 2]| height.row_from(area.start[0] + right, y + down), Vec::new());
        for (group, pixels) in groups.iter().zip(&pixels) {
            if let [(offset, _)] = pixels[..] {
                add(group, row([0; 2]), row(offset), &mut sums);
                continue;
            }
            terms.clear();
            terms.extend(pixels.iter().map(|&(offset, weight)| (row(offset), weight / TAPS as f32)));
            weighted_sum(&terms, &mut blended);
            add(group, row([0; 2]), &blended, &mut sums);
        }
        out.iter_mut().zip(sums).for_each(|(out, sum)| *out = sum / groups.len() as f32);
    })
}

/// The pixels that blend into the value at an offset, each with its weight.
fn pixels_around(offset: [f32; 2]) -> impl Iterator<Item = ([i32; 2], f32)> {
    let [columns, rows] = offset.map(|along| {
        let (whole, share) = (along.floor() as i32, along - along.floor());
        [(whole, 1.0 - share), (whole + 1, share)].into_iter().filter(|&(_, share)| share > 0.0)
    });
    rows.flat_map(move |(down, weight)| {
        columns.clone().map(move |(right, share)| ([right, down], weight * share))
    })
}

/// The squared sine of a horizon is the share of the sky's light that it hides.
#[inline(always)]
fn add_openness<S: Simd>(simd: S, here: &[f32], there: &[f32], steepness: f32, sums: &mut [f32]) {
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    for (index, sum) in sums.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let incline = at_least(rise(simd, here, there, index) * steepness, zero);
        *sum = (f32x16::load_array(simd, *sum) + one / (incline * incline + one)).to_array();
    }
}

#[inline(always)]
fn add_bend<S: Simd>(simd: S, here: &[f32], there: &[f32], gain: f32, sums: &mut [f32]) {
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    for (index, sum) in sums.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let share = at_most(at_least(rise(simd, here, there, index) * gain + 0.5, zero), one);
        *sum = (f32x16::load_array(simd, *sum) + share * share * (share * -2.0 + 3.0)).to_array();
    }
}

#[inline(always)]
fn rise<S: Simd>(simd: S, here: &[f32], there: &[f32], vector: usize) -> f32x16<S> {
    let lanes = vector * LANES..(vector + 1) * LANES;
    f32x16::from_slice(simd, &there[lanes.clone()]) - f32x16::from_slice(simd, &here[lanes])
}
