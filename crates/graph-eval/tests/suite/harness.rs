//! Runs WGSL text as a game would, through wgpu alone. It shares no code with the GPU back end.

use std::sync::LazyLock;

use wgpu::BufferUsages as Usage;
use wgpu::util::DeviceExt;

static DEVICE: LazyLock<(wgpu::Device, wgpu::Queue)> = LazyLock::new(|| {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))
        .expect("no GPU adapter");
    pollster::block_on(adapter.request_device(&Default::default())).unwrap()
});

fn buffer(contents: &[u8], usage: Usage) -> wgpu::Buffer {
    DEVICE.0.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

fn module(text: &str) -> wgpu::ShaderModule {
    DEVICE.0.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(text.into()),
    })
}

fn bind(layout: &wgpu::BindGroupLayout, resources: &[Option<wgpu::BindingResource>]) -> wgpu::BindGroup {
    let entries: Vec<_> = resources
        .iter()
        .cloned()
        .zip(0..)
        .filter_map(|(resource, binding)| Some(wgpu::BindGroupEntry { binding, resource: resource? }))
        .collect();
    DEVICE.0.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

fn dispatch(
    encoder: &mut wgpu::CommandEncoder,
    text: &str,
    entry: &str,
    resources: &[Option<wgpu::BindingResource>],
    groups: [u32; 2],
) {
    let pipeline = DEVICE.0.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module(text),
        entry_point: Some(entry),
        compilation_options: Default::default(),
        cache: None,
    });
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bind(&pipeline.get_bind_group_layout(0), resources), &[]);
    pass.dispatch_workgroups(groups[0], groups[1], 1);
}

/// Submits what `record` encodes, and returns the `vectors` that it copies into the buffer.
fn read_back(vectors: usize, record: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer)) -> Vec<[f32; 4]> {
    let (device, queue) = &*DEVICE;
    let readback = buffer(&vec![0; vectors * 16], Usage::MAP_READ | Usage::COPY_DST);
    let mut encoder = device.create_command_encoder(&Default::default());
    record(&mut encoder, &readback);
    encoder.map_buffer_on_submit(&readback, wgpu::MapMode::Read, .., Result::unwrap);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    bytemuck::cast_slice(&readback.get_mapped_range(..).unwrap()).to_vec()
}

/// The words of a buffer of this many vectors, once `write` has filled it.
pub fn uploaded(vectors: usize, write: impl FnOnce(&wgpu::Queue, wgpu::Buffer)) -> Vec<u32> {
    let uniforms = buffer(&vec![0; vectors * 16], Usage::UNIFORM | Usage::COPY_SRC | Usage::COPY_DST);
    write(&DEVICE.1, uniforms.clone());
    let contents = read_back(vectors, |encoder, readback| {
        encoder.copy_buffer_to_buffer(&uniforms, 0, readback, 0, None);
    });
    bytemuck::cast_slice(&contents).to_vec()
}

/// Runs `statements` once per point. They read `at` and return a `vec4f`.
pub fn evaluate(library: &str, statements: &str, points: &[[f32; 4]]) -> Vec<[f32; 4]> {
    let text = format!(
        "{library}
        fn probe(at: vec4f) -> vec4f {{ {statements} }}
        @group(0) @binding(0) var<storage, read_write> points: array<vec4f>;
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {{ points[id.x] = probe(points[id.x]); }}"
    );
    let storage = buffer(bytemuck::cast_slice(points), Usage::STORAGE | Usage::COPY_SRC);
    read_back(points.len(), |encoder, readback| {
        dispatch(encoder, &text, "main", &[Some(storage.as_entire_binding())], [points.len() as u32, 1]);
        encoder.copy_buffer_to_buffer(&storage, 0, readback, 0, None);
    })
}

/// Runs an exported entry point, in the fragment stage if `vertex` names its partner. The width is a multiple of 16.
pub fn draw(
    text: &str,
    vertex: Option<&str>,
    entry: &str,
    params: &[u32],
    size: [u32; 2],
    time: f32,
) -> Vec<[f32; 4]> {
    draw_with(text, vertex, entry, (params, &[]), size, time)
}

/// RGBA, top row first.
pub struct Texture {
    pub width: usize,
    pub pixels: Vec<[f32; 4]>,
}

fn upload(Texture { width, pixels }: &Texture) -> wgpu::Texture {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: *width as u32,
            height: (pixels.len() / width) as u32,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::STORAGE_BINDING
            | wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    };
    DEVICE.0.create_texture_with_data(
        &DEVICE.1,
        &descriptor,
        Default::default(),
        bytemuck::cast_slice(pixels),
    )
}

/// As [`draw`], for an export that reads textures.
pub fn draw_with(
    text: &str,
    vertex: Option<&str>,
    entry: &str,
    (params, textures): (&[u32], &[Texture]),
    [width, height]: [u32; 2],
    time: f32,
) -> Vec<[f32; 4]> {
    let texture =
        upload(&Texture { width: width as usize, pixels: vec![[0.0; 4]; (width * height) as usize] });
    let (view, size) = (texture.create_view(&Default::default()), texture.size());
    let inputs =
        Vec::from_iter(textures.iter().map(|texture| upload(texture).create_view(&Default::default())));
    let params = buffer(bytemuck::cast_slice(params), Usage::UNIFORM);
    let frame = buffer(bytemuck::cast_slice(&[width as f32, height as f32, time, 0.0]), Usage::UNIFORM);
    let target = vertex.is_none().then_some(wgpu::BindingResource::TextureView(&view));
    let mut resources = vec![Some(params.as_entire_binding()), Some(frame.as_entire_binding()), target];
    resources.extend(inputs.iter().map(|view| Some(wgpu::BindingResource::TextureView(view))));

    read_back((width * height) as usize, |encoder, buffer| {
        match vertex {
            None => dispatch(encoder, text, entry, &resources, [width.div_ceil(8), height.div_ceil(8)]),
            Some(vertex) => draw_triangle(encoder, text, [vertex, entry], &resources, &view),
        }
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * 16), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            size,
        );
    })
}

fn draw_triangle(
    encoder: &mut wgpu::CommandEncoder,
    text: &str,
    [vertex, fragment]: [&str; 2],
    resources: &[Option<wgpu::BindingResource>],
    view: &wgpu::TextureView,
) {
    let module = &module(text);
    let targets = &[Some(view.texture().format().into())];
    let pipeline = DEVICE.0.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets,
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let attachment = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bind(&pipeline.get_bind_group_layout(0), resources), &[]);
    pass.draw(0..3, 0..1);
}
