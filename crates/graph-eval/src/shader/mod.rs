//! A graph as source code: shaders in three languages, a web page, and a Rust module.
//!
//! ```
//! use graph_eval::Graph;
//! use graph_eval::shader::{Target, Options};
//!
//! let glsl = Graph::example("marble")?.export(Target::Glsl, &Options::new("rock"))?;
//! assert!(glsl.contains("float rock_height(vec3 position, float time, RockParams params)"));
//! # Ok::<(), graph_eval::Error>(())
//! ```

mod interface;
mod limits;
mod names;
mod options;
mod targets;
mod translate;
mod wgsl;

use self::interface::Interface;
pub use self::options::{EntryPoint, Options, Target};
#[cfg(feature = "gpu")]
pub(crate) use self::wgsl::for_upload;
use crate::ir::Module;
use crate::lower::Numbers;
use crate::space::Raster;
use crate::{Error, Graph, Type};

impl Graph {
    /// The graph as the text of one source file.
    ///
    /// It holds every output, except that a Shadertoy holds only the one that it shows.
    pub fn export(&self, target: Target, options: &Options) -> Result<String, Error> {
        self.export_for(self.size().into(), target, options)
    }

    /// With the depth of a volume, which settings do not hold.
    #[doc(hidden)]
    pub fn export_for(&self, raster: Raster, target: Target, options: &Options) -> Result<String, Error> {
        let has_own_depth = raster.period(self.space()) != Raster::from(self.size()).period(self.space());
        if target == Target::Rust && self.document().settings().tile && has_own_depth {
            let reason =
                "a Rust module tiles along z after the image's shorter side, so the depth must equal that";
            return Err(Error::Request(reason.to_owned()));
        }
        let mut outputs = self.all_outputs()?;
        let shown = match (target, &options.output) {
            (Target::Shadertoy | Target::Html, Some(name)) => {
                let named = self.output(name)?;
                outputs.iter().position(|&output| output == named).unwrap_or_default()
            }
            _ => 0,
        };
        if target == Target::Shadertoy {
            outputs = vec![outputs[shown]];
        }
        let types: Vec<Type> = outputs.iter().map(|&output| self.type_of(output)).collect();
        let module = &self.lower(&outputs, raster, Numbers::Exported)?.module;
        let interface = &Interface::new(module, &types, &options.prefix, self.space());
        limits::check(self, target, module, interface)?;
        match target {
            Target::Wgsl => Ok(wgsl_file(module, interface, options.entry)),
            Target::Glsl => targets::glsl(module, interface),
            Target::Hlsl => targets::hlsl(module, interface),
            Target::Shadertoy => targets::shadertoy(module, interface),
            Target::Html => Ok(targets::page(self, module, interface, &options.prefix, shown)),
            Target::Rust => targets::rust(self, module, interface),
        }
    }
}

fn wgsl_file(module: &Module, interface: &Interface, entry: Option<EntryPoint>) -> String {
    let mut text = wgsl::Sections::new(module, interface).joined();
    if let Some(entry) = entry {
        let Interface { prefix, outputs, .. } = interface;
        text += &wgsl::bindings(entry, interface);
        text.extend(
            outputs.iter().map(|output| wgsl::entry_point(entry, prefix, &output.function, output.ty)),
        );
    }
    text.trim_end().to_owned() + "\n"
}
