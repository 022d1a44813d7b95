mod export;
mod extent;
mod material;
mod render;

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};
use clap_complete::Shell;
use graph_eval::internal::DECIMAL_COMMA;

pub use self::export::*;
pub use self::extent::Extent;
pub use self::material::Material;
pub use self::render::*;

/// Renders, samples and exports Noiseloom graphs.
///
/// GRAPH is a RON file or, failing that, the name of a built-in example.
#[derive(Parser)]
#[command(name = "noiseloom", version, after_help = EXAMPLES)]
pub enum Command {
    /// Write a graph's outputs as images
    Render(Render),
    /// Write a graph as a material for an engine
    Material(Material),
    /// Write a graph as shader code
    Export(Export),
    /// Print an output's value at some points
    Sample(Sample),
    /// Report problems, each output's cost, and whether it tiles and loops
    Check(Check),
    /// Describe the kinds of node
    Nodes(Nodes),
    /// List the built-in examples
    Examples,
    /// Print a script that completes verbs and flags in a shell
    Completions(Completions),
}

const EXAMPLES: &str = "\
Examples:
  noiseloom render marble --size 2048 --set swirl=0.3
  noiseloom render rock.ron -o 'textures/{graph}_{output}.png'
  noiseloom material rock.ron --for godot -o game/materials
  noiseloom export rock.ron -o rock.wgsl
  noiseloom sample rock.ron --at 0.5,0.5 --at -1,2,0,1.5";

#[derive(Args)]
#[command(after_help = "Examples:
  noiseloom sample marble --at 0.5,0.5
  noiseloom sample rock.ron --output height --at 0,0 --at -1,2,0,1.5")]
pub struct Sample {
    /// A file or an example
    pub graph: PathBuf,
    /// A point. May be repeated
    #[arg(long, value_name = "X,Y[,Z[,TIME]]", required = true, value_parser = point, allow_hyphen_values = true)]
    pub at: Vec<[f32; 4]>,
    /// The output to sample [default: the first]
    #[arg(long, value_name = "NAME")]
    pub output: Option<String>,
    /// What evaluates the graph
    #[arg(long, default_value = "cpu", ignore_case = true)]
    pub backend: Backend,
    #[command(flatten)]
    pub extent: Extent,
    #[command(flatten)]
    pub overrides: Overrides,
    #[command(flatten)]
    pub caching: Caching,
}

#[derive(Args)]
#[command(after_help = "Examples:
  noiseloom check rock.ron moss.ron
  noiseloom check marble --compare --json")]
pub struct Check {
    /// Files or examples
    #[arg(value_name = "GRAPH", required = true)]
    pub graphs: Vec<PathBuf>,
    /// Also run the CPU against the GPU
    #[arg(long)]
    pub compare: bool,
    /// Also print what the graph is compiled to, with each step's node and how often it runs
    #[arg(long, conflicts_with = "json")]
    pub explain: bool,
    /// Print an array with one object per graph
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub extent: Extent,
}

#[derive(Args)]
#[command(after_help = "Examples:
  noiseloom nodes
  noiseloom nodes octaves")]
pub struct Nodes {
    /// Describe this kind in full
    pub kind: Option<String>,
    /// Print an array with one object per kind
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(after_help = "Examples:
  noiseloom completions bash > ~/.local/share/bash-completion/completions/noiseloom
  noiseloom completions fish > ~/.config/fish/completions/noiseloom.fish
  noiseloom completions powershell >> $PROFILE")]
pub struct Completions {
    /// The shell that will read it
    #[arg(ignore_case = true)]
    pub shell: Shell,
}

#[derive(Args)]
pub struct Overrides {
    /// Replaces the graph's seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Changes a Param or a field. May be repeated
    #[arg(long, value_name = "PARAM=V|NODE.FIELD=V", value_parser = assignment)]
    pub set: Vec<(String, String)>,
}

#[derive(Args)]
pub struct Caching {
    /// Keep the bakes of filters in this folder, for later commands and for those that run at the same time
    #[arg(long, value_name = "FOLDER")]
    pub cache: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Backend {
    /// The same bytes on every machine
    Cpu,
    /// Through wgpu
    Gpu,
}

fn finite(text: &str) -> Result<f32, String> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
        if text.contains(',') { DECIMAL_COMMA.to_owned() } else { format!("`{text}` is not a finite number") }
    })
}

fn point(text: &str) -> Result<[f32; 4], String> {
    let numbers = text.split(',').map(finite).collect::<Result<Vec<f32>, String>>()?;
    match numbers.len() {
        2..=4 => Ok(std::array::from_fn(|axis| numbers.get(axis).copied().unwrap_or(0.0))),
        _ => Err("expected two to four numbers, such as 0.5,0.25".to_owned()),
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (target, value) = text.split_once('=').ok_or("expected a name and a value, such as detail=0.7")?;
    Ok((target.trim().to_owned(), value.trim().to_owned()))
}
