//! One output, with one seed, as blocks of pixels.

use std::ops::Range;

use super::Projection;
use super::average::Averaging;
use super::meter::Meter;
use super::space::{Points, Space};
use crate::check::Source;
#[cfg(feature = "gpu")]
use crate::gpu::{Gpu, GpuProgram};
use crate::lower::{Lowered, Numbers, lower_volume};
use crate::{Error, Graph, Program};

/// Supersampling and projections need several buffers a pixel, so they take this many pixels at a time.
const BLOCK_PIXELS: usize = 1 << 15;

pub(super) struct Sampler {
    pub(super) program: Program,
    /// The same output, to evaluate in place of `program`.
    #[cfg(feature = "gpu")]
    gpu: Option<GpuProgram>,
    pub(super) averaging: Averaging,
    space: Space,
}

/// Some pixels of one slice or face, at one time.
pub(super) struct Block {
    pub(super) columns: Range<i32>,
    pub(super) rows: Range<i32>,
    pub(super) layer: u32,
    pub(super) time: f32,
}

fn lower(graph: &Graph, output: Source, space: Space, numbers: Numbers) -> Result<Lowered, Error> {
    // A sphere has no edges to repeat at, so it shows what `sample` and exported shaders do.
    let (size, slices) =
        if space.projection == Projection::Flat { space.span() } else { (graph.size(), None) };
    lower_volume(graph.document(), graph.checked(), &[output], size, slices, numbers)
}

impl Sampler {
    pub(super) fn new(graph: &Graph, output: Source, space: Space) -> Result<Self, Error> {
        let (lowered, ty) = (lower(graph, output, space, Numbers::Folded)?, graph.type_of(output));
        let program = Program::new(&lowered, ty, space.span().0, true);
        Ok(Self {
            averaging: Averaging::new(graph.checked(), output, ty, program.is_opaque()),
            program,
            #[cfg(feature = "gpu")]
            gpu: None,
            space,
        })
    }

    #[cfg(feature = "gpu")]
    pub(super) fn on_gpu(self, gpu: &mut Gpu, graph: &Graph, output: Source) -> Result<Self, Error> {
        let lowered = lower(graph, output, self.space, Numbers::Uploaded)?;
        Ok(Self { gpu: Some(gpu.compile_lowered(&lowered, self.program.value_type())?), ..self })
    }

    /// Row by row.
    pub(super) fn values(&self, block: &Block, meter: &Meter) -> Result<Vec<f32>, Error> {
        let samples = self.space.offsets().len();
        let stride = block.columns.len() * self.program.value_type().components();
        let is_one_grid = samples == 1 && self.space.projection == Projection::Flat;
        let height = if is_one_grid { block.rows.len() } else { BLOCK_PIXELS.div_ceil(block.columns.len()) };

        let mut values = vec![0.0; stride * block.rows.len()];
        for (top, out) in block.rows.clone().step_by(height).zip(values.chunks_mut(height * stride)) {
            let rows = top..top + (out.len() / stride) as i32;
            let pixels = block.columns.len() * rows.len();
            let mut sums = vec![0.0; if samples > 1 { pixels * self.averaging.width() } else { 0 }];
            for offset in self.space.offsets() {
                let points = self.space.points(block.columns.clone(), rows.clone(), block.layer, offset);
                self.evaluate(&points, block.time, out)?;
                meter.add_samples(pixels)?;
                if samples > 1 {
                    sums.iter_mut().zip(self.averaging.terms(out)).for_each(|(sum, term)| *sum += term);
                }
            }
            if samples > 1 {
                sums.iter_mut().for_each(|sum| *sum /= samples as f64);
                out.copy_from_slice(&self.averaging.values(&sums));
            }
        }
        Ok(values)
    }

    fn evaluate(&self, points: &Points, time: f32, out: &mut [f32]) -> Result<(), Error> {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &self.gpu {
            return match points {
                Points::Grid { columns, rows, z } => gpu.fill_slice(columns, rows, *z, time, out),
                Points::Scattered([xs, ys, zs]) => {
                    let points = xs.iter().zip(ys).zip(zs).map(|((&x, &y), &z)| [x, y, z, time]);
                    gpu.sample(&points.collect::<Vec<_>>()).map(|values| out.copy_from_slice(&values))
                }
            };
        }
        match points {
            Points::Grid { columns, rows, z } => self.program.fill_grid(columns, rows, *z, time, out),
            Points::Scattered([xs, ys, zs]) => self.program.sample_batch(&[xs, ys, zs], time, out),
        }
        Ok(())
    }
}
