//! The uniforms of a Godot shader: the seed, the Params and the textures, and how a material lies on its mesh.

use std::collections::HashSet;

use super::controls::{controls, decimal};
use super::surface::Surface;
use crate::Type;
use crate::check::Checked;
use crate::material::USUAL_RELIEF;
use crate::shader::interface::Interface;
use crate::shader::names::{self, Namer};
use crate::shader::translate::Translator;
use crate::space::Space;

/// What a whole material declares beside the graph's uniforms.
const OWN_GLOBALS: [&str; 7] =
    ["uv_scale", "uv_offset", "solid_scale", "solid_offset", "relief", "displacement", "solid_place"];
/// Those of its own functions.
const OWN_VARIABLES: [&str; 11] = [
    "place",
    "position",
    "footprint",
    "params",
    "outputs",
    "body",
    "emitted",
    "ground",
    "bumped",
    "lean",
    "is_srgb",
];

/// It has the name of each uniform that comes from the graph.
pub(in crate::shader) struct Uniforms<'a> {
    graph: &'a Checked,
    interface: &'a Interface,
    /// For each member of the parameter struct.
    members: Vec<String>,
    pub(in crate::shader) textures: Vec<String>,
}

impl<'a> Uniforms<'a> {
    /// In an include file they carry the prefix, like all else there.
    pub(in crate::shader) fn new(graph: &'a Checked, interface: &'a Interface, is_included: bool) -> Self {
        let mut namer = Namer::default();
        let (defaults, outputs) = (format!("{}_defaults", interface.prefix), interface.outputs.iter());
        let functions = outputs.map(|output| output.function.as_str()).chain([defaults.as_str()]);
        let taken = HashSet::<&str>::from_iter(
            functions.chain(OWN_GLOBALS).chain(OWN_VARIABLES).chain(names::GODOT_WORDS.iter().copied()),
        );
        taken.iter().for_each(|name| namer.reserve(name));
        let mut uniform = |name: &String| {
            let name = if is_included { format!("{}_{name}", interface.prefix) } else { name.clone() };
            namer.local(&if taken.contains(name.as_str()) { name + "_value" } else { name })
        };
        let mut named = |names: &[String]| names.iter().map(&mut uniform).collect();
        Self { graph, interface, members: named(&interface.members), textures: named(&interface.textures) }
    }

    /// One that keeps variables from hiding these, which Godot does not allow.
    pub(super) fn translator(&self) -> Translator {
        let names = self.members.iter().chain(&self.textures).map(String::as_str);
        Translator::for_godot(self.interface, names.chain(OWN_GLOBALS))
    }

    pub(super) fn declarations(&self, translator: &Translator) -> String {
        let mut text = format!("uniform uint {} = {}u;\n", self.members[0], self.graph.settings.seed);
        let mut group = String::new();
        for control in controls(self.graph, self.interface) {
            if control.group != group {
                group.clone_from(&control.group);
                text += &format!("\ngroup_uniforms {};\n", group_name(&group));
            }
            if !control.help.is_empty() {
                text += &format!("/** {} */\n", names::comment(&control.help));
            }
            let ty = translator.float_type(control.ty.components());
            let (hint, value) = match (control.ty, control.range) {
                (Type::Float, Some([min, max])) => {
                    (format!(" : hint_range({}, {})", decimal(min), decimal(max)), control.listed_value())
                }
                (Type::Float, None) => (String::new(), control.listed_value()),
                (Type::Color, _) => {
                    (" : source_color".to_owned(), format!("{ty}({})", control.listed_value()))
                }
                _ => (String::new(), format!("{ty}({})", control.listed_value())),
            };
            text += &format!("uniform {ty} {}{hint} = {value};\n", self.members[control.index]);
        }
        if !self.textures.is_empty() {
            group = "Textures".to_owned();
            text += "\ngroup_uniforms Textures;\n";
            text.extend(
                self.textures
                    .iter()
                    .map(|name| format!("uniform highp sampler2D {name} : filter_nearest;\n")),
            );
        }
        text + if group.is_empty() { "" } else { "group_uniforms;\n" }
    }

    /// The uniforms of a whole material, which say how the picture lies on its mesh.
    pub(super) fn placement(&self) -> String {
        let surface = Surface { interface: self.interface };
        let mut text = "\ngroup_uniforms Placement;\n".to_owned();
        text += match self.interface.space {
            Space::Volume => {
                "uniform vec3 solid_scale = vec3(1.0);\nuniform vec3 solid_offset = vec3(0.0);\n"
            }
            _ => "uniform vec2 uv_scale = vec2(1.0);\nuniform vec2 uv_offset = vec2(0.0);\n",
        };
        if surface.bump().is_some() {
            text += "/** How far the shading takes a height of 1 to stand above 0, as a share of the picture. */\n";
            text += &format!("uniform float relief : hint_range(0.0, 0.5) = {};\n", decimal(USUAL_RELIEF));
        }
        if surface.height().is_some() {
            text +=
                "/** How far a height of 1 moves the vertices beyond one of 0. It needs a fine mesh. */\n";
            text += "uniform float displacement : hint_range(0.0, 1.0, 0.001) = 0.0;\n";
        }
        text + "group_uniforms;\n"
            + if self.interface.space == Space::Volume { "\nvarying vec3 solid_place;\n" } else { "" }
    }

    /// The function that makes the parameter struct from the uniforms.
    pub(super) fn gather(&self, translator: &Translator) -> String {
        let Interface { prefix, params, members, .. } = self.interface;
        let assignment = |(member, uniform): (&str, &str), ty| {
            let member = translator.member(member);
            match ty {
                Type::Color => format!(
                    "    params.{member} = vec4(is_srgb ? {prefix}_FromSrgb({uniform}.rgb) : {uniform}.rgb, {uniform}.a);\n"
                ),
                _ => format!("    params.{member} = {uniform};\n"),
            }
        };
        let types = [Type::Float].into_iter().chain(self.graph.params().map(|node| node.type_of("value")));
        let names = members.iter().zip(&self.members).map(|(member, uniform)| (&member[..], &uniform[..]));
        let assignments: String = names.zip(types).map(|(names, ty)| assignment(names, ty)).collect();
        format!(
            "// The uniforms. Give it OUTPUT_IS_SRGB, since the Compatibility renderer leaves colours as sRGB.
{params} {prefix}_Uniforms(bool is_srgb) {{
    {params} params;
{assignments}    return params;
}}

"
        )
    }
}

/// An identifier, which Godot shows with spaces again. No word of its own has a capital and small letters.
fn group_name(group: &str) -> String {
    let name = group.replace(' ', "_");
    if name.starts_with(|c: char| c.is_ascii_digit()) { format!("Group_{name}") } else { name }
}
