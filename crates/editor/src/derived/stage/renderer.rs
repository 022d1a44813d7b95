//! Draws one picture of the 3D view: the sun's shadows, and then what the camera sees.

use eframe::wgpu::{self, BindingResource, BufferUsages, Face, TextureUsages, TextureView};
use glam::{Mat4, Vec3};

use super::mesh::GpuMesh;
use super::pipelines::{DEPTH, Pipelines, SAMPLES, Stages};
use super::{Environment, Scene, Shape, mipmaps};
use crate::derived::graphics::{texture_descriptor, view_of};
use crate::derived::{Graphics, Same, ScreenTexture};

/// Along the side of a patch, as in `shapes.wgsl`.
const CELLS: u32 = 32;

/// How much work a picture is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// Pixels along the longer side of each map.
    pub map_side: usize,
    /// Along each side of a volume.
    pub voxels: usize,
    /// Along the side of a terrain or a plane. Each piece of any other shape has half as many.
    pub cells: u32,
    pub shadow_side: usize,
    pub anisotropy: u16,
}

impl Quality {
    pub const FULL: Self = Self { map_side: 1024, voxels: 90, cells: 1024, shadow_side: 2048, anisotropy: 8 };
    /// For a driver that imitates a GPU.
    pub const MODEST: Self = Self { map_side: 512, voxels: 64, cells: 384, shadow_side: 1024, anisotropy: 1 };
}

/// All that a picture depends on, beside its maps and its lighting.
#[derive(Clone, PartialEq)]
pub struct Shot {
    pub scene: Scene,
    pub shape: Shape,
    pub environment: Environment,
    pub mesh: Option<Same<GpuMesh>>,
    pub relief: f32,
    /// A terrain's heights: of its sea, and of its underside.
    pub water: f32,
    pub floor: f32,
    /// The picture's width and height, where the longer is 1.
    pub extent: [f32; 2],
    pub wraps: [bool; 2],
    pub is_clear: bool,
    pub has_color: bool,
    pub pixels: [usize; 2],
    pub quality: Quality,
}

pub struct Renderer {
    graphics: Graphics,
    pipelines: Pipelines,
    /// Of one patch.
    indices: wgpu::Buffer,
    /// It is bound while the real one is drawn.
    no_shadows: TextureView,
    targets: Option<Targets>,
}

struct Targets {
    sizes: ([usize; 2], usize),
    color: TextureView,
    depth: TextureView,
    shadows: TextureView,
}

impl Shot {
    fn patches(&self) -> u32 {
        let cells = match self.shape {
            Shape::Block => 4 * CELLS,
            shape if shape.pieces() == 1 => self.quality.cells,
            _ => self.quality.cells / 2,
        };
        cells.div_ceil(CELLS)
    }

    /// The `Scene` of `scene.wgsl`.
    fn uniforms(&self) -> Vec<f32> {
        let Self { scene, shape, environment, relief, quality, .. } = *self;
        let view_projection = scene.view_projection(shape, self.pixels[0] as f32 / self.pixels[1] as f32);
        let (sun, reach) = (scene.sun(environment), shape.radius() + 1.2 * relief.abs().min(1.0));
        let sun_projection = Mat4::orthographic_rh(-reach, reach, -reach, reach, -reach, reach)
            * Mat4::look_to_rh(Vec3::ZERO, -sun, Vec3::Y);
        let repeats = if shape.repeats() { scene.repeats as f32 } else { 1.0 };
        let vectors = [
            scene.eye(shape).extend(scene.exposure.exp2()).to_array(),
            sun.extend(f32::from(scene.tone as u8)).to_array(),
            environment.sunlight().extend(f32::from(shape as u8)).to_array(),
            [self.extent[0], self.extent[1], repeats, relief],
            [self.patches() as f32, self.water, self.floor, scene.thickness],
            [quality.voxels as f32, 1.0 / quality.shadow_side as f32, f32::from(!self.has_color), 0.0],
        ];
        let matrices =
            [view_projection, view_projection.inverse(), sun_projection].map(|matrix| matrix.to_cols_array());
        [matrices.as_flattened(), vectors.as_flattened()].concat()
    }

    /// What the camera's pass draws, in order.
    fn draws(&self) -> Vec<Stages> {
        let stages = |vertex, fragment, hidden_face| Stages { vertex, fragment: Some(fragment), hidden_face };
        let surface =
            |hidden| stages(if self.shape == Shape::Mesh { "mesh" } else { "shape" }, "shade", hidden);
        let mut draws =
            Vec::from_iter(self.scene.shows_environment.then(|| stages("cover", "backdrop", None)));
        draws.extend(match self.shape {
            Shape::Cloud => vec![stages("cover", "cloud", None)],
            Shape::Solid => vec![stages("cover", "solid", None)],
            Shape::Terrain => {
                vec![stages("walls", "shade_wall", Some(Face::Back)), surface(Some(Face::Back))]
            }
            // What shows through must be there first.
            _ if self.is_clear => vec![surface(Some(Face::Front)), surface(Some(Face::Back))],
            Shape::Plane | Shape::Mesh => vec![surface(None)],
            _ => vec![surface(Some(Face::Back))],
        });
        draws
    }
}

