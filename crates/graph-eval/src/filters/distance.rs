//! The exact way from each pixel to the nearest edge of a mask.
//!
//! The edge is the set of *crossings*: the points between two neighbouring pixels, one inside and one not, at which a
//! straight line between their values is 0.5. A soft or anti-aliased outline is so placed to a fraction of a pixel.
//! Crossings lie on rows or on columns, and each kind is searched in two sweeps (Meijster, Roerdink and Hesselink,
//! 2000). The search is in integers, so that ties fall the same way in any region.

use std::hint::select_unpredictable;

use super::envelope::{STEPS_A_PIXEL, nearest_of_lines};
use super::mask::{INSIDE, find_changes};
use crate::plane::{Plane, Rect};

/// The distance to the edge, below 0 inside, and at most `limit` pixels. It is in units of so many pixels.
pub(crate) fn signed_distances(mask: &Plane, area: Rect, limit: f32, unit: f32) -> Plane {
    let mut planes = [(); 2].map(|()| Plane::zeros(area));
    write_signed_distances(mask, limit, unit, &mut planes);
    let [distances, _] = planes;
    distances
}

/// The same, to the first of two planes. It works in both.
pub(super) fn write_signed_distances(mask: &Plane, limit: f32, unit: f32, planes: &mut [Plane; 2]) {
    let area = planes[0].rect;
    nearest_edges(mask, limit, planes, |y, [xs, ys]| {
        for ((x, y), &value) in xs.iter_mut().zip(ys).zip(mask.row_from(area.start[0], y)) {
            let distance = (*x * *x + *y * *y).sqrt().min(limit) / unit;
            *x = if value >= INSIDE { -distance } else { distance };
        }
    });
}

/// Writes the x and y, in pixels, from each pixel of two planes to its nearest crossing, and lets `finish` change each
/// row. Where that crossing is further than `limit`, they may be those of any other, or infinite.
pub(crate) fn nearest_edges(
    mask: &Plane,
    limit: f32,
    nearest: &mut [Plane; 2],
    finish: impl Fn(i32, [&mut [f32]; 2]) + Sync,
) {
    let area = nearest[0].rect;
    let ([left, top], reach) = ([0, 1].map(|axis| area.start[axis] - mask.rect.start[axis]), limit + 1.0);
    let in_rows = Plane::from_rows(Rect::new(area.columns(), mask.rect.rows()), |y, out| {
        nearest_in_line(mask.row(y), left, out)
    });
    in_rows.map_columns(nearest, |column, [xs, ys]| nearest_of_lines(column, top, reach, [ys, xs]));

    let mut in_columns = [in_rows.reused_for(Rect::new(mask.rect.columns(), area.rows()))];
    mask.map_columns(&mut in_columns, |column, [out]| nearest_in_line(column, top, out));
    Plane::edit_rows(nearest, |y, [xs, ys]| {
        let [mut other_xs, mut other_ys] = [(); 2].map(|()| vec![0.0; area.width()]);
        nearest_of_lines(in_columns[0].row(y), left, reach, [&mut other_xs, &mut other_ys]);
        let squared = |x: f32, y: f32| f64::from(x) * f64::from(x) + f64::from(y) * f64::from(y);
        for ((x, y), (&other_x, &other_y)) in xs.iter_mut().zip(&mut *ys).zip(other_xs.iter().zip(&other_ys))
        {
            let is_nearer = squared(other_x, other_y) < squared(*x, *y);
            (*x, *y) =
                (select_unpredictable(is_nearer, other_x, *x), select_unpredictable(is_nearer, other_y, *y));
        }
        finish(y, [xs, ys]);
    });
}

/// For the pixels of a row or a column from `first` on, the way to its nearest crossing. Of two as near, the earlier wins.
fn nearest_in_line(line: &[f32], first: i32, out: &mut [f32]) {
    let mut changes = Vec::new();
    find_changes(line, &mut changes);
    let crossing = |after: usize| {
        let (from, to) = (f64::from(line[after - 1]), f64::from(line[after]));
        let steps = ((f64::from(INSIDE) - from) / (to - from) * f64::from(STEPS_A_PIXEL)).round() as i32;
        (after as i32 - 1) * STEPS_A_PIXEL + steps
    };
    let mut crossings =
        changes.into_iter().filter(|&after| after > 0).map(|after| crossing(after as usize)).peekable();
    if crossings.peek().is_none() {
        return out.fill(f32::INFINITY);
    }
    let (mut start, len) = (0, out.len() as i32);
    while let Some(crossing) = crossings.next() {
        let past_half_way = |next: &i32| crossing.midpoint(*next) / STEPS_A_PIXEL + 1 - first;
        let end = crossings.peek().map_or(len, past_half_way).clamp(start, len);
        for (out, at) in out[start as usize..end as usize].iter_mut().zip(first + start..) {
            *out = (crossing - at * STEPS_A_PIXEL) as f32 / STEPS_A_PIXEL as f32;
        }
        start = end;
    }
}
