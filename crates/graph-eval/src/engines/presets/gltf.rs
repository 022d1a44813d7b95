//! The part of a glTF document that describes a material.

use serde_json::{Value, json};

use super::preset::NORMAL;
use crate::engines::checksum;
use crate::engines::export::Export;
use crate::engines::material::CLAY;
use crate::engines::survey::Transparency;
use crate::engines::texture::Texture;
use crate::material::{Map, USUAL_ROUGHNESS};

/// Those that a glTF material has a place for.
const TEXTURES: [Texture; 4] = [Texture::Color, NORMAL, Texture::Orm, Texture::Emission];
const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";

// OpenGL's numbers.
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;

/// A document with one material. `image` describes each texture that it uses, given its place in the export's.
pub(super) fn document(export: &Export, mut image: impl FnMut(usize) -> Value) -> Value {
    let used: Vec<usize> =
        (0..export.textures.len()).filter(|&place| TEXTURES.contains(&export.textures[place].0)).collect();
    let index_of = |texture| used.iter().position(|&place| export.textures[place].0 == texture);
    let material = material(export, |texture| Some(json!({ "index": index_of(texture)? })));
    let [wrap_s, wrap_t] = export.edges.choose(REPEAT, CLAMP_TO_EDGE);
    let mut document = json!({
        "asset": {
            "version": "2.0",
            "generator": concat!("Noiseloom ", env!("CARGO_PKG_VERSION")),
            "extras": { "checksum": checksum::BLANK },
        },
        "images": used.iter().map(|&place| image(place)).collect::<Value>(),
        "samplers": [{ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": wrap_s, "wrapT": wrap_t }],
        "textures": (0..used.len()).map(|source| json!({ "sampler": 0, "source": source })).collect::<Value>(),
    });
    if material.get("extensions").is_some() {
        document["extensionsUsed"] = json!([EMISSIVE_STRENGTH]);
    }
    document["materials"] = json!([material]);
    document
}

fn material(export: &Export, reference: impl Fn(Texture) -> Option<Value>) -> Value {
    let has = |map| export.material.has(map);
    let mut surface = json!({ "metallicFactor": u8::from(has(Map::Metallic)) });
    match reference(Texture::Color) {
        Some(color) => surface["baseColorTexture"] = color,
        None => surface["baseColorFactor"] = [CLAY[0], CLAY[1], CLAY[2], 1.0].map(number).into(),
    }
    match reference(Texture::Orm).filter(|_| has(Map::Roughness) || has(Map::Metallic)) {
        Some(packed) => surface["metallicRoughnessTexture"] = packed,
        None => surface["roughnessFactor"] = number(USUAL_ROUGHNESS),
    }

    let mut material = json!({ "name": export.name, "pbrMetallicRoughness": surface });
    if let Some(packed) = reference(Texture::Orm).filter(|_| has(Map::Occlusion)) {
        material["occlusionTexture"] = packed;
    }
    if let Some(normal) = reference(NORMAL) {
        material["normalTexture"] = normal;
    }
    if let Some(emission) = reference(Texture::Emission) {
        material["emissiveTexture"] = emission;
        material["emissiveFactor"] = json!([1, 1, 1]);
    }
    if export.survey.emission_strength > 1.0 {
        material["extensions"][EMISSIVE_STRENGTH]["emissiveStrength"] =
            number(export.survey.emission_strength);
    }
    if !export.is_opaque() {
        let is_cutout = export.survey.transparency == Transparency::Cutout;
        material["alphaMode"] = if is_cutout { "MASK" } else { "BLEND" }.into();
        material["doubleSided"] = export.is_double_sided().into();
    }
    material
}

/// With the digits of the `f32`, and not those of the nearest `f64`.
fn number(value: f32) -> Value {
    value.to_string().parse().unwrap_or_default()
}
