//! An HLSL include file.

use super::{declarations, header};
use crate::Error;
use crate::ir::Module;
use crate::shader::interface::Interface;
use crate::shader::names::Namer;
use crate::shader::translate::{Language, Translator};

/// SPIR-V allows a function no more parameters.
const MOST_PORTS_A_NODE: usize = 255;
/// Every node lists every Param, so their text grows with the product of the two counts.
const MOST_PORTS_IN_ALL: usize = 1 << 16;

pub(in crate::shader) fn hlsl(module: &Module, interface: &Interface) -> Result<String, Error> {
    let translator = &mut Translator::new(Language::Hlsl, interface);
    let guard = format!("{}_NOISELOOM_INCLUDED", interface.prefix.to_uppercase());
    Ok(format!(
        "{}#ifndef {guard}\n#define {guard}\n\n{}{}#endif\n",
        header(translator, module, interface),
        declarations(translator, module, interface)?,
        shader_graph_nodes(translator, module, interface),
    ))
}

/// Unity's Custom Function node calls a `void` function whose name ends in its precision, and has no
/// port for a struct or an integer.
fn shader_graph_nodes(translator: &Translator, module: &Module, interface: &Interface) -> String {
    let Interface { prefix, params, members, outputs, .. } = interface;
    // The position, the time, each member and the result.
    let ports = members.len() + interface.textures.len() + 3;
    if ports > MOST_PORTS_A_NODE || ports * outputs.len() > MOST_PORTS_IN_ALL {
        return format!(
            "// There are no functions for Unity's Shader Graph: they would be past the limit of \
             {MOST_PORTS_A_NODE} ports each, or {MOST_PORTS_IN_ALL} in all.\n\n"
        );
    }
    let mut namer = Namer::default();
    let defaults = format!("{prefix}_defaults");
    let functions = outputs.iter().map(|output| output.function.as_str());
    functions
        .chain([&defaults, "position", "time", "seed_offset", "result"])
        .chain(interface.textures.iter().map(String::as_str))
        .for_each(|name| namer.reserve(name));

    let (mut inputs, mut assignments) = (String::new(), String::new());
    for (member, parameter) in members.iter().zip(&module.parameters).skip(1) {
        let input = namer.local(member);
        inputs += &format!("{} {input}, ", translator.float_type(parameter.ty.width()));
        assignments += &format!("    params.{member} = {input};\n");
    }
    inputs.extend(interface.textures.iter().map(|name| format!("UnityTexture2D {name}, ")));
    let textures = interface.after_params(|name| format!("{name}.tex"));
    let nodes = outputs.iter().map(|output| {
        let (function, result) = (&output.function, translator.float_type(output.ty.components()));
        format!(
            "// For a Custom Function node in Unity's Shader Graph, with the name {function}_Node.
void {function}_Node_float(float3 position, float time, float seed_offset, {inputs}out {result} result) {{
    {params} params = {defaults}();
    params.seed += uint(int(seed_offset));
{assignments}    result = {function}(position, time, params{textures});
}}

"
        )
    });
    match interface.textures.is_empty() {
        true => nodes.collect(),
        // Only Unity has the type.
        false => format!("#ifdef UNITY_TEXTURE_INCLUDED\n{}#endif\n\n", nodes.collect::<String>()),
    }
}
