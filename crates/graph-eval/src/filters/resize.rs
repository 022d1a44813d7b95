//! Fewer pixels for the same picture.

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
    (start / to..=(end - 1) / to).map(|old| (old, share(old))).collect()
}
