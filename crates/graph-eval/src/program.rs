use std::ops::Range;

use noise_core::internal::Input;

use crate::Type;
use crate::cpu::Tape;
use crate::ir::{Cost, Module, Overrun};
use crate::space::{Space, equirect_directions};

/// How many rows of a sphere's image have their directions worked out at once.
const EQUIRECT_ROWS: usize = 16;

/// One output of a graph, compiled for the CPU.
///
/// Every method gives the same bits for the same point, on any processor, and never NaN or infinity.
/// They run on the calling thread; a `Program` can be shared between threads. Buffers hold
/// [`components`](Type::components) floats per sample, side by side.
#[derive(Clone, Debug)]
pub struct Program {
    tape: Tape,
    ty: Type,
    size: [u32; 2],
    space: Space,
    cost: Cost,
}

impl Program {
    /// What each sample is.
    pub fn value_type(&self) -> Type {
        self.ty
    }

    /// The width and height of the image that it was compiled for.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The value at one point. Components that its type lacks are 0.
    ///
    /// After a thread's first few calls, this allocates nothing.
    pub fn sample(&self, [x, y, z]: [f32; 3], time: f32) -> [f32; 4] {
        self.tape.point([x, y, z, time])
    }

    /// The values at many points, given as a slice of x, then of y, then of z. Axes left out are 0.
    ///
    /// # Panics
    /// Unless `out` has one value per point, and there are at most three slices.
    pub fn sample_batch(&self, coordinates: &[&[f32]], time: f32, out: &mut [f32]) {
        assert!(coordinates.len() <= 3, "at most x, y and z");
        let mut at = [0.0, 0.0, 0.0, time].map(Input::Same);
        for (input, axis) in at.iter_mut().zip(coordinates) {
            assert_eq!(axis.len() * self.ty.components(), out.len(), "one value per point");
            *input = Input::Each(axis);
        }
        self.tape.sample(at, out);
    }

    /// The whole image, row by row from the top. That of a sphere is equirectangular.
    ///
    /// # Panics
    /// Unless `out` has one value per pixel.
    pub fn fill(&self, time: f32, out: &mut [f32]) {
        let [columns, rows] = self.size.map(|side| 0..side as i32);
        self.fill_region(columns, rows, time, out);
    }

    /// Some of the image's pixels, which may lie outside it. Regions fit together exactly.
    ///
    /// # Panics
    /// Unless `out` has one value per pixel.
    pub fn fill_region(&self, columns: Range<i32>, rows: Range<i32>, time: f32, out: &mut [f32]) {
        if self.space == Space::Sphere {
            return self.fill_equirect(columns, rows, time, out);
        }
        self.fill_grid(&self.pixel_centers(columns), &self.pixel_centers(rows), 0.0, time, out);
    }

    fn fill_equirect(&self, columns: Range<i32>, rows: Range<i32>, time: f32, out: &mut [f32]) {
        let stride = columns.len() * self.ty.components();
        assert_eq!(stride * rows.len(), out.len(), "one value per pixel");
        let [width, height] = self.size.map(f64::from);
        let signed = |pixel: i32, side: f64| (2.0 * f64::from(pixel) + 1.0 - side) / side;
        let across: Vec<f64> = columns.map(|column| signed(column, width)).collect();
        for (top, out) in rows.step_by(EQUIRECT_ROWS).zip(out.chunks_mut(EQUIRECT_ROWS * stride.max(1))) {
            let down: Vec<f64> = (top..).take(out.len() / stride).map(|row| signed(row, height)).collect();
            let [xs, ys, zs] = equirect_directions(&across, &down);
            self.sample_batch(&[&xs, &ys, &zs], time, out);
        }
    }

    /// The values at every pair of an x from `columns` and a y from `rows`, row by row.
    /// This is several times faster than a batch.
    ///
    /// # Panics
    /// Unless `out` has one value per pair.
    pub fn fill_grid(&self, columns: &[f32], rows: &[f32], z: f32, time: f32, out: &mut [f32]) {
        self.fill_volume(columns, rows, &[z], time, out);
    }

    /// The values at every x from `columns`, y from `rows` and z from `slices`, slice by slice and row by row.
    /// For a small chunk of voxels this is faster than a grid per slice.
    ///
    /// # Panics
    /// Unless `out` has one value per voxel.
    pub fn fill_volume(&self, columns: &[f32], rows: &[f32], slices: &[f32], time: f32, out: &mut [f32]) {
        let voxels = columns.len() * rows.len() * slices.len();
        assert_eq!(voxels * self.ty.components(), out.len(), "one value per column, row and slice");
        self.tape.fill(columns, rows, slices, time, out);
    }

    pub(crate) fn new(
        module: &Module,
        cost: Cost,
        ty: Type,
        size: [u32; 2],
        space: Space,
        optimise: bool,
    ) -> Result<Self, Overrun> {
        let tape = Tape::new(module, space.dimensions(), optimise)?;
        Ok(Self { tape, ty, size, space, cost })
    }

    pub(crate) fn pixel_centers(&self, pixels: Range<i32>) -> Vec<f32> {
        pixel_centers(self.size, pixels)
    }
}

/// The x of each of these columns of an image, which is also the y of each of these rows.
pub fn pixel_centers([width, height]: [u32; 2], pixels: Range<i32>) -> Vec<f32> {
    pixels.map(|pixel| (pixel as f32 + 0.5) / width.min(height) as f32).collect()
}

#[doc(hidden)]
impl Program {
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// How many noise layers each pixel of an image takes from grid kernels, and how many from general ones.
    pub fn layer_counts(&self) -> [usize; 2] {
        self.tape.layer_counts()
    }

    pub fn is_animated(&self) -> bool {
        self.tape.reads_time()
    }

    pub fn is_opaque(&self) -> bool {
        self.tape.constant(3).is_some_and(|alpha| alpha > 0.999_999)
    }

    pub fn on_instruction_set(mut self, level: fearless_simd::Level) -> Self {
        self.tape.set_level(level);
        self
    }
}
