use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use graph_eval::authoring::export::{Engine, MaterialOptions};

use super::{Caching, Overrides, finite, size};

#[derive(Args)]
#[command(after_help = "Examples:
  noiseloom material rock.ron --for godot -o game/materials
  noiseloom material brick-wall lava --for gltf --size 2048 --seed 7")]
pub struct Material {
    /// Files or examples, whose outputs have names such as color, normal and roughness
    #[arg(value_name = "GRAPH", required = true)]
    pub graphs: Vec<PathBuf>,
    /// What will read it
    #[arg(long = "for", value_name = "ENGINE", value_parser = engine(), ignore_case = true)]
    pub engine: Engine,
    /// Where to write [default: the current folder]
    #[arg(short = 'o', value_name = "FOLDER")]
    pub folder: Option<PathBuf>,
    /// Of each map, in pixels [default: the graph's]
    #[arg(long, value_name = "W[xH]", value_parser = flat_size)]
    size: Option<[u32; 2]>,
    #[command(flatten)]
    pub overrides: Overrides,
    /// The moment to render, in seconds
    #[arg(long, value_name = "T", default_value = "0", value_parser = finite, allow_hyphen_values = true)]
    time: f32,
    /// Average N samples along each axis of a pixel
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u32).range(1..))]
    supersample: u32,
    /// Compress the maps for Bevy, as BC4, BC5 and BC7. The other engines do so when they import
    #[arg(long)]
    compress: bool,
    #[command(flatten)]
    pub caching: Caching,
    /// How many threads render and encode [default: one per core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl Material {
    pub fn options(&self) -> MaterialOptions {
        MaterialOptions {
            size: self.size,
            time: self.time,
            supersample: self.supersample,
            compress: self.compress,
        }
    }
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    let names = Engine::ALL.map(|engine| PossibleValue::new(engine.name()).help(engine.summary()));
    PossibleValuesParser::new(names).try_map(|name| Engine::named(&name).ok_or("there is no such engine"))
}

fn flat_size(text: &str) -> Result<[u32; 2], &'static str> {
    match size(text)? {
        [width, height, 1] => Ok([width, height]),
        _ => Err("a material's maps are flat, so leave out the depth"),
    }
}
