//! The preview's thread, which draws each shot from coarse to fine.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::{Duration, Instant};

use eframe::egui::{self, Rangef, Rect, Vec2};
use graph_eval::Error;
use graph_eval::authoring::draw::{Gpu, PIXELS_A_SIDE, PictureKey, Subject};

use super::material::{Orbit, Stage};
use super::sampler::{Compiled, Grid, Sampler};
use super::worker::Outbox;
use super::{Drawn, Filter, Look, Picture, Shot};

/// Pixels a side of the maps of the 3D view.
const MAP_SIDE: usize = 512;
/// The resolutions at which filters are baked first, while the finest bakes are yet to be.
const COARSE_BAKES: [u32; 2] = [256, 1024];
/// The progress of a shorter bake would only flicker.
const NOTICEABLE: Duration = Duration::from_millis(300);

/// One drawing of a shot.
struct Pass {
    /// For each subject.
    programs: Vec<Rc<Compiled>>,
    /// How many pixels a side a sample stands for.
    stride: usize,
    /// A finer one follows.
    is_coarse: bool,
}

/// What the thread keeps from shot to shot.
pub struct Renderer {
    sampler: Sampler,
    stage: Option<Stage>,
    /// What the stage's maps were drawn from at full size, so that orbiting does not draw them again.
    staged: Option<([Option<PictureKey>; 4], [f32; 2])>,
}

impl Default for Renderer {
    fn default() -> Self {
        Self::on(Gpu::new().ok())
    }
}

impl Renderer {
    fn on(gpu: Option<Gpu>) -> Self {
        Self { sampler: Sampler::new(gpu), stage: None, staged: None }
    }

    pub fn run(&mut self, shot: Shot, outbox: &Outbox<Shot, Drawn>) {
        let mut outcome = self.draw(&shot, outbox);
        // A lost device is replaced. If that fails too, the CPU gives the same flat picture.
        let replacements = [Self::default, || Self::on(None)];
        for replacement in &replacements[..if matches!(shot.look, Look::Flat { .. }) { 2 } else { 1 }] {
            if matches!(outcome, Err(Error::Gpu(_))) {
                *self = replacement();
                outcome = self.draw(&shot, outbox);
            }
        }
        let failure = match outcome {
            Ok(()) => return,
            Err(Error::Invalid(problems)) => problems.into_iter().next().map(|problem| problem.message),
            Err(error) => Some(error.to_string()),
        };
        outbox.send(Drawn { failure, ..self.report(&shot) });
    }

    fn report(&self, shot: &Shot) -> Drawn {
        let gpu = self.sampler.gpu.as_ref();
        Drawn {
            shot: Some(shot.clone()),
            device: gpu.map(|gpu| gpu.device().0.clone()),
            device_name: gpu.map_or("the CPU, for lack of a working GPU", Gpu::description).to_owned(),
            pipelines_built: gpu.map_or(0, Gpu::pipelines_built),
            ..Drawn::default()
        }
    }

    fn draw(&mut self, shot: &Shot, outbox: &Outbox<Shot, Drawn>) -> Result<(), Error> {
        match &shot.look {
            Look::Flat { window, filter } => self.draw_flat(shot, *window, *filter, outbox),
            Look::Solid { maps, orbit } => self.draw_solid(shot, maps, *orbit, outbox),
        }
    }

    fn draw_flat(
        &mut self,
        shot: &Shot,
        window: Rect,
        filter: Filter,
        outbox: &Outbox<Shot, Drawn>,
    ) -> Result<(), Error> {
        let passes = self.passes(&[&shot.subject], PIXELS_A_SIDE, &grid(shot, window, shot.pixels))?;
        for (index, Pass { programs, stride, is_coarse }) in passes.into_iter().enumerate() {
            let grid = grid(shot, window, shot.pixels.map(|side| side.div_ceil(stride)));
            let Some(values) = self.sampler.fill(&programs[0], &grid, listener(index, outbox))? else {
                break;
            };
            let (picture, image) = Picture::develop(values, window, filter);
            let is_animated = programs[0].program.is_animated();
            outbox.send(Drawn {
                image: Some(image.into()),
                picture: Some(picture.into()),
                is_animated,
                is_coarse,
                ..self.report(shot)
            });
        }
        Ok(())
    }

