//! The window's device, on which every picture is kept.

mod effect;
mod reading;
mod screen_texture;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use eframe::egui::{self, TextureId};
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, TextureUsages, util::DeviceExt};

pub use self::effect::Effect;
pub use self::reading::Reading;
pub use self::screen_texture::ScreenTexture;

/// Its clones share all that it has.
#[derive(Clone)]
pub struct Graphics {
    pub window: RenderState,
    context: egui::Context,
    is_software: bool,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    evaluates: AtomicBool,
    is_lost: AtomicBool,
    /// The first error that nothing caught.
    failure: OnceLock<String>,
    /// Those that were dropped in this frame, whose shapes may still show them.
    unused: Mutex<Vec<TextureId>>,
}

/// Says whether the GPU has done all that it had been given when this was made.
pub struct Fence(Arc<AtomicBool>);

/// What to ask of the window's adapter: all of its limits, since a graph's shader may need any.
pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() }
}

impl Graphics {
    pub fn new(context: &egui::Context, window: &RenderState) -> Self {
        let is_software = window.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        let graphics =
            Self { window: window.clone(), context: context.clone(), is_software, shared: Arc::default() };
        // Our own CPU code is far quicker than a driver's imitation of a GPU.
        graphics.set_evaluates(!is_software);
        let (shared, context) = (Arc::clone(&graphics.shared), context.clone());
        window.device.set_device_lost_callback(move |_, _| {
            shared.is_lost.store(true, Ordering::Relaxed);
            context.request_repaint();
        });
        let shared = Arc::clone(&graphics.shared);
        window.device.on_uncaptured_error(Arc::new(move |error| {
            shared.failure.get_or_init(|| error.to_string());
            shared.evaluates.store(false, Ordering::Relaxed);
        }));
        graphics
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.window.device
    }

    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// Whether it works out the values of graphs. Otherwise the CPU does, and it only shows them.
    pub fn evaluates(&self) -> bool {
        self.shared.evaluates.load(Ordering::Relaxed)
    }

    /// Has no effect on a device with no compute shaders.
    pub fn set_evaluates(&self, is_wanted: bool) {
        let flags = self.window.adapter.get_downlevel_capabilities().flags;
        let is_able = flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS);
        self.shared.evaluates.store(is_wanted && is_able, Ordering::Relaxed);
    }

    pub fn is_lost(&self) -> bool {
        self.shared.is_lost.load(Ordering::Relaxed)
    }

    pub fn failure(&self) -> Option<&str> {
        self.shared.failure.get().map(String::as_str)
    }

    pub(super) fn begin_frame(&self) {
        drop(self.device().poll(wgpu::PollType::Poll));
        let unused = std::mem::take(&mut *self.shared.unused.lock().unwrap_or_else(PoisonError::into_inner));
        unused.iter().for_each(|id| self.window.renderer.write().free_texture(id));
    }

    /// For as long as the GPU owes an answer, since it gives none between frames.
    pub(super) fn keep_awake(&self) {
        self.context.request_repaint();
    }

    pub(super) fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device().create_command_encoder(&Default::default());
        record(&mut encoder);
        self.window.queue.submit([encoder.finish()]);
    }

    pub(super) fn fence(&self) -> Fence {
        let is_passed = Arc::<AtomicBool>::default();
        let shared = Arc::clone(&is_passed);
        self.window.queue.on_submitted_work_done(move || shared.store(true, Ordering::Relaxed));
        Fence(is_passed)
    }

    pub(super) fn buffer<T: bytemuck::Pod>(&self, values: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(values);
        self.device().create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// One that shaders can read, with no mipmaps.
    pub(super) fn texture(
        &self,
        size: [usize; 2],
        format: wgpu::TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.device().create_texture(&texture_descriptor(
            size,
            format,
            usage | TextureUsages::TEXTURE_BINDING,
        ))
    }

    /// Resources in the order of their bindings.
    pub(super) fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: Vec<wgpu::BindingResource>,
    ) -> wgpu::BindGroup {
        let entries = resources
            .into_iter()
            .zip(0..)
            .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource });
        let entries = &entries.collect::<Vec<_>>();
        self.device().create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }

    /// The most pixels a side that a texture may have.
    pub(super) fn longest_side(&self) -> usize {
        self.device().limits().max_texture_dimension_2d as usize
    }
}

impl Fence {
    pub fn is_passed(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub fn texture_descriptor(
    [width, height]: [usize; 2],
    format: wgpu::TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub fn view_of(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&Default::default())
}
