//! What an export shows to the code around it, which is the same in every target.

use heck::ToUpperCamelCase;

use super::names;
use super::options::Options;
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
    /// The name of the struct of every output.
    pub(super) all_outputs: String,
    /// Whether a function gives that struct.
    pub(super) has_all: bool,
    /// Whether each function has a filtered twin.
    pub(super) is_filtered: bool,
    /// The argument for each of the module's textures.
    pub(super) textures: Vec<String>,
    pub(super) space: Space,
    /// The picture's width and height in space.
    pub(super) span: [f32; 2],
}

/// What an export must be told of an output, since its module does not say.
#[derive(Clone, Copy)]
pub(crate) struct OutputFacts {
    pub(crate) ty: Type,
    /// Its `value` has a wire or a number, without which it is no map of a material.
    pub(crate) is_given: bool,
    /// Only a whole material needs to know.
    pub(crate) is_opaque: bool,
    pub(crate) is_directx_normal: bool,
}

/// A function that is there to be called.
pub(super) struct Entry<'a> {
    pub(super) name: String,
    /// `None` if it gives them all.
    pub(super) output: Option<&'a Output>,
    pub(super) is_filtered: bool,
}

pub(super) struct Output {
    /// As the graph spells it.
    pub(super) name: String,
    /// Its identifier where there is no prefix.
    pub(super) member: String,
    pub(super) function: String,
    pub(super) ty: Type,
    pub(super) reads_time: bool,
    pub(super) facts: OutputFacts,
}

impl Interface {
    /// `facts` has one for each of the module's first entries.
    pub(super) fn new(
        module: &Module,
        facts: &[OutputFacts],
        options: &Options,
        space: Space,
        span: [f32; 2],
    ) -> Self {
        let prefix = names::prefix(&options.prefix);
        let params = names::public(module.parameters[1..].iter().map(|parameter| parameter.name.as_str()));
        let entries = || module.entries[..facts.len()].iter().map(|&entry| &module.functions[entry]);
        let identifiers = names::public(entries().map(|entry| entry.name.as_str()));
        let outputs = entries().zip(identifiers).zip(facts).map(|((entry, identifier), facts)| Output {
            name: entry.name.clone(),
            member: names::member(&identifier),
            function: names::function(&prefix, &identifier),
            ty: facts.ty,
            facts: *facts,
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
            all_outputs: format!("{}Outputs", prefix.to_upper_camel_case()),
            has_all: options.all,
            is_filtered: options.filtered,
            prefix,
            space,
            span,
        }
    }

    /// In the order of the module's entries.
    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let forms = [false].into_iter().chain(self.is_filtered.then_some(true));
        forms.flat_map(move |is_filtered| {
            let outputs = self.outputs.iter().map(Some).chain(self.has_all.then_some(None));
            outputs.map(move |output| {
                let plain =
                    output.map_or_else(|| format!("{}_All", self.prefix), |output| output.function.clone());
                Entry { name: if is_filtered { plain + "_Filtered" } else { plain }, output, is_filtered }
            })
        })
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
