//! A spatial shader for Godot 4, and an include file with the same functions and uniforms.

use super::godot_uniforms::Uniforms;
use super::surface::Surface;
use super::{declarations, header};
use crate::Error;
use crate::check::Checked;
use crate::ir::Module;
use crate::material::Map;
use crate::shader::interface::Interface;
use crate::shader::translate::Translator;
use crate::space::Space;

struct Writer<'a> {
    module: &'a Module,
    interface: &'a Interface,
    uniforms: Uniforms<'a>,
    translator: Translator,
}

pub(in crate::shader) fn godot_include(
    graph: &Checked,
    module: &Module,
    interface: &Interface,
) -> Result<String, Error> {
    let mut writer = Writer::new(graph, module, interface, true);
    let guard = format!("{}_NOISELOOM_INCLUDED", interface.prefix.to_uppercase());
    let (library, uniforms) = (writer.library()?, writer.uniforms.declarations(&writer.translator));
    let gather = writer.uniforms.gather(&writer.translator);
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
    let (library, uniforms) =
        (writer.library()?, writer.uniforms.declarations(&writer.translator) + &writer.uniforms.placement());
    // The helpers must be known before any call of them is translated, and only those that are called are kept.
    let every_helper = Surface { interface }.helpers(|_| true);
    writer.translator.translate(&every_helper)?;
    let stages = writer.uniforms.gather(&writer.translator) + &writer.vertex()? + &writer.fragment()?;
    let helpers = writer.helpers(&stages)?;
    let header = header(&writer.translator, module, interface);
    Ok(format!("{header}shader_type spatial;\n\n{uniforms}\n{library}{helpers}{stages}"))
}

impl<'a> Writer<'a> {
    fn new(graph: &'a Checked, module: &'a Module, interface: &'a Interface, is_included: bool) -> Self {
        let uniforms = Uniforms::new(graph, interface, is_included);
        Self { module, interface, translator: uniforms.translator(), uniforms }
    }

    fn library(&mut self) -> Result<String, Error> {
        declarations(&mut self.translator, self.module, self.interface)
    }

    /// Those that are named in some code.
    fn helpers(&mut self, code: &str) -> Result<String, Error> {
        let used = Surface { interface: self.interface }.helpers(|name| code.contains(name));
        Ok(self.translator.translate(&used)?)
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
