//! Means over the disc around each pixel, from many fixed taps.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use noise_core::internal::{at_least, at_most};

use super::rows::LANES;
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
        let taps = pairs.flat_map(|[x, y]| [[x, y], [-x, -y]]);
        let steepness = |[x, y]: [f32; 2]| self.depth / (x * x + y * y).sqrt();
        mean_over::<Openness>(height, area, taps.map(|tap| Group::new(height, &[tap], steepness(tap))))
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
        mean_over::<Bend>(height, area, estimates.map(|taps| Group::new(height, &taps, gain)))
    }

    /// `distance` is a share of the radius.
    fn offset(&self, distance: f32, radians: f32) -> [f32; 2] {
        let ((sin, cos), pixels) = (libm::sincosf(radians), distance * self.radius);
        [cos * pixels, sin * pixels]
            .map(|along| if pixels >= NEAREST_ROUNDED { along.round() } else { along })
    }
}

/// Some taps whose mean height makes one term of a pixel's mean.
struct Group {
    /// Each is so many places on among the plane's values, and has a weight.
    pixels: Vec<(isize, f32)>,
    /// What makes an incline of the rise to that height.
    gain: f32,
}

impl Group {
    fn new(height: &Plane, taps: &[[f32; 2]], gain: f32) -> Self {
        let place = |[right, down]: [i32; 2]| down as isize * height.rect.width() as isize + right as isize;
        let pixels = taps.iter().flat_map(|&tap| pixels_around(tap));
        Self {
            pixels: pixels.map(|(offset, weight)| (place(offset), weight / taps.len() as f32)).collect(),
            gain,
        }
    }
}

/// What a group's incline counts for.
trait Term {
    fn of<S: Simd>(simd: S, incline: f32x16<S>) -> f32x16<S>;
}

fn mean_over<T: Term>(height: &Plane, area: Rect, groups: impl Iterator<Item = Group>) -> Plane {
    let groups = Vec::from_iter(groups);
    Plane::from_rows(area, |y, out| {
        let first = height.rect.index_of(area.start[0], y);
        dispatch!(Level::new(), simd => write_row::<_, T>(simd, &height.values, first, &groups, out));
    })
}

/// `first` is the place among the `heights` of the row's first pixel.
#[inline(always)]
fn write_row<S: Simd, T: Term>(simd: S, heights: &[f32], first: usize, groups: &[Group], out: &mut [f32]) {
    let (mut done, len) = (0, out.len());
    macro_rules! write_runs {
        ($vectors:literal, $until:expr) => {
            while done < $until {
                let means = means::<S, T, $vectors>(simd, heights, first + done, groups);
                out[done..].iter_mut().zip(means.as_flattened()).for_each(|(out, &mean)| *out = mean);
                done += $vectors * LANES;
            }
        };
    }
    // As many vectors at once as the registers hold.
    if S::f32s::LEN == LANES {
        write_runs!(8, len - len % (8 * LANES));
    }
    write_runs!(2, len - len % (2 * LANES));
    write_runs!(1, len);
}

#[inline(always)]
fn means<S: Simd, T: Term, const N: usize>(
    simd: S,
    heights: &[f32],
    first: usize,
    groups: &[Group],
) -> [[f32; LANES]; N] {
    let run =
        |offset: isize| heights[first.wrapping_add_signed(offset)..][..N * LANES].as_chunks::<LANES>().0;
    let mut sums = [f32x16::splat(simd, 0.0); N];
    for Group { pixels, gain } in groups {
        let mut there = [f32x16::splat(simd, 0.0); N];
        for &(offset, weight) in pixels {
            for (there, heights) in there.iter_mut().zip(run(offset)) {
                *there += f32x16::load_array(simd, *heights) * weight;
            }
        }
        for ((sum, &there), here) in sums.iter_mut().zip(&there).zip(run(0)) {
            *sum += T::of(simd, (there - f32x16::load_array(simd, *here)) * *gain);
        }
    }
    let mut means = [[0.0; LANES]; N];
    for (mean, &sum) in means.iter_mut().zip(&sums) {
        (sum / groups.len() as f32).store_array(mean);
    }
    means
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
struct Openness;

impl Term for Openness {
    #[inline(always)]
    fn of<S: Simd>(simd: S, incline: f32x16<S>) -> f32x16<S> {
        let (incline, one) = (at_least(incline, f32x16::splat(simd, 0.0)), f32x16::splat(simd, 1.0));
        one / (incline * incline + one)
    }
}

struct Bend;

impl Term for Bend {
    #[inline(always)]
    fn of<S: Simd>(simd: S, incline: f32x16<S>) -> f32x16<S> {
        let share = at_most(at_least(incline + 0.5, f32x16::splat(simd, 0.0)), f32x16::splat(simd, 1.0));
        share * share * (share * -2.0 + 3.0)
    }
}
