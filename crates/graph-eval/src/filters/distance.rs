//! The exact way from each pixel to the nearest edge of a mask.
//!
//! The edge is the set of *crossings*: the points between two neighbouring pixels, one inside and one not, at which a
//! straight line between their values is 0.5. A soft or anti-aliased outline is so placed to a fraction of a pixel.
//! Crossings lie on rows or on columns, and each kind is searched in two sweeps (Meijster, Roerdink and Hesselink,
//! 2000). The search is in integers, so that ties fall the same way in any region.

use super::INSIDE;
use crate::plane::{Plane, Rect};

/// A crossing is placed to one part in this many of a pixel.
const STEPS_A_PIXEL: i64 = 256;

/// The x and y, in pixels, from each pixel of `area` to its nearest crossing. Both are infinite if `mask` has none.
pub(crate) fn nearest_edges(mask: &Plane, area: Rect) -> [Plane; 2] {
    let [x_to_row, y_to_row] = nearest_on_rows(mask, area).map(|plane| plane.transposed());
    let [y_to_column, x_to_column] = nearest_on_rows(&mask.transposed(), area.transposed());
    Plane::several_from_rows(area, |y, [xs, ys]| {
        let on_rows = x_to_row.row(y).iter().zip(y_to_row.row(y));
        let on_columns = x_to_column.row(y).iter().zip(y_to_column.row(y));
        let squared = |(x, y): (&f32, &f32)| f64::from(*x) * f64::from(*x) + f64::from(*y) * f64::from(*y);
        for ((x, y), (a, b)) in xs.iter_mut().zip(ys).zip(on_rows.zip(on_columns)) {
            (*x, *y) = if squared(a) <= squared(b) { (*a.0, *a.1) } else { (*b.0, *b.1) };
        }
    })
}

/// The x and y to the nearest crossing on any row, as transposed planes.
fn nearest_on_rows(mask: &Plane, area: Rect) -> [Plane; 2] {
    let within_rows = Plane::from_rows(Rect::new(area.columns(), mask.rect.rows()), |y, out| {
        nearest_in_row(mask.row(y), area.start[0] - mask.rect.start[0], out);
    });
    let (columns, first) = (within_rows.transposed(), (area.start[1] - mask.rect.start[1]) as usize);
    Plane::several_from_rows(area.transposed(), |x, [xs, ys]| {
        let column = columns.row(x);
        let mut envelope = lower_envelope(column).into_iter().peekable();
        let mut nearest = None;
        for (y, (to_x, to_y)) in (first..).zip(xs.iter_mut().zip(ys)) {
            while let Some(next) = envelope.next_if(|parabola| parabola.nearest_from <= y as i64) {
                nearest = Some(next.row);
            }
            (*to_x, *to_y) = match nearest {
                Some(row) => (column[row as usize], (row - y as i64) as f32),
                None => (f32::INFINITY, f32::INFINITY),
            };
        }
    })
}

/// For the pixels of a row from `first` on, the way to the row's nearest crossing. Of two as near, the left one wins.
fn nearest_in_row(row: &[f32], first: i32, out: &mut [f32]) {
    let crossing = |(x, pair): (usize, &[f32])| {
        let (left, right) = (f64::from(pair[0]), f64::from(pair[1]));
        let steps = || ((f64::from(INSIDE) - left) / (right - left) * STEPS_A_PIXEL as f64).round() as i64;
        ((pair[0] >= INSIDE) != (pair[1] >= INSIDE)).then(|| x as i64 * STEPS_A_PIXEL + steps())
    };
    let crossings: Vec<i64> = row.windows(2).enumerate().filter_map(crossing).collect();
    if crossings.is_empty() {
        return out.fill(f32::INFINITY);
    }
    let mut nearest = 0;
    for (x, out) in (i64::from(first)..).zip(out) {
        let here = x * STEPS_A_PIXEL;
        while crossings.get(nearest + 1).is_some_and(|next| crossings[nearest] + next < 2 * here) {
            nearest += 1;
        }
        *out = (crossings[nearest] - here) as f32 / STEPS_A_PIXEL as f32;
    }
}

/// The squared distance from the pixels of a column to the crossing that one row offers.
struct Parabola {
    row: i64,
    /// Its value at row 0, in squared steps.
    height: i64,
    /// The first row at which it is the lowest.
    nearest_from: i64,
}

/// The parabolas that are lowest somewhere, in order. `column` has each row's way along x to its nearest crossing.
fn lower_envelope(column: &[f32]) -> Vec<Parabola> {
    const SQUARE: i64 = STEPS_A_PIXEL * STEPS_A_PIXEL;
    let mut envelope: Vec<Parabola> = Vec::new();
    for (row, across) in (0..).zip(column).filter(|(_, across)| across.is_finite()) {
        let steps = (across * STEPS_A_PIXEL as f32) as i64;
        let (height, mut nearest_from) = (steps * steps + row * row * SQUARE, 0);
        while let Some(last) = envelope.last() {
            let (rise, run) = (height - last.height, 2 * (row - last.row) * SQUARE);
            if rise >= last.nearest_from * run {
                nearest_from = rise / run + 1;
                break;
            }
            envelope.pop();
        }
        if nearest_from < column.len() as i64 {
            envelope.push(Parabola { row, height, nearest_from });
        }
    }
    envelope
}
