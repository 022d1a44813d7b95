//! A material for the Lit shader of Unity's Universal Render Pipeline.

use super::preset::{HEIGHT, MaterialFile, NORMAL, Preset};
use crate::color::encode_srgb;
use crate::engines::checksum;
use crate::engines::export::{Export, Sidecar};
use crate::engines::material::CLAY;
use crate::engines::survey::Transparency;
use crate::engines::texture::Texture;
use crate::material::{Map, USUAL_ROUGHNESS};

pub(super) const PRESET: Preset = Preset {
    name: "unity",
    title: "Unity",
    summary: "A .mat for URP's Lit shader, with its maps and their import settings",
    textures: &[Texture::Color, NORMAL, Texture::Mask, Texture::Emission, HEIGHT],
    // The shader reads a height's green, which a 16-bit texture of one channel would not have.
    height_bits: 8,
    material_file: |name| format!("{name}.mat"),
    material: MaterialFile::Text(material),
    reference: guid,
    sidecars,
    mend_sidecar,
    is_project_root: |folder| folder.join("Assets").is_dir() && folder.join("ProjectSettings").is_dir(),
    ..Preset::PLAIN
};

const LIT_SHADER: &str = "933532a4fcc9baf4fa0491de14d08ed7";
/// Without this record of its version, the pipeline saves a material again as soon as it has imported it.
const VERSION_RECORD: &str = "\
--- !u!114 &11400000
MonoBehaviour:
  m_ObjectHideFlags: 11
  m_GameObject: {fileID: 0}
  m_Enabled: 1
  m_Script: {fileID: 11500000, guid: d0353a89b1f911e48b9e16bdc9f2e058, type: 3}
  version: 10
";
/// The most that the shader's slider allows.
const MOST_PARALLAX: f32 = 0.08;
/// The import settings without which a map is read wrongly.
const VITAL_SETTINGS: [&str; 2] = ["sRGBTexture:", "textureType:"];

// The values of Unity's enums.
const BLEND_ZERO: f32 = 0.0;
const BLEND_ONE: f32 = 1.0;
const BLEND_SOURCE_ALPHA: f32 = 5.0;
const BLEND_ONE_MINUS_SOURCE_ALPHA: f32 = 10.0;
const CULL_OFF: f32 = 0.0;
const CULL_BACK: f32 = 2.0;
const WRAP_REPEAT: u8 = 0;
const WRAP_CLAMP: u8 = 1;
const EMISSION_IS_BAKED: u8 = 2;
const EMISSION_IS_BLACK: u8 = 4;

fn material(export: &Export) -> String {
    let (render_type, queue, keyword) = match export.survey.transparency {
        Transparency::Opaque => ("Opaque", 2000, None),
        Transparency::Cutout => ("TransparentCutout", 2450, Some("_ALPHATEST_ON")),
        Transparency::Blended => ("Transparent", 3000, Some("_SURFACE_TYPE_TRANSPARENT")),
    };
    let slots = slots(export);
    let mut keywords: Vec<&str> = slots.iter().filter_map(|slot| slot.keyword).chain(keyword).collect();
    keywords.sort_unstable();
    let textures = slots.iter().map(|Slot { name, file, .. }| {
        format!(
            "    - {name}:\n        m_Texture: {{fileID: 2800000, guid: {}, type: 3}}\n        \
             m_Scale: {{x: 1, y: 1}}\n        m_Offset: {{x: 0, y: 0}}\n",
            guid(export, file)
        )
    });
    let lightmaps = if export.material.has(Map::Emission) { EMISSION_IS_BAKED } else { EMISSION_IS_BLACK };
    format!(
        "\
%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!21 &2100000
Material:
  serializedVersion: 8
  m_ObjectHideFlags: 0
  m_Name: \"{name}\"
  m_Shader: {{fileID: 4800000, guid: {LIT_SHADER}, type: 3}}
  m_ValidKeywords: [{keywords}]
  m_InvalidKeywords: []
  m_LightmapFlags: {lightmaps}
  m_CustomRenderQueue: {queue}
  stringTagMap:
    Checksum: {checksum}
    RenderType: {render_type}
  disabledShaderPasses:
  - MOTIONVECTORS
  m_SavedProperties:
    serializedVersion: 3
    m_TexEnvs:
{textures}    m_Ints: []
    m_Floats:
{floats}    m_Colors:
{colors}{VERSION_RECORD}",
        name = export.name,
        keywords = keywords.join(", "),
        checksum = checksum::BLANK,
        textures = textures.collect::<String>(),
        floats = floats(export),
        colors = colors(export),
    )
}

/// A property of the shader that holds a texture.
struct Slot<'a> {
    name: &'static str,
    /// What turns it on.
    keyword: Option<&'static str>,
    file: &'a str,
}

fn slots(export: &Export) -> Vec<Slot<'_>> {
    let slots = [
        ("_BaseMap", None, export.file(Texture::Color)),
        ("_BumpMap", Some("_NORMALMAP"), export.file(NORMAL)),
        ("_EmissionMap", Some("_EMISSION"), export.file(Texture::Emission)),
        ("_MetallicGlossMap", Some("_METALLICSPECGLOSSMAP"), export.file(Texture::Mask)),
        ("_OcclusionMap", Some("_OCCLUSIONMAP"), export.file(Texture::Mask)),
        ("_ParallaxMap", Some("_PARALLAXMAP"), export.file(HEIGHT).filter(|_| export.suits_parallax())),
    ];
    slots.into_iter().filter_map(|(name, keyword, file)| Some(Slot { name, keyword, file: file? })).collect()
}