impl Renderer {
    pub fn new(graphics: &Graphics) -> Self {
        let corners = (0..CELLS * CELLS).map(|cell| cell + cell / CELLS);
        let indices =
            corners.flat_map(|first| [0, CELLS + 1, 1, 1, CELLS + 1, CELLS + 2].map(|step| first + step));
        Self {
            graphics: graphics.clone(),
            pipelines: Pipelines::new(graphics),
            indices: graphics.buffer(&indices.collect::<Vec<u32>>(), BufferUsages::INDEX),
            no_shadows: view_of(&graphics.texture([1; 2], DEPTH, TextureUsages::RENDER_ATTACHMENT)),
            targets: None,
        }
    }

    /// `textures` are the four packed maps and the two of the lighting.
    pub fn render(&mut self, shot: &Shot, textures: [&TextureView; 6]) -> ScreenTexture {
        let (graphics, sizes) = (self.graphics.clone(), (shot.pixels, shot.quality.shadow_side));
        let targets = self
            .targets
            .take()
            .filter(|targets| targets.sizes == sizes)
            .unwrap_or_else(|| Targets::new(&graphics, sizes));
        let screen = ScreenTexture::new(&graphics, shot.pixels);
        let [for_sun, for_camera] = self.bindings(shot, textures, &targets.shadows);
        graphics.submit(|encoder| {
            let depth_stencil_attachment = Some(cleared(&targets.shadows, wgpu::StoreOp::Store));
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment,
                ..Default::default()
            });
            // What can be seen through would cast a solid shadow.
            if !shot.shape.is_traced() && !shot.is_clear {
                let vertex = if shot.shape == Shape::Mesh { "mesh_shadow" } else { "shape_shadow" };
                pass.set_bind_group(0, &for_sun, &[]);
                self.draw(&mut pass, shot, Stages { vertex, fragment: None, hidden_face: None });
            }
            drop(pass);

            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &targets.color,
                    depth_slice: None,
                    resolve_target: Some(&view_of(&screen.texture)),
                    ops: wgpu::Operations {
                        load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                        store: wgpu::StoreOp::Discard,
                    },
                })],
                depth_stencil_attachment: Some(cleared(&targets.depth, wgpu::StoreOp::Discard)),
                ..Default::default()
            });
            pass.set_bind_group(0, &for_camera, &[]);
            shot.draws().into_iter().for_each(|stages| self.draw(&mut pass, shot, stages));
        });
        self.targets = Some(targets);
        screen
    }

    /// Those of the sun's pass, and of the camera's.
    fn bindings(
        &self,
        shot: &Shot,
        textures: [&TextureView; 6],
        shadows: &TextureView,
    ) -> [wgpu::BindGroup; 2] {
        let uniforms = self.graphics.buffer(&shot.uniforms(), BufferUsages::UNIFORM);
        let anisotropy = if shot.shape.is_traced() { 1 } else { shot.quality.anisotropy };
        let for_maps = mipmaps::sampler(&self.graphics, shot.wraps, anisotropy);
        let for_sky = mipmaps::sampler(&self.graphics, [true, false], 1);
        let for_shadows = self.graphics.device().create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        [&self.no_shadows, shadows].map(|shadows| {
            let mut resources = vec![uniforms.as_entire_binding()];
            resources.extend(textures.map(BindingResource::TextureView));
            resources.extend([&for_maps, &for_sky].map(BindingResource::Sampler));
            resources.extend([BindingResource::TextureView(shadows), BindingResource::Sampler(&for_shadows)]);
            self.graphics.bind(&self.pipelines.bindings, resources)
        })
    }

    fn draw(&mut self, pass: &mut wgpu::RenderPass, shot: &Shot, stages: Stages) {
        pass.set_pipeline(self.pipelines.get(stages));
        let patches = match (stages.vertex, &shot.mesh) {
            ("cover", _) => return pass.draw(0..3, 0..1),
            ("mesh" | "mesh_shadow", mesh) => return mesh.iter().for_each(|mesh| mesh.0.draw(pass)),
            ("walls", _) => 4 * shot.patches(),
            _ => shot.shape.pieces() * shot.patches().pow(2),
        };
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..6 * CELLS * CELLS, 0, 0..patches);
    }
}

impl Targets {
    fn new(graphics: &Graphics, sizes @ (pixels, shadow_side): ([usize; 2], usize)) -> Self {
        let [color, depth] = [ScreenTexture::FORMAT, DEPTH].map(|format| {
            let descriptor = texture_descriptor(pixels, format, TextureUsages::RENDER_ATTACHMENT);
            view_of(
                &graphics
                    .device()
                    .create_texture(&wgpu::TextureDescriptor { sample_count: SAMPLES, ..descriptor }),
            )
        });
        let shadows = view_of(&graphics.texture([shadow_side; 2], DEPTH, TextureUsages::RENDER_ATTACHMENT));
        Self { sizes, color, depth, shadows }
    }
}

fn cleared(view: &TextureView, store: wgpu::StoreOp) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}
