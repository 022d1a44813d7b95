//! The outputs of one pass, with one seed, as blocks of pixels.

use std::ops::Range;
use std::sync::Arc;

use super::Projection;
use super::average::Averaging;
use super::meter::Meter;
use super::pixels::{Pixels, Points};
use crate::bake::{Bake, Progress, Stop, Tiles, sparse};
#[cfg(feature = "gpu")]
use crate::gpu::{Gpu, GpuProgram};
use crate::node_api::Category;
use crate::node_api::Source;
use crate::program::PassProgram;
use crate::space::{CubeFace, Raster, Space};
use crate::{Error, Graph, cpu};

/// Supersampling and projections need several buffers a pixel, so they take this many pixels at a time.
const BLOCK_PIXELS: usize = 1 << 15;
/// More outputs than this take fewer.
const OUTPUTS_A_BLOCK: usize = 8;
/// The node evaluations and loop iterations between two chances to cancel, unless one row takes more.
const BLOCK_WORK: u64 = 1 << 28;

pub(super) struct Sampler {
    /// One, or one for each face of a cube.
    programs: Vec<PassProgram>,
    /// The same programs, to evaluate in their place.
    #[cfg(feature = "gpu")]
    on_gpu: Vec<GpuProgram>,
    /// One per output.
    pub(super) averagings: Vec<Averaging>,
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
fn rasters(graph: &Graph, outputs: &[Source], pixels: Pixels) -> Vec<Raster> {
    let (checked, raster) = (graph.checked(), pixels.raster(graph.size()));
    let mut upstream = checked.nodes.iter().flatten().filter({
        let is_needed = checked.upstream(outputs.iter().map(|output| output.node));
        move |node| is_needed[node.index]
    });
    let has_slopes = upstream.any(|node| node.descriptor.category == Category::Surface);
    match pixels.projection == Projection::Cube && graph.space() == Space::Sphere && has_slopes {
        true => CubeFace::ALL.map(|face| Raster { face: Some(face), ..raster }).into(),
        false => vec![raster],
    }
}

impl Sampler {
    /// The outputs are the results of one pass.
    pub(super) fn new(graph: &Graph, outputs: &[Source], pixels: Pixels) -> Result<Self, Error> {
        let compile = |raster| graph.compile_pass(outputs, raster);
        let programs: Vec<_> =
            rasters(graph, outputs, pixels).into_iter().map(compile).collect::<Result<_, _>>()?;
        let averaging = |(result, &output): (usize, &Source)| {
            Averaging::new(
                graph.checked().signal(output).expect("it compiled"),
                programs[0].is_opaque(result),
            )
        };
        Ok(Self {
            averagings: outputs.iter().enumerate().map(averaging).collect(),
            programs,
            #[cfg(feature = "gpu")]
            on_gpu: Vec::new(),
            pixels,
        })
    }

    #[cfg(feature = "gpu")]
    pub(super) fn on_gpu(self, gpu: &mut Gpu, graph: &Graph, outputs: &[Source]) -> Result<Self, Error> {
        let compile = |raster| gpu.compile_pass(graph, outputs, raster);
        let on_gpu =
            rasters(graph, outputs, self.pixels).into_iter().map(compile).collect::<Result<_, _>>()?;
        Ok(Self { on_gpu, ..self })
    }

    pub(super) fn program(&self) -> &PassProgram {
        &self.programs[0]
    }

    /// Those that it reads itself, without those upstream of them.
    pub(super) fn bakes(&self) -> impl Iterator<Item = Arc<Bake>> {
        self.program().supply.iter().flat_map(|supply| &supply.bakes).cloned()
    }

    /// Bakes what some blocks will read. It stays baked for as long as the result is kept.
    pub(super) fn bake(
        &self,
        blocks: impl Iterator<Item = Block>,
        progress: Progress,
    ) -> Result<Tiles, Stop> {
        let Some(supply) = &self.program().supply else { return Ok(Tiles::new()) };
        let ends = [self.pixels.offsets().next(), self.pixels.offsets().last()];
        let survey = |pixels: &dyn cpu::Pixels| {
            for block in blocks {
                ends.into_iter().flatten().for_each(|offset| self.survey(&block, offset, pixels));
            }
        };
        let tiles = supply.prepare(survey, progress)?;
        // A band's own survey is too small to find all that a warp reads, and a miss would draw the band again.
        supply.keep_at_hand(&tiles);
        Ok(tiles)
    }

