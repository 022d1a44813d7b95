//! GLSL to paste into a shader, and a whole one for Shadertoy.

use super::display::display;
use super::{declarations, header};
use crate::Error;
use crate::ir::Module;
use crate::shader::interface::Interface;
use crate::shader::translate::{Language, Translator};
use crate::shader::wgsl::pixel_width;
use crate::space::Space;

const PRECISION: &str = "\
// The hashes need all 32 bits, which a GLSL ES fragment shader does not have by default.
precision highp float;
precision highp int;

";

pub(in crate::shader) fn glsl(module: &Module, interface: &Interface) -> Result<String, Error> {
    let text = library(&mut Translator::new(Language::Glsl, interface), module, interface)?;
    Ok(text.trim_end().to_owned() + "\n")
}

/// Shows the interface's first output.
pub(in crate::shader) fn shadertoy(module: &Module, interface: &Interface) -> Result<String, Error> {
    let Interface { prefix, params, outputs, space, .. } = interface;
    let translator = &mut Translator::new(Language::Glsl, interface);
    let library = library(translator, module, interface)?;
    let display = translator.translate(&display(&outputs[0]))?;
    let position = match space {
        Space::Sphere => {
            "vec2 angles = (pixel / iResolution.xy - 0.5) * vec2(6.2831853, -3.1415927);
    vec3 position = vec3(cos(angles.y) * cos(angles.x), sin(angles.y), cos(angles.y) * sin(angles.x));"
        }
        _ => "vec3 position = vec3(pixel / min(iResolution.x, iResolution.y), 0.0);",
    };
    let function = &outputs[0].function;
    let sample = match interface.is_filtered {
        true => {
            format!("{function}_Filtered(position, iTime, params, {})", pixel_width(*space, "iResolution"))
        }
        false => format!("{function}(position, iTime, params)"),
    };
    Ok(format!(
        "{library}{display}void mainImage(out vec4 fragColor, in vec2 fragCoord) {{
    // Shadertoy's y runs up.
    vec2 pixel = vec2(fragCoord.x, iResolution.y - fragCoord.y);
    {position}
    {params} params = {prefix}_defaults();
    fragColor = vec4({function}_Display({sample}).rgb, 1.0);
}}
"
    ))
}

fn library(translator: &mut Translator, module: &Module, interface: &Interface) -> Result<String, Error> {
    Ok(header(translator, module, interface) + PRECISION + &declarations(translator, module, interface)?)
}
