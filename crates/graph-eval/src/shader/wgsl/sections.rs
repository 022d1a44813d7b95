//! The parts of an export. WGSL takes them in any order, and other languages need callees first.

use super::Writer;
use super::expression::{Expression, type_name};
use crate::Type;
use crate::ir::{Module, Ty};
use crate::shader::interface::{Interface, Layout, Output};
use crate::shader::names;

pub(crate) const HEADER: &str = "\
// Exported by Noiseloom. Position (0, 0) is the top left corner, y runs down, and the image's
// shorter side spans 1. Time is in seconds.
";

/// Each uses only those above it, and ends in a blank line.
pub(crate) struct Sections {
    /// A comment on the textures, if there are any.
    pub(crate) notes: String,
    /// The structs, and the defaults.
    pub(crate) params: String,
    pub(crate) kernels: String,
    /// The graph's own functions and tables.
    pub(crate) helpers: String,
    pub(crate) outputs: String,
}

impl Sections {
    pub(in crate::shader) fn new(module: &Module, interface: &Interface) -> Self {
        let mut writer = Writer::new(module, &interface.prefix, Some(interface));
        let mut outputs = String::new();
        for (index, entry) in interface.entries().enumerate() {
            if entry.is_filtered {
                outputs += "// The mean over a pixel of the screen, where `footprint` is that pixel's width in space.\n";
            } else if entry.output.is_some_and(|output| output.ty == Type::Color) {
                outputs += "// Linear RGB, with straight alpha.\n";
            }
            outputs += &writer.entry(index, &entry, interface);
        }
        Self {
            notes: texture_notes(module, interface),
            params: parameter_struct(module, interface) + &output_struct(interface),
            kernels: writer.library.text().to_owned(),
            helpers: writer.definitions,
            outputs,
        }
    }

    /// With what a reader looks for first.
    pub(crate) fn joined(&self) -> String {
        let Self { notes, params, kernels, helpers, outputs } = self;
        format!("{HEADER}{notes}\n{params}{outputs}{helpers}{kernels}")
    }
}

/// Lines for the opening comment.
pub(in crate::shader) fn texture_notes(module: &Module, interface: &Interface) -> String {
    let lines = module.textures.iter().zip(&interface.textures).map(|(texture, argument)| {
        let ([width, height], name) = (texture.size, names::comment(&texture.name));
        let extent = match texture.margin {
            _ if !texture.is_cropped => "",
            [0, 0] => " It holds the image's span, and mirrors beyond it.",
            _ => " It holds the image's span and a margin, and mirrors beyond it.",
        };
        format!("//   {argument}: {width} x {height}, in the file that ends in \"-{name}.exr\".{extent}\n")
    });
    match lines.collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!(
            "//\n// Load these textures as they are: full size, top row first, with no sRGB and no compression.\n\
             // The seed and the Params that lead into them are fixed at the values that they were baked with.\n{lines}"
        ),
    }
}

fn output_struct(interface: &Interface) -> String {
    let member = |output: &Output| {
        format!("    {}: {},\n", output.member, type_name(Ty::Float(output.ty.components())))
    };
    let members: String = interface.outputs.iter().map(member).collect();
    if interface.has_all {
        format!("struct {} {{\n{members}}}\n\n", interface.all_outputs)
    } else {
        String::new()
    }
}

fn parameter_struct(module: &Module, Interface { prefix, params, members, .. }: &Interface) -> String {
    let (mut declarations, mut defaults) = (String::new(), String::new());
    let layout = Layout::new(module);
    for (index, (member, parameter)) in members.iter().zip(&module.parameters).enumerate() {
        // Stretching the last member, where adding one would change the struct's constructor.
        let is_padded = layout.needs_padding && index + 1 == members.len();
        let bytes_to_end = 4 * (layout.size - layout.offsets[index]);
        let size = if is_padded { format!("@size({bytes_to_end}) ") } else { String::new() };
        if !parameter.help.is_empty() {
            declarations += &format!("    // {}\n", names::comment(&parameter.help));
        }
        declarations += &format!("    {size}{member}: {},\n", type_name(parameter.ty));
        defaults +=
            &format!("    params.{member} = {};\n", Expression::constant(parameter.default, parameter.ty));
    }
    format!(
        "struct {params} {{
{declarations}}}

fn {prefix}_defaults() -> {params} {{
    var params: {params};
{defaults}    return params;
}}

"
    )
}
