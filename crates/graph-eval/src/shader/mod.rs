//! A graph as source code: shaders in three languages and for two engines, a web page, and a Rust module.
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
mod texture;
mod translate;
mod wgsl;

use self::interface::Interface;
pub(crate) use self::interface::OutputFacts;
pub use self::options::{EntryPoint, Options, Target};
pub(crate) use self::targets::Embedded;
pub use self::texture::Texture;
#[cfg(feature = "gpu")]
pub(crate) use self::wgsl::for_upload;
use crate::Error;
use crate::check::Checked;
use crate::ir::{Module, Overrun};

/// One file for a module. That has an entry for each of the `outputs`, then any for them all, then any filtered twins.
pub(crate) struct Export<'a> {
    pub(crate) graph: &'a Checked,
    pub(crate) module: &'a Module,
    pub(crate) outputs: Vec<OutputFacts>,
    /// The picture's width and height in space.
    pub(crate) span: [f32; 2],
    pub(crate) target: Target,
    pub(crate) options: &'a Options,
    /// The entry that a page starts with.
    pub(crate) shown: usize,
}

impl Export<'_> {
    /// Refuses a shader that a compiler would be right to refuse.
    pub(crate) fn check_limits(&self) -> Result<(), Overrun> {
        limits::check(self.graph, self.target, self.module, &names::prefix(&self.options.prefix))
    }

    fn interface(&self) -> Interface {
        Interface::new(self.module, &self.outputs, self.options, self.graph.space, self.span)
    }

    /// For each of the module's entries.
    pub(crate) fn function_names(&self) -> Vec<String> {
        self.interface().entries().map(|entry| entry.name).collect()
    }

    /// What an engine binds each of the module's textures to.
    pub(crate) fn texture_names(&self) -> Vec<String> {
        let interface = self.interface();
        match self.target {
            Target::Godot | Target::GodotInclude => {
                targets::Uniforms::new(self.graph, &interface, self.target != Target::Godot).textures
            }
            Target::Unity => {
                interface.textures.iter().map(|name| targets::texture_property(&interface, name)).collect()
            }
            _ => interface.textures,
        }
    }

    /// Only a Rust module asks for `embedded`, and only a page for `textures`.
    pub(crate) fn text(
        &self,
        embedded: impl FnOnce() -> Result<Embedded, Error>,
        textures: impl FnOnce() -> Result<Vec<Texture>, Error>,
    ) -> Result<String, Error> {
        let Self { graph, module, options, .. } = *self;
        let interface = &self.interface();
        match self.target {
            Target::Wgsl => Ok(wgsl_file(module, interface, options.entry)),
            Target::Glsl => targets::glsl(module, interface),
            Target::Hlsl => targets::hlsl(module, interface),
            Target::Godot => targets::godot(graph, module, interface),
            Target::GodotInclude => targets::godot_include(graph, module, interface),
            Target::Unity => targets::unity(graph, module, interface),
            Target::Shadertoy => targets::shadertoy(module, interface),
            Target::Html => {
                Ok(targets::page(graph, module, interface, &textures()?, &options.prefix, self.shown))
            }
            Target::Rust => Ok(targets::rust(graph, &embedded()?, module, interface)),
        }
    }
}

fn wgsl_file(module: &Module, interface: &Interface, entry: Option<EntryPoint>) -> String {
    let mut text = wgsl::Sections::new(module, interface).joined();
    if let Some(entry) = entry {
        text += &wgsl::bindings(entry, interface);
        text.extend(interface.outputs.iter().map(|output| wgsl::entry_point(entry, interface, output)));
    }
    text.trim_end().to_owned() + "\n"
}
