//! Blurs an environment once for each roughness, so that a surface reads its reflection with one sample.

use eframe::wgpu::{self, BindingResource};

use super::mipmaps::{self, Mipmaps, level};
use crate::derived::graphics::{Effect, view_of};
use crate::derived::{Graphics, Picture};

/// Their roughness runs evenly from 0 to 1.
const LEVELS: u32 = 6;
const DIFFUSE_SIZE: [usize; 2] = [64, 32];
/// What `lighting.wgsl` takes in place of a roughness, for the light on a matt surface.
const DIFFUSE: f32 = -1.0;

/// The reflections, and the diffuse light.
pub fn light_from(graphics: &Graphics, mipmaps: &Mipmaps, environment: &Picture) -> [wgpu::TextureView; 2] {
    let [copy, blur] = [include_str!("copy.wgsl"), include_str!("lighting.wgsl")]
        .map(|source| Effect::new(graphics, source, &[mipmaps::FORMAT]));
    let [source, reflections] = [u32::MAX, LEVELS].map(|levels| mipmaps.texture(environment.size(), levels));
    let (diffuse, sampler) = (mipmaps.texture(DIFFUSE_SIZE, 1), mipmaps::sampler(graphics, [true, false], 1));
    let (values, sharp) = (view_of(&environment.values), view_of(&source));
    graphics.submit(|encoder| {
        for target in [&source, &reflections] {
            copy.run(encoder, &[], vec![BindingResource::TextureView(&values)], &[level(target, 0)]);
        }
        mipmaps.fill(encoder, &source);
        let rough = (1..reflections.mip_level_count())
            .map(|index| (index as f32 / (LEVELS - 1) as f32, level(&reflections, index)));
        for (roughness, target) in rough.chain([(DIFFUSE, view_of(&diffuse))]) {
            let inputs = vec![BindingResource::TextureView(&sharp), BindingResource::Sampler(&sampler)];
            blur.run(encoder, &[roughness, 0.0, 0.0, 0.0], inputs, &[target]);
        }
    });
    [view_of(&reflections), view_of(&diffuse)]
}
