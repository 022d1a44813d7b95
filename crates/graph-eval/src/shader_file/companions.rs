//! The files by which an engine imports a shader's textures as they are, and binds them.
//!
//! The engine or the artist goes on to change these, so one that is there already is never replaced.

use std::hash::Hash;
use std::path::{Path, PathBuf};

use siphasher::sip128::{Hasher128, SipHasher13};

use crate::shader::Target;

/// Left alone, Godot compresses a texture once its editor has seen it on a mesh.
const GODOT_IMPORT: &str = "\
[remap]

importer=\"texture\"
type=\"CompressedTexture2D\"

[params]

compress/mode=0
mipmaps/generate=false
process/fix_alpha_border=false
detect_3d/compress_to=0
";

/// Format 20 is four floats. Left alone, Unity compresses a texture, and resizes it to a power of two.
const UNITY_IMPORTER: &str = "\
TextureImporter:
  serializedVersion: 11
  mipmaps:
    enableMipMap: 0
    sRGBTexture: 0
  maxTextureSize: 16384
  textureSettings:
    serializedVersion: 2
    filterMode: 0
  nPOTScale: 0
  alphaUsage: 1
  alphaIsTransparency: 0
  textureType: 0
  textureShape: 1
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: 16384
    textureFormat: 20
    textureCompression: 0
";

/// A texture's file, and what the shader calls it.
pub(super) type Binding<'a> = (&'a PathBuf, &'a String);

/// Each with its text. The last of them binds the textures, unless the shader is only included in another.
pub(super) fn companions(shader: &Path, target: Target, textures: &[Binding]) -> Vec<(PathBuf, String)> {
    let imports = textures.iter().map(|(path, _)| (with_ending(path, ".import"), GODOT_IMPORT.to_owned()));
    match target {
        _ if textures.is_empty() => Vec::new(),
        Target::GodotInclude => imports.collect(),
        Target::Godot => imports.chain([godot_material(shader, textures)]).collect(),
        Target::Unity => {
            let metas = textures.iter().map(|(path, _)| unity_meta(path, UNITY_IMPORTER));
            let defaults = textures.iter().map(|(path, name)| {
                format!("  - {name}: {{fileID: 2800000, guid: {}, type: 3}}\n", unity_id(path))
            });
            let importer = format!("ShaderImporter:\n  defaultTextures:\n{}", defaults.collect::<String>());
            metas.chain([unity_meta(shader, &importer)]).collect()
        }
        _ => Vec::new(),
    }
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// Its paths start from its own folder, so that it works anywhere in a project.
fn godot_material(shader: &Path, textures: &[Binding]) -> (PathBuf, String) {
    let resource = |ty: &str, path: &Path, id: &str| {
        let name =
            path.file_name().unwrap_or_default().to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
        format!("[ext_resource type=\"{ty}\" path=\"{name}\" id=\"{id}\"]\n")
    };
    let mut text = "[gd_resource type=\"ShaderMaterial\" format=3]\n\n".to_owned()
        + &resource("Shader", shader, "Shader");
    text.extend(textures.iter().map(|(path, name)| resource("Texture2D", path, name)));
    text += "\n[resource]\nshader = ExtResource(\"Shader\")\n";
    text.extend(
        textures.iter().map(|(_, name)| format!("shader_parameter/{name} = ExtResource(\"{name}\")\n")),
    );
    (with_ending(&shader.with_extension(""), "-shader.tres"), text)
}

fn unity_meta(path: &Path, importer: &str) -> (PathBuf, String) {
    (with_ending(path, ".meta"), format!("fileFormatVersion: 2\nguid: {}\n{importer}", unity_id(path)))
}

/// The one in the file's `.meta`, if it has that already.
fn unity_id(path: &Path) -> String {
    let meta = std::fs::read_to_string(with_ending(path, ".meta")).unwrap_or_default();
    let known =
        meta.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("guid:")?.trim(), 16).ok());
    let mut hasher = SipHasher13::new();
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).hash(&mut hasher);
    format!("{:032x}", known.unwrap_or(hasher.finish128().as_u128()))
}
