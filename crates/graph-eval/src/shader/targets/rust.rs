//! A Rust module that embeds the graph, and samples it with the light runtime.
//!
//! It has no `use` and no inner attribute, so that it also works with `include!`, beside other exports.

use std::collections::HashSet;

use heck::ToUpperCamelCase;

use crate::check::Checked;
use crate::ir::{Module, Parameter, Ty};
use crate::shader::interface::{Interface, Layout, Output};
use crate::shader::names;
use crate::shader::wgsl::HEADER;
use crate::{Picture, Samples, Type};

/// A raw string cannot have more.
const MOST_HASHES: usize = 255;

/// A graph as RON that names no file.
pub(crate) struct Embedded {
    pub(crate) text: String,
    /// By what its Image nodes call them.
    pub(crate) pictures: Vec<(String, Picture)>,
}

pub(in crate::shader) fn rust(
    graph: &Checked,
    embedded: &Embedded,
    module: &Module,
    interface: &Interface,
) -> String {
    let constant = format!("{}_GRAPH", interface.prefix.to_uppercase());
    format!(
        "{HEADER}// It needs the crate `graph-eval`, for which `default-features = false` is enough.

{}
{}
/// The graph as RON, with its subgraphs inline.
pub const {constant}: &str = {};
{}",
        parameter_struct(graph, module, interface),
        sampler(module, interface, embedded, &constant),
        string_literal(&embedded.text),
        samples(embedded, &constant),
    )
}

fn parameter_struct(
    graph: &Checked,
    module: &Module,
    Interface { params, members, .. }: &Interface,
) -> String {
    let comments = graph.params().map(|node| match node.type_of("value") {
        Type::Color => "Linear RGB, with straight alpha.".to_owned(),
        _ => {
            let [min, max] = ["min", "max"].map(|field| node.component(field, 0).unwrap_or_default());
            format!("Usually from {min} to {max}.")
        }
    });
    let comments = ["Each seed gives an unrelated picture.".to_owned()].into_iter().chain(comments);
    let layout = Layout::new(module);
    let [mut fields, mut defaults, mut words] = [const { String::new() }; 3];
    for (((member, parameter), comment), offset) in
        members.iter().zip(&module.parameters).zip(comments).zip(layout.offsets)
    {
        let Parameter { ty, default, .. } = *parameter;
        let floats = default.map(f32::from_bits);
        let (ty, default, store) = match ty {
            Ty::Uint => ("u32".to_owned(), default[0].to_string(), format!("[{offset}] = self.{member}")),
            Ty::Float(1) => {
                (floats_type(1), format!("{:?}", floats[0]), format!("[{offset}] = self.{member}.to_bits()"))
            }
            Ty::Float(width) => (
                floats_type(width),
                format!("{:?}", &floats[..width]),
                format!("[{offset}..{}].copy_from_slice(&self.{member}.map(f32::to_bits))", offset + width),
            ),
        };
        if !parameter.help.is_empty() {
            // As a block of plain text, rustdoc takes none of it for Markdown or a test.
            fields += &format!("    /// ```text\n    /// {}\n    /// ```\n", names::comment(&parameter.help));
        }
        fields += &format!("    /// {comment}\n    pub {member}: {ty},\n");
        defaults += &format!("            {member}: {default},\n");
        words += &format!("        words{store};\n");
    }
    let size = layout.size;
    format!(
        "/// The graph's seed and Params, as in its exported shaders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct {params} {{
{fields}}}

#[allow(clippy::approx_constant, clippy::derivable_impls)]
impl Default for {params} {{
    fn default() -> Self {{
        Self {{
{defaults}        }}
    }}
}}

#[allow(dead_code)]
impl {params} {{
    /// The contents of a uniform buffer that holds the shader's `{params}`.
    pub fn to_uniform(self) -> [u32; {size}] {{
        let mut words = [0; {size}];
{words}        words
    }}
}}
"
    )
}

