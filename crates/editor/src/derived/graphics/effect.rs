//! A fragment shader that fills whole textures from others.

use eframe::wgpu::{self, BindingResource, TextureFormat, TextureView};

use super::Graphics;

pub struct Effect {
    graphics: Graphics,
    pipeline: wgpu::RenderPipeline,
}

impl Effect {
    /// The source has one fragment function, which takes a `Pixel`, and may use all of `effect.wgsl`.
    pub fn new(graphics: &Graphics, source: &str, targets: &[TextureFormat]) -> Self {
        let source = wgpu::ShaderSource::Wgsl(format!("{}{source}", include_str!("effect.wgsl")).into());
        let module =
            &graphics.device().create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let targets = &Vec::from_iter(targets.iter().map(|&format| Some(format.into())));
        let (entry_point, options) = (None, wgpu::PipelineCompilationOptions::default);
        let pipeline = graphics.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState { module, entry_point, compilation_options: options(), buffers: &[] },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point,
                compilation_options: options(),
                targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { graphics: graphics.clone(), pipeline }
    }

    /// Binding 0 has the `settings`, if there are any, and the `inputs` follow.
    pub fn run(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        settings: &[f32],
        inputs: Vec<BindingResource>,
        targets: &[TextureView],
    ) {
        let settings =
            (!settings.is_empty()).then(|| self.graphics.buffer(settings, wgpu::BufferUsages::UNIFORM));
        let resources = settings.iter().map(wgpu::Buffer::as_entire_binding).chain(inputs).collect();
        let bindings = self.graphics.bind(&self.pipeline.get_bind_group_layout(0), resources);
        let attachment = |view| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })
        };
        let color_attachments = &Vec::from_iter(targets.iter().map(attachment));
        let mut pass = encoder
            .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}
