//! Prints a line for each image file that is named: what Bevy's reader makes of it. `scripts/check-materials` runs it.

use std::path::Path;

use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, Image, ImageSampler, ImageType};
use bevy::render::render_resource::TextureSampleType;

/// How many layers or slices it has, or `None` if a material could not sample it.
fn layers(path: &Path) -> Option<u32> {
    let (bytes, kind) = (std::fs::read(path).ok()?, ImageType::Extension(path.extension()?.to_str()?));
    let (sampler, usage) = (ImageSampler::Default, RenderAssetUsages::default());
    let image = Image::from_buffer(&bytes, kind, CompressedImageFormats::BC, false, sampler, usage).ok()?;
    let gives_floats =
        matches!(image.texture_descriptor.format.sample_type(None, None)?, TextureSampleType::Float { .. });
    gives_floats.then_some(image.texture_descriptor.size.depth_or_array_layers)
}

fn main() {
    for path in std::env::args_os().skip(1) {
        println!("{}", layers(path.as_ref()).unwrap_or(0));
    }
}
