//! Changing rows and columns over, a square of vectors at a time.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

const SIDE: usize = 16;

/// Writes the first `width` columns of `height` rows as rows. `from` gives a row, and those of `to` start `stride` apart.
pub(crate) fn transpose<'a>(
    from: impl Fn(usize) -> &'a [f32],
    [width, height]: [usize; 2],
    to: &mut [f32],
    stride: usize,
) {
    for top in (0..height).step_by(SIDE) {
        let rows: [&[f32]; SIDE] = std::array::from_fn(|y| &from((top + y).min(height - 1))[..width]);
        let (count, to) = (SIDE.min(height - top), &mut to[top..]);
        let done =
            if count == SIDE { dispatch!(Level::new(), simd => squares(simd, &rows, to, stride)) } else { 0 };
        for (y, row) in rows[..count].iter().enumerate() {
            row.iter().enumerate().skip(done).for_each(|(x, &value)| to[x * stride + y] = value);
        }
    }
}

/// Does the columns that make whole squares, and says how many those are.
#[inline(always)]
fn squares<S: Simd>(simd: S, rows: &[&[f32]; SIDE], to: &mut [f32], stride: usize) -> usize {
    let whole = rows[0].len() / SIDE * SIDE;
    for left in (0..whole).step_by(SIDE) {
        let mut square = [f32x16::splat(simd, 0.0); SIDE];
        for (vector, row) in square.iter_mut().zip(rows) {
            *vector = f32x16::from_slice(simd, &row[left..left + SIDE]);
        }
        for (x, column) in shuffled(shuffled(shuffled(shuffled(square)))).iter().enumerate() {
            column.store_slice(&mut to[(left + x) * stride..][..SIDE]);
        }
    }
    whole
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
