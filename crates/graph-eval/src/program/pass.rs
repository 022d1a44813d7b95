//! One pass on the CPU, which the public programs and `texture` share.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use noise_core::internal::Input;

use crate::Type;
use crate::bake::{Supply, sparse};
use crate::cpu::{NoPixels, Pixels, Tape};
use crate::ir::Cost;
use crate::space::{Space, equirect_directions, pixel_centers};

/// How many rows of a sphere's image have their directions worked out at once.
const EQUIRECT_ROWS: usize = 16;
/// Samples that read bakes run this many at a time, which bounds the tiles that they can want.
const SAMPLES_WITH_BAKES: usize = 1 << 16;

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
    /// If it reads any bake.
    pub(crate) supply: Option<Arc<Supply>>,
}

impl PassProgram {
    pub(crate) fn is_opaque(&self, result: usize) -> bool {
        self.tape.constant(result, 3).is_some_and(|alpha| alpha > 0.999_999)
    }

    /// A buffer of zeros for each result.
    pub(crate) fn buffers(&self, samples: usize) -> Vec<Vec<f32>> {
        self.types.iter().map(|ty| vec![0.0; samples * ty.components()]).collect()
    }

    /// The only result.
    #[inline(always)]
    pub(crate) fn sample(&self, at: [f32; 4]) -> [f32; 4] {
        match &self.supply {
            None => self.tape.point(at, &NoPixels),
            Some(supply) => supply.run(|pixels| self.tape.point(at, pixels)),
        }
    }

    pub(crate) fn sample_batch(&self, coordinates: &[&[f32]], time: f32, buffers: &mut [&mut [f32]]) {
        assert!(coordinates.len() <= 3, "at most x, y and z");
        let mut at = [0.0, 0.0, 0.0, time].map(Input::Same);
        for (input, axis) in at.iter_mut().zip(coordinates) {
            self.assert_lengths(axis.len(), buffers, "one value per point");
            *input = Input::Each(axis);
        }
        let Some(supply) = &self.supply else { return self.tape.sample(at, &NoPixels, buffers) };
        let count = buffers[0].len() / self.types[0].components();
        for first in (0..count).step_by(SAMPLES_WITH_BAKES) {
            let mut parts = self.parts(buffers, first..count.min(first + SAMPLES_WITH_BAKES));
            supply.run(|pixels| self.tape.sample(at.map(|input| input.skip(first)), pixels, &mut parts));
        }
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
        let Some(supply) = self.supply.as_ref().filter(|_| voxels > 0) else {
            return self.tape.fill([columns, rows, slices], time, &NoPixels, buffers);
        };
        // What is too much to bake at once is baked as each part asks for it.
        let survey = |pixels: &dyn Pixels| self.survey([columns, rows, slices], time, pixels);
        let prepared = supply.prepare(survey, &|_| ControlFlow::Continue(())).unwrap_or_default();
        supply.keep_at_hand(&prepared);
        let (height, mut first) = ((SAMPLES_WITH_BAKES / columns.len()).max(1), 0);
        for (z, rows) in slices.iter().flat_map(|&z| rows.chunks(height).map(move |rows| (z, rows))) {
            let mut parts = self.parts(buffers, first..first + columns.len() * rows.len());
            supply.run(|pixels| self.tape.fill([columns, rows, &[z]], time, pixels, &mut parts));
            first += columns.len() * rows.len();
        }
    }

    /// Reads the bakes at a few samples of a grid, which is enough to tell what the rest will want.
    pub(crate) fn survey(&self, axes: [&[f32]; 3], time: f32, pixels: &dyn Pixels) {
        let [columns, rows, slices] = axes.map(sparse);
        let height = (SAMPLES_WITH_BAKES / columns.len()).max(1);
        for (z, rows) in slices.iter().flat_map(|&z| rows.chunks(height).map(move |rows| (z, rows))) {
            let (mut unused, samples) =
                (self.buffers(columns.len() * rows.len()), 0..columns.len() * rows.len());
            self.tape.fill([&columns, rows, &[z]], time, pixels, &mut self.parts(&mut unused, samples));
        }
    }

    /// The same for points that lie along a line.
    #[cfg(feature = "files")]
    pub(crate) fn survey_points(&self, axes: [&[f32]; 3], time: f32, pixels: &dyn Pixels) {
        let [xs, ys, zs] = axes.map(sparse);
        let at = [Input::Each(&xs), Input::Each(&ys), Input::Each(&zs), Input::Same(time)];
        self.tape.sample(at, pixels, &mut self.parts(&mut self.buffers(xs.len()), 0..xs.len()));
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
