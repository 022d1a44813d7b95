//! A whole shader for Unity, with a property for each Param. `unity.shader` has all that is the same for every graph.

use heck::ToTitleCase;

use super::controls::{controls, decimal};
use super::surface::Surface;
use super::{declarations, header};
use crate::check::Checked;
use crate::ir::Module;
use crate::material::{Map, USUAL_RELIEF};
use crate::shader::interface::Interface;
use crate::shader::translate::{Language, Translator};
use crate::space::Space;
use crate::{Error, Type};

const DEPTH_PASSES: &str = r#"
        UsePass "Universal Render Pipeline/Lit/SHADOWCASTER"
        UsePass "Universal Render Pipeline/Lit/DEPTHONLY"
        UsePass "Universal Render Pipeline/Lit/DEPTHNORMALS"
"#;
const AXES_OF_UV: &str = "                pixel.right = TransformObjectToWorldDir(corner.tangent.xyz);
                pixel.up = cross(pixel.normal, pixel.right) * corner.tangent.w * GetOddNegativeScale();";
const AXES_OF_SOLID: &str = "                pixel.right = TransformObjectToWorldDir(float3(1.0, 0.0, 0.0));
                pixel.up = TransformObjectToWorldDir(float3(0.0, 1.0, 0.0));";

/// One row of the inspector, and the variable that it sets.
struct Property {
    /// What stands before its name, such as a heading.
    attribute: String,
    name: String,
    label: String,
    /// Its type and default in ShaderLab.
    setting: String,
    /// Its type in HLSL.
    ty: String,
}

/// The property of one of the interface's textures.
pub(in crate::shader) fn texture_property(interface: &Interface, texture: &str) -> String {
    format!("_{}_Texture_{texture}", interface.prefix)
}

