//! The IR to WGSL, for export and for the GPU back end.

mod body;
mod entry;
mod expression;
mod sections;

use std::collections::BTreeSet;

use noise_core::internal::WgslLibrary;

use self::body::Body;
pub(super) use self::entry::{bindings, bound_textures, entry_point, pixel_width, rgba};
use self::expression::Expression;
pub(super) use self::expression::type_name;
pub(super) use self::sections::{HEADER, Sections, texture_notes};
use super::interface::{Entry, Interface};
use super::names::{self, Namer};
use crate::ir::{Function, Instruction, Module, Op, Primitive, Ty};

/// An entry has these, whichever of them it uses.
const ENTRY_ARGUMENTS: [(&str, Ty); 2] = [("position", Ty::Float(3)), ("time", Ty::SCALAR)];

/// For a module whose numbers are uploaded: `fn graph_values(position, time)`, and the contents of the array
/// `numbers` that it reads. It hands each result to a `graph_Store` function of `gpu/sample.wgsl`.
#[cfg(feature = "gpu")]
pub(crate) fn for_upload(module: &Module) -> (String, Vec<crate::ir::Bits>) {
    let mut writer = Writer::new(module, "graph", None);
    let function = &module.functions[module.entries[0]];
    let (mut body, results) = Body::write(&mut writer, function, &ENTRY_ARGUMENTS.map(|(name, _)| name));
    let mut components = 0;
    for result in results {
        body += &format!("    graph_Store{}({components}u, {result});\n", result.ty.width());
        components += result.ty.width();
    }
    let entry = format!("fn graph_values(position: vec3f, time: f32) {{\n{body}}}\n\n");

    // A table's start is a number too, so that adding a row moves nothing in the code.
    let mut numbers = module.numbers.clone();
    let mut start = numbers.len() + module.tables.len();
    for table in &module.tables {
        numbers.push([start as u32, 0, 0, 0]);
        start += table.rows.len();
    }
    numbers.extend(module.tables.iter().flat_map(|table| &table.rows));
    (entry + &writer.definitions + writer.library.text(), numbers)
}

struct Writer<'m> {
    module: &'m Module,
    prefix: &'m str,
    /// `None` if numbers are uploaded.
    interface: Option<&'m Interface>,
    library: WgslLibrary,
    namer: Namer,
    /// One for each of the module's, which is empty unless it is called.
    functions: Vec<Signature>,
    tables: Vec<Option<String>>,
    /// The tables and functions that entries need, other than the library's.
    definitions: String,
}

/// What a function is called, and what it takes after its own arguments.
#[derive(Clone, Default)]
struct Signature {
    name: String,
    takes_params: bool,
    textures: BTreeSet<usize>,
}

impl<'m> Writer<'m> {
    fn new(module: &'m Module, prefix: &'m str, interface: Option<&'m Interface>) -> Self {
        let mut writer = Self {
            module,
            prefix,
            interface,
            library: WgslLibrary::new(prefix),
            namer: Namer::default(),
            functions: Vec::new(),
            tables: vec![None; module.tables.len()],
            definitions: String::new(),
        };
        if !module.textures.is_empty() {
            writer.namer.helper(prefix, "read texture");
            writer.definitions += &include_str!("read_texture.wgsl").replace("graph_", &format!("{prefix}_"));
            writer.definitions.push('\n');
        }
        for (function, is_called) in module.functions.iter().zip(module.called_functions()) {
            let written = if is_called { writer.define(function) } else { Default::default() };
            writer.functions.push(written);
        }
        writer
    }

    fn define(&mut self, function: &'m Function) -> Signature {
        let wanted = match (function.nodes.len(), function.ty().width()) {
            (0, 1) => function.name.clone(),
            (0, width) => format!("{} vec{width}", function.name),
            _ => format!("sample {}", function.name),
        };
        let mut signature =
            Signature { name: self.namer.helper(self.prefix, &wanted), ..Signature::default() };
        for instruction in &function.code {
            match instruction.op {
                Op::Call(callee) => {
                    signature.takes_params |= self.functions[callee].takes_params;
                    signature.textures.extend(&self.functions[callee].textures);
                }
                Op::Parameter(_) => signature.takes_params = true,
                Op::Texture(index) => _ = signature.textures.insert(index),
                _ => {}
            }
        }
        let arguments: Vec<_> =
            function.arguments.iter().map(|argument| (argument.name, argument.ty)).collect();
        let text = self.function(function, &signature, &arguments);
        if !function.comment.is_empty() {
            self.definitions += &format!("// {}\n", names::comment(&function.comment));
        }
        self.definitions += &text;
        signature
    }

    /// The module's entry at this index. A footprint comes last, so that a twin's other arguments stay in place.
    fn entry(&mut self, index: usize, entry: &Entry, interface: &Interface) -> String {
        let function = &self.module.functions[self.module.entries[index]];
        let own =
            ENTRY_ARGUMENTS.iter().map(|(name, _)| *name).chain(entry.is_filtered.then_some("footprint"));
        let taken = own.chain(entry.output.is_none().then_some("outputs"));
        let taken: Vec<&str> = taken.chain(self.texture_names().iter().map(String::as_str)).collect();
        let (mut body, results) = Body::write(self, function, &taken);
        let result = match entry.output {
            Some(_) => {
                body += &format!("    return {};\n", results[0]);
                type_name(function.ty())
            }
            None => {
                body += &format!("    var outputs: {};\n", interface.all_outputs);
                let members = interface.outputs.iter().zip(results);
                body.extend(
                    members.map(|(output, result)| format!("    outputs.{} = {result};\n", output.member)),
                );
                body += "    return outputs;\n";
                &interface.all_outputs
            }
        };
        let (name, params, textures) =
            (&entry.name, &interface.params, interface.after_params(texture_argument));
        let footprint = if entry.is_filtered { ", footprint: f32" } else { "" };
        format!(
            "fn {name}(position: vec3f, time: f32, params: {params}{textures}{footprint}) -> {result} {{\n{body}}}\n\n"
        )
    }

