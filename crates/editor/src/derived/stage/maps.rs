//! Packs a material's pictures into the four textures that the 3D view samples.

use eframe::wgpu::{self, BindingResource, TextureUsages};
use graph_eval::authoring::draw::TextureProgram;

use super::mipmaps::{self, Mipmaps, level};
use crate::derived::graphics::{Effect, view_of};
use crate::derived::{Graphics, Picture, Same};

/// All that the packed textures depend on.
#[derive(Clone, PartialEq)]
pub struct Maps {
    /// Those of `Map::ALL`, and then where there is water.
    pub pictures: [Option<Same<Picture>>; 9],
    pub is_directx_normal: bool,
    /// With no normal map, one is made from the height: how high 1 is, against the picture's width and its height.
    pub steepness: [f32; 2],
    pub wraps: [bool; 2],
}

pub struct Packer {
    graphics: Graphics,
    effect: Effect,
    /// It is bound for a map that is missing.
    blank: wgpu::TextureView,
}

impl Packer {
    pub fn new(graphics: &Graphics) -> Self {
        Self {
            graphics: graphics.clone(),
            effect: Effect::new(graphics, include_str!("maps.wgsl"), &[mipmaps::FORMAT; 4]),
            blank: view_of(&graphics.texture([1; 2], TextureProgram::FORMAT, TextureUsages::empty())),
        }
    }

    /// `maps.wgsl` says what each holds.
    pub fn pack(&self, maps: &Maps, mipmaps: &Mipmaps) -> [wgpu::TextureView; 4] {
        let size = maps.pictures.iter().flatten().map(|picture| picture.0.size()).max().unwrap_or([1; 2]);
        let packed = [(); 4].map(|()| mipmaps.texture(size, u32::MAX));
        let views = maps
            .pictures
            .each_ref()
            .map(|map| map.as_ref().map_or(self.blank.clone(), |map| view_of(&map.0.values)));
        let types = maps.pictures.each_ref().map(|map| map.as_ref().map_or(0.0, |map| map.0.type_code()));
        let green = if maps.is_directx_normal { -1.0 } else { 1.0 };
        let settings =
            [&types[..], &[green], &maps.steepness, &maps.wraps.map(f32::from), &[0.0; 2]].concat();
        self.graphics.submit(|encoder| {
            let inputs = views.iter().map(BindingResource::TextureView).collect();
            self.effect.run(encoder, &settings, inputs, &packed.each_ref().map(|texture| level(texture, 0)));
            packed.iter().for_each(|texture| mipmaps.fill(encoder, texture));
        });
        packed.each_ref().map(view_of)
    }
}