pub(in crate::shader) fn unity(
    graph: &Checked,
    module: &Module,
    interface: &Interface,
) -> Result<String, Error> {
    let (surface, translator) = (Surface { interface }, &mut Translator::new(Language::Hlsl, interface));
    // Translating these first makes the library include any stand-in that they call.
    translator.translate(&surface.helpers(|_| true))?;
    let mut library = declarations(translator, module, interface)?;
    let shade = shade(translator, &surface)?;
    library += &translator.translate(&surface.helpers(|name| shade.contains(&format!("{name}("))))?;

    let properties = properties(graph, translator, &surface);
    library.extend(properties.iter().map(|Property { name, ty, .. }| format!("{ty} {name};\n")));
    let rows = properties.iter().map(|Property { attribute, name, label, setting, .. }| {
        format!("        {attribute}{name} (\"{label}\", {setting}")
    });
    let (queue, blending, depth_passes) = match surface.opacity() {
        Some(_) => ("Transparent", "Blend SrcAlpha OneMinusSrcAlpha, One OneMinusSrcAlpha ZWrite Off", ""),
        None => ("Opaque", "ZWrite On", DEPTH_PASSES),
    };
    let tags = format!(r#""RenderType" = "{queue}" "Queue" = "{}""#, queue.replace("Opaque", "Geometry"));
    // No text of a user's has a `$` left in it.
    let parts = [
        ("$HEADER", &header(translator, module, interface)[..]),
        ("$TITLE", &interface.prefix.to_title_case()),
        ("$PROPERTIES", &Vec::from_iter(rows).join("\n")),
        ("$PREFIX", &interface.prefix),
        ("$QUEUE", &tags),
        ("$BLENDING", blending),
        ("$AXES", if interface.space == Space::Volume { AXES_OF_SOLID } else { AXES_OF_UV }),
        ("$DEPTH_PASSES", depth_passes),
        ("$SHADE", &shade),
        ("$LIBRARY", &library),
    ];
    Ok(parts
        .into_iter()
        .fold(include_str!("unity.shader").to_owned(), |text, (mark, part)| text.replace(mark, part)))
}

/// Each name carries the prefix, so that none is one of Unity's own.
fn properties(graph: &Checked, translator: &Translator, surface: &Surface) -> Vec<Property> {
    let Interface { prefix, textures, space, .. } = surface.interface;
    let own = |attribute: &str, name: &str, setting: &str, width| Property {
        attribute: attribute.to_owned(),
        name: format!("_{prefix}_{name}"),
        label: name.to_title_case(),
        setting: setting.to_owned(),
        ty: translator.float_type(width),
    };
    let mut properties = vec![own("", "SeedOffset", "Float) = 0", 1)];
    let mut group = String::new();
    for control in controls(graph, surface.interface) {
        let is_first = std::mem::replace(&mut group, control.group.clone()) != control.group;
        let (width, value) = (control.ty.components(), control.listed_value());
        let setting = match (control.ty, control.range) {
            (Type::Float, Some([min, max])) => {
                format!("Range({}, {})) = {value}", decimal(min), decimal(max))
            }
            (Type::Float, None) => format!("Float) = {value}"),
            (Type::Color, _) => format!("Color) = ({value})"),
            _ => format!("Vector) = ({value}{})", ", 0.0".repeat(4 - width)),
        };
        let heading = if is_first { format!("[Header({group})] ") } else { String::new() };
        properties.push(own(&heading, control.member, &setting, width));
    }
    let width = if *space == Space::Volume { 3 } else { 2 };
    properties.push(own("[Header(Placement)] ", "Tiling", "Vector) = (1, 1, 1, 0)", width));
    properties.push(own("", "Offset", "Vector) = (0, 0, 0, 0)", width));
    if surface.bump().is_some() {
        properties.push(own("", "Relief", &format!("Range(0, 0.5)) = {}", decimal(USUAL_RELIEF)), 1));
    }
    properties.extend(textures.iter().map(|texture| Property {
        name: texture_property(surface.interface, texture),
        ty: translator.texture_type().to_owned(),
        ..own("[NoScaleOffset] ", texture, "2D) = \"black\" {}", 4)
    }));
    properties
}

/// The body of the function that gives the surface at a point of a mesh.
fn shade(translator: &mut Translator, surface: &Surface) -> Result<String, Error> {
    let interface @ Interface { prefix, params, members, all_outputs, .. } = surface.interface;
    let mut expression = |wgsl: &str| translator.surface_expression(wgsl);
    let place = match interface.space {
        Space::Volume => {
            format!(
                "(vertex * float3(1.0, -1.0, 1.0) + float3(0.5, 0.5, 0.0)) * _{prefix}_Tiling + _{prefix}_Offset"
            )
        }
        _ => format!("float3(float2(uv.x, 1.0 - uv.y) * _{prefix}_Tiling + _{prefix}_Offset, 0.0)"),
    };
    let mut lines = vec![
        format!("float3 place = {place};"),
        format!("float3 position = {};", expression(&surface.position())?),
        format!("{params} params = {prefix}_defaults();"),
        format!("params.seed += uint(int(_{prefix}_SeedOffset));"),
    ];
    lines.extend(members[1..].iter().map(|member| format!("params.{member} = _{prefix}_{member};")));
    let (suffix, footprint) = match interface.is_filtered {
        true => ("_Filtered", format!(", {prefix}_Footprint(ddx(position), ddy(position))")),
        false => ("", String::new()),
    };
    let textures = interface.after_params(|texture| texture_property(interface, texture));
    lines.push(format!(
        "{all_outputs} outputs = {prefix}_All{suffix}(position, seconds, params{textures}{footprint});"
    ));
    lines.push(format!("{prefix}_Surface surface;"));

    let inputs = [
        ("color", Some(surface.color()), ""),
        ("opacity", surface.opacity(), "1.0"),
        ("roughness", surface.share(Map::Roughness), ""),
        ("metallic", surface.share(Map::Metallic), "0.0"),
        ("occlusion", surface.share(Map::Occlusion), "1.0"),
        ("emission", surface.emission(), "vec3f(0.0)"),
        ("normal", surface.normal(), "vec3f(0.0, 0.0, 1.0)"),
    ];
    let bump = surface.bump();
    for (input, given, otherwise) in
        inputs.into_iter().filter(|(input, ..)| *input != "normal" || bump.is_none())
    {
        lines.push(format!("surface.{input} = {};", expression(given.as_deref().unwrap_or(otherwise))?));
    }
    if let Some(height) = bump {
        let (extent, height) = (expression(&surface.extent())?, expression(&height)?);
        lines.push(format!("float3 ground = float3(place.xy * {extent}, {height} * _{prefix}_Relief);"));
        lines.push(format!("surface.normal = {prefix}_Bump(ddx(ground), ddy(ground));"));
    }
    lines.push("return surface;".to_owned());
    Ok(lines.iter().map(|line| format!("    {line}\n")).collect())
}
