//! Evaluates pictures on a wgpu device of its own, in bands short enough to give up between.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Instant;

use graph_eval::authoring::draw::{Gpu, GpuProgram, PictureKey, Space, Subject};
use graph_eval::{Error, Program};

use super::Values;
use super::grid::Band;

/// A first, coarse pass takes about this many seconds, and so does each band of the later ones.
const STEP_SECONDS: f64 = 0.05;
/// Work per second until it has been measured. A software driver does about this much.
const FIRST_PACE: f64 = 2e8;
/// The 3D view's maps, a draft of each, and one more.
const KEPT_PROGRAMS: usize = 9;
/// A driver can take minutes to compile a larger graph, which the CPU begins to draw at once.
const MOST_GPU_NODES: usize = 1000;

pub struct Sampler {
    pub gpu: Option<Gpu>,
    pace: f64,
    /// By picture and resolution, the newest first.
    compiled: VecDeque<((PictureKey, u32), Rc<Compiled>)>,
}

pub struct Compiled {
    pub program: Program,
    on_gpu: Option<GpuProgram>,
    space: Space,
}

/// Where to evaluate.
pub struct Grid {
    pub columns: Vec<f32>,
    pub rows: Vec<f32>,
    pub z: f32,
    pub time: f32,
}

impl Compiled {
    /// Whether a grid can be drawn with nothing more to bake.
    pub fn is_baked(&self, grid: &Grid) -> Result<bool, Error> {
        self.bake(grid, |_| ControlFlow::Break(()))
    }

    /// Bakes what a grid reads, unless it is told to stop. Returns whether all of that is there.
    fn bake(&self, grid: &Grid, progress: impl Fn(f32) -> ControlFlow<()> + Sync) -> Result<bool, Error> {
        // A sphere's grid is of directions, which bake as they are read.
        let is_baked = self.space == Space::Sphere
            || self.program.bake([&grid.columns, &grid.rows, &[grid.z]], grid.time, progress)?;
        Ok(is_baked)
    }

    fn work_per_pixel(&self) -> f64 {
        let cost = self.program.cost();
        (cost.node_evaluations + cost.loop_iterations + 4) as f64
    }
}

impl Sampler {
    pub fn new(gpu: Option<Gpu>) -> Self {
        Self { gpu, pace: FIRST_PACE, compiled: VecDeque::new() }
    }

    /// With no more detail than `resolution` pixels a side can show.
    pub fn compile(&mut self, subject: &Subject, resolution: u32) -> Result<Rc<Compiled>, Error> {
        let [width, height] = subject.size();
        let key = (subject.key(), resolution.min(width).min(height));
        if let Some((_, compiled)) = self.compiled.iter().find(|(known, _)| *known == key) {
            return Ok(Rc::clone(compiled));
        }
        let (program, space) = (subject.compile(resolution)?, subject.space());
        let is_small = subject.graph_node_count() <= MOST_GPU_NODES;
        // Bakes are the CPU's work. Reading them once is quicker there than building a pipeline to do it.
        let is_read_once = program.has_bakes() && !program.is_animated();
        let on_gpu = self.gpu.as_mut().filter(|_| is_small && !is_read_once).map(|gpu| {
            let on_gpu = subject.compile_on(gpu, resolution)?;
            // Drivers finish compiling on first use, which would spoil the measured pace. But a bake could
            // not be given up there.
            let first_use: &[[f32; 4]] = if program.has_bakes() { &[] } else { &[[0.0; 4]] };
            on_gpu.sample(first_use).map(|_| on_gpu)
        });
        // What only the GPU refuses is drawn on the CPU.
        let on_gpu = on_gpu.filter(|outcome| !matches!(outcome, Err(Error::Invalid(_))));
        let compiled = Rc::new(Compiled { program, on_gpu: on_gpu.transpose()?, space });
        self.compiled.push_front((key, Rc::clone(&compiled)));
        self.compiled.truncate(KEPT_PROGRAMS);
        Ok(compiled)
    }

    /// For each pass from coarse to fine, how many pixels a side one sample stands for.
    pub fn strides<'a>(&self, programs: impl IntoIterator<Item = &'a Compiled>, pixels: usize) -> Vec<usize> {
        let work = programs.into_iter().map(Compiled::work_per_pixel).sum::<f64>() * pixels as f64;
        let first = (work / self.pace / STEP_SECONDS).sqrt().round().max(1.0) as usize;
        std::iter::successors(Some(first), |&stride| (stride > 1).then(|| stride.div_ceil(4))).collect()
    }

    /// `progress` is told the share of the baking that is done. `None` if it said to stop.
    pub fn fill(
        &mut self,
        compiled: &Compiled,
        grid: &Grid,
        progress: impl Fn(f32) -> ControlFlow<()> + Sync,
    ) -> Result<Option<Values>, Error> {
        if !compiled.bake(grid, &progress)? {
            return Ok(None);
        }
        let (ty, width) = (compiled.program.value_type(), grid.columns.len());
        let (row_work, mut rest) = (compiled.work_per_pixel() * width as f64, &grid.rows[..]);
        let mut numbers = Vec::with_capacity(width * rest.len() * ty.components());
        while !rest.is_empty() {
            if progress(1.0).is_break() {
                return Ok(None);
            }
            let band;
            (band, rest) =
                rest.split_at(((self.pace * STEP_SECONDS / row_work) as usize).clamp(1, rest.len()));
            let start = Instant::now();
            let samples = Band { columns: &grid.columns, rows: band, z: grid.z, time: grid.time };
            numbers.extend(samples.evaluate(compiled.space, &compiled.program, compiled.on_gpu.as_ref())?);
            let pace = row_work * band.len() as f64 / start.elapsed().as_secs_f64().max(1e-6);
            // A short band is mostly overhead, so it can only show that the pace is higher.
            if pace > self.pace || start.elapsed().as_secs_f64() > STEP_SECONDS / 4.0 {
                self.pace = (self.pace * pace).sqrt();
            }
        }
        Ok(Some(Values { ty, size: [width, grid.rows.len()], numbers }))
    }
}
