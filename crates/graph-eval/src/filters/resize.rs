//! Fewer or more pixels for the same picture.

use super::rows::weighted_sum;
use crate::plane::{Plane, Rect};

/// Part of a picture of `from` pixels, as one of `to` pixels. Each new one is the mean of the area that it covers.
pub(crate) fn shrunk(
    from: [i32; 2],
    to: [i32; 2],
    area: Rect,
    pixel: impl Fn(i32, i32) -> f32 + Sync,
) -> Plane {
    if from == to {
        return Plane::from_pixels(area, pixel);
    }
    let columns: Vec<_> = area.columns().map(|x| covered(x, from[0], to[0])).collect();
    Plane::from_rows(area, |y, out| {
        for (row, row_share) in covered(y, from[1], to[1]) {
            for (out, columns) in out.iter_mut().zip(&columns) {
                *out += row_share
                    * columns.iter().map(|&(column, share)| share * pixel(column, row)).sum::<f32>();
            }
        }
    })
}

/// The old pixels under a new one, each with its share of it.
fn covered(pixel: i32, from: i32, to: i32) -> Vec<(i32, f32)> {
    // In these units both kinds of pixel are whole.
    let (start, end) = (pixel * from, (pixel + 1) * from);
    let share = |old: i32| (end.min((old + 1) * to) - start.max(old * to)) as f32 / from as f32;
    (start.div_euclid(to)..=(end - 1).div_euclid(to)).map(|old| (old, share(old))).collect()
}

/// Part of a picture of `from` pixels, as one of more. `source` must cover what lies [`under`] the area.
pub(crate) fn enlarged(from: [i32; 2], to: [i32; 2], area: Rect, source: &Plane) -> Plane {
    let taps = |axis: usize, pixel: i32| {
        // In whole numbers, so that each copy of a picture that repeats has the same weights.
        let (centre, whole) = ((2 * pixel + 1) * from[axis] - to[axis], 2 * to[axis]);
        (centre.div_euclid(whole) - 1, cubic_weights(centre.rem_euclid(whole) as f32 / whole as f32))
    };
    let columns = Vec::from_iter(area.columns().map(|x| taps(0, x)));
    let widened = Plane::from_rows(Rect::new(area.columns(), source.rect.rows()), |y, out| {
        for (out, &(first, weights)) in out.iter_mut().zip(&columns) {
            *out = source.row_from(first, y).iter().zip(weights).map(|(value, weight)| value * weight).sum();
        }
    });
    Plane::from_rows(area, |y, out| {
        let (first, weights) = taps(1, y);
        weighted_sum(
            &Vec::from_iter((first..).zip(weights).map(|(y, weight)| (widened.row(y), weight))),
            out,
        );
    })
}

/// The old pixels that an area of new ones is made from, with some to spare.
pub(crate) fn under(from: [i32; 2], to: [i32; 2], area: Rect) -> Rect {
    let old = |corner: [i32; 2]| [0, 1].map(|axis| (corner[axis] * from[axis]).div_euclid(to[axis]));
    Rect { start: old(area.start), end: old(area.end) }.grown([3; 2])
}

/// Catmull-Rom's, for four pixels in a row, at a place `past` the second.
#[inline(always)]
pub(crate) fn cubic_weights(past: f32) -> [f32; 4] {
    let near = |t: f32| 1.0 + t * t * (1.5 * t - 2.5);
    let far = |t: f32| -0.5 * t * (1.0 - t) * (1.0 - t);
    [far(past), near(past), near(1.0 - past), far(1.0 - past)]
}
