//! Refuses a shader that a compiler would be right to refuse.
//!
//! WGSL's other limits are out of any graph's reach. Loops nest only within one node, a function has a few
//! parameters, and a long expression is cut into variables.

use super::Target;
use super::interface::Layout;
use crate::check::Checked;
use crate::ir::{Function, Module, Op, Overrun};

// What the WGSL specification guarantees.
const STRUCT_MEMBERS: usize = 1023;
const WGSL_ARRAY_ITEMS: usize = 2047;
const FUNCTION_VARIABLE_BYTES: usize = 8192;
const TEXTURES: usize = 16;
const TEXTURE_SIDE: u32 = 8192;

/// GLSL allows 1,024 in a name, and every language may be compiled by way of it. The rest are left for an
/// output's name.
const PREFIX_CHARACTERS: usize = 512;
/// WebGL refuses a variable of 64 KiB, which is 4,096 colours.
const WEBGL_ARRAY_ITEMS: usize = 4095;
/// WebGL allows 256. The rest are left for the kernels and the caller.
const WEBGL_CALL_DEPTH: usize = 240;

pub(super) fn check(graph: &Checked, target: Target, module: &Module, prefix: &str) -> Result<(), Overrun> {
    match target {
        Target::Wgsl | Target::Html => {
            check_params(graph, module)?;
            check_outputs(module)?;
            if target == Target::Html {
                check_page_textures(module)?;
            }
            exported_functions(module).try_for_each(check_variables)?;
            check_arrays(module, WGSL_ARRAY_ITEMS)?;
        }
        // Only WebGL has these, and plain GLSL may be meant for a desktop.
        Target::Shadertoy => {
            if let Some(texture) = module.textures.first() {
                let message =
                    "a Shadertoy cannot load a texture of yours, which this needs; export a page instead";
                return Err(Overrun { node: Some(texture.node), message: message.to_owned() });
            }
            check_arrays(module, WEBGL_ARRAY_ITEMS)?;
            module.check_call_depth(WEBGL_CALL_DEPTH)?;
        }
        Target::Glsl | Target::Hlsl | Target::Godot | Target::GodotInclude | Target::Unity => {}
        Target::Rust => return Ok(()),
    }
    check_prefix(prefix)
}

fn check_page_textures(module: &Module) -> Result<(), Overrun> {
    let too_large =
        module.textures.iter().find(|texture| texture.size.iter().any(|&side| side > TEXTURE_SIDE));
    let message = format!("past WebGPU's limit of {TEXTURES} textures, of {TEXTURE_SIDE} pixels a side");
    let excess = too_large.or(module.textures.get(TEXTURES));
    excess.map_or(Ok(()), |texture| Err(Overrun { node: Some(texture.node), message }))
}

fn check_prefix(prefix: &str) -> Result<(), Overrun> {
    if prefix.len() <= PREFIX_CHARACTERS {
        return Ok(());
    }
    Err(Overrun {
        node: None,
        message: format!("the prefix is past the limit of {PREFIX_CHARACTERS} characters"),
    })
}

fn check_params(graph: &Checked, module: &Module) -> Result<(), Overrun> {
    // The seed comes first, and has no node.
    let excess = |member: usize, limit: String| Overrun {
        node: graph.params().nth(member - 1).map(|node| node.index),
        message: format!(
            "the struct of the seed and the Params is past WGSL's limit of {limit}: use fewer Params"
        ),
    };
    // `defaults` holds the whole struct in a variable, as does any caller that changes a member.
    let ends = Layout::new(module).offsets.into_iter().zip(&module.parameters);
    let mut end_bytes =
        ends.map(|(offset, parameter)| 4 * (offset + parameter.ty.width())).take(STRUCT_MEMBERS);
    if let Some(member) = end_bytes.position(|end| end > FUNCTION_VARIABLE_BYTES) {
        return Err(excess(member, format!("{FUNCTION_VARIABLE_BYTES} bytes of variables in a function")));
    }
    if module.parameters.len() > STRUCT_MEMBERS {
        return Err(excess(STRUCT_MEMBERS, format!("{STRUCT_MEMBERS} members")));
    }
    Ok(())
}

/// The struct of an `_All` function has a member for each, and is a variable there.
fn check_outputs(module: &Module) -> Result<(), Overrun> {
    let most = FUNCTION_VARIABLE_BYTES / size_of::<[f32; 4]>();
    let is_past = module.entries.iter().any(|&entry| module.functions[entry].results.len() > most);
    let message =
        format!("one function for all outputs is past WGSL's limit of {most} of them: choose fewer");
    if is_past { Err(Overrun { node: None, message }) } else { Ok(()) }
}

fn exported_functions(module: &Module) -> impl Iterator<Item = &Function> {
    let called = module.functions.iter().zip(module.called_functions()).filter(|&(_, is_called)| is_called);
    called.map(|(function, _)| function).chain(module.entries.iter().map(|&entry| &module.functions[entry]))
}

fn check_arrays(module: &Module, limit: usize) -> Result<(), Overrun> {
    for instruction in exported_functions(module).flat_map(|function| &function.code) {
        let Op::Table(table) = instruction.op else { continue };
        let points = module.tables[table].rows.len();
        if points > limit {
            let message =
                format!("its {points} points are past the limit of {limit} items in a shader's array");
            return Err(Overrun { node: instruction.node, message });
        }
    }
    Ok(())
}

fn check_variables(function: &Function) -> Result<(), Overrun> {
    // Only these are written as `var`.
    let variables =
        function.code.iter().filter(|instruction| matches!(instruction.op, Op::Carry | Op::Loop { .. }));
    let mut bytes = 0;
    for variable in variables {
        bytes += 4 * variable.ty.width();
        if bytes > FUNCTION_VARIABLE_BYTES {
            let message = format!(
                "past WGSL's limit of {FUNCTION_VARIABLE_BYTES} bytes of variables in a function: use fewer \
                 nodes that loop, such as ramps, curves and layers"
            );
            return Err(Overrun { node: variable.node, message });
        }
    }
    Ok(())
}
