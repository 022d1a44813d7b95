//! The 3D view's pipelines, each built when it is first needed.

use std::collections::HashMap;

use eframe::wgpu::{self, BindingType, Face, SamplerBindingType, TextureSampleType};

use super::mesh::Vertex;
use crate::derived::{Graphics, ScreenTexture};

pub const SAMPLES: u32 = 4;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The functions of the shaders that one draw runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stages {
    pub vertex: &'static str,
    /// `None` for a shadow.
    pub fragment: Option<&'static str>,
    pub hidden_face: Option<Face>,
}

pub struct Pipelines {
    device: wgpu::Device,
    module: wgpu::ShaderModule,
    pub bindings: wgpu::BindGroupLayout,
    built: HashMap<Stages, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(graphics: &Graphics) -> Self {
        let source = concat!(
            include_str!("../graphics/effect.wgsl"),
            include_str!("scene.wgsl"),
            include_str!("shapes.wgsl"),
            include_str!("surface.wgsl"),
            include_str!("volume.wgsl"),
        );
        let (device, source) = (graphics.device().clone(), wgpu::ShaderSource::Wgsl(source.into()));
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        Self { bindings: bindings(&device), device, module, built: HashMap::new() }
    }

    pub fn get(&mut self, stages: Stages) -> &wgpu::RenderPipeline {
        self.built.entry(stages).or_insert_with(|| build(&self.device, &self.module, &self.bindings, stages))
    }
}

/// Those of `scene.wgsl`.
fn bindings(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: Default::default(),
        multisampled: false,
    };
    let scene = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let types = [
        &[scene][..],
        &[texture(TextureSampleType::Float { filterable: true }); 6],
        &[BindingType::Sampler(SamplerBindingType::Filtering); 2],
        &[texture(TextureSampleType::Depth), BindingType::Sampler(SamplerBindingType::Comparison)],
    ];
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = &Vec::from_iter(types.concat().into_iter().zip(0..).map(entry));
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

fn build(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    bindings: &wgpu::BindGroupLayout,
    stages: Stages,
) -> wgpu::RenderPipeline {
    let layout =
        wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(bindings)], ..Default::default() };
    let mesh = [Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2],
    })];
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let targets = &[Some(wgpu::ColorTargetState { blend, ..ScreenTexture::FORMAT.into() })];
    let (options, is_shadow) = (wgpu::PipelineCompilationOptions::default, stages.fragment.is_none());
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&layout)),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(stages.vertex),
            compilation_options: options(),
            buffers: if stages.vertex.starts_with("mesh") { &mesh } else { &[] },
        },
        fragment: (stages.fragment).map(|name| wgpu::FragmentState {
            module,
            entry_point: Some(name),
            compilation_options: options(),
            targets,
        }),
        primitive: wgpu::PrimitiveState { cull_mode: stages.hidden_face, ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            // So that a surface does not shade itself.
            bias: wgpu::DepthBiasState {
                slope_scale: if is_shadow { 1.5 } else { 0.0 },
                ..Default::default()
            },
        }),
        multisample: wgpu::MultisampleState {
            count: if is_shadow { 1 } else { SAMPLES },
            ..Default::default()
        },
        multiview_mask: None,
        cache: None,
    })
}