    /// From drafts, unless all is baked, to every pixel of the `grid` at the `resolution`.
    fn passes(&mut self, subjects: &[&Subject], resolution: u32, grid: &Grid) -> Result<Vec<Pass>, Error> {
        let finest = subjects.iter().map(|subject| self.sampler.compile(subject, resolution));
        let finest = finest.collect::<Result<Vec<_>, _>>()?;
        let strides =
            self.sampler.strides(finest.iter().map(Rc::as_ref), grid.columns.len() * grid.rows.len());
        let mut finest_bake = 0;
        for (subject, compiled) in subjects.iter().zip(&finest) {
            if !compiled.is_baked(grid)? {
                let filtered = subject.size().into_iter().fold(resolution, u32::min);
                finest_bake = finest_bake.max(filtered).max(subject.simulated_resolution().unwrap_or(0));
            }
        }
        let mut passes = Vec::new();
        for coarse in COARSE_BAKES.into_iter().filter(|coarse| 2 * coarse <= finest_bake) {
            let drafts =
                subjects.iter().map(|subject| self.sampler.compile(&subject.draft(), coarse.min(resolution)));
            passes.push(Pass {
                programs: drafts.collect::<Result<_, _>>()?,
                stride: strides[0],
                is_coarse: true,
            });
        }
        let refining = |stride| Pass { programs: finest.clone(), stride, is_coarse: stride > 1 };
        passes.extend(strides.into_iter().map(refining));
        Ok(passes)
    }

    fn draw_solid(
        &mut self,
        shot: &Shot,
        maps: &[Option<Subject>; 4],
        orbit: Orbit,
        outbox: &Outbox<Shot, Drawn>,
    ) -> Result<(), Error> {
        if self.sampler.gpu.is_none() {
            return Err(Error::Request("The 3D view needs a GPU.".to_owned()));
        }
        let (subjects, mut is_animated) = (Vec::from_iter(maps.iter().flatten()), false);
        for subject in &subjects {
            is_animated |= self.sampler.compile(subject, MAP_SIDE as u32)?.program.is_animated();
        }
        let wanted =
            Some((maps.each_ref().map(|map| map.as_ref().map(|map| map.key())), [shot.z, shot.time]));
        if self.staged == wanted {
            return self.send_solid(shot, orbit, is_animated, outbox);
        }
        let whole = Rect::from_min_size(egui::Pos2::ZERO, Vec2::from(shot.subject.span()));
        let passes = self.passes(&subjects, MAP_SIDE as u32, &grid(shot, whole, [MAP_SIDE; 2]))?;
        for (index, Pass { programs, stride, is_coarse }) in passes.into_iter().enumerate() {
            let (grid, mut drawn) = (grid(shot, whole, [MAP_SIDE.div_ceil(stride); 2]), [const { None }; 4]);
            let slots = (0..maps.len()).filter(|&slot| maps[slot].is_some());
            for (slot, compiled) in slots.zip(&programs) {
                drawn[slot] = self.sampler.fill(compiled, &grid, listener(index, outbox))?;
                if drawn[slot].is_none() {
                    return Ok(());
                }
            }
            let Some(gpu) = &self.sampler.gpu else { break };
            gpu.guarded(|| {
                self.stage.get_or_insert_with(|| Stage::new(gpu)).set_maps(&drawn, grid.rows.len())
            })?;
            self.staged = wanted.filter(|_| !is_coarse);
            self.send_solid(shot, orbit, is_animated, outbox)?;
        }
        Ok(())
    }

    /// Renders the 3D view with the maps that the stage has.
    fn send_solid(
        &self,
        shot: &Shot,
        orbit: Orbit,
        is_animated: bool,
        outbox: &Outbox<Shot, Drawn>,
    ) -> Result<(), Error> {
        let Some((gpu, stage)) = self.sampler.gpu.as_ref().zip(self.stage.as_ref()) else { return Ok(()) };
        let image = gpu.guarded(|| stage.render(orbit, shot.pixels))??;
        outbox.send(Drawn {
            image: Some(image.into()),
            is_animated,
            is_coarse: self.staged.is_none(),
            ..self.report(shot)
        });
        Ok(())
    }
}

/// Passes a bake's progress on, and stops a pass that is no longer wanted. The first is always finished, or a drag
/// would show nothing.
fn listener(pass: usize, outbox: &Outbox<Shot, Drawn>) -> impl Fn(f32) -> ControlFlow<()> + Sync {
    let start = Instant::now();
    move |share| {
        outbox.report((share < 1.0 && start.elapsed() > NOTICEABLE).then_some(share));
        if pass > 0 && outbox.is_superseded() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn grid(shot: &Shot, window: Rect, [width, height]: [usize; 2]) -> Grid {
    let centers = |range: Rangef, count: usize, span: f32| {
        let center = |pixel| range.min + (pixel as f32 + 0.5) * range.span() / count as f32;
        (0..count).map(|pixel| center(pixel).rem_euclid(span)).collect()
    };
    let [across, down] = shot.subject.span();
    Grid {
        columns: centers(window.x_range(), width, across),
        rows: centers(window.y_range(), height, down),
        z: shot.z,
        time: shot.time,
    }
}
