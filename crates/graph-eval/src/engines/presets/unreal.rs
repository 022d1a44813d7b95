//! Maps for Unreal. Its own assets can be made only in its editor, so they come with a script to run there.

use super::preset::{HEIGHT, MaterialFile, Preset};
use crate::engines::checksum;
use crate::engines::export::Export;
use crate::engines::material::CLAY;
use crate::engines::survey::Transparency;
use crate::engines::texture::Texture;
use crate::material::USUAL_ROUGHNESS;
use crate::node_api::Green;

pub(super) const PRESET: Preset = Preset {
    name: "unreal",
    title: "Unreal",
    summary: "T_ maps, and a Python script that imports them and makes a material",
    textures: &[Texture::Color, Texture::Normal(Green::Down), Texture::Orm, Texture::Emission, HEIGHT],
    allows_in_names: char::is_alphanumeric,
    texture_file: |name, texture| format!("T_{name}_{}.png", suffix(texture)),
    material_file: |name| format!("M_{name}.py"),
    material: MaterialFile::Text(script),
    ..Preset::PLAIN
};

fn suffix(texture: Texture) -> &'static str {
    match texture {
        Texture::Color => "BC",
        Texture::Normal(_) => "N",
        Texture::Orm => "ORM",
        Texture::Emission => "E",
        _ => "H",
    }
}

fn script(export: &Export) -> String {
    let files = export
        .textures
        .iter()
        .map(|(texture, file)| format!("            \"{}\": \"{file}\",\n", texture.name()));
    let blend_mode = match export.survey.transparency {
        Transparency::Opaque => "BLEND_OPAQUE",
        Transparency::Cutout => "BLEND_MASKED",
        Transparency::Blended => "BLEND_TRANSLUCENT",
    };
    let ([across, down], [red, green, blue]) = (export.edges.choose("TA_WRAP", "TA_CLAMP"), CLAY);
    format!(
        "\
# An export replaces this file only while it matches its checksum, {checksum}
{functions}

import_material(
    Export(
        name=\"{name}\",
        files={{
{files}        }},
        address=(unreal.TextureAddress.{across}, unreal.TextureAddress.{down}),
        blend_mode=unreal.BlendMode.{blend_mode},
        emission_strength={strength},
        plain_color=({red}, {green}, {blue}),
        plain_roughness={USUAL_ROUGHNESS},
    )
)
",
        checksum = checksum::BLANK,
        functions = include_str!("unreal_import.py"),
        name = export.name,
        files = files.collect::<String>(),
        strength = export.survey.emission_strength,
    )
}
