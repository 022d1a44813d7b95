//! What a game runs: outputs that are compiled for the CPU.

mod pass;
mod set;

use std::ops::{ControlFlow, Range};

pub(crate) use self::pass::PassProgram;
pub use self::set::ProgramSet;
use crate::bake::{Stop, too_large};
use crate::ir::Cost;
use crate::{Error, Type};

/// One output of a graph, compiled for the CPU.
///
/// Every method gives the same bits for the same point, on any processor, and never NaN or infinity.
/// They run on the calling thread; a `Program` can be shared between threads. Buffers hold
/// [`components`](Type::components) floats per sample, side by side.
///
/// A filter or an image is baked where it is first read, and then kept. With the feature `files`, that uses the
/// current rayon pool.
#[derive(Clone, Debug)]
pub struct Program(pub(crate) PassProgram);

impl Program {
    /// What each sample is.
    pub fn value_type(&self) -> Type {
        self.0.types[0]
    }

    /// The width and height of the image that it was compiled for.
    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    /// The value at one point. Components that its type lacks are 0.
    ///
    /// After a thread's first few calls, this allocates nothing unless it has to bake.
    #[inline]
    pub fn sample(&self, [x, y, z]: [f32; 3], time: f32) -> [f32; 4] {
        self.0.sample([x, y, z, time])
    }

    /// The values at many points, given as a slice of x, then of y, then of z. Axes left out are 0.
    ///
    /// # Panics
    /// Unless `out` has one value per point, and there are at most three slices.
    pub fn sample_batch(&self, coordinates: &[&[f32]], time: f32, out: &mut [f32]) {
        self.0.sample_batch(coordinates, time, &mut [out]);
    }

    /// The whole image, row by row from the top. That of a sphere is equirectangular.
    ///
    /// # Panics
    /// Unless `out` has one value per pixel.
    pub fn fill(&self, time: f32, out: &mut [f32]) {
        let [columns, rows] = self.0.size.map(|side| 0..side as i32);
        self.fill_region(columns, rows, time, out);
    }

    /// Some of the image's pixels, which may lie outside it. Regions fit together exactly.
    ///
    /// # Panics
    /// Unless `out` has one value per pixel.
    pub fn fill_region(&self, columns: Range<i32>, rows: Range<i32>, time: f32, out: &mut [f32]) {
        self.0.fill_region(columns, rows, time, &mut [out]);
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
        self.0.fill_volume([columns, rows, slices], time, &mut [out]);
    }
}

#[doc(hidden)]
impl Program {
    pub fn cost(&self) -> Cost {
        self.0.cost
    }

    /// How many noise layers each pixel of an image takes from grid kernels, and how many from general ones.
    pub fn layer_counts(&self) -> [usize; 2] {
        self.0.tape.layer_counts()
    }

    pub fn is_animated(&self) -> bool {
        self.0.tape.reads_time(0)
    }

    pub fn has_bakes(&self) -> bool {
        self.0.supply.is_some()
    }

    /// Bakes what these columns, rows and slices read, and returns whether all of it is there. `progress` is told
    /// the share that is done, and may stop it.
    pub fn bake(
        &self,
        axes: [&[f32]; 3],
        time: f32,
        progress: impl Fn(f32) -> ControlFlow<()> + Sync,
    ) -> Result<bool, Error> {
        let Some(supply) = &self.0.supply else { return Ok(true) };
        match supply.prepare(|pixels| self.0.survey(axes, time, pixels), &progress) {
            Ok(tiles) => supply.keep_at_hand(&tiles),
            Err(Stop::Cancelled) => return Ok(false),
            Err(Stop::TooLarge { .. }) => return Err(Error::Request(too_large())),
        }
        Ok(true)
    }

    pub fn is_opaque(&self) -> bool {
        self.0.is_opaque(0)
    }

    pub fn on_instruction_set(mut self, level: fearless_simd::Level) -> Self {
        self.0.tape.set_level(level);
        self
    }
}
