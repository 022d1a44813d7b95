//! Draws into a texture that stays on the GPU. Nothing here waits, or reads anything back.

use super::program::{WORKGROUP, upload};
use super::{Gpu, buffer_binding, failed, guarded, limits};
use crate::lower::Numbers;
use crate::node_api::Source;
use crate::space::Raster;
use crate::{Error, Graph, shader};

/// One port of a graph that reads no bakes, with its numbers uploaded.
#[derive(Clone)]
pub struct TextureProgram {
    pipeline: wgpu::ComputePipeline,
    numbers: wgpu::Buffer,
}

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

impl Gpu {
    pub(crate) fn compile_for_texture(
        &mut self,
        graph: &Graph,
        source: Source,
        raster: Raster,
    ) -> Result<TextureProgram, Error> {
        let lowered = graph.lower(&[&[source]], raster, Numbers::Uploaded)?;
        limits::check(&lowered.module).map_err(|overrun| graph.refusal(source.node, overrun))?;
        if graph.supply(&lowered).is_some() {
            return Err(failed("only the CPU knows which bakes a picture reads"));
        }
        let (functions, numbers) = shader::for_upload(&lowered.module);
        let target = wgpu::BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format: TextureProgram::FORMAT,
            view_dimension: wgpu::TextureViewDimension::D2,
        };
        let bindings = [buffer_binding(true), buffer_binding(true), buffer_binding(true), target];
        let pipeline = self.pipeline(functions + include_str!("texture.wgsl"), &bindings)?;
        Ok(TextureProgram { pipeline, numbers: guarded(&self.device, || upload(&self.device, &numbers))? })
    }
}

impl TextureProgram {
    /// Of the textures that it draws into. Components that its type lacks are 0.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Float;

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
        let resources = buffers
            .iter()
            .map(wgpu::Buffer::as_entire_binding)
            .chain([wgpu::BindingResource::TextureView(target)]);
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
