//! A MaterialX document with a Standard Surface, the shader that most programs which read MaterialX have.

use super::preset::{HEIGHT, MaterialFile, NORMAL, Preset};
use crate::engines::checksum;
use crate::engines::export::Export;
use crate::engines::material::CLAY;
use crate::engines::texture::Texture;
use crate::material::{Map, USUAL_ROUGHNESS};

const ROUGHNESS: Texture = Texture::Grey(Map::Roughness);
const METALLIC: Texture = Texture::Grey(Map::Metallic);
/// The shader has no input for it, since a ray tracer finds its own. Its node is there for those who want it.
const OCCLUSION: Texture = Texture::Grey(Map::Occlusion);

pub(super) const PRESET: Preset = Preset {
    name: "materialx",
    title: "MaterialX",
    summary: "A .mtlx with a Standard Surface, and a file for each map",
    textures: &[
        Texture::Color,
        NORMAL,
        ROUGHNESS,
        METALLIC,
        OCCLUSION,
        Texture::Emission,
        Texture::Opacity,
        HEIGHT,
    ],
    // In a file's name, brackets and braces are replaced by other text. XML cannot hold the last two at all.
    allows_in_names: |character| !"[]{}\u{fffe}\u{ffff}".contains(character),
    material_file: |name| format!("{name}.mtlx"),
    material: MaterialFile::Text(document),
    reference: |_, file| escaped(file),
    ..Preset::PLAIN
};

/// An input of a node: its name, its type, and its other attributes.
type Input = (&'static str, &'static str, String);

fn document(export: &Export) -> String {
    // Scenes hold several documents together, so every name starts with the material's.
    let mut nodes = Nodes { prefix: element_name(&export.name), text: String::new() };
    let mut surface = vec![("base", "float", value(1))];
    let mut material = Vec::new();
    for (texture, file) in &export.textures {
        let image = nodes.add_image(export, *texture, file);
        match *texture {
            Texture::Color => surface.push(("base_color", "color3", image)),
            ROUGHNESS => surface.push(("specular_roughness", "float", image)),
            METALLIC => surface.push(("metalness", "float", image)),
            Texture::Emission => surface.extend([
                ("emission", "float", value(export.survey.emission_strength)),
                ("emission_color", "color3", image),
            ]),
            Texture::Opacity if !export.is_opaque() => {
                let grey = nodes.add("convert", "coverage", "color3", &[("in", "float", image)]);
                surface.push(("opacity", "color3", grey));
            }
            NORMAL => {
                let normal = nodes.add("normalmap", "bumps", "vector3", &[("in", "vector3", image)]);
                surface.push(("normal", "vector3", normal));
            }
            HEIGHT => material.push((
                "displacementshader",
                "displacementshader",
                nodes.add_displacement(export, image),
            )),
            _ => {}
        }
    }
    if export.file(Texture::Color).is_none() {
        surface.push(("base_color", "color3", value(CLAY.map(|part| part.to_string()).join(", "))));
    }
    if export.file(ROUGHNESS).is_none() {
        surface.push(("specular_roughness", "float", value(USUAL_ROUGHNESS)));
    }
    material.push((
        "surfaceshader",
        "surfaceshader",
        nodes.add("standard_surface", "surface", "surfaceshader", &surface),
    ));
    nodes.add("surfacematerial", "material", "material", &material);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <!-- An export replaces this file only while it matches its checksum, {} -->\n\
         <materialx version=\"1.39\" colorspace=\"lin_rec709\">\n{}</materialx>\n",
        checksum::BLANK,
        nodes.text
    )
}

struct Nodes {
    prefix: String,
    text: String,
}

impl Nodes {
    /// Returns the attribute by which an input reads it.
    fn add(&mut self, kind: &str, name: &str, ty: &str, inputs: &[Input]) -> String {
        let name = format!("{}_{name}", self.prefix);
        self.text += &format!("  <{kind} name=\"{name}\" type=\"{ty}\">\n");
        for (input, ty, source) in inputs {
            self.text += &format!("    <input name=\"{input}\" type=\"{ty}\" {source} />\n");
        }
        self.text += &format!("  </{kind}>\n");
        format!("nodename=\"{name}\"")
    }

    fn add_image(&mut self, export: &Export, texture: Texture, file: &str) -> String {
        let (ty, color_space) = match texture {
            NORMAL => ("vector3", ""),
            _ if texture.is_color() => ("color3", " colorspace=\"srgb_texture\""),
            _ => ("float", ""),
        };
        let [across, down] = export.edges.choose("periodic", "clamp");
        let inputs = [
            ("file", "filename", value(escaped(file)) + color_space),
            ("uaddressmode", "string", value(across)),
            ("vaddressmode", "string", value(down)),
        ];
        self.add("image", texture.name(), ty, &inputs)
    }

    /// About a height of 0.5, for a picture whose shorter side is one unit long.
    fn add_displacement(&mut self, export: &Export, height: String) -> String {
        let rise =
            self.add("subtract", "rise", "float", &[("in1", "float", height), ("in2", "float", value(0.5))]);
        let inputs = [("displacement", "float", rise), ("scale", "float", value(export.material.relief))];
        self.add("displacement", "displacement", "displacementshader", &inputs)
    }
}

fn value(value: impl ToString) -> String {
    format!("value=\"{}\"", value.to_string())
}

/// A name has no quotes or angle brackets.
fn escaped(file: &str) -> String {
    file.replace('&', "&amp;")
}

/// Letters, digits and underscores, and no digit first.
fn element_name(name: &str) -> String {
    let name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) { name } else { format!("M{name}") }
}
