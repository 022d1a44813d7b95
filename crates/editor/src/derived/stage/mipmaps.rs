//! Textures of half floats with all of their smaller levels.

use eframe::wgpu::{self, BindingResource, TextureUsages};

use crate::derived::Graphics;
use crate::derived::graphics::{Effect, texture_descriptor};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

pub struct Mipmaps {
    device: wgpu::Device,
    /// wgpu's own blitter picks one pixel of four when it shrinks.
    halve: Effect,
    sampler: wgpu::Sampler,
}

impl Mipmaps {
    pub fn new(graphics: &Graphics) -> Self {
        let halve = Effect::new(graphics, include_str!("halve.wgsl"), &[FORMAT]);
        Self { device: graphics.device().clone(), halve, sampler: sampler(graphics, [false; 2], 1) }
    }

    pub fn texture(&self, size: [usize; 2], most_levels: u32) -> wgpu::Texture {
        let descriptor = texture_descriptor(
            size,
            FORMAT,
            TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT,
        );
        let mip_level_count = descriptor.size.max_mips(descriptor.dimension).min(most_levels);
        self.device.create_texture(&wgpu::TextureDescriptor { mip_level_count, ..descriptor })
    }

    /// Makes each level from the one before.
    pub fn fill(&self, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) {
        for smaller in 1..texture.mip_level_count() {
            let larger = level(texture, smaller - 1);
            let inputs = vec![BindingResource::TextureView(&larger), BindingResource::Sampler(&self.sampler)];
            self.halve.run(encoder, &[], inputs, &[level(texture, smaller)]);
        }
    }
}

pub fn level(texture: &wgpu::Texture, level: u32) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        base_mip_level: level,
        mip_level_count: Some(1),
        ..Default::default()
    })
}

/// Smooth between pixels and between levels.
pub fn sampler(graphics: &Graphics, wraps: [bool; 2], anisotropy: u16) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] =
        wraps.map(|wraps| if wraps { wgpu::AddressMode::Repeat } else { wgpu::AddressMode::ClampToEdge });
    graphics.device().create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        anisotropy_clamp: anisotropy,
        ..Default::default()
    })
}
