//! A spatial shader for Godot 4, and an include file with the same functions and uniforms.

use std::collections::HashSet;

use super::controls::{Control, controls, decimal};
use super::surface::{Surface, USUAL_RELIEF};
use super::{declarations, header};
use crate::check::Checked;
use crate::ir::Module;
use crate::material::Map;
use crate::shader::interface::Interface;
use crate::shader::names::{self, Namer};
use crate::shader::translate::Translator;
use crate::space::Space;
use crate::{Error, Type};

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

/// The name of each uniform that comes from the graph.
pub(in crate::shader) struct Uniforms {
    /// For each member of the parameter struct.
    members: Vec<String>,
    pub(in crate::shader) textures: Vec<String>,
}

impl Uniforms {
    /// In an include file they carry the prefix, like all else there.
    pub(in crate::shader) fn new(interface: &Interface, is_included: bool) -> Self {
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
        Self { members: named(&interface.members), textures: named(&interface.textures) }
    }
}

struct Writer<'a> {
    graph: &'a Checked,
    module: &'a Module,
    interface: &'a Interface,
    uniforms: Uniforms,
    translator: Translator,
}

pub(in crate::shader) fn godot_include(
    graph: &Checked,
    module: &Module,
    interface: &Interface,
) -> Result<String, Error> {
    let mut writer = Writer::new(graph, module, interface, true);
    let guard = format!("{}_NOISELOOM_INCLUDED", interface.prefix.to_uppercase());
    let (library, uniforms) = (writer.library()?, writer.uniforms());
    let gather = writer.gather();
    // The last two are for the shader that includes it.
    let helpers = writer.helpers(&format!("{gather} {0}_ForGodot {0}_Footprint", interface.prefix))?;
    let header = header(&writer.translator, module, interface);
    Ok(format!("{header}#ifndef {guard}\n#define {guard}\n\n{uniforms}\n{library}{helpers}{gather}#endif\n"))
}

pub(in crate::shader) fn godot(
    graph: &Checked,
    module: &Module,
    interface: &Interface,
) -> Result<String, Error> {
    let mut writer = Writer::new(graph, module, interface, false);
    let (library, uniforms) = (writer.library()?, writer.uniforms() + &writer.placement());
    // The helpers must be known before any call of them is translated, and only those that are called are kept.
    let every_helper = Surface { interface }.helpers(|_| true);
    writer.translator.translate(&every_helper)?;
    let stages = writer.gather() + &writer.vertex()? + &writer.fragment()?;
    let helpers = writer.helpers(&stages)?;
    let header = header(&writer.translator, module, interface);
    Ok(format!("{header}shader_type spatial;\n\n{uniforms}\n{library}{helpers}{stages}"))
}

impl<'a> Writer<'a> {
    fn new(graph: &'a Checked, module: &'a Module, interface: &'a Interface, is_included: bool) -> Self {
        let uniforms = Uniforms::new(interface, is_included);
        let taken = uniforms.members.iter().chain(&uniforms.textures).map(String::as_str);
        let translator = Translator::for_godot(interface, taken.chain(OWN_GLOBALS));
        Self { graph, module, interface, uniforms, translator }
    }

    fn library(&mut self) -> Result<String, Error> {
        declarations(&mut self.translator, self.module, self.interface)
    }

    /// Those that are named in some code.
    fn helpers(&mut self, code: &str) -> Result<String, Error> {
        let used = Surface { interface: self.interface }.helpers(|name| code.contains(name));
        Ok(self.translator.translate(&used)?)
    }

    fn uniform_of(&self, control: &Control) -> &str {
        let index = self.interface.members.iter().position(|member| member == control.member);
        &self.uniforms.members[index.unwrap_or_default()]
    }

    fn uniforms(&self) -> String {
        let mut text =
            format!("uniform uint {} = {}u;\n", self.uniforms.members[0], self.graph.settings.seed);
        let mut group = String::new();
        for control in controls(self.graph, self.interface) {
            if control.group != group {
                group.clone_from(&control.group);
                text += &format!("\ngroup_uniforms {};\n", group_name(&group));
            }
            if !control.help.is_empty() {
                text += &format!("/** {} */\n", names::comment(&control.help));
            }
            let ty = self.translator.float_type(control.ty.components());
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
            text += &format!("uniform {ty} {}{hint} = {value};\n", self.uniform_of(&control));
        }
        if !self.uniforms.textures.is_empty() {
            group = "Textures".to_owned();
            text += "\ngroup_uniforms Textures;\n";
            text.extend(
                self.uniforms
                    .textures
                    .iter()
                    .map(|name| format!("uniform highp sampler2D {name} : filter_nearest;\n")),
            );
        }
        text + if group.is_empty() { "" } else { "group_uniforms;\n" }
    }

