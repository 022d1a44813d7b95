//! One pass on the CPU, which the public programs and `texture` share.

use std::ops::Range;

use noise_core::internal::Input;

use crate::Type;
use crate::cpu::Tape;
use crate::ir::Cost;
use crate::space::{Space, equirect_directions, pixel_centers};

/// How many rows of a sphere's image have their directions worked out at once.
const EQUIRECT_ROWS: usize = 16;

/// Its methods take a buffer for each result, and panic on one of the wrong length.
#[derive(Clone, Debug)]
pub(crate) struct PassProgram {
    pub(crate) tape: Tape,
    /// One per result.
    pub(crate) types: Vec<Type>,
    pub(crate) size: [u32; 2],
    pub(crate) space: Space,
    /// Of all the results together.
    pub(crate) cost: Cost,
}

impl PassProgram {
    pub(crate) fn is_opaque(&self, result: usize) -> bool {
        self.tape.constant(result, 3).is_some_and(|alpha| alpha > 0.999_999)
    }

    /// A buffer of zeros for each result.
    pub(crate) fn buffers(&self, samples: usize) -> Vec<Vec<f32>> {
        self.types.iter().map(|ty| vec![0.0; samples * ty.components()]).collect()
    }

    pub(crate) fn sample_batch(&self, coordinates: &[&[f32]], time: f32, buffers: &mut [&mut [f32]]) {
        assert!(coordinates.len() <= 3, "at most x, y and z");
        let mut at = [0.0, 0.0, 0.0, time].map(Input::Same);
        for (input, axis) in at.iter_mut().zip(coordinates) {
            self.assert_lengths(axis.len(), buffers, "one value per point");
            *input = Input::Each(axis);
        }
        self.tape.sample(at, buffers);
    }

    pub(crate) fn fill_region(
        &self,
        columns: Range<i32>,
        rows: Range<i32>,
        time: f32,
        buffers: &mut [&mut [f32]],
    ) {
        if self.space == Space::Sphere {
            return self.fill_equirect(columns, rows, time, buffers);
        }
        let [columns, rows] = [columns, rows].map(|pixels| pixel_centers(self.size, pixels));
        self.fill_volume([&columns, &rows, &[0.0]], time, buffers);
    }

    pub(crate) fn fill_volume(
        &self,
        [columns, rows, slices]: [&[f32]; 3],
        time: f32,
        buffers: &mut [&mut [f32]],
    ) {
        let voxels = columns.len() * rows.len() * slices.len();
        self.assert_lengths(voxels, buffers, "one value per column, row and slice");
        self.tape.fill(columns, rows, slices, time, buffers);
    }

    fn fill_equirect(&self, columns: Range<i32>, rows: Range<i32>, time: f32, buffers: &mut [&mut [f32]]) {
        self.assert_lengths(columns.len() * rows.len(), buffers, "one value per pixel");
        let [width, height] = self.size.map(f64::from);
        let signed = |pixel: i32, side: f64| (2.0 * f64::from(pixel) + 1.0 - side) / side;
        let across: Vec<f64> = columns.map(|column| signed(column, width)).collect();
        let down: Vec<f64> = rows.map(|row| signed(row, height)).collect();
        for (index, down) in down.chunks(EQUIRECT_ROWS).enumerate() {
            let ([xs, ys, zs], first) =
                (equirect_directions(&across, down), index * EQUIRECT_ROWS * across.len());
            self.sample_batch(&[&xs, &ys, &zs], time, &mut self.parts(buffers, first..first + xs.len()));
        }
    }

    /// These samples of each buffer.
    pub(crate) fn parts<'b>(
        &self,
        buffers: &'b mut [impl AsMut<[f32]>],
        samples: Range<usize>,
    ) -> Vec<&'b mut [f32]> {
        let floats = |ty: &Type| samples.start * ty.components()..samples.end * ty.components();
        buffers.iter_mut().zip(&self.types).map(|(buffer, ty)| &mut buffer.as_mut()[floats(ty)]).collect()
    }

    fn assert_lengths(&self, samples: usize, buffers: &[&mut [f32]], rule: &str) {
        for (buffer, ty) in buffers.iter().zip(&self.types) {
            assert_eq!(samples * ty.components(), buffer.len(), "{rule}");
        }
    }
}
