//! Changing rows and columns over, a square of vectors at a time.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

const SIDE: usize = 16;

/// Writes the first `width` columns of `height` rows as rows. Each side comes with how far apart its rows start.
pub(crate) fn transpose(
    (from, from_stride): (&[f32], usize),
    [width, height]: [usize; 2],
    (to, to_stride): (&mut [f32], usize),
) {
    let whole = [width, height].map(|length| length - length % SIDE);
    dispatch!(Level::new(), simd => squares(simd, (from, from_stride), whole, (&mut *to, to_stride)));
    for (columns, rows) in [(whole[0]..width, 0..whole[1]), (0..width, whole[1]..height)] {
        for x in columns {
            rows.clone().for_each(|y| to[x * to_stride + y] = from[y * from_stride + x]);
        }
    }
}

/// The same for a size that is made of whole squares.
#[inline(always)]
fn squares<S: Simd>(
    simd: S,
    (from, from_stride): (&[f32], usize),
    [width, height]: [usize; 2],
    (to, to_stride): (&mut [f32], usize),
) {
    for top in (0..height).step_by(SIDE) {
        for left in (0..width).step_by(SIDE) {
            let mut square = [f32x16::splat(simd, 0.0); SIDE];
            for (y, vector) in (top..).zip(&mut square) {
                *vector = f32x16::from_slice(simd, &from[y * from_stride + left..][..SIDE]);
            }
            for (x, column) in (left..).zip(&shuffled(shuffled(shuffled(shuffled(square))))) {
                column.store_slice(&mut to[x * to_stride + top..][..SIDE]);
            }
        }
    }
}

/// A perfect shuffle moves one bit of each value's row into its column, so four of them transpose.
#[inline(always)]
fn shuffled<S: Simd>(square: [f32x16<S>; SIDE]) -> [f32x16<S>; SIDE] {
    let mut shuffled = square;
    for index in 0..SIDE / 2 {
        (shuffled[2 * index], shuffled[2 * index + 1]) = square[index].interleave(square[index + SIDE / 2]);
    }
    shuffled
}