    fn survey(
        &self,
        Block { columns, rows, layer, time }: &Block,
        offset: [u32; 3],
        pixels: &dyn cpu::Pixels,
    ) {
        let program = self.program();
        let parts = match self.pixels.projection {
            Projection::Flat => vec![rows.clone()],
            _ => sparse(&Vec::from_iter(rows.clone())).into_iter().map(|row| row..row + 1).collect(),
        };
        for rows in parts {
            match self.pixels.points(columns.clone(), rows, *layer, offset) {
                Points::Grid { columns, rows, z } => program.survey([&columns, &rows, &[z]], *time, pixels),
                Points::Scattered(axes) => {
                    program.survey_points(axes.each_ref().map(Vec::as_slice), *time, pixels)
                }
            }
        }
    }

    /// For each output, row by row.
    pub(super) fn values(&self, block: &Block, meter: &Meter) -> Result<Vec<Vec<f32>>, Error> {
        let (program, width, height) = (self.program(), block.columns.len(), self.rows_at_once(block));
        let mut values = program.buffers(width * block.rows.len());
        for top in (0..block.rows.len()).step_by(height) {
            let bottom = block.rows.len().min(top + height);
            let rows = block.rows.start + top as i32..block.rows.start + bottom as i32;
            let part = Block { columns: block.columns.clone(), rows, ..*block };
            self.average(&part, meter, &mut program.parts(&mut values, top * width..bottom * width))?;
        }
        Ok(values)
    }

    fn rows_at_once(&self, block: &Block) -> usize {
        let is_one_grid = self.pixels.offsets().len() == 1 && self.pixels.projection == Projection::Flat;
        let most = match is_one_grid {
            true => block.columns.len() * block.rows.len(),
            false => BLOCK_PIXELS / self.averagings.len().div_ceil(OUTPUTS_A_BLOCK),
        };
        let cost = self.program().cost;
        let affordable = BLOCK_WORK / (cost.node_evaluations + cost.loop_iterations).max(1);
        most.min(affordable as usize).div_ceil(block.columns.len()).max(1)
    }

    /// The mean of the samples of each pixel.
    fn average(&self, block: &Block, meter: &Meter, buffers: &mut [&mut [f32]]) -> Result<(), Error> {
        let (pixels, samples) = (block.columns.len() * block.rows.len(), self.pixels.offsets().len());
        let averagings = if samples > 1 { &self.averagings[..] } else { &[] };
        let mut sums: Vec<Vec<f64>> =
            averagings.iter().map(|averaging| vec![0.0; pixels * averaging.width()]).collect();
        for offset in self.pixels.offsets() {
            let points = self.pixels.points(block.columns.clone(), block.rows.clone(), block.layer, offset);
            self.evaluate(&points, block, buffers)?;
            meter.add_samples(pixels)?;
            for ((sums, averaging), values) in sums.iter_mut().zip(averagings).zip(&*buffers) {
                sums.iter_mut().zip(averaging.terms(values)).for_each(|(sum, term)| *sum += term);
            }
        }
        for ((sums, averaging), values) in sums.iter_mut().zip(averagings).zip(buffers) {
            sums.iter_mut().for_each(|sum| *sum /= samples as f64);
            values.copy_from_slice(&averaging.values(sums));
        }
        Ok(())
    }

    fn evaluate(&self, points: &Points, block: &Block, buffers: &mut [&mut [f32]]) -> Result<(), Error> {
        let (face, time) = ((block.layer as usize).min(self.programs.len() - 1), block.time);
        #[cfg(feature = "gpu")]
        if let Some(gpu) = self.on_gpu.get(face) {
            return match points {
                Points::Grid { columns, rows, z } => gpu.fill_all([columns, rows], *z, time, buffers),
                Points::Scattered([xs, ys, zs]) => {
                    let points = xs.iter().zip(ys).zip(zs).map(|((&x, &y), &z)| [x, y, z, time]);
                    gpu.sample_all(&points.collect::<Vec<_>>(), buffers)
                }
            };
        }
        let program = &self.programs[face];
        match points {
            Points::Grid { columns, rows, z } => program.fill_volume([columns, rows, &[*z]], time, buffers),
            Points::Scattered([xs, ys, zs]) => program.sample_batch(&[xs, ys, zs], time, buffers),
        }
        Ok(())
    }
}
