//! Draws the preview on its own thread, from coarse to fine. The last picture stays up meanwhile.

use std::rc::Rc;
use std::sync::Arc;

use eframe::egui::{self, ColorImage, Rangef, Rect, TextureHandle, TextureOptions, Vec2};
use eframe::wgpu;
use graph_eval::Error;
use graph_eval::authoring::draw::{Gpu, PIXELS_A_SIDE, PictureKey, Subject};

use super::material::{Orbit, Stage};
use super::sampler::{Compiled, Grid, Sampler};
use super::worker::{Outbox, Worker};
use super::{Filter, Picture};

/// Pixels a side of the maps of the 3D view.
const MAP_SIDE: usize = 512;
/// The resolutions at which filters are baked first, while those of the graph's own size are yet to be.
const COARSE_BAKES: [u32; 2] = [256, 1024];

/// Everything that a picture depends on.
#[derive(Clone, PartialEq)]
pub struct Shot {
    pub subject: Subject,
    pub look: Look,
    pub pixels: [usize; 2],
    pub z: f32,
    pub time: f32,
}

#[derive(Clone, PartialEq)]
pub enum Look {
    /// Past the picture's edges, copies of it lie side by side.
    Flat { window: Rect, filter: Filter },
    /// The maps are colour, height, normal and roughness.
    Solid { maps: Box<[Option<Subject>; 4]>, orbit: Orbit },
}

/// What there is to know about the last shot.
#[derive(Clone, Default)]
pub struct Drawn {
    pub image: Option<Arc<ColorImage>>,
    /// `None` for the 3D view.
    pub picture: Option<Arc<Picture>>,
    pub failure: Option<String>,
    pub is_animated: bool,
    /// What it is a picture of.
    pub shot: Option<Shot>,
    /// A finer pass is on its way.
    pub is_coarse: bool,
    pub device: Option<wgpu::Device>,
    pub device_name: String,
    pub pipelines_built: usize,
}

pub struct Preview {
    worker: Worker<Shot, Drawn>,
    requested: Option<Shot>,
    pub drawn: Drawn,
    pub texture: Option<TextureHandle>,
}

impl Preview {
    pub fn new(context: &egui::Context) -> Self {
        Self {
            worker: Worker::spawn(context, Renderer::run),
            requested: None,
            drawn: Drawn::default(),
            texture: None,
        }
    }

    pub fn collect(&mut self, context: &egui::Context) {
        if let Some(drawn) = self.worker.results().last() {
            self.texture = drawn
                .image
                .clone()
                .map(|image| context.load_texture("preview", image, TextureOptions::LINEAR));
            self.drawn = drawn;
        }
    }

    pub fn want(&mut self, shot: Shot) {
        if self.requested.as_ref() != Some(&shot) {
            self.worker.ask([shot.clone()]);
            self.requested = Some(shot);
        }
    }

    /// Whether what is up is the finest picture of what is wanted.
    pub fn is_final(&self) -> bool {
        self.drawn.shot == self.requested && !self.drawn.is_coarse
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

/// What the thread keeps from shot to shot.
struct Renderer {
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

    fn run(&mut self, shot: Shot, outbox: &Outbox<Shot, Drawn>) {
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
        for (pass, (compiled, stride, is_coarse)) in self.flat_passes(shot, window)?.into_iter().enumerate() {
            let grid = grid(shot, window, shot.pixels.map(|side| side.div_ceil(stride)));
            // The first pass is always finished, or a drag would show nothing.
            let Some(values) = self.sampler.fill(&compiled, &grid, || pass > 0 && outbox.is_superseded())?
            else {
                break;
            };
            let (picture, image) = Picture::develop(values, window, filter);
            let is_animated = compiled.program.is_animated();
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

    /// From coarse to fine: what to draw with, how many pixels a side a sample stands for, and whether more follows.
    fn flat_passes(&mut self, shot: &Shot, window: Rect) -> Result<Vec<(Rc<Compiled>, usize, bool)>, Error> {
        let (finest, pixels) =
            (self.sampler.compile(&shot.subject, PIXELS_A_SIDE)?, shot.pixels.iter().product());
        let strides = self.sampler.strides([&*finest], pixels);
        let ([width, height], mut passes) = (shot.subject.size(), Vec::new());
        if !finest.bake(&grid(shot, window, shot.pixels), || true)? {
            for resolution in COARSE_BAKES.into_iter().filter(|coarse| 2 * coarse <= width.min(height)) {
                passes.push((self.sampler.compile(&shot.subject, resolution)?, strides[0], true));
            }
        }
        passes.extend(strides.into_iter().map(|stride| (Rc::clone(&finest), stride, stride > 1)));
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
        let programs = maps
            .iter()
            .map(|map| map.as_ref().map(|map| self.sampler.compile(map, MAP_SIDE as u32)).transpose());
        let programs = programs.collect::<Result<Vec<_>, _>>()?;
        let is_animated = programs.iter().flatten().any(|compiled| compiled.program.is_animated());
        let wanted =
            Some((maps.each_ref().map(|map| map.as_ref().map(|map| map.key())), [shot.z, shot.time]));
        if self.staged == wanted {
            return self.send_solid(shot, orbit, is_animated, outbox);
        }
        let strides =
            self.sampler.strides(programs.iter().flatten().map(|compiled| &**compiled), MAP_SIDE * MAP_SIDE);
        let whole = Rect::from_min_size(egui::Pos2::ZERO, Vec2::from(shot.subject.span()));
        for (pass, stride) in strides.into_iter().enumerate() {
            let (grid, mut drawn) = (grid(shot, whole, [MAP_SIDE.div_ceil(stride); 2]), [const { None }; 4]);
            for (compiled, map) in programs.iter().zip(&mut drawn) {
                let Some(compiled) = compiled else { continue };
                *map = self.sampler.fill(compiled, &grid, || pass > 0 && outbox.is_superseded())?;
                if map.is_none() {
                    return Ok(());
                }
            }
            let Some(gpu) = &self.sampler.gpu else { break };
            gpu.guarded(|| {
                self.stage.get_or_insert_with(|| Stage::new(gpu)).set_maps(&drawn, grid.rows.len())
            })?;
            self.staged = wanted.filter(|_| stride == 1);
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
