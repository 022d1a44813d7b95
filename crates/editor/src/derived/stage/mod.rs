//! The 3D view: a graph's maps on a lit, displaced shape.
//!
//! The maps are pictures like any others. When one changes they are packed again, and when that or the scene changes
//! the view is rendered again, but never before the GPU has finished the last.

mod lighting;
mod maps;
mod material;
mod mesh;
mod mipmaps;
mod pipelines;
mod renderer;
mod scene;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::Id;
use eframe::wgpu::TextureView;
use graph_eval::Type;
use graph_eval::authoring::draw::{Repetition, Subject};
use graph_eval::authoring::material::Map;
use web_time::Instant;

use self::maps::{Maps, Packer};
pub use self::material::Material;
use self::mesh::GpuMesh;
pub use self::mesh::{MESH_EXTENSIONS, MeshFile, is_mesh};
use self::mipmaps::Mipmaps;
pub use self::renderer::Quality;
use self::renderer::{Renderer, Shot};
pub use self::scene::{Environment, Scene, Shape, Tone};
use super::background::Answerer;
use super::graphics::Fence;
use super::{
    Background, BakeProgress, Framing, Graphics, Layout, Picture, Pictures, Same, ScreenTexture, Slot, Source,
};

const SKY_SIDE: usize = 512;
/// A software driver draws a rough picture until the scene has been still for this long.
const AT_REST: Duration = Duration::from_millis(250);
/// A sea that is below any land.
const NO_WATER: f32 = -1e4;

pub struct Stage {
    pub quality: Quality,
    /// The last picture.
    pub screen: Option<ScreenTexture>,
    /// Why a map or the mesh is missing.
    pub failure: Option<String>,
    pub progress: Option<BakeProgress>,
    graphics: Graphics,
    /// Built when the view is first shown.
    tools: Option<(Renderer, Packer, Mipmaps)>,
    packed: Option<(Maps, [TextureView; 4])>,
    lighting: Option<(Same<Picture>, [TextureView; 2])>,
    /// What is wanted, and since when.
    wanted: Option<(Shot, Maps, Instant)>,
    rendered: Option<Shot>,
    rendering: Option<Fence>,
    mesh_loader: Answerer<MeshFile>,
    mesh: Option<Result<Arc<GpuMesh>, String>>,
    /// This frame has shown a picture that is not the last word.
    is_behind: bool,
}

/// One frame's wish for the 3D view.
pub struct Request<'a> {
    pub material: &'a Material,
    pub scene: Scene,
    pub pixels: [usize; 2],
    pub z: f32,
    pub time: f32,
}

impl Stage {
    pub fn new(background: &Background, graphics: &Graphics) -> Self {
        Self {
            quality: if graphics.is_software() { Quality::MODEST } else { Quality::FULL },
            screen: None,
            failure: None,
            progress: None,
            graphics: graphics.clone(),
            tools: None,
            packed: None,
            lighting: None,
            wanted: None,
            rendered: None,
            rendering: None,
            mesh_loader: Answerer::new(background),
            mesh: None,
            is_behind: false,
        }
    }

    pub fn load_mesh(&mut self, path: &Path) {
        self.mesh_loader.ask(MeshFile(path.to_owned()));
    }

    pub fn has_mesh(&self) -> bool {
        self.mesh.is_some()
    }

    pub fn begin_frame(&mut self) {
        if let Some((_, loaded)) = self.mesh_loader.latest() {
            self.mesh = Some(loaded.map(|mesh| Arc::new(mesh.upload(&self.graphics))));
        }
        self.rendering.take_if(|fence| fence.is_passed());
        self.is_behind = false;
    }

    /// Brings [`screen`](Self::screen) as far up to date as can be done without waiting.
    pub fn update(&mut self, pictures: &mut Pictures, request: &Request) {
        let (material, scene) = (request.material, request.scene);
        let shape = scene.shape.unwrap_or(material.usual_shape);
        let environment = scene.environment.unwrap_or(shape.usual_environment());
        (self.failure, self.progress) =
            (self.mesh.clone().and_then(Result::err).filter(|_| shape == Shape::Mesh), None);

        let framing = Framing { layout: Layout::Whole(SKY_SIDE), z: 0.0, time: 0.0 };
        let sky = pictures.want(Id::new("sky"), &environment.source(), framing);
        let sky = sky.picture.clone().filter(|_| sky.is_final()).map(Same);
        let (Some(gathered), Some(sky)) = (self.gather(pictures, request, shape), sky) else {
            self.is_behind = true;
            return;
        };

        let (span, relief) = (material.density.span(), scene.relief.unwrap_or(material.usual_relief));
        let tiles = material.density.scope().root_graph().asks_for(Repetition::Tiling);
        let wraps = match shape {
            Shape::Globe => [true, false],
            Shape::Plane | Shape::Terrain => [tiles || scene.repeats > 1; 2],
            shape => [shape.repeats(); 2],
        };
        let water =
            scene.water.or(material.sea_level).filter(|&level| shape == Shape::Terrain && level > 0.0);
        let shot = Shot {
            scene,
            shape,
            environment,
            mesh: self.mesh.clone().and_then(Result::ok).map(Same),
            relief,
            water: water.unwrap_or(NO_WATER),
            floor: gathered.lowest.min(water.unwrap_or(1.0)) - 0.12,
            extent: span.map(|side| side / span[0].max(span[1])),
            wraps,
            is_clear: gathered.is_clear,
            has_color: gathered.pictures[Map::Color as usize].is_some(),
            pixels: request.pixels.map(|side| side.clamp(1, self.graphics.longest_side())),
            quality: self.quality,
        };
        let normal = material.maps[Map::Normal as usize].as_ref();
        let is_directx_normal = normal.is_some_and(|normal| normal.port().is_directx_normal());
        // Half way round a globe is as long as its map is high.
        let unit = if shape == Shape::Globe { std::f32::consts::PI } else { 1.0 };
        let steepness = span.map(|side| if normal.is_some() { 0.0 } else { relief / (side * unit) });
        self.render(shot, Maps { pictures: gathered.pictures, is_directx_normal, steepness, wraps }, sky);
    }

