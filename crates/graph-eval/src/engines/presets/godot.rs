//! A `StandardMaterial3D` for Godot 4.

use super::preset::{HEIGHT, MaterialFile, NORMAL, Preset};
use crate::color::encode_srgb;
use crate::engines::checksum;
use crate::engines::export::{Edges, Export, Sidecar};
use crate::engines::material::CLAY;
use crate::engines::survey::Transparency;
use crate::engines::texture::Texture;
use crate::material::{Map, USUAL_ROUGHNESS};

pub(super) const PRESET: Preset = Preset {
    name: "godot",
    title: "Godot",
    summary: "A .tres with its maps and their import settings",
    material_file: |name| format!("{name}.tres"),
    material: MaterialFile::Text(resource),
    sidecars: |export| export.textures.iter().map(import_settings).collect(),
    is_project_root: |folder| folder.join("project.godot").is_file(),
    ..Preset::PLAIN
};

// The values of Godot's enums.
const ALPHA_BLEND: u8 = 1;
const ALPHA_SCISSOR: u8 = 2;
const CULL_DISABLED: u8 = 2;
const FILTER_ANISOTROPIC: u8 = 5;
const LOSSLESS: u8 = 0;
const VRAM_COMPRESSED: u8 = 2;

/// A `heightmap_scale` of this is as deep as the texture is wide.
const HEIGHTMAP_UNIT: f32 = 100.0;

fn resource(export: &Export) -> String {
    // Paths start from the resource's own folder, so that it works anywhere in a project.
    let textures = export.textures.iter().map(|(texture, file)| {
        format!("[ext_resource type=\"Texture2D\" path=\"{file}\" id=\"{}\"]\n", texture.name())
    });
    format!(
        "[gd_resource type=\"StandardMaterial3D\" format=3 uid=\"uid://{}\"]\n\n\
         ; An export replaces this file only while it matches its checksum, {}\n\n\
         {}\n[resource]\nresource_name = \"{}\"\n{}\n",
        uid(export),
        checksum::BLANK,
        textures.collect::<String>(),
        export.name,
        [surface(export), finish(export), relief(export)].concat().join("\n"),
    )
}

fn slot(name: &str, texture: Texture) -> String {
    format!("{name}_texture = ExtResource(\"{}\")", texture.name())
}

/// Its colour, opacity and light.
fn surface(export: &Export) -> Vec<String> {
    let [red, green, blue] = CLAY.map(encode_srgb);
    let mut lines = vec![
        match export.file(Texture::Color) {
            Some(_) => slot("albedo", Texture::Color),
            None => format!("albedo_color = Color({red:.3}, {green:.3}, {blue:.3}, 1)"),
        },
        format!("texture_filter = {FILTER_ANISOTROPIC}"),
        format!("texture_repeat = {}", export.edges != Edges::Open),
    ];
    if !export.is_opaque() {
        let mode =
            if export.survey.transparency == Transparency::Cutout { ALPHA_SCISSOR } else { ALPHA_BLEND };
        lines.push(format!("transparency = {mode}"));
    }
    lines.extend(export.is_double_sided().then(|| format!("cull_mode = {CULL_DISABLED}")));
    if export.file(Texture::Emission).is_some() {
        let energy = format!("emission_energy_multiplier = {:?}", export.survey.emission_strength);
        lines.extend(["emission_enabled = true".to_owned(), energy, slot("emission", Texture::Emission)]);
    }
    lines
}

/// A map that the graph lacks is left to its slider.
fn finish(export: &Export) -> Vec<String> {
    let channels = [
        (Map::Occlusion, "ao", "ao_enabled = true"),
        (Map::Roughness, "roughness", "roughness = 1.0"),
        (Map::Metallic, "metallic", "metallic = 1.0"),
    ];
    let mut lines = Vec::new();
    for (channel, (map, name, switch)) in channels.into_iter().enumerate() {
        if export.material.has(map) {
            lines.extend([
                switch.to_owned(),
                slot(name, Texture::Orm),
                format!("{name}_texture_channel = {channel}"),
            ]);
        } else if map == Map::Roughness {
            lines.push(format!("roughness = {USUAL_ROUGHNESS}"));
        }
    }
    lines
}

fn relief(export: &Export) -> Vec<String> {
    let mut lines = Vec::new();
    if export.file(NORMAL).is_some() {
        lines.extend(["normal_enabled = true".to_owned(), slot("normal", NORMAL)]);
    }
    if export.file(HEIGHT).is_some() {
        lines.extend([
            format!("heightmap_enabled = {}", export.suits_parallax()),
            format!("heightmap_scale = {:.3}", export.material.relief * HEIGHTMAP_UNIT),
            "heightmap_deep_parallax = true".to_owned(),
            "heightmap_min_layers = 8".to_owned(),
            "heightmap_max_layers = 32".to_owned(),
            slot("heightmap", HEIGHT),
        ]);
    }
    lines
}

/// Scenes find the material by this. One that it has already is kept, since its folder may have moved.
fn uid(export: &Export) -> String {
    const DIGITS: &[u8] = b"abcdefghijklmnopqrstuvwxy012345678";
    let existing = export.existing(&export.material_file).unwrap_or_default();
    let written = existing.lines().next().and_then(|header| header.split_once("uid://")?.1.split_once('"'));
    if let Some((uid, _)) = written.filter(|(uid, _)| uid.bytes().all(|digit| DIGITS.contains(&digit))) {
        return uid.to_owned();
    }
    // A leading 1 and twelve more digits stay below 2^63.
    let (id, base) = (export.id(&export.material_file), DIGITS.len() as u128);
    let digits = (0..12).map(|place| DIGITS[(id / base.pow(place) % base) as usize]);
    std::iter::once(DIGITS[1]).chain(digits).map(char::from).collect()
}

/// Left alone, Godot imports a PNG for 2D, with no mipmaps, until its editor has seen it on a mesh.
fn import_settings((texture, file): &(Texture, String)) -> Sidecar {
    // Blocks would make steps in a height.
    let mode = if *texture == HEIGHT { LOSSLESS } else { VRAM_COMPRESSED };
    // The usual blocks shift colours by several levels, and mix packed channels. A normal map has its own kind.
    let is_high_quality = !texture.is_normal_map();
    let text = format!(
        "; {}\n\n[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\n\n[params]\n\n\
         compress/mode={mode}\ncompress/high_quality={is_high_quality}\ncompress/normal_map={}\n\
         mipmaps/generate=true\ndetect_3d/compress_to=0\n",
        checksum::BLANK,
        u8::from(texture.is_normal_map()),
    );
    Sidecar { name: format!("{file}.import"), text }
}
