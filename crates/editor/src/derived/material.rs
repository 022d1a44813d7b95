//! The 3D view: a graph's maps on a lit, displaced shape.

use eframe::egui::{Color32, ColorImage};
use eframe::wgpu::util::DeviceExt;
use eframe::wgpu::{self, BufferUsages, TextureFormat, TextureUsages};
use graph_eval::authoring::draw::Gpu;
use graph_eval::{Error, Type};

use super::Values;

/// Along the side of one patch of the shape.
const CELLS: u32 = 128;
const SAMPLES: u32 = 4;
const CLAY: [u8; 4] = [190, 182, 170, 0];
const USUAL_ROUGHNESS: u8 = 170;
/// How high a height of 1 is taken to be, for a graph that has no normal map.
const USUAL_DEPTH: f32 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Plane,
    Sphere,
    Cube,
    /// The sphere of a graph that is one.
    Globe,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Orbit {
    pub shape: Shape,
    pub yaw: f32,
    pub pitch: f32,
    pub distance: f32,
    /// How far the height moves the surface.
    pub relief: f32,
    pub repeats: u32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { shape: Shape::Sphere, yaw: -0.5, pitch: 0.55, distance: 3.7, relief: 0.1, repeats: 1 }
    }
}

pub struct Stage {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    indices: wgpu::Buffer,
    maps: Vec<wgpu::TextureView>,
}

impl Stage {
    pub fn new(gpu: &Gpu) -> Self {
        let (device, queue) = gpu.device();
        let module = &device.create_shader_module(wgpu::include_wgsl!("material.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(TextureFormat::Rgba8UnormSrgb.into())],
            }),
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: TextureFormat::Depth32Float,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        let corners = (0..CELLS * CELLS).map(|cell| cell + cell / CELLS);
        let indices: Vec<u32> = corners
            .flat_map(|first| [0, CELLS + 1, 1, 1, CELLS + 1, CELLS + 2].map(|step| first + step))
            .collect();
        let indices = upload(device, bytemuck::cast_slice(&indices), BufferUsages::INDEX);
        Self { device: device.clone(), queue: queue.clone(), pipeline, indices, maps: Vec::new() }
    }

    /// Takes square maps of colour, height, normal and roughness, and makes up those that are missing.
    pub fn set_maps(&mut self, [color, height, normal, roughness]: &[Option<Values>; 4], side: usize) {
        let plain = |levels| vec![levels; side * side];
        let colors = color
            .as_ref()
            .map_or_else(|| plain(CLAY), |map| map.image().pixels.iter().map(Color32::to_array).collect());
        let normals = match (normal, height) {
            (Some(normal), _) => normal.levels(),
            (None, Some(height)) => normals_of(height).levels(),
            (None, None) => plain([128, 128, 255, 0]),
        };
        let with_alpha = |mut texels: Vec<[u8; 4]>, map: &Option<Values>, otherwise: u8| {
            let alphas = map.as_ref().map_or_else(|| plain([otherwise; 4]), Values::levels);
            texels.iter_mut().zip(alphas).for_each(|(texel, alpha)| texel[3] = alpha[0]);
            texels
        };
        let layers = [
            (with_alpha(colors, height, 128), TextureFormat::Rgba8UnormSrgb),
            (with_alpha(normals, roughness, USUAL_ROUGHNESS), TextureFormat::Rgba8Unorm),
        ];
        let view = |(texels, format): (Vec<[u8; 4]>, _)| {
            let descriptor = texture([side; 2], format, 1, TextureUsages::TEXTURE_BINDING);
            let texture = self.device.create_texture_with_data(
                &self.queue,
                &descriptor,
                Default::default(),
                texels.as_flattened(),
            );
            texture.create_view(&Default::default())
        };
        self.maps = layers.map(view).into();
    }

    pub fn render(&self, orbit: Orbit, size: [usize; 2]) -> Result<ColorImage, Error> {
        let target = |format, samples, usage| {
            self.device.create_texture(&texture(
                size,
                format,
                samples,
                usage | TextureUsages::RENDER_ATTACHMENT,
            ))
        };
        let resolved = target(TextureFormat::Rgba8UnormSrgb, 1, TextureUsages::COPY_SRC);
        let [color, depth] = [TextureFormat::Rgba8UnormSrgb, TextureFormat::Depth32Float]
            .map(|format| target(format, SAMPLES, TextureUsages::empty()).create_view(&Default::default()));

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: Some(&resolved.create_view(&Default::default())),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store: wgpu::StoreOp::Discard,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings(orbit, size[0] as f32 / size[1] as f32), &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..6 * CELLS * CELLS, 0, 0..[4, 2, 6, 2][orbit.shape as usize]);
        drop(pass);
        self.read_back(encoder, &resolved, size)
    }

    fn bindings(&self, orbit: Orbit, aspect: f32) -> wgpu::BindGroup {
        let Orbit { shape, yaw, pitch, distance, relief, repeats } = orbit;
        // A sphere is seen more from the side, away from its pinched pole.
        let pitch = if matches!(shape, Shape::Sphere | Shape::Globe) { pitch - 0.4 } else { pitch };
        let numbers =
            [yaw, pitch, distance, aspect, f32::from(shape as u8), relief, repeats as f32, CELLS as f32];
        let uniform = upload(&self.device, bytemuck::cast_slice(&numbers), BufferUsages::UNIFORM);
        let sampler = self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let maps = self.maps.iter().map(wgpu::BindingResource::TextureView);
        let resources = [uniform.as_entire_binding()]
            .into_iter()
            .chain(maps)
            .chain([wgpu::BindingResource::Sampler(&sampler)]);
        let entries: Vec<_> = resources
            .zip(0..)
            .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = &self.pipeline.get_bind_group_layout(0);
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    fn read_back(
        &self,
        mut encoder: wgpu::CommandEncoder,
        texture: &wgpu::Texture,
        size: [usize; 2],
    ) -> Result<ColorImage, Error> {
        let stride = (4 * size[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let buffer = &self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (stride * size[1]) as u64,
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride as u32), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|error| Error::Gpu(error.to_string()))?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| Error::Gpu(error.to_string()))?;
        let texels = bytes.chunks(stride).flat_map(|row| &row.as_chunks().0[..size[0]]);
        Ok(ColorImage::new(
            size,
            texels.map(|&[r, g, b, alpha]| Color32::from_rgba_premultiplied(r, g, b, alpha)).collect(),
        ))
    }
}

fn normals_of(height: &Values) -> Values {
    let side = height.size[0];
    let at = |x: usize, y: usize| height.numbers[(y % side * side + x % side) * height.ty.components()];
    let normal = |pixel: usize| {
        let (x, y, scale) = (pixel % side + side, pixel / side + side, USUAL_DEPTH * side as f32 / 2.0);
        let [across, up] =
            [at(x - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y - 1)].map(|fall| fall * scale);
        [across, up, 1.0].map(|component| 0.5 + 0.5 * component / across.hypot(up).hypot(1.0))
    };
    Values { ty: Type::Vec3, size: height.size, numbers: (0..side * side).flat_map(normal).collect() }
}

fn upload(device: &wgpu::Device, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

fn texture(
    [width, height]: [usize; 2],
    format: TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