fn floats(export: &Export) -> String {
    let [is_cutout, is_blended] =
        [Transparency::Cutout, Transparency::Blended].map(|kind| export.survey.transparency == kind);
    let (source, destination) =
        if is_blended { (BLEND_SOURCE_ALPHA, BLEND_ONE_MINUS_SOURCE_ALPHA) } else { (BLEND_ONE, BLEND_ZERO) };
    let floats = [
        ("_AlphaClip", is_cutout.into()),
        ("_AlphaToMask", is_cutout.into()),
        ("_BlendModePreserveSpecular", 0.0),
        ("_BumpScale", 1.0),
        ("_Cull", if export.is_double_sided() { CULL_OFF } else { CULL_BACK }),
        ("_Cutoff", 0.5),
        ("_DstBlend", destination),
        ("_DstBlendAlpha", destination),
        ("_Metallic", 0.0),
        ("_OcclusionStrength", 1.0),
        ("_Parallax", export.material.relief.clamp(0.0, MOST_PARALLAX)),
        // With a mask, this multiplies the mask's alpha.
        ("_Smoothness", if export.file(Texture::Mask).is_some() { 1.0 } else { 1.0 - USUAL_ROUGHNESS }),
        ("_SmoothnessTextureChannel", 0.0),
        ("_SrcBlend", source),
        ("_SrcBlendAlpha", BLEND_ONE),
        ("_Surface", is_blended.into()),
        ("_WorkflowMode", 1.0),
        ("_ZWrite", (!is_blended).into()),
    ];
    floats.map(|(name, value): (&str, f32)| format!("    - {name}: {value}\n")).concat()
}

/// The base colour is saved as sRGB, and the emission, which may pass 1, as linear light.
fn colors(export: &Export) -> String {
    let base = if export.file(Texture::Color).is_some() { [1.0; 3] } else { CLAY.map(encode_srgb) };
    let emission = if export.material.has(Map::Emission) { export.survey.emission_strength } else { 0.0 };
    [("_BaseColor", base), ("_EmissionColor", [emission; 3])]
        .map(|(name, [red, green, blue])| {
            format!("    - {name}: {{r: {red}, g: {green}, b: {blue}, a: 1}}\n")
        })
        .concat()
}

/// The id by which a project knows a file: the one in its `.meta`, if it has that already.
fn guid(export: &Export, file: &str) -> String {
    let existing = export.existing(&format!("{file}.meta")).unwrap_or_default();
    guid_in(&existing).map_or_else(|| format!("{:032x}", export.id(file)), str::to_owned)
}

fn guid_in(meta: &str) -> Option<&str> {
    let guid = meta.lines().find_map(|line| line.strip_prefix("guid:"))?.trim();
    Some(guid).filter(|guid| guid.len() == 32 && guid.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

fn sidecars(export: &Export) -> Vec<Sidecar> {
    let meta = |file: &str, importer: String| Sidecar {
        name: format!("{file}.meta"),
        text: format!(
            "fileFormatVersion: 2\nguid: {}\n{importer}  userData: {}\n",
            guid(export, file),
            checksum::BLANK
        ),
    };
    let textures =
        export.textures.iter().map(|(texture, file)| meta(file, texture_importer(export, *texture)));
    let importer = "NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 2100000\n";
    textures.chain([meta(&export.material_file, importer.to_owned())]).collect()
}

/// The largest size is allowed, since Unity would shrink anything over 2048 pixels without a word.
fn texture_importer(export: &Export, texture: Texture) -> String {
    let [wrap_u, wrap_v] = export.edges.choose(WRAP_REPEAT, WRAP_CLAMP);
    format!(
        "\
TextureImporter:
  externalObjects: {{}}
  serializedVersion: 11
  mipmaps:
    enableMipMap: 1
    sRGBTexture: {is_srgb}
  maxTextureSize: 16384
  textureSettings:
    serializedVersion: 2
    filterMode: 2
    aniso: 4
    wrapU: {wrap_u}
    wrapV: {wrap_v}
    wrapW: {wrap_v}
  alphaUsage: 1
  alphaIsTransparency: {is_clear}
  textureType: {is_normal_map}
  textureShape: 1
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 16384
    textureFormat: -1
    textureCompression: {quality}
    compressionQuality: 50
",
        is_srgb = u8::from(texture.is_color()),
        is_clear = u8::from(texture == Texture::Color && !export.is_opaque()),
        is_normal_map = u8::from(texture.is_normal_map()),
        // The higher quality keeps the channels of a packed map apart.
        quality = if texture == Texture::Mask { 2 } else { 1 },
    )
}

/// Unity may have imported a file of that name with its defaults, which take every map for a colour.
fn mend_sidecar(existing: &str, wanted: &str) -> String {
    if guid_in(existing).is_none() {
        return wanted.to_owned();
    }
    let setting = |line: &str| VITAL_SETTINGS.into_iter().find(|key| line.trim_start().starts_with(key));
    let mend = |line: &str| match wanted
        .lines()
        .find(|ours| setting(ours).is_some() && setting(ours) == setting(line))
    {
        Some(ours) => line.replacen(line.trim(), ours.trim(), 1),
        None => line.to_owned(),
    };
    existing.split_inclusive('\n').map(mend).collect()
}