    fn texture_names(&self) -> &'m [String] {
        self.interface.map_or(&[], |interface| &interface.textures)
    }

    fn function(
        &mut self,
        function: &'m Function,
        Signature { name, takes_params, textures }: &Signature,
        arguments: &[(&str, Ty)],
    ) -> String {
        let textures: Vec<&str> =
            textures.iter().map(|&index| self.texture_names()[index].as_str()).collect();
        let taken: Vec<&str> =
            arguments.iter().map(|(name, _)| *name).chain(textures.iter().copied()).collect();
        let (body, results) = Body::write(self, function, &taken);
        let params =
            self.interface.filter(|_| *takes_params).map(|interface| format!("params: {}", interface.params));
        let arguments =
            arguments.iter().map(|&(name, ty)| format!("{name}: {}", type_name(ty))).chain(params);
        let arguments: Vec<String> = arguments.chain(textures.into_iter().map(texture_argument)).collect();
        format!(
            "fn {name}({}) -> {} {{\n{body}    return {};\n}}\n\n",
            arguments.join(", "),
            type_name(function.ty()),
            results[0]
        )
    }

    /// An instruction that is not an argument or a part of a loop.
    fn expression(&mut self, instruction: &Instruction, operands: &[Expression]) -> Expression {
        let ty = instruction.ty;
        match instruction.op {
            Op::Constant(bits) => Expression::constant(bits, ty),
            Op::Parameter(index) => Expression::atom(
                format!("params.{}", self.interface.map_or("", |interface| &interface.members[index])),
                ty,
            ),
            Op::Number(index) => uploaded(&index.to_string(), ty),
            Op::Table(index) if self.interface.is_none() => {
                uploaded(&format!("numbers[{}].x + ({})", self.module.numbers.len() + index, operands[0]), ty)
            }
            Op::Table(index) => Expression::atom(format!("{}[{}]", self.table(index), operands[0]), ty),
            Op::Primitive(Primitive::MixSeed) => Expression::call(&self.library.mix_seed(), operands, ty),
            Op::Primitive(primitive) => {
                Expression::primitive(primitive, &operands.iter().collect::<Vec<_>>(), ty)
            }
            Op::Dot => Expression::call("dot", operands, ty),
            Op::Length => Expression::call("length", operands, ty),
            Op::Join => Expression::call(type_name(ty), operands, ty),
            Op::Swizzle(picks) => operands[0].swizzle(&picks[..ty.width()]),
            Op::Call(callee) => {
                let Signature { name, takes_params, textures } = &self.functions[callee];
                let params = takes_params.then(|| "params".to_owned());
                let textures = textures.iter().map(|&index| self.texture_names()[index].clone());
                Expression::call(
                    name,
                    operands.iter().map(Expression::to_string).chain(params).chain(textures),
                    ty,
                )
            }
            Op::Read => channels(Expression::call("graph_Read", operands, Ty::Float(4)), ty),
            Op::Texture(index) => {
                let arguments =
                    [self.texture_names()[index].clone(), operands[0].to_string(), operands[1].to_string()];
                channels(
                    Expression::call(&format!("{}_ReadTexture", self.prefix), arguments, Ty::Float(4)),
                    ty,
                )
            }
            Op::Survey { .. } => unreachable!("a survey is never written out"),
            Op::Noise(kernel) => Expression::call(&self.library.kernel(kernel), operands, ty),
            Op::Argument(_) | Op::Carry | Op::Loop { .. } | Op::EndLoop | Op::Exit => {
                unreachable!("`Body` writes these")
            }
        }
    }

    /// Defines a table the first time that it is read.
    fn table(&mut self, index: usize) -> &str {
        self.tables[index].get_or_insert_with(|| {
            let table = &self.module.tables[index];
            let name = self.namer.helper(self.prefix, &table.name);
            let rows: Vec<String> =
                table.rows.iter().map(|&row| Expression::constant(row, table.ty).to_string()).collect();
            let rows = if table.ty.width() == 1 {
                rows.join(", ")
            } else {
                format!("\n    {},\n", rows.join(",\n    "))
            };
            self.definitions +=
                &format!("const {name} = array<{}, {}>({rows});\n\n", type_name(table.ty), table.rows.len());
            name
        })
    }
}

pub(super) fn texture_argument(name: &str) -> String {
    format!("{name}: texture_2d<f32>")
}

/// As many of a pixel's four as the type has.
fn channels(pixel: Expression, ty: Ty) -> Expression {
    if ty == pixel.ty { pixel } else { pixel.swizzle(&[0, 1, 2][..ty.width()]) }
}

fn uploaded(index: &str, ty: Ty) -> Expression {
    let bits = format!("numbers[{index}].{}", &"xyzw"[..ty.width()]);
    Expression::atom(if ty == Ty::Uint { bits } else { format!("bitcast<{}>({bits})", type_name(ty)) }, ty)
}
