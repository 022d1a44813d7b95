//! How a Shadertoy and a page show a value: with the levels of an 8-bit render.

use crate::Type;
use crate::ir::Ty;
use crate::shader::interface::Output;
use crate::shader::wgsl::{rgba, type_name};

/// WGSL for `{function}_Display(value)`, which gives an encoded, premultiplied colour.
pub(super) fn display(Output { function, ty, .. }: &Output) -> String {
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
    let result = type_name(Ty::Float(ty.components()));
    format!(
        "// {comment}
fn {function}_Display(result: {result}) -> vec4f {{
    let value = saturate(result);
    {body}
}}

"
    )
}
