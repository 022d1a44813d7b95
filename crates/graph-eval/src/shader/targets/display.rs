//! How a Shadertoy and a page show a value: with the levels of an 8-bit render.

use crate::Type;
use crate::shader::interface::{Interface, Output};
use crate::shader::wgsl::{rgba, texture_argument};

/// WGSL for `{function}_Display(position, time, params)`, which gives an encoded, premultiplied colour.
pub(super) fn display(interface: &Interface, Output { function, ty, .. }: &Output) -> String {
    let (params, [declared, passed]) = (
        &interface.params,
        [interface.after_params(texture_argument), interface.after_params(str::to_owned)],
    );
    let (comment, body) = match ty {
        Type::Color => (
            "As sRGB, multiplied by alpha.",
            "let curve = 1.055 * pow(value.rgb, vec3f(1.0 / 2.4)) - 0.055;
    let encoded = select(curve, 12.92 * value.rgb, value.rgb <= vec3f(0.0031308));
    return vec4f(encoded * value.a, value.a);"
                .to_owned(),
        ),
        Type::Vec4 => {
            ("The fourth channel is data too, and is not shown.", "return vec4f(value.rgb, 1.0);".to_owned())
        }
        _ => ("Data is shown as it is.", format!("return {};", rgba(*ty))),
    };
    format!(
        "// {comment}
fn {function}_Display(position: vec3f, time: f32, params: {params}{declared}) -> vec4f {{
    let value = saturate({function}(position, time, params{passed}));
    {body}
}}

"
    )
}
