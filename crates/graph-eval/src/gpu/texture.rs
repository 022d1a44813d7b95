//! Draws into a texture that stays on the GPU. Nothing here waits, or reads anything back.

use std::sync::Arc;

use super::pages::{self, Miss, PageContents, Pages};
use super::program::{WORKGROUP, upload};
use super::{Gpu, buffer_binding, guarded, limits};
use crate::bake::Supply;
use crate::lower::Numbers;
use crate::node_api::Source;
use crate::space::Raster;
use crate::{Error, Graph, Program, shader};

/// One port of a graph, with its numbers uploaded, and some tiles of any bakes that it reads.
#[derive(Clone)]
pub struct TextureProgram {
    pipeline: wgpu::ComputePipeline,
    numbers: wgpu::Buffer,
    /// With where it notes a miss.
    pages: Option<(PageBuffers, wgpu::Buffer)>,
}

/// Some tiles of bakes, on a device.
#[derive(Clone)]
pub struct PageBuffers([wgpu::Buffer; 2]);

/// Where one row of samples lies: each is at its column times `scale`, plus `offset`.
///
/// That describes a slice of space, the faces of a cube and the map of a sphere alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SampleRow {
    /// Multiplies a column's x, y and z.
    pub scale: [f32; 3],
    /// Is added to that.
    pub offset: [f32; 3],
}

/// What a [`TextureProgram`] is built from. Writing it takes no device.
pub struct TextureShader {
    /// WGSL, which is the same for any values of the numbers.
    pub text: String,
    /// The bits of the graph's numbers.
    pub numbers: Vec<[u32; 4]>,
    supply: Option<Arc<Supply>>,
}

impl TextureShader {
    pub(crate) fn new(graph: &Graph, source: Source, raster: Raster) -> Result<Self, Error> {
        let lowered = graph.lower(&[&[source]], raster, Numbers::Uploaded)?;
        limits::check(&lowered.module).map_err(|overrun| graph.refusal(source.node, overrun))?;
        let ((functions, numbers), supply) = (shader::for_upload(&lowered.module), graph.supply(&lowered));
        let text = functions + include_str!("texture.wgsl") + if supply.is_some() { pages::WGSL } else { "" };
        Ok(Self { text, numbers, supply })
    }

    /// What the same picture on the CPU reads at a few of these columns, rows and slices. `None` if it has no bakes.
    pub fn pages(&self, on_cpu: &Program, axes: [&[f32]; 3], time: f32) -> Option<Pages<'_>> {
        let supply = self.supply.as_ref()?;
        let read = |surveyed| supply.read_by(surveyed, |pixels| on_cpu.0.survey(axes, time, pixels));
        Some(Pages::of(supply, on_cpu.0.supply.as_deref().map(read).unwrap_or_default()))
    }
}

impl Gpu {
    /// They serve any shader whose pages have the same id.
    pub fn load_pages(&self, (table, pixels): &PageContents) -> Result<PageBuffers, Error> {
        guarded(&self.device, || PageBuffers([upload(&self.device, table), upload(&self.device, pixels)]))
    }

    /// The parts of a [`TextureShader`]. It builds a pipeline only if no recent shader had the same text.
    pub fn load(
        &mut self,
        text: String,
        numbers: &[[u32; 4]],
        pages: Option<PageBuffers>,
    ) -> Result<TextureProgram, Error> {
        let target = wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: TextureProgram::FORMAT,
            view_dimension: wgpu::TextureViewDimension::D2,
        };
        // Those of `texture.wgsl`, and then those of `pages.wgsl`.
        let (read, written) = (buffer_binding(true), buffer_binding(false));
        let bindings = [read, read, read, target, read, read, written];
        let pipeline = self.pipeline(text, &bindings[..if pages.is_some() { 7 } else { 4 }])?;
        let miss = || {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size_of::<Miss>() as u64,
                usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            })
        };
        guarded(&self.device, || TextureProgram {
            pipeline,
            numbers: upload(&self.device, numbers),
            pages: pages.map(|pages| (pages, miss())),
        })
    }
}

impl TextureProgram {
    /// Of the textures that it draws into. Components that its type lacks are 0.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;

    /// If it reads bakes: a buffer that is all 0 until it has read a tile that it lacks, and so drawn something wrong.
    pub fn miss(&self) -> Option<&wgpu::Buffer> {
        self.pages.as_ref().map(|(_, miss)| miss)
    }

    /// Records the drawing of some rows of a storage texture, from `first_row` down.
    pub fn encode(
        &self,
        (device, encoder): (&wgpu::Device, &mut wgpu::CommandEncoder),
        (target, first_row): (&wgpu::TextureView, usize),
        columns: &[[f32; 3]],
        rows: &[SampleRow],
        time: f32,
    ) {
        let padded = |[x, y, z]: [f32; 3], w| [x, y, z, w];
        let row =
            |(row, place): (&SampleRow, usize)| [padded(row.scale, place as f32), padded(row.offset, time)];
        let buffers = [
            self.numbers.clone(),
            upload(device, &Vec::from_iter(columns.iter().map(|&column| padded(column, 0.0)))),
            upload(device, &Vec::from_iter(rows.iter().zip(first_row..).map(row))),
        ];
        let pages = self.pages.iter().flat_map(|(PageBuffers([table, pixels]), miss)| [table, pixels, miss]);
        let resources = buffers
            .iter()
            .map(wgpu::Buffer::as_entire_binding)
            .chain([wgpu::BindingResource::TextureView(target)])
            .chain(pages.map(wgpu::Buffer::as_entire_binding));
        let entries =
            resources.zip(0..).map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        });
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(columns.len().div_ceil(WORKGROUP) as u32, rows.len() as u32, 1);
    }
}
