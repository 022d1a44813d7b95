//! What an export shows to the code around it, which is the same in every target.

use heck::ToUpperCamelCase;

use super::names;
use crate::Type;
use crate::ir::Module;
use crate::space::Space;

pub(super) struct Interface {
    pub(super) prefix: String,
    /// The name of the parameter struct.
    pub(super) params: String,
    /// One for each of the module's parameters, of which the seed is first.
    pub(super) members: Vec<String>,
    pub(super) outputs: Vec<Output>,
    /// The argument for each of the module's textures.
    pub(super) textures: Vec<String>,
    pub(super) space: Space,
}

pub(super) struct Output {
    /// As the graph spells it.
    pub(super) name: String,
    /// Its identifier where there is no prefix.
    pub(super) member: String,
    pub(super) function: String,
    pub(super) ty: Type,
    pub(super) reads_time: bool,
}

impl Interface {
    /// `types` has one for each entry of the module.
    pub(super) fn new(module: &Module, types: &[Type], prefix: &str, space: Space) -> Self {
        let prefix = names::prefix(prefix);
        let params = names::public(module.parameters[1..].iter().map(|parameter| parameter.name.as_str()));
        let entries = || module.entries.iter().map(|&entry| &module.functions[entry]);
        let identifiers = names::public(entries().map(|entry| entry.name.as_str()));
        let outputs = entries().zip(identifiers).zip(types).map(|((entry, identifier), &ty)| Output {
            name: entry.name.clone(),
            member: names::member(&identifier),
            function: names::function(&prefix, &identifier),
            ty,
            reads_time: entry.arguments.iter().any(|argument| argument.name == "time"),
        });
        Self {
            params: format!("{}Params", prefix.to_upper_camel_case()),
            members: ["seed".to_owned()]
                .into_iter()
                .chain(params.iter().map(|name| names::member(name)))
                .collect(),
            outputs: outputs.collect(),
            textures: names::textures(module),
            prefix,
            space,
        }
    }

    /// What follows `params` in a list: each texture as `write` has it, after a comma.
    pub(super) fn after_params(&self, write: impl Fn(&str) -> String) -> String {
        self.textures.iter().map(|name| format!(", {}", write(name))).collect()
    }
}

/// Where the module's parameters lie in a uniform buffer, in words of four bytes. WGSL and GLSL's
/// std140 agree on it.
pub(super) struct Layout {
    pub(super) offsets: Vec<usize>,
    /// A multiple of 16 bytes, as wgpu requires on WebGL 2.
    pub(super) size: usize,
    /// Whether the members' own alignment would leave the struct short of that size.
    pub(super) needs_padding: bool,
}

impl Layout {
    pub(super) fn new(module: &Module) -> Self {
        let mut end = 0_usize;
        let offsets = module.parameters.iter().map(|parameter| {
            let width = parameter.ty.width();
            let offset = end.next_multiple_of(width.next_power_of_two());
            end = offset + width;
            offset
        });
        let offsets = offsets.collect();
        let widest = module.parameters.iter().map(|parameter| parameter.ty.width()).fold(1, usize::max);
        let size = end.next_multiple_of(4);
        Self { offsets, size, needs_padding: end.next_multiple_of(widest.next_power_of_two()) < size }
    }
}
