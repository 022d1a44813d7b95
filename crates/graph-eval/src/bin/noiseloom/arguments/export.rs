use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Caching, Extent, Overrides};

#[derive(Args)]
#[command(after_help = "Examples:
  noiseloom export marble
  noiseloom export rock.ron -o rock.glsl --set detail=0.6
  noiseloom export rock.ron -o rock.gdshader --filtered
  noiseloom export rock.ron --target shadertoy --output height")]
pub struct Export {
    /// A file or an example
    pub graph: PathBuf,
    /// Where to write. {graph} stands for its name [default: standard output]
    #[arg(short = 'o', value_name = "PATH")]
    pub path: Option<String>,
    /// What to write [default: by the extension of -o, or else wgsl]
    #[arg(long, ignore_case = true)]
    pub target: Option<Target>,
    /// Starts every top-level name [default: the graph's name]
    #[arg(long, value_name = "P")]
    pub prefix: Option<String>,
    /// For wgsl: add bindings, and an entry point for each output
    #[arg(long, ignore_case = true)]
    pub entry: Option<Entry>,
    /// Only this output. It may be repeated [default: all, or for shadertoy the first]
    #[arg(long, value_name = "NAME")]
    pub output: Vec<String>,
    /// Add _Filtered functions, which fade what is finer than a pixel of the screen. Whole shaders then use them
    #[arg(long)]
    pub filtered: bool,
    /// Add an _All function, which gives every output and does their shared work once
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub extent: Extent,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub caching: Caching,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Target {
    /// A function for each output, for wgpu, Bevy and three.js
    Wgsl,
    /// The same in GLSL ES 3.00, which is also valid 3.30 and later
    Glsl,
    /// The same as an include file for Unity and Unreal
    Hlsl,
    /// A whole spatial shader
    Godot,
    /// Its functions and uniforms, as an include file
    GodotInclude,
    /// A whole shader, lit in the Universal Render Pipeline
    Unity,
    /// A whole Image tab
    Shadertoy,
    /// A WebGPU page with a control for each Param
    Html,
    /// A module that samples the graph on the CPU
    Rust,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Entry {
    Compute,
    Fragment,
}
