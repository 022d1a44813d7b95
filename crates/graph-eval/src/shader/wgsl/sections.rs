//! The parts of an export. WGSL takes them in any order, and other languages need callees first.

use super::Writer;
use super::expression::{Expression, type_name};
use crate::Type;
use crate::ir::Module;
use crate::shader::interface::{Interface, Layout};

pub(crate) const HEADER: &str = "\
// Exported by Noiseloom. Position (0, 0) is the top left corner, y runs down, and the image's
// shorter side spans 1. Time is in seconds.
";

/// Each uses only those above it, and ends in a blank line.
pub(crate) struct Sections {
    /// The struct and its defaults.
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
        for (index, output) in interface.outputs.iter().enumerate() {
            outputs += if output.ty == Type::Color { "// Linear RGB, with straight alpha.\n" } else { "" };
            outputs += &writer.entry(index, &output.function);
        }
        Self {
            params: parameter_struct(module, interface),
            kernels: writer.library.text().to_owned(),
            helpers: writer.definitions,
            outputs,
        }
    }

    /// With what a reader looks for first.
    pub(crate) fn joined(&self) -> String {
        let Self { params, kernels, helpers, outputs } = self;
        format!("{HEADER}\n{params}{outputs}{helpers}{kernels}")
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
