//! A material for Bevy, which makes no mipmaps of its own, and takes every image for sRGB unless it is told.
//!
//! Bevy's one file format for a material is glTF. It reads any image that it knows there, KTX2 included.

use serde_json::json;

use super::gltf;
use super::preset::{MaterialFile, NORMAL, Preset};
use crate::engines::checksum;
use crate::engines::export::{Export, Sidecar};
use crate::engines::texture::Texture;
use crate::texture::Format;

pub(super) const PRESET: Preset = Preset {
    name: "bevy",
    title: "Bevy",
    summary: "KTX2 maps with mipmaps, and a .gltf that loads as a StandardMaterial",
    textures: &[Texture::Color, NORMAL, Texture::Orm, Texture::Emission, Texture::Depth],
    format: Format::Ktx2,
    // In the path of an asset, it starts a label.
    allows_in_names: |character| character != '#',
    texture_file: |name, texture| format!("{name}_{}.ktx2", texture.name()),
    material_file: |name| format!("{name}.gltf"),
    material: MaterialFile::Text(|export| {
        format!("{:#}\n", gltf::document(export, |place| json!({ "uri": uri(&export.textures[place].1) })))
    }),
    reference: |_, file| uri(file),
    sidecars: |export| export.textures.iter().map(|(texture, file)| meta(export, *texture, file)).collect(),
    ..Preset::PLAIN
};

fn uri(file: &str) -> String {
    let escaped = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    file.bytes().map(escaped).collect()
}

/// With this, a map is right when a program loads it by its own name too.
fn meta(export: &Export, texture: Texture, file: &str) -> Sidecar {
    let [across, down] = export.edges.choose("Repeat", "ClampToEdge");
    let text = format!(
        "\
// An export replaces this file only while it matches its checksum, {checksum}
(
    meta_format_version: \"1.0\",
    asset: Load(
        loader: \"bevy_image::image_loader::ImageLoader\",
        settings: (
            format: FromExtension,
            is_srgb: {is_srgb},
            sampler: Descriptor((
                label: None,
                address_mode_u: {across},
                address_mode_v: {down},
                address_mode_w: ClampToEdge,
                mag_filter: Linear,
                min_filter: Linear,
                mipmap_filter: Linear,
                lod_min_clamp: 0.0,
                lod_max_clamp: 32.0,
                compare: None,
                anisotropy_clamp: 1,
                border_color: None,
            )),
            asset_usage: (\"MAIN_WORLD | RENDER_WORLD\"),
        ),
    ),
)
",
        checksum = checksum::BLANK,
        is_srgb = texture.is_color(),
    );
    Sidecar { name: format!("{file}.meta"), text }
}
