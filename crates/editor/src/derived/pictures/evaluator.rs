//! The CPU's part in a picture, a step at a time. It compiles, and then bakes and samples, or hands over to the GPU.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use eframe::egui::Id;
use eframe::egui::mutex::Mutex;
use eframe::wgpu::{self, TextureUsages};
use graph_eval::authoring::draw::{Gpu, PictureKey, Subject, TextureProgram};
use graph_eval::{Error, Program, Type};

use super::grid::{Framing, Grid, strides};
use super::{Measures, Source};
use crate::derived::Graphics;
use crate::derived::worker::{Outbox, TURN};

/// A first, coarse pass takes about this long on a thread, and so does each band of the later ones.
const STEP: Duration = Duration::from_millis(50);
/// Work per second until it has been measured.
const FIRST_PACE: f64 = 2e8;
/// The 3D view's maps, a draft of each, and a few more.
const KEPT_PROGRAMS: usize = 32;
/// A driver can take minutes to compile a larger graph, which the CPU begins to draw at once.
const MOST_GPU_NODES: usize = 1000;
/// The resolutions at which filters are baked first, while the finest bakes are yet to be.
const COARSE_BAKES: [u32; 2] = [256, 1024];
/// The progress of a shorter bake would only flicker.
const NOTICEABLE: Duration = Duration::from_millis(300);

/// One picture that is asked for. The window and the worker share it.
pub struct Order {
    pub place: Id,
    pub source: Source,
    pub framing: Framing,
    pub wants_gpu: bool,
    pub is_cancelled: AtomicBool,
    pub progress: Mutex<Option<BakeProgress>>,
}

/// How far a bake has come which is taking a while.
#[derive(Clone, Copy)]
pub struct BakeProgress {
    pub share: f32,
    /// A finer bake follows, and starts from 0 again.
    pub is_draft: bool,
}

pub struct Job {
    order: Arc<Order>,
    /// `None` until the first step has planned them.
    passes: Option<VecDeque<Pass>>,
    finished: usize,
    /// With no thread, how long a bake may run at a time. It doubles, since a simulation must start over.
    patience: Duration,
}

struct Pass {
    program: Arc<Program>,
    grid: Grid,
    values: Vec<[f32; 4]>,
    is_draft: bool,
    is_baked: bool,
}

pub enum Delivery {
    /// One pass, drawn by the CPU.
    Values {
        traits: Traits,
        values: wgpu::Texture,
        measures: Arc<Measures>,
        is_coarse: bool,
    },
    /// All that the GPU needs to draw it.
    Program {
        traits: Traits,
        subject: Subject,
        program: TextureProgram,
        work_per_pixel: f64,
    },
    Failure(String),
}

/// What compiling a source has shown.
#[derive(Clone, Copy)]
pub struct Traits {
    pub ty: Type,
    pub is_animated: bool,
}

type PictureOutbox = Outbox<Job, (Arc<Order>, Delivery)>;

pub struct Evaluator {
    graphics: Graphics,
    gpu: Gpu,
    /// It gives each picture one pass, with no simulation finer than its pixels.
    is_for_thumbnails: bool,
    pace: f64,
    /// The newest first.
    compiled: VecDeque<Compiled>,
    pipelines_built: Arc<AtomicU32>,
}

struct Compiled {
    key: (PictureKey, u32),
    program: Arc<Program>,
    /// Once it has been tried.
    on_gpu: Option<Option<TextureProgram>>,
}