fn sampler(module: &Module, interface: &Interface, embedded: &Embedded, constant: &str) -> String {
    let Interface { prefix, params, members, outputs, .. } = interface;
    let name = format!("{}Sampler", prefix.to_upper_camel_case());
    // No output depends on a Param that repeats a name, and `set_param` would reach the first instead.
    let mut seen = HashSet::new();
    let settable =
        members.iter().zip(&module.parameters).skip(1).filter(|(_, parameter)| seen.insert(&parameter.name));
    let changes: String = settable
        .map(|(member, Parameter { name, ty, .. })| match ty.width() {
            1 => format!("        graph.set_param({name:?}, &[params.{member}])?;\n"),
            _ => format!("        graph.set_param({name:?}, &params.{member})?;\n"),
        })
        .collect();
    let changes = changes + &images(embedded, constant);
    let each = |write: fn(&Output) -> String| outputs.iter().map(write).collect::<String>();
    let fields = each(|Output { member, .. }| {
        format!(
            "    /// For batches, grids and images of `{member}`.\n    pub {member}: graph_eval::Program,\n"
        )
    });
    let programs =
        each(|Output { member, name, .. }| format!("            {member}: graph.compile({name:?})?,\n"));
    let methods = each(method);
    format!(
        "/// Every output, compiled for one set of parameters. Threads can share it.
#[derive(Clone, Debug)]
pub struct {name} {{
{fields}}}

#[allow(dead_code)]
impl {name} {{
    /// Compiles the graph, so keep the result. It fails on a parameter that is not finite.
    pub fn new(params: &{params}) -> Result<Self, graph_eval::Error> {{
        let mut graph = graph_eval::Graph::parse({constant})?;
        graph.set_seed(params.seed)?;
{changes}        Ok(Self {{
{programs}        }})
    }}
{methods}}}
"
    )
}

/// Each picture that can be read, with the name of the constant that holds its samples.
fn pictures<'a>(
    embedded: &'a Embedded,
    constant: &'a str,
) -> impl Iterator<Item = (&'a str, &'a Picture, &'a Samples, String)> {
    (1..).zip(&embedded.pictures).filter_map(move |(number, (name, picture))| {
        Some((name.as_str(), picture, picture.samples().ok()?, format!("{constant}_IMAGE_{number}")))
    })
}

/// Statements that hand the graph its pictures.
fn images(embedded: &Embedded, constant: &str) -> String {
    let statements = pictures(embedded, constant).map(|(name, picture, samples, bytes)| {
        let decoded =
            |ty: &str| format!("{bytes}.as_chunks().0.iter().copied().map({ty}::from_le_bytes).collect()");
        let samples = match samples {
            Samples::U8(_) => format!("U8({bytes}.to_vec())"),
            Samples::U16(_) => format!("U16({})", decoded("u16")),
            Samples::F32(_) => format!("F32({})", decoded("f32")),
        };
        format!(
            "        let samples = graph_eval::Samples::{samples};
        graph.set_image({name:?}, graph_eval::Picture::new({:?}, {}, samples)?);
",
            picture.size(),
            picture.channels()
        )
    });
    statements.collect()
}

fn samples(embedded: &Embedded, constant: &str) -> String {
    let mut text = String::new();
    for (_, _, samples, name) in pictures(embedded, constant) {
        text += &format!("\nstatic {name}: &[u8] = b\"");
        samples.little_endian_bytes(|bytes| text.extend(bytes.escape_ascii().map(char::from)));
        text += "\";\n";
    }
    text
}

fn method(Output { member, function, ty, .. }: &Output) -> String {
    let sample = format!("self.{member}.sample(position, time)");
    let body = match ty.components() {
        1 => format!("{sample}[0]"),
        2 => format!("let [x, y, ..] = {sample};\n        [x, y]"),
        3 => format!("let [x, y, z, _] = {sample};\n        [x, y, z]"),
        _ => sample,
    };
    let color = if *ty == Type::Color { ": linear RGB, with straight alpha" } else { "" };
    format!(
        "
    /// What `{function}` gives in a shader{color}.
    pub fn {member}(&self, position: [f32; 3], time: f32) -> {} {{
        {body}
    }}
",
        floats_type(ty.components())
    )
}

fn floats_type(width: usize) -> String {
    if width == 1 { "f32".to_owned() } else { format!("[f32; {width}]") }
}

/// Raw, so that it reads as the file does, unless it holds what rustc refuses there or no one would see.
fn string_literal(text: &str) -> String {
    let runs = text.split('"').skip(1).map(|after| after.len() - after.trim_start_matches('#').len());
    let hashes = runs.max().unwrap_or_default() + 1;
    let is_visible = |c: char| "\n\t\\\"'".contains(c) || c.escape_debug().len() == 1;
    match hashes <= MOST_HASHES && text.chars().all(is_visible) {
        true => format!("r{0}\"{text}\"{0}", "#".repeat(hashes)),
        false => format!("{text:?}"),
    }
}
