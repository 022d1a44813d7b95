//! The GPU back end: wgpu compute, in bounded tiles, with numbers as data.

mod limits;
mod pages;
mod program;
mod sharing;
mod texture;

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

pub use self::pages::PageContents;
pub use self::program::GpuProgram;
pub use self::texture::{PageBuffers, SampleRow, TextureProgram, TextureShader};
use crate::lower::Numbers;
use crate::node_api::Source;
use crate::space::Raster;
use crate::{Error, Graph, shader};

/// Enough for undo and for clicking between nodes to find their pipelines again.
const CACHED_PIPELINES: usize = 64;

pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    description: String,
    /// By shader text, the most recently used first.
    pipelines: VecDeque<(String, wgpu::ComputePipeline)>,
    pipelines_built: usize,
}

impl Gpu {
    /// Opens the best adapter that can run compute shaders. `WGPU_BACKEND` narrows the choice.
    pub fn new() -> Result<Self, Error> {
        let unavailable = |reason: String| Error::Gpu(format!("no usable GPU was found: {reason}"));
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| {
            unavailable("no Vulkan, Metal, DirectX 12 or OpenGL driver offers an adapter".to_owned())
        })?;
        let info = adapter.get_info();
        if !adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
            return Err(unavailable(format!("{} has no compute shaders", info.name)));
        }
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| unavailable(error.to_string()))?;
        Ok(Self::on(device, queue, &info))
    }

    /// Works on a device that is open already, such as a window's. It must be able to run compute shaders.
    pub fn on(device: wgpu::Device, queue: wgpu::Queue, adapter: &wgpu::AdapterInfo) -> Self {
        let description = format!("{} on {:?}", adapter.name, adapter.backend);
        Self { device, queue, description, pipelines: VecDeque::new(), pipelines_built: 0 }
    }

    /// The adapter and its API.
    pub fn description(&self) -> &str {
        &self.description
    }

    pub fn device(&self) -> (&wgpu::Device, &wgpu::Queue) {
        (&self.device, &self.queue)
    }

    pub fn pipelines_built(&self) -> usize {
        self.pipelines_built
    }

    /// Whether it would find a pipeline for this shader, and not build one.
    pub fn has_pipeline(&self, text: &str) -> bool {
        self.pipelines.iter().any(|(known, _)| known == text)
    }

    /// Builds a pipeline only if no recent program had the same wiring and choices.
    pub fn compile(
        &mut self,
        graph: &Graph,
        source: Source,
        raster: impl Into<Raster>,
    ) -> Result<GpuProgram, Error> {
        self.compile_pass(graph, &[source], raster.into())
    }

    /// One pipeline for all the results of a pass. It refuses a large pass whose halves share little, so that
    /// the planner cuts it.
    pub(crate) fn compile_pass(
        &mut self,
        graph: &Graph,
        results: &[Source],
        raster: Raster,
    ) -> Result<GpuProgram, Error> {
        let lowered = graph.lower(&[results], raster, Numbers::Uploaded)?;
        limits::check(&lowered.module).map_err(|overrun| graph.refusal(results[0].node, overrun))?;
        let lower = |half: &[Source]| Some(graph.lower(&[half], raster, Numbers::Uploaded).ok()?.module);
        if sharing::is_better_halved(&lowered.module, results, lower) {
            return Err(failed("the outputs share too little to be drawn together"));
        }
        let components = results.iter().map(|&result| graph.type_of(result).components()).collect();
        let (functions, numbers) = shader::for_upload(&lowered.module);
        let supply = graph.supply(&lowered);
        let text = functions + include_str!("sample.wgsl") + if supply.is_some() { pages::WGSL } else { "" };

        // Those of `sample.wgsl`, and then those of `pages.wgsl`.
        let bindings = [true, true, true, false, true, true, false].map(buffer_binding);
        let pipeline = self.pipeline(text, &bindings[..if supply.is_some() { 7 } else { 4 }])?;
        GpuProgram::new(self, pipeline, &numbers, components, lowered.cost(), supply)
    }

    fn pipeline(
        &mut self,
        text: String,
        bindings: &[wgpu::BindingType],
    ) -> Result<wgpu::ComputePipeline, Error> {
        let place = self.pipelines.iter().position(|(known, _)| *known == text);
        let cached = place.and_then(|place| self.pipelines.remove(place));
        let pipeline = cached.map_or_else(|| self.build(&text, bindings), |(_, pipeline)| Ok(pipeline))?;
        self.pipelines.push_front((text, pipeline.clone()));
        self.pipelines.truncate(CACHED_PIPELINES);
        Ok(pipeline)
    }

    fn build(&mut self, text: &str, bindings: &[wgpu::BindingType]) -> Result<wgpu::ComputePipeline, Error> {
        self.pipelines_built += 1;
        let device = &self.device;
        guarded(device, || {
            let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(text.into()),
            });
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&layout_of(device, bindings))],
                ..Default::default()
            });
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&layout),
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                cache: None,
            })
        })
    }
}

fn buffer_binding(read_only: bool) -> wgpu::BindingType {
    let ty = wgpu::BufferBindingType::Storage { read_only };
    wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

fn layout_of(device: &wgpu::Device, bindings: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
    let entries = bindings.iter().zip(0..).map(|(&ty, binding)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty,
        count: None,
    });
    let entries = &entries.collect::<Vec<_>>();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

/// Turns wgpu's errors, which would otherwise panic, into ours.
fn guarded<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, Error> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, OutOfMemory, Internal].map(|filter| device.push_error_scope(filter));
    // On a lost device, some calls panic even inside a scope.
    let result = catch_unwind(AssertUnwindSafe(work)).map_err(|_| failed("the device was lost"));
    // Outside a browser, a scope's answer is there at once, so nothing need wait for it.
    let error_of = |scope: wgpu::ErrorScopeGuard| match pin!(scope.pop())
        .poll(&mut Context::from_waker(Waker::noop()))
    {
        Poll::Ready(error) => error,
        Poll::Pending => None,
    };
    let errors: Vec<wgpu::Error> = scopes.into_iter().rev().filter_map(error_of).collect();
    errors.first().map_or(result, |error| Err(failed(error)))
}

fn failed(reason: impl std::fmt::Display) -> Error {
    Error::Gpu(format!("the GPU failed: {reason}"))
}
