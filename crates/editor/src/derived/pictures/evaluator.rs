//! The CPU's part in a picture, a step at a time. It compiles, and then bakes and samples, or hands over to the GPU.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use graph_eval::authoring::draw::{PictureKey, Subject, TextureShader};
use graph_eval::{Error, Program};
use web_time::Instant;

use super::grid::{Extent, Framing, Grid, strides};
use super::order::{BakeProgress, KEPT_PAGES, Order, Outcome, SentPages, Traits};

/// A first, coarse pass takes about this long, and so does each band of the later ones.
const STEP: Duration = Duration::from_millis(50);
/// Work per second until it has been measured.
const FIRST_PACE: f64 = 2e8;
/// The 3D view's maps, a draft of each, and a few more.
const KEPT_PROGRAMS: usize = 32;
/// A driver can take minutes to compile a larger graph, which the CPU begins to draw at once.
const MOST_GPU_NODES: usize = 1000;
/// Of the bakes that one picture on the GPU reads. Every GPU takes a buffer of twice this.
const MOST_PAGE_BYTES: u64 = 64 << 20;
/// The resolutions at which filters are baked first, while the finest bakes are yet to be.
const COARSE_BAKES: [u32; 2] = [256, 1024];
/// The progress of a shorter bake would only flicker.
const NOTICEABLE: Duration = Duration::from_millis(300);

/// Takes an outcome, and says whether it could. Only a shader may be refused.
type Deliver<'a> = &'a mut dyn FnMut(Outcome) -> bool;
/// Is told how far a long bake has come, and then that it is over. It says whether to go on.
type ShowProgress<'a> = &'a (dyn Fn(Option<BakeProgress>) -> bool + Sync);

pub struct Job {
    pub order: Arc<Order>,
    wants_gpu: bool,
    /// `None` until the first step has planned them.
    passes: Option<VecDeque<Pass>>,
    finished: usize,
}

struct Pass {
    program: Arc<Program>,
    traits: Traits,
    grid: Grid,
    values: Vec<[f32; 4]>,
    is_draft: bool,
    is_baked: bool,
    /// If the GPU is to be offered it, with a grid that finds every tile that it reads.
    for_gpu: Option<(Subject, Grid)>,
}

pub struct Evaluator {
    /// It gives each picture one pass, with no simulation finer than its pixels.
    is_for_thumbnails: bool,
    pace: f64,
    /// The newest first.
    compiled: VecDeque<Compiled>,
    /// The ids of those that the uploader has, the newest first.
    sent_pages: VecDeque<u64>,
}

struct Compiled {
    key: (PictureKey, u32),
    program: Arc<Program>,
    /// Once it has been tried.
    shader: Option<Option<TextureShader>>,
}

impl Job {
    pub fn new(order: &Arc<Order>, wants_gpu: bool) -> Self {
        Self { order: Arc::clone(order), wants_gpu, passes: None, finished: 0 }
    }

    /// It goes behind any picture that has had fewer passes.
    pub fn rank(&self) -> usize {
        self.finished
    }
}

