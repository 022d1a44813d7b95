//! The targets other than WGSL. All that run on a GPU start from the WGSL export.

mod controls;
mod display;
mod glsl;
mod godot;
mod godot_uniforms;
mod hlsl;
mod page;
mod rust;
mod surface;
mod unity;

pub(super) use self::glsl::{glsl, shadertoy};
pub(super) use self::godot::{godot, godot_include};
pub(super) use self::godot_uniforms::Uniforms;
pub(super) use self::hlsl::hlsl;
pub(super) use self::page::page;
pub(crate) use self::rust::Embedded;
pub(super) use self::rust::rust;
pub(super) use self::unity::{texture_property, unity};
use super::interface::{Entry, Interface};
use super::translate::Translator;
use super::wgsl::{HEADER, Sections, texture_notes};
use crate::Error;
use crate::ir::Module;

/// The opening comment. It lists the outputs, because they must be defined last.
fn header(translator: &Translator, module: &Module, interface: &Interface) -> String {
    let (position, params) = (translator.float_type(3), &interface.params);
    let textures = interface.after_params(|name| format!("{} {name}", translator.texture_type()));
    let signatures = interface.entries().map(|Entry { name, output, is_filtered }| {
        let result = output
            .map_or(interface.all_outputs.clone(), |output| translator.float_type(output.ty.components()));
        let footprint = if is_filtered { ", float footprint" } else { "" };
        format!(
            "//   {result} {name}({position} position, float time, {params} params{textures}{footprint})\n"
        )
    });
    format!("{HEADER}{}//\n{}\n", texture_notes(module, interface), signatures.collect::<String>())
}

/// Everything that the WGSL export declares, with callees first.
fn declarations(
    translator: &mut Translator,
    module: &Module,
    interface: &Interface,
) -> Result<String, Error> {
    let Sections { params, kernels, helpers, outputs, .. } = Sections::new(module, interface);
    let params = translator.translate(&params)?;
    let functions = translator.translate(&(kernels + &helpers + &outputs))?;
    Ok(params + &translator.stand_ins() + &functions)
}
