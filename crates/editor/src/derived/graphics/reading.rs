//! Some pixels of a texture, on their way back to the CPU.

use std::sync::{Arc, OnceLock};

use eframe::wgpu;

use super::Graphics;

pub struct Reading {
    buffer: wgpu::Buffer,
    /// Of a row: those that are pixels, and all.
    bytes: [usize; 2],
    /// Whether it worked, once that is known.
    outcome: Arc<OnceLock<bool>>,
}

impl Reading {
    pub fn start(
        graphics: &Graphics,
        texture: &wgpu::Texture,
        [x, y]: [u32; 2],
        [width, height]: [u32; 2],
    ) -> Self {
        let used = width * texture.format().block_copy_size(None).unwrap_or_default();
        let stride = used.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let from =
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() };
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        Self::new(graphics, [used, stride], height, |encoder, buffer| {
            encoder.copy_texture_to_buffer(from, wgpu::TexelCopyBufferInfo { buffer, layout }, size)
        })
    }

    /// A small buffer, as one row.
    pub fn of_buffer(graphics: &Graphics, from: &wgpu::Buffer) -> Self {
        Self::new(graphics, [from.size() as u32; 2], 1, |encoder, to| {
            encoder.copy_buffer_to_buffer(from, 0, to, 0, None)
        })
    }

    fn new(
        graphics: &Graphics,
        [used, stride]: [u32; 2],
        rows: u32,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Self {
        let buffer = graphics.device().create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride) * u64::from(rows),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        graphics.submit(|encoder| copy(encoder, &buffer));
        let outcome = Arc::<OnceLock<bool>>::default();
        let shared = Arc::clone(&outcome);
        buffer.map_async(wgpu::MapMode::Read, .., move |mapped| _ = shared.set(mapped.is_ok()));
        Self { buffer, bytes: [used as usize, stride as usize], outcome }
    }

    pub fn of_whole(graphics: &Graphics, texture: &wgpu::Texture) -> Self {
        Self::start(graphics, texture, [0; 2], [texture.width(), texture.height()])
    }

    /// The pixels row by row, once they have come. There are none if the device was lost.
    pub fn pixels<T: bytemuck::Pod>(&self) -> Option<Vec<T>> {
        let mapped = self.outcome.get()?.then(|| self.buffer.get_mapped_range(..).ok()).flatten();
        let rows = mapped.iter().flat_map(|bytes| bytes.chunks(self.bytes[1]));
        let pixels = rows.flat_map(|row| row[..self.bytes[0]].chunks_exact(size_of::<T>()));
        Some(pixels.map(bytemuck::pod_read_unaligned).collect())
    }
}
