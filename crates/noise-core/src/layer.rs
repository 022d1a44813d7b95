use fearless_simd::prelude::*;

use crate::fused::Fused;
use crate::kernel::{Kernel, Pattern};

/// How one coordinate maps to the lattice: `(coordinate * scale + shift) * frequency`.
///
/// The two steps stay apart so that an octave rounds the same here as in a shader.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub scale: f32,
    pub shift: f32,
    pub frequency: f32,
    /// Whole cells after which the lattice wraps, or 0 for never.
    pub period: f32,
}

impl Axis {
    pub const IDENTITY: Self = Self { scale: 1.0, shift: 0.0, frequency: 1.0, period: 0.0 };

    #[inline(always)]
    pub(crate) fn place<S: Simd>(self, _: S, coordinate: S::f32s) -> S::f32s {
        coordinate.fused(self.scale, self.shift) * self.frequency
    }
}

/// One term of a weighted sum of noises.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub kernel: Kernel,
    pub seed: u32,
    /// x, y, z and time.
    pub axes: [Axis; 4],
    /// The jitter and smoothness of cellular noise, in 0..1.
    pub controls: [f32; 2],
    /// Adds |2v - 1| in place of v.
    pub turbulent: bool,
    pub weight: f32,
}

impl Layer {
    pub fn new(kernel: Kernel, seed: u32) -> Self {
        Self { kernel, seed, axes: [Axis::IDENTITY; 4], controls: [1.0, 0.0], turbulent: false, weight: 1.0 }
    }

    /// An axis in the cells that the formula counts, which for simplex noise are halves.
    #[inline(always)]
    pub(crate) fn lattice_axis(&self, axis: usize) -> Axis {
        let (axis, parts) =
            (self.axes[axis], if matches!(self.kernel.pattern, Pattern::Simplex(_)) { 2.0 } else { 1.0 });
        Axis { frequency: axis.frequency * parts, period: axis.period * parts, ..axis }
    }

    /// Whether the lattice is still and never wraps.
    pub(crate) fn is_plain(&self) -> bool {
        !self.kernel.reads(3) && self.axes.iter().all(|axis| axis.period == 0.0)
    }
}
