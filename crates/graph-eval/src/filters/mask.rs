//! Where a row of a mask passes between inside and outside.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::rows::LANES;

/// From here up, a pixel of a mask is inside.
pub(super) const INSIDE: f32 = 0.5;

/// Adds each pixel that is inside while the one before it is not, or the other way round. Before the first is outside.
pub(super) fn find_changes(row: &[f32], changes: &mut Vec<u32>) {
    dispatch!(Level::new(), simd => find_changes_on(simd, row, changes));
}

#[inline(always)]
fn find_changes_on<S: Simd>(simd: S, row: &[f32], changes: &mut Vec<u32>) {
    const WORD: usize = u64::BITS as usize;
    let mut before = 0;
    for (pixels, first) in row.chunks(WORD).zip((0..).step_by(WORD)) {
        let ((vectors, rest), mut inside) = (pixels.as_chunks::<LANES>(), 0);
        for (index, vector) in vectors.iter().enumerate() {
            inside |= f32x16::load_array(simd, *vector).simd_ge(INSIDE).to_bitmask() << (index * LANES);
        }
        for (index, &value) in (vectors.len() * LANES..).zip(rest) {
            inside |= u64::from(value >= INSIDE) << index;
        }
        let mut bits = (inside ^ (inside << 1 | before)) & u64::MAX >> (WORD - pixels.len());
        while bits != 0 {
            changes.push(first + bits.trailing_zeros());
            bits &= bits - 1;
        }
        before = inside >> (WORD - 1);
    }
}