fn traits_of(program: &Program, extent: Extent, resolution: u32) -> Traits {
    let cost = program.cost();
    let work_per_pixel = (cost.node_evaluations + cost.loop_iterations + 4) as f64;
    Traits {
        ty: program.value_type(),
        is_animated: program.is_animated(),
        extent,
        resolution,
        work_per_pixel,
    }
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
    pub fn new(is_for_thumbnails: bool) -> Self {
        Self { is_for_thumbnails, pace: FIRST_PACE, compiled: VecDeque::new(), sent_pages: VecDeque::new() }
    }

    /// Takes one step, and gives back what is left of the job.
    pub fn run(&mut self, mut job: Job, deliver: Deliver, show_progress: ShowProgress) -> Option<Job> {
        if !job.order.is_wanted() {
            return None;
        }
        let failure = match catch_unwind(AssertUnwindSafe(|| self.step(&mut job, deliver, show_progress))) {
            Ok(Ok(())) => {
                return Some(job).filter(|job| job.passes.as_ref().is_some_and(|left| !left.is_empty()));
            }
            Ok(Err(Error::Invalid(problems))) => {
                problems.into_iter().take(1).map(|problem| problem.message).collect()
            }
            Ok(Err(error)) => error.to_string(),
            Err(_) => "Drawing it stopped unexpectedly.".to_owned(),
        };
        deliver(Outcome::Failure(failure));
        None
    }

    fn step(&mut self, job: &mut Job, deliver: Deliver, show_progress: ShowProgress) -> Result<(), Error> {
        let order = &job.order;
        let passes = match &mut job.passes {
            Some(passes) => passes,
            unplanned => unplanned.insert(self.plan(order, job.wants_gpu)?),
        };
        let is_coarse = passes.len() > 1;
        let Some(pass) = passes.front_mut() else { return Ok(()) };
        if !pass.is_baked {
            let listener = listener(order, pass.is_draft, show_progress);
            pass.is_baked = bake(
                &pass.program,
                pass.for_gpu.as_ref().map_or(&pass.grid, |(_, survey)| survey),
                order.framing.time,
                listener,
            )?;
            if !pass.is_baked {
                return Ok(());
            }
            show_progress(None);
        }
        if let Some((subject, survey)) = pass.for_gpu.take() {
            let is_taken = self.hand_to_gpu(&subject, pass.traits, (&survey, order.framing.time), deliver);
            *passes = if is_taken { VecDeque::new() } else { self.plan(order, false)? };
            return Ok(());
        }
        self.draw_band(pass, order.framing.time);
        let size = pass.grid.size();
        if let Some(Pass { traits, values, .. }) =
            passes.pop_front_if(|pass| pass.values.len() == size[0] * size[1])
        {
            deliver(Outcome::Values { traits, size, values, is_coarse });
            job.finished += 1;
        }
        Ok(())
    }

    /// From drafts, unless all is baked, to every pixel. The GPU goes from coarse to fine by itself.
    fn plan(&mut self, order: &Order, wants_gpu: bool) -> Result<VecDeque<Pass>, Error> {
        let (subject, Framing { layout, z, time }) = (order.source.subject()?, order.framing);
        let subject = if self.is_for_thumbnails { subject.draft() } else { subject };
        let extent = Extent::of(&subject);
        let resolution = layout.resolution(extent);
        let finest = self.compile(&subject, resolution)?;
        let traits = traits_of(&finest, extent, resolution);
        let pass = |program: Arc<Program>, stride| Pass {
            traits: traits_of(&program, extent, resolution),
            program,
            grid: layout.grid(extent, z, stride),
            values: Vec::new(),
            is_draft: false,
            is_baked: false,
            for_gpu: None,
        };
        let survey = layout.survey(extent, z);
        // The tiles that a sphere or a block reads are found only by drawing it.
        let suits_gpu =
            subject.graph_node_count() <= MOST_GPU_NODES && (survey.is_flat || !finest.has_bakes());
        let for_gpu = (wants_gpu && suits_gpu).then(|| (subject.clone(), survey));
        let last = Pass { for_gpu, ..pass(Arc::clone(&finest), 1) };
        if self.is_for_thumbnails {
            return Ok([last].into());
        }
        let work = traits.work_per_pixel * last.grid.size().iter().product::<usize>() as f64;
        let strides = Vec::from_iter(strides(work, self.pace * STEP.as_secs_f64()));
        let mut passes = VecDeque::new();
        if !bake(&finest, &last.grid, time, |_| ControlFlow::Break(()))? {
            let finest_bake = resolution.max(subject.simulated_resolution().unwrap_or(0));
            for coarse in COARSE_BAKES.into_iter().filter(|coarse| 2 * coarse <= finest_bake) {
                let draft = self.compile(&subject.draft(), coarse.min(resolution))?;
                passes.push_back(Pass { is_draft: true, ..pass(draft, strides[0]) });
            }
        }
        let coarse = strides.into_iter().filter(|&stride| stride > 1 && last.for_gpu.is_none());
        passes.extend(coarse.map(|stride| pass(Arc::clone(&finest), stride)));
        passes.push_back(last);
        Ok(passes)
    }

    fn compile(&mut self, subject: &Subject, resolution: u32) -> Result<Arc<Program>, Error> {
        let key = (subject.key(), resolution);
        let place = self.compiled.iter().position(|compiled| compiled.key == key);
        let compiled = match place.and_then(|place| self.compiled.remove(place)) {
            Some(known) => known,
            None => Compiled { key, program: Arc::new(subject.compile(resolution)?), shader: None },
        };
        let program = Arc::clone(&compiled.program);
        self.compiled.push_front(compiled);
        self.compiled.truncate(KEPT_PROGRAMS);
        Ok(program)
    }

    /// Returns whether it took the picture on. Any bakes that it reads have been made.
    fn hand_to_gpu(
        &mut self,
        subject: &Subject,
        traits: Traits,
        (survey, time): (&Grid, f32),
        deliver: Deliver,
    ) -> bool {
        // Other pictures may have pushed it out during a long bake.
        let compiled = self.compile(subject, traits.resolution).ok().and(self.compiled.front_mut());
        let Some(Compiled { program, shader: tried, .. }) = compiled else { return false };
        let Some(shader) = tried.get_or_insert_with(|| subject.shader(traits.resolution).ok()) else {
            return false;
        };
        let [xs, ys, zs] = survey.axes(0..survey.rows.len()).unwrap_or_default();
        let pages = shader.pages(program, [&xs, &ys, &zs], time);
        if pages.as_ref().is_some_and(|pages| pages.bytes() > MOST_PAGE_BYTES) {
            return false;
        }
        let pages = pages.map(|pages| {
            let (id, is_new) = (pages.id(), !self.sent_pages.contains(&pages.id()));
            if is_new {
                self.sent_pages.push_front(id);
                self.sent_pages.truncate(KEPT_PAGES);
            }
            let (table, pixels) = if is_new { pages.contents() } else { Default::default() };
            SentPages { id, table, pixels }
        });
        let is_taken = deliver(Outcome::Shader {
            traits,
            text: shader.text.clone(),
            numbers: shader.numbers.clone(),
            pages,
        });
        if !is_taken {
            *tried = Some(None);
        }
        is_taken
    }

    fn draw_band(&mut self, pass: &mut Pass, time: f32) {
        let ([width, height], seconds) = (pass.grid.size(), STEP.as_secs_f64());
        let (first, row_work) = (pass.values.len() / width, pass.traits.work_per_pixel * width as f64);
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

/// Passes a bake's progress on, and stops it once it is no longer wanted.
fn listener(
    order: &Order,
    is_draft: bool,
    show_progress: ShowProgress,
) -> impl Fn(f32) -> ControlFlow<()> + Sync {
    let start = Instant::now();
    move |share| {
        let goes_on = start.elapsed() < NOTICEABLE || show_progress(Some(BakeProgress { share, is_draft }));
        if goes_on && order.is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