impl Order {
    pub fn is_wanted(&self) -> bool {
        !self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Job {
    pub fn new(order: &Arc<Order>) -> Self {
        Self { order: Arc::clone(order), passes: None, finished: 0, patience: TURN }
    }
}

impl Traits {
    fn of(program: &Program) -> Self {
        Self { ty: program.value_type(), is_animated: program.is_animated() }
    }
}

fn work_per_pixel(program: &Program) -> f64 {
    let cost = program.cost();
    (cost.node_evaluations + cost.loop_iterations + 4) as f64
}

/// Bakes what a grid reads, unless it is told to stop. Returns whether all of that is there.
fn bake(
    program: &Program,
    grid: &Grid,
    time: f32,
    progress: impl Fn(f32) -> ControlFlow<()> + Sync,
) -> Result<bool, Error> {
    // Any other grid bakes as it is read.
    let Some([xs, ys, zs]) = grid.axes(0..grid.rows.len()) else { return Ok(true) };
    program.bake([&xs, &ys, &zs], time, progress)
}

impl Evaluator {
    pub fn new(graphics: &Graphics, is_for_thumbnails: bool, pipelines_built: Arc<AtomicU32>) -> Self {
        let (graphics, window) = (graphics.clone(), &graphics.window);
        let gpu = Gpu::on(window.device.clone(), window.queue.clone(), &window.adapter.get_info());
        Self {
            graphics,
            gpu,
            is_for_thumbnails,
            pace: FIRST_PACE,
            compiled: VecDeque::new(),
            pipelines_built,
        }
    }

    /// Takes one step, and queues the rest behind any picture that has had fewer passes.
    pub fn run(&mut self, mut job: Job, outbox: &PictureOutbox) {
        if !job.order.is_wanted() {
            return;
        }
        let failure = match catch_unwind(AssertUnwindSafe(|| self.step(&mut job, outbox))) {
            Ok(Ok(())) if job.passes.as_ref().is_none_or(VecDeque::is_empty) => return,
            Ok(Ok(())) => return outbox.resume_later(job.finished, job),
            Ok(Err(Error::Invalid(problems))) => {
                problems.into_iter().take(1).map(|problem| problem.message).collect()
            }
            Ok(Err(error)) => error.to_string(),
            Err(_) => "Drawing it stopped unexpectedly.".to_owned(),
        };
        outbox.send((job.order, Delivery::Failure(failure)));
    }

    fn step(&mut self, job: &mut Job, outbox: &PictureOutbox) -> Result<(), Error> {
        let (order, seconds) = (&job.order, if outbox.has_thread() { STEP } else { TURN }.as_secs_f64());
        let passes = match &mut job.passes {
            Some(passes) => passes,
            unplanned => unplanned.insert(self.plan(order, seconds, outbox)?),
        };
        let is_coarse = passes.len() > 1;
        let Some(pass) = passes.front_mut() else { return Ok(()) };
        if !pass.is_baked {
            let patience = if outbox.has_thread() { Duration::MAX } else { job.patience };
            let listener = listener(order, pass.is_draft, patience);
            pass.is_baked = bake(&pass.program, &pass.grid, order.framing.time, listener)?;
            if !pass.is_baked {
                job.patience = job.patience.saturating_mul(2);
                return Ok(());
            }
            *order.progress.lock() = None;
        }
        self.draw_band(pass, order.framing.time, seconds);
        let (traits, size) = (Traits::of(&pass.program), pass.grid.size());
        if let Some(Pass { values, .. }) = passes.pop_front_if(|pass| pass.values.len() == size[0] * size[1])
        {
            let measures = Arc::new(Measures::of_grid(traits.ty, &values, size));
            let values = upload(&self.graphics, size, &values);
            outbox.send((Arc::clone(order), Delivery::Values { traits, values, measures, is_coarse }));
            job.finished += 1;
        }
        Ok(())
    }

    /// From drafts, unless all is baked, to every pixel. There are none if the GPU has taken it on.
    fn plan(
        &mut self,
        order: &Arc<Order>,
        seconds: f64,
        outbox: &PictureOutbox,
    ) -> Result<VecDeque<Pass>, Error> {
        let (subject, Framing { layout, z, time }) = (order.source.subject()?, order.framing);
        let subject = if self.is_for_thumbnails { subject.draft() } else { subject };
        let resolution = layout.resolution(&subject);
        let finest = self.compile(&subject, resolution)?;
        let (traits, work_per_pixel) = (Traits::of(&finest), work_per_pixel(&finest));
        if let Some(program) = order.wants_gpu.then(|| self.latest_on_gpu(&subject)).flatten() {
            outbox.send((Arc::clone(order), Delivery::Program { traits, subject, program, work_per_pixel }));
            return Ok(VecDeque::new());
        }

        let pass = |program, stride| Pass {
            program,
            grid: layout.grid(&subject, z, stride),
            values: Vec::new(),
            is_draft: false,
            is_baked: false,
        };
        let last = pass(Arc::clone(&finest), 1);
        if self.is_for_thumbnails {
            return Ok([last].into());
        }
        let work = work_per_pixel * last.grid.size().iter().product::<usize>() as f64;
        let strides = Vec::from_iter(strides(work, self.pace * seconds));
        let mut passes = VecDeque::new();
        if !bake(&finest, &last.grid, time, |_| ControlFlow::Break(()))? {
            let finest_bake = resolution.max(subject.simulated_resolution().unwrap_or(0));
            for coarse in COARSE_BAKES.into_iter().filter(|coarse| 2 * coarse <= finest_bake) {
                let draft = self.compile(&subject.draft(), coarse.min(resolution))?;
                passes.push_back(Pass { is_draft: true, ..pass(draft, strides[0]) });
            }
        }
        passes.extend(
            strides.into_iter().filter(|&stride| stride > 1).map(|stride| pass(Arc::clone(&finest), stride)),
        );
        passes.push_back(last);
        Ok(passes)
    }

    fn compile(&mut self, subject: &Subject, resolution: u32) -> Result<Arc<Program>, Error> {
        let key = (subject.key(), resolution);
        let place = self.compiled.iter().position(|compiled| compiled.key == key);
        let compiled = match place.and_then(|place| self.compiled.remove(place)) {
            Some(known) => known,
            None => Compiled { key, program: Arc::new(subject.compile(resolution)?), on_gpu: None },
        };
        let program = Arc::clone(&compiled.program);
        self.compiled.push_front(compiled);
        self.compiled.truncate(KEPT_PROGRAMS);
        Ok(program)
    }

    /// What was compiled last. The CPU keeps what reads bakes, since it has made them, and all that the GPU refuses.
    fn latest_on_gpu(&mut self, subject: &Subject) -> Option<TextureProgram> {
        let Compiled { key: (_, resolution), program, on_gpu } = self.compiled.front_mut()?;
        let suits = !program.has_bakes() && subject.graph_node_count() <= MOST_GPU_NODES;
        let on_gpu = on_gpu
            .get_or_insert_with(|| suits.then(|| subject.compile_on(&mut self.gpu, *resolution).ok())?);
        self.pipelines_built.store(self.gpu.pipelines_built() as u32, Ordering::Relaxed);
        on_gpu.clone()
    }

    fn draw_band(&mut self, pass: &mut Pass, time: f32, seconds: f64) {
        let [width, height] = pass.grid.size();
        let (first, row_work) = (pass.values.len() / width, work_per_pixel(&pass.program) * width as f64);
        let count = ((self.pace * seconds / row_work) as usize).clamp(1, height - first);
        let start = Instant::now();
        pass.grid.evaluate(&pass.program, first..first + count, time, &mut pass.values);
        let elapsed = start.elapsed().as_secs_f64().max(1e-6);
        let pace = row_work * count as f64 / elapsed;
        // A short band is mostly overhead, so it can only show that the pace is higher.
        if pace > self.pace || elapsed > seconds / 4.0 {
            self.pace = (self.pace * pace).sqrt();
        }
    }
}

/// Passes a bake's progress on, and stops it once it is no longer wanted or has had its time.
fn listener(order: &Order, is_draft: bool, patience: Duration) -> impl Fn(f32) -> ControlFlow<()> + Sync {
    let start = Instant::now();
    move |share| {
        if start.elapsed() > NOTICEABLE {
            *order.progress.lock() = Some(BakeProgress { share, is_draft });
        }
        if order.is_wanted() && start.elapsed() < patience {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

fn upload(graphics: &Graphics, size: [usize; 2], values: &[[f32; 4]]) -> wgpu::Texture {
    let texture =
        graphics.texture(size, TextureProgram::FORMAT, TextureUsages::COPY_DST | TextureUsages::COPY_SRC);
    let bytes_per_row = Some((size[0] * size_of::<[f32; 4]>()) as u32);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
    graphics.window.queue.write_texture(
        texture.as_image_copy(),
        bytemuck::cast_slice(values),
        layout,
        texture.size(),
    );
    texture
}
