//! The pattern that hides banding in 8-bit files.

use std::ops::Range;

/// In levels: a little under one, so that an exact 8-bit value is never moved.
pub(super) const SPREAD: f32 = 0.99;
/// Roberts's R2 sequence: the plastic number's first two negative powers, in units of 2^-32.
const STEPS: [u32; 2] = [0xc13f_a9a9, 0x91e1_0da6];

/// An offset in levels for each pixel of some rows. It follows the pixel's place in the whole image, of which a file
/// or each cell of a sheet holds `region`, so regions still fit together.
pub(super) fn offsets(region: &[Range<i32>; 2], width: usize, rows: Range<usize>) -> Vec<f32> {
    let phase = |axis: usize, index: usize| {
        let pixel = region[axis].start + (index % region[axis].len()) as i32;
        (pixel as u32).wrapping_mul(STEPS[axis])
    };
    let columns: Vec<u32> = (0..width).map(|column| phase(0, column)).collect();
    let offset = |phase: u32| phase as i32 as f32 * (SPREAD / 4_294_967_296.0);
    (rows.map(|row| phase(1, row)))
        .flat_map(|row| columns.iter().map(move |column| offset(column.wrapping_add(row))))
        .collect()
}