    /// The uniforms of a whole material, which say how the picture lies on its mesh.
    fn placement(&self) -> String {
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
    fn gather(&self) -> String {
        let Interface { prefix, params, members, .. } = self.interface;
        let assignment = |(member, uniform): (&str, &str), ty| {
            let member = self.translator.member(member);
            match ty {
                Type::Color => format!(
                    "    params.{member} = vec4(is_srgb ? {prefix}_FromSrgb({uniform}.rgb) : {uniform}.rgb, {uniform}.a);\n"
                ),
                _ => format!("    params.{member} = {uniform};\n"),
            }
        };
        let types = [Type::Float].into_iter().chain(self.graph.params().map(|node| node.type_of("value")));
        let names =
            members.iter().zip(&self.uniforms.members).map(|(member, uniform)| (&member[..], &uniform[..]));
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

    fn expression(&mut self, wgsl: &str) -> Result<String, Error> {
        Ok(self.translator.surface_expression(wgsl)?)
    }

    fn textures(&self) -> String {
        self.uniforms.textures.iter().map(|name| format!(", {name}")).collect()
    }

    /// The lines that give `position` and `params`.
    fn inputs(&mut self, indent: &str) -> Result<String, Error> {
        let Interface { prefix, params, space, .. } = self.interface;
        let place =
            if *space == Space::Volume { "solid_place" } else { "vec3(UV * uv_scale + uv_offset, 0.0)" };
        let position = self.expression(&Surface { interface: self.interface }.position())?;
        Ok(format!(
            "{indent}vec3 place = {place};
{indent}vec3 position = {position};
{indent}{params} params = {prefix}_Uniforms(OUTPUT_IS_SRGB);
"
        ))
    }

    fn vertex(&mut self) -> Result<String, Error> {
        let mut body = String::new();
        if self.interface.space == Space::Volume {
            body += "    // A quad of 1 x 1 shows the picture at z = 0, and z runs away from the viewer.\n";
            body += "    solid_place = (VERTEX * vec3(1.0, -1.0, -1.0) + vec3(0.5, 0.5, 0.0)) * solid_scale + solid_offset;\n";
        }
        if let Some((output, height)) = (Surface { interface: self.interface }).height() {
            let (inputs, height) = (self.inputs("        ")?, self.expression(&height)?);
            body += &format!(
                "    if (displacement != 0.0) {{
{inputs}        {} outputs;
        outputs.{} = {}(position, TIME, params{});
        VERTEX += NORMAL * ({height} - 0.5) * displacement;
    }}
",
                self.interface.all_outputs,
                self.translator.member(&output.member),
                output.function,
                self.textures(),
            );
        }
        Ok(if body.is_empty() { body } else { format!("void vertex() {{\n{body}}}\n\n") })
    }

    fn fragment(&mut self) -> Result<String, Error> {
        let (surface, Interface { prefix, all_outputs, .. }) =
            (Surface { interface: self.interface }, self.interface);
        let mut body = self.inputs("    ")?;
        let (suffix, footprint) =
            if self.interface.is_filtered { ("_Filtered", ", footprint") } else { ("", "") };
        if self.interface.is_filtered {
            body += &format!("    float footprint = {prefix}_Footprint(dFdx(position), dFdy(position));\n");
        }
        let textures = self.textures();
        body += &format!(
            "    {all_outputs} outputs = {prefix}_All{suffix}(position, TIME, params{textures}{footprint});\n"
        );

        for (input, name, light) in
            [("ALBEDO", "body", Some(surface.color())), ("EMISSION", "emitted", surface.emission())]
        {
            let Some(light) = light else { continue };
            body += &format!("    vec3 {name} = {};\n", self.expression(&light)?);
            body += &format!("    {input} = {prefix}_ForGodot({name}, OUTPUT_IS_SRGB);\n");
        }
        let shares = [("ROUGHNESS", Map::Roughness), ("METALLIC", Map::Metallic), ("AO", Map::Occlusion)];
        for (input, share) in shares
            .map(|(input, map)| (input, surface.share(map)))
            .into_iter()
            .chain([("ALPHA", surface.opacity())])
        {
            if let Some(share) = share {
                body += &format!("    {input} = {};\n", self.expression(&share)?);
            }
        }
        Ok(format!("void fragment() {{\n{body}{}}}\n", self.normal(&surface)?))
    }

    fn normal(&mut self, surface: &Surface) -> Result<String, Error> {
        let prefix = &self.interface.prefix;
        if let Some(height) = surface.bump() {
            let (extent, height) = (self.expression(&surface.extent())?, self.expression(&height)?);
            return Ok(format!(
                "    vec3 ground = vec3(place.xy * {extent}, {height} * relief);
    NORMAL_MAP = {prefix}_Bump(dFdx(ground), dFdy(ground)) * 0.5 + 0.5;
"
            ));
        }
        let Some(normal) = surface.normal() else { return Ok(String::new()) };
        let normal = self.expression(&normal)?;
        Ok(match self.interface.space {
            Space::Volume => format!(
                "    // A solid's slopes lie along the mesh's own x and y, whichever way a face is turned.
    vec3 bumped = {normal};
    vec3 lean = mat3(VIEW_MATRIX) * (normalize(MODEL_MATRIX[0].xyz) * bumped.x + normalize(MODEL_MATRIX[1].xyz) * bumped.y);
    NORMAL = normalize(NORMAL * (bumped.z - dot(lean, NORMAL)) + lean);
"
            ),
            _ => format!("    NORMAL_MAP = {normal} * 0.5 + 0.5;\n"),
        })
    }
}

/// An identifier, which Godot shows with spaces again. No word of its own has a capital and small letters.
fn group_name(group: &str) -> String {
    let name = group.replace(' ', "_");
    if name.starts_with(|c: char| c.is_ascii_digit()) { format!("Group_{name}") } else { name }
}
