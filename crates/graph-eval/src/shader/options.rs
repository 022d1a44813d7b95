//! What to export a graph as.

/// A kind of source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A WGSL function for each output.
    Wgsl,
    /// The same functions in GLSL ES 3.00, which is also valid as 3.30 and later. It has no `#version` line.
    Glsl,
    /// The same functions as an HLSL include file, with wrappers for Unity's Shader Graph.
    Hlsl,
    /// A whole spatial shader for Godot 4, whose Params are uniforms.
    Godot,
    /// The functions and uniforms of that shader, as an include file.
    GodotInclude,
    /// A whole shader for Unity, lit in the Universal Render Pipeline, whose Params are properties.
    Unity,
    /// GLSL with a `mainImage` that shows one output.
    Shadertoy,
    /// A web page that draws the graph with WebGPU, and has a control for each Param.
    Html,
    /// A Rust module that embeds the graph and samples it with this crate.
    Rust,
}

impl Target {
    /// Every target, in the order of a menu.
    pub const ALL: &[Self] = &[
        Self::Wgsl,
        Self::Glsl,
        Self::Hlsl,
        Self::Godot,
        Self::GodotInclude,
        Self::Unity,
        Self::Shadertoy,
        Self::Html,
        Self::Rust,
    ];

    /// What people call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wgsl => "WGSL",
            Self::Glsl => "GLSL",
            Self::Hlsl => "HLSL",
            Self::Godot => "Godot",
            Self::GodotInclude => "Godot include",
            Self::Unity => "Unity",
            Self::Shadertoy => "Shadertoy",
            Self::Html => "HTML",
            Self::Rust => "Rust",
        }
    }

    /// Whether its functions are handed their textures. A page and a Rust module hold their own.
    #[doc(hidden)]
    pub const fn takes_textures(self) -> bool {
        self.is_library() || self.is_material()
    }

    /// Whether it is a library of functions, to which [`Options::all`] adds one.
    #[doc(hidden)]
    pub const fn is_library(self) -> bool {
        matches!(self, Self::Wgsl | Self::Glsl | Self::Hlsl | Self::GodotInclude)
    }

    /// Whether it lights a mesh with all the outputs.
    #[doc(hidden)]
    pub const fn is_material(self) -> bool {
        matches!(self, Self::Godot | Self::Unity)
    }

    /// The usual end of its file's name, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Wgsl => "wgsl",
            Self::Glsl | Self::Shadertoy => "glsl",
            Self::Hlsl => "hlsl",
            Self::Godot => "gdshader",
            Self::GodotInclude => "gdshaderinc",
            Self::Unity => "shader",
            Self::Html => "html",
            Self::Rust => "rs",
        }
    }
}

/// How a graph is exported. A target passes over the options that are not for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Starts every top-level name, once made into ASCII snake_case. As given, it is the title of a page.
    pub prefix: String,
    /// For [`Target::Wgsl`]: adds bindings, and an entry point for each output.
    pub entry: Option<EntryPoint>,
    /// The output that a [`Target::Shadertoy`] shows, or a [`Target::Html`] opens on, if not the first.
    pub output: Option<String>,
    /// The outputs to export. With none, it is all of them.
    pub outputs: Vec<String>,
    /// Gives each function a `_Filtered` twin, which takes the width of a pixel of the screen and fades what is finer.
    /// Whole shaders and entry points then use the twins.
    pub filtered: bool,
    /// Adds an `_All` function, which gives every output and does their shared work once.
    pub all: bool,
}

impl Options {
    /// For a plain function of each output, with no bindings and no entry point.
    pub fn new(prefix: impl Into<String>) -> Self {
        Self {
            prefix: prefix.into(),
            entry: None,
            output: None,
            outputs: Vec::new(),
            filtered: false,
            all: false,
        }
    }
}

/// The stage that an export is made ready to run in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EntryPoint {
    /// Fills an `rgba32float` storage texture.
    Compute,
    /// Shades a triangle that covers the target.
    Fragment,
}
