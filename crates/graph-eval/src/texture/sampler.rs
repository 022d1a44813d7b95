//! One output, with one seed, as blocks of pixels.

use std::ops::Range;

use super::Projection;
use super::average::Averaging;
use super::meter::Meter;
use super::pixels::{Pixels, Points};
#[cfg(feature = "gpu")]
use crate::gpu::{Gpu, GpuProgram};
use crate::node_api::Category;
use crate::node_api::Source;
use crate::space::{CubeFace, Raster, Space};
use crate::{Error, Graph, Program};

/// Supersampling and projections need several buffers a pixel, so they take this many pixels at a time.
const BLOCK_PIXELS: usize = 1 << 15;
/// The node evaluations and loop iterations between two chances to cancel, unless one row takes more.
const BLOCK_WORK: u64 = 1 << 28;

pub(super) struct Sampler {
    pub(super) program: Program,
    /// The programs of a cube's later faces, if they differ from the first's.
    other_faces: Vec<Program>,
    /// The same programs, to evaluate in their place.
    #[cfg(feature = "gpu")]
    on_gpu: Vec<GpuProgram>,
    pub(super) averaging: Averaging,
    pixels: Pixels,
}

/// Some pixels of one slice or face, at one time.
pub(super) struct Block {
    pub(super) columns: Range<i32>,
    pub(super) rows: Range<i32>,
    pub(super) layer: u32,
    pub(super) time: f32,
}

/// What to compile for. A slope on a sphere follows the axes of the image, so each face of a cube has its own.
fn rasters(graph: &Graph, output: Source, pixels: Pixels) -> Vec<Raster> {
    let (checked, raster) = (graph.checked(), pixels.raster(graph.size()));
    let mut upstream = checked.nodes.iter().flatten().filter({
        let is_needed = checked.upstream([output.node]);
        move |node| is_needed[node.index]
    });
    let has_slopes = upstream.any(|node| node.descriptor.category == Category::Surface);
    match pixels.projection == Projection::Cube && graph.space() == Space::Sphere && has_slopes {
        true => CubeFace::ALL.map(|face| Raster { face: Some(face), ..raster }).into(),
        false => vec![raster],
    }
}

impl Sampler {
    pub(super) fn new(graph: &Graph, output: Source, pixels: Pixels) -> Result<Self, Error> {
        let rasters = rasters(graph, output, pixels);
        let mut programs = rasters.iter().map(|&raster| graph.compile_source(output, raster));
        let program = programs.next().expect("there is a raster")?;
        let signal = graph.checked().signal(output).expect("it compiled");
        Ok(Self {
            averaging: Averaging::new(signal, program.is_opaque()),
            program,
            other_faces: programs.collect::<Result<_, _>>()?,
            #[cfg(feature = "gpu")]
            on_gpu: Vec::new(),
            pixels,
        })
    }

    #[cfg(feature = "gpu")]
    pub(super) fn on_gpu(self, gpu: &mut Gpu, graph: &Graph, output: Source) -> Result<Self, Error> {
        let compile = |raster| gpu.compile(graph, output, raster);
        let on_gpu =
            rasters(graph, output, self.pixels).into_iter().map(compile).collect::<Result<_, _>>()?;
        Ok(Self { on_gpu, ..self })
    }

    /// Row by row.
    pub(super) fn values(&self, block: &Block, meter: &Meter) -> Result<Vec<f32>, Error> {
        let samples = self.pixels.offsets().len();
        let stride = block.columns.len() * self.program.value_type().components();
        let is_one_grid = samples == 1 && self.pixels.projection == Projection::Flat;
        let most = if is_one_grid { block.columns.len() * block.rows.len() } else { BLOCK_PIXELS };
        let cost = self.program.cost();
        let affordable = BLOCK_WORK / (cost.node_evaluations + cost.loop_iterations).max(1);
        let height = most.min(affordable as usize).div_ceil(block.columns.len()).max(1);

        let mut values = vec![0.0; stride * block.rows.len()];
        for (top, out) in block.rows.clone().step_by(height).zip(values.chunks_mut(height * stride)) {
            let rows = top..top + (out.len() / stride) as i32;
            let pixels = block.columns.len() * rows.len();
            let mut sums = vec![0.0; if samples > 1 { pixels * self.averaging.width() } else { 0 }];
            for offset in self.pixels.offsets() {
                let points = self.pixels.points(block.columns.clone(), rows.clone(), block.layer, offset);
                self.evaluate(&points, block, out)?;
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

    fn evaluate(&self, points: &Points, block: &Block, out: &mut [f32]) -> Result<(), Error> {
        let (face, time) = ((block.layer as usize).min(self.other_faces.len()), block.time);
        #[cfg(feature = "gpu")]
        if let Some(gpu) = self.on_gpu.get(face) {
            return match points {
                Points::Grid { columns, rows, z } => gpu.fill_slice(columns, rows, *z, time, out),
                Points::Scattered([xs, ys, zs]) => {
                    let points = xs.iter().zip(ys).zip(zs).map(|((&x, &y), &z)| [x, y, z, time]);
                    gpu.sample(&points.collect::<Vec<_>>()).map(|values| out.copy_from_slice(&values))
                }
            };
        }
        let program = face.checked_sub(1).map_or(&self.program, |later| &self.other_faces[later]);
        match points {
            Points::Grid { columns, rows, z } => program.fill_grid(columns, rows, *z, time, out),
            Points::Scattered([xs, ys, zs]) => program.sample_batch(&[xs, ys, zs], time, out),
        }
        Ok(())
    }
}