    /// `None` until every map has a first picture.
    fn gather(&mut self, pictures: &mut Pictures, request: &Request, shape: Shape) -> Option<Gathered> {
        let (layout, subjects) = subjects(request.material, shape, self.quality);
        let framing = Framing { layout, z: request.z, time: request.time };
        let (mut gathered, mut is_complete) = (Gathered::default(), true);
        for (index, subject) in subjects.into_iter().enumerate() {
            let Some(subject) = subject else { continue };
            let place = Id::new(("map", index, std::mem::discriminant(&layout)));
            let slot = pictures.want(place, &Source::Node(subject.clone()), framing);
            self.failure = self.failure.take().or(slot.failure().map(str::to_owned));
            self.progress = self.progress.or(slot.progress());
            self.is_behind |= !slot.is_final();
            is_complete &= slot.picture.is_some() || slot.failure().is_some();
            gathered.add(index, slot);
        }
        is_complete.then_some(gathered)
    }

    fn render(&mut self, mut shot: Shot, maps: Maps, sky: Same<Picture>) {
        let unchanged =
            self.wanted.take().filter(|(old_shot, old_maps, _)| *old_shot == shot && *old_maps == maps);
        let since =
            self.wanted.insert(unchanged.unwrap_or_else(|| (shot.clone(), maps.clone(), Instant::now()))).2;
        if self.graphics.is_software() && since.elapsed() < AT_REST {
            shot.quality.cells /= 3;
            shot.pixels = shot.pixels.map(|side| side.div_ceil(if shot.shape.is_traced() { 3 } else { 1 }));
            self.is_behind = true;
        }
        let is_packed = self.packed.as_ref().is_some_and(|(packed, _)| *packed == maps);
        let is_lit = self.lighting.as_ref().is_some_and(|(lit, _)| *lit == sky);
        if is_packed && is_lit && self.screen.is_some() && self.rendered.as_ref() == Some(&shot) {
            return;
        }
        if self.rendering.is_some() {
            self.is_behind = true;
            return self.graphics.keep_awake();
        }
        let graphics = &self.graphics;
        let (renderer, packer, mipmaps) = self
            .tools
            .get_or_insert_with(|| (Renderer::new(graphics), Packer::new(graphics), Mipmaps::new(graphics)));
        self.packed.take_if(|_| !is_packed);
        self.lighting.take_if(|_| !is_lit);
        let (_, [body, form, finish, glow]) =
            self.packed.get_or_insert_with(|| (maps.clone(), packer.pack(&maps, mipmaps)));
        let (_, [reflections, diffuse]) = self
            .lighting
            .get_or_insert_with(|| (sky.clone(), lighting::light_from(graphics, mipmaps, &sky.0)));
        self.screen = Some(renderer.render(&shot, [body, form, finish, glow, reflections, diffuse]));
        (self.rendered, self.rendering) = (Some(shot), Some(graphics.fence()));
    }

    /// Whether a better picture is on its way.
    pub fn is_busy(&self) -> bool {
        self.is_behind || self.mesh_loader.is_busy()
    }
}

/// The maps as they are by now.
#[derive(Default)]
struct Gathered {
    pictures: [Option<Same<Picture>>; 9],
    /// Of the heights.
    lowest: f32,
    /// Some of it can be seen through.
    is_clear: bool,
}

impl Gathered {
    fn add(&mut self, index: usize, slot: &Slot) {
        self.pictures[index] = slot.picture.clone().map(Same);
        let Some((picture, measures)) = slot.picture.as_ref().zip(slot.measures.as_ref()) else { return };
        match Map::ALL.get(index) {
            Some(Map::Height) => self.lowest = measures.range(Some(0)).min,
            Some(Map::Opacity) => self.is_clear |= measures.range(Some(0)).min < 0.99,
            Some(Map::Color) if picture.ty == Type::Color => {
                self.is_clear |= measures.range(Some(3)).min < 0.99
            }
            _ => {}
        }
    }
}

/// Which samples a shape needs, and of what: the maps of `Map::ALL`, and then where there is water.
fn subjects(material: &Material, shape: Shape, quality: Quality) -> (Layout, [Option<&Subject>; 9]) {
    let mut subjects = std::array::from_fn(|index| material.maps.get(index)?.as_ref());
    let longest = material.density.size().into_iter().fold(1, u32::max) as usize;
    match shape {
        Shape::Cloud | Shape::Solid => {
            let map =
                if material.density.port().value_type() == Type::Color { Map::Color } else { Map::Opacity };
            subjects = std::array::from_fn(|index| (index == map as usize).then_some(&material.density));
            (Layout::Slices(quality.voxels), subjects)
        }
        Shape::Block => {
            // A volume's slopes are measured along x and y alone, and say nothing of the other faces.
            let height = subjects[Map::Height as usize].take();
            subjects[Map::Normal as usize] = None;
            subjects[Map::Color as usize] = subjects[Map::Color as usize].or(height);
            (Layout::Block(quality.map_side / 2), subjects)
        }
        Shape::Globe => (Layout::Whole(longest.min(2 * quality.map_side)), subjects),
        _ => {
            subjects[Map::ALL.len()] = material.water_mask.as_ref().filter(|_| shape == Shape::Terrain);
            (Layout::Whole(longest.min(quality.map_side)), subjects)
        }
    }
}
