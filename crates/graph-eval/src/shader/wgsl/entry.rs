//! Bindings and entry points, which make an export a whole shader.

use crate::Type;
use crate::shader::EntryPoint;
use crate::shader::interface::{Interface, Output};
use crate::space::Space;

/// The same in both stages.
const FIRST_TEXTURE_BINDING: usize = 3;

pub(in crate::shader) fn bindings(entry: EntryPoint, interface: &Interface) -> String {
    let Interface { prefix, params, space, .. } = interface;
    let textures = (FIRST_TEXTURE_BINDING..).zip(&interface.textures).map(|(binding, name)| {
        format!("@group(0) @binding({binding}) var {prefix}_Bound_{name}: texture_2d<f32>;\n")
    });
    let textures: String = textures.collect();
    let shared = format!(
        "struct {prefix}_Frame {{
    // Of the whole image, in pixels.
    size: vec2f,
    time: f32,
    z: f32,
}}

@group(0) @binding(0) var<uniform> {prefix}_BoundParams: {params};
@group(0) @binding(1) var<uniform> {prefix}_BoundFrame: {prefix}_Frame;
{textures}"
    );
    let own = match entry {
        EntryPoint::Compute => {
            format!("@group(0) @binding(2) var {prefix}_Target: texture_storage_2d<rgba32float, write>;\n")
        }
        EntryPoint::Fragment => format!(
            "
// Draw three vertices, with no buffers.
@vertex
fn {prefix}_Vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {{
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}}
"
        ),
    };
    let position = match space {
        Space::Sphere => {
            "let angles = (pixel / frame.size - 0.5) * vec2f(6.2831853, -3.1415927);
    return vec3f(cos(angles.y) * cos(angles.x), sin(angles.y), cos(angles.y) * sin(angles.x));"
        }
        _ => "return vec3f(pixel / min(frame.size.x, frame.size.y), frame.z);",
    };
    format!(
        "{shared}{own}
fn {prefix}_PixelPosition(pixel: vec2f) -> vec3f {{
    let frame = {prefix}_BoundFrame;
    {position}
}}

"
    )
}

/// A variable `value` of this type as a `vec4f`: a Float is grey, and alpha is 1 unless given.
pub(crate) fn rgba(ty: Type) -> &'static str {
    match ty {
        Type::Float => "vec4f(vec3f(value), 1.0)",
        Type::Vec2 => "vec4f(value, 0.0, 1.0)",
        Type::Vec3 => "vec4f(value, 1.0)",
        Type::Vec4 | Type::Color => "value",
    }
}

/// The width in space of a pixel, where the whole picture has `size` of them. It reads the same in GLSL.
pub(in crate::shader) fn pixel_width(space: Space, size: &str) -> String {
    match space {
        Space::Sphere => format!("3.1415927 / {size}.y"),
        _ => format!("1.0 / min({size}.x, {size}.y)"),
    }
}

/// What follows the bound parameters in a call.
pub(in crate::shader) fn bound_textures(interface: &Interface) -> String {
    interface.after_params(|name| format!("{}_Bound_{name}", interface.prefix))
}

pub(in crate::shader) fn entry_point(entry: EntryPoint, interface: &Interface, output: &Output) -> String {
    let (prefix, textures, &Output { function: ref output, ty, .. }) =
        (&interface.prefix, bound_textures(interface), output);
    let (suffix, footprint) = match interface.is_filtered {
        true => {
            ("_Filtered", format!(", {}", pixel_width(interface.space, &format!("{prefix}_BoundFrame.size"))))
        }
        false => ("", String::new()),
    };
    let sample = |pixel: &str| {
        format!(
            "let value = {output}{suffix}({prefix}_PixelPosition({pixel}), {prefix}_BoundFrame.time, {prefix}_BoundParams{textures}{footprint});"
        )
    };
    let rgba = rgba(ty);
    match entry {
        EntryPoint::Compute => format!(
            "@compute @workgroup_size(8, 8)
fn {output}_Compute(@builtin(global_invocation_id) id: vec3u) {{
    if all(id.xy < textureDimensions({prefix}_Target)) {{
        {}
        textureStore({prefix}_Target, id.xy, {rgba});
    }}
}}

",
            sample("vec2f(id.xy) + 0.5")
        ),
        EntryPoint::Fragment => format!(
            "@fragment
fn {output}_Fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {{
    {}
    return {rgba};
}}

",
            sample("pixel.xy")
        ),
    }
}
